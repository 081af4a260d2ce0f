//! Annealing for shapes: start from a solid block and change it, never letting it fall apart.

use fastrand::Rng;
use gridproof_check::grid::{BLANK, Board};
use itertools::Itertools;

use super::block::{Block, starting_frames};
use super::draft::ShapeDraft;
use super::placed;
use super::steering::broken_cases;
use crate::base::watch::Watch;
use crate::engine::solvers::Context;
use crate::problems::shape::frame::Frame;
use crate::problems::shape::{OwnRules, ShapeRules};

/// Steps in one attempt, for each square that can change.
const STEPS: usize = 400;
/// The same, once a designer's rules are heeded too.
const STEPS_UNDER_RULES: usize = 60;
const HOT: f64 = 0.55;
const COLD: f64 = 0.08;

/// Makes shapes that meet the rules.
pub struct ShapeAnnealer<'a> {
    rules: &'a ShapeRules,
    frames: Vec<Frame>,
}

impl<'a> ShapeAnnealer<'a> {
    pub fn new(rules: &'a ShapeRules) -> Self {
        ShapeAnnealer { rules, frames: starting_frames(rules) }
    }

    /// One attempt from a fresh start.
    pub fn attempt(&self, context: &Context) -> Option<Board> {
        let (rules, mut rng) = (self.rules, context.rng());
        let Block { corner, size, free, required } = Block::among(&self.frames, rules, &mut rng)?;
        let mut block = Board::empty(rules.lattice, size);
        free.iter().flatten().chain(&required).for_each(|&cell| block.set(cell, BLANK));
        let start = block.pieces().into_iter().max_by_key(|piece| piece.len())?;
        let mut draft = ShapeDraft::new(rules.lattice, start, size, rules.no_holes);
        let free = free
            .iter()
            .map(|orbit| orbit.iter().map(|&cell| draft.square(cell)).collect())
            .collect_vec();
        let target = AnnealTarget { rules, was_cell: &[], moves: 0 };
        target.anneal(&mut draft, &free, &mut rng, &context.watch)?;
        Some(placed(corner, rules, &draft.board())).filter(|shape| rules.fault(shape).is_none())
    }
}

/// What annealing works towards.
pub struct AnnealTarget<'a> {
    pub rules: &'a ShapeRules,
    /// For a repair: the squares of the old shape, of which `moves` may be given up.
    pub was_cell: &'a [bool],
    pub moves: usize,
}

impl AnnealTarget<'_> {
    /// Toggles groups of `free` squares until the target is met or the steps run out.
    pub fn anneal(
        &self,
        draft: &mut ShapeDraft,
        free: &[Vec<usize>],
        rng: &mut Rng,
        watch: &Watch,
    ) -> Option<()> {
        self.cool(draft, free, None, rng, watch)?;
        match self.rules.own_rules().ok()? {
            Some(own) => self.cool(draft, free, Some(&own), rng, watch),
            None => Some(()),
        }
    }

    fn cool(
        &self,
        draft: &mut ShapeDraft,
        free: &[Vec<usize>],
        own: Option<&OwnRules>,
        rng: &mut Rng,
        watch: &Watch,
    ) -> Option<()> {
        let limits = watch.limits();
        let broken = |draft: &ShapeDraft| {
            own.map_or(Some(0), |own| broken_cases(own, &draft.board(), &limits))
        };
        let runs = self.rules.run_range();
        let (least, most) = (*runs.start() as i32, *runs.end() as i32);
        let cost = |draft: &ShapeDraft, moved: i32| {
            let runs = draft.runs();
            let tips = if self.rules.no_tips { draft.tips } else { 0 };
            (draft.cells - self.rules.cells as i32).abs()
                + (least - runs).max(runs - most).max(0)
                + tips
                + 3 * (moved - self.moves as i32).max(0)
        };
        let was_cell = |square: usize| self.was_cell.get(square) == Some(&true);
        let mut moved = (0..self.was_cell.len())
            .filter(|&square| was_cell(square) && !draft.has(square))
            .count() as i32;
        let mut now = cost(draft, moved) + broken(draft)?;
        let scale = free.iter().map(Vec::len).max().unwrap_or(1) as f64;
        let steps = free.len() * if own.is_some() { STEPS_UNDER_RULES } else { STEPS };
        let mut toggled = Vec::new();
        for step in 0..steps {
            if now == 0 || (step % 4096 == 0 && watch.ensure_running().is_err()) {
                break;
            }
            let mut is_safe = true;
            let mut moved_then = moved;
            toggled.clear();
            // Two groups at once can keep the number of cells as it is.
            for _ in 0..rng.u8(1..=2) {
                let mut picks = std::iter::repeat_with(|| &free[rng.usize(..free.len())]).take(8);
                let near = picks.find(|group| draft.degree(group[0]) > 0);
                for &square in near.into_iter().flatten() {
                    is_safe &= draft.is_safe(square);
                    draft.toggle(square);
                    moved_then +=
                        i32::from(was_cell(square)) * if draft.has(square) { -1 } else { 1 };
                    toggled.push(square);
                }
            }
            let mut then = cost(draft, moved_then);
            let heat = || scale * (HOT + (COLD - HOT) * step as f64 / steps as f64);
            let mut chance = None;
            let mut is_bearable = |then: i32| {
                then <= now
                    || *chance.get_or_insert_with(|| rng.f64())
                        < (f64::from(now - then) / heat()).exp()
            };
            // The rules are slow to work out, so they are asked last.
            let is_possible = is_bearable(then) && (is_safe || draft.is_sound());
            if is_possible {
                then += broken(draft)?;
            }
            if is_possible && is_bearable(then) {
                (now, moved) = (then, moved_then);
            } else {
                toggled.iter().for_each(|&square| draft.toggle(square));
            }
        }
        (now == 0 && draft.is_sound()).then_some(())
    }
}
