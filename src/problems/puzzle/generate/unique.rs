//! Changing a draft where its solutions differ, until only one is left.

use gridproof_check::grid::{Cell, Lattice};
use itertools::Itertools;

use super::draft::{Draft, Filling, Maker, Spot, is_near};
use super::plan::{Placing, Plan};
use super::solutions::Wish;
use crate::base::watch::Stop;
use crate::problems::puzzle::hints::Grade;

/// The search gives up after so many steps, and one more for each cell, with no new best draft.
const PATIENCE: usize = 40;
/// Changes that are tried in one step, for one that keeps the solution and rules out a rival.
const TRIES: usize = 12;
/// A `?` that no value suits counts as so many open places.
const WEIGHT_OF_HIDDEN: usize = 4;
/// The number of clues may stray from what the note asks by this percentage.
const LEEWAY: isize = 25;

impl Maker<'_> {
    /// Goes on until a player of this grade has no doubt left.
    pub fn settle(
        &mut self,
        mut made: (Draft, Filling),
        player: Grade,
    ) -> Result<Option<(Draft, Filling)>, Stop> {
        let Some(mut doubts) = self.doubts((&made.0, &made.1), player, usize::MAX)? else {
            return Ok(None);
        };
        let (mut best, mut stalled) = (usize::MAX, 0);
        while stalled < PATIENCE + self.plan.size.area() {
            let hidden = made.0.hidden();
            let cost = doubts.open + WEIGHT_OF_HIDDEN * hidden.len();
            if cost == 0 {
                return Ok(Some(made));
            }
            (best, stalled) = if cost < best { (cost, 0) } else { (best, stalled + 1) };
            let rival =
                self.rng.choice(&doubts.rivals).filter(|_| hidden.is_empty() || self.rng.bool());
            let cells = match rival {
                Some(rival) => differences(&made.1, rival),
                None => hidden
                    .iter()
                    .flat_map(|it| it.place.cells())
                    .chain(doubts.stuck.clone())
                    .collect(),
            };
            // A rival that looks no worse may as well be the one that stays.
            let (filling, rival) = match rival {
                Some(rival)
                    if self.rng.u8(..3) == 0
                        && rival.0.len() >= made.1.0.len()
                        && self.solves(rival, &self.plan.with_looks, &made.0)? =>
                {
                    (rival, Some(&made.1))
                }
                _ => (&made.1, rival),
            };
            let Some(next) = self.step((&made.0, filling), rival, cells)? else { continue };
            // Now and then a worse draft is taken, to get out of a dead end.
            let allowed = cost + (0..).take_while(|_| self.rng.u8(..5) < 3).count();
            if let Some(most_open) = allowed.checked_sub(WEIGHT_OF_HIDDEN * next.0.hidden().len())
                && let Some(fewer) = self.doubts((&next.0, &next.1), player, most_open)?
            {
                (made, doubts) = (next, fewer);
            }
        }
        Ok(None)
    }

    /// Another draft with a solution. It is changed at one of the cells, or anywhere if there are
    /// none, and best so that the solution stays and the rival does not.
    pub fn step(
        &mut self,
        (draft, filling): (&Draft, &Filling),
        rival: Option<&Filling>,
        mut cells: Vec<Cell>,
    ) -> Result<Option<(Draft, Filling)>, Stop> {
        let Plan { size, genre, with_looks, .. } = self.plan;
        cells.retain(|&cell| size.holds(cell));
        if cells.is_empty() {
            cells.extend(size.cells());
        }
        let tries = if self.rng.u8(..4) > u8::from(rival.is_none()) { TRIES } else { 0 };
        for _ in 0..tries {
            let cell = self.around(&cells);
            let Some(mut next) = self.changed(draft, cell)? else { continue };
            if self.solves(filling, with_looks, &next)? {
                self.fill(&mut next, filling, Some((cell, 0)))?;
                if !rival.map_or(Ok(false), |rival| self.solves(rival, genre, &next))? {
                    return Ok(Some((next, filling.clone())));
                }
            }
        }
        self.redrawn(draft, filling, &cells)
    }

    /// One of the cells, or now and then a neighbour.
    fn around(&mut self, cells: &[Cell]) -> Cell {
        let cell = cells[self.rng.usize(..cells.len())];
        let beside = self.rng.choice(Lattice::Square.neighbours(cell));
        beside.filter(|&it| self.plan.size.holds(it) && self.rng.u8(..3) == 0).unwrap_or(cell)
    }

    /// With another solution round one of the cells, and the clues that go with it.
    fn redrawn(
        &mut self,
        draft: &Draft,
        filling: &Filling,
        cells: &[Cell],
    ) -> Result<Option<(Draft, Filling)>, Stop> {
        let (mut cell, mut next) = (self.around(cells), draft.clone());
        let tries = if self.rng.u8(..4) > 0 { TRIES } else { 0 };
        for _ in 0..tries {
            cell = self.around(cells);
            if let Some(changed) = self.changed(draft, cell)? {
                next = changed;
                break;
            }
        }
        let reach = self.rng.u32(2..=6) / 2;
        let near = next.clues.keys().filter(|it| is_near(&it.place.cells(), cell, reach + 1));
        for spot in near.cloned().collect_vec() {
            match self.plan.clues[spot.style].placing {
                Some(Placing::AsNeeded) => _ = next.clues.remove(&spot),
                _ => _ = next.clues.insert(spot, None),
            }
        }
        let Some(its) = self.solution(&next, Wish::Like(filling, cell, reach))? else {
            return Ok(None);
        };
        let Some(mut next) = self.followed(next, &its)? else { return Ok(None) };
        self.fill(&mut next, &its, Some((cell, reach + 1)))?;
        Ok(Some((next, its)))
    }

    /// With a change at the cell, to the regions or to where the clues are.
    fn changed(&mut self, draft: &Draft, cell: Cell) -> Result<Option<Draft>, Stop> {
        let placed = self.styles(|placing| matches!(placing, Placing::Fills(_)));
        let Some(which) = self.rng.choice(0..draft.rooms.len() + placed.len()) else {
            return Ok(None);
        };
        if let Some(&style) = placed.get(which) {
            return self.with_other_clue(draft, style, cell);
        }
        let (at, mut next) = (which - placed.len(), draft.clone());
        let rooms =
            draft.rooms[at].changed(cell, &self.plan.rooms[at], &self.plan.turns, &mut self.rng);
        let Some(rooms) = rooms else { return Ok(None) };
        next.rooms[at] = rooms;
        for style in 0..self.plan.clues.len() {
            let spots = self.spots(style, &next)?;
            next.clues.retain(|spot, _| spot.style != style || spots.contains(spot));
        }
        Ok(Some(next))
    }

    /// A clue near the cell is added, taken away, moved or given a new value.
    fn with_other_clue(
        &mut self,
        draft: &Draft,
        style: usize,
        cell: Cell,
    ) -> Result<Option<Draft>, Stop> {
        let spots = self.spots(style, draft)?;
        let mut pick = |is_taken: bool, reach: u32| {
            let is_fit = |it: &&Spot| {
                draft.clues.contains_key(it) == is_taken && is_near(&it.place.cells(), cell, reach)
            };
            self.rng.choice(spots.iter().filter(is_fit).collect_vec())
        };
        let free = pick(false, 0);
        let taken = (0..=3).find_map(|reach| pick(true, reach));
        let (surplus, mut next) = (self.surplus(style, draft)?.unwrap_or(0), draft.clone());
        let is_everywhere = self.plan.clues[style].placing == Some(Placing::Fills(100));
        let way = if is_everywhere { 0 } else { self.rng.u8(..6) };
        let (takes_away, adds) = (matches!(way, 1..=3), way >= 2);
        match taken {
            Some(taken) if way == 0 => _ = next.clues.insert(taken.clone(), None),
            Some(taken) if takes_away && (adds || surplus > -LEEWAY) => {
                self.orbit(taken).iter().for_each(|image| _ = next.clues.remove(image));
            }
            _ if adds && surplus < LEEWAY => {}
            _ => return Ok(None),
        }
        Ok(if adds { free.and_then(|free| self.with_clue(&next, free)) } else { Some(next) })
    }
}

fn differences(one: &Filling, other: &Filling) -> Vec<Cell> {
    let places = one.0.keys().chain(other.0.keys()).filter(|it| one.0.get(it) != other.0.get(it));
    places.flat_map(|(_, place)| place.cells()).collect()
}
