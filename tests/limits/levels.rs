//! Trays, tilt levels, Hoki games and the generator's parameters.

use std::fs;

use crate::support::in_project;
use crate::{MB, refuses};

#[test]
fn a_large_board_is_no_level() {
    let board = |letter: &str| (letter.repeat(1000) + "\n").repeat(1000);
    let tray = "f: a tray of 1000x1000 is over the limit of 128 squares";
    refuses("slide solve f", board("A"), tray);
    refuses("slide generate --locked f", board("A"), tray);
    refuses("tilt solve f", board("#"), "f: a level of 1000x1000 is over the limit of 128");
    // More of them than a byte can count.
    let letters = "y".repeat(200) + &"Y".repeat(200);
    refuses("tilt generate --locked f", letters, "f: a level has at most 128 squares");
}

#[test]
fn numbers_in_comments_have_limits() {
    let huge = "9".repeat(999);
    refuses("slide solve f", format!("// goal: {huge},1\nA."), "f: in the goal comment, write");
    refuses(
        "slide solve f",
        "// goal: 32767,1\nA.",
        "f: at the goal (32767,1), piece A would stick",
    );
    refuses(
        "hoki play f",
        "// landmarks: 7",
        "f, line 1: `landmarks` needs a whole number of at least 1 and at most 6",
    );
    refuses(
        "hoki play f",
        format!("\n// queue: {huge}"),
        "f, line 2: `queue` needs a whole number",
    );
}

#[test]
fn parameters_have_limits() {
    for (text, message) in [
        ("1e300 iEmptyCells".into(), "`iEmptyCells` is a whole number from 0 to 128"),
        ("inf B1".into(), "the bias `B1` is a probability from 0 to 1, not inf"),
        (format!("1 {}", "B".repeat(8 * MB)), "the name `BBB"),
        ("1 ".repeat(30 * MB), "`1 1 1 "),
    ] {
        refuses("slide generate --parameters f", text, &format!("f, line 1: {message}"));
    }
}

#[test]
fn a_hoki_game_has_limits() {
    let game = fs::read_to_string(in_project("instances/hoki/game.txt")).unwrap();
    let board: String = game.split_inclusive('\n').take(16).collect();
    let swaps = "swap\n".repeat(MB);
    let message = "the game is over the limit of 2,000 shots";
    refuses("hoki play f", board.clone() + &swaps, &format!("f, line 2017: {message}"));
    refuses(
        "hoki play @instances/hoki/game.txt --shots f",
        swaps,
        &format!("line 2001: {message}"),
    );
    refuses(
        "hoki play f",
        board.clone() + "left 99999999999",
        "line 17: `left 99999999999` is not a shot",
    );
    refuses("hoki play f", board.clone() + &"a ".repeat(30 * MB), "a a` is not a shot");
    refuses("hoki play f", ".".repeat(60_000_000), "has 15 cells, and this one has 60000000");
    refuses(
        "hoki play f",
        board.repeat(70_000),
        "the file is over the limit of 25,000,000 squares",
    );
}
