//! What all the solutions of a puzzle have in common. No certificate covers it.

use gridproof_check::rules::Instance;
use itertools::Itertools;

use super::boards::{Boards, with_boards};
use crate::base::watch::Stop;
use crate::engine::budget::Budget;
use crate::engine::solvers::{Context, Trial};
use crate::problems::puzzle::{Demands, Solution, Task};

/// Each round asks about every variable that is left, with so many conflicts for a question.
const ROUNDS: [i32; 3] = [20, 300, 5000];
/// A further solution costs as much as it has variables, and a failed question its conflicts.
const BUDGET: usize = 150_000;
/// One question can need any number of cuts and lemmas, which that does not see.
const LONGEST: Budget = Budget::seconds(3.0);

#[derive(Debug, Clone)]
pub struct Forced {
    /// For each variable, the value that every solution is known to give it.
    pub values: Vec<Option<i64>>,
    /// The variables on which two solutions are known to differ.
    pub differing: Vec<usize>,
    /// The rest, with the value that they have in each solution so far.
    undecided: Vec<(usize, i64)>,
}

impl Forced {
    /// Starts from some of the solutions, and gives what it has when the work is used up.
    pub fn of(instance: &Instance, solutions: &[Solution], context: &Context) -> Self {
        let mut boards = solutions.iter().map(|solution| solution.board(instance));
        let first = boards.next().unwrap_or_default().into_iter().flatten().enumerate();
        let undecided = first.filter(|&(at, _)| instance.given[at].is_none()).collect();
        let mut forced = Forced { values: instance.given.clone(), differing: vec![], undecided };
        boards.for_each(|board| forced.compare(&board));
        if !forced.is_complete() {
            let (demands, context) =
                (Demands::of(instance, &Task::Check), context.share(4).within(LONGEST));
            // Whatever stops the work, that which is known by then stays true.
            let _ = with_boards(&demands, &context, |boards| forced.decide(instance, boards));
        }
        forced
    }

    pub fn is_complete(&self) -> bool {
        self.undecided.is_empty()
    }

    fn compare(&mut self, solution: &[Option<i64>]) {
        let differing = self.undecided.extract_if(.., |(at, value)| solution[*at] != Some(*value));
        self.differing.extend(differing.map(|(variable, _)| variable));
    }

    fn decide(&mut self, instance: &Instance, boards: &mut Boards) -> Result<(), Stop> {
        let (has, mut spent) = (boards.has, 0);
        let literal = |(variable, value): (usize, i64)| {
            let position = instance.values_of(variable).iter().position(|it| *it == value);
            has[variable][position.expect("a checked solution has only values that are listed")]
        };
        for conflicts in ROUNDS {
            for (variable, value) in self.undecided.clone() {
                let Ok(at) = self.undecided.binary_search(&(variable, value)) else { continue };
                if spent > BUDGET {
                    return Ok(());
                }
                let is_kept = literal((variable, value));
                match boards.find(&[!is_kept], conflicts)? {
                    Trial::Possible(solution) => {
                        spent += solution.len();
                        self.compare(&solution);
                        // A solution that differs in many places answers many questions.
                        let others = self.undecided.iter().map(|&it| !literal(it)).collect_vec();
                        boards.trials.prefer(&others);
                    }
                    Trial::Clash(_) => {
                        self.undecided.remove(at);
                        self.values[variable] = Some(value);
                        boards.trials.add(&[is_kept]);
                    }
                    Trial::Undecided => spent += conflicts as usize,
                }
            }
        }
        Ok(())
    }
}
