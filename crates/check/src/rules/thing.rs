//! The values that rules speak of, once they are fully known.

use std::sync::Arc;

use itertools::Itertools;

use crate::grid::{Board, Cell};

/// One of the two ways along an axis of the lattice. Onward is to the right or down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Direction {
    pub axis: usize,
    pub is_onward: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Thing {
    Truth(bool),
    /// A symbol is the number of its character. Types keep the two apart.
    Number(i64),
    /// It may be off the board.
    Cell(Cell),
    /// The cells on its two sides, in reading order. One may be off the board.
    Edge([Cell; 2]),
    /// All the cells that meet there, on the board or off it, in reading order.
    Corner(Arc<[Cell]>),
    Direction(Direction),
    /// In canonical form.
    Shape(Arc<Board>),
    List(Arc<[Thing]>),
}

impl Thing {
    pub fn symbol(symbol: char) -> Thing {
        Thing::Number(u32::from(symbol).into())
    }

    pub fn list(things: impl IntoIterator<Item = Thing>) -> Thing {
        Thing::List(things.into_iter().collect())
    }

    pub fn of_cells(cells: impl IntoIterator<Item = Cell>) -> Thing {
        Thing::list(cells.into_iter().map(Thing::Cell))
    }

    pub fn edge(one: Cell, other: Cell) -> Thing {
        Thing::Edge([one.min(other), one.max(other)])
    }

    /// As a place for an unknown, a list is the same in any order and with any repeats.
    pub fn as_place(&self) -> Thing {
        match self {
            Thing::List(things) if !self.is_in_order() => {
                Thing::list(things.iter().map(Thing::as_place).sorted().dedup())
            }
            other => other.clone(),
        }
    }

    /// Whether it is its own place.
    pub(super) fn is_in_order(&self) -> bool {
        let Thing::List(things) = self else { return true };
        things.is_sorted_by(|one, next| one < next) && things.iter().all(Thing::is_in_order)
    }

    /// The cells that it is made of or lies between, on the board or off it.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Thing::Cell(cell) => vec![*cell],
            Thing::Edge(cells) => cells.to_vec(),
            Thing::Corner(cells) => cells.to_vec(),
            Thing::List(things) => things.iter().flat_map(Thing::cells).collect(),
            _ => Vec::new(),
        }
    }

    /// What an area keeps of a member of its group: the cell, if the list has just one.
    pub(super) fn lone_cell(&self) -> Option<Thing> {
        match self {
            Thing::List(cells) if cells.len() == 1 => Some(cells[0].clone()),
            _ => None,
        }
    }

    /// The place that this one becomes when each cell goes somewhere else, as under a turn.
    pub fn moved(&self, to: &impl Fn(Cell) -> Cell) -> Thing {
        match self {
            Thing::Cell(cell) => Thing::Cell(to(*cell)),
            Thing::Edge([one, other]) => Thing::edge(to(*one), to(*other)),
            Thing::Corner(cells) => Thing::Corner(cells.iter().map(|&c| to(c)).sorted().collect()),
            Thing::List(things) => Thing::list(things.iter().map(|thing| thing.moved(to)).sorted()),
            other => other.clone(),
        }
    }

    /// How many things it holds, with itself.
    pub(super) fn size(&self) -> usize {
        match self {
            Thing::List(things) => 1 + things.iter().map(Thing::size).sum::<usize>(),
            Thing::Shape(shape) => 1 + shape.size().area(),
            _ => 1,
        }
    }
}
