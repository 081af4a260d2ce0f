//! From the fields that people type to those of the rule language.

use gridproof_check::grid::Size;
use gridproof_check::rules::tree::{Declaration, Kind, Type};
use itertools::Itertools;

use super::Slot;
use super::rows::Table;
use crate::base::error::{Error, Result};
use crate::problems::puzzle::formats::link::Part;
use crate::problems::puzzle::genre::Genre;
use crate::problems::puzzle::grid::{Grid, HIDDEN, NOTHING};

pub const BLANKS: [&str; 5] = [NOTHING, "", "-", "_", "·"];
const YES: &str = "xX#*■█★○1";
/// Other ways to type a symbol, for a layer that does not have them as values of their own.
const SYMBOLS: [(&str, &str); 6] =
    [("W", "oO○◯⚪"), ("B", "xX*@●⚫"), ("<", "←lL"), (">", "→rR"), ("^", "↑uU"), ("v", "↓dD")];

/// The fields of each layer of the slot.
pub fn read(
    table: &Table,
    slot: &Slot,
    genre: &Genre,
    size: Size,
    read_as: &mut Vec<String>,
) -> Result<Vec<Vec<String>>> {
    if matches!(slot[0].kind, Kind::Regions) {
        let name = |field: &str| Ok(if field.is_empty() { NOTHING } else { field }.to_owned());
        return Ok(vec![table.map(name)?]);
    }
    let readers = slot.iter().map(|layer| Reader::new(layer, genre, size)).collect_vec();
    // Many collections write 0 for an empty cell, where no clue can be 0.
    let is_zero_blank = readers.iter().all(Reader::lacks_zero)
        && table.fields().any(|field| field == "0")
        && !table.fields().any(|field| BLANKS.contains(&field));
    read_as.extend(is_zero_blank.then(|| "each 0 is an empty cell".into()));
    let rows = table.map(|field| match readers.as_slice() {
        _ if BLANKS.contains(&field) || (is_zero_blank && field == "0") => {
            Ok(vec![NOTHING.to_owned(); slot.len()])
        }
        [one, other] => both(one, other, field),
        _ => Ok(vec![readers[0].value(field)?]),
    })?;
    Ok((0..slot.len()).map(|at| rows.iter().map(|row| row[at].clone()).collect()).collect())
}

/// People repeat the clues in a shaded answer, and draw a light as it looks.
pub fn without_clues(
    answer: &Table,
    unknown: &Declaration,
    puzzle: &Grid,
    genre: &Genre,
) -> Result<Table> {
    let mut answer = answer.clone();
    if unknown.value_type != Type::Truth || answer.fields().all(|it| ["0", "1"].contains(&it)) {
        return Ok(answer);
    }
    let hidden = genre.form().map_or("", |form| form.hidden);
    let clues = genre.rules.layers.iter().filter(|layer| matches!(layer.kind, Kind::Clue));
    let clues = clues.filter(|layer| layer.place_type == unknown.place_type).collect_vec();
    for (at, field) in answer.0.iter_mut().flat_map(|(row, _)| row).enumerate() {
        let is_it = |clue: &str| clue == field || (clue == HIDDEN && hidden.contains(&**field));
        if clues.iter().any(|layer| is_it(puzzle.field(&layer.name, at))) {
            *field = NOTHING.into();
        }
    }
    let has_any = |signs: &str| answer.fields().any(|it| !it.is_empty() && signs.contains(it));
    let is_round = unknown.mark.as_ref().is_some_and(|(mark, _)| mark == "circle");
    if is_round && has_any("oO") && !has_any(YES) {
        let name = &unknown.name;
        let cause = format!("an `o` may be a {name} or none; write x for a {name}, and + for none");
        return Err(Error::new(cause).at_line(answer.0[0].1));
    }
    Ok(answer)
}

/// A number with a symbol before or after it, or with none.
fn both(one: &Reader, other: &Reader, field: &str) -> Result<Vec<String>, String> {
    let is_numeric = |sign: char| sign.is_ascii_digit() || sign == '?';
    let (number, symbol) =
        (field.trim_matches(|it| !is_numeric(it)), field.trim_matches(is_numeric));
    if number.is_empty() || number.len() + symbol.len() != field.len() {
        return Err("is not one clue such as 2> or ?v; put spaces between the fields".into());
    }
    let value = |reader: &Reader| match reader.layer.value_type {
        Type::Symbol if symbol.is_empty() => Ok(NOTHING.into()),
        Type::Symbol => reader.value(symbol),
        _ => reader.value(number),
    };
    Ok(vec![value(one)?, value(other)?])
}

struct Reader<'a> {
    layer: &'a Declaration,
    /// The values that the genre lists, as fields.
    listed: Vec<String>,
    /// The signs that stand for a clue with no value.
    hidden: &'static str,
    /// A list of numbers may be typed without its commas.
    is_of_digits: bool,
}

impl<'a> Reader<'a> {
    fn new(layer: &'a Declaration, genre: &Genre, size: Size) -> Self {
        // Rules that require something of the clues may have no blank board.
        let listed = genre.blank(size).ok().and_then(|blank| {
            let at = blank.rules.layers.iter().position(|it| it.name == layer.name)?;
            Some(blank.layers[at].listed.iter().map(|&value| layer.field(value)).collect())
        });
        let form = genre.form().filter(|form| form.holds(&layer.name));
        Reader {
            layer,
            listed: listed.unwrap_or_default(),
            hidden: form.map_or("", |form| form.hidden),
            is_of_digits: form.is_some_and(|form| form.has(Part::Runs)),
        }
    }

    fn is_listed(&self, field: &str) -> bool {
        self.listed.iter().any(|listed| listed == field)
    }

    fn lacks_zero(&self) -> bool {
        !self.listed.is_empty() && !self.is_listed("0") && self.layer.value_type == Type::Number
    }

    fn value(&self, field: &str) -> Result<String, String> {
        let name = &self.layer.name;
        let is_among = |signs: &str| field.chars().count() == 1 && signs.contains(field);
        if (field == HIDDEN || is_among(self.hidden)) && matches!(self.layer.kind, Kind::Clue) {
            return Ok(HIDDEN.into());
        }
        match self.layer.value_type {
            Type::Truth if is_among(YES) => Ok("x".into()),
            Type::Truth if is_among("oO+0") => Ok("o".into()),
            Type::Truth => Err(format!("is no value of {name}; write x for yes, o for no, or .")),
            Type::Symbol if self.listed.is_empty() || self.is_listed(field) => Ok(field.into()),
            Type::Symbol => {
                let cased = self.listed.iter().find(|it| it.eq_ignore_ascii_case(field));
                let drawn = SYMBOLS.iter().find(|it| self.is_listed(it.0) && is_among(it.1));
                let symbol = cased.cloned().or(drawn.map(|it| it.0.into()));
                symbol.ok_or_else(|| format!("is no {name}; write {} or .", self.listed.join(", ")))
            }
            Type::List(_) if self.is_of_digits => {
                let signs = field.chars().filter(|it| !", ".contains(*it));
                match signs.clone().all(|it| it.is_ascii_digit() || it == '?') {
                    true => Ok(signs.format(",").to_string()),
                    false => Err("is no clue such as 3, 1,1,3 or 1,?".into()),
                }
            }
            Type::List(_) => Ok(field.into()),
            _ => match field.strip_suffix(".0").unwrap_or(field).parse::<i32>() {
                Ok(0) if self.lacks_zero() => {
                    Err(format!("is no {name}; write . for an empty cell"))
                }
                Ok(number) => Ok(number.to_string()),
                Err(_) => Err(format!("is no {name}; write a whole number, ? or .")),
            },
        }
    }
}
