//! Every engine against brute force, on random models.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use gridproof_check::proof::steps::Step;
use itertools::Itertools;

use super::testing::{all_solvers, checked, context};
use super::*;
use crate::engine::solvers::threads::in_order;

const VARIABLES: usize = 7;

type Rule = Box<dyn Fn(u32) -> bool>;

fn holds(values: u32, literal: Lit) -> bool {
    // Bit 1 is the variable that is always true.
    ((values << 2 | 2) >> literal.variable() & 1 == 1) == literal.is_positive()
}

fn add_random_rule(model: &mut Model, rng: &mut Rng) -> Rule {
    let mut term = || (Lit(rng.i32(1..=VARIABLES as i32 + 1)).is(rng.bool()), rng.usize(1..4));
    let mut terms = (0..12).map(|_| term()).collect_vec();
    terms.truncate(rng.usize(..12));
    let literals = terms.iter().map(|term| term.0).collect_vec();
    let (least, spread) = (rng.usize(..=terms.len()), rng.usize(..4));
    let number =
        move |values, all: &[Lit]| all.iter().filter(|&&literal| holds(values, literal)).count();
    match rng.u8(..4) {
        0 if literals.len() >= 3 => {
            let both = model.and(literals[0], literals[1]);
            model.equal(both, literals[2]);
            Box::new(move |values| {
                (number(values, &literals[..2]) == 2) == holds(values, literals[2])
            })
        }
        1 => {
            let reaches = model.count(least + spread, literals.clone());
            model.clause([least.checked_sub(1).map_or(Lit::TRUE, |step| reaches[step])]);
            Box::new(move |values| (least..=least + spread).contains(&number(values, &literals)))
        }
        2 => {
            model.between(least..=least + spread, literals.clone());
            Box::new(move |values| (least..=least + spread).contains(&number(values, &literals)))
        }
        _ => {
            let range = least..=2 * least + spread;
            model.weighted(range.clone(), terms.clone());
            Box::new(move |values| {
                range.contains(
                    &terms.iter().filter(|term| holds(values, term.0)).map(|term| term.1).sum(),
                )
            })
        }
    }
}

#[test]
fn every_engine_finds_just_the_solutions_and_proves_that_there_are_no_more() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let mut model = Model::new("test");
        let variables = (0..VARIABLES).map(|_| model.variable()).collect_vec();
        let rules =
            (0..rng.usize(1..4)).map(|_| add_random_rule(&mut model, &mut rng)).collect_vec();
        let expected: BTreeSet<u32> =
            (0..1 << VARIABLES).filter(|&values| rules.iter().all(|rule| rule(values))).collect();
        let other_than = |values| {
            variables.iter().map(|&literal| literal.is(!holds(values, literal))).collect_vec()
        };

        for solver in all_solvers() {
            let context = context(solver, seed);
            let mut found = BTreeSet::new();
            let start = [Start::Anywhere, Start::Random(&variables), Start::Near(&variables)];
            let proof = solve(model.clone(), start[seed as usize % 3], &context, |solution| {
                let values =
                    variables.iter().rev().fold(0, |bits, &y| 2 * bits + solution.holds(y) as u32);
                assert!(found.insert(values));
                Reply::Exclude(vec![other_than(values)])
            });
            assert_eq!(found, expected, "seed {seed}, {solver:?}");

            let proof = proof.unwrap().unwrap();
            let mut blocked = model.clone();
            for &values in &found {
                assert!(checked(&context, |checker| checker.refute(&blocked, &proof)).is_err());
                blocked.exclude(other_than(values));
            }
            assert_eq!(checked(&context, |checker| checker.refute(&blocked, &proof)), Ok(()));
        }
    }
}

fn pigeons(holes: usize) -> Model {
    let mut model = Model::new("test");
    let seats =
        (0..=holes).map(|_| (0..holes).map(|_| model.variable()).collect_vec()).collect_vec();
    seats.iter().for_each(|pigeon| model.clause(pigeon.clone()));
    (0..holes).for_each(|hole| model.between(0..=1, seats.iter().map(|pigeon| pigeon[hole])));
    model
}

#[test]
fn the_ilp_engine_closes_a_counting_problem_with_one_leaf() {
    let context = context(Solver::Ilp, 0);
    let proof = solve_once(pigeons(12), Start::Anywhere, &context, |_| ()).unwrap().unwrap_err();
    assert_eq!(checked(&context, |checker| checker.refute(&pigeons(12), &proof)), Ok(()));
    let mut proofs = context.proofs();
    let tree = std::io::read_to_string(
        gridproof_check::proof::Members::open(&mut *proofs, &proof.member).unwrap(),
    );
    // The other leaf is for the variable that is always true.
    assert_eq!(tree.unwrap().matches("leaf").count(), 2);
}

#[test]
fn a_proof_for_another_encoding_is_rejected() {
    let context = context(Solver::Auto, 0);
    let mut proof = solve_once(pigeons(3), Start::Anywhere, &context, |_| ()).unwrap().unwrap_err();
    proof.encoding = "test/2".into();
    let rejection = checked(&context, |checker| checker.refute(&pigeons(3), &proof)).unwrap_err();
    assert!(rejection.to_string().contains("is for the encoding test/2"));
}

#[test]
fn a_time_limit_is_a_stop_and_never_a_refutation() {
    for solver in all_solvers().filter(|solver| *solver != Solver::Ilp) {
        let context = context(solver, 0).limited(Duration::from_millis(50));
        let outcome = solve_once(pigeons(30), Start::Anywhere, &context, |_| ());
        assert_eq!(outcome, Err(Stop::TimeLimit));
    }
}

#[test]
fn jobs_give_the_same_results_on_any_number_of_threads() {
    let results = |threads| {
        let context = Context::new(Solver::Auto, 7, threads, Watch::new());
        let mut taken = Vec::new();
        in_order(
            0..,
            &context,
            |job: usize, context| (job, context.rng().u64(..)),
            |result| {
                taken.push(result);
                if taken.len() == 500 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        taken
    };
    assert!(results(1).iter().map(|result| result.1).all_unique());
    assert_eq!(results(1), results(5));
}

#[test]
fn a_proof_deletes_most_of_its_clauses() {
    let context = context(Solver::Auto, 0);
    let proof = solve_once(pigeons(8), Start::Anywhere, &context, |_| ()).unwrap().unwrap_err();
    assert_eq!(checked(&context, |checker| checker.refute(&pigeons(8), &proof)), Ok(()));
    let mut proofs = context.proofs();
    let source = gridproof_check::proof::Members::open(&mut *proofs, &proof.member).unwrap();
    let (mut source, mut step) = (std::io::BufReader::new(source), Step::default());
    let (mut added, mut deleted) = (0, 0);
    while step.read(&mut source).unwrap() {
        if step.id.is_some() { added += 1 } else { deleted += step.hints.len() }
    }
    assert!(added > 500 && deleted > added * 8 / 10, "{deleted} of {added}");
}
