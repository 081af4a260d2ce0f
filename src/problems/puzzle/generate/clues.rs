//! Putting clues into a draft so that a solution still obeys it. Only the evaluator knows what a
//! clue means, so values are tried, many at a time.

use std::collections::BTreeSet;

use gridproof_check::grid::{Cell, Lattice};
use gridproof_check::rules::Thing;
use itertools::Itertools;

use super::draft::{Draft, Fault, Filling, Maker, Spot, is_near};
use super::plan::Placing;
use crate::base::watch::Stop;

/// So many of a clue's choices are tried in a random order, and any others after them.
const MOST_SHUFFLED: usize = 24;
/// The cells that are tried for a clue that mends one fault.
const TRIES_PER_FAULT: usize = 4;

impl Maker<'_> {
    /// Gives a value to each `?`, and puts a clue on each free spot `near` a cell, or anywhere.
    pub fn fill(
        &mut self,
        draft: &mut Draft,
        filling: &Filling,
        near: Option<(Cell, u32)>,
    ) -> Result<(), Stop> {
        for (number, style) in self.plan.clues.iter().enumerate() {
            let is_wanted = |spot: &Spot| match draft.clues.get(spot) {
                Some(choice) => choice.is_none(),
                None if style.placing != Some(Placing::AsNeeded) => false,
                None => near.is_none_or(|(cell, reach)| {
                    let is_near = |it: &Spot| is_near(&it.place.cells(), cell, reach);
                    style.once_in.is_some() || self.orbit(spot).iter().any(is_near)
                }),
            };
            let wanted = self.spots(number, draft)?.into_iter().filter(is_wanted).collect_vec();
            let mut open = Vec::new();
            for spot in &wanted {
                let mut order = Vec::from_iter(0..style.choices.len());
                self.rng.shuffle(&mut order[..style.choices.len().min(MOST_SHUFFLED)]);
                open.push((spot.clone(), order));
            }
            for round in 0..style.choices.len() {
                self.rng.shuffle(&mut open);
                let trials =
                    open.iter().map(|(spot, order)| (spot.clone(), order[round])).collect();
                self.try_values(draft, filling, trials)?;
                open.retain(|(spot, _)| !matches!(draft.clues.get(spot), Some(Some(_))));
            }
            for (spot, _) in open.iter().filter(|it| !draft.clues.contains_key(&it.0)).collect_vec()
            {
                self.orbit(spot).iter().for_each(|image| _ = draft.clues.remove(image));
            }
        }
        Ok(())
    }

    /// Keeps those of the values that the filling obeys. Without them it breaks nothing.
    fn try_values(
        &self,
        draft: &mut Draft,
        filling: &Filling,
        mut trials: Vec<(Spot, usize)>,
    ) -> Result<(), Stop> {
        while !trials.is_empty() {
            let mut tried = draft.clone();
            tried.clues.extend(trials.iter().map(|(spot, choice)| (spot.clone(), Some(*choice))));
            let faults = self.faults(&tried, filling)?;
            if faults.is_empty() {
                *draft = tried;
                break;
            }
            let places = trials.iter().map(|(spot, _)| self.written_at(spot)).collect_vec();
            let blamed: BTreeSet<usize> =
                faults.iter().filter_map(|it| blamed(it, &places)).collect();
            if blamed.is_empty() && trials.len() > 1 {
                let half = trials.split_off(trials.len() / 2);
                self.try_values(draft, filling, half)?;
            } else if blamed.is_empty() {
                break;
            }
            blamed.into_iter().rev().for_each(|at| _ = trials.remove(at));
        }
        Ok(())
    }

    /// Adds a `?` on the spot and its images, unless one is taken or too near to another.
    pub fn with_clue(&self, draft: &Draft, spot: &Spot) -> Option<Draft> {
        let mut more = draft.clone();
        for image in self.orbit(spot) {
            let is_taken =
                |cell| more.clues.contains_key(&Spot { place: Thing::Cell(cell), ..*spot });
            let mut beside =
                image.place.cells().into_iter().flat_map(|it| Lattice::Square.neighbours(it));
            let is_too_near = self.plan.clues[spot.style].keeps_apart && beside.any(is_taken);
            if is_too_near || more.clues.insert(image, None).is_some() {
                return None;
            }
        }
        Some(more)
    }

    /// Places the clues of a style afresh, wherever the filling breaks a rule without one.
    pub fn follow(
        &mut self,
        style: usize,
        draft: &Draft,
        filling: &Filling,
    ) -> Result<Option<Draft>, Stop> {
        let mut draft = draft.clone();
        draft.clues.retain(|spot, _| spot.style != style);
        let (spots, mut faults) = (self.spots(style, &draft)?, self.faults(&draft, filling)?);
        'faults: while let Some(fault) = self.rng.choice(&faults) {
            let cells = fault.last().map(Thing::cells).unwrap_or_default();
            let is_there = |spot: &&Spot| spot.place.cells().iter().any(|it| cells.contains(it));
            let mut there = spots.iter().filter(is_there).collect_vec();
            self.rng.shuffle(&mut there);
            for more in there
                .iter()
                .filter_map(|it| self.with_clue(&draft, it))
                .take(TRIES_PER_FAULT)
                .collect_vec()
            {
                let left = self.faults(&more, filling)?;
                if left.len() < faults.len() {
                    (draft, faults) = (more, left);
                    continue 'faults;
                }
            }
            return Ok(None);
        }
        Ok(Some(draft))
    }
}

/// The one place that a fault is about, if it singles one out.
fn blamed(fault: &Fault, places: &[Thing]) -> Option<usize> {
    let named = fault.iter().find_map(|thing| places.iter().position(|place| place == thing));
    named.or_else(|| {
        fault.iter().rev().find_map(|thing| {
            let cells = thing.cells();
            let is_there = |place: &Thing| place.cells().iter().any(|it| cells.contains(it));
            places.iter().positions(is_there).exactly_one().ok()
        })
    })
}
