//! A book of puzzles: a title page, the contents, the chapters, and the answers at the back.

mod front;
mod pages;
mod puzzles;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::sync::OnceLock;

use gridproof_check::proof::Members;
use itertools::Itertools;
use num_bigint::BigUint;
#[cfg(test)]
pub(super) use pages::folded;
use pages::{Flow, Margins};

use super::draw::font::with_faces;
use super::draw::{Look, Picture, Scene, pdf, svg};
use super::print::paper::Sheet;
use super::print::{Printed, Printing, millimetres, missing_letters, unused_art};
use crate::base::error::{Error, Result};
use crate::base::words::listed;
use crate::io::flags::whole;
use crate::io::origin::Origin;

pub const MOST_STARS: u8 = 5;
pub const MOST_PER_PAGE: u8 = 12;

/// What a book says of all the puzzles of one kind.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind<Text = &'static str> {
    /// Where it comes in a book that has no plan. Kinds with the same place come by their names.
    pub place: u8,
    pub name: Text,
    pub rules: Text,
    /// A page takes fewer puzzles before their cells get smaller than so many millimetres.
    pub smallest_cell: u8,
}

impl Kind {
    pub fn owned(&self) -> Kind<String> {
        let Kind { place, name, rules, smallest_cell } = *self;
        Kind { place, name: name.into(), rules: rules.into(), smallest_cell }
    }
}

/// One puzzle of a book, which is proved fit to print.
pub struct BookPuzzle {
    pub kind: Kind<String>,
    /// It sorts the puzzles of a kind from easy to hard.
    pub rank: Vec<BigUint>,
    /// 0 shows none.
    pub stars: u8,
    /// What a solver is told beforehand.
    pub caption: String,
    pub picture: Box<dyn Picture>,
    /// The width of a cell in the picture's scene, as far as legibility goes.
    pub cell: f64,
    /// A solution that is a list of moves, and no picture.
    pub moves: Option<String>,
}

/// A puzzle in its place in a book.
pub struct Entry {
    pub puzzle: BookPuzzle,
    /// The plan's title for it. That of its file stands only with the answer, since it may give a
    /// picture away.
    pub title: Option<String>,
    pub origin: Origin,
    /// The name of its certificate among the book's.
    pub certificate: Option<String>,
}

pub struct Chapter {
    pub title: Option<String>,
    /// They stand for those of the puzzles' kinds.
    pub rules: Option<String>,
    pub per_page: Option<u8>,
    /// There is at least one.
    pub entries: Vec<Entry>,
}

/// The words and the page design of a whole book.
#[derive(Debug, Clone, Default, PartialEq, clap::Args)]
pub struct Binding {
    /// The title [default: Puzzles]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A line below the title
    #[arg(long, value_name = "TEXT")]
    subtitle: Option<String>,
    /// The author
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
    /// The small print on the back of the title page
    #[arg(long, value_name = "TEXT")]
    copyright: Option<String>,
    /// Text that follows the contents
    #[arg(long, value_name = "TEXT")]
    introduction: Option<String>,
    /// The heading of the contents [default: Contents]
    #[arg(long, value_name = "TEXT")]
    contents_title: Option<String>,
    /// The heading of the answers [default: Solutions]
    #[arg(long, value_name = "TEXT")]
    answers_title: Option<String>,
    /// The most puzzles on a page [default: up to 4, if they stay large enough to write in]
    #[arg(long, value_name = "N", value_parser = whole(1, MOST_PER_PAGE))]
    per_page: Option<u8>,
    /// The margin at the outer edges of a page [default: 13]
    #[arg(long, value_name = "MM", value_parser = millimetres(3.0..=50.0))]
    margin: Option<f64>,
    /// The margin at the spine [default: 6 more than the others]
    #[arg(long, value_name = "MM", value_parser = millimetres(3.0..=50.0))]
    inside_margin: Option<f64>,
    /// Put two pages on each side of a sheet, in the order for folding and stapling
    #[arg(long)]
    fold: bool,
}

pub struct Book {
    pub binding: Binding,
    /// The plan's own choices.
    pub printing: Printing,
    pub chapters: Vec<Chapter>,
    /// Each is a whole certificate file.
    pub certificates: Box<dyn Members>,
    /// The pages as the plan has them, for the studio to show one by one.
    pub preview: OnceLock<Result<Pages>>,
}

/// A book that is laid out.
pub struct Pages {
    pub scenes: Vec<Scene>,
    /// Each heading with the index of its page.
    bookmarks: Vec<(String, usize)>,
    pub remarks: Vec<String>,
}

/// An entry as it is printed.
struct Numbered<'a> {
    number: usize,
    entry: &'a Entry,
    look: Look,
}

impl Entry {
    /// The plan's, or else that of its file.
    pub fn any_title(&self) -> Option<String> {
        self.title.clone().or_else(|| self.origin.own_title())
    }
}

impl Chapter {
    pub fn heading(&self) -> String {
        let names = self.entries.iter().map(|entry| &entry.puzzle.kind.name).unique();
        self.title.clone().unwrap_or_else(|| listed(names))
    }
}

impl Binding {
    fn title(&self) -> &str {
        self.title.as_deref().unwrap_or("Puzzles")
    }
}

impl Book {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.chapters.iter().flat_map(|chapter| &chapter.entries)
    }

    /// `chosen` goes before the plan's own choices.
    pub fn pdf(&self, chosen: &Printing) -> Result<Printed> {
        let printing = chosen.or(&self.printing);
        with_faces(&printing.faces, || {
            let Pages { mut scenes, mut bookmarks, mut remarks } = self.pages(&printing)?;
            if self.binding.fold {
                (scenes, bookmarks) = (pages::folded(scenes), Vec::new());
                remarks.push("print on both sides, flipping on the short edge, and fold".into());
            }
            let (title, author) = (Some(self.binding.title().into()), self.binding.by.clone());
            let settings = pdf::Settings { author, bookmarks, ..printing.pdf_settings(title) };
            Ok(Printed { bytes: pdf::write(&scenes, &settings)?, remarks })
        })
    }

    pub fn previewed(&self) -> Result<&Pages> {
        let lay_out = || with_faces(&self.printing.faces, || self.pages(&self.printing));
        self.preview.get_or_init(lay_out).as_ref().map_err(Error::clone)
    }

    /// Pages count from 1.
    pub fn page_as_svg(&self, number: usize) -> Result<String> {
        let page = self.previewed()?.scenes.get(number.wrapping_sub(1));
        let page = page.ok_or_else(|| Error::new(format!("the book has no page {number}")))?;
        Ok(with_faces(&self.printing.faces, || svg::write(page, None)))
    }

    /// The name of each puzzle's certificate file, which is its number; and its name in the store.
    pub fn certificate_names(&self) -> Vec<(String, String)> {
        let kept = self.entries().zip(1..).map(|(entry, number)| (number, &entry.certificate));
        kept.filter_map(|(number, name)| Some((format!("{number:03}.gpc"), name.clone()?)))
            .collect()
    }

    pub fn write_certificate(&mut self, name: &str, out: &mut dyn Write) -> io::Result<()> {
        io::copy(&mut self.certificates.open(name)?, out).map(drop)
    }

    fn pages(&self, printing: &Printing) -> Result<Pages> {
        let (binding, Sheet((width, height))) = (&self.binding, printing.sheet());
        let size = if binding.fold { (height / 2.0, width) } else { (width, height) };
        let margins = Margins::new(size, binding)?;
        let numbered = self.entries().zip(1..).map(|(entry, number)| {
            Ok(Numbered { number, entry, look: printing.look(&entry.origin)? })
        });
        let numbered = numbered.collect::<Result<Vec<_>>>()?;
        let pictures = || numbered.iter().map(|it| &*it.entry.puzzle.picture);
        let looks = numbered.iter().map(|it| &it.look);
        let mut remarks = Vec::from_iter(unused_art(pictures().zip(looks)));
        remarks.extend(printing.kept_colours(pictures()).into_iter().chain(repeats(&numbered)));

        let (mut main, mut rest) = (Flow::new(margins.room()), &numbered[..]);
        for chapter in &self.chapters {
            let own;
            (own, rest) = rest.split_at(chapter.entries.len());
            let most = chapter.per_page.or(binding.per_page);
            puzzles::chapter(
                chapter,
                own,
                (most, printing.flags.cell_size),
                &mut main,
                &mut remarks,
            );
        }
        puzzles::answers(
            binding.answers_title.as_deref().unwrap_or("Solutions"),
            &numbered,
            &mut main,
        );

        // The contents are as long whatever their page numbers.
        let front = |before| front::pages(binding, &main.sections, before, margins.room());
        let before = 1 + front(0).pages.len();
        let (front, mut scenes) = (front(before), vec![front::title_page(binding, &margins)]);
        scenes.extend(margins.set(front.pages.into_iter().chain(main.pages), 2));
        // A printer needs both sides of the last leaf.
        scenes.resize(scenes.len().next_multiple_of(2), Scene::blank(size));
        let bookmarks = main.sections.iter().map(|it| (it.heading.clone(), before + it.page));
        remarks.extend(missing_letters(&scenes));
        let scenes = printing.themed(scenes);
        Ok(Pages { scenes, bookmarks: bookmarks.collect(), remarks })
    }
}

/// A remark on each puzzle that looks just like an earlier one.
fn repeats(puzzles: &[Numbered]) -> Vec<String> {
    let hasher = RandomState::new();
    let by_look = puzzles.iter().into_group_map_by(|it| {
        let (puzzle, [scene, _]) =
            (&it.entry.puzzle, it.entry.puzzle.picture.apart(&Look::default()));
        hasher.hash_one((&puzzle.kind, &puzzle.caption, format!("{scene:?}")))
    });
    let alike = by_look.values().filter(|alike| alike.len() > 1);
    let numbers = alike.map(|alike| alike.iter().map(|it| it.number).collect_vec()).sorted();
    numbers.map(|numbers| format!("puzzles {} are the same", listed(numbers))).collect()
}
