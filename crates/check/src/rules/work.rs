//! The limits within which a rule is worked out. They make every rule end, and end soon.

use std::hash::BuildHasher;
use std::rc::Rc;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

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
const RESULTS_BETWEEN_POLLS: usize = 8;
/// How many things the results of geometry words may hold before they are forgotten.
const MOST_REMEMBERED: usize = 2_000_000;

/// What a geometry word gave.
struct Remembered {
    hash: u64,
    word: &'static Word,
    arguments: Box<[Thing]>,
    result: Thing,
    steps: usize,
}

pub(super) struct Work {
    pub limits: Limits,
    /// The rule that is being worked out.
    span: Span,
    steps: usize,
    next_poll: usize,
    depth: usize,
    results: HashTable<Remembered>,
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
            results: HashTable::new(),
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

    #[cold]
    pub fn mistake(&self, cause: impl Into<String>) -> RuleError {
        self.span.mistake(cause).into()
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), RuleError> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps < self.next_poll { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), RuleError> {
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
    #[inline]
    pub fn spend_on(&mut self, thing: &Thing) -> Result<(), RuleError> {
        let Thing::List(members) = thing else { return Ok(()) };
        self.spend(members.len())?;
        members.iter().try_for_each(|member| self.spend_on(member))
    }

    #[inline]
    pub fn enter(&mut self) -> Result<(), RuleError> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(self.mistake("this is nested too deeply"));
        }
        self.spend(1)
    }

    #[inline]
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
        arguments: &[Thing],
    ) -> Result<Thing, RuleError> {
        if word.is_quick {
            return (word.meaning)(board, arguments).map_err(|cause| self.mistake(cause));
        }
        let hash = FxBuildHasher.hash_one((std::ptr::from_ref(word), arguments));
        let is_it = |it: &Remembered| std::ptr::eq(it.word, word) && *it.arguments == *arguments;
        if let Some(Remembered { result, steps, .. }) = self.results.find(hash, is_it) {
            let result = result.clone();
            return self.spend(*steps).map(|()| result);
        }
        // A word may go through the whole board, and still give little.
        if self.results.len().is_multiple_of(RESULTS_BETWEEN_POLLS) {
            self.limits.ensure_running()?;
        }
        let result = (word.meaning)(board, arguments).map_err(|cause| self.mistake(cause))?;
        let steps = arguments.iter().chain([&result]).map(Thing::size).sum();
        self.spend(steps)?;
        self.make_room(steps);
        let arguments = arguments.into();
        let remembered = Remembered { hash, word, arguments, result: result.clone(), steps };
        self.results.insert_unique(hash, remembered, |it| it.hash);
        Ok(result)
    }

    /// Which of the places touch.
    pub fn network(
        &mut self,
        lattice: Lattice,
        places: &[Thing],
    ) -> Result<Rc<Network>, RuleError> {
        let network = self.networks.get(places).cloned().unwrap_or_else(|| {
            // A place takes about as much room as it has joints.
            self.make_room(places.iter().map(|place| 8 * place.size()).sum());
            let network = Rc::new(Network::of(lattice, places.iter()));
            self.networks.insert(places.to_vec(), network.clone());
            network
        });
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
