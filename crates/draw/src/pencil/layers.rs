//! Puts the values of each layer on a sketch, with the layer's mark.

use std::collections::{BTreeMap, BTreeSet};

use gridproof_check::grid::Cell;
use gridproof_check::rules::tree::{Declaration, Kind, Type};
use gridproof_check::rules::{Instance, Layer, Partial, Thing};
use itertools::Itertools;

use super::marks::{Mark, marks_of};
use super::places::{Places, Setting};
use crate::sketch::{Glyph, Line, LineStyle, Piece, Ruling, Sign, Sketch, Spot, arrow, pair};
use gridproof_check::words::printable;

/// What a layer has at one of its places.
struct Entry<'a> {
    /// A list keeps the order in which the layer's declaration gives it.
    place: &'a Thing,
    /// `None` for a clue that hides its value.
    value: Option<i64>,
    is_given: bool,
    /// Other places of the layer are still open, so a no is worth showing.
    is_among_open: bool,
}

/// Draws one layer.
struct Pen<'a> {
    declared: &'a Declaration,
    layer: &'a Layer,
    places: &'a Places<'a>,
    mark: Mark,
    /// The colour of a yes, which tells it from that of other layers.
    colour: usize,
}

pub fn sketch_of(instance: &Instance, values: &Partial) -> Sketch {
    let mut sketch = Sketch::of(&instance.board);
    let places = (0..instance.layers.len()).map(|it| Places::of(instance, it)).collect_vec();
    let marks = marks_of(instance, &places.iter().map(|it| it.setting).collect_vec());
    let mut pieces = 0;
    for (number, (declared, layer)) in
        instance.rules.layers.iter().zip(&instance.layers).enumerate()
    {
        let entries = entries_of(instance, number, values);
        if let (Some(name), Kind::Piece { picture, times, .. }) =
            (declared.piece_name(), &declared.kind)
        {
            let piece = |place: &Thing| Piece {
                name,
                colour: pieces,
                cells: place.cells().into_iter().collect(),
            };
            let laid = entries.iter().filter(|entry| entry.value == Some(1));
            sketch.pieces.extend(laid.map(|entry| piece(entry.place)));
            sketch.tray.push((piece(&instance.drawn[*picture]), *times));
            pieces += 1;
            continue;
        }
        let colour = 1 + marks[..number].iter().filter(|mark| **mark == Mark::Colour).count();
        Pen { declared, layer, places: &places[number], mark: marks[number], colour }
            .draw(&entries, &mut sketch);
    }
    if !sketch.pieces.is_empty() {
        sketch.tray.clear();
    }
    sketch
}

/// Places whose values are not known are left out, as are any that are off the board.
fn entries_of<'a>(instance: &'a Instance, number: usize, values: &Partial) -> Vec<Entry<'a>> {
    let (layer, kind) = (&instance.layers[number], &instance.rules.layers[number].kind);
    let is_among_open = layer.variables.clone().any(|variable| values[variable].is_none());
    let entry = |place: &'a Thing| {
        let (value, is_given) = match (kind, instance.variable_at(number, place)) {
            (Kind::Regions, _) => (Some(1), true),
            (_, Some(variable)) => (Some(values[variable]?), instance.given[variable].is_some()),
            (_, None) => (*layer.fixed.get(&place.as_place())?, true),
        };
        Some(Entry { place, value, is_given, is_among_open })
    };
    layer.places.iter().filter(|place| is_on_board(instance, place)).filter_map(entry).collect()
}

fn is_on_board(instance: &Instance, place: &Thing) -> bool {
    match place {
        Thing::List(members) => members.iter().all(|member| is_on_board(instance, member)),
        // The language lets any two cells name an edge, however far apart.
        Thing::Edge([one, other]) if !instance.board.lattice().neighbours(*one).contains(other) => {
            false
        }
        _ => place.cells().into_iter().any(|cell| instance.board.has(cell)),
    }
}

impl Pen<'_> {
    fn draw(&self, entries: &[Entry], sketch: &mut Sketch) {
        let setting = self.places.setting;
        if self.mark == Mark::Hidden {
            return;
        }
        if self.declared.is_on_board {
            sketch.captions.extend(entries.iter().map(|entry| self.caption(entry)));
            return;
        }
        match (self.mark, setting) {
            (Mark::Line, Setting::Edges) => sketch.ruling = Ruling::Dots,
            (Mark::Island, _) => sketch.ruling = Ruling::None,
            _ => {}
        }
        for (number, entry) in entries.iter().enumerate() {
            let spot = match (self.mark, self.places.spot_of(entry.place)) {
                (Mark::Label, Some(Spot::Middle(cell))) => Some(Spot::Nook(cell)),
                (_, spot) => spot,
            };
            if let Some(spot) = spot {
                sketch.add_signs(spot, self.glyphs(entry, sketch), entry.is_given);
            }
            if self.is_set(entry) {
                self.cover(entry, number, sketch);
            }
        }
        if setting == Setting::Cells {
            self.join_alike(entries, sketch);
        }
        // A tube that starts on another one is its branch, and has no bulb.
        for entry in entries.iter().filter(|entry| self.mark == Mark::Tube && self.is_set(entry)) {
            entry.place.cells().iter().skip(1).for_each(|cell| _ = sketch.bulbs.remove(cell));
        }
    }

    /// Such as `quota: 2`, or `2★`.
    fn caption(&self, entry: &Entry) -> String {
        let value = entry.value.map_or("?".into(), |value| self.written(value));
        match self.mark {
            Mark::Star => format!("{value}★"),
            _ => format!("{}: {value}", printable(&self.declared.name)),
        }
    }

    /// A no is not, and nor is a 0 under a mark that writes no number.
    fn is_set(&self, entry: &Entry) -> bool {
        let has_number = self.declared.value_type != Type::Truth
            && matches!(
                self.mark,
                Mark::Block
                    | Mark::Colour
                    | Mark::Circle
                    | Mark::Island
                    | Mark::Disc
                    | Mark::Outline
                    | Mark::Wall
            );
        has_number || entry.value != Some(0)
    }

    /// What stands at the place's spot.
    fn glyphs(&self, entry: &Entry, sketch: &Sketch) -> Vec<Glyph> {
        let Some(value) = entry.value else {
            return match self.mark {
                // These show by themselves that there is a clue.
                Mark::Block => Vec::new(),
                Mark::Circle | Mark::Island => vec![Glyph::Circle],
                Mark::Disc => vec![Glyph::Disc],
                _ => vec![Glyph::Text("?".into())],
            };
        };
        let is_truth = self.declared.value_type == Type::Truth;
        let number = (!is_truth).then(|| Glyph::Text(self.written(value)));
        let is_thin = matches!(self.places.setting, Setting::Edges | Setting::Pairs);
        match self.mark {
            Mark::Number if matches!(self.declared.value_type, Type::List(_)) => {
                self.written(value).split(',').map(|it| Glyph::Text(it.into())).collect()
            }
            Mark::Number | Mark::Label => vec![Glyph::Text(self.written(value))],
            Mark::Letter => vec![Glyph::Text(self.letter(value))],
            _ if !self.is_set(entry) => {
                let is_news =
                    entry.is_among_open && (is_thin || self.places.setting == Setting::Cells);
                Vec::from_iter((entry.is_given || is_news).then_some(Glyph::Nothing))
            }
            Mark::Arrow => vec![Glyph::Text(self.arrow(value, sketch))],
            Mark::Circle | Mark::Island => [Glyph::Circle].into_iter().chain(number).collect(),
            Mark::Disc => [Glyph::Disc].into_iter().chain(number).collect(),
            Mark::Stone => vec![if self.counted(value) == 1 { Glyph::Circle } else { Glyph::Disc }],
            Mark::Dot => vec![Glyph::Dot],
            Mark::Star => vec![Glyph::Star],
            Mark::Cross => vec![Glyph::Cross],
            Mark::Wall if is_thin && value == 1 => Vec::new(),
            Mark::Block | Mark::Colour | Mark::Outline | Mark::Wall => number.into_iter().collect(),
            Mark::Line if !matches!(self.counted(value), 1 | 2) => number.into_iter().collect(),
            Mark::Shade | Mark::Line | Mark::Tube | Mark::Hidden => Vec::new(),
        }
    }

    fn written(&self, value: i64) -> String {
        match self.declared.value_type {
            Type::Truth => value.to_string(),
            _ => printable(&self.declared.field(value)),
        }
    }

    /// A number as it is, and a symbol by its place among the values, from 1.
    fn counted(&self, value: i64) -> i64 {
        let position = self.layer.values.iter().position(|&other| other == value);
        position
            .filter(|_| self.declared.value_type == Type::Symbol)
            .map_or(value, |at| at as i64 + 1)
    }

    fn letter(&self, value: i64) -> String {
        let letter = (1..).zip('A'..='Z').find(|(number, _)| *number == value);
        let letter = letter.filter(|_| self.declared.value_type != Type::Symbol);
        letter.map_or_else(|| self.written(value), |(_, letter)| letter.into())
    }

    /// The numbers from 1 stand for the `directions` of the language, in their order, and
    /// the symbols that look like arrows for those.
    fn arrow(&self, value: i64, sketch: &Sketch) -> String {
        let (lattice, from) = (sketch.lattice(), Cell::new(0, 0));
        let drawn = [("<", "←"), (">", "→"), ("^", "↑"), ("v", "↓")];
        if let Some((_, arrow)) = drawn.iter().find(|(symbol, _)| *symbol == self.written(value)) {
            return arrow.to_string();
        }
        let ends = (0..lattice.axes()).flat_map(|axis| {
            let back = lattice.previous(lattice.previous(from, axis), axis);
            [back, lattice.next(lattice.next(from, axis), axis)]
        });
        let end = (1..).zip(ends).find(|(number, _)| *number == self.counted(value));
        end.map_or_else(|| self.written(value), |(_, to)| arrow(lattice, from, to).into())
    }

    /// Draws the marks that lie on all of a place. `number` tells regions apart.
    fn cover(&self, entry: &Entry, number: usize, sketch: &mut Sketch) {
        let (cells, is_given) = (entry.place.cells(), entry.is_given);
        let area: BTreeSet<Cell> = cells.iter().copied().collect();
        let edges = edges_in(entry.place);
        match (self.mark, self.places.setting) {
            (Mark::Shade | Mark::Block, _) => {
                sketch.shaded.extend(area.iter().map(|&cell| (cell, is_given)))
            }
            (Mark::Colour, _) => {
                let colour = self.colour_of(entry, number);
                sketch
                    .colours
                    .extend(colour.iter().flat_map(|&it| area.iter().map(move |&cell| (cell, it))));
            }
            (_, Setting::Cells) => {}
            (Mark::Line, Setting::Edges) => {
                sketch.fences.extend(edges.into_iter().map(|edge| (edge, self.line(entry))))
            }
            (Mark::Line | Mark::Tube, _) => {
                let steps = cells.iter().tuple_windows().map(|(&one, &other)| pair(one, other));
                sketch.paths.extend(steps.map(|step| (step, self.line(entry))));
                let has_bulb = self.mark == Mark::Tube && self.places.setting != Setting::Pairs;
                sketch.bulbs.extend(cells.first().filter(|_| has_bulb));
            }
            (Mark::Wall, Setting::Edges) => sketch.walls.extend(edges),
            (Mark::Wall, Setting::Pairs) => _ = sketch.walls.insert(pair(cells[0], cells[1])),
            (Mark::Wall, _) => sketch.walls.extend(sketch.edges_round(&area)),
            (Mark::Outline, _) => sketch.outlines.push(area),
            _ => {}
        }
    }

    fn colour_of(&self, entry: &Entry, number: usize) -> Option<usize> {
        let value = entry.value?;
        Some(match (&self.declared.value_type, &self.declared.kind, self.places.setting) {
            (Type::Truth, Kind::Regions, _) | (Type::Truth, _, Setting::Areas | Setting::Pairs) => {
                number
            }
            (Type::Truth, ..) => self.colour,
            _ => (self.layer.values.iter().position(|&other| other == value))
                .unwrap_or(value.unsigned_abs() as usize),
        })
    }

    fn line(&self, entry: &Entry) -> Line {
        let is_on_cells = self.places.setting == Setting::Cells;
        let style = match entry.value.map(|value| self.counted(value)) {
            // A region's line runs behind whatever is written in its cells.
            _ if self.mark == Mark::Tube || matches!(self.declared.kind, Kind::Regions) => {
                LineStyle::Tube
            }
            Some(2) if !is_on_cells => LineStyle::Double,
            _ => LineStyle::Single,
        };
        Line { style, is_given: entry.is_given }
    }

    /// On cells, lines join the neighbours that have the same value, and walls go round them.
    fn join_alike(&self, entries: &[Entry], sketch: &mut Sketch) {
        let mut alike = BTreeMap::<i64, BTreeMap<Cell, &Entry>>::new();
        for entry in entries.iter().filter(|entry| self.is_set(entry)) {
            if let (Thing::Cell(cell), Some(value)) = (entry.place, entry.value) {
                alike.entry(value).or_default().insert(*cell, entry);
            }
        }
        // A wall round a given value would tell where its area ends.
        let is_full = entries.len() == self.layer.places.len();
        for cells in alike.into_values() {
            let area: BTreeSet<Cell> = cells.keys().copied().collect();
            match self.mark {
                Mark::Wall if is_full => sketch.walls.extend(sketch.edges_round(&area)),
                Mark::Outline => sketch.outlines.push(area),
                Mark::Line | Mark::Tube => {
                    cells.iter().for_each(|(&cell, entry)| self.join(cell, entry, &area, sketch))
                }
                _ => {}
            }
        }
    }

    /// A cell with nothing to join gets a dot.
    fn join(&self, cell: Cell, entry: &Entry, area: &BTreeSet<Cell>, sketch: &mut Sketch) {
        let others =
            sketch.lattice().neighbours(cell).filter(|other| area.contains(other)).collect_vec();
        if others.is_empty() {
            let dot = Sign { glyph: Glyph::Dot, is_given: entry.is_given };
            sketch.signs.entry(Spot::Middle(cell)).or_default().push(dot);
        }
        sketch.paths.extend(others.into_iter().map(|other| (pair(cell, other), self.line(entry))));
    }
}

fn edges_in(place: &Thing) -> Vec<[Cell; 2]> {
    match place {
        Thing::Edge(cells) => vec![*cells],
        Thing::List(members) => members.iter().flat_map(edges_in).collect(),
        _ => Vec::new(),
    }
}
