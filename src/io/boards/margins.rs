//! Telling a board from the titles, headings and notes that stand round it in a table.

use std::ops::Range;

use gridproof_check::grid::{Cell, Lattice};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::table::{Row, is_empty, is_name, is_word};

/// The most rows or columns of notes on one side.
const DEEPEST: usize = 20;

/// The part of a table that is the board.
#[derive(Clone, PartialEq)]
pub struct Frame {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

/// How much the outermost row or column looks like notes.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Likeness {
    /// It has a word that the rest has not.
    Possible,
    /// It has several, and nothing else but numbers.
    Likely,
    /// And it stands apart, or is a sentence, or the rest has no words at all.
    Plain,
}

pub struct Table<'a> {
    rows: &'a [Row<'a>],
    lattice: Lattice,
    /// How often each name is used.
    uses: FxHashMap<&'a str, usize>,
}

impl<'a> Table<'a> {
    pub fn new(rows: &'a [Row<'a>], lattice: Lattice) -> Self {
        let mut uses = FxHashMap::default();
        for name in rows.iter().flatten().filter(|field| is_name(field)) {
            *uses.entry(name.as_ref()).or_default() += 1;
        }
        Table { rows, lattice, uses }
    }

    pub fn whole(&self) -> Frame {
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        Frame { rows: 0..self.rows.len(), columns: 0..width }
    }

    /// Where the board may be, the likeliest first.
    pub fn frames(&self, may_have_notes: bool) -> Vec<Frame> {
        let start = self.without_titles(self.whole());
        let start = self.without_numbering(&start).unwrap_or(start);
        let cuts =
            [Likeness::Plain, Likeness::Likely].map(|least| self.without_notes(&start, least));
        let mut frames = Vec::new();
        for frame in cuts.into_iter().filter(|_| may_have_notes).chain([start]) {
            for frame in std::iter::successors(Some(frame), |frame| self.with_tip(frame)).take(3) {
                if !frames.contains(&frame) {
                    frames.push(frame);
                }
            }
        }
        frames
    }

    fn field(&self, row: usize, column: usize) -> &'a str {
        self.rows[row].get(column).map_or("", AsRef::as_ref)
    }

    /// The fields that are not empty, with their rows and columns.
    pub fn fields(&self, frame: &Frame) -> impl Iterator<Item = (usize, usize, &'a str)> + use<'a> {
        let (rows, columns) = (self.rows, frame.columns.clone());
        frame.rows.clone().flat_map(move |row| {
            let fields = rows[row].iter().enumerate().take(columns.end).skip(columns.start);
            let fields = fields.filter(|(_, field)| !field.is_empty());
            fields.map(move |(column, field)| (row, column, field.as_ref()))
        })
    }

    /// How many empty columns stand directly to the left of the frame.
    pub fn empty_columns_before(&self, frame: &Frame) -> usize {
        let is_empty = |&at: &usize| frame.rows.clone().all(|row| self.field(row, at).is_empty());
        (0..frame.columns.start).rev().take_while(is_empty).count()
    }

    /// The first row that has cells above and below it, and only something outside the frame.
    pub fn note_among_rows(&self, frame: &Frame) -> Option<usize> {
        let has_cells = |row: &usize| self.fields(&self.row(frame, *row)).next().is_some();
        let mut used = frame.rows.clone().filter(has_cells);
        (used.next()?..used.next_back()?).find(|row| !has_cells(row) && !is_empty(&self.rows[*row]))
    }

    fn row(&self, frame: &Frame, row: usize) -> Frame {
        Frame { rows: row..row + 1, columns: frame.columns.clone() }
    }

    /// The outermost row or column that is in use, whether an empty one parts it from the rest,
    /// and the rest.
    fn split(&self, frame: &Frame, side: Side) -> Option<(Frame, bool, Frame)> {
        let is_row = matches!(side, Side::Top | Side::Bottom);
        let with = |range: Range<usize>| match is_row {
            true => Frame { rows: range, columns: frame.columns.clone() },
            false => Frame { rows: frame.rows.clone(), columns: range },
        };
        let all = if is_row { frame.rows.clone() } else { frame.columns.clone() };
        let mut used = all.clone().filter(|&at| self.fields(&with(at..at + 1)).next().is_some());
        let (outer, inner) = match side {
            Side::Top | Side::Left => (used.next()?, used.next()?),
            Side::Bottom | Side::Right => (used.next_back()?, used.next_back()?),
        };
        let rest = if outer < inner { inner..all.end } else { all.start..inner + 1 };
        Some((with(outer..outer + 1), outer.abs_diff(inner) > 1, with(rest)))
    }

    /// A title is a leading row with one field, a name used nowhere else.
    fn without_titles(&self, mut frame: Frame) -> Frame {
        while let Some((top, _, rest)) = self.split(&frame, Side::Top)
            && let Ok((_, _, field)) = self.fields(&top).exactly_one()
            && self.uses.get(field) == Some(&1)
        {
            frame = rest;
        }
        frame
    }

    /// The frame with the title above it as a cell, if that touches the board.
    fn with_tip(&self, frame: &Frame) -> Option<Frame> {
        let row = frame.rows.start.checked_sub(1)?;
        let (_, column, _) = self.fields(&self.row(frame, row)).exactly_one().ok()?;
        let is_first = self.fields(&Frame { rows: 0..row, ..self.whole() }).next().is_none();
        let rows = if is_first { 0 } else { row }..frame.rows.end;
        // Which way a triangle points is not known yet, so it may touch the cell below.
        let lattice =
            if self.lattice == Lattice::Triangle { Lattice::Square } else { self.lattice };
        let tip = Cell::new(row, column);
        let mut below =
            lattice.neighbours(tip).filter(|cell| cell.row > tip.row && cell.column >= 0);
        let touches =
            below.any(|cell| !["", "."].contains(&self.field(row + 1, cell.column as usize)));
        touches.then(|| Frame { rows, columns: frame.columns.clone() })
    }

    /// Without a top row and a left column that number the others, from an empty corner.
    fn without_numbering(&self, frame: &Frame) -> Option<Frame> {
        let (top, _, below) = self.split(frame, Side::Top)?;
        let (left, _, rest) = self.split(&below, Side::Left)?;
        let is_corner_empty = self.field(top.rows.start, left.columns.start).is_empty();
        let is_whole = self.fields(&left).count() == left.rows.len()
            && self.fields(&top).count() == rest.columns.len();
        (is_corner_empty && is_whole && self.counts_up(&top) && self.counts_up(&left))
            .then_some(rest)
    }

    /// Whether the fields are such as 0, 1, 2 or 1, 2, 3 or A, B, C.
    fn counts_up(&self, strip: &Frame) -> bool {
        let fields = || self.fields(strip).map(|(_, _, field)| field);
        let from = |first: usize| fields().zip(first..).all(|(field, at)| field == at.to_string());
        let is_lettered = fields().zip('A'..).all(|(field, letter)| field.chars().eq([letter]));
        fields().count() > 2 && (from(0) || from(1) || is_lettered)
    }

    fn without_notes(&self, frame: &Frame, least: Likeness) -> Frame {
        let mut frame = frame.clone();
        // A title may share its row with the heading of the notes, and stand in the left column.
        for side in [Side::Right, Side::Top, Side::Bottom, Side::Left] {
            for _ in 0..DEEPEST {
                match self.likeness(&frame, side) {
                    Some((likeness, _, rest)) if likeness >= least => {
                        frame = self.without_titles(rest)
                    }
                    _ => break,
                }
            }
        }
        frame
    }

    /// With the row or column itself, and the rest.
    fn likeness(&self, frame: &Frame, side: Side) -> Option<(Likeness, Frame, Frame)> {
        if self.uses.is_empty() {
            return None;
        }
        let (strip, is_apart, rest) = self.split(frame, side)?;
        let fields = self.fields(&strip).map(|(_, _, field)| field).collect_vec();
        let here = fields.iter().copied().counts();
        let (words, others): (Vec<&str>, Vec<&str>) = fields
            .iter()
            .partition(|field| is_word(field) && self.uses.get(**field) == here.get(**field));
        if words.is_empty() || others.iter().any(|field| field.parse::<f64>().is_err()) {
            return None;
        }
        let longest = words.iter().map(|field| field.split(' ').count()).max().unwrap_or(0);
        let inner = || self.fields(&rest).map(|(_, _, field)| field);
        let is_foreign = || {
            inner().nth(5).is_some()
                && !inner().any(is_word)
                && (longest > 1 || (words.len() > 1 && !inner().contains(&"#")))
        };
        let likeness = match words.len() >= others.len() {
            true if is_apart || longest > 3 || (others.is_empty() && is_foreign()) => {
                Likeness::Plain
            }
            true if fields.len() > 1 && inner().nth(5).is_some() => Likeness::Likely,
            _ => Likeness::Possible,
        };
        Some((likeness, strip, rest))
    }

    /// The first field of each outermost row or column that was read as cells, and may be none.
    pub fn doubts(&self, frame: &Frame) -> Vec<(usize, usize, &'a str)> {
        let doubt = |side| match self.likeness(frame, side) {
            Some((_, strip, _)) => self.fields(&strip).find(|(_, _, field)| is_word(field)),
            None => {
                let (strip, _, rest) = self.split(frame, side)?;
                let is_numbering = matches!(side, Side::Top | Side::Left)
                    && self.counts_up(&strip)
                    && super::set_covering(self.fields(&rest).count()).is_some();
                self.fields(&strip).next().filter(|_| is_numbering)
            }
        };
        [Side::Top, Side::Right, Side::Bottom, Side::Left]
            .into_iter()
            .filter_map(doubt)
            .unique()
            .collect()
    }
}
