//! Reading back the boards that `--json` prints.

use gridproof_check::grid::{Board, Lattice};
use serde::Deserialize;

use super::lattice_line::{Named, lattice_named};
use super::placing::{HEXAGONS, by_column, is_staggered};
use super::{Legend, Sheet};
use crate::base::error::{Error, Result, bail};
use crate::base::words::is_unprintable;
use crate::io::limits::{Allowance, LONGEST_NAME, ensure_short};

/// The fields of a result that are about its board. Any others are passed over.
#[derive(Deserialize)]
struct Printed {
    board: Vec<String>,
    lattice: Option<String>,
    title: Option<String>,
    #[serde(default)]
    legend: Legend,
    #[serde(default)]
    hand: Vec<String>,
}

/// Whether the text starts with an object that has a board as a list of rows.
pub fn has_board(text: &str) -> bool {
    text.trim_start().starts_with('{')
        && matches!(
            serde_json::Deserializer::from_str(text).into_iter::<Printed>().next(),
            Some(Ok(_))
        )
}

/// One board for each object.
pub fn read_json(text: &str, flag: Option<Lattice>) -> Result<Vec<Sheet>> {
    let mut objects = serde_json::Deserializer::from_str(text).into_iter::<Printed>();
    let (mut sheets, mut allowance, mut line, mut counted) = (vec![], Allowance::default(), 1, 0);
    loop {
        let start = text.len() - text[objects.byte_offset()..].trim_start().len();
        line += text[counted..start].matches('\n').count();
        counted = start;
        let Some(object) = objects.next() else { return Ok(sheets) };
        let sheet = object
            .map_err(|error| Error::new(format!("this JSON gives no board: {error}")))
            .and_then(|printed| printed.sheet(line, flag))
            .and_then(|sheet| allowance.take(sheet.board.size()).map(|()| sheet));
        sheets.push(sheet.map_err(|error| error.at_line(line))?);
    }
}

impl Printed {
    fn sheet(self, line: usize, flag: Option<Lattice>) -> Result<Sheet> {
        let named = self.lattice.as_deref().map(lattice_named).transpose()?;
        named.iter().try_for_each(|&lattice| Named { lattice, line }.ensure_agrees(flag))?;
        let board = Board::try_from(self.board).map_err(Error::new)?;
        if board.cells().next().is_none() {
            bail!("the board has no cells");
        }
        for name in self.legend.values() {
            ensure_short("the name", name, LONGEST_NAME)?;
            if name.trim().is_empty() || name.contains(is_unprintable) {
                bail!("the name `{name}` in the legend cannot be printed");
            }
        }
        let mut sheet = Sheet::of(on_lattice(board, named.or(flag))?);
        let symbols = sheet.board.symbols();
        sheet.legend = self.legend.into_iter().filter(|(key, _)| symbols.contains(key)).collect();
        let title = self.title.map(|title| format!("title: {title}"));
        let hand = (!self.hand.is_empty()).then(|| format!("hand: {}", self.hand.join(" ")));
        sheet.annotate(title.into_iter().chain(hand).collect())?;
        sheet.reading.push("JSON".into());
        Ok(sheet)
    }
}

fn on_lattice(board: Board, lattice: Option<Lattice>) -> Result<Board> {
    match (lattice, by_column(board.cells()).1.first()) {
        (Some(Lattice::Hex), Some(slip)) => bail!(
            "the hexagon in row {}, column {} of the board is in the wrong column; {HEXAGONS}",
            slip.row + 1,
            slip.column + 1
        ),
        (None, _) if is_staggered(board.cells()) => bail!(
            "the rows are staggered as hexagons are, but no lattice is named; add \"lattice\": \
             \"hex\", or \"square\" if the cells are squares"
        ),
        _ => board.on(lattice.unwrap_or_default()).map_err(Error::new),
    }
}
