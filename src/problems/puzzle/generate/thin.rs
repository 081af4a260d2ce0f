//! Taking away the clues that a puzzle with one solution can do without.

use itertools::Itertools;

use super::draft::{Draft, Filling, Maker, Spot};
use super::plan::Placing;
use crate::base::watch::Stop;
use crate::problems::puzzle::hints::Grade;

/// A way to tell the player less.
enum Saving {
    /// A clue and its images go.
    Remove(Vec<Spot>),
    /// A clue becomes a `?`.
    Hide(Spot),
}

impl Draft {
    fn with(&self, savings: &[Saving]) -> Draft {
        let mut draft = self.clone();
        for saving in savings {
            match saving {
                Saving::Remove(spots) => spots.iter().for_each(|it| _ = draft.clues.remove(it)),
                Saving::Hide(spot) => {
                    _ = draft.clues.entry(spot.clone()).and_modify(|it| *it = None)
                }
            }
        }
        draft
    }
}

impl Maker<'_> {
    /// Goes on while a player of this grade can solve the draft. Says if there was anything to try.
    pub fn thin(
        &mut self,
        draft: &mut Draft,
        filling: &Filling,
        player: Grade,
    ) -> Result<bool, Stop> {
        let mut waiting = self.candidates(draft);
        let has_any = !waiting.is_empty();
        // At first nearly all can go, so they are tried in batches.
        let mut batch = waiting.len().div_ceil(4);
        while !waiting.is_empty() {
            let rest = waiting.split_off(batch.min(waiting.len()));
            let less = draft.with(&waiting);
            if self.doubts((&less, filling), player, 0)?.is_some()
                && self.solves(filling, &self.plan.with_looks, &less)?
            {
                *draft = less;
                waiting.clear();
                batch += usize::from(self.rng.bool());
            } else if waiting.len() > 1 {
                batch = waiting.len() / 2;
            } else {
                waiting.clear();
                batch = 1;
            }
            waiting.extend(rest);
        }
        Ok(has_any)
    }

    /// Given values come first, since a genre that has clues too is about those.
    fn candidates(&mut self, draft: &Draft) -> Vec<Saving> {
        let mut all = Vec::new();
        for spot in draft.clues.keys() {
            let (style, orbit) = (&self.plan.clues[spot.style], self.orbit(spot));
            if style.placing == Some(Placing::AsNeeded) && !style.stays && orbit[0] == *spot {
                all.push((usize::from(!style.is_given), Saving::Remove(orbit)));
            }
            if style.may_hide {
                all.push((2, Saving::Hide(spot.clone())));
            }
        }
        self.rng.shuffle(&mut all);
        all.into_iter().sorted_by_key(|(rank, _)| *rank).map(|(_, saving)| saving).collect()
    }
}
