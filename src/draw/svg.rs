//! A scene as SVG.

use itertools::Itertools;

use super::palette::{PAPER, Rgb};
use super::scene::{Item, Scene, Shape};
use crate::words::printable;

pub fn write(scene: &Scene) -> String {
    let [width, height] = [scene.size.0, scene.size.1].map(number);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" stroke-linejoin=\"round\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n{}\n</svg>\n",
        hex(PAPER),
        scene.items.iter().map(element).join("\n")
    )
}

fn element(Item { shape, fill, outline }: &Item) -> String {
    let mut paint = format!("fill=\"{}\"", fill.map_or("none".into(), hex));
    paint.extend(outline.map(|(colour, width)| {
        format!(" stroke=\"{}\" stroke-width=\"{}\"", hex(colour), number(width))
    }));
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
        Shape::Text((x, y), size, text) => {
            let [x, y, size] = [*x, *y, *size].map(number);
            format!(r#"<text x="{x}" y="{y}" font-size="{size}" {paint}>{}</text>"#, escaped(text))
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
