//! Pictures in text.

use itertools::Itertools;

use super::entry::{Entry, Look, rgb_of};
use crate::error::{Error, Result};
use crate::grid::{GAP, Sheet, read_sheets};
use crate::nonogram::rules::{Colour, Pixels, within_limits};

/// Pictures drawn as boards are: `.` or a space is the background, and each symbol a colour.
pub fn read_picture(text: &str) -> Result<Vec<Entry>> {
    let entry = |sheet: Sheet| {
        let (board, mut look) = (sheet.board, Look::default());
        within_limits(board.size()).map_err(Error::new)?;
        let symbols = board.cells().map(|cell| board.get(cell)).dedup().unique().collect_vec();
        // Without dots, the background is likely to be written as something that looks empty.
        let is_full = board.cells().count() == board.size().area();
        let blank = "0-_·□⬜".chars().find(|x| is_full && symbols.contains(x)).unwrap_or(GAP);
        let inks = symbols.into_iter().filter(|&symbol| symbol != blank).collect_vec();
        for &symbol in &inks {
            let name = sheet.legend.get(&symbol).cloned().unwrap_or(symbol.to_string());
            let rgb =
                if symbol == '#' || inks.len() == 1 { Some([0; 3]) } else { rgb_of(&name).ok() };
            look.ink(&format!("ink {name}"), symbol, rgb)?;
        }
        let colour =
            |cell| inks.iter().position(|&x| x == board.get(cell)).map_or(0, |at| at as Colour + 1);
        look.credit(
            "title",
            sheet.title.as_ref().or(sheet.comments.first()).map_or("", String::as_str),
        );
        Entry::of_picture(
            Pixels { size: board.size(), colours: board.size().cells().map(colour).collect() },
            look,
        )
    };
    let is_row = |line: &&str| !line.trim().starts_with("//") && !line.contains([',', ';', '\t']);
    let is_prose = |line: &str| {
        line.split_whitespace()
            .filter(|x| x.len() > 2 && x.chars().all(char::is_alphabetic) && x.chars().all_unique())
            .count()
            > 1
    };
    if let Some((_, number)) =
        text.lines().zip(1..).find(|(line, _)| is_row(line) && is_prose(line))
    {
        return Err(Error::new("this is neither a nonogram file of a known kind nor a picture")
            .at_line(number));
    }
    read_sheets(text)?.into_iter().map(entry).collect()
}
