//! The results of one problem, as JSON, as text and as pictures.

use std::fmt;

use gridproof_check::grid::Lattice;
use gridproof_check::verdict::{Proved, Verdict};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::base::error::Error;
use crate::base::watch::Stop;
use crate::base::words::printable;
use crate::io::boards::Legend;
use crate::io::certificate::Certificate;
use crate::io::origin::Origin;
use crate::output::book::{Book, BookPuzzle};
use crate::output::draw::{self, Label, Picture};
use crate::output::print::{self, Labelled, Printed, Printing};
use crate::output::style::{self, verdict_fields};

/// A count may list thousands of boards, and the terminal shows only this many of them.
const MOST_DRAWN: usize = 60;

/// Everything that one problem came to.
#[derive(Default)]
#[non_exhaustive]
pub struct Report {
    /// One for each line of JSON.
    findings: Vec<Map<String, Value>>,
    pictures: Vec<Box<dyn Picture>>,
    /// The verdicts, each with its sentences. There are two if work stopped with something found.
    conclusions: Vec<(Verdict, Vec<String>)>,
    /// Lines shown after the verdict.
    pub(crate) details: Vec<String>,
    /// In a batch, the rest of a row of the table, in the place of the whole report.
    pub(crate) brief: Option<String>,
    /// Lines that are printed as they are, in the place of pictures.
    table: Vec<String>,
    pub(crate) origin: Origin,
    pub(crate) certificate: Option<Certificate>,
    /// The puzzle as a book has it, if one is being made.
    pub(crate) book_puzzle: Option<BookPuzzle>,
    /// What a plan has led to.
    pub(crate) book: Option<Box<Book>>,
    /// Whether the results are as many as were asked for, if so many exist.
    is_list: bool,
    /// How it is known that the list has all that there are, if it is.
    is_whole_because: Option<&'static str>,
    /// No search was run, so no seed led to the results.
    pub(crate) is_from_certificate: bool,
    seed: Option<u64>,
}

/// The field that a count of 0 has, though its verdict is `none`.
#[derive(Default, Serialize)]
pub(crate) struct NoneFound {
    count: usize,
}

/// The fields that every line has, where they apply.
#[derive(Serialize)]
struct About<'a> {
    file: &'a Option<String>,
    number: Option<usize>,
    title: &'a Option<String>,
    read_as: &'a Option<String>,
    legend: Option<&'a Legend>,
    lattice: Option<Lattice>,
    seed: Option<u64>,
}

/// The fields of a struct. Anything else, such as `()`, has none.
fn object(fields: impl Serialize) -> Map<String, Value> {
    let mut value = serde_json::to_value(fields).unwrap_or_default();
    lift_lattice(&mut value);
    if let Value::Object(fields) = value { fields } else { Map::new() }
}

/// Certificates keep a lattice inside its board. Results give every board as its rows alone, and
/// the lattice in each object that has boards in it. Returns the lattice of those in the value.
fn lift_lattice(value: &mut Value) -> Option<Value> {
    match value {
        Value::Object(board)
            if board.len() == 2 && board.contains_key("rows") && board.contains_key("lattice") =>
        {
            let lattice = board.remove("lattice");
            *value = board.remove("rows")?;
            lattice
        }
        Value::Object(fields) => {
            let lattice = fields.values_mut().filter_map(lift_lattice).last()?;
            Some(fields.entry("lattice").or_insert(lattice).clone())
        }
        Value::Array(items) => items.iter_mut().filter_map(lift_lattice).last(),
        _ => None,
    }
}

impl Report {
    /// Facts that need no verdict.
    pub(crate) fn measured(fields: impl Serialize) -> Self {
        Report { findings: vec![object(fields)], ..Report::default() }
    }

    /// A picture with facts that need no verdict.
    pub(crate) fn drawn(picture: impl Picture, fields: impl Serialize) -> Self {
        Report { pictures: vec![Box::new(picture)], ..Report::measured(fields) }
    }

    /// Facts about several things: a printed row and a line of JSON for each.
    pub(crate) fn table(table: Vec<String>, lines: Vec<impl Serialize>) -> Self {
        Report { table, findings: lines.into_iter().map(object).collect(), ..Report::default() }
    }

    pub(crate) fn proved(proved: &Proved, fields: impl Serialize) -> Self {
        Report::of_proved(proved, [fields])
    }

    /// A verdict that has no certificate, and says so.
    pub(crate) fn unchecked(
        verdict: Verdict,
        statement: String,
        reason: String,
        fields: impl Serialize,
    ) -> Self {
        let mut report = Report::of_findings(verdict, [statement, reason], false, [fields]);
        report.details.push("This result is unchecked: it has no certificate.".into());
        report
    }

    /// Adds fields to every line. They cannot overrule what a verdict says.
    pub(crate) fn with(mut self, fields: impl Serialize) -> Self {
        let fields = object(fields);
        let said = self.conclusions.first().map(|(verdict, _)| verdict_fields(*verdict));
        for finding in &mut self.findings {
            let is_said = |name: &str| said.as_ref().is_some_and(|said| said.contains_key(name));
            finding.extend(fields.clone().into_iter().filter(|(name, _)| !is_said(name)));
        }
        self
    }

    /// Says which fields the certificate does not cover.
    pub(crate) fn unchecked_in(mut self, names: &[&str]) -> Self {
        for finding in &mut self.findings {
            let present = names.iter().filter(|name| finding.contains_key(**name)).collect_vec();
            if !present.is_empty() {
                finding.insert("unchecked".into(), Value::from_iter(present.into_iter().copied()));
            }
        }
        self
    }

    /// The search ran out of results, which no certificate shows.
    pub(crate) fn exhausted(self) -> Self {
        Report { is_whole_because: Some("an unchecked search shows"), ..self }
    }

    fn of_proved(proved: &Proved, all: impl IntoIterator<Item = impl Serialize>) -> Self {
        let sentences = [proved.statement.clone(), proved.reason.clone()];
        Report::of_findings(proved.verdict, sentences, true, all)
    }

    fn of_findings(
        verdict: Verdict,
        [statement, reason]: [String; 2],
        is_checked: bool,
        all: impl IntoIterator<Item = impl Serialize>,
    ) -> Self {
        let finding = |fields| {
            let mut finding = verdict_fields(verdict);
            for (name, value) in object(fields) {
                finding.entry(name).or_insert(value);
            }
            finding.insert("statement".into(), statement.clone().into());
            finding.insert("reason".into(), reason.clone().into());
            finding.insert("checked".into(), is_checked.into());
            finding
        };
        let findings = all.into_iter().map(finding).collect();
        let conclusions = vec![(verdict, vec![statement, reason])];
        Report { findings, conclusions, ..Report::default() }
    }

    pub(crate) fn of_one(proved: &Proved, fields: impl Serialize, picture: impl Picture) -> Self {
        let mut report = Report::proved(proved, fields);
        report.show(picture);
        report
    }

    /// A line for each result that was found; or one line for a count, with all its boards.
    pub(crate) fn of_list<P: Picture, F: Serialize>(
        proved: &Proved,
        results: impl Iterator<Item = (P, F)>,
    ) -> Self {
        #[derive(Serialize)]
        struct Listed<F> {
            results: Vec<F>,
        }
        let (pictures, fields): (Vec<P>, Vec<F>) = results.unzip();
        let is_whole_because = proved.is_whole_list().then_some("it is proved");
        let mut report = match proved.verdict {
            Verdict::Found => {
                Report { is_list: true, is_whole_because, ..Report::of_proved(proved, fields) }
            }
            Verdict::None => Report::proved(proved, NoneFound::default()),
            _ => Report::proved(proved, Listed { results: fields }),
        };
        pictures.into_iter().for_each(|picture| report.show(picture));
        report
    }

    /// The same, where a count may have more results than are given.
    pub(crate) fn of_some<P: Picture, F: Serialize>(
        proved: &Proved,
        results: impl ExactSizeIterator<Item = (P, F)>,
    ) -> Self {
        let (shown, Verdict::Counted(count)) = (results.len(), proved.verdict) else {
            return Report::of_list(proved, results);
        };
        let (mut report, detail) = match shown {
            0 => (Report::proved(proved, ()), "--list N shows some.".into()),
            _ => (Report::of_list(proved, results), format!("The first {shown} are listed.")),
        };
        report.details.extend((shown < count).then_some(detail));
        report
    }

    pub(crate) fn show(&mut self, picture: impl Picture) {
        self.pictures.push(Box::new(picture));
    }

    /// Says whether the puzzle is printed in the book, and if not, why.
    pub(crate) fn for_book(mut self, puzzle: Option<BookPuzzle>) -> Self {
        #[derive(Serialize)]
        struct Printed {
            printed: bool,
        }
        self.book_puzzle = puzzle;
        self.brief = Some(match &self.book_puzzle {
            Some(puzzle) => puzzle.caption.clone(),
            None => format!("Left out: {}.", self.why_unfit()),
        });
        let printed = self.book_puzzle.is_some();
        self.with(Printed { printed })
    }

    /// Why a puzzle is not fit for a book, as the end of a sentence.
    pub(crate) fn why_unfit(&self) -> String {
        let statement = self.conclusions.last().and_then(|it| it.1.first()).map_or("", |it| it);
        match self.verdict() {
            Some(Verdict::Multiple) => "it has more than one solution".into(),
            Some(Verdict::Found) => "its solution is not proved the best".into(),
            Some(Verdict::Unknown) => {
                let reason = self.findings.last().and_then(|it| it.get("reason")?.as_str());
                format!("it is not proved, since {}", reason.unwrap_or_default())
            }
            Some(Verdict::None) => "it has no solution that the book could print".into(),
            _ => format!("it is faulty. {}", statement.trim_end_matches('.')),
        }
    }

    /// The fields of its first line of JSON.
    pub(crate) fn first_finding(&self) -> Map<String, Value> {
        self.findings.first().cloned().unwrap_or_default()
    }

    /// Adds that the work ended before the question was settled.
    pub(crate) fn stopped(mut self, stop: &Stop) -> Self {
        let mut finding = verdict_fields(Verdict::Unknown);
        finding.insert("reason".into(), stop.to_string().into());
        self.findings.push(finding);
        let rest = if self.conclusions.is_empty() { "Nothing" } else { "Nothing more" };
        self.conclusions.push((Verdict::Unknown, vec![format!("{rest} is claimed: {stop}.")]));
        self
    }

    pub(crate) fn about(mut self, mut origin: Origin, wanted: usize, seed: u64) -> Self {
        let exist = self.findings.len();
        if let Some(how) = self.is_whole_because
            && self.verdict() == Some(Verdict::Found)
            && exist < wanted
        {
            origin
                .remarks
                .push(format!("{wanted} were asked for, and {how} that there are only {exist}"));
        }
        origin.remarks.append(&mut self.origin.remarks);
        self.seed = (self.is_list && !self.is_from_certificate).then_some(seed);
        Report { origin, ..self }
    }

    /// The verdict, or `None` if the command only measures. It is [`Verdict::Unknown`] if the
    /// work was stopped, even when some results were found by then.
    pub fn verdict(&self) -> Option<Verdict> {
        self.conclusions.last().map(|conclusion| conclusion.0)
    }

    /// The lines that `--json` prints, one object to a result.
    pub fn json_lines(&self) -> Vec<String> {
        let Origin { file, number, title, legend, read_as, lattice, .. } = &self.origin;
        let lattice = (!lattice.is_square()).then_some(*lattice);
        let legend = (!legend.is_empty()).then_some(legend);
        let mut shared = object(About {
            file,
            number: *number,
            title,
            read_as,
            legend,
            lattice,
            seed: self.seed,
        });
        shared.extend(self.origin.fields.clone());
        shared.retain(|_, value| !value.is_null());
        let line = |finding: &Map<String, Value>| {
            let fields =
                finding.iter().chain(shared.iter().filter(|(key, _)| !finding.contains_key(*key)));
            let mut line = Vec::new();
            // Writing JSON values to memory cannot fail.
            let _ =
                serde::Serializer::collect_map(&mut serde_json::Serializer::new(&mut line), fields);
            style::escape_for_terminal(&String::from_utf8_lossy(&line))
        };
        self.findings.iter().map(line).collect()
    }

    /// Things worth telling the user that are not results, such as a guess about the input.
    pub fn remarks(&self) -> &[String] {
        &self.origin.remarks
    }

    /// The evidence, unless nothing was proved.
    pub fn certificate(&mut self) -> Option<&mut Certificate> {
        self.certificate.as_mut()
    }

    /// The contents of the file that `-o` would write for a suffix such as `svg`, `pdf` or `txt`.
    pub fn render(&self, suffix: &str) -> Result<Vec<u8>, Error> {
        Ok(self.print(suffix, &Printing::default(), usize::MAX)?.bytes)
    }

    /// With at most so many pictures.
    pub(crate) fn print(
        &self,
        suffix: &str,
        printing: &Printing,
        most: usize,
    ) -> Result<Printed, Error> {
        match &self.book {
            Some(book) if suffix == "pdf" => book.pdf(printing),
            Some(_) => Err(Error::new("a book is written as .pdf")),
            None => print::file(&self.labelled().take(most).collect_vec(), suffix, printing),
        }
    }

    pub(crate) fn labelled(&self) -> impl Iterator<Item = Labelled<'_>> {
        self.pictures.iter().zip(1..).map(|(picture, number)| {
            let number = (self.pictures.len() > 1).then(|| format!("No. {number}"));
            let caption = picture.caption().map(String::from).or(number);
            (&**picture, Label { title: self.origin.title.clone(), caption, origin: &self.origin })
        })
    }

    /// Only what files are written from: the pictures and the certificate.
    pub(crate) fn for_files(self) -> Self {
        let Report { pictures, origin, certificate, book, .. } = self;
        Report { pictures, origin, certificate, book, ..Report::default() }
    }

    /// About how much memory and disk the pictures and the certificate take.
    pub(crate) fn bytes(&mut self) -> u64 {
        // A page of a book takes about ten times what its puzzles do.
        let in_book = self.book.iter().flat_map(|book| book.entries());
        let in_book = in_book.map(|entry| 10 * entry.puzzle.picture.bytes());
        let pictures: usize = self.pictures.iter().map(|it| it.bytes()).chain(in_book).sum();
        let notes: usize = self.origin.notes.iter().map(String::len).sum();
        (pictures + notes) as u64 + self.certificate.as_mut().map_or(0, Certificate::bytes)
    }

    /// What the terminal shows besides the pictures and the verdict, without colour.
    pub(crate) fn plain_details(&self) -> Vec<String> {
        let lines = self.table.iter().chain(&self.details);
        lines.map(|line| anstream::adapter::strip_str(line).to_string()).collect()
    }

    /// The report for a terminal of this width, in colour.
    pub(crate) fn text(&self, width: usize) -> String {
        let is_count = matches!(self.verdict(), Some(Verdict::Counted(_) | Verdict::Unknown));
        let drawn = self.pictures.len().min(if is_count { MOST_DRAWN } else { usize::MAX });
        let mut lines = Vec::from_iter(
            self.origin.title.iter().map(|title| style::strong(&printable(title)) + "\n"),
        );
        lines.extend(self.table.iter().cloned());
        lines.extend(draw::gallery(&self.pictures[..drawn], width));
        if drawn < self.pictures.len() {
            lines.push(format!(
                "... and {} more, which -o or --json will give.\n",
                self.pictures.len() - drawn
            ));
        }
        if !self.origin.legend.is_empty() {
            let names =
                self.origin.legend.iter().map(|(symbol, name)| format!("{symbol} = {name}"));
            lines.push(style::wrapped(&names.format(", ").to_string(), "", width) + "\n");
        }
        lines.push(self.summary(width));
        lines.join("\n")
    }

    /// The report as one row of a table, if it has that form.
    pub(crate) fn row(&self, name_width: usize) -> Option<String> {
        let (verdict, name) = (self.verdict()?, printable(&self.origin.name()?));
        let brief = match verdict {
            Verdict::Unknown => self.conclusions.last()?.1.concat(),
            Verdict::Counted(count) => format!("{} {count} solutions.", self.brief.as_ref()?),
            _ => self.brief.clone()?,
        };
        let read_as = self.origin.read_as.iter().map(|how| format!(" Read as {how}."));
        let brief = brief + &read_as.collect::<String>();
        let padding = " ".repeat(9 - verdict.name().len());
        Some(format!(
            "{}{padding} {name:name_width$}  {}\n",
            style::verdict(verdict),
            printable(&brief)
        ))
    }

    /// The words of the report, without its pictures.
    pub(crate) fn summary(&self, width: usize) -> String {
        let conclusions = self.conclusions.iter();
        let mut lines = conclusions
            .map(|(verdict, text)| style::conclusion(*verdict, text, width))
            .collect_vec();
        let indent = if self.conclusions.is_empty() { "" } else { "  " };
        lines.extend(self.details.iter().map(|detail| style::wrapped(detail, indent, width)));
        let read_as = self.origin.read_as.iter().map(|how| format!("Read as {how}."));
        lines.extend(read_as.map(|line| style::wrapped(&line, indent, width)));
        lines.extend(
            self.seed.map(|seed| style::faint(&format!("  --seed {seed} gives the same again."))),
        );
        lines.join("\n") + "\n"
    }
}

impl fmt::Display for Report {
    /// The text that the command prints, without colour.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", anstream::adapter::strip_str(&self.text(style::USUAL_WIDTH)))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Report").field("findings", &self.findings).finish_non_exhaustive()
    }
}
