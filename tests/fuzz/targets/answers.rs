//! Running a request, and what has to hold of whatever comes of it.

use gridproof::{Error, Report, Request, Watch};

use super::Fate;

/// Readers are what is tested, so a search gets hardly any time.
const HASTE: [&str; 3] = ["--timeout=0.002", "--threads=1", "--seed=1"];
const LONGEST_MESSAGE: usize = 2500;

/// Only a command's own file names are opened, and the caller supplies each of them.
pub fn request<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Request, Error> {
    Request::new(HASTE.into_iter().chain(words))
}

/// The reports, and the messages for what was refused.
pub fn answers(request: Result<Request, Error>) -> (Vec<Report>, Vec<String>) {
    let all = request.and_then(|request| request.run(&Watch::new()));
    let (mut reports, mut messages) = (Vec::new(), Vec::new());
    for answer in all.unwrap_or_else(|error| vec![Err(error)]) {
        match answer {
            Ok(report) => reports.push(sound(report)),
            Err(error) => messages.push(readable(error.to_string())),
        }
    }
    assert!(!reports.is_empty() || !messages.is_empty(), "the input got no answer at all");
    (reports, messages)
}

pub fn fate_of(messages: &[String]) -> Fate {
    if messages.is_empty() { Fate::Accepted } else { Fate::Refused }
}

fn sound(report: Report) -> Report {
    for line in report.json_lines() {
        let fields: serde_json::Value = serde_json::from_str(&line).unwrap();
        let reason = fields["reason"].as_str().unwrap_or_default();
        assert!(!reason.contains("a fault in gridproof"), "{line}");
    }
    assert!(!report.to_string().contains(|x: char| x.is_control() && x != '\n'), "{report:?}");
    report
}

/// A mistake in a rule has further lines, which show the place.
pub fn readable(message: String) -> String {
    assert!((1..=LONGEST_MESSAGE).contains(&message.chars().count()), "{message}");
    let mut lines = message.split('\n');
    assert!(!lines.clone().any(|line| line.contains(char::is_control)), "{message:?}");
    lines.next();
    assert!(lines.all(|line| line.contains('|') || line.starts_with("...")), "{message:?}");
    message
}
