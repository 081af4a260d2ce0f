//! Missing, damaged and foreign files are named, and the work resumes.

use std::fs;
use std::io::{Read, Write};

use serde_json::{Value, json};

use crate::support::Desk;
use crate::{finish, part_of_heptalion};

const QUESTION: &str = "--jobs 4 --trial 0 layout count part.txt";

fn worked() -> Desk {
    let desk = Desk::new().with("part.txt", part_of_heptalion(36));
    desk.run(&format!("split -o jobs {QUESTION}")).exits(0);
    desk.run("work jobs").exits(0);
    desk
}

fn assert_resumes(desk: &Desk) {
    assert!(!desk.path("jobs/answer.gpc").exists());
    assert_eq!(
        finish(desk)[0]["count"],
        desk.proved("layout count part.txt", "counted")[0]["count"]
    );
}

/// Changes the outcome and the proof in a result, and gives it a good checksum.
fn forge(desk: &Desk, name: &str, change: impl Fn(&mut Value, &mut Vec<u8>)) {
    const HEADING: &[u8] = b"gridproof result 1\n";
    let (bytes, mut plain) = (fs::read(desk.path(name)).unwrap(), Vec::new());
    flate2::read::MultiGzDecoder::new(&bytes[HEADING.len()..]).read_to_end(&mut plain).unwrap();
    let parts: Vec<&[u8]> = plain.splitn(3, |byte| *byte == b'\n').collect();
    let (mut outcome, mut proof) = (serde_json::from_slice(parts[1]).unwrap(), parts[2].to_vec());
    change(&mut outcome, &mut proof);
    let mut packer = flate2::write::GzEncoder::new(HEADING.to_vec(), Default::default());
    packer.write_all(&[parts[0], outcome.to_string().as_bytes(), &proof].join(&b'\n')).unwrap();
    fs::write(desk.path(name), packer.finish().unwrap()).unwrap();
}

#[test]
fn a_missing_result_is_named_and_only_that_job_is_done_again() {
    let desk = worked();
    fs::remove_file(desk.path("jobs/3.done")).unwrap();
    fs::remove_file(desk.path("jobs/3.job")).unwrap();
    let outcome = desk.run("merge jobs").exits(3);
    outcome.says("no sound result for 1 job: jobs/3.job").says("gridproof work jobs/3.job");
    let lines = desk.run("work jobs --json").exits(0).json();
    let skipped: Vec<_> = lines.iter().map(|line| line["skipped"] == true).collect();
    assert_eq!(skipped, [true, true, false, true]);
    assert_resumes(&desk);
}

#[test]
fn damaged_and_foreign_results_are_named() {
    let (desk, other) = (worked(), worked());
    let mut bytes = fs::read(desk.path("jobs/1.done")).unwrap();
    bytes.truncate(bytes.len() - 5);
    fs::write(desk.path("jobs/1.done"), bytes).unwrap();
    fs::copy(other.path("jobs/2.done"), desk.path("jobs/2.done")).unwrap();
    fs::copy(desk.path("jobs/3.done"), desk.path("jobs/4.done")).unwrap();
    let outcome = desk.run("merge jobs --json").exits(3);
    let outcome = outcome.complains("jobs/1.done: the file is damaged");
    let line =
        outcome.complains("jobs/2.done: this is the result of another split").json().remove(0);
    assert_eq!(line["damaged"], json!(["jobs/1.job"]));
    assert_eq!(line["foreign"], json!(["jobs/2.job", "jobs/4.job"]));
    assert_eq!((&line["verdict"], &line["numbers"]), (&json!("unknown"), &json!("1-2,4")));
    assert_resumes(&desk);
}

#[test]
fn a_result_that_lies_gives_no_verdict_and_is_named() {
    type Lie = fn(&mut Value, &mut Vec<u8>);
    let lies: [(Lie, &str); 3] = [
        (|_, proof| *proof = b"d\x02\x00".to_vec(), "the proof never reaches the empty clause"),
        (|outcome, _| outcome["clauses"] = Value::Null, "it stops short of a proof"),
        (
            |outcome, _| outcome["clauses"].as_array_mut().unwrap().insert(0, json!([-1])),
            "it rules out something that the search does not",
        ),
    ];
    for (lie, reason) in lies {
        let desk = worked();
        forge(&desk, "jobs/2.done", lie);
        let outcome = desk.run("merge jobs").exits(3).says("for 1 job: jobs/2.job");
        outcome.complains("jobs/2.done: the file is damaged").complains(reason);
        assert_resumes(&desk);
    }
}

#[test]
fn hiding_solutions_does_not_lower_a_count() {
    let desk = worked();
    for job in 1..=4 {
        forge(&desk, &format!("jobs/{job}.done"), |outcome, _| outcome["finds"] = json!([]));
    }
    desk.run("merge jobs").exits(3).complains("it rules out something that the search does not");
    assert_resumes(&desk);
}

#[test]
fn a_damaged_job_is_refused_and_split_makes_it_again() {
    let desk =
        worked().with("jobs/1.job", "gridproof job 1\nxx").with("new.job", "gridproof job 2\n");
    fs::remove_file(desk.path("jobs/1.done")).unwrap();
    desk.refuses("work jobs", "jobs/1.job: the file is damaged");
    desk.refuses("work new.job", "the job has format 2, and this gridproof reads 1");
    desk.refuses("work part.txt", "this is not a gridproof job file");
    desk.run(&format!("split -o jobs {QUESTION}")).exits(0).says("1 job to do: 1.");
    assert_resumes(&desk);
}

#[test]
fn a_job_that_runs_out_of_time_leaves_no_result() {
    let desk = Desk::new();
    desk.run("split -o jobs --jobs 2 --trial 0 layout count @instances/boards/diamond.txt")
        .exits(0);
    let line = desk.run("work jobs/1.job --timeout 0.3 --json").exits(3).json().remove(0);
    assert_eq!(line["reason"], "the time limit was reached");
    assert_eq!(fs::read_dir(desk.path("jobs")).unwrap().count(), 3);
}

#[test]
fn what_cannot_be_split_is_refused_with_the_reason() {
    let desk = worked();
    for (words, reason) in [
        ("split shape count --cells 5", "say which folder"),
        ("split -o jobs shape count --cells 5", "the jobs of another question"),
        ("split -o new shape count --cells 5 --solver ilp", "only a proof by SAT can be split"),
        ("split -o new shape info part.txt", "no single proof to split"),
        ("split -o new layout count part.txt part.txt", "one puzzle at a time"),
        ("split -o new part.txt", "split takes a .toml model file"),
        ("merge .", "there is no split.plan here"),
        ("merge jobs --cert jobs/1.done", "would overwrite a file of the split"),
    ] {
        desk.refuses(words, reason);
    }
}
