//! The choices that a user has in print.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::paper::{MM, Sheet, without_unit};
use crate::base::error::{Error, Result, bail};
use crate::io::art::ArtFile;
use crate::io::files::name_of;
use crate::io::inputs::Inputs;
use crate::io::origin::Origin;
use crate::output::draw::font::Face;
use crate::output::draw::{Art, Look, Picture, Scene, pdf};

#[derive(Debug, Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Print")]
pub struct PrintFlags {
    /// The paper of a PDF: a3, a4, a5, a6, b5, letter, legal, or a size such as 6x9in [default: a4]
    #[arg(long, global = true, value_name = "SIZE")]
    pub paper: Option<Sheet>,
    /// The width of a cell in print, in millimetres [default: as large as fits, up to 25]
    #[arg(long, global = true, value_name = "MM", value_parser = millimetres(2.0..=60.0))]
    pub cell_size: Option<f64>,
    /// The dominoes, to cut out [default: with, in a PDF of one board]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub cut_outs: Option<CutOuts>,
    /// The look of a print [default: colour]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub theme: Option<Theme>,
    /// Your own picture for a symbol, as SVG or PNG; may be repeated
    #[arg(long, global = true, value_name = "SYMBOL=FILE", value_parser = ArtFile::parse)]
    pub art: Vec<ArtFile>,
    /// A TrueType or OpenType font to use before the built-in ones; may be repeated
    #[arg(long, global = true, value_name = "FILE")]
    pub font: Vec<PathBuf>,
    /// How far a PDF's pages reach beyond where they are trimmed, such as 3 or 0.125in [default: 0]
    #[arg(long, global = true, value_name = "MM", value_parser = millimetres(0.0..=20.0))]
    pub bleed: Option<f64>,
    /// Mark the corners of a PDF's pages for trimming
    #[arg(long, global = true)]
    pub crop_marks: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum CutOuts {
    With,
    Without,
    Only,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Theme {
    /// Each symbol has a colour and a shape, or your own art
    #[value(alias = "color")]
    Colour,
    /// Black ink only, with numerals for the symbols
    #[value(alias = "bw")]
    BlackAndWhite,
}

/// Reads a length, which is in millimetres unless it has another unit.
pub fn millimetres(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let (number, unit) = without_unit(text);
        let length =
            number.parse().map(|it: f64| (1e3 * it * unit.unwrap_or(MM) / MM).round() / 1e3);
        let advice = || {
            format!(
                "give millimetres, from {} to {}, or add a unit, as in 0.5in",
                range.start(),
                range.end()
            )
        };
        length.ok().filter(|length| range.contains(length)).ok_or_else(advice)
    }
}

/// The flags, with their files read.
#[derive(Clone, Default)]
pub struct Printing {
    pub flags: PrintFlags,
    pub faces: Vec<Arc<Face>>,
    pub art: Vec<(String, Arc<Art>)>,
}

impl PrintFlags {
    pub fn read(&self, inputs: &Inputs) -> Result<Printing> {
        if let Some(bleed) = self.bleed.filter(|bleed| (0.001..0.6).contains(bleed)) {
            bail!("a bleed of {bleed} mm is next to none; for inches, write {bleed}in");
        }
        let face = |path: &PathBuf| {
            let face = Face::new(inputs.bytes(path)?.into_owned().into()).map(Arc::new);
            let cause = "this is no font that can be used; give a .ttf, .otf or .ttc file";
            face.ok_or_else(|| Error::new(cause).in_file(&name_of(path)))
        };
        let art = |file: &ArtFile| Ok((file.symbol.clone(), inputs.art(&file.path)?));
        Ok(Printing {
            flags: self.clone(),
            faces: self.font.iter().map(face).collect::<Result<_>>()?,
            art: self.art.iter().map(art).collect::<Result<_>>()?,
        })
    }
}

impl Printing {
    /// These choices, with the others filling any that are not made.
    pub fn or(&self, others: &Printing) -> Printing {
        let (own, theirs) = (&self.flags, &others.flags);
        let flags = PrintFlags {
            paper: own.paper.or(theirs.paper),
            cell_size: own.cell_size.or(theirs.cell_size),
            theme: own.theme.or(theirs.theme),
            bleed: own.bleed.or(theirs.bleed),
            crop_marks: own.crop_marks || theirs.crop_marks,
            ..own.clone()
        };
        let faces = [&self.faces[..], &others.faces].concat();
        Printing { flags, faces, art: [&others.art[..], &self.art].concat() }
    }

    pub fn sheet(&self) -> Sheet {
        self.flags.paper.unwrap_or_default()
    }

    fn is_black_and_white(&self) -> bool {
        self.flags.theme == Some(Theme::BlackAndWhite)
    }

    /// The error is that of an art file which the input names.
    pub fn look(&self, origin: &Origin) -> Result<Look> {
        let is_black_and_white = self.is_black_and_white();
        let named = origin.art.iter().filter(|_| !is_black_and_white);
        let named = named.map(|(symbol, art)| Ok((symbol.clone(), art.clone()?)));
        let art = named.chain(self.art.iter().cloned().map(Ok)).collect::<Result<_>>()?;
        let (legend, shows_solution) = (origin.legend.clone(), origin.shows_solution);
        Ok(Look { legend, art, is_black_and_white, shows_solution })
    }

    pub fn themed(&self, pages: Vec<Scene>) -> Vec<Scene> {
        match self.is_black_and_white() {
            true => pages.into_iter().map(Scene::in_black_and_white).collect(),
            false => pages,
        }
    }

    /// A remark on the pictures that black and white would spoil. They count from 1.
    pub fn kept_colours<'a>(&self, all: impl Iterator<Item = &'a dyn Picture>) -> Option<String> {
        let kept = all.zip(1..).filter(|it| self.is_black_and_white() && it.0.needs_colour());
        let numbers = kept.map(|it| it.1).join(", ");
        (!numbers.is_empty())
            .then(|| format!("colours are kept where a puzzle needs them: number {numbers}"))
    }

    pub fn pdf_settings(&self, title: Option<String>) -> pdf::Settings {
        let (bleed, has_crop_marks) = (self.flags.bleed.unwrap_or(0.0) * MM, self.flags.crop_marks);
        pdf::Settings { title, bleed, has_crop_marks, ..Default::default() }
    }
}
