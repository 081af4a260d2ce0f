//! A first draft that has a solution.

use super::draft::{Draft, Filling, Maker};
use super::plan::Placing;
use super::solutions::Wish;
use crate::base::watch::Stop;

/// So many drafts may turn out to have no solution.
const MOST_FAILURES: usize = 60;
/// So many steps in a row may find no room to grow.
const MOST_MISSES: usize = 200;
/// An outline that cannot grow may lack this percentage of its clues.
const MOST_LACKING: isize = 40;

impl Maker<'_> {
    /// With a value in each clue that the solution allows one for.
    pub fn start(&mut self) -> Result<Option<(Draft, Filling)>, Stop> {
        let Some(draft) = self.outline()? else { return Ok(None) };
        let Some(filling) = self.solution(&draft, Wish::Shapely)? else { return Ok(None) };
        let Some(mut draft) = self.followed(draft, &filling)? else { return Ok(None) };
        self.fill(&mut draft, &filling, None)?;
        Ok(Some((draft, filling)))
    }

    /// With all the clues that follow the solution.
    pub fn followed(&mut self, mut draft: Draft, filling: &Filling) -> Result<Option<Draft>, Stop> {
        for style in self.styles(|placing| placing == Placing::Follows) {
            let Some(more) = self.follow(style, &draft, filling)? else { return Ok(None) };
            draft = more;
        }
        Ok(Some(draft))
    }

    pub fn styles(&self, is_wanted: impl Fn(Placing) -> bool) -> Vec<usize> {
        let numbers = 0..self.plan.clues.len();
        numbers.filter(|&it| self.plan.clues[it].placing.is_some_and(&is_wanted)).collect()
    }

    /// The regions, and a `?` for each clue that is placed before there is a solution. A whole
    /// random outline of a large board seldom has a solution, so after a failure less is added.
    fn outline(&mut self) -> Result<Option<Draft>, Stop> {
        let (mut draft, mut has_solution) = (self.blank(), false);
        let (whole, mut failures) = (2 * self.plan.size.area(), 0);
        let mut stride = whole;
        while failures < MOST_FAILURES {
            let (grown, steps) = self.grown(&draft, stride)?;
            if steps == 0 {
                return Ok((has_solution || failures == 0).then_some(draft));
            } else if self.solution(&grown, Wish::Any)?.is_some() {
                (draft, has_solution) = (grown, true);
                stride = steps + 1;
            } else {
                failures += 1;
                stride = if steps <= 2 && !has_solution { whole } else { steps.div_ceil(2) };
            }
        }
        let mut is_fit = has_solution;
        for style in 0..self.plan.clues.len() {
            is_fit &= self.surplus(style, &draft)?.is_none_or(|percent| percent >= -MOST_LACKING);
        }
        Ok(is_fit.then_some(draft))
    }

    /// After at most so many steps, and how many were made.
    fn grown(&mut self, draft: &Draft, stride: usize) -> Result<(Draft, usize), Stop> {
        let (mut draft, mut steps, mut misses) = (draft.clone(), 0, 0);
        while steps < stride && misses < MOST_MISSES {
            self.context.watch.ensure_running()?;
            let mut rooms = self.plan.rooms.iter().zip(&mut draft.rooms);
            let has_grown =
                if let Some((style, rooms)) = rooms.find(|(style, it)| it.missing(style) > 0) {
                    rooms.grown(style, &self.plan.turns, &mut self.rng).map(|it| *rooms = it)
                } else if let Some(style) = self.sparse_style(&draft)? {
                    let spot = self.rng.choice(self.spots(style, &draft)?);
                    spot.and_then(|spot| self.with_clue(&draft, &spot)).map(|it| draft = it)
                } else {
                    break;
                };
            (steps, misses) =
                if has_grown.is_some() { (steps + 1, 0) } else { (steps, misses + 1) };
        }
        Ok((draft, steps))
    }

    fn sparse_style(&self, draft: &Draft) -> Result<Option<usize>, Stop> {
        for style in 0..self.plan.clues.len() {
            if self.surplus(style, draft)?.is_some_and(|percent| percent < 0) {
                return Ok(Some(style));
            }
        }
        Ok(None)
    }

    /// By what percentage a style has more clues than its note asks for.
    pub fn surplus(&self, style: usize, draft: &Draft) -> Result<Option<isize>, Stop> {
        let Some(Placing::Fills(share)) = self.plan.clues[style].placing else { return Ok(None) };
        let wanted = (self.spots(style, draft)?.len() * share).div_ceil(100).max(1) as isize;
        let placed = draft.clues.keys().filter(|spot| spot.style == style).count() as isize;
        Ok(Some((100 * (placed - wanted)).div_euclid(wanted)))
    }
}
