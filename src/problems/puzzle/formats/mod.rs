//! The files and links that state puzzles of a genre.

mod answer;
pub mod choice;
mod json;
mod lines;
pub mod link;
mod pzpr;
mod rooms;
mod stated;
#[cfg(test)]
mod tests;
mod typed;
pub mod write;

use std::rc::Rc;

use choice::{Choice, Named};
use gridproof_check::grid::Size;
use gridproof_check::rules::MOST_CELLS;
pub use lines::has_links;
pub use stated::Stated;

use super::genre::Genre;
use crate::base::error::{Result, bail};
use crate::base::words::listed;
use crate::io::content::first_lines;

/// The puzzles of a text with their genres, or an error in the place of a bad one.
pub type Puzzles = Vec<Result<(Stated, Rc<Genre>)>>;

pub fn ensure_size(size: Size) -> Result<()> {
    if size.width.max(size.height) > MOST_CELLS {
        bail!("a board has at most {MOST_CELLS} cells, and this one has more on one side alone");
    } else if !(1..=MOST_CELLS).contains(&size.area()) {
        bail!("a board has at least 1 and at most {MOST_CELLS} cells, and this one is {size}");
    }
    Ok(())
}

/// Whether some line near the start begins in one of these ways.
pub fn has_statements(text: &str, starts: &[&str]) -> bool {
    first_lines(text).iter().any(|line| starts.iter().any(|start| line.starts_with(start)))
}

/// What to call a text that says that it is a pencil puzzle.
pub fn format_of(text: &str) -> Option<&'static str> {
    // A board may have a note such as `// genre: abstract`.
    let is_genre = |name: &str| link::form_named(name).is_some() || name.ends_with(".rules");
    if typed::sections::genres_in(text).any(is_genre) {
        Some("a typed pencil puzzle")
    } else if has_known_links(text) {
        Some("a text with links to pencil puzzles")
    } else {
        None
    }
}

fn has_known_links(text: &str) -> bool {
    lines::genres_in(&first_lines(text).join("\n")).any(|genre| link::form_named(genre).is_some())
}

/// These are pencil puzzles even under a suffix that nonograms have too.
pub fn is_link_or_result(text: &str) -> bool {
    if json::is_json(text) { json::starts_with_puzzle(text) } else { has_known_links(text) }
}

/// Whether a text is in a format other than typed grids.
pub fn is_marked(text: &str) -> bool {
    json::is_json(text) || pzpr::is_pzpr(text) || has_links(text)
}

pub fn read(text: &str, choice: &Choice) -> Result<Puzzles> {
    let all = if json::is_json(text) {
        json::read(text)?
    } else if pzpr::is_pzpr(text) {
        pzpr::read(text)
    } else if has_links(text) {
        lines::read(text)
    } else {
        return read_typed(text, choice);
    };
    let sections = typed::sections::split(text).unwrap_or_default();
    if sections.iter().any(|section| !section.further.is_empty()) {
        bail!("a `// rule:` line is for typed grids; give the rules of links with --rule");
    }
    let with_genre = |stated: Stated| Ok((choice.genre(&stated.named)?, stated));
    Ok(all.into_iter().map(|it| it.and_then(with_genre).map(|(genre, it)| (it, genre))).collect())
}

fn read_typed(text: &str, choice: &Choice) -> Result<Puzzles> {
    let mut all = Vec::new();
    for section in typed::sections::split(text)?.into_iter().filter(|_| !text.trim().is_empty()) {
        let named = Named { genre: section.genre, further: section.further };
        let genre = choice.genre(&named).map_err(|error| match section.line {
            Some(line) => error.at_line(line),
            None => error,
        })?;
        let mut puzzles = typed::read(&section.lines, &genre)?;
        if let Some(line) = section.line.filter(|_| !named.further.is_empty()) {
            let remark = format!("with {}, by line {line}", listed(&named.further));
            puzzles.iter_mut().flatten().for_each(|stated| stated.read_as.push(remark.clone()));
        }
        all.extend(puzzles.into_iter().map(|stated| Ok((stated?, genre.clone()))));
    }
    if all.is_empty() {
        bail!("there is no grid in it");
    }
    Ok(all)
}
