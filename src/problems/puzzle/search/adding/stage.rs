//! Closing in on the fewest clues from both sides, with one solver.

use itertools::Itertools;

use super::chooser::{Choice, Chooser};
use super::{Best, Search};
use crate::base::watch::Stop;
use crate::engine::solvers::{Context, Trial};
use crate::problems::puzzle::{Additions, Demands};

/// The search for a first repair has so many times the rounds of the other steps.
const ROUNDS_FOR_FIRST: usize = 5;
/// Most repairs are this small, so these sizes are tried before any repair is known.
const USUAL_CLUES: usize = 2;

pub struct Stage<'a, 'b, 'c, 'd> {
    pub search: &'a mut Search<'b>,
    pub chooser: &'a mut Chooser<'c, 'd>,
    pub demands: &'a Demands,
    /// It can choose every repair, so what it rules out is ruled out for good.
    pub is_whole: bool,
    /// It can choose no repair with fewer clues.
    pub least: usize,
    pub context: &'a Context,
}

impl Stage<'_, '_, '_, '_> {
    pub fn run(&mut self) -> Result<(), Stop> {
        if self.search.best.is_none() {
            self.chooser.rounds = self.search.rounds / 4;
            self.climb(USUAL_CLUES + 1)?;
        }
        if self.search.best.is_none() {
            self.chooser.rounds = ROUNDS_FOR_FIRST * self.search.rounds;
            self.first()?;
        }
        let Some(clues) = self.search.clues() else { return Ok(()) };
        self.chooser.rounds = self.search.rounds;
        self.climb(clues)?;
        self.chooser.rounds = self.search.rounds;
        self.descend()
    }

    /// Rules out ever more clues, until a repair turns up or they are as many as `limit`.
    fn climb(&mut self, limit: usize) -> Result<(), Stop> {
        while self.least < self.search.clues().unwrap_or(limit) && self.try_at_most(self.least)? {}
        Ok(())
    }

    fn descend(&mut self) -> Result<(), Stop> {
        while let Some(clues) = self.search.clues().filter(|&clues| clues > self.least) {
            if !self.try_at_most(clues - 1)? {
                break;
            }
        }
        Ok(())
    }

    /// Whether it was settled that so many clues are enough, or that they are not.
    fn try_at_most(&mut self, most: usize) -> Result<bool, Stop> {
        self.context
            .watch
            .report(|| format!("looking for a repair with fewer clues than {}", most + 1));
        match self.chooser.repair(&[], most)? {
            Trial::Possible(choice) => self.take(choice)?,
            Trial::Clash(_) => {
                self.least = most + 1;
                self.rule_out(Some(self.least));
            }
            Trial::Undecided => return Ok(false),
        }
        Ok(true)
    }

    /// Adds as few clues as it can for each rival in turn, and starts afresh at a dead end.
    fn first(&mut self) -> Result<(), Stop> {
        self.context.watch.report(|| "looking for a repair".into());
        let mut choice = Choice::default();
        loop {
            let (kept, clues) = (choice.literals(), choice.clues.len());
            let mut outcome = Trial::Undecided;
            for (kept, most) in [(&*kept, Some(clues + 1)), (&kept, Some(clues + 3)), (&[], None)] {
                if !matches!(outcome, Trial::Possible(_)) {
                    outcome = self.chooser.choose(kept, most)?;
                }
            }
            choice = match outcome {
                Trial::Possible(choice) => choice,
                Trial::Clash(_) => {
                    self.rule_out(None);
                    return Ok(());
                }
                Trial::Undecided => return Ok(()),
            };
            if self.chooser.is_repair(&choice)? {
                return self.take(choice);
            }
        }
    }

    /// Keeps a repair as the best, less the clues that it can do without.
    fn take(&mut self, mut choice: Choice) -> Result<(), Stop> {
        self.keep(&choice);
        let rounds = std::mem::replace(&mut self.chooser.rounds, self.search.rounds);
        for place in choice.clues.iter().map(|(place, _)| *place).collect_vec() {
            let mut fewer = choice.clone();
            fewer.clues.retain(|(other, _)| *other != place);
            if fewer.clues.len() >= self.least
                && let Trial::Possible(fewer) =
                    self.chooser.repair(&fewer.literals(), fewer.clues.len())?
            {
                choice = fewer;
                self.keep(&choice);
            }
        }
        // A clue in two parts, such as a number and an arrow, costs no more with both.
        let (vacancies, mut whole) = (self.chooser.vacancies, choice.literals());
        let parts = choice.clues.iter().flat_map(|(place, _)| &vacancies[*place].variables);
        let missing =
            parts.map(|(_, is_added)| *is_added).filter(|it| !whole.contains(it)).collect_vec();
        whole.extend(&missing);
        if !missing.is_empty()
            && let Trial::Possible(whole) = self.chooser.repair(&whole, choice.clues.len())?
        {
            self.keep(&whole);
        }
        self.chooser.rounds = rounds;
        Ok(())
    }

    fn keep(&mut self, Choice { edits, clues, board }: &Choice) {
        let board = (self.demands.instance.clone(), board.clone());
        self.search.best = Some(Best { clues: clues.len(), edits: edits.clone(), board });
    }

    fn rule_out(&mut self, below: Option<usize>) {
        if self.is_whole {
            let (layers, rivals) = (self.search.adding.layers.clone(), self.chooser.rivals.clone());
            let demands = self.search.too_few.insert(self.demands.clone());
            demands.additions = Some(Additions { layers, below, rivals });
        }
    }
}
