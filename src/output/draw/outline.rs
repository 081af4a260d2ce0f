//! Shapes as lines and curves, for the formats that have no circle or rounded corner.

use skrifa::outline::OutlinePen;

use super::Shape;

/// How far a curve's handles lie from the corner that it rounds, as a share of the radius.
const HANDLE: f32 = 0.4477;

/// Text and art are left to the caller, since each format treats them in its own way.
pub fn trace(shape: &Shape, pen: &mut impl OutlinePen) {
    match *shape {
        Shape::Rectangle((x, y), (width, height), radius) => {
            rounded([x, y, x + width, y + height, radius].map(|length| length as f32), pen)
        }
        Shape::Circle((x, y), radius) => rounded(
            [x - radius, y - radius, x + radius, y + radius, radius].map(|length| length as f32),
            pen,
        ),
        Shape::Polygon(ref corners) => {
            let mut corners = corners.iter().map(|&(x, y)| (x as f32, y as f32));
            corners.next().into_iter().for_each(|(x, y)| pen.move_to(x, y));
            corners.for_each(|(x, y)| pen.line_to(x, y));
            pen.close();
        }
        Shape::Text(..) | Shape::Art(..) => {}
    }
}

fn rounded([left, top, right, bottom, radius]: [f32; 5], pen: &mut impl OutlinePen) {
    // Each corner, with the way in which the pen arrives there and the way in which it leaves.
    let corners = [
        ((right, top), (1.0, 0.0), (0.0, 1.0)),
        ((right, bottom), (0.0, 1.0), (-1.0, 0.0)),
        ((left, bottom), (-1.0, 0.0), (0.0, -1.0)),
        ((left, top), (0.0, -1.0), (1.0, 0.0)),
    ];
    pen.move_to(left + radius, top);
    for ((x, y), arriving, leaving) in corners {
        let along =
            |way: (f32, f32), share: f32| (x + way.0 * share * radius, y + way.1 * share * radius);
        let (from, to) = (along(arriving, -1.0), along(leaving, 1.0));
        let (first, second) = (along(arriving, -HANDLE), along(leaving, HANDLE));
        pen.line_to(from.0, from.1);
        if radius > 0.0 {
            pen.curve_to(first.0, first.1, second.0, second.1, to.0, to.1);
        }
    }
    pen.close();
}

/// Makes a pen of a library's path builder. The two in use name their methods alike.
macro_rules! pen {
    ($builder:ty) => {
        struct Pen($builder);

        impl skrifa::outline::OutlinePen for Pen {
            fn move_to(&mut self, x: f32, y: f32) {
                self.0.move_to(x, y);
            }
            fn line_to(&mut self, x: f32, y: f32) {
                self.0.line_to(x, y);
            }
            fn quad_to(&mut self, a: f32, b: f32, x: f32, y: f32) {
                self.0.quad_to(a, b, x, y);
            }
            fn curve_to(&mut self, a: f32, b: f32, c: f32, d: f32, x: f32, y: f32) {
                self.0.cubic_to(a, b, c, d, x, y);
            }
            fn close(&mut self) {
                self.0.close();
            }
        }
    };
}
pub(super) use pen;
