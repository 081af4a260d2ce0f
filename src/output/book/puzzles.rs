//! The puzzles of a chapter on their pages, and all the answers on theirs.

use itertools::Itertools;

use super::pages::{Flow, TEXT_SIZE};
use super::{Chapter, Kind, MOST_STARS, Numbered};
use crate::output::draw::font::{shortened, width_of, wrapped};
use crate::output::draw::{Footer, GREY, INK, Point, Scene, Shape, star};
use crate::output::print::pages::stacked;
use crate::output::print::paper::MM;

const USUAL_PER_PAGE: u8 = 4;
/// Puzzles across and down an upright page, the most first.
const GRIDS: [(usize, usize); 8] = [(3, 4), (3, 3), (2, 4), (2, 3), (2, 2), (1, 3), (1, 2), (1, 1)];
const GUTTER: f64 = 18.0;
/// A head needs this width, however narrow its puzzle.
const NARROWEST_HEAD: f64 = 190.0;
/// These are sizes of a cell, in millimetres.
const LARGEST_CELL: f64 = 13.0;
const BARELY_LEGIBLE: f64 = 2.5;
const LARGEST_ANSWER_CELL: f64 = 6.0;
const ANSWER_COLUMN: f64 = 38.0 * MM;

/// A puzzle as it is drawn, at any scale.
struct Drawn<'a> {
    of: &'a Numbered<'a>,
    scene: Scene,
    footer: Footer,
    names_kind: bool,
}

impl Drawn<'_> {
    /// The size of a cell, in millimetres, at which it fills a slot with its head and its footer.
    fn cell_in(&self, (width, height): Point) -> f64 {
        let head = head(self.of, self.names_kind, NARROWEST_HEAD.min(width));
        let height = height - head.size.1 - self.footer.scene(width).size.1;
        self.scene.fit((width, height)) * self.of.entry.puzzle.cell / MM
    }
}

/// The choices are the most puzzles on a page, and the size of a cell.
pub fn chapter(
    chapter: &Chapter,
    puzzles: &[Numbered],
    (per_page, cell_size): (Option<u8>, Option<f64>),
    flow: &mut Flow,
    remarks: &mut Vec<String>,
) {
    let (first, last) = (puzzles[0].number, puzzles[puzzles.len() - 1].number);
    flow.start(&chapter.heading(), [first, last].iter().dedup().join("–"));
    let names_kind = !puzzles.iter().map(|it| &it.entry.puzzle.kind.name).all_equal();
    let usual = || usual_rules(puzzles, &chapter.heading());
    flow.text(&chapter.rules.clone().unwrap_or_else(usual), TEXT_SIZE);
    flow.skip(8.0);

    let drawn = puzzles.iter().map(|of| {
        let picture = &of.entry.puzzle.picture;
        let [scene, _] = picture.apart(&of.look);
        let scene = scene.keeping_colour(picture.needs_colour());
        Drawn { of, scene, footer: picture.footer(&of.look), names_kind }
    });
    let (drawn, largest) = (drawn.collect_vec(), cell_size.unwrap_or(LARGEST_CELL));
    let smallest = |it: &Drawn| {
        cell_size
            .or(per_page.map(|_| BARELY_LEGIBLE))
            .unwrap_or(it.of.entry.puzzle.kind.smallest_cell.into())
    };
    let mut rest = &drawn[..];
    while !rest.is_empty() {
        let room = (flow.room.0, flow.left());
        let suits = |&grid: &(usize, usize)| {
            let is_legible = |it: &Drawn| it.cell_in(slot(room, grid)) >= smallest(it);
            // No row of the page is to stay empty, unless one puzzle is alone on it.
            grid.0 * grid.1 <= usize::from(per_page.unwrap_or(USUAL_PER_PAGE))
                && (grid.0 * (grid.1 - 1) < rest.len() || grid == (1, 2))
                && rest.iter().take(grid.0 * grid.1).all(is_legible)
        };
        let turned =
            |(across, down)| if room.0 > flow.room.1 { (down, across) } else { (across, down) };
        let grid = GRIDS.into_iter().map(turned).find(suits);
        // Below the rules, a puzzle is not squeezed much more than on a page of its own.
        if grid.is_none()
            && rest[0].cell_in(room) < 0.85 * rest[0].cell_in(flow.room)
            && !flow.is_at_top()
        {
            flow.turn();
            continue;
        }
        let (grid, mut page) = (grid.unwrap_or((1, 1)), Scene::blank(room));
        let (slot, (on_page, later)) =
            (slot(room, grid), rest.split_at(rest.len().min(grid.0 * grid.1)));
        rest = later;
        for (at, puzzle) in on_page.iter().enumerate() {
            let cell = puzzle.cell_in(slot).clamp(0.01, largest);
            if cell < cell_size.unwrap_or(BARELY_LEGIBLE) {
                let number = puzzle.of.number;
                remarks
                    .push(format!("puzzle {number} has cells of only {cell:.1} mm on this paper"));
            }
            let scene = puzzle.scene.clone().scaled(cell * MM / puzzle.of.entry.puzzle.cell);
            let head = head(puzzle.of, names_kind, scene.size.0.max(NARROWEST_HEAD).min(slot.0));
            let whole = stacked([head, scene, puzzle.footer.scene(slot.0)], slot.0);
            let (row, column) = ((at / grid.0) as f64, (at % grid.0) as f64);
            page.place(whole, (column * (slot.0 + GUTTER), row * (slot.1 + GUTTER)));
        }
        flow.add(Scene { size: room, ..page });
        if !rest.is_empty() {
            flow.turn();
        }
    }
}

/// Those of each kind. Where kinds with other rules have the same name, each lists its puzzles.
fn usual_rules(puzzles: &[Numbered], heading: &str) -> String {
    let kinds = puzzles.iter().map(|it| &it.entry.puzzle.kind).unique().collect_vec();
    let rules_of = |kind: &&Kind<String>| {
        if kinds.iter().any(|other| other.name == kind.name && other != kind) {
            let own = puzzles.iter().filter(|it| it.entry.puzzle.kind == **kind);
            format!("{} ({}). {}", kind.name, own.map(|it| it.number).join(", "), kind.rules)
        } else if kind.name == heading {
            kind.rules.clone()
        } else {
            format!("{}. {}", kind.name, kind.rules)
        }
    };
    kinds.iter().map(rules_of).join("\n\n")
}

fn slot(room: Point, (across, down): (usize, usize)) -> Point {
    let share = |whole: f64, parts: usize| (whole + GUTTER) / parts as f64 - GUTTER;
    (share(room.0, across), share(room.1, down))
}

/// The number, the title and the stars; and below them what a solver is told. Nothing is cut short.
fn head(Numbered { number, entry, .. }: &Numbered, names_kind: bool, width: f64) -> Scene {
    const STAR: f64 = 10.0;
    let (mut head, puzzle) = (Scene::default(), &entry.puzzle);
    let stars_width = if puzzle.stars > 0 { STAR * f64::from(MOST_STARS) } else { 0.0 };
    for at in (0..MOST_STARS).filter(|_| puzzle.stars > 0) {
        let shape = star((width - stars_width + STAR * (f64::from(at) + 0.5), 7.5), 3.9);
        if at < puzzle.stars {
            head.fill(shape.clone(), INK);
        }
        head.outline(shape, INK, 0.4);
    }
    head.write((0.0, 12.0), 13.0, &number.to_string());
    let left = width_of(&number.to_string(), 13.0) + 6.0;
    let title = entry.title.as_deref().unwrap_or_default();
    let mut baseline = 0.0;
    for line in wrapped(title, 10.0, (width - left - stars_width - 4.0).max(30.0)) {
        baseline += 12.0;
        head.write((left, baseline), 10.0, &line);
    }
    baseline = baseline.max(12.0) + 1.0;
    let kind = names_kind.then_some(&puzzle.kind.name);
    for line in wrapped(&kind.into_iter().chain([&puzzle.caption]).join(", "), 7.5, width) {
        baseline += 10.0;
        head.fill(Shape::Text((0.0, baseline), 7.5, line), GREY);
    }
    Scene { size: (width, baseline + 7.0), ..head }
}

/// The answers stand in rows, each in as few columns as keep it legible.
pub fn answers(heading: &str, puzzles: &[Numbered], flow: &mut Flow) {
    const LABEL: f64 = 13.0;
    flow.start(heading, String::new());
    let (room, columns) = (flow.room, ((flow.room.0 / ANSWER_COLUMN) as usize).max(1));
    let step = (room.0 + GUTTER / 2.0) / columns as f64;
    let width = |span: usize| step * span as f64 - GUTTER / 2.0;
    let (mut row, mut used) = (Scene::default(), 0);
    for Numbered { number, entry, look } in puzzles {
        let (puzzle, mut answer) = (&entry.puzzle, Scene::blank((0.0, LABEL)));
        let (span, body) = if let Some(moves) = &puzzle.moves {
            let text = Footer { keys: Vec::new(), lines: vec![moves.clone()] };
            let span =
                (1..columns).find(|&it| text.scene(width(it)).size.1 < 90.0).unwrap_or(columns);
            let text = text.scene(width(span));
            let scale = ((room.1 - LABEL) / text.size.1).min(1.0);
            (span, text.scaled(scale))
        } else {
            let [_, scene] = puzzle.picture.apart(look);
            let fit = |span| scene.fit((width(span), room.1 - LABEL));
            let is_legible = |&span: &usize| {
                fit(span) * puzzle.cell >= 0.45 * MM * f64::from(puzzle.kind.smallest_cell)
            };
            let span = (1..columns).find(is_legible).unwrap_or(columns);
            let scale = fit(span).min(LARGEST_ANSWER_CELL * MM / puzzle.cell);
            (span, scene.scaled(scale).keeping_colour(puzzle.picture.needs_colour()))
        };
        let title = entry.any_title();
        // The number stands by itself, so a title from right to left cannot move it.
        answer.write((0.0, 9.0), 8.5, &number.to_string());
        let left = answer.size.0 + 5.0;
        answer.write(
            (left, 9.0),
            8.5,
            &shortened(&title.unwrap_or_default(), 8.5, width(span) - left),
        );
        answer.place(body, (0.0, LABEL));
        if used + span > columns {
            flow.add(std::mem::take(&mut row));
            flow.skip(GUTTER * 2.0 / 3.0);
            used = 0;
        }
        row.place(answer, (step * used as f64, 0.0));
        used += span;
    }
    flow.add(row);
}
