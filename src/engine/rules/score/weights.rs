//! Weighs rules against each other, and against whatever else a search pays for.

use super::scorer::Scorer;
use super::scoring::Scoring;
use crate::base::watch::{Limits, Stop};

/// The changes from which rules are weighed.
const SAMPLES: usize = 300;

impl Scoring {
    /// What a small step costs after [`Self::even_out`].
    pub const STEP: i64 = 4096;

    /// Weighs each rule so that a small step towards it is worth [`Self::STEP`], however often its
    /// wording counts one flaw. It learns that from a walk, on which `next` picks each change.
    pub fn even_out(
        &mut self,
        mut positions: Vec<usize>,
        mut next: impl FnMut(&[usize]) -> Vec<(usize, usize)>,
        limits: &Limits,
    ) -> Result<(), Stop> {
        let mut scorer = Scorer::new(self, positions.clone());
        let mut steps = vec![Vec::new(); self.weights.len()];
        for _ in 0..SAMPLES {
            limits.ensure_running()?;
            let changes = next(&positions);
            changes.iter().for_each(|&(variable, position)| positions[variable] = position);
            scorer.try_change(&changes);
            for (steps, rise) in steps.iter_mut().zip(scorer.rises_by_rule()) {
                steps.extend((rise != 0).then_some(rise.abs()));
            }
            scorer.keep();
        }
        for (weight, mut steps) in self.weights.iter_mut().zip(steps) {
            steps.sort_unstable();
            *weight = (Self::STEP / steps.get(steps.len() / 4).unwrap_or(&1)).max(1);
        }
        Ok(())
    }
}
