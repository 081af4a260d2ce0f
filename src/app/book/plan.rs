//! Reading the plan of a book. As in a model, its keys are the flags of commands.

use std::path::PathBuf;

use clap::Parser;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Reading;
use crate::app::keys::Reader;
use crate::app::options::Options;
use crate::app::problems::ProblemCommand;
use crate::base::error::{Error, Result};
use crate::engine::job::Job;
use crate::io::flags::whole;
use crate::io::limits::over;
use crate::output::book::{Binding, MOST_PER_PAGE, MOST_STARS};
use crate::output::print::{PrintFlags, Printing};

/// The version of the format of plans. A file that names none has version 1.
const FORMAT: &str = "1";
const CHAPTERS: &str = "chapter";
const PUZZLES: &str = "puzzle";
pub const MOST_PUZZLES: usize = 2000;

pub struct BookPlan {
    pub binding: Binding,
    pub printing: Printing,
    pub options: Options,
    pub chapters: Vec<(ChapterKeys, Vec<Item>)>,
}

/// One `[[chapter.puzzle]]`, which may stand for many puzzles.
pub struct Item {
    pub label: Label,
    pub source: Source,
    /// Where the plan has it.
    pub line: usize,
}

pub enum Source {
    Files(Vec<Job>),
    Generator(Box<Job>, Options),
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct BookKeys {
    #[command(flatten)]
    binding: Binding,
    #[command(flatten)]
    printing: PrintFlags,
    #[command(flatten)]
    options: Options,
}

#[derive(Parser)]
#[command(no_binary_name = true)]
pub struct ChapterKeys {
    #[arg(long)]
    pub title: Option<String>,
    #[arg(long)]
    pub rules: Option<String>,
    #[arg(long, value_parser = whole(1, MOST_PER_PAGE))]
    pub per_page: Option<u8>,
    #[arg(long)]
    pub easiest_first: bool,
}

#[derive(Clone, clap::Args)]
pub struct Label {
    #[arg(long, global = true)]
    pub title: Option<String>,
    #[arg(long, global = true, value_parser = whole(0, MOST_STARS))]
    pub stars: Option<u8>,
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct FileKeys {
    #[arg(long, required = true)]
    file: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    label: Label,
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct GeneratorKeys {
    #[command(subcommand)]
    command: ProblemCommand,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    label: Label,
}

/// A plan with a slip in it is one too, so that the slip is named.
pub fn is_one(table: &DeTable) -> bool {
    let marks = [CHAPTERS, "chapters", "paper", "subtitle"];
    !table.contains_key("problem") && marks.iter().any(|key| table.contains_key(*key))
}

/// Fails at the first of these keys that the table has.
fn forbid(reader: &Reader, table: &DeTable, keys: &[&str], advice: &str) -> Result<()> {
    match table.keys().find(|key| keys.contains(&key.get_ref().as_ref())) {
        Some(key) => reader.fail(key.span(), format!("`{}` {advice}", key.get_ref())),
        None => Ok(()),
    }
}

/// A key that is added at the end of a plan lands in its last chapter or puzzle.
fn forbid_book_keys(reader: &Reader, table: &DeTable) -> Result<()> {
    let keys = ["paper", "theme", "bleed", "crop-marks", "font", "margin", "inside-margin", "fold"];
    forbid(reader, table, &keys, "is for the whole book; move it above the first [[chapter]]")
}

pub fn read(reader: &mut Reader, table: &DeTable) -> Result<BookPlan> {
    reader.ensure_format(table, FORMAT, "plans")?;
    forbid(reader, table, &[PUZZLES, "puzzles"], "needs a chapter; write [[chapter.puzzle]]")?;
    let own = ["format", "art", CHAPTERS];
    let BookKeys { binding, mut printing, options } = reader.flags(table, "a book", &own)?;
    printing.art = reader.art(table)?;
    let (mut chapters, mut puzzles) = (Vec::new(), 0);
    for (chapter, start) in tables(reader, table, CHAPTERS, "[[chapter]]", 0)? {
        forbid_book_keys(reader, chapter)?;
        let mut items = Vec::new();
        for (puzzle, start) in tables(reader, chapter, PUZZLES, "[[chapter.puzzle]]", start)? {
            let item = item(reader, puzzle, start).map_err(|error| reader.placed(error, start))?;
            puzzles += match &item.source {
                Source::Files(jobs) => jobs.len(),
                Source::Generator(_, options) => options.count(),
            };
            if puzzles > MOST_PUZZLES {
                return Err(reader.placed(over("the book", MOST_PUZZLES, "puzzles"), start));
            }
            items.push(item);
        }
        chapters.push((reader.flags(chapter, "a chapter", &[PUZZLES])?, items));
    }
    Ok(BookPlan { binding, printing: printing.read(&reader.inputs)?, options, chapters })
}

/// The tables in the list under a key, each with where it starts. There is at least one.
fn tables<'t, 'a>(
    reader: &Reader,
    table: &'t DeTable<'a>,
    key: &str,
    heading: &str,
    start: usize,
) -> Result<Vec<(&'t DeTable<'a>, usize)>> {
    let as_table = |it: &'t Spanned<DeValue<'a>>| Some((it.get_ref().as_table()?, it.span().start));
    let value = table.get(key);
    let list = value.and_then(|list| list.get_ref().as_array()?.iter().map(as_table).collect());
    list.filter(|list: &Vec<_>| !list.is_empty()).ok_or_else(|| {
        let cause = format!("a line {heading} is needed here, with two brackets on each side");
        reader.placed(Error::new(cause), value.map_or(start, |value| value.span().start))
    })
}

fn item(reader: &mut Reader, table: &DeTable, start: usize) -> Result<Item> {
    let line = reader.line_of(start);
    forbid_book_keys(reader, table)?;
    let Some(problem) = table.get("problem") else {
        if table.is_empty() {
            return Err(Error::new("a puzzle needs a `file`, or a `problem` that generates it"));
        }
        let advice = "is for a generator; name one, as in problem = \"puzzle generate\"";
        forbid(reader, table, &["count", "size", "seed"], advice)?;
        let FileKeys { file, reading, label } = reader.flags(table, "a puzzle", &["problem"])?;
        let mut jobs: Vec<Job> =
            reading.jobs(&file, &reader.inputs).into_iter().collect::<Result<_>>()?;
        if jobs.is_empty() {
            return Err(Error::new("there is no puzzle in what `file` names"));
        }
        jobs.iter_mut().for_each(|job| job.origin.read_art(&reader.inputs));
        return Ok(Item { label, source: Source::Files(jobs), line });
    };
    if !problem.get_ref().as_str().is_some_and(|name| name.trim().ends_with(" generate")) {
        let cause = "in a book, `problem` names a generator, such as \"puzzle generate\"";
        return reader.fail(problem.span(), cause.into());
    }
    forbid(
        reader,
        table,
        &["file"],
        "cannot stand with `problem`; give each its own [[chapter.puzzle]]",
    )?;
    let GeneratorKeys { command, options, label } = reader.command(table, &["problem"])?;
    let mut job = command.command.jobs(&reader.inputs)?.remove(0)?;
    job.origin.read_art(&reader.inputs);
    Ok(Item { label, source: Source::Generator(job.into(), options), line })
}
