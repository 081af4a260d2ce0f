//! Simon Tatham's Pattern IDs, and puzz.link URLs.

use gridproof_check::grid::Size;
use itertools::Itertools;

use super::entry::{Appearance, Entry, Source, block, blotted, clue_of};
use crate::base::error::{Error, Result, bail};
use crate::io::limits::Allowance;
use crate::io::links::{Link, unescaped};
use crate::problems::nonogram::rules::{Block, Clue, LONGEST_SIDE, Puzzle, within_limits};

const LINK: &str = "nonogram/";
/// A mail program wraps no line that is shorter.
const SHORTEST_WRAPPED: usize = 60;
/// The longest run of plain cells that one letter skips among a Pattern ID's given cells.
const LONGEST_SKIP: usize = 25;
/// The same for blank slots in a URL.
const LONGEST_BLANK: usize = 20;

/// Without the quotes of a spreadsheet, the brackets of a mail, and the address of Tatham's page.
fn bare(line: &str) -> &str {
    let line = line.trim().trim_matches(['"', '<', '>']);
    line.split_once("pattern.html#").map_or(line, |(_, id)| id)
}

/// What follows the genre, if this is a link to a nonogram, for solving or for editing.
fn link_data(line: &str) -> Option<&str> {
    let link = Link::of_query(line.split_once('?').map_or(line, |(_, query)| query));
    (link.genre == "nonogram" && line.contains('/') && !line.contains(' ')).then_some(link.data)
}

pub fn is_id(line: &str) -> bool {
    // A size of any length, so that one over the limit is refused as that.
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let line = bare(line);
    let (size, rest) = line.split_at(line.find([':', '#', '%']).unwrap_or(0));
    let is_oblong = size.parse::<Size>().is_ok()
        || size
            .split_once('x')
            .is_some_and(|(width, height)| is_number(width) && is_number(height));
    // A Dominosa ID starts with one number too.
    let is_square = is_number(size) && !rest.starts_with('#') && unescaped(rest).contains('/');
    is_oblong || is_square || link_data(line).is_some()
}

/// Every ID and seed of Tatham's starts with a size and settings, such as `7x7t0`.
pub fn is_of_another_game(text: &str) -> bool {
    text.split_once([':', '#']).is_some_and(|(settings, rest)| {
        settings.starts_with(|mark: char| mark.is_ascii_digit())
            && settings.chars().all(char::is_alphanumeric)
            && !rest.is_empty()
            && !rest.contains(['#', '\n'])
    })
}

/// One to a line. A long one may be wrapped over several.
pub fn read(text: &str) -> Result<Vec<Entry>> {
    let mut ids: Vec<(String, usize)> = Vec::new();
    for (line, number) in text.lines().map(bare).zip(1..) {
        // The rest of an ID may start with two slashes, for an empty clue.
        if line.is_empty() || line == "//" || line.starts_with("// ") || line.starts_with('`') {
            continue;
        }
        match ids.last_mut() {
            Some((id, _)) if !is_id(line) => {
                let is_whole = id.len() < SHORTEST_WRAPPED && read_one(id).is_ok();
                if is_whole || line.contains([':', '?', ' ']) {
                    let cause = format!("`{line}` is no Pattern ID, and no link to a nonogram");
                    return Err(Error::new(cause).at_line(number));
                }
                id.push_str(line);
            }
            None if line.starts_with("//") => {}
            _ => ids.push((line.into(), number)),
        }
    }
    let mut allowance = Allowance::default();
    let read = |(id, number): &(String, usize)| {
        let entry = read_one(id).and_then(|entry| entry.within(&mut allowance));
        entry.map_err(|error| error.at_line(*number))
    };
    ids.iter().map(read).collect()
}

fn read_one(id: &str) -> Result<Entry> {
    let (entry, format) = match link_data(id) {
        Some(data) => (read_link(data)?, "a puzz.link link"),
        None => (read_pattern(&unescaped(id))?, "a Pattern ID"),
    };
    Ok(Entry { source: Source::of(format), ..entry })
}

fn read_pattern(id: &str) -> Result<Entry> {
    let Some((size, rest)) = id.split_once(':').filter(|(size, _)| !size.contains('#')) else {
        bail!(
            "this is a random seed, which only Tatham's program can follow; copy the game \
             ID, which has a colon"
        );
    };
    let square = size.parse().map(|side| Size { height: side, width: side });
    let Some(size) = square.ok().or(size.parse().ok()) else {
        bail!("a nonogram has at least 1 and at most {LONGEST_SIDE} cells a side, not `{size}`");
    };
    within_limits(size).map_err(Error::new)?;
    let (clues, given) = rest.split_once(',').unwrap_or((rest, ""));
    let (wanted, found) = (size.width + size.height, clues.split('/').count());
    if found != wanted {
        bail!(
            "a Pattern ID for {size} has {wanted} clues, and this one has {found}; it may \
             be cut off, or of another of Tatham's games"
        );
    }
    let clue = |field: &str| {
        clue_of(field.split('.').filter(|digits| !digits.is_empty()).map(|digits| block(digits, 1)))
    };
    let mut columns: Vec<Clue> = clues.split('/').map(clue).try_collect()?;
    let mut puzzle = Puzzle { rows: columns.split_off(size.width), columns, given: Vec::new() };
    let mut cells = size.cells();
    for letter in given.chars() {
        if !letter.is_ascii_alphabetic() {
            bail!("`{letter}` cannot be among the given cells of a Pattern ID");
        }
        let skip = usize::from(letter.to_ascii_lowercase() as u8 - b'a');
        if cells.by_ref().take(skip).count() < skip {
            bail!("the given cells of the Pattern ID run past the end of the grid");
        } else if skip < LONGEST_SKIP {
            puzzle
                .given
                .extend(cells.next().map(|cell| (cell, letter.is_ascii_uppercase().into())));
        }
    }
    Entry::new(puzzle, Appearance::black_on_white()).finished()
}

pub fn pattern_id(puzzle: &Puzzle) -> String {
    let size = puzzle.size();
    let clues = puzzle
        .columns
        .iter()
        .chain(&puzzle.rows)
        .map(|clue| clue.0.iter().map(|block| block.length).join("."));
    let mut id = format!("{size}:{}", clues.format("/"));
    if !puzzle.given.is_empty() {
        id.push(',');
        let given = puzzle.given.iter().map(|&(cell, colour)| (size.index(cell), colour)).sorted();
        let mut next = 0;
        for (square, colour) in given.chain([(size.area(), 0)]) {
            let skip = square.saturating_sub(next);
            id.extend(std::iter::repeat_n('z', skip / LONGEST_SKIP));
            let letter =
                char::from(if colour == 0 { b'a' } else { b'A' } + (skip % LONGEST_SKIP) as u8);
            id.extend((square < size.area() || letter != 'a').then_some(letter));
            next = square + 1;
        }
    }
    id
}

/// Each line has a slot for every block that it could hold, the last block first.
pub fn slots_in(length: usize) -> usize {
    length.div_ceil(2)
}

fn read_link(text: &str) -> Result<Entry> {
    let mut parts = text.split('/');
    let (Some(Ok(width)), Some(Ok(height))) =
        (parts.next().map(str::parse), parts.next().map(str::parse))
    else {
        bail!(
            "a puzz.link URL has the form nonogram/WIDTH/HEIGHT/CLUES, with at most \
             {LONGEST_SIDE} cells a side"
        );
    };
    within_limits(Size { height, width }).map_err(Error::new)?;
    let (mut data, mut slots) = (parts.next().unwrap_or_default().chars(), Vec::new());
    let (in_columns, in_rows) = (width * slots_in(height), height * slots_in(width));
    // A 0 is kept apart from a blank slot, since it may be a blot.
    while let Some(letter) = data.next() {
        if slots.len() >= in_columns + in_rows {
            bail!("the URL goes on after the clues of a grid of {width}x{height}");
        }
        let digits = match letter {
            '0'..='9' | 'a'..='f' => letter.to_string(),
            '-' => data.by_ref().take(2).collect(),
            'g'..='z' => {
                slots.extend(std::iter::repeat_n(None, usize::from(letter as u8 - b'f')));
                continue;
            }
            '.' => return Err(blotted(".")),
            _ => bail!("`{letter}` cannot be part of a puzz.link nonogram"),
        };
        let is_whole = letter != '-' || digits.len() == 2;
        let length = usize::from_str_radix(&digits, 16).ok().filter(|_| is_whole);
        if length.is_none() {
            bail!("`-{digits}` is not a clue of a puzz.link URL");
        }
        slots.push(length);
    }
    if let Some(rest) = parts.find(|part| !part.is_empty()) {
        bail!("the URL goes on after its clues, with `{rest}`");
    }
    if slots.len() < in_columns + in_rows {
        bail!(
            "the URL is cut off: it has {} of {} places for clues",
            slots.len(),
            in_columns + in_rows
        );
    }
    let clues = |slots: &[Option<usize>], each: usize| -> Result<Vec<Clue>> {
        let block = |&length: &usize| Ok((length > 0).then_some(Block { length, colour: 1 }));
        slots.chunks(each).map(|line| clue_of(line.iter().rev().flatten().map(block))).collect()
    };
    let rows = clues(&slots[in_columns..][..in_rows], slots_in(width))?;
    Entry::of_clues(
        rows,
        clues(&slots[..in_columns], slots_in(height))?,
        Appearance::black_on_white(),
    )
}

pub fn link(puzzle: &Puzzle) -> Result<String> {
    let Size { height, width } = puzzle.size();
    if !puzzle.given.is_empty() {
        bail!("a puzz.link URL cannot hold given cells; write .id, .non or .xml");
    }
    let mut slots = Vec::new();
    for (clue, length) in puzzle
        .columns
        .iter()
        .map(|clue| (clue, height))
        .chain(puzzle.rows.iter().map(|clue| (clue, width)))
    {
        if clue.0.len() > slots_in(length) || clue.0.iter().any(|block| block.length > 255) {
            bail!(
                "a puzz.link URL cannot hold the clue {clue}: blocks go up to 255, and must \
                 fit their line"
            );
        }
        slots.extend(
            clue.0.iter().rev().map(|block| block.length).pad_using(slots_in(length), |_| 0),
        );
    }
    let runs = slots
        .chunk_by(|slot, next| *slot == 0 && *next == 0)
        .flat_map(|run| run.chunks(LONGEST_BLANK));
    let data = runs.map(|run| match run[0] {
        0 => char::from(b'f' + run.len() as u8).to_string(),
        length @ ..16 => format!("{length:x}"),
        length => format!("-{length:02x}"),
    });
    Ok(format!("https://puzz.link/p?{LINK}{width}/{height}/{}", data.format("")))
}
