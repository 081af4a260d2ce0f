//! The pages before the puzzles.

use super::Binding;
use super::pages::{Flow, LEADING, Margins, Section, TEXT_SIZE};
use crate::output::draw::font::{shortened, width_of, wrapped};
use crate::output::draw::{GREY, INK, Point, Rgb, Scene, Shape};
use crate::output::print::paper::MM;

const BAND: Rgb = [0x1d, 0x6b, 0x57];
/// More than any bleed. The PDF cuts off the rest.
const BEYOND: f64 = 25.0 * MM;
const SMALL_PRINT: f64 = 7.5;
const ASSURANCE: &str = "Every puzzle in this book was proved with gridproof.";

pub fn title_page(binding: &Binding, margins: &Margins) -> Scene {
    let ((width, height), room) = (margins.page, margins.room());
    let mut page = Scene::blank(margins.page);
    // A folded page has another to its left.
    let left = if binding.fold { 0.0 } else { -BEYOND };
    for top in [-BEYOND, height - margins.outer] {
        let size = (width + BEYOND - left, BEYOND + margins.outer);
        page.fill(Shape::Rectangle((left, top), size, 0.0), BAND);
    }
    let (middle, scale) = (margins.inner + room.0 / 2.0, (room.0 / 340.0).min(room.1 / 400.0));
    let mut top = margins.outer + room.1 / 4.0;
    let (subtitle, by) = (binding.subtitle.as_deref(), binding.by.as_deref());
    for (text, size, gap) in
        [(Some(binding.title()), 30.0, 0.0), (subtitle, 13.0, 6.0), (by, 14.0, 50.0)]
    {
        let text = text.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
        // A long text gets smaller, and stays whole.
        let mut size = size * scale;
        while wrapped(&text, size, room.0).len() > 3 && size > 3.0 {
            size *= 0.9;
        }
        top += gap * scale;
        for line in wrapped(&text, size, room.0) {
            page.centre((middle, top), size, &line, INK);
            top += 1.25 * size;
        }
    }
    page
}

/// The back of the title page, the contents and the introduction. So many pages come `before` those
/// of the `sections`.
pub fn pages(binding: &Binding, sections: &[Section], before: usize, room: Point) -> Flow {
    // Here each line stays a line.
    let lines = binding.copyright.as_deref().unwrap_or_default().lines();
    let small_print = lines.chain([ASSURANCE]).collect::<Vec<_>>().join("\n\n");
    let mut flow = Flow::new(room);
    flow.turn();
    flow.text(&small_print, SMALL_PRINT);
    // It stands at the foot of its page.
    let spare = flow.left();
    if let [only] = &mut flow.pages[..] {
        let text = std::mem::take(&mut only.scene);
        only.scene.place(text, (0.0, spare));
    }
    flow.start(binding.contents_title.as_deref().unwrap_or("Contents"), String::new());
    for Section { heading, note, page } in sections {
        flow.add(contents_line(heading, note, before + page + 1, room.0));
    }
    if let Some(introduction) = &binding.introduction {
        flow.skip(24.0);
        flow.text(introduction, TEXT_SIZE);
    }
    flow
}

fn contents_line(heading: &str, note: &str, page: usize, width: f64) -> Scene {
    const SIZE: f64 = 11.0;
    let (mut line, page) = (Scene::blank((width, 1.3 * LEADING * SIZE)), page.to_string());
    let heading = shortened(heading, SIZE, width - width_of(note, 8.0) - 50.0);
    let mut left = width_of(&heading, SIZE) + 8.0;
    line.write((0.0, SIZE), SIZE, &heading);
    line.fill(Shape::Text((left, SIZE), 8.0, note.into()), GREY);
    left += width_of(note, 8.0);
    let dots = (0..).map(|dot| width - 28.0 - 5.0 * f64::from(dot)).take_while(|&x| x > left + 4.0);
    dots.for_each(|x| line.fill(Shape::Circle((x, SIZE - 0.5), 0.45), GREY));
    line.write((width - width_of(&page, SIZE), SIZE), SIZE, &page);
    line
}
