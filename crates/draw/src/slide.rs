//! A tray of sliding blocks.

use std::collections::BTreeSet;

use gridproof_check::grid::{Board, Cell, GAP};
use gridproof_check::problems::slide::rules::{Level, Piece, TARGET, WALL};
use itertools::Itertools;

use crate::cells::CELL;
use crate::{ALERT, GREY, INK, PLAIN, Palette, Point, Rgb, Scene, Shape, draw_mark};

const TARGET_COLOUR: Rgb = [0xf0, 0x62, 0x5a];

/// A tray at one time.
pub struct TrayView {
    pub board: Board,
    pub palette: Palette,
    /// The target as it lies at the goal.
    pub goal: Piece,
    /// The piece that has just moved.
    pub moved: Option<char>,
    pub marks: BTreeSet<Cell>,
}

fn point_in(cell: Cell, margin: f64) -> Point {
    (CELL * f64::from(cell.column) + margin, CELL * f64::from(cell.row) + margin)
}

impl TrayView {
    pub fn of(level: &Level, pieces: &[Piece]) -> Self {
        let mut board = Board::filled(level.board.size(), GAP);
        for cell in level.board.cells().filter(|&cell| level.board.get(cell) == WALL) {
            board.set(cell, WALL);
        }
        for piece in pieces {
            piece.at(piece.corner).for_each(|cell| board.set(cell, piece.name));
        }
        let palette = Palette::of(pieces.iter().map(|piece| piece.name).collect());
        let goal = Piece { corner: level.goal, ..pieces[0].clone() };
        TrayView { board, palette, goal, moved: None, marks: BTreeSet::new() }
    }

    pub fn scene(&self) -> Scene {
        let (board, size) = (&self.board, self.board.size());
        let mut scene = Scene::blank(point_in(Cell::new(size.height, size.width), 0.0));
        scene.fill(Shape::Rectangle((0.0, 0.0), scene.size, 4.0), PLAIN);
        board.cells().for_each(|cell| self.fill_from(cell, &mut scene));
        for cell in board.cells().filter(|&cell| board.get(cell) != WALL) {
            let (centre, name) = (point_in(cell, CELL / 2.0), board.get(cell));
            scene.centre(centre, 15.0, &name.to_string(), INK);
            if self.moved == Some(name) {
                scene.outline(Shape::Circle(centre, 13.0), INK, 1.5);
            }
        }
        scene.outline(Shape::Rectangle((0.0, 0.0), scene.size, 4.0), GREY, 1.5);
        let side = |cells: usize| CELL * cells as f64 - 2.0;
        let sides = (side(self.goal.size.width), side(self.goal.size.height));
        scene.outline(Shape::Rectangle(point_in(self.goal.corner, 1.0), sides, 5.0), ALERT, 2.0);
        self.marks.iter().for_each(|&cell| draw_mark(&mut scene, point_in(cell, CELL / 2.0)));
        scene
    }

    /// A piece is drawn as every stretch of up to 2x2 of its cells, so that it shows no seams.
    fn fill_from(&self, cell: Cell, scene: &mut Scene) {
        let name = self.board.get(cell);
        let colour = match name {
            WALL => INK,
            TARGET => TARGET_COLOUR,
            _ => self.palette.colour(name),
        };
        let side = |further: i32| CELL * f64::from(further + 1) - 4.0;
        for (down, right) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let stretch = [cell.step(down, 0), cell.step(0, right), cell.step(down, right)];
            if stretch.iter().all(|&other| self.board.get(other) == name) {
                let sides = (side(right), side(down));
                scene.fill(Shape::Rectangle(point_in(cell, 2.0), sides, 5.0), colour);
            }
        }
    }
}

/// Makes the move that brings the pieces to a state, unless they are there already. States do not
/// tell like pieces apart, but people do. Returns the piece, and where its corner was and goes.
pub fn move_to(level: &Level, pieces: &mut [Piece], state: &[u8]) -> Option<(char, Cell, Cell)> {
    let mut corners = state.iter().map(|&square| level.cell_of(square));
    for like in pieces.chunk_by_mut(Piece::is_like) {
        let after = corners.by_ref().take(like.len()).collect_vec();
        let is_new = |corner: &&Cell| like.iter().all(|piece| piece.corner != **corner);
        if let Some(&to) = after.iter().find(is_new) {
            let piece = like.iter_mut().find(|piece| !after.contains(&piece.corner))?;
            let from = std::mem::replace(&mut piece.corner, to);
            return Some((piece.name, from, to));
        }
    }
    None
}
