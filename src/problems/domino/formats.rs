//! Hands as people write them, and Simon Tatham's Dominosa IDs.

use std::collections::HashMap;

use gridproof_check::grid::{Lattice, NEW_SYMBOLS, Size, Tile};
use itertools::Itertools;

use super::Puzzle;
use crate::base::error::{Error, Result, bail};
use crate::base::words::listed;
use crate::io::boards::{Legend, Sheet, comment_in, ensure_squares, read_boards_on, value_in};
use crate::io::content::is_filler;
use crate::io::limits::{Allowance, LONGEST_NAME, over};
use crate::problems::shape::MOST_CELLS;

/// The comment that gives a board its hand has this key.
pub const HAND: &str = "hand";
/// How a sheet says that it was an ID.
pub const READ_AS_ID: &str = "a Dominosa ID";
/// What may stand between the halves of a tile.
const DASHES: [char; 5] = ['-', '–', '|', ':', '/'];
/// Beyond this there are no more letters for the numbers.
const HIGHEST: usize = 61;
/// In bytes: two names of the widest characters, with a dash, spaces and brackets.
const LONGEST_TILE: usize = 2 * 4 * LONGEST_NAME + 16;

/// Reads boards, or else IDs, one to a line.
pub fn read_puzzles(text: &str, flag: Option<Lattice>) -> Result<Vec<Sheet>> {
    let lines = text.lines().zip(1..).filter(|(line, _)| !is_filler(line.trim()));
    // An ID starts with a number and has a colon. A row of a board could too, but hardly does.
    let is_id = |line: &str| match id_in(line).split_once([':', '#']) {
        Some((start, _)) if start.starts_with(|first: char| first.is_ascii_digit()) => {
            let is_seed = start.contains('d') && start.len() <= 4 && lines.clone().nth(1).is_none();
            start.chars().all(char::is_alphanumeric) && (id_in(line).contains(':') || is_seed)
        }
        _ => false,
    };
    if !lines.clone().next().is_some_and(|(line, _)| is_id(line)) {
        let mut sheets = read_boards_on(text, flag)?;
        sheets.iter_mut().for_each(|sheet| fit_to_hand(sheet, None));
        return Ok(sheets);
    }
    ensure_squares(text, READ_AS_ID)?;
    if let Some(flag) = flag.filter(|flag| !flag.is_square()) {
        bail!("a Dominosa ID is a board of squares, but --lattice says {flag}");
    }
    // A long ID gets wrapped in mail, so a line without a colon continues the one before.
    let ids = lines.map(|(line, number)| (id_in(line).to_owned(), number));
    let ids = ids.coalesce(|id, next| {
        if next.0.contains(':') { Err((id, next)) } else { Ok((id.0 + &next.0, id.1)) }
    });
    let mut allowance = Allowance::default();
    let mut read =
        |id: &str| read_id(id).and_then(|sheet| allowance.take(sheet.board.size()).map(|()| sheet));
    let mut comments = text
        .lines()
        .zip(1..)
        .filter_map(|(line, number)| Some((comment_in(line)?, number)))
        .peekable();
    let annotated = |(id, number): (String, usize)| {
        let above =
            comments.peeking_take_while(|(_, line)| *line < number).map(|(comment, _)| comment);
        let sheet = read(&id).and_then(|mut sheet| sheet.annotate(above.collect()).map(|()| sheet));
        sheet.map_err(|error| error.at_line(number))
    };
    let mut sheets: Vec<Sheet> = ids.map(annotated).try_collect()?;
    if let Some(last) = sheets.last_mut() {
        last.comments.extend(comments.map(|(comment, _)| comment));
    }
    Ok(sheets)
}

/// Where a title or a note may be a cell, takes the reading that the hand covers: that of `flag`,
/// or else the one beside the board.
pub fn fit_to_hand(sheet: &mut Sheet, flag: Option<&str>) {
    let is_covered = |sheet: &Sheet| {
        let hand = flag.or(hand_beside(sheet)).and_then(|hand| read_hand(hand, sheet).ok());
        hand.is_some_and(|hand| 2 * hand.len() == sheet.board.cells().count())
    };
    sheet.prefer(is_covered);
    if !sheet.doubts.is_empty() && is_covered(sheet) {
        sheet.doubts.clear();
    }
}

/// The ID alone, out of a link to the puzzle or a spreadsheet's quotes.
fn id_in(line: &str) -> &str {
    let line = line.trim().trim_end_matches([',', ';']).trim_matches('"');
    line.split_once(".html#").map_or(line, |(_, id)| id)
}

fn read_id(id: &str) -> Result<Sheet> {
    let id = id.replace("%5B", "[").replace("%5D", "]").replace(char::is_whitespace, "");
    let Some((parameters, mut rest)) = id.split_once(':') else {
        bail!(
            "this is a random seed, which only Tatham's program can follow; \
             copy the game ID, which has a colon"
        );
    };
    let options = parameters.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let Ok(highest @ 1..=HIGHEST) = parameters[..parameters.len() - options.len()].parse() else {
        bail!(
            "a Dominosa ID starts with its highest number, \
             which is at least 1 and at most {HIGHEST}"
        );
    };
    if let Some(letter) = options
        .split_once('d')
        .and_then(|(_, rest)| rest.chars().next())
        .filter(|letter| !"tbhea".contains(*letter))
    {
        bail!("the Dominosa ID has the difficulty `{letter}`, which is none of t, b, h, e and a");
    }
    let (size, mut numbers, mut cells) = (dominosa_size(highest), Vec::new(), 0);
    while let Some(first) = rest.chars().next() {
        cells += 1;
        let (field, after) = match rest.strip_prefix('[') {
            Some(inner) => inner.split_once(']').unwrap_or((rest, "")),
            None => rest.split_at(first.len_utf8()),
        };
        match field.parse::<usize>() {
            Ok(number) if number <= highest => {
                numbers.extend((cells <= size.area()).then_some(number))
            }
            _ => {
                let shown = field.chars().take(12).collect::<String>();
                bail!(
                    "cell {cells} of the Dominosa ID is `{shown}`, not a number from 0 to {highest}"
                )
            }
        }
        rest = after;
    }
    if cells != size.area() {
        bail!("a Dominosa ID for {highest} has {} cells, and this one has {cells}", size.area());
    }
    let uses = numbers.iter().copied().counts();
    if let Some(number) = (0..=highest).find(|number| uses.get(number) != Some(&size.width)) {
        let times = uses.get(&number).unwrap_or(&0);
        bail!(
            "a Dominosa ID for {highest} has each number {} times, \
             and {number} is there {times} times",
            size.width
        );
    }
    let names = (0..=highest).map(|number| number.to_string()).collect_vec();
    let rows = numbers
        .chunks(size.width)
        .map(|row| row.iter().map(|&number| &names[number]).collect_vec());
    Ok(Sheet { reading: vec![READ_AS_ID.into()], ..Sheet::of_fields(&rows.collect_vec())? })
}

pub fn dominosa_size(highest: usize) -> Size {
    Size { height: highest + 1, width: highest + 2 }
}

/// The ID of a puzzle that is a full set on the right rectangle. Symbols are numbered in order.
pub fn id_of(puzzle: &Puzzle) -> Option<String> {
    let (board, symbols) = (puzzle.board.trimmed(), puzzle.board.symbols());
    let (highest, uses) =
        (symbols.len().checked_sub(1)?, board.given().map(|(_, symbol)| symbol).counts());
    let is_dominosa = highest > 0
        && board.lattice().is_square()
        && board.size() == dominosa_size(highest)
        && uses.values().all(|&uses| uses == highest + 2)
        && puzzle.hand.iter().copied().sorted().eq(Tile::full_set(&symbols));
    let cells =
        board.given().map(|(_, symbol)| match symbols.partition_point(|&other| other < symbol) {
            number @ ..10 => number.to_string(),
            number => format!("[{number}]"),
        });
    is_dominosa.then(|| format!("{highest}:{}", cells.format("")))
}

/// The hand that a comment beside the board gives.
pub fn hand_beside(sheet: &Sheet) -> Option<&str> {
    sheet.comments.iter().find_map(|comment| hand_in(comment))
}

/// The tiles that a comment gives. One such as "Hand: keep it hidden" is the designer's note.
pub fn hand_in(comment: &str) -> Option<&str> {
    let hand = value_in(comment, HAND)?;
    let words = || hand.split([' ', ',', ';']).filter(|word| !word.is_empty());
    let is_word = |word: &str| word.chars().filter(|letter| letter.is_lowercase()).count() > 2;
    // Tiles of names have a dash each, and their names have few words.
    let is_note = words().any(is_word) && 5 * hand.matches(DASHES).count() < words().count();
    (!is_note).then_some(hand)
}

/// Names are written out, since a reader may give them other symbols next time.
pub fn write_hand(hand: &[Tile], legend: &Legend) -> String {
    let name = |symbol| legend.get(&symbol).cloned().unwrap_or(symbol.to_string());
    let has_spaces = legend.values().any(|name| name.contains(' '));
    hand.iter().map(|tile| tile.symbols().map(name).join("-")).join(if has_spaces {
        ", "
    } else {
        " "
    })
}

/// Reads tiles such as `0-1`, `01` or `rose-oak`, between commas or spaces.
pub fn read_hand(text: &str, sheet: &Sheet) -> Result<Vec<Tile>> {
    let symbols = sheet.board.symbols();
    let name_of = |symbol: &char| sheet.legend.get(symbol).cloned().unwrap_or(symbol.to_string());
    let by_name: HashMap<String, char> = symbols
        .iter()
        .flat_map(|symbol| [(symbol.to_string(), *symbol), (name_of(symbol), *symbol)])
        .collect();
    let longest = by_name.keys().map(String::len).max().unwrap_or(0);
    let symbol_of = |name: &str| (name.len() <= longest).then(|| by_name.get(name).copied())?;
    let tile_of = |text: &str| {
        let is_name = symbol_of(text).is_some();
        halves(text, is_name).find_map(|[a, b]| Some(Tile::new(symbol_of(a)?, symbol_of(b)?)))
    };
    let explain = |text: &str| match halves(text, symbol_of(text).is_some())
        .flatten()
        .find(|name| symbol_of(name).is_none())
    {
        Some(name) if !name.is_empty() => Error::new(format!(
            "the tile `{text}` in the hand has the unknown symbol `{name}`; the board has {}",
            listed(symbols.iter().take(NEW_SYMBOLS.len()).map(name_of))
        )),
        _ => Error::new(format!("`{text}` in the hand is not a tile; write tiles such as 0-1,2-2")),
    };
    let mut hand = Vec::new();
    for field in text.split([',', ';']).map(str::trim) {
        let whole = tile_of(field);
        hand.extend(whole);
        for word in field.split_whitespace().filter(|_| whole.is_none()).take(MOST_CELLS + 1) {
            let tile = tile_of(word.trim_matches(['[', ']', '"'])).or_else(|| tile_of(word));
            hand.push(tile.ok_or_else(|| explain(word))?);
        }
        if hand.len() > MOST_CELLS {
            return Err(over("the hand", MOST_CELLS, "tiles"));
        }
    }
    if hand.is_empty() {
        bail!("the hand is empty; write tiles such as 0-1,2-2");
    }
    hand.sort();
    Ok(hand)
}

/// The ways to read the text as two names. A name may have a dash in it, so every dash is tried.
fn halves(text: &str, is_name: bool) -> impl Iterator<Item = [&str; 2]> {
    let text = if text.len() > LONGEST_TILE { "" } else { text };
    let dashes = text.match_indices(DASHES).map(|(at, dash)| (at, at + dash.len()));
    let bare = text.char_indices().collect_array().filter(|_| !is_name);
    let cuts = dashes.chain(bare.map(|[_, (second, _)]| (second, second)));
    cuts.map(move |(end, start)| [text[..end].trim(), text[start..].trim()])
}

#[cfg(test)]
mod tests {
    use gridproof_check::grid::Board;

    use super::*;

    fn sheet(text: &str) -> Sheet {
        read_puzzles(text, None).unwrap().remove(0)
    }

    #[test]
    fn an_id_reads_however_it_was_pasted_and_writes_back() {
        for text in [
            "1:001011",
            " 1dt:001\n011\n",
            "// mine\n\"1a:0[0]1011\",,",
            "x/dominosa.html#1:00101%5B1%5D",
        ] {
            assert_eq!(sheet(text).board, Board::of("001/011"), "{text}");
        }
        assert_eq!(read_puzzles("1:001011\n\n1:110100", None).unwrap().len(), 2);
        let cells = (0..156)
            .map(|at| at % 12)
            .map(|number| if number < 10 { number.to_string() } else { format!("[{number}]") });
        let id = format!("11:{}", cells.format(""));
        assert_eq!(id_of(&Puzzle::with_full_set(sheet(&id).board)), Some(id));
        assert_eq!(id_of(&Puzzle::with_full_set(Board::of("00/10/11"))), None);
    }

    #[test]
    fn a_malformed_id_is_refused_with_its_cause() {
        for (id, cause) in [
            ("1:00101", "line 1: a Dominosa ID for 1 has 6 cells, and this one has 5"),
            ("1:001021", "cell 5 of the Dominosa ID is `2`, not a number from 0 to 1"),
            ("1:0010[11", "cell 5 of the Dominosa ID is `[11`"),
            ("1:000011", "has each number 3 times, and 0 is there 4 times"),
            ("1dx:001011", "the difficulty `x`"),
            ("0:00", "at least 1 and at most 61"),
            ("99999999999999999999999:0", "at least 1 and at most 61"),
            ("6db#12345", "this is a random seed"),
        ] {
            let error = read_puzzles(id, None).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn hands_are_read_by_symbol_or_by_name() {
        let sheet = sheet("0,1\nforget-me-not,old oak");
        let hand = read_hand("1-0, 00 1|1; old oak - forget-me-not,[0-1]", &sheet).unwrap();
        assert_eq!(hand.iter().join(" "), "0-0 0-1 0-1 1-1 2-3");
        assert_eq!(read_hand(&write_hand(&hand, &sheet.legend), &sheet).unwrap(), hand);
        for (text, cause) in [
            ("0-9", "unknown symbol `9`"),
            ("0", "is not a tile"),
            ("0-", "`0-` in the hand is not"),
            (",", "empty"),
        ] {
            let error = read_hand(text, &sheet).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
