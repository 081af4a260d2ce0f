//! Typed grids: a block of rows for each layer that a puzzle gives.
//!
//! ```text
//! // My first
//! // genre: heyawake
//! room:
//! AAB
//! CCB
//! number:
//! 1..
//! ...
//! ```

mod blocks;
mod fields;
mod regions;
mod rows;
pub mod sections;
mod sudoku;

use blocks::Block;
pub use blocks::SAVED;
use gridproof_check::grid::Size;
use gridproof_check::rules::tree::{Declaration, Kind, Type};
use itertools::Itertools;
pub use rows::Line;
use rows::Table;

use super::link::Part;
use super::rooms::ROOM;
use super::{Stated, ensure_size};
use crate::base::error::{Error, Result, bail};
use crate::base::words::listed;
use crate::problems::puzzle::genre::Genre;
use crate::problems::puzzle::grid::{Grid, NOTHING};

/// The layers that one block gives: one, or a number with a symbol as in `2>`.
pub type Slot<'a> = Vec<&'a Declaration>;

/// What the blocks with no heading give, in their order: the regions, and then the clues.
pub fn usual_slots(genre: &Genre) -> Vec<Slot<'_>> {
    let layers = &genre.rules.layers;
    let is_usual = |layer: &&Declaration| match genre.form() {
        Some(form) => form.holds(&layer.name),
        None => layer.span.file.name == layers[0].span.file.name,
    };
    let on_cells = layers.iter().filter(|it| it.place_type == Type::Cell && !it.is_given());
    let (mut slots, mut clues, mut unknown) = (Vec::new(), Slot::new(), None);
    for layer in on_cells.filter(is_usual) {
        let is_symbol = |layer: &Declaration| layer.value_type == Type::Symbol;
        match layer.kind {
            Kind::Regions if layer.places.is_none() => slots.push(vec![layer]),
            Kind::Clue if clues.iter().all(|it| is_symbol(it) != is_symbol(layer)) => {
                clues.push(layer)
            }
            Kind::Unknown => unknown = unknown.or(Some(layer)),
            _ => {}
        }
    }
    if slots.is_empty() && clues.is_empty() {
        clues.extend(unknown);
    }
    slots.extend((!clues.is_empty()).then_some(clues));
    slots
}

/// The blocks of one puzzle.
#[derive(Default)]
struct Draft<'a> {
    title: Option<String>,
    blocks: Vec<(Slot<'a>, Block<'a>)>,
}

impl Draft<'_> {
    fn has(&self, layer: &Declaration, is_saved: bool) -> bool {
        let mut blocks = self.blocks.iter().filter(|(_, block)| block.is_saved() == is_saved);
        blocks.any(|(slot, _)| slot[0].name == layer.name)
    }
}

/// The puzzles in these lines, or an error in the place of a bad one.
pub fn read(lines: &[Line], genre: &Genre) -> Result<Vec<Result<Stated>>> {
    let slots = usual_slots(genre);
    let mut blocks = blocks::split(lines, genre, &slots)?;
    if is_sudoku(genre) {
        blocks = sudoku::regrouped(blocks, genre)?;
    } else if let Some(row) = blocks::lone_row(&blocks) {
        let cause = "an empty line ends a grid, so this row is alone; take the line out, or put a \
                     title above each puzzle";
        return Err(Error::new(cause).at_line(row.number));
    }
    let mut drafts: Vec<Draft> = Vec::new();
    for mut block in blocks {
        let named = block.heading.as_ref().map(|heading| heading.layer);
        let slot_in = |draft: &Draft| match named {
            Some(layer) if draft.has(layer, block.is_saved()) => None,
            Some(layer) => {
                let usual = slots.iter().find(|slot| slot[0].name == layer.name);
                Some(usual.cloned().unwrap_or_else(|| vec![layer]))
            }
            None => slots.iter().find(|slot| !draft.has(slot[0], false)).cloned(),
        };
        let starts_puzzle = block.starts_puzzle || (block.title.is_some() && named.is_none());
        let current = drafts.last().filter(|_| !starts_puzzle).and_then(slot_in);
        let Some(slot) = current.clone().or_else(|| slot_in(&Draft::default())) else {
            let cause = "write the name of a layer above these rows, such as `number:`";
            return Err(Error::new(cause).at_line(block.first_line()));
        };
        if current.is_none() {
            drafts.push(Draft { title: block.title.take(), ..Draft::default() });
        }
        drafts.last_mut().expect("one was just added").blocks.push((slot, block));
    }
    Ok(drafts.into_iter().map(|draft| stated(draft, genre)).collect())
}

fn is_sudoku(genre: &Genre) -> bool {
    genre.form().is_some_and(|form| form.has(Part::Digits))
}

fn stated(draft: Draft, genre: &Genre) -> Result<Stated> {
    let is_digits = |slot: &Slot| is_sudoku(genre) && slot[0].name == Part::Digits.layers()[0];
    let table = |(slot, block): &(Slot, Block)| match is_digits(slot) {
        true => sudoku::table(&block.rows),
        false => Table::of(block, slot[0]),
    };
    let tables: Vec<Table> = draft.blocks.iter().map(table).try_collect()?;
    if let ([table], false) = (tables.as_slice(), is_sudoku(genre)) {
        table.ensure_no_blank_side()?;
    }
    let blocks = || draft.blocks.iter().zip(&tables);
    let start = draft.blocks[0].1.first_line();
    let size = size_of(blocks().filter(|((slot, _), _)| slot[0].place_type == Type::Cell))
        .map_err(|error| error.at_line(start))?;
    let mut stated = Stated { title: draft.title.clone(), ..Stated::of(Grid::blank(size)) };
    let (mut saved, mut unnamed) = (Grid::blank(size), Vec::new());
    for ((slot, block), table) in blocks() {
        let layers = match is_digits(slot) {
            true => vec![sudoku::digits(table, &mut stated.read_as)?],
            false if block.is_saved() => {
                let table = fields::without_clues(table, slot[0], &stated.grid, genre)?;
                fields::read(&table, slot, genre, size, &mut stated.read_as)?
            }
            false => fields::read(table, slot, genre, size, &mut stated.read_as)?,
        };
        let grid = if block.is_saved() { &mut saved } else { &mut stated.grid };
        for (layer, fields) in slot.iter().zip(layers) {
            if fields.iter().all(|field| field == NOTHING) {
                continue;
            } else if grid.layers.insert(layer.name.clone(), fields).is_some() {
                let cause = format!("`{}` is given twice", layer.name);
                return Err(Error::new(cause).at_line(block.first_line()));
            }
        }
        unnamed.extend(block.heading.is_none().then(|| format!("`{}`", slot[0].name)));
    }
    let order = if unnamed.len() > 1 { format!(" with {}", listed(&unnamed)) } else { "".into() };
    stated.read_as.insert(0, format!("a grid of {size}{order}"));
    stated.saved = Some(saved).filter(|saved| !saved.layers.is_empty());
    if genre.form().is_some_and(|form| form.holds(ROOM)) {
        regions::part_rooms(&mut stated, unnamed.len()).map_err(|error| error.at_line(start))?;
    }
    regions::remark_on_scattered(&mut stated, genre);
    let is_left_out = |it: &&Declaration| {
        it.is_on_board
            && matches!(it.kind, Kind::Clue)
            && !stated.grid.layers.contains_key(&it.name)
    };
    let left_out = genre.rules.layers.iter().filter(is_left_out);
    stated.read_as.extend(left_out.map(|layer| format!("`{}` has its usual value", layer.name)));
    Ok(stated)
}

fn size_of<'a>(
    mut blocks: impl Iterator<Item = (&'a (Slot<'a>, Block<'a>), &'a Table)>,
) -> Result<Size> {
    let Some((_, first)) = blocks.next() else {
        bail!("there are no rows of cells here, to tell the size of the board");
    };
    let size = first.size()?;
    ensure_size(size)?;
    for ((_, block), table) in blocks {
        if table.size()? != size {
            let cause = format!("this grid is {}, and the one before it is {size}", table.size()?);
            return Err(Error::new(cause).at_line(block.first_line()));
        }
    }
    Ok(size)
}
