//! What the checking page calls: the bytes of a certificate go in, and JSON comes out.

mod pictures;

use std::cell::RefCell;
use std::io::Cursor;

use gridproof_check::certificate::Accepted;
use gridproof_check::certificate::archive::Archive;
use gridproof_check::limits::Limits;
use gridproof_check::proof::tree::Showing;
use gridproof_check::proof::{Checker, Rejection};
use gridproof_check::rules::RuleFile;
use gridproof_check::words::printable;
use pictures::{MOST_DRAWN, Pictures};
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "outcome", rename_all = "lowercase")]
enum Outcome {
    Accepted {
        verdict: &'static str,
        statement: String,
        reason: String,
        rules: Vec<RuleFile>,
        #[serde(flatten)]
        pictures: Pictures,
    },
    Rejected {
        reason: String,
    },
    /// A limit was reached, so nothing is known.
    Unfinished {
        reason: String,
    },
    Unreadable {
        reason: String,
    },
}

fn check(bytes: Vec<u8>) -> Outcome {
    let read = Archive::new(Cursor::new(bytes)).and_then(|mut zip| Ok((zip.claim()?, zip)));
    let (claim, mut zip) = match read {
        Ok(read) => read,
        Err(error) => return Outcome::Unreadable { reason: printable(&error.to_string()) },
    };
    let limits = Limits::none().with_memory(zip.extent.usual_memory());
    let checker = Checker::new(&mut zip, limits).showing(Showing::First(MOST_DRAWN));
    match Accepted::new(&claim.problem, &claim.answer, checker) {
        Ok(accepted) => Outcome::Accepted {
            verdict: accepted.proved().verdict.name(),
            statement: printable(&accepted.proved().statement),
            reason: printable(&accepted.proved().reason),
            rules: claim.problem.rule_files(),
            pictures: Pictures::of(&accepted),
        },
        Err(Rejection::Wrong(reason)) => Outcome::Rejected { reason: printable(&reason) },
        Err(Rejection::Stopped(stop)) => Outcome::Unfinished { reason: stop.to_string() },
    }
}

thread_local! {
    /// The certificate, and then the answer.
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Gives the buffer this length, and returns its address.
#[allow(unsafe_code, reason = "no other symbol has this name")]
#[unsafe(no_mangle)]
pub extern "C" fn gridproof_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Checks the certificate in the buffer, puts the answer there, and returns its length.
#[allow(unsafe_code, reason = "no other symbol has this name")]
#[unsafe(no_mangle)]
pub extern "C" fn gridproof_check() -> usize {
    let answer = serde_json::to_vec(&check(BUFFER.take())).unwrap_or_default();
    let length = answer.len();
    BUFFER.set(answer);
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_saved_certificate_is_accepted_and_no_puzzle_is_drawn_as_its_solution() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/certificates-1");
        for path in std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()) {
            let Outcome::Accepted { verdict, pictures, .. } = check(std::fs::read(&path).unwrap())
            else {
                panic!("{path:?} is not accepted");
            };
            assert!(path.to_string_lossy().contains(&format!(".{verdict}")), "{path:?}");
            assert!(pictures.solutions.iter().all(|it| !pictures.puzzles.contains(it)), "{path:?}");
            if ["unique", "multiple"].contains(&verdict) {
                assert!(pictures.puzzles.len() == 1 && !pictures.solutions.is_empty(), "{path:?}");
            }
        }
    }
}
