//! Rules about a shape that is still to be found, restated for a frame that it lies in.
//!
//! The board is the whole frame, and one yes-or-no layer says which of its cells the shape has.
//! Each part of a rule then has the value that it has on the shape as a trimmed board of its own,
//! with every place moved to where the shape lies; or else it is [`Expression::Undecided`]. So what
//! the evaluator or the encoder concludes on the frame holds of the shape.

mod extent;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::geometry::WORDS;
use super::tree::{self, Declaration, Expr, Expression, Kind, Over, Slot, Type};
use super::{Rules, Thing};
use crate::grid::Lattice;

/// The number of the layer that says which cells the shape has.
const PRESENT: usize = 0;

struct Framer {
    lattice: Lattice,
    /// The frame is the shape's trimmed rectangle, so the two agree on where each cell is.
    is_bounding_box: bool,
    slots: usize,
    /// A part that is used in several places is restated once.
    done: FxHashMap<*const Expression, Expr>,
}

impl Rules {
    /// The same rules under the same numbers, for shapes that have at least one cell. The rules
    /// must have no layers.
    pub fn on_frame(&self, lattice: Lattice, is_bounding_box: bool) -> Rules {
        let done = FxHashMap::default();
        let mut framer = Framer { lattice, is_bounding_box, slots: self.slots, done };
        let mut framed = self.clone();
        for rule in framed.rules.iter_mut().chain(&mut framed.measure) {
            rule.body = framer.restate(&rule.body);
        }
        let present = Declaration::new("present", self.span.clone(), Kind::Unknown, Type::Truth);
        Rules { layers: vec![present], slots: framer.slots, ..framed }
    }
}

impl Framer {
    fn restate(&mut self, expr: &Expr) -> Expr {
        if let Some(done) = self.done.get(&Arc::as_ptr(expr)) {
            return done.clone();
        }
        let restated = self.restate_afresh(expr);
        self.done.insert(Arc::as_ptr(expr), restated.clone());
        restated
    }

    fn restate_afresh(&mut self, expr: &Expr) -> Expr {
        use Expression::*;
        Arc::new(match &**expr {
            Geometry(word, arguments) => {
                let value = self.word(word, arguments);
                let is_list = arguments.is_empty() && matches!(word.gives, Type::List(_));
                return if is_list { self.once(value) } else { value };
            }
            // A drawing's cells are counted from the corner of the shape.
            Drawn(_) if self.is_bounding_box => return expr.clone(),
            Drawn(_) | Undecided => Undecided,
            Value(..) | HasValue(..) | Values(_) | Places(..) => Undecided,
            // No cell of a shape has a clue, and no constant is a place on it.
            HasClue(cell) => HasClue(self.restate(cell)),
            Constant(_) | Name(_) => return expr.clone(),

            Let(slot, value, body) => Let(*slot, self.restate(value), self.restate(body)),
            Not(inner) => Not(self.restate(inner)),
            All(all) => All(self.restate_all(all)),
            If(condition, then, otherwise) => {
                If(self.restate(condition), self.restate(then), self.restate(otherwise))
            }
            Equal(one, other) => Equal(self.restate(one), self.restate(other)),
            AtMost(low, high) => AtMost(self.restate(low), self.restate(high)),
            Arithmetic(left, operator, right) => {
                Arithmetic(self.restate(left), *operator, self.restate(right))
            }
            List(all) => List(self.restate_all(all)),
            Joined(lists) => Joined(self.restate_all(lists)),
            Reversed(list) => Reversed(self.restate(list)),
            Item(list, number, nothing) => {
                Item(self.restate(list), self.restate(number), nothing.clone())
            }
            Every(over) => Every(self.restate_over(over)),
            Filter(over) => Filter(self.restate_over(over)),
            Until(over) => Until(self.restate_over(over)),
            Map(over) => Map(self.restate_over(over)),
            Reusable(it) => Reusable(tree::Reusable {
                slot: it.slot,
                names: it.names.clone(),
                list: self.restate(&it.list),
            }),
            Contains(list, member) => Contains(self.restate(list), self.restate(member)),
            Count(list) => Count(self.restate(list)),
            Sum(list) => Sum(self.restate(list)),
            Different(list) => Different(self.restate(list)),
            Connected(list) => Connected(self.restate(list)),
            Loop(list) => Loop(self.restate(list)),
            Union(cells, lists) => Union(self.restate(cells), self.restate(lists)),
            Group { place, list, is_area } => {
                Group { place: self.restate(place), list: self.restate(list), is_area: *is_area }
            }
            Groups { list, may_repeat, is_area } => {
                Groups { list: self.restate(list), may_repeat: *may_repeat, is_area: *is_area }
            }
        })
    }

    fn restate_all(&mut self, all: &[Expr]) -> Vec<Expr> {
        all.iter().map(|one| self.restate(one)).collect()
    }

    fn restate_over(&mut self, Over { slot, list, body }: &Over) -> Over {
        Over { slot: *slot, list: self.restate(list), body: self.restate(body) }
    }

    fn new_slot(&mut self) -> Slot {
        self.slots += 1;
        self.slots - 1
    }

    /// Goes through a list as `kind` does. `body` is given the member.
    fn over(
        &mut self,
        kind: fn(Over) -> Expression,
        list: Expr,
        body: impl FnOnce(&mut Self, Expr) -> Expr,
    ) -> Expr {
        let slot = self.new_slot();
        let body = body(self, Arc::new(Expression::Name(slot)));
        Arc::new(kind(Over { slot, list, body }))
    }

    /// A list that depends on no name need be worked out only once for each shape.
    fn once(&mut self, list: Expr) -> Expr {
        Arc::new(Expression::Reusable(tree::Reusable {
            slot: self.new_slot(),
            names: Vec::new(),
            list,
        }))
    }

    fn are_all_present(&mut self, cells: Expr) -> Expr {
        self.over(Expression::Every, cells, |_, cell| is_present(cell))
    }

    fn is_any_present(&mut self, cells: Expr) -> Expr {
        not(self.over(Expression::Every, cells, |_, cell| not(is_present(cell))))
    }

    fn present_ones(&mut self, cells: Expr) -> Expr {
        self.over(Expression::Filter, cells, |_, cell| is_present(cell))
    }

    /// The lines that the shape has a cell in, with all their cells.
    fn used_lines(&mut self, lines: Expr) -> Expr {
        self.over(Expression::Filter, lines, Self::is_any_present)
    }
}

fn number(number: i64) -> Expr {
    Arc::new(Expression::Constant(Thing::Number(number)))
}

fn not(statement: Expr) -> Expr {
    Arc::new(Expression::Not(statement))
}

/// It is false outside the frame.
fn is_present(cell: Expr) -> Expr {
    Arc::new(Expression::Equal(Arc::new(Expression::Value(PRESENT, cell)), number(1)))
}

/// A word as it is on the whole frame, whichever cells the shape has.
fn of_frame(name: &str, argument: Option<(Type, Expr)>) -> Expr {
    let (takes, arguments): (Vec<Type>, Vec<Expr>) = argument.into_iter().unzip();
    let word = WORDS.iter().find(|word| word.name == name && word.takes == takes);
    Arc::new(Expression::Geometry(word.expect("the language has the word"), arguments))
}
