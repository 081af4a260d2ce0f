//! Layouts under a designer's own rules.

use serde_json::json;

use crate::support::{Desk, differs, matches};

const ENDS: &str = "rule \"left end\" symbol of first of cells = symbol of item(cells, 2)\n\
                    define doubles_left as count of cells c where column_number of c < 5 and c has a \
                    neighbour with the same symbol";

fn desk() -> Desk {
    Desk::new().with("line.txt", "##########").with("ends.rules", ENDS)
}

#[test]
fn a_check_names_each_broken_rule_and_marks_its_cells() {
    let desk = desk().with("b.txt", "0100011011");
    let words = "layout check b.txt --rule no-three-in-line --rule ends";
    assert_eq!(
        desk.proved(words, "invalid")[0]["broken"],
        json!([
            {"rule": "no three in line", "cells": [[1, 3], [1, 4], [1, 5]]},
            {"rule": "left end", "cells": [[1, 1], [1, 2]]}
        ])
    );
    desk.run(words).says("The rule \"left end\" is broken at (1,1) and (1,2).").says("[0][1][0]");
    let desk = desk.with("b.txt", "0011");
    assert_eq!(desk.proved("layout check b.txt --rule ends", "valid")[0]["broken"], json!([]));
    assert_eq!(desk.proved("layout check b.txt", "valid")[0].get("broken"), None);
}

#[test]
fn none_names_the_rules_and_the_given_cells_that_clash() {
    let desk = desk().with("b.txt", "01#######1");
    let line =
        desk.proved("layout find b.txt --symbols 2 --rule doubles-apart --rule ends", "none");
    assert_eq!(line[0]["clashing_rules"], json!(["left end"]));
    assert_eq!(line[0]["cells"], json!([[1, 1], [1, 2]]));
}

#[test]
fn a_count_says_which_symmetries_the_rules_leave() {
    let desk = desk().with("zero.rules", "rule \"zero\" some cell has symbol \"0\"");
    let count = |rule| {
        let line = desk.proved(&format!("layout count line.txt --symbols 2 {rule}"), "counted");
        (line[0]["count"].as_u64().unwrap(), line[0]["statement"].to_string())
    };
    let (plain, ends, zero) = (count(""), count("--rule ends"), count("--rule zero"));
    // Of the 32 layouts, 8 are their own mirror image with the symbols swapped, and 24 have a
    // double at the left end.
    assert_eq!((plain.0, ends.0, zero.0), (10, 12, 16));
    assert!(ends.1.contains("no turn or mirroring"), "{ends:?}");
    assert!(zero.1.contains("keep the given cells and the symbol 0"), "{zero:?}");
}

#[test]
fn the_best_layout_is_proved_or_comes_with_a_bound() {
    let desk = desk();
    for (flag, value) in [("--minimize", 3), ("--maximize", 4)] {
        let words = format!("layout find line.txt --symbols 2 --rule ends {flag} doubles_left");
        let line = desk.proved(&words, "optimal").remove(0);
        assert_eq!((&line["value"], &line["bound"]), (&json!(value), &json!(value)));
        desk.refuses(&format!("{words} --count 2"), "do not go with --count");
        desk.run(&format!("export -o best.cnf {words}")).exits(2).complains("--bound");
        desk.run(&format!("export -o best.cnf --bound 3 {words}")).exits(0);
    }
    desk.proved(
        "layout design --symbols 2 --times 2 --rule ends --maximize doubles_left",
        "optimal",
    );
    desk.refuses("layout find line.txt --symbols 2 --minimize doubles", "--minimize, line 1");

    let desk = desk.with(
        "rim.rules",
        "define rim as count of outer cells with a neighbour with the same symbol",
    );
    let words = "layout find @instances/boards/diamond.txt --rule rim --maximize rim --timeout 3";
    let lines = desk.run(&format!("{words} --seed 1 --json --cert best.gpc")).json();
    assert!(
        lines[0]["value"].as_i64().unwrap() <= lines[0]["bound"].as_i64().unwrap(),
        "{lines:?}"
    );
    desk.run("verify best.gpc").exits(0).says("can be");
}

#[test]
fn a_model_has_rules_and_a_certificate_is_compared_with_them() {
    let model =
        "problem = \"layout find\"\nboard = \"line.txt\"\nsymbols = 2\nrules = [\"ends.rules\"]";
    let desk = desk().with("m.toml", model).with("other.rules", ENDS.replace(" = ", " <> "));
    let found = desk.proved("run m.toml", "found").remove(0);
    assert!(found["statement"].to_string().contains("left end"), "{found}");
    matches(&desk, "ends.rules", "the rules");
    matches(&desk, "line.txt", "the given board (under a further rule, which the statement names)");
    differs(&desk, "other.rules", "the rules differ");
    desk.proved("layout find line.txt --symbols 2 --rule ends --rule doubles-apart", "none");
    differs(&desk, "ends.rules", "other rule files besides");
}

#[test]
fn rules_that_do_not_suit_are_refused_or_warned_of() {
    let desk =
        desk().with("pools.rules", "rule \"pools\" for every w in windows(2, 2), size of w = 4");
    desk.run("layout find line.txt --symbols 2 --rule pools")
        .exits(0)
        .complains("applies to no cell");
    desk.refuses("layout design --lattice hex --symbols 2 --rule pools", "only on squares");
}
