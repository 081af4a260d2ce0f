//! The running cost against the evaluator, and against a cost counted afresh.

use std::sync::Arc;

use fastrand::Rng;
use gridproof_check::grid::Board;
use gridproof_check::rules::circuit::Gate;
use gridproof_check::rules::{Evaluator, Host, Instance, RuleFiles, Rules, expand};
use itertools::{Itertools, iproduct};

use super::faults::faults_of;
use super::tables::Tables;
use super::wiring::Wiring;
use super::{Scorer, Scoring};
use crate::base::watch::Limits;
use crate::engine::rules::tests::random_instances;

/// Makes random changes, and counts the bad boards and the good ones that it met.
fn wander(
    (text, instance, fixed): &(String, Instance, Vec<Option<i64>>),
    scoring: &Scoring,
    is_exact: bool,
    met: &mut [usize; 2],
) {
    let (mut rng, mut evaluator) = (Rng::with_seed(1), Evaluator::new(instance, &Limits::none()));
    let variables = 0..fixed.len();
    let mut positions = vec![0; fixed.len()];
    let mut scorer = Scorer::new(scoring, positions.clone());
    for _ in 0..25 {
        let (number, mut changed) = (rng.usize(1..4), positions.clone());
        let chosen = rng.choose_multiple(variables.clone(), number).into_iter();
        let changes =
            chosen.map(|it| (it, rng.usize(..instance.values_of(it).len()))).collect_vec();
        changes.iter().for_each(|&(variable, position)| changed[variable] = position);
        let relief = |&(it, to): &_| scorer.most_relief_from(it) + scorer.most_relief_by(it, to);
        let relief = scorer.most_relief() + changes.iter().map(relief).sum::<i64>();
        let is_blamed = changes.iter().any(|(variable, _)| scorer.blame(*variable) > 0);

        let (rise, fresh) = (scorer.try_change(&changes), Scorer::new(scoring, changed.clone()));
        assert_eq!(scorer.cost() + rise, fresh.cost(), "{text}");
        assert!(rise >= -relief && (is_blamed || rise >= 0), "{text}");
        let value = |it: usize| fixed[it].or(Some(instance.values_of(it)[changed[it]]));
        let board = variables.clone().map(value).collect_vec();
        let is_good = evaluator.first_unmet(&board).unwrap().is_none();
        if is_good || is_exact {
            assert_eq!(fresh.cost() == 0, is_good, "{text}\n{board:?}");
            met[usize::from(is_good)] += 1;
        }
        if rng.bool() {
            scorer.undo();
        } else {
            scorer.keep();
            positions = changed;
            assert!(variables.clone().all(|it| scorer.blame(it) == fresh.blame(it)), "{text}");
            assert!(scorer.cost() > 0 || variables.clone().all(|it| scorer.blame(it) == 0));
        }
    }
}

#[test]
fn the_running_cost_is_the_fresh_cost_and_is_0_on_good_boards_alone() {
    let mut met = [0; 2];
    for case in random_instances(4, 300) {
        let (_, instance, fixed) = &case;
        let Ok(expansion) = expand(instance, [0], fixed, &Limits::none()) else { continue };
        let is_exact = !expansion.circuit.gates.iter().any(|gate| matches!(gate, Gate::Open(_)));
        wander(
            &case,
            &Scoring::of_rules(instance, fixed, &Limits::none()).unwrap(),
            is_exact,
            &mut met,
        );

        // Most rules on such small boards become patterns, so counters are also tried alone.
        let sizes = (0..fixed.len()).map(|it| instance.values_of(it).len()).collect();
        let mut wiring = Wiring::new(Tables::new(&expansion.circuit, sizes));
        let faults = faults_of(expansion.demands.iter().map(|it| it.signal), &wiring.tables);
        wiring.add_rule(&[], &faults, &Limits::none()).unwrap();
        wander(&case, &wiring.finish(), is_exact, &mut met);
    }
    assert!(met.iter().all(|&times| times > 2000), "{met:?}");
}

fn instance_on(board: &Board, text: &str) -> Instance {
    let rules = Rules::read(&RuleFiles::one("test", text), Host::Layout, None).unwrap();
    Instance::on(Arc::new(rules), board, &['A', 'B', 'C', 'D'], &Limits::none()).unwrap()
}

fn scoring_on(board: &Board, text: &str) -> Scoring {
    let instance = instance_on(board, text);
    Scoring::of_rules(&instance, &instance.given, &Limits::none()).unwrap()
}

#[test]
fn extremes_keep_their_meaning_when_reworded() {
    let mut met = [0; 2];
    for (word, sign, number) in iproduct!(["largest", "smallest"], ["=", "<", "<=", ">="], 0..3) {
        let list = "(column_number of c - 2 for every cell c with symbol \"A\")";
        for sentence in [
            format!("{word} of {list} {sign} {number} - 1"),
            format!("{number} - 1 {sign} {word} of {list}"),
        ] {
            let text = format!("rule \"it\" {sentence}");
            let instance = instance_on(&Board::of("####"), &text);
            let scoring = Scoring::of_rules(&instance, &instance.given, &Limits::none()).unwrap();
            wander(&(text, instance, vec![None; 4]), &scoring, true, &mut met);
        }
    }
    assert!(met.iter().all(|&times| times > 200), "{met:?}");
}

/// No cell has two neighbours with its symbol.
const DOUBLES_APART: &[&str] = &[
    "every cell has at most 1 neighbour with the same symbol",
    "not (some cell has at least 2 neighbours with the same symbol)",
    "for every cell c, size of twins of c = 0 or size of twins of c = 1",
    "for every cell c, the symbols of twins of c are all different",
    "for every cell c, for every a in twins of c, for every b in twins of c, a = b",
    "for every cell c, count of (n in neighbours of c where symbol of n <> symbol of c) \
     >= size of neighbours of c - 1",
    "for every symbol s, for every cell c with symbol s, at most 1 neighbour of c has symbol s",
    "for every symbol s, every group of cells with symbol s has at most 2 cells",
    "for every double pair p, for every double pair q, p = q or no cell in p is in q",
    "for every x in areas of double pairs, size of x <= 2",
    "largest of (size of twins of c for every cell c) <= 1",
];

/// Every symbol is in every quarter.
const SPREAD: &[&str] = &[
    "for every quarter, every symbol is in the symbols of the quarter",
    "not (for some symbol s, some quarter has no cell with symbol s)",
    "for every quarter q, count of (symbols s where some cell in q has symbol s) = 4",
    "for every symbol s, exactly 4 quarters have a cell with symbol s",
    "for every quarter q, smallest of (count of (c in q with symbol s) for every symbol s) > 0",
];

#[test]
fn wordings_of_one_rule_come_to_the_same_cases() {
    let words = "define twins of c as n in neighbours of c where symbol of n = symbol of c\n\
                 define double of p as the symbols of p are all the same";
    let board = Board::of("######/######/######/######");
    for wordings in [DOUBLES_APART, SPREAD] {
        let cases = |sentence| {
            let scoring = scoring_on(&board, &format!("{words}\nrule \"it\" {sentence}"));
            let wires = |source| scoring.to_cases.of(source).iter().map(|it| (it.to, it.weight));
            let wires = (0..scoring.nodes.len()).map(|source| wires(source).collect_vec());
            (wires.collect_vec(), scoring.cases.clone())
        };
        let first = cases(wordings[0]);
        assert!(first.1.len() >= 16);
        for &sentence in &wordings[1..] {
            assert!(cases(sentence) == first, "{sentence}");
        }
    }
}

#[test]
fn a_wording_that_counts_a_flaw_many_times_weighs_no_more() {
    let board = Board::of("####/####/####/####");
    let by_cell = "for every cell c, for every row r, for some d in r, symbol of d = symbol of c";
    let by_symbol = "for every row, every symbol is in the symbols of the row";
    let [by_cell, by_symbol] = [by_cell, by_symbol].map(|sentence| {
        let mut scoring = scoring_on(&board, &format!("rule \"it\" {sentence}"));
        let (mut rng, stripes) = (Rng::with_seed(1), (0..16).map(|cell| cell / 4).collect_vec());
        let swap = |board: &[usize]| {
            let (a, b) = (rng.usize(..8), rng.usize(8..16));
            vec![(a, board[b]), (b, board[a])]
        };
        scoring.even_out(stripes.clone(), swap, &Limits::none()).unwrap();
        Scorer::new(&scoring, stripes).cost()
    });
    assert_eq!([by_cell, by_symbol], [12 * Scoring::STEP; 2]);
}

#[test]
fn twins_are_the_cells_that_a_rule_ties_together() {
    let twins = |text| scoring_on(&Board::of("###/###/###"), text).twins();
    let turned = include_str!("../../../../models/rules/same-when-turned.rules");
    assert_eq!(twins(turned), Some((0..9).rev().collect()));
    assert_eq!(twins(include_str!("../../../../models/rules/doubles-apart.rules")), None);
}

#[test]
fn a_cost_says_how_far_off_a_board_is() {
    let board = Board::of("ABABABABA/BBBBBBBBB/CCCCDDDAA");
    let positions = board.cells().map(|cell| board.get(cell) as usize - 'A' as usize).collect_vec();
    for (sentence, cost) in [
        ("at most 3 cells have symbol \"A\"", 4),
        ("exactly 9 cells have symbol \"D\"", 6),
        ("the cells with symbol \"A\" are connected", 5),
        ("count of groups of cells with symbol \"A\" <= 2", 4),
        ("if cell(1, 1) has symbol \"A\" then at most 8 cells have symbol \"B\"", 5),
        ("if cell(1, 1) has symbol \"C\" then at most 8 cells have symbol \"B\"", 0),
        ("not (some row has no cell with symbol \"C\")", 2),
    ] {
        let scoring = scoring_on(&board, &format!("rule \"it\" {sentence}"));
        assert_eq!(Scorer::new(&scoring, positions.clone()).cost(), cost, "{sentence}");
    }
}
