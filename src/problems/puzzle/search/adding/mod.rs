//! Searching for the fewest clues that leave a puzzle one solution.
//!
//! It is quick to keep one solution and choose clues for it, so that comes first. Unless that
//! solution is the intended one, the search then lets the solution change along with the clues.

mod chooser;
mod stage;

use chooser::with_chooser;
use gridproof_check::rules::{Edit, Instance, Partial};
use stage::Stage;

use super::best::for_share;
use super::{Found, sat, unique};
use crate::base::watch::Stop;
use crate::engine::solvers::Context;
use crate::problems::puzzle::{Added, Adding, Answer, Demands, Needed, Rivals, Solution};

/// Each step of the search has this divided by the number of cells, as its rounds.
const WORK: usize = 40_000;
const FEWEST_ROUNDS: usize = 100;
/// Of all places together. A larger board is offered only its smaller clues.
const MOST_VALUES: usize = 100_000;
/// Small clues make a small model, so they are tried first while no repair is known.
const FEW_VALUES: usize = 4;
/// The parts of the time that is left: for each stage, and for the proof that no fewer clues do.
const SHARE_FOR_STAGE: f64 = 0.5;
const SHARE_FOR_BOUND: f64 = 0.6;

struct Search<'a> {
    puzzle: &'a Instance,
    adding: &'a Adding,
    two: &'a [Solution; 2],
    rounds: usize,
    best: Option<Best>,
    /// Demands that nothing meets, though that is not proved yet.
    too_few: Option<Demands>,
}

struct Best {
    clues: usize,
    edits: Vec<Edit>,
    /// The solution, with the instance whose board it is.
    board: (Instance, Vec<Option<i64>>),
}

/// The puzzle has these `two` solutions.
pub fn search(
    puzzle: &Instance,
    adding: &Adding,
    two: &[Solution; 2],
    context: &Context,
) -> Result<Answer, Stop> {
    let cells = puzzle.board.cells().count();
    let rounds = (WORK / cells).max(FEWEST_ROUNDS);
    let mut search = Search { puzzle, adding, two, rounds, best: None, too_few: None };
    let kept = adding.intended.as_ref().unwrap_or(&two[0]).board(puzzle);
    let mut stages = vec![(Some(&*kept), MOST_VALUES / cells)];
    if adding.intended.is_none() {
        stages.extend([(None, FEW_VALUES), (None, MOST_VALUES / cells)]);
    }
    let mut cause = Stop::GaveUp("the search for a repair reached its limit of work".into());
    for (kept, values) in stages {
        let clues = search.clues();
        if clues == Some(1) || (clues.is_some() && values == FEW_VALUES) || search.is_settled() {
            continue;
        }
        // A stage that is out of reach leaves what the others have found.
        if let Err(stop) = search.stage(kept, values, &for_share(SHARE_FOR_STAGE, context)) {
            context.watch.ensure_running()?;
            cause = stop;
        }
    }
    search.answer(cause, context)
}

impl Search<'_> {
    fn clues(&self) -> Option<usize> {
        self.best.as_ref().map(|best| best.clues)
    }

    fn is_settled(&self) -> bool {
        let additions = self.too_few.as_ref().and_then(|it| it.additions.as_ref());
        additions.is_some_and(|it| it.below == self.clues())
    }

    /// Searches among the first so many `values` of each clue, for the `kept` solution or for any.
    fn stage(
        &mut self,
        kept: Option<&Partial>,
        values: usize,
        context: &Context,
    ) -> Result<(), Stop> {
        let mut offers = self.puzzle.offers(false);
        offers.retain(|offer| self.adding.layers.contains(&offer.layer));
        let is_whole = kept.is_some() == self.adding.intended.is_some()
            && offers.iter().all(|offer| offer.values.len() <= values);
        offers.iter_mut().for_each(|offer| offer.values.truncate(values));
        let demands = &Demands::with_open_clues(self.puzzle, offers, kept, &context.limits())?;
        with_chooser((self.puzzle, demands), &self.adding.layers, context, |chooser| {
            for solution in self.two {
                chooser.add_rival(
                    &demands.instance.carried(self.puzzle, &solution.board(self.puzzle)),
                )?;
            }
            Stage { search: self, chooser, demands, is_whole, least: 1, context }.run()
        })
    }

    fn answer(self, cause: Stop, context: &Context) -> Result<Answer, Stop> {
        let Some(Best { edits, board: (open, board), .. }) = self.best else {
            let demands =
                self.too_few.filter(|it| it.additions.iter().all(|it| it.below.is_none()));
            let rivals = demands.map(|demands| refute(demands, context)).transpose()?.flatten();
            return rivals.map(Answer::NoneToAdd).ok_or(cause);
        };
        context.watch.report(|| "proving that one solution is left".into());
        let repaired = self.puzzle.edited(&edits, &context.limits())?;
        let solution = Solution::of(&repaired.carried(&open, &board));
        let no_more = unique::proof(&repaired, &solution, context)?;

        context.watch.report(|| "proving that no fewer clues will do".into());
        let several = self.too_few.and_then(|demands| {
            let clues = demands.additions.as_ref()?.below?;
            let no_fewer = refute(demands, &for_share(SHARE_FOR_BOUND, context)).ok()??;
            Some(Needed::Several { clues, no_fewer })
        });
        let needed = several.or_else(|| Some(Needed::One(self.two.clone())));
        Ok(Answer::Added(Box::new(Added { edits, solution, no_more, needed })))
    }
}

fn refute(demands: Demands, context: &Context) -> Result<Option<Rivals>, Stop> {
    let mut found = Found::new(Some(1), None, context);
    let no_more = sat::list(&demands, &mut Default::default(), &mut found, context)?;
    Ok(no_more.zip(demands.additions).map(|(no_more, it)| Rivals { rivals: it.rivals, no_more }))
}
