//! `verify` and `export`.

#[cfg(unix)]
mod hostile;

use serde_json::json;

use crate::support::Desk;

const RING: &str = "###\n#.#\n#.#\n#.#\n###";

#[test]
fn a_damaged_proof_is_rejected_and_a_damaged_file_is_bad_input() {
    let desk = Desk::new().with("ring.txt", RING);
    desk.proved("layout count ring.txt", "counted");
    desk.forge(|name, bytes| {
        bytes.truncate(if name == "claim.json" { usize::MAX } else { bytes.len() - 1 })
    });
    desk.run("verify forged.gpc").exits(1).complains("the proof is cut off");
    desk.forge_claim(|claim| claim["problem"]["layout"]["count"]["set"]["times"] = 3.into());
    desk.run("verify forged.gpc").exits(1).complains("layout 1: it breaks the rules");
    desk.forge_claim(|claim| claim["format"] = 99.into());
    desk.refuses("verify forged.gpc", "forged.gpc: the certificate has format 99");
    desk.forge_claim(|claim| claim["verdict"] = "none".into());
    desk.refuses("verify forged.gpc", "unknown field `verdict`");
    desk.refuses("verify ring.txt", "ring.txt: this is not a certificate");
}

#[test]
fn a_statement_names_every_condition_that_it_depends_on() {
    let desk = Desk::new().with("ring.txt", "0###\n#..#\n#..#\n####").with("blank.txt", "####");
    desk.run("layout count ring.txt --symbols 2")
        .says("exactly 39")
        .says("that keep the given cells");
    desk.run("layout find ring.txt --symbols 2 --count 99")
        .says("exactly 13")
        .says("up to any turning");
    desk.run("layout repair blank.txt --symbols 2").says("Filling the blank cells and changing 0");
    let desk = desk
        .with("p.non", "rows\n1\n1\ncolumns\n1\n1\ngoal 1001\ngiven 1???")
        .with("p.txt", "#..\n.#.");
    desk.run("nonogram repair p.non")
        .says("Changing 0 pixels makes this 2x2 picture, with 1 given cell,");
    desk.run("nonogram repair p.txt --reveal --lock 1,1-2,2")
        .says("No revealing of cells makes this 3x2 picture, with 4 locked cells,");
}

#[test]
fn export_writes_problems_and_proofs() {
    let desk = Desk::new().with("ring.txt", RING);
    desk.run("export -o ring.cnf layout find ring.txt").exits(0);
    assert!(desk.read("ring.cnf").contains("c variable 2: (1,1) has symbol 0\n"));
    desk.run("export @models/impossible-112.toml -o model.lp").exits(0);
    assert!(desk.read("model.lp").contains("Subject To"));
    desk.refuses("export -o best.lp shape max-pairs --cells 5", "--bound");

    desk.proved("layout count ring.txt", "counted");
    desk.run("export answer.gpc -o proofs").exits(0).says("exactly 63");
    assert!(desk.read("proofs/proof-1.cnf").starts_with("p cnf "));
    assert!(
        desk.read("proofs/proof-1.lrat").lines().any(|line| line.split(' ').nth(1) == Some("0"))
    );
}

#[test]
fn an_exact_number_says_which_things_are_one() {
    let desk = Desk::new();
    desk.run("shape count --cells 4")
        .says("exactly 5 shapes with 4 cells, up to turning and mirroring.");
    desk.run("layout census --symbols 2 --times 2")
        .says("Up to turning and mirroring there are exactly");
    desk.run("layout design --symbols 2 --times 2 --count 99")
        .says("up to any turning, mirroring and renaming.");
}

#[test]
fn a_picture_that_fits_its_clues_is_not_said_to_contradict_them() {
    let desk = Desk::new().with("p.non", "rows\n1\n1\ncolumns\n1\n1\ngoal 1001");
    desk.proved("nonogram check p.non", "multiple");
    desk.forge_claim(|claim| {
        claim["problem"]["nonogram"]["check"]["puzzle"]["given"] = json!([[[1, 1], 0]]);
        claim["answer"]["nonogram"] = "mismatch".into();
    });
    desk.run("verify forged.gpc").exits(0).says("with 1 given cell contradicts a given cell.");
}

#[test]
fn the_lengths_of_sliding_levels_come_with_their_metric() {
    let desk = Desk::new();
    let words = "slide generate --size 3x3 --target 1x1 --empty 2 --moves 3.. --count 2 --seed 1";
    desk.proved(&format!("{words} --metric step"), "found");
    desk.run("verify answer.gpc").says("takes 3 or more moves by the step metric.");
    // Single cells move alike with rails and without.
    desk.forge_claim(|claim| {
        let level = |board, rails| json!({"board": [board], "goal": [1, 1], "rails": rails, "metric": "step"});
        let at_goal = json!({"line": [[0]], "least": null});
        claim["problem"]["slide"]["generate"]["least"] = 0.into();
        claim["answer"]["slide"]["levels"] = json!([[level("A", true), at_goal], [level("AA", false), at_goal]]);
    });
    desk.run("verify forged.gpc").exits(1).complains("differ in their metric or their rails");
}
