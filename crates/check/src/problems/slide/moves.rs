//! The states of a tray, and the moves between them.
//!
//! A state has a byte for each piece: the square of its corner. The target comes first. Like pieces
//! are next to each other, in rising order of their squares, so swapping them gives the same state.

use std::collections::VecDeque;
use std::ops::Range;

use itertools::Itertools;

use super::rules::{DIRECTIONS, Level, MOST_SQUARES, Metric, Piece};
use crate::grid::{Cell, Size};
use crate::proof::moves::Moves;
use crate::proof::states::CheckedMoves;

/// What lies between the target and its goal, on a tray with no other piece.
#[derive(Debug, Clone)]
pub struct WayToGoal {
    /// The fewest moves that the target needs.
    pub moves: usize,
    /// The squares that it has to cover at some time, however it goes.
    pub passed: Squares,
}

/// A set of squares, with a bit for each.
pub type Squares = u128;

/// Pieces of one shape.
struct LikePieces {
    /// Their places in a state.
    numbers: Range<usize>,
    /// By corner: the squares that such a piece covers. There are none where it has no room.
    covers: [Squares; 256],
    /// By corner and direction: the corner after one step, if there is room for the piece.
    steps: [[Option<u8>; 4]; 256],
    /// Those in which it may go.
    directions: Vec<usize>,
}

pub struct TrayMoves<'a> {
    level: &'a Level,
    /// In the order of a state.
    pub pieces: Vec<Piece>,
    groups: Vec<LikePieces>,
    goal: u8,
    /// By the target's square. There is none where the walls or its rail keep it from the goal.
    pub ways_to_goal: Vec<Option<WayToGoal>>,
}

fn squares(level: &Level, cells: impl Iterator<Item = Cell>) -> Squares {
    cells.fold(0, |all, cell| all | 1 << level.board.size().index(cell))
}

impl LikePieces {
    fn new(level: &Level, piece: &Piece, numbers: Range<usize>) -> Self {
        let (size, mut covers, mut steps) = (level.board.size(), [0; 256], [[None; 4]; 256]);
        for corner in size.cells().filter(|&corner| level.has_room(piece, corner)) {
            covers[size.index(corner)] = squares(level, piece.at(corner));
            steps[size.index(corner)] = DIRECTIONS.map(|(down, right)| {
                let next = corner.step(down, right);
                level.has_room(piece, next).then(|| size.index(next) as u8)
            });
        }
        let directions = DIRECTIONS.iter().positions(|&it| level.may_go(piece, it)).collect();
        LikePieces { numbers, covers, steps, directions }
    }

    /// The corner after one step, if the piece can make it.
    fn step(&self, corner: u8, direction: usize, others: Squares) -> Option<u8> {
        let next = self.steps[usize::from(corner)][direction]?;
        (self.covers[usize::from(next)] & others == 0).then_some(next)
    }

    /// Shows the corners that one move can take a piece to, as [`Level::reach`] does.
    fn reach(&self, from: u8, others: Squares, metric: Metric, mut reached: impl FnMut(u8)) {
        // On a rail, every path is straight.
        if metric != Metric::Path || self.directions.len() < DIRECTIONS.len() {
            for &direction in &self.directions {
                let mut corner = from;
                while let Some(next) = self.step(corner, direction, others) {
                    reached(next);
                    if metric == Metric::Step {
                        break;
                    }
                    corner = next;
                }
            }
            return;
        }
        let mut seen: Squares = 1 << from;
        let mut waiting = seen;
        while waiting != 0 {
            let corner = waiting.trailing_zeros() as u8;
            waiting &= waiting - 1;
            for direction in 0..DIRECTIONS.len() {
                if let Some(next) = self.step(corner, direction, others)
                    && seen & 1 << next == 0
                {
                    seen |= 1 << next;
                    waiting |= 1 << next;
                    reached(next);
                }
            }
        }
    }
}

impl<'a> TrayMoves<'a> {
    /// Needs a level that is within the limits.
    pub fn new(level: &'a Level) -> Self {
        let (pieces, mut groups, mut first) = (level.pieces(), Vec::new(), 0);
        for like in pieces.chunk_by(Piece::is_like) {
            groups.push(LikePieces::new(level, &like[0], first..first + like.len()));
            first += like.len();
        }
        let goal = level.board.size().index(level.goal) as u8;
        TrayMoves { level, ways_to_goal: ways_to_goal(level, &pieces[0]), pieces, groups, goal }
    }

    /// The squares that the pieces cover.
    pub fn taken(&self, state: &[u8]) -> Squares {
        let mut taken = 0;
        for group in &self.groups {
            for &corner in &state[group.numbers.clone()] {
                taken |= group.covers[usize::from(corner)];
            }
        }
        taken
    }

    /// Puts each run of like pieces in rising order.
    pub fn sort(&self, state: &mut [u8]) {
        for group in &self.groups {
            state[group.numbers.clone()].sort_unstable();
        }
    }
}

/// Gives one of some corners in rising order a new value, and keeps the order. Returns its place.
fn replace(corners: &mut [u8], mut at: usize, new: u8) -> usize {
    while at > 0 && corners[at - 1] > new {
        corners[at] = corners[at - 1];
        at -= 1;
    }
    while at + 1 < corners.len() && corners[at + 1] < new {
        corners[at] = corners[at + 1];
        at += 1;
    }
    corners[at] = new;
    at
}

/// Every move can be made backwards, so a breadth-first walk from the goal gives the moves to it.
fn ways_to_goal(level: &Level, target: &Piece) -> Vec<Option<WayToGoal>> {
    let size = level.board.size();
    let mut ways = vec![None; size.area()];
    let mut waiting = VecDeque::new();
    if level.has_room(target, level.goal) {
        waiting.push_back((level.goal, 0));
    }
    while let Some((corner, moves)) = waiting.pop_front() {
        if ways[size.index(corner)].is_some() {
            continue;
        }
        let passed = cells_to_pass(level, target, corner);
        ways[size.index(corner)] = Some(WayToGoal { moves, passed });
        for next in level.reach(target, corner, |_| true) {
            waiting.push_back((next, moves + 1));
        }
    }
    ways
}

/// A target on a rail covers the whole stretch from here to the goal. Of any other, only the cells
/// at the goal are certain.
fn cells_to_pass(level: &Level, target: &Piece, from: Cell) -> Squares {
    let is_on_a_rail = DIRECTIONS.iter().any(|&direction| !level.may_go(target, direction));
    let far_end = if is_on_a_rail { from } else { level.goal };
    let (first, stretch) = Size::around([far_end, level.goal].into_iter());
    let corners = stretch.cells().map(|offset| first.step(offset.row, offset.column));
    squares(level, corners.flat_map(|corner| target.at(corner)))
}

impl Moves for TrayMoves<'_> {
    fn start(&self) -> Vec<u8> {
        let size = self.level.board.size();
        self.pieces.iter().map(|piece| size.index(piece.corner) as u8).collect()
    }

    fn moves(&self, state: &[u8], next: &mut dyn FnMut(&[u8])) {
        let (taken, mut room) = (self.taken(state), [0; MOST_SQUARES]);
        let moved = &mut room[..state.len()];
        moved.copy_from_slice(state);
        for group in &self.groups {
            for (mut at, &from) in state[group.numbers.clone()].iter().enumerate() {
                // A piece is not in its own way.
                let others = taken & !group.covers[usize::from(from)];
                group.reach(from, others, self.level.metric, |corner| {
                    at = replace(&mut moved[group.numbers.clone()], at, corner);
                    next(moved);
                });
                replace(&mut moved[group.numbers.clone()], at, from);
            }
        }
    }

    fn is_won(&self, state: &[u8]) -> bool {
        state[0] == self.goal
    }

    /// The target makes its own moves, and each piece on a cell that it has to pass makes one at least.
    fn least_left(&self, state: &[u8]) -> Option<usize> {
        let way = self.ways_to_goal[usize::from(state[0])].as_ref()?;
        let mut pieces_in_the_way = 0;
        for group in &self.groups[1..] {
            for &corner in &state[group.numbers.clone()] {
                pieces_in_the_way +=
                    usize::from(group.covers[usize::from(corner)] & way.passed != 0);
            }
        }
        Some(way.moves + pieces_in_the_way)
    }
}

impl CheckedMoves for TrayMoves<'_> {
    /// Pieces that overlap or are out of order do no harm: no true line of play gets to such a state.
    fn is_state(&self, state: &[u8]) -> bool {
        self.groups.iter().all(|group| {
            state[group.numbers.clone()]
                .iter()
                .all(|&corner| group.covers[usize::from(corner)] != 0)
        })
    }
}
