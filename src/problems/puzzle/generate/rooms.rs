//! Dividing a board into regions, and changing the division a little.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use gridproof_check::grid::{Cell, Lattice, Size, Turn};
use gridproof_check::rules::tree::Kind;
use gridproof_check::rules::{Rules, Thing};
use itertools::Itertools;

use super::notes::Remark;
use super::paths;
use crate::problems::puzzle::grid::NOTHING;

const USUAL_CELLS: usize = 6;
/// The label of a cell that is in no region.
const OUTSIDE: usize = 0;

#[derive(Clone)]
pub struct RoomStyle {
    pub layer: usize,
    pub shape: Shape,
    /// How many there should be. Where they are reshaped, how many cells should change sides.
    number: usize,
    is_number_exact: bool,
    cells: usize,
    fewest_cells: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Any,
    Rectangle,
    /// The genre's usual regions, with cells exchanged so that each keeps its size.
    Reshaped,
    /// Lines of cells that do not touch themselves, over a part of the board. They are no regions,
    /// but are written as a clue that counts along each.
    Path,
}

impl RoomStyle {
    /// There is none for regions that the genre draws itself, or for most clues.
    pub fn of<'a>(
        layer: usize,
        rules: &Rules,
        size: Size,
        remarks: impl Iterator<Item = &'a Remark>,
    ) -> Option<Self> {
        let (mut shape, mut cells, mut fewest_cells, mut is_number_exact) =
            (Shape::Any, USUAL_CELLS, 1, false);
        for remark in remarks {
            match *remark {
                Remark::About(about) => cells = about,
                Remark::AtLeast(least) => fewest_cells = least,
                Remark::OnePerRow => is_number_exact = true,
                Remark::Rectangular => shape = Shape::Rectangle,
                Remark::Reshaped => shape = Shape::Reshaped,
                Remark::Paths(about) => (shape, cells) = (Shape::Path, about),
                _ => {}
            }
        }
        let declared = &rules.layers[layer];
        let number = match shape {
            Shape::Reshaped => size.area() / 2,
            Shape::Path => (size.area() / (2 * cells)).max(1),
            _ if !matches!(declared.kind, Kind::Regions)
                || declared.places.is_some()
                || declared.is_given() =>
            {
                return None;
            }
            _ if is_number_exact => size.height,
            _ => size.area().div_ceil(cells),
        };
        Some(RoomStyle { layer, shape, number, is_number_exact, cells, fewest_cells })
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Rooms {
    size: Size,
    /// For each cell in reading order. Regions are numbered from 1, in reading order too.
    labels: Vec<usize>,
    exchanges: usize,
}

impl Rooms {
    /// Those to grow from. `usual` are the regions that the genre has by itself.
    pub fn first(style: &RoomStyle, size: Size, usual: &[Thing]) -> Self {
        let label = |cell: Cell| match style.shape {
            Shape::Any | Shape::Rectangle => 1,
            Shape::Path => OUTSIDE,
            Shape::Reshaped => {
                usual.iter().position(|it| it.cells().contains(&cell)).map_or(OUTSIDE, |at| at + 1)
            }
        };
        Rooms { size, labels: size.cells().map(label).collect(), exchanges: 0 }
    }

    pub fn fields(&self, style: &RoomStyle) -> Vec<String> {
        if style.shape == Shape::Path {
            return paths::fields(self.size, &self.all());
        }
        let field =
            |&label: &usize| if label == OUTSIDE { NOTHING.into() } else { label.to_string() };
        self.labels.iter().map(field).collect()
    }

    pub fn all(&self) -> Vec<Vec<Cell>> {
        let mut all = BTreeMap::<usize, Vec<Cell>>::new();
        self.size.cells().for_each(|cell| all.entry(self.label(cell)).or_default().push(cell));
        all.remove(&OUTSIDE);
        all.into_values().collect()
    }

    /// How many more times they have to be grown.
    pub fn missing(&self, style: &RoomStyle) -> usize {
        let done = if style.shape == Shape::Reshaped { self.exchanges } else { self.all().len() };
        style.number.saturating_sub(done)
    }

    /// One step towards what the style asks for. Many steps come to nothing.
    pub fn grown(&self, style: &RoomStyle, turns: &[Turn], rng: &mut Rng) -> Option<Self> {
        let mut any_cell = || rng.choice(self.size.cells().collect_vec());
        let (one, other) = (any_cell()?, any_cell()?);
        let grown = match style.shape {
            Shape::Reshaped => self.exchanged(one, turns, rng)?,
            Shape::Path => self.with_path(one, style, turns, rng)?,
            _ => {
                let larger = [one, other].into_iter().max_by_key(|&it| self.room_of(it).len())?;
                self.split(larger, style, turns, rng)?
            }
        };
        let is_too_many = style.is_number_exact && grown.all().len() > style.number;
        grown.finished(style, turns).filter(|_| !is_too_many)
    }

    /// With a small change at this cell.
    pub fn changed(
        &self,
        at: Cell,
        style: &RoomStyle,
        turns: &[Turn],
        rng: &mut Rng,
    ) -> Option<Self> {
        let is_recut =
            style.shape == Shape::Rectangle || (!style.is_number_exact && rng.u8(..6) == 0);
        let changed = match style.shape {
            Shape::Path => return None,
            Shape::Reshaped => self.exchanged(at, turns, rng)?,
            _ if !is_recut => {
                self.joined(&self.hanging_on(at, rng), self.stranger_beside(at, rng)?, turns)
            }
            _ if rng.bool() && self.all().len() <= style.number + style.number / 5 => {
                self.split(at, style, turns, rng)?
            }
            _ => {
                let merged = self.joined(&self.room_of(at), self.stranger_beside(at, rng)?, turns);
                match merged.missing(style) > style.number / 5 || rng.bool() {
                    true => merged.finished(style, turns)?.split(at, style, turns, rng)?,
                    false => merged,
                }
            }
        };
        let changed = changed.finished(style, turns)?;
        let is_number_kept = !style.is_number_exact || changed.all().len() == style.number;
        (is_number_kept && changed != *self).then_some(changed)
    }

    fn label(&self, cell: Cell) -> usize {
        if self.size.holds(cell) { self.labels[self.size.index(cell)] } else { OUTSIDE }
    }

    fn room_of(&self, cell: Cell) -> Vec<Cell> {
        self.size.cells().filter(|&other| self.label(other) == self.label(cell)).collect()
    }

    /// The cell, and what its region would lose with it so as to stay in one piece.
    fn hanging_on(&self, cell: Cell, rng: &mut Rng) -> Vec<Cell> {
        let is_rest = |it: Cell| it != cell && self.label(it) == self.label(cell);
        let mut starts = Lattice::Square.neighbours(cell).filter(|&it| is_rest(it)).collect_vec();
        rng.shuffle(&mut starts);
        let pieces = starts.into_iter().map(|start| Lattice::Square.flood(start, is_rest));
        let kept = pieces.max_by_key(BTreeSet::len).unwrap_or_default();
        self.room_of(cell).into_iter().filter(|it| !kept.contains(it)).collect()
    }

    fn stranger_beside(&self, cell: Cell, rng: &mut Rng) -> Option<Cell> {
        let is_stranger = |other: &Cell| ![OUTSIDE, self.label(cell)].contains(&self.label(*other));
        rng.choice(Lattice::Square.neighbours(cell).filter(is_stranger).collect_vec())
    }

    /// The cells join the region of `host`, and their images that of its image.
    fn joined(&self, cells: &[Cell], host: Cell, turns: &[Turn]) -> Self {
        let mut joined = self.clone();
        for (turn, &cell) in turns.iter().cartesian_product(cells) {
            let label = self.label(turn.of_cell(host, self.size));
            joined.labels[self.size.index(turn.of_cell(cell, self.size))] = label;
        }
        joined
    }

    fn exchanged(&self, cell: Cell, turns: &[Turn], rng: &mut Rng) -> Option<Self> {
        let host = self.stranger_beside(cell, rng)?;
        let other = rng.choice(self.room_of(host)).filter(|&other| other != host)?;
        let is_own = |it: &Cell| *it != cell && self.label(*it) == self.label(cell);
        let own = Lattice::Square.neighbours(other).find(is_own)?;
        let exchanged = self.joined(&[cell], host, turns).joined(&[other], own, turns);
        let sizes = |rooms: &Rooms| rooms.all().iter().map(Vec::len).sorted().collect_vec();
        (sizes(&exchanged) == sizes(self))
            .then(|| Rooms { exchanges: self.exchanges + 1, ..exchanged })
    }

    fn split(&self, at: Cell, style: &RoomStyle, turns: &[Turn], rng: &mut Rng) -> Option<Self> {
        let room = self.room_of(at);
        let (one, other) = (*rng.choice(&room)?, *rng.choice(&room)?);
        let part = match style.shape {
            _ if one == other => return None,
            Shape::Rectangle => {
                let is_across = one.row.abs_diff(other.row) > one.column.abs_diff(other.column);
                let line = |cell: Cell| if is_across { cell.row } else { cell.column };
                let last = rng.i32(line(one).min(line(other))..line(one).max(line(other)));
                room.into_iter().filter(|&cell| line(cell) <= last).collect()
            }
            _ => nearer_part(&room, one, other, rng),
        };
        // Cells stay together if they are in the same images of the part, and hang together.
        let key = |cell: Cell| {
            let sides = turns.iter().map(|turn| part.contains(&turn.of_cell(cell, self.size)));
            (self.label(cell), sides.collect_vec())
        };
        let (keys, mut split) = (self.size.cells().map(key).collect_vec(), self.clone());
        split.labels.fill(OUTSIDE);
        for (index, first) in self.size.cells().enumerate() {
            let is_alike =
                |it: Cell| self.size.holds(it) && keys[self.size.index(it)] == keys[index];
            if split.labels[index] == OUTSIDE {
                for cell in Lattice::Square.flood(first, is_alike) {
                    split.labels[self.size.index(cell)] = index + 1;
                }
            }
        }
        Some(split)
    }

    fn with_path(
        &self,
        start: Cell,
        style: &RoomStyle,
        turns: &[Turn],
        rng: &mut Rng,
    ) -> Option<Self> {
        let is_free = |cell: Cell| self.size.holds(cell) && self.label(cell) == OUTSIDE;
        let path = paths::random(start, style.cells, is_free, rng)?;
        let mut more = self.clone();
        for (turn, label) in turns.iter().zip(self.size.area() + 1..) {
            for cell in &path {
                let index = self.size.index(turn.of_cell(*cell, self.size));
                if std::mem::replace(&mut more.labels[index], label) != OUTSIDE {
                    return None;
                }
            }
        }
        Some(more)
    }

    /// Numbered in order, if they have the style and the symmetry.
    fn finished(mut self, style: &RoomStyle, turns: &[Turn]) -> Option<Self> {
        let all: BTreeSet<Vec<Cell>> = self.all().into_iter().collect();
        for (room, label) in all.iter().zip(1..) {
            let image = |turn: &Turn| {
                room.iter().map(|&it| turn.of_cell(it, self.size)).sorted().collect_vec()
            };
            let is_whole = match style.shape {
                Shape::Rectangle => Size::around(room.iter().copied()).1.area() == room.len(),
                _ => {
                    Lattice::Square.flood(room[0], |it| room.binary_search(&it).is_ok()).len()
                        == room.len()
                }
            };
            if !is_whole
                || room.len() < style.fewest_cells
                || !turns.iter().all(|it| all.contains(&image(it)))
            {
                return None;
            }
            room.iter().for_each(|&cell| self.labels[self.size.index(cell)] = label);
        }
        Some(self)
    }
}

/// Two parts grow from two cells until they fill the room. This is the first.
fn nearer_part(room: &[Cell], one: Cell, other: Cell, rng: &mut Rng) -> BTreeSet<Cell> {
    let mut is_first = BTreeMap::from([(one, true), (other, false)]);
    let mut waiting = vec![one, other];
    while !waiting.is_empty() {
        let at = rng.usize(..waiting.len());
        let is_free = |it: &Cell| room.binary_search(it).is_ok() && !is_first.contains_key(it);
        match rng.choice(Lattice::Square.neighbours(waiting[at]).filter(is_free).collect_vec()) {
            Some(next) => {
                is_first.insert(next, is_first[&waiting[at]]);
                waiting.push(next);
            }
            None => _ = waiting.swap_remove(at),
        }
    }
    is_first.into_iter().filter(|it| it.1).map(|it| it.0).collect()
}
