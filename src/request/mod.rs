//! A question in the words of the command line, and running it.

mod model_file;
mod options;

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Parser;

pub use options::Options;

use crate::engine::{Context, in_order};
use crate::error::{Error, Result};
use crate::inputs::Inputs;
use crate::job::Job;
use crate::report::Report;
use crate::watch::Watch;
use crate::{domino, hoki, layout, nonogram, shape, slide, tilt};

#[derive(Debug, Clone, clap::Subcommand)]
pub enum Command {
    /// Answer the question that a model file states
    #[command(after_help = "Example: gridproof run models/heptalion.toml")]
    Run {
        /// A TOML file. Options on the command line override its own
        model: PathBuf,
    },
    /// Find, count, repair and measure shapes
    #[command(subcommand)]
    Shape(shape::command::Command),
    /// Fill shapes with symbols so that every domino has equally many places
    #[command(subcommand)]
    Layout(layout::command::Command),
    /// Check, generate and grade domino puzzles, and test a board for fairness
    #[command(subcommand)]
    Domino(domino::command::Command),
    /// Check, repair, grade, make and convert nonograms
    #[command(subcommand)]
    Nonogram(nonogram::command::Command),
    /// Solve and generate sliding-block puzzles
    #[command(subcommand)]
    Slide(slide::command::Command),
    /// Solve, rate and generate tilt levels
    #[command(subcommand)]
    Tilt(tilt::command::Command),
    /// Set up, play and solve Hoki
    #[command(subcommand)]
    Hoki(hoki::command::Command),
}

#[derive(Debug, Parser)]
#[command(name = "gridproof", no_binary_name = true)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

/// A question for gridproof, with how it is to be searched.
///
/// ```
/// use gridproof::{Request, Verdict, Watch};
///
/// let request = Request::new(["shape", "count", "--cells", "5"])?;
/// let report = request.run(&Watch::new())?.remove(0)?;
/// assert_eq!(report.verdict(), Some(Verdict::Counted(12)));
/// # Ok::<(), gridproof::Error>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Request {
    command: Command,
    options: Options,
    inputs: Inputs,
}

/// A request with its files read.
pub(crate) struct Plan {
    pub jobs: Vec<Result<Job>>,
    /// The suffixes of the files that its results can be written as.
    pub formats: &'static [&'static str],
    options: Options,
}

impl Request {
    /// Takes the words that would follow `gridproof` on the command line, except for those that
    /// direct the output: `--json`, `--cert` and `-o`.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self, Error> {
        let Arguments { command, options } =
            Arguments::try_parse_from(words.into_iter().map(Into::into))
                .map_err(|x| Error::new(gist(&x)))?;
        Ok(Request::of(command, options))
    }

    pub(crate) fn of(command: Command, options: Options) -> Self {
        Request { command, options, inputs: Inputs::default() }
    }

    /// Supplies the contents of a file that the request names, so that it need not be on disk.
    pub fn with_file(mut self, name: impl AsRef<Path>, contents: impl Into<Vec<u8>>) -> Self {
        self.inputs.supplied.insert(name.as_ref().to_owned(), contents.into());
        self
    }

    /// Gives a report for each input puzzle, or an error in the place of one that is malformed.
    /// A request that names no puzzle gives one report.
    pub fn run(&self, watch: &Watch) -> Result<Vec<Result<Report, Error>>, Error> {
        let mut reports = Vec::new();
        self.plan()?.run(watch, |report| {
            reports.push(report);
            ControlFlow::Continue(())
        });
        Ok(reports)
    }

    pub(crate) fn plan(&self) -> Result<Plan> {
        const BOARDS: &[&str] = &["txt", "csv", "tsv", "svg"];
        const DOMINOES: &[&str] = &["txt", "csv", "tsv", "svg", "id"];
        let (jobs, formats) = match &self.command {
            Command::Run { model } => return model_file::plan(model, self),
            Command::Shape(command) => (command.jobs(&self.inputs)?, BOARDS),
            Command::Slide(command) => (command.jobs(&self.inputs)?, BOARDS),
            Command::Tilt(command) => (command.jobs(&self.inputs)?, BOARDS),
            Command::Hoki(command) => (command.jobs(&self.inputs)?, &["txt", "svg"][..]),
            Command::Layout(command) => (command.jobs(&self.inputs)?, BOARDS),
            Command::Domino(command) => (command.jobs(&self.inputs)?, DOMINOES),
            Command::Nonogram(command) => (command.jobs(&self.inputs)?, nonogram::command::FORMATS),
        };
        Ok(Plan { jobs, formats, options: self.options.clone() })
    }
}

/// A usage error without its heading and its advice on getting help.
fn gist(error: &clap::Error) -> String {
    let text = error.render().to_string();
    let first = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    first.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Plan {
    /// Hands over the reports in the order of the input. Several jobs share the cores between them.
    pub fn run(&self, watch: &Watch, take: impl FnMut(Result<Report>) -> ControlFlow<()> + Send) {
        let options = &self.options;
        let (seed, threads) = (options.seed(), options.threads());
        let is_batch = self.jobs.len() > 1;
        let whole = Context::new(options.solver(), seed, threads, watch.clone());
        let work = |(job, number): (&Result<Job>, usize), part: &Context| {
            let (threads, watch) = if is_batch {
                watch.report(|| format!("puzzle {number} of {}", self.jobs.len()));
                (1, &part.watch)
            } else {
                (threads, watch)
            };
            // Each job gets the seed itself, so that it comes out the same alone or in a batch.
            let context =
                Context::new(options.solver(), seed, threads, watch.part(options.timeout()));
            job.as_ref().map_err(Error::clone)?.run(options.count(), &context)
        };
        in_order(self.jobs.iter().zip(1..), &whole, work, take);
    }
}
