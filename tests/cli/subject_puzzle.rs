//! `verify --for` with rule files.

use crate::support::{Desk, differs, matches};

const GENRE: &str =
    "unknown taken\nrule \"one to a line\"\n  every line has exactly 1 taken cell\n";
const PUZZLE: &str = "include \"rooks\"\nboard 2x2\ngiven taken\n  x.\n  ..\n";

fn desk() -> Desk {
    Desk::new().with("rooks.rules", GENRE).with("mine.rules", PUZZLE)
}

#[test]
fn comments_line_ends_and_names_do_not_matter() {
    let copy = format!("// Mine\n\n{PUZZLE}").replace('\n', " \r\n");
    let desk = desk().with("copy.rules", copy);
    desk.proved("puzzle check mine.rules", "unique");
    matches(&desk, "mine.rules", "mine.rules is the puzzle");
    matches(&desk, "copy.rules", "copy.rules is the puzzle");
}

#[test]
fn any_other_change_is_named_even_in_an_included_file() {
    let desk = desk()
        .with("moved.rules", PUZZLE.replace("x.", ".x"))
        .with("longer.rules", format!("{PUZZLE}rule \"a\" 1 = 2"))
        .with("shorter.rules", "include \"rooks\"\nboard 2x2");
    desk.proved("puzzle check mine.rules", "unique");
    differs(&desk, "moved.rules", "line 4 of moved.rules is `.x`, and not `x.`");
    differs(&desk, "longer.rules", "the certificate lacks line 6 of longer.rules");
    differs(&desk, "shorter.rules", "goes on after the end of shorter.rules, with `given taken`");
    let desk = desk.with("rooks.rules", GENRE.replace("exactly", "at most"));
    differs(&desk, "mine.rules", "line 3 of rooks is `every line has at most 1 taken cell`");
}

#[test]
fn a_puzzle_with_a_further_rule_is_another_puzzle() {
    let desk = desk()
        .with("open.rules", "include \"rooks\"\nboard 2x2")
        .with("corner.rules", "rule \"corner\" cell(1, 1) is taken");
    desk.proved("puzzle check open.rules --rule corner.rules", "unique");
    differs(&desk, "open.rules", "the certificate also has the rules of corner.rules");
}
