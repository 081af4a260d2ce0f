//! Hands as people write them, and Simon Tatham's Dominosa IDs.

use itertools::Itertools;

use super::Puzzle;
use crate::error::{Error, Result, bail};
use crate::grid::{Legend, NEW_SYMBOLS, Sheet, Size, Tile, read_sheets};
use crate::words::listed;

/// The comment that gives a board its hand has this key.
pub const HAND: &str = "hand";
/// Beyond this there are no more letters for the numbers.
const HIGHEST: usize = 61;

/// Reads boards, or else IDs, one to a line.
pub fn read_puzzles(text: &str) -> Result<Vec<Sheet>> {
    let lines =
        text.lines().zip(1..).filter(|(x, _)| !x.trim().is_empty() && !x.trim().starts_with("//"));
    let lines = lines.collect_vec();
    // An ID starts with a number and has a colon. A row of a board could too, but hardly does.
    let is_id = |line: &str| match id_in(line).split_once([':', '#']) {
        Some((start, _)) if start.starts_with(|x: char| x.is_ascii_digit()) => {
            let is_seed = start.contains('d') && start.len() <= 4 && lines.len() == 1;
            start.chars().all(char::is_alphanumeric) && (id_in(line).contains(':') || is_seed)
        }
        _ => false,
    };
    if !lines.first().is_some_and(|(line, _)| is_id(line)) {
        return read_sheets(text);
    }
    // A long ID gets wrapped in mail, so a line without a colon continues the one before.
    let ids = lines.iter().map(|&(line, number)| (id_in(line).to_owned(), number));
    let ids =
        ids.coalesce(|a, b| if b.0.contains(':') { Err((a, b)) } else { Ok((a.0 + &b.0, a.1)) });
    ids.map(|(id, number)| read_id(&id).map_err(|error| error.at_line(number))).collect()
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
            "this is a random seed, which only Tatham's program can follow; copy the game ID, which has a colon"
        );
    };
    let options = parameters.trim_start_matches(|x: char| x.is_ascii_digit());
    let Ok(highest @ 1..=HIGHEST) = parameters[..parameters.len() - options.len()].parse() else {
        bail!(
            "a Dominosa ID starts with its highest number, which is at least 1 and at most {HIGHEST}"
        );
    };
    if let Some(letter) = options
        .split_once('d')
        .and_then(|(_, x)| x.chars().next())
        .filter(|x| !"tbhea".contains(*x))
    {
        bail!("the Dominosa ID has the difficulty `{letter}`, which is none of t, b, h, e and a");
    }
    let mut numbers = Vec::new();
    while let Some(first) = rest.chars().next() {
        let (field, after) = match rest.strip_prefix('[') {
            Some(inner) => inner.split_once(']').unwrap_or((rest, "")),
            None => rest.split_at(first.len_utf8()),
        };
        match field.parse::<usize>() {
            Ok(number) if number <= highest => numbers.push(number),
            _ => {
                let shown = field.chars().take(12).collect::<String>();
                bail!(
                    "cell {} of the Dominosa ID is `{shown}`, not a number from 0 to {highest}",
                    numbers.len() + 1
                )
            }
        }
        rest = after;
    }
    let size = dominosa_size(highest);
    if numbers.len() != size.area() {
        bail!(
            "a Dominosa ID for {highest} has {} cells, and this one has {}",
            size.area(),
            numbers.len()
        );
    }
    let uses = numbers.iter().copied().counts();
    if let Some(number) = (0..=highest).find(|number| uses.get(number) != Some(&size.width)) {
        let times = uses.get(&number).unwrap_or(&0);
        bail!(
            "a Dominosa ID for {highest} has each number {} times, and {number} is there {times} times",
            size.width
        );
    }
    Sheet::of_fields(
        &numbers
            .chunks(size.width)
            .map(|row| row.iter().map(usize::to_string).collect())
            .collect_vec(),
    )
}

pub fn dominosa_size(highest: usize) -> Size {
    Size { height: highest + 1, width: highest + 2 }
}

/// The ID of a puzzle that is a full set on the right rectangle. Symbols are numbered in order.
pub fn id_of(puzzle: &Puzzle) -> Option<String> {
    let (board, symbols) = (puzzle.board.trimmed(), puzzle.board.symbols());
    let (highest, uses) = (symbols.len().checked_sub(1)?, board.given().map(|x| x.1).counts());
    let is_dominosa = highest > 0
        && board.size() == dominosa_size(highest)
        && uses.values().all(|&uses| uses == highest + 2)
        && puzzle.hand.iter().copied().sorted().eq(Tile::full_set(&symbols));
    let cells = board.given().map(|(_, symbol)| match symbols.partition_point(|&x| x < symbol) {
        number @ ..10 => number.to_string(),
        number => format!("[{number}]"),
    });
    is_dominosa.then(|| format!("{highest}:{}", cells.format("")))
}

/// The hand that a comment beside the board gives.
pub fn hand_beside(sheet: &Sheet) -> Option<&str> {
    sheet.comment(HAND)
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
    let symbol_of = |name: &str| {
        let name = name.trim();
        let as_itself = || name.chars().exactly_one().ok().filter(|x| symbols.contains(x));
        symbols.iter().copied().find(|symbol| name_of(symbol) == name).or_else(as_itself)
    };
    // A name may have a dash in it, so every dash is tried.
    let halves = |text: &'_ str| -> Vec<(String, String)> {
        let dashes = text
            .match_indices(['-', '–', '|', ':', '/'])
            .map(|(at, x)| (&text[..at], &text[at + x.len()..]));
        let bare = text.chars().collect_array().filter(|_| symbol_of(text).is_none());
        let bare = bare.map(|[a, b]: [char; 2]| (a.to_string(), b.to_string()));
        dashes.map(|(a, b)| (a.trim().to_owned(), b.trim().to_owned())).chain(bare).collect()
    };
    let tile_of = |text: &str| {
        halves(text).iter().find_map(|(a, b)| Some(Tile::new(symbol_of(a)?, symbol_of(b)?)))
    };
    let explain = |text: &str| match halves(text)
        .into_iter()
        .flat_map(|(a, b)| [a, b])
        .find(|x| symbol_of(x).is_none())
    {
        Some(name) if !name.is_empty() => Error::new(format!(
            "the tile `{text}` in the hand has the unknown symbol `{name}`; the board has {}",
            listed(symbols.iter().take(NEW_SYMBOLS.len()).map(name_of))
        )),
        _ => Error::new(format!("`{text}` in the hand is not a tile; write tiles such as 0-1,2-2")),
    };
    let mut hand = Vec::new();
    for field in text.split([',', ';']).map(str::trim) {
        if let Some(tile) = tile_of(field) {
            hand.push(tile);
            continue;
        }
        for word in field.split_whitespace() {
            hand.push(
                tile_of(word.trim_matches(['[', ']', '"']))
                    .or(tile_of(word))
                    .ok_or_else(|| explain(word))?,
            );
        }
    }
    if hand.is_empty() {
        bail!("the hand is empty; write tiles such as 0-1,2-2");
    }
    hand.sort();
    Ok(hand)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Board;

    fn sheet(text: &str) -> Sheet {
        read_puzzles(text).unwrap().remove(0)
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
        assert_eq!(read_puzzles("1:001011\n\n1:110100").unwrap().len(), 2);
        let cells =
            (0..156).map(|x| x % 12).map(|x| if x < 10 { x.to_string() } else { format!("[{x}]") });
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
            let error = read_puzzles(id).unwrap_err().to_string();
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
