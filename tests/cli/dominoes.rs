//! Domino puzzles and games.

use crate::support::Desk;

#[test]
fn each_verdict_comes_with_what_a_designer_needs_next() {
    let desk = Desk::new().with("none.txt", "0000\n0011\n1222");
    let line =
        desk.proved("domino check @instances/dominoes/seventeen.txt --explain", "unique").remove(0);
    assert_eq!([&line["difficulty"], &line["tier"]], ["1179648", "basic"]);
    let laid = line["steps"].as_array().unwrap().iter().filter(|step| step["tier"] == "trivial");
    assert_eq!(laid.count(), 17);
    desk.run("domino check @instances/dominoes/two-ways.txt").exits(1).says("No. 2").says("[2]");
    desk.run("domino check none.txt").exits(1).says("Symbol 0 is on 6 cells of the board");
    assert_eq!(
        desk.proved("domino pack @instances/boards/heptalion.txt", "optimal")[0]["value"],
        24
    );
}

#[test]
fn generated_files_check_as_they_were_graded() {
    let desk = Desk::new().with("named.csv", "old oak,#,#,#\n#,#,#,#\n#,#,#,rose");
    for (options, file) in [
        ("--tiles 12 --tier hard", "p.txt"),
        ("--shape named.csv", "p.csv"),
        ("--dominosa 10 --tier basic", "p.id"),
    ] {
        let made = desk
            .proved(&format!("domino generate {options} --count 3 --seed 1 -o {file}"), "found");
        let checked = desk.run(&format!("domino check {file} --json")).exits(0).json();
        let facts = |lines: &[serde_json::Value]| {
            lines
                .iter()
                .map(|x| [&x["tier"], &x["difficulty"]].map(ToString::to_string))
                .collect::<Vec<_>>()
        };
        assert_eq!((checked.len(), facts(&checked)), (3, facts(&made)));
    }
    desk.refuses("domino generate -o p.id", "only a full set on a rectangle");
}

#[test]
fn results_without_a_certificate_say_so() {
    let desk = Desk::new().with("b.txt", "2102\n2102\n0011");
    desk.run("domino generate --tiles 3").exits(1).says("unchecked").says("--allow-one-place");
    desk.proved("domino generate --tiles 3 --allow-one-place", "found");
    desk.run("domino generate --difficulty ..1000").exits(1).says("at least 131072");
    let line = desk.run("domino duel b.txt --hand 0-1,1-2,0-2 --json").exits(0).json().remove(0);
    assert!(
        line["winner"] == "first" && line["checked"] == false && line["move"]["tile"].is_string()
    );
    for options in
        ["--deals 50", "--players 3 --deals 50", "--players 4 --policy random --deals 50"]
    {
        let line =
            desk.run(&format!("domino fairness b.txt {options} --json")).exits(0).json().remove(0);
        let wins =
            line["seats"].as_array().unwrap().iter().map(|seat| seat["wins"].as_u64().unwrap());
        assert!(wins.sum::<u64>() == 50 && line["checked"] == false);
    }
}

/// No tile fits, so the last seat is the last one left.
#[test]
fn a_seat_that_cannot_move_drops_out() {
    let desk = Desk::new().with("b.txt", "0.1");
    for players in 2..=3 {
        let line = desk
            .run(&format!("domino fairness b.txt --players {players} --deals 9 --json"))
            .json()
            .remove(0);
        assert_eq!(line["seats"][players - 1]["wins"], 9);
    }
}

#[test]
fn the_shipped_models_give_their_answers() {
    let desk = Desk::new();
    desk.proved("run @models/ideal.toml --seed 1 -o ideal.txt", "found");
    desk.proved("layout check ideal.txt", "valid");
    desk.proved("domino check ideal.txt", "unique");
    assert_eq!(desk.proved("run @models/domino-puzzles.toml --seed 1", "found").len(), 6);
    assert_eq!(desk.proved("run @models/dominosa.toml --seed 1", "found")[0]["tier"], "hard");
    desk.run("run @models/fairness.toml --seed 1").exits(0).says("Seat 3 wins");
}

#[test]
fn bad_hands_and_ids_are_refused() {
    let desk = Desk::new().with("b.txt", "01\n10").with("blank.txt", "0#").with("x.id", "\n2:0123");
    desk.refuses(
        "domino check b.txt --hand 0-1,0-7",
        "b.txt: the tile `0-7` in the hand has the unknown symbol `7`",
    );
    desk.refuses("domino check blank.txt", "blank.txt: the cell (1,2) has no symbol");
    desk.refuses("domino check x.id", "x.id, line 2: cell 4 of the Dominosa ID is `3`");
    desk.refuses("domino duel b.txt", "--hand");
    desk.refuses("domino duel b.txt --hand 0-1,1-0", "has 0-1 twice");
    desk.refuses("domino generate --tiles 29 --symbols 7", "only 28 different tiles");
}

#[test]
fn none_marks_its_cause_on_every_engine() {
    let desk = Desk::new().with("none.txt", "0000\n0011\n1222").with("t.txt", "###\n.#.");
    for solver in ["auto", "varisat", "ilp"] {
        let words = format!("domino check none.txt --solver {solver}");
        let line = desk.proved(&words, "none").remove(0);
        assert_eq!(line["cells"].as_array().unwrap().len(), 6);
        assert_eq!(line["unchecked"][0] == "cells", solver != "auto");
        desk.run(&words).says("[0]").says("The cells with symbol 0 are in brackets");
        desk.run(&format!("{words} --hand 0-0")).says("the cause is the board as a whole");
    }
    desk.run("domino generate --shape t.txt -o p.txt")
        .exits(1)
        .says("[#] # [#]")
        .says("too few neighbours")
        .complains("p.txt was not written");
}

#[test]
fn a_puzzle_is_generated_for_a_given_hand() {
    let desk = Desk::new();
    let lines = desk.proved(
        "domino generate --hand a-b,b-c,c-c,a-7,7-7 --allow-one-place --count 3 --seed 1",
        "found",
    );
    for line in &lines {
        assert_eq!(line["hand"], serde_json::json!(["7-7", "7-a", "a-b", "b-c", "c-c"]));
    }
    desk.refuses("domino generate --hand 0-1,1-0", "the hand has 0-1 twice");
    desk.refuses("domino generate --hand rose-oak", "names need a --shape");
}
