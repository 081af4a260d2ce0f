//! Fresh starts for local search. A cover or tetrominoes are planted first and then kept.

use fastrand::Rng;
use itertools::Itertools;

use super::flips::Flips;
use super::guide::Steering;
use super::unique;
use super::walk::Walk;
use crate::base::watch::Limits;
use crate::engine::matching;
use crate::engine::solvers::Context;
use crate::problems::layout::Layout;
use crate::problems::layout::encode::tetrominoes;
use crate::problems::layout::rules::{CoverRule, NumberedRules};

/// Steps in one attempt, for each cell that may change.
const STEPS: usize = 150;

/// Needs a board that the simple counting arguments have let pass.
pub struct Planter<'a> {
    numbered: &'a NumberedRules<'a>,
    /// The cells and the three pairs of each tetromino, if tetrominoes are wanted.
    tetrominoes: Vec<(Vec<usize>, Vec<usize>)>,
    steering: Option<Steering>,
}

impl<'a> Planter<'a> {
    pub fn new(numbered: &'a NumberedRules<'a>, limits: &Limits) -> Self {
        let graph = &numbered.graph;
        let all =
            if numbered.rules.set.tetromino { tetrominoes(graph) } else { Default::default() };
        let with_pairs = all.into_iter().map(|cells| {
            let pairs = cells
                .iter()
                .flat_map(|&cell| &graph.pairs_at[cell])
                .copied()
                .duplicates()
                .collect_vec();
            (cells, pairs)
        });
        Planter {
            numbered,
            tetrominoes: with_pairs.filter(|(_, pairs)| pairs.len() == 3).collect(),
            steering: numbered
                .instance
                .as_ref()
                .and_then(|instance| Steering::new(instance, &numbered.given_values(), limits)),
        }
    }

    /// The more cells are blank, the less a solver can do, so the longer local search should try.
    pub fn patience(&self) -> usize {
        let blank = self.numbered.given.iter().filter(|given| given.is_none()).count();
        let set = &self.numbered.rules.set;
        let plantings = if set.tetromino || set.cover.is_some() { 20 } else { 1 };
        plantings * (8 + blank.pow(3) / 1000)
    }

    pub fn attempt(&self, context: &Context) -> Option<Layout> {
        let (numbered, mut rng) = (self.numbered, context.rng());
        let mut cover = Vec::new();
        if numbered.rules.set.cover.is_some() {
            cover = matching::random_tiling(&numbered.graph, &mut rng)
                .get(..numbered.rules.set.tiles())?
                .to_vec();
            cover.sort_unstable();
        }
        let mut fixed = numbered.given.clone();
        if numbered.rules.set.tetromino {
            self.plant_tetrominoes(&mut fixed, &cover, &mut rng, context)?;
        }
        let free = fixed.iter().positions(Option::is_none).collect_vec();
        let is_unique = numbered.rules.set.cover == Some(CoverRule::Unique);
        let balance = |start: Vec<u8>, rng: &mut Rng| {
            let (free, steps) = (free.clone(), STEPS * (free.len() + 1));
            let flips = is_unique.then(|| Flips::new(numbered, &start, &cover));
            Walk {
                numbered,
                start,
                free,
                cover: &cover,
                flips,
                change_cost: None,
                steering: self.steering.as_ref(),
                steps,
                watch: &context.watch,
            }
            .run(rng)
        };
        let mut symbols = balance(fill_at_random(numbered, &fixed, &mut rng)?, &mut rng)?;
        if is_unique {
            symbols =
                unique::remove_other_covers(numbered, symbols, (&free, &cover), &mut rng, balance)?;
        }
        let cover = cover.iter().map(|&pair| numbered.graph.cells_of(pair)).collect();
        unique::prove(Layout::new(numbered.board_of(&symbols), cover), numbered, context).ok()?.ok()
    }

    fn plant_tetrominoes(
        &self,
        fixed: &mut [Option<usize>],
        cover: &[usize],
        rng: &mut Rng,
        context: &Context,
    ) -> Option<()> {
        let (numbered, neighbours) = (self.numbered, &self.numbered.graph.neighbours);
        let share = numbered.share()?;
        let mut symbols = (0..numbered.alphabet.len()).collect_vec();
        rng.shuffle(&mut symbols);
        for symbol in symbols {
            context.watch.ensure_running().ok()?;
            let own = fixed.iter().positions(|has| *has == Some(symbol)).collect_vec();
            let suits = |(cells, pairs): &&(Vec<usize>, Vec<usize>)| {
                let touches = |cell: &usize| {
                    neighbours[*cell]
                        .iter()
                        .any(|other| fixed[*other] == Some(symbol) || cells.contains(other))
                };
                let is_laid = |pair: &&usize| cover.binary_search(pair).is_ok();
                let mut apart = own.iter().filter(|cell| !cells.contains(cell));
                cells.iter().all(|&cell| fixed[cell].is_none_or(|has| has == symbol))
                    && apart.clone().count() + 4 <= share
                    && !apart.any(touches)
                    // The double is laid once.
                    && (cover.is_empty() || pairs.iter().filter(is_laid).count() == 1)
            };
            let (cells, _) = rng.choice(self.tetrominoes.iter().filter(suits).collect_vec())?;
            cells.iter().for_each(|&cell| fixed[cell] = Some(symbol));
        }
        Some(())
    }
}

/// Fills the cells that are not fixed at random, so that each symbol has its share.
pub fn fill_at_random(
    numbered: &NumberedRules,
    fixed: &[Option<usize>],
    rng: &mut Rng,
) -> Option<Vec<u8>> {
    let mut left = vec![numbered.share()?; numbered.alphabet.len()];
    for &symbol in fixed.iter().flatten() {
        left[symbol] = left.get(symbol)?.checked_sub(1)?;
    }
    let mut bag = left
        .iter()
        .enumerate()
        .flat_map(|(symbol, &cells)| std::iter::repeat_n(symbol, cells))
        .collect_vec();
    rng.shuffle(&mut bag);
    fixed.iter().map(|fixed| fixed.or_else(|| bag.pop()).map(|symbol| symbol as u8)).collect()
}

#[cfg(test)]
mod tests {
    use gridproof_check::grid::Board;
    use gridproof_check::rules::RuleFiles;

    use super::*;
    use crate::engine::solvers::Solver;
    use crate::engine::solvers::testing::context;
    use crate::problems::layout::faults::faults;
    use crate::problems::layout::judge::Judge;
    use crate::problems::layout::tests::rules;

    fn shape(file: &str, lattice: &str) -> Board {
        let rows = file.lines().filter(|line| !line.starts_with("//")).join("/");
        Board::of(&format!("{lattice}{rows}"))
    }

    /// Hardly any layout obeys these rules by chance.
    #[test]
    fn the_walk_ends_only_on_layouts_that_obey_the_rules() {
        let diamond = shape(include_str!("../../../../instances/boards/diamond.txt"), "");
        let square = shape(include_str!("../../../../instances/boards/square-56.txt"), "");
        let hexagons = shape(include_str!("../../../../instances/boards/hex-56.txt"), "hex:");
        let apart = include_str!("../../../../models/rules/doubles-apart.rules");
        let turned = include_str!("../../../../models/rules/same-when-turned.rules");
        let spread = include_str!("../../../../models/rules/spread.rules");
        let groups =
            "rule \"it\" for every symbol s, some group of cells with symbol s has 4 cells";
        for (board, times, text, cover) in [
            (&diamond, 3, apart, None),
            (&diamond, 3, groups, None),
            (&square, 3, spread, Some(CoverRule::Any)),
            (&hexagons, 4, turned, None),
        ] {
            let mut rules = rules(board, 7, times);
            (rules.set.rules, rules.set.cover) = (RuleFiles::one("test", text), cover);
            let (limits, context) = (Limits::none(), context(Solver::Auto, 1));
            let numbered = NumberedRules::with_rules(&rules, &limits).unwrap();
            let planter = Planter::new(&numbered, &limits);
            let found = (0..30).find_map(|attempt| planter.attempt(&context.part(attempt)));
            let board = found.expect(text).board;
            assert!(faults(&board, &rules.set).is_empty(), "{text}");
            assert!(Judge::new(&numbered, &limits).allows(&numbered.numbers_of(&board)).unwrap());
        }
    }
}
