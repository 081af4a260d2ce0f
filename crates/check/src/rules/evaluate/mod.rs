//! The evaluator: whether a rule holds on a board, by going through the rule as it is written.
//!
//! On a full board it says true or false. On a partly filled one it says either only if that is so
//! however the rest is filled.

mod cases;
mod groups;
mod lists;
mod value;

use std::rc::Rc;

pub use cases::Case;
use value::{Member, Truth, Value, both, not};

use super::instance::Entry;
use super::reuse::{Kept, Slots};
use super::tree::{Expr, Expression, Operator};
use super::work::{MOST_STEPS, Work};
use super::{Instance, Partial, RuleError, Span, Thing};
use crate::limits::Limits;

/// It remembers the board's geometry, so one should serve for many boards.
pub struct Evaluator<'a> {
    instance: &'a Instance,
    work: Work,
    slots: Slots<Value>,
    lists: Kept<Value>,
    places: Kept<Option<Rc<groups::Places>>>,
    /// The steps that made what those three may still hold.
    steps_held: usize,
    /// Those of the geometry words that are being worked out, innermost last.
    arguments: Vec<Thing>,
}

impl<'a> Evaluator<'a> {
    pub fn new(instance: &'a Instance, limits: &Limits) -> Self {
        let work = Work::new(&instance.rules.span, limits);
        let slots = instance.rules.slots;
        let (lists, places) = (Kept::new(slots), Kept::new(slots));
        let slots = Slots::new(slots, Value::Unknown);
        Evaluator { instance, work, slots, lists, places, steps_held: 0, arguments: Vec::new() }
    }

    /// Each question may be about another board.
    fn start(&mut self, span: &Span) {
        self.steps_held += self.work.steps();
        if self.steps_held > MOST_STEPS / 10 {
            let Evaluator { slots, lists, places, .. } =
                Self::new(self.instance, &self.work.limits);
            (self.slots, self.lists, self.places, self.steps_held) = (slots, lists, places, 0);
        }
        self.work.start(span);
        self.slots.change_board();
        self.arguments.clear();
    }

    pub fn instance(&self) -> &'a Instance {
        self.instance
    }

    /// Whether the rule of this number holds, if that is known.
    pub fn holds(&mut self, rule: usize, board: &Partial) -> Result<Option<bool>, RuleError> {
        let rule = &self.instance.rules.rules[rule];
        self.start(&rule.span);
        self.truth(&rule.body, board)
    }

    /// The first rule that is not known to hold. On a full board, that is one that is broken.
    pub fn first_unmet(&mut self, board: &Partial) -> Result<Option<usize>, RuleError> {
        for rule in 0..self.instance.rules.rules.len() {
            if self.holds(rule, board)? != Some(true) {
                return Ok(Some(rule));
            }
        }
        Ok(None)
    }

    /// The least and the most that the measure can be. They are equal on a full board.
    pub fn measure(&mut self, board: &Partial) -> Result<Option<(i64, i64)>, RuleError> {
        let Some(measure) = &self.instance.rules.measure else { return Ok(None) };
        self.start(&measure.span);
        Ok(self.value(&measure.body, board)?.range())
    }

    pub(super) fn thing(
        &mut self,
        expr: &Expr,
        span: &Span,
        board: &Partial,
    ) -> Result<Option<Thing>, RuleError> {
        self.start(span);
        self.known(expr, board)
    }

    #[inline]
    fn truth(&mut self, expr: &Expr, board: &Partial) -> Result<Truth, RuleError> {
        self.work.enter()?;
        let holds = self.sentence(expr, board)?;
        self.work.leave();
        Ok(holds)
    }

    fn sentence(&mut self, expr: &Expr, board: &Partial) -> Result<Truth, RuleError> {
        Ok(match &**expr {
            Expression::Not(inner) => not(self.truth(inner, board)?),
            Expression::All(all) => {
                let mut holds = Some(true);
                for one in all {
                    holds = both(holds, self.truth(one, board)?);
                    if holds == Some(false) {
                        break;
                    }
                }
                holds
            }
            Expression::Equal(one, other) => {
                self.value(one, board)?.equals(&self.value(other, board)?)
            }
            Expression::AtMost(low, high) => {
                self.value(low, board)?.is_at_most(&self.value(high, board)?)
            }
            Expression::Every(over) => self.every(over, board)?,
            _ => self.work_out(expr, board)?.and_then(|value| value.truth()),
        })
    }

    #[inline]
    fn known(&mut self, expr: &Expr, board: &Partial) -> Result<Option<Thing>, RuleError> {
        match self.value(expr, board)? {
            Value::Known(thing) => self.work.spend_on(&thing).map(|()| Some(thing)),
            other => other.thing(&mut self.work),
        }
    }

    fn members(&mut self, list: &Expr, board: &Partial) -> Result<Option<Rc<[Member]>>, RuleError> {
        let members = self.value(list, board)?.members();
        self.work.spend(members.as_ref().map_or(0, |members| members.len()))?;
        Ok(members)
    }

    #[inline]
    fn value(&mut self, expr: &Expr, board: &Partial) -> Result<Value, RuleError> {
        self.work.enter()?;
        // These are most of all nodes, and are spared the large function.
        let value = match &**expr {
            Expression::Constant(thing) => Value::Known(thing.clone()),
            Expression::Name(slot) => self.slots.get(*slot),
            _ => self.work_out(expr, board)?.unwrap_or(Value::Unknown),
        };
        self.work.leave();
        Ok(value)
    }

    /// `None` stands for a value of which nothing is known.
    fn work_out(&mut self, expr: &Expr, board: &Partial) -> Result<Option<Value>, RuleError> {
        let instance = self.instance;
        let known_truth = |holds| Value::Known(Thing::Truth(holds));
        Ok(match &**expr {
            Expression::Constant(_) | Expression::Name(_) => Some(self.value(expr, board)?),
            Expression::Undecided => None,
            Expression::Let(slot, value, body) => {
                let value = self.value(value, board)?;
                self.slots.set(*slot, value);
                Some(self.value(body, board)?)
            }
            Expression::Reusable(it) => match self.lists.get(it, &self.slots) {
                None => {
                    let list = self.value(&it.list, board)?;
                    self.lists.keep(it, &self.slots, &list);
                    Some(list)
                }
                kept => kept,
            },
            Expression::Geometry(word, arguments) => {
                let first = self.arguments.len();
                for argument in arguments {
                    let Some(thing) = self.known(argument, board)? else { break };
                    self.arguments.push(thing);
                }
                let known = Some(&self.arguments[first..]).filter(|it| it.len() == arguments.len());
                let thing = known.map(|known| self.work.geometry(word, &instance.board, known));
                self.arguments.truncate(first);
                thing.transpose()?.map(Value::Known)
            }
            Expression::Value(layer, place) => {
                self.known(place, board)?.and_then(|place| self.read(*layer, &place, board))
            }
            Expression::HasValue(layer, place) => self
                .known(place, board)?
                .and_then(|place| instance.has_value_on(*layer, &place, board))
                .map(known_truth),
            Expression::HasClue(cell) => {
                let cell = self.known(cell, board)?;
                cell.and_then(|cell| instance.has_clue_on(&cell, board)).map(known_truth)
            }
            Expression::Values(layer) => {
                let values = instance.layers[*layer].listed.iter().copied().map(Thing::Number);
                self.work.spend(values.len())?;
                Some(Value::Known(Thing::list(values)))
            }
            Expression::Places(layer, None) => Some(Value::Known(instance.places(*layer, None))),
            Expression::Places(layer, Some(cell)) => self
                .known(cell, board)?
                .map(|cell| Value::Known(instance.places(*layer, Some(&cell)))),
            Expression::Drawn(picture) => Some(Value::Known(instance.drawn[*picture].clone())),

            Expression::Not(_)
            | Expression::All(_)
            | Expression::Equal(..)
            | Expression::AtMost(..)
            | Expression::Every(_) => self.sentence(expr, board)?.map(known_truth),
            Expression::If(condition, then, otherwise) => match self.truth(condition, board)? {
                Some(holds) => Some(self.value(if holds { then } else { otherwise }, board)?),
                None => one_of(&self.value(then, board)?, &self.value(otherwise, board)?),
            },
            Expression::Arithmetic(left, operator, right) => {
                let ranges =
                    self.value(left, board)?.range().zip(self.value(right, board)?.range());
                match ranges.and_then(|(left, right)| arithmetic(left, *operator, right)) {
                    Some((least, most)) => Some(self.number(least, most)?),
                    None => None,
                }
            }

            Expression::List(all) => Some(self.list(all, board)?),
            Expression::Joined(lists) => self.joined(lists, board)?,
            Expression::Reversed(list) => self
                .members(list, board)?
                .map(|members| Value::List(members.iter().rev().cloned().collect())),
            Expression::Item(list, number, nothing) => self.item(list, number, nothing, board)?,
            Expression::Contains(list, it) => self.contains(list, it, board)?.map(known_truth),
            Expression::Union(cells, lists) => self.union(cells, lists, board)?,
            Expression::Filter(over) => self.filter(over, board)?,
            Expression::Until(over) => self.until(over, board)?,
            Expression::Map(over) => self.map(over, board)?,
            Expression::Count(list) => self.total(list, board, |_| Some((1, 1)))?,
            Expression::Sum(list) => self.total(list, board, Value::range)?,
            Expression::Different(list) => self.different(list, board)?.map(known_truth),

            Expression::Connected(list) => {
                self.places(list, board)?.and_then(|places| places.are_connected()).map(known_truth)
            }
            Expression::Loop(list) => {
                self.places(list, board)?.and_then(|places| places.are_loop()).map(known_truth)
            }
            Expression::Group { place, list, is_area } => {
                let found = self.known(place, board)?.zip(self.places(list, board)?);
                found
                    .map(|(place, places)| places.group_of(&place, *is_area, &mut self.work))
                    .transpose()?
            }
            Expression::Groups { list, may_repeat, is_area } => match self.places(list, board)? {
                Some(places) => Some(places.groups(*may_repeat, *is_area, &mut self.work)?),
                None => None,
            },
        })
    }

    fn number(&self, least: i64, most: i64) -> Result<Value, RuleError> {
        Ok(Value::between(self.work.within_limit(least)?, self.work.within_limit(most)?))
    }

    fn read(&self, layer: usize, place: &Thing, board: &Partial) -> Option<Value> {
        let values = &self.instance.layers[layer].values;
        let number = match self.instance.entry(layer, place) {
            None => self.instance.layers[layer].nothing,
            Some(Entry::Fixed(number)) => number,
            Some(Entry::Open(variable)) => {
                let layer = &self.instance.layers[layer];
                let Some(value) = board[variable] else {
                    let shown = || values.iter().map(|&value| layer.shown(value));
                    return Some(Value::between(shown().min()?, shown().max()?));
                };
                layer.shown(value)
            }
            Some(Entry::Variable(variable)) => match board[variable] {
                Some(number) => number,
                None => return Some(Value::between(*values.iter().min()?, *values.iter().max()?)),
            },
        };
        Some(Value::Known(Thing::Number(number)))
    }
}

/// What holds of a value that is one of these two.
fn one_of(one: &Value, other: &Value) -> Option<Value> {
    if one.equals(other) == Some(true) {
        return Some(one.clone());
    }
    let ((least, most), (other_least, other_most)) = (one.range()?, other.range()?);
    Some(Value::between(least.min(other_least), most.max(other_most)))
}

/// The least and the most that can come of numbers in two ranges.
fn arithmetic((a, b): (i64, i64), operator: Operator, (c, d): (i64, i64)) -> Option<(i64, i64)> {
    let exactly = |number: Option<i64>| {
        let number = number.unwrap_or(0);
        (a == b && c == d).then_some((number, number))
    };
    match operator {
        Operator::Add => Some((a + c, b + d)),
        Operator::Subtract => Some((a - d, b - c)),
        Operator::Multiply => {
            let products = [a * c, a * d, b * c, b * d];
            products.into_iter().min().zip(products.into_iter().max())
        }
        Operator::Divide => exactly(a.checked_div_euclid(c)),
        Operator::Remainder => exactly(a.checked_rem_euclid(c)),
    }
}
