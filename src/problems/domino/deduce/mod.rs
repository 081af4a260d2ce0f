//! Solving as a person would, by named deductions and without guessing.
//!
//! The rules and their four tiers follow Simon Tatham's Dominosa, widened to any shape and hand.
//! They look only at which cells make pairs, so they hold on every lattice.

mod basic;
mod candidates;
mod chains;
mod sets;
mod words;

pub use candidates::Candidates;
use serde::Serialize;
pub use words::{Explanation, explain};

/// How hard the deductions are that solve a puzzle without guessing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tier {
    /// A tile or a cell has one place left
    Trivial,
    /// Looking at a cell's neighbours, and at odd areas
    Basic,
    /// Sets of cells that reserve their tiles
    Hard,
    /// Sets with a double in them, and forcing chains
    Extreme,
}

impl Tier {
    /// The word that the command line and JSON use.
    pub fn name(self) -> &'static str {
        ["trivial", "basic", "hard", "extreme"][self as usize]
    }

    pub(crate) fn easier(self) -> Option<Tier> {
        [None, Some(Tier::Trivial), Some(Tier::Basic), Some(Tier::Hard)][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deduction {
    OnlyPlace,
    OnlyOption,
    ClaimedTile,
    Crowding,
    Stranding,
    Duplicate,
    Parity,
    Set,
    SetWithDouble,
    DoubleInSet,
    ChainRepeats,
    ChainStrands,
    EitherChain,
}

impl Deduction {
    pub fn tier(self) -> Tier {
        match self {
            Deduction::OnlyPlace | Deduction::OnlyOption => Tier::Trivial,
            Deduction::ClaimedTile
            | Deduction::Crowding
            | Deduction::Stranding
            | Deduction::Duplicate
            | Deduction::Parity => Tier::Basic,
            Deduction::Set => Tier::Hard,
            _ => Tier::Extreme,
        }
    }
}

/// One use of a rule, with the cells and tiles that it reasons about.
pub struct Step {
    rule: Deduction,
    cells: Vec<usize>,
    tiles: Vec<usize>,
    /// A trivial rule lays a tile on its pair. Any other rules its pairs out.
    pairs: Vec<usize>,
}

/// A way to look for deductions.
struct Technique {
    tier: Tier,
    /// How many tiles, cells, pairs or symbols there are to try it on.
    spots: fn(&Candidates) -> usize,
    /// Tries it on one of them, and says whether that made progress.
    try_at: fn(&mut Candidates, usize) -> bool,
}

const TECHNIQUES: [Technique; 10] = {
    const TILES: fn(&Candidates) -> usize = |candidates| candidates.tiles();
    const CELLS: fn(&Candidates) -> usize = |candidates| candidates.graph.cells.len();
    const HEXAGONS: fn(&Candidates) -> usize =
        |candidates| if candidates.has_colours { 0 } else { CELLS(candidates) };
    const PAIRS: fn(&Candidates) -> usize = |candidates| candidates.graph.pairs.len();
    const SYMBOLS: fn(&Candidates) -> usize = |candidates| candidates.symbols();
    const ONCE: fn(&Candidates) -> usize = |_| 1;
    [
        Technique { tier: Tier::Trivial, spots: TILES, try_at: basic::only_place },
        Technique { tier: Tier::Trivial, spots: CELLS, try_at: basic::only_option },
        Technique { tier: Tier::Basic, spots: CELLS, try_at: basic::claimed_tile },
        Technique { tier: Tier::Basic, spots: TILES, try_at: basic::crowding },
        Technique { tier: Tier::Basic, spots: HEXAGONS, try_at: basic::stranding },
        Technique { tier: Tier::Basic, spots: PAIRS, try_at: basic::duplicate },
        Technique { tier: Tier::Basic, spots: ONCE, try_at: basic::parity },
        Technique { tier: Tier::Hard, spots: SYMBOLS, try_at: sets::without_doubles },
        Technique { tier: Tier::Extreme, spots: SYMBOLS, try_at: sets::with_doubles },
        Technique { tier: Tier::Extreme, spots: ONCE, try_at: chains::chains },
    ]
};

impl Candidates<'_> {
    /// Deduces all that the rules up to a tier allow, going back to the easiest after any progress.
    /// Returns whether that solves the puzzle.
    pub fn deduce(&mut self, up_to: Tier) -> bool {
        self.apply(|tier| tier <= up_to);
        self.is_solved()
    }

    /// The cells at which the basic rules give a solver a first tile to lay.
    pub fn easy_starts(&mut self) -> Vec<usize> {
        self.apply(|tier| tier == Tier::Basic);
        let of_cells = (0..self.graph.cells.len()).map(|cell| self.options(cell));
        let pinned = of_cells.chain((0..self.tiles()).map(|tile| self.places(tile)));
        pinned
            .filter(|pairs| pairs.len() == 1)
            .map(|pairs| self.graph.pairs[usize::from(pairs[0])][0])
            .collect()
    }

    fn apply(&mut self, is_allowed: impl Fn(Tier) -> bool) {
        while !self.is_solved() && !self.is_broken() && !self.is_stopped() {
            let mut allowed = TECHNIQUES.iter().filter(|technique| is_allowed(technique.tier));
            if !allowed.any(|technique| self.sweep(technique)) {
                break;
            }
        }
    }

    fn sweep(&mut self, &Technique { tier, spots, try_at }: &Technique) -> bool {
        // An explanation should take the easiest step each time. Otherwise a whole sweep is quicker.
        let is_careful = self.steps.is_some() || tier > Tier::Basic;
        let mut progress = false;
        for spot in 0..spots(self) {
            progress |= try_at(self, spot);
            if progress && is_careful {
                break;
            }
        }
        progress
    }
}
