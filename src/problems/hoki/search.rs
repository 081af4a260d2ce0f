//! Looking for winning shots: a beam search that knows the queue.
//!
//! A landmark can be shot into an outline only if a tile stands behind it to stop the piece. So a
//! position is good where each unfilled outline has clear lanes to it with a backstop close behind.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use gridproof_check::grid::Cell;
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::game::{Game, Shot, launch};
use super::geometry::{ROWS, is_within, turned};
use super::pieces::{Effect, PIECE_KINDS};
use super::setup::StartingBoard;
use crate::base::watch::Stop;
use crate::engine::solvers::Context;
use crate::engine::solvers::threads::in_order;

const WIDTHS: [usize; 6] = [12, 24, 50, 100, 200, 400];
/// An attempt ends when so many shots in a row fill no outline.
const PATIENCE: usize = 30;
const FILLED: f64 = 6.0;
const UNREACHABLE: f64 = -30.0;

/// By direction, and by row as a shot in that direction sees it: a bit for each column with a tile.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Lanes([[u32; ROWS as usize]; 6]);

/// By row and column: the cell as each direction sees it.
static SEEN: LazyLock<Vec<[Cell; 6]>> = LazyLock::new(|| {
    iproduct!(0..ROWS, 0..32)
        .map(|(row, column)| [0, 1, 2, 3, 4, 5].map(|way| turned(Cell { row, column }, 6 - way)))
        .collect()
});

/// By kind of piece and turn: its cells before a shot in lane 1, and in lane 2.
static LAUNCHED: LazyLock<Vec<[Vec<Cell>; 2]>> = LazyLock::new(|| {
    iproduct!(0..PIECE_KINDS.len(), 0..6)
        .map(|(kind, turn)| [1, 2].map(|lane| launch(kind, lane, turn)))
        .collect()
});

fn seen(cell: Cell) -> [Cell; 6] {
    SEEN[(32 * cell.row + cell.column) as usize]
}

impl Lanes {
    fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut lanes = Lanes::default();
        cells.into_iter().for_each(|cell| lanes.add(cell));
        lanes
    }

    fn add(&mut self, cell: Cell) {
        self.0
            .iter_mut()
            .zip(seen(cell))
            .for_each(|(rows, cell)| rows[cell.row as usize] |= 1 << cell.column);
    }

    /// The column of the first tile that a shot meets in a row, or 32.
    fn first(&self, direction: usize, row: i32) -> i32 {
        self.0[direction].get(row as usize).map_or(32, |tiles| tiles.trailing_zeros() as i32)
    }

    fn readiness(&self, outline: Cell) -> f64 {
        let ready =
            seen(outline).into_iter().enumerate().map(|(direction, Cell { row, column })| {
                let behind = [0, -1, 1].map(|side| self.first(direction, row + side) - column);
                let room = behind[1..].iter().filter(|gap| **gap >= 0).count() as f64;
                let backstop =
                    behind.iter().filter(|gap| **gap > 0).min().map_or(32, |gap| *gap.max(&3));
                if behind[0] > 0 {
                    (0.1 + room * room) * (0.1 + 9.0 / f64::from(backstop * backstop))
                } else {
                    0.0
                }
            });
        ready.sum::<f64>().ln().max(UNREACHABLE)
    }

    fn rating(&self, unfilled: impl Iterator<Item = Cell>) -> f64 {
        let tiles: u32 = self.0[0].iter().map(|row| row.count_ones()).sum();
        unfilled.map(|outline| self.readiness(outline) - FILLED).sum::<f64>()
            - 0.02 * f64::from(tiles)
    }
}

#[derive(Clone)]
struct Position<'a> {
    game: Game<'a>,
    shots: Vec<Shot>,
    /// What the wasted pieces will cost, on the scale of a rating.
    waste: f64,
}

impl<'a> Position<'a> {
    fn after(&self, shot: Shot) -> Option<Position<'a>> {
        let mut position = self.clone();
        position.game.play(shot).ok()?;
        position.shots.push(shot);
        let is_costly = shot != Shot::Swap
            && !matches!(PIECE_KINDS[self.game.current.kind].effect, Effect::Inkblot(_));
        position.waste += if is_costly && position.game.landed.is_empty() { 0.15 } else { 0.0 };
        Some(position)
    }

    fn unfilled(&self) -> Vec<Cell> {
        let outlines = self.game.setup.outlines.iter().map(|(cell, _)| *cell);
        outlines.filter(|cell| !self.game.tiles.contains_key(cell)).collect()
    }

    fn lanes(&self) -> Lanes {
        Lanes::of(self.game.tiles.keys().copied())
    }

    /// The shots that look best. It takes every piece for a plain one; [`Game::play`] knows better.
    fn likely_shots(&self, most: usize) -> Vec<Shot> {
        let (lanes, unfilled, piece) = (self.lanes(), self.unfilled(), &self.game.current);
        let (mut shots, mut waste, mut met) = (Vec::new(), None, FxHashSet::default());
        for (direction, turn, lane) in iproduct!(0..6, 0..6, -2..=ROWS) {
            let shot =
                Shot::Fire { direction: direction as u8, lane: lane as i8, turn: turn as u8 };
            let parity = (lane - 1).rem_euclid(2);
            let cells = LAUNCHED[6 * piece.kind + turn][parity as usize]
                .iter()
                .map(|cell| cell.step(lane - 1 - parity, 0));
            let stops = cells
                .clone()
                .map(|cell| (lanes.first(direction, cell.row), cell.column))
                .filter(|(first, _)| *first < 32);
            let Some(steps) = stops.map(|(first, column)| (first - 1 - column) / 2).min() else {
                waste = waste.or(Some(shot).filter(|_| lane >= 1));
                continue;
            };
            let cells = cells.map(|cell| cell.step(0, 2 * steps));
            if !cells.clone().all(|cell| is_within(cell, 0)) {
                continue;
            }
            let (mut after, mut filled, mut is_safe) = (lanes, None, true);
            for (tile, cell) in cells.map(|cell| seen(cell)[(6 - direction) % 6]).enumerate() {
                if let Some(demanded) = self.game.outline(cell) {
                    (filled, is_safe) =
                        (Some(cell), is_safe && piece.landmark == Some((tile, demanded)));
                }
                after.add(cell);
            }
            if is_safe && met.insert(after.0[0]) {
                shots.push((
                    after.rating(unfilled.iter().copied().filter(|cell| Some(*cell) != filled)),
                    shot,
                ));
            }
        }
        shots
            .into_iter()
            .k_largest_by(most, |a, b| a.0.total_cmp(&b.0))
            .map(|(_, shot)| shot)
            .chain(waste)
            .collect()
    }
}

pub fn solve(setup: &StartingBoard, queue: u64, context: &Context) -> Result<Vec<Shot>, Stop> {
    let attempt =
        |width: usize, part: &Context| beam(Game::new(setup, queue), width, part, context);
    let found = in_order(WIDTHS.into_iter(), context, attempt, |shots| {
        shots.map_or(ControlFlow::Continue(()), ControlFlow::Break)
    });
    let none = Stop::GaveUp(
        "the search found no winning shots, though there may be some; try another --queue".into(),
    );
    found.ok_or_else(|| context.watch.ensure_running().err().unwrap_or(none))
}

fn beam(game: Game, width: usize, part: &Context, whole: &Context) -> Option<Vec<Shot>> {
    let (mut fewest, mut idle) = (game.unfilled(), 0);
    let mut layer = vec![Position { game, shots: Vec::new(), waste: 0.0 }];
    while idle < PATIENCE {
        if let Some(won) = layer.iter().find(|position| position.game.unfilled() == 0) {
            return Some(won.shots.clone());
        }
        let mut next = Vec::new();
        for position in layer
            .iter()
            .flat_map(|position| [Some(position.clone()), position.after(Shot::Swap)])
            .flatten()
        {
            part.watch.ensure_running().ok()?;
            next.extend(
                position
                    .likely_shots(4 + width / 25)
                    .into_iter()
                    .filter_map(|shot| position.after(shot)),
            );
        }
        let scored = next.into_iter().map(|position| {
            (position.lanes().rating(position.unfilled().into_iter()) - position.waste, position)
        });
        let best = scored.sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, position)| position);
        layer = best
            .unique_by(|position| {
                (
                    position.lanes().0[0],
                    position.game.stored.as_ref().map(|piece| (piece.kind, piece.landmark)),
                )
            })
            .take(width)
            .collect();
        let left = layer.iter().map(|position| position.game.unfilled()).min()?;
        (fewest, idle) = if left < fewest { (left, 0) } else { (fewest, idle + 1) };
        whole.watch.report(|| format!("{left} outlines to go"));
    }
    None
}
