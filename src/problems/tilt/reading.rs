//! Levels in files.

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::{Board, Lattice};
use itertools::Itertools;

use super::kind::FILES;
use super::picture::start;
use super::placement::FREE;
use super::rules::{BLOCK, FLOOR, SKIDDIES, fault};
use super::{Answer, Problem};
use crate::base::error::{Error, Result};
use crate::base::words::listed;
use crate::io::boards::Sheet;
use crate::output::draw::LevelPicture;
use crate::output::report::Report;
use crate::problems::comparing::numbered;

/// The levels or sketches in the text of a file. A question checks the one that it is given.
pub fn read_levels(text: &str) -> Result<Vec<Board>, Error> {
    Ok(FILES.sheets(text)?.into_iter().map(|sheet| sheet.board).collect())
}

pub fn ensure_level(level: &Board) -> Result<()> {
    fault(level).map_or(Ok(()), |fault| Err(Error::new(fault)))
}

/// The level on a sheet, which gets how it was read.
pub fn level_of(sheet: &mut Sheet) -> Result<Board> {
    ensure_level(&sheet.board)?;
    let uses = sheet.board.given().map(|(_, letter)| letter).counts();
    let objects = listed(uses.iter().sorted().map(|(letter, times)| format!("{times} {letter}")));
    sheet.reading.insert(0, format!("a {} tilt level with {objects}", sheet.board.size()));
    Ok(sheet.board.clone())
}

/// A level as its file has it, for `render`. A sketch has free cells, and may lack its Skiddies.
pub fn drawn(sheet: &mut Sheet) -> Result<Report> {
    let size = sheet.board.size();
    let free = size.cells().filter(|&cell| sheet.board.get(cell) == FREE).collect_vec();
    let mut level = sheet.board.clone();
    for &cell in &free {
        level.set(cell, if size.is_on_rim(Lattice::Square, cell) { BLOCK } else { FLOOR });
    }
    let mut with_skiddy = level.clone();
    if let Some(&cell) = free.iter().find(|&&cell| !size.is_on_rim(Lattice::Square, cell)) {
        with_skiddy.set(cell, SKIDDIES[0]);
    }
    ensure_level(&with_skiddy)?;
    sheet.reading.insert(0, format!("a {size} tilt level"));
    let saved = Some(Sheet::of(sheet.board.clone()));
    Ok(Report::drawn(LevelPicture { sheet: saved, ..start(&level, None) }, ()))
}

/// The levels and the sketch that a certificate has, each with what it is there.
pub fn named_levels(accepted: &Accepted<Problem>) -> Vec<(String, &Board)> {
    let mut levels = match accepted.answer() {
        Answer::Levels(levels) => numbered(levels.iter().map(|(level, _)| level)).collect(),
        _ => Vec::new(),
    };
    match accepted.problem() {
        Problem::Solve(level) => levels.push(("the given level".into(), level)),
        Problem::Generate(rules) => levels.push(("the given sketch".into(), &rules.drawing)),
    }
    levels
}

/// Every letter of a level has its meaning, so none may stand for another.
pub fn difference(own: &Board, certified: &Board) -> Option<String> {
    if own.size() != certified.size() {
        return Some(format!("the file's level is {}, and not {}", own.size(), certified.size()));
    }
    let cell = own.size().cells().find(|&cell| own.get(cell) != certified.get(cell))?;
    Some(format!("the file has `{}` at {cell}, and not `{}`", own.get(cell), certified.get(cell)))
}
