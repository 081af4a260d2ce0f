//! A command, and the result that is stated for it.

use crate::support::{Desk, Outcome};

/// The verdicts that have the exit code 1.
const BAD_NEWS: [&str; 3] = ["none:", "invalid:", "multiple:"];

pub struct Example {
    pub command: String,
    /// Words of the output, in order. Others may stand at a line break, and at `...`.
    result: String,
}

impl Example {
    pub fn new(command: &str, result: &str) -> Example {
        Example { command: command.into(), result: result.into() }
    }

    /// Runs the command, and checks its exit code, its words, and that its files are written.
    pub fn fault(&self, desk: &Desk) -> Option<String> {
        let Example { command, result } = self;
        let words = words_of(command);
        assert_eq!(words[0], "gridproof", "{command}");
        let outcome = Outcome::from(desk.command("").args(&words[1..]).output().unwrap());

        let is_bad_news = BAD_NEWS.iter().any(|verdict| result.starts_with(verdict));
        let code = match result.split(':').next() {
            Some("error") => 2,
            Some("unknown") => 3,
            _ => i32::from(is_bad_news),
        };
        let output = format!("{}{}", outcome.out, outcome.errors);
        if outcome.code != Some(code) || !shows(&output, result) {
            return Some(format!(
                "`{command}` should exit with {code} and say\n{result}\n\
                 but it exits with {:?} and says\n{output}",
                outcome.code
            ));
        }
        let saving = words.windows(2).filter(|option| ["-o", "--cert"].contains(&option[0]));
        let missing = saving.map(|option| option[1]).find(|name| !desk.path(name).exists());
        missing.map(|name| format!("`{command}` wrote no {name}"))
    }
}

/// No shell runs the command, so it may use only what all shells read alike: double quotes.
fn words_of(command: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (place, part) in command.split('"').enumerate() {
        let is_quoted = place % 2 == 1;
        if is_quoted {
            words.push(part);
        } else {
            let needs_a_shell = part.contains(['|', '<', '>', '$', ';', '&', '*', '?', '#', '\'']);
            assert!(!needs_a_shell, "`{command}` needs a shell");
            words.extend(part.split_whitespace());
        }
    }
    words
}

/// Lines are wrapped to the terminal, so all white space is alike.
fn shows(output: &str, result: &str) -> bool {
    let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let output = squeezed(output);
    let parts = result.lines().flat_map(|line| line.split("...")).map(squeezed);
    let mut rest = output.as_str();
    for part in parts.filter(|part| !part.is_empty()) {
        let is_whole_words = |&start: &usize| {
            !rest[..start].ends_with(char::is_alphanumeric)
                && !rest[start + part.len()..].starts_with(char::is_alphanumeric)
        };
        match rest.match_indices(&part).map(|(start, _)| start).find(is_whole_words) {
            Some(start) => rest = &rest[start + part.len()..],
            None => return false,
        }
    }
    true
}

#[test]
fn a_result_has_to_be_there_in_whole_words_and_in_order() {
    let output = "invalid: This board of\n  56 cells is not balanced.";
    assert!(shows(output, "invalid: ... of 56 cells\nbalanced."));
    for wrong in ["valid:", "board of 5", "cells ... board", "is balanced"] {
        assert!(!shows(output, wrong), "{wrong}");
    }
}
