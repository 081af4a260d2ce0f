//! Pictures for the terminal and for files.

pub mod cells;
mod figure;
pub mod font;
mod glyphs;
mod illustration;
mod level;
mod outline;
mod palette;
pub mod pdf;
pub mod png;
mod scene;
pub mod sketch;
pub mod svg;
mod terminal;
mod walls;

pub use figure::{Figure, PlaceCounts, emblem, ground};
use gridproof_check::grid::Lattice;
pub use illustration::Illustration;
use itertools::Itertools;
pub use level::{LevelPicture, MARKED, draw_mark};
pub use palette::{ALERT, GREY, INK, PAPER, PLAIN, Palette, Rgb, strong_colour};
pub use scene::{Point, Scene, Shape};
pub use svg::{escaped, hex};
pub use terminal::gallery;

use crate::base::error::{Result, bail};
use crate::io::boards::{Legend, Sheet};

/// Something that can be drawn and saved.
pub trait Picture: Send + Sync + 'static {
    /// Styled lines for a terminal. A picture that is `alone` may show more.
    fn lines(&self, alone: bool) -> Vec<String>;

    fn scene(&self, legend: &Legend) -> Scene;

    /// About how much memory it takes.
    fn bytes(&self) -> usize;

    /// The puzzle and its solution, as a book shows them.
    fn apart(&self, legend: &Legend) -> [Scene; 2] {
        [self.scene(legend), self.scene(legend)]
    }

    fn lattice(&self) -> Lattice {
        Lattice::Square
    }

    /// The width of a cell in the scene.
    fn cell(&self) -> f64 {
        cells::width(self.lattice())
    }

    /// The loose pieces that it is played with, at the scale of the scene.
    fn cut_outs(&self) -> Vec<Scene> {
        Vec::new()
    }

    /// Whether it can be saved as a text file, and not only drawn.
    fn has_document(&self) -> bool {
        true
    }

    /// The picture as a text file with this suffix, which is one of its command's formats.
    fn document(&self, suffix: &str, label: &Label) -> Result<String>;

    /// What stands above the picture, in the place of its number.
    fn caption(&self) -> Option<&str> {
        None
    }

    /// Several documents as one file.
    fn bind(&self, documents: &[String], suffix: &str) -> String {
        documents.iter().filter(|document| !document.is_empty()).join(if suffix == "id" {
            ""
        } else {
            "\n"
        })
    }

    /// A remark on what a file with this suffix leaves out.
    fn loss(&self, _suffix: &str) -> Option<String> {
        None
    }
}

/// What the input called a picture and its symbols.
pub struct Label<'a> {
    pub title: Option<String>,
    /// What tells it from the others of that title, such as its number.
    pub caption: Option<String>,
    pub legend: &'a Legend,
    pub notes: &'a [String],
}

impl Label<'_> {
    pub fn line(&self) -> Option<String> {
        self.title.iter().chain(&self.caption).cloned().reduce(|a, b| format!("{a}, {b}"))
    }

    /// A board file with this title and these names.
    pub fn write(&self, sheet: Sheet, suffix: &str) -> Result<String> {
        // A caption is a note once its file is read again, and must not pile up.
        let is_new = |words: &&String| !self.notes.contains(words);
        let caption = self.caption.iter().filter(|caption| !sheet.comments.contains(caption));
        let own = sheet.comments.iter().filter(is_new);
        let comments = caption.filter(is_new).chain(self.notes).chain(own).cloned().collect();
        let sheet =
            Sheet { legend: self.legend.clone(), title: self.title.clone(), comments, ..sheet };
        Ok(match suffix {
            "txt" => sheet.as_text(),
            "csv" => sheet.as_table(b','),
            "tsv" => sheet.as_table(b'\t'),
            _ => bail!("a board cannot be written as .{suffix}"),
        })
    }
}
