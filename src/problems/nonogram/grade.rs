//! Ranking puzzles by how hard they are. A grade has no certificate.

use std::ops::ControlFlow;

use itertools::Itertools;
use num_bigint::BigUint;
use serde::Serialize;

use super::formats::Entry;
use super::questions::{Nonogram, Rank};
use super::rules::{Puzzle, squares};
use super::search::grid::Grid;
use super::search::probe::probe;
use super::search::{self, PROBE_LINES_PER_CELL};
use crate::base::error::Result;
use crate::base::watch::{Stop, Watch};
use crate::base::words::{number_in_words, printable};
use crate::engine::question::{Outcome, Question, Reported};
use crate::engine::solvers::threads::in_order;
use crate::engine::solvers::{Attempt, Context};
use crate::io::origin::Origin;
use crate::output::report::Report;

/// The deepest reasoning that a puzzle needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// One line at a time is enough
    Line,
    /// Some guesses must be followed to a contradiction
    Lookahead,
    /// It takes guesses within guesses
    Search,
}

impl Grade {
    /// Needs a puzzle that has exactly one solution.
    pub(crate) fn of_unique(puzzle: &Puzzle, watch: &Watch) -> Result<Grade, Stop> {
        watch.ensure_running()?;
        let mut grid = Grid::new(puzzle, watch);
        let is_solved_by_lines = grid.solve_by_lines()?;
        probe(&mut grid, &mut Vec::new(), PROBE_LINES_PER_CELL * puzzle.size().area(), watch)?;
        Ok(Grade::of(is_solved_by_lines, grid.picture().is_some()))
    }

    pub(crate) fn of(is_solved_by_lines: bool, is_solved_by_probes: bool) -> Grade {
        match (is_solved_by_lines, is_solved_by_probes) {
            (true, _) => Grade::Line,
            (_, true) => Grade::Lookahead,
            _ => Grade::Search,
        }
    }
}

/// A puzzle's grade, or why it has none. It sorts from easy to hard.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rating {
    /// It has [`Grade::Line`].
    Line,
    /// It has [`Grade::Lookahead`].
    Lookahead,
    /// It has [`Grade::Search`].
    Search,
    /// It has several solutions.
    Multiple,
    /// It has no solution.
    None,
    /// The work was stopped first.
    #[default]
    Unknown,
}

/// What is measured of one puzzle.
#[derive(Default)]
pub struct Difficulty {
    pub rating: Rating,
    pub guesses: usize,
    pub rounds: usize,
    /// The product of the lines' numbers of ways.
    pub ways: BigUint,
    line_ways: Vec<BigUint>,
}

/// Puzzles from easy to hard. No certificate covers any of it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Ranking {
    /// The easiest comes first, and those with no grade last.
    pub puzzles: Vec<Ranked>,
}

/// A puzzle's place in a [`Ranking`].
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Ranked {
    /// The puzzle.
    #[serde(skip)]
    pub nonogram: Nonogram,
    /// Its place, from 1.
    pub rank: usize,
    /// The deepest reasoning that it needs.
    pub grade: Rating,
    /// How often line logic gets further by going over all the rows and then all the columns.
    pub rounds: usize,
    /// The guesses that looking ahead rules out.
    pub guesses: usize,
    /// The product of the lines' numbers of ways, in digits.
    pub ways: String,
    /// For each row, the ways to place its clue, in digits. It is empty if the grade is unknown.
    pub row_ways: Vec<String>,
    /// The same for each column.
    pub column_ways: Vec<String>,
    #[serde(skip)]
    ways_in_words: String,
    #[serde(skip)]
    origin: Origin,
}

/// The ways to place a line's clue on an empty line: the spare cells are shared among the gaps.
pub fn ways_to_place(puzzle: &Puzzle, line: usize) -> BigUint {
    let clue = puzzle.clue(line);
    let length = squares(puzzle.size(), line).len() as u64;
    let Some(spare) = length.checked_sub(clue.span()) else { return BigUint::ZERO };
    (1..=clue.0.len() as u64)
        .fold(1_u8.into(), |ways: BigUint, block| ways * (spare + block) / block)
}

impl Difficulty {
    fn of(Entry { puzzle, picture, .. }: &Entry, context: &Context) -> Result<Self, Stop> {
        context.watch.ensure_running()?;
        let picture = picture.as_ref().filter(|picture| puzzle.fault(picture).is_none());
        let Attempt { answer: (solutions, _), stop } =
            search::list(puzzle, picture, Some(2), context);
        stop.map_or(Ok(()), Err)?;
        match solutions.len() {
            0 => Difficulty::of_clues(puzzle, Rating::None, &context.watch),
            1 => Difficulty::of_unique(puzzle, &context.watch),
            _ => Difficulty::of_clues(puzzle, Rating::Multiple, &context.watch),
        }
    }

    fn of_clues(puzzle: &Puzzle, rating: Rating, watch: &Watch) -> Result<Self, Stop> {
        let mut difficulty = Difficulty { rating, ways: 1_u8.into(), ..Difficulty::default() };
        for line in puzzle.lines() {
            watch.ensure_running()?;
            let ways = ways_to_place(puzzle, line);
            difficulty.ways *= &ways;
            difficulty.line_ways.push(ways);
        }
        Ok(difficulty)
    }

    /// Needs a puzzle that has exactly one solution.
    pub fn of_unique(puzzle: &Puzzle, watch: &Watch) -> Result<Self, Stop> {
        // A round goes over all the rows and then all the columns.
        let (mut grid, mut rounds, mut probes) = (Grid::new(puzzle, watch), 0, Vec::new());
        while grid.picture().is_none() {
            watch.ensure_running()?;
            let before = grid.mark();
            puzzle.lines().for_each(|line| _ = grid.apply(line));
            if grid.mark() == before {
                break;
            }
            rounds += 1;
        }
        let is_solved_by_lines = grid.solve_by_lines()?;
        probe(&mut grid, &mut probes, PROBE_LINES_PER_CELL * puzzle.size().area(), watch)?;
        let rating = match Grade::of(is_solved_by_lines, grid.picture().is_some()) {
            Grade::Line => Rating::Line,
            Grade::Lookahead => Rating::Lookahead,
            Grade::Search => Rating::Search,
        };
        Ok(Difficulty {
            guesses: probes.len(),
            rounds,
            ..Difficulty::of_clues(puzzle, rating, watch)?
        })
    }
}

impl Ranked {
    fn of(nonogram: &Nonogram, origin: Origin, difficulty: &Difficulty) -> Self {
        let mut line_ways = difficulty.line_ways.iter().map(BigUint::to_string);
        Ranked {
            nonogram: nonogram.clone(),
            rank: 0,
            grade: difficulty.rating,
            rounds: difficulty.rounds,
            guesses: difficulty.guesses,
            ways: difficulty.ways.to_string(),
            row_ways: line_ways.by_ref().take(nonogram.size().height).collect(),
            column_ways: line_ways.collect(),
            ways_in_words: number_in_words(&difficulty.ways),
            origin,
        }
    }

    fn table_row(&self) -> String {
        let Ranked { rank, rounds, guesses, ways_in_words: ways, origin, .. } = self;
        let grade = format!("{:?}", self.grade).to_lowercase();
        let size = self.nonogram.size().to_string();
        let mut name = origin.name().iter().chain(&origin.title).join(": ");
        name.extend(origin.read_as.iter().map(|how| format!(", read as {how}")));
        let name = printable(&name);
        format!("{rank:>4}  {grade:<9}  {rounds:>6}  {guesses:>7}  {ways:<16}  {size:<9}  {name}")
    }
}

impl Question for Rank {
    type Answer = Ranking;
    const IS_PROVING: bool = false;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<Ranking>> {
        // The digits of a large puzzle's ways take long to write, so that is part of its job.
        let measure = |(at, nonogram): (usize, &Nonogram), context: &Context| {
            let title = nonogram.title().map(String::from);
            let origin =
                self.origins.get(at).cloned().unwrap_or(Origin { title, ..Origin::default() });
            let (difficulty, stop) = match Difficulty::of(&nonogram.0, context) {
                Ok(difficulty) => (difficulty, None),
                Err(stop) => (Difficulty::default(), Some(stop)),
            };
            let ranked = Ranked::of(nonogram, origin, &difficulty);
            let Difficulty { rating, guesses, rounds, ways, .. } = difficulty;
            ((rating, guesses, rounds, ways), ranked, stop)
        };
        let (mut measured, mut stop, all) = (Vec::new(), None, self.nonograms.len());
        in_order(
            self.nonograms.iter().enumerate(),
            context,
            measure,
            |(order, ranked, stopped)| {
                context.watch.report(|| format!("puzzle {} of {all}", measured.len() + 1));
                stop = stopped.or(stop.take());
                measured.push((order, ranked));
                ControlFlow::<()>::Continue(())
            },
        );
        measured.sort_by(|one, other| one.0.cmp(&other.0));
        let puzzles =
            measured.into_iter().zip(1..).map(|((_, ranked), rank)| Ranked { rank, ..ranked });
        Ok(Outcome { answer: Some(Ranking { puzzles: puzzles.collect() }), stop })
    }
}

impl Reported for Ranking {
    fn into_report(self) -> Report {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            ranked: &'a Ranked,
            checked: bool,
            file: &'a Option<String>,
            number: Option<usize>,
            title: &'a Option<String>,
            read_as: &'a Option<String>,
        }
        let mut table =
            vec![format!("Rank  Grade      Rounds  Guesses  {:<16}  Size       Puzzle", "Ways")];
        table.extend(self.puzzles.iter().map(Ranked::table_row));
        let lines = self.puzzles.iter().map(|ranked| {
            let Origin { file, number, title, read_as, .. } = &ranked.origin;
            Line { ranked, checked: false, file, number: *number, title, read_as }
        });
        let mut report = Report::table(table, lines.collect());
        let unchecked =
            "Grades are unchecked: they have no certificate. `nonogram check` proves uniqueness.";
        report.details.push(unchecked.into());
        report
    }
}
