//! Comparing the boards in a file with those in a certificate.

use std::collections::BTreeMap;
use std::path::Path;

use gridproof_check::grid::{BLANK, Board, GAP, Size};

use super::registry::Comparisons;
use crate::io::boards::Sheet;
use crate::io::inputs::Inputs;
use crate::io::kind::FileKind;

/// Compares each grid in a file. `compare` says what the certificate has it as, or how it differs.
pub fn each_sheet(
    path: &Path,
    inputs: &Inputs,
    kind: &FileKind,
    compare: impl Fn(&mut Sheet) -> Result<String, String>,
) -> Comparisons {
    Ok(inputs.parse(path, |text| kind.sheets(text))?.iter_mut().map(compare).collect())
}

/// The name of the first of a certificate's things that has no `difference` from the file's.
/// If all have one, that of the first is given.
pub fn first_match<T>(
    things: impl IntoIterator<Item = (String, T)>,
    difference: impl Fn(T) -> Option<String>,
) -> Result<String, String> {
    let mut first_difference = None;
    for (name, thing) in things {
        match difference(thing) {
            None => return Ok(name),
            Some(how) => first_difference.get_or_insert_with(|| format!("against {name}, {how}")),
        };
    }
    Err(first_difference.unwrap_or_else(|| "the certificate has no board".into()))
}

/// Names each of a list of results by its number.
pub fn numbered<T>(results: impl IntoIterator<Item = T>) -> impl Iterator<Item = (String, T)> {
    (1..).map(|number| format!("result {number}")).zip(results)
}

/// How a file's board differs from a certificate's, apart from empty margins. A certificate keeps
/// no names, so where the file has names, any symbols may stand for them.
pub fn board_difference(sheet: &Sheet, certified: &Board) -> Option<String> {
    symbols_for(sheet, certified).err()
}

/// The same, giving the certificate's symbol for each of the file's where there is no difference.
pub fn symbols_for(sheet: &Sheet, certified: &Board) -> Result<BTreeMap<char, char>, String> {
    let (own, certified) = (sheet.board.trimmed(), certified.trimmed());
    if own.lattice() != certified.lattice() {
        let (own, certified) = (own.lattice().noun(), certified.lattice().noun());
        return Err(format!("the file's cells are {own}s, and not {certified}s"));
    }
    let corner_of = |board: &Board| Size::around(board.cells()).0;
    let (trimmed, size) = (corner_of(&own), own.size());
    let corner = corner_of(&sheet.board).step(-trimmed.row, -trimmed.column);
    if size != certified.size() {
        return Err(format!("the file's board is {size}, and not {}", certified.size()));
    }
    let (mut forth, mut back) = (BTreeMap::new(), BTreeMap::new());
    for cell in size.cells() {
        let (symbol, other) = (own.get(cell), certified.get(cell));
        let is_named = sheet.legend.contains_key(&symbol) && ![GAP, BLANK].contains(&other);
        let is_same = (is_named || symbol == other)
            && *forth.entry(symbol).or_insert(other) == other
            && *back.entry(other).or_insert(symbol) == symbol;
        if !is_same {
            let place = cell.step(corner.row, corner.column);
            let name = sheet.legend.get(&symbol).cloned().unwrap_or(symbol.into());
            return Err(format!("the file has `{name}` at {place}, and not `{other}`"));
        }
    }
    Ok(forth)
}
