//! A drawing, apart from any file format. The y axis points down.

use std::sync::Arc;

use itertools::Itertools;

use super::font::{DIGIT_HEIGHT, width_of};
use super::look::Art;
use super::palette::{INK, Rgb, grey_for};

pub type Point = (f64, f64);

const MARGIN: f64 = 16.0;
const TITLE_SIZE: f64 = 15.0;

#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    /// Its top left corner, its size, and the radius of its corners.
    Rectangle(Point, Point, f64),
    Circle(Point, f64),
    Polygon(Vec<Point>),
    /// Text of a given height that starts at a point on its baseline.
    Text(Point, f64, String),
    /// A designer's picture, with its top left corner and its size.
    Art(Point, Point, Arc<Art>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    pub shape: Shape,
    pub fill: Option<Rgb>,
    /// A colour and a width.
    pub outline: Option<(Rgb, f64)>,
    /// Even in black and white.
    pub keeps_colour: bool,
}

impl Item {
    pub fn new(shape: Shape, fill: Option<Rgb>, outline: Option<(Rgb, f64)>) -> Self {
        Item { shape, fill, outline, keeps_colour: false }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Scene {
    pub size: Point,
    pub items: Vec<Item>,
}

impl Shape {
    /// Its top left and bottom right corners.
    pub fn bounds(&self) -> [Point; 2] {
        match *self {
            Shape::Rectangle((x, y), (width, height), _)
            | Shape::Art((x, y), (width, height), _) => [(x, y), (x + width, y + height)],
            Shape::Circle((x, y), reach) => [(x - reach, y - reach), (x + reach, y + reach)],
            Shape::Text((x, y), size, ref text) => {
                [(x, y - size), (x + width_of(text, size), y + size / 3.0)]
            }
            Shape::Polygon(ref corners) => [f64::min, f64::max].map(|pick| {
                let corners = corners.iter().copied();
                corners.reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or_default()
            }),
        }
    }

    fn points(&mut self) -> &mut [Point] {
        match self {
            Shape::Rectangle(at, ..)
            | Shape::Circle(at, _)
            | Shape::Text(at, ..)
            | Shape::Art(at, ..) => std::slice::from_mut(at),
            Shape::Polygon(points) => points,
        }
    }
}

impl Scene {
    pub fn blank(size: Point) -> Scene {
        Scene { size, items: Vec::new() }
    }

    pub fn fill(&mut self, shape: Shape, colour: Rgb) {
        self.items.push(Item::new(shape, Some(colour), None));
    }

    pub fn outline(&mut self, shape: Shape, colour: Rgb, width: f64) {
        self.items.push(Item::new(shape, None, Some((colour, width))));
    }

    /// Writes text, and widens the scene if it would not fit.
    pub fn write(&mut self, at: Point, size: f64, text: &str) {
        self.size.0 = self.size.0.max(at.0 + width_of(text, size));
        self.fill(Shape::Text(at, size, text.to_owned()), INK);
    }

    /// Writes text with its middle at a point.
    pub fn centre(&mut self, (x, y): Point, size: f64, text: &str, colour: Rgb) {
        let start = (x - width_of(text, size) / 2.0, y + DIGIT_HEIGHT * size / 2.0);
        self.fill(Shape::Text(start, size, text.to_owned()), colour);
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.items.iter().filter_map(|item| match &item.shape {
            Shape::Text(.., text) => Some(text.as_str()),
            _ => None,
        })
    }

    /// Adds another scene with its top left corner at a point, growing to hold it.
    pub fn place(&mut self, mut other: Scene, (right, down): Point) {
        for point in other.items.iter_mut().flat_map(|item| item.shape.points()) {
            *point = (point.0 + right, point.1 + down);
        }
        self.size = (self.size.0.max(right + other.size.0), self.size.1.max(down + other.size.1));
        self.items.append(&mut other.items);
    }

    pub fn scaled(mut self, factor: f64) -> Scene {
        let scale = |point: &mut Point| *point = (point.0 * factor, point.1 * factor);
        scale(&mut self.size);
        for Item { shape, outline, .. } in &mut self.items {
            shape.points().iter_mut().for_each(scale);
            outline.iter_mut().for_each(|(_, width)| *width *= factor);
            match shape {
                Shape::Rectangle(_, size, radius) => {
                    scale(size);
                    *radius *= factor;
                }
                Shape::Circle(_, size) | Shape::Text(_, size, _) => *size *= factor,
                Shape::Art(_, size, _) => scale(size),
                Shape::Polygon(_) => {}
            }
        }
        self
    }

    pub fn keeping_colour(mut self, is_needed: bool) -> Scene {
        self.items.iter_mut().for_each(|item| item.keeps_colour = is_needed);
        self
    }

    /// With black and greys in the place of its colours.
    pub fn in_black_and_white(mut self) -> Scene {
        for Item { fill, outline, .. } in self.items.iter_mut().filter(|it| !it.keeps_colour) {
            let colours = fill.iter_mut().chain(outline.iter_mut().map(|(colour, _)| colour));
            colours.for_each(|colour| *colour = grey_for(*colour));
        }
        self
    }

    /// Each picture of a designer's that it has, once.
    pub fn art(&self) -> Vec<&Arc<Art>> {
        let all = self.items.iter().filter_map(|item| match &item.shape {
            Shape::Art(.., art) => Some(art),
            _ => None,
        });
        all.unique_by(|art| Arc::as_ptr(art)).collect()
    }

    /// The factor by which the scene would just fill `room`.
    pub fn fit(&self, room: Point) -> f64 {
        (room.0 / self.size.0).min(room.1 / self.size.1)
    }

    pub fn titled(self, title: Option<&str>) -> Scene {
        let Some(title) = title else { return self };
        let mut whole = Scene::default();
        whole.write((0.0, TITLE_SIZE), TITLE_SIZE, title);
        whole.place(self, (0.0, 1.8 * TITLE_SIZE));
        whole
    }

    /// The scenes in rows, with a margin round each.
    pub fn contact_sheet(scenes: Vec<Scene>, title: Option<&str>) -> Scene {
        let across = (scenes.len() as f64).sqrt().ceil().max(1.0) as usize;
        let step = scenes.iter().map(|scene| scene.size.0).fold(0.0, f64::max) + 2.0 * MARGIN;
        let mut sheet = Scene::default();
        let mut top = MARGIN;
        if let Some(title) = title {
            sheet.write((MARGIN, top + TITLE_SIZE), 1.2 * TITLE_SIZE, title);
            top += 2.0 * TITLE_SIZE;
        }
        for (index, scene) in scenes.into_iter().enumerate() {
            if index > 0 && index % across == 0 {
                top = sheet.size.1 + 2.0 * MARGIN;
            }
            sheet.place(scene, (MARGIN + step * (index % across) as f64, top));
        }
        sheet.size = (sheet.size.0 + MARGIN, sheet.size.1 + MARGIN);
        sheet
    }
}
