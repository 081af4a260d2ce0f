//! The `verify` command.

use std::path::{Path, PathBuf};
use std::time::Duration;

use gridproof_check::verdict::Verdict;
use serde::Serialize;
use serde_json::{Map, Value};

use super::{Console, Output, deadline};
use crate::base::error::{Error, Result, bail};
use crate::base::watch::Watch;
use crate::base::words::printable;
use crate::io::certificate::{Certificate, Memory, Verification};
use crate::io::files;
use crate::output::style;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Certificate files, or folders of them
    #[arg(value_name = "CERT", required = true)]
    certificates: Vec<PathBuf>,
    /// Also check that the certificates are about the very boards or puzzles in this file or link
    #[arg(long = "for", value_name = "FILE")]
    subject: Option<PathBuf>,
    #[command(flatten)]
    memory: Memory,
}

pub fn run(
    Arguments { certificates: paths, subject, memory }: &Arguments,
    timeout: Option<Duration>,
    output: &Output,
    console: &Console,
) -> Result<u8> {
    if output.cert.is_some() || output.output.is_some() {
        bail!("verify writes no file, so it takes neither --cert nor -o");
    }
    if let Some(subject) = subject {
        return verify_for(paths, subject, *memory, timeout, output.json, console);
    }
    each_certificate(paths, console, |path| {
        let outcome = check(path, *memory, &console.watch.part(timeout))?;
        Ok(show(path, outcome, None, output.json, console))
    })
}

#[cfg(not(feature = "search"))]
fn verify_for(
    _: &[PathBuf],
    _: &Path,
    _: Memory,
    _: Option<Duration>,
    _: bool,
    _: &Console,
) -> Result<u8> {
    bail!("this build only verifies, and has none of the readers that --for needs")
}

#[cfg(feature = "search")]
fn verify_for(
    paths: &[PathBuf],
    subject: &Path,
    memory: Memory,
    timeout: Option<Duration>,
    as_json: bool,
    console: &Console,
) -> Result<u8> {
    let mut subject = crate::app::subject::Subject::open(subject)?;
    let code = each_certificate(paths, console, |path| {
        let (watch, own_path) = (console.watch.part(timeout), path.to_owned());
        let own_watch = watch.clone();
        let accepted = deadline::within(&watch, move || -> Result<_> {
            Ok(Certificate::open_within(&own_path, memory.megabytes)?.check(&own_watch))
        });
        let (outcome, about) = match accepted.unwrap_or_else(|stop| Ok(Err(stop.into())))? {
            Err(rejection) => (Verification::of_rejection(rejection), None),
            Ok(accepted) => match subject.compare(&accepted) {
                Ok(about) => (Verification::Accepted(accepted.proved().clone()), Some(about)),
                Err(difference) => (Verification::Rejected(difference), None),
            },
        };
        Ok(show(path, outcome, about, as_json, console))
    })?;
    let name = PathBuf::from(subject.name());
    let rest = subject.left_out().map(Verification::Rejected);
    Ok(rest.map_or(code, |rest| code.max(show(&name, rest, None, as_json, console))))
}

/// Adds what a small file that is no zip seems to be, if this build has the readers to tell.
#[cfg(feature = "search")]
fn explained(path: &Path, error: Error) -> Error {
    use crate::io::content::Content;

    let is_small = path.metadata().is_ok_and(|file| file.is_file() && file.len() < 1 << 20);
    let bytes = is_small.then(|| files::read_bytes(path).ok()).flatten();
    match bytes.filter(|bytes| !bytes.starts_with(b"PK")).map(|bytes| files::decode(&bytes)) {
        Some(Ok(text)) => Content::explain(&text, error, |_| false),
        Some(Err(not_text)) => error.adding(&not_text.to_string()),
        None => error,
    }
}

#[cfg(not(feature = "search"))]
fn explained(_: &Path, error: Error) -> Error {
    error
}

/// Returns the highest exit code.
fn each_certificate(
    paths: &[PathBuf],
    console: &Console,
    mut verify: impl FnMut(&Path) -> Result<u8>,
) -> Result<u8> {
    let mut code = 0;
    for path in paths {
        let found = files::within(path, &["gpc"]).unwrap_or_else(|error| {
            code = code.max(console.fail(&error));
            Vec::new()
        });
        for path in found {
            console.start_work();
            code = code
                .max(verify(&path).unwrap_or_else(|error| console.fail(&explained(&path, error))));
        }
    }
    Ok(code)
}

fn check(path: &Path, memory: Memory, watch: &Watch) -> Result<Verification> {
    let (path, own) = (path.to_owned(), watch.clone());
    let check = move || {
        Certificate::open_within(&path, memory.megabytes)
            .map(|mut certificate| certificate.verify(&own))
    };
    deadline::within(watch, check)
        .unwrap_or_else(|stop| Ok(Verification::Unfinished(stop.to_string())))
}

/// A line of JSON.
#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    verdict: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    statement: Option<&'a str>,
    accepted: bool,
    reason: &'a str,
    /// Which of the puzzles in the file of `--for` it is about.
    #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
    about: Option<&'a str>,
}

/// Returns the exit code.
pub fn show(
    path: &Path,
    outcome: Verification,
    about: Option<String>,
    as_json: bool,
    console: &Console,
) -> u8 {
    let file = files::name_of(path);
    let name = printable(&file);
    let (code, verdict, statement, reason, text) = match &outcome {
        Verification::Accepted(proved) => {
            let sentences = [proved.statement.clone(), proved.reason.clone()];
            let sentences: Vec<String> = sentences.into_iter().chain(about.clone()).collect();
            let conclusion = style::conclusion(proved.verdict, &sentences, console.width());
            let text =
                format!("{name} is {}. It proves:\n{conclusion}", style::cheering("accepted"));
            (0, Some(proved.verdict), Some(proved.statement.as_str()), &proved.reason, text)
        }
        Verification::Rejected(reason) => {
            let text = format!("{name} is {}: {}", style::alarming("rejected"), printable(reason));
            (1, None, None, reason, text)
        }
        Verification::Unfinished(reason) => {
            let text = format!("{name} was not checked to the end: {reason}");
            (Verdict::Unknown.exit_code(), Some(Verdict::Unknown), None, reason, text)
        }
    };
    let accepted = code == 0;
    if as_json {
        let verdict = verdict.map(style::verdict_fields).unwrap_or_default();
        let about = about.as_deref();
        console.print_json(&Line { file: &file, verdict, statement, accepted, reason, about });
    } else if accepted {
        console.print(&(text + "\n"));
    } else {
        console.complain(&text);
    }
    code
}
