//! A genre: rule files that have no board of their own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use gridproof_check::grid::{BLANK, Board, Size};
use gridproof_check::rules::tree::{Declaration, Kind};
use gridproof_check::rules::{Host, Instance, RuleError, RuleFile, RuleFiles, Rules};
use itertools::Itertools;

use super::drawing::check_marks;
use super::formats::ensure_size;
use super::formats::link::{self, Form};
use super::grid::Grid;
use super::{Problem, Task};
use crate::base::error::{Error, Result};
use crate::base::watch::Limits;
use crate::base::words::suggestion;
use crate::io::content::is_filler;
use crate::io::files::name_of;
use crate::io::inputs::Inputs;
use crate::io::{rules, shipped};

/// What a certificate calls the file that has a puzzle's board and clues.
pub const GRID_FILE: &str = "the grid";
/// The topic of the note that names the links in which a genre's puzzles are written.
pub const LINK_NOTE: &str = "link";

#[derive(Debug, Clone)]
pub struct Genre {
    /// That of its links, or else of its file.
    pub name: String,
    /// Its own, and then those of `--rule`.
    pub files: RuleFiles,
    pub rules: Rules,
}

impl Genre {
    /// The genre is a file or a built-in one, and has `further` rule files after it.
    pub fn read(name: &Path, further: &[PathBuf], inputs: &Inputs) -> Result<Self> {
        if rules::own_file(name, inputs).is_some() || name.components().count() > 1 {
            let files = rules::read(&[&[name.to_owned()], further].concat(), inputs)?;
            return Genre::of(name_of(name), files);
        }
        let written = name.to_string_lossy();
        Genre::built_in(written.strip_suffix(".rules").unwrap_or(&written), further, inputs)
    }

    /// The built-in genre of this name or alias, whatever files the user has.
    pub fn built_in(name: &str, further: &[PathBuf], inputs: &Inputs) -> Result<Self> {
        let known = link::form_named(name).map_or(name, |form| form.name);
        let genre = Genre::shipped(known).ok_or_else(|| no_such_genre(name))??;
        if further.is_empty() {
            return Ok(genre.clone());
        }
        // A further file may include the genre.
        let is_new = |file: &RuleFile| !genre.files.0.contains(file);
        let further = rules::read(further, inputs)?.0.into_iter().filter(is_new);
        Genre::of(known.into(), RuleFiles(genre.files.0.iter().cloned().chain(further).collect()))
    }

    /// Each is read just once, since a file may have thousands of puzzles.
    pub fn shipped(name: &str) -> Option<Result<&'static Self>> {
        static ALL: LazyLock<BTreeMap<String, OnceLock<Result<Genre>>>> = LazyLock::new(|| {
            rules::shipped_genres().into_iter().map(|name| (name, OnceLock::new())).collect()
        });
        let sealed = Inputs { is_sealed: true, ..Inputs::default() };
        let read = || Genre::of(name.into(), rules::read(&[name.into()], &sealed)?);
        Some(ALL.get(name)?.get_or_init(read).as_ref().map_err(Error::clone))
    }

    pub fn of(name: String, files: RuleFiles) -> Result<Self> {
        let rules = Rules::read(&files, Host::Puzzle, None)?;
        check_marks(&rules)?;
        let name = link_name(&rules).map_or(name, String::from);
        Ok(Genre { name, files, rules })
    }

    /// The files that state one puzzle of this genre.
    pub fn puzzle(&self, grid: &Grid) -> RuleFiles {
        let mut files = self.files.clone();
        files.0.push(RuleFile { name: GRID_FILE.into(), text: grid.statements() });
        files
    }

    /// The puzzle of this grid, as the checker reads it.
    pub fn instance(&self, grid: &Grid, limits: &Limits) -> Result<Instance, RuleError> {
        Problem { rules: self.puzzle(grid), task: Task::Check }.instance(limits)
    }

    /// The genre on a board with no clues, which is one region of each kind.
    pub fn blank(&self, size: Size) -> Result<Instance> {
        ensure_size(size)?;
        let mut grid = Grid::blank(size);
        let is_undrawn = |it: &&Declaration| {
            matches!(it.kind, Kind::Regions) && it.places.is_none() && !it.is_given()
        };
        for regions in self.rules.layers.iter().filter(is_undrawn) {
            grid.put(&regions.name, vec!["1".into(); size.area()]);
        }
        let rules = Rules::read(&self.puzzle(&grid), self.rules.host, None)?;
        Ok(Instance::on(Arc::new(rules), &Board::filled(size, BLANK), &[], &Limits::none())?)
    }

    pub fn form(&self) -> Option<&'static Form> {
        form_of(&self.rules)
    }

    /// Whether it is a built-in genre with no further file.
    pub fn is_shipped(&self) -> bool {
        Genre::shipped(&self.name).is_some_and(|it| it.is_ok_and(|it| it.files == self.files))
    }

    pub fn layer(&self, name: &str) -> Option<&Declaration> {
        self.rules.layers.iter().find(|layer| layer.name == name)
    }
}

pub fn no_such_genre(name: &str) -> Error {
    let names = rules::shipped_genres();
    let known = names.iter().map(String::as_str).chain(link::aliases());
    let advice = match suggestion(&name.to_lowercase(), known) {
        Some(near) => format!("`gridproof puzzle genres` lists them, and `{near}` is the nearest"),
        None => "`gridproof puzzle genres` lists them".into(),
    };
    Error::new(format!("`{name}` is not among the genres that are built in; {advice}"))
}

/// The genre whose links these rules are read from.
pub fn link_name(rules: &Rules) -> Option<&str> {
    let written = rules.note(LINK_NOTE)?.text.as_str();
    Some(link::form_named(written).map_or(written, |form| form.name))
}

pub fn form_of(rules: &Rules) -> Option<&'static Form> {
    link_name(rules).and_then(link::form_named)
}

/// The name of the built-in rule file that this is, if it is one.
pub fn shipped_name(file: &RuleFile) -> Option<String> {
    let (path, _) = shipped::files().find(|(_, bytes)| *bytes == file.text.as_bytes())?;
    Some(Path::new(&path).file_stem()?.to_str()?.to_owned())
}

/// The files after the first that have a rule, such as a Sudoku's variants.
pub fn further_files(rules: &Rules) -> impl Iterator<Item = &RuleFile> {
    stating_files(rules).into_iter().skip(1)
}

/// Such as "Sudoku (anti-knight)", since a player has to be told of further rules.
pub fn full_title(rules: &Rules) -> Option<String> {
    let title = rules.title.as_ref()?;
    let stem = |file: &RuleFile| Some(Path::new(&file.name).file_stem()?.to_str()?.to_owned());
    let further = further_files(rules).filter_map(stem).join(", ");
    Some(if further.is_empty() { title.clone() } else { format!("{title} ({further})") })
}

/// The comment that a file starts with.
pub fn first_comment(file: &RuleFile) -> String {
    file.text.lines().map_while(|line| line.strip_prefix("//")).map(str::trim).join(" ")
}

/// The files that have a rule or declare a layer.
pub fn stating_files(rules: &Rules) -> Vec<&RuleFile> {
    let layers = rules.layers.iter().map(|layer| &layer.span.file);
    let files = layers.chain(rules.rules.iter().map(|rule| &rule.span.file));
    files.unique_by(|file| Arc::as_ptr(file)).map(Arc::as_ref).unique_by(|it| &it.name).collect()
}

/// Whether these are just the rules of the built-in genre that they name, as in an unchanged copy.
pub fn are_usual(rules: &Rules) -> bool {
    let shipped = link_name(rules).and_then(Genre::shipped).and_then(Result::ok);
    shipped.is_some_and(|shipped| ruling_lines(&shipped.rules).eq(ruling_lines(rules)))
}

/// The lines that can bear on what a solution is, apart from a puzzle's board and clues.
fn ruling_lines(rules: &Rules) -> impl Iterator<Item = &str> {
    const OTHERS: [&str; 6] = ["version", "puzzle", "note", "draw", "board", "given"];
    let lines = stating_files(rules).into_iter().flat_map(|file| lines_but(file, &OTHERS));
    lines.map(str::trim).filter(|line| !is_filler(line))
}

/// A file's lines, but for the statements that start with one of these words.
pub fn lines_but<'a>(file: &'a RuleFile, words: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let mut is_kept = true;
    file.text.lines().filter(move |line| {
        if !line.starts_with(char::is_whitespace) && !is_filler(line) {
            is_kept = !line.split_whitespace().next().is_some_and(|word| words.contains(&word));
        }
        is_kept
    })
}
