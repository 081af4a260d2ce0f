//! The checker for generated puzzles: each is of the genre, and has exactly one solution.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::verify::verify;
use super::{Answer, NoMore, Problem, Solution, Task};
use crate::grid::{Cell, Size};
use crate::proof::{Checker, Distinct, Generator, Rejection, require};
use crate::rules::tree::Kind;
use crate::rules::{Host, Instance, RuleFile, RuleFiles, Rules, Thing};
use crate::sealed::Sealed;
use crate::verdict::{Proved, Verdict};

/// Puzzles of the genre that these files state.
#[derive(Debug, Clone)]
pub struct WantedGrids(pub RuleFiles);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UniqueGrid {
    /// The board and what is given. It is read after the files of the genre.
    pub grid: RuleFile,
    pub solution: Solution,
    pub no_more: NoMore,
}

/// For each layer, the sets of places that are one region or show the same value.
pub type GridForm = (Size, BTreeSet<(usize, Thing)>);

impl UniqueGrid {
    /// The question whether it has exactly one solution.
    pub fn problem(&self, genre: &RuleFiles) -> Problem {
        let mut rules = genre.clone();
        rules.0.push(self.grid.clone());
        Problem { rules, task: Task::Check }
    }

    pub fn answer(&self) -> Answer {
        let (solutions, no_more) = (vec![self.solution.clone()], Some(self.no_more.clone()));
        Answer::Solutions { solutions, no_more }
    }
}

/// It is the same for two puzzles if turning, mirroring or renaming values takes one to the other.
pub fn grid_form(instance: &Instance) -> GridForm {
    let (mut sets, mut by_value) = (Vec::new(), BTreeMap::<_, Vec<Thing>>::new());
    for (number, layer) in instance.layers.iter().enumerate() {
        if matches!(instance.rules.layers[number].kind, Kind::Regions) {
            sets.extend(layer.places.iter().map(|region| (number, region.clone())));
        }
        for (place, value) in &layer.fixed {
            by_value.entry((number, *value)).or_default().push(place.clone());
        }
    }
    for (variable, value) in instance.variables.iter().zip(&instance.given) {
        if value.is_some() {
            by_value.entry((variable.layer, *value)).or_default().push(variable.place.clone());
        }
    }
    sets.extend(by_value.into_iter().map(|((layer, _), places)| (layer, Thing::list(places))));
    let forms = instance.board.lattice().turns().iter().map(|turn| {
        let (corner, size) = Size::around(instance.board.cells().map(|it| turn.about_origin(it)));
        let moved = |cell: Cell| turn.about_origin(cell).step(-corner.row, -corner.column);
        (size, sets.iter().map(|(layer, places)| (*layer, places.moved(&moved))).collect())
    });
    forms.min().expect("a lattice has the turn that changes nothing")
}

impl Sealed for WantedGrids {}

impl Generator for WantedGrids {
    type Problem = Problem;
    type Answer = Answer;
    type Item = UniqueGrid;
    type Form = GridForm;
    const NOUN: &'static str = "puzzle";

    fn check_limits(&self) -> Result<(), Rejection> {
        // Each puzzle meets the limits of the language when it is read.
        Ok(())
    }

    fn check_item(
        &self,
        item: &UniqueGrid,
        name: &str,
        checker: &mut Checker,
    ) -> Result<GridForm, Rejection> {
        let (genre, problem) = (Rules::read(&self.0, Host::Puzzle, None)?, item.problem(&self.0));
        let instance = problem.instance(&checker.limits)?;
        require!(
            instance.rules.rules.len() == genre.rules.len()
                && instance.rules.layers.len() == genre.layers.len(),
            "{name} has rules, unknowns or clues that its genre lacks"
        );
        let proved = verify(&problem, &item.answer(), checker).map_err(|it| it.within(name))?;
        require!(proved.verdict == Verdict::Unique, "{name} is not shown to have one solution");
        Ok(grid_form(&instance))
    }

    fn conclude(&self, items: &[UniqueGrid], _: &Distinct<GridForm>) -> Result<Proved, Rejection> {
        let genre = Rules::read(&self.0, Host::Puzzle, None)?;
        let title = genre.title.as_ref().map_or(String::new(), |it| format!("of \"{it}\" "));
        let rules = genre.in_words(&Vec::from_iter(0..genre.rules.len()));
        let which = format!("{title}with exactly one solution, under {rules}");
        let mut proved = Proved::of_list(items.len(), ("puzzle", &which), false, None)?;
        proved.reason += " A checked proof rules out any second solution.";
        Ok(proved)
    }

    fn into_parts(self, items: Vec<UniqueGrid>) -> (Problem, Answer) {
        (Problem { rules: self.0, task: Task::Generate }, Answer::Generated(items))
    }
}
