//! A Hoki game as text: comments, the 14 rows of the board, and then any shots.

use itertools::Itertools;

use super::game::{DIRECTIONS, Shot};
use super::geometry::{COLUMNS, ROWS, cells, is_within};
use super::score::MOST_SHOTS;
use super::setup::Setup;
use crate::error::{Error, Result, bail};
use crate::grid::Cell;

#[derive(Default)]
pub struct Record {
    pub setup: Setup,
    pub queue: Option<u64>,
    pub shots: Vec<Shot>,
}

/// A comment after a board starts another.
pub fn read(text: &str) -> Result<Vec<Record>> {
    let (mut records, mut record, mut rows) = (Vec::new(), Record::default(), 0);
    for (line, number) in
        text.lines().map(str::trim).zip(1..).filter(|x| !x.0.is_empty() && !x.0.starts_with("```"))
    {
        let outcome = if let Some(comment) = line.strip_prefix("//") {
            if rows == ROWS && comment.trim().starts_with("landmarks") {
                records.push(finished(std::mem::take(&mut record), std::mem::take(&mut rows))?);
            }
            read_comment(comment, &mut record)
        } else if rows < ROWS {
            rows += 1;
            read_row(line, rows - 1, &mut record.setup)
        } else {
            read_shot(line).map(|shot| record.shots.push(shot))
        };
        outcome.map_err(|error| error.at_line(number))?;
    }
    records.push(finished(record, rows)?);
    Ok(records)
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
    let bad = |key| Error::new(format!("`{key}` needs a whole number"));
    match comment.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
        Some((key @ "landmarks", value)) => {
            record.setup.landmarks = value.parse().map_err(|_| bad(key))?
        }
        Some((key @ "queue", value)) => record.queue = Some(value.parse().map_err(|_| bad(key))?),
        _ => {}
    }
    Ok(())
}

fn read_row(line: &str, row: i32, setup: &mut Setup) -> Result<()> {
    let (cells, marks) = (
        cells().filter(|x| x.row == row).collect_vec(),
        line.chars().filter(|x| !x.is_whitespace()).collect_vec(),
    );
    if marks.len() != cells.len() {
        bail!(
            "row {} of a Hoki board has {} cells, and this one has {}",
            row + 1,
            cells.len(),
            marks.len()
        );
    }
    for (cell, mark) in cells.into_iter().zip(marks) {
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
    let lines =
        text.lines().map(str::trim).zip(1..).filter(|x| !x.0.is_empty() && !x.0.starts_with("//"));
    lines.map(|(line, number)| read_shot(line).map_err(|error| error.at_line(number))).collect()
}

pub fn ensure_few(shots: &[Shot]) -> Result<()> {
    if shots.len() > MOST_SHOTS { bail!("a game has at most {MOST_SHOTS} shots") } else { Ok(()) }
}

fn read_shot(line: &str) -> Result<Shot> {
    let line = line.split("//").next().unwrap_or_default().to_lowercase();
    let words =
        line.split([' ', '\t', ',']).filter(|x| !["", "lane", "turn"].contains(x)).collect_vec();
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
