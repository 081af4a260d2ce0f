//! Books. The `book` command checks puzzles of any kind, and keeps those that are fit to print. A
//! [`plan`] says what goes where.

mod build;
pub mod plan;

use std::path::PathBuf;

use itertools::Itertools;

use crate::base::error::{Error, Result};
use crate::base::words::listed;
use crate::engine::job::Job;
use crate::engine::solvers::ProofStore;
use crate::io::files::name_of;
use crate::io::inputs::Inputs;
use crate::io::kind::{FileKind, Sign};
use crate::output::book::{Binding, Book, Chapter, Entry};
use crate::output::report::Report;
use crate::problems::puzzle::book::PencilFlags;
use crate::problems::reading::remark_on_folders;
use crate::problems::registry::Registration;

#[derive(Debug, Clone, clap::Args)]
pub struct BookCommand {
    /// Domino puzzles, nonograms, sliding and tilt levels, pencil puzzles and their links, or folders of them; or one plan
    #[arg(value_name = "FILE", required = true)]
    pub puzzle: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub binding: Binding,
}

/// How the files of a book are read.
#[derive(Debug, Clone, clap::Args)]
pub struct Reading {
    /// What the files hold [default: told from their contents]
    #[arg(long, value_parser = FileKind::parser(), ignore_case = true)]
    kind: Option<&'static FileKind>,
    #[command(flatten)]
    pencil: PencilFlags,
}

impl Reading {
    pub fn jobs(&self, places: &[PathBuf], inputs: &Inputs) -> Vec<Result<Job>> {
        let inputs = &mut inputs.clone();
        let (pencil, places): (Vec<_>, Vec<_>) =
            places.iter().cloned().partition(|path| self.pencil.claim(path, inputs));
        let files = inputs.with_kinds(&places, self.kind, Sign::AsPuzzle);
        let of_file = |(path, kind): (PathBuf, &FileKind)| {
            let readers = Registration::all().filter(|problem| problem.files.takes(kind));
            let Some((_, jobs)) = readers.filter_map(|problem| problem.book).next() else {
                let kinds = Registration::all().filter_map(|problem| problem.book);
                let kinds = listed(kinds.map(|(kind, _)| kind.name.to_lowercase()));
                let cause = format!("this is {}, and a book takes {kinds}", kind.noun);
                return Err(Error::new(cause).in_file(&name_of(&path)));
            };
            Ok(jobs(&path, inputs))
        };
        let jobs = files.into_iter().map(|file| file.and_then(of_file)).flatten_ok();
        let jobs = jobs.map(Result::flatten);
        let mut jobs =
            jobs.chain(pencil.iter().flat_map(|it| self.pencil.jobs(it, inputs))).collect_vec();
        remark_on_folders(inputs, &places, &FileKind::suffixes(), &mut jobs);
        jobs
    }
}

/// The book of those puzzles that are fit to print, if any are: each kind from easy to hard.
pub fn without_plan(binding: &Binding, reports: &mut [Report]) -> Option<Book> {
    let entries = reports.iter_mut().filter_map(|report| {
        let (puzzle, origin) = (report.book_puzzle.take()?, report.origin.clone());
        Some(Entry { puzzle, title: None, origin, certificate: None })
    });
    let entries =
        entries.sorted_by_cached_key(|it| (it.puzzle.kind.clone(), it.puzzle.rank.clone()));
    let by_kind = entries.chunk_by(|entry| entry.puzzle.kind.clone());
    let chapters = by_kind.into_iter().map(|(_, entries)| Chapter {
        title: None,
        rules: None,
        per_page: None,
        entries: entries.collect(),
    });
    let (chapters, (printing, preview)) = (chapters.collect_vec(), Default::default());
    let (binding, certificates) = (binding.clone(), Box::new(ProofStore::default()));
    (!chapters.is_empty()).then_some(Book { binding, printing, chapters, certificates, preview })
}
