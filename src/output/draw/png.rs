//! A scene as PNG.

use std::collections::HashMap;
use std::sync::Arc;

use tiny_skia::{
    Color, FillRule, LineJoin, Paint, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform,
};

use super::font::Line;
use super::outline::{pen, trace};
use super::{Art, Item, Rgb, Scene, Shape};
use crate::base::error::{Error, Result};
use crate::io::art::tree_of;

const PIXELS_PER_MM: f64 = 300.0 / 25.4;
/// A larger picture is drawn with fewer pixels to a cell.
const MOST_PIXELS: f64 = 64e6;

pen!(PathBuilder);

/// With `unit`, the millimetres for each unit of the scene, the file records its size in print.
pub fn write(scene: &Scene, unit: Option<f64>) -> Result<Vec<u8>> {
    let (width, height) = scene.size;
    let wanted = unit.map_or(2.0, |unit| unit * PIXELS_PER_MM);
    let scale = wanted.min((MOST_PIXELS / (width * height)).sqrt());
    let [width, height] = [width, height].map(|side| (side * scale).ceil() as u32);
    let mut canvas =
        Pixmap::new(width, height).ok_or_else(|| Error::new("the picture is too large for PNG"))?;
    canvas.fill(Color::WHITE);
    let whole = Transform::from_scale(scale as f32, scale as f32);
    let mut drawn_art = HashMap::new();
    for item in &scene.items {
        let Shape::Art((x, y), (width, _), art) = &item.shape else {
            draw(item, whole, &mut canvas);
            continue;
        };
        let [x, y, width] = [x, y, width].map(|length| (length * scale).round() as i32);
        let kept = drawn_art.entry((Arc::as_ptr(art), width));
        if let Some(pixels) = kept.or_insert_with(|| pixels_of(art, width)) {
            let (paint, unmoved) = (PixmapPaint::default(), Transform::identity());
            canvas.draw_pixmap(x, y, pixels.as_ref(), &paint, unmoved, None);
        }
    }

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_pixel_dims(unit.map(|unit| {
        let density = (1000.0 * scale / unit).round() as u32;
        png::PixelDimensions { xppu: density, yppu: density, unit: png::Unit::Meter }
    }));
    let written = encoder.write_header().and_then(|mut out| {
        out.write_image_data(canvas.data())?;
        out.finish()
    });
    written.map(|()| bytes).map_err(|error| Error::new(format!("cannot make the PNG: {error}")))
}

fn pixels_of(art: &Art, width: i32) -> Option<Pixmap> {
    let scale = f64::from(width) / art.size.0;
    let mut pixels = Pixmap::new(width as u32, (scale * art.size.1).ceil() as u32)?;
    let scale = Transform::from_scale(scale as f32, scale as f32);
    resvg::render(&tree_of(art)?, scale, &mut pixels.as_mut());
    Some(pixels)
}

fn draw(Item { shape, fill, outline, .. }: &Item, mut place: Transform, canvas: &mut Pixmap) {
    let mut pen = Pen(PathBuilder::new());
    trace(shape, &mut pen);
    if let Shape::Text((x, y), size, text) = shape {
        Line::of(text).trace(*size as f32, &mut pen);
        place = place.pre_translate(*x as f32, *y as f32);
    }
    let Some(path) = pen.0.finish() else { return };
    let paint = |[red, green, blue]: Rgb| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, 255);
        paint
    };
    if let Some(colour) = *fill {
        canvas.fill_path(&path, &paint(colour), FillRule::Winding, place, None);
    }
    if let Some((colour, width)) = *outline {
        let stroke =
            Stroke { width: width as f32, line_join: LineJoin::Round, ..Stroke::default() };
        canvas.stroke_path(&path, &paint(colour), &stroke, place, None);
    }
}
