//! What a text seems to be, so that a reader can name a file that it refuses.

use std::fmt;

use gridproof_check::grid::Lattice;
use itertools::Itertools;

use crate::base::error::{Error, Result};
use crate::io::boards::{Sheet, ensure_squares, has_board, read_json, read_sheets};
use crate::io::kind::{FileKind, FormatTest};
use crate::io::links::Link;

/// The start of a file tells what it is. In bytes.
const LONGEST_SAMPLE: usize = 1 << 16;
/// Bare clues show only once they are read whole, which is not worth it for a longer text.
const LONGEST_CLUES: usize = 1 << 20;

#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    /// A link in the form of puzz.link, with its genre.
    PuzzleLink(String),
    /// A link to one of Simon Tatham's puzzles, with the game.
    GameLink(String),
    /// A link or an ID that holds a random seed, and no puzzle.
    Seed,
    OtherLink,
    /// A pzprv3 file, with its genre.
    Pzpr(String),
    /// A game that Simon Tatham's collection saved, with the game.
    SavedGame(String),
    Json,
    /// With the name of the outermost element.
    Xml(String),
    Model,
    /// A formula for an outside solver.
    Formula,
    Pdf,
    /// A PBM, PGM or PPM image that is written in digits.
    TextImage,
    Prose,
    /// Rows with the bars of a drawn table, or the brackets of a list in a program.
    MarkedUpRows,
    NonogramClues,
    DominosaId,
    /// A format that only one of gridproof's own kinds has, with what it is called.
    Format(&'static FileKind, &'static str),
    /// A grid of one of gridproof's own kinds.
    Grid(&'static FileKind),
}

impl Content {
    /// What the text is, if it is not a plain grid of characters or a table.
    pub fn marked(text: &str) -> Option<Content> {
        let lines = first_lines(text);
        let first = lines.first()?.trim_end_matches([',', ';']).trim_matches('"');
        link(first)
            .or_else(|| saved_file(&lines))
            .or_else(|| document(&lines))
            .or_else(|| id(first))
            .or_else(|| Content::own_format(text, |kind| kind.format_by_look))
            .or_else(|| is_prose(&lines).then_some(Content::Prose))
    }

    /// As [`Content::marked`], with the formats that show only once they are read.
    pub fn identified(text: &str) -> Option<Content> {
        // A board may have the colons or digits that mark such a format.
        let mut rows = sample_of(text).lines().map(str::trim).filter(|line| !is_filler(line));
        let is_drawing = rows.clone().nth(2).is_some()
            && rows.clone().all(|row| !row.contains([' ', '/']))
            && rows.by_ref().map(|row| row.chars().count()).all_equal();
        match Content::marked(text) {
            Some(Content::Seed) => Some(Content::Seed),
            marked => (!is_drawing && text.len() <= LONGEST_CLUES)
                .then(|| Content::own_format(text, |kind| kind.format_by_reading))
                .flatten()
                .or(marked)
                .or_else(|| marked_up_rows(text)),
        }
    }

    fn own_format(text: &str, test: fn(&FileKind) -> FormatTest) -> Option<Content> {
        FileKind::all().find_map(|kind| Some(Content::Format(kind, test(kind)(text)?)))
    }

    /// As [`Content::identified`], with the grids that show clear signs of their kind.
    fn recognised(text: &str) -> Option<Content> {
        Content::identified(text).or_else(|| {
            let sheets = read_sheets(sample_of(text)).ok()?;
            FileKind::shown_by(&sheets[0]).map(Content::Grid)
        })
    }

    /// Adds to a reader's error what the text seems to be, unless that `is_own` format.
    pub fn explain(text: &str, error: Error, is_own: impl Fn(&Content) -> bool) -> Error {
        match Content::recognised(text).filter(|content| !is_own(content)) {
            Some(content) => content.added_to(error),
            None => error,
        }
    }

    pub fn added_to(&self, error: Error) -> Error {
        let error = error.adding(&format!("the file seems to be {self}"));
        self.advice().iter().fold(error, |error, advice| error.adding(advice))
    }

    /// The kind of puzzle, if gridproof has a reader for it.
    pub fn kind(&self) -> Option<&'static FileKind> {
        if let Content::PuzzleLink(genre) | Content::Pzpr(genre) = self
            && let Some(kind) = FileKind::all().find(|kind| (kind.has_genre)(genre))
        {
            return Some(kind);
        }
        match self {
            Content::PuzzleLink(name) | Content::GameLink(name) => match name.as_str() {
                "nonogram" | "pattern" => FileKind::named("nonogram"),
                "dominosa" => FileKind::named("domino"),
                _ => None,
            },
            Content::NonogramClues | Content::TextImage => FileKind::named("nonogram"),
            Content::DominosaId => FileKind::named("domino"),
            Content::Format(kind, _) | Content::Grid(kind) => Some(kind),
            _ => None,
        }
    }

    /// The error of a reader that was given this, and wanted such a thing as "a nonogram".
    pub fn refusal(&self, wanted: &str) -> Error {
        let advice = self.advice().map(|advice| format!("; {advice}")).unwrap_or_default();
        Error::new(format!("this seems to be {self}, not {wanted}{advice}"))
    }

    /// The command that reads it, or else what to do.
    pub fn advice(&self) -> Option<String> {
        let command = match (self, self.kind()) {
            (Content::Seed, _) => {
                return Some("copy the game ID, which has a colon, from Tatham's program".into());
            }
            (Content::SavedGame(game), _) if ["Dominosa", "Pattern"].contains(&game.as_str()) => {
                return Some("copy the game ID from Tatham's program".into());
            }
            (Content::Prose, _) => return Some("start each line of a note with //".into()),
            (Content::MarkedUpRows, _) => return Some("delete those, and keep the cells".into()),
            (Content::Model, _) => "run",
            (_, Some(kind)) => kind.command,
            (_, None) => return None,
        };
        Some(format!("`gridproof {command}` reads it"))
    }
}

impl FileKind {
    /// Reads the grids of a kind that has grids.
    pub fn sheets(&self, text: &str) -> Result<Vec<Sheet>> {
        self.sheets_on(text, None)
    }

    /// The same, with the lattice of `--lattice`, which the text must not contradict.
    pub fn sheets_on(&self, text: &str, flag: Option<Lattice>) -> Result<Vec<Sheet>> {
        if self.is_board && has_board(text) {
            return read_json(text, flag);
        }
        self.read_text(text, |text| (self.grids)(text, flag))
    }

    /// Reads a text of this kind, and refuses any other by name.
    pub fn read_text<T>(&self, text: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        match Content::identified(text) {
            Some(content) if content.kind() != Some(self) => Err(content.refusal(self.noun)),
            _ => self.ensure_lattice(text).and_then(|()| read(text)).map_err(|error| {
                Content::explain(text, error, |content| {
                    content.kind().is_some_and(|kind| self.takes(kind))
                })
            }),
        }
    }

    /// Refuses a text that names a lattice which this kind cannot be on.
    fn ensure_lattice(&self, text: &str) -> Result<()> {
        if self.is_board { Ok(()) } else { ensure_squares(text, self.noun) }
    }

    /// Adds to the error about a level what it seems to be instead.
    pub fn explain(&self, sheet: &Sheet, error: Error) -> Error {
        // `ensure_board` has named what is no board.
        match FileKind::shown_by(sheet).filter(|&kind| kind != self && !self.is_board) {
            Some(kind) => Content::Grid(kind).added_to(error),
            None => error,
        }
    }

    /// Refuses a level, whose letters would pass for the symbols of a board.
    pub fn ensure_board(sheet: &Sheet) -> Result<()> {
        match FileKind::shown_by(sheet).filter(|kind| !kind.is_board) {
            Some(kind) => Err(Content::Grid(kind).refusal("a board")),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Content {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Content::PuzzleLink(genre) => write!(out, "a puzz.link link of the genre `{genre}`"),
            Content::GameLink(game) => write!(out, "a link to Tatham's game `{game}`"),
            Content::Seed => out.write_str("a random seed for one of Tatham's games"),
            Content::OtherLink => out.write_str("a link to a web page"),
            Content::Pzpr(genre) => write!(out, "a pzprv3 file of the genre `{genre}`"),
            Content::SavedGame(game) => write!(out, "a saved game of Tatham's `{game}`"),
            Content::Json => out.write_str("JSON"),
            Content::Xml(root) if root == "svg" => out.write_str("an SVG drawing"),
            Content::Xml(root) if root == "html" => out.write_str("a web page"),
            Content::Xml(root) => write!(out, "XML that starts with `<{root}>`"),
            Content::Model => out.write_str("a model file"),
            Content::Formula => out.write_str("a formula for a solver"),
            Content::Pdf => out.write_str("a PDF document"),
            Content::TextImage => out.write_str("an image"),
            Content::MarkedUpRows => out.write_str("a table with bars or brackets"),
            Content::Prose => out.write_str("prose"),
            Content::NonogramClues => out.write_str("the clues of a nonogram"),
            Content::DominosaId => out.write_str("a Dominosa ID"),
            Content::Format(_, name) => out.write_str(name),
            Content::Grid(kind) => out.write_str(kind.noun),
        }
    }
}

/// A blank line, a comment, or a fence round text from a chat or wiki.
pub fn is_filler(line: &str) -> bool {
    line.is_empty() || ["//", "\"//", "```"].iter().any(|start| line.starts_with(start))
}

/// The lines at the start of a text that are neither blank nor comments.
pub fn first_lines(text: &str) -> Vec<&str> {
    sample_of(text).lines().map(str::trim).filter(|line| !is_filler(line)).collect()
}

fn sample_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_SAMPLE)]
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

fn link(line: &str) -> Option<Content> {
    let line = line.trim_matches(['<', '>']);
    let is_link = ["http://", "https://", "file://", "www.", "puzz.link/", "pzv.jp/"]
        .iter()
        .any(|start| line.starts_with(start));
    if let Some((page, id)) = line.split_once(".html#").filter(|(_, id)| starts_with_digit(id)) {
        let game = page.rsplit('/').next().unwrap_or_default().to_lowercase();
        let is_seed = id.contains('#') || id.contains("%23");
        return Some(if is_seed { Content::Seed } else { Content::GameLink(game) });
    }
    match Link::split(line) {
        Some(link) if is_link => Some(Content::PuzzleLink(link.genre.to_lowercase())),
        _ => is_link.then_some(Content::OtherLink),
    }
}

/// The files of other puzzle programs.
fn saved_file(lines: &[&str]) -> Option<Content> {
    if lines[0].starts_with("pzprv3") {
        let genre = lines[0].split('/').nth(1).or(lines.get(1).copied());
        Some(Content::Pzpr(genre.unwrap_or_default().into()))
    } else if lines[0].starts_with("SAVEFILE:") {
        let game = lines.iter().find(|line| line.starts_with("GAME"));
        let game = game.and_then(|line| line.rsplit(':').next());
        Some(Content::SavedGame(game.unwrap_or_default().into()))
    } else {
        None
    }
}

/// Formats that are not made for puzzles.
fn document(lines: &[&str]) -> Option<Content> {
    let has = |start: &str| lines.iter().any(|line| line.starts_with(start));
    let is_model = |line: &&str| {
        line.split_once('=').is_some_and(|(key, _)| key.trim().trim_matches('"') == "problem")
    };
    if lines[0].starts_with("%PDF-") {
        Some(Content::Pdf)
    } else if ["P1", "P2", "P3"].contains(&lines[0]) && lines.len() > 2 && lines[1].contains(' ') {
        Some(Content::TextImage)
    } else if let Some(root) = root_element(lines) {
        let is_nonogram =
            ["puzzle", "puzzleset"].contains(&root.as_str()) && has_puzzle_elements(lines);
        Some(if is_nonogram { Content::NonogramClues } else { Content::Xml(root) })
    } else if is_json(lines) {
        Some(Content::Json)
    } else if lines.iter().any(is_model) {
        Some(Content::Model)
    } else if has("p cnf ") || has("Subject To") || lines[0].contains("gridproof model") {
        Some(Content::Formula)
    } else {
        None
    }
}

fn has_puzzle_elements(lines: &[&str]) -> bool {
    lines.iter().any(|line| line.contains("<clues") || line.contains("<solution"))
}

/// A row of a board may start with `<` too, but has no tag that is closed.
fn root_element(lines: &[&str]) -> Option<String> {
    let is_closed = lines.last()?.ends_with('>')
        && lines.iter().any(|line| line.contains("</") || line.contains("/>"));
    let is_declared =
        ["<?xml", "<!DOCTYPE", "<svg "].iter().any(|start| lines[0].starts_with(start));
    if !lines[0].starts_with('<') || !(is_closed || is_declared) {
        return None;
    }
    let tags = lines.iter().flat_map(|line| line.split('<').skip(1));
    let mut names = tags.filter_map(|tag| tag.split([' ', '>', '/']).next());
    let is_name = |name: &&str| name.starts_with(char::is_alphabetic);
    names.find(is_name).map(str::to_lowercase)
}

fn is_json(lines: &[&str]) -> bool {
    let marks = lines.iter().flat_map(|line| line.chars()).filter(|mark| !mark.is_whitespace());
    let start: String = marks.take(2).collect();
    let is_list = lines[0].starts_with('[')
        && lines.iter().any(|line| line.contains(','))
        && serde_json::from_str::<serde::de::IgnoredAny>(&lines.concat()).is_ok();
    is_list || ["{\"", "[{"].contains(&start.as_str())
}

/// Tatham's IDs start with a size, such as `6db` or `5x5`, before a colon or a seed.
fn id(line: &str) -> Option<Content> {
    let (parameters, rest) = line.split_once([':', '#'])?;
    if !starts_with_digit(parameters) || !parameters.chars().all(char::is_alphanumeric) {
        return None;
    }
    if !line.contains(':') {
        // A row of a board may have digits and blanks too.
        let has_size = parameters.contains(['x', 'd']) && parameters.len() <= 7;
        let is_seed = has_size && rest.len() > 3 && rest.bytes().all(|byte| byte.is_ascii_digit());
        is_seed.then_some(Content::Seed)
    } else if rest.contains('/') {
        Some(Content::NonogramClues)
    } else {
        (!parameters.contains('x')).then_some(Content::DominosaId)
    }
}

fn marked_up_rows(text: &str) -> Option<Content> {
    let lines = || text.lines().map(str::trim).filter(|line| !is_filler(line));
    let is_barred = |line: &str| line.starts_with(['|', '+']) && line.ends_with(['|', '+']);
    let is_listed = |line: &str| {
        line.starts_with(['[', '(', '{'])
            && line.trim_end_matches([',', ';']).ends_with([']', ')', '}'])
    };
    let is_marked_up = (lines().all(is_barred) && lines().any(|line| line.contains(" | ")))
        || (lines().all(is_listed)
            && lines()
                .any(|line| line.contains([',', ' ']) && line.contains(char::is_alphanumeric)));
    is_marked_up.then_some(Content::MarkedUpRows)
}

/// Words differ from a board of letters: they use many letters, a third of them vowels, from all
/// over the alphabet. And they differ from a table, whose names recur or stand in columns.
fn is_prose(lines: &[&str]) -> bool {
    let marks = || lines.iter().flat_map(|line| line.chars()).filter(|mark| *mark != ' ');
    let letters = marks().filter(|mark| mark.is_lowercase()).collect_vec();
    let different = letters.iter().copied().sorted().dedup().collect_vec();
    let vowels = letters.iter().filter(|letter| !letter.is_ascii() || "aeiou".contains(**letter));
    let doubled = letters.iter().tuple_windows().filter(|(left, right)| left == right);
    let is_start_of_alphabet = different.iter().copied().eq(('a'..='z').take(different.len()));
    let is_drawn =
        |line: &&str| line.starts_with('.') || line.contains("##") || line.contains('\t');
    let dividers = lines.iter().map(|line| line.matches([',', ';']).count());
    let is_table = match dividers.clone().all_equal_value() {
        Ok(dividers) if dividers > 0 && lines.len() > 1 => true,
        _ => {
            let fields = lines.iter().flat_map(|line| line.split([',', ';'])).map(str::trim);
            let words = fields.clone().flat_map(str::split_whitespace).count();
            dividers.sum::<usize>() > 0 && words < 3 * fields.count()
        }
    };
    let is_rectangle = lines.iter().all(|line| !line.contains(' '))
        && lines.iter().map(|line| line.chars().count()).all_equal();
    let is_spaced =
        lines.iter().flat_map(|line| line.split(' ')).all(|word| word.chars().count() < 2);
    letters.len() >= 8
        && 3 * letters.len() >= 2 * marks().count()
        && (different.len() >= 10 || 2 * different.len() > letters.len())
        && 4 * vowels.count() >= letters.len()
        && 5 * doubled.count() <= letters.len()
        && !(is_start_of_alphabet && different.len() < 26)
        && !(is_table || is_rectangle || is_spaced || lines.iter().any(is_drawn))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_formats_are_named() {
        for (text, name) in [
            ("https://puzz.link/p?slither/3/3/cb1a", "a puzz.link link of the genre `slither`"),
            ("http://pzv.jp/p.html?nonogram_edit/1/1/11", "the clues of a nonogram"),
            ("https://example.org/loopy.html#2x2t0:a2b", "a link to Tatham's game `loopy`"),
            ("https://example.org/pattern.html#5x5%23777", "a random seed"),
            ("6db#777123", "a random seed"),
            ("https://example.org/", "a link to a web page"),
            ("pzprv3.1\nakari\n1\n1\n.", "a pzprv3 file of the genre `akari`"),
            ("SAVEFILE:41:x\nGAME    :3:Net", "a saved game of Tatham's `Net`"),
            ("{\n \"a\": 1}", "JSON"),
            ("[[0, 1],\n [1, 0]]", "JSON"),
            ("<?xml version=\"1.0\"?>\n<svg/>", "an SVG drawing"),
            ("<list><item/></list>", "XML that starts with `<list>`"),
            ("# Mine\nproblem = \"shape find\"", "a model file"),
            ("c mine\np cnf 1 1\n1 0", "a formula"),
            ("Here is the board, as I promised.\nTell me what you think", "prose"),
            ("flour\nbutter\nsix plums", "prose"),
            ("2x1:1/1/2", "the clues of a nonogram"),
            ("1:001011", "a Dominosa ID"),
        ] {
            let named = Content::identified(text).unwrap().to_string();
            assert!(named.starts_with(name), "{text}: {named}");
        }
    }

    #[test]
    fn boards_are_not_taken_for_other_formats() {
        for text in [
            " abc\nde fa\n gbe",
            "<>^\nv<>",
            "[]\n{}",
            "1#2\n##3",
            "Garden\nrose,old oak\nlily,iris",
            "q w e r t\ny u i o p",
            "aabb\ncdde\ncffe\ng  h",
        ] {
            assert_eq!(Content::marked(text), None, "{text}");
        }
    }
}
