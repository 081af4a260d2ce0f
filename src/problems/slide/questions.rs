//! Solve and generate sliding-block puzzles.
//!
//! ```
//! use gridproof::slide::{Solve, Tray, TrayAnswer};
//! use gridproof::{Question, Settings, Watch};
//!
//! let tray = Tray::read("AB.\n...")?.remove(0);
//! let checked = Solve::new(tray).ask(&Settings::default(), &Watch::new())?.answer.unwrap();
//! let TrayAnswer::Solved(solved) = checked.value() else { panic!("it has a solution") };
//! assert_eq!(solved.moves.len(), 1);
//! # Ok::<(), gridproof::Error>(())
//! ```

use gridproof_check::proof::moves::{Lengths, Moves};

pub use super::answers::{PieceMove, SolvedTray, SolvedTrays, StateCount, TrayAnswer};
pub use super::biases::Biases;
pub use super::candidates::{CandidateCounts, CandidateOutcome};
pub use super::cause::BlockedTray;
pub use super::generate::GeneratedTrays;
use super::moves::TrayMoves;
pub use super::rules::Metric;
pub use super::sweep::{SweepRow, SweepTable};
pub use super::tray::Tray;
use super::{Answer, Problem, SlideSolution, export, generate, search, sweep};
use crate::base::error::{Result, bail};
use crate::base::words::counted;
use crate::engine::question::{Checked, Exported, Exporting, Outcome, Provable, Question, settle};
use crate::engine::solvers::Context;
use crate::engine::states::{explore, out_of_memory, states_within};

pub(super) const USUAL_MEGABYTES: usize = 512;
pub(super) const MOST_MEGABYTES: usize = 16_000;
pub(super) const USUAL_STATES: usize = 200_000;
pub(super) const MOST_STATES: usize = 100_000_000;
pub(super) const USUAL_SAMPLES: usize = 200;
pub(super) const MOST_SAMPLES: usize = 10_000_000;
pub(super) const MOST_SETTINGS: usize = 100;

/// What is a shortest solution, if there is any?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Solve {
    /// The puzzle.
    pub tray: Tray,
    /// The most memory for states. It is 512 at first.
    pub megabytes: usize,
    /// Draw the tray after every move.
    pub(crate) shows_steps: bool,
}

impl Solve {
    /// Asks about this tray.
    pub fn new(tray: Tray) -> Self {
        Solve { tray, megabytes: USUAL_MEGABYTES, shows_steps: false }
    }
}

/// How many states can be reached?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Count {
    /// The puzzle.
    pub tray: Tray,
    /// The most memory for states. It is 512 at first.
    pub megabytes: usize,
}

impl Count {
    /// Asks about this tray.
    pub fn new(tray: Tray) -> Self {
        Count { tray, megabytes: USUAL_MEGABYTES }
    }
}

/// Makes as many levels as the settings ask for, by filling a tray at random.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Generate {
    /// The tray with the target, and any pieces and walls that every level keeps.
    pub base: Tray,
    /// What the rest is filled with.
    pub biases: Biases,
    /// The shortest solution takes at least so many moves. It is 15 at first.
    pub least_moves: usize,
    /// It takes at most so many, if that matters.
    pub most_moves: Option<usize>,
    /// A candidate with more states is set aside. It is 200,000 at first.
    pub most_states: usize,
    /// If set, such a candidate is kept all the same, if so many moves are proved to be needed and
    /// the best solution that is found has a fitting length.
    pub proved_moves: Option<usize>,
}

impl Generate {
    /// Asks for levels that complete this tray.
    pub fn new(base: Tray, biases: Biases) -> Self {
        let (most_moves, most_states, proved_moves) = (None, USUAL_STATES, None);
        Generate { base, biases, least_moves: 15, most_moves, most_states, proved_moves }
    }

    /// What the certificate says of each level's shortest solution.
    pub(super) fn proved_lengths(&self) -> Lengths {
        let least = self.proved_moves.map_or(self.least_moves, |it| it.min(self.least_moves));
        Lengths { least, most: self.most_moves }
    }

    pub(super) fn lengths(&self) -> Lengths {
        Lengths { least: self.least_moves, most: self.most_moves }
    }

    pub(super) fn within_limits(&self) -> Result<()> {
        ensure_within("the most states", self.most_states, MOST_STATES)?;
        if self.most_moves.is_some_and(|most| most < self.least_moves) {
            bail!("the most moves are fewer than the least");
        }
        let (board, Biases { empty_cells, walls, .. }) = (self.base.board(), &self.biases);
        let free = board.size().area() - board.cells().count();
        if empty_cells + walls > free {
            bail!(
                "{} and {} do not fit the {} of the tray",
                counted(*empty_cells, "empty cell"),
                counted(*walls, "wall"),
                counted(free, "free cell")
            );
        }
        Ok(())
    }
}

/// How does one parameter change what the generator yields?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Sweep {
    /// The generator, with all its other parameters.
    pub generator: Generate,
    /// A name that [`Biases::set`] takes.
    pub parameter: String,
    /// The values to try, of which there are at most 100.
    pub values: Vec<f64>,
    /// The candidates for each value. It is 200 at first.
    pub samples: usize,
}

impl Sweep {
    /// Asks about these values of a parameter.
    pub fn new(generator: Generate, parameter: impl Into<String>, values: Vec<f64>) -> Self {
        Sweep { generator, parameter: parameter.into(), values, samples: USUAL_SAMPLES }
    }

    /// The generator for each value.
    pub(super) fn generators(&self) -> Result<Vec<Generate>> {
        ensure_within("the number of values", self.values.len(), MOST_SETTINGS)?;
        ensure_within("the number of samples", self.samples, MOST_SAMPLES)?;
        let with_value = |&value: &f64| {
            let mut generator = self.generator.clone();
            generator.biases.set(&self.parameter, value)?;
            generator.within_limits().map(|()| generator)
        };
        self.values.iter().map(with_value).collect()
    }
}

fn ensure_within(name: &str, value: usize, most: usize) -> Result<()> {
    if !(1..=most).contains(&value) {
        bail!("{name} must be from 1 to {most}, not {value}");
    }
    Ok(())
}

impl Question for Solve {
    type Answer = Checked<TrayAnswer>;
    const IS_PROVING: bool = true;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
        ensure_within("the megabytes", self.megabytes, MOST_MEGABYTES)?;
        let level = &self.tray.0;
        let attempt = search::solve(level, self.megabytes, context);
        Ok(settle(&Problem::Solve(level.clone()), attempt, context, |accepted| {
            TrayAnswer::of(level, accepted.answer(), self.shows_steps, context)
        }))
    }

    fn export(&self, wanted: &Exporting) -> Result<Exported> {
        export::export(&self.tray.0, wanted)
    }
}

impl Question for Count {
    type Answer = StateCount;
    const IS_PROVING: bool = false;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<StateCount>> {
        ensure_within("the megabytes", self.megabytes, MOST_MEGABYTES)?;
        let moves = TrayMoves::new(&self.tray.0);
        let most_states = states_within(self.megabytes, moves.start().len());
        Ok(match explore(&moves, most_states, &context.watch, |_, _| ()) {
            Ok(Some(store)) => {
                Outcome::settled(StateCount { tray: self.tray.clone(), states: store.len() })
            }
            Ok(None) => Outcome::nothing(out_of_memory(self.megabytes)),
            Err(stop) => Outcome::nothing(stop),
        })
    }
}

impl Question for Generate {
    type Answer = GeneratedTrays;
    // Its candidates are not searched by a solver, so there is no proof to split.
    const IS_PROVING: bool = false;

    fn answer(&self, count: usize, context: &Context) -> Result<Outcome<GeneratedTrays>> {
        self.within_limits()?;
        Ok(generate::levels(self, count, context))
    }
}

impl Question for Sweep {
    type Answer = SweepTable;
    const IS_PROVING: bool = false;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<SweepTable>> {
        Ok(sweep::table(self, &self.generators()?, context))
    }
}

impl Provable for Problem {
    fn without_proofs(&self, answer: Answer) -> Option<(Self, Answer)> {
        let Answer::Solved(solution) = answer else { return None };
        Some((self.clone(), Answer::Solved(SlideSolution { least: None, ..solution })))
    }
}
