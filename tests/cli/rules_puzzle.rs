//! Rule files as puzzles of their own.

use serde_json::json;

use crate::support::Desk;

const LATIN: &str = "puzzle \"Latin\"\nunknown digit from 1 to 3\n\
    rule \"rows\" for every row, the digits of the row are all different\n\
    rule \"columns\" for every column, the digits of the column are all different\n";
const TOTALS: &str = "board 2x2\nunknown shaded\nclue total from 0 to 2 on every line\n\
    rule \"totals\" for every line, count of shaded cells in the line = total of the line\n\
    given total\n  2 2 2 1";
const DOMINOES: &str =
    "board 4x3\npiece \"D\", 6 times\n  ##\nrule \"full\" every cell is covered\n";

fn latin(rows: &str) -> Desk {
    Desk::new().with("p.rules", format!("{LATIN}given digit\n  {}", rows.replace('/', "\n  ")))
}

#[test]
fn a_check_gives_the_solution_or_where_two_differ() {
    let line = latin("12./.../...").proved("puzzle check p.rules", "multiple").remove(0);
    assert_eq!(line["solutions"].as_array().unwrap().len(), 2);
    assert_eq!(line["cells"], json!([[2, 1], [2, 2], [2, 3], [3, 1], [3, 2], [3, 3]]));
    let line = latin("12./2../...").proved("puzzle check p.rules", "unique").remove(0);
    assert_eq!(line["solutions"], json!([{ "digit": [[1, 2, 3], [2, 3, 1], [3, 1, 2]] }]));
    assert_eq!(line["title"], "Latin");
}

#[test]
fn none_names_what_clashes_and_what_is_broken() {
    let line = latin("1../.2./..2").proved("puzzle check p.rules", "none").remove(0);
    assert_eq!((&line["broken"], &line["count"]), (&json!([]), &json!(0)));
    let desk = latin("123/231/321");
    let line = desk.proved("puzzle check p.rules", "none").remove(0);
    assert_eq!(line["clashing_rules"], json!(["columns"]));
    assert_eq!(line["cells"].as_array().unwrap().len(), 2);
    let cells = json!([[1, 2], [2, 3], [3, 2], [3, 3]]);
    assert_eq!(line["broken"], json!([{ "rule": "columns", "cells": cells }]));
    desk.run("puzzle check p.rules").exits(1).says("breaks the rule \"columns\" at (1,2), (2,3)");
    desk.run("verify answer.gpc")
        .exits(0)
        .says("any board that obeys the rule \"columns\" and has");
}

#[test]
fn a_repair_changes_given_values_and_clues() {
    let desk = latin("123/231/321");
    let line = desk.proved("puzzle repair p.rules", "optimal").remove(0);
    assert_eq!((&line["value"], &line["cells"]), (&json!(2), &json!([[3, 2], [3, 3]])));
    desk.run("puzzle repair p.rules").exits(0).says("Change digit at (3,2) from 2 to 1 and");
    let line = desk.with("t.rules", TOTALS).proved("puzzle repair t.rules", "optimal").remove(0);
    assert_eq!((&line["value"], &line["changes"][0]["name"]), (&json!(1), &json!("total")));
}

#[test]
fn a_count_of_tilings_says_what_verifying_takes() {
    let desk = Desk::new().with("p.rules", DOMINOES);
    let line = desk.proved("puzzle count p.rules --up-to-symmetry", "counted").remove(0);
    assert_eq!([&line["count"], &line["total"], &line["symmetries"]], [5, 11, 4]);
    assert_eq!(line["solutions"].as_array().unwrap().len(), 5);
    assert_eq!(line["solutions"][0]["D"][0], json!({ "cells": [[1, 1], [1, 2]], "value": true }));
    desk.run("verify answer.gpc").exits(0).says("`verify` takes as long as counting");
    for solver in ["varisat", "ilp"] {
        let line = desk.proved(&format!("puzzle count p.rules --solver {solver}"), "counted");
        assert_eq!(line[0]["count"], 11);
        desk.run("verify answer.gpc").exits(0).says("A checked proof rules out");
    }
    assert_eq!(desk.proved("puzzle find p.rules --count 3", "found").len(), 3);
    desk.run("puzzle find p.rules --count 9").exits(0).complains("there are only 5");
}

#[test]
fn further_rules_and_measures_come_from_flags_and_models() {
    let model = "problem = \"puzzle find\"\npuzzle = \"p.rules\"\nrules = [\"more\"]\n\
        minimize = \"digit of cell(1, 2) - 9\"";
    let more = "rule \"high\" digit of cell(1, 2) > 2\nrule \"idle\" every stretch of 9 is empty";
    let desk = latin("1../.../...").with("more.rules", more).with("m.toml", model);
    assert_eq!(desk.proved("puzzle count p.rules --rule more", "counted")[0]["count"], 2);
    desk.run("puzzle count p.rules --rule more").complains("\"idle\" applies to no cell");
    assert_eq!(desk.proved("run m.toml", "optimal")[0]["value"], -6);
    desk.proved("run p.rules", "found");
    desk.refuses("run m.toml --count 2", "--count cannot go with them");
    desk.refuses("puzzle find p.rules --maximize digts", "--maximize, line 1, column 1");
}

#[test]
fn a_file_of_another_kind_is_named() {
    let desk = latin("1../.../...").with("bad.rules", "board 2x2\nrul \"a\" 1 = 1");
    desk.refuses("puzzle find bad.rules", "bad.rules, line 2, column 1");
    desk.refuses("puzzle find spread", "spread, line");
    desk.refuses("puzzle find @models/hoki.toml", "this seems to be a model file, not a rule file");
    desk.refuses("layout check p.rules", "`gridproof puzzle check` reads it");
}

#[test]
fn a_measure_that_is_not_settled_in_time_has_a_bound() {
    let text = "board 30x30\nunknown queen\nrule \"rows\" every row has at most 1 queen cell\n\
        rule \"columns\" every column has at most 1 queen cell\n\
        define total as count of queen cells";
    let desk = Desk::new().with("p.rules", text);
    let words = "puzzle find p.rules --maximize total --timeout 1.5 --json --cert answer.gpc";
    let lines = desk.run(words).exits(3).json();
    assert_eq!(lines.last().unwrap()["reason"], "the time limit was reached");
    // A slow machine may have found nothing.
    for found in &lines[..lines.len() - 1] {
        assert_eq!(found["verdict"], "found");
        assert!(found["value"].as_i64() <= Some(30) && Some(30) <= found["bound"].as_i64());
        desk.run("verify answer.gpc").exits(0).says("found");
    }
}
