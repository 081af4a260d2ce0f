//! Boards, tables, hands and Dominosa IDs.

use itertools::Itertools;

use crate::{MB, refuses, run_on};

/// So many different symbols.
fn symbols(number: usize) -> impl Iterator<Item = char> {
    ('\u{4e00}'..).take(number)
}

#[test]
fn a_board_past_a_limit_is_refused_at_the_line_that_passes_it() {
    for (text, message) in [
        ("#".repeat(4001), "line 1: the row is over the limit of 4,000 squares"),
        (format!("a,b\n{}c", ",".repeat(999_999)), "line 2: the row is over the limit of 4,000"),
        ("#\n".repeat(4_000_000), "line 4001: the board is over the limit of 4,000 rows"),
        ("a,\"b\"\n".repeat(MB), "line 4001: the board is over the limit of 4,000 rows"),
        (
            ("#".repeat(4000) + "\n").repeat(9000),
            "line 1026: the board is over the limit of 4,100,000",
        ),
        (format!("#\n{}", ",".repeat(60 * MB)), "line 2: the line is over the limit of 1 MB"),
    ] {
        refuses("shape info b.txt", text, &format!("b.txt, {message}"));
    }
}

#[test]
fn the_longest_boards_are_read() {
    for text in ["#".repeat(4000), "# ".repeat(4000), "#\n".repeat(4000), ["#"; 4000].join(",")] {
        assert_eq!(run_on("shape info --json b.txt", text).exits(0).json()[0]["cells"], 4000);
    }
}

#[test]
fn a_template_has_a_limit_of_its_own() {
    let message = "t.txt: a template of 65x1 is over the limit of 64x64";
    refuses("shape find --cells 4 --template t.txt", "?".repeat(65), message);
    refuses("layout design --symbols 2 --template t.txt", "?".repeat(65), message);
}

#[test]
fn names_and_titles_have_a_longest_length() {
    let table = |title, name| format!("{}\na,b\n{},a", "t".repeat(title), "é".repeat(name));
    run_on("shape info b.csv", table(1000, 200)).exits(0).says(&"é".repeat(20));
    refuses("shape info b.csv", table(1000, 201), "b.csv, line 3: the name `ééé");
    refuses("shape info b.csv", table(9, 400_000), "é` is over the limit of 200 characters");
    refuses("shape info b.csv", table(1001, 9), "t` is over the limit of 1,000 characters");
    let accents = format!("ab\nc{}", "\u{301}".repeat(400_000));
    refuses("shape info b.txt", accents, "b.txt, line 2: the name `c");
}

#[test]
fn names_that_look_alike_are_not_compared_without_end() {
    let rows = (0..1000).map(|row| (0..1000).map(|x| format!("{}.0", 500 * row + x / 2)).join(","));
    let message = "b.csv, line 1: the board is over the limit of 4,000 different symbols";
    refuses("shape info b.csv", rows.format("\n").to_string(), message);
    refuses("shape info b.csv", (100..163).join(","), "over the limit of 62 different names");
}

#[test]
fn a_dominosa_id_is_held_to_its_header() {
    let message = "d.id, line 1: a Dominosa ID starts with its highest number";
    for highest in ["62", "4294967295", "99999999999999999999999"] {
        refuses("domino check d.id", format!("{highest}:00"), message);
    }
    let long = format!("1:{}", "0".repeat(60_000_000));
    refuses("domino check d.id", long, "has 6 cells, and this one has 60000000");
}

#[test]
fn a_long_hand_is_read_in_one_pass() {
    let file = |hand: String| format!("// hand: {hand}\n01\n10");
    let message = "b.txt: the hand is over the limit of 4,000 tiles";
    refuses("domino check b.txt", file("0-1 ".repeat(250_000)), message);
    refuses("domino check b.txt", file("0-1,".repeat(4001)), message);
    refuses("domino check b.txt", file("-".repeat(1_000_000)), "--` in the hand is not a tile");
    run_on("domino check b.txt", file("0-1 ".repeat(4000))).exits(1).says("none");
}

#[test]
fn a_domino_board_has_a_limit_on_its_symbols() {
    refuses("domino check b.txt", String::from_iter(symbols(256)), "at most 255 different symbols");
    refuses("domino check b.txt", String::from_iter(symbols(89)), "at most 4000 tiles");
}

#[test]
fn the_full_sets_of_many_boards_do_not_fill_the_memory() {
    // The blank cell has each board refused, after its set of 3,916 tiles was made.
    let board = format!("//\n{}#\n\n", String::from_iter(symbols(88)));
    let outcome = run_on("domino check b.txt", board.repeat(6400));
    assert_eq!(outcome.code, Some(2));
    let last = outcome.errors.lines().last().unwrap();
    assert!(
        last.ends_with(
            "b.txt #6400: the batch is over the limit of 25,000,000 tiles in all its hands"
        ),
        "{last}"
    );
}
