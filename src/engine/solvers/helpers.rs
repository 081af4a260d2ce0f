//! The other cores, which try to refute a hard formula cube by cube while the solver goes on.
//!
//! They never give a solution, so a seed leads to the same boards on any number of cores. The solver
//! keeps its core, since on some formulas each cube is nearly as hard as the whole.

use std::io::{BufReader, Seek};
use std::ops::ControlFlow;

use gridproof_check::model::{Lit, Model};
use gridproof_check::rules::{Connection, Cut};
use tempfile::SpooledTempFile;

use super::cases::{Piece, Stitcher, cubes};
use super::clash::Supposed;
use super::threads::in_order;
use super::{Context, Reply, Session, Start, stop_for};
use crate::base::watch::{STACK_BYTES, Stop, Watch};
use crate::engine::budget::Budget;

/// Cubes differ in length, so each core needs several. Each holds a file open for its proof.
const CUBES_PER_CORE: usize = 8;
const MOST_CUBES: usize = 128;
/// For seeing which variables matter.
const TRIAL: Budget = Budget::seconds(0.2);

pub enum Winner {
    Solver(Supposed),
    Helpers(SpooledTempFile),
}

/// The proof that the model has no solution within a cube.
struct Refuted {
    cube: Vec<Lit>,
    /// The model's excluding clauses, with those of the cube and of the cuts.
    clauses: Vec<Vec<Lit>>,
    cuts: Vec<Cut>,
    proof: SpooledTempFile,
}

/// Runs `solve`, whose watch is `solvers`, while the helpers work. If they win, that is cancelled,
/// and their cuts join the session.
pub fn race(
    session: &mut Session,
    context: &Context,
    solvers: &Watch,
    solve: impl FnOnce() -> Result<Supposed, Stop>,
) -> Result<Winner, Stop> {
    if context.threads == 1 {
        return solve().map(Winner::Solver);
    }
    let (model, connections) = (&session.model, session.connections);
    let mut theirs = context.cancellable();
    theirs.threads -= 1;
    let mut refuted = None;
    let outcome = std::thread::scope(|scope| {
        // If the system refuses a thread, the solver is on its own.
        let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            refuted = refute_all(model, connections, &theirs).inspect(|_| solvers.cancel());
        });
        let outcome = solve();
        theirs.watch.cancel();
        outcome
    });
    match refuted {
        Some(refuted) => joined(refuted, session, context).map(Winner::Helpers),
        None => outcome.map(Winner::Solver),
    }
}

/// In the order of a walk through the tree of cubes. It gives up if one has a solution.
fn refute_all(
    model: &Model,
    connections: &[Connection],
    context: &Context,
) -> Option<Vec<Refuted>> {
    let mut enough = |_: &_| Reply::Enough;
    let mut trial = Session::new(model.clone(), Start::Anywhere, &mut enough);
    (trial.connections, trial.mentions) = (connections, Some(Vec::new()));
    let _ = trial.solve(&context.within(TRIAL));
    let (cnf, mentions) = (model.to_cnf(&context.limits()).ok()?, trial.mentions.take()?);
    let wanted = MOST_CUBES.min(CUBES_PER_CORE * context.threads);
    let cubes = cubes(&cnf, &mentions, wanted, &context.watch.quiet()).ok()?;
    drop((cnf, trial));

    let mut refuted = Vec::new();
    let work = |cube, part: &Context| {
        refute(model, connections, cube, part).or_else(|| {
            context.watch.cancel();
            None
        })
    };
    let gave_up = in_order(cubes.into_iter(), &context.alone(), work, |outcome| match outcome {
        Some(one) => {
            refuted.push(one);
            ControlFlow::Continue(())
        }
        None => ControlFlow::Break(()),
    });
    gave_up.is_none().then_some(refuted)
}

fn refute(
    model: &Model,
    connections: &[Connection],
    cube: Vec<Lit>,
    context: &Context,
) -> Option<Refuted> {
    let (mut model, mut enough) = (model.clone(), |_: &_| Reply::Enough);
    cube.iter().for_each(|&literal| drop(model.exclude([literal])));
    let mut session = Session::new(model, Start::Anywhere, &mut enough);
    session.connections = connections;
    let mut proof = session.solve(context).ok()??;
    proof.roll().and_then(|()| proof.rewind()).ok()?;
    let clauses = session.model.exclusions().cloned().collect();
    Some(Refuted { cube, clauses, cuts: session.cuts, proof })
}

fn joined(
    refuted: Vec<Refuted>,
    session: &mut Session,
    context: &Context,
) -> Result<SpooledTempFile, Stop> {
    context.watch.report(|| "joining the proofs of the cases".into());
    let mut cuts = refuted.iter().flat_map(|refuted| &refuted.cuts);
    cuts.try_for_each(|cut| session.add_cut(cut.clone()))?;
    let mut stitcher = Stitcher::new(&session.model, false, &context.watch)?;
    for Refuted { cube, clauses, proof, .. } in refuted {
        let (piece, mut proof) = (Piece { cube: &cube, clauses: &clauses }, BufReader::new(proof));
        stitcher.add(&piece, &mut proof, &context.watch).map_err(stop_for)?;
    }
    stitcher.finish()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use gridproof_check::proof::lrat;

    use super::*;
    use crate::base::watch::Limits;
    use crate::engine::solvers::testing::{context, random_model};
    use crate::engine::solvers::{Solver, solve_once};

    #[test]
    fn helpers_refute_just_what_has_no_solution_and_then_stop_the_solver() {
        let mut wins = 0;
        for seed in 0..30 {
            let (model, mut context) =
                (random_model(180, &mut Rng::with_seed(seed)), context(Solver::Auto, seed));
            context.threads = 3;
            let has_solution =
                solve_once(model.clone(), Start::Anywhere, &context, |_| ()).unwrap().is_ok();
            assert_eq!(refute_all(&model, &[], &context.cancellable()).is_none(), has_solution);
            if has_solution {
                continue;
            }
            let (solvers, mut enough) = (Watch::new(), |_: &_| Reply::Enough);
            let endless = || loop {
                solvers.ensure_running()?;
                std::thread::yield_now();
            };
            let mut session = Session::new(model.clone(), Start::Anywhere, &mut enough);
            let Ok(Winner::Helpers(mut proof)) = race(&mut session, &context, &solvers, endless)
            else {
                panic!("the helpers lost with seed {seed}");
            };
            proof.rewind().unwrap();
            let cnf = model.to_cnf(&Limits::none()).unwrap();
            assert_eq!(lrat::check(&cnf, &mut BufReader::new(proof), &Limits::none()), Ok(()));
            wins += 1;
        }
        assert!((3..=27).contains(&wins), "{wins}");
    }
}
