//! Formats of bare numbers (`.nin`, `.mk`, `.cwd`, tournament batches).

use super::entry::{Entry, Look, block, clue_of, ensure_few};
use crate::error::{Error, Result, bail};
use crate::files::limits::Allowance;
use crate::grid::Size;
use crate::nonogram::rules::{Clue, LONGEST_SIDE, within_limits};

/// A line with its number in the file.
pub type Numbered<'a> = (&'a str, usize);

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|x: char| x.is_whitespace() || x == ',' || x == ';').filter(|word| !word.is_empty())
}

/// The numbers of a header. A third is enough to show that the line is none.
pub fn sizes(line: &str) -> Result<Vec<usize>> {
    words(line)
        .take(3)
        .map(|word| {
            word.parse().map_err(|_| {
                Error::new(format!("`{word}` is not a size of at most {LONGEST_SIDE}"))
            })
        })
        .collect()
}

/// The lines that hold `size` clues. A blank line is an empty clue only where the count needs it.
pub fn clue_lines<'a>(
    lines: &[Numbered<'a>],
    size: Option<usize>,
    name: &str,
) -> Result<Vec<Numbered<'a>>> {
    let filled = || lines.iter().filter(|line| !line.0.is_empty()).copied();
    let used = lines.iter().rposition(|line| !line.0.is_empty()).map_or(0, |last| last + 1);
    match size.unwrap_or(used) {
        size if size == filled().count() => Ok(filled().collect()),
        size if (used..=lines.len()).contains(&size) => Ok(lines[..size].to_vec()),
        size => {
            bail!("there should be {size} clues for the {name}, and there are {}", filled().count())
        }
    }
}

fn clues(lines: &[Numbered]) -> Result<Vec<Clue>> {
    let clue = |&(line, number): &Numbered| {
        clue_of(words(line).map(|word| block(word, 1))).map_err(|error| error.at_line(number))
    };
    lines.iter().map(clue).collect()
}

/// From the first line that is not blank, without comments and the fences of a chat or wiki.
fn lines_of(text: &str) -> Vec<Numbered<'_>> {
    let lines = text.lines().map(str::trim).zip(1..);
    let lines = lines.filter(|(line, _)| !line.starts_with("//") && !line.starts_with("```"));
    lines.skip_while(|(line, _)| line.is_empty()).collect()
}

/// The header tells the formats apart: `.cwd` has its sizes on two lines, and `.mk` has a `#` line.
pub fn read_counted(text: &str) -> Result<Entry> {
    let lines = lines_of(text);
    let header = |at: usize| {
        lines.get(at).map_or(Ok(Vec::new()), |&(x, number)| sizes(x).map_err(|x| x.at_line(number)))
    };
    let divider = lines.iter().position(|line| line.0.starts_with('#'));
    let (size, rest) = match (&header(0)?[..], divider) {
        (&[height, width], Some(_)) | (&[width, height], None) => {
            (Size { height, width }, &lines[1..])
        }
        (&[height], None) if header(1)?.len() == 1 => {
            (Size { height, width: header(1)?[0] }, &lines[2..])
        }
        _ => {
            return Err(Error::new("the file should start with the two sizes of the grid")
                .at_line(lines[0].1));
        }
    };
    let at_start = |error: Error| error.at_line(lines[0].1);
    within_limits(size).map_err(Error::new).map_err(at_start)?;
    let all = match divider {
        Some(at) => {
            let rows = clue_lines(&lines[1..at], Some(size.height), "rows").map_err(at_start)?;
            [
                rows,
                clue_lines(&lines[at + 1..], Some(size.width), "columns")
                    .map_err(|x| x.at_line(lines[at].1))?,
            ]
            .concat()
        }
        None => {
            // A `.cwd` has a blank line between rows and columns, and any other may be an empty clue.
            let mut rest = rest.to_vec();
            if rest.len() + 2 == lines.len()
                && rest.get(size.height).is_some_and(|line| line.0.is_empty())
            {
                rest.remove(size.height);
            }
            clue_lines(&rest, Some(size.height + size.width), "rows and columns")
                .map_err(at_start)?
        }
    };
    Entry::of_clues(
        clues(&all[..size.height])?,
        clues(&all[size.height..])?,
        Look::black_on_white(),
    )
}

/// Each puzzle is `$` and its number, then the columns and the rows of a square.
pub fn read_tournament(text: &str) -> Result<Vec<Entry>> {
    const USUAL_SIDE: usize = 25;
    let (lines, mut allowance) = (lines_of(text), Allowance::default());
    let puzzle = |lines: &[Numbered]| {
        let (&(name, number), body) = lines.split_first().unwrap_or((&("", 1), &[]));
        let used = body.iter().rposition(|line| !line.0.is_empty()).map_or(0, |last| last + 1);
        let side = if (used..=body.len()).contains(&(2 * USUAL_SIDE)) {
            USUAL_SIDE
        } else {
            used.div_ceil(2)
        };
        ensure_few(side, "rows").map_err(|error| error.at_line(number))?;
        let all = clue_lines(body, Some(2 * side), "columns and rows")
            .map_err(|error| error.at_line(number))?;
        let mut look = Look::black_on_white();
        look.credit("title", name);
        Entry::of_clues(clues(&all[side..])?, clues(&all[..side])?, look)
            .and_then(|entry| entry.within(&mut allowance))
            .map_err(|error| error.at_line(number))
    };
    lines.chunk_by(|_, next| !next.0.starts_with('$')).map(puzzle).collect()
}
