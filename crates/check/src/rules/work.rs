//! The limits within which a rule is worked out. They make every rule end, and end soon.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::geometry::Word;
use super::network::Network;
use super::{RuleError, Span, Thing};
use crate::grid::{Board, Lattice};
use crate::limits::Limits;

/// For one rule on one board. A step is one word or one member of a list.
pub const MOST_STEPS: usize = 10_000_000;
pub const COMPARISONS_PER_STEP: usize = 8;
pub const LARGEST_NUMBER: i64 = 1_000_000_000;
const DEEPEST: usize = 200;
const STEPS_BETWEEN_POLLS: usize = 1 << 14;
/// How many things the results of geometry words may hold before they are forgotten.
const MOST_REMEMBERED: usize = 2_000_000;

pub(super) struct Work {
    pub limits: Limits,
    /// The rule that is being worked out.
    span: Span,
    steps: usize,
    next_poll: usize,
    depth: usize,
    results: FxHashMap<(usize, Vec<Thing>), (Thing, usize)>,
    networks: FxHashMap<Vec<Thing>, Rc<Network>>,
    remembered: usize,
}

impl Work {
    pub fn new(span: &Span, limits: &Limits) -> Self {
        Work {
            limits: limits.clone(),
            span: span.clone(),
            steps: 0,
            next_poll: STEPS_BETWEEN_POLLS,
            depth: 0,
            results: FxHashMap::default(),
            networks: FxHashMap::default(),
            remembered: 0,
        }
    }

    pub fn start(&mut self, span: &Span) {
        self.span = span.clone();
        (self.steps, self.next_poll, self.depth) = (0, STEPS_BETWEEN_POLLS, 0);
    }

    pub fn steps(&self) -> usize {
        self.steps
    }

    pub fn mistake(&self, cause: impl Into<String>) -> RuleError {
        self.span.mistake(cause).into()
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), RuleError> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps < self.next_poll {
            return Ok(());
        }
        if self.steps > MOST_STEPS {
            let mistake = self.span.mistake("this takes more than 10,000,000 steps on this board");
            let advice = "each `every` inside another multiplies the steps, so go through fewer \
                          places, such as a cell's neighbours in place of all cells";
            return Err(mistake.advising(advice).into());
        }
        self.next_poll = self.steps + STEPS_BETWEEN_POLLS;
        Ok(self.limits.ensure_running()?)
    }

    /// A step for each member of a list, however deep. Lists can share their members, and so be far
    /// larger than the steps that made them. Whatever goes through a whole one pays here first.
    pub fn spend_on(&mut self, thing: &Thing) -> Result<(), RuleError> {
        let Thing::List(members) = thing else { return Ok(()) };
        self.spend(members.len())?;
        members.iter().try_for_each(|member| self.spend_on(member))
    }

    pub fn enter(&mut self) -> Result<(), RuleError> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(self.mistake("this is nested too deeply"));
        }
        self.spend(1)
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    /// Two numbers within the limit can be added or multiplied without overflow.
    pub fn within_limit(&self, number: i64) -> Result<i64, RuleError> {
        if number.abs() > LARGEST_NUMBER {
            return Err(self.mistake("a number in this can be larger than 1,000,000,000"));
        }
        Ok(number)
    }

    /// Costs as many steps when it is remembered, so that the limit does not depend on the past.
    pub fn geometry(
        &mut self,
        word: &'static Word,
        board: &Board,
        arguments: Vec<Thing>,
    ) -> Result<Thing, RuleError> {
        let asked: usize = arguments.iter().map(Thing::size).sum();
        let key = (std::ptr::from_ref(word).addr(), arguments);
        if let Some((thing, size)) = self.results.get(&key).cloned() {
            self.spend(asked + size)?;
            return Ok(thing);
        }
        self.limits.ensure_running()?;
        let thing = (word.meaning)(board, &key.1).map_err(|cause| self.mistake(cause))?;
        let size = thing.size();
        self.spend(asked + size)?;
        self.make_room(asked + size);
        self.results.insert(key, (thing.clone(), size));
        Ok(thing)
    }

    /// Which of the places touch.
    pub fn network(
        &mut self,
        lattice: Lattice,
        places: &[Thing],
    ) -> Result<Rc<Network>, RuleError> {
        if !self.networks.contains_key(places) {
            // A place takes about as much room as it has joints.
            self.make_room(places.iter().map(|place| 8 * place.size()).sum());
            self.networks.insert(places.to_vec(), Rc::new(Network::of(lattice, places.iter())));
        }
        let network = self.networks[places].clone();
        self.spend(network.steps())?;
        Ok(network)
    }

    fn make_room(&mut self, things: usize) {
        if self.remembered + things > MOST_REMEMBERED {
            (self.results, self.networks, self.remembered) = Default::default();
        }
        self.remembered += things;
    }
}
