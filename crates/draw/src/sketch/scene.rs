//! A sketch for files and print.

use std::collections::BTreeSet;

use gridproof_check::grid::{Cell, Lattice};
use itertools::Itertools;

use super::stamp::Stamp;
use super::{Line, LineStyle, Pair, Piece, Ruling, Sign, Sketch, Spot, pair};
use crate::cells::{self, CELL, middle, point_of};
use crate::font::width_of;
use crate::scene::Item;
use crate::{ALERT, GREY, INK, PAPER, PLAIN, Palette, Point, Rgb, Scene, Shape};

/// What the solver adds is in another ink than what is printed.
pub const PEN: Rgb = [0x1f, 0x5f, 0xbf];
pub const SHADING: Rgb = [0x4a, 0x52, 0x62];
const GRID: Rgb = [0xb8, 0xbc, 0xc4];
const TUBE: Rgb = [0xd4, 0xd7, 0xdd];
pub const ROSE: Rgb = [0xfd, 0xe3, 0xe0];
const WALL: f64 = 3.0;

impl Sketch {
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::default();
        self.draw_cells(&mut scene);
        for piece in &self.pieces {
            draw_piece(&mut scene, self.lattice(), piece);
            let is_free = |cell| !self.signs.contains_key(&Spot::Middle(cell));
            name_piece(&mut scene, self.lattice(), piece, 17.0, is_free);
        }
        self.draw_lines(&mut scene);
        for &cell in &self.marked {
            scene.outline(cells::face(self.lattice(), &[cell], 3.0), ALERT, 2.2);
        }
        self.signs.iter().for_each(|(spot, signs)| self.draw_signs(&mut scene, *spot, signs));
        let mut scene = framed(scene);
        for caption in &self.captions {
            scene.write((WALL, scene.size.1 + 20.0), 18.0, caption);
            scene.size.1 += 26.0;
        }
        self.add_tray(&mut scene);
        scene
    }

    fn ground(&self, cell: Cell) -> Rgb {
        match (self.shaded.get(&cell), self.colours.get(&cell)) {
            (Some(true), _) => INK,
            (Some(false), _) => SHADING,
            (None, Some(&rank)) => Palette::colour_at(rank),
            _ if self.marked.contains(&cell) => ROSE,
            _ => PAPER,
        }
    }

    fn draw_cells(&self, scene: &mut Scene) {
        let grid = if self.ruling == Ruling::Grid { (GRID, 0.9) } else { (TUBE, 0.6) };
        let covered: BTreeSet<&Cell> = self.pieces.iter().flat_map(|piece| &piece.cells).collect();
        // A hole would look like a white cell.
        for &cell in self.board.holes().iter().flatten().filter(|_| covered.is_empty()) {
            let (shape, outline) = (cells::edge(self.lattice(), &[cell]), Some((PLAIN, 1.0)));
            scene.items.push(Item::new(shape, Some(PLAIN), outline));
        }
        for cell in self.board.cells().filter(|cell| !covered.contains(cell)) {
            let (shape, fill) = (cells::edge(self.lattice(), &[cell]), Some(self.ground(cell)));
            scene.items.push(Item::new(shape, fill, Some(grid)));
        }
    }

    fn ends(&self, edge: Pair) -> Option<[Point; 2]> {
        Some(self.side(edge)?.ends.map(|corner| point_of(self.lattice(), corner)))
    }

    fn draw_lines(&self, scene: &mut Scene) {
        let lattice = self.lattice();
        let (tubes, paths): (Vec<_>, Vec<_>) =
            self.paths.iter().partition(|(_, line)| line.style == LineStyle::Tube);
        for (cells, line) in tubes {
            draw_line(scene, cells.map(|cell| middle(lattice, cell)), *line);
        }
        for &cell in &self.bulbs {
            scene.fill(Shape::Circle(middle(lattice, cell), 15.0), TUBE);
        }
        for area in &self.outlines {
            for rim in cells::faces(lattice, area, 4.0) {
                scene.outline(Shape::Polygon(rim), SHADING, 1.1);
            }
        }
        // Pieces that fill the board are its rim.
        let covered: usize = self.pieces.iter().map(|piece| piece.cells.len()).sum();
        let has_rim = self.ruling == Ruling::Grid && covered < self.board.cells().count();
        let rim = self.edges_round(&self.board.cells().filter(|_| has_rim).collect());
        for ends in self.walls.iter().chain(&rim).unique().filter_map(|&edge| self.ends(edge)) {
            stroke(scene, ends, INK, WALL);
        }
        for corner in self.corners().into_iter().filter(|_| self.is_dotted()) {
            scene.fill(Shape::Circle(point_of(lattice, corner), 2.4), INK);
        }
        for (&edge, line) in &self.fences {
            self.ends(edge).into_iter().for_each(|ends| draw_line(scene, ends, *line));
        }
        for (cells, line) in paths {
            draw_line(scene, cells.map(|cell| middle(lattice, cell)), *line);
        }
    }

    fn draw_signs(&self, scene: &mut Scene, spot: Spot, signs: &[Sign]) {
        let lattice = self.lattice();
        match spot {
            Spot::Middle(cell) => {
                let is_crossed = |other| self.paths.get(&pair(cell, other));
                let mut lines = lattice.neighbours(cell).filter_map(is_crossed);
                let is_over_line = lines.any(|line| line.style != LineStyle::Tube);
                let (at, ground) = (middle(lattice, cell), self.ground(cell));
                Stamp { at, size: 1.0, ground, is_over_line }.put(scene, signs);
            }
            Spot::Nook(cell) => self.draw_nook(scene, cell, signs),
            Spot::Edge(cells) => {
                let at = halfway(cells.map(|cell| middle(lattice, cell)));
                Stamp { at, size: 0.5, ground: PAPER, is_over_line: true }.put(scene, signs);
            }
            Spot::Corner(corner) => {
                let at = point_of(lattice, corner);
                Stamp { at, size: 0.6, ground: PAPER, is_over_line: true }.put(scene, signs);
            }
            Spot::Beside(cells) => self.draw_beside(scene, cells, signs),
        }
    }

    fn draw_beside(&self, scene: &mut Scene, cells: [Cell; 3], signs: &[Sign]) {
        let [outside, first, second] = cells.map(|cell| middle(self.lattice(), cell));
        let (entry, way) = (halfway([outside, first]), cells::way(outside, second));
        let back = |far: f64| (entry.0 - far * way.0, entry.1 - far * way.1);
        let is_slanting = |spot: &Spot| matches!(spot, Spot::Beside([from, _, to]) if from.row != to.row && from.column != to.column);
        // Lines of two directions can meet just outside the board. Their signs stand further out.
        let beside = self.signs.range(Spot::Beside([Cell { row: i32::MIN, column: 0 }; 3])..);
        let has_slants = beside.map(|(spot, _)| spot).any(is_slanting);
        let (nearest, size) = match self.lattice() {
            Lattice::Triangle => (26.0, 0.7),
            Lattice::Hex if has_slants => (40.0, 0.6),
            Lattice::Square if is_slanting(&Spot::Beside(cells)) => (52.0, 0.7),
            _ => (20.0, 0.85),
        };
        if nearest > 20.0 {
            stroke(scene, [back(4.0), back(nearest - 12.0)], GREY, 1.0);
        }
        for (number, sign) in signs.iter().enumerate() {
            let at = back(nearest + 32.0 * size * number as f64);
            Stamp { at, size, ground: PAPER, is_over_line: false }
                .put(scene, std::slice::from_ref(sign));
        }
    }

    fn draw_nook(&self, scene: &mut Scene, cell: Cell, signs: &[Sign]) {
        let (x, y) = middle(self.lattice(), cell);
        let width: f64 = signs.iter().filter_map(Sign::text).map(|it| width_of(it, 10.0)).sum();
        let at = match self.lattice() {
            Lattice::Square => (x - 16.5 + width.clamp(6.0, 20.0) / 2.0, y - 12.5),
            lattice => cells::nook(lattice, cell, 0),
        };
        let ground = self.ground(cell);
        // It breaks the outline of its area.
        if !self.outlines.is_empty() && !self.pieces.iter().any(|it| it.cells.contains(&cell)) {
            let size = (width.clamp(6.0, 20.0) + 2.0, 10.0);
            let patch = Shape::Rectangle((at.0 - size.0 / 2.0, at.1 - 5.0), size, 1.0);
            scene.fill(patch, ground);
        }
        Stamp { at, size: 0.44, ground, is_over_line: false }.put(scene, signs);
    }

    /// The pieces drawn small, in rows below the board.
    fn add_tray(&self, scene: &mut Scene) {
        let (mut left, mut top, room) =
            (0.0, scene.size.1 + CELL / 3.0, scene.size.0.max(8.0 * CELL));
        for (piece, times) in &self.tray {
            let mut key = Scene::default();
            draw_piece(&mut key, self.lattice(), piece);
            name_piece(&mut key, self.lattice(), piece, 26.0, |_| true);
            let mut key = framed(key).scaled(0.4);
            if let Some(times) = times.filter(|&times| times != 1) {
                key.write((key.size.0 + 2.0, 13.0), 11.0, &format!("× {times}"));
            }
            if left > 0.0 && left + key.size.0 > room {
                (left, top) = (0.0, scene.size.1 + CELL / 5.0);
            }
            let next = left + key.size.0 + CELL / 4.0;
            scene.place(key, (std::mem::replace(&mut left, next), top));
        }
    }
}

fn halfway([one, other]: [Point; 2]) -> Point {
    ((one.0 + other.0) / 2.0, (one.1 + other.1) / 2.0)
}

/// A polygon of two corners is a line with round ends.
pub fn stroke(scene: &mut Scene, ends: [Point; 2], colour: Rgb, width: f64) {
    scene.outline(Shape::Polygon(ends.to_vec()), colour, width);
}

fn draw_line(scene: &mut Scene, ends: [Point; 2], line: Line) {
    let colour = if line.is_given { INK } else { PEN };
    match line.style {
        LineStyle::Single => stroke(scene, ends, colour, 4.5),
        LineStyle::Tube => stroke(scene, ends, TUBE, 13.0),
        LineStyle::Double => {
            let (right, down) = cells::way(ends[0], ends[1]);
            for aside in [-4.0, 4.0] {
                let ends = ends.map(|(x, y)| (x - aside * down, y + aside * right));
                stroke(scene, ends, colour, 3.5);
            }
        }
    }
}

fn draw_piece(scene: &mut Scene, lattice: Lattice, Piece { cells, colour, .. }: &Piece) {
    let (colour, rims) = (Palette::colour_at(*colour), cells::faces(lattice, cells, 1.6));
    scene.fill(with_holes(&rims), colour);
    let sides = cells.iter().flat_map(|&cell| {
        lattice.sides_of(cell).into_iter().filter(move |side| side.neighbour > cell)
    });
    for side in sides.filter(|side| cells.contains(&side.neighbour)) {
        let [from, to] = side.ends.map(|corner| point_of(lattice, corner));
        let (right, down) = cells::way(from, to);
        let ends =
            [(from.0 + 3.0 * right, from.1 + 3.0 * down), (to.0 - 3.0 * right, to.1 - 3.0 * down)];
        stroke(scene, ends, colour.map(|level| level - level / 7), 0.9);
    }
    rims.into_iter().for_each(|rim| scene.outline(Shape::Polygon(rim), INK, 1.6));
}

/// The name stands in the free cell that is nearest to the middle of the piece.
fn name_piece(
    scene: &mut Scene,
    lattice: Lattice,
    piece: &Piece,
    size: f64,
    is_free: impl Fn(Cell) -> bool,
) {
    let middles = piece.cells.iter().map(|&cell| middle(lattice, cell));
    let sum = middles.fold((0.0, 0.0), |sum, at| (sum.0 + at.0, sum.1 + at.1));
    let number = piece.cells.len() as f64;
    let away = |&cell: &Cell| {
        let (x, y) = middle(lattice, cell);
        (x - sum.0 / number).hypot(y - sum.1 / number).round() as u64
    };
    if let Some(cell) = piece.cells.iter().copied().filter(|&it| is_free(it)).min_by_key(away) {
        scene.centre(middle(lattice, cell), size, &piece.name.to_string(), INK);
    }
}

/// One polygon that goes out to each rim and back again. The rim of a hole runs the other way
/// round, and so is left unfilled.
fn with_holes(rims: &[Vec<Point>]) -> Shape {
    let start = rims.iter().flatten().next();
    let round = rims.iter().flat_map(|rim| rim.iter().chain(rim.first()).chain(start));
    Shape::Polygon(round.copied().collect())
}

/// The scene moved and cut to what it shows, with room for the width of its lines.
fn framed(scene: Scene) -> Scene {
    let corners = scene.items.iter().flat_map(|item| item.shape.bounds()).collect();
    let [(left, top), (right, bottom)] = Shape::Polygon(corners).bounds();
    let mut whole = Scene::blank((right - left + 2.0 * WALL, bottom - top + 2.0 * WALL));
    whole.place(scene, (WALL - left, WALL - top));
    whole
}
