//! A sketch in the terminal. It stays readable when the colour is stripped.
//!
//! A sketch with nothing between its cells takes one line for each row. Any other has room for
//! walls, as [`crate::output::draw::walls`] lays them out.

use std::collections::{BTreeMap, BTreeSet};

use anstyle::{Ansi256Color, AnsiColor, Style};
use gridproof_check::grid::{Cell, Lattice};
use itertools::Itertools;

use super::canvas::{Canvas, columns};
use super::{Glyph, Line, LineStyle, Pair, Ruling, Sign, Sketch, Spot, arrow};
use crate::output::draw::Palette;
use crate::output::draw::walls::{self, JOINTS, add_arms, slanting, spot_of};
use crate::output::style::faint;

const FAINT: Style = Style::new().dimmed();
const ALARMING: Style = AnsiColor::Red.on_default().bold();
/// In the order of [`JOINTS`].
const HEAVY_JOINTS: &str = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋";
const DOUBLE_JOINTS: &str = " ║═╚║║╔╠═╝═╩╗╣╦╬";
const DASHED_JOINTS: &str = " ╎╌╰╎╎╭├╌╯╌┴╮┤┬┼";
/// The columns that a cell has for its signs.
const FACE: i32 = 3;

struct Painter<'a> {
    sketch: &'a Sketch,
    is_tight: bool,
    canvas: Canvas,
    /// Lines below the board, for what has no room in it.
    notes: Vec<String>,
}

pub fn lines(sketch: &Sketch) -> Vec<String> {
    let (canvas, notes) = Default::default();
    let mut painter = Painter { sketch, is_tight: is_tight(sketch), canvas, notes };
    if !painter.is_tight {
        painter.paint_edges();
    }
    painter.paint_cells();
    painter.paint_paths();
    sketch.signs.iter().for_each(|(spot, signs)| painter.paint_signs(*spot, signs));
    sketch.marked.iter().for_each(|&cell| painter.paint_mark(cell));
    let mut lines = painter.canvas.lines();
    lines.extend(sketch.captions.iter().cloned());
    lines.extend(painter.notes.iter().map(|note| faint(note)));
    if !sketch.tray.is_empty() {
        let mut names = sketch.tray.iter().map(|(piece, times)| match times {
            Some(1) | None => piece.name.to_string(),
            Some(times) => format!("{}×{times}", piece.name),
        });
        lines.push(faint(&format!("Pieces: {}", names.join(" "))));
    }
    lines
}

/// Whether all can be shown without room between the cells.
fn is_tight(sketch: &Sketch) -> bool {
    let fits = |(spot, signs): (&Spot, &Vec<Sign>)| match spot {
        Spot::Middle(_) => columns(&text_of(signs)) < FACE,
        Spot::Beside(_) => sketch.lattice().is_square() && columns(&text_of(signs)) < FACE,
        _ => false,
    };
    // Letters alone tell pieces apart only while each is laid once, and no sign hides them.
    let are_pieces_plain = sketch.pieces.iter().map(|piece| piece.name).all_unique()
        && (sketch.pieces.is_empty() || sketch.signs.is_empty());
    sketch.lattice() != Lattice::Triangle
        && !sketch.is_dotted()
        && sketch.outlines.is_empty()
        && sketch.walls.is_empty()
        && sketch.paths.is_empty()
        && are_pieces_plain
        && sketch.signs.iter().all(fits)
}

impl Painter<'_> {
    /// The middle column of a cell's face.
    fn middle(&self, cell: Cell) -> walls::Spot {
        match (self.sketch.lattice(), self.is_tight) {
            (Lattice::Square, true) => (cell.row, FACE * cell.column),
            (_, true) => (cell.row, 2 * cell.column),
            (lattice, false) => {
                let spots = lattice.corners(cell).into_iter().map(|it| spot_of(lattice, it));
                let sum = spots.fold((0, 0), |sum, spot| (sum.0 + spot.0, sum.1 + spot.1));
                let sides = lattice.sides() as i32;
                (sum.0.div_euclid(sides), sum.1.div_euclid(sides))
            }
        }
    }

    fn between(&self, cells: Pair) -> walls::Spot {
        let [one, other] = cells.map(|cell| self.middle(cell));
        ((one.0 + other.0).div_euclid(2), (one.1 + other.1).div_euclid(2))
    }

    fn paint_edges(&mut self) {
        let (sketch, lattice) = (self.sketch, self.sketch.lattice());
        let outlines = sketch.outlines.iter().flat_map(|area| sketch.edges_round(area));
        let pieces = sketch.pieces.iter().flat_map(|piece| sketch.edges_round(&piece.cells));
        let has_rim = sketch.ruling == Ruling::Grid;
        let rim = sketch.edges_round(&sketch.board.cells().filter(|_| has_rim).collect());
        let walls = sketch.walls.iter().copied().chain(pieces).chain(rim).collect_vec();
        if sketch.is_dotted() || lattice == Lattice::Triangle {
            for corner in sketch.corners() {
                self.canvas.put(spot_of(lattice, corner), "·", FAINT);
            }
        }
        // With no other walls to tell them from, outlines are walls too.
        if sketch.walls.is_empty() && sketch.pieces.is_empty() && !sketch.is_dotted() {
            self.paint_along(outlines.chain(walls), JOINTS, Style::new());
        } else {
            self.paint_along(outlines, DASHED_JOINTS, FAINT);
            self.paint_along(walls.into_iter(), JOINTS, Style::new());
        }
        for (line, edges) in by_line(&sketch.fences) {
            self.paint_along(edges.into_iter(), joints_of(line), style_of(line.is_given));
        }
    }

    fn paint_along(&mut self, edges: impl Iterator<Item = Pair>, joints: &str, style: Style) {
        let (sketch, lattice, mut arms) = (self.sketch, self.sketch.lattice(), BTreeMap::new());
        for side in edges.filter_map(|edge| sketch.side(edge)) {
            let ends = side.ends.map(|corner| spot_of(lattice, corner));
            match lattice {
                Lattice::Triangle => {
                    slanting(ends).for_each(|it| self.canvas.put(it.0, it.1, style))
                }
                _ => add_arms(&mut arms, ends),
            }
        }
        self.paint_arms(arms, joints, style);
    }

    fn paint_arms(&mut self, arms: BTreeMap<walls::Spot, usize>, joints: &str, style: Style) {
        for (spot, bits) in arms {
            self.canvas.write(spot, &String::from_iter(joints.chars().nth(bits)), style);
        }
    }

    fn paint_cells(&mut self) {
        let (sketch, lattice) = (self.sketch, self.sketch.lattice());
        let coloured = |rank| Ansi256Color(16).on(Ansi256Color(Palette::code_at(rank)));
        for cell in sketch.board.cells() {
            let has_sign = sketch.signs.contains_key(&Spot::Middle(cell));
            let (face, style) = match sketch.colours.get(&cell) {
                _ if sketch.shaded.contains_key(&cell) => ("███", Style::new()),
                Some(&rank) => (if has_sign { "   " } else { " ▪ " }, coloured(rank)),
                None if has_sign || sketch.is_dotted() => ("   ", Style::new()),
                None if lattice != Lattice::Triangle => (" · ", FAINT),
                None if lattice.is_black(cell) == Some(true) => (" ▵ ", FAINT),
                None => (" ▿ ", FAINT),
            };
            self.paint_face(cell, face, style);
        }
        for piece in &sketch.pieces {
            for &cell in &piece.cells {
                self.paint_face(cell, "   ", coloured(piece.colour));
                self.canvas.write(self.middle(cell), &piece.name.to_string(), Style::new());
            }
        }
    }

    fn paint_face(&mut self, cell: Cell, face: &str, style: Style) {
        let (line, column) = self.middle(cell);
        self.canvas.put((line, column - 1), face, style);
    }

    fn paint_paths(&mut self) {
        let is_square = self.sketch.lattice().is_square();
        for (line, pairs) in by_line(&self.sketch.paths) {
            let style = if line.style == LineStyle::Tube { FAINT } else { style_of(line.is_given) };
            let mut arms = BTreeMap::new();
            for cells in pairs {
                let [from, to] = cells.map(|cell| self.middle(cell));
                if is_square && (from.0 == to.0 || from.1 == to.1) {
                    add_arms(&mut arms, [from, to]);
                } else {
                    self.paint_slope(cells, line, style);
                }
            }
            self.paint_arms(arms, joints_of(line), style);
        }
        for &cell in &self.sketch.bulbs {
            self.canvas.write(self.middle(cell), "◉", FAINT);
        }
    }

    /// A stroke where the line crosses from one cell to the other, and a knot in each.
    fn paint_slope(&mut self, cells: Pair, line: Line, style: Style) {
        let [from, to] = cells.map(|cell| self.middle(cell));
        let is_double = line.style == LineStyle::Double;
        let stroke = match arrow(self.sketch.lattice(), cells[0], cells[1]) {
            // Between the triangles of a row, a slanting stroke would look like a wall.
            _ if cells[0].row == cells[1].row => ["━━━", "═══"],
            '↓' | '↑' => ["┃", "║"],
            '↘' | '↖' => ["╲", "╲╲"],
            _ => ["╱", "╱╱"],
        }[usize::from(is_double)];
        let (row, column) = self.between(cells);
        self.canvas.put((row, column - (columns(stroke) - 1) / 2), stroke, style);
        [from, to].into_iter().for_each(|knot| self.canvas.write(knot, "•", style));
    }

    fn paint_signs(&mut self, spot: Spot, signs: &[Sign]) {
        let style = style_of(signs.iter().any(|sign| sign.is_given));
        let (at, named) = match spot {
            Spot::Middle(cell) => (self.middle(cell), format!("At {cell}")),
            Spot::Nook(cell) => {
                let (line, column) = self.middle(cell);
                let is_top_down = self.sketch.lattice().is_black(cell) == Some(false)
                    && !self.sketch.lattice().is_square();
                let line = if is_top_down { line + 1 } else { line - 1 };
                ((line, column), format!("In the area of {cell}"))
            }
            Spot::Edge([one, other]) => {
                (self.between([one, other]), format!("Between {one} and {other}"))
            }
            Spot::Corner(corner) => (spot_of(self.sketch.lattice(), corner), "At a corner".into()),
            Spot::Beside(cells) => return self.paint_beside(cells, signs),
        };
        let mut text = text_of(signs);
        // Single digits need no commas, as in a Tapa.
        if columns(&text) > FACE && text.split(',').all(|part| columns(part) == 1) {
            text.retain(|character| character != ',');
        }
        if columns(&text) > FACE {
            self.notes.push(format!("* {named}: {}", std::mem::replace(&mut text, "*".into())));
        }
        self.canvas.write((at.0, at.1 - columns(&text) / 2), &text, style);
    }

    /// Each sign takes the first free place on the way out along its line.
    fn paint_beside(&mut self, [outside, first, second]: [Cell; 3], signs: &[Sign]) {
        let lattice = self.sketch.lattice();
        let (start, end) = (self.middle(outside), self.middle(second));
        let step = ((start.0 - end.0) / 2, (start.1 - end.1) / 2);
        let is_plain = outside.row == first.row && first.row == second.row
            || (lattice.is_square() && outside.column == first.column);
        for sign in signs {
            let mut text = text_of(std::slice::from_ref(sign));
            text.extend((!is_plain).then(|| arrow(lattice, outside, second)));
            let width = columns(&text);
            let spots = (0..).map(|n| (start.0 + n * step.0, start.1 + n * step.1 - width / 2));
            let mut free =
                spots.filter(|spot| self.canvas.is_free((spot.0, spot.1 - 1), width + 2));
            let spot = free.next().expect("the canvas is finite");
            self.canvas.put(spot, &text, style_of(sign.is_given));
        }
    }

    fn paint_mark(&mut self, cell: Cell) {
        let (line, column) = self.middle(cell);
        let signs = self.sketch.signs.get(&Spot::Middle(cell));
        match signs.map_or(1, |signs| columns(&text_of(signs))) {
            2 => self.canvas.write((line, column + 1), "!", ALARMING),
            3 => self.canvas.write((line, column + 2), "!", ALARMING),
            _ => {
                self.canvas.write((line, column - 1), "[", ALARMING);
                self.canvas.write((line, column + 1), "]", ALARMING);
            }
        }
    }
}

/// The pairs that have each kind of line. Lines of one style join up, given or not.
fn by_line(lines: &BTreeMap<Pair, Line>) -> Vec<(Line, BTreeSet<Pair>)> {
    let of_style = |style| {
        let alike = lines.iter().filter(|(_, line)| line.style == style);
        let is_given = alike.clone().all(|(_, line)| line.is_given);
        (Line { style, is_given }, alike.map(|(pair, _)| *pair).collect())
    };
    [LineStyle::Tube, LineStyle::Single, LineStyle::Double].map(of_style).into()
}

fn joints_of(line: Line) -> &'static str {
    if line.style == LineStyle::Double { DOUBLE_JOINTS } else { HEAVY_JOINTS }
}

fn style_of(is_given: bool) -> Style {
    if is_given { Style::new().bold() } else { AnsiColor::BrightBlue.on_default() }
}

/// A circle round a text becomes brackets, where there is room.
fn text_of(signs: &[Sign]) -> String {
    let texts = signs.iter().filter_map(Sign::text);
    let texts = texts.fold(String::new(), |all, text| {
        let is_digit = |character: char| character.is_numeric() || character == '?';
        let are_digits = all.ends_with(is_digit) && text.starts_with(is_digit);
        all + if are_digits { "," } else { "" } + text
    });
    let is_circled = signs.iter().any(|sign| sign.glyph == Glyph::Circle);
    let shapes = signs.iter().filter_map(|sign| match sign.glyph {
        Glyph::Circle if texts.is_empty() => Some('○'),
        Glyph::Disc => Some('●'),
        Glyph::Dot => Some('•'),
        Glyph::Star => Some('★'),
        Glyph::Cross => Some('✕'),
        Glyph::Nothing if signs.len() == 1 => Some('×'),
        _ => None,
    });
    let text: String = shapes.chain(texts.chars()).collect();
    if is_circled && columns(&texts) == 1 && text == texts { format!("({text})") } else { text }
}
