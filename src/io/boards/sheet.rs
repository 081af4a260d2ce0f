//! A board as a file holds it, with its title and the names of its symbols; and writing one.

use std::collections::BTreeMap;

use gridproof_check::grid::{BLANK, Board, Cell, GAP, LATTICE_LINE, Lattice, NEW_SYMBOLS};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_segmentation::UnicodeSegmentation;

use super::margins::Table;
use super::placing::is_staggered;
use super::table::Row;
use crate::base::error::{Error, Result, bail};
use crate::base::words::{counted, listed, printable};
use crate::io::limits::{LONGEST_TITLE, ensure_short, over};

/// Each cell of the largest shape may have its own.
const MOST_SYMBOLS: usize = 4000;

/// The name behind each symbol that stands for more than one character.
pub type Legend = BTreeMap<char, String>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sheet {
    pub board: Board,
    pub legend: Legend,
    pub title: Option<String>,
    /// The `//` lines around the board, without the slashes.
    pub comments: Vec<String>,
    /// Anything that the reader had to guess.
    pub remarks: Vec<String>,
    /// How the file was read, a few words to each point.
    pub reading: Vec<String>,
    /// The fields at the edge of a table that were read as cells, and may be none.
    pub doubts: Vec<String>,
    /// The same lines with another choice of titles and notes, the likeliest first.
    pub other_readings: Vec<Sheet>,
}

/// The number of symbols whose domino set covers exactly so many cells.
pub fn set_covering(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|symbols| symbols * (symbols + 1) == cells)
}

impl Sheet {
    pub fn of(board: Board) -> Self {
        Sheet {
            board,
            legend: Legend::new(),
            title: None,
            comments: vec![],
            remarks: vec![],
            reading: vec![],
            doubts: vec![],
            other_readings: vec![],
        }
    }

    /// Makes a board of fields, giving each longer name a symbol that is not in use.
    pub fn of_fields(rows: &[Vec<impl AsRef<str>>]) -> Result<Self> {
        let single = |field: &str| field.chars().exactly_one().ok();
        let mut seen = FxHashSet::default();
        let fields = rows.iter().flatten().map(AsRef::as_ref).filter(|field| !field.is_empty());
        let (symbols, mut names): (Vec<&str>, Vec<&str>) = fields
            .filter(|field| seen.insert(*field))
            .take(MOST_SYMBOLS + 1)
            .partition(|field| single(field).is_some());
        if seen.len() > MOST_SYMBOLS {
            return Err(over("the board", MOST_SYMBOLS, "different symbols"));
        }
        let spare = NEW_SYMBOLS.chars().chain('a'..='z');
        let spare = spare.filter(|symbol| !seen.contains(&*symbol.encode_utf8(&mut [0; 4])));
        let spare = spare.take(names.len()).collect_vec();
        if spare.len() < names.len() {
            return Err(over("the board", spare.len(), "different names"));
        }
        let remarks = look_alikes(&symbols, &names);
        // Numbers go by value, so that 10, 11 and 12 become A, B and C.
        names.sort_by_key(|name| (name.parse::<u32>().unwrap_or(u32::MAX), *name));
        let named: FxHashMap<&str, char> = names.into_iter().zip(spare).collect();
        let square = |field: &str| single(field).or_else(|| named.get(field).copied());
        let rows =
            rows.iter().map(|row| row.iter().map(|field| square(field.as_ref()).unwrap_or(GAP)));
        let board =
            Board::from_rows(&rows.map(Vec::from_iter).collect_vec()).map_err(Error::new)?;
        let legend = named.iter().map(|(name, symbol)| (*symbol, name.to_string())).collect();
        Ok(Sheet { legend, remarks, ..Sheet::of(board) })
    }

    /// Changes to the first other reading that fits, unless this one does.
    pub fn prefer(&mut self, fits: impl Fn(&Sheet) -> bool) {
        if !self.other_readings.is_empty()
            && !fits(self)
            && let Some(at) = self.other_readings.iter().position(fits)
        {
            let mut others = std::mem::take(&mut self.other_readings);
            let fitting = others.remove(at);
            others.insert(0, std::mem::replace(self, fitting));
            self.other_readings = others;
        }
    }

    /// Refuses a board that no domino set fits, if some of its cells may be notes.
    pub fn ensure_no_doubt(&self) -> Result<()> {
        let cells = self.board.cells().count();
        if self.doubts.is_empty() || set_covering(cells).is_some() {
            return Ok(());
        }
        let doubts = self.doubts.join("; ");
        bail!("no domino set covers exactly {cells} cells: {doubts}; delete any such note")
    }

    /// Puts what the board was read as, such as "a shape", before the rest of the reading.
    pub fn read_as(&mut self, noun: &str) {
        let (cells, symbols) = (self.board.cells().count(), self.board.symbols().len());
        let blanks = cells - self.board.given().count();
        let filling = match (symbols, blanks) {
            (0, _) => String::new(),
            (_, 0) => format!(", with {}", counted(symbols, "symbol")),
            _ => format!(", with {} and {}", counted(symbols, "symbol"), counted(blanks, "blank")),
        };
        let (size, lattice) = (self.board.size(), self.board.lattice());
        let cells = counted(cells, lattice.cell_noun());
        self.reading.insert(0, format!("{noun} of {cells} on {size}{filling}"));
        if let (Lattice::Triangle, Some(first)) = (lattice, self.board.cells().next()) {
            let way = if lattice.is_black(first) == Some(true) { "up" } else { "down" };
            self.reading.insert(1, format!("the first, at {first}, points {way}"));
        }
    }

    /// Keeps words that stood beside the board: as its title if they may be, or else as a note.
    pub(super) fn keep_words(&mut self, words: &str, may_be_title: bool) {
        match self.title {
            None if may_be_title => self.title = Some(words.into()),
            _ => self.comments.push(words.into()),
        }
    }

    /// Takes the comments round the board. The first with the key `title` is the title.
    pub fn annotate(&mut self, comments: Vec<String>) -> Result<()> {
        self.comments.splice(..0, comments);
        if let Some(at) = self.comments.iter().position(|comment| title_in(comment).is_some()) {
            let title = title_in(&self.comments.remove(at)).map(String::from);
            let heading = std::mem::replace(&mut self.title, title);
            self.comments.extend(heading.filter(|heading| Some(heading) != self.title.as_ref()));
        }
        self.title.iter().try_for_each(|title| ensure_short("the title", title, LONGEST_TITLE))
    }

    /// Board text. Where one character a cell would lose names or misread, it is a table.
    pub fn as_text(&self) -> String {
        let awkward =
            |symbol: &char| ",;/\"`…\u{200b}".contains(*symbol) || joins_its_neighbour(*symbol);
        let symbols = self.board.symbols();
        if symbols.iter().any(|symbol| awkward(symbol) || self.legend.contains_key(symbol)) {
            return self.as_table(b'\t');
        }
        self.heading() + &self.board.rows().join("\n") + "\n"
    }

    pub fn as_table(&self, divider: u8) -> String {
        let (height, lattice) = (self.board.size().height, self.board.lattice());
        let top = self.board.cells().next().map(|cell| cell.row as usize);
        let has_margins = |is_dotted| {
            let fields =
                |row| self.fields(row, top, is_dotted).into_iter().map(Into::into).collect();
            let rows: Vec<Row> = (0..height).map(fields).collect();
            let table = Table::new(&rows, lattice);
            let whole = table.fields(&table.whole()).count();
            table.frames(true).iter().any(|frame| table.fields(frame).count() < whole)
        };
        let has_names = !self.legend.is_empty();
        // Empty rows and columns round triangles would leave it in doubt which point up.
        let is_dotted = lattice == Lattice::Triangle || (has_names && has_margins(false));
        let mut heading = self.heading();
        // An edge with no gap has no room for a dot. Under a comment, no edge is taken for notes.
        let is_bare = self.title.is_none() && self.comments.is_empty();
        if has_names && is_bare && is_dotted && has_margins(true) {
            heading += "// Every field is a part of the board.\n";
        }
        let mut table = csv::WriterBuilder::new()
            .delimiter(divider)
            .quote_style(csv::QuoteStyle::Never)
            .from_writer(heading.into_bytes());
        for row in 0..height {
            let fields = self.fields(row, top, is_dotted);
            table.write_record(fields).expect("rows are equally long, and go to memory");
        }
        String::from_utf8_lossy(&table.into_inner().unwrap_or_default()).into_owned()
    }

    /// A row of a table. Its gaps are empty, unless it `is_dotted` or would then be misread.
    /// `top` is the first row that has a cell.
    fn fields(&self, row: usize, top: Option<usize>, is_dotted: bool) -> Vec<String> {
        let size = self.board.size();
        // A second column marks even the narrowest board as a table.
        let columns = 0..size.width.max(2);
        let mut fields = columns.map(|column| self.field(Cell::new(row, column))).collect_vec();
        // The reader drops empty rows at the bottom, which a tray may need. And it takes a lone
        // name for a title, a size, a note, a comment or a row of text, unless dots stand beside it.
        let is_doubtful = match fields.iter().filter(|field| !field.is_empty()).count() {
            _ if is_dotted => true,
            1 | 2 if fields[0].parse::<u8>().is_ok() && top == Some(row) => true,
            0 => row + 1 == size.height,
            1 if fields.iter().any(|field| field.starts_with("\"//")) => true,
            1 => !self.legend.is_empty() && top == Some(row),
            _ => false,
        };
        let gaps = fields.iter_mut().filter(|field| is_doubtful && field.is_empty());
        gaps.for_each(|field| field.push(GAP));
        fields
    }

    fn heading(&self) -> String {
        let title = self.title.as_ref().map(|title| format!("title: {title}"));
        let lines = title.iter().chain(&self.comments);
        // A spreadsheet would start a new field, perhaps a formula, after a divider.
        let tame = |line: &String| {
            let line = printable(line);
            let parts = line.split_inclusive([',', ';']).enumerate();
            parts.map(|(at, part)| if at > 0 { defused(part) } else { part.into() }).join("")
        };
        let lattice = self.board.lattice();
        let is_named = !lattice.is_square() || is_staggered(self.board.cells());
        let first = is_named.then(|| format!("{LATTICE_LINE}{lattice}\n"));
        first.into_iter().chain(lines.map(|line| format!("// {}\n", tame(line)))).collect()
    }

    fn field(&self, cell: Cell) -> String {
        let text = match self.board.get(cell) {
            GAP => return String::new(),
            BLANK => return BLANK.to_string(),
            symbol => defused(&self.legend.get(&symbol).cloned().unwrap_or(symbol.to_string())),
        };
        // Any divider is quoted, and not just the one in use, so that the reader cannot mistake it.
        if text.contains([',', ';', '\t', '"', '/', '`']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text
        }
    }
}

/// The title that a comment gives, if it is of that kind.
pub fn title_in(comment: &str) -> Option<&str> {
    value_in(comment, "title").filter(|title| !title.is_empty())
}

/// What follows `key:` in a comment.
pub fn value_in<'a>(comment: &'a str, key: &str) -> Option<&'a str> {
    let (name, value) = comment.split_once(':')?;
    name.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

/// Whether a reader could see the symbol and the one beside it as one character, as in a flag.
fn joins_its_neighbour(symbol: char) -> bool {
    let is_one = |pair: [char; 2]| String::from_iter(pair).graphemes(true).count() == 1;
    !symbol.is_ascii() && [[symbol; 2], ['a', symbol], [symbol, 'a']].into_iter().any(is_one)
}

/// A remark for names such as "Rose" and "rose", or "2.0" and "2", of which one may be a slip.
fn look_alikes(symbols: &[&str], names: &[&str]) -> Vec<String> {
    if names.is_empty() {
        return Vec::new();
    }
    let gist = |field: &str| {
        let field: String = field.graphemes(true).map(plainer).collect();
        match field.parse::<f64>() {
            Ok(number) => number.to_string(),
            Err(_) => field.trim_end_matches('.').to_lowercase(),
        }
    };
    let groups = symbols.iter().chain(names).into_group_map_by(|field| gist(field));
    let doubtful = groups
        .into_values()
        .filter(|group| group.len() > 1 && group.iter().any(|field| names.contains(field)));
    let quoted = |group: Vec<_>| listed(group.iter().map(|field| format!("{field:?}")));
    doubtful
        .map(|group| format!("{} are read as different symbols", quoted(group)))
        .sorted()
        .collect()
}

/// The same for the ways of typing one character: an accent may be part of its letter or follow
/// it, and East Asian keyboards have wide letters and digits.
fn plainer(character: &str) -> String {
    let is_accent =
        |mark| matches!(mark, 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ɏ' | '\u{300}'..='\u{36f}');
    let narrow = |mark| {
        if ('！'..='～').contains(&mark) {
            char::from((mark as u32 - 0xfee0) as u8)
        } else {
            mark
        }
    };
    if character.contains(is_accent) {
        "é".into()
    } else {
        character.chars().map(narrow).collect()
    }
}

/// The characters with which a spreadsheet starts a formula.
pub(super) const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// Marks a would-be formula as text, in the way that spreadsheets do.
fn defused(field: &str) -> String {
    if field.starts_with(FORMULA_STARTS) { format!("'{field}") } else { field.to_owned() }
}
