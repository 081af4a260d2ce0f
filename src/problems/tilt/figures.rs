//! The figures by which Skiddy's designers judge a level.

use gridproof_check::grid::{Board, Lattice};
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::Serialize;

use super::analysis::{Analysis, Rating};
use super::play::Direction;
use super::rules::{BLOCK, MOVERS, count_of};
use crate::base::watch::{Stop, Watch};
use crate::base::words::{counted, number_in_words};

/// No more perfect solutions than this are listed.
const MOST_LISTED: usize = 20;
/// The text has no more than this.
const MOST_SHOWN: usize = 3;

/// A level's rating and the measures of its states. No certificate covers them.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct LevelFigures {
    /// From 0 to 5.
    pub stars: usize,
    /// Why it does not get the next star.
    pub lost_star: Option<String>,
    /// How many states can be reached.
    pub states: usize,
    /// In how many ways the things that move could be arranged, in decimal digits.
    pub combinations: String,
    /// The states divided by the combinations.
    pub ratio: f64,
    /// The most states that have a move to one and the same.
    pub most_parents: usize,
    /// The moves of the shortest solution, with or without the max-combo.
    pub shortest: Option<usize>,
    /// The first 20 perfect solutions.
    pub solutions: Vec<Vec<Direction>>,
}

impl LevelFigures {
    /// The names of the fields.
    pub(super) const NAMES: [&str; 8] = [
        "stars",
        "lost_star",
        "states",
        "combinations",
        "ratio",
        "most_parents",
        "shortest",
        "solutions",
    ];

    pub(super) fn of(level: &Board, analysis: &Analysis, watch: &Watch) -> Result<Self, Stop> {
        LevelFigures::rated(level, analysis, analysis.rating(level, watch)?, watch)
    }

    pub(super) fn rated(
        level: &Board,
        analysis: &Analysis,
        Rating { stars, lost_star }: Rating,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let (states, combinations) = (analysis.any.states(), combinations(level));
        let mut solutions = analysis.perfect.solutions(watch)?;
        solutions.truncate(MOST_LISTED);
        Ok(LevelFigures {
            stars,
            lost_star,
            states,
            combinations: combinations.to_string(),
            ratio: states as f64 / combinations.to_f64().unwrap_or(f64::INFINITY),
            most_parents: analysis.any.most_parents(),
            shortest: analysis.any.shortest(),
            solutions,
        })
    }

    pub(super) fn sentences(&self) -> Vec<String> {
        let shown = self.solutions.iter().take(MOST_SHOWN);
        let mut sentences =
            shown.map(|tilts| format!("Perfect: {}.", in_words(tilts))).collect_vec();
        let why = self.lost_star.as_ref().map(|why| format!(": {why}")).unwrap_or_default();
        sentences.push(format!("{} of 5 stars{why}.", self.stars));
        sentences.push(format!(
            "{} can be reached, of {} combinations ({:.2}%). A state has at most {}.",
            counted(self.states, "state"),
            number_in_words(&self.combinations),
            100.0 * self.ratio,
            counted(self.most_parents, "parent")
        ));
        sentences
    }
}

pub fn in_words(tilts: &[Direction]) -> String {
    tilts.iter().map(|tilt| tilt.name()).join(", ")
}

/// The arrangements of the things that move on the open cells, with any number of Skiddies gone.
pub fn combinations(level: &Board) -> BigUint {
    let size = level.size();
    let cells = size
        .cells()
        .filter(|&cell| !size.is_on_rim(Lattice::Square, cell) && level.get(cell) != BLOCK)
        .count();
    let [red, yellow, ice, crates] = MOVERS.map(|letter| count_of(level, letter));
    let arrangements = |numbers: [usize; 4]| {
        let placed = numbers.into_iter().flat_map(|number| 1..=number).enumerate();
        placed.fold(BigUint::from(1_u8), |ways, (taken, of_its_kind)| {
            ways * (cells - taken) / of_its_kind
        })
    };
    (0..=red)
        .cartesian_product(0..=yellow)
        .map(|(red, yellow)| arrangements([red, yellow, ice, crates]))
        .sum()
}
