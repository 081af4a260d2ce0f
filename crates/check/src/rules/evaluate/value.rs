//! What is known of a value on a board that may be only partly filled.

use std::rc::Rc;

use itertools::Either;

use crate::rules::work::Work;
use crate::rules::{RuleError, Thing};

/// `None` is "not yet known".
pub type Truth = Option<bool>;

pub fn not(truth: Truth) -> Truth {
    truth.map(|holds| !holds)
}

pub fn both(one: Truth, other: Truth) -> Truth {
    match (one, other) {
        (Some(false), _) | (_, Some(false)) => Some(false),
        (Some(true), Some(true)) => Some(true),
        _ => None,
    }
}

pub fn either(one: Truth, other: Truth) -> Truth {
    not(both(not(one), not(other)))
}

/// It holds of every way to fill the rest of the board.
#[derive(Debug, Clone)]
pub enum Value {
    Known(Thing),
    /// A number from the first to the second.
    Between(i64, i64),
    /// The list is those of these that turn out to be in it, in this order.
    List(Rc<[Member]>),
    Unknown,
}

#[derive(Debug, Clone)]
pub struct Member {
    /// It needs to hold only if the member is in the list.
    pub value: Value,
    pub is_in: Truth,
}

impl Member {
    #[inline]
    fn sure(thing: &Thing) -> Member {
        Member { value: Value::Known(thing.clone()), is_in: Some(true) }
    }
}

impl Value {
    pub fn between(least: i64, most: i64) -> Value {
        if least == most { Value::Known(Thing::Number(least)) } else { Value::Between(least, most) }
    }

    pub fn truth(&self) -> Truth {
        if let Value::Known(Thing::Truth(holds)) = self { Some(*holds) } else { None }
    }

    pub fn range(&self) -> Option<(i64, i64)> {
        match *self {
            Value::Known(Thing::Number(number)) => Some((number, number)),
            Value::Between(least, most) => Some((least, most)),
            _ => None,
        }
    }

    pub fn members(&self) -> Option<Rc<[Member]>> {
        match self {
            Value::Known(Thing::List(things)) => Some(things.iter().map(Member::sure).collect()),
            Value::List(members) => Some(members.clone()),
            _ => None,
        }
    }

    /// The same one by one, without a copy of them all.
    pub fn each(&self) -> Option<impl ExactSizeIterator<Item = Member>> {
        match self {
            Value::Known(Thing::List(things)) => {
                Some(Either::Left(things.iter().map(Member::sure)))
            }
            Value::List(members) => Some(Either::Right(members.iter().cloned())),
            _ => None,
        }
    }

    /// The value, if it is fully known.
    pub fn thing(&self, work: &mut Work) -> Result<Option<Thing>, RuleError> {
        match self {
            Value::Known(thing) => work.spend_on(thing).map(|()| Some(thing.clone())),
            Value::List(members) => {
                work.spend(members.len())?;
                let mut things = Vec::new();
                for member in members.iter().filter(|member| member.is_in != Some(false)) {
                    match (member.is_in, member.value.thing(work)?) {
                        (Some(true), Some(thing)) => things.push(thing),
                        _ => return Ok(None),
                    }
                }
                Ok(Some(Thing::list(things)))
            }
            _ => Ok(None),
        }
    }

    /// Of two values that are not lists.
    pub fn equals(&self, other: &Value) -> Truth {
        if let (Value::Known(one), Value::Known(other)) = (self, other) {
            return Some(one == other);
        }
        both(self.is_at_most(other), other.is_at_most(self))
    }

    pub fn is_at_most(&self, other: &Value) -> Truth {
        let ((least, most), (other_least, other_most)) = (self.range()?, other.range()?);
        if most <= other_least { Some(true) } else { (least > other_most).then_some(false) }
    }
}
