//! The pages of a book: their margins and numbers, and text that flows from one to the next.

use super::Binding;
use crate::base::error::{Result, bail};
use crate::output::draw::font::{shortened, width_of, wrapped};
use crate::output::draw::{GREY, INK, Point, Scene, Shape};
use crate::output::print::paper::MM;

/// The margins in millimetres, unless they are chosen.
const USUAL_MARGIN: f64 = 13.0;
const FOR_SPINE: f64 = 6.0;
/// The page number lies within the margins, since a printer keeps those clear.
const FOOT: f64 = 20.0;
const SMALLEST_ROOM: f64 = 45.0 * MM;
const HEADING_SIZE: f64 = 20.0;
pub const TEXT_SIZE: f64 = 9.5;
pub const LEADING: f64 = 1.45;

pub struct Margins {
    pub page: Point,
    pub outer: f64,
    pub inner: f64,
}

/// What a page has within its margins.
#[derive(Default)]
pub struct Body {
    pub scene: Scene,
    /// It stands beside the page number. A page that has none shows no number.
    pub foot: Option<String>,
}

/// A line of the contents.
pub struct Section {
    pub heading: String,
    /// Such as the numbers of its puzzles.
    pub note: String,
    /// The index of its first page.
    pub page: usize,
}

/// Pages that are filled from the top down.
pub struct Flow {
    pub room: Point,
    pub pages: Vec<Body>,
    pub sections: Vec<Section>,
}

impl Margins {
    pub fn new(page: Point, binding: &Binding) -> Result<Self> {
        let (outer, inner) = (binding.margin.unwrap_or(USUAL_MARGIN), binding.inside_margin);
        let margins =
            Margins { page, outer: outer * MM, inner: inner.unwrap_or(outer + FOR_SPINE) * MM };
        if margins.room().0.min(margins.room().1) < SMALLEST_ROOM {
            let page = if binding.fold { "page, which is half a sheet" } else { "page" };
            bail!(
                "the margins leave too little of the {page}; choose larger paper or smaller margins"
            );
        }
        Ok(margins)
    }

    pub fn room(&self) -> Point {
        (self.page.0 - self.outer - self.inner, self.page.1 - 2.0 * self.outer - FOOT)
    }

    /// Whole pages, numbered from `first`. An odd one is a right-hand page, with the spine on its left.
    pub fn set(&self, bodies: impl Iterator<Item = Body>, first: usize) -> Vec<Scene> {
        let (width, baseline) = (self.room().0, self.page.1 - self.outer);
        let set = |(body, number): (Body, usize)| {
            let (is_right, mut page) = (number % 2 == 1, Scene::default());
            let left = if is_right { self.inner } else { self.outer };
            page.place(body.scene, (left, self.outer));
            if let Some(foot) = body.foot {
                let (number, foot) = (number.to_string(), shortened(&foot, 7.5, width - 30.0));
                for (text, size, inset, colour) in
                    [(number, 9.0, 0.0, INK), (foot, 7.5, 26.0, GREY)]
                {
                    let x = if is_right { width - inset - width_of(&text, size) } else { inset };
                    page.fill(Shape::Text((left + x, baseline), size, text), colour);
                }
            }
            Scene { size: self.page, ..page }
        };
        bodies.zip(first..).map(set).collect()
    }
}

impl Flow {
    pub fn new(room: Point) -> Self {
        Flow { room, pages: Vec::new(), sections: Vec::new() }
    }

    /// The height that the last page still has.
    pub fn left(&self) -> f64 {
        self.pages.last().map_or(0.0, |page| self.room.1 - page.scene.size.1)
    }

    pub fn is_at_top(&self) -> bool {
        self.left() == self.room.1
    }

    pub fn turn(&mut self) {
        let foot = self.sections.last().map(|section| section.heading.clone());
        self.pages.push(Body { scene: Scene::default(), foot });
    }

    /// It goes on a new page if the last has no room for it.
    pub fn add(&mut self, scene: Scene) {
        if scene.size.1 > self.left() + 1e-6 && !self.is_at_top() {
            self.turn();
        }
        if let Some(Body { scene: body, .. }) = self.pages.last_mut() {
            body.place(scene, (0.0, body.size.1));
        }
    }

    /// A gap never starts a page.
    pub fn skip(&mut self, height: f64) {
        if !self.is_at_top() {
            self.add(Scene::blank((0.0, height.min(self.left()).max(0.0))));
        }
    }

    /// Starts a new page with a heading, and a line under that.
    pub fn start(&mut self, heading: &str, note: String) {
        self.sections.push(Section { heading: heading.into(), note, page: self.pages.len() });
        self.turn();
        self.lines(heading, HEADING_SIZE, 0.0);
        let mut rule = Scene::blank((self.room.0, 12.0));
        rule.fill(Shape::Rectangle((0.0, 2.0), (self.room.0, 0.7), 0.0), INK);
        self.add(rule);
    }

    /// An empty line ends a paragraph, and a line that starts with `- ` is an item of a list.
    pub fn text(&mut self, text: &str, size: f64) {
        for paragraph in paragraphs(text) {
            let item = paragraph.strip_prefix("- ");
            self.lines(
                item.unwrap_or(&paragraph),
                size,
                if item.is_some() { 1.2 * size } else { 0.0 },
            );
            self.skip(if item.is_some() { 0.25 * size } else { 0.6 * size });
        }
    }

    /// With an indent, the first line gets a bullet.
    fn lines(&mut self, text: &str, size: f64, indent: f64) {
        for (at, words) in wrapped(text, size, self.room.0 - indent).into_iter().enumerate() {
            let mut line = Scene::blank((self.room.0, LEADING * size));
            line.write((indent, size), size, &words);
            if at == 0 && indent > 0.0 {
                line.write((0.0, size), size, "•");
            }
            self.add(line);
        }
    }
}

fn paragraphs(text: &str) -> Vec<String> {
    let mut paragraphs = vec![String::new()];
    for line in text.lines().map(str::trim) {
        let is_numbered =
            line.split_once(". ").is_some_and(|(first, _)| first.parse::<u8>().is_ok());
        let is_item = is_numbered || line.starts_with("- ");
        match paragraphs.last_mut() {
            Some(last) if !last.is_empty() && !line.is_empty() && !is_item => {
                *last += &format!(" {line}")
            }
            _ => paragraphs.push(line.into()),
        }
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}

/// The sides of sheets that, stacked and folded in the middle, have the pages in order.
pub fn folded(mut pages: Vec<Scene>) -> Vec<Scene> {
    let (size, all) = (pages[0].size, pages.len().next_multiple_of(4));
    pages.resize(all, Scene::blank(size));
    let side = |at: usize| {
        let pair = if at.is_multiple_of(2) { [all - 1 - at, at] } else { [at, all - 1 - at] };
        let mut side = Scene::default();
        for (page, left) in pair.into_iter().zip([0.0, size.0]) {
            side.place(std::mem::take(&mut pages[page]), (left, 0.0));
        }
        side
    };
    (0..all / 2).map(side).collect()
}
