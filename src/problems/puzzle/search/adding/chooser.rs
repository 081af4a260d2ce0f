//! Choosing clues that rule out every rival so far, and looking for a rival that they let through.

use gridproof_check::model::{Lit, Model};
use gridproof_check::rules::{Edit, Instance, RuleError};
use itertools::Itertools;

use crate::base::watch::Stop;
use crate::engine::rules::Lemmas;
use crate::engine::solvers::{Assignment, Context, Trial, Trials, failure, with_trials};
use crate::problems::puzzle::search::unique::rival;
use crate::problems::puzzle::{Demands, Encoded, Solution, Vacancy};

const CONFLICTS_TO_CHOOSE: i32 = 30_000;
const CONFLICTS_FOR_RIVAL: i32 = 300_000;
/// A larger model takes too long over each choice.
const MOST_VARIABLES: usize = 1_000_000;

/// Clues to add, and a solution that obeys them.
#[derive(Debug, Clone, Default)]
pub struct Choice {
    pub edits: Vec<Edit>,
    /// For each place that gets a clue: its number among the vacancies, and literals that keep it.
    pub clues: Vec<(usize, Vec<Lit>)>,
    /// Of the instance with open clues.
    pub board: Vec<Option<i64>>,
}

impl Choice {
    pub fn literals(&self) -> Vec<Lit> {
        self.clues.iter().flat_map(|(_, literals)| literals).copied().collect()
    }
}

pub struct Chooser<'a, 'b> {
    pub vacancies: &'a [Vacancy],
    pub rivals: Vec<Solution>,
    /// How many more times the solver may be asked.
    pub rounds: usize,
    puzzle: &'a Instance,
    demands: &'a Demands,
    has: &'a [Vec<Lit>],
    trials: &'a mut Trials<'b>,
    lemmas: Lemmas<'a>,
    /// Entry j of list i is true if more than i of the vacancies up to j are filled.
    counts: Vec<Vec<Lit>>,
    context: &'a Context,
}

/// The `demands` are those with open clues.
pub fn with_chooser<T>(
    (puzzle, demands): (&Instance, &Demands),
    layers: &[usize],
    context: &Context,
    run: impl FnOnce(&mut Chooser) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let (open, limits) = (&demands.instance, &context.limits());
    let Encoded { mut model, has, connections, loose_rules } = demands.encode(limits)?;
    let (vacancies, has) = (&demands.add_vacancies(layers, &has, &mut model), &has);
    if model.variables() > MOST_VARIABLES {
        return Err(Stop::TooLarge);
    }
    with_trials(&model, &connections, context, |trials| {
        let unchanged = demands.literals_of(&open.given, has).into_iter().map(|(_, it)| it);
        let unfilled = vacancies.iter().flat_map(|it| &it.variables).map(|&(_, added)| !added);
        trials.prefer(&unchanged.chain(unfilled).collect_vec());
        let lemmas = Lemmas::new(open, &loose_rules, has, limits);
        let (rivals, rounds, counts) = Default::default();
        run(&mut Chooser {
            vacancies,
            rivals,
            rounds,
            puzzle,
            demands,
            has,
            trials,
            lemmas,
            counts,
            context,
        })
    })
}

impl Chooser<'_, '_> {
    /// A choice that leaves one solution. It has the `kept` literals, and at `most` so many clues.
    pub fn repair(&mut self, kept: &[Lit], most: usize) -> Result<Trial<Choice>, Stop> {
        loop {
            match self.choose(kept, Some(most))? {
                Trial::Possible(choice) if !self.is_repair(&choice)? => {}
                outcome => return Ok(outcome),
            }
        }
    }

    /// The same for a choice that rules out the rivals so far.
    pub fn choose(&mut self, kept: &[Lit], most: Option<usize>) -> Result<Trial<Choice>, Stop> {
        let mut supposed = kept.to_vec();
        supposed.extend(most.map(|most| !self.has_more_than(most)));
        while let Some(rounds) = self.rounds.checked_sub(1) {
            self.rounds = rounds;
            let assignment = match self.trials.suppose(&supposed, CONFLICTS_TO_CHOOSE)? {
                Trial::Possible(assignment) => assignment,
                Trial::Clash(culprits) => return Ok(Trial::Clash(culprits)),
                Trial::Undecided => break,
            };
            let board = self.lemmas.board_of(&assignment);
            let clauses = self.lemmas.against(&board)?;
            if clauses.is_empty() {
                return Ok(Trial::Possible(self.choice_of(&assignment, board)));
            }
            clauses.iter().for_each(|clause| self.trials.add(clause));
        }
        Ok(Trial::Undecided)
    }

    /// Whether the choice leaves one solution. If not, it is never chosen again.
    pub fn is_repair(&mut self, choice: &Choice) -> Result<bool, Stop> {
        let open = &self.demands.instance;
        let repaired = match self.puzzle.edited(&choice.edits, &self.context.limits()) {
            Ok(repaired) => repaired,
            Err(RuleError::Stopped(stop)) => return Err(stop),
            // The genre refuses such a puzzle. No rival shows that, so a proof may fail later.
            Err(RuleError::Mistake(_)) => {
                self.trials.add(&choice.literals().into_iter().map(|it| !it).collect_vec());
                return Ok(false);
            }
        };
        let solution = repaired.same_board(open, &choice.board);
        let solution = solution.ok_or_else(|| failure("a repair has lost its solution"))?;
        match rival(&repaired, &solution, CONFLICTS_FOR_RIVAL, self.context)? {
            Trial::Clash(_) => return Ok(true),
            Trial::Possible(rival) => self.add_rival(&open.carried(&repaired, &rival))?,
            Trial::Undecided => self.rounds = 0,
        }
        Ok(false)
    }

    pub fn add_rival(&mut self, rival: &[Option<i64>]) -> Result<(), Stop> {
        // A model of its own, whose new variables come after those that the solver has.
        let (mut model, limits) = (Model::new("rival"), &self.context.limits());
        let last = self.trials.variable().variable();
        while model.variables() < last {
            model.variable();
        }
        self.demands.add_rival(rival, self.vacancies, self.has, &mut model, limits)?;
        let cnf = model.to_cnf(limits)?;
        (last..cnf.variables()).for_each(|_| _ = self.trials.variable());
        cnf.clauses().for_each(|clause| self.trials.add(clause));
        self.rivals.push(Solution::of(rival));
        if cnf.variables() > 2 * MOST_VARIABLES { Err(Stop::TooLarge) } else { Ok(()) }
    }

    fn choice_of(&self, assignment: &Assignment, board: Vec<Option<i64>>) -> Choice {
        let (open, mut choice) = (&self.demands.instance, Choice::default());
        let values = self.demands.literals_of(&board, self.has);
        for (number, vacancy) in self.vacancies.iter().enumerate() {
            let mut literals = Vec::new();
            for &(variable, is_added) in
                vacancy.variables.iter().filter(|it| assignment.holds(it.1))
            {
                literals.extend([is_added, values[variable].1]);
                choice.edits.extend(board[variable].map(|value| open.edit(variable, value)));
            }
            if !literals.is_empty() {
                choice.clues.push((number, literals));
            }
        }
        choice.edits.sort();
        Choice { board, ..choice }
    }

    /// A literal that is true if more vacancies are filled. The counter grows as it is needed.
    fn has_more_than(&mut self, most: usize) -> Lit {
        while self.counts.len() <= most {
            let (mut counts, is_first) = (Vec::<Lit>::new(), self.counts.is_empty());
            for (at, vacancy) in self.vacancies.iter().enumerate() {
                let one_fewer = self.counts.last().zip(at.checked_sub(1)).map(|(it, at)| it[at]);
                let is_more = self.trials.variable();
                match one_fewer {
                    Some(one_fewer) => self.trials.add(&[!vacancy.is_filled, !one_fewer, is_more]),
                    None if is_first => self.trials.add(&[!vacancy.is_filled, is_more]),
                    None => {}
                }
                counts.last().into_iter().for_each(|&before| self.trials.add(&[!before, is_more]));
                counts.push(is_more);
            }
            self.counts.push(counts);
        }
        self.counts[most].last().copied().unwrap_or_else(|| self.trials.variable())
    }
}
