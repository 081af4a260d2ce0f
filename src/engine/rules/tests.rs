//! The evaluator and the encoder against each other, on random rules and boards.
//!
//! `RULES=N` tries N rules in each test.

use std::sync::Arc;

use fastrand::Rng;
use gridproof_check::model::Model;
use gridproof_check::rules::{Evaluator, Host, Instance, RuleFiles, Rules, expand};
use itertools::Itertools;

use super::Lemmas;
use super::testing::{Writer, all_boards, gates_on, good_boards, truth_of};
use crate::base::watch::Limits;
use crate::engine::solvers::testing::{checked, context};
use crate::engine::solvers::{Reply, Solver, Start, solve};

const BOARDS: [&str; 4] = [
    "board 3x2",
    "board\n  ##.\n  ###\n  ..#",
    "lattice hex\nboard\n  #.#.#\n  .#.#.\n  ..#..",
    "lattice triangle\nboard 3x2",
];
const UNKNOWNS: [&str; 2] = [
    "unknown marked\ndefine worth of c as if c is marked then 2 else 0",
    "unknown worth from [2, -1, 0] on every cell c where c is not first of cells\n\
     define marked of c as worth of c <> 0",
];

/// Each with its text, and some of its variables fixed.
pub(super) fn random_instances(
    seed: u64,
    usual: usize,
) -> impl Iterator<Item = (String, Instance, Vec<Option<i64>>)> {
    let number = std::env::var("RULES").map_or(usual, |number| number.parse().unwrap());
    let mut rng = Rng::with_seed(seed);
    (0..number).map(move |at| {
        let sentence = Writer::new(&mut rng).sentence(2 + at as i32 % 3);
        let text = format!("{}\n{}\nrule \"it\" {sentence}", BOARDS[at % 4], UNKNOWNS[at / 4 % 2]);
        let rules = Rules::read(&RuleFiles::one("random", &text), Host::Puzzle, None);
        let rules = rules.unwrap_or_else(|mistake| panic!("{text}\n{mistake}"));
        let instance = Instance::of_puzzle(Arc::new(rules), &Limits::none()).unwrap();
        let fixed = (0..instance.variables.len())
            .map(|it| rng.choice(instance.values_of(it)).copied().filter(|_| rng.u8(..4) == 0));
        let fixed = fixed.collect();
        (text, instance, fixed)
    })
}

#[test]
fn the_circuit_says_what_the_evaluator_says() {
    let mut said = [0; 2];
    for (text, instance, fixed) in random_instances(1, 400) {
        let Ok(expansion) = expand(&instance, [0], &fixed, &Limits::none()) else { continue };
        let mut evaluator = Evaluator::new(&instance, &Limits::none());
        for board in all_boards(&instance, &fixed).into_iter().step_by(3) {
            let holds = evaluator.holds(0, &board).unwrap().expect("the board is full");
            let gates = gates_on(&expansion.circuit, &instance, &board);
            let demands =
                expansion.demands.iter().map(|it| truth_of(it.signal, &gates)).collect_vec();
            if demands.contains(&Some(false)) || !demands.contains(&None) {
                assert_eq!(!demands.contains(&Some(false)), holds, "{text}\n{board:?}");
                said[usize::from(holds)] += 1;
            }
        }
    }
    assert!(said.iter().all(|&times| times > 1000), "{said:?}");
}

#[test]
fn what_is_said_of_a_partly_filled_board_holds_however_it_is_filled() {
    let mut settled = 0;
    for (text, instance, mut fixed) in random_instances(2, 400) {
        let mut evaluator = Evaluator::new(&instance, &Limits::none());
        for variable in 0..fixed.len() {
            fixed[variable] =
                fixed[variable].or(instance.values_of(variable).get(text.len() % 2).copied());
            let Ok(cases) = evaluator.cases(0, &fixed) else { continue };
            let is_broken =
                cases.iter().any(|case| evaluator.breaks(0, &case.path, &fixed).unwrap());
            let holds = evaluator.holds(0, &fixed).unwrap();
            assert_eq!(is_broken, holds == Some(false), "{text}\n{fixed:?}");
            if holds.is_some() {
                for board in all_boards(&instance, &fixed) {
                    assert_eq!(evaluator.holds(0, &board).unwrap(), holds, "{text}\n{fixed:?}");
                }
                settled += usize::from(fixed.contains(&None));
                break;
            }
        }
    }
    assert!(settled > 100, "{settled}");
}

#[test]
fn the_clauses_and_lemmas_leave_just_the_good_boards() {
    let (limits, mut lemmas_used) = (Limits::none(), 0);
    for (text, instance, fixed) in random_instances(3, 150) {
        let mut model = Model::new("test");
        let has = instance.add_variables(&fixed, &mut model);
        if instance.add_rules(&[0], &fixed, &has, &mut model, &limits).is_err() {
            continue;
        }
        let other_than = |board: &[Option<i64>]| {
            let position =
                |it: usize| instance.values_of(it).iter().position(|v| Some(*v) == board[it]);
            (0..board.len()).map(|it| !has[it][position(it).unwrap()]).collect_vec()
        };
        let (mut lemmas, mut found) = (Lemmas::new(&instance, &[0], &has, &limits), Vec::new());
        let context = context(Solver::Auto, 1);
        let proof = solve(model.clone(), Start::Anywhere, &context, |solution| {
            let board = lemmas.board_of(solution);
            let mut clauses = lemmas.against(&board).unwrap();
            if clauses.is_empty() {
                clauses.push(other_than(&board));
                found.push(board);
            }
            Reply::Exclude(clauses)
        });
        let good = good_boards(&instance, &fixed);
        assert!(found.iter().sorted().eq(good.iter().sorted()), "{text}\n{fixed:?}");

        let lemmas = lemmas.found.into_iter().collect_vec();
        lemmas_used += lemmas.len();
        instance.add_lemmas(&[0], &lemmas, &has, &mut model, &limits).unwrap();
        model.exclude_all(found.iter().map(|board| other_than(board)), &limits).unwrap();
        checked(&context, |checker| checker.refute(&model, &proof.unwrap().unwrap())).unwrap();
    }
    assert!(lemmas_used > 20, "{lemmas_used}");
}

/// The boards of all the solutions of the complete model, with no lemma to help.
fn solutions_of_whole(
    instance: &Instance,
    fixed: &[Option<i64>],
) -> Result<Vec<Vec<Option<i64>>>, String> {
    let (limits, mut model, mut found) = (Limits::none(), Model::new("test"), Vec::new());
    let has = instance.add_variables(fixed, &mut model);
    super::add_whole_rules(instance, &instance.all_rules(), fixed, &has, &mut model, &limits)
        .map_err(|error| error.to_string())?;
    let reader = Lemmas::new(instance, &[], &has, &limits);
    solve(model, Start::Anywhere, &context(Solver::Auto, 1), |solution| {
        let board = reader.board_of(solution);
        let position =
            |it: usize| instance.values_of(it).iter().position(|v| Some(*v) == board[it]);
        let other = (0..board.len()).map(|it| !has[it][position(it).unwrap()]).collect();
        found.push(board);
        Reply::Exclude(vec![other])
    })
    .unwrap();
    Ok(found.into_iter().sorted().collect())
}

fn puzzle(text: &str) -> Instance {
    let rules = Rules::read(&RuleFiles::one("test", text), Host::Puzzle, None).unwrap();
    Instance::of_puzzle(Arc::new(rules), &Limits::none()).unwrap()
}

#[test]
fn the_whole_model_has_just_the_good_boards() {
    let about_connection =
        |text: &str| ["connected", "loop", "group"].iter().any(|it| text.contains(it));
    let random = random_instances(4, 200).filter(|(text, ..)| about_connection(text));
    // These have room for a ring, and for a piece that is apart from the rest.
    let roomy = [
        "the marked cells are connected and not (the unmarked cells are connected)",
        "count of groups of marked cells = 3",
        "size of group(cell(1, 1), marked cells) = 4",
    ];
    let roomy = roomy.map(|sentence| {
        let text = format!("board 3x3\nunknown marked\nrule \"it\" {sentence}");
        (text.clone(), puzzle(&text), vec![None; 9])
    });
    let mut compared = 0;
    for (text, instance, fixed) in random.chain(roomy) {
        if let Ok(found) = solutions_of_whole(&instance, &fixed) {
            let good = good_boards(&instance, &fixed).into_iter().sorted().collect_vec();
            assert_eq!(found, good, "{text}\n{fixed:?}");
            compared += 1;
        }
    }
    assert!(compared > 50, "{compared}");
}

#[test]
fn a_rule_that_clauses_cannot_state_is_not_exported() {
    let instance = puzzle(
        "board 15x15\nunknown marked\nrule \"some\" some cell is marked\n\
         rule \"three groups\" count of groups of marked cells = 3",
    );
    let refusal = solutions_of_whole(&instance, &instance.given).unwrap_err();
    assert!(refusal.contains("the rule \"three groups\" cannot be exported"), "{refusal}");
}

/// Short and long sums, of single cells, of whole variables and of cells in sight.
#[test]
fn sums_of_every_build_have_just_the_good_boards() {
    let sums = [
        ("board 3x3\nunknown marked", "count of marked cells"),
        ("board 4x2\nunknown marked", "sum of (column_number of c for every marked cell c) - 5"),
        ("board 5x1\nunknown marked", "sum of (column_number of c for every marked cell c) - 5"),
        ("board 4x1\nunknown worth from [3, -1, 0, 1]", "sum of worths of cells"),
        (
            "board 3x1\nunknown worth from 1 to 4",
            "7 - sum of worths of cells + worth of cell(1, 1)",
        ),
        (
            "board 5x2\nunknown marked",
            "sum of (size of (x in r until x is marked) for every r in rays of cell(1, 2))",
        ),
        (
            "board 4x2\nunknown marked",
            "size of (x in first of rows until x is marked) + 2 \
             - size of (x in last of rows until x is unmarked)",
        ),
    ];
    let mut rng = Rng::with_seed(5);
    for (start, sum) in sums {
        let last = if start.contains("worth") {
            "worth of last of cells = 1"
        } else {
            "last of cells is marked"
        };
        for at in 0..15 {
            let mut compared = || {
                let sign = rng.choice(["=", "=", "<>", "<=", ">"]).unwrap();
                format!("({sum} {sign} {})", rng.i32(-1..8))
            };
            let sentence = match at % 5 {
                0 => compared(),
                1 => format!("{last} and {}", compared()),
                2 => format!("{last} or {}", compared()),
                3 => format!("{} or {} or {}", compared(), compared(), compared()),
                _ => format!("if {} then {last} else {}", compared(), compared()),
            };
            let text = format!("{start}\nrule \"it\" {sentence}");
            let instance = puzzle(&text);
            let good = good_boards(&instance, &instance.given).into_iter().sorted().collect_vec();
            assert_eq!(solutions_of_whole(&instance, &instance.given).unwrap(), good, "{text}");
        }
    }
}

#[test]
fn only_rules_that_clauses_and_cuts_hold_in_part_are_loose() {
    for (sentence, is_loose) in [
        ("every row has 2 marked cells", false),
        ("the marked cells are connected", false),
        ("the marked cells are one loop or no cell is marked", false),
        ("not (the marked cells are connected)", true),
        ("if the marked cells are connected then count of marked cells = 3", true),
        ("count of (r in rows where the marked cells in r are connected) = 2", true),
        ("size of group(cell(1, 1), marked cells) = 4", true),
    ] {
        let instance = puzzle(&format!("board 3x3\nunknown marked\nrule \"it\" {sentence}"));
        let expansion = expand(&instance, [0], &instance.given, &Limits::none()).unwrap();
        assert_eq!(expansion.loose_rules() == [0], is_loose, "{sentence}");
    }
}
