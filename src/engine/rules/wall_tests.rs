//! The cuts that keep places together: none is false, and a malformed one is rejected.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridproof_check::model::Lit;
use gridproof_check::rules::Cut;
use itertools::Itertools;

use super::tally_tests::{encoded, puzzle};
use super::testing::good_boards;

const CELLS: &str = "unknown marked\nrule \"it\" the marked cells are connected";
const LINES: &str = "unknown marked on every pair\nrule \"it\" the marked pairs are connected";

#[test]
fn no_accepted_cut_rules_out_a_board_that_hangs_together() {
    let (mut rng, mut accepted) = (Rng::with_seed(1), 0);
    for (board, rule) in [
        ("board 3x3", CELLS),
        ("lattice hex\nboard\n  #.#.#\n  .#.#.", CELLS),
        ("board 3x2", LINES),
    ] {
        let instance = puzzle(&format!("{board}\n{rule}"));
        let (_, has, connections) = encoded(&instance, &instance.given);
        let truths = |board: &Vec<Option<i64>>| -> BTreeSet<Lit> {
            let own = has.iter().zip(board).map(|(has, value)| has[usize::from(*value == Some(1))]);
            own.chain([connections[0].holds]).collect()
        };
        let good = good_boards(&instance, &instance.given).iter().map(truths).collect_vec();
        let members = connections[0].is_in.len();
        for _ in 0..500 {
            let inside = (0..members).filter(|_| rng.bool()).collect();
            let apart = (rng.usize(..members), rng.usize(..members));
            let cut = Cut::Wall { connection: 0, inside, apart };
            if let Ok(clause) = cut.checked_clause(&connections) {
                let is_obeyed = |board: &BTreeSet<Lit>| clause.iter().any(|it| board.contains(it));
                assert!(good.iter().all(is_obeyed), "{cut:?} on {board}");
                accepted += 1;
            }
        }
    }
    assert!(accepted > 200, "{accepted}");
}

#[test]
fn a_malformed_cut_is_rejected() {
    let instance = puzzle(&format!("board 2x2\n{CELLS}"));
    let connections = encoded(&instance, &instance.given).2;
    let sides = "one member inside and the other outside";
    for (connection, inside, apart, reason) in [
        (1, vec![0], (0, 3), "a connection that does not exist"),
        (0, vec![0, 4], (0, 3), "a member that does not exist"),
        (0, vec![0, 0], (0, 3), "a member twice"),
        (0, vec![0, 3], (0, 3), sides),
        (0, vec![1], (0, 3), sides),
        (0, vec![0], (0, 4), sides),
    ] {
        let rejection = Cut::Wall { connection, inside, apart }.checked_clause(&connections);
        let rejection = rejection.unwrap_err().to_string();
        assert!(rejection.contains(reason), "{rejection}");
    }
}
