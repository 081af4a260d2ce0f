//! The SAT form of a model.

use std::cell::RefCell;

use super::{Lit, Model, TooLarge, totalizer};

/// About 1 GB here, and several in a solver.
pub const MOST_LITERALS: usize = 150_000_000;

/// Clauses, stored end to end.
#[derive(Debug, Clone)]
pub struct Cnf {
    variables: usize,
    literals: Vec<Lit>,
    /// Where each clause starts, and then where the last one ends.
    starts: Vec<usize>,
}

impl Cnf {
    /// Holds only the clause that makes [`Lit::TRUE`] true.
    pub fn new() -> Self {
        Cnf { variables: 1, literals: vec![Lit::TRUE], starts: vec![0, 1] }
    }

    /// Takes clauses as they are, without simplifying them.
    #[cfg(test)]
    pub fn of(clauses: &[&[i32]]) -> Self {
        let mut cnf = Cnf { variables: 0, literals: vec![], starts: vec![0] };
        for clause in clauses {
            cnf.literals.extend(clause.iter().map(|&literal| Lit(literal)));
            cnf.starts.push(cnf.literals.len());
        }
        cnf.variables = cnf.literals.iter().map(|x| x.variable()).max().unwrap_or(0);
        cnf
    }

    pub fn variables(&self) -> usize {
        self.variables
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn clause(&self, index: usize) -> &[Lit] {
        &self.literals[self.starts[index]..self.starts[index + 1]]
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        (0..self.len()).map(|index| self.clause(index))
    }

    pub(super) fn variable(&mut self) -> Lit {
        self.variables += 1;
        Lit(i32::try_from(self.variables).expect("encodings limit their size"))
    }

    pub(super) fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        thread_local!(static CLAUSE: RefCell<Vec<Lit>> = const { RefCell::new(Vec::new()) });
        let mut clause = CLAUSE.take();
        clause.clear();
        clause.extend(literals);
        if simplify(&mut clause) {
            self.literals.extend_from_slice(&clause);
            self.starts.push(self.literals.len());
        }
        CLAUSE.set(clause);
    }

    pub(super) fn ensure_room(&self, more_literals: usize) -> Result<(), TooLarge> {
        let literals = self.literals.len().saturating_add(more_literals);
        if literals > MOST_LITERALS { Err(TooLarge) } else { Ok(()) }
    }
}

/// Sorts a clause and drops false and repeated literals. Returns false if it always holds.
/// A clause with nothing left becomes [`Lit::FALSE`], since some tools cannot take an empty one.
pub(super) fn simplify(clause: &mut Vec<Lit>) -> bool {
    clause.retain(|&literal| literal != Lit::FALSE);
    clause.sort_unstable_by_key(|literal| (literal.variable(), literal.0));
    clause.dedup();
    if clause.is_empty() {
        clause.push(Lit::FALSE);
    }
    clause[0] != Lit::TRUE && clause.windows(2).all(|two| two[0] != !two[1])
}

impl Model {
    /// Fails if the model is too large, or would be with so many more literals. Whoever adds a
    /// number of clauses that a claim can choose asks as they go.
    pub fn ensure_room(&self, more_literals: usize) -> Result<(), TooLarge> {
        self.clauses.ensure_room(self.other_literals.saturating_add(more_literals))
    }

    /// A literal takes about ten times the memory in a row that it does in a clause.
    pub fn ensure_linear_room(&self) -> Result<(), TooLarge> {
        self.ensure_room(MOST_LITERALS - MOST_LITERALS / 10)
    }

    /// The model's variables keep their numbers. Those that count come after them.
    pub fn to_cnf(&self) -> Result<Cnf, TooLarge> {
        self.ensure_room(0)?;
        let mut cnf = self.clauses.clone();
        for (whole, parts) in &self.splits {
            parts.iter().for_each(|&part| cnf.add([!part, *whole]));
            cnf.add(parts.iter().copied().chain([!*whole]));
        }
        for sum in &self.sums {
            totalizer::encode(sum, &mut cnf)?;
        }
        self.exclusions.iter().for_each(|clause| cnf.add(clause.iter().copied()));
        Ok(cnf)
    }
}
