//! `verify` and `export`.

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
