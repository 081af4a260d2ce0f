//! The running cost against the evaluator, and against a cost counted afresh.

use std::sync::Arc;

use fastrand::Rng;
use gridproof_check::grid::Board;
use gridproof_check::rules::circuit::Gate;
use gridproof_check::rules::{Evaluator, Host, Instance, RuleFiles, Rules, expand};
use itertools::Itertools;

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
            &Scoring::new(instance, &expansion, &Limits::none()).unwrap(),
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

fn scoring_on(board: &Board, text: &str) -> Scoring {
    let rules = Rules::read(&RuleFiles::one("test", text), Host::Layout, None).unwrap();
    let (numbers, limits) = (0..rules.rules.len(), Limits::none());
    let instance = Instance::on(Arc::new(rules), board, &['A', 'B', 'C', 'D'], &limits).unwrap();
    let expansion = expand(&instance, numbers, &instance.given, &limits).unwrap();
    Scoring::new(&instance, &expansion, &limits).unwrap()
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
