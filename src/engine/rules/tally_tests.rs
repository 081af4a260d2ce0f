//! Tallies, small groups and their cuts against the evaluator, on every board of a few cells.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use gridproof_check::model::{Lit, Model};
use gridproof_check::rules::circuit::Gate;
use gridproof_check::rules::{
    Clauses, Connection, Cut, Evaluator, Host, Instance, RuleFiles, Rules, expand_for_cuts,
};
use itertools::Itertools;

use super::Lemmas;
use super::testing::{all_boards, gates_on, good_boards, truth_of};
use crate::base::watch::Limits;
use crate::engine::solvers::testing::{checked, context};
use crate::engine::solvers::{Reply, Solver, Start, solve_connected};

const SHADED: &str = "unknown marked\ndefine part of c as group(c, marked cells)";
const WALLED: &str = "unknown wall on every pair\ndefine marked of c as row_number of c = 1\n\
                      define part of c as area(c, pairs p where p is not wall)";
/// Each with its words, and a name for all its parts.
const BOARDS: [(&str, &str, &str); 5] = [
    ("board 3x3", SHADED, "group of marked cells"),
    ("board 4x2", SHADED, "group of marked cells"),
    ("lattice hex\nboard\n  #.#.#\n  .#.#.\n  #.#.#", SHADED, "group of marked cells"),
    ("board 3x2", WALLED, "area of (pairs p where p is not wall)"),
    ("board\n  ###\n  ###\n  #..", WALLED, "area of (pairs p where p is not wall)"),
];

pub fn puzzle(text: &str) -> Instance {
    let rules = Rules::read(&RuleFiles::one("test", text), Host::Puzzle, None);
    let rules = rules.unwrap_or_else(|mistake| panic!("{text}\n{mistake}"));
    Instance::of_puzzle(Arc::new(rules), &Limits::none()).unwrap()
}

fn sentence(rng: &mut Rng, parts: &str) -> String {
    let [one, other] = [(); 2].map(|()| format!("item(cells, {})", rng.usize(1..7)));
    let (sign, number) = (rng.choice(["=", "=", "<>", "<=", ">="]).unwrap(), rng.usize(..5));
    // These places have the graph of the marked cells, and so their tally.
    let moved = |by: &str| {
        format!("group(offset({one}, 0, {by}), (offset(m, 0, {by}) for every marked cell m))")
    };
    match rng.usize(..11) {
        9 => format!("size of part of {other} {sign} {number} and size of {} <= 2", moved("2")),
        10 => format!(
            "for every n in [0, 2], count of (x in {} where column_number of x = 3) {sign} n / 2",
            moved("n")
        ),
        0 | 1 => format!("size of part of {one} {sign} {number}"),
        2 => format!("size of part of {one} {sign} count of marked cells in the row of {other}"),
        3 => format!("size of part of {one} <> size of part of {other}"),
        4 => format!("every {parts} has at most {} cells", number + 1),
        5 => format!("count of (x in part of {one} where step(x, left) is marked) {sign} 2"),
        6 => format!("count of (x in part of {one} where distance(x, {other}) = 1) {sign} 1"),
        7 => format!("not (size of part of {one} = {number} and {other} is marked)"),
        _ => format!(
            "size of part of {one} = {} and every {parts} has 1 cell x where x = {one} or x = {other}",
            number + 1
        ),
    }
}

/// Each with its text, and some of its variables fixed.
fn random_instances(seed: u64) -> impl Iterator<Item = (String, Instance, Vec<Option<i64>>)> {
    let mut rng = Rng::with_seed(seed);
    BOARDS.iter().cycle().take(120).map(move |(board, words, parts)| {
        let rules =
            (0..rng.usize(1..3)).map(|at| format!("rule \"{at}\" {}", sentence(&mut rng, parts)));
        let text = format!("{board}\n{words}\n{}", rules.format("\n"));
        let instance = puzzle(&text);
        let fixed = (0..instance.variables.len())
            .map(|_| Some(rng.i64(..2).rem_euclid(2)).filter(|_| rng.u8(..5) == 0));
        let fixed = fixed.collect();
        (text, instance, fixed)
    })
}

pub fn encoded(
    instance: &Instance,
    fixed: &[Option<i64>],
) -> (Model, Vec<Vec<Lit>>, Vec<Connection>) {
    let (limits, mut model) = (Limits::none(), Model::new("test"));
    let has = instance.add_variables(fixed, &mut model);
    let expansion = expand_for_cuts(instance, instance.all_rules(), fixed, &limits).unwrap();
    let mut clauses = Clauses::new(&expansion.circuit, &has, &mut model, &limits);
    clauses.require_all(expansion.demands.iter().map(|demand| demand.signal)).unwrap();
    let connections = clauses.connections().unwrap();
    (model, has, connections)
}

#[test]
fn tallies_say_what_the_evaluator_says_and_their_facts_are_true() {
    let (mut with_tallies, mut with_facts) = (0, 0);
    for (text, instance, fixed) in random_instances(1) {
        let expansion =
            expand_for_cuts(&instance, instance.all_rules(), &fixed, &Limits::none()).unwrap();
        let (circuit, mut evaluator) =
            (&expansion.circuit, Evaluator::new(&instance, &Limits::none()));
        with_tallies +=
            usize::from(circuit.gates.iter().any(|it| matches!(it, Gate::Reaches { .. })));
        with_facts += circuit.facts.len();
        for board in all_boards(&instance, &fixed).into_iter().step_by(3) {
            let gates = gates_on(circuit, &instance, &board);
            let holds = |signal: &_| truth_of(*signal, &gates).expect("no gate is open");
            let is_good = evaluator.first_unmet(&board).unwrap().is_none();
            assert_eq!(
                expansion.demands.iter().all(|it| holds(&it.signal)),
                is_good,
                "{text}\n{board:?}"
            );
            for facts in circuit.facts.iter().filter(|it| it.given.iter().all(holds)) {
                assert!(facts.clauses.iter().all(|it| it.iter().any(holds)), "{text}\n{board:?}");
            }
        }
    }
    assert!(with_tallies > 40 && with_facts > 3, "{with_tallies} {with_facts}");
}

#[test]
fn the_clauses_and_cuts_of_tallies_leave_just_the_good_boards() {
    let (limits, mut counts_cut) = (Limits::none(), 0);
    for (text, instance, fixed) in random_instances(2) {
        let (mut model, has, connections) = encoded(&instance, &fixed);
        let other_than = |board: &[Option<i64>]| {
            (0..board.len()).map(|it| !has[it][usize::from(board[it] == Some(1))]).collect_vec()
        };
        let (reader, mut found) = (Lemmas::new(&instance, &[], &has, &limits), Vec::new());
        let context = context(Solver::Auto, 1);
        let ending =
            solve_connected(model.clone(), &connections, Start::Anywhere, &context, |it| {
                found.push(reader.board_of(it));
                Reply::Exclude(vec![other_than(&reader.board_of(it))])
            });
        let good = good_boards(&instance, &fixed);
        assert!(found.iter().sorted().eq(good.iter().sorted()), "{text}\n{fixed:?}");

        let (proof, cuts) = ending.unwrap().unwrap();
        counts_cut += cuts.iter().filter(|cut| matches!(cut, Cut::Count { .. })).count();
        let cuts = cuts.iter().map(|cut| cut.checked_clause(&connections).unwrap());
        model.exclude_all(cuts.chain(found.iter().map(|it| other_than(it))), &limits).unwrap();
        checked(&context, |checker| checker.refute(&model, &proof)).unwrap();
    }
    assert!(counts_cut > 100, "{counts_cut}");
}

fn blocks_that_differ() -> Vec<Connection> {
    let rule = "for every wall pair p, size of part of first of p <> size of part of last of p";
    let instance = puzzle(&format!("board 3x2\n{WALLED}\nrule \"it\" {rule}"));
    encoded(&instance, &instance.given).2
}

#[test]
fn no_cut_rules_out_literals_that_are_true_on_one_board() {
    let (connections, mut rng) = (blocks_that_differ(), Rng::with_seed(3));
    let all = connections[0].counts.as_ref().unwrap();
    for _ in 0..3000 {
        let links: BTreeSet<Lit> = all.links.iter().flatten().map(|link| link.1).collect();
        let mut truths: BTreeSet<Lit> = links.into_iter().map(|it| it.is(rng.bool())).collect();
        let size = |member: usize| {
            let mut group = BTreeSet::from([member]);
            for _ in 0..all.links.len() {
                let links = group.iter().flat_map(|&it| &all.links[it]);
                group
                    .extend(links.filter(|it| truths.contains(&it.1)).map(|it| it.0).collect_vec());
            }
            group.len()
        };
        let sizes = (0..all.links.len()).map(size).collect_vec();
        for (member, &size) in sizes.iter().enumerate() {
            let marks = all.marks.iter().zip(&all.reaches[member]);
            truths.extend(marks.map(|(&mark, reaches)| reaches.is(size >= mark)));
            truths.extend(all.level[member].iter().map(|&(other, it)| it.is(sizes[other] == size)));
        }
        let supposed = truths.iter().filter(|_| rng.u8(..3) > 0).map(|it| it.0).collect();
        let cut = Cut::Count { connection: 0, member: rng.usize(..sizes.len()), supposed };
        let rejection = cut.checked_clause(&connections).unwrap_err().to_string();
        assert!(rejection.contains("does not make the count of its group wrong"), "{rejection}");
    }
}

#[test]
fn a_cut_with_a_wrong_number_is_rejected() {
    let walled = blocks_that_differ();
    let instance = puzzle("board 2x2\nunknown marked\nrule \"it\" the marked cells are connected");
    let connected = encoded(&instance, &instance.given).2;
    for (connections, member, literal, reason) in [
        (&walled, 6, 2, "a member that does not exist"),
        (&walled, 0, 0, "a literal that does not exist"),
        (&walled, 0, i32::MIN, "a literal that does not exist"),
        (&connected, 0, 2, "has no tally"),
    ] {
        let cut = Cut::Count { connection: 0, member, supposed: vec![literal] };
        let rejection = cut.checked_clause(connections).unwrap_err().to_string();
        assert!(rejection.contains(reason), "{rejection}");
    }
}

#[test]
fn words_that_list_a_part_give_what_a_filter_gives() {
    let some = "define most as cells c where (row_number of c + 2 * column_number of c) mod 5 > 0";
    for sentence in [
        "for every cell c, for every n in 0 to 7, rectangles(c, cells, n) = (rectangles r where c is in r and size of r = n)",
        "for every cell c, rectangles(c, most) = (rectangles r where c is in r and (for every x in r, x = c or x is in most))",
        "copies(ell, most) = (t in copies of ell where for every x in t, x is in most)",
        "inner_pairs of most = pairs of most",
        "border_pairs of most = (pairs p where count of (x in p where x is in most) = 1)",
        "cells of (pairs of most) = (c in most where for some x in neighbours of c, x is in most)",
    ] {
        let board = "board\n  ####\n  ####\n  ##.#\n  ####\nshape ell\n  ##\n  #.\nunknown marked";
        let instance = puzzle(&format!("{board}\n{some}\nrule \"it\" {sentence}"));
        let holds = Evaluator::new(&instance, &Limits::none()).holds(0, &instance.given).unwrap();
        assert_eq!(holds, Some(true), "{sentence}");
    }
}
