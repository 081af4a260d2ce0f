//! PNG and PBM pictures.

use std::cmp::Reverse;
use std::io::Cursor;

use image::imageops::{self, FilterType};
use image::{ImageReader, Limits, RgbImage};
use itertools::Itertools;

use super::entry::{Entry, Look, rgb_of};
use crate::draw::{Rgb, hex};
use crate::error::{Error, Result, bail};
use crate::grid::Size;
use crate::nonogram::rules::{Colour, Pixels, within_limits};

const LONGEST_SIDE: u32 = 16_384;
const MOST_BYTES: u64 = 512 << 20;
/// A picture with no more shades than this is pixel art, and keeps them.
const FEW_SHADES: usize = 16;

#[derive(Debug, Clone, Default, PartialEq, clap::Args)]
pub struct Options {
    /// Resize to this many cells across, keeping the proportions unless --height is given too
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Resize to this many cells down
    #[arg(long, value_name = "N")]
    height: Option<usize>,
    /// Resize to exactly this
    #[arg(long, value_name = "WxH", conflicts_with_all = ["width", "height"])]
    size: Option<Size>,
    /// Black and white: fill the cells that are darker than this, from 0 to 255 [default: chosen]
    #[arg(long, value_name = "LEVEL", conflicts_with_all = ["palette", "colours"])]
    threshold: Option<u8>,
    /// Use these colours, the background first, such as white,black,#d01c1c
    #[arg(long, value_name = "COLOURS", value_delimiter = ',', conflicts_with = "colours")]
    palette: Vec<String>,
    /// Choose this many colours, the background included
    #[arg(long, alias = "colors", value_name = "N", value_parser = clap::value_parser!(u8).range(2..=64))]
    colours: Option<u8>,
    /// Swap dark and light
    #[arg(long)]
    invert: bool,
}

pub fn is_image(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
        || matches!(bytes, [b'P', b'1'..=b'6', b' ' | b'\t' | b'\r' | b'\n' | b'#', ..])
}

pub fn read(bytes: &[u8], options: &Options) -> Result<Entry> {
    let unreadable =
        |error: &dyn std::fmt::Display| Error::new(format!("the picture cannot be read: {error}"));
    let mut reader =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|x| unreadable(&x))?;
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height, limits.max_alloc) =
        (Some(LONGEST_SIDE), Some(LONGEST_SIDE), Some(MOST_BYTES));
    reader.limits(limits);
    let image = reader.decode().map_err(|x| unreadable(&x))?.into_rgba8();
    // What is see-through is paper.
    let on_paper = RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image.get_pixel(x, y).0.map(u32::from);
        [red, green, blue].map(|level| (255 - (255 - level) * alpha / 255) as u8).into()
    });
    converted(&on_paper, options)
}

/// Applies the options to a picture that was not an image.
pub fn redrawn(entry: Entry, options: &Options) -> Result<Entry> {
    let Some(picture) = &entry.picture else { bail!("the file has clues and no picture") };
    if *options == Options::default() {
        return Ok(Entry { puzzle: crate::nonogram::Puzzle::of(picture, []), ..entry });
    }
    let shade = |x, y| {
        entry.look.inks[usize::from(picture.colours[(y * picture.size.width as u32 + x) as usize])]
            .rgb
            .into()
    };
    let mut new = converted(
        &RgbImage::from_fn(picture.size.width as u32, picture.size.height as u32, shade),
        options,
    )?;
    new.look.credits = entry.look.credits;
    Ok(new)
}

fn converted(image: &RgbImage, options: &Options) -> Result<Entry> {
    let (across, down) = (image.width().max(1) as usize, image.height().max(1) as usize);
    let scaled = |side: usize, new: usize, old: usize| {
        (side.saturating_mul(new).saturating_add(old / 2) / old).max(1)
    };
    let size = options.size.unwrap_or(Size {
        width: options
            .width
            .or(options.height.map(|height| scaled(across, height, down)))
            .unwrap_or(across),
        height: options
            .height
            .or(options.width.map(|width| scaled(down, width, across)))
            .unwrap_or(down),
    });
    within_limits(size)
        .map_err(|cause| Error::new(cause + "; `nonogram make --width N` resizes a picture"))?;
    let own: Vec<Rgb> = image.pixels().map(|pixel| pixel.0).unique().take(FEW_SHADES + 1).collect();
    let filter = if own.len() <= FEW_SHADES && size.width >= across {
        FilterType::Nearest
    } else {
        FilterType::Triangle
    };
    let mut image = imageops::resize(image, size.width as u32, size.height as u32, filter);
    let mut own = own;
    if options.invert {
        imageops::invert(&mut image);
        own.iter_mut().for_each(|shade| *shade = shade.map(|level| !level));
    }
    let pixels = image.pixels().map(|pixel| pixel.0).collect_vec();

    let mut shades: Vec<Rgb> = match options {
        Options { palette, .. } if !palette.is_empty() => {
            palette.iter().map(|x| rgb_of(x.trim())).collect::<Result<Vec<_>>>()?
        }
        Options { colours: Some(number), .. } => clusters(&pixels, (*number).into()),
        Options { threshold: None, .. } if (3..=FEW_SHADES).contains(&own.len()) => own,
        Options { threshold, .. } => {
            let level = threshold.map_or_else(|| otsu(&pixels), u32::from);
            let colours = pixels.iter().map(|&pixel| (brightness(pixel) < level).into()).collect();
            return Entry::of_picture(Pixels { size, colours }, Look::black_on_white());
        }
    };
    if options.palette.is_empty() {
        shades.sort_by_key(|shade: &Rgb| Reverse((brightness(*shade), *shade)));
    }
    let shades: Vec<Rgb> = shades.into_iter().unique().collect();
    let mut look = Look::default();
    look.inks[0].rgb = shades[0];
    shades[1..]
        .iter()
        .copied()
        .try_for_each(|shade| look.ink(&hex(shade), '\0', Some(shade)).map(drop))?;
    let colours = pixels.iter().map(|&pixel| nearest(pixel, &shades) as Colour).collect();
    Entry::of_picture(Pixels { size, colours }, look)
}

fn brightness([red, green, blue]: Rgb) -> u32 {
    (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000
}

fn distance(a: Rgb, b: Rgb) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

fn nearest(pixel: Rgb, shades: &[Rgb]) -> usize {
    shades.iter().position_min_by_key(|&shade| distance(pixel, shade)).unwrap_or(0)
}

/// Otsu's threshold: the one that sets the dark and the light pixels furthest apart.
fn otsu(pixels: &[Rgb]) -> u32 {
    let uses = pixels.iter().map(|&pixel| brightness(pixel)).counts();
    let sums = |levels: std::ops::Range<u32>| {
        let uses = levels.filter_map(|level| Some((f64::from(level), *uses.get(&level)? as f64)));
        uses.fold((0.0, 0.0), |(number, sum), (level, uses)| (number + uses, sum + level * uses))
    };
    let spread = |level: u32| {
        let (dark, light) = (sums(0..level), sums(level..256));
        Some(dark.0 * light.0 * (dark.1 / dark.0 - light.1 / light.0).powi(2))
            .filter(|x| x.is_finite())
            .unwrap_or(0.0)
    };
    (1..256).fold(128, |best, level| if spread(level) > spread(best) { level } else { best })
}

/// k-means, starting from shades that are far apart, so that small patches of colour survive.
fn clusters(pixels: &[Rgb], number: usize) -> Vec<Rgb> {
    let sample = pixels.iter().copied().step_by(pixels.len() / 20_000 + 1).collect_vec();
    let mut shades = Vec::from_iter(sample.iter().copied().max_by_key(|&pixel| brightness(pixel)));
    while shades.len() < number {
        shades.extend(
            sample
                .iter()
                .copied()
                .max_by_key(|&pixel| distance(pixel, shades[nearest(pixel, &shades)])),
        );
    }
    for _ in 0..12 {
        for (at, members) in sample.iter().into_group_map_by(|&&pixel| nearest(pixel, &shades)) {
            shades[at] = [0, 1, 2].map(|x| {
                (members.iter().map(|pixel| usize::from(pixel[x])).sum::<usize>() / members.len())
                    as u8
            });
        }
    }
    shades
}

pub fn write_pbm(picture: &Pixels) -> String {
    let rows = picture.rows(|colour| if colour == 0 { '0' } else { '1' });
    format!("P1\n{} {}\n{}\n", picture.size.width, picture.size.height, rows.join("\n"))
}
