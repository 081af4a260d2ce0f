//! Writing a puzzle as a pzprv3 file, with nothing drawn on it.

use gridproof_check::grid::Size;
use gridproof_check::rules::Rules;
use itertools::Itertools;

use super::MARK;
use super::tables::{Table, latest_version, tables_of};
use crate::base::error::Result;
use crate::problems::puzzle::formats::link::{self, ARROWS, PEARLS, Part};
use crate::problems::puzzle::formats::rooms::{Borders, pairs_by_way};
use crate::problems::puzzle::formats::{Stated, link::Form};
use crate::problems::puzzle::grid::{Grid, HIDDEN, NOTHING};

pub fn write(rules: &Rules, grid: &Grid) -> Result<String> {
    // A file can hold just what a link can, and wants the numbers of rooms where a link has them.
    let Stated { grid, .. } = link::read(&link::write(rules, grid)?).map_err(|(error, _)| error)?;
    let form = link::form_for(rules, &grid)?;
    let (version, size) = (latest_version(form), grid.size);
    let mark = if version == 0 { MARK.into() } else { format!("{MARK}.{version}") };
    let mut lines = vec![mark, form.name.into(), size.height.to_string()];
    lines.extend((!form.has(Part::Digits)).then(|| size.width.to_string()));
    lines.extend(tables_of(form, version).iter().flat_map(|&table| lines_of(table, form, &grid)));
    Ok(lines.join("\n") + "\n")
}

fn rows(size: Size, field: impl Fn(usize) -> String) -> Vec<String> {
    let row = |row: usize| (0..size.width).map(|at| field(row * size.width + at) + " ").join("");
    (0..size.height).map(row).collect()
}

fn lines_of(table: Table, form: &Form, grid: &Grid) -> Vec<String> {
    let size @ Size { height, width } = grid.size;
    let all = |size: Size, field: &str| rows(size, |_| field.into());
    let borders = |parted: &str| {
        let (borders, [across, down]) = (Borders::of(grid), pairs_by_way(size));
        let field = |pair| if borders.parted.contains(&pair) { parted } else { "0" }.to_owned();
        let mut lines = rows(Size { height, width: width - 1 }, |at| field(across[at]));
        lines.extend(rows(Size { height: height - 1, width }, |at| field(down[at])));
        lines
    };
    match table {
        Table::Variants => vec![String::new()],
        Table::Quota => vec![grid.field(Part::Quota.layers()[0], 0).into()],
        Table::Borders => borders("1"),
        Table::Cuts => borders("X"),
        Table::Lines => borders("0"),
        Table::Rooms => {
            let rooms = Borders::of(grid).rooms();
            let room =
                |cell| rooms.iter().position(|room| room.contains(&cell)).unwrap_or_default();
            [vec![rooms.len().to_string()], rows(size, |cell| room(cell).to_string())].concat()
        }
        Table::Clues | Table::CluesAndShading => {
            let part = form.clues().expect("a genre with this table has clues");
            rows(size, |cell| clue(part, grid, cell))
        }
        Table::Shading | Table::Entries => all(size, NOTHING),
        Table::Edges => [Size { height, width: width + 1 }, Size { height: height + 1, width }]
            .map(|size| all(size, "0"))
            .concat(),
        // The editor writes these only if there are some.
        Table::CellAids if form.name == "lightup" => Vec::new(),
        Table::CellAids => all(size, "0"),
        Table::LineAids => Vec::new(),
    }
}

fn clue(part: Part, grid: &Grid, cell: usize) -> String {
    let field = grid.field(part.layers()[0], cell);
    let number =
        |field: &str, known: &[&str]| known.iter().position(|it| *it == field).unwrap_or(0);
    match part {
        _ if field == NOTHING => NOTHING.into(),
        Part::Pearls => number(field, &PEARLS).to_string(),
        Part::Arrows => {
            let way = number(grid.field(part.layers()[1], cell), &ARROWS);
            format!("{way},{}", field.replace(HIDDEN, "-"))
        }
        _ => field.replace(HIDDEN, "-"),
    }
}
