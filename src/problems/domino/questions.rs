//! Check, generate and grade domino puzzles, and test a board for fairness.
//!
//! ```
//! use gridproof::domino::{Count, DominoPuzzle};
//! use gridproof::{Question, Settings, Verdict, Watch};
//!
//! let puzzle = DominoPuzzle::with_full_set("2102\n2102\n0011".parse()?);
//! let outcome = Count::new(puzzle).ask(&Settings::default(), &Watch::new())?;
//! let answer = outcome.answer.ok_or("the count was stopped")?;
//! assert_eq!(answer.proved().verdict, Verdict::Counted(answer.value().covers.len()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use gridproof_check::grid::{Board, Lattice, Size, Symmetry, Tile};

pub use super::answers::{Covers, Grade, Packing};
pub use super::cause::Cause;
pub use super::deduce::Tier;
pub use super::game::fairness::{GameLength, Policy, SeatRate, WinRates};
pub use super::game::{DuelResult, Placement, WinningReply};
pub use super::generate::Method;
pub use super::generated::{Generated, GradedPuzzle, NewPuzzles, NoPuzzle};
pub use super::plan::Difficulties;
pub use super::puzzle::DominoPuzzle;

/// Has the puzzle exactly one solution, and how hard is it?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Check {
    /// The board and the hand.
    pub puzzle: DominoPuzzle,
    /// Show the steps by which a person could solve it.
    pub(crate) with_steps: bool,
}

impl Check {
    /// Asks about this puzzle.
    pub fn new(puzzle: DominoPuzzle) -> Self {
        Check { puzzle, with_steps: false }
    }
}

/// How many solutions has the puzzle?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Count {
    /// The board and the hand.
    pub puzzle: DominoPuzzle,
    /// The most covers to give. At first it is `None`: all, unless there are more than 100,000.
    pub list: Option<usize>,
}

impl Count {
    /// Asks about this puzzle.
    pub fn new(puzzle: DominoPuzzle) -> Self {
        Count { puzzle, list: None }
    }
}

/// What is the most tiles of the hand that can lie on the board at once?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Pack {
    /// The board and the hand.
    pub puzzle: DominoPuzzle,
}

impl Pack {
    /// Asks about this puzzle.
    pub fn new(puzzle: DominoPuzzle) -> Self {
        Pack { puzzle }
    }
}

/// Makes as many puzzles as the settings ask for, each with exactly one solution.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Generate {
    /// What they lie on.
    pub shape: PuzzleShape,
    /// The shape of the cells. It is that of a given board if missing, and otherwise square.
    pub lattice: Option<Lattice>,
    /// The number of tiles. It is 17 if missing, or as many as a fixed shape takes.
    pub tiles: Option<usize>,
    /// The number of symbols in the set. It is 7 if missing, or the fewest that give enough tiles.
    pub symbols: Option<usize>,
    /// The very tiles that every puzzle has, all different. If it is empty, any of the set will do.
    pub hand: Vec<Tile>,
    /// The range for the product of the tiles' numbers of places.
    pub difficulty: Difficulties,
    /// The hardest tier of deductions that a solver needs. No certificate covers it.
    pub tier: Option<Tier>,
    /// Allows tiles that fit in only one place.
    pub allow_one_place: bool,
    /// How to search.
    pub method: Method,
    /// A designer's own rules, which each board obeys as a layout of the set's symbols.
    pub rules: crate::Rules,
    /// Draw the solutions.
    pub(crate) with_solutions: bool,
}

impl Generate {
    /// Asks for any puzzles on such a shape.
    pub fn new(shape: PuzzleShape) -> Self {
        Generate { shape, ..Generate::default() }
    }
}

/// What a generated puzzle lies on.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum PuzzleShape {
    /// A new shape for each puzzle, in which every cell has two neighbours or more.
    Any {
        /// The symmetry that it has at least.
        symmetry: Symmetry,
        /// A rectangle that it fits. It is 11x11 if missing, for up to 45 tiles on squares.
        fits: Option<Size>,
    },
    /// This board. Any symbols on it are kept.
    Given(Board),
    /// The rectangle of squares for the full set from 0-0 to the double of this number.
    Dominosa(usize),
}

impl Default for PuzzleShape {
    fn default() -> Self {
        PuzzleShape::Any { symmetry: Symmetry::None, fits: None }
    }
}

/// Who wins a deal to two players, with perfect play?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Duel {
    /// Every cell has a symbol.
    pub board: Board,
    /// The first player's tiles. The second has the rest of the set.
    pub hand: Vec<Tile>,
}

impl Duel {
    /// Asks about the deal that gives the first player this hand.
    pub fn new(board: Board, hand: Vec<Tile>) -> Self {
        Duel { board, hand }
    }
}

/// How often does each seat win, over random deals of the full set?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Fairness {
    /// Every cell has a symbol.
    pub board: Board,
    /// From 2 to 4.
    pub players: usize,
    /// The number of deals. It is 100 for perfect play if missing, and otherwise 10,000.
    pub deals: Option<usize>,
    /// How the players play. It is perfect for two if missing, and greedy for more.
    pub policy: Option<Policy>,
}

impl Fairness {
    /// Asks about games of so many players on this board.
    pub fn new(board: Board, players: usize) -> Self {
        Fairness { board, players, deals: None, policy: None }
    }
}
