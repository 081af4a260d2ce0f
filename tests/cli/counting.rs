//! Large counts, which the checker makes by a search tree, and estimates.

use serde_json::{Value, json};

use crate::support::{Desk, differs, matches};

/// It has 1,285 shapes.
const SHAPES: &str = "shape count --cells 9";
const HALF_BLANK: &str = "@instances/boards/heptalion-29-blank.txt";
const DIAMOND: &str = "@instances/boards/diamond.txt";

fn results(line: &Value) -> &[Value] {
    line["results"].as_array().unwrap()
}

#[test]
fn a_count_lists_all_or_as_many_as_are_asked_for() {
    let desk = Desk::new();
    let all = desk.proved(&format!("{SHAPES} --threads 1"), "counted").remove(0);
    assert_eq!((&all["count"], results(&all).len()), (&json!(1285), 1285));
    assert!(all["reason"].as_str().unwrap().contains("verifying takes as long as counting"));
    let some = desk.proved(&format!("{SHAPES} --list 500 --threads 4"), "counted").remove(0);
    assert_eq!(results(&some), &results(&all)[..500]);
    desk.run("shape count --cells 5 --list 2").exits(0).says("The first 2 are listed");

    let many = desk.proved("shape count --cells 13", "counted").remove(0);
    assert_eq!((&many["count"], many.get("results")), (&json!(238_591), None));
    desk.run("shape count --cells 13").exits(0).says("--list N shows some");
}

#[test]
fn layouts_and_covers_are_counted_about_the_right_file() {
    let desk = Desk::new().with("plain.txt", "000000\n".repeat(6));
    let counted = desk.proved(&format!("layout count {HALF_BLANK} --list 2 -o two.txt"), "counted");
    assert_eq!(counted[0]["count"], 38_289);
    matches(&desk, HALF_BLANK, "of the certificate");
    differs(&desk, DIAMOND, "rejected");
    desk.run("layout check two.txt").exits(0);

    let hand = ["0-0"; 18].join(",");
    let counted = desk.proved(&format!("domino count plain.txt --hand {hand}"), "counted");
    assert_eq!((&counted[0]["count"], results(&counted[0]).len()), (&json!(6728), 6728));
}

#[test]
fn a_forged_tree_is_rejected_with_the_reason() {
    fn counts(tree: &mut Value) -> &mut Vec<Value> {
        tree["counts"].as_array_mut().unwrap()
    }
    fn first_with_any(tree: &mut Value) -> &mut Value {
        counts(tree).iter_mut().find(|count| **count != 0).unwrap()
    }
    type Forgery = (fn(&mut Value), &'static str);
    let forgeries: [Forgery; 8] = [
        (|tree| drop(counts(tree).remove(0)), "leaves: the tree has"),
        (|tree| counts(tree).push(json!(0)), "leaves: the tree has"),
        (|tree| *first_with_any(tree) = json!(99_999), "solutions, and not 99999"),
        (|tree| *first_with_any(tree) = json!(0), "solutions, and not 0"),
        (|tree| tree["plan"]["depth"] = json!(1), "leaves: the tree has"),
        (|tree| tree["plan"]["depth"] = json!(129), "at most 128 deep"),
        (|tree| tree["plan"]["order"] = json!([0]), "does not have each open cell once"),
        (|tree| tree["plan"]["method"] = json!("covers/1"), "counted by the method shapes/1"),
    ];
    let desk = Desk::new();
    desk.proved(&format!("{SHAPES} --list 0"), "counted");
    for (forge, reason) in forgeries {
        desk.forge_claim(|claim| forge(&mut claim["answer"]["shape"]["tree"]));
        desk.run("verify forged.gpc").exits(1).complains(reason);
    }
}

#[test]
fn a_hopeless_count_is_not_begun() {
    let desk = Desk::new();
    desk.run(&format!("layout count {DIAMOND}")).exits(3).says("`layout estimate` gives");
    desk.run("shape count --cells 40").exits(3).says("too many to count");
}

#[test]
fn an_estimate_is_unchecked_and_has_an_interval() {
    let desk = Desk::new();
    let garden = "@instances/boards/garden.csv";
    let count = desk.proved(&format!("layout count {garden}"), "counted")[0]["count"].as_f64();
    let estimate = format!("layout estimate {garden} --seed 1");
    let line = desk.run(&format!("{estimate} --json")).exits(0).json().remove(0);
    assert_eq!((&line["verdict"], &line["checked"]), (&json!("estimated"), &json!(false)));
    assert!(line["low"].as_f64() <= count && count <= line["high"].as_f64(), "{line}");
    desk.run(&estimate).exits(0).says("unchecked");
}
