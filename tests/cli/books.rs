//! Books from plans. `.ci/outside-reader` confirms their page boxes, fonts and words.

use std::fs;

use serde_json::Value;

use crate::support::{Desk, matches};

const CHAPTER: &str = "[[chapter]]\n[[chapter.puzzle]]\n";

fn column(lines: &[Value], name: &str) -> String {
    Value::from_iter(lines.iter().map(|line| line[name].clone())).to_string()
}

#[test]
fn the_saved_plan_gives_its_puzzles_in_order_each_with_its_certificate() {
    let desk = Desk::new().with("plan.toml", include_str!("../fixtures/book-1.toml"));
    let lines = desk.run("run plan.toml -o b.pdf --json").exits(0).json();
    assert_eq!(column(&lines, "number"), "[1,2,3,4,5]");
    assert_eq!(column(&lines[..3], "stars"), "[2,2,1]");
    assert_eq!(column(&lines[2..4], "chapter"), r#"["Mixed","Sudoku"]"#);
    assert_eq!(column(&lines[2..4], "title"), r#"["A corner",null]"#);
    let verified = desk.run("verify b-certificates --json").exits(0).json();
    assert_eq!(column(&verified, "verdict"), r#"["unique","optimal","unique","unique","unique"]"#);
    assert_eq!(column(&verified, "statement"), column(&lines, "statement"));
    fs::copy(desk.path("b-certificates/002.gpc"), desk.path("answer.gpc")).unwrap();
    matches(&desk, "instances/slide/klotski.txt", "of the certificate");
}

#[test]
fn the_sampler_is_the_same_book_on_any_number_of_cores() {
    let desk = Desk::new();
    let lines = desk.run("run sampler -o one.pdf --threads 1 --json").exits(0).json();
    assert!(lines.len() == 20 && lines.iter().all(|line| line["checked"] == true));
    desk.run("run sampler -o three.pdf --threads 3 --cert proofs").exits(0).says("in proofs");
    assert!(fs::read(desk.path("one.pdf")).unwrap() == fs::read(desk.path("three.pdf")).unwrap());
}

#[test]
fn a_puzzle_that_fails_stops_the_book_by_name_and_leaves_the_old_one() {
    let plan = format!(
        "{CHAPTER}file = 'instances/dominoes/seventeen.txt'\n\
         [[chapter.puzzle]]\ntitle = 'Forked'\nfile = 'instances/dominoes/two-ways.txt'\n"
    );
    let desk = Desk::new().with("plan.toml", plan).with("b.pdf", "old");
    desk.run("book plan.toml -o b.pdf")
        .exits(1)
        .says("multiple")
        .complains("puzzle 2 (\"Forked\", instances/dominoes/two-ways.txt, line 4)");
    assert!(desk.read("b.pdf") == "old" && !desk.path("b-certificates").exists());
}

#[test]
fn a_generator_that_falls_short_stops_the_book() {
    let plan = format!("{CHAPTER}problem = 'nonogram generate'\nsize = '1x1'\ncount = 9\n");
    let desk = Desk::new().with("plan.toml", plan);
    let outcome = desk.run("run plan.toml -o b.pdf --timeout 2").exits(3);
    outcome.complains("the generator on line 2").complains("of its 9 puzzles");
    assert!(!desk.path("b.pdf").exists());
}

#[test]
fn a_faulty_plan_is_refused_with_the_place_and_the_cause() {
    let file = "file = 'instances/slide/klotski.txt'";
    for (plan, message) in [
        (format!("format = 2\n{CHAPTER}{file}"), "plans of format 1"),
        (format!("papre = 'a5'\n{CHAPTER}{file}"), "did you mean `paper`?"),
        (format!("paper = '6x9'\n{CHAPTER}{file}"), "say whether that is in, mm or cm"),
        (format!("{CHAPTER}{file}\nstars = 6"), "plan.toml, line 4"),
        (format!("{CHAPTER}file = 'lost.txt'"), "lost.txt: cannot read it"),
        (format!("{CHAPTER}problem = 'shape find'"), "`problem` names a generator"),
        (format!("{CHAPTER}problem = 'slide generate'\ncount = 2001"), "2,000 puzzles"),
        (
            format!("{CHAPTER}{file}\npaper = 'a5'"),
            "line 4, column 1: `paper` is for the whole book",
        ),
        (format!("{CHAPTER}genre = 'sudoku'\ncount = 2"), "`count` is for a generator"),
        (format!("{CHAPTER}{file}\nproblem = 'slide generate'"), "cannot stand with `problem`"),
        (format!("{CHAPTER}file = \"C:\\Users\\a.non\""), "write / for \\"),
        (format!("bleed = 0.125\n{CHAPTER}{file}"), "for inches, write 0.125in"),
        ("[[chapters]]".into(), "did you mean `chapter`?"),
        (CHAPTER.into(), "a puzzle needs a `file`"),
        ("[chapter]\ntitle = 'One'".into(), "with two brackets on each side"),
        ("[[chapter]]\ntitle = 'One'".into(), "a line [[chapter.puzzle]] is needed"),
    ] {
        Desk::new().with("plan.toml", plan).refuses("run plan.toml -o b.pdf", message);
    }
}

#[test]
fn a_book_names_the_puzzles_that_come_twice_or_keep_their_colours() {
    let files = "file = ['instances/slide/klotski.txt', 'instances/nonograms/boat.xml', \
        'instances/slide/klotski.txt']";
    let desk = Desk::new().with("plan.toml", format!("theme = 'bw'\n{CHAPTER}{files}"));
    let outcome = desk.run("run plan.toml -o b.pdf").exits(0);
    outcome.complains("puzzles 1 and 3 are the same").complains("needs them: number 2");
}
