//! Cutting and stitching, on random formulas.

use std::io::{BufReader, Read, Seek};
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use gridproof_check::certificate::Claim;
use gridproof_check::model::{Lit, Model};
use gridproof_check::proof::{Members, Rejection, steps};
use itertools::Itertools;
use tempfile::SpooledTempFile;

use super::lookahead::cubes;
use super::stitch::{Piece, Stitcher};
use crate::base::watch::{Limits, Stop, Watch};
use crate::engine::solvers::testing::{all_solvers, checked, context, random_model};
use crate::engine::solvers::{Context, Delegate, Gather, Session, Solver, Start, solve_once};

fn cut(model: &Model, wanted: usize) -> Vec<Vec<Lit>> {
    cubes(&model.to_cnf(&Limits::none()).unwrap(), &[], wanted, &Watch::new()).unwrap()
}

/// Refutes each of these cubes by itself, and stitches the proofs.
struct ByCubes(Vec<Vec<Lit>>);

impl Delegate for ByCubes {
    fn solve(
        &self,
        session: &mut Session,
        context: &Context,
    ) -> Result<Option<SpooledTempFile>, Stop> {
        let mut stitcher = Stitcher::new(&session.model, false, &Watch::new())?;
        for cube in &self.0 {
            let mut within = session.model.clone();
            cube.iter().for_each(|&literal| drop(within.exclude([literal])));
            let clauses = within.exclusions().cloned().collect_vec();
            let proof = solve_once(within, Start::Anywhere, &context.alone(), |_| ())?.unwrap_err();
            let mut proofs = context.proofs();
            let mut source = BufReader::new(proofs.open(&proof.member)?);
            stitcher.add(&Piece { cube, clauses: &clauses }, &mut source, &context.watch).unwrap();
        }
        let mut proof = stitcher.finish()?;
        let mut bytes = Vec::new();
        proof.rewind().and_then(|()| proof.read_to_end(&mut bytes))?;
        // Only the cases that wait for their opposites may be left for the checker to remember.
        let (mut step, mut source, mut live) = (steps::Step::default(), &bytes[..], 0);
        while step.read(&mut source).unwrap() {
            live += if step.id.is_some() { 1 } else { -(step.hints.len() as i64) };
        }
        assert!((0..=self.0.len() as i64).contains(&live), "{live}");
        Ok(Some(proof))
    }

    fn gather(&self, _: &Context, gather: Gather) -> Result<(), Stop> {
        gather(None).map(drop)
    }

    fn trial_for_trees(&self) -> Option<Duration> {
        None
    }

    fn take_tree(&self, _: Claim) {}
}

fn stitched(model: &Model, cubes: Vec<Vec<Lit>>, solver: Solver) -> Result<(), Rejection> {
    let context = context(solver, 0).delegating(Arc::new(ByCubes(cubes)));
    let proof = solve_once(model.clone(), Start::Anywhere, &context, |_| ()).unwrap().unwrap_err();
    checked(&context, |checker| checker.refute(model, &proof))
}

#[test]
fn every_assignment_is_in_exactly_one_cube() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let (model, wanted) = (random_model(100, &mut rng), rng.usize(1..20));
        let (cubes, variables) =
            (cut(&model, wanted), model.to_cnf(&Limits::none()).unwrap().variables());
        assert_eq!(cubes.len(), wanted);
        for _ in 0..200 {
            let values = (0..=variables).map(|_| rng.bool()).collect_vec();
            let holds = |x: &Lit| values[x.variable()] == x.is_positive();
            assert_eq!(cubes.iter().filter(|cube| cube.iter().all(holds)).count(), 1);
        }
    }
}

#[test]
fn the_checker_accepts_stitched_proofs_unless_a_case_is_left_out() {
    for solver in all_solvers().filter(|solver| *solver != Solver::Ilp) {
        for seed in 0..25 {
            let mut rng = Rng::with_seed(seed);
            let model = random_model(300, &mut rng);
            let mut cubes = cut(&model, rng.usize(2..12));
            assert_eq!(stitched(&model, cubes.clone(), solver), Ok(()), "seed {seed}");
            cubes.remove(rng.usize(..cubes.len()));
            let reason = stitched(&model, cubes, solver).unwrap_err().to_string();
            assert!(reason.ends_with("the proof never reaches the empty clause"), "{reason}");
        }
    }
}
