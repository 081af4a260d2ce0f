//! Choosing a solution for a draft: a random one, which is then changed a little at a time until
//! it is as full as the genre's look asks.

use fastrand::Rng;
use gridproof_check::grid::Cell;
use gridproof_check::model::Lit;
use gridproof_check::rules::tree::{Expression, Rule};
use gridproof_check::rules::{Instance, Partial};
use itertools::Itertools;

use super::draft::{Draft, Filling, Maker, is_near};
use super::plan::{Placing, Plan, USUAL_FILL};
use crate::base::watch::Stop;
use crate::engine::solvers::Trial;
use crate::problems::puzzle::search::boards::{Boards, with_boards};
use crate::problems::puzzle::{Demands, Task};

/// For the first solution of a draft, and for a change to a few cells of it.
const CONFLICTS: i32 = 3000;
const CONFLICTS_NEARBY: i32 = 100;
/// How often the part of a solution that is to stay may shrink.
const WIDENINGS: usize = 3;

/// What is asked of a new solution.
#[derive(Clone, Copy)]
pub enum Wish<'a> {
    Any,
    Shapely,
    /// It differs from this one only so near to a cell.
    Like(&'a Filling, Cell, u32),
}

struct Chooser<'a> {
    instance: &'a Instance,
    plan: &'a Plan,
    /// Of each variable's place.
    cells: Vec<Vec<Cell>>,
    rng: &'a mut Rng,
}

impl Maker<'_> {
    /// It need not obey the rules about clues that follow the solution.
    pub fn solution(&mut self, draft: &Draft, wish: Wish) -> Result<Option<Filling>, Stop> {
        let Some(instance) = &self.instance(&self.plan.with_looks, draft)? else { return Ok(None) };
        let following = self.plan.clues.iter().filter(|it| it.placing == Some(Placing::Follows));
        let following = following.flat_map(|style| style.layers.clone()).collect_vec();
        let mut demands = Demands::of(instance, &Task::Check);
        demands.rules.retain(|&rule| !reads(&instance.rules.rules[rule], &following));
        let cells = instance.variables.iter().map(|it| it.place.cells()).collect();
        let context = &self.context.round(self.rng.usize(..));
        let mut chooser = Chooser { instance, plan: self.plan, cells, rng: &mut self.rng };
        // Clues that follow a solution have a symmetry only if it has. And where regions are all
        // that is given, any image of the solution is one too.
        let is_symmetric = !following.is_empty() || self.plan.clues.is_empty();
        let board = with_boards(&demands, context, |boards| {
            chooser.restrict(boards, is_symmetric);
            chooser.choose(boards, wish)
        })?;
        Ok(board.map(|board| Filling::of(instance, &board)))
    }
}

fn reads(rule: &Rule, clues: &[usize]) -> bool {
    let is_of_clue = |part: &Expression| match part {
        Expression::HasClue(_) => true,
        Expression::Value(layer, _) | Expression::HasValue(layer, _) => clues.contains(layer),
        _ => false,
    };
    !clues.is_empty() && rule.has(is_of_clue)
}

impl Chooser<'_> {
    fn restrict(&self, boards: &mut Boards, is_symmetric: bool) {
        let (instance, has, size) = (self.instance, boards.has, self.plan.size);
        for style in &self.plan.unknowns {
            for variable in instance.layers[style.layer].variables.clone() {
                let literals = instance.values_of(variable).iter().zip(&has[variable]);
                for (_, &unwanted) in literals.filter(|(value, _)| !style.values.contains(value)) {
                    boards.trials.add(&[!unwanted]);
                }
                for turn in self.plan.turns[1..].iter().filter(|_| is_symmetric) {
                    let place =
                        instance.variables[variable].place.moved(&|it| turn.of_cell(it, size));
                    let image = instance.variable_at(style.layer, &place);
                    for (&one, &other) in
                        has[variable].iter().zip(image.map_or(&[][..], |it| &has[it]))
                    {
                        boards.trials.add(&[!one, other]);
                    }
                }
            }
        }
    }

    fn choose(
        &mut self,
        boards: &mut Boards,
        wish: Wish,
    ) -> Result<Option<Vec<Option<i64>>>, Stop> {
        let all = Vec::from_iter(0..self.cells.len());
        self.prefer_random(boards, &all);
        let first = match wish {
            Wish::Like(filling, cell, reach) => {
                self.like(boards, &filling.board(self.instance), cell, reach)?
            }
            _ => found(boards.find(&[], CONFLICTS.max(self.plan.size.area().pow(2) as i32 / 4))?),
        };
        let Some(mut board) = first else { return Ok(None) };
        let (among, steps) = match wish {
            Wish::Any => return Ok(Some(board)),
            Wish::Shapely => (all, 2 * self.plan.size.area()),
            Wish::Like(_, cell, reach) => (self.near(cell, reach), 6),
        };
        for _ in 0..steps {
            let gap = self.gap(&board);
            if gap == 0 {
                break;
            } else if let Some(changed) = self.changed(boards, &board, &among)?
                && self.gap(&changed) <= gap
            {
                board = changed;
            }
        }
        let is_fit = match wish {
            Wish::Like(old, ..) => {
                self.gap(&board) <= self.gap(&old.board(self.instance)).max(board.len() / 25) + 1
            }
            _ => true,
        };
        Ok((is_fit && board.iter().any(|value| *value != Some(0))).then_some(board))
    }

    fn like(
        &mut self,
        boards: &mut Boards,
        old: &Partial,
        cell: Cell,
        reach: u32,
    ) -> Result<Option<Vec<Option<i64>>>, Stop> {
        let mut kept = self.outside(boards, old, &self.near(cell, reach));
        for _ in 0..=WIDENINGS {
            match boards.find(&kept, CONFLICTS)? {
                Trial::Clash(culprits) if !culprits.is_empty() => {
                    kept.retain(|it| !culprits.contains(it))
                }
                other => return Ok(found(other)),
            }
        }
        Ok(None)
    }

    /// The board with another value for one of these variables, and any for those round it.
    fn changed(
        &mut self,
        boards: &mut Boards,
        board: &Partial,
        among: &[usize],
    ) -> Result<Option<Vec<Option<i64>>>, Stop> {
        let mut shuffled = among.to_vec();
        self.rng.shuffle(&mut shuffled);
        let is_wrong_way = |&&at: &&usize| {
            let layer = self.instance.variables[at].layer;
            self.excess(layer, board).signum() == if board[at] == Some(0) { -1 } else { 1 }
        };
        let Some(&variable) = shuffled.iter().find(is_wrong_way) else { return Ok(None) };
        let Some(&cell) = self.rng.choice(&self.cells[variable]) else { return Ok(None) };
        let reach = self.rng.u32(1..=2);
        let free = self.near(cell, reach);
        self.prefer_random(boards, &free);
        let mut supposed = self.outside(boards, board, &free);
        supposed.extend(self.literal(boards, variable, board[variable]).map(|it| !it));
        Ok(found(boards.find(&supposed, CONFLICTS_NEARBY)?))
    }

    fn near(&self, cell: Cell, reach: u32) -> Vec<usize> {
        self.cells.iter().positions(|cells| is_near(cells, cell, reach)).collect()
    }

    fn outside(&self, boards: &Boards, board: &Partial, free: &[usize]) -> Vec<Lit> {
        let kept = (0..board.len()).filter(|it| free.binary_search(it).is_err());
        kept.filter_map(|it| self.literal(boards, it, board[it])).collect()
    }

    fn literal(&self, boards: &Boards, variable: usize, value: Option<i64>) -> Option<Lit> {
        let position =
            self.instance.values_of(variable).iter().position(|&it| Some(it) == value)?;
        Some(boards.has[variable][position])
    }

    fn prefer_random(&mut self, boards: &mut Boards, variables: &[usize]) {
        let mut literals = Vec::new();
        for &variable in variables {
            let layer = self.instance.variables[variable].layer;
            let style = self.plan.unknowns.iter().find(|it| it.layer == layer);
            let values = style.map_or(self.instance.values_of(variable), |it| &it.values);
            let is_empty = values.contains(&0)
                && self.rng.usize(..100) >= self.share(layer).unwrap_or(USUAL_FILL);
            let others = values.iter().copied().filter(|&it| it != 0).collect_vec();
            let value = self.rng.choice(others).filter(|_| !is_empty).unwrap_or(0);
            let both = self.instance.values_of(variable).iter().zip(&boards.has[variable]);
            literals.extend(both.map(|(&it, has)| has.is(it == value)));
        }
        boards.trials.prefer(&literals);
    }

    fn share(&self, layer: usize) -> Option<usize> {
        self.plan.unknowns.iter().find(|it| it.layer == layer)?.fills
    }

    fn filled(&self, layer: usize, board: &Partial) -> (usize, usize) {
        let values = &board[self.instance.layers[layer].variables.clone()];
        (values.iter().filter(|value| **value != Some(0)).count(), values.len())
    }

    /// How many more places of a layer are filled than should be.
    fn excess(&self, layer: usize, board: &Partial) -> isize {
        let (filled, all) = self.filled(layer, board);
        self.share(layer).map_or(0, |share| filled as isize - (share * all / 100) as isize)
    }

    fn gap(&self, board: &Partial) -> usize {
        self.plan.unknowns.iter().map(|it| self.excess(it.layer, board).unsigned_abs()).sum()
    }
}

fn found<T>(trial: Trial<T>) -> Option<T> {
    if let Trial::Possible(board) = trial { Some(board) } else { None }
}
