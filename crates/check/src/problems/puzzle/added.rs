//! The checker for clues that are added to a puzzle, so that it has exactly one solution.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::verify::{check_solutions, check_unique};
use super::{Additions, Answer, Demands, NoMore, Solution, Task, wording};
use crate::proof::{Checker, Rejection, reject, require};
use crate::rules::{Edit, Instance};
use crate::verdict::{Proved, Verdict};
use crate::words::{counted, listed};

/// What a repair may add, and what it has to keep.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Adding {
    /// The numbers of clues and unknowns, in rising order.
    pub layers: Vec<usize>,
    pub intended: Option<Solution>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Added {
    /// In rising order.
    pub edits: Vec<Edit>,
    /// That of the puzzle with the edits.
    pub solution: Solution,
    pub no_more: NoMore,
    pub needed: Option<Needed>,
}

/// Why no repair has fewer than some number of clues.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Needed {
    /// The puzzle has these two solutions.
    One([Solution; 2]),
    Several {
        clues: usize,
        no_fewer: Rivals,
    },
}

/// Whatever clues are added, one of these boards is a further solution.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rivals {
    pub rivals: Vec<Solution>,
    pub no_more: NoMore,
}

impl Added {
    /// No repair has fewer clues.
    pub fn bound(&self) -> usize {
        match self.needed {
            None => 0,
            Some(Needed::One(_)) => 1,
            Some(Needed::Several { clues, .. }) => clues,
        }
    }
}

impl Adding {
    pub(super) fn verify(
        &self,
        puzzle: &Instance,
        answer: &Answer,
        checker: &mut Checker,
    ) -> Result<Proved, Rejection> {
        require!(
            self.layers.is_sorted_by(|one, next| one < next)
                && self.layers.iter().all(|&layer| puzzle.can_add_to(layer)),
            "the layers are not in rising order, or one of them takes no clues"
        );
        check_solutions(
            &Demands::of(puzzle, &Task::Check),
            self.intended.as_slice(),
            &checker.limits,
        )
        .map_err(|cause| cause.within("the intended solution"))?;
        let left = if self.intended.is_some() { "just the intended" } else { "exactly one" };
        let effect = format!("leaves {left} solution of {}", wording::puzzle(puzzle));
        let names = self.layers.iter().map(|&it| format!("`{}`", puzzle.rules.layers[it].name));
        let kinds = match self.layers.len() {
            0 => "This puzzle has nothing that could be added.".into(),
            _ => format!("A clue here is a value of {}.", listed(names)),
        };
        let added = match answer {
            Answer::Added(added) => added,
            Answer::NoneToAdd(rivals) => {
                self.check_rivals(puzzle, None, rivals, checker)?;
                let reason = wording::reason(&rivals.no_more, "every choice of clues");
                let statement = format!("No choice of further clues {effect}.");
                return Ok(Proved::new(Verdict::None, statement, format!("{reason} {kinds}")));
            }
            _ => reject!("the answer is to another kind of question"),
        };
        self.check_repair(puzzle, added, checker)?;
        self.check_needed(puzzle, added.needed.as_ref(), checker)?;
        let (clues, bound) = (puzzle.places_of_edits(&added.edits).len(), added.bound());
        let unique = wording::reason(&added.no_more, "any other solution");
        if clues == 0 {
            let statement = format!("No further clue is needed: what is given {effect}.");
            return Ok(Proved::new(Verdict::Optimal(0), statement, unique));
        }
        let is_fewest = clues == bound;
        let fewer = match bound {
            0 => "There may be a repair with fewer clues.".into(),
            1 if is_fewest => "As it stands, the puzzle has at least two solutions.".into(),
            _ if is_fewest => "Another rules out any repair with fewer clues.".into(),
            _ => format!("There may be a repair with fewer clues, but it needs at least {bound}."),
        };
        let (verdict, least) = if is_fewest {
            (Verdict::Optimal(clues), ", and no fewer,")
        } else {
            (Verdict::Found, "")
        };
        let statement = format!("Adding {}{least} {effect}.", counted(clues, "clue"));
        Ok(Proved::new(verdict, statement, format!("{unique} {fewer} {kinds}")))
    }

    fn check_repair(
        &self,
        puzzle: &Instance,
        Added { edits, solution, no_more, .. }: &Added,
        checker: &mut Checker,
    ) -> Result<(), Rejection> {
        let places = edits.iter().map(|edit| (edit.layer, edit.place));
        require!(places.tuple_windows().all(|(a, b)| a < b), "the edits are not in rising order");
        for &Edit { layer, place, value } in edits {
            require!(
                self.layers.contains(&layer) && puzzle.values_to_add(layer, place).contains(&value),
                "an edit is not the adding of a clue"
            );
        }
        let repaired = puzzle.edited(edits, &checker.limits)?;
        check_unique(&repaired, solution, no_more, checker)?;
        if let Some(intended) = &self.intended {
            let kept = repaired.same_board(puzzle, &intended.board(puzzle));
            require!(kept == Some(solution.board(&repaired)), "the intended solution is not kept");
        }
        Ok(())
    }

    fn check_needed(
        &self,
        puzzle: &Instance,
        needed: Option<&Needed>,
        checker: &mut Checker,
    ) -> Result<(), Rejection> {
        match needed {
            None => Ok(()),
            Some(Needed::One(two)) => {
                require!(two[0] != two[1], "the two solutions of the puzzle are the same");
                check_solutions(&Demands::of(puzzle, &Task::Check), two, &checker.limits)
            }
            Some(Needed::Several { clues, no_fewer }) => {
                self.check_rivals(puzzle, Some(*clues), no_fewer, checker)
            }
        }
    }

    fn check_rivals(
        &self,
        puzzle: &Instance,
        below: Option<usize>,
        Rivals { rivals, no_more }: &Rivals,
        checker: &mut Checker,
    ) -> Result<(), Rejection> {
        let mut offers = puzzle.offers(false);
        offers.retain(|offer| self.layers.contains(&offer.layer));
        let intended = self.intended.as_ref().map(|it| it.board(puzzle));
        let limits = &checker.limits;
        let mut demands = Demands::with_open_clues(puzzle, offers, intended.as_deref(), limits)?;

        let (open, mut of_rivals) = (&demands.instance, demands.clone());
        let given = |it: usize| open.given[it].filter(|_| !open.is_open_clue(it));
        of_rivals.fixed = (0..open.variables.len()).map(given).collect();
        check_solutions(&of_rivals, rivals, limits).map_err(|cause| cause.within("the rivals"))?;

        let (layers, rivals) = (self.layers.clone(), rivals.clone());
        demands.additions = Some(Additions { layers, below, rivals });
        demands.check_no_other(&BTreeSet::new(), no_more, checker)
    }
}
