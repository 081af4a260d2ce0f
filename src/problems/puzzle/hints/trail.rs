//! Literals that follow one from another, each with its reason.
//!
//! A solver keeps its reasons to itself, and a hint is made of them.

use std::ops::Range;

use gridproof_check::model::{Cnf, Lit};
use gridproof_check::rules::Connection;

use super::connection;
use crate::engine::solvers::{Counting, Walk};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// It is given, supposed, or true on any board.
    Known,
    /// It is the switch of the case with this number.
    Case(usize),
    Clause(usize),
    /// Otherwise these two members of the connection would be in it, and apart.
    Cut {
        connection: usize,
        apart: (usize, usize),
    },
    /// The count of a group calls for it, by the causes with this number.
    Count(usize),
    /// Its opposite failed in the trial with this number.
    Trial(usize),
}

/// The reason calls for a literal that is false.
#[derive(Debug, Clone, Copy)]
pub struct Contradiction(pub Lit, pub Reason);

pub struct Trail<'a> {
    /// The true literals, in the order in which they were found.
    pub facts: Vec<Lit>,
    /// So many of the facts have been followed up.
    followed: usize,
    /// By literal.
    is_true: Vec<bool>,
    /// By variable of the model: where it stands among the facts, and why.
    sources: Vec<(usize, Reason)>,
    literals: Vec<Lit>,
    /// The first two literals of each are watched.
    clauses: Vec<Range<usize>>,
    /// By literal: the clauses that watch it, each with another of its literals.
    watching: Vec<Vec<(u32, Lit)>>,
    connections: &'a [Connection],
    /// By variable of the model.
    connections_of: Vec<Vec<usize>>,
    /// The connections that have changed since they were looked at.
    changed: Vec<usize>,
    is_changed: Vec<bool>,
    walk: Walk,
    counting: Counting,
    /// The causes of each finding about a count, and how many facts there were before it.
    counted: Vec<(Vec<Lit>, usize)>,
}

fn index(literal: Lit) -> usize {
    2 * literal.variable() + usize::from(literal.is_positive())
}

impl<'a> Trail<'a> {
    pub fn new(cnf: &Cnf, connections: &'a [Connection]) -> Result<Self, Contradiction> {
        let variables = cnf.variables() + 1;
        let mut trail = Trail {
            facts: Vec::new(),
            followed: 0,
            is_true: vec![false; 2 * variables],
            sources: vec![(0, Reason::Known); variables],
            literals: Vec::new(),
            clauses: Vec::new(),
            watching: vec![Vec::new(); 2 * variables],
            connections,
            connections_of: vec![Vec::new(); variables],
            changed: Vec::new(),
            is_changed: vec![false; connections.len()],
            walk: Walk::default(),
            counting: Counting::new(connections),
            counted: Vec::new(),
        };
        for (number, Connection { holds, is_in, .. }) in connections.iter().enumerate() {
            for literal in is_in.iter().chain([holds]) {
                trail.connections_of[literal.variable()].push(number);
            }
        }
        trail.add(Lit::TRUE, Reason::Known)?;
        for clause in cnf.clauses() {
            let &[one, other, ..] = clause else {
                trail.add(clause.first().copied().unwrap_or(Lit::FALSE), Reason::Known)?;
                continue;
            };
            trail.watching[index(one)].push((trail.clauses.len() as u32, other));
            trail.watching[index(other)].push((trail.clauses.len() as u32, one));
            trail.clauses.push(trail.literals.len()..trail.literals.len() + clause.len());
            trail.literals.extend(clause);
        }
        Ok(trail)
    }

    pub fn holds(&self, literal: Lit) -> bool {
        self.is_true[index(literal)]
    }

    pub fn is_open(&self, literal: Lit) -> bool {
        !self.holds(literal) && !self.holds(!literal)
    }

    /// Where a fact stands among the facts, and why.
    pub fn source(&self, fact: Lit) -> (usize, Reason) {
        self.sources[fact.variable()]
    }

    pub fn add(&mut self, literal: Lit, reason: Reason) -> Result<(), Contradiction> {
        if self.holds(!literal) {
            return Err(Contradiction(literal, reason));
        } else if !self.holds(literal) {
            self.is_true[index(literal)] = true;
            self.sources[literal.variable()] = (self.facts.len(), reason);
            self.facts.push(literal);
        }
        Ok(())
    }

    /// Goes back to when there were so many facts, which had all been followed up.
    pub fn undo(&mut self, facts: usize) {
        self.facts.drain(facts..).for_each(|fact| self.is_true[index(fact)] = false);
        self.changed.drain(..).for_each(|connection| self.is_changed[connection] = false);
        self.followed = facts;
        self.counted.truncate(self.counted.partition_point(|(_, before)| *before < facts));
    }

    /// Adds all that a clause or a connection calls for. Clauses come first, since they are local.
    pub fn follow(&mut self) -> Result<(), Contradiction> {
        loop {
            while let Some(&fact) = self.facts.get(self.followed) {
                self.followed += 1;
                self.counting.notice(fact.variable());
                for &connection in &self.connections_of[fact.variable()] {
                    if !std::mem::replace(&mut self.is_changed[connection], true) {
                        self.changed.push(connection);
                    }
                }
                let mut watching = std::mem::take(&mut self.watching[index(!fact)]);
                let ending = self.visit(!fact, &mut watching);
                self.watching[index(!fact)] = watching;
                ending?;
            }
            if self.count()? {
                continue;
            }
            let Some(number) = self.changed.pop() else { return Ok(()) };
            self.is_changed[number] = false;
            let holds = |literal| self.is_true[index(literal)];
            for (literal, apart) in
                connection::consequences(&self.connections[number], holds, &mut self.walk)
            {
                self.add(literal, Reason::Cut { connection: number, apart })?;
            }
        }
    }

    /// Adds some of what the counts of groups call for. Returns whether there was any.
    fn count(&mut self) -> Result<bool, Contradiction> {
        let holds = |literal| self.is_true[index(literal)];
        let found = self.counting.next(|it| (holds(it) || holds(!it)).then(|| holds(it)));
        let is_any = !found.is_empty();
        for finding in found {
            self.counted.push((finding.because, self.facts.len()));
            self.add(finding.literal, Reason::Count(self.counted.len() - 1))?;
        }
        Ok(is_any)
    }

    /// Each clause that watches the `lost` literal watches another, or calls for its last one.
    fn visit(&mut self, lost: Lit, watching: &mut Vec<(u32, Lit)>) -> Result<(), Contradiction> {
        let mut at = 0;
        while let Some(&(number, another)) = watching.get(at) {
            at += 1;
            if self.holds(another) {
                continue;
            }
            let clause = &mut self.literals[self.clauses[number as usize].clone()];
            if clause[0] == lost {
                clause.swap(0, 1);
            }
            let first = clause[0];
            match (2..clause.len()).find(|&it| !self.is_true[index(!clause[it])]) {
                Some(free) => {
                    clause.swap(1, free);
                    self.watching[index(clause[1])].push((number, first));
                    at -= 1;
                    watching.swap_remove(at);
                }
                None => self.add(first, Reason::Clause(number as usize))?,
            }
        }
        Ok(())
    }

    /// Adds the facts from which a clause or a cut calls for the literal.
    pub fn add_causes(&self, literal: Lit, reason: Reason, causes: &mut Vec<Lit>) {
        match reason {
            Reason::Clause(number) => {
                let clause = self.literals[self.clauses[number].clone()].iter();
                causes.extend(clause.filter(|&&it| it != literal).map(|&it| !it));
            }
            Reason::Cut { connection, apart } => {
                let time = if self.holds(literal) { self.source(literal).0 } else { usize::MAX };
                let held = |it: Lit| it == !literal || self.holds(it) && self.source(it).0 < time;
                let all = connection::causes(&self.connections[connection], apart, held);
                causes.extend(all.into_iter().filter(|&it| it != !literal));
            }
            Reason::Count(number) => causes.extend(&self.counted[number].0),
            Reason::Known | Reason::Case(_) | Reason::Trial(_) => {}
        }
    }
}
