//! Short ways to put expressions together.

use std::sync::Arc;

use super::{Reader, Typed};
use crate::grid::GAP;
use crate::rules::geometry::{NOWHERE, WORDS};
use crate::rules::syntax::Comparison;
use crate::rules::tree::{Expr, Expression, Over, Slot, Type};
use crate::rules::{Direction, Mistake, Span, Thing};

pub fn typed(expression: Expression, ty: Type) -> Typed {
    Typed { expr: Arc::new(expression), ty }
}

pub fn truth(expr: Expr) -> Typed {
    Typed { expr, ty: Type::Truth }
}

pub fn constant(thing: Thing) -> Expr {
    Arc::new(Expression::Constant(thing))
}

pub fn number(number: i64) -> Expr {
    constant(Thing::Number(number))
}

/// A geometry word that no file can give another meaning.
pub fn built_in(name: &str, arguments: Vec<Expr>) -> Typed {
    let word = WORDS.iter().find(|word| word.name == name).expect("the language has the word");
    typed(Expression::Geometry(word, arguments), word.gives.clone())
}

pub fn all_cells() -> Typed {
    built_in("cells", Vec::new())
}

pub fn not(statement: Expr) -> Expr {
    match &*statement {
        Expression::Not(inner) => inner.clone(),
        _ => Arc::new(Expression::Not(statement)),
    }
}

pub fn any(statements: impl IntoIterator<Item = Expr>) -> Expr {
    not(Arc::new(Expression::All(statements.into_iter().map(not).collect())))
}

/// Of two values that are not lists.
pub fn compared(left: Expr, comparison: Comparison, right: Expr) -> Expr {
    let at_most = |low, high| Arc::new(Expression::AtMost(low, high));
    match comparison {
        Comparison::Equal => Arc::new(Expression::Equal(left, right)),
        Comparison::Unequal => not(Arc::new(Expression::Equal(left, right))),
        Comparison::AtMost => at_most(left, right),
        Comparison::AtLeast => at_most(right, left),
        Comparison::Less => not(at_most(right, left)),
        Comparison::More => not(at_most(left, right)),
    }
}

pub fn is_set(layer: usize, place: Expr) -> Expr {
    compared(Arc::new(Expression::Value(layer, place)), Comparison::Equal, number(1))
}

pub fn every(over: Over) -> Expr {
    Arc::new(Expression::Every(over))
}

pub fn no(over: Over) -> Expr {
    every(Over { body: not(over.body.clone()), ..over })
}

/// What stands for a member that a list does not have.
pub fn nothing(ty: &Type) -> Thing {
    match ty {
        Type::Truth => Thing::Truth(false),
        // No shape equals it.
        Type::Number | Type::Shape => Thing::Number(0),
        Type::Symbol => Thing::symbol(GAP),
        Type::Cell => Thing::Cell(NOWHERE),
        Type::Edge => Thing::Edge([NOWHERE; 2]),
        Type::Corner => Thing::Corner(Arc::new([])),
        Type::Direction => Thing::Direction(Direction { axis: 0, is_onward: true }),
        Type::List(_) => Thing::list([]),
    }
}

impl Typed {
    pub fn of_type(self, wanted: &Type, span: &Span) -> Result<Expr, Mistake> {
        if self.ty == *wanted {
            return Ok(self.expr);
        }
        let mistake = span.mistake(format!("this is {}, where {wanted} is needed", self.ty));
        Err(match (&self.ty, wanted) {
            (Type::List(_), Type::Number) => {
                mistake.advising("write `count of` or `sum of` before it")
            }
            (Type::List(_), Type::Truth) => mistake.advising("write `some` or `no` before it"),
            (Type::Number, Type::Truth) => mistake.advising("compare it, as with `= 1`"),
            (Type::Number, Type::Symbol) => mistake.advising("write a symbol in quotes, as \"1\""),
            (Type::Cell, Type::Number | Type::Symbol) => {
                mistake.advising("say what of the cell is meant, as in `symbol of the cell`")
            }
            _ => mistake,
        })
    }

    pub fn member_type(&self, span: &Span) -> Result<Type, Mistake> {
        match &self.ty {
            Type::List(member) => Ok(Type::clone(member)),
            other => Err(span.mistake(format!("this is {other}, where a list is needed"))),
        }
    }
}

impl Reader {
    pub(super) fn new_slot(&mut self) -> Slot {
        self.rules.slots += 1;
        self.rules.slots - 1
    }

    /// Goes through a list. `body` is given the member, and the type of what it gives is returned.
    pub(super) fn over(
        &mut self,
        list: &Typed,
        span: &Span,
        body: impl FnOnce(&mut Self, Typed) -> Result<Typed, Mistake>,
    ) -> Result<(Over, Type), Mistake> {
        let slot = self.new_slot();
        let member = typed(Expression::Name(slot), list.member_type(span)?);
        let body = self.nested(span, |reader| body(reader, member))?;
        Ok((Over { slot, list: list.expr.clone(), body: body.expr }, body.ty))
    }

    pub(super) fn filter(
        &mut self,
        list: &Typed,
        span: &Span,
        test: impl FnOnce(&mut Self, Typed) -> Result<Expr, Mistake>,
    ) -> Result<Typed, Mistake> {
        let (over, _) = self.over(list, span, |reader, member| test(reader, member).map(truth))?;
        Ok(typed(Expression::Filter(over), list.ty.clone()))
    }

    pub(super) fn map(
        &mut self,
        list: &Typed,
        span: &Span,
        body: impl FnOnce(&mut Self, Typed) -> Result<Typed, Mistake>,
    ) -> Result<Typed, Mistake> {
        let (over, ty) = self.over(list, span, body)?;
        Ok(typed(Expression::Map(over), ty.list()))
    }
}
