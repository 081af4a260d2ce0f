//! The `// genre:` and `// rule:` lines of a typed file. They hold for the puzzles below them, up
//! to the next such line.

use super::rows::Line;
use crate::base::error::{Error, Result};
use crate::io::rules::shipped_variants;
use crate::problems::puzzle::formats::link::form_named;

pub const GENRE: &str = "genre";
pub const RULE: &str = "rule";

#[derive(Default)]
pub struct Section<'a> {
    pub genre: Option<String>,
    pub further: Vec<String>,
    /// That of its last `genre` or `rule` line.
    pub line: Option<usize>,
    pub lines: Vec<Line<'a>>,
}

/// The text of a comment, also where a spreadsheet has saved it.
pub fn comment_in(line: &str) -> Option<&str> {
    let line = line.trim().trim_end_matches([',', ';']);
    Some(line.strip_prefix('"').unwrap_or(line).strip_prefix("//")?.trim_end_matches('"').trim())
}

/// A line such as `// genre: sudoku`, where the comment mark may be left out. A line that only
/// looks like one counts if it names something that is built in.
fn setting(line: &str) -> Option<(&'static str, &str)> {
    let line = comment_in(line).unwrap_or(line).trim_start_matches(['#', ' ']);
    let (key, rest) = line.split_at(line.find([':', '=', ' '])?);
    let stated = rest.trim_start().strip_prefix([':', '=']);
    let value = stated.unwrap_or(rest).trim().trim_end_matches([',', ';']).trim_matches('"');
    let names_variant = || {
        let words = value.split([' ', ',']).take(if stated.is_some() { 9 } else { 1 });
        words.map(str::to_lowercase).any(|word| shipped_variants().contains(&word))
    };
    match key.to_lowercase().as_str() {
        GENRE if stated.is_some() || form_named(value).is_some() => Some((GENRE, value)),
        RULE if stated.is_some() => Some((RULE, value)),
        RULE | "rules" | "variant" | "variants" if names_variant() => Some((RULE, value)),
        _ => None,
    }
}

/// Those that lines near the start name.
pub fn genres_in(text: &str) -> impl Iterator<Item = &str> {
    let settings = text.lines().take(100).filter_map(setting);
    settings.filter(|(key, _)| *key == GENRE).map(|(_, name)| name)
}

pub fn split(text: &str) -> Result<Vec<Section<'_>>> {
    let (mut sections, mut current) = (Vec::new(), Section::default());
    // How many of the current lines there are up to the last one that has fields.
    let mut filled = 0;
    for (text, number) in text.lines().zip(1..) {
        let Some((key, value)) = setting(text) else {
            let line = Line { text, number };
            current.lines.push(line);
            if !text.trim().is_empty() && comment_in(text).is_none() && !line.is_wording() {
                filled = current.lines.len();
            }
            continue;
        };
        if filled > 0 {
            let lines = current.lines.split_off(std::mem::take(&mut filled));
            let mut next = Section { lines, ..Section::default() };
            if key == RULE {
                next.genre = current.genre.clone();
            }
            sections.push(std::mem::replace(&mut current, next));
        }
        current.line = Some(number);
        if key == RULE {
            current.further.push(value.into());
        } else if current.genre.replace(value.into()).is_some_and(|earlier| earlier != value) {
            return Err(Error::new("an earlier line names another genre").at_line(number));
        }
    }
    if let Some(line) = current.line.filter(|_| filled == 0) {
        return Err(Error::new("no grid follows this line; put it above its puzzle").at_line(line));
    }
    sections.push(current);
    Ok(sections)
}
