//! A board of symbols as a picture.

use std::collections::BTreeSet;

use gridproof_check::grid::{BLANK, Board, Cell, Lattice, Tile};

use super::cells::{self, CELL, FIRST, face};
use super::font::Line;
use super::palette::{ALERT, GREY, INK, PAPER, PLAIN, Palette};
use super::scene::{Point, Scene, Shape};
use super::{Footer, Look, glyphs};

type Looks<'a> = (&'a Palette, &'a Look);

#[derive(Debug, Clone)]
pub struct Figure {
    pub board: Board,
    /// Cells to draw the eye to.
    pub marks: BTreeSet<Cell>,
    /// Gaps where a cell used to be.
    pub ghosts: BTreeSet<Cell>,
    /// Dominoes to outline.
    pub tiles: Vec<[Cell; 2]>,
    /// They are the only way to lay the set, so a print leaves them out unless it is asked.
    pub are_tiles_secret: bool,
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
        let (marks, ghosts, tiles, are_tiles_secret, hand) = Default::default();
        Figure {
            board: board.clone(),
            marks,
            ghosts,
            tiles,
            are_tiles_secret,
            hand,
            place_counts: None,
        }
    }

    /// The cells, and the gaps that have something to show.
    pub fn shown(&self) -> impl Iterator<Item = Cell> + '_ {
        let gaps = self.marks.union(&self.ghosts).copied();
        let gaps = gaps.filter(|&cell| self.board.size().holds(cell) && !self.board.has(cell));
        self.board.cells().chain(gaps)
    }

    /// How many tiles of the hand go in a row, where the board has room for `room`.
    pub fn hand_width(&self, room: usize) -> usize {
        room.max(self.hand.len().isqrt()).max(1)
    }

    /// Tiles in the looks of this board, each within the lines to cut along.
    pub fn cut_outs_of(&self, tiles: &[Tile], look: &Look) -> Vec<Scene> {
        let (lattice, palette) = (self.board.lattice(), &self.palette());
        let edge = cells::edge(lattice, &cells::domino(lattice));
        tiles
            .iter()
            .map(|&tile| tile_scene(lattice, tile, (palette, look), edge.clone(), 0.8))
            .collect()
    }

    /// The board, with the hand below it.
    pub fn scene_in(&self, look: &Look) -> Scene {
        let (lattice, looks) = (self.board.lattice(), (&self.palette(), look));
        let mut scene = self.board_scene(looks);
        let halves = cells::domino(lattice);
        let (wide, high) = (cells::domino_steps(lattice)[0].0, cells::extent(lattice, halves).1.1);
        let (wide, high) = (wide + CELL / 4.0, high + CELL / 4.0);
        let (top, across) = (
            scene.size.1 + CELL / 2.0,
            self.hand_width(((scene.size.0 + CELL / 4.0) / wide) as usize),
        );
        for (at, tile) in self.hand.iter().enumerate() {
            let (row, column) = ((at / across) as f64, (at % across) as f64);
            let tile = tile_scene(lattice, *tile, looks, face(lattice, &halves, 1.0), 2.2);
            scene.place(tile, (wide * column, top + high * row));
        }
        scene
    }

    pub fn legend(&self, look: &Look) -> Footer {
        let (lattice, looks) = (self.board.lattice(), (&self.palette(), look));
        let keys =
            look.legend.iter().map(|(&symbol, name)| key_scene(lattice, symbol, name, looks));
        Footer { keys: keys.collect(), lines: Vec::new() }
    }

    /// The board with all that lies on it.
    fn board_scene(&self, looks @ (_, look): Looks) -> Scene {
        let (lattice, size) = (self.board.lattice(), self.board.size());
        let mut scene = Scene::default();
        for cell in self.board.cells() {
            draw_symbol(&mut scene, lattice, cell, self.board.get(cell), looks);
        }
        for &cell in &self.ghosts {
            scene.outline(face(lattice, &[cell], 12.0), GREY, 1.5);
        }
        // Lines that bend often are easier to follow with a little paper between them.
        let (margin, line) = if lattice.is_square() { (1.0, 3.0) } else { (1.8, 2.2) };
        let tiles =
            if self.are_tiles_secret && !look.shows_solution { &[] } else { &self.tiles[..] };
        for tile in tiles {
            scene.outline(face(lattice, tile, margin), INK, line);
        }
        // Beside the outlines of tiles a mark is a dot, so that it does not hide them.
        for &cell in &self.marks {
            let (x, y) = cells::middle(lattice, cell);
            let dot = match lattice.is_square() {
                true => (x + 12.0, y - 12.0),
                false => cells::nook(lattice, cell, 1),
            };
            match tiles.is_empty() {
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

    pub fn palette(&self) -> Palette {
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

/// The side of a square that lies within a cell.
fn art_side(lattice: Lattice) -> f64 {
    match lattice {
        Lattice::Hex => 27.0,
        Lattice::Triangle => 27.5,
        _ => 34.0,
    }
}

/// A tile may lie either way up, so a 9 is underlined.
fn draw_numeral(scene: &mut Scene, (x, y): Point, number: usize) {
    scene.centre((x, y), if number < 10 { 24.0 } else { 20.0 }, &number.to_string(), INK);
    if number == 9 {
        scene.fill(Shape::Rectangle((x - 6.0, y + 11.0), (12.0, 1.8), 0.0), INK);
    }
}

/// One cell with its glyph, and its character small in a corner.
fn draw_symbol(
    scene: &mut Scene,
    lattice: Lattice,
    cell: Cell,
    symbol: char,
    (palette, look): Looks,
) {
    let (face, (x, y)) = (face(lattice, &[cell], 1.0), cells::middle(lattice, cell));
    if symbol == BLANK {
        scene.fill(face.clone(), PLAIN);
        scene.outline(face, GREY, 0.8);
        return;
    }
    if look.is_black_and_white {
        scene.fill(face.clone(), PAPER);
        scene.outline(face, INK, 0.8);
        return draw_numeral(scene, (x, y), palette.rank(symbol));
    } else if let Some(art) = look.art_of(symbol) {
        let scale = art_side(lattice) / art.size.0.max(art.size.1);
        let size = (scale * art.size.0, scale * art.size.1);
        scene.fill(face.clone(), PAPER);
        scene.outline(face, GREY, 0.8);
        return scene
            .fill(Shape::Art((x - size.0 / 2.0, y - size.1 / 2.0), size, art.clone()), INK);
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

fn tile_scene(lattice: Lattice, tile: Tile, looks: Looks, edge: Shape, line: f64) -> Scene {
    let halves = cells::domino(lattice);
    let mut scene = Scene::blank(cells::extent(lattice, halves).1);
    for (symbol, cell) in tile.symbols().into_iter().zip(halves) {
        draw_symbol(&mut scene, lattice, cell, symbol, looks);
    }
    scene.outline(edge, INK, line);
    scene
}

/// A small cell with the symbol's name beside it.
fn key_scene(lattice: Lattice, symbol: char, name: &str, looks: Looks) -> Scene {
    let mut key = Scene::blank(cells::extent(lattice, [FIRST]).1);
    draw_symbol(&mut key, lattice, FIRST, symbol, looks);
    let mut key = key.scaled(0.5);
    key.write((key.size.0 + 4.0, cells::middle(lattice, FIRST).1 / 2.0 + 4.0), 9.0, name);
    key
}
