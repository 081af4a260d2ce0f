//! Text set in the fonts that are built in, so that a picture is the same on every machine.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use harfrust::{Direction, ShapeOptions, ShaperData, UnicodeBuffer};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::outline::pen::PathElement;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use gridproof_check::words::printable;

/// The height of a digit, as a share of the size of the text.
pub const DIGIT_HEIGHT: f64 = 0.73;

pub struct Face {
    file: Cow<'static, [u8]>,
    shaping: ShaperData,
}

/// DejaVu Sans, and Noto Emoji for what that lacks.
pub const BUILT_IN: [fn() -> &'static [u8]; 2] =
    [dejavu::sans::regular, || epaint_default_fonts::NOTO_EMOJI_REGULAR];

static USUAL_FACES: LazyLock<[Arc<Face>; 2]> = LazyLock::new(|| {
    BUILT_IN.map(|file| Face::new(file().into()).expect("the built-in fonts are sound").into())
});

thread_local! {
    /// The first that has a letter sets it.
    static FACES: RefCell<Vec<Arc<Face>>> = RefCell::new(USUAL_FACES.to_vec());
    /// A nonogram asks for the same few numbers many thousand times, so lines are kept.
    static LINES: RefCell<FxHashMap<String, Rc<Line>>> = RefCell::default();
}

/// Does the work with a user's fonts before the built-in ones.
pub fn with_faces<T>(own: &[Arc<Face>], work: impl FnOnce() -> T) -> T {
    struct Restore(Vec<Arc<Face>>);
    impl Drop for Restore {
        fn drop(&mut self) {
            FACES.set(std::mem::take(&mut self.0));
            LINES.take();
        }
    }
    let _restore = Restore(FACES.replace([own, &*USUAL_FACES].concat()));
    LINES.take();
    work()
}

impl Face {
    /// Takes TrueType or OpenType with outlines, or the first font of a collection.
    pub fn new(file: Cow<'static, [u8]>) -> Option<Face> {
        let font = FontRef::from_index(&file, 0).ok()?;
        let is_usable = font.charmap().has_map() && font.outline_glyphs().format().is_some();
        let shaping = is_usable.then(|| ShaperData::new(&font))?;
        Some(Face { file, shaping })
    }

    fn font(&self) -> FontRef<'_> {
        FontRef::from_index(&self.file, 0).expect("it was read before")
    }
}

impl AsRef<[u8]> for Face {
    fn as_ref(&self) -> &[u8] {
        &self.file
    }
}

/// One line of text, at size 1.
#[derive(Default)]
pub struct Line {
    pub text: String,
    /// From left to right.
    pub glyphs: Vec<Glyph>,
    pub width: f32,
}

pub struct Glyph {
    pub face: Arc<Face>,
    /// 0 is the box that stands for a character that no font has.
    pub id: u32,
    /// The bytes of the text that it stands for.
    pub source: Range<usize>,
    pub advance: f32,
    /// How far right and up it is moved, as an accent is.
    pub offset: (f32, f32),
}

impl Line {
    pub fn of(text: &str) -> Rc<Line> {
        LINES.with_borrow_mut(|kept| {
            if kept.len() > 4096 {
                kept.clear();
            }
            kept.entry(text.to_owned()).or_insert_with(|| Line::set(printable(text)).into()).clone()
        })
    }

    fn set(text: String) -> Line {
        let mut glyphs = Vec::new();
        let order = ParagraphBidiInfo::new(&text, None);
        let (levels, runs) =
            if text.is_empty() { Default::default() } else { order.visual_runs(0..text.len()) };
        for run in runs {
            let is_leftward = levels[run.start].is_rtl();
            let letters = text[run.clone()].grapheme_indices(true).map(|(at, letter)| {
                (face_for(letter), run.start + at..run.start + at + letter.len())
            });
            let mut stretches = letters
                .coalesce(
                    |a, b| if a.0 == b.0 { Ok((a.0, a.1.start..b.1.end)) } else { Err((a, b)) },
                )
                .collect_vec();
            if is_leftward {
                stretches.reverse();
            }
            for (face, stretch) in stretches {
                glyphs.extend(shaped(face, &text, stretch, is_leftward));
            }
        }
        Line { width: glyphs.iter().map(|glyph| glyph.advance).sum(), glyphs, text }
    }

    /// The characters that no font has.
    pub fn missing(&self) -> impl Iterator<Item = &str> {
        self.glyphs
            .iter()
            .filter(|glyph| glyph.id == 0)
            .map(|glyph| &self.text[glyph.source.clone()])
    }

    /// Draws the letters at this size from the origin, with the y axis pointing down.
    pub fn trace(&self, size: f32, pen: &mut impl OutlinePen) {
        let mut left = 0.0;
        for glyph in &self.glyphs {
            let mut path = Vec::new();
            if let Some(outline) = glyph.face.font().outline_glyphs().get(GlyphId::new(glyph.id)) {
                // A glyph that cannot be drawn is left blank.
                let _ = outline.draw((Size::new(1000.0), LocationRef::default()), &mut path);
            }
            let x = |x: f32| size * (left + glyph.offset.0 + x / 1000.0);
            let y = |y: f32| -size * (glyph.offset.1 + y / 1000.0);
            for element in path {
                match element {
                    PathElement::MoveTo { x: a, y: b } => pen.move_to(x(a), y(b)),
                    PathElement::LineTo { x: a, y: b } => pen.line_to(x(a), y(b)),
                    PathElement::QuadTo { cx0, cy0, x: a, y: b } => {
                        pen.quad_to(x(cx0), y(cy0), x(a), y(b))
                    }
                    PathElement::CurveTo { cx0, cy0, cx1, cy1, x: a, y: b } => {
                        pen.curve_to(x(cx0), y(cy0), x(cx1), y(cy1), x(a), y(b))
                    }
                    PathElement::Close => pen.close(),
                }
            }
            left += glyph.advance;
        }
    }
}

fn face_for(letter: &str) -> usize {
    let first = letter.chars().next().unwrap_or(' ');
    let has_it = |face: &Arc<Face>| face.font().charmap().map(first).is_some();
    FACES.with_borrow(|all| all.iter().position(has_it).unwrap_or(all.len() - BUILT_IN.len()))
}

fn shaped(face: usize, text: &str, stretch: Range<usize>, is_leftward: bool) -> Vec<Glyph> {
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(&text[stretch.clone()]);
    buffer.set_direction(if is_leftward { Direction::RightToLeft } else { Direction::LeftToRight });
    buffer.guess_segment_properties();
    let face = FACES.with_borrow(|all| all[face].clone());
    let font = face.font();
    let shaper = face.shaping.shaper(&font).build();
    let shaped = shaper.shape(buffer, ShapeOptions::new());
    let start_of = |cluster: u32| stretch.start + cluster as usize;
    let starts =
        shaped.glyph_infos().iter().map(|glyph| start_of(glyph.cluster)).sorted().collect_vec();
    let share = |units: i32| units as f32 / shaper.units_per_em() as f32;
    let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
    glyphs
        .map(|(glyph, place)| {
            let start = start_of(glyph.cluster);
            let end = starts.get(starts.partition_point(|&other| other <= start));
            Glyph {
                face: face.clone(),
                id: glyph.glyph_id,
                source: start..end.copied().unwrap_or(stretch.end),
                advance: share(place.x_advance),
                offset: (share(place.x_offset), share(place.y_offset)),
            }
        })
        .collect()
}

pub fn width_of(text: &str, size: f64) -> f64 {
    size * f64::from(Line::of(text).width)
}

/// The text, cut short with an ellipsis if it is wider than `room`.
pub fn shortened(text: &str, size: f64, room: f64) -> String {
    if width_of(text, size) <= room {
        return text.to_owned();
    }
    let ends = text.grapheme_indices(true).map(|(at, _)| at).collect_vec();
    let cut = |end: usize| format!("{}…", text[..end].trim_end());
    let fitting = ends.partition_point(|&end| width_of(&cut(end), size) <= room);
    cut(ends.get(fitting.saturating_sub(1)).copied().unwrap_or(0))
}

/// The text in lines that fit `room`, broken where its script allows. A longer word is broken too.
pub fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    let fits = |text: &str| width_of(text.trim_end(), size) <= room;
    let ends = unicode_linebreak::linebreaks(text).map(|(at, _)| at);
    let words = [0].into_iter().chain(ends).tuple_windows().map(|(from, to)| &text[from..to]);
    let pieces = words.flat_map(|word| match fits(word) {
        true => vec![word],
        false => word.graphemes(true).collect(),
    });
    let lines = pieces.map(String::from).coalesce(|line, piece| {
        let longer = format!("{line}{piece}");
        if fits(&longer) { Ok(longer) } else { Err((line, piece)) }
    });
    lines.map(|line| line.trim_end().to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_characters_that_no_font_has_are_missing() {
        assert_eq!(Line::of("Néstor Ωж ★ 🌹 漢").missing().collect_vec(), ["漢"]);
    }

    #[test]
    fn hebrew_runs_from_right_to_left() {
        let line = Line::of("ab אב");
        let order = line.glyphs.iter().map(|glyph| &line.text[glyph.source.clone()]).join("");
        assert_eq!(order, "ab בא");
    }

    #[test]
    fn long_text_is_broken_or_cut_to_fit() {
        let room = width_of("one two", 10.0);
        assert_eq!(wrapped("one two six ten", 10.0, room), ["one two", "six ten"]);
        assert_eq!(shortened("one two three", 10.0, room), "one t…");
        assert_eq!(wrapped(&"漢字".repeat(20), 10.0, room).concat(), "漢字".repeat(20));
    }
}
