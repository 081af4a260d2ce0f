//! Boards typed with one character to a cell.

use std::borrow::Cow;

use gridproof_check::grid::{Cell, Lattice};
use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::Sheet;
use super::passage::Line;
use super::placing::{Place, by_column, ensure_flush, ensure_not_staggered, is_staggered};
use super::read::{Context, LARGEST_AREA, LONGEST_SIDE, Subject, rows_of, sheet_of};
use super::spaced::{spaced_names, spaced_numbers};
use super::table::DIVIDERS;
use crate::base::error::{Error, Result};

/// The small letters that trays and tilt levels are drawn with.
const LEVEL_LETTERS: &str = "xoryic";

/// One character to a cell, as a reader sees characters: an emoji may be several code points.
pub fn read_plain(lines: &[Line], context: Context) -> Result<Sheet> {
    let Context { subject, lattice, .. } = context;
    let texts = lines.iter().map(|line| match line.text.trim_end() {
        // Word processors turn three dots into one character.
        text if text.contains(['…', '\u{200b}']) => {
            Cow::from(text.replace('…', "...").replace('\u{200b}', ""))
        }
        text => text.into(),
    });
    // One row too many is enough for a refusal.
    let texts = texts.take(LONGEST_SIDE + 1).collect_vec();
    let trimmed = lines.iter().zip(&texts).map(|(line, text)| Line { text, ..*line }).collect_vec();
    let used =
        trimmed.iter().flat_map(|line| characters(line.text).positions(|field| !field.is_empty()));
    let mut parity = used.map(|column| column % 2).all_equal_value().ok();
    let spaced = match lattice {
        // The columns between hexagons may be spaces, and then divide nothing.
        Some(Lattice::Hex) => {
            let slips = |step: i32| {
                let narrowed = |cell: Cell| Cell { column: cell.column / step, ..cell };
                by_column(cells_in(&trimmed).map(narrowed)).1.len()
            };
            parity = parity.filter(|_| slips(2) < slips(1));
            None
        }
        _ if subject != Subject::Board || parity.is_some() => None,
        _ if is_staggered(cells_in(&trimmed)) => {
            if lattice.is_none() {
                ensure_not_staggered(cells_in(&trimmed), lines)?;
            }
            None
        }
        _ => spaced_numbers(&trimmed, lattice.unwrap_or_default())?
            .or_else(|| spaced_names(&trimmed)),
    };
    if spaced.is_some() && !context.is_square() {
        ensure_flush(&trimmed)?;
    }
    let is_spaced = spaced.is_some() || parity.is_some();
    let (first, step) = parity.map_or((0, 1), |parity| (parity, 2));
    let fields = |text| Ok(characters(text).skip(first).step_by(step).collect_vec());
    let mut rows = spaced.map_or_else(|| rows_of(&trimmed, fields), Ok)?;
    if subject == Subject::Level {
        // Spaces at the end of a row are empty cells, as far as another row reaches.
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        for (row, line) in rows.iter_mut().zip(lines) {
            let typed = characters(line.text).skip(first).step_by(step).take(width).count();
            row.resize(row.len().max(typed), "");
        }
    }
    let is_wide = rows.iter().any(|row| row.len() > 1);
    let mut sheet =
        sheet_of(rows, Place { first_column: first, step, ..Place::of(&trimmed) }, context)?;
    sheet.reading.extend((is_spaced && is_wide).then(|| "spaces divide the cells".into()));
    Ok(sheet)
}

/// Where the lines have characters other than gaps, as far as a board may reach.
fn cells_in<'a>(lines: &'a [Line]) -> impl Iterator<Item = Cell> + 'a {
    let cells = lines.iter().enumerate().flat_map(|(row, line)| {
        let fields = characters(line.text).take(2 * LONGEST_SIDE);
        fields.positions(|field| !["", "."].contains(&field)).map(move |at| Cell::new(row, at))
    });
    cells.take(LARGEST_AREA)
}

/// A space is an empty field.
fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.graphemes(true).map(str::trim)
}

/// The lines of words above a typed board, its rows, and the lines of words below.
pub fn between_words<'a, 'b>(lines: &'b [Line<'a>]) -> Result<[&'b [Line<'a>]; 3]> {
    let whole = Ok([&lines[..0], lines, &lines[..0]]);
    if lines.len() > LONGEST_SIDE {
        return whole;
    }
    let (wordy, drawn): (Vec<&Line>, Vec<&Line>) =
        lines.iter().partition(|line| has_word(line.text));
    if wordy.is_empty() || drawn.len() < 2 || drawn.iter().any(|line| line.text.contains(DIVIDERS))
    {
        return whole;
    }
    let small_letters =
        |line: &Line| line.text.chars().filter(|mark| mark.is_lowercase()).unique().collect_vec();
    let lines_with = lines.iter().flat_map(small_letters).counts();
    let is_own = |letter: &char| !LEVEL_LETTERS.contains(*letter);
    let has_no_letters =
        !drawn.iter().flat_map(|line| small_letters(line)).any(|letter| is_own(&letter));
    let has_blanks = drawn.iter().any(|line| line.text.contains('#'));
    let widths =
        drawn.iter().map(|line| line.text.trim_end().chars().count()).unique().collect_vec();
    let is_words = |line: &Line| {
        let (text, letters) = (line.text.trim(), small_letters(line));
        let is_foreign = match has_no_letters {
            true => letters.iter().any(is_own),
            false => letters.iter().filter(|letter| lines_with[letter] == 1).count() > 3,
        };
        let sticks_out = !widths.contains(&line.text.trim_end().chars().count());
        let is_written = text.contains([' ', ':'])
            || (sticks_out && (!has_blanks || text.starts_with(char::is_uppercase)));
        has_word(text) && is_foreign && (is_written || letters.len() > 4)
    };
    let starts_as_row = |line: &&Line| {
        let is_cell = |field: &&str| field.len() <= 2 && !field.contains(char::is_lowercase);
        line.text.split_whitespace().take_while(is_cell).nth(2).is_some()
            || line.text.split_whitespace().next().is_some_and(|first| {
                widths.contains(&first.chars().count())
                    && first.len() > 2
                    && !first.contains(char::is_lowercase)
                    && !first.chars().all(char::is_alphabetic)
            })
    };
    if let Some(line) = lines.iter().filter(|line| is_words(line)).find(starts_as_row) {
        let cause =
            "this row seems to have a note beside it; put the note on a line that starts with //";
        return Err(Error::new(cause).at_line(line.number));
    }
    let above = lines.iter().take_while(|line| is_words(line)).count();
    let below = lines.len() - lines.iter().rev().take_while(|line| is_words(line)).count();
    match lines[above..below].iter().find(|line| is_words(line)) {
        Some(line) => Err(Error::new(format!(
            "`{}` seems to be a note among the rows; start it with //, after a blank line if \
             another board follows",
            line.text.trim()
        ))
        .at_line(line.number)),
        None => Ok([&lines[..above], &lines[above..below], &lines[below..]]),
    }
}

/// Whether the line starts as writing does, with a word of three letters or more in it.
pub fn has_word(line: &str) -> bool {
    let text = line.trim().trim_start_matches(['[', '"', '*']);
    let text = text.strip_prefix("# ").unwrap_or(text);
    let is_vowel =
        |letter: char| "aeiouy".contains(letter) || (!letter.is_ascii() && letter.is_lowercase());
    let mut words = text.split(|mark: char| !mark.is_alphabetic());
    text.starts_with(char::is_alphanumeric)
        && !text.contains("##")
        && words.any(|word| word.contains(is_vowel) && word.chars().unique().nth(2).is_some())
}
