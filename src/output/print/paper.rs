//! Sizes of paper, and the page round a board. Lengths on a page are in points.

use std::str::FromStr;

use crate::output::draw::font::{shortened, width_of};
use crate::output::draw::{GREY, INK, Point, Scene, Shape};

pub const MM: f64 = 72.0 / 25.4;
const INCH: f64 = 72.0;
/// Home printers reach to within about 6 mm of the edge.
const MARGIN: f64 = 12.0 * MM;
const HEAD: f64 = 30.0;
const FOOT: f64 = 16.0;

const PAPERS: [(&str, Point); 7] = [
    ("a3", (297.0 * MM, 420.0 * MM)),
    ("a4", (210.0 * MM, 297.0 * MM)),
    ("a5", (148.0 * MM, 210.0 * MM)),
    ("a6", (105.0 * MM, 148.0 * MM)),
    ("b5", (176.0 * MM, 250.0 * MM)),
    ("letter", (8.5 * INCH, 11.0 * INCH)),
    ("legal", (8.5 * INCH, 14.0 * INCH)),
];

/// A sheet of paper as it is trimmed, one way round.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sheet(pub Point);

/// The text without its unit of length, and that unit in points.
pub fn without_unit(text: &str) -> (String, Option<f64>) {
    let text = text.to_lowercase().replace(',', ".").replace(char::is_whitespace, "");
    let units = [("mm", MM), ("cm", 10.0 * MM), ("inches", INCH), ("inch", INCH), ("in", INCH)];
    let mut units = units.into_iter().chain([("\"", INCH), ("pt", 1.0)]);
    match units.find(|(name, _)| text.ends_with(name)) {
        Some((name, points)) => (text.replace(name, ""), Some(points)),
        None => (text, None),
    }
}

impl FromStr for Sheet {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some(&(_, size)) = PAPERS.iter().find(|it| it.0.eq_ignore_ascii_case(text.trim())) {
            return Ok(Sheet(size));
        }
        let (numbers, unit) = without_unit(text);
        let sides = numbers.split_once(['x', '×']);
        let sides = sides.and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
        let (width, height): Point = sides.ok_or(
            "give a3, a4, a5, a6, b5, letter or legal, or a size such as 6x9in or 170x240mm",
        )?;
        let unit = unit.ok_or("say whether that is in, mm or cm, as in 6x9in")?;
        let is_usable = |side: f64| (79.99..=2000.01).contains(&(side * unit / MM));
        match is_usable(width) && is_usable(height) {
            true => Ok(Sheet((width * unit, height * unit))),
            false => Err("a side of the paper is from 80 to 2000 mm"),
        }
    }
}

impl Default for Sheet {
    fn default() -> Self {
        Sheet(PAPERS[1].1)
    }
}

impl Sheet {
    /// The top left corner of the room.
    pub const CORNER: Point = (MARGIN, MARGIN + HEAD);

    pub fn turned(self) -> Sheet {
        Sheet((self.0.1, self.0.0))
    }

    /// What the margins, the heading and the foot leave.
    pub fn room(self) -> Point {
        (self.0.0 - 2.0 * MARGIN, self.0.1 - 2.0 * MARGIN - HEAD - FOOT)
    }

    /// A page with its body at the top left of the room.
    pub fn page(self, heading: &str, body: Scene, foot: &str) -> Scene {
        let (mut page, width) = (Scene::blank(self.0), self.room().0);
        page.place(body, Sheet::CORNER);
        page.size = self.0;
        // A text gets smaller before it is cut short.
        let fitted = |text: &str, usual: f64| {
            let size = (0.99 * width / width_of(text, 1.0)).clamp(0.6 * usual, usual);
            (size, shortened(text, size, width))
        };
        let ((size, heading), (foot_size, foot)) = (fitted(heading, 15.0), fitted(foot, 8.0));
        page.fill(Shape::Text((MARGIN, MARGIN + 14.0), size, heading), INK);
        page.centre((self.0.0 / 2.0, self.0.1 - MARGIN - 4.0), foot_size, &foot, GREY);
        page
    }
}
