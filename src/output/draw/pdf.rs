//! Scenes as the pages of a PDF, with the fonts embedded. A unit is a point.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use krilla::color::{luma, rgb};
use krilla::destination::XyzDestination;
use krilla::geom::{PathBuilder, Point, Rect, Size, Transform};
use krilla::graphic::Graphic;
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule, LineJoin, Paint, Stroke};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use krilla::{Data, Document};
use krilla_svg::{SurfaceExt, SvgSettings};

use super::font::{Face, Line};
use super::outline::{pen, trace};
use super::{Art, Item, Rgb, Scene, Shape};
use crate::base::error::{Error, Result};
use crate::base::words::printable;
use crate::io::art::tree_of;

/// A crop mark is so long, and starts beyond the bleed and at least so far from the page.
const MARK_LENGTH: f32 = 14.0;
const MARK_DISTANCE: f32 = 6.0;

pen!(PathBuilder);

/// All that a PDF has besides its pages.
#[derive(Debug, Clone, Default)]
pub struct Settings {
    pub title: Option<String>,
    pub author: Option<String>,
    /// Each with the index of its page.
    pub bookmarks: Vec<(String, usize)>,
    /// How far the print reaches beyond the page, to be trimmed off.
    pub bleed: f64,
    pub has_crop_marks: bool,
}

/// What the pages share, by the addresses of its sources.
#[derive(Default)]
struct Shared {
    fonts: HashMap<*const Face, Font>,
    art: HashMap<*const Art, Graphic>,
}

pub fn write(pages: &[Scene], settings: &Settings) -> Result<Vec<u8>> {
    let failed = |cause: &str| Error::new(format!("cannot make the PDF: {cause}"));
    let (mut document, mut shared) = (Document::new(), Shared::default());
    let mut about = Metadata::new().creator("gridproof".into());
    about = settings.title.iter().fold(about, |about, title| about.title(printable(title)));
    about = settings.author.iter().fold(about, |about, by| about.authors(vec![printable(by)]));
    document.set_metadata(about);
    for scene in pages {
        add_page(scene, settings, &mut shared, &mut document)
            .ok_or_else(|| failed("a font or a piece of art is damaged"))?;
    }
    if !settings.bookmarks.is_empty() {
        let mut outline = Outline::new();
        for (text, page) in &settings.bookmarks {
            let top = XyzDestination::new(*page, Point::from_xy(0.0, 0.0));
            outline.push_child(OutlineNode::new(printable(text), top));
        }
        document.set_outline(outline);
    }
    document.finish().map_err(|error| failed(&format!("{error:?}")))
}

/// The scene is the page as it is trimmed.
fn add_page(
    scene: &Scene,
    settings: &Settings,
    shared: &mut Shared,
    document: &mut Document,
) -> Option<()> {
    let (width, height, bleed) = (scene.size.0 as f32, scene.size.1 as f32, settings.bleed as f32);
    let marks_from = bleed.max(MARK_DISTANCE);
    let rim = if settings.has_crop_marks { marks_from + MARK_LENGTH } else { bleed };
    let around = |by: f32| Rect::from_xywh(rim - by, rim - by, width + 2.0 * by, height + 2.0 * by);
    let boxes = PageSettings::from_wh(width + 2.0 * rim, height + 2.0 * rim)?;
    let mut page =
        document.start_page_with(boxes.with_trim_box(around(0.0)).with_bleed_box(around(bleed)));
    let (mut surface, mut edge) = (page.surface(), PathBuilder::new());
    edge.push_rect(around(bleed)?);
    surface.push_clip_path(&edge.finish()?, &FillRule::NonZero);
    surface.push_transform(&Transform::from_translate(rim, rim));
    let drawn = scene.items.iter().try_for_each(|item| draw(item, shared, &mut surface));
    surface.pop();
    surface.pop();
    if settings.has_crop_marks {
        let mut marks = PathBuilder::new();
        let edges = |side: f32| [(rim, -1.0), (rim + side, 1.0)];
        for ((x, right), (y, down)) in iproduct!(edges(width), edges(height)) {
            for (right, down) in [(right, 0.0), (0.0, down)] {
                marks.move_to(x + right * marks_from, y + down * marks_from);
                marks.line_to(x + right * rim, y + down * rim);
            }
        }
        surface.set_fill(None);
        surface.set_stroke(Some(Stroke { paint: paint([0; 3]), width: 0.25, ..Stroke::default() }));
        surface.draw_path(&marks.finish()?);
    }
    drawn
}

/// A press prints a grey with its black ink alone, and would mix one in RGB from all four.
fn paint([red, green, blue]: Rgb) -> Paint {
    match red == green && green == blue {
        true => luma::Color::new(red).into(),
        false => rgb::Color::new(red, green, blue).into(),
    }
}

fn draw(
    Item { shape, fill, outline, .. }: &Item,
    shared: &mut Shared,
    surface: &mut Surface,
) -> Option<()> {
    surface.set_fill(fill.map(|colour| Fill { paint: paint(colour), ..Fill::default() }));
    surface.set_stroke(outline.map(|(colour, width)| Stroke {
        paint: paint(colour),
        width: width as f32,
        line_join: LineJoin::Round,
        ..Stroke::default()
    }));
    match shape {
        Shape::Text((x, y), size, text) => {
            let (line, mut left, size) = (Line::of(text), *x as f32, *size as f32);
            for run in line.glyphs.chunk_by(|a, b| Arc::ptr_eq(&a.face, &b.face)) {
                let glyphs = run.iter().map(|glyph| {
                    let (id, (right, up)) = (GlyphId::new(glyph.id), glyph.offset);
                    KrillaGlyph::new(id, glyph.advance, right, up, 0.0, glyph.source.clone(), None)
                });
                let (start, font) = (Point::from_xy(left, *y as f32), shared.font(&run[0].face)?);
                surface.draw_glyphs(start, &glyphs.collect_vec(), font, &line.text, size, false);
                left += size * run.iter().map(|glyph| glyph.advance).sum::<f32>();
            }
        }
        Shape::Art((x, y), (width, _), art) => {
            let (graphic, scale) = (shared.graphic(art, surface)?, (width / art.size.0) as f32);
            surface
                .push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, *x as f32, *y as f32));
            surface.draw_graphic(graphic);
            surface.pop();
        }
        _ => {
            let mut pen = Pen(PathBuilder::new());
            trace(shape, &mut pen);
            pen.0.finish().iter().for_each(|path| surface.draw_path(path));
        }
    }
    Some(())
}

impl Shared {
    fn font(&mut self, face: &Arc<Face>) -> Option<Font> {
        if let Entry::Vacant(free) = self.fonts.entry(Arc::as_ptr(face)) {
            let file: Arc<dyn AsRef<[u8]> + Send + Sync> = face.clone();
            free.insert(Font::new(Data::from(file), 0)?);
        }
        self.fonts.get(&Arc::as_ptr(face)).cloned()
    }

    fn graphic(&mut self, art: &Arc<Art>, surface: &mut Surface) -> Option<Graphic> {
        if let Entry::Vacant(free) = self.art.entry(Arc::as_ptr(art)) {
            let (tree, mut builder) = (tree_of(art)?, surface.stream_builder());
            let size = Size::from_wh(art.size.0 as f32, art.size.1 as f32)?;
            builder.surface().draw_svg(&tree, size, SvgSettings::default())?;
            free.insert(Graphic::new(builder.finish(), false));
        }
        self.art.get(&Arc::as_ptr(art)).cloned()
    }
}
