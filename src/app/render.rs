//! The `render` command: draws what files hold. It solves only for `--solutions`.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use gridproof_check::certificate::{Accepted, AnyProblem};
use gridproof_check::grid::Lattice;
use gridproof_check::proof::Rejection;
use itertools::Itertools;

use crate::base::error::{Result, bail};
use crate::engine::job::{Job, Work};
use crate::engine::solvers::Context;
use crate::io::certificate::{Certificate, Memory};
use crate::io::files::name_of;
use crate::io::flags;
use crate::io::inputs::Inputs;
use crate::io::kind::{FileKind, Sign};
use crate::io::origin::Origin;
use crate::output::report::Report;
use crate::problems::registry::{DrawFlags, Registration};

#[derive(Debug, Clone, clap::Args)]
pub struct Render {
    /// Boards, puzzles, links, levels or certificates, or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    board: Vec<PathBuf>,
    /// What the files hold [default: told from their contents]
    #[arg(long, value_parser = FileKind::parser(), ignore_case = true)]
    kind: Option<&'static FileKind>,
    /// The shape of a board's cells [default: a `// lattice:` line in the file, or square]
    #[arg(long, value_parser = flags::lattice(), ignore_case = true)]
    lattice: Option<Lattice>,
    /// The genre of typed pencil puzzles: a built-in one, or a rule file of your own
    #[arg(long, value_name = "NAME|FILE")]
    genre: Option<PathBuf>,
    /// A further rule file for pencil puzzles, such as killer; may be repeated
    #[arg(long, value_name = "NAME|FILE")]
    rule: Vec<PathBuf>,
    /// The title to print [default: the file's own]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Draw a nonogram's picture in its grid, or a solution of a pencil puzzle, of a rule file or of a board with one cover
    #[arg(long, alias = "solution")]
    solutions: bool,
    #[command(flatten)]
    memory: Memory,
}

impl Render {
    /// The jobs, and the kind of each file.
    pub fn jobs(&self, inputs: &Inputs) -> (Vec<Result<Job>>, Vec<&'static FileKind>) {
        let inputs = &mut inputs.clone();
        // The flag says that a grid is a board, unless it is clearly none.
        let least =
            if self.lattice.unwrap_or_default().is_square() { Sign::Weak } else { Sign::Clear };
        let has_rules = self.genre.is_some() || !self.rule.is_empty();
        let kind = self.kind.or_else(|| FileKind::named("puzzle").filter(|_| has_rules));
        let files = inputs.with_kinds(&self.board, kind, least);
        let kinds = files.iter().flatten().map(|file| file.1).collect();
        let of_file = |(path, kind): (PathBuf, &'static FileKind)| {
            let jobs = self.jobs_of(&path, kind, inputs);
            let jobs = jobs.map_err(|error| error.in_file(&name_of(&path)))?;
            let has_several = jobs.len() > 1;
            Ok(jobs.into_iter().zip(1..).map(move |(mut job, number)| {
                (job.origin.file, job.origin.number) =
                    (Some(name_of(&path)), has_several.then_some(number));
                job.origin.shows_solution = self.solutions;
                job.origin.title = self.title.clone().or(job.origin.title.take());
                job
            }))
        };
        let mut jobs =
            files.into_iter().map(|file| file.and_then(of_file)).flatten_ok().collect_vec();
        crate::problems::reading::remark_on_folders(
            inputs,
            &self.board,
            &FileKind::suffixes(),
            &mut jobs,
        );
        (jobs, kinds)
    }

    fn jobs_of(&self, path: &Path, kind: &'static FileKind, inputs: &Inputs) -> Result<Vec<Job>> {
        #[derive(serde::Serialize)]
        struct Named {
            kind: &'static str,
        }
        if let Some(lattice) = self.lattice.filter(|x| !x.is_square() && !kind.is_board) {
            bail!(
                "--lattice {lattice} is for boards and domino puzzles, and this is {}",
                kind.noun
            );
        }
        let (solutions, genre) = (self.solutions, self.genre.as_deref());
        let flags = DrawFlags { solutions, lattice: self.lattice, genre, rules: &self.rule };
        let problems = || Registration::all().filter(|problem| problem.files == kind);
        if let Some(solve) = problems().find_map(|problem| problem.solve).filter(|_| self.solutions)
        {
            return solve(path, flags, inputs);
        }
        let Some(draw) = problems().filter_map(|problem| problem.draw).next() else {
            return Ok(vec![certified(self.memory.apply(inputs.certificate(path)?))]);
        };
        let drawn = draw(path, flags, inputs)?;
        let job = |(mut report, origin): (Report, Origin)| {
            report
                .details
                .push("Nothing is checked here. -o writes it as .svg, .png or .pdf.".into());
            // A job runs once.
            let report = Mutex::new(report.with(Named { kind: kind.name }));
            let take =
                move || report.lock().map(|mut x| std::mem::take(&mut *x)).unwrap_or_default();
            Job::from(Work::showing(move |_| Ok(take())), origin)
        };
        Ok(drawn.into_iter().map(job).collect())
    }
}

/// The pictures and fields of a claim that the checker has accepted.
pub fn shown(accepted: &Accepted<AnyProblem>, context: &Context) -> Report {
    let report = Registration::all().find_map(|problem| (problem.report)(accepted, context));
    let mut report = report.unwrap_or_default();
    report.is_from_certificate = true;
    report
}

fn certified(certificate: Certificate) -> Job {
    let certificate = Mutex::new(certificate);
    Job::new(Work::showing(move |context| {
        let mut certificate = certificate.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        match certificate.check(&context.watch) {
            Ok(checked) => Ok(shown(&checked, context)),
            Err(Rejection::Wrong(reason)) => bail!("the certificate is rejected: {reason}"),
            Err(Rejection::Stopped(stop)) => Ok(Report::default().stopped(&stop)),
        }
    }))
}
