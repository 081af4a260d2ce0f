//! The words that a file gets by declaring unknowns, clues, regions and pieces.

use std::sync::Arc;

use super::build::{all_cells, built_in, compared, constant, is_set, number, truth, typed};
use super::{Reader, Typed};
use crate::rules::syntax::Comparison;
use crate::rules::tree::{Expression, Kind, Type};
use crate::rules::{Mistake, Span, Thing};

impl Reader {
    pub(super) fn apply_layer(
        &mut self,
        layer: usize,
        is_singular: bool,
        of: &[Typed],
        span: &Span,
    ) -> Result<Option<Typed>, Mistake> {
        let declared = self.rules.layers[layer].clone();
        let value_at = |place: &Typed| match declared.value_type {
            Type::Truth => truth(is_set(layer, place.expr.clone())),
            Type::List(_) => built_in(
                "unpacked list",
                vec![Arc::new(Expression::Value(layer, place.expr.clone()))],
            ),
            ref ty => typed(Expression::Value(layer, place.expr.clone()), ty.clone()),
        };
        let regions = |cell| typed(Expression::Places(layer, cell), Type::Cell.list().list());
        let places = match (&declared.kind, is_singular, of) {
            (Kind::Regions, false, []) => return Ok(Some(regions(None))),
            (Kind::Regions, _, [Typed { expr: cell, ty: Type::Cell }]) => {
                let all = regions(Some(cell.clone()));
                let only = Expression::Item(all.expr.clone(), number(1), Thing::list([]));
                return Ok(Some(if is_singular { typed(only, Type::Cell.list()) } else { all }));
            }
            (Kind::Regions, ..) => return Ok(None),
            (_, true, []) if declared.is_on_board => return Ok(Some(value_at(&all_cells()))),
            _ if declared.is_on_board && !of.is_empty() => return Ok(None),
            (Kind::Clue, false, [])
                if declared.values.is_none() || declared.value_type.depth() > 0 =>
            {
                return Ok(None);
            }
            (_, false, []) if declared.value_type != Type::Truth => {
                self.lists_symbols |= declared.value_type == Type::Symbol;
                return Ok(Some(typed(Expression::Values(layer), declared.value_type.list())));
            }
            (_, true, [place]) if place.ty == declared.place_type => {
                return Ok(Some(value_at(place)));
            }
            (_, false, [place]) if place.ty == declared.place_type => {
                typed(Expression::List(vec![place.expr.clone()]), place.ty.clone().list())
            }
            (_, _, [places]) if places.ty == declared.place_type.clone().list() => places.clone(),
            _ => return Ok(None),
        };
        // The plural lists the values that are there: for a yes or no, one for each yes.
        if declared.value_type == Type::Truth {
            let set =
                |reader: &mut Self| reader.filter(&places, span, |_, it| Ok(value_at(&it).expr));
            return (!is_singular).then(|| set(self)).transpose();
        }
        let with_value =
            self.filter(&places, span, |_, it| Ok(Arc::new(Expression::HasValue(layer, it.expr))))?;
        self.map(&with_value, span, |_, place| Ok(value_at(&place))).map(Some)
    }

    /// For each piece its name, and where it lies: anywhere, on a cell, or if it has this name.
    pub(super) fn laid_pieces(
        &mut self,
        of: Option<&Typed>,
        span: &Span,
    ) -> Result<Vec<(Thing, Typed)>, Mistake> {
        let mut all = Vec::new();
        for layer in 0..self.rules.layers.len() {
            let Some(name) = self.rules.layers[layer].piece_name().map(Thing::symbol) else {
                continue;
            };
            let cell = of.filter(|of| of.ty == Type::Cell).map(|cell| cell.expr.clone());
            let places = typed(Expression::Places(layer, cell), Type::Cell.list().list());
            let mut laid = self.filter(&places, span, |_, place| Ok(is_set(layer, place.expr)))?;
            if let Some(Typed { expr: wanted, ty: Type::Symbol }) = of {
                let is_it = compared(wanted.clone(), Comparison::Equal, constant(name.clone()));
                laid.expr = Arc::new(Expression::If(is_it, laid.expr, constant(Thing::list([]))));
            }
            all.push((name, laid));
        }
        if all.is_empty() {
            return Err(span
                .mistake("there are no pieces")
                .advising("draw one after `piece \"A\"`"));
        }
        Ok(all)
    }
}
