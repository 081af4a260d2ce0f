//! Trying every way to lay a puzzle's pieces. SAT proofs of such counts are far longer than this.
//!
//! The first open cell either stays bare, or is the first cell of a piece. So each way to lay the
//! pieces, as often as their lines say and with no overlap, comes up exactly once.

use super::{Demands, Solution};
use crate::grid::Cell;
use crate::limits::{Limits, Stop};
use crate::proof::{Rejection, reject, require};
use crate::rules::tree::Kind;
use crate::rules::{Evaluator, Rules};

pub const METHOD: &str = "tilings/1";
/// The limits are also looked at before each tiling is shown.
pub const STEPS_BETWEEN_POLLS: u64 = 1 << 14;

/// A set of cells. Bit i is the cell that comes at i in the order.
type Cells = u128;

pub struct Tiler {
    pub board: Cells,
    pub pieces: Vec<Piece>,
    /// By first cell, and then by piece.
    pub places: Vec<Vec<Vec<Place>>>,
    /// The cells that can be bare, for all that is known with nothing laid.
    pub may_be_bare: Cells,
    /// How many cells are left by the pieces that have to be laid. `None` if those cannot fit.
    pub spare: Option<usize>,
    /// The given values that are not 0.
    fixed: Solution,
}

pub struct Piece {
    /// `usize::MAX` stands for any number of times.
    pub times: usize,
    /// How many of the spare cells it takes: all its own if it need not be laid, and else none.
    pub cost: usize,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub cells: Cells,
    variable: usize,
}

/// A tiling in the making.
struct Laying<'a, Failure> {
    /// How often each piece can still be laid.
    left: Vec<usize>,
    laid: Vec<usize>,
    steps: u64,
    limits: &'a Limits,
    visit: &'a mut dyn FnMut(Solution) -> Result<(), Failure>,
}

impl Tiler {
    /// The rules that every tiling obeys.
    pub fn rules_kept(rules: &Rules) -> Vec<usize> {
        // The language adds them for the pieces, so they have the pieces' places in the files.
        let pieces = rules.layers.iter().filter(|layer| layer.piece_name().is_some());
        let is_of_piece = |&rule: &usize| {
            let span = &rules.rules[rule].span;
            let mut spans = pieces.clone().map(|piece| &piece.span);
            spans.any(|it| std::sync::Arc::ptr_eq(&it.file, &span.file) && it.bytes == span.bytes)
        };
        (0..rules.rules.len()).filter(is_of_piece).collect()
    }

    /// Rejects demands for which trying the tilings would not be trying everything.
    pub fn ensure_suits(demands: &Demands) -> Result<(), Rejection> {
        let instance = &demands.instance;
        let kept = Tiler::rules_kept(&instance.rules);
        require!(!kept.is_empty(), "the puzzle has no pieces to lay");
        require!(
            kept.iter().all(|rule| demands.rules.contains(rule)),
            "trying the tilings relies on a rule of the pieces that is not in force"
        );
        for (variable, fixed) in instance.variables.iter().zip(&demands.fixed) {
            let is_piece = instance.rules.layers[variable.layer].piece_name().is_some();
            require!(is_piece == fixed.is_none(), "the pieces are not all that is unknown");
        }
        require!(
            instance.board.cells().count() <= Cells::BITS as usize,
            "tilings are tried only on boards of up to {} cells",
            Cells::BITS
        );
        Ok(())
    }

    /// `order` is as in [`super::NoMore::Tilings`].
    pub fn new(demands: &Demands, order: &[usize], limits: &Limits) -> Result<Self, Rejection> {
        Tiler::ensure_suits(demands)?;
        let instance = &demands.instance;
        let cells: Vec<Cell> = instance.board.cells().collect();
        let mut bits = vec![0; cells.len()];
        require!(order.len() == cells.len(), "the order does not have each cell once");
        for (at, &number) in order.iter().enumerate() {
            match bits.get_mut(number) {
                Some(bit @ 0) => *bit = 1 << at,
                _ => reject!("the order does not have each cell once"),
            }
        }
        let bit_of = |cell: &Cell| bits[cells.partition_point(|other| other < cell)];

        let board: Cells = bits.iter().sum();
        let mut tiler = Tiler {
            board,
            pieces: Vec::new(),
            places: vec![Vec::new(); cells.len()],
            may_be_bare: board,
            spare: Some(cells.len()),
            fixed: Solution::of(&demands.fixed),
        };
        for (layer, declared) in instance.layers.iter().zip(&instance.rules.layers) {
            if let Kind::Piece { times, .. } = declared.kind {
                let place = |variable: usize| {
                    let cells = instance.variables[variable].place.cells().iter().map(bit_of).sum();
                    Place { cells, variable }
                };
                tiler.add_piece(times, layer.variables.clone().map(place).collect());
            }
        }
        if tiler.spare.is_some_and(|spare| spare > 0) {
            tiler.find_cells_to_cover(demands, limits)?;
        }
        Ok(tiler)
    }

    fn add_piece(&mut self, times: Option<usize>, places: Vec<Place>) {
        // A piece with no place is as good as one that is larger than the board.
        let area = places.first().map_or(usize::MAX, |place| place.cells.count_ones() as usize);
        let needed = area.saturating_mul(times.unwrap_or(0));
        self.spare = self.spare.and_then(|spare| spare.checked_sub(needed));
        for by_piece in &mut self.places {
            by_piece.push(Vec::new());
        }
        for place in places {
            self.places[place.cells.trailing_zeros() as usize][self.pieces.len()].push(place);
        }
        self.pieces.push(match times {
            Some(times) => Piece { times, cost: 0 },
            None => Piece { times: usize::MAX, cost: area },
        });
    }

    /// A cell has to be covered if a rule is broken as soon as no piece lies there.
    fn find_cells_to_cover(&mut self, demands: &Demands, limits: &Limits) -> Result<(), Rejection> {
        let mut evaluator = Evaluator::new(&demands.instance, limits);
        let kept = Tiler::rules_kept(&demands.instance.rules);
        for cell in (0..self.places.len()).map(|at| 1 << at) {
            let mut board = demands.fixed.clone();
            for place in self.places.iter().flatten().flatten() {
                if place.cells & cell != 0 {
                    board[place.variable] = Some(0);
                }
            }
            for &rule in demands.rules.iter().filter(|rule| !kept.contains(rule)) {
                if evaluator.holds(rule, &board)? == Some(false) {
                    self.may_be_bare &= !cell;
                    break;
                }
            }
        }
        Ok(())
    }

    /// Shows each tiling to `visit`, until that fails.
    pub fn each<Failure: From<Stop>>(
        &self,
        limits: &Limits,
        visit: &mut dyn FnMut(Solution) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let Some(spare) = self.spare else { return Ok(()) };
        let left = self.pieces.iter().map(|piece| piece.times).collect();
        self.fill(
            self.board,
            spare,
            &mut Laying { left, laid: Vec::new(), steps: 0, limits, visit },
        )
    }

    /// The `open` cells are as many as the `spare` ones and those of the pieces that still have to
    /// be laid. So once none is open, all those are laid.
    fn fill<Failure: From<Stop>>(
        &self,
        open: Cells,
        spare: usize,
        laying: &mut Laying<Failure>,
    ) -> Result<(), Failure> {
        laying.steps += 1;
        if open == 0 || laying.steps.is_multiple_of(STEPS_BETWEEN_POLLS) {
            laying.limits.ensure_running()?;
        }
        if open == 0 {
            let mut tiling = self.fixed.clone();
            tiling.0.extend(laying.laid.iter().map(|&variable| (variable, 1)));
            tiling.0.sort_unstable();
            return (laying.visit)(tiling);
        }
        let first = open.trailing_zeros() as usize;
        for (piece, places) in self.places[first].iter().enumerate() {
            let cost = self.pieces[piece].cost;
            if laying.left[piece] == 0 || cost > spare {
                continue;
            }
            laying.left[piece] -= 1;
            for place in places {
                if place.cells & !open == 0 {
                    laying.laid.push(place.variable);
                    self.fill(open & !place.cells, spare - cost, laying)?;
                    laying.laid.pop();
                }
            }
            laying.left[piece] += 1;
        }
        if spare > 0 && self.may_be_bare & (1 << first) != 0 {
            self.fill(open & !(1 << first), spare - 1, laying)?;
        }
        Ok(())
    }
}
