//! What every command shares: seeds, limits, batches and interruptions.

use crate::support::{Desk, Outcome};

#[test]
fn a_seed_gives_the_same_boards_on_any_number_of_threads() {
    let desk = Desk::new();
    for words in [
        "layout find @instances/boards/diamond.txt --count 12",
        "layout design --symbols 5 --count 6",
        "shape find --cells 30 --pairs 40 --count 9",
        "shape find --cells 7 --count 100",
    ] {
        let out = |seed, threads| {
            desk.run(&format!("{words} --seed {seed} --threads {threads}")).exits(0).out
        };
        assert_eq!(out(1, 1), out(1, 3), "{words}");
        assert_ne!(
            out(1, 1).lines().take(9).collect::<String>(),
            out(2, 1).lines().take(9).collect::<String>()
        );
    }
}

#[test]
fn too_few_results_come_with_a_remark_and_a_proof() {
    let desk = Desk::new();
    let outcome = desk.run("shape find --cells 4 --count 9 --json --cert c.gpc").exits(0);
    assert_eq!(outcome.complains("there are only 5").json().len(), 5);
    desk.run("verify c.gpc").exits(0).says("There are exactly 5 shapes with 4 cells");
}

#[test]
fn a_time_limit_gives_unknown_on_every_engine() {
    for solver in ["auto", "varisat", "ilp"] {
        let words = format!(
            "layout count @instances/boards/double-nine.txt --solver {solver} --timeout 0.3 --json"
        );
        let lines = Desk::new().run(&words).exits(3).json();
        assert_eq!(lines.last().unwrap()["verdict"], "unknown");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_was_found() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    // The first board's result shows that the work has begun. The second takes minutes.
    let desk = Desk::new().with("small.txt", "##");
    let words = "layout find small.txt @instances/boards/double-nine.txt --count 100000 --json --cert certs";
    let mut child =
        desk.command(words).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(1500));
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    let lines: Vec<String> = lines.map(Result::unwrap).collect();
    Outcome::from(child.wait_with_output().unwrap()).exits(3);
    assert!(lines[0].contains("\"found\"") && lines[lines.len() - 1].contains("interrupted"));
    desk.run("verify certs/double-nine.gpc")
        .exits(0)
        .says(&format!("at least {} ", lines.len() - 1));
}

#[test]
fn a_batch_goes_on_past_a_bad_file_and_exits_with_the_highest_code() {
    let desk = Desk::new().with("a/b.txt", "00").with("b.txt", "01").with("empty.txt", "");
    let outcome = desk.run("layout check a/b.txt empty.txt b.txt --json --cert certs").exits(2);
    let lines = outcome.complains("empty.txt: the file is empty").json();
    assert_eq!([&lines[0]["verdict"], &lines[1]["verdict"]], ["valid", "invalid"]);
    assert_eq!(desk.run("verify certs --json").exits(0).json().len(), 2);
}
