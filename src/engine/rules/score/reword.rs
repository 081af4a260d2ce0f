//! Rewords the statements whose gates pick one member of a list to stand for the others.
//!
//! As gates, `largest of x <= 1` picks a winner, and mending any other member goes unnoticed.
//! `for every member of x, it is <= 1` means the same, and has a case for each.

use std::sync::Arc;

use gridproof_check::rules::tree::{Expr, Expression, Over, Slot};
use gridproof_check::rules::{Instance, Rules, Thing};

/// An instance with rules that mean the same.
pub fn plainly_worded(instance: &Instance) -> Instance {
    let (mut instance, mut rules) = (instance.clone(), Rules::clone(&instance.rules));
    rules.rules.iter_mut().for_each(|rule| rule.body = reworded(&rule.body));
    instance.rules = Arc::new(rules);
    instance
}

fn reworded(statement: &Expr) -> Expr {
    let compared = match &**statement {
        Expression::Let(slot, value, body) => {
            Some(Arc::new(Expression::Let(*slot, value.clone(), reworded(body))))
        }
        Expression::Not(inner) => Some(not(reworded(inner))),
        Expression::All(parts) => Some(all(parts.iter().map(reworded).collect())),
        Expression::Every(over) => {
            let list = with_repeats(&over.list).unwrap_or(over.list.clone());
            Some(every(over.slot, &list, reworded(&over.body)))
        }
        Expression::AtMost(low, high) => at_most(low, high),
        Expression::Equal(a, b) => at_most(a, b).zip(at_most(b, a)).map(|(x, y)| all(vec![x, y])),
        _ => None,
    };
    compared.unwrap_or(statement.clone())
}

/// What holds of every group still does if a group comes once for each of its members.
/// `None` if the list is not one of groups that come once.
fn with_repeats(list: &Expr) -> Option<Expr> {
    Some(Arc::new(match &**list {
        Expression::Reusable(it) => return with_repeats(&it.list),
        Expression::Let(slot, value, body) => {
            Expression::Let(*slot, value.clone(), with_repeats(body)?)
        }
        Expression::Map(Over { slot, list, body }) => {
            Expression::Map(Over { slot: *slot, list: with_repeats(list)?, body: body.clone() })
        }
        Expression::Groups { list, may_repeat: false, is_area } => {
            Expression::Groups { list: list.clone(), may_repeat: true, is_area: *is_area }
        }
        _ => return None,
    }))
}

/// `None` if neither side is an extreme.
fn at_most(low: &Expr, high: &Expr) -> Option<Expr> {
    let compare = |low: &Expr, high: &Expr| Arc::new(Expression::AtMost(low.clone(), high.clone()));
    let of_low = Extreme::of(low).map(|it| it.said(it.is_largest, |low| compare(low, high)));
    of_low.or_else(|| Extreme::of(high).map(|it| it.said(!it.is_largest, |it| compare(low, it))))
}

/// The first member of a list that no other passes.
struct Extreme {
    /// The names that the list needs, from the outside in.
    names: Vec<(Slot, Expr)>,
    list: Expr,
    member: Slot,
    is_largest: bool,
    /// The value for an empty list.
    nothing: Thing,
}

impl Extreme {
    fn of(mut number: &Expr) -> Option<Extreme> {
        let mut names = Vec::new();
        while let Expression::Let(slot, value, body) = &**number {
            names.push((*slot, value.clone()));
            number = body;
        }
        let (winners, value) = names.pop()?;
        let (Expression::Item(list, place, nothing), Expression::Filter(own)) =
            (&**number, unwrapped(&value))
        else {
            return None;
        };
        let Expression::Every(other) = &*own.body else { return None };
        let Expression::AtMost(low, high) = &*other.body else { return None };
        let sides = [slot_of(low)?, slot_of(high)?];
        let is_largest = sides == [other.slot, own.slot];
        let is_extreme = slot_of(list)? == winners
            && matches!(**place, Expression::Constant(Thing::Number(1)))
            && slot_of(&own.list)? == slot_of(&other.list)?
            && (is_largest || sides == [own.slot, other.slot]);
        let (list, member, nothing) = (own.list.clone(), own.slot, nothing.clone());
        is_extreme.then_some(Extreme { names, list, member, is_largest, nothing })
    }

    /// What `say` says of the extreme, if that is as much as to say it of all members, or of some.
    fn said(&self, of_all: bool, say: impl Fn(&Expr) -> Expr) -> Expr {
        let constant = |thing| Arc::new(Expression::Constant(thing));
        let every = |body| every(self.member, &self.list, body);
        let of_member = say(&Arc::new(Expression::Name(self.member)));
        let of_members = if of_all { every(of_member) } else { not(every(not(of_member))) };
        let is_empty = every(constant(Thing::Truth(false)));
        let of_nothing = say(&constant(self.nothing.clone()));
        let said = if of_all {
            all(vec![of_members, not(all(vec![is_empty, not(of_nothing)]))])
        } else {
            not(all(vec![not(of_members), not(all(vec![is_empty, of_nothing]))]))
        };
        let named =
            |body, (slot, value): &(Slot, Expr)| Expression::Let(*slot, value.clone(), body);
        self.names.iter().rev().fold(said, |body, name| Arc::new(named(body, name)))
    }
}

fn unwrapped(list: &Expr) -> &Expression {
    if let Expression::Reusable(it) = &**list { unwrapped(&it.list) } else { list }
}

fn slot_of(name: &Expr) -> Option<Slot> {
    if let Expression::Name(slot) = *unwrapped(name) { Some(slot) } else { None }
}

fn not(statement: Expr) -> Expr {
    Arc::new(Expression::Not(statement))
}

fn all(statements: Vec<Expr>) -> Expr {
    Arc::new(Expression::All(statements))
}

fn every(slot: Slot, list: &Expr, body: Expr) -> Expr {
    Arc::new(Expression::Every(Over { slot, list: list.clone(), body }))
}
