//! Whether a statement is true of a problem, by brute force from the manual's rules.
//!
//! Nothing here comes from the library, but the meaning of a designer's own rules.
//! Each function gives `None` for a problem that is too large.
//! The answer is looked at only for the boards that a generator says exist.

mod domino;
mod hoki;
mod lattice;
mod layout;
mod layout_rules;
mod nonogram;
mod puzzle;
mod shape;
mod slide;
mod tilt;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use gridproof::{Proved, Verdict};
use itertools::Itertools;
use lattice::Lattice;
use serde_json::Value;

type Cell = (i32, i32);
/// The squares that are not `.`, counted from 0.
type Board = BTreeMap<Cell, char>;

pub fn of(claim: &Value, proved: &Proved) -> Option<bool> {
    let (module, problem) = variant(&claim["problem"]);
    if module == "puzzle" {
        return puzzle::truth(problem, &claim["answer"][module], proved);
    }
    let (kind, problem) = variant(problem);
    let answer = variant(&claim["answer"][module]).1;
    match module {
        "shape" => shape::truth(kind, problem, proved),
        "layout" => layout::truth(kind, problem, answer, proved),
        "domino" => domino::truth(kind, problem, answer, proved),
        "nonogram" => nonogram::truth(kind, problem, answer, proved),
        "slide" => slide::truth(kind, problem, answer, proved),
        "tilt" => tilt::truth(kind, problem, answer, proved),
        "hoki" => hoki::truth(kind, problem, answer, proved),
        _ => panic!("there is no brute force for {module}"),
    }
}

/// The bytes of a state in an honest claim that has any.
pub fn state_width(claim: &Value) -> usize {
    let (module, answer) = variant(&claim["answer"]);
    let level = answer.pointer("/levels/0/0").unwrap_or(&claim["problem"][module]["solve"]);
    match module {
        "slide" => board(&level["board"]).into_values().filter(|x| *x != 'x').unique().count(),
        "tilt" => board(level).into_values().filter(|x| "ryic".contains(*x)).count(),
        _ => 0,
    }
}

fn variant(value: &Value) -> (&str, &Value) {
    match value.as_object().and_then(|fields| fields.iter().next()) {
        Some((name, content)) => (name, content),
        None => (value.as_str().unwrap(), value),
    }
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn cell(value: &Value) -> Cell {
    (value[0].as_i64().unwrap() as i32 - 1, value[1].as_i64().unwrap() as i32 - 1)
}

fn rows(value: &Value) -> Vec<Vec<char>> {
    let rows = value.get("rows").unwrap_or(value);
    list(rows).iter().map(|row| row.as_str().unwrap().chars().collect()).collect()
}

fn board(value: &Value) -> Board {
    let row = |(row, r): (Vec<char>, i32)| row.into_iter().zip(0..).map(move |(x, c)| ((r, c), x));
    rows(value).into_iter().zip(0..).flat_map(row).filter(|square| square.1 != '.').collect()
}

/// Height and width.
fn size(board: &Value) -> Cell {
    let rows = rows(board);
    (rows.len() as i32, rows.first().map_or(0, Vec::len) as i32)
}

const WAYS: [Cell; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

fn plus(a: Cell, b: Cell) -> Cell {
    (a.0 + b.0, a.1 + b.1)
}

/// With the symbols that are not `kept` named in order of appearance.
fn renamed(board: &Board, kept: &[char]) -> Board {
    let order = board.values().unique().collect_vec();
    let name = |x: &char| char::from(128 + order.iter().position(|y| *y == x).unwrap() as u8);
    board.iter().map(|(&cell, x)| (cell, if kept.contains(x) { *x } else { name(x) })).collect()
}

/// The fewest moves to everything that can be reached, unless that is very much.
fn distances<T: Ord + Clone>(start: T, next: impl Fn(&T) -> Vec<T>) -> Option<BTreeMap<T, usize>> {
    let (mut found, mut waiting) = (BTreeMap::from([(start.clone(), 0)]), VecDeque::from([start]));
    while let Some(here) = waiting.pop_front() {
        let moves = found[&here] + 1;
        for there in next(&here) {
            found.entry(there).or_insert_with_key(|there| {
                waiting.push_back(there.clone());
                moves
            });
        }
        if found.len() > 50_000 {
            return None;
        }
    }
    Some(found)
}

fn number_after(text: &str, words: &str) -> Option<usize> {
    text.split_once(words)?.1.split([' ', '.', ',']).next()?.parse().ok()
}

/// Whether the verdict and the statement both fit there being so many.
fn fits_count(proved: &Proved, count: usize) -> bool {
    let opening = proved.statement.split(' ').take(5).join(" ");
    let by_statement =
        match (number_after(&opening, "exactly "), number_after(&opening, "at least ")) {
            (Some(exactly), _) => count == exactly,
            (_, Some(least)) => count >= least,
            _ => opening.starts_with("There is no ") && count == 0,
        };
    by_statement
        && match proved.verdict {
            Verdict::None => count == 0,
            Verdict::Found => count > 0,
            Verdict::Unique => count == 1,
            Verdict::Multiple => count > 1,
            Verdict::Counted(counted) => count == counted,
            _ => false,
        }
}

/// The same for the `best` of the values that can be had. The statement gives one after `words`.
fn fits_best(
    proved: &Proved,
    words: &str,
    best: Option<usize>,
    can_be: impl Fn(usize) -> bool,
) -> bool {
    let stated = number_after(&proved.statement, words);
    match proved.verdict {
        Verdict::None => best.is_none(),
        Verdict::Optimal(value) => best == Some(value) && stated == best,
        Verdict::Found => stated.is_some_and(can_be),
        _ => false,
    }
}

fn is_in_range(lengths: &Value, length: usize) -> bool {
    number(&lengths["least"]) <= length
        && lengths["most"].as_u64().is_none_or(|x| length as u64 <= x)
}
