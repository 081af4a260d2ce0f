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

#[test]
fn a_batch_goes_on_past_a_bad_file_and_exits_with_the_highest_code() {
    let desk = Desk::new().with("a/b.txt", "00").with("b.txt", "01").with("empty.txt", "");
    let outcome = desk.run("layout check a/b.txt empty.txt b.txt --json --cert certs").exits(2);
    let lines = outcome.complains("empty.txt: the file is empty").json();
    assert_eq!([&lines[0]["verdict"], &lines[1]["verdict"]], ["valid", "invalid"]);
    assert_eq!(desk.run("verify certs --json").exits(0).json().len(), 2);
}

/// Half of its pixels are filled, with no pattern.
fn noise(side: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut row = || (0..side).map(|_| if rng.bool() { '#' } else { '.' }).collect::<String>();
    (0..side).map(|_| row() + "\n").collect()
}

#[test]
fn every_kind_of_search_says_unknown_at_the_time_limit() {
    let level = "###########\n#r.r..i..y#\n#..#...c..#\n#.i..o..#.#\n#r...#..y.#\n#..c...i..#\n\
        #.#..r...o#\n#...y..#..#\n#.i.....r.#\n#R######Y##\n";
    let desk = Desk::new().with("noise.txt", noise(400)).with("level.txt", level);
    for words in [
        "shape count --cells 4000",
        "layout census --symbols 12",
        "domino fairness @instances/boards/heptalion.txt",
        "nonogram check noise.txt --ignore-goal",
        "nonogram check noise.txt --solver varisat",
        "nonogram repair noise.txt",
        "slide count @instances/slide/loose.txt",
        "tilt solve level.txt",
        "hoki setup --outlines 40 --count 100000",
    ] {
        let lines = desk.run(&format!("{words} --timeout 0.2 --json")).exits(3).json();
        assert_eq!(lines.last().unwrap()["reason"], "the time limit was reached", "{words}");
    }
}

#[test]
fn a_closed_pipe_is_no_error_and_the_certificate_is_still_written() {
    let desk = Desk::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = desk.command("shape count --cells 6 --cert c.gpc");
    assert_eq!(Outcome::from(command.stdout(writer).output().unwrap()).exits(0).errors, "");
    desk.run("verify c.gpc").exits(0).says("exactly 35");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_for_every_kind_of_output() {
    let desk = Desk::new();
    desk.refuses("shape count --cells 5 --cert /dev/full", "cannot write it: No space left");
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let outcome = desk.command("shape count --cells 5").stdout(full).output().unwrap();
    Outcome::from(outcome).exits(2).complains("cannot write to standard output");
}

/// Runs with a limit of a few kilobytes on the size of a file.
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
fn cramped(desk: &Desk, words: &str) -> Outcome {
    let (inner, mut shell) = (desk.command(words), std::process::Command::new("sh"));
    shell.args(["-c", "ulimit -f 4 && exec \"$0\" \"$@\""]).arg(inner.get_program());
    shell.args(inner.get_args()).current_dir(desk.path("")).output().unwrap().into()
}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[test]
fn a_file_that_does_not_fit_leaves_the_old_one_and_no_other() {
    for (words, name) in [
        ("shape count --cells 8 --cert", "old.gpc"),
        ("shape count --cells 8 -o", "old.svg"),
        ("export layout find @instances/boards/diamond.txt -o", "old.cnf"),
    ] {
        let desk = Desk::new().with(name, "old");
        cramped(&desk, &format!("{words} {name}")).exits(2).complains("File too large");
        assert_eq!(desk.read(name), "old");
        assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 1);
    }
}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[test]
fn a_proof_that_does_not_fit_the_temporary_folder_ends_the_search_with_unknown() {
    let words = "layout count @instances/boards/diamond.txt --solver varisat --timeout none --json";
    let lines = cramped(&Desk::new(), words).exits(3).json();
    let reason = lines.last().unwrap()["reason"].as_str().unwrap();
    assert!(reason.contains("temporary file") && reason.contains("TMPDIR"), "{reason}");
}
