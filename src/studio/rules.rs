//! What the page needs while rules are ticked and typed: the built-in ones, and a reading of the
//! rules that searches for nothing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use axum::Json;
use clap::Parser;
use gridproof_check::grid::{BLANK, Board, Cell};
use gridproof_check::rules::{Evaluator, Host, Instance, RuleError, RuleFile, RuleFiles, Rules};
use serde::Serialize;
use serde_json::Value;

use super::pencil;
use crate::base::error::{Error, Place, Result};
use crate::base::watch::{Limits, Watch};
use crate::engine::rules::{Broken, broken, warnings};
use crate::engine::solvers::threads::with_large_stack;
use crate::io::flags::gist;
use crate::io::inputs::Inputs;
use crate::io::kind::BOARD;
use crate::io::rules;
use crate::output::report::Report;
use crate::problems::layout::questions::DominoSet;
use crate::problems::rule_flags::{ObjectiveFlags, RuleFlags};

/// The next keystroke asks again, so a longer wait would serve nobody.
const LONGEST_READING: Duration = Duration::from_secs(10);

#[derive(Serialize)]
pub struct Shipped {
    name: String,
    /// Its first line, which is a comment.
    description: String,
    text: String,
}

pub async fn shipped() -> Json<Vec<Shipped>> {
    let sealed = Inputs { is_sealed: true, ..Inputs::default() };
    let with_text = |name: String| {
        let RuleFile { text, .. } = rules::read(&[PathBuf::from(&name)], &sealed).ok()?.0.pop()?;
        let comment = text.lines().next().and_then(|line| line.strip_prefix("//"));
        Some(Shipped { name, description: comment.unwrap_or_default().trim().into(), text })
    };
    Json(rules::shipped_names().into_iter().filter_map(with_text).collect())
}

/// The words of a request.
#[derive(Parser)]
#[command(no_binary_name = true)]
struct Question {
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    objective: ObjectiveFlags,
    /// The rules state a whole problem.
    #[arg(long, conflicts_with = "board")]
    puzzle: bool,
    /// Gives the places of the puzzle's layers, instead of warnings.
    #[arg(long, requires = "puzzle")]
    places: bool,
    /// Says what the given values break or solve, instead of warnings.
    #[arg(long, requires = "puzzle", conflicts_with = "places")]
    progress: bool,
    /// The layout to try them on, which may have blank cells.
    #[arg(long, requires = "symbols")]
    board: Option<PathBuf>,
    #[arg(long)]
    symbols: Option<usize>,
}

#[derive(Default, Serialize)]
struct Reading {
    findings: Vec<Finding>,
    broken: Value,
    /// Of the measure, if the board settles it.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<i64>,
    /// Those of the named files that mean nothing on a bare shape.
    about_symbols: Vec<PathBuf>,
    measures_symbols: bool,
    /// Renaming the symbols may change what the rules say.
    names_symbols: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    places: Option<BTreeMap<String, Vec<Vec<Cell>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solved: Option<bool>,
    /// Why the reading is not complete.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

/// A mistake or a warning.
#[derive(Serialize)]
struct Finding {
    #[serde(flatten)]
    place: Place,
    cause: String,
    is_warning: bool,
}

impl Finding {
    fn new(error: Error, is_warning: bool) -> Self {
        let (place, cause) = error.into_parts();
        Finding { place, cause, is_warning }
    }
}

/// A mistake in the rules is the answer here. An error is a fault of the request.
pub fn read(words: Vec<String>, inputs: &Inputs, watch: &Watch) -> Result<Report> {
    let question = Question::try_parse_from(words).map_err(|error| Error::new(gist(&error)))?;
    let layout = question.layout(inputs)?;
    let watch = watch.part(Some(LONGEST_READING));
    Ok(Report::measured(with_large_stack(|| {
        let mut reading = Reading { broken: Broken::json(&[]), ..Reading::default() };
        let outcome = match question.parse(inputs, &mut reading) {
            Ok(rules) if question.places || question.progress => {
                question.look_at_puzzle(rules, &watch.limits(), &mut reading)
            }
            Ok(rules) => try_out(rules, layout.as_ref(), &watch.limits(), &mut reading),
            Err(error) => {
                reading.findings.push(Finding::new(error, false));
                Ok(())
            }
        };
        match outcome {
            Ok(()) => {}
            Err(RuleError::Mistake(it)) => reading.findings.push(Finding::new(it.into(), false)),
            Err(RuleError::Stopped(stop)) => reading.reason = Some(stop.to_string()),
        }
        reading
    })))
}

struct Layout {
    board: Board,
    symbols: Vec<char>,
}

impl Question {
    fn layout(&self, inputs: &Inputs) -> Result<Option<Layout>> {
        let (Some(path), Some(count)) = (self.board.as_deref(), self.symbols) else {
            return Ok(None);
        };
        Layout::read(path, count, inputs).map(Some)
    }

    fn parse(&self, inputs: &Inputs, reading: &mut Reading) -> Result<Rules> {
        let read = |files: &RuleFiles, host| match self.objective.objective() {
            Some(objective) => objective.read(files, host),
            None => Rules::read(files, host, None),
        };
        let files = rules::read(&self.rules.names, inputs)?;
        if self.puzzle {
            return Ok(read(&files, Host::Puzzle)?);
        }
        let parsed = read(&files, Host::Layout)?;
        reading.names_symbols = parsed.named_symbols.as_ref().is_none_or(|named| !named.is_empty());

        // A file may use the words of those before it.
        let mut of_shape = Vec::new();
        for name in &self.rules.names {
            of_shape.push(name.clone());
            if Rules::read(&rules::read(&of_shape, inputs)?, Host::Shape, None).is_err() {
                reading.about_symbols.extend(of_shape.pop());
            }
        }
        reading.measures_symbols = read(&rules::read(&of_shape, inputs)?, Host::Shape).is_err();
        Ok(parsed)
    }

    fn look_at_puzzle(
        &self,
        rules: Rules,
        limits: &Limits,
        reading: &mut Reading,
    ) -> Result<(), RuleError> {
        let instance = Instance::of_puzzle(rules.into(), limits)?;
        if self.places {
            reading.places = Some(pencil::places(&instance));
        } else {
            reading.solved = Some(pencil::is_solved(&instance, limits)?);
            reading.broken = Broken::json(&broken(&instance, &instance.given, limits)?);
        }
        Ok(())
    }
}

impl Layout {
    fn read(path: &Path, count: usize, inputs: &Inputs) -> Result<Self> {
        let mut board = inputs.sheet(path, &BOARD)?.board;
        let symbols: Vec<char> = DominoSet::on(&board, count, "")?.symbols.chars().collect();
        // The rules say nothing of a symbol that is not in the set.
        for (cell, symbol) in board.clone().given() {
            if !symbols.contains(&symbol) {
                board.set(cell, BLANK);
            }
        }
        Ok(Layout { board, symbols })
    }
}

/// Adds what shows only on a board.
fn try_out(
    rules: Rules,
    layout: Option<&Layout>,
    limits: &Limits,
    reading: &mut Reading,
) -> Result<(), RuleError> {
    let instance = match (layout, rules.host) {
        (Some(Layout { board, symbols }), _) => Instance::on(rules.into(), board, symbols, limits)?,
        (None, Host::Puzzle) => Instance::of_puzzle(rules.into(), limits)?,
        (None, _) => return Ok(()),
    };
    let doubts = warnings(&instance, limits)?;
    reading.findings.extend(doubts.into_iter().map(|it| Finding::new(it.into(), true)));
    if let Some(Layout { board, .. }) = layout {
        let values = instance.values_on(board);
        reading.broken = Broken::json(&broken(&instance, &values, limits)?);
        let range = Evaluator::new(&instance, limits).measure(&values)?;
        reading.value = range.filter(|(least, most)| least == most).map(|(least, _)| least);
    }
    Ok(())
}
