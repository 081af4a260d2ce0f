//! A shape for each of 36 symbols, so that they can be told apart without colour.

use std::f64::consts::TAU;

use super::palette::{ALERT, INK, PAPER, Rgb};
use super::scene::{Point, Scene, Shape};

const OUTLINES: usize = 12;

/// Draws glyph `rank` within `radius` of `centre`. Each outline comes solid, hollow and pierced.
pub fn draw(scene: &mut Scene, rank: usize, centre: Point, radius: f64, background: Rgb) {
    let outline = outline(rank % OUTLINES, centre, radius);
    match rank / OUTLINES {
        0 => scene.fill(outline, INK),
        1 => scene.outline(outline, INK, radius / 6.0),
        _ => {
            scene.fill(outline, INK);
            scene.fill(Shape::Circle(centre, radius / 4.0), background);
        }
    }
}

pub fn star(centre: Point, radius: f64) -> Shape {
    outline(3, centre, radius)
}

/// Marks the cell of a level that has this centre. The dot has a rim, to show on any colour.
pub fn draw_mark(scene: &mut Scene, (x, y): Point) {
    let centre = (x + 11.0, y - 11.0);
    scene.fill(Shape::Circle(centre, 7.0), PAPER);
    scene.fill(Shape::Circle(centre, 5.0), ALERT);
}

pub fn outline(which: usize, (x, y): Point, radius: f64) -> Shape {
    // Corners at the given distances in turn, starting `turn` of a circle clockwise from the top.
    let star = |corners: usize, distances: &[f64], turn: f64| -> Vec<Point> {
        let corner = |at: usize| {
            let (sine, cosine) = (TAU * (turn + at as f64 / corners as f64)).sin_cos();
            let distance = distances[at % distances.len()];
            (distance * sine, -distance * cosine)
        };
        (0..corners).map(corner).collect()
    };
    let cross = |turn: f64| -> Vec<Point> {
        let arms = (0..4).map(|arm| (TAU * (turn + f64::from(arm) / 4.0)).sin_cos());
        let arm = |(sine, cosine): Point| {
            [(-0.33, -1.0), (0.33, -1.0), (0.33, -0.33)]
                .map(|(x, y)| (x * cosine - y * sine, x * sine + y * cosine))
        };
        arms.flat_map(arm).collect()
    };
    let points = match which {
        0 => return Shape::Circle((x, y), 0.85 * radius),
        1 => vec![(0.0, -0.95), (1.0, 0.75), (-1.0, 0.75)],
        2 => star(4, &[1.08], 0.125),
        3 => star(10, &[1.12, 0.48], 0.0),
        4 => star(4, &[1.1, 0.78], 0.0),
        5 => cross(0.0),
        6 => vec![(-0.8, -0.9), (0.8, -0.9), (0.3, 0.0), (0.8, 0.9), (-0.8, 0.9), (-0.3, 0.0)],
        7 => cross(0.125),
        8 => vec![(0.0, 0.95), (1.0, -0.75), (-1.0, -0.75)],
        9 => star(16, &[1.05, 0.62], 0.0),
        10 => vec![(-1.0, -0.42), (1.0, -0.42), (1.0, 0.42), (-1.0, 0.42)],
        _ => {
            vec![(-0.9, -0.85), (0.25, -0.85), (1.0, 0.0), (0.25, 0.85), (-0.9, 0.85), (-0.4, 0.0)]
        }
    };
    Shape::Polygon(
        points.into_iter().map(|point| (x + radius * point.0, y + radius * point.1)).collect(),
    )
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn all_glyphs_differ_without_colour() {
        let drawings = (0..36).map(|rank| {
            let mut scene = Scene::default();
            draw(&mut scene, rank, (0.0, 0.0), 10.0, [255; 3]);
            format!("{:?}", scene.items)
        });
        assert_eq!(drawings.unique().count(), 36);
    }
}
