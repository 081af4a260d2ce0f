//! Solving as a player does: all that single cases tell, and then the shortest trials.

use gridproof_check::model::Lit;
use gridproof_check::rules::{Instance, Partial};
use itertools::Itertools;

use super::Grade;
use super::trail::{Contradiction, Reason, Trail};
use crate::base::watch::{Limits, Stop};
use crate::problems::puzzle::search::cases::{Cases, values_on};

/// The most cases that a trial of each grade brings together.
const MOST_CASES: [(Grade, usize); 2] = [(Grade::Medium, 3), (Grade::Hard, 12)];

pub struct Player<'a> {
    pub instance: &'a Instance,
    pub cases: &'a Cases,
    pub trail: Trail<'a>,
    /// By variable of the model: the puzzle's variable that it speaks of.
    pub subjects: Vec<Option<usize>>,
    /// Those that the trail's reasons name.
    pub trials: Vec<Failed>,
    /// By variable of the model. All are false between the walks that use them.
    is_seen: Vec<bool>,
}

/// A literal that was supposed, and led to a contradiction.
pub struct Failed {
    pub supposed: Lit,
    pub grade: Grade,
    /// The switches of the cases that it took, and the facts about the puzzle's variables.
    pub causes: Vec<Lit>,
    pub cases: usize,
    /// The puzzle's other variables that it learns something of on the way.
    pub passed: Vec<usize>,
}

/// What comes of a round of trials.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Round {
    Learned(Grade),
    Stuck,
    NoSolution,
}

impl<'a> Player<'a> {
    /// Has drawn all the easy conclusions from what is known, unless those show that there is no
    /// solution.
    pub fn new(
        instance: &'a Instance,
        cases: &'a Cases,
        known: &Partial,
        limits: &Limits,
    ) -> Result<Option<Self>, Stop> {
        let cnf = cases.model.to_cnf(limits)?;
        let start = || {
            let mut trail = Trail::new(&cnf, &cases.connections)?;
            for given in values_on(known) {
                let literal = cases.literal(instance, given);
                for &value in &cases.has[given.0] {
                    trail.add(value.is(value == literal), Reason::Known)?;
                }
            }
            for (number, case) in cases.all.iter().enumerate() {
                trail.add(case.switch, Reason::Case(number))?;
            }
            trail.follow().map(|()| trail)
        };
        let mut subjects = vec![None; cnf.variables() + 1];
        for (variable, has) in cases.has.iter().enumerate() {
            has.iter().for_each(|literal| subjects[literal.variable()] = Some(variable));
        }
        let (trials, is_seen) = (Vec::new(), vec![false; subjects.len()]);
        Ok(start().ok().map(|trail| Player { instance, cases, trail, subjects, trials, is_seen }))
    }

    /// The variable's value with the fact that says so, if that is known.
    pub fn value(&self, variable: usize) -> Option<(i64, Lit)> {
        let has = &self.cases.has[variable];
        let position = has.iter().position(|&literal| self.trail.holds(literal))?;
        Some((self.instance.values_of(variable)[position], has[position]))
    }

    pub fn board(&self) -> Vec<Option<i64>> {
        (0..self.cases.has.len()).map(|variable| Some(self.value(variable)?.0)).collect()
    }

    /// Tries each open value, and rules out those that fail at the lowest grade.
    pub fn round(&mut self, limits: &Limits) -> Result<Round, Stop> {
        let (start, mut failures) = (self.trail.facts.len(), Vec::new());
        // What follows from a value that does not fail cannot fail either.
        let mut is_safe = vec![[false; 2]; self.subjects.len()];
        let side = |literal: Lit| usize::from(literal.is_positive());
        for &supposed in self.cases.has.iter().flatten() {
            if !self.trail.is_open(supposed) || is_safe[supposed.variable()][side(supposed)] {
                continue;
            }
            limits.ensure_running()?;
            match self.trail.add(supposed, Reason::Known).and_then(|()| self.trail.follow()) {
                Ok(()) => {
                    let followed = self.trail.facts[start..].iter();
                    followed.for_each(|&fact| is_safe[fact.variable()][side(fact)] = true);
                }
                Err(contradiction) => failures.push(self.failure(start, contradiction)),
            }
            self.trail.undo(start);
        }
        let easiest = failures.into_iter().min_set_by_key(|failed| failed.grade);
        let Some(grade) = easiest.first().map(|failed| failed.grade) else {
            return Ok(Round::Stuck);
        };
        for failed in easiest.into_iter().sorted_by_key(|it| (it.cases, it.causes.len())) {
            if self.rule_out(failed).is_err() {
                return Ok(Round::NoSolution);
            }
        }
        Ok(Round::Learned(grade))
    }

    pub fn rule_out(&mut self, failed: Failed) -> Result<(), Contradiction> {
        self.trail.add(!failed.supposed, Reason::Trial(self.trials.len()))?;
        self.trials.push(failed);
        self.trail.follow()
    }

    /// What the contradiction takes, besides the supposed fact that stands at `start`.
    fn failure(&mut self, start: usize, Contradiction(literal, reason): Contradiction) -> Failed {
        let (supposed, mut waiting) = (self.trail.facts[start], vec![!literal]);
        self.trail.add_causes(literal, reason, &mut waiting);
        let (mut seen, mut causes, mut passed, mut cases) = (Vec::new(), Vec::new(), Vec::new(), 0);
        while let Some(fact) = waiting.pop() {
            if std::mem::replace(&mut self.is_seen[fact.variable()], true) {
                continue;
            }
            seen.push(fact.variable());
            let ((time, reason), subject) =
                (self.trail.source(fact), self.subjects[fact.variable()]);
            let is_case = matches!(reason, Reason::Case(_));
            if is_case || time < start && subject.is_some() {
                causes.push(fact);
                cases += usize::from(is_case);
            } else {
                passed.extend(subject.filter(|_| subject != self.subjects[supposed.variable()]));
                self.trail.add_causes(fact, reason, &mut waiting);
            }
        }
        seen.into_iter().for_each(|variable| self.is_seen[variable] = false);
        // To strike out one of many values by pencilling in others is more than a glance.
        let variable = self.subjects[supposed.variable()];
        let is_plain =
            passed.is_empty() || variable.is_some_and(|it| self.cases.has[it].len() == 2);
        let grade = match MOST_CASES.iter().find(|(_, most)| cases <= *most) {
            _ if cases <= 1 && is_plain => Grade::Easy,
            Some(&(grade, _)) => grade,
            None => Grade::Expert,
        };
        Failed { supposed, grade, causes, cases, passed }
    }
}
