//! Paper, and the choices that a user has in print. Lengths on a page are in points.

use crate::output::draw::font::shortened;
use crate::output::draw::{GREY, INK, Point, Scene, Shape};

pub const MM: f64 = 72.0 / 25.4;
/// Home printers reach to within about 6 mm of the edge.
const MARGIN: f64 = 12.0 * MM;
const HEAD: f64 = 30.0;
const FOOT: f64 = 16.0;

#[derive(Debug, Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Print")]
pub struct Printing {
    /// The paper of a PDF [default: a4]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub paper: Option<Paper>,
    /// The width of a cell in print, in millimetres [default: as large as fits, up to 25]
    #[arg(long, global = true, value_name = "MM", value_parser = millimetres)]
    pub cell_size: Option<f64>,
    /// The dominoes, to cut out [default: with, in a PDF of one board]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub cut_outs: Option<CutOuts>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Paper {
    A3,
    #[default]
    A4,
    A5,
    Letter,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum CutOuts {
    With,
    Without,
    Only,
}

fn millimetres(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches("mm").trim().replace(',', ".").parse();
    number.ok().filter(|size| (2.0..=60.0).contains(size)).ok_or("give millimetres, from 2 to 60")
}

/// A sheet of paper, one way round.
#[derive(Debug, Clone, Copy)]
pub struct Sheet(pub Point);

impl Printing {
    pub fn sheet(&self) -> Sheet {
        let (width, height) = match self.paper.unwrap_or_default() {
            Paper::A3 => (297.0, 420.0),
            Paper::A4 => (210.0, 297.0),
            Paper::A5 => (148.0, 210.0),
            Paper::Letter => (215.9, 279.4),
        };
        Sheet((width * MM, height * MM))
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
        page.fill(Shape::Text((MARGIN, MARGIN + 14.0), 15.0, shortened(heading, 15.0, width)), INK);
        page.centre((self.0.0 / 2.0, self.0.1 - MARGIN - 4.0), 8.0, foot, GREY);
        page
    }
}
