//! Many questions about one puzzle, with no proof: is there a solution with these values?

use gridproof_check::model::Lit;

use crate::base::watch::Stop;
use crate::engine::rules::Lemmas;
use crate::engine::solvers::{Context, Trial, Trials, with_trials};
use crate::problems::puzzle::{Demands, Encoded};

pub struct Boards<'a, 'b> {
    pub trials: &'a mut Trials<'b>,
    /// For each variable, the literals of its values.
    pub has: &'a [Vec<Lit>],
    lemmas: Lemmas<'a>,
}

pub fn with_boards<T>(
    demands: &Demands,
    context: &Context,
    run: impl FnOnce(&mut Boards) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let limits = &context.limits();
    let Encoded { model, has, connections, loose_rules } = &demands.encode(limits)?;
    with_trials(model, connections, context, |trials| {
        let lemmas = Lemmas::new(&demands.instance, loose_rules, has, limits);
        run(&mut Boards { trials, has, lemmas })
    })
}

impl Boards<'_, '_> {
    /// A full board that meets the demands and has these literals. Negative `conflicts` set no limit.
    pub fn find(
        &mut self,
        supposed: &[Lit],
        conflicts: i32,
    ) -> Result<Trial<Vec<Option<i64>>>, Stop> {
        loop {
            let board = match self.trials.suppose(supposed, conflicts)? {
                Trial::Possible(solution) => self.lemmas.board_of(&solution),
                Trial::Clash(culprits) => return Ok(Trial::Clash(culprits)),
                Trial::Undecided => return Ok(Trial::Undecided),
            };
            let clauses = self.lemmas.against(&board)?;
            if clauses.is_empty() {
                return Ok(Trial::Possible(board));
            }
            clauses.iter().for_each(|clause| self.trials.add(clause));
        }
    }
}
