//! Layouts: symbols on a shape, such that every domino has equally many places.
//!
//! ```
//! use gridproof::layout::{Check, DominoSet, Find};
//! use gridproof::{Board, Question, Settings, Verdict, Watch};
//!
//! let (settings, watch) = (Settings::default(), Watch::new());
//! let (shape, set) = (Board::of("####"), DominoSet::new(2, 1)?);
//! let found = Find::new(shape, set.clone()).ask(&settings, &watch)?.answer.unwrap();
//! let board = found.value().layouts[0].board.clone();
//! assert!(board.rows() == ["0011"] || board.rows() == ["1100"]);
//!
//! let checked = Check::new(board, set).ask(&settings, &watch)?.answer.unwrap();
//! assert_eq!(checked.proved().verdict, Verdict::Valid);
//! # Ok::<(), gridproof::Error>(())
//! ```

use gridproof_check::grid::Board;
use gridproof_check::rules::Objective;
use itertools::Itertools;

pub use super::answers::{Change, Changes, Layout, Layouts, Repaired};
pub use super::balance::Balance;
use super::best::Among;
pub use super::cause::Cause;
use super::design::different_layouts;
pub use super::estimate::Estimated;
pub use super::faults::Fault;
pub use super::optimized::{Best, Optimized};
pub use super::rules::CoverRule;
pub use super::set::DominoSet;
use super::survey::survey;
use super::{Answer, DesignRules, Listing, Problem, export, search};
use crate::base::error::{Error, Result, bail};
use crate::engine::counting;
use crate::engine::question::{Checked, Exported, Exporting, Outcome, Provable, Question, settle};
use crate::engine::solvers::Context;
use crate::problems::shape::questions::Style;

/// How can a board be filled? It gives as many layouts as the settings ask for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Find {
    /// Its `#` cells are filled, and its symbols are kept.
    pub board: Board,
    /// The dominoes that have to fit.
    pub set: DominoSet,
}

impl Find {
    /// Asks for layouts of this board.
    pub fn new(board: Board, set: DominoSet) -> Self {
        Find { board, set }
    }

    /// Asks for the one on which a number in the rule language is least.
    pub fn minimizing(self, measure: &str) -> Optimize {
        Optimize { among: Search::Find(self), objective: Objective::Minimize(measure.into()) }
    }

    /// Asks for the one on which a number in the rule language is most.
    pub fn maximizing(self, measure: &str) -> Optimize {
        Optimize { among: Search::Find(self), objective: Objective::Maximize(measure.into()) }
    }
}

/// In how many ways can a board be filled, up to the turns and renamings that keep its symbols?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Count(
    pub Find,
    /// The most layouts to give. At first it is `None`: all, unless there are more than 100,000.
    pub Option<usize>,
);

impl Count {
    /// Counts the ways to fill the board of a search.
    pub fn new(layouts: Find) -> Self {
        Count(layouts, None)
    }
}

/// About how many layouts would a count give? The answer gets narrower until the time is up.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Estimate(pub Find);

impl Estimate {
    /// Estimates the ways to fill the board of a search. It cannot ask for a cover.
    pub fn new(layouts: Find) -> Self {
        Estimate(layouts)
    }
}

/// Which shapes can be filled, and how? It gives as many boards as the settings ask for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Design {
    /// The dominoes that have to fit.
    pub set: DominoSet,
    /// The number of cells, if it is not as many as the set covers.
    pub cells: Option<usize>,
    /// What else the shape has to be.
    pub style: Style,
}

impl Design {
    /// Asks for boards of any shape that the set covers.
    pub fn new(set: DominoSet) -> Self {
        Design { set, cells: None, style: Style::default() }
    }

    /// Asks for the one on which a number in the rule language is least.
    pub fn minimizing(self, measure: &str) -> Optimize {
        Optimize { among: Search::Design(self), objective: Objective::Minimize(measure.into()) }
    }

    /// Asks for the one on which a number in the rule language is most.
    pub fn maximizing(self, measure: &str) -> Optimize {
        Optimize { among: Search::Design(self), objective: Objective::Maximize(measure.into()) }
    }

    pub(super) fn rules(&self) -> Result<DesignRules> {
        let set = self.set.rules();
        set.within_limits().map_err(Error::new)?;
        let shape = self.style.rules(self.cells.unwrap_or(2 * set.tiles()), Some(set.pairs()))?;
        Ok(DesignRules { shape, set })
    }
}

/// How many shapes can be filled? It gives one layout on each.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Census(pub Design);

impl Census {
    /// Tries every shape that a design could have.
    pub fn new(boards: Design) -> Self {
        Census(boards)
    }
}

/// Which layout is the best by a measure? [`Find::minimizing`] and its like make this question.
///
/// If the time runs out, the answer is the best that was found, with a bound.
#[derive(Debug, Clone)]
pub struct Optimize {
    pub(super) among: Search,
    pub(super) objective: Objective,
}

#[derive(Debug, Clone)]
pub(super) enum Search {
    Find(Find),
    Design(Design),
}

/// Is a board balanced, and if not, what is off?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Check {
    /// A blank cell on it is a fault.
    pub board: Board,
    /// It cannot ask for a cover. [`Find`] on a full board says whether there is one.
    pub set: DominoSet,
}

impl Check {
    /// Asks about this board.
    pub fn new(board: Board, set: DominoSet) -> Self {
        Check { board, set }
    }
}

/// Which are the fewest symbols to change, so that a board meets the rules?
///
/// Where the cover has to be unique, a repair is proved the smallest only if no smaller one has
/// any cover at all. Otherwise the verdict is `found`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Repair {
    /// Filling its blank cells counts as no change.
    pub board: Board,
    /// The dominoes that have to fit.
    pub set: DominoSet,
}

impl Repair {
    /// Asks for a repair of this board.
    pub fn new(board: Board, set: DominoSet) -> Self {
        Repair { board, set }
    }
}

/// A question that is one problem for the checker.
pub(super) trait LayoutQuestion: Question {
    fn problem(&self) -> Result<Problem>;
}

impl LayoutQuestion for Find {
    fn problem(&self) -> Result<Problem> {
        self.set.rules_on(&self.board).map(Problem::Find)
    }
}

impl LayoutQuestion for Count {
    fn problem(&self) -> Result<Problem> {
        self.0.set.rules_on(&self.0.board).map(Problem::Count)
    }
}

impl LayoutQuestion for Estimate {
    fn problem(&self) -> Result<Problem> {
        self.0.set.rules_on(&self.0.board).map(Problem::Count)
    }
}

impl LayoutQuestion for Design {
    fn problem(&self) -> Result<Problem> {
        self.rules().map(Problem::Design)
    }
}

impl LayoutQuestion for Census {
    fn problem(&self) -> Result<Problem> {
        self.0.rules().map(Problem::Census)
    }
}

impl LayoutQuestion for Optimize {
    fn problem(&self) -> Result<Problem> {
        let objective = self.objective.clone();
        Ok(match &self.among {
            Search::Find(find) => {
                Problem::FindBest { among: find.set.rules_on(&find.board)?, objective }
            }
            Search::Design(design) => Problem::DesignBest { among: design.rules()?, objective },
        })
    }
}

impl LayoutQuestion for Check {
    fn problem(&self) -> Result<Problem> {
        if self.set.cover.is_some() {
            bail!("a check says nothing about covers; ask to find a layout of the full board");
        }
        self.set.rules_on(&self.board).map(Problem::Check)
    }
}

impl LayoutQuestion for Repair {
    fn problem(&self) -> Result<Problem> {
        self.set.rules_on(&self.board).map(Problem::Repair)
    }
}

macro_rules! proving {
    ($($question:ty => $value:ty),*) => {$(
        impl Question for $question {
            type Answer = Checked<$value>;
            const IS_PROVING: bool = true;

            fn answer(&self, count: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
                let problem = self.problem()?;
                survey(&problem, &context.limits())?;
                let attempt = search::search(&problem, count, context);
                Ok(settle(&problem, attempt, context, <$value>::of))
            }

            fn export(&self, wanted: &Exporting) -> Result<Exported> {
                export::export(&self.problem()?, wanted)
            }
        }
    )*};
}

proving!(Find => Layouts, Design => Layouts, Census => Layouts);
proving!(Check => Balance, Repair => Repaired);

impl Question for Count {
    type Answer = Checked<Layouts>;
    const IS_PROVING: bool = true;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
        let rules = self.0.set.rules_on(&self.0.board)?;
        let problem = Problem::Count(rules.clone());
        survey(&problem, &context.limits())?;
        let read = |accepted: &_| Layouts::of(accepted).up_to(self.1);
        let listed =
            |within: &Context| settle(&problem, search::search(&problem, 1, within), within, read);
        let plan = if counting::is_allowed(context) {
            search::plan_for(&rules, context)
        } else {
            Ok(None)
        };
        let Some(counted) = counting::count(&problem, plan, self.1, context, read) else {
            return Ok(listed(context));
        };
        // A solver can say which of the given cells clash, if it is not much slower.
        let is_none = |it: &Outcome<Self::Answer>| {
            it.answer.as_ref().is_some_and(|it| it.value().cause.is_some())
        };
        let explained = is_none(&counted).then(|| listed(&context.briefly()));
        Ok(explained.filter(is_none).unwrap_or(counted))
    }

    fn export(&self, wanted: &Exporting) -> Result<Exported> {
        export::export(&self.problem()?, wanted)
    }
}

impl Question for Optimize {
    type Answer = Checked<Optimized>;
    const IS_PROVING: bool = true;

    fn answer(&self, count: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
        if count > 1 {
            bail!("--minimize and --maximize give one layout, so they do not go with --count");
        }
        let problem = self.problem()?;
        survey(&problem, &context.limits())?;
        let mut attempt = search::search(&problem, count, context);
        // A search that is stopped keeps time over, so that its bound can still be checked.
        let stop = attempt.stop.take_if(|_| matches!(attempt.answer, Answer::Best { .. }));
        let outcome = settle(&problem, attempt, context, Optimized::of);
        Ok(Outcome { answer: outcome.answer, stop: outcome.stop.or(stop) })
    }

    fn export(&self, wanted: &Exporting) -> Result<Exported> {
        export::export(&self.problem()?, wanted)
    }
}

impl Provable for Problem {
    fn without_proofs(&self, answer: Answer) -> Option<(Self, Answer)> {
        let mut layouts = match answer {
            Answer::Balanced(_) => return Some((self.clone(), answer)),
            Answer::Repaired { layout, .. } => {
                let (no_fewer, lemmas) = Default::default();
                return Some((self.clone(), Answer::Repaired { layout, no_fewer, lemmas }));
            }
            Answer::Best { layout, value, .. } => {
                let bound = match self {
                    Problem::FindBest { among, objective } => {
                        search::plain_bound(Among::Layouts(among), objective)
                    }
                    Problem::DesignBest { among, objective } => {
                        search::plain_bound(Among::Designs(among), objective)
                    }
                    _ => None,
                };
                return Some((self.clone(), Answer::Best { layout, value, bound }));
            }
            Answer::Tree(_) => return None,
            Answer::Layouts(listing) => listing.layouts,
            Answer::ByShape { layouts, .. } => {
                different_layouts(&layouts).into_iter().cloned().collect()
            }
        };
        let lesser = match self {
            Problem::Count(rules) => {
                // A count tells apart some layouts that a list would not.
                layouts = layouts.into_iter().unique_by(|found| found.board.canonical()).collect();
                Problem::Find(rules.clone())
            }
            Problem::Census(design) => Problem::Design(design.clone()),
            problem => problem.clone(),
        };
        (!layouts.is_empty()).then(|| (lesser, Answer::Layouts(Listing::of(layouts))))
    }
}
