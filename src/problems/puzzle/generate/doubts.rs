//! What a draft leaves open: where another solution differs, or a player of some grade gets stuck.

use gridproof_check::grid::Cell;
use itertools::Itertools;

use super::draft::{Draft, Filling, Maker};
use crate::base::watch::Stop;
use crate::engine::solvers::Trial;
use crate::problems::puzzle::hints::{Grade, left_open};
use crate::problems::puzzle::search::boards::with_boards;
use crate::problems::puzzle::{Demands, Task};

/// A draft that takes the solver more than this is not used.
const CONFLICTS: i32 = 5000;
/// Where any doubt is too much, the work that is done already is at no risk.
const CONFLICTS_FOR_NO_DOUBT: i32 = 1000;

#[derive(Default)]
pub struct Doubts {
    /// The number of places that are open.
    pub open: usize,
    /// Other solutions. Between them they differ in all those places.
    pub rivals: Vec<Filling>,
    /// Where the player gets stuck.
    pub stuck: Vec<Cell>,
}

impl Maker<'_> {
    /// There is no answer if more than `most_open` places are open, or the solver cannot tell.
    /// An expert finds all that the solutions have in common.
    pub fn doubts(
        &self,
        (draft, filling): (&Draft, &Filling),
        player: Grade,
        most_open: usize,
    ) -> Result<Option<Doubts>, Stop> {
        let Some(instance) = &self.instance(&self.plan.genre, draft)? else { return Ok(None) };
        if player < Grade::Expert {
            let open = left_open(instance, player, &self.context.limits())?;
            let stuck = open.iter().flat_map(|&it| instance.variables[it].place.cells()).collect();
            let doubts = Doubts { open: open.len(), rivals: Vec::new(), stuck };
            return Ok((doubts.open <= most_open).then_some(doubts));
        }
        let (demands, board) = (Demands::of(instance, &Task::Check), filling.board(instance));
        let conflicts = if most_open == 0 { CONFLICTS_FOR_NO_DOUBT } else { CONFLICTS };
        with_boards(&demands, self.context, |boards| {
            let (mut agreed, mut doubts) =
                (demands.literals_of(&board, boards.has), Doubts::default());
            while doubts.open <= most_open {
                let clause = agreed.iter().map(|(_, literal)| !*literal).collect_vec();
                boards.trials.add(&clause);
                let rival = match boards.find(&[], conflicts)? {
                    Trial::Possible(rival) => rival,
                    Trial::Clash(_) => return Ok(Some(doubts)),
                    Trial::Undecided => break,
                };
                agreed.retain(|&(variable, _)| rival[variable] == board[variable]);
                doubts.open += clause.len() - agreed.len();
                doubts.rivals.push(Filling::of(instance, &rival));
            }
            Ok(None)
        })
    }
}
