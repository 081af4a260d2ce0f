//! Pictures for the terminal and for files.

mod figure;
mod illustration;
mod level;
mod outline;
pub mod pdf;
pub mod png;
pub mod sketch;
mod terminal;
mod walls;

use gridproof_check::grid::Lattice;
pub use gridproof_draw::svg::{escaped, hex};
pub use gridproof_draw::*;
pub use illustration::Illustration;
use itertools::Itertools;
pub use level::{LevelPicture, MARKED};
pub use terminal::gallery;

use crate::base::error::{Result, bail};
use crate::io::boards::Sheet;
use crate::io::origin::Origin;

/// Something that can be drawn and saved.
pub trait Picture: Send + Sync + 'static {
    /// Styled lines for a terminal. A picture that is `alone` may show more.
    fn lines(&self, alone: bool) -> Vec<String>;

    fn scene(&self, look: &Look) -> Scene;

    fn footer(&self, _look: &Look) -> Footer {
        Footer::default()
    }

    /// Those that art can stand for.
    fn symbols(&self) -> Vec<char> {
        Vec::new()
    }

    /// Whether greys would lose a part of the puzzle.
    fn needs_colour(&self) -> bool {
        false
    }

    /// About how much memory it takes.
    fn bytes(&self) -> usize;

    /// The puzzle and its solution, as a book shows them.
    fn apart(&self, look: &Look) -> [Scene; 2] {
        [self.scene(look), self.scene(look)]
    }

    fn lattice(&self) -> Lattice {
        Lattice::Square
    }

    /// The width of a cell in the scene.
    fn cell(&self) -> f64 {
        cells::width(self.lattice())
    }

    /// The loose pieces that it is played with, at the scale of the scene.
    fn cut_outs(&self, _look: &Look) -> Vec<Scene> {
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
    pub origin: &'a Origin,
}

impl Label<'_> {
    pub fn line(&self) -> Option<String> {
        self.title.iter().chain(&self.caption).cloned().reduce(|a, b| format!("{a}, {b}"))
    }

    /// A board file with this title and these names.
    pub fn write(&self, sheet: Sheet, suffix: &str) -> Result<String> {
        // A caption is a note once its file is read again, and must not pile up.
        let is_new = |words: &&String| !self.origin.notes.contains(words);
        let caption = self.caption.iter().filter(|caption| !sheet.comments.contains(caption));
        let own = sheet.comments.iter().filter(is_new);
        let comments =
            caption.filter(is_new).chain(&self.origin.notes).chain(own).cloned().collect();
        let sheet = Sheet {
            legend: self.origin.legend.clone(),
            title: self.title.clone(),
            comments,
            ..sheet
        };
        Ok(match suffix {
            "txt" => sheet.as_text(),
            "csv" => sheet.as_table(b','),
            "tsv" => sheet.as_table(b'\t'),
            _ => bail!("a board cannot be written as .{suffix}"),
        })
    }
}
