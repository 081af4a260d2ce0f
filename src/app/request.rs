//! A question in the words of the command line, and running it.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Parser;
use itertools::Itertools;

use super::model_file::{self, Stated};
use super::options::Options;
use super::problems::ProblemCommand;
use crate::app::book::BookCommand;
use crate::app::book::plan::BookPlan;
use crate::app::render::Render;
use crate::base::error::{Error, Result};
use crate::base::watch::{Timeout, Watch};
use crate::engine::job::{Job, Work};
use crate::engine::solvers::Context;
use crate::engine::solvers::threads::in_order;
use crate::io::files::{has_suffix, name_of};
use crate::io::flags::gist;
use crate::io::inputs::Inputs;
use crate::io::origin::Origin;
use crate::io::rules;
use crate::output::book::Binding;
use crate::output::print;
use crate::output::report::Report;

#[derive(Debug, Clone, clap::Subcommand)]
pub enum Command {
    /// Answer the question that a model file states, or build the book that a plan does
    #[command(after_help = "Examples:\n  gridproof run heptalion\n  \
        gridproof run models/octalion.toml --count 4 -o boards.pdf\n  gridproof run sampler -o book.pdf")]
    Run {
        /// A TOML file, a rule file, or the name of a built-in model. Options given here override its own
        model: PathBuf,
    },
    #[command(flatten)]
    Problem(ProblemCommand),
    /// Draw any board, puzzle or certificate, or write it in another format
    #[command(after_help = "Examples:\n  \
        gridproof render instances/boards/heptalion.txt --cell-size 16 -o board.pdf\n  \
        gridproof render instances/nonograms/boat.xml --solutions -o boat.png")]
    Render(Render),
    /// Check puzzles, and print them as a booklet with the solutions at the back
    #[command(
        after_help = "Example: gridproof book instances/dominoes/dominosa-9.id --title Winter -o book.pdf"
    )]
    Book(Box<BookCommand>),
}

#[derive(Debug, Parser)]
#[command(name = "gridproof", no_binary_name = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub options: Options,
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

/// How a request leads to a book.
pub(crate) enum BookSource {
    /// Each job is a puzzle, and those that are fit to print are bound.
    Jobs(Box<Binding>),
    /// Its one job builds the book.
    Plan,
}

/// A request with its files read.
pub(crate) struct Plan {
    pub jobs: Vec<Result<Job>>,
    /// The suffixes of the files that its results can be written as.
    pub formats: Vec<&'static str>,
    pub book: Option<BookSource>,
    /// Those of the request, filled in from any model file.
    pub options: Options,
    most_threads: usize,
}

impl Request {
    /// Takes the words that would follow `gridproof` on the command line, except for those that
    /// direct the output: `--json`, `--cert` and `-o`.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self, Error> {
        let Arguments { command, options } =
            Arguments::try_parse_from(words.into_iter().map(Into::into))
                .map_err(|error| Error::new(gist(&error)))?;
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

    pub(crate) fn reading(self, inputs: Inputs) -> Self {
        Request { inputs, ..self }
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

    /// The options of this request override those of the model.
    fn plan_of_model(&self, path: &Path) -> Result<Plan> {
        let model = match model_file::read::<Arguments>(path, &self.inputs)? {
            Stated::Model(model) => model,
            Stated::Book(plan) => return Ok(self.plan_of_book(*plan, path)),
        };
        let Arguments { command, options } = model.arguments;
        let request = Request { command, options: self.options.or(&options), inputs: model.inputs };
        let mut plan = request.plan().map_err(|error| error.in_file(&name_of(path)))?;
        for job in plan.jobs.iter_mut().flatten() {
            job.origin.title = model.title.clone().or(job.origin.title.take());
            job.origin.add_art(model.art.iter().cloned(), &request.inputs);
        }
        Ok(plan)
    }

    fn plan_of_book(&self, plan: BookPlan, path: &Path) -> Plan {
        let (own, mut options) = (self.options.clone(), self.options.or(&plan.options));
        // The limit is for each puzzle, and not for the whole.
        options.timeout = Some(Timeout(None));
        let work = Work::showing(move |context| plan.build(&own, context));
        let origin = Origin { file: Some(name_of(path)), ..Origin::default() };
        let (jobs, book) = (vec![Ok(Job::from(work, origin))], Some(BookSource::Plan));
        Plan { jobs, formats: vec!["pdf"], book, options, most_threads: usize::MAX }
    }

    pub(crate) fn plan(&self) -> Result<Plan> {
        let (inputs, mut book) = (&self.inputs, None);
        let (mut jobs, kinds) = match &self.command {
            Command::Run { model } if has_suffix(model, &[rules::SUFFIX]) => {
                let words = ["puzzle", "find", "--"].map(OsString::from);
                let command = Request::new(words.into_iter().chain([model.into()]))?.command;
                return Request { command, ..self.clone() }.plan();
            }
            Command::Run { model } => return self.plan_of_model(&inputs.model(model)?),
            Command::Problem(ProblemCommand { command, files }) => {
                (command.jobs(inputs)?, vec![*files])
            }
            Command::Render(render) => render.jobs(inputs),
            Command::Book(wanted) => match &wanted.puzzle[..] {
                [plan] if has_suffix(plan, &["toml"]) && wanted.binding == Binding::default() => {
                    return self.plan_of_model(plan);
                }
                [plan] if has_suffix(plan, &["toml"]) => {
                    let cause = "a plan has its own title and design; write them there as keys";
                    return Err(Error::new(cause).in_file(&name_of(plan)));
                }
                files => {
                    book = Some(BookSource::Jobs(wanted.binding.clone().into()));
                    (wanted.reading.jobs(files, inputs), Vec::new())
                }
            },
        };
        jobs.iter_mut().flatten().for_each(|job| job.origin.read_art(inputs));
        // Files of different kinds share only the drawings.
        let texts = kinds.into_iter().all_equal_value().map_or(&[][..], |kind| kind.written);
        let drawings = if book.is_some() { &["pdf"][..] } else { &print::DRAWINGS };
        let formats = texts.iter().chain(drawings).copied().unique().collect();
        Ok(Plan { jobs, formats, book, options: self.options.clone(), most_threads: usize::MAX })
    }
}

impl Plan {
    /// The plan with no more threads than `outer` allows.
    pub fn within(self, outer: &Options) -> Plan {
        Plan { most_threads: outer.threads(), options: self.options.or(outer), ..self }
    }

    /// Hands over the reports in the order of the input. Several jobs share the cores between them.
    pub fn run(&self, watch: &Watch, take: impl FnMut(Result<Report>) -> ControlFlow<()> + Send) {
        let options = &self.options;
        let (seed, threads) = (options.seed(), options.threads().min(self.most_threads));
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
