//! Pictures in pixels, and how one becomes a puzzle.

mod decode;
mod shades;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

pub use decode::ensure_no_other_format;
use gridproof_check::grid::{Cell, Size};
use image::{RgbImage, imageops};
use itertools::Itertools;
use shades::{FEW_SHADES, brightness, by_cell, commonest, mean, nearest};

use super::entry::{Appearance, Entry, Source, rgb_of};
use crate::base::error::{Error, Result, bail};
use crate::io::flags::{self, whole};
use crate::io::limits::over;
use crate::output::draw::{Rgb, hex};
use crate::problems::nonogram::rules::{self, Colour, Pixels, Puzzle, SYMBOLS, within_limits};

/// How the pixels of a picture become cells.
#[derive(Debug, Clone, Default, PartialEq, clap::Args)]
#[non_exhaustive]
pub struct PictureOptions {
    /// Resize to this many cells across, keeping the proportions unless --height is given too
    #[arg(long, value_name = "N", value_parser = whole(1, rules::LONGEST_SIDE))]
    pub width: Option<usize>,
    /// Resize to this many cells down
    #[arg(long, value_name = "N", value_parser = whole(1, rules::LONGEST_SIDE))]
    pub height: Option<usize>,
    /// Resize to exactly this
    #[arg(long, value_name = "WxH", value_parser = flags::size, conflicts_with_all = ["width", "height"])]
    pub size: Option<Size>,
    /// Black and white: fill the cells that are darker than this, from 0 to 255 [default: chosen]
    #[arg(long, value_name = "LEVEL", value_parser = whole(0, u8::MAX), conflicts_with_all = ["palette", "colours"])]
    pub threshold: Option<u8>,
    /// Use these colours, the background first, such as white,black,#d01c1c
    #[arg(long, value_name = "COLOURS", value_delimiter = ',', conflicts_with = "colours")]
    pub palette: Vec<String>,
    /// Choose this many colours, the background included
    #[arg(long, alias = "colors", value_name = "N", value_parser = whole(2, SYMBOLS.len() as u8))]
    pub colours: Option<u8>,
    /// Fill the dark cells, even of a colour picture
    #[arg(long, conflicts_with_all = ["palette", "colours"])]
    pub black_and_white: bool,
    /// Leave empty the colour that is nearest to this, such as black or #87ceeb [default: the lightest]
    #[arg(long, value_name = "COLOUR")]
    pub background: Option<String>,
    /// Swap dark and light
    #[arg(long)]
    pub invert: bool,
    /// Cut off the empty margins, before any resizing
    #[arg(long)]
    pub trim: bool,
}

pub fn is_image(bytes: &[u8]) -> bool {
    decode::format_of(bytes).is_some()
}

pub fn read(bytes: &[u8], options: &PictureOptions) -> Result<Entry> {
    // What is see-through has to end up as the background, even after inverting.
    let paper = match options.background()? {
        Some(shade) if options.invert => shade.map(|level| !level),
        shade => shade.unwrap_or([255; 3]),
    };
    // What is too large with its margins may fit without.
    let fits = |size| if options.trim { Ok(()) } else { options.size_for(size).map(drop) };
    let (image, source) = decode::decode(bytes, paper, fits)?;
    converted(image, source, options)
}

/// Applies the options to a picture that was not an image.
pub fn redrawn(entry: Entry, options: &PictureOptions) -> Result<Entry> {
    let Some(picture) = &entry.picture else { bail!("the file has clues and no picture") };
    if *options == PictureOptions::default() {
        return Ok(Entry { puzzle: Puzzle::of(picture, []), ..entry });
    }
    let (width, height) = (picture.size.width as u32, picture.size.height as u32);
    let shade = |column, row| {
        let colour = picture.colours[(row * width + column) as usize];
        entry.appearance.inks[usize::from(colour)].rgb.into()
    };
    // The file's own background need not be its lightest colour.
    let mut options = options.clone();
    let own_background = entry.appearance.inks[0].rgb;
    if own_background != [255; 3] && options.palette.is_empty() && !options.invert {
        options.background.get_or_insert(hex(own_background));
    }
    let source = Source { notes: Vec::new(), ..entry.source };
    let mut new = converted(RgbImage::from_fn(width, height, shade), source, &options)?;
    new.appearance.credits = entry.appearance.credits;
    Ok(new)
}

impl PictureOptions {
    /// The flags cannot break these limits, but a program can.
    pub(crate) fn within_limits(&self) -> Result<()> {
        for side in [self.width, self.height].into_iter().flatten() {
            if !(1..=rules::LONGEST_SIDE).contains(&side) {
                bail!("a side is at least 1 and at most {} cells", rules::LONGEST_SIDE);
            }
        }
        if self.colours.is_some_and(|colours| !(2..=SYMBOLS.len()).contains(&colours.into())) {
            bail!("a picture has at least 2 and at most {} colours", SYMBOLS.len());
        }
        let is_black_and_white = self.black_and_white || self.threshold.is_some();
        let choices = [is_black_and_white, self.colours.is_some(), !self.palette.is_empty()];
        if choices.into_iter().filter(|is_chosen| *is_chosen).count() > 1 {
            bail!("choose only one of black and white, a number of colours and a palette");
        } else if self.size.is_some() && self.width.or(self.height).is_some() {
            bail!("give either the size, or the width and height");
        }
        Ok(())
    }

    /// The size of the puzzle that a picture of this size becomes.
    fn size_for(&self, Size { height: down, width: across }: Size) -> Result<Size> {
        let scaled = |side: usize, new: usize, old: usize| ((side * new + old / 2) / old).max(1);
        let size = self.size.unwrap_or(Size {
            width: self
                .width
                .or(self.height.map(|height| scaled(across, height, down)))
                .unwrap_or(across),
            height: self
                .height
                .or(self.width.map(|width| scaled(down, width, across)))
                .unwrap_or(down),
        });
        within_limits(size)
            .map_err(|cause| Error::new(cause + "; `nonogram make --width N` resizes a picture"))?;
        Ok(size)
    }

    fn background(&self) -> Result<Option<Rgb>> {
        let shade = self.background.as_deref().map(|name| rgb_of(name.trim())).transpose();
        shade.map_err(|error| error.in_file("--background"))
    }

    fn palette(&self) -> Result<Vec<Rgb>> {
        if self.palette.len() > SYMBOLS.len() {
            return Err(over("the palette", SYMBOLS.len(), "colours"));
        }
        self.palette.iter().map(|name| rgb_of(name.trim())).collect()
    }
}

fn converted(mut image: RgbImage, mut source: Source, options: &PictureOptions) -> Result<Entry> {
    if options.invert {
        imageops::invert(&mut image);
    }
    if options.trim {
        let whole = extent_of(&image);
        image = trimmed(&image, options)?;
        source.notes.extend((extent_of(&image) != whole).then(|| format!("trimmed from {whole}")));
    }
    let (own, size) = (extent_of(&image), options.size_for(extent_of(&image))?);
    source.notes.extend((size != own).then(|| format!("resized from {own}")));
    source.notes.extend(options.invert.then(|| "inverted".into()));
    let (mut pixels, appearance, background) = cells_of(&image, size, options)?;
    // Resizing may lose a thin tip, and leave a margin again. A size that is given in full stays.
    let is_exact = options.size.is_some() || options.width.and(options.height).is_some();
    if let Some((corner, size)) = inked_part(&pixels).filter(|_| options.trim && !is_exact) {
        let colours = size.cells().map(|cell| pixels.get(cell.step(corner.row, corner.column)));
        pixels = Pixels { size, colours: colours.collect() };
    }
    source.notes.push(format!("with {background} as the background"));
    Ok(Entry { source, ..Entry::of_picture(pixels, appearance)? })
}

fn extent_of(image: &RgbImage) -> Size {
    Size { height: image.height() as usize, width: image.width() as usize }
}

/// The corner and the size of the rectangle round all but the background.
fn inked_part(pixels: &Pixels) -> Option<(Cell, Size)> {
    let inked = pixels.size.cells().filter(|&cell| pixels.get(cell) != 0).collect_vec();
    (!inked.is_empty()).then(|| Size::around(inked.into_iter()))
}

/// The image without the margins that would be background.
fn trimmed(image: &RgbImage, options: &PictureOptions) -> Result<RgbImage> {
    // A photograph is looked at in blocks, which also hides its grain.
    let own = extent_of(image);
    let block = own.width.max(own.height).div_ceil(rules::LONGEST_SIDE);
    let rough = Size { height: own.height.div_ceil(block), width: own.width.div_ceil(block) };
    let Some((corner, size)) = inked_part(&cells_of(image, rough, options)?.0) else {
        bail!("the picture is all background, so --trim leaves nothing");
    };
    let span = |start: i32, length: usize, rough: usize, own: usize| {
        let (from, to) =
            (start as usize * own / rough, ((start as usize + length) * own).div_ceil(rough));
        (from as u32, (to - from) as u32)
    };
    let (left, width) = span(corner.column, size.width, rough.width, own.width);
    let (top, height) = span(corner.row, size.height, rough.height, own.height);
    Ok(imageops::crop_imm(image, left, top, width, height).to_image())
}

/// Also says in words which cells are empty.
fn cells_of(
    image: &RgbImage,
    size: Size,
    options: &PictureOptions,
) -> Result<(Pixels, Appearance, String)> {
    let (colours, appearance, background) = match in_colour(image, size, options)? {
        Some((colours, appearance)) => {
            let background = hex(appearance.inks[0].rgb);
            (colours, appearance, background)
        }
        None => {
            let (colours, background) = in_black_and_white(image, size, options)?;
            (colours, Appearance::black_on_white(), background.into())
        }
    };
    Ok((Pixels { size, colours }, appearance, background))
}

/// The colour of each cell, unless the puzzle is to be black and white.
fn in_colour(
    image: &RgbImage,
    size: Size,
    options: &PictureOptions,
) -> Result<Option<(Vec<Colour>, Appearance)>> {
    let own = image.pixels().map(|pixel| pixel.0).dedup().unique();
    let own = own.take(FEW_SHADES + 1).collect_vec();
    let is_asked_for = options.colours.is_some() || !options.palette.is_empty();
    if options.black_and_white || options.threshold.is_some() || (own.len() < 3 && !is_asked_for) {
        return Ok(None);
    }
    // A mean would mix red and blue into a purple that the picture does not have.
    let cells = by_cell(image, size, commonest);
    let mut shades = match options.colours {
        Some(number) => shades::clusters(&cells, number.into()),
        None if is_asked_for => options.palette().map_err(|error| error.in_file("--palette"))?,
        None if own.len() <= FEW_SHADES => own,
        None => match shades::main_colours(&cells) {
            Some(shades) => shades,
            None => return Ok(None),
        },
    };
    if options.palette.is_empty() {
        shades.sort_by_key(|shade| Reverse((brightness(*shade), *shade)));
    }
    let mut shades = shades.into_iter().unique().collect_vec();
    if let Some(wanted) = options.background()? {
        let at = nearest(wanted, &shades);
        shades[..=at].rotate_right(1);
    }
    let mut appearance = Appearance::default();
    appearance.inks[0].rgb = shades[0];
    for &shade in &shades[1..] {
        appearance.ink(&hex(shade), '\0', Some(shade))?;
    }
    Ok(Some((cells.iter().map(|&cell| nearest(cell, &shades) as Colour).collect(), appearance)))
}

/// The colour of each cell, and in words which cells are empty.
fn in_black_and_white(
    image: &RgbImage,
    size: Size,
    options: &PictureOptions,
) -> Result<(Vec<Colour>, &'static str)> {
    // A mean keeps a trace of lines that are thinner than a cell.
    let cells = by_cell(image, size, mean);
    let level = options.threshold.map_or_else(|| shades::otsu(&cells), u32::from);
    let is_dark = |shade: Rgb| brightness(shade) < level;
    let is_on_dark = options.background()?.is_some_and(|wanted| {
        let is_plain = cells.iter().map(|&cell| is_dark(cell)).all_equal();
        is_dark(if is_plain { wanted } else { cells[nearest(wanted, &cells)] })
    });
    let colours = cells.iter().map(|&cell| u8::from(is_dark(cell) != is_on_dark)).collect();
    Ok((colours, if is_on_dark { "the dark parts" } else { "the light parts" }))
}

pub fn write_pbm(picture: &Pixels) -> String {
    let rows = picture.rows(|colour| if colour == 0 { '0' } else { '1' });
    format!("P1\n{} {}\n{}\n", picture.size.width, picture.size.height, rows.join("\n"))
}
