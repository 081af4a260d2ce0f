//! Pictures for the terminal and for files.

mod figure;
mod glyphs;
mod palette;
mod scene;
mod still;
mod svg;
mod terminal;

pub use figure::{Figure, Tally};
pub use palette::{ALERT, GREY, INK, PAPER, PLAIN, Palette, Rgb, strong_colour};
pub use scene::{Scene, Shape};
pub use still::Still;
pub use svg::{escaped, hex};
pub use terminal::gallery;

use itertools::Itertools;

use crate::error::{Result, bail};
use crate::grid::{Legend, Sheet};

/// Something that can be drawn and saved.
pub trait Picture: Send + Sync + 'static {
    /// Styled lines for a terminal. A picture that is `alone` may show more.
    fn lines(&self, alone: bool) -> Vec<String>;

    fn scene(&self, legend: &Legend) -> Scene;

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
    pub legend: &'a Legend,
}

impl Label<'_> {
    /// A board file with this title and these names.
    pub fn write(&self, sheet: Sheet, suffix: &str) -> Result<String> {
        let sheet = Sheet { legend: self.legend.clone(), title: self.title.clone(), ..sheet };
        Ok(match suffix {
            "txt" => sheet.as_text(),
            "csv" => sheet.as_table(b','),
            "tsv" => sheet.as_table(b'\t'),
            _ => bail!("a board cannot be written as .{suffix}"),
        })
    }
}

/// One file with all the pictures.
pub fn render(pictures: &[(&dyn Picture, Label)], suffix: &str) -> Result<Vec<u8>> {
    if pictures.is_empty() {
        bail!("there is no board to write");
    }
    if suffix == "svg" {
        let scenes = pictures
            .iter()
            .map(|(picture, label)| picture.scene(label.legend).titled(label.title.as_deref()));
        return Ok(svg::write(&Scene::contact_sheet(scenes.collect())).into_bytes());
    }
    let documents = pictures.iter().zip(1..).map(|((picture, label), number)| {
        // A reader tells boards apart by the comment above each.
        let numbered = (pictures.len() > 1).then(|| format!("No. {number}"));
        picture.document(suffix, &Label { title: label.title.clone().or(numbered), ..*label })
    });
    Ok(pictures[0].0.bind(&documents.collect::<Result<Vec<_>>>()?, suffix).into_bytes())
}
