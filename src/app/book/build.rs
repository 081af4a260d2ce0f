//! From a plan to a book: generating, proving every puzzle, and keeping the certificates.

use std::ops::ControlFlow;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::plan::{BookPlan, Item, Source};
use crate::app::options::Options;
use crate::base::error::{Error, Result};
use crate::base::watch::Stop;
use crate::base::words::{counted, printable};
use crate::engine::job::Job;
use crate::engine::solvers::threads::in_order;
use crate::engine::solvers::{Context, ProofStore, spool};
use crate::io::origin::Origin;
use crate::output::book::{Book, Chapter, Entry};
use crate::output::report::Report;
use crate::output::style;
use crate::problems::registry::Registration;

/// Why the book is not built. A report is that of the puzzle or the generator that failed.
enum Failure {
    Error(Error),
    Report(Box<Report>),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Failure::Error(error)
    }
}

/// An entry, with the line of JSON that says what is proved of it.
type ProvedEntry = (Entry, Map<String, Value>);

struct Builder<'a> {
    options: Options,
    context: &'a Context,
    certificates: ProofStore,
    /// How many puzzles are proved, and how many generators have run.
    proved: usize,
    generators: u64,
}

impl BookPlan {
    /// The report has the book, unless a puzzle has failed. `options` go before the plan's own.
    pub fn build(&self, options: &Options, context: &Context) -> Result<Report> {
        let (options, certificates) = (options.or(&self.options), ProofStore::default());
        let mut builder = Builder { options, context, certificates, proved: 0, generators: 0 };
        let (mut chapters, mut rows, mut lines) = (Vec::new(), Vec::new(), Vec::new());
        for (keys, items) in &self.chapters {
            let mut proved = match builder.chapter(items) {
                Ok(proved) => proved,
                Err(Failure::Error(error)) => return Err(error),
                Err(Failure::Report(report)) => return Ok(*report),
            };
            if keys.easiest_first {
                proved.sort_by_cached_key(|(it, _)| (it.puzzle.stars, it.puzzle.rank.clone()));
            }
            let (entries, findings): (Vec<Entry>, Vec<_>) = proved.into_iter().unzip();
            let (title, rules) = (keys.title.clone(), keys.rules.clone());
            let chapter = Chapter { title, rules, per_page: keys.per_page, entries };
            let heading = chapter.heading();
            rows.push(style::strong(&printable(&heading)));
            for (entry, mut line) in chapter.entries.iter().zip(findings) {
                let number = lines.len() + 1;
                rows.push(row(number, entry, &line));
                let title = entry.any_title();
                let place = json!({
                    "number": number, "chapter": heading, "title": title, "stars": entry.puzzle.stars,
                    "file": entry.origin.file,
                });
                line.extend(place.as_object().cloned().unwrap_or_default());
                lines.push(line);
            }
            chapters.push(chapter);
        }
        rows.push(match lines.len() {
            1 => "\nThe book's one puzzle is proved.".into(),
            all => format!("\nEach of the book's {} is proved.", counted(all, "puzzle")),
        });
        let (binding, printing) = (self.binding.clone(), self.printing.clone());
        let (certificates, preview) = (Box::new(builder.certificates), Default::default());
        let book = Book { binding, printing, chapters, certificates, preview };
        let mut report = Report::table(rows, lines);
        for origin in book.entries().map(|entry| &entry.origin) {
            let named = |remark| origin.name().iter().chain([remark]).join(": ");
            report.origin.remarks.extend(origin.remarks.iter().map(named));
        }
        report.book = Some(book.into());
        Ok(report)
    }
}

fn row(number: usize, entry: &Entry, line: &Map<String, Value>) -> String {
    let verdict = line.get("verdict").and_then(Value::as_str).unwrap_or_default();
    let title = entry.any_title();
    let words =
        title.iter().chain([&entry.puzzle.kind.name, &entry.puzzle.caption]).dedup().join(", ");
    let stars = "*".repeat(entry.puzzle.stars.into());
    format!(
        "{number:4}  {}  {stars:5}  {}",
        style::cheering(&format!("{verdict:7}")),
        printable(&words)
    )
}

/// Each puzzle and each generator has the time limit to itself.
fn context_for(options: &Options, seed: u64, outer: &Context) -> Context {
    Context::new(options.solver(), seed, outer.threads, outer.watch.part(options.timeout()))
}

impl Builder<'_> {
    fn chapter(&mut self, items: &[Item]) -> Result<Vec<ProvedEntry>, Failure> {
        let generated: Vec<Vec<Job>> =
            items.iter().map(|item| self.generate(item)).try_collect()?;
        let jobs = items.iter().zip(&generated).flat_map(|(item, generated)| {
            let jobs = if let Source::Files(jobs) = &item.source { jobs } else { generated };
            jobs.iter().map(move |job| (item, job))
        });
        let (jobs, mut proved) = (jobs.collect_vec(), Vec::new());
        let (options, context) = (self.options.clone(), self.context);
        let prove = |(item, job): (_, &Job), part: &Context| {
            (item, job.run(1, &context_for(&options, 0, part)))
        };
        let failure = in_order(jobs.into_iter(), context, prove, |(item, report)| {
            match report.map_err(Failure::from).and_then(|report| self.entry(item, report)) {
                Ok(entry) => proved.push(entry),
                Err(failure) => return ControlFlow::Break(failure),
            }
            context.watch.report(|| format!("{} proved", counted(self.proved, "puzzle")));
            ControlFlow::Continue(())
        });
        failure.map_or(Ok(proved), Err)
    }

    fn generate(&mut self, item: &Item) -> Result<Vec<Job>, Failure> {
        let Source::Generator(job, own) = &item.source else { return Ok(Vec::new()) };
        // A plan gives the same book every time, even if it names no seed.
        self.generators += 1;
        let usual = self.options.given_seed().unwrap_or(0).wrapping_mul(1000);
        let seed = own.given_seed().unwrap_or(usual.wrapping_add(self.generators));
        let context = context_for(&own.or(&self.options), seed, self.context);
        let mut report = job.run(own.count(), &context)?;
        let accepted = report.certificate().and_then(|it| it.check(&context.watch).ok());
        let work = accepted
            .and_then(|accepted| Registration::all().find_map(|it| (it.generated)(&accepted)));
        let work = work.transpose()?.unwrap_or_default();
        if work.len() < own.count() {
            let why =
                format!("it has made {} of its {}", work.len(), counted(own.count(), "puzzle"));
            return Err(stopped_by(report, format!("the generator on line {}", item.line), why));
        }
        let origin = || Origin { file: None, title: None, ..job.origin.clone() };
        Ok(work.into_iter().map(|work| Job::from(work, origin())).collect())
    }

    fn entry(&mut self, item: &Item, mut report: Report) -> Result<ProvedEntry, Failure> {
        let (Some(mut puzzle), Some(mut certificate)) =
            (report.book_puzzle.take(), report.certificate.take())
        else {
            let title = item.label.title.clone().or(report.origin.own_title());
            let names =
                title.map(|title| format!("\"{title}\"")).into_iter().chain(report.origin.name());
            let name = names.chain([format!("line {}", item.line)]).join(", ");
            let why = report.why_unfit();
            return Err(stopped_by(report, format!("puzzle {} ({name})", self.proved + 1), why));
        };
        self.proved += 1;
        let mut file = spool();
        let kept =
            certificate.write_to(&mut file).and_then(|()| self.certificates.keep("gpc", file));
        let kept = kept.map_err(|error| Error::new(Stop::from(error).to_string()))?;
        puzzle.stars = item.label.stars.unwrap_or(puzzle.stars);
        let mut line = report.first_finding();
        line.retain(|name, _| {
            ["verdict", "value", "statement", "reason", "checked"].contains(&&**name)
        });
        let (title, origin) = (item.label.title.clone(), report.origin);
        Ok((Entry { puzzle, title, origin, certificate: Some(kept) }, line))
    }
}

/// The report, with the name of what has failed, and a verdict that is no good news.
fn stopped_by(mut report: Report, name: String, why: String) -> Failure {
    let sentence = format!("the book is not built, because of {name}: {why}");
    if report.verdict().is_none_or(|verdict| verdict.exit_code() == 0) {
        report = report.stopped(&Stop::GaveUp(why));
    }
    report.certificate = None;
    report.origin.remarks.push(sentence.clone());
    Failure::Report(report.with(json!({ "failure": sentence })).into())
}
