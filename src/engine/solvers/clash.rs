//! Narrowing a set of demands that cannot all be met down to a few that clash.

use std::cell::RefCell;
use std::rc::Rc;

use gridproof_check::model::{Lit, Model};

use super::sat::Sat;
use super::trace::Trace;
use super::{Context, Start};
use crate::base::watch::Stop;

/// Each round tries to drop every demand, with this many conflicts for a try.
const ROUNDS: [i32; 3] = [30, 300, 3000];

/// The model has no solution with all the `demands` true. Returns the places of as few of them as
/// could be shown to clash, trying to drop the first ones first. The caller has to prove it.
pub fn narrow(model: &Model, demands: &[Lit], context: &Context) -> Vec<usize> {
    let context = context.briefly();
    let mut kept = demands.to_vec();
    let run = |solver: &mut dyn Sat| {
        super::sat::load(solver, &model.to_cnf(&context.limits())?, &context.watch)?;
        drop_needless(solver, &mut kept)
    };
    let ignored = Rc::new(RefCell::new(Trace::ignored()));
    // Whatever stops the work, the demands that are kept still clash.
    let _ = super::sat::with_solver(&ignored, Start::Anywhere, &context, run);
    (0..demands.len()).filter(|&at| kept.contains(&demands[at])).collect()
}

fn drop_needless(solver: &mut dyn Sat, kept: &mut Vec<Lit>) -> Result<(), Stop> {
    let mut needed = Vec::new();
    for conflicts in ROUNDS {
        let before = kept.len();
        for demand in kept.clone() {
            if needed.contains(&demand) || !kept.contains(&demand) {
                continue;
            }
            let others: Vec<Lit> =
                kept.iter().rev().copied().filter(|other| *other != demand).collect();
            match solver.suppose(&others, conflicts)? {
                Supposed::Clash(culprits) => kept.retain(|demand| culprits.contains(demand)),
                Supposed::Possible => needed.push(demand),
                Supposed::Undecided => {}
            }
        }
        // If fair effort has freed next to nothing, the clash is spread over the whole board.
        if conflicts > ROUNDS[0] && kept.len() == before && before > 24 {
            break;
        }
    }
    Ok(())
}

/// What comes of supposing some literals true.
#[cfg_attr(not(cadical), allow(dead_code))]
pub enum Supposed {
    Possible,
    /// These of them cannot all hold.
    Clash(Vec<Lit>),
    Undecided,
}
