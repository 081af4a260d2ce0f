//! How hard a puzzle is: as hard as its hardest step.

use std::fmt;

use gridproof_check::rules::{Evaluator, Instance};
use serde::Serialize;

use super::player::{Player, Round};
use crate::base::watch::{Limits, Stop};
use crate::problems::puzzle::search::cases::Cases;

/// How hard a step is, or a puzzle. No certificate covers it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// One case of one rule at a time, such as one clue or one row
    Easy,
    /// Two or three cases together
    Medium,
    /// A chain of up to twelve cases
    Hard,
    /// A longer chain, or one trial inside another
    Expert,
}

impl fmt::Display for Grade {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The puzzle's grade, unless it needs a step above `most` or turns out to have no solution. It
/// uses no solver and no chance, and ends at the first step that is too hard.
///
/// Any grade below expert means that the steps lead to a solution, so there is no other. Expert
/// only means that easier steps do not: the caller has to know that the puzzle is unique.
pub fn grade_within(
    instance: &Instance,
    most: Grade,
    limits: &Limits,
) -> Result<Option<Grade>, Stop> {
    let cases = Cases::of(instance, limits)?;
    let Some(mut player) = Player::new(instance, &cases, &instance.given, limits)? else {
        return Ok(None);
    };
    let mut grade = Grade::Easy;
    while grade <= most && grade < Grade::Expert {
        let board = player.board();
        if !board.contains(&None) {
            // The clauses may hold a rule only in part.
            let mut evaluator = Evaluator::new(instance, limits);
            for rule in instance.all_rules() {
                if evaluator.holds(rule, &board)? != Some(true) {
                    return Ok(None);
                }
            }
            break;
        }
        grade = match player.round(limits)? {
            Round::Learned(step) => grade.max(step),
            Round::Stuck => Grade::Expert,
            Round::NoSolution => return Ok(None),
        };
    }
    Ok((grade <= most).then_some(grade))
}

/// The variables that a player does not find who takes no step above `most`.
pub fn left_open(instance: &Instance, most: Grade, limits: &Limits) -> Result<Vec<usize>, Stop> {
    let (cases, mut board) = (Cases::of(instance, limits)?, instance.given.clone());
    if let Some(mut player) = Player::new(instance, &cases, &board, limits)? {
        board = player.board();
        while board.contains(&None)
            && matches!(player.round(limits)?, Round::Learned(it) if it <= most)
        {
            board = player.board();
        }
    }
    Ok((0..board.len()).filter(|&variable| board[variable].is_none()).collect())
}
