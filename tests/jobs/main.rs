//! `split`, `work` and `merge`, run as users run them.

#![cfg(feature = "search")]

mod answers;
mod faults;
#[allow(dead_code)]
#[path = "../cli/support.rs"]
mod support;
mod trees;

use serde_json::Value;
use support::{Desk, in_project};

/// The published board with the cells after the first `given` made blank.
fn part_of_heptalion(mut given: usize) -> String {
    let board = std::fs::read_to_string(in_project("instances/boards/heptalion.txt")).unwrap();
    let symbols = board.split_once('\n').unwrap().1.chars();
    let blanked = symbols.map(|symbol| match symbol.is_ascii_digit() {
        true => given.checked_sub(1).map(|left| given = left).map_or('#', |()| symbol),
        false => symbol,
    });
    blanked.collect()
}

/// Does the jobs in `jobs` and merges them, round after round, until there is a verdict.
/// The certificate must verify with that verdict.
#[track_caller]
fn finish(desk: &Desk) -> Vec<Value> {
    for _ in 0..200 {
        let outcome = desk.run("merge jobs --json");
        let lines = outcome.json();
        let Some(jobs) = lines.first().and_then(|line| line["jobs"].as_array()) else {
            let verified = desk.run("verify jobs/answer.gpc --json").exits(0).json().remove(0);
            assert_eq!(verified["verdict"], lines[0]["verdict"], "{outcome:?}");
            return lines;
        };
        outcome.exits(3);
        let jobs: Vec<_> = jobs.iter().filter_map(Value::as_str).collect();
        desk.run(&format!("work {}", jobs.join(" "))).exits(0);
    }
    panic!("the rounds do not end");
}

/// A desk with these saved files in its folder `jobs`.
fn with_jobs(fixture: &str) -> Desk {
    let files = std::fs::read_dir(in_project("tests/fixtures").join(fixture)).unwrap().flatten();
    files.fold(Desk::new(), |desk, file| {
        let name = format!("jobs/{}", file.file_name().display());
        desk.with(&name, std::fs::read(file.path()).unwrap())
    })
}

#[test]
fn the_saved_jobs_of_format_1_are_worked_and_merged() {
    let desk = with_jobs("jobs-1");
    let lines = desk.run("work jobs --json").exits(0).json();
    let skipped: Vec<_> = lines.iter().map(|line| line["skipped"] == true).collect();
    assert_eq!(skipped, [true, false]);
    assert_eq!(desk.run("merge jobs --json").exits(0).json()[0]["count"], 2);
    desk.run("verify jobs/answer.gpc").exits(0).says("exactly 2");
}
