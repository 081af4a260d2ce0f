//! Keeps connections while CaDiCaL searches, through its interface for propagators.
//!
//! One walk over the members that are not out finds those that are walled off, which must be out,
//! and those without which two others would be apart, which must be in. The cut that explains
//! either is worked out only if the solver asks for it.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use cadical_sys::ExternalPropagator;
use gridproof_check::model::{Lit, Model};
use gridproof_check::rules::Connection;
use itertools::Itertools;

use super::counting::{Counting, Finding};
use super::cuts;
use super::trace::Trace;
use super::walk::Walk;

pub struct Propagator {
    connections: Vec<Connection>,
    trace: Rc<RefCell<Trace>>,
    /// By variable: the connections that have it.
    watchers: Vec<Vec<usize>>,
    values: Vec<Option<bool>>,
    /// By variable: its place on the trail, while it has a value.
    times: Vec<usize>,
    trail: Vec<usize>,
    /// Where each level of decisions starts on the trail.
    levels: Vec<usize>,
    changed: Vec<usize>,
    is_changed: Vec<bool>,
    /// What follows, and the solver has not been told yet.
    waiting: Vec<(Lit, Reason)>,
    /// By variable and sign.
    reasons: Vec<[Option<Reason>; 2]>,
    /// The rest of the clause that the solver is reading, in reverse.
    clause: Vec<i32>,
    walk: Walk,
    counting: Counting,
}

#[derive(Clone)]
enum Reason {
    Wall(Wall),
    Count(Finding),
}

/// A part of a walk's `order` is walled in.
#[derive(Clone)]
struct Wall {
    connection: usize,
    order: Rc<[usize]>,
    inside: Range<usize>,
    /// A member inside, and one outside.
    apart: (usize, usize),
}

impl Propagator {
    pub fn new(connections: &[Connection], trace: Rc<RefCell<Trace>>) -> Self {
        let mut watchers = vec![Vec::new(); Lit::TRUE.variable() + 1];
        for (number, connection) in connections.iter().enumerate() {
            for literal in connection.is_in.iter().chain([&connection.holds]) {
                watchers.resize(watchers.len().max(literal.variable() + 1), Vec::new());
                watchers[literal.variable()].push(number);
            }
        }
        let counting = Counting::new(connections);
        let variables = counting.variables().last().map_or(0, |last| last + 1);
        watchers.resize(watchers.len().max(variables), Vec::new());
        let mut values = vec![None; watchers.len()];
        values[Lit::TRUE.variable()] = Some(true);
        Propagator {
            connections: connections.to_vec(),
            trace,
            values,
            times: vec![0; watchers.len()],
            reasons: vec![[None, None]; watchers.len()],
            watchers,
            trail: Vec::new(),
            levels: Vec::new(),
            changed: (0..connections.len()).collect(),
            is_changed: vec![true; connections.len()],
            waiting: Vec::new(),
            clause: Vec::new(),
            walk: Walk::default(),
            counting,
        }
    }

    /// Those that its clauses can have.
    pub fn variables(&self) -> Vec<i32> {
        let is_used = |&it: &usize| it == Lit::TRUE.variable() || !self.watchers[it].is_empty();
        let all = (0..self.watchers.len()).filter(is_used).merge(self.counting.variables());
        all.dedup().map(|variable| variable as i32).collect()
    }

    fn value(&self, literal: Lit) -> Option<bool> {
        self.values[literal.variable()].map(|value| value == literal.is_positive())
    }

    /// The member that has been in for longest, since it gives the most useful clause.
    fn earliest(&self, is_in: &[Lit], members: impl Iterator<Item = usize>) -> Option<usize> {
        let members = members.filter(|&member| self.value(is_in[member]) == Some(true));
        members.min_by_key(|&member| self.times[is_in[member].variable()])
    }

    fn examine(&mut self, number: usize, walk: &mut Walk) {
        let Connection { holds, is_in, touching, .. } = &self.connections[number];
        let must_hold = self.value(*holds);
        let Some(root) = self.earliest(is_in, 0..is_in.len()).filter(|_| must_hold != Some(false))
        else {
            return;
        };
        walk.start(is_in.iter().map(|&literal| self.value(literal)));
        walk.round(root, touching);
        let mut found = Vec::new();
        for (member, beyond) in walk.bottlenecks.drain(..).filter(|_| must_hold.is_some()) {
            let stranded = self.earliest(is_in, walk.order[beyond.clone()].iter().copied());
            found.extend(stranded.map(|stranded| (is_in[member], beyond, stranded)));
        }
        for first in 0..is_in.len() {
            let piece = walk.round(first, touching);
            let members = walk.order[piece.clone()].iter().copied();
            if let Some(stranded) = self.earliest(is_in, members.clone()) {
                let wrong = if must_hold.is_some() { is_in[stranded] } else { *holds };
                found = vec![(!wrong, piece, stranded)];
                break;
            } else if must_hold.is_some() {
                found.extend(members.map(|member| (!is_in[member], piece.clone(), member)));
            }
        }
        if !found.is_empty() {
            let order: Rc<[usize]> = walk.order.as_slice().into();
            for (literal, inside, stranded) in found {
                let (order, apart) = (order.clone(), (stranded, root));
                self.waiting.push((
                    literal,
                    Reason::Wall(Wall { connection: number, order, inside, apart }),
                ));
            }
        }
    }

    fn explain(&mut self, literal: Lit) -> Option<Vec<Lit>> {
        let cut =
            match self.reasons[literal.variable()][usize::from(literal.is_positive())].as_ref()? {
                Reason::Wall(Wall { connection, order, inside, apart }) => {
                    cuts::shortest(&self.connections, *connection, &order[inside.clone()], *apart)
                }
                Reason::Count(finding) => finding.cut(),
            };
        let mut clause = Model::simplified(cut.checked_clause(&self.connections).ok()?)?;
        // A known member has no place in a clause, but the solver wants its own literal there.
        clause.extend((!clause.contains(&literal)).then_some(literal));
        self.trace.borrow_mut().next_is_cut(cut);
        Some(clause)
    }
}

impl ExternalPropagator for Propagator {
    fn notify_assignment(&mut self, literals: &[i32]) {
        for &literal in literals {
            let variable = Lit(literal).variable();
            if self.values[variable].is_some() {
                continue;
            }
            (self.values[variable], self.times[variable]) =
                (Some(literal > 0), self.trail.len() + 1);
            self.trail.push(variable);
            self.counting.notice(variable);
            for &connection in &self.watchers[variable] {
                if !std::mem::replace(&mut self.is_changed[connection], true) {
                    self.changed.push(connection);
                }
            }
        }
    }

    fn notify_new_decision_level(&mut self) {
        self.levels.push(self.trail.len());
    }

    fn notify_backtrack(&mut self, level: usize) {
        let kept = self.levels.get(level).copied().unwrap_or(self.trail.len());
        self.trail.drain(kept..).for_each(|variable| self.values[variable] = None);
        self.levels.truncate(level);
        self.waiting.clear();
    }

    /// The caller looks at each solution itself.
    fn cb_check_found_model(&mut self, _: &[i32]) -> bool {
        true
    }

    fn cb_propagate(&mut self) -> i32 {
        loop {
            while let Some((literal, reason)) = self.waiting.pop() {
                if self.value(literal) != Some(true) {
                    self.reasons[literal.variable()][usize::from(literal.is_positive())] =
                        Some(reason);
                    return literal.0;
                }
            }
            let value = |it: Lit| self.values[it.variable()].map(|value| value == it.is_positive());
            let found = self.counting.next(value);
            if !found.is_empty() {
                self.waiting.extend(found.into_iter().map(|it| (it.literal, Reason::Count(it))));
                continue;
            }
            let Some(connection) = self.changed.pop() else { return 0 };
            self.is_changed[connection] = false;
            let mut walk = std::mem::take(&mut self.walk);
            self.examine(connection, &mut walk);
            self.walk = walk;
        }
    }

    fn cb_add_reason_clause_lit(&mut self, literal: i32) -> i32 {
        if self.clause.is_empty() {
            let clause = self.explain(Lit(literal)).expect("each literal has its reason");
            self.clause = [0].into_iter().chain(clause.iter().map(|literal| literal.0)).collect();
        }
        self.clause.pop().unwrap_or(0)
    }

    fn cb_has_external_clause(&mut self, _: &mut bool) -> bool {
        false
    }

    fn cb_add_external_clause_lit(&mut self) -> i32 {
        0
    }
}
