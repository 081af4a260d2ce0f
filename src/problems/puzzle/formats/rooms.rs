//! Borders between cells, as links and files have them, and the rooms that they enclose.

use std::collections::BTreeSet;

use gridproof_check::grid::Size;
use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use crate::base::error::{Result, bail};
use crate::problems::puzzle::grid::{Grid, NOTHING};

pub const ROOM: &str = "room";
pub const WALL: &str = "wall";

/// Two cells that share a side, by their numbers in reading order.
pub type Pair = (usize, usize);

/// The pairs that lie side by side, and then those that lie one above the other.
pub fn pairs_by_way(size: Size) -> [Vec<Pair>; 2] {
    let (width, cells) = (size.width, 0..size.area());
    let across = cells.clone().filter(|cell| (cell + 1) % width != 0).map(|cell| (cell, cell + 1));
    [across.collect(), cells.skip(width).map(|cell| (cell - width, cell)).collect()]
}

/// In the order in which a layer has them.
pub fn pairs(size: Size) -> Vec<Pair> {
    pairs_by_way(size).concat().into_iter().sorted().collect()
}

#[derive(Debug, Clone)]
pub struct Borders {
    pub size: Size,
    pub parted: BTreeSet<Pair>,
}

impl Borders {
    /// Those between cells whose names differ.
    pub fn between(size: Size, names: &[impl PartialEq]) -> Self {
        let parted = pairs(size).into_iter().filter(|&(one, other)| names[one] != names[other]);
        Borders { size, parted: parted.collect() }
    }

    /// Those of a grid's rooms and walls.
    pub fn of(grid: &Grid) -> Self {
        let rooms = (0..grid.size.area()).map(|cell| grid.field(ROOM, cell)).collect_vec();
        let mut borders = Borders::between(grid.size, &rooms);
        let pairs = pairs(grid.size).into_iter().enumerate();
        borders.parted.extend(pairs.filter(|it| grid.field(WALL, it.0) != NOTHING).map(|it| it.1));
        borders
    }

    /// The same, if they enclose just the grid's rooms.
    pub fn round_rooms(grid: &Grid) -> Result<Self> {
        let names = (0..grid.size.area()).map(|cell| grid.field(ROOM, cell)).collect_vec();
        let borders = Borders::of(grid);
        if names.contains(&NOTHING) {
            bail!("borders cannot say that a cell is in no room");
        } else if borders.rooms().len() != names.iter().unique().count() {
            bail!("borders cannot say that a room has parts which do not touch");
        }
        Ok(borders)
    }

    /// The cells of each room. Both come in reading order.
    pub fn rooms(&self) -> Vec<Vec<usize>> {
        let mut joined = UnionFind::new(self.size.area());
        for (one, other) in pairs(self.size).into_iter().filter(|it| !self.parted.contains(it)) {
            joined.union(one, other);
        }
        let rooms = (0..self.size.area()).into_group_map_by(|&cell| joined.find_mut(cell));
        rooms.into_values().sorted().collect()
    }

    pub fn put_rooms(&self, grid: &mut Grid) {
        let mut fields = vec![String::new(); self.size.area()];
        for (room, number) in self.rooms().into_iter().zip(1..) {
            room.into_iter().for_each(|cell| fields[cell] = format!("{number}"));
        }
        grid.put(ROOM, fields);
    }

    /// The borders that the grid's rooms do not account for.
    pub fn put_walls(&self, grid: &mut Grid) {
        let field = |pair: Pair| {
            let is_inside = grid.field(ROOM, pair.0) == grid.field(ROOM, pair.1);
            if is_inside && self.parted.contains(&pair) { "1" } else { NOTHING }.to_owned()
        };
        let fields = pairs(self.size).into_iter().map(field).collect();
        grid.put(WALL, fields);
    }

    /// Where the editor shows a room's number: in the highest of its leftmost cells.
    pub fn corner_of(&self, room: &[usize]) -> usize {
        room.iter().copied().min_by_key(|cell| cell % self.size.width).unwrap_or_default()
    }
}
