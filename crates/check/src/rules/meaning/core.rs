//! The words about lists, which work whatever the members are.

use std::sync::Arc;

use super::build::{all_cells, compared, constant, nothing, number, typed};
use super::doubts::refuse_wrong_lists;
use super::{Reader, Typed};
use crate::rules::syntax::Comparison;
use crate::rules::tree::{Expr, Expression, Type};
use crate::rules::{Mistake, Span};

/// The words of [`Reader::apply_core`], each with how it is used.
pub const CORE: [(&str, &str); 17] = [
    ("count", "count of LIST"),
    ("size", "size of LIST"),
    ("sum", "sum of NUMBERS"),
    ("item", "item(LIST, NUMBER)"),
    ("reverse", "reverse of LIST"),
    ("joined", "joined(LIST, LIST)"),
    ("different", "LIST are all different"),
    ("connected", "PLACES are connected"),
    ("loop", "PLACES are one loop"),
    ("group", "group(PLACE, PLACES)"),
    ("groups", "groups of PLACES"),
    ("area", "area(CELL, PAIRS)"),
    ("areas", "areas of PAIRS"),
    ("cells", "cells in LIST"),
    ("clued", "CELL is clued"),
    ("pieces", "pieces, pieces of CELL or pieces of SYMBOL"),
    ("piece", "piece of CELL"),
];

impl Reader {
    pub(super) fn apply_core(
        &mut self,
        word: &str,
        of: &[Typed],
        span: &Span,
    ) -> Result<Option<Typed>, Mistake> {
        refuse_wrong_lists(word, of, span)?;
        let expr = |at: usize| of[at].expr.clone();
        let types: Vec<&Type> = of.iter().map(|argument| &argument.ty).collect();
        // Lists of lists of edges, and the like, have no agreed way to touch.
        let can_touch = |member: &Type| {
            matches!(member, Type::Cell | Type::Edge) || *member == Type::Cell.list()
        };
        Ok(Some(match (word, types.as_slice()) {
            ("count" | "size", [Type::List(_)]) => typed(Expression::Count(expr(0)), Type::Number),
            ("sum", [Type::List(member)]) if **member == Type::Number => {
                typed(Expression::Sum(expr(0)), Type::Number)
            }
            ("item", [Type::List(member), Type::Number]) => {
                self.uses_order = true;
                typed(Expression::Item(expr(0), expr(1), nothing(member)), Type::clone(member))
            }
            ("reverse", [list @ Type::List(_)]) => {
                typed(Expression::Reversed(expr(0)), Type::clone(list))
            }
            ("joined", [list @ Type::List(_), other]) if list == other => {
                typed(Expression::Joined(vec![expr(0), expr(1)]), Type::clone(list))
            }
            ("different", [Type::List(member)]) => match **member {
                Type::List(_) => self.apply_prelude("different_items", of.to_vec(), span)?,
                _ => typed(Expression::Different(expr(0)), Type::Truth),
            },
            ("connected", [Type::List(member)]) if can_touch(member) => {
                typed(Expression::Connected(expr(0)), Type::Truth)
            }
            ("loop", [Type::List(member)]) if can_touch(member) => {
                typed(Expression::Loop(expr(0)), Type::Truth)
            }
            ("group", [place, list @ Type::List(member)])
                if can_touch(place) && **member == **place =>
            {
                typed(
                    Expression::Group { place: expr(0), list: expr(1), is_area: false },
                    Type::clone(list),
                )
            }
            ("groups", [list @ Type::List(member)]) if can_touch(member) => {
                let groups =
                    Expression::Groups { list: expr(0), may_repeat: false, is_area: false };
                typed(groups, Type::clone(list).list())
            }
            ("area", [Type::Cell, Type::List(member)]) if **member == Type::Cell.list() => {
                let place = Arc::new(Expression::List(vec![expr(0)]));
                let list = self.with_lone_cells(&of[1], span)?;
                typed(Expression::Group { place, list, is_area: true }, Type::Cell.list())
            }
            ("areas", [Type::List(member)]) if **member == Type::Cell.list() => {
                let list = self.with_lone_cells(&of[0], span)?;
                let areas = Expression::Groups { list, may_repeat: false, is_area: true };
                typed(areas, Type::Cell.list().list())
            }
            ("cells", [Type::List(member)]) if **member == Type::Cell.list() => {
                typed(Expression::Union(all_cells().expr, expr(0)), Type::Cell.list())
            }
            ("cells", [Type::List(member)]) if **member == Type::Cell => of[0].clone(),
            ("clued", [Type::Cell]) => typed(Expression::HasClue(expr(0)), Type::Truth),
            ("pieces", [] | [Type::Cell | Type::Symbol]) => {
                let laid = self.laid_pieces(of.first(), span)?.into_iter().map(|(_, it)| it.expr);
                typed(Expression::Joined(laid.collect()), Type::Cell.list().list())
            }
            ("piece", [Type::Cell]) => {
                let mut name = constant(nothing(&Type::Symbol));
                for (its_name, laid) in self.laid_pieces(of.first(), span)?.into_iter().rev() {
                    let is_laid = compared(
                        Arc::new(Expression::Count(laid.expr)),
                        Comparison::More,
                        number(0),
                    );
                    name = Arc::new(Expression::If(is_laid, constant(its_name), name));
                }
                Typed { expr: name, ty: Type::Symbol }
            }
            _ => return Ok(None),
        }))
    }

    /// A cell stands in a network of pairs as a list of itself.
    fn with_lone_cells(&mut self, joins: &Typed, span: &Span) -> Result<Expr, Mistake> {
        let alone = |cell: Typed| typed(Expression::List(vec![cell.expr]), Type::Cell.list());
        let lone = self.map(&all_cells(), span, |_, cell| Ok(alone(cell)))?;
        let both = Expression::Joined(vec![lone.expr, joins.expr.clone()]);
        Ok(self.reusable(typed(both, lone.ty)).expr)
    }
}
