//! Making puzzles with exactly one solution.

mod anneal;
mod draft;
mod exhaust;
mod scatter;
mod score;
mod steering;

use draft::{BoardToFill, Draft};
use gridproof_check::certificate::Accepted;
use gridproof_check::grid::{Graph, Lattice, Symmetry};
use gridproof_check::rules::{Host, RuleFiles, Rules};
use num_bigint::BigUint;
use score::Scorer;
use steering::Steering;

use super::deduce::{Tier, explain};
use super::{BoardSource, GeneratedPuzzle, Problem, Recipe, search};
use crate::base::watch::Stop;
use crate::engine::collector::Generated;
use crate::engine::matching;
use crate::engine::solvers::Context;
use crate::problems::shape;
use crate::problems::shape::search::ShapeAnnealer;

/// The search gives up when this many attempts in a row bring no new puzzle.
const PATIENCE: usize = 1500;
/// The same under a designer's rules, with which an attempt takes longer.
const PATIENCE_UNDER_RULES: usize = 300;
/// In one attempt, the random method starts again this often.
const RESTARTS: usize = 20_000;

/// How a generator searches.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Method {
    /// Keep changing the tiles that break a rule
    #[default]
    Directed,
    /// Kris J. Wolff's method: lay tiles at random, and start again on failure
    Random,
}

type PuzzleCollector = Generated<Recipe, Option<Tier>>;

/// A recipe, with the wishes that no certificate covers.
#[derive(Debug, Clone)]
pub struct GenerationPlan {
    pub recipe: Recipe,
    pub tier: Option<Tier>,
    /// The basic rules must not pin down even one tile, as in Tatham's harder Dominosa.
    pub forbids_easy_start: bool,
    pub method: Method,
}

/// What a generator has to show.
pub struct Generation {
    /// The puzzles, if there are any, and the tier of each.
    pub puzzles: Option<(Accepted<Problem>, Vec<Option<Tier>>)>,
    /// The unchecked reason why there are no more, if they ran out.
    pub no_more: Result<Option<String>, Stop>,
}

impl GenerationPlan {
    pub fn run(&self, count: usize, context: &Context) -> Generation {
        let mut collector = match PuzzleCollector::checked_by(self.recipe.clone(), count, context) {
            Ok(collector) => collector,
            Err(stop) => return Generation { puzzles: None, no_more: Err(stop) },
        };
        let no_more = match self.impossibility(context) {
            Some(reason) => Ok(Some(reason)),
            None => self.fill(&mut collector, context),
        };
        Generation { puzzles: collector.finish(), no_more }
    }

    /// Gives the reason why there are no more, if they ran out.
    fn fill(
        &self,
        collector: &mut PuzzleCollector,
        context: &Context,
    ) -> Result<Option<String>, Stop> {
        // Trying every puzzle turns no shape and renames no symbol, and rules or a hand can tell those apart.
        let has_rules = !self.recipe.rules.is_empty();
        let is_small = exhaust::is_small(&self.recipe) && !has_rules && self.recipe.hand.is_empty();
        let patience = if has_rules { PATIENCE_UNDER_RULES } else { PATIENCE };
        let rules = self.shape_rules();
        let annealer = rules.as_ref().map(ShapeAnnealer::new);
        collector.gather(if is_small { 10 } else { patience }, context, |_, context| {
            let (generated, tier) = self.attempt(annealer.as_ref(), context)?;
            Some((generated.puzzle.board.canonical(), (generated, tier)))
        })?;
        if is_small && !collector.is_full() {
            exhaust::every_puzzle(self, collector, context)?;
        }
        let advice = match self.recipe.allow_one_place {
            false => "--allow-one-place lets a tile have a single place",
            true => "try other options",
        };
        match collector.is_full() {
            true => Ok(None),
            false if is_small => {
                Ok(Some(format!("Every shape and every filling was tried; {advice}.")))
            }
            false if has_rules => Err(Stop::GaveUp(format!(
                "{patience} fresh starts in a row brought no new puzzle that obeys the rules; \
                 try fewer rules or other options"
            ))),
            false if self.method == Method::Random => {
                Err(Stop::GaveUp("random tries bring no new puzzle; try --method directed".into()))
            }
            false if !self.recipe.hand.is_empty() => Err(Stop::GaveUp(format!(
                "{PATIENCE} fresh starts in a row brought no new puzzle; \
                 try another hand, or --allow-one-place"
            ))),
            false => Err(Stop::GaveUp(format!(
                "{PATIENCE} fresh starts in a row brought no new puzzle; \
                 try a wider range, another tier or more tiles"
            ))),
        }
    }

    /// The shapes worth trying. If each tile has two places, there are as many pairs as cells.
    fn shape_rules(&self) -> Option<shape::ShapeRules> {
        let BoardSource::Shaped(rules) = &self.recipe.source else { return None };
        // A larger puzzle is much easier to find with pairs to spare.
        let dense = match rules.lattice {
            Lattice::Hex => rules.cells * 2,
            Lattice::Triangle => rules.cells * 4 / 3,
            _ => rules.cells * 3 / 2,
        };
        let roomy = dense - rules.cells.isqrt();
        let pairs = if rules.cells < 24 { rules.cells } else { roomy };
        Some(shape::ShapeRules { derived: self.rules_of_shape(), ..rules.with_at_least(pairs) })
    }

    /// The designer's rules from those files that say nothing of symbols.
    fn rules_of_shape(&self) -> Option<shape::OwnRules> {
        let (mut files, mut own) = (RuleFiles::default(), None);
        for file in &self.recipe.rules.0 {
            files.0.push(file.clone());
            match Rules::read(&files, Host::Shape, None).and_then(shape::OwnRules::new) {
                Ok(read) => own = Some(read),
                Err(_) => drop(files.0.pop()),
            }
        }
        own.filter(|own| !own.rules().rules.is_empty())
    }

    fn impossibility(&self, context: &Context) -> Option<String> {
        let (recipe, tiles) = (&self.recipe, self.recipe.cells() / 2);
        let easiest =
            BigUint::from(if recipe.allow_one_place { 1_u8 } else { 2 }).pow(tiles as u32);
        if recipe.difficulty.most.as_ref().is_some_and(|most| *most < easiest) {
            return Some(format!("The difficulty of {tiles} tiles is at least {easiest}."));
        }
        match &recipe.source {
            BoardSource::Shaped(rules) => {
                let none = shape::search::ruled_out(rules, context);
                none.then(|| {
                    "No shape has that many cells, with two neighbours each, and the wanted look."
                        .into()
                })
            }
            BoardSource::Given(board) => {
                let graph = Graph::of(board);
                let fit = matching::most_pairs(&graph, 0..graph.pairs.len()).len();
                if 2 * fit < graph.cells.len() {
                    return Some(format!(
                        "Dominoes cover at most {} of the shape's {} cells.",
                        2 * fit,
                        graph.cells.len()
                    ));
                }
                let is_sparse = !recipe.allow_one_place && graph.pairs.len() < 2 * tiles;
                is_sparse.then(|| {
                    format!(
                        "The shape has {} pairs: too few to give each tile two.",
                        graph.pairs.len()
                    )
                })
            }
        }
    }

    fn attempt(
        &self,
        annealer: Option<&ShapeAnnealer>,
        context: &Context,
    ) -> Option<(GeneratedPuzzle, Option<Tier>)> {
        let mut rng = context.rng();
        let scattered = match &self.recipe.source {
            BoardSource::Shaped(rules) if rules.symmetry == Symmetry::None => Some(rules),
            _ => None,
        };
        if let (Some(rules), Method::Random) = (scattered, self.method) {
            let mut tries = (0..RESTARTS).take_while(|_| context.watch.ensure_running().is_ok());
            return tries.find_map(|_| {
                let (board, cover) = scatter::filled(rules, &self.recipe, &mut rng)?;
                let to_fill = BoardToFill::new(&board, &self.recipe);
                let draft = to_fill.draft_of(&cover)?;
                Scorer::new(&to_fill, self, &context.watch)
                    .accepts(&draft)
                    .then(|| self.prove(&to_fill, &draft, context))?
            });
        }
        let shape = match (&self.recipe.source, scattered) {
            (BoardSource::Given(board), _) => Some(board.clone()),
            (_, Some(rules)) => scatter::shape(rules, &mut rng).filter(|shape| {
                let own = self.rules_of_shape();
                own.is_none_or(|own| matches!(own.fault(shape, &context.limits()), Ok(None)))
            }),
            _ => None,
        };
        let to_fill =
            BoardToFill::new(&shape.or_else(|| annealer?.attempt(context))?, &self.recipe);
        let scoring = match self.recipe.rules.is_empty() {
            true => None,
            false => Some(steering::scoring(&self.recipe, &to_fill, &context.limits())?),
        };
        let mut scorer = Scorer::new(&to_fill, self, &context.watch);
        let draft = match self.method {
            Method::Directed => {
                let draft = to_fill.random_draft(&mut rng)?;
                scorer.steering = scoring.as_ref().map(|scoring| Steering::new(scoring, &draft));
                anneal::anneal(draft, &mut scorer, &mut rng, &context.watch)
            }
            Method::Random => {
                let tries = (0..RESTARTS).take_while(|_| context.watch.ensure_running().is_ok());
                tries
                    .map_while(|_| to_fill.random_draft(&mut rng))
                    .find(|draft| scorer.accepts(draft))
            }
        };
        self.prove(&to_fill, &draft?, context)
    }

    fn prove(
        &self,
        to_fill: &BoardToFill,
        draft: &Draft,
        context: &Context,
    ) -> Option<(GeneratedPuzzle, Option<Tier>)> {
        let (puzzle, cover) = to_fill.puzzle(draft);
        self.recipe.fault(&puzzle).is_none().then_some(())?;
        let no_other = search::another(&puzzle, &cover, context).ok()?.err()?;
        let tier = explain(&puzzle, false, &context.watch).ok()?.tier;
        Some((GeneratedPuzzle { puzzle, cover, no_other }, tier))
    }
}
