//! Counting layouts by a search tree.
//!
//! The tree has each layout once, up to renaming the spare symbols. By Burnside's lemma, the
//! number of classes is the mean, over the turns that count, of the layouts that a turn leaves as
//! they are.

mod filler;
mod shares;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use filler::{Filler, Progress, Symbols};
pub use filler::{MOST_BLANKS, MOST_SYMBOLS};
use itertools::Itertools;

use super::Problem;
use super::faults::faults;
use super::judge::Judge;
use super::likeness::Likeness;
use super::rules::NumberedRules;
use crate::limits::Limits;
use crate::proof::tree::{self, Counted, Enumerator, Leaf, Plan, Shown, Sums};
use crate::proof::{Checker, Rejection, reject, require};

pub const METHOD: &str = "layouts/1";
/// Most sets have no more, and are counted twice as fast in arrays of this size.
const FEW_SYMBOLS: usize = 8;
/// Of the layouts that are to be shown. Only boards of hundreds of cells come near it.
const MOST_BYTES_KEPT: usize = 100 << 20;

/// For at most `N` symbols.
pub struct LayoutTree<'a, const N: usize> {
    rules: &'a NumberedRules<'a>,
    filler: Filler<N>,
    likeness: Likeness<'a>,
    /// For each turn of the likeness but the first, which changes nothing.
    turns: Vec<TurnRecord>,
}

#[derive(Default)]
struct TurnRecord {
    /// How many good layouts it leaves as they are.
    unchanged: AtomicU64,
    /// Whether it takes a good layout to one that breaks a rule.
    spoils: AtomicBool,
}

pub(crate) fn count(
    problem: &Problem,
    plan: &Plan,
    checker: &mut Checker,
) -> Result<Counted, Rejection> {
    let Problem::Count(rules) = problem else { reject!("only a count has a search tree") };
    rules.within_limits().map_err(Rejection::Wrong)?;
    let numbered = NumberedRules::with_rules(rules, &checker.limits)?;
    if numbered.alphabet.len() <= FEW_SYMBOLS {
        LayoutTree::<FEW_SYMBOLS>::new(&numbered, plan, &checker.limits)?.conclude(plan, checker)
    } else {
        LayoutTree::<MOST_SYMBOLS>::new(&numbered, plan, &checker.limits)?.conclude(plan, checker)
    }
}

impl<'a, const N: usize> LayoutTree<'a, N> {
    pub fn new(rules: &'a NumberedRules, plan: &Plan, limits: &Limits) -> Result<Self, Rejection> {
        plan.check(METHOD, &rules.given.iter().positions(Option::is_none).collect_vec())?;
        require!(rules.rules.set.cover.is_none(), "a tree says nothing about covers");
        let (filler, likeness) =
            (Filler::new(rules, &plan.order, limits)?, Likeness::new(rules, true));
        let turns = (1..likeness.turns()).map(|_| TurnRecord::default()).collect();
        Ok(LayoutTree { rules, filler, likeness, turns })
    }

    fn conclude(&self, plan: &Plan, checker: &mut Checker) -> Result<Counted, Rejection> {
        // A class has at most one layout for each turn.
        let room = checker.showing.most().saturating_mul(self.likeness.turns());
        let room = room.min(MOST_BYTES_KEPT / self.rules.given.len());
        let (counts, kept) = tree::count_leaves(self, plan.depth, room, checker)?;

        let counts_too = |turn: &TurnRecord| !turn.spoils.load(Ordering::Relaxed);
        let likeness = self.likeness.keeping(self.turns.iter().map(counts_too));
        let unchanged =
            |turn: &TurnRecord| counts_too(turn).then(|| turn.unchanged.load(Ordering::Relaxed));
        let sums = Sums { counts, unchanged: self.turns.iter().map(unchanged).collect() };
        let number = sums.classes();

        let classes = kept.iter().unique_by(|layout| likeness.form(layout));
        let shown = classes.take(checker.showing.of(number));
        checker.shown.extend(shown.map(|layout| Shown::Board(self.rules.board_of(layout))));
        let mut which = self.rules.rules.in_words()?;
        if number > 0 {
            which += &format!(", {}", likeness.in_words());
        }
        tree::conclusion(sums, "balanced layout", &which)
    }

    fn fill_rest(
        &self,
        progress: &Progress<N>,
        symbols: &mut Symbols,
        judge: &mut Judge,
        leaf: &mut Leaf<Vec<u8>>,
    ) -> Result<(), Rejection> {
        leaf.step()?;
        if progress.filled == self.filler.blanks.len() {
            return self.add_if_good(symbols, judge, leaf);
        }
        for symbol in 0..N {
            if let Some(next) = self.filler.after(progress, symbols, symbol) {
                symbols[progress.filled] = symbol as u8;
                self.fill_rest(&next, symbols, judge, leaf)?;
            }
        }
        Ok(())
    }

    fn add_if_good(
        &self,
        symbols: &Symbols,
        judge: &mut Judge,
        leaf: &mut Leaf<Vec<u8>>,
    ) -> Result<(), Rejection> {
        let set = &self.rules.rules.set;
        if self.turns.is_empty() && !set.has_rules() && !set.tetromino {
            leaf.add(|| self.layout(symbols));
            return Ok(());
        }
        let layout = self.layout(symbols);
        let is_scattered = set.tetromino && !faults(&self.rules.board_of(&layout), set).is_empty();
        if is_scattered || !judge.allows(&layout)? {
            return Ok(());
        }
        let Some(images) = self.likeness.image_for_each_turn(&layout) else {
            reject!("a turn of a layout does not keep the given cells");
        };
        for (image, turn) in images[1..].iter().zip(&self.turns) {
            if *image == images[0] {
                turn.unchanged.fetch_add(1, Ordering::Relaxed);
            } else if !turn.spoils.load(Ordering::Relaxed) && !judge.allows(image)? {
                turn.spoils.store(true, Ordering::Relaxed);
            }
        }
        leaf.add(|| layout);
        Ok(())
    }

    fn layout(&self, symbols: &Symbols) -> Vec<u8> {
        let mut layout: Vec<u8> = self.rules.given.iter().map(|it| it.unwrap_or(0) as u8).collect();
        for (blank, &symbol) in self.filler.blanks.iter().zip(symbols) {
            layout[blank.cell] = symbol;
        }
        layout
    }
}

impl<const N: usize> Enumerator for LayoutTree<'_, N> {
    type Node = (Progress<N>, Symbols);
    type Solution = Vec<u8>;

    fn roots(&self) -> Vec<Self::Node> {
        let symbols = std::array::from_fn(|slot| slot.saturating_sub(MOST_BLANKS) as u8);
        self.filler.start.iter().map(|&start| (start, symbols)).collect()
    }

    fn branches(&self, (progress, symbols): &Self::Node) -> Option<Vec<Self::Node>> {
        let branch = |symbol: usize| {
            let mut more = *symbols;
            more[progress.filled] = symbol as u8;
            Some((self.filler.after(progress, symbols, symbol)?, more))
        };
        (progress.filled < self.filler.blanks.len()).then(|| (0..N).filter_map(branch).collect())
    }

    fn count(&self, node: &Self::Node, leaf: &mut Leaf<Vec<u8>>) -> Result<(), Rejection> {
        let (progress, mut symbols) = *node;
        self.fill_rest(&progress, &mut symbols, &mut Judge::new(self.rules, &leaf.limits), leaf)
    }
}
