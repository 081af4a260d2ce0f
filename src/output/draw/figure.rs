//! A board of symbols as a picture.

use std::collections::BTreeSet;

use gridproof_check::grid::{BLANK, Board, Cell, Lattice, Tile};

use super::cells::{self, CELL, FIRST, face};
use super::font::Line;
use super::palette::{ALERT, GREY, INK, PLAIN, Palette};
use super::scene::{Scene, Shape};
use super::{Label, Picture, glyphs, terminal};
use crate::base::error::Result;
use crate::io::boards::{Legend, Sheet};

#[derive(Debug, Clone)]
pub struct Figure {
    pub board: Board,
    /// Cells to draw the eye to.
    pub marks: BTreeSet<Cell>,
    /// Gaps where a cell used to be.
    pub ghosts: BTreeSet<Cell>,
    /// Dominoes to outline.
    pub tiles: Vec<[Cell; 2]>,
    /// Tiles to show below the board.
    pub hand: Vec<Tile>,
    pub place_counts: Option<PlaceCounts>,
}

/// Asks for the table of how many places each domino has.
#[derive(Debug, Clone)]
pub struct PlaceCounts {
    pub symbols: Vec<char>,
    pub wanted: usize,
}

impl Figure {
    pub fn of(board: &Board) -> Self {
        let (marks, ghosts, tiles, hand) = Default::default();
        Figure { board: board.clone(), marks, ghosts, tiles, hand, place_counts: None }
    }

    /// The cells, and the gaps that have something to show.
    pub(super) fn shown(&self) -> impl Iterator<Item = Cell> + '_ {
        let gaps = self.marks.union(&self.ghosts).copied();
        let gaps = gaps.filter(|&cell| self.board.size().holds(cell) && !self.board.has(cell));
        self.board.cells().chain(gaps)
    }

    /// How many tiles of the hand go in a row, where the board has room for `room`.
    pub(super) fn hand_width(&self, room: usize) -> usize {
        room.max(self.hand.len().isqrt()).max(1)
    }

    /// Tiles in the looks of this board, each within the lines to cut along.
    pub fn cut_outs_of(&self, tiles: &[Tile]) -> Vec<Scene> {
        let (lattice, palette) = (self.board.lattice(), self.palette());
        let edge = cells::edge(lattice, &cells::domino(lattice));
        tiles.iter().map(|&tile| tile_scene(lattice, tile, &palette, edge.clone(), 0.8)).collect()
    }

    /// The board with all that lies on it.
    fn board_scene(&self, palette: &Palette) -> Scene {
        let (lattice, size) = (self.board.lattice(), self.board.size());
        let mut scene = Scene::default();
        for cell in self.board.cells() {
            draw_symbol(&mut scene, lattice, cell, self.board.get(cell), palette);
        }
        for &cell in &self.ghosts {
            scene.outline(face(lattice, &[cell], 12.0), GREY, 1.5);
        }
        // Lines that bend often are easier to follow with a little paper between them.
        let (margin, line) = if lattice.is_square() { (1.0, 3.0) } else { (1.8, 2.2) };
        for tile in &self.tiles {
            scene.outline(face(lattice, tile, margin), INK, line);
        }
        // Beside the outlines of tiles a mark is a dot, so that it does not hide them.
        for &cell in &self.marks {
            let (x, y) = cells::middle(lattice, cell);
            let dot = match lattice.is_square() {
                true => (x + 12.0, y - 12.0),
                false => cells::nook(lattice, cell, 1),
            };
            match self.tiles.is_empty() {
                true => scene.outline(face(lattice, &[cell], 2.5), ALERT, 3.0),
                false => scene.fill(Shape::Circle(dot, 3.5), ALERT),
            }
        }
        // Only squares keep their margins. Those of the others are mostly there to place them.
        let ((left, top), size) = match lattice.is_square() {
            true => ((0.0, 0.0), (CELL * size.width as f64, CELL * size.height as f64)),
            false => cells::extent(lattice, self.shown()),
        };
        let mut whole = Scene::blank(size);
        whole.place(scene, (-left, -top));
        whole
    }

    pub(super) fn palette(&self) -> Palette {
        let in_set =
            self.place_counts.iter().flat_map(|place_counts| place_counts.symbols.iter().copied());
        Palette::of(
            in_set.chain(self.board.symbols()).collect::<BTreeSet<_>>().into_iter().collect(),
        )
    }
}

/// It leaves room for the symbol's character in a corner.
fn glyph_radius(lattice: Lattice) -> f64 {
    match lattice {
        Lattice::Hex => 9.0,
        Lattice::Triangle => 12.0,
        _ => 10.5,
    }
}

/// One cell with its glyph, and its character small in a corner.
fn draw_symbol(scene: &mut Scene, lattice: Lattice, cell: Cell, symbol: char, palette: &Palette) {
    let (face, (x, y)) = (face(lattice, &[cell], 1.0), cells::middle(lattice, cell));
    if symbol == BLANK {
        scene.fill(face.clone(), PLAIN);
        scene.outline(face, GREY, 0.8);
        return;
    }
    let text = symbol.to_string();
    scene.fill(face, palette.colour(symbol));
    // A sign or an emoji is its own emblem.
    if !symbol.is_ascii() && !symbol.is_alphanumeric() && Line::of(&text).missing().next().is_none()
    {
        return scene.centre((x, y), 23.0, &text, INK);
    }
    glyphs::draw(
        scene,
        palette.rank(symbol),
        (x, y),
        glyph_radius(lattice),
        palette.colour(symbol),
    );
    match lattice.is_square() {
        true => scene.fill(Shape::Text((x - 16.0, y - 9.5), 8.0, text), INK),
        false => scene.centre(cells::nook(lattice, cell, 0), 7.0, &text, INK),
    }
}

/// A square in the colour of the symbol of this rank.
pub fn ground(rank: usize) -> Scene {
    let mut scene = Scene::blank((CELL, CELL));
    scene.fill(face(Lattice::Square, &[FIRST], 1.0), Palette::colour_at(rank));
    scene
}

/// The same with its glyph.
pub fn emblem(rank: usize) -> Scene {
    let mut scene = ground(rank);
    glyphs::draw(
        &mut scene,
        rank,
        (CELL / 2.0, CELL / 2.0),
        glyph_radius(Lattice::Square),
        Palette::colour_at(rank),
    );
    scene
}

fn tile_scene(lattice: Lattice, tile: Tile, palette: &Palette, edge: Shape, line: f64) -> Scene {
    let halves = cells::domino(lattice);
    let mut scene = Scene::blank(cells::extent(lattice, halves).1);
    for (symbol, cell) in tile.symbols().into_iter().zip(halves) {
        draw_symbol(&mut scene, lattice, cell, symbol, palette);
    }
    scene.outline(edge, INK, line);
    scene
}

/// A small cell with the symbol's name beside it.
fn key_scene(lattice: Lattice, symbol: char, name: &str, palette: &Palette) -> Scene {
    let mut key = Scene::blank(cells::extent(lattice, [FIRST]).1);
    draw_symbol(&mut key, lattice, FIRST, symbol, palette);
    let mut key = key.scaled(0.5);
    key.write((key.size.0 + 4.0, cells::middle(lattice, FIRST).1 / 2.0 + 4.0), 10.0, name);
    key
}

impl Picture for Figure {
    fn bytes(&self) -> usize {
        let cells = self.marks.len() + self.ghosts.len() + 2 * self.tiles.len();
        let symbols = self.board.size().area() + 2 * self.hand.len();
        size_of::<Self>() + cells * size_of::<Cell>() + symbols * size_of::<char>()
    }

    fn lines(&self, alone: bool) -> Vec<String> {
        terminal::figure(self, alone)
    }

    fn scene(&self, legend: &Legend) -> Scene {
        let (lattice, palette) = (self.board.lattice(), self.palette());
        let mut scene = self.board_scene(&palette);
        let halves = cells::domino(lattice);
        let (wide, high) = (cells::domino_steps(lattice)[0].0, cells::extent(lattice, halves).1.1);
        let (wide, high) = (wide + CELL / 4.0, high + CELL / 4.0);
        let (top, across) =
            (scene.size.1 + CELL / 2.0, self.hand_width((scene.size.0 / wide) as usize));
        for (at, tile) in self.hand.iter().enumerate() {
            let (row, column) = ((at / across) as f64, (at % across) as f64);
            let tile = tile_scene(lattice, *tile, &palette, face(lattice, &halves, 1.0), 2.2);
            scene.place(tile, (wide * column, top + high * row));
        }
        let (mut left, mut top, room) = (0.0, scene.size.1 + CELL / 2.0, scene.size.0);
        for (&symbol, name) in legend {
            let key = key_scene(lattice, symbol, name, &palette);
            if left > 0.0 && left + key.size.0 > room {
                (left, top) = (0.0, top + key.size.1 + 4.0);
            }
            let next = left + key.size.0 + CELL / 3.0;
            scene.place(key, (std::mem::replace(&mut left, next), top));
        }
        scene
    }

    fn lattice(&self) -> Lattice {
        self.board.lattice()
    }

    fn cut_outs(&self) -> Vec<Scene> {
        match &self.place_counts {
            Some(place_counts) if self.board.is_full() => {
                self.cut_outs_of(&Tile::full_set(&place_counts.symbols))
            }
            _ => Vec::new(),
        }
    }

    fn document(&self, suffix: &str, label: &Label) -> Result<String> {
        label.write(Sheet::of(self.board.clone()), suffix)
    }
}
