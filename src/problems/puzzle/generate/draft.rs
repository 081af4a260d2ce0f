//! A puzzle in the making, and what a solution breaks in it.

use std::collections::BTreeMap;

use fastrand::Rng;
use gridproof_check::grid::Cell;
use gridproof_check::rules::tree::Type;
use gridproof_check::rules::{Evaluator, Instance, Partial, RuleError, Thing};
use itertools::Itertools;

use super::plan::Plan;
use super::rooms::{RoomStyle, Rooms};
use crate::base::watch::Stop;
use crate::engine::solvers::Context;
use crate::problems::puzzle::genre::Genre;
use crate::problems::puzzle::grid::{Grid, HIDDEN, NOTHING};

/// One attempt at a puzzle.
pub struct Maker<'a> {
    pub plan: &'a Plan,
    pub context: &'a Context,
    pub rng: Rng,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Draft {
    /// For each of the plan's styles of rooms.
    pub rooms: Vec<Rooms>,
    /// The number of the choice that each clue shows, or none for a `?`.
    pub clues: BTreeMap<Spot, Option<usize>>,
}

/// Where a clue is, or could be.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    /// Its number among the plan's styles of clues.
    pub style: usize,
    /// For a clue that is once in each region, the whole region.
    pub place: Thing,
}

/// A solution as its values other than 0, by layer and place. Unlike the numbers of variables,
/// those mean the same in every draft.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Filling(pub BTreeMap<(usize, Thing), i64>);

/// What a broken case of a rule is about, from the outside in.
pub type Fault = Vec<Thing>;

impl Draft {
    /// The clues that are still `?`.
    pub fn hidden(&self) -> Vec<&Spot> {
        self.clues.iter().filter(|(_, choice)| choice.is_none()).map(|(spot, _)| spot).collect()
    }
}

impl Filling {
    pub fn of(instance: &Instance, board: &Partial) -> Self {
        let values = instance.variables.iter().zip(board);
        let values = values.filter_map(|(it, value)| Some((it, value.filter(|it| *it != 0)?)));
        Filling(values.map(|(it, value)| ((it.layer, it.place.clone()), value)).collect())
    }

    pub fn board(&self, instance: &Instance) -> Vec<Option<i64>> {
        let mut board = vec![Some(0); instance.variables.len()];
        for ((layer, place), &value) in &self.0 {
            if let Some(variable) = instance.variable_at(*layer, place) {
                board[variable] = Some(value);
            }
        }
        board
    }
}

/// Whether the place has a cell that is at most so many rows and columns away.
pub fn is_near(cells: &[Cell], to: Cell, reach: u32) -> bool {
    cells.iter().any(|it| it.row.abs_diff(to.row).max(it.column.abs_diff(to.column)) <= reach)
}

impl Maker<'_> {
    pub fn blank(&self) -> Draft {
        let first = |style: &RoomStyle| {
            Rooms::first(style, self.plan.size, &self.plan.bare.layers[style.layer].places)
        };
        Draft { rooms: self.plan.rooms.iter().map(first).collect(), clues: BTreeMap::new() }
    }

    /// The places that a layer has with these regions.
    fn places(&self, layer: usize, rooms: &[Rooms]) -> Result<Vec<Thing>, Stop> {
        if let Some(at) = self.plan.rooms.iter().position(|style| style.layer == layer) {
            return Ok(rooms[at].all().into_iter().map(Thing::of_cells).collect());
        }
        let of = |it: &Instance| it.layers[layer].places.iter().map(Thing::as_place).collect();
        if rooms.is_empty() || self.plan.bare.rules.layers[layer].places.is_none() {
            return Ok(of(&self.plan.bare));
        }
        let bare = Draft { rooms: rooms.to_vec(), clues: BTreeMap::new() };
        Ok(self.instance(&self.plan.genre, &bare)?.as_ref().map(of).unwrap_or_default())
    }

    /// All those of one style, with a clue or without.
    pub fn spots(&self, style: usize, draft: &Draft) -> Result<Vec<Spot>, Stop> {
        let of = &self.plan.clues[style];
        let places = self.places(of.once_in.unwrap_or(of.layers[0]), &draft.rooms)?;
        Ok(places.into_iter().map(|place| Spot { style, place }).collect())
    }

    /// The spots that the symmetry takes this one to, with itself.
    pub fn orbit(&self, Spot { style, place }: &Spot) -> Vec<Spot> {
        let size = self.plan.size;
        let images = self.plan.turns.iter().map(|turn| place.moved(&|it| turn.of_cell(it, size)));
        images.sorted().dedup().map(|place| Spot { style: *style, place }).collect()
    }

    /// The place where the clue is written. In a region that is the first cell.
    pub fn written_at(&self, spot: &Spot) -> Thing {
        match (self.plan.clues[spot.style].once_in, spot.place.cells().first()) {
            (Some(_), Some(&first)) => Thing::Cell(first),
            _ => spot.place.clone(),
        }
    }

    pub fn grid(&self, draft: &Draft) -> Result<Grid, Stop> {
        let (mut grid, declared) = (self.plan.settings.clone(), &self.plan.bare.rules.layers);
        for (style, rooms) in self.plan.rooms.iter().zip(&draft.rooms) {
            grid.layers.insert(declared[style.layer].name.clone(), rooms.fields(style));
        }
        for (style, clues) in &draft.clues.iter().chunk_by(|(spot, _)| spot.style) {
            let style = &self.plan.clues[style];
            let shown: BTreeMap<_, _> =
                clues.map(|(it, choice)| (self.written_at(it), *choice)).collect();
            for (part, &layer) in style.layers.iter().enumerate() {
                let field = |place: &Thing| match shown.get(place) {
                    Some(&Some(choice)) => style.choices[choice][part].clone(),
                    Some(None) if part == 0 => HIDDEN.into(),
                    _ => NOTHING.into(),
                };
                let places = match declared[layer].place_type {
                    Type::Cell => grid.size.cells().map(Thing::Cell).collect(),
                    _ => self.places(layer, &draft.rooms)?,
                };
                grid.layers
                    .insert(declared[layer].name.clone(), places.iter().map(field).collect());
            }
        }
        Ok(grid)
    }

    /// There is none if the genre refuses the draft.
    pub fn instance(&self, genre: &Genre, draft: &Draft) -> Result<Option<Instance>, Stop> {
        self.context.watch.ensure_running()?;
        match genre.instance(&self.grid(draft)?, &self.context.limits()) {
            Err(RuleError::Mistake(_)) => Ok(None),
            other => Ok(Some(other?)),
        }
    }

    pub fn faults(&self, draft: &Draft, filling: &Filling) -> Result<Vec<Fault>, Stop> {
        let Some(instance) = self.instance(&self.plan.with_looks, draft)? else {
            return Ok(vec![Fault::new()]);
        };
        let board = filling.board(&instance);
        let mut faults = misfits(&instance, filling, &board);
        if faults.is_empty() {
            let mut evaluator = Evaluator::new(&instance, &self.context.limits());
            for rule in instance.all_rules() {
                let cases = evaluator.cases(rule, &board)?.into_iter();
                faults.extend(cases.filter(|it| it.holds != Some(true)).map(|it| it.about));
            }
        }
        Ok(faults)
    }

    pub fn solves(&self, filling: &Filling, genre: &Genre, draft: &Draft) -> Result<bool, Stop> {
        let Some(instance) = self.instance(genre, draft)? else { return Ok(false) };
        let (board, limits) = (filling.board(&instance), self.context.limits());
        Ok(misfits(&instance, filling, &board).is_empty()
            && Evaluator::new(&instance, &limits).first_unmet(&board)?.is_none())
    }
}

/// Where the filling has a value that the puzzle has no place for, or does not keep a given one.
fn misfits(instance: &Instance, filling: &Filling, board: &Partial) -> Vec<Fault> {
    let lost =
        filling.0.keys().filter(|(layer, place)| instance.variable_at(*layer, place).is_none());
    let is_wrong = |&at: &usize| match instance.given[at] {
        None => board[at] == Some(0) && !instance.values_of(at).contains(&0),
        given => given != board[at],
    };
    let wrong = (0..board.len()).filter(is_wrong).map(|at| &instance.variables[at].place);
    lost.map(|(_, place)| place).chain(wrong).map(|place| vec![place.clone()]).collect()
}
