//! A tilt level. The two colours differ in shape too: red is round, yellow is pointed.

use std::collections::BTreeSet;

use gridproof_check::grid::{Board, Cell};
use gridproof_check::problems::tilt::placement::FREE;
use gridproof_check::problems::tilt::rules::{BLOCK, CRATE, FLOOR, ICE, MOVERS, PIT};

use crate::cells::CELL;
use crate::{GREY, INK, PLAIN, Point, Rgb, Scene, Shape, draw_mark};

/// A letter's colour in the terminal and in print.
pub fn colour_of(letter: char) -> (u8, Rgb) {
    match letter {
        'r' | 'R' => (203, [0xe5, 0x4b, 0x4b]),
        'y' | 'Y' => (220, [0xf5, 0xc5, 0x18]),
        ICE => (153, [0xaf, 0xd7, 0xff]),
        CRATE => (180, [0xc9, 0x9a, 0x5f]),
        _ => (245, GREY),
    }
}

/// The level, with the things that move where `things` has them.
pub fn scene(level: &Board, things: &Board, marks: &BTreeSet<Cell>) -> Scene {
    let size = level.size();
    let mut scene = Scene::blank((CELL * size.width as f64, CELL * size.height as f64));
    scene.fill(Shape::Rectangle((0.0, 0.0), scene.size, 4.0), PLAIN);
    for cell in size.cells() {
        let centre = (CELL * (f64::from(cell.column) + 0.5), CELL * (f64::from(cell.row) + 0.5));
        CellView::of(level, things, marks, cell).draw(&mut scene, centre);
    }
    scene
}

/// What one cell shows.
pub struct CellView {
    /// What never moves.
    pub fixed: char,
    pub thing: Option<char>,
    pub is_marked: bool,
}

impl CellView {
    pub fn of(level: &Board, things: &Board, marks: &BTreeSet<Cell>, cell: Cell) -> Self {
        CellView {
            fixed: Some(level.get(cell)).filter(|letter| !MOVERS.contains(letter)).unwrap_or(FLOOR),
            thing: Some(things.get(cell)).filter(|letter| MOVERS.contains(letter)),
            is_marked: marks.contains(&cell),
        }
    }

    fn draw(&self, scene: &mut Scene, (x, y): Point) {
        let tile = |reach: f64, radius| {
            Shape::Rectangle((x - reach, y - reach), (2.0 * reach, 2.0 * reach), radius)
        };
        let shape_of = |letter: char| match letter.to_ascii_lowercase() {
            'r' => Shape::Circle((x, y), 13.0),
            'y' => Shape::Polygon(vec![(x, y - 16.0), (x + 16.0, y), (x, y + 16.0), (x - 16.0, y)]),
            ICE => tile(13.0, 7.0),
            _ => tile(14.0, 0.0),
        };
        match self.fixed {
            FLOOR => {}
            FREE => scene.centre((x, y), 15.0, "?", GREY),
            // Its dark middle tells it from a round piece, even in grey.
            PIT => {
                scene.fill(Shape::Circle((x, y), 18.0), GREY);
                scene.fill(Shape::Circle((x, y), 11.0), INK);
            }
            BLOCK => scene.fill(tile(19.5, 2.0), INK),
            goal => {
                scene.fill(tile(19.5, 2.0), INK);
                scene.outline(shape_of(goal), colour_of(goal).1, 4.0);
            }
        }
        if let Some(letter) = self.thing {
            scene.fill(shape_of(letter), colour_of(letter).1);
            scene.outline(shape_of(letter), INK, 1.2);
        }
        if self.thing == Some(CRATE) {
            let cross = [(-14.0, -14.0), (14.0, 14.0), (14.0, -14.0), (-14.0, 14.0)];
            let corners = cross.map(|(right, down)| (x + right, y + down));
            scene.outline(Shape::Polygon(corners.into()), INK, 1.2);
        }
        if self.is_marked {
            draw_mark(scene, (x, y));
        }
    }
}
