//! Shapes: connected sets of cells with a given number of adjacent pairs.

use gridproof_check::grid::{Board, Lattice, Size, Symmetry};
use gridproof_check::rules::Objective;

pub use super::answers::{Moved, Optimum, Shape, Shapes};
pub use super::cause::NoShape;
pub use super::info::{Measurements, SuitedSet};
use super::{Answer, Listing, Problem, ShapeRules, export, search, survey};
use crate::base::error::{Error, Result};
use crate::engine::counting::{self, FEW};
use crate::engine::question::{Checked, Exported, Exporting, Outcome, Provable, Question, settle};
use crate::engine::solvers::Context;
use crate::problems::rule_flags::Rules;

/// What a shape should look like. The default allows any.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Style {
    /// The shape of its cells. A template must be of the same.
    pub lattice: Lattice,
    /// The symmetry that it has at least.
    pub symmetry: Symmetry,
    /// So many rows of so many cells, in which it can lie when it is turned the right way.
    pub fits: Option<Size>,
    /// It has no holes.
    pub no_holes: bool,
    /// It has no cell with a single neighbour.
    pub no_tips: bool,
    /// A drawing to lie on: `#` must be a cell, `.` must not, and `?` may be.
    pub template: Option<Board>,
}

impl Style {
    pub(crate) fn rules(&self, cells: usize, pairs: Option<usize>) -> Result<ShapeRules> {
        let Style { lattice, symmetry, fits, no_holes, no_tips, template } = self.clone();
        let rules = ShapeRules {
            lattice,
            cells,
            pairs,
            symmetry,
            fits,
            no_holes,
            no_tips,
            template,
            ..ShapeRules::default()
        };
        rules.within_limits().map_err(Error::new)?;
        Ok(rules)
    }
}

/// Which shapes are there? It gives as many as the settings ask for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Find {
    /// The number of cells.
    pub cells: usize,
    /// The number of pairs of cells that share an edge, if that matters.
    pub pairs: Option<usize>,
    /// What else the shapes have to be.
    pub style: Style,
    /// A designer's own rules. A shape counts if it obeys them when it is turned some way, and is
    /// given so.
    pub rules: Rules,
}

impl Find {
    /// Asks for any shapes of so many cells.
    pub fn new(cells: usize) -> Self {
        Find { cells, pairs: None, style: Style::default(), rules: Rules::default() }
    }

    fn shape_rules(&self) -> Result<ShapeRules> {
        let rules =
            ShapeRules { rules: self.rules.0.clone(), ..self.style.rules(self.cells, self.pairs)? };
        rules.own_rules()?;
        Ok(rules)
    }
}

/// On which of these shapes is a measure least, or most?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Optimize {
    /// The shapes to choose from, each turned any way in which it obeys their rules.
    pub shapes: Find,
    pub(super) objective: Objective,
}

impl Optimize {
    /// The measure is a number in the rule language, such as `count of outer cells`.
    pub fn minimize(shapes: Find, measure: &str) -> Self {
        Optimize { shapes, objective: Objective::Minimize(measure.into()) }
    }

    /// The same for the largest value.
    pub fn maximize(shapes: Find, measure: &str) -> Self {
        Optimize { shapes, objective: Objective::Maximize(measure.into()) }
    }
}

/// How many such shapes are there, up to turning and mirroring?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Count(
    pub Find,
    /// The most shapes to give. At first it is `None`: all, unless there are more than 100,000.
    pub Option<usize>,
);

impl Count {
    /// Counts all that a search could find.
    pub fn new(shapes: Find) -> Self {
        Count(shapes, None)
    }
}

/// What is the most pairs that a shape can have?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct MaxPairs {
    /// The number of cells.
    pub cells: usize,
    /// What else the shape has to be.
    pub style: Style,
    /// A designer's own rules, as for [`Find`].
    pub rules: Rules,
}

impl MaxPairs {
    /// Asks about any shape of so many cells.
    pub fn new(cells: usize) -> Self {
        MaxPairs { cells, style: Style::default(), rules: Rules::default() }
    }
}

/// Which are the fewest cells to move, so that a shape is connected and has so many pairs?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Repair {
    /// Any symbols on it are ignored.
    pub shape: Board,
    /// The number of pairs wanted.
    pub pairs: usize,
    /// A designer's own rules, which the repaired shape obeys as it lies.
    pub rules: Rules,
}

impl Repair {
    /// Asks for a repair of this shape.
    pub fn new(shape: Board, pairs: usize) -> Self {
        Repair { shape, pairs, rules: Rules::default() }
    }
}

/// What are a shape's measurements, which domino sets could it suit, and which rules does it break?
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Info(pub Board, pub Rules);

impl Info {
    /// Asks about this shape.
    pub fn new(shape: Board) -> Self {
        Info(shape, Rules::default())
    }
}

/// A question that is one problem for the checker.
pub(super) trait ShapeQuestion {
    fn problem(&self) -> Result<Problem>;
}

impl ShapeQuestion for Find {
    fn problem(&self) -> Result<Problem> {
        self.shape_rules().map(Problem::Find)
    }
}

impl ShapeQuestion for Count {
    fn problem(&self) -> Result<Problem> {
        self.0.shape_rules().map(Problem::Count)
    }
}

impl ShapeQuestion for Optimize {
    fn problem(&self) -> Result<Problem> {
        let problem = Problem::Optimize {
            shape: self.shapes.shape_rules()?,
            objective: self.objective.clone(),
        };
        survey::own_rules(&problem)?;
        Ok(problem)
    }
}

impl ShapeQuestion for MaxPairs {
    fn problem(&self) -> Result<Problem> {
        let MaxPairs { cells, style, rules } = self.clone();
        Find { cells, pairs: None, style, rules }.shape_rules().map(Problem::MaxPairs)
    }
}

impl ShapeQuestion for Repair {
    fn problem(&self) -> Result<Problem> {
        let repair = super::Repair {
            shape: self.shape.shape(),
            pairs: self.pairs,
            rules: self.rules.0.clone(),
        };
        repair.rules().own_rules()?;
        repair.rules().within_limits().map_err(Error::new)?;
        Ok(Problem::Repair(repair))
    }
}

macro_rules! proving {
    ($($question:ty),*) => {$(
        impl Question for $question {
            type Answer = Checked<Shapes>;
            const IS_PROVING: bool = true;

            fn answer(&self, count: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
                let problem = self.problem()?;
                survey::ensure_usable(&problem, &context.limits())?;
                let attempt = search::search(&problem, count, context);
                Ok(settle(&problem, attempt, context, |accepted| {
                    Shapes::of(accepted, context)
                }))
            }

            fn export(&self, wanted: &Exporting) -> Result<Exported> {
                export::export(&self.problem()?, wanted)
            }
        }
    )*};
}

proving!(Find, MaxPairs, Optimize, Repair);

impl Question for Count {
    type Answer = Checked<Shapes>;
    const IS_PROVING: bool = true;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<Self::Answer>> {
        let rules = self.0.shape_rules()?;
        let problem = Problem::Count(rules.clone());
        survey::ensure_usable(&problem, &context.limits())?;
        let read = |accepted: &_| Shapes::of(accepted, context).up_to(self.1);
        let tree = if counting::is_allowed(context) {
            search::survey_tree(&rules, context)
        } else {
            Ok(None)
        };
        if let Ok(Some(tree)) = &tree {
            let is_large =
                rules.allows_any() && tree.ends > (FEW * rules.lattice.turns().len()) as f64;
            let few = (!is_large).then(|| search::list_below(&rules, FEW, context));
            if let Some(few) = few.filter(|it| it.answer.no_more.is_some() || it.stop.is_some()) {
                return Ok(settle(&problem, few.map(Answer::Shapes), context, read));
            }
        }
        let plan = tree.map(|tree| Some(tree?.plan));
        let listed = || settle(&problem, search::search(&problem, 1, context), context, read);
        Ok(counting::count(&problem, plan, self.1, context, read).unwrap_or_else(listed))
    }

    fn export(&self, wanted: &Exporting) -> Result<Exported> {
        export::export(&self.problem()?, wanted)
    }
}

impl Question for Info {
    type Answer = Measurements;
    const IS_PROVING: bool = false;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<Measurements>> {
        Style::default().rules(self.0.cells().count(), None)?;
        Measurements::under(&self.0, &self.1.0, &context.limits())
    }
}

impl Provable for Problem {
    fn without_proofs(&self, answer: Answer) -> Option<(Self, Answer)> {
        let answer = match answer {
            Answer::Tree(_) => return None,
            Answer::Shapes(listing) if listing.shapes.is_empty() => return None,
            Answer::Shapes(listing) => Answer::Shapes(Listing { no_more: None, ..listing }),
            Answer::Best { shape, .. } => Answer::Best { shape, no_better: None },
            Answer::Moved { moves, .. } => Answer::Moved { moves, no_fewer: None },
        };
        Some(match self {
            Problem::Count(rules) => (Problem::Find(rules.clone()), answer),
            problem => (problem.clone(), answer),
        })
    }
}
