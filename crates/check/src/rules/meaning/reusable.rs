//! Finding the names on which a list depends, so that it is worked out once for all other names.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::build::typed;
use super::{Reader, Typed};
use crate::rules::tree::{Expr, Expression, Reusable, Slot, Type};

impl Reader {
    pub(super) fn reusable(&mut self, list: Typed) -> Typed {
        let is_cheap = matches!(
            *list.expr,
            Expression::Name(_)
                | Expression::Values(_)
                | Expression::Drawn(_)
                | Expression::Geometry(..)
                | Expression::Reusable(_)
        );
        if is_cheap || !matches!(list.ty, Type::List(_)) {
            return list;
        }
        let names = free_names(&list.expr);
        typed(
            Expression::Reusable(Reusable { slot: self.new_slot(), names, list: list.expr }),
            list.ty,
        )
    }
}

/// The slots that the expression reads and does not fill. Each slot is filled in one place only.
fn free_names(expr: &Expr) -> Vec<Slot> {
    let (mut read, mut filled) = (BTreeSet::new(), BTreeSet::new());
    let (mut waiting, mut seen) = (vec![expr], FxHashSet::default());
    while let Some(expr) = waiting.pop() {
        if !seen.insert(Arc::as_ptr(expr)) {
            continue;
        }
        use Expression::*;
        match &**expr {
            Name(slot) => _ = read.insert(*slot),
            Reusable(it) => {
                read.extend(&it.names);
                continue;
            }
            Let(slot, ..) => _ = filled.insert(*slot),
            Every(over) | Filter(over) | Until(over) | Map(over) => _ = filled.insert(over.slot),
            _ => {}
        }
        waiting.extend(expr.parts());
    }
    read.difference(&filled).copied().collect()
}
