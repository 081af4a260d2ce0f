//! A Hoki board.

use std::collections::BTreeSet;

use gridproof_check::grid::Cell;
use gridproof_check::problems::hoki::game::{Game, HokiTile};
use gridproof_check::problems::hoki::geometry::{COLUMNS, ROWS, cells, corners, points_up};

use crate::{ALERT, GREY, INK, PAPER, PLAIN, Palette, Scene, Shape};

pub const HALF_SIDE: f64 = 15.0;
const HEIGHT: f64 = 26.0;

pub fn scene(game: &Game, marked: &BTreeSet<Cell>) -> Scene {
    let palette = Palette::of(vec!['0']);
    let colour = |number: usize| palette.colour(char::from(b'0' + number as u8));
    let at = |point: Cell| (HALF_SIDE * f64::from(point.column + 1), HEIGHT * f64::from(point.row));
    let triangle = |cell| Shape::Polygon(corners(cell).map(at).into());
    let mut scene = Scene::blank(at(Cell { row: ROWS, column: COLUMNS }));
    for cell in cells() {
        let (fill, label) = match (game.tiles.get(&cell), game.outline(cell)) {
            _ if marked.contains(&cell) => (ALERT, Some("!".into())),
            (None, demanded) => (PAPER, demanded.map(|kind| kind.to_string())),
            (Some(HokiTile::Island), _) => (INK, None),
            (Some(HokiTile::Inkblot), _) => (GREY, None),
            (Some(HokiTile::Plain), _) => (PLAIN, None),
            (Some(&HokiTile::Landmark(kind)), _) => {
                (colour(usize::from(kind) - 1), Some(kind.to_string()))
            }
            (Some(HokiTile::Driftwood(_)), _) => ([0xc9, 0x9a, 0x5f], Some("=".into())),
            (Some(&HokiTile::Part(whole, ..)), _) => {
                (colour(6 + whole), Some(["M", "W", "S", "C"][whole].into()))
            }
        };
        scene.fill(triangle(cell), fill);
        scene.outline(triangle(cell), GREY, 0.4);
        let ((x, y), down) = (at(cell), if points_up(cell) { 17.5 } else { 8.5 });
        label.into_iter().for_each(|text| scene.centre((x, y + down), 12.0, &text, INK));
    }
    game.landed.iter().for_each(|&cell| scene.outline(triangle(cell), INK, 1.6));
    game.setup.outlines.iter().for_each(|&(cell, _)| scene.outline(triangle(cell), ALERT, 2.0));
    scene
}
