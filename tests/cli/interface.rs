//! What programs written against a release rely on. The fixtures hold what that release gave.

use std::fs;

use serde_json::Value;

use crate::support::{Desk, in_project};

fn fixture(name: &str) -> String {
    fs::read_to_string(in_project(&format!("tests/interface-1/{name}"))).unwrap()
}

/// Whether `now` has all that `then` had. Where the values may differ, their types must not.
fn keeps(now: &Value, then: &Value, are_values_fixed: bool) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.iter().all(|(name, then)| {
            // Words may change, and so may the choice among winning moves.
            let is_free = ["statement", "reason", "replies"].contains(&name.as_str());
            now.get(name).is_some_and(|now| keeps(now, then, are_values_fixed && !is_free))
        }),
        (Value::Array(now), Value::Array(then)) => {
            // The cells that a `none` marks may grow from none to some.
            (!are_values_fixed || now.len() == then.len() || then.is_empty())
                && now.iter().zip(then).all(|(now, then)| keeps(now, then, are_values_fixed))
        }
        _ if are_values_fixed => now == then,
        (Value::Null, _) | (_, Value::Null) => true,
        _ => std::mem::discriminant(now) == std::mem::discriminant(then),
    }
}

#[test]
fn every_command_gives_the_fields_and_the_exit_code_that_it_did() {
    let desk = Desk::new()
        .with("line.txt", "######\n")
        .with("none.txt", "00\n11\n")
        .with("stairs.txt", "#.\n.#\n")
        .with("stuck.txt", "AAxB\nxxxx\n")
        .with("empty.txt", "");
    let mut broken = Vec::new();
    for case in fixture("json.jsonl").lines() {
        let case: Value = serde_json::from_str(case).unwrap();
        let words = case["words"].as_str().unwrap();
        let outcome = desk.run(&format!("{words} --json"));
        let (now, then) = (outcome.json(), case["lines"].as_array().unwrap());
        // Another release may make other boards of a seed.
        let are_values_fixed = !words.contains("--seed");
        let is_kept = |(now, then): (&Value, &Value)| {
            now["verdict"] == then["verdict"] && keeps(now, then, are_values_fixed)
        };
        if outcome.code.map(i64::from) != case["code"].as_i64()
            || now.len() != then.len()
            || !now.iter().zip(then).all(is_kept)
        {
            broken.push(format!("{words}\n  then: {then:?}\n  now: {outcome:?}"));
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[cfg(cadical)]
#[test]
fn every_command_takes_the_flags_that_it_did() {
    let desk = Desk::new();
    for line in fixture("flags.txt").lines() {
        let (command, flags) = line.split_once(": ").unwrap();
        let help = desk.run(&format!("{command} --help")).exits(0).out;
        let words: Vec<&str> = help.split([' ', '\n', ',']).collect();
        for flag in flags.split(' ') {
            assert!(words.contains(&flag), "{command} has lost {flag}");
        }
    }
}

/// It names each released item of the library with its full type.
#[test]
fn the_library_has_the_items_that_it_had() {
    use std::process::ExitCode;

    use gridproof::{Certificate, Error, Proved, Report, Request, Verdict, Verification, Watch};

    type Reports = Vec<Result<Report, Error>>;
    type Lit = Option<Vec<bool>>;
    fn is_value<T: Clone + std::fmt::Debug + Send + Sync>() {}
    fn is_error<T: std::error::Error + Eq>() {}

    let _: fn() -> ExitCode = gridproof::command_line;
    let _: fn(&[usize], &[usize]) -> Vec<bool> = gridproof::matched_clues;
    let _: fn(&[usize], &[Option<bool>]) -> Lit = gridproof::forced_clues;
    let _: fn([&'static str; 1]) -> Result<Request, Error> = Request::new;
    let _: fn(Request, &'static str, Vec<u8>) -> Request = Request::with_file;
    let _: fn(&Request, &Watch) -> Result<Reports, Error> = Request::run;
    let _: fn(&Report) -> Option<Verdict> = Report::verdict;
    let _: fn(&Report) -> Vec<String> = Report::json_lines;
    let _: fn(&Report) -> &[String] = Report::remarks;
    let _: fn(&mut Report) -> Option<&mut Certificate> = Report::certificate;
    let _: fn(&Report, &str) -> Result<Vec<u8>, Error> = Report::render;
    let _: fn(&'static str) -> Result<Certificate, Error> = Certificate::open;
    let _: fn(Vec<u8>) -> Result<Certificate, Error> = Certificate::from_bytes;
    let _: fn(&mut Certificate, &Watch) -> Verification = Certificate::verify;
    let _: fn(&mut Certificate, &'static str) -> Result<(), Error> = Certificate::save;
    let _: fn(&mut Certificate, Vec<u8>) -> std::io::Result<()> = Certificate::write_to;
    let _: fn(Watch, fn(&str)) -> Watch = Watch::with_progress;
    let _: fn(&Watch) = Watch::cancel;
    let _: fn(Proved) -> (Verdict, String, String) = |it| (it.verdict, it.statement, it.reason);
    let _: fn(Proved) -> Verification = Verification::Accepted;
    let _: [fn(String) -> Verification; 2] = [Verification::Rejected, Verification::Unfinished];
    let _ = (Watch::new(), Watch::default(), Report::default().to_string());
    let _ = [is_value::<Request>, is_value::<Watch>, is_value::<Proved>, is_value::<Verification>];
    let _ = (is_value::<Error>, is_error::<Error>);

    use Verdict::*;
    let all =
        [Found, Valid, Unique, Solved, Counted(1), Optimal(1), None, Invalid, Multiple, Unknown];
    let names = "found valid unique solved counted optimal none invalid multiple unknown";
    assert_eq!(all.map(Verdict::name).join(" "), names);
    assert_eq!(all.map(Verdict::exit_code), [0, 0, 0, 0, 0, 0, 1, 1, 1, 3]);
}
