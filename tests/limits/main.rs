//! Input at and past each limit of `docs/limits.md`, with memory and CPU time capped.
//!
//! The caps are far above what the work needs. They stop a reader that believes a header, or that
//! is quadratic, and the test then fails because the command was killed.

#![cfg(all(feature = "search", target_os = "linux"))]

mod boards;
mod files;
mod flags;
mod levels;
mod models;
mod nonograms;
mod pictures;
#[allow(dead_code)]
#[path = "../cli/support.rs"]
mod support;

use std::process::Command;

use support::{Desk, Outcome};

const MB: usize = 1 << 20;
/// 1 GB of address space, and 40 seconds.
const CAPPED: &str = r#"ulimit -v 1048576 && ulimit -t 40 && exec "$@""#;

fn capped(desk: &Desk, words: &str) -> Command {
    let plain = desk.command(words);
    let mut command = Command::new("sh");
    command.args(["-c", CAPPED, "sh"]).arg(plain.get_program()).args(plain.get_args());
    // Each thread reserves address space that it may never use.
    command.env("MALLOC_ARENA_MAX", "1").env_remove("CLICOLOR_FORCE").current_dir(desk.path(""));
    command
}

fn run(desk: &Desk, words: &str) -> Outcome {
    capped(desk, words).output().unwrap().into()
}

/// Runs the command on a file with these contents, whose name is its last word.
fn run_on(words: &str, contents: impl AsRef<[u8]>) -> Outcome {
    run(&Desk::new().with(words.rsplit(' ').next().unwrap(), contents), words)
}

/// A refusal is short, whatever the size of the input.
#[track_caller]
fn assert_refusal(outcome: Outcome, message: &str) {
    assert!(outcome.errors.len() < 2000, "{:.2000}", outcome.errors);
    assert_eq!(outcome.exits(2).complains(message).out, "");
}

#[track_caller]
fn refuses(words: &str, contents: impl AsRef<[u8]>, message: &str) {
    assert_refusal(run_on(words, contents), message);
}
