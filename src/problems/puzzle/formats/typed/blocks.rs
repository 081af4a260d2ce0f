//! Telling rows from titles, headings and drawn lines, and gathering them into blocks.

use gridproof_check::rules::tree::{Declaration, Kind, Type};

use super::Slot;
use super::rows::{Line, SEPARATORS};
use super::sections::comment_in;
use crate::base::error::{Error, Result};
use crate::base::words::listed;
use crate::problems::puzzle::genre::Genre;

/// The heading of values that are no givens. It may have the name of an unknown after it.
pub const SAVED: [&str; 3] = ["solution", "answer", "progress"];

#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub layer: &'a Declaration,
    pub is_saved: bool,
}

#[derive(Clone, Default)]
pub struct Block<'a> {
    pub heading: Option<Heading<'a>>,
    /// The first comment or title above it.
    pub title: Option<String>,
    pub starts_puzzle: bool,
    pub rows: Vec<Line<'a>>,
}

impl Block<'_> {
    pub fn is_saved(&self) -> bool {
        self.heading.is_some_and(|heading| heading.is_saved)
    }

    pub fn first_line(&self) -> usize {
        self.rows.first().map_or(1, |row| row.number)
    }
}

enum Role<'a> {
    Gap,
    /// A line of a frame or between boxes.
    Drawn,
    Comment(&'a str),
    Title(&'a str),
    /// With what follows it in its line.
    Heading(Heading<'a>, &'a str),
    Row(Line<'a>),
}

struct Reader<'a> {
    genre: &'a Genre,
    /// Some row has `.`, so a row with nothing in it is no part of a grid.
    has_dots: bool,
    /// Some row has `-` for an empty cell, so a row of them is no drawn line.
    has_dashes: bool,
}

pub fn split<'a>(lines: &[Line<'a>], genre: &'a Genre, slots: &[Slot]) -> Result<Vec<Block<'a>>> {
    let has = |sign: char| {
        let mut rows = lines.iter().filter(|it| comment_in(it.text).is_none() && !it.is_wording());
        // A spreadsheet may write 6 as 6.0.
        let has_sign = |row: &Line| {
            let is_field = |field: &str| field.contains(sign) && field.parse::<f64>().is_err();
            row.text.split(SEPARATORS).any(is_field)
                || (!row.is_of_table() && row.text.contains(sign))
        };
        rows.any(|row| has_sign(row) && row.text.contains(char::is_alphanumeric))
    };
    let reader = Reader { genre, has_dots: has('.'), has_dashes: has('-') };
    let (mut blocks, mut open) = (Vec::new(), Block::default());
    let mut close = |open: &mut Block<'a>| {
        if !open.rows.is_empty() {
            blocks.push(std::mem::take(open));
        }
    };
    for (at, line) in lines.iter().enumerate() {
        match reader.role(*line)? {
            Role::Drawn => {}
            Role::Row(row) => open.rows.push(row),
            Role::Gap => close(&mut open),
            Role::Comment(text) => {
                close(&mut open);
                open.title = open.title.or((!text.is_empty()).then(|| text.into()));
            }
            Role::Title(text) => {
                let has_rooms = slots.first().is_some_and(|it| matches!(it[0].kind, Kind::Regions));
                ensure_no_row(line, open.rows.last().or(lines.get(at + 1)), has_rooms)?;
                close(&mut open);
                (open.title, open.starts_puzzle) = (open.title.or(Some(text.into())), true);
            }
            Role::Heading(heading, value) => {
                close(&mut open);
                open.heading = Some(heading);
                if !value.is_empty() {
                    // Above a grid or under a title, it belongs to the puzzle that follows.
                    let follows_gap = at > 0 && lines[at - 1].text.trim().is_empty();
                    let next = lines.get(at + 1).map(|next| reader.role(*next)).transpose()?;
                    let is_above = follows_gap && matches!(next, Some(Role::Row(_)));
                    open.starts_puzzle |=
                        heading.layer.is_on_board && (is_above || open.title.is_some());
                    open.rows.push(Line { text: value, number: line.number });
                    close(&mut open);
                }
            }
        }
    }
    if let Some(heading) = open.heading.filter(|_| open.rows.is_empty()) {
        let cause = format!("the text is cut off: no rows follow `{}`", heading.layer.name);
        return Err(Error::new(cause).at_line(lines.last().map_or(1, |line| line.number)));
    }
    close(&mut open);
    Ok(blocks)
}

/// The letters of rooms may happen to look like a word, and a row may have a word by mistake.
fn ensure_no_row(line: &Line, neighbour: Option<&Line>, has_rooms: bool) -> Result<()> {
    let Some(neighbour) = neighbour else { return Ok(()) };
    let length = |line: &Line| line.text.trim().chars().count();
    let fields = line.rough_fields();
    let short = fields.iter().filter(|field| field.chars().count() <= 2).count();
    let is_one_word = !line.text.trim().contains(' ');
    let cause = if has_rooms && is_one_word && length(neighbour) == length(line) {
        "this may be a title or a row; start a title with //, or put spaces between the fields"
    } else if fields.len() == neighbour.rough_fields().len()
        && 2 * short > fields.len()
        && fields[1..].iter().any(|field| !field.is_empty())
    {
        "this may be a title, or a row with a word in it; start a title with //"
    } else {
        return Ok(());
    };
    Err(Error::new(cause).at_line(line.number))
}

/// An empty line inside a grid would make several puzzles of it. A lone row gives that away.
pub fn lone_row<'a>(blocks: &[Block<'a>]) -> Option<Line<'a>> {
    let is_bare = |it: &Block| it.heading.is_none() && it.title.is_none();
    let is_on_board = |it: &Block| it.heading.is_some_and(|heading| heading.layer.is_on_board);
    let pairs = blocks.windows(2).filter(|pair| is_bare(&pair[1]) && !is_on_board(&pair[0]));
    pairs.flatten().find(|block| block.rows.len() == 1).map(|block| block.rows[0])
}

impl<'a> Reader<'a> {
    fn role(&self, line: Line<'a>) -> Result<Role<'a>> {
        let text =
            line.text.trim_matches(|it: char| it.is_whitespace() || SEPARATORS.contains(&it));
        if let Some(comment) = comment_in(text) {
            return Ok(self.heading(comment).unwrap_or(Role::Comment(comment)));
        } else if line.is_empty_row() && !self.has_dots {
            return Ok(Role::Row(line));
        } else if text.is_empty()
            || line.is_empty_row()
            || text.starts_with("```")
            || text == "sep="
        {
            return Ok(Role::Gap);
        }
        let row = Line { text: line.text.split(" //").next().unwrap_or_default(), ..line };
        let text = row.text.trim().trim_matches(SEPARATORS).trim_matches('"');
        // The .sdk files of Sudoku programs have `#A author` and `[Puzzle]`.
        let is_remark = text.starts_with('#') && (row.is_wording() || super::is_sudoku(self.genre));
        Ok(match self.heading(text.trim_start_matches(['#', ' '])) {
            Some(heading) => heading,
            None if is_remark => Role::Comment(text.split_once(' ').map_or("", |it| it.1.trim())),
            None if text.eq_ignore_ascii_case("[puzzle]") => Role::Gap,
            None if self.is_drawn(text) => Role::Drawn,
            None if super::is_sudoku(self.genre) && super::sudoku::has_whole(text) => {
                Role::Row(row)
            }
            None if self.is_misnamed(text) => {
                return Err(self.no_such_layer(text).at_line(line.number));
            }
            None if row.is_wording() => Role::Title(text),
            None => Role::Row(row),
        })
    }

    fn is_drawn(&self, text: &str) -> bool {
        let is_box_drawing = |sign: char| ('\u{2500}'..'\u{2580}').contains(&sign);
        let is_stroke = |sign: char| "-+=|!*:.' ".contains(sign) || is_box_drawing(sign);
        let is_level = ["-+", "+-", "==", "─", "━", "═"].iter().any(|it| text.contains(it));
        text.chars().all(is_stroke) && (is_level || (text.contains("--") && !self.has_dashes))
    }

    /// Such as `room`, `Rooms:`, `given room`, `solution shaded:` and `quota: 2`.
    fn heading(&self, text: &'a str) -> Option<Role<'a>> {
        let (name, value) = text.split_once([':', '=']).unwrap_or((text, ""));
        let name = name.trim().trim_matches(['[', ']']).to_lowercase();
        let layers = &self.genre.rules.layers;
        let named = |word: &str| {
            layers.iter().find(|it| it.name == word || word.strip_suffix('s') == Some(&it.name))
        };
        let is_unknown = |layer: &&Declaration| matches!(layer.kind, Kind::Unknown);
        let is_truth = |layer: &Declaration| layer.value_type == Type::Truth;
        let (layer, is_saved) = match name.split_whitespace().collect::<Vec<_>>()[..] {
            [word] if SAVED.contains(&word) => (layers.iter().find(is_unknown)?, true),
            [word, name] if SAVED.contains(&word) => (named(name).filter(is_unknown)?, true),
            // Such as `stars: 2`.
            [name]
                if !value.trim().is_empty()
                    && named(name).filter(is_unknown).is_some_and(is_truth) =>
            {
                (layers.iter().find(|layer| layer.is_on_board)?, false)
            }
            [name] | ["given", name] => (named(name)?, false),
            _ => return None,
        };
        Some(Role::Heading(Heading { layer, is_saved }, value.trim()))
    }

    /// One word and a colon, alone or with a number, is meant as a heading.
    fn is_misnamed(&self, text: &str) -> bool {
        text.split_once(':').is_some_and(|(name, value)| {
            name.len() > 2
                && name.chars().all(char::is_alphabetic)
                && value.trim().chars().all(|it| it.is_ascii_digit())
        })
    }

    fn no_such_layer(&self, text: &str) -> Error {
        let names = listed(self.genre.rules.layers.iter().map(|it| format!("`{}`", it.name)));
        Error::new(format!("`{text}` names no layer; those of {} are {names}", self.genre.name))
            .adding("a variant's layers need its --rule, and a title can start with //")
    }
}
