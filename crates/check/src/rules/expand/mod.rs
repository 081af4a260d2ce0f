//! The first half of the encoder: from rules on a board to a circuit that says the same.
//!
//! On any board, each signal has the truth of the statement that it was made for, once each open
//! gate is given the truth of its own. So a good board meets every demand.

mod clues;
mod groups;
mod lists;
mod numbers;
mod reading;
mod small_groups;
mod tallies;
mod term;

use std::rc::Rc;

use tallies::{Relation, Tallies};
use term::{Members, Term};

use super::circuit::{Circuit, Signal};
use super::reuse::{Kept, Slots};
use super::tree::{Expr, Expression};
use super::work::{MOST_STEPS, Work};
use super::{Instance, Partial, RuleError, Span, Thing};
use crate::limits::Limits;

/// In gates and their inputs. That is about 300 MB.
const LARGEST_CIRCUIT: usize = 4_000_000;
const BYTES_PER_SIZE: u64 = 64;

/// One case of a rule.
#[derive(Debug, Clone)]
pub struct Demand {
    pub rule: usize,
    /// The known members that the case is about, from the outside in.
    pub about: Vec<Thing>,
    pub signal: Signal,
}

#[derive(Debug, Clone)]
pub struct Expansion {
    pub circuit: Circuit,
    /// Cases that always hold are left out.
    pub demands: Vec<Demand>,
    /// The weights of the true signals add up to the measure, if there is one and gates can say it.
    pub measure: Option<Vec<(Signal, i64)>>,
}

struct Expander<'a> {
    instance: &'a Instance,
    fixed: &'a Partial,
    circuit: Circuit,
    demands: Vec<Demand>,
    work: Work,
    slots: Slots<Term>,
    lists: Kept<Term>,
    places: Kept<Option<Rc<groups::Places>>>,
    /// The value of each variable that has been read.
    variables: Vec<Option<Term>>,
    /// Those of the geometry words that are being worked out, innermost last.
    arguments: Vec<Thing>,
    tallies: Tallies,
}

/// The circuit of the rules with these numbers, for the boards that have the `fixed` values.
pub fn expand(
    instance: &Instance,
    rules: impl IntoIterator<Item = usize>,
    fixed: &Partial,
    limits: &Limits,
) -> Result<Expansion, RuleError> {
    expand_with(instance, rules, fixed, false, limits)
}

/// The same with tallies, which say little without the cuts of [`super::Clauses::connections`].
pub fn expand_for_cuts(
    instance: &Instance,
    rules: impl IntoIterator<Item = usize>,
    fixed: &Partial,
    limits: &Limits,
) -> Result<Expansion, RuleError> {
    expand_with(instance, rules, fixed, true, limits)
}

fn expand_with(
    instance: &Instance,
    rules: impl IntoIterator<Item = usize>,
    fixed: &Partial,
    has_tallies: bool,
    limits: &Limits,
) -> Result<Expansion, RuleError> {
    let mut expander = Expander {
        instance,
        fixed,
        circuit: Circuit::new(),
        demands: Vec::new(),
        work: Work::new(&instance.rules.span, limits),
        slots: Slots::new(instance.rules.slots, Term::Open),
        lists: Kept::new(instance.rules.slots),
        places: Kept::new(instance.rules.slots),
        variables: vec![None; instance.variables.len()],
        arguments: Vec::new(),
        tallies: Tallies::default(),
    };
    expander.tallies.are_used = has_tallies;
    for rule in rules {
        let written = &instance.rules.rules[rule];
        expander.start(&written.span);
        expander
            .demand(&written.body, &mut Demand { rule, about: Vec::new(), signal: Signal::TRUE })?;
    }
    let mut measure = None;
    if let Some(written) = &instance.rules.measure {
        expander.start(&written.span);
        measure = expander.term(&written.body)?.weights();
    }
    expander.add_facts();
    Ok(Expansion { circuit: expander.circuit, demands: expander.demands, measure })
}

impl Expander<'_> {
    /// Rules share no names or lists, so the values of the last one can go.
    fn start(&mut self, span: &Span) {
        if self.work.steps() > MOST_STEPS / 1000 {
            let slots = self.instance.rules.slots;
            self.slots = Slots::new(slots, Term::Open);
            (self.lists, self.places) = (Kept::new(slots), Kept::new(slots));
        }
        self.work.start(span);
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> Result<(), RuleError> {
        let size = self.circuit.size() + 2 * self.demands.len() + self.tallies.small_members;
        if size > LARGEST_CIRCUIT {
            return Err(self
                .work
                .mistake("on this board the rules expand to more than 4,000,000 parts"));
        }
        self.work.limits.ensure_memory(BYTES_PER_SIZE * size as u64)?;
        self.work.spend(steps)
    }

    /// Adds the cases of a statement. The signal of `here` says whether the statement applies.
    fn demand(&mut self, expr: &Expr, here: &mut Demand) -> Result<(), RuleError> {
        self.work.enter()?;
        match &**expr {
            Expression::Let(slot, value, body) => {
                let value = self.term(value)?;
                self.slots.set(*slot, value);
                self.demand(body, here)?;
            }
            Expression::All(parts) => parts.iter().try_for_each(|part| self.demand(part, here))?,
            Expression::Every(over) => match self.members(&over.list)? {
                Some(members) => {
                    let (applies, known) = (here.signal, here.about.len());
                    for (member, is_in) in members.iter() {
                        here.signal = self.circuit.all([applies, *is_in]);
                        if let Term::Known(thing) = member {
                            self.work.spend_on(thing)?;
                            here.about.push(thing.clone());
                        }
                        self.slots.set(over.slot, member.clone());
                        self.demand(&over.body, here)?;
                        here.about.truncate(known);
                    }
                    here.signal = applies;
                }
                None => {
                    let holds = self.circuit.open();
                    self.add_demand(holds, here)?;
                }
            },
            _ => {
                let holds = self.signal(expr)?;
                self.add_demand(holds, here)?;
            }
        }
        self.work.leave();
        Ok(())
    }

    fn add_demand(&mut self, holds: Signal, here: &Demand) -> Result<(), RuleError> {
        let signal = self.circuit.any([!here.signal, holds]);
        if signal != Signal::TRUE {
            self.demands.push(Demand { signal, ..here.clone() });
        }
        self.spend(here.about.len())
    }

    #[inline]
    fn signal(&mut self, expr: &Expr) -> Result<Signal, RuleError> {
        self.work.enter()?;
        let signal = self.sentence(expr)?;
        self.work.leave();
        Ok(signal)
    }

    fn sentence(&mut self, expr: &Expr) -> Result<Signal, RuleError> {
        Ok(match &**expr {
            Expression::Not(inner) => !self.signal(inner)?,
            Expression::All(all) => {
                let mut signals = Vec::new();
                for one in all {
                    match self.signal(one)? {
                        Signal::TRUE => {}
                        signal => signals.push(signal),
                    }
                    if signals.last() == Some(&Signal::FALSE) {
                        break;
                    }
                }
                self.circuit.all(signals)
            }
            Expression::Equal(one, other) => {
                if let Some(holds) = self.compare_tally(one, Relation::Equal, other)? {
                    return Ok(holds);
                }
                let (one, other) = (self.term(one)?, self.term(other)?);
                self.equal(&one, &other)?
            }
            Expression::AtMost(low, high) => {
                if let Some(holds) = self.compare_tally(low, Relation::AtMost, high)? {
                    return Ok(holds);
                }
                let (low, high) = (self.term(low)?, self.term(high)?);
                self.at_most(&low, &high)?
            }
            _ => {
                let term = self.work_out(expr)?.unwrap_or(Term::Open);
                self.signal_of(&term)
            }
        })
    }

    fn members(&mut self, list: &Expr) -> Result<Option<Members>, RuleError> {
        let members = self.term(list)?.members();
        self.spend(members.as_ref().map_or(0, |members| members.len()))?;
        Ok(members)
    }

    /// Applies something that needs a known thing to each that the expression can be.
    fn for_each_value(
        &mut self,
        of: &Expr,
        mut apply: impl FnMut(&mut Self, &Thing) -> Result<Term, RuleError>,
    ) -> Result<Term, RuleError> {
        let mut apply = |expander: &mut Self, thing: &Thing| {
            expander.work.spend_on(thing)?;
            apply(expander, thing)
        };
        match self.term(of)? {
            Term::Known(thing) => apply(self, &thing),
            term => self.case_by_case(&[term], |expander, things| apply(expander, &things[0])),
        }
    }

    #[inline]
    fn term(&mut self, expr: &Expr) -> Result<Term, RuleError> {
        self.work.enter()?;
        // These are most of all nodes, and are spared the large function.
        let term = match &**expr {
            Expression::Constant(thing) => Term::Known(thing.clone()),
            Expression::Name(slot) => match self.slots.get(*slot) {
                Term::Group(group) => self.listed(&group)?,
                term => term,
            },
            _ => self.work_out(expr)?.unwrap_or(Term::Open),
        };
        self.work.leave();
        Ok(term)
    }

    /// `None` stands for a value that is left open.
    fn work_out(&mut self, expr: &Expr) -> Result<Option<Term>, RuleError> {
        let instance = self.instance;
        // Stops here with an open value if a part is open.
        macro_rules! or_open {
            ($part:expr) => {
                match $part {
                    Some(part) => part,
                    None => return Ok(None),
                }
            };
        }
        Ok(Some(match &**expr {
            Expression::Constant(_) | Expression::Name(_) => self.term(expr)?,
            Expression::Undecided => Term::Open,
            Expression::Let(slot, value, body) => {
                let value = self.term(value)?;
                self.slots.set(*slot, value);
                self.term(body)?
            }
            Expression::Reusable(it) => match self.lists.get(it, &self.slots) {
                Some(list) => list,
                None => {
                    let list = self.term(&it.list)?;
                    self.lists.keep(it, &self.slots, &list);
                    list
                }
            },
            Expression::Geometry(word, arguments) => self.geometry(word, arguments)?,
            Expression::Value(layer, place) => {
                self.for_each_value(place, |it, place| it.read(*layer, place))?
            }
            Expression::HasValue(layer, place) => {
                self.for_each_value(place, |it, place| Ok(it.has_value(*layer, place)))?
            }
            Expression::HasClue(cell) => {
                self.for_each_value(cell, |it, cell| Ok(it.has_clue(cell)))?
            }
            Expression::Values(layer) => {
                let values = &instance.layers[*layer].listed;
                self.spend(values.len())?;
                Term::Known(Thing::list(values.iter().copied().map(Thing::Number)))
            }
            Expression::Places(layer, None) => Term::Known(instance.places(*layer, None)),
            Expression::Places(layer, Some(cell)) => self.for_each_value(cell, |_, cell| {
                Ok(Term::Known(instance.places(*layer, Some(cell))))
            })?,
            Expression::Drawn(picture) => Term::Known(instance.drawn[*picture].clone()),

            Expression::Not(_)
            | Expression::All(_)
            | Expression::Equal(..)
            | Expression::AtMost(..) => Term::of_signal(self.sentence(expr)?),
            Expression::If(condition, then, otherwise) => match self.signal(condition)? {
                Signal::TRUE => self.term(then)?,
                Signal::FALSE => self.term(otherwise)?,
                holds => {
                    let ways = vec![(self.term(then)?, holds), (self.term(otherwise)?, !holds)];
                    self.choose(ways)?
                }
            },
            Expression::Arithmetic(left, operator, right) => {
                let (left, right) = (self.term(left)?, self.term(right)?);
                self.arithmetic(left, *operator, right)?
            }

            Expression::List(all) => {
                let mut members = Vec::with_capacity(all.len());
                for one in all {
                    members.push((self.term(one)?, Signal::TRUE));
                }
                Term::of_members(members)
            }
            Expression::Joined(lists) => {
                let mut all = Vec::new();
                for list in lists {
                    all.extend_from_slice(&or_open!(self.members(list)?));
                }
                Term::of_members(all)
            }
            Expression::Reversed(list) => {
                Term::of_members(or_open!(self.members(list)?).iter().rev().cloned().collect())
            }
            Expression::Item(list, number, nothing) => {
                let list = or_open!(Some(self.term(list)?).filter(|it| it.length().is_some()));
                self.for_each_value(number, |it, number| match number {
                    Thing::Number(number) => it.item(&list, *number, nothing),
                    _ => Ok(Term::Open),
                })?
            }
            Expression::Contains(list, it) => {
                let list = or_open!(Some(self.term(list)?).filter(|it| it.length().is_some()));
                let it = self.term(it)?;
                Term::of_signal(self.contains(&list, &it)?)
            }
            Expression::Union(cells, lists) => {
                let (cells, lists) =
                    (or_open!(self.members(cells)?), or_open!(self.members(lists)?));
                or_open!(self.union(&cells, &lists)?)
            }
            kind @ (Expression::Every(over)
            | Expression::Filter(over)
            | Expression::Until(over)
            | Expression::Map(over)) => self.go_through(kind, over)?,
            Expression::Count(list) => match self.term(list)? {
                Term::Known(Thing::List(all)) => Term::Known(Thing::Number(all.len() as i64)),
                Term::List(members) => {
                    self.sum(members.iter().map(|(_, is_in)| (*is_in, 1)).collect())?
                }
                _ => Term::Open,
            },
            Expression::Sum(list) => {
                let members = or_open!(self.members(list)?);
                self.total(&members)?
            }
            Expression::Different(list) => {
                let members = or_open!(self.members(list)?);
                Term::of_signal(self.different(&members)?)
            }

            Expression::Connected(list) => {
                let places = or_open!(self.places(list)?);
                Term::of_signal(self.connected(&places)?)
            }
            Expression::Loop(list) => {
                let places = or_open!(self.places(list)?);
                Term::of_signal(self.is_loop(&places)?)
            }
            Expression::Group { place, list, is_area } => {
                let places = or_open!(self.places(list)?);
                self.for_each_value(place, |it, place| it.group(&places, place, *is_area))?
            }
            Expression::Groups { list, may_repeat, is_area } => {
                let places = or_open!(self.places(list)?);
                self.groups(&places, *may_repeat, *is_area)?
            }
        }))
    }
}
