//! Running a request, and printing and saving its reports.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use gridproof_check::verdict::Verdict;
use itertools::Itertools;

use super::{Console, Output, book, pictures};
use crate::app::request::{BookSource, Plan, Request};
use crate::base::error::{Error, Result, bail};
use crate::base::words::printable;
use crate::io::files;
use crate::io::links::Link;
use crate::output::print::Printing;
use crate::output::report::Report;
use crate::output::style;

pub fn run(request: &Request, output: &Output, console: &Console) -> Result<u8> {
    let plan = request.plan()?;
    let is_batch = plan.jobs.len() > 1;
    // A plan's book keeps its certificates until it is whole.
    let is_planned = matches!(plan.book, Some(BookSource::Plan));
    let cert_folder = output.cert.as_deref().filter(|path| is_batch || is_planned || path.is_dir());
    let printing = check_destinations(&plan, output, cert_folder)?;

    console.start_work();
    let mut printer = Printer {
        output,
        console,
        is_batch,
        cert_folder,
        is_planned,
        names: BTreeSet::new(),
        kept: Vec::new(),
        name_width: plan
            .jobs
            .iter()
            .flatten()
            .filter_map(|job| job.origin.name())
            .map(|name| name.chars().count())
            .max()
            .unwrap_or(0),
    };
    let mut code = 0;
    let mut tally = BTreeMap::new();
    plan.run(&console.watch, |report| {
        let outcome =
            report.as_ref().map_or(Some("bad input"), |report| report.verdict().map(Verdict::name));
        outcome.into_iter().for_each(|outcome| *tally.entry(outcome).or_insert(0) += 1);
        code = code
            .max(report.map_or_else(|error| console.fail(&error), |report| printer.take(report)));
        if console.watch.ensure_running().is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    if tally.values().sum::<usize>() > 1
        && !output.json
        && !output.output.as_deref().is_some_and(files::is_standard_stream)
    {
        let totals = tally.iter().map(|(outcome, number)| format!("{number} {outcome}"));
        console.print(&format!("\n{} {}\n", style::strong("In all:"), totals.format(", ")));
    }
    if console.watch.ensure_running().is_err() && is_batch {
        console.remark("the work was interrupted, and the puzzles after these were not tried");
        code = code.max(Verdict::Unknown.exit_code());
    }
    let saved = match &plan.book {
        Some(source) => book::save(source, &mut printer.kept, (output, &printing), console),
        None => pictures::save(&printer.kept, &plan.formats, (output, &printing), console),
    };
    Ok(saved.err().map_or(code, |error| code.max(console.fail(&error))))
}

/// Fails now, not after the search.
fn check_destinations(
    plan: &Plan,
    output: &Output,
    cert_folder: Option<&Path>,
) -> Result<Printing> {
    if plan.book.is_some() && output.output.is_none() {
        bail!("say where to write the book, as in -o book.pdf");
    }
    let printing = pictures::check(output, &plan.formats)?;
    for job in plan.jobs.iter().flatten().filter(|_| pictures::is_drawn(output, &plan.formats)) {
        printing.look(&job.origin)?;
    }
    check_certificates(plan, output, cert_folder).map(|()| printing)
}

fn check_certificates(plan: &Plan, output: &Output, cert_folder: Option<&Path>) -> Result<()> {
    match (&output.cert, cert_folder) {
        (Some(path), _) if files::is_standard_stream(path) => {
            bail!("--cert needs the name of a file")
        }
        (_, Some(folder)) => files::make_folder(folder),
        (Some(path), None) => {
            // `--cert board.txt`, with the certificate's name forgotten, must not destroy a board.
            let is_input = |file: &String| {
                std::fs::canonicalize(file)
                    .is_ok_and(|input| path.canonicalize().is_ok_and(|y| input == y))
            };
            if plan.jobs.iter().flatten().any(|job| job.origin.file.iter().any(is_input)) {
                return Err(
                    Error::new("--cert would overwrite this input").in_file(&files::name_of(path))
                );
            }
            files::ensure_writable(path)
        }
        (None, None) => Ok(()),
    }
}

struct Printer<'a> {
    output: &'a Output,
    console: &'a Console,
    is_batch: bool,
    cert_folder: Option<&'a Path>,
    is_planned: bool,
    /// The names of the certificates written so far, in lower case.
    names: BTreeSet<String>,
    name_width: usize,
    /// Reports that wait for `-o`.
    kept: Vec<Report>,
}

impl Printer<'_> {
    /// Returns the exit code.
    fn take(&mut self, mut report: Report) -> u8 {
        let name = report.origin.name();
        for remark in report.remarks() {
            self.console.remark(&name.iter().chain([remark]).join(": "));
        }
        let is_read = if self.output.json {
            self.console.print_raw((report.json_lines().join("\n") + "\n").as_bytes())
        } else if self.output.output.as_deref().is_some_and(files::is_standard_stream) {
            self.console.complain(report.summary(self.console.width()).trim_end());
            true
        } else if let Some(row) = report.row(self.name_width).filter(|_| self.is_batch) {
            self.console.print(&row)
        } else {
            let heading = name
                .filter(|_| self.is_batch)
                .map(|name| format!("\n{}\n", style::strong(&printable(&name))));
            self.console.print(&(heading.unwrap_or_default() + &report.text(self.console.width())))
        };
        if !is_read && self.output.cert.is_none() && self.output.output.is_none() {
            self.console.watch.cancel();
        }

        let mut code = report.verdict().map_or(0, Verdict::exit_code);
        if let Some(path) = self.certificate_path(&report).filter(|_| !self.is_planned) {
            match report.certificate.take() {
                Some(mut certificate) => {
                    code = self
                        .console
                        .write_file(&path, |out| certificate.write_to(out))
                        .map_or_else(|error| code.max(self.console.fail(&error)), |()| code)
                }
                None => self
                    .console
                    .remark(&format!("{} was not written: nothing was proved", path.display())),
            }
        }
        self.kept.extend(self.output.output.is_some().then_some(report));
        code
    }

    fn certificate_path(&mut self, report: &Report) -> Option<PathBuf> {
        let Some(folder) = self.cert_folder else { return self.output.cert.clone() };
        let file = report.origin.file.as_deref().unwrap_or("answer");
        // A link's clues would make a name that is too long, with signs that no file can have.
        let file = Path::new(Link::split(file).map_or(file, |link| link.genre));
        let number = report.origin.number.map(|number| format!("-{number}")).unwrap_or_default();
        let stem = format!("{}{number}", file.file_stem().unwrap_or_default().display());
        let mut names =
            (1..).map(
                |copy| if copy == 1 { format!("{stem}.gpc") } else { format!("{stem}_{copy}.gpc") },
            );
        names.find(|name| self.names.insert(name.to_lowercase())).map(|name| folder.join(name))
    }
}
