//! A tray as a picture.

use std::collections::BTreeSet;

use anstyle::Ansi256Color;
use gridproof_check::grid::{Cell, GAP};
use itertools::Itertools;
use serde::Serialize;

use super::answers::PieceMove;
use super::formats;
use super::rules::{Level, Metric, WALL};
use super::setting::Setting;
use crate::base::error::Result;
use crate::io::boards::Sheet;
use crate::output::draw::LevelPicture;
use crate::output::draw::slide::TrayView;
use crate::output::report::Report;
use crate::output::style::{alarming, faint, styled};

/// A tray as its file has it, for `render`.
pub fn drawn(sheet: &mut Sheet) -> Result<Report> {
    #[derive(Serialize)]
    struct Fields {
        goal: Cell,
        rails: bool,
        metric: Metric,
    }
    let level = Setting::default().level(sheet, None)?;
    let Level { goal, rails, metric, .. } = level;
    Ok(Report::drawn(start(&level, None), Fields { goal, rails, metric }))
}

pub fn start(level: &Level, caption: Option<String>) -> LevelPicture {
    let comments = caption.iter().cloned().chain(formats::comments(level)).collect();
    let sheet = Sheet { comments, ..Sheet::of(level.board.clone()) };
    LevelPicture { sheet: Some(sheet), ..picture(&TrayView::of(level, &level.pieces()), caption) }
}

/// The start, with a mark on each of these cells.
pub fn marked(level: &Level, marks: &BTreeSet<Cell>) -> LevelPicture {
    let view = TrayView { marks: marks.clone(), ..TrayView::of(level, &level.pieces()) };
    LevelPicture { sheet: start(level, None).sheet, ..picture(&view, None) }
}

/// The tray after each move.
pub fn steps(level: &Level, moves: &[PieceMove]) -> Vec<LevelPicture> {
    let (mut pieces, mut pictures) = (level.pieces(), Vec::new());
    for (step, number) in moves.iter().zip(1..) {
        for piece in pieces.iter_mut().filter(|piece| piece.name == step.piece) {
            piece.corner = step.to;
        }
        let view = TrayView { moved: Some(step.piece), ..TrayView::of(level, &pieces) };
        pictures.push(picture(&view, Some(format!("{number}. {}", step.piece))));
    }
    pictures
}

fn picture(view: &TrayView, caption: Option<String>) -> LevelPicture {
    let size = view.board.size();
    let line = |row| (0..size.width).map(|column| text_of(view, Cell::new(row, column))).join("");
    let lines = (0..size.height).map(line).collect();
    LevelPicture { lines, scene: view.scene(), caption, sheet: None }
}

fn text_of(view: &TrayView, cell: Cell) -> String {
    let is_marked = view.marks.contains(&cell);
    match view.board.get(cell) {
        GAP if view.goal.at(view.goal.corner).contains(&cell) => alarming("* "),
        GAP => faint("· "),
        WALL if is_marked => format!("█{}", alarming("!")),
        WALL => "██".into(),
        name => {
            let sign = match view.moved {
                Some(moved) if moved == name => '<',
                _ if is_marked => '!',
                _ => ' ',
            };
            let style = Ansi256Color(16).on(Ansi256Color(view.palette.code(name)));
            styled(style, &format!("{name}{sign}"))
        }
    }
}
