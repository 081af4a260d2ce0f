//! The `book` command: checks puzzles of any kind, and keeps those that are fit to print.

use std::path::PathBuf;

use itertools::Itertools;

use crate::base::error::{Error, Result};
use crate::base::words::listed;
use crate::engine::job::Job;
use crate::io::files::name_of;
use crate::io::inputs::Inputs;
use crate::io::kind::{FileKind, Sign};
use crate::output::book::Binding;
use crate::problems::puzzle::book::PencilFlags;
use crate::problems::reading::remark_on_folders;
use crate::problems::registry::Registration;

#[derive(Debug, Clone, clap::Args)]
pub struct Book {
    /// Domino puzzles, nonograms, sliding and tilt levels, pencil puzzles and their links, or folders of them
    #[arg(value_name = "FILE", required = true)]
    puzzle: Vec<PathBuf>,
    /// What the files hold [default: told from their contents]
    #[arg(long, value_parser = FileKind::parser(), ignore_case = true)]
    kind: Option<&'static FileKind>,
    #[command(flatten)]
    pencil: PencilFlags,
    #[command(flatten)]
    pub binding: Binding,
}

impl Book {
    pub fn jobs(&self, inputs: &Inputs) -> Vec<Result<Job>> {
        let inputs = &mut inputs.clone();
        let (pencil, places): (Vec<_>, Vec<_>) =
            self.puzzle.iter().cloned().partition(|path| self.pencil.claim(path, inputs));
        let files = inputs.with_kinds(&places, self.kind, Sign::AsPuzzle);
        let of_file = |(path, kind): (PathBuf, &FileKind)| {
            let readers = Registration::all().filter(|problem| problem.files.takes(kind));
            let Some((_, jobs)) = readers.filter_map(|problem| problem.book).next() else {
                let chapters = Registration::all().filter_map(|problem| problem.book);
                let kinds = listed(chapters.map(|(chapter, _)| chapter.heading.to_lowercase()));
                let cause = format!("this is {}, and a book takes {kinds}", kind.noun);
                return Err(Error::new(cause).in_file(&name_of(&path)));
            };
            Ok(jobs(&path, inputs))
        };
        let jobs = files.into_iter().map(|file| file.and_then(of_file)).flatten_ok();
        let jobs =
            jobs.chain(pencil.iter().flat_map(|path| self.pencil.jobs(path, inputs)).map(Ok));
        let mut jobs = jobs.map(|job| job?.map(Job::for_book)).collect_vec();
        remark_on_folders(inputs, &places, &FileKind::suffixes(), &mut jobs);
        jobs
    }
}
