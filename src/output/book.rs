//! A booklet of puzzles: a cover, each kind from easy to hard, and the solutions at the back.

use itertools::Itertools;
use num_bigint::BigUint;

use super::draw::font::wrapped;
use super::draw::{GREY, INK, Scene, Shape, pdf};
use super::print::pages::{in_slots, room_in_slot};
use super::print::paper::{MM, Sheet};
use super::print::{Printed, Printing, missing_letters};
use crate::base::error::Result;
use crate::base::words::counted;

/// How full pages are. The sizes are those of a cell, in millimetres.
#[derive(Clone, Copy)]
struct Density {
    most: usize,
    /// A page takes fewer pictures before their cells get smaller than this.
    smallest: f64,
    largest: f64,
}

const PUZZLES: Density = Density { most: 4, smallest: 4.5, largest: 13.0 };
const SOLUTIONS: Density = Density { most: 12, smallest: 2.0, largest: 7.0 };
const RULES_SIZE: f64 = 9.0;

/// The puzzles of one kind.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Chapter<Text = &'static str> {
    /// Where it comes in the book. Chapters with the same place come by their headings.
    pub place: u8,
    pub heading: Text,
    pub rules: Text,
}

impl Chapter {
    pub fn owned(&self) -> Chapter<String> {
        Chapter { place: self.place, heading: self.heading.into(), rules: self.rules.into() }
    }
}

/// One puzzle of a book: how it looks, how hard it is, and its solution.
pub struct BookPuzzle {
    pub chapter: Chapter<String>,
    /// It sorts the puzzles of a chapter from easy to hard.
    pub rank: Vec<BigUint>,
    /// What a solver is told beforehand.
    pub caption: String,
    /// It stands with the solution, since it may give the picture away.
    pub title: Option<String>,
    pub puzzle: Scene,
    pub solution: Scene,
    pub cell: f64,
}

/// A solution that is a list of moves.
pub fn written_solution(text: &str) -> Scene {
    const SIZE: f64 = 16.0;
    let mut scene = Scene::blank((1.0, SIZE));
    for line in wrapped(text, SIZE, 330.0) {
        scene.write((0.0, scene.size.1), SIZE, &line);
        scene.size.1 += 1.4 * SIZE;
    }
    scene
}

#[derive(Debug, Clone, clap::Args)]
pub struct Binding {
    /// The title on the cover
    #[arg(long, value_name = "TEXT", default_value = "Puzzles")]
    title: String,
    /// The author on the cover
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
    /// The most puzzles on a page [default: up to 4, if they stay large enough to write in]
    #[arg(long, value_name = "N", value_parser = crate::io::flags::whole(1_u8, 12))]
    per_page: Option<u8>,
    /// Put two pages on each side of a sheet, in the order for folding and stapling
    #[arg(long)]
    fold: bool,
}

impl Binding {
    pub fn pdf(&self, mut entries: Vec<&BookPuzzle>, printing: &Printing) -> Result<Printed> {
        entries.sort_by(|a, b| (&a.chapter, &a.rank).cmp(&(&b.chapter, &b.rank)));
        let Sheet((width, height)) = printing.sheet();
        let sheet = Sheet(if self.fold { (height / 2.0, width) } else { (width, height) });
        let numbered = entries.into_iter().zip(1..).collect_vec();
        let chapters = numbered.chunk_by(|a, b| a.0.chapter == b.0.chapter).collect_vec();

        let density = Density {
            most: self.per_page.map_or(PUZZLES.most, usize::from),
            smallest: printing.cell_size.or(self.per_page.map(|_| 0.0)).unwrap_or(PUZZLES.smallest),
            largest: printing.cell_size.unwrap_or(PUZZLES.largest),
        };
        let (mut bodies, mut contents) = (Vec::new(), Vec::new());
        for chapter in &chapters {
            let Chapter { heading, rules, .. } = &chapter[0].0.chapter;
            contents.push((heading.as_str(), rules.as_str(), bodies.len()));
            let puzzles = chapter.iter().map(|&(entry, number)| {
                (format!("No. {number}: {}", entry.caption), &entry.puzzle, entry.cell)
            });
            let pages = laid_out(puzzles, sheet, density);
            bodies.extend(pages.into_iter().map(|body| (heading.as_str(), body)));
        }
        contents.push(("Solutions", "", bodies.len()));
        let solutions = numbered.iter().map(|&(entry, number)| {
            let title = entry.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
            (format!("No. {number}{title}"), &entry.solution, entry.cell)
        });
        let pages = laid_out(solutions, sheet, SOLUTIONS);
        bodies.extend(pages.into_iter().map(|body| ("Solutions", body)));

        let first = self.front(sheet, numbered.len(), &contents, 0).len() + 1;
        let mut pages = self.front(sheet, numbered.len(), &contents, first);
        let numbered = bodies.into_iter().zip(pages.len() + 1..);
        pages.extend(
            numbered
                .map(|((heading, body), number)| sheet.page(heading, body, &number.to_string())),
        );
        let mut remarks = Vec::from_iter(missing_letters(&pages));
        if self.fold {
            pages = folded(pages);
            remarks.push("print on both sides, flipping on the short edge, and fold".into());
        }
        Ok(Printed { bytes: pdf::write(&pages, Some(&self.title))?, remarks })
    }

    /// The cover, and further pages if the rules need them. `contents` has each chapter's heading,
    /// its rules, and how many pages it comes after the `first` page of puzzles.
    fn front(
        &self,
        sheet: Sheet,
        puzzles: usize,
        contents: &[(&str, &str, usize)],
        first: usize,
    ) -> Vec<Scene> {
        const LEADING: f64 = 1.4;
        let (width, height) = (sheet.room().0 - 20.0 * MM, sheet.room().1);
        let (left, mut top) = (10.0 * MM, height / 12.0);
        let (mut body, mut bodies) = (Scene::default(), Vec::new());
        // Each paragraph has its text, size, colour and gap. Those of a block stay on one page.
        let mut block = |paragraphs: &[(&str, f64, _, f64)]| {
            let lines = |text: &str, size: f64| {
                let most = if size > RULES_SIZE { 6 } else { 30 };
                wrapped(text, size, width).into_iter().take(most)
            };
            let high = |&(text, size, _, gap): &(&str, f64, _, f64)| {
                gap + LEADING * size * lines(text, size).count() as f64
            };
            if top + paragraphs.iter().map(high).sum::<f64>() > height {
                bodies.push(std::mem::take(&mut body));
                top = 0.0;
            }
            for &(text, size, colour, gap) in paragraphs {
                top += gap;
                for line in lines(text, size) {
                    top += LEADING * size;
                    body.fill(Shape::Text((left, top), size, line), colour);
                }
            }
        };
        block(&[(&self.title, 28.0, INK, 0.0)]);
        self.by.iter().for_each(|author| block(&[(author, 14.0, INK, 6.0)]));
        block(&[(&format!("{}, from easy to hard", counted(puzzles, "puzzle")), 11.0, GREY, 6.0)]);
        for (heading, rules, later) in contents {
            let heading = format!("{heading}, page {}", first + later);
            block(&[(&heading, 12.0, INK, 18.0), (rules, RULES_SIZE, INK, 2.0)]);
        }
        bodies.push(body);
        let page = |(body, number): (Scene, usize)| match number {
            1 => sheet.page("", body, "Every puzzle was checked with gridproof."),
            _ => sheet.page("", body, &number.to_string()),
        };
        bodies.into_iter().zip(1..).map(page).collect()
    }
}

/// Fills pages in order. A picture comes with its caption and the side of its cells.
fn laid_out<'a>(
    pictures: impl Iterator<Item = (String, &'a Scene, f64)>,
    sheet: Sheet,
    Density { most, smallest, largest }: Density,
) -> Vec<Scene> {
    const GRIDS: [(usize, usize); 7] = [(3, 4), (3, 3), (2, 4), (2, 3), (2, 2), (1, 2), (1, 1)];
    let (pictures, mut bodies) = (pictures.collect_vec(), Vec::new());
    let mut rest = &pictures[..];
    while !rest.is_empty() {
        let suits = |&(across, down): &(usize, usize)| {
            let room = room_in_slot(sheet, across, down);
            let is_legible = |x: &(_, &Scene, f64)| x.1.fit(room) * x.2 >= smallest * MM;
            let most = most.min(rest.len().next_multiple_of(if rest.len() > 2 { 4 } else { 2 }));
            across * down <= most && rest.iter().take(across * down).all(is_legible)
        };
        let grid = GRIDS.into_iter().find(suits).unwrap_or((1, 1));
        let room = room_in_slot(sheet, grid.0, grid.1);
        let on_page;
        (on_page, rest) = rest.split_at(rest.len().min(grid.0 * grid.1));
        let scaled = on_page.iter().map(|&(ref caption, scene, cell)| {
            (caption.clone(), scene.clone().scaled(scene.fit(room).min(largest * MM / cell)))
        });
        bodies.extend(in_slots(scaled, sheet, grid));
    }
    bodies
}

/// The sides of sheets that, stacked and folded in the middle, have the pages in order.
pub(super) fn folded(mut pages: Vec<Scene>) -> Vec<Scene> {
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
