//! The checker for the clues that a puzzle with one solution could do without.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::verify::{check_solutions, check_unique};
use super::{Demands, NoMore, Solution, Task, wording};
use crate::proof::{Checker, Rejection, reject, require};
use crate::rules::tree::Type;
use crate::rules::{ABSENT, Edit, Evaluator, HIDDEN, Instance, Thing};
use crate::verdict::{Proved, Verdict};
use crate::words::counted;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spare {
    pub solution: Solution,
    pub no_more: NoMore,
    pub losses: Vec<Loss>,
}

/// Some clues that are taken away, and what comes of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loss {
    /// Their numbers among [`Clue::all`], in rising order.
    pub clues: Vec<usize>,
    /// They stay, with a `?` for each number.
    pub hides: bool,
    pub effect: Effect,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Effect {
    /// The solution is still the only one.
    Unique(NoMore),
    /// There is this one too.
    Rival(Solution),
    /// The solution is none any more.
    Spoilt,
}

/// All that one place gives.
#[derive(Debug, Clone)]
pub struct Clue {
    pub place: Thing,
    /// The edits that would write it.
    pub parts: Vec<Edit>,
}

impl Clue {
    /// In the order of their places.
    pub fn all(puzzle: &Instance) -> Vec<Clue> {
        let mut by_place = BTreeMap::<_, Vec<_>>::new();
        for layer in (0..puzzle.layers.len()).filter(|&layer| puzzle.can_add_to(layer)) {
            for (place, thing) in puzzle.layers[layer].places.iter().enumerate() {
                let value = puzzle.given_at(layer, place);
                if value != ABSENT {
                    by_place.entry(thing.as_place()).or_default().push(Edit {
                        layer,
                        place,
                        value,
                    });
                }
            }
        }
        by_place.into_iter().map(|(place, parts)| Clue { place, parts }).collect()
    }

    /// The edits that remove it, or else hide its numbers. There are none if it has none to hide.
    pub fn taken_away(&self, puzzle: &Instance, hides: bool) -> Vec<Edit> {
        let can_hide = |part: &&Edit| {
            let is_clue = puzzle.layers[part.layer].variables.is_empty();
            is_clue
                && puzzle.rules.layers[part.layer].value_type == Type::Number
                && part.value != HIDDEN
        };
        let value = if hides { HIDDEN } else { ABSENT };
        self.parts
            .iter()
            .filter(|it| !hides || can_hide(it))
            .map(|it| Edit { value, ..*it })
            .collect()
    }
}

impl Spare {
    /// The clues of which it is shown that each can go by itself, or else that it cannot.
    pub fn each(&self, hides: bool, can_go: bool) -> Vec<usize> {
        let is_it = |loss: &&Loss| loss.clues.len() == 1 && loss.is(hides, can_go);
        self.losses.iter().filter(is_it).map(|loss| loss.clues[0]).sorted().dedup().collect()
    }

    /// The largest set that is shown to be spare as a whole.
    pub fn together(&self) -> &[usize] {
        let spare = self.losses.iter().filter(|loss| loss.is(false, true));
        spare.map(|loss| &*loss.clues).max_by_key(|clues| clues.len()).unwrap_or_default()
    }

    pub(super) fn verify(
        &self,
        puzzle: &Instance,
        checker: &mut Checker,
    ) -> Result<Proved, Rejection> {
        check_unique(puzzle, &self.solution, &self.no_more, checker)?;
        let clues = Clue::all(puzzle);
        for (loss, number) in self.losses.iter().zip(1..) {
            loss.check(puzzle, &clues, &self.solution, checker)
                .map_err(|cause| cause.within(format!("loss {number}")))?;
        }
        let (spare, needed) = (self.each(false, true).len(), self.each(false, false).len());
        let mut statement = format!(
            "There is exactly one solution of {}. It stays the only one without any one of {spare} \
             of the {}",
            wording::puzzle(puzzle),
            counted(clues.len(), "clue")
        );
        if spare == 0 {
            statement = format!("There is exactly one solution of {}", wording::puzzle(puzzle));
        }
        if self.together().len() > 1 {
            statement += &format!(", and without a certain {} together", self.together().len());
        }
        let rest = match clues.len().saturating_sub(spare + needed) {
            0 if spare == 0 => "No clue can go by itself.".into(),
            0 => "No other clue can go by itself.".into(),
            open => format!("Nothing is claimed of {}.", counted(open, "clue")),
        };
        let reason = "Checked proofs rule out other solutions. A clue is needed if the checker saw \
                      a second solution without it, or saw the first one break a rule.";
        Ok(Proved::new(Verdict::Unique, format!("{statement}. {rest}"), reason.to_owned()))
    }
}

impl Loss {
    fn is(&self, hides: bool, can_go: bool) -> bool {
        self.hides == hides && matches!(self.effect, Effect::Unique(_)) == can_go
    }

    fn check(
        &self,
        puzzle: &Instance,
        clues: &[Clue],
        solution: &Solution,
        checker: &mut Checker,
    ) -> Result<(), Rejection> {
        require!(self.clues.is_sorted_by(|a, b| a < b), "the clues are not in rising order");
        let mut edits = Vec::new();
        for &clue in &self.clues {
            let taken = clues.get(clue).map(|it| it.taken_away(puzzle, self.hides));
            let Some(taken) = taken.filter(|edits| !edits.is_empty()) else {
                reject!("it names a clue that does not exist, or has no number to hide");
            };
            edits.extend(taken);
        }
        let lighter = &puzzle.edited(&edits, &checker.limits)?;
        let kept = lighter.same_board(puzzle, &solution.board(puzzle));
        match (&self.effect, kept) {
            (Effect::Spoilt, None) => Ok(()),
            (Effect::Spoilt, Some(board)) => {
                let broken = Evaluator::new(lighter, &checker.limits).first_unmet(&board)?;
                require!(broken.is_some(), "the solution still obeys the rules");
                Ok(())
            }
            (_, None) => reject!("the solution is lost"),
            (Effect::Unique(no_more), Some(board)) => {
                check_unique(lighter, &Solution::of(&board), no_more, checker)
            }
            (Effect::Rival(rival), Some(board)) => {
                require!(*rival != Solution::of(&board), "the rival is the solution itself");
                let demands = Demands::of(lighter, &Task::Check);
                check_solutions(&demands, std::slice::from_ref(rival), &checker.limits)
            }
        }
    }
}
