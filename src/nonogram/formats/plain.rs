//! Formats of bare numbers (`.nin`, `.mk`, `.cwd`, tournament batches), and pictures in text.

use itertools::Itertools;

use super::entry::{Entry, Look, block};
use crate::error::{Error, Result, bail};
use crate::grid::{GAP, Size, read_sheets};
use crate::nonogram::rules::{Clue, Colour, Pixels, within_limits};

/// A line with its number in the file.
pub type Numbered<'a> = (&'a str, usize);

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|x: char| x.is_whitespace() || x == ',' || x == ';').filter(|word| !word.is_empty())
}

pub fn numbers(line: &str) -> Result<Vec<usize>> {
    words(line)
        .map(|word| word.parse().map_err(|_| Error::new(format!("`{word}` is not a size"))))
        .collect()
}

/// The lines that hold `size` clues. A blank line is an empty clue only where the count needs it.
pub fn clue_lines<'a>(
    lines: &[Numbered<'a>],
    size: Option<usize>,
    name: &str,
) -> Result<Vec<Numbered<'a>>> {
    let filled = lines.iter().filter(|line| !line.0.is_empty()).copied().collect_vec();
    let used = lines.iter().rposition(|line| !line.0.is_empty()).map_or(0, |last| last + 1);
    match size.unwrap_or(used) {
        size if size == filled.len() => Ok(filled),
        size if (used..=lines.len()).contains(&size) => Ok(lines[..size].to_vec()),
        size => {
            bail!("there should be {size} clues for the {name}, and there are {}", filled.len())
        }
    }
}

fn clues(lines: &[Numbered]) -> Result<Vec<Clue>> {
    let clue = |&(line, number): &Numbered| {
        words(line)
            .map(|word| block(word, 1))
            .flatten_ok()
            .try_collect()
            .map(Clue)
            .map_err(|x: Error| x.at_line(number))
    };
    lines.iter().map(clue).collect()
}

/// The header tells the formats apart: `.cwd` has its sizes on two lines, and `.mk` has a `#` line.
pub fn read_counted(text: &str) -> Result<Entry> {
    let lines =
        text.lines().map(str::trim).zip(1..).skip_while(|line| line.0.is_empty()).collect_vec();
    let header = |at: usize| {
        lines
            .get(at)
            .map_or(Ok(Vec::new()), |&(x, number)| numbers(x).map_err(|x| x.at_line(number)))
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
    let lines =
        text.lines().map(str::trim).zip(1..).skip_while(|line| line.0.is_empty()).collect_vec();
    let puzzle = |lines: &[Numbered]| {
        let (&(name, number), body) = lines.split_first().unwrap_or((&("", 1), &[]));
        let used = body.iter().rposition(|line| !line.0.is_empty()).map_or(0, |last| last + 1);
        let side = if (used..=body.len()).contains(&(2 * USUAL_SIDE)) {
            USUAL_SIDE
        } else {
            used.div_ceil(2)
        };
        let all = clue_lines(body, Some(2 * side), "columns and rows")
            .map_err(|error| error.at_line(number))?;
        let mut look = Look::black_on_white();
        look.credit("title", name);
        Entry::of_clues(clues(&all[side..])?, clues(&all[..side])?, look)
            .map_err(|error| error.at_line(number))
    };
    lines.chunk_by(|_, next| !next.0.starts_with('$')).map(puzzle).collect()
}

/// Pictures drawn as boards are: `.` or a space is the background, and each symbol a colour.
pub fn read_picture(text: &str) -> Result<Vec<Entry>> {
    let entry = |sheet: crate::grid::Sheet| {
        let (board, mut look) = (sheet.board, Look::default());
        let symbols = board.cells().map(|cell| board.get(cell)).unique().collect_vec();
        // Without dots, the background is likely to be written as something that looks empty.
        let is_full = board.cells().count() == board.size().area();
        let blank = "0-_·□⬜".chars().find(|x| is_full && symbols.contains(x)).unwrap_or(GAP);
        let inks = symbols.into_iter().filter(|&symbol| symbol != blank).collect_vec();
        for &symbol in &inks {
            let name = sheet.legend.get(&symbol).cloned().unwrap_or(symbol.to_string());
            let rgb = if symbol == '#' || inks.len() == 1 {
                Some([0; 3])
            } else {
                super::entry::rgb_of(&name).ok()
            };
            look.ink(&format!("ink {name}"), symbol, rgb)?;
        }
        let colour =
            |cell| inks.iter().position(|&x| x == board.get(cell)).map_or(0, |at| at as Colour + 1);
        look.credit(
            "title",
            sheet.title.as_ref().or(sheet.comments.first()).map_or("", String::as_str),
        );
        Entry::of_picture(
            Pixels { size: board.size(), colours: board.size().cells().map(colour).collect() },
            look,
        )
    };
    let is_row = |line: &&str| !line.trim().starts_with("//") && !line.contains([',', ';', '\t']);
    let is_prose = |line: &str| {
        line.split_whitespace()
            .filter(|x| x.len() > 2 && x.chars().all_unique() && x.chars().all(char::is_alphabetic))
            .count()
            > 1
    };
    if let Some((_, number)) =
        text.lines().zip(1..).find(|(line, _)| is_row(line) && is_prose(line))
    {
        return Err(Error::new("this is neither a nonogram file of a known kind nor a picture")
            .at_line(number));
    }
    read_sheets(text)?.into_iter().map(entry).collect()
}

/// A partly solved grid: `?` is undecided, `.` or `x` is empty, and the rest are filled.
pub fn read_grid(text: &str, size: Size, look: &Look) -> Result<Vec<Option<Colour>>> {
    let rows =
        text.lines().zip(1..).filter(|(x, _)| !x.trim().is_empty() && !x.trim().starts_with("//"));
    let mut cells = Vec::new();
    for (row, number) in rows {
        let symbols = row
            .chars()
            .zip(1..)
            .filter(|(x, _)| !x.is_whitespace() && !",;".contains(*x))
            .collect_vec();
        if symbols.len() != size.width {
            return Err(Error::new(format!(
                "the row has {} cells, not {}",
                symbols.len(),
                size.width
            ))
            .at_line(number));
        }
        for (symbol, column) in symbols {
            cells.push(match look.inks.iter().position(|ink| ink.symbol == symbol) {
                Some(colour) => Some(colour as Colour),
                None if symbol == '?' => None,
                None if "x0-".contains(symbol) => Some(0),
                None if symbol == '1' && look.inks.len() == 2 => Some(1),
                None => {
                    let inks = look.inks[1..].iter().map(|ink| ink.symbol).format(" ");
                    return Err(Error::new(format!(
                        "`{symbol}` is none of ? (undecided), . (empty) and {inks}"
                    ))
                    .at(number, column));
                }
            });
        }
    }
    if cells.len() != size.area() {
        bail!("the grid has {} rows, not {}", cells.len() / size.width, size.height);
    }
    Ok(cells)
}
