//! Many questions about some of a puzzle's cases and values, with no proof: do these clash?

use std::collections::BTreeSet;

use gridproof_check::model::Lit;
use gridproof_check::rules::{Evaluator, Instance, Lemma};
use itertools::Itertools;

use super::cases::Cases;
use crate::base::watch::Stop;
use crate::engine::rules::Lemmas;
use crate::engine::solvers::{Context, Trial, Trials, with_trials};

/// For each try at leaving something out of a clash.
const CONFLICTS_PER_TRY: i32 = 1000;
/// Narrowing one clash ends after so many tries, or after so many of them came to nothing.
const MOST_TRIES: usize = 600;
const MOST_UNDECIDED: usize = 12;

pub struct Switched<'a, 'b> {
    instance: &'a Instance,
    cases: &'a Cases,
    trials: &'a mut Trials<'b>,
    finder: Lemmas<'a>,
    evaluator: Evaluator<'a>,
    pub lemmas: Vec<Lemma>,
}

pub fn with_switches<T>(
    instance: &Instance,
    cases: &Cases,
    context: &Context,
    run: impl FnOnce(&mut Switched) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let (rules, limits) = (&instance.all_rules(), &context.limits());
    with_trials(&cases.model, &cases.connections, context, |trials| {
        let finder = Lemmas::new(instance, rules, &cases.has, limits);
        let evaluator = Evaluator::new(instance, limits);
        run(&mut Switched { instance, cases, trials, finder, evaluator, lemmas: Vec::new() })
    })
}

impl Switched<'_, '_> {
    /// A solution under all the cases that has these literals, or else some of the switches and
    /// literals that clash. Negative `conflicts` set no limit.
    pub fn find(
        &mut self,
        supposed: &[Lit],
        conflicts: i32,
    ) -> Result<Trial<Vec<Option<i64>>>, Stop> {
        let switches = self.cases.all.iter().map(|case| case.switch);
        let supposed = supposed.iter().copied().chain(switches).collect_vec();
        loop {
            let board = match self.trials.suppose(&supposed, conflicts)? {
                Trial::Possible(solution) => self.finder.board_of(&solution),
                Trial::Clash(culprits) => return Ok(Trial::Clash(culprits)),
                Trial::Undecided => return Ok(Trial::Undecided),
            };
            if self.finder.against(&board)?.is_empty() {
                return Ok(Trial::Possible(board));
            }
            for lemma in std::mem::take(&mut self.finder.found) {
                self.learn(lemma)?;
            }
        }
    }

    /// Makes the lemma hold while the case that it breaks is in force, or else its whole rule.
    pub fn learn(&mut self, lemma: Lemma) -> Result<(), Stop> {
        let all = self.evaluator.cases(lemma.rule, &lemma.board(self.instance))?;
        let broken = all.into_iter().find(|case| case.holds == Some(false));
        let of_rule = self.cases.all.iter().filter(|case| case.rule == lemma.rule);
        let own = of_rule.clone().filter(|it| broken.iter().any(|case| case.about == it.about));
        let mut switches = own.map(|case| case.switch).collect_vec();
        if switches.is_empty() {
            switches.extend(of_rule.map(|case| case.switch));
        }
        let values = lemma.values.iter().map(|&it| self.cases.literal(self.instance, it));
        self.trials.add(&values.chain(switches).map(|it| !it).collect_vec());
        self.lemmas.push(lemma);
        Ok(())
    }

    /// The `groups` of literals clash with what is `kept`. Gives the numbers of as few of them as
    /// could be shown to, trying to leave out the first ones first. It finds no new lemma.
    pub fn narrow(&mut self, groups: &[Vec<Lit>], kept: &[Lit]) -> Vec<usize> {
        let (mut left, mut undecided) = ((0..groups.len()).collect_vec(), 0);
        let mut tries = 0..MOST_TRIES;
        for tried in 0..groups.len() {
            if left.binary_search(&tried).is_err() {
                continue;
            } else if tries.next().is_none() || undecided == MOST_UNDECIDED {
                break;
            }
            let others = left.iter().rev().filter(|&&it| it != tried).flat_map(|&it| &groups[it]);
            let supposed = kept.iter().chain(others).copied().collect_vec();
            match self.trials.suppose(&supposed, CONFLICTS_PER_TRY) {
                Ok(Trial::Clash(culprits)) => {
                    let culprits = BTreeSet::from_iter(culprits);
                    let is_blamed = |it: usize| groups[it].iter().any(|it| culprits.contains(it));
                    left.retain(|&it| it != tried && is_blamed(it));
                }
                Ok(Trial::Possible(_)) => {}
                Ok(Trial::Undecided) => undecided += 1,
                // Whatever stops the work, those that are left still clash.
                Err(_) => break,
            }
        }
        left
    }
}
