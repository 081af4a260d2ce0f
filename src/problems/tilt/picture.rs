//! A tilt level as a picture.

use std::collections::BTreeSet;

use anstyle::Ansi256Color;
use gridproof_check::grid::{Board, Cell};
use itertools::Itertools;

use super::placement::FREE;
use super::play::Direction;
use super::rules::{BLOCK, FLOOR, PIT};
use crate::io::boards::Sheet;
use crate::output::draw::LevelPicture;
use crate::output::draw::tilt::{CellView, colour_of, scene};
use crate::output::style::{alarming, faint, styled};

pub fn start(level: &Board, caption: Option<String>) -> LevelPicture {
    marked(level, &BTreeSet::new(), caption)
}

/// A level or a sketch, with a mark on each of these cells.
pub fn marked(level: &Board, marks: &BTreeSet<Cell>, caption: Option<String>) -> LevelPicture {
    let sheet = Sheet { comments: Vec::from_iter(caption.clone()), ..Sheet::of(level.clone()) };
    LevelPicture { sheet: Some(sheet), ..picture(level, level, marks, caption) }
}

/// The level after a tilt, with the things that move where `things` has them.
pub fn step(level: &Board, things: &Board, number: usize, tilt: Direction) -> LevelPicture {
    picture(level, things, &BTreeSet::new(), Some(format!("{number}. {}", tilt.name())))
}

fn picture(
    level: &Board,
    things: &Board,
    marks: &BTreeSet<Cell>,
    caption: Option<String>,
) -> LevelPicture {
    let size = level.size();
    let view = |cell| CellView::of(level, things, marks, cell);
    let line = |row| (0..size.width).map(|column| text_of(&view(Cell::new(row, column)))).join("");
    let scene = scene(level, things, marks);
    LevelPicture { lines: (0..size.height).map(line).collect(), scene, caption, sheet: None }
}

fn text_of(view: &CellView) -> String {
    let sign = if view.is_marked {
        '!'
    } else if view.thing.is_some() && view.fixed == PIT {
        PIT
    } else {
        ' '
    };
    match view.thing.unwrap_or(view.fixed) {
        FLOOR if view.is_marked => alarming("·!"),
        FLOOR => faint("· "),
        FREE => faint("? "),
        BLOCK if view.is_marked => format!("█{}", alarming("!")),
        BLOCK => "██".into(),
        letter => {
            let style = Ansi256Color(16).on(Ansi256Color(colour_of(letter).0));
            styled(style, &format!("{letter}{sign}"))
        }
    }
}
