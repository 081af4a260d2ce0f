//! Local search for layouts: take a cell of a domino with too many places, and make its best swap.
//!
//! It keeps no list of recent swaps to avoid: such a tabu list finds boards no sooner.

use fastrand::Rng;

use super::flips::Flips;
use super::guide::{Guide, Marked, Steering};
use super::swaps::{Swaps, lanes_needed, may_rise};
use crate::base::watch::Watch;
use crate::problems::layout::rules::NumberedRules;

/// What a flip costs, in 64ths.
const FLIP_COST: i32 = 128;

/// One attempt.
pub struct Walk<'a> {
    pub numbered: &'a NumberedRules<'a>,
    /// A symbol for each cell, each symbol equally often.
    pub start: Vec<u8>,
    /// The cells that may change.
    pub free: Vec<usize>,
    /// Pairs that must show each domino once between them, or none.
    pub cover: &'a [usize],
    /// The flips at the start, if the cover is to have none.
    pub flips: Option<Flips>,
    /// For a repair, what it costs to have a cell differ from the given symbol, in 64ths.
    pub change_cost: Option<i32>,
    /// The designer's own rules.
    pub steering: Option<&'a Steering>,
    pub steps: usize,
    pub watch: &'a Watch,
}

impl Walk<'_> {
    /// The first balanced board that the steering is content with; or for a repair, the one with the fewest changes.
    pub fn run(self, rng: &mut Rng) -> Option<Vec<u8>> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            #[allow(unsafe_code)]
            // SAFETY: the processor has just said that it has AVX2.
            return unsafe { self.run_with_avx2(rng) };
        }
        self.run_at_width(rng)
    }

    /// The same integer code with wider vectors, so a seed gives the same boards on any machine.
    /// It scores swaps 1.3 to 2 times as fast at 36 symbols, and gains nothing up to 13.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn run_with_avx2(self, rng: &mut Rng) -> Option<Vec<u8>> {
        self.run_at_width(rng)
    }

    #[inline(always)]
    fn run_at_width(self, rng: &mut Rng) -> Option<Vec<u8>> {
        match lanes_needed(self.numbered.alphabet.len(), !self.cover.is_empty()) {
            ..=8 => self.walk::<8>(rng),
            9..=16 => self.walk::<16>(rng),
            17..=32 => self.walk::<32>(rng),
            33..=48 => self.walk::<48>(rng),
            _ => self.walk::<80>(rng),
        }
    }

    #[inline(always)]
    fn walk<const LANES: usize>(self, rng: &mut Rng) -> Option<Vec<u8>> {
        let Walk { numbered, start, free, cover, mut flips, change_cost, steering, steps, watch } =
            self;
        let mut guide = steering.map(|steering| Guide::new(steering, &start, &free, rng));
        // A step under rules can take far longer.
        let unwatched = if guide.is_some() { 15 } else { 255 };
        let mut swaps = Swaps::<LANES>::new(numbered, start, cover);
        let is_changed = |cell: usize, symbol: u8| {
            numbered.given[cell].is_some_and(|given| given != usize::from(symbol))
        };
        let mut best: Option<(usize, Vec<u8>)> = None;
        for step in 0..steps {
            if swaps.is_balanced()
                && flips.as_ref().is_none_or(Flips::are_gone)
                && guide.as_ref().is_none_or(Guide::is_content)
            {
                let changes = (0..swaps.symbol.len())
                    .filter(|&cell| is_changed(cell, swaps.symbol[cell]))
                    .count();
                if best.as_ref().is_none_or(|best| changes < best.0) {
                    best = Some((changes, swaps.symbol.clone()));
                }
                if changes == 0 {
                    break;
                }
            }
            if free.is_empty() || (step & unwatched == 0 && watch.ensure_running().is_err()) {
                break;
            }
            let mut cell = 0;
            for _ in 0..free.len() {
                cell = free[rng.usize(..free.len())];
                if swaps.is_in_excess(cell)
                    || guide.as_ref().is_some_and(|guide| guide.blames(cell))
                    || (is_changed(cell, swaps.symbol[cell]) && rng.u8(..4) == 0)
                    || flips.as_ref().is_some_and(|flips| flips.involve(cell, swaps.symbol[cell]))
                {
                    break;
                }
            }
            // What else a swap costs, in 64ths.
            let further = |(a, was_a): Marked, (b, was_b): Marked| {
                let changed = |cell, symbol| i32::from(is_changed(cell, symbol));
                let more_changes = || {
                    changed(a, was_b) + changed(b, was_a) - changed(a, was_a) - changed(b, was_b)
                };
                let more_flips = |flips: &Flips| flips.change((a, was_a), (b, was_b));
                change_cost.map_or(0, |weight| weight * more_changes())
                    + FLIP_COST * flips.as_ref().map_or(0, more_flips)
            };
            // A search with no further cost gets a loop of its own, with nothing more in it.
            let is_plain = change_cost.is_none() && flips.is_none();
            if let Some(guide) = &mut guide {
                let chosen = if is_plain {
                    guide.choose(&mut swaps, (cell, &free), |_, _| 0, rng)
                } else {
                    guide.choose(&mut swaps, (cell, &free), further, rng)
                };
                for [a, b] in chosen.into_iter().flatten() {
                    if let Some(flips) = &mut flips {
                        flips.swap((a, swaps.symbol[a]), (b, swaps.symbol[b]));
                    }
                    let change = swaps.change(a, b);
                    swaps.swap(a, b, change);
                }
                continue;
            }
            let own = swaps.symbol[cell];
            let salt = rng.u32(..) | 1;
            // Less than one unit of cost, so it only breaks ties.
            let noise = |other: usize| ((other as u32 + 1).wrapping_mul(salt) >> 26) as i32;
            let choice = if is_plain {
                swaps.best_partner(cell, &free, |other, _| noise(other))
            } else {
                swaps.best_partner(cell, &free, |other, theirs| {
                    noise(other) + further((cell, own), (other, theirs))
                })
            };
            let Some((other, change)) = choice else { continue };
            let theirs = swaps.symbol[other];
            let rise = change + ((further((cell, own), (other, theirs)) + 32) >> 6);
            if (0..rise).all(|_| may_rise(free.len(), rng)) {
                swaps.swap(cell, other, change);
                if let Some(flips) = &mut flips {
                    flips.swap((cell, own), (other, theirs));
                }
            }
        }
        best.map(|(_, symbols)| symbols)
    }
}
