//! A puzzle's grade, and the steps of its solution in words.

use gridproof_check::grid::{Cell, Graph, Tile};
use itertools::Itertools;
use serde::Serialize;

use super::{Candidates, Deduction, Step, Tier};
use crate::base::watch::{Stop, Watch};
use crate::base::words::listed;
use crate::problems::domino::Puzzle;
use crate::problems::domino::search::Deal;

#[derive(Debug, Clone)]
pub struct Explanation {
    /// The hardest tier needed, if the rules solve the puzzle.
    pub tier: Option<Tier>,
    pub steps: Vec<ExplainedStep>,
    /// Where the steps leave things, if they do not solve the puzzle.
    pub ending: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct ExplainedStep {
    pub rule: Deduction,
    pub tier: Tier,
    pub text: String,
    /// The pairs that the step lays a tile on, or rules out.
    lays: Vec<[Cell; 2]>,
    rules_out: Vec<[Cell; 2]>,
}

pub fn explain(puzzle: &Puzzle, with_steps: bool, watch: &Watch) -> Result<Explanation, Stop> {
    let graph = Graph::of(&puzzle.board);
    let (deal, tiles) = Deal::of(puzzle, &graph);
    let mut candidates = Candidates::new(&graph, &deal, watch);
    candidates.steps = with_steps.then(Vec::new);
    let is_solved = candidates.deduce(Tier::Extreme);
    if !is_solved && candidates.is_stopped() {
        watch.ensure_running()?;
    }
    let ending = match candidates.dead_end() {
        _ if is_solved => None,
        None => Some("The named rules get no further.".into()),
        Some(item) => Some(match graph.cells.get(item) {
            Some(cell) => format!("Now no tile fits on {cell}."),
            None => format!("Now tile {} has no place.", tiles[item - graph.cells.len()]),
        }),
    };
    let steps =
        candidates.steps.iter().flatten().map(|step| explained(step, &graph, &tiles)).collect();
    Ok(Explanation { tier: is_solved.then_some(candidates.hardest), steps, ending })
}

fn explained(step: &Step, graph: &Graph, tiles: &[Tile]) -> ExplainedStep {
    let pairs = step.pairs.iter().sorted().map(|&pair| graph.cells_of(pair)).collect_vec();
    let places = listed(pairs.iter().map(|[a, b]| format!("{a}-{b}")));
    let cell = |at: usize| graph.cells[step.cells[at]];
    let cells = listed(step.cells.iter().map(|&cell| graph.cells[cell]));
    let tiles = listed(step.tiles.iter().map(|&tile| tiles[tile]).sorted());
    let why = match step.rule {
        Deduction::OnlyPlace => format!("Only place: {tiles} has no place to spare"),
        Deduction::OnlyOption => format!("Only option: nothing but {tiles} fits on {cells}"),
        Deduction::ClaimedTile => format!("Claimed tile: every way to cover {cells} uses {tiles}"),
        Deduction::Crowding => format!("Crowding: {tiles} must keep a place"),
        Deduction::Stranding => format!("Stranding: {cells} must keep a neighbour to lie with"),
        Deduction::Duplicate if step.cells.len() == 1 => {
            format!("Duplicate: {cells} would need a second {tiles}")
        }
        Deduction::Duplicate => format!("Duplicate: {cells} would each need {tiles}"),
        Deduction::Parity => "Parity: an odd number of cells would be cut off".into(),
        Deduction::Set => format!("Set: {cells} can use only {tiles}, and need them all"),
        Deduction::SetWithDouble => {
            format!(
                "Set with a double: {cells} can use only {tiles}, and need them all \
                 and both ends of the double"
            )
        }
        Deduction::DoubleInSet => {
            format!("Double in a set: {cells} have too few tiles without {tiles}")
        }
        Deduction::ChainRepeats => {
            format!("Forcing chain: these stand or fall together, and would repeat {tiles}")
        }
        Deduction::ChainStrands => format!(
            "Forcing chain: these stand or fall together, and would leave no tile for {cells}"
        ),
        Deduction::EitherChain => format!(
            "Forcing chain: {tiles} lies on {}-{} in one case and on {}-{} in the other",
            cell(0),
            cell(1),
            cell(2),
            cell(3)
        ),
    };
    let (rule, tier) = (step.rule, step.rule.tier());
    if tier == Tier::Trivial {
        ExplainedStep {
            rule,
            tier,
            text: format!("{why}. Lay it on {places}."),
            lays: pairs,
            rules_out: vec![],
        }
    } else {
        ExplainedStep {
            rule,
            tier,
            text: format!("{why}. Rule out {places}."),
            lays: vec![],
            rules_out: pairs,
        }
    }
}
