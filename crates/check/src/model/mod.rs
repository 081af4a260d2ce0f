//! Yes-or-no variables with clauses and sums. One model serves as both SAT and ILP.
//!
//! Everything here is part of the certificate format: a proof refers to clauses and rows by
//! number, so the same calls must give the same clauses in the same order for ever.

mod cnf;
mod connected;
mod linear;
mod size;
mod totalizer;

use std::collections::BTreeSet;
use std::ops::{Not, RangeInclusive};

pub use cnf::Cnf;
pub use linear::{Linear, Row};
use rustc_hash::FxHashMap;

use crate::limits::{Limits, Stop};

/// A variable or its opposite, numbered as in DIMACS.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(pub i32);

impl Lit {
    /// Variable 1 of every model is true, so that known facts can stand wherever literals do.
    pub const TRUE: Lit = Lit(1);
    pub const FALSE: Lit = Lit(-1);

    pub fn known(value: bool) -> Lit {
        Lit::TRUE.is(value)
    }

    /// The literal that says that this one has the given value.
    pub fn is(self, value: bool) -> Lit {
        if value { self } else { !self }
    }

    pub fn variable(self) -> usize {
        self.0.unsigned_abs() as usize
    }

    pub fn is_positive(self) -> bool {
        self.0 > 0
    }
}

impl Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit(-self.0)
    }
}

/// The weights of the true terms add up to between `least` and `most`.
#[derive(Debug, Clone)]
struct Sum {
    terms: Vec<(Lit, usize)>,
    least: usize,
    most: usize,
    /// Either empty, or for each of 1 to `most` a literal that says that the sum reaches it.
    reaches: Vec<Lit>,
}

#[derive(Debug, Clone)]
pub struct Model {
    /// The encoding's name and version.
    pub encoding: &'static str,
    /// Which good boards the model leaves out, since others are like them.
    pub symmetry_breaking: Option<String>,
    clauses: Cnf,
    splits: Vec<(Lit, Vec<Lit>)>,
    sums: Vec<Sum>,
    gates: FxHashMap<(Lit, Lit), Lit>,
    /// Sorted, so that it does not matter in which order a search came upon them.
    exclusions: BTreeSet<Vec<Lit>>,
    /// How many literals the splits, sums and exclusions have.
    other_literals: usize,
}

impl Model {
    pub fn new(encoding: &'static str) -> Self {
        Model {
            encoding,
            symmetry_breaking: None,
            clauses: Cnf::new(),
            splits: Vec::new(),
            sums: Vec::new(),
            gates: FxHashMap::default(),
            exclusions: BTreeSet::new(),
            other_literals: 0,
        }
    }

    pub fn variables(&self) -> usize {
        self.clauses.variables()
    }

    pub fn variable(&mut self) -> Lit {
        self.clauses.variable()
    }

    /// At least one of the literals is true.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clauses.add(literals);
    }

    pub fn equal(&mut self, a: Lit, b: Lit) {
        self.clause([!a, b]);
        self.clause([a, !b]);
    }

    /// A literal that is true exactly when both are.
    pub fn and(&mut self, a: Lit, b: Lit) -> Lit {
        if a == Lit::FALSE || b == Lit::FALSE || a == !b {
            return Lit::FALSE;
        } else if a == Lit::TRUE || a == b {
            return b;
        } else if b == Lit::TRUE {
            return a;
        }
        *self.gates.entry((a.min(b), a.max(b))).or_insert_with(|| {
            let both = self.clauses.variable();
            self.clauses.add([!both, a]);
            self.clauses.add([!both, b]);
            self.clauses.add([both, !a, !b]);
            both
        })
    }

    /// `whole` is true exactly when one of `parts` is. Other constraints must already keep two
    /// parts from being true together: the linear form relies on it, and is tighter for it.
    pub fn split(&mut self, whole: Lit, parts: impl IntoIterator<Item = Lit>) {
        let parts: Vec<Lit> = parts.into_iter().filter(|&part| part != Lit::FALSE).collect();
        let always_holds = parts == [whole] || (parts.is_empty() && whole == Lit::FALSE);
        if !always_holds {
            self.other_literals += 1 + parts.len();
            self.splits.push((whole, parts));
        }
    }

    pub fn exactly(&mut self, number: usize, literals: impl IntoIterator<Item = Lit>) {
        self.between(number..=number, literals);
    }

    /// The number of true literals is in the range. A repeated literal counts each time.
    pub fn between(&mut self, range: RangeInclusive<usize>, all: impl IntoIterator<Item = Lit>) {
        self.weighted(range, all.into_iter().map(|literal| (literal, 1)));
    }

    /// The weights of the true literals add up to a number in the range.
    pub fn weighted(
        &mut self,
        range: RangeInclusive<usize>,
        terms: impl IntoIterator<Item = (Lit, usize)>,
    ) {
        let mut terms = merged(terms);
        // A term that is known to be true counts towards both ends of the range.
        let known = match terms.iter().position(|(literal, _)| *literal == Lit::TRUE) {
            Some(at) => terms.remove(at).1,
            None => 0,
        };
        let total = total_weight(&terms);
        let least = range.start().saturating_sub(known);
        let most = range.end().saturating_sub(known).min(total);
        let is_impossible = known > *range.end() || least > most;
        let always_holds = least == 0 && most == total;
        if is_impossible {
            self.clause([]);
        } else if !always_holds {
            self.other_literals += terms.len();
            self.sums.push(Sum { terms, least, most, reaches: vec![] });
        }
    }

    /// At most `most` literals are true. Entry i of the result says that more than i are.
    pub fn count(&mut self, most: usize, literals: impl IntoIterator<Item = Lit>) -> Vec<Lit> {
        let reaches: Vec<Lit> = (0..most).map(|_| self.variable()).collect();
        for step in reaches.windows(2) {
            self.clause([!step[1], step[0]]);
        }
        let terms = merged(literals.into_iter().map(|literal| (literal, 1)));
        self.other_literals += terms.len() + most;
        self.sums.push(Sum { terms, least: 0, most, reaches: reaches.clone() });
        reaches
    }

    /// Adds a clause that a search came upon: a cut, or one that rules out a known solution.
    /// Returns the clause as it is kept, unless it says nothing new.
    pub fn exclude(&mut self, clause: impl IntoIterator<Item = Lit>) -> Option<Vec<Lit>> {
        let mut clause: Vec<Lit> = clause.into_iter().collect();
        let is_new = cnf::simplify(&mut clause) && self.exclusions.insert(clause.clone());
        if !is_new {
            return None;
        }
        self.other_literals += clause.len();
        Some(clause)
    }

    /// A clause as it would be kept, unless it always holds.
    pub fn simplified(mut clause: Vec<Lit>) -> Option<Vec<Lit>> {
        cnf::simplify(&mut clause).then_some(clause)
    }

    /// Excludes each clause, while there is room.
    pub fn exclude_all(
        &mut self,
        clauses: impl IntoIterator<Item = Vec<Lit>>,
        limits: &Limits,
    ) -> Result<(), Stop> {
        for clause in clauses {
            self.ensure_room(clause.len(), limits)?;
            self.exclude(clause);
        }
        Ok(())
    }

    /// The excluding clauses, in the order in which they end both the CNF and the rows.
    pub fn exclusions(&self) -> impl ExactSizeIterator<Item = &Vec<Lit>> {
        self.exclusions.iter()
    }
}

fn total_weight(terms: &[(Lit, usize)]) -> usize {
    let mut total: usize = 0;
    for &(_, weight) in terms {
        total = total.checked_add(weight).expect("encodings limit their weights");
    }
    total
}

/// Adds up the weights of each literal, keeping the order of first appearance.
fn merged(terms: impl IntoIterator<Item = (Lit, usize)>) -> Vec<(Lit, usize)> {
    let mut merged = Vec::new();
    let mut places = FxHashMap::default();
    for (literal, weight) in terms {
        if literal != Lit::FALSE && weight > 0 {
            let place = *places.entry(literal).or_insert(merged.len());
            if place == merged.len() {
                merged.push((literal, 0));
            }
            merged[place].1 += weight;
        }
    }
    merged
}
