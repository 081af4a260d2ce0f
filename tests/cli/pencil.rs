//! Pencil puzzles, from links and typed grids.

use serde_json::json;

use crate::support::{Desk, differs, matches};

const EVERY_GENRE: &str = "instances/pencil/every-genre.txt";
/// It has one solution.
const SLITHER: &str = "https://puzz.link/p?slither/6/6/g2da71522ch11738db3c";
/// The same without its last row.
const DRAFT: &str = "https://puzz.link/p?slither/6/6/g2da71522ch11738dl";

#[test]
fn the_shipped_puzzles_are_unique_and_there_is_one_of_each_genre() {
    let desk = Desk::new();
    let lines = desk.run("puzzle check instances/pencil --json --cert proofs").exits(0).json();
    assert!(lines.iter().all(|line| line["verdict"] == "unique"));
    assert_eq!(desk.run("verify proofs --json").exits(0).json().len(), lines.len());
    let genres = |words: &str| {
        let lines = desk.run(words).exits(0).json();
        lines.iter().map(|line| line["genre"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(genres(&format!("render {EVERY_GENRE} --json")), genres("puzzle genres --json"));
}

#[test]
fn several_solutions_come_with_what_is_forced_and_none_with_the_clues_that_clash() {
    let desk = Desk::new().with("clash.txt", "// genre: slither\n03.\n...\n..1");
    let line = desk.proved(&format!("puzzle check {DRAFT}"), "multiple").remove(0);
    assert_eq!(line["solutions"].as_array().unwrap().len(), 2);
    assert_eq!((&line["forced_complete"], &line["cells"][0]), (&json!(true), &json!([3, 6])));
    assert!(line["unchecked"].as_array().unwrap().contains(&json!("forced")));
    assert_eq!(desk.proved(&format!("puzzle count {DRAFT}"), "counted")[0]["count"], 19);
    assert_eq!(desk.proved("puzzle check clash.txt", "none")[0]["cells"], json!([[1, 1], [1, 2]]));
}

#[test]
fn a_repair_keeps_the_intended_solution_and_its_link_is_unique() {
    let desk = Desk::new();
    let intended = desk.run(&format!("puzzle check {SLITHER} --json")).exits(0);
    let (solutions, desk) = (&intended.json()[0]["solutions"], desk.with("it.json", &intended.out));
    let repair = format!("puzzle repair {DRAFT} --solution it.json");
    let link = desk.proved(&repair, "optimal").remove(0)["link"].take();
    matches(&desk, link.as_str().unwrap(), "is the repaired puzzle");
    let check = format!("puzzle check {}", link.as_str().unwrap());
    assert_eq!(desk.proved(&check, "unique")[0]["solutions"], *solutions);

    let desk = desk.with("wrong.txt", "1234\n1234\n1234\n1234");
    desk.refuses("puzzle repair sudoku/4/4/1u --solution wrong.txt", "intended solution breaks");
    let desk = desk
        .with("typo.txt", "// genre: sudoku\n1...............\nsolution:\n2134342112434312")
        .with("blocks.txt", "ABB\nABB")
        .with("lights.txt", "o#\n.o");
    desk.refuses("puzzle repair typo.txt", "has `2` at (1,1), where `1` is given");
    desk.proved("puzzle repair shikaku/3/2/2j4 --solution blocks.txt", "optimal");
    assert_eq!(
        desk.proved("puzzle repair akari/2/2/g.h --solution lights.txt", "optimal")[0]["value"],
        1
    );
    desk.refuses(&format!("puzzle repair {DRAFT} --add digit"), "has `number` and `drawn`");
}

#[test]
fn the_puzzle_without_its_spare_clues_is_unique_and_has_none_left() {
    let desk = Desk::new();
    let line = desk.proved(&format!("puzzle spare {SLITHER}"), "unique").remove(0);
    assert_eq!(line["spare"].as_array().unwrap().len(), 10);
    let lighter = format!("puzzle spare {}", line["without"]["link"].as_str().unwrap());
    assert_eq!(desk.proved(&lighter, "unique")[0]["spare"], json!([]));
}

#[test]
fn a_hint_names_its_rule_and_clue_or_the_mistake() {
    let desk = Desk::new()
        .with("played.txt", "// genre: nurikabe\n...\n.1.\n...\nprogress:\no..\n...\n...");
    let line = desk.run(&format!("puzzle hint {SLITHER} --json")).exits(0).json().remove(0);
    assert_eq!(line["hint"]["rules"], json!(["a number counts the lines round it"]));
    assert_eq!((&line["hint"]["clues"], &line["checked"]), (&json!([[1, 6]]), &json!(false)));
    desk.run("puzzle hint played.txt").says("take back (1,1)");
}

#[test]
fn a_twist_or_an_edited_genre_changes_the_answer_and_has_no_link() {
    let desk = Desk::new().with("short.rules", "rule \"short\" exactly 4 drawn edges");
    let blank = "https://puzz.link/p?slither/2/2/j";
    assert_eq!(desk.proved(&format!("puzzle count {blank}"), "counted")[0]["count"], 13);
    desk.run("examples slither.rules -o mine.rules").exits(0);
    let edited = desk.read("mine.rules") + &desk.read("short.rules");
    let desk = desk.with("mine.rules", edited);
    for flag in ["--rule short.rules", "--genre mine.rules"] {
        let line = desk.proved(&format!("puzzle count {blank} {flag}"), "counted").remove(0);
        assert_eq!((&line["count"], line.get("link")), (&json!(4), None));
        desk.refuses(&format!("puzzle check {blank} {flag} -o it.url"), "it has others");
    }
}

#[test]
fn a_generated_puzzle_is_saved_in_each_format_and_its_certificate_is_about_that_file() {
    let desk = Desk::new();
    for suffix in ["txt", "url", "pzprv3", "rules"] {
        let generate =
            format!("puzzle generate --genre heyawake --size 4x4 --seed 1 -o it.{suffix}");
        let link = desk.proved(&generate, "found").remove(0)["link"].take();
        if suffix != "rules" {
            matches(&desk, &format!("it.{suffix}"), "is a generated puzzle");
        }
        assert_eq!(desk.proved(&format!("puzzle check it.{suffix}"), "unique")[0]["link"], link);
    }
    desk.proved("puzzle check it.url", "unique");
    matches(&desk, "it.txt", "it.txt is the puzzle");
    differs(&desk, SLITHER, "not about");
}

#[test]
fn only_sudoku_has_variants() {
    let lines = Desk::new().run("puzzle genres --json").exits(0).json();
    let with_variants = lines.iter().filter(|line| line["variants"] != json!([]));
    assert_eq!(with_variants.map(|line| &line["genre"]).collect::<Vec<_>>(), ["sudoku"]);
}

#[test]
fn a_book_has_a_puzzle_of_each_genre() {
    let desk = Desk::new();
    let lines = desk.run(&format!("book {EVERY_GENRE} --json -o book.pdf")).exits(0).json();
    assert_eq!(lines.iter().filter(|line| line["printed"] == true).count(), 18);
    assert!(std::fs::read(desk.path("book.pdf")).unwrap().starts_with(b"%PDF-"));
}

#[test]
fn render_tells_a_result_from_a_board_and_a_board_by_more_than_a_note() {
    let result = Desk::new().run(&format!("puzzle check {SLITHER} --json")).out;
    let desk = Desk::new().with("it.json", result).with("board.txt", "// genre: abstract\n00\n11");
    let lines = desk.run("render it.json board.txt --json").exits(0).json();
    assert_eq!((&lines[0]["link"], &lines[1]["kind"]), (&json!(SLITHER), &json!("board")));
}
