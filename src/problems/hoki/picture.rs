//! A Hoki board as a picture.

use std::collections::BTreeSet;

use gridproof_check::grid::Cell;
use itertools::Itertools;
use serde::Serialize;

use super::formats::{self, SavedGame};
use super::game::{Game, HokiTile};
use super::geometry::{COLUMNS, ROWS, is_within, points_up};
use super::shots::replayed;
use crate::base::error::Result;
use crate::base::words::printable;
use crate::io::origin::Origin;
use crate::output::draw::hoki::{HALF_SIDE, scene};
use crate::output::draw::{Label, LevelPicture, Look, Picture, Scene};
use crate::output::report::Report;
use crate::output::style::{alarming, cheering, faint, strong};

pub struct HokiPicture {
    drawing: LevelPicture,
    /// The game as a text file. Later steps of one game have none.
    pub text: String,
}

impl HokiPicture {
    pub fn of(game: &Game, caption: Option<String>) -> Self {
        HokiPicture::marking(game, &BTreeSet::new(), caption)
    }

    /// `game` is the saved one after its shots.
    pub fn of_saved(saved: &SavedGame, game: &Game) -> Self {
        HokiPicture { text: saved.text(), ..HokiPicture::of(game, None) }
    }

    /// The `marked` cells show `!`.
    pub fn marking(game: &Game, marked: &BTreeSet<Cell>, caption: Option<String>) -> Self {
        let mark = |cell: Cell| {
            let triangle = if points_up(cell) { "▲" } else { "▼" };
            match (game.tiles.get(&cell), game.outline(cell)) {
                _ if !is_within(cell, 0) => " ".into(),
                _ if marked.contains(&cell) => alarming("!"),
                (None, None) => faint("·"),
                (None, Some(demanded)) => alarming(&demanded.to_string()),
                (Some(&HokiTile::Landmark(kind)), Some(demanded)) if kind == demanded => {
                    cheering("✓")
                }
                (Some(_), Some(_)) => alarming("✗"),
                (Some(HokiTile::Island), _) => strong("#"),
                (Some(HokiTile::Driftwood(_)), _) => "=".into(),
                _ if game.landed.contains(&cell) => {
                    strong(if points_up(cell) { "△" } else { "▽" })
                }
                _ => triangle.into(),
            }
        };
        let lines = (0..ROWS)
            .map(|row| (0..COLUMNS).map(|column| mark(Cell { row, column })).join(""))
            .collect();
        HokiPicture {
            drawing: LevelPicture { lines, scene: scene(game, marked), caption, sheet: None },
            text: String::new(),
        }
    }
}

/// The games of a file as they stand, for `render`.
pub fn drawn(text: &str) -> Result<Vec<(Report, Origin)>> {
    #[derive(Serialize)]
    struct Fields<'a> {
        board: Vec<String>,
        landmarks: u8,
        /// It may be too large for a number in JavaScript.
        queue: String,
        comments: &'a [String],
        shots: Vec<String>,
    }
    let drawn = |saved: &SavedGame| {
        let game = replayed(&saved.setup, saved.queue_seed(), &saved.shots, |_| ()).game;
        let fields = Fields {
            board: formats::rows(&saved.setup),
            landmarks: saved.setup.landmarks,
            queue: saved.queue_seed().to_string(),
            comments: &saved.notes,
            shots: saved.shots.iter().copied().map(formats::shot_in_words).collect(),
        };
        (Report::drawn(HokiPicture::of_saved(saved, &game), fields), saved.origin())
    };
    Ok(SavedGame::read(text)?.iter().map(drawn).collect())
}

impl Picture for HokiPicture {
    fn bytes(&self) -> usize {
        self.drawing.bytes() + self.text.len()
    }

    fn lines(&self, alone: bool) -> Vec<String> {
        self.drawing.lines(alone)
    }

    fn scene(&self, look: &Look) -> Scene {
        self.drawing.scene(look)
    }

    fn cell(&self) -> f64 {
        2.0 * HALF_SIDE
    }

    fn caption(&self) -> Option<&str> {
        self.drawing.caption()
    }

    fn document(&self, _: &str, label: &Label) -> Result<String> {
        // The title and the notes follow the line with which a game starts.
        let title = label.title.as_ref().map(|title| format!("title: {title}"));
        let comments = title
            .iter()
            .chain(&label.origin.notes)
            .map(|comment| format!("\n// {}", printable(comment)));
        Ok(self.text.replacen('\n', &(comments.collect::<String>() + "\n"), 1))
    }
}
