//! One puzzle of a book: how it looks, how hard it is, and its solution.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;
use serde_json::Value;

use crate::draw::Scene;
use crate::draw::font::wrapped;
use crate::engine::Context;
use crate::error::Result;
use crate::grid::{Board, Cell};
use crate::kind::Kind;
use crate::report::Report;
use crate::request::Request;
use crate::verdict::Verdict;
use crate::words::counted;

pub struct Leaf {
    pub kind: Kind,
    /// It sorts the puzzles of a kind from easy to hard.
    pub rank: Vec<BigUint>,
    /// What a solver is told beforehand.
    pub caption: String,
    /// It stands with the solution, since it may give the picture away.
    pub title: Option<String>,
    pub puzzle: Scene,
    pub solution: Scene,
    pub cell: f64,
}

/// A chapter's heading and its rules.
pub fn chapter(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Nonogram => (
            "Nonograms",
            "The numbers give the lengths of the blocks in each row and column, in order. Two \
             blocks of the same colour have a gap between them. A cell with a dot is given. Each \
             puzzle has exactly one solution.",
        ),
        Kind::Slide => (
            "Sliding blocks",
            "Slide the pieces, without turning or lifting them, until piece A lies in the outline. \
             Black cells are walls. The number of moves shown is the least possible.",
        ),
        Kind::Tilt => (
            "Tilt levels",
            "Tilt the board, and everything loose runs until it is stopped. Pits halt what enters \
             them, and a crate moves one cell when pushed. A piece leaves through its goal, with \
             all of its colour that touch it. Clear each colour in one go, in the moves shown.",
        ),
        _ => (
            "Domino puzzles",
            "Lay each tile of the hand on two neighbouring cells with the same symbols, so that \
             every cell is covered. Each puzzle has exactly one solution.",
        ),
    }
}

impl Leaf {
    /// None unless the puzzle is proved to have one solution, or a level its shortest one.
    pub fn of(report: &Report, kind: Kind, context: &Context) -> Result<Option<Leaf>> {
        let is_fit = matches!(report.verdict(), Some(Verdict::Unique | Verdict::Optimal(_)));
        let Some((picture, label)) = report.labelled().next().filter(|_| is_fit) else {
            return Ok(None);
        };
        let (fields, [puzzle, solved]) = (report.fields(), picture.apart(label.legend));
        let moves = counted(fields["value"].as_u64().unwrap_or(0) as usize, "move");
        let (rank, caption, solution) = match kind {
            Kind::Nonogram => {
                let marks = graded(report, context)?;
                let (place, _) = place_of(&marks["grade"], &["line", "lookahead", "search"]);
                let needs =
                    ["one line at a time", "look ahead", "deep search", "not graded"][place];
                let rank = ["guesses", "rounds", "ways"].map(|key| number(&marks[key]));
                let caption = format!("{}×{}, {needs}", fields["width"], fields["height"]);
                ([place.into()].into_iter().chain(rank).collect(), caption, solved)
            }
            Kind::Slide => {
                let metric = match fields["metric"].as_str() {
                    Some("step") => " of one cell",
                    Some("slide") => " in straight lines",
                    _ => "",
                };
                let rails = if fields["rails"] == true { ", lengthwise only" } else { "" };
                let caption = format!("{moves}{metric}{rails}");
                (vec![number(&fields["value"])], caption, in_words(&slides(&fields)))
            }
            Kind::Tilt => {
                let tilts = fields["solutions"][0].as_array().into_iter().flatten();
                let tilts = tilts.filter_map(Value::as_str).join(", ");
                (vec![number(&fields["value"]), number(&fields["states"])], moves, in_words(&tilts))
            }
            _ => {
                let (place, tier) =
                    place_of(&fields["tier"], &["trivial", "basic", "hard", "extreme"]);
                let caption = format!(
                    "{}, {tier}",
                    counted(fields["hand"].as_array().map_or(0, Vec::len), "tile")
                );
                (vec![place.into(), number(&fields["difficulty"])], caption, solved)
            }
        };
        Ok(Some(Leaf {
            kind,
            rank,
            caption,
            title: label.title,
            puzzle,
            solution,
            cell: picture.cell(),
        }))
    }
}

/// What `nonogram grade` says of the report's puzzle.
fn graded(report: &Report, context: &Context) -> Result<Value> {
    let request = Request::new(["nonogram", "grade", "it.xml", "--threads=1", "--timeout=none"])?;
    let reports = request.with_file("it.xml", report.render("xml")?).run(&context.watch)?;
    reports.into_iter().next().map_or(Ok(Value::Null), |report| Ok(report?.fields()))
}

/// A word's place on a scale. Any other word comes after all of it.
fn place_of<'a>(word: &'a Value, scale: &[&str]) -> (usize, &'a str) {
    let word = word.as_str().unwrap_or_default();
    (scale.iter().position(|x| *x == word).unwrap_or(scale.len()), word)
}

/// Large numbers stand in JSON as strings.
fn number(value: &Value) -> BigUint {
    value.as_str().map_or(value.to_string(), String::from).parse().unwrap_or_default()
}

/// Each move as a piece and how far it goes, such as `B↓2→1`.
fn slides(fields: &Value) -> String {
    let board: Option<Board> = serde_json::from_value(fields["board"].clone()).ok();
    let mut corners = BTreeMap::new();
    for (cell, piece) in board.iter().flat_map(Board::given) {
        let corner: &mut Cell = corners.entry(piece.to_string()).or_insert(cell);
        corner.column = corner.column.min(cell.column);
    }
    let moves = fields["moves"].as_array().into_iter().flatten().filter_map(|step| {
        let (piece, to) =
            (step["piece"].as_str()?, serde_json::from_value(step["to"].clone()).ok()?);
        let (from, to): (Cell, Cell) = (corners.insert(piece.to_owned(), to)?, to);
        let leg = |distance: i32, back: char, forth: char| match distance {
            0 => String::new(),
            _ => format!("{}{}", if distance < 0 { back } else { forth }, distance.abs()),
        };
        Some(format!(
            "{piece}{}{}",
            leg(to.row - from.row, '↑', '↓'),
            leg(to.column - from.column, '←', '→')
        ))
    });
    moves.format(", ").to_string()
}

fn in_words(text: &str) -> Scene {
    const SIZE: f64 = 16.0;
    let mut scene = Scene::blank((1.0, SIZE));
    for line in wrapped(text, SIZE, 330.0) {
        scene.write((0.0, scene.size.1), SIZE, &line);
        scene.size.1 += 1.4 * SIZE;
    }
    scene
}
