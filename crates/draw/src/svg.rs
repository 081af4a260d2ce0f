//! A scene as SVG.
//!
//! Letters are drawn as outlines, so that no font is needed. The text itself lies unseen on top,
//! to be searched, copied and read aloud.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use skrifa::outline::pen::SvgPen;

use super::font::Line;
use super::look::Art;
use super::palette::{PAPER, Rgb};
use super::scene::{Item, Scene, Shape};
use gridproof_check::words::printable;

/// The size at which outlines are kept, so that whole numbers are exact enough.
const OUTLINE_SIZE: f64 = 1000.0;

/// With `unit`, the millimetres for each unit of the scene, the file records its size in print.
pub fn write(scene: &Scene, unit: Option<f64>) -> String {
    let [width, height] = [scene.size.0, scene.size.1].map(number);
    let [across, down] = [width, height]
        .map(|side| unit.map_or(side.to_string(), |unit| format!("{:.2}mm", side * unit)));
    let drawn = scene.texts().unique().filter(|text| Line::of(text).missing().next().is_none());
    let (mut numbers, mut outlines) = (FxHashMap::default(), String::new());
    for (number, text) in drawn.enumerate() {
        let mut pen = SvgPen::with_precision(0);
        Line::of(text).trace(OUTLINE_SIZE as f32, &mut pen);
        outlines += &format!("<path id=\"text-{number}\" d=\"{pen}\"/>\n");
        numbers.insert(text, number);
    }
    let art = scene.art();
    for (number, art) in art.iter().enumerate() {
        // As an image it can run no script, and its ids cannot clash with another's.
        let ((width, height), data) = (art.size, BASE64_STANDARD.encode(&art.svg));
        outlines += &format!(
            "<image id=\"art-{number}\" width=\"{width}\" height=\"{height}\" \
             xlink:href=\"data:image/svg+xml;base64,{data}\"/>\n"
        );
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{across}\" height=\"{down}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"DejaVu Sans, sans-serif\" stroke-linejoin=\"round\">\n\
         <defs>\n{outlines}</defs>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n{}\n</svg>\n",
        hex(PAPER),
        scene.items.iter().map(|item| element(item, &numbers, &art)).join("\n")
    )
}

/// Scenes for other drawings to refer to, as `#symbol-0` and so on.
pub fn symbols(scenes: impl Iterator<Item = Scene>) -> String {
    let mut groups = scenes.enumerate().map(|(number, scene)| {
        let mut items = scene.items.iter().map(|item| element(item, &FxHashMap::default(), &[]));
        format!("<g id=\"symbol-{number}\">{}</g>\n", items.join(""))
    });
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\">\n{}</svg>\n", groups.join(""))
}

fn element(
    Item { shape, fill, outline, .. }: &Item,
    outlines: &FxHashMap<&str, usize>,
    all_art: &[&Arc<Art>],
) -> String {
    let paint_at = |scale: f64| {
        let stroke = outline.map(|(colour, width)| {
            format!(" stroke=\"{}\" stroke-width=\"{}\"", hex(colour), number(width / scale))
        });
        format!("fill=\"{}\"{}", fill.map_or("none".into(), hex), stroke.unwrap_or_default())
    };
    let paint = paint_at(1.0);
    match shape {
        Shape::Rectangle((x, y), (width, height), radius) => {
            let [x, y, width, height, radius] = [*x, *y, *width, *height, *radius].map(number);
            format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {paint}/>"#
            )
        }
        Shape::Circle((x, y), radius) => {
            let [x, y, radius] = [*x, *y, *radius].map(number);
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#)
        }
        Shape::Polygon(points) => {
            let points =
                points.iter().map(|&(x, y)| format!("{},{}", number(x), number(y))).join(" ");
            format!(r#"<polygon points="{points}" {paint}/>"#)
        }
        Shape::Art((x, y), (width, _), art) => {
            let at = all_art.iter().position(|other| Arc::ptr_eq(other, art)).unwrap_or(0);
            let ([x, y], scale) = ([*x, *y].map(number), (width / art.size.0) as f32);
            format!(
                r##"<use xlink:href="#art-{at}" transform="translate({x} {y}) scale({scale})"/>"##
            )
        }
        Shape::Text((x, y), size, text) => {
            let [x, y, size] = [*x, *y, *size].map(number);
            let start = format!(r#"<text x="{x}" y="{y}" font-size="{size}""#);
            // Text that our fonts cannot set is left to those of the viewer.
            let Some(outline) = outlines.get(text.as_str()) else {
                return format!("{start} {paint}>{}</text>", escaped(text));
            };
            format!(
                r##"<use xlink:href="#text-{outline}" transform="translate({x} {y}) scale({:.4})" {}/>{start} opacity="0">{}</text>"##,
                size / OUTLINE_SIZE,
                paint_at(size / OUTLINE_SIZE),
                escaped(text)
            )
        }
    }
}

fn number(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Users' text as the content of an XML element or attribute.
pub fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
