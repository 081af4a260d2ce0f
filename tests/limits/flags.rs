//! Numbers in flags. The flags are taken from `--help`, so that a new one is tried too.

use std::collections::BTreeSet;

use crate::{Desk, assert_refusal, run};

const PROBLEMS: [&str; 8] =
    ["shape", "layout", "domino", "nonogram", "slide", "tilt", "hoki", "puzzle"];
const HUGE: [&str; 3] = ["4294967295", "18446744073709551615", "99999999999999999999999"];

fn commands(desk: &Desk, problem: &str) -> Vec<String> {
    let help = desk.run(&format!("{problem} -h")).exits(0).out;
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = list.take_while(|x| !x.is_empty()).filter_map(|x| x[2..].split(' ').next());
    names.filter(|x| !["", "help"].contains(x)).map(|name| format!("{problem} {name}")).collect()
}

/// Each flag that takes a value, with the name of the value.
fn flags(desk: &Desk, command: &str) -> Vec<(String, String)> {
    let help = desk.run(&format!("{command} -h")).exits(0).out;
    let flag = |line: &str| {
        let (flag, rest) = line.trim().strip_prefix("--")?.split_once(" <")?;
        Some((flag.to_owned(), rest.split_once('>')?.0.to_owned())).filter(|_| !flag.contains(' '))
    };
    help.lines().filter_map(flag).collect()
}

#[test]
fn every_flag_refuses_a_huge_number() {
    let (desk, mut tried) = (Desk::new(), BTreeSet::new());
    for command in PROBLEMS.iter().flat_map(|problem| commands(&desk, problem)) {
        for (flag, kind) in flags(&desk, &command) {
            let form = match (kind.as_str(), flag.as_str()) {
                (_, "count" | "seed" | "timeout" | "threads") if command != "shape find" => {
                    continue;
                }
                // These have a test of their own.
                (_, "difficulty") => continue,
                ("LIST", _) if command.starts_with("nonogram") => continue,
                ("N" | "K" | "M" | "P" | "MB" | "LEVEL" | "LIST", _) => "@",
                ("PERCENT" | "SHARE" | "SECONDS", _) => "@",
                ("WxH", _) => "@x@",
                ("ROW,COL", _) => "@,@",
                ("MIN..MAX", _) => "@..",
                _ => continue,
            };
            let is_seed = ["seed", "queue"].contains(&flag.as_str());
            for number in &HUGE[if is_seed { 2 } else { 0 }..] {
                let value = form.replace('@', number);
                let outcome = run(&desk, &format!("{command} --{flag}={value}"));
                assert_refusal(outcome, &format!("invalid value '{value}' for '--{flag} <"));
            }
            tried.insert(flag);
        }
    }
    assert!(tried.len() >= 45 && tried.contains("box") && tried.contains("seed"), "{tried:?}");
}

#[test]
fn numbers_inside_other_values_have_limits() {
    let desk = Desk::new().with("p.txt", "#.\n.#");
    let light = "nonogram light --clues";
    for (words, message) in [
        ("domino generate --difficulty 1e2000..".into(), "the number is too large"),
        ("domino generate --difficulty ..1e99999999999".into(), "'--difficulty <MIN..MAX>'"),
        (format!("{light} 1001 --runs 1"), "--clues: `1001` is not a length of at most 1000"),
        (
            format!("{light} 1 --runs {}", "1,".repeat(1001)),
            "--runs: the list is over the limit of 1,000",
        ),
        (format!("{light} 1 --line {}", "?".repeat(1001)), "at most 1000 cells a side"),
        (
            "nonogram generate --size 4000x4000".into(),
            "--size: a nonogram has at least 1 and at most",
        ),
        (
            format!("nonogram make p.txt --palette red{}", ",red".repeat(64)),
            "--palette: the palette is over the limit of 64",
        ),
        (format!("nonogram make p.txt --by {}", "a".repeat(201)), "--by: the name `aaa"),
        (
            format!("nonogram repair p.txt{}", " --lock 1,1".repeat(1001)),
            "--lock is over the limit of 1,000",
        ),
        (
            "nonogram repair p.txt --lock 1,1-32767,32767".into(),
            "(32767,32767) is outside the picture",
        ),
        ("shape find --cells 5 --box 4000x4000 --in 1,1".into(), "a --box of at most 64x64"),
        ("slide generate --size 4000x4000".into(), "a tray has at most 128 squares"),
        ("slide generate --target 4000x4000".into(), "a target of 4000x4000 does not fit"),
        ("slide generate --bias L=1e999".into(), "--bias: the bias `L` is a probability"),
        ("slide generate --sweep B1=0..1:1e-300".into(), "with at most 100 settings"),
        (
            "slide generate --sweep Wall=0..90".into(),
            "--sweep: 3 empty cells and 14 walls do not fit",
        ),
        ("tilt generate --size 4000x4000".into(), "a level has at most 128 squares"),
        (
            format!(
                "hoki score --landmarks 1 --outlines 1 --placed 1 --runs 2{}",
                ",2".repeat(4000)
            ),
            "the game is over the limit of 4,000 runs",
        ),
    ] {
        assert_refusal(run(&desk, &words), message);
    }
}

#[test]
fn the_largest_figures_of_a_game_have_a_score() {
    let words = format!(
        "hoki score --json --landmarks 6 --outlines 294 --placed 1999 --enclosed 1 --driftwoods 90 \
         --wasted 90 --embellishments ship,compass --runs 294{}",
        ",294".repeat(3999)
    );
    let score = run(&Desk::new(), &words).exits(0).json()[0]["score_decimal"].as_f64().unwrap();
    assert!((score / (250.0 * 2_f64.powi(89)) - 1.0).abs() < 1e-9, "{score}");
}
