//! Counting shapes by a search tree.
//!
//! The tree has each shape in each of its positions, with its first cell at the origin. Where any
//! shape will do, Burnside's lemma gives the number of classes: it is the mean, over the turns, of
//! the positions that a turn leaves as they are. Otherwise each class is judged in its least position.

mod growth;
mod region;

use growth::Seed;
use itertools::iproduct;
use region::{Region, orbit_of};

use super::{OwnRules, Problem, ShapeRules};
use crate::grid::{Board, Cell, Lattice, Turn};
use crate::limits::Limits;
use crate::proof::tree::{self, Counted, Enumerator, Leaf, Plan, Shown, Sums};
use crate::proof::{Checker, Rejection, reject, require};

pub const METHOD: &str = "shapes/1";
pub const MOST_CELLS: usize = 40;

pub struct ShapeTree<'a> {
    rules: &'a ShapeRules,
    own: Option<OwnRules>,
    /// One for each cell that can come first: a triangle may point up or down.
    regions: Vec<Region>,
    /// Whether it looks at each shape, and so counts classes.
    judges: bool,
}

#[derive(Clone)]
pub enum Part {
    /// The shapes that grow from a seed, in the region of this number.
    Growing(usize, Seed),
    /// Those that start at `first`, and that the move leaves as they are.
    Unchanged { first: Cell, by: Move },
}

/// A turn about the origin, and then a shift by so many rows and columns.
#[derive(Clone, Copy)]
pub struct Move(Turn, i32, i32);

pub(crate) fn count(
    problem: &Problem,
    plan: &Plan,
    checker: &mut Checker,
) -> Result<Counted, Rejection> {
    let Problem::Count(rules) = problem else { reject!("only a count has a search tree") };
    let shapes = ShapeTree::new(rules, plan)?;
    let (counts, mut kept) =
        tree::count_leaves(&shapes, plan.depth, checker.showing.most(), checker)?;
    // The shapes that a turn leaves as they are have leaves of their own.
    let other_turns = if shapes.judges { 0 } else { rules.lattice.turns().len() - 1 };
    let sums = Sums { counts, unchanged: vec![Some(0); other_turns] };
    let number = sums.classes();
    if !shapes.judges {
        let judging = ShapeTree { judges: true, ..shapes };
        kept = tree::first_solutions(&judging, plan.depth, checker.showing.of(number), checker)?;
    }
    kept.truncate(checker.showing.of(number));
    checker.shown.extend(kept.into_iter().map(Shown::Board));
    let which = rules.in_words() + if number > 0 { ", up to turning and mirroring" } else { "" };
    tree::conclusion(sums, "shape", &which)
}

impl Move {
    fn of(self, cell: Cell) -> Cell {
        self.0.about_origin(cell).step(self.1, self.2)
    }
}

impl ShapeRules {
    /// Whether any connected shape of the right size will do.
    pub fn allows_any(&self) -> bool {
        let any = ShapeRules { lattice: self.lattice, cells: self.cells, ..ShapeRules::default() };
        *self == any
    }
}

impl<'a> ShapeTree<'a> {
    pub fn new(rules: &'a ShapeRules, plan: &Plan) -> Result<Self, Rejection> {
        rules.within_limits().map_err(Rejection::Wrong)?;
        plan.check(METHOD, &[])?;
        require!(rules.cells <= MOST_CELLS, "{METHOD} is for at most {MOST_CELLS} cells");
        require!(rules.template.is_none(), "a tree says nothing about templates");
        let firsts = if rules.lattice == Lattice::Triangle { 2 } else { 1 };
        let region =
            |column| Region::new(rules.lattice, rules.cells, Cell::new(0, column), |it| it);
        let (own, regions) = (rules.own_rules()?, (0..firsts).map(region).collect());
        Ok(ShapeTree { rules, own, regions, judges: !rules.allows_any() })
    }

    /// A shape that a turn leaves as it is has just one shift to go with that. It takes the first
    /// cell to one of the shape's.
    fn unchanged_parts(&self, region: &Region) -> Vec<Part> {
        let (lattice, first, mut parts) = (self.rules.lattice, region.orbits[0][0], Vec::new());
        for (&turn, to) in iproduct!(&lattice.turns()[1..], &region.orbits) {
            let from = turn.about_origin(first);
            let by = Move(turn, to[0].row - from.row, to[0].column - from.column);
            if lattice.allows_shift(by.1, by.2)
                && orbit_of(first, (lattice, self.rules.cells, first), |it| by.of(it)).is_some()
            {
                parts.push(Part::Unchanged { first, by });
            }
        }
        parts
    }

    /// The shape in a position that obeys the rules, if it is in its least position and has one.
    fn judged(
        &self,
        region: &Region,
        chosen: &[u16],
        limits: &Limits,
    ) -> Result<Option<Board>, Rejection> {
        if self.rules.pairs.is_some() {
            let beside = chosen.iter().flat_map(|&cell| &region.beside[usize::from(cell)]);
            let pairs = beside.filter(|other| chosen.contains(other)).count() / 2;
            if !self.rules.pair_range().contains(&pairs) {
                return Ok(None);
            }
        }
        let cells: Vec<Cell> = chosen.iter().map(|&it| region.orbits[usize::from(it)][0]).collect();
        let (lattice, turns) = (self.rules.lattice, self.rules.lattice.turns());
        let own = position(&cells, turns[0]);
        if turns[1..].iter().any(|&turn| position(&cells, turn) < own) {
            return Ok(None);
        }
        let shape = Board::of_cells(lattice, cells);
        // No turn changes what the plain rules say.
        if !self.rules.allows_any() && self.rules.plain_fault(&shape).is_some() {
            return Ok(None);
        }
        let Some(own_rules) = &self.own else { return Ok(Some(shape)) };
        for image in shape.images() {
            limits.ensure_running()?;
            if own_rules.fault(&image, limits)?.is_none() {
                return Ok(Some(image));
            }
        }
        Ok(None)
    }
}

/// The turned cells, as seen from the first of them. For triangles, also which way that points.
fn position(cells: &[Cell], turn: Turn) -> (Vec<Cell>, bool) {
    let mut turned: Vec<Cell> = cells.iter().map(|&cell| turn.about_origin(cell)).collect();
    turned.sort_unstable();
    let first = turned[0];
    turned.iter_mut().for_each(|cell| *cell = cell.step(-first.row, -first.column));
    (turned, turn.lattice().allows_shift(first.row, first.column))
}

impl Enumerator for ShapeTree<'_> {
    type Node = Part;
    type Solution = Board;

    fn roots(&self) -> Vec<Part> {
        let growing = (0..self.regions.len()).map(|number| Part::Growing(number, Seed::first()));
        let regions = self.regions.iter().filter(|_| !self.judges);
        growing.chain(regions.flat_map(|region| self.unchanged_parts(region))).collect()
    }

    fn branches(&self, part: &Part) -> Option<Vec<Part>> {
        let Part::Growing(number, seed) = part else { return None };
        let branches = || seed.branches(&self.regions[*number]).into_iter();
        let is_split = seed.chosen.len() < self.rules.cells;
        is_split.then(|| branches().map(|seed| Part::Growing(*number, seed)).collect())
    }

    fn count(&self, part: &Part, leaf: &mut Leaf<Board>) -> Result<(), Rejection> {
        let ShapeRules { lattice, cells, .. } = *self.rules;
        match part {
            Part::Growing(number, seed) if self.judges => {
                let region = &self.regions[*number];
                seed.grow(region, cells - seed.chosen.len(), leaf, |chosen, leaf| {
                    if let Some(shape) = self.judged(region, chosen, &leaf.limits)? {
                        leaf.add(|| shape);
                    }
                    Ok(())
                })
            }
            Part::Growing(number, seed) => {
                seed.count(&self.regions[*number], cells - seed.chosen.len(), leaf)
            }
            &Part::Unchanged { first, by } => {
                let (region, mut reached) =
                    (Region::new(lattice, cells, first, |it| by.of(it)), vec![]);
                Seed::first().grow(&region, cells, leaf, |chosen, leaf| {
                    leaf.count += u64::from(region.is_one_piece(chosen, &mut reached));
                    Ok(())
                })
            }
        }
    }
}
