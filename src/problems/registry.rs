//! How a problem makes itself known to the commands, the models, `render`, `book` and `verify`.

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{ArgMatches, FromArgMatches, Subcommand};
use gridproof_check::certificate::{Accepted, AnyProblem, ProblemKind};
use gridproof_check::grid::Lattice;
use itertools::Itertools;

use crate::base::error::Result;
use crate::engine::job::{Job, Work};
use crate::engine::solvers::Context;
use crate::io::inputs::Inputs;
use crate::io::kind::FileKind;
use crate::io::origin::Origin;
use crate::output::book::Kind;
use crate::output::report::Report;

/// What the flags of `render` say about a file.
#[derive(Clone, Copy)]
pub struct DrawFlags<'a> {
    pub solutions: bool,
    pub lattice: Option<Lattice>,
    pub genre: Option<&'a Path>,
    pub rules: &'a [PathBuf],
}

/// A picture of each puzzle in a file.
pub type Drawings = Result<Vec<(Report, Origin)>>;
/// For each puzzle in a file: what the certificate has it as, such as "the given board" or
/// "result 2"; or else how it differs from the certificate's.
pub type Comparisons = Result<Vec<Result<String, String>>>;
/// For each puzzle in a file, a job whose report has it as a book's if it is fit to print.
pub type BookJobs = fn(&Path, &Inputs) -> Vec<Result<Job>>;
/// The same work for each puzzle that a generator has made.
pub type BookWork = Result<Vec<Work>>;
/// For each puzzle in a file, a job that finds and draws a solution.
pub type SolvingJob = fn(&Path, DrawFlags, &Inputs) -> Result<Vec<Job>>;

/// How the puzzles of a problem get into a book.
pub struct BookPart<P: ProblemKind> {
    pub kind: &'static Kind,
    pub of_file: BookJobs,
    pub of_generated: fn(&Accepted<P>) -> BookWork,
}

/// A problem with all its commands. It is submitted once, as a [`Registration`].
pub trait Family: 'static {
    /// Where it comes in `--help`.
    const PLACE: u8;
    /// The first word of its commands.
    const NAME: &'static str;
    const ABOUT: &'static str;
    /// The kind of file that it reads and writes.
    const FILES: &'static FileKind;
    /// Draws a file as it is, with its solution if that is asked for and the file has one.
    const DRAW: Option<fn(&Path, DrawFlags, &Inputs) -> Drawings> = None;
    /// What `render --solutions` does instead, if such files never have one.
    const SOLVE: Option<SolvingJob> = None;
    const BOOK: Option<BookPart<Self::Problem>> = None;

    type Command: Subcommand + Debug + Send + Sync;
    type Problem: ProblemKind;

    fn jobs(command: &Self::Command, inputs: &Inputs) -> Result<Vec<Result<Job>>>;

    /// The pictures and fields of a certificate.
    fn report(accepted: &Accepted<Self::Problem>, context: &Context) -> Report;

    /// Compares each puzzle in a file with what a certificate is about.
    fn compare(accepted: &Accepted<Self::Problem>, path: &Path, inputs: &Inputs) -> Comparisons;
}

/// A parsed command of any problem.
pub trait AnyCommand: Debug + Send + Sync {
    fn jobs(&self, inputs: &Inputs) -> Result<Vec<Result<Job>>>;
}

struct Parsed<F: Family>(F::Command);

impl<F: Family> AnyCommand for Parsed<F> {
    fn jobs(&self, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        F::jobs(&self.0, inputs)
    }
}

impl<F: Family> Debug for Parsed<F> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} {:?}", F::NAME, self.0)
    }
}

/// A [`Family`] with its types left out. What takes a certificate gives `None` for another's.
pub struct Registration {
    place: u8,
    pub name: &'static str,
    pub about: &'static str,
    pub files: &'static FileKind,
    pub draw: Option<fn(&Path, DrawFlags, &Inputs) -> Drawings>,
    pub solve: Option<SolvingJob>,
    pub book: Option<(&'static Kind, BookJobs)>,
    pub generated: fn(&Accepted<AnyProblem>) -> Option<BookWork>,
    pub add_commands: fn(clap::Command) -> clap::Command,
    pub parse: fn(&ArgMatches) -> Result<Arc<dyn AnyCommand>, clap::Error>,
    pub report: fn(&Accepted<AnyProblem>, &Context) -> Option<Report>,
    pub compare: fn(&Accepted<AnyProblem>, &Path, &Inputs) -> Option<Comparisons>,
}

inventory::collect!(Registration);

impl Registration {
    pub const fn of<F: Family>() -> Self {
        Registration {
            place: F::PLACE,
            name: F::NAME,
            about: F::ABOUT,
            files: F::FILES,
            draw: F::DRAW,
            solve: F::SOLVE,
            book: match F::BOOK {
                Some(part) => Some((part.kind, part.of_file)),
                None => None,
            },
            generated: |accepted| Some((F::BOOK?.of_generated)(&accepted.of_kind()?)),
            add_commands: F::Command::augment_subcommands,
            parse: |matches| Ok(Arc::new(Parsed::<F>(F::Command::from_arg_matches(matches)?))),
            report: |accepted, context| Some(F::report(&accepted.of_kind()?, context)),
            compare: |accepted, path, inputs| Some(F::compare(&accepted.of_kind()?, path, inputs)),
        }
    }

    pub fn all() -> impl Iterator<Item = &'static Registration> {
        inventory::iter::<Registration>().sorted_by_key(|problem| problem.place)
    }
}
