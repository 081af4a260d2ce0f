//! A designer's own rules on `shape` and on `domino generate`.

use serde_json::{Value, json};

use crate::support::Desk;

fn desk() -> Desk {
    Desk::new()
        .with("thin.rules", "rule \"no pools\" no windows(2, 2)")
        .with("tall.rules", "rule \"tall\" height > width")
        .with("flat.rules", "rule \"flat\" height <= 2")
        .with("whole.rules", "rule \"whole\" for every cell, opposite of the cell is inside")
        .with("block.txt", "....\n.##.\n.###\n")
}

fn rows(line: &Value) -> Vec<Vec<char>> {
    let rows = line["board"].as_array().unwrap().iter();
    rows.map(|row| row.as_str().unwrap().chars().collect()).collect()
}

#[test]
fn a_shape_counts_if_it_obeys_the_rules_turned_some_way_and_is_shown_so() {
    let desk = desk();
    // Of the 12 pentominoes only P has a pool, and 6 have a square bounding box.
    assert_eq!(desk.proved("shape count --cells 5 --rule thin.rules", "counted")[0]["count"], 11);
    let lines = desk.proved("shape find --cells 5 --rule tall.rules --count 12", "found");
    assert_eq!(lines.len(), 6);
    assert!(lines.iter().map(rows).all(|rows| rows.len() > rows[0].len()), "{lines:?}");
    desk.run("verify answer.gpc").exits(0).says("under the rule \"tall\"");
}

#[test]
fn optima_and_repairs_heed_the_rules() {
    let desk = desk();
    let value = |words: &str| desk.proved(words, "optimal")[0]["value"].clone();
    assert_eq!(value("shape max-pairs --cells 8 --rule thin.rules"), 8);
    assert_eq!(value("shape find --cells 7 --rule flat.rules --minimize width"), 4);
    assert_eq!(value("shape find --cells 4 --lattice hex --minimize 0-height"), -4);
    assert_eq!(value("shape repair block.txt --pairs 4 --rule tall.rules"), 2);
}

#[test]
fn a_none_names_the_rules_that_clash() {
    let words = "shape find --cells 5 --rule thin.rules --rule tall.rules --rule flat.rules";
    let line = desk().proved(words, "none").remove(0);
    // Whether the first rule is dropped depends on the clock.
    let named = line["clashing_rules"].as_array().unwrap();
    assert!(named.ends_with(&[json!("tall"), json!("flat")]), "{line}");
}

#[test]
fn info_says_which_rules_a_shape_breaks_and_where() {
    let words = "shape info block.txt --rule flat.rules --rule thin.rules --json";
    let broken = json!([{"rule": "no pools", "cells": [[2, 2], [2, 3], [3, 2], [3, 3]]}]);
    assert_eq!(desk().run(words).exits(0).json()[0]["broken"], broken);
}

#[test]
fn rules_that_cannot_be_honoured_are_refused() {
    let desk = desk();
    desk.refuses("shape find --cells 5 --lattice hex --rule thin.rules", "only on squares");
    desk.refuses("shape find --cells 5 --rule doubles-apart", "symbol");
    desk.refuses("export -o m.cnf shape find --cells 4 --rule whole.rules", "cannot be exported");
    desk.refuses("domino generate --minimize width", "cannot make a measure");
}

#[test]
fn generated_puzzles_obey_the_rules() {
    let desk = desk().with("never.rules", "rule \"never\" count of cells = 1");
    let words = "domino generate --tiles 10 --rule no-three-in-line --rule tall.rules --seed 1";
    let rows = rows(&desk.proved(words, "found")[0]);
    assert!(rows.len() > rows[0].len());
    let mut threes = rows.iter().flat_map(|row| row.windows(3));
    assert!(threes.all(|three| three[0] == '.' || three[0] != three[1] || three[1] != three[2]));
    desk.run("verify answer.gpc").exits(0).says("\"no three in line\" and \"tall\"");
    desk.forge_claim(|claim| {
        claim["problem"]["domino"]["generate"]["rules"][1]["text"] =
            "rule \"wide\" height < width".into();
    });
    desk.run("verify forged.gpc").exits(1).complains("does not obey the rule \"wide\"");
    desk.run("domino generate --tiles 2 --allow-one-place --rule never.rules")
        .exits(3)
        .says("unknown");
}
