//! A Hoki game as text: comments, the 14 rows of the board, and then any shots.

use std::mem::take;

use itertools::Itertools;

use super::game::{DIRECTIONS, Shot};
use super::geometry::{COLUMNS, ROWS, is_within};
use super::score::MOST_SHOTS;
use super::setup::{MOST_LANDMARKS, Setup};
use crate::error::{Error, Result, bail};
use crate::files::limits::{Allowance, LONGEST_TITLE, over};
use crate::grid::{Cell, Size, title_in};

#[derive(Default)]
pub struct Record {
    pub setup: Setup,
    pub queue: Option<u64>,
    pub shots: Vec<Shot>,
    pub title: Option<String>,
}

/// A `landmarks` comment after a board starts another.
pub fn read(text: &str) -> Result<Vec<Record>> {
    let (mut records, mut record, mut rows) = (Vec::new(), Record::default(), 0);
    let (mut allowance, mut first_line) = (Allowance::default(), None);
    let mut finish = |record, rows, line: Option<usize>| {
        let size = Size { height: ROWS as usize, width: COLUMNS as usize };
        let record = allowance.take(size).and_then(|()| finished(record, rows));
        record.map_err(|error| line.into_iter().fold(error, Error::at_line))
    };
    for (line, number) in lines_of(text) {
        let outcome = if let Some(comment) = line.strip_prefix("//") {
            let title = title_in(comment).map(|title| title.chars().take(LONGEST_TITLE).collect());
            let comment = comment.to_lowercase();
            if rows == ROWS && comment.trim().starts_with("landmarks") {
                records.push(finish(take(&mut record), take(&mut rows), first_line.take())?);
            }
            record.title = title.or(record.title.take());
            read_comment(&comment, &mut record)
        } else if rows < ROWS {
            first_line.get_or_insert(number);
            rows += 1;
            read_row(line, rows - 1, &mut record.setup)
        } else {
            add_shot(line, &mut record.shots)
        };
        outcome.map_err(|error| error.at_line(number))?;
    }
    records.push(finish(record, rows, first_line)?);
    Ok(records)
}

/// The lines with their numbers, without blank ones and the fences round text from a chat or wiki.
fn lines_of(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.lines().map(str::trim).zip(1..).filter(|x| !x.0.is_empty() && !x.0.starts_with("```"))
}

fn finished(mut record: Record, rows: i32) -> Result<Record> {
    if rows != ROWS {
        bail!(
            "a Hoki board has {ROWS} rows, and this one {}",
            if rows == 0 { "is empty".into() } else { format!("has {rows}") }
        );
    } else if record.setup.landmarks == 0 {
        record.setup.landmarks =
            record.setup.outlines.iter().map(|outline| outline.1).fold(3, u8::max);
    }
    record.setup.within_limits().map_err(Error::new).map(|()| record)
}

fn read_comment(comment: &str, record: &mut Record) -> Result<()> {
    let number = |key: &str, value: &str, least: u64, most: u64| {
        value.parse().ok().filter(|number| (least..=most).contains(number)).ok_or_else(|| {
            Error::new(format!(
                "`{key}` needs a whole number of at least {least} and at most {most}"
            ))
        })
    };
    match comment.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
        Some((key @ "landmarks", value)) => {
            record.setup.landmarks = number(key, value, 1, MOST_LANDMARKS.into())? as u8
        }
        Some((key @ "queue", value)) => record.queue = Some(number(key, value, 0, u64::MAX)?),
        _ => {}
    }
    Ok(())
}

fn read_row(line: &str, row: i32, setup: &mut Setup) -> Result<()> {
    // Word processors turn three dots into one character.
    let line = line.replace('…', "...");
    let cells = (0..COLUMNS).map(|column| Cell { row, column }).filter(|&x| is_within(x, 0));
    let marks = line.chars().filter(|x| !x.is_whitespace());
    let (wanted, found) = (cells.clone().count(), marks.clone().count());
    if found != wanted {
        bail!("row {} of a Hoki board has {wanted} cells, and this one has {found}", row + 1);
    }
    for (cell, mark) in cells.zip(marks) {
        match mark {
            '.' => {}
            '#' => _ = setup.islands.insert(cell),
            '1'..='6' => setup.outlines.push((cell, mark as u8 - b'0')),
            _ => bail!(
                "the cell {cell} has `{mark}`, which is none of . (empty), # (island) and 1 to 6 (outline)"
            ),
        }
    }
    Ok(())
}

pub fn read_shots(text: &str) -> Result<Vec<Shot>> {
    let mut shots = Vec::new();
    for (line, number) in lines_of(text).filter(|(line, _)| !line.starts_with("//")) {
        add_shot(line, &mut shots).map_err(|error| error.at_line(number))?;
    }
    Ok(shots)
}

fn add_shot(line: &str, shots: &mut Vec<Shot>) -> Result<()> {
    if shots.len() == MOST_SHOTS {
        return Err(over("the game", MOST_SHOTS, "shots"));
    }
    read_shot(line).map(|shot| shots.push(shot))
}

fn read_shot(line: &str) -> Result<Shot> {
    let line = line.split("//").next().unwrap_or_default().to_lowercase();
    let words = line.split(|x: char| x.is_whitespace() || x == ',');
    let words = words.filter(|x| !["", "lane", "turn"].contains(x)).take(4).collect_vec();
    let fire = |direction: &str, lane: &str, turn: &str| {
        let direction = DIRECTIONS.iter().position(|x| *x == direction)? as u8;
        Some(Shot::Fire {
            direction,
            lane: lane.parse().ok()?,
            turn: turn.parse().ok().filter(|turn| *turn < 6)?,
        })
    };
    let shot = match words[..] {
        ["swap"] => Some(Shot::Swap),
        [direction, lane] => fire(direction, lane, "0"),
        [direction, lane, turn] => fire(direction, lane, turn),
        _ => None,
    };
    let usage = || {
        format!(
            "`{}` is not a shot; write `swap`, or one of {} with a lane and a turn from 0 to 5, as in `left lane 7 turn 2`",
            line.trim(),
            DIRECTIONS.join(", ")
        )
    };
    shot.ok_or_else(|| Error::new(usage()))
}

pub fn shot_in_words(shot: Shot) -> String {
    match shot {
        Shot::Swap => "swap".into(),
        Shot::Fire { direction, lane, turn } => {
            format!("{} lane {lane} turn {turn}", DIRECTIONS[usize::from(direction % 6)])
        }
    }
}

pub fn rows(setup: &Setup) -> Vec<String> {
    let mark = |cell: Cell| match setup.outlines.iter().find(|outline| outline.0 == cell) {
        Some(outline) => char::from(b'0' + outline.1),
        None if setup.islands.contains(&cell) => '#',
        None => {
            if is_within(cell, 0) {
                '.'
            } else {
                ' '
            }
        }
    };
    (0..ROWS)
        .map(|row| {
            (0..COLUMNS)
                .map(|column| mark(Cell { row, column }))
                .collect::<String>()
                .trim_end()
                .into()
        })
        .collect()
}

pub fn write(setup: &Setup, queue: Option<u64>, shots: &[Shot]) -> String {
    let comments = [format!("// landmarks: {}", setup.landmarks)]
        .into_iter()
        .chain(queue.map(|x| format!("// queue: {x}")));
    comments.chain(rows(setup)).chain(shots.iter().copied().map(shot_in_words)).join("\n") + "\n"
}
