//! What each geometry word gives on a shape, in terms of what it gives on the frame.

use std::sync::Arc;

use super::{Framer, is_present, not, of_frame};
use crate::rules::Thing;
use crate::rules::geometry::Word;
use crate::rules::tree::Expression::{self, Filter, Map, Until};
use crate::rules::tree::{Expr, Type};

impl Framer {
    /// A word that is not listed here is undecided. Each list has the same order on any board, so
    /// it is enough to leave members out.
    pub(super) fn word(&mut self, word: &'static Word, written: &[Expr]) -> Expr {
        use Type::{Cell, Corner, Direction, Edge, List, Number};
        let arguments = match (word.name, written) {
            // These ask only what a drawing looks like, and not where it lies.
            ("copies" | "shifts" | "shape", [drawn]) if matches!(**drawn, Expression::Drawn(_)) => {
                written.to_vec()
            }
            _ => self.restate_all(written),
        };
        let on_frame = Arc::new(Expression::Geometry(word, arguments.clone()));
        match (word.name, word.takes.as_slice()) {
            ("inside", [Cell]) => is_present(arguments[0].clone()),

            ("cells", [] | [Edge] | [Corner])
            | ("neighbours" | "surroundings" | "row" | "column", [Cell])
            | ("leaps", [Cell, Number, Number]) => self.present_ones(on_frame),

            // These are on a board only if all their cells are.
            ("pairs", [] | [Cell])
            | ("inner_pairs" | "border_pairs", [List(_)])
            | ("rectangles", [] | [Cell, List(_)] | [Cell, List(_), Number])
            | ("copies", [List(_), List(_)])
            | ("windows", [Number, Number])
            | ("stretches", [Number])
            | ("copies" | "shifts", [List(_)]) => {
                self.over(Filter, on_frame, Self::are_all_present)
            }

            // These are on a board if any cell beside them is.
            ("edges", [] | [Cell] | [Corner]) => self.touching_ones(on_frame, Edge),
            ("corners", [] | [Cell] | [Edge]) => self.touching_ones(on_frame, Corner),

            // A board lists only the lines that it has a cell in. Those through a cell may be empty.
            ("rows" | "columns" | "lines" | "diagonals", []) => {
                let used = self.used_lines(on_frame);
                self.over(Map, used, Self::present_ones)
            }
            ("lines", [Cell]) => self
                .near(word, arguments, |framer, lines| framer.over(Map, lines, Self::present_ones)),

            ("ray", [Cell, Direction]) => self.up_to_a_gap(on_frame),
            ("rays", [Cell]) => self.over(Map, on_frame, Self::up_to_a_gap),

            // These are the same on any board, and wherever it lies.
            ("offset", [Cell, Number, Number])
            | ("step", [Cell, Direction])
            | ("edge", [Cell, Cell])
            | ("opposite", [Direction])
            | ("shape", [List(_)])
            | ("to", [Number, Number])
            | ("unpacked list", [Number])
            | ("groupings", [List(_), List(_)])
            | ("directions" | "left" | "right" | "up" | "down", [])
            | ("up_left" | "up_right" | "down_left" | "down_right", []) => on_frame,
            ("span", [Cell, Cell]) => {
                let are_present = Expression::All(arguments.into_iter().map(is_present).collect());
                let none = Arc::new(Expression::Constant(Thing::list([])));
                Arc::new(Expression::If(Arc::new(are_present), self.present_ones(on_frame), none))
            }
            ("distance", [Cell, Cell]) => self.near(word, arguments, |_, distance| distance),

            // These depend on the board's rectangle.
            ("quarters", []) if self.is_bounding_box => {
                self.over(Map, on_frame, Self::present_ones)
            }
            ("blocks", [Number, Number]) if self.is_bounding_box => {
                let used = self.used_lines(on_frame);
                self.over(Map, used, Self::present_ones)
            }
            ("width" | "height", [])
            | ("row_number" | "column_number" | "opposite" | "reflection", [Cell])
            | ("cell", [Number, Number])
                if self.is_bounding_box =>
            {
                on_frame
            }
            ("height", []) => self.height(),
            ("width", []) => self.width(),
            ("row_number", [Cell]) => self.near(word, arguments, Self::row_in_shape),
            ("column_number", [Cell]) => self.near(word, arguments, Self::column_in_shape),

            _ => Arc::new(Expression::Undecided),
        }
    }

    fn touching_ones(&mut self, places: Expr, ty: Type) -> Expr {
        self.over(Filter, places, |framer, place| {
            framer.is_any_present(of_frame("cells", Some((ty, place))))
        })
    }

    fn up_to_a_gap(&mut self, ray: Expr) -> Expr {
        self.over(Until, ray, |_, cell| not(is_present(cell)))
    }

    /// What `then` makes of a word about cells, if they are all the frame's. Of others it is
    /// undecided: the first of no cells does not move with the shape, and a place between two
    /// hexagons counts as the left or the right one, by where the board lies.
    fn near(
        &mut self,
        word: &'static Word,
        cells: Vec<Expr>,
        then: impl FnOnce(&mut Self, Expr) -> Expr,
    ) -> Expr {
        if self.is_bounding_box {
            return then(self, Arc::new(Expression::Geometry(word, cells)));
        }
        let slots: Vec<_> = cells.iter().map(|_| self.new_slot()).collect();
        let names = slots.iter().map(|&slot| Arc::new(Expression::Name(slot)));
        let in_frame = names.clone().map(|cell| of_frame("inside", Some((Type::Cell, cell))));
        let mut whole = Arc::new(Expression::If(
            Arc::new(Expression::All(in_frame.collect())),
            then(self, Arc::new(Expression::Geometry(word, names.collect()))),
            Arc::new(Expression::Undecided),
        ));
        for (slot, cell) in slots.into_iter().zip(cells) {
            whole = Arc::new(Expression::Let(slot, cell, whole));
        }
        whole
    }
}
