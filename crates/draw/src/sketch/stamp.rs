//! The signs of a sketch as shapes and text.

use itertools::Itertools;

use super::scene::{PEN, ROSE, SHADING, stroke};
use super::{Glyph, Sign};
use crate::font::width_of;
use crate::scene::Item;
use crate::{GREY, INK, PAPER, Point, Rgb, Scene, Shape, glyphs};

/// The rank of the star among the glyphs of symbols.
const STAR: usize = 3;

/// How the signs of one spot are put down.
pub struct Stamp {
    pub at: Point,
    /// As a share of the size that they have in a cell.
    pub size: f64,
    pub ground: Rgb,
    /// A text then gets a patch of the ground.
    pub is_over_line: bool,
}

impl Stamp {
    pub fn put(&self, scene: &mut Scene, signs: &[Sign]) {
        let texts = signs.iter().filter(|sign| sign.text().is_some()).collect_vec();
        let shapes = signs.iter().filter(|sign| sign.text().is_none()).collect_vec();
        let round = shapes.iter().rfind(|it| matches!(it.glyph, Glyph::Circle | Glyph::Disc));
        if self.is_over_line && round.is_none() && !texts.is_empty() {
            scene.fill(Shape::Circle(self.at, 13.0 * self.size), self.ground);
        }
        shapes.iter().for_each(|sign| self.put_shape(scene, sign, !texts.is_empty()));
        let ground =
            round.map_or(self.ground, |it| if it.glyph == Glyph::Disc { INK } else { PAPER });
        // Several texts stand two to a row.
        let (rows, room) = (texts.chunks(2), if round.is_some() { 24.0 } else { 32.0 });
        let height = if round.is_some() { 19.0 } else { 23.0 } / (rows.len() as f64).powf(0.75);
        for (row, texts) in rows.clone().enumerate() {
            let words = texts.iter().filter_map(|sign| sign.text()).collect_vec();
            // Two numbers must not read as one.
            let are_numbers = words.iter().all(|word| word.parse::<u32>().is_ok());
            let gap = if are_numbers { 0.6 } else { 0.2 };
            let widths = words.iter().map(|word| width_of(word, 1.0) + gap).collect_vec();
            let whole: f64 = widths.iter().sum();
            let size = self.size * height.min(room / (whole - gap).max(0.1));
            let y = self.at.1 + self.size * height * (row as f64 - (rows.len() - 1) as f64 / 2.0);
            let mut left = self.at.0 - size * whole / 2.0;
            for ((sign, word), width) in texts.iter().zip(words).zip(widths) {
                let colour = ink(sign, ground);
                scene.centre((left + size * width / 2.0, y), size, word, colour);
                // The font has no bold, so a given text gets a line round its letters.
                if let Some(item) = scene.items.last_mut().filter(|_| sign.is_given) {
                    item.outline = Some((colour, size / 28.0));
                }
                left += size * width;
            }
        }
    }

    fn put_shape(&self, scene: &mut Scene, sign: &Sign, has_text: bool) {
        let (colour, (x, y)) = (ink(sign, self.ground), self.at);
        let circle = |radius: f64| Shape::Circle(self.at, radius * self.size);
        let mut cross = |reach: f64, colour, width| {
            stroke(scene, [(x - reach, y - reach), (x + reach, y + reach)], colour, width);
            stroke(scene, [(x - reach, y + reach), (x + reach, y - reach)], colour, width);
        };
        match sign.glyph {
            Glyph::Circle | Glyph::Disc => {
                let inside = if sign.glyph == Glyph::Disc { ink(sign, PAPER) } else { PAPER };
                let shape = circle(if has_text { 15.5 } else { 13.0 });
                scene.items.push(Item::new(shape, Some(inside), Some((colour, 1.6))));
            }
            Glyph::Dot => scene.fill(circle(4.0 / self.size.sqrt() + 1.0), colour),
            Glyph::Star => {
                scene.fill(glyphs::outline(STAR, (x, y + self.size), 13.0 * self.size), colour)
            }
            Glyph::Cross => cross(9.0 * self.size, colour, 2.6 * self.size.sqrt()),
            Glyph::Nothing if !has_text => cross(3.0, GREY, 1.3),
            Glyph::Nothing | Glyph::Text(_) => {}
        }
    }
}

fn ink(sign: &Sign, ground: Rgb) -> Rgb {
    match ground {
        INK | SHADING => PAPER,
        PAPER | ROSE if !sign.is_given => PEN,
        _ => INK,
    }
}
