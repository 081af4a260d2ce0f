//! Unit propagation that measures how much it has narrowed a formula.

use gridproof_check::model::{Cnf, Lit};

pub struct Propagator<'a> {
    cnf: &'a Cnf,
    /// By literal: the clauses that have it.
    clauses_with: Vec<Vec<u32>>,
    /// By literal.
    is_true: Vec<bool>,
    trail: Vec<Lit>,
    /// How many clauses have been looked at, as a measure of time that is the same on every run.
    pub work: usize,
}

fn slot(literal: Lit) -> usize {
    2 * literal.variable() + usize::from(literal.is_positive())
}

impl<'a> Propagator<'a> {
    /// Returns `None` if propagation alone refutes the formula.
    pub fn new(cnf: &'a Cnf) -> Option<Self> {
        let slots = 2 * cnf.variables() + 2;
        let mut clauses_with = vec![Vec::new(); slots];
        for (clause, index) in cnf.clauses().zip(0..) {
            clause.iter().for_each(|&literal| clauses_with[slot(literal)].push(index));
        }
        let is_true = vec![false; slots];
        let mut new = Propagator { cnf, clauses_with, is_true, trail: Vec::new(), work: 0 };
        let mut units = cnf.clauses().filter(|clause| clause.len() == 1);
        units.all(|unit| new.assume(unit[0]).is_some()).then_some(new)
    }

    pub fn is_open(&self, literal: Lit) -> bool {
        !self.is_true[slot(literal)] && !self.is_true[slot(!literal)]
    }

    /// The number of variables that have a value.
    pub fn settled(&self) -> usize {
        self.trail.len()
    }

    /// Goes back to when so many variables had a value.
    pub fn undo(&mut self, settled: usize) {
        self.trail.drain(settled..).for_each(|literal| self.is_true[slot(literal)] = false);
    }

    /// Makes the literal true, with all that follows. Returns how many clauses were cut down to two
    /// literals on the way, or `None` on a conflict.
    pub fn assume(&mut self, literal: Lit) -> Option<usize> {
        if !self.is_open(literal) {
            return self.is_true[slot(literal)].then_some(0);
        }
        let (mut next, mut pairs) = (self.trail.len(), 0);
        self.is_true[slot(literal)] = true;
        self.trail.push(literal);
        while let Some(&literal) = self.trail.get(next) {
            next += 1;
            self.work += self.clauses_with[slot(!literal)].len();
            for &index in &self.clauses_with[slot(!literal)] {
                let clause = self.cnf.clause(index as usize).iter().copied();
                let mut left = clause.filter(|&other| !self.is_true[slot(!other)]);
                let (first, second) = (left.next()?, left.next());
                match second {
                    _ if self.is_true[slot(first)] => {}
                    Some(second) if self.is_true[slot(second)] => {}
                    Some(_) => pairs += usize::from(left.next().is_none()),
                    None => {
                        self.is_true[slot(first)] = true;
                        self.trail.push(first);
                    }
                }
            }
        }
        Some(pairs)
    }
}
