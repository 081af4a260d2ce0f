//! The places that deductions have not yet ruled out.

use gridproof_check::grid::{Cell, Graph};

use super::{Deduction, Step, Tier};
use crate::base::watch::Watch;
use crate::problems::domino::search::Deal;

/// With more cells, deductions may take long enough to matter to a time limit.
const QUICK_CELLS: usize = 100;

/// Short lists that only shrink, stored end to end.
struct Lists {
    entries: Vec<u16>,
    /// Each list's start and length.
    spans: Vec<(usize, usize)>,
}

impl Lists {
    fn new(lists: usize, members: impl Iterator<Item = (usize, u16)> + Clone) -> Self {
        let mut spans = vec![(0, 0); lists];
        members.clone().for_each(|(list, _)| spans[list].1 += 1);
        let mut total = 0;
        for span in &mut spans {
            (*span, total) = ((total, 0), total + span.1);
        }
        let mut entries = vec![0; total];
        for (list, member) in members {
            entries[spans[list].0 + spans[list].1] = member;
            spans[list].1 += 1;
        }
        Lists { entries, spans }
    }

    fn get(&self, list: usize) -> &[u16] {
        let (start, length) = self.spans[list];
        &self.entries[start..start + length]
    }

    fn remove(&mut self, list: usize, member: u16) {
        if let Some(at) = self.get(list).iter().position(|&other| other == member) {
            let (start, length) = &mut self.spans[list];
            *length -= 1;
            self.entries.swap(*start + at, *start + *length);
        }
    }
}

pub struct Candidates<'a> {
    pub graph: &'a Graph,
    pub deal: &'a Deal,
    watch: &'a Watch,
    /// How many sides a cell has.
    pub sides: usize,
    /// Neighbours always differ in colour, so no three cells all touch.
    pub has_colours: bool,
    /// The open pairs of each cell, and then of each tile.
    open: Lists,
    /// How many more tiles each cell, and then each tile, needs.
    needs: Vec<u16>,
    is_open: Vec<bool>,
    pub laid: Vec<usize>,
    pub hardest: Tier,
    /// The steps so far, if they are being kept.
    pub steps: Option<Vec<Step>>,
    /// Room for the duplicate rule's list of cells, each with the tile that it would need.
    pub needy: Vec<(usize, usize)>,
}

impl<'a> Candidates<'a> {
    pub fn new(graph: &'a Graph, deal: &'a Deal, watch: &'a Watch) -> Self {
        let cells = graph.cells.len();
        let places = deal.tile_of.iter().zip(&graph.pairs).zip(0..);
        let members = places.filter_map(|((tile, &[a, b]), pair)| {
            tile.map(|tile| [(a, pair), (b, pair), (cells + usize::from(tile), pair)])
        });
        Candidates {
            graph,
            deal,
            watch,
            sides: graph.lattice.sides(),
            has_colours: graph.lattice.is_black(Cell::new(0, 0)).is_some(),
            open: Lists::new(cells + deal.copies.len(), members.flatten()),
            needs: std::iter::repeat_n(1, cells).chain(deal.copies.iter().copied()).collect(),
            is_open: deal.tile_of.iter().map(Option::is_some).collect(),
            laid: Vec::new(),
            hardest: Tier::Trivial,
            steps: None,
            needy: Vec::new(),
        }
    }

    /// Once this is true, deductions end early, and what is left open means nothing.
    pub fn is_stopped(&self) -> bool {
        self.graph.cells.len() > QUICK_CELLS && self.watch.ensure_running().is_err()
    }

    pub fn tiles(&self) -> usize {
        self.deal.copies.len()
    }

    pub fn symbols(&self) -> usize {
        self.deal.symbol.iter().max().map_or(0, |&last| usize::from(last) + 1)
    }

    /// The open pairs that a cell is in. A covered cell has none.
    pub fn options(&self, cell: usize) -> &[u16] {
        self.open.get(cell)
    }

    pub fn places(&self, tile: usize) -> &[u16] {
        self.open.get(self.graph.cells.len() + tile)
    }

    /// The copies of a tile that are not yet laid.
    pub fn left(&self, tile: usize) -> usize {
        self.needs[self.graph.cells.len() + tile].into()
    }

    pub fn tile(&self, pair: u16) -> usize {
        self.deal.tile_of[usize::from(pair)].map_or(0, usize::from)
    }

    pub fn ends(&self, pair: u16) -> [usize; 2] {
        self.graph.pairs[usize::from(pair)]
    }

    pub fn other_end(&self, pair: u16, cell: usize) -> usize {
        let [a, b] = self.ends(pair);
        a + b - cell
    }

    /// The open pair that joins two cells.
    pub fn link(&self, cell: usize, other: usize) -> Option<u16> {
        self.options(cell).iter().copied().find(|&pair| self.other_end(pair, cell) == other)
    }

    pub fn is_open(&self, pair: usize) -> bool {
        self.is_open[pair]
    }

    pub fn is_solved(&self) -> bool {
        self.needs.iter().all(|&needs| needs == 0)
    }

    /// A cell, or a tile numbered after the cells, that has too few places left.
    pub fn dead_end(&self) -> Option<usize> {
        self.needs.iter().zip(&self.open.spans).position(|(&needs, span)| span.1 < needs.into())
    }

    pub fn is_broken(&self) -> bool {
        self.dead_end().is_some()
    }

    fn items(&self, pair: u16) -> [usize; 3] {
        let [a, b] = self.ends(pair);
        [a, b, self.graph.cells.len() + self.tile(pair)]
    }

    fn close(&mut self, pair: u16) {
        self.is_open[usize::from(pair)] = false;
        self.items(pair).into_iter().for_each(|item| self.open.remove(item, pair));
    }

    pub fn lay(&mut self, rule: Deduction, cells: &[usize], pair: u16) -> bool {
        self.record(rule, cells, &[self.tile(pair)], &[pair]);
        for item in self.items(pair) {
            self.needs[item] -= 1;
            while let (0, Some(&other)) = (self.needs[item], self.open.get(item).last()) {
                self.close(other);
            }
        }
        self.laid.push(pair.into());
        true
    }

    /// Rules the pairs out. Returns whether there were any.
    pub fn strike(
        &mut self,
        rule: Deduction,
        cells: &[usize],
        tiles: &[usize],
        pairs: &[u16],
    ) -> bool {
        if !pairs.is_empty() {
            self.record(rule, cells, tiles, pairs);
            pairs.iter().for_each(|&pair| self.close(pair));
        }
        !pairs.is_empty()
    }

    fn record(&mut self, rule: Deduction, cells: &[usize], tiles: &[usize], pairs: &[u16]) {
        self.hardest = self.hardest.max(rule.tier());
        if let Some(steps) = &mut self.steps {
            let pairs = pairs.iter().map(|&pair| pair.into()).collect();
            steps.push(Step { rule, cells: cells.to_vec(), tiles: tiles.to_vec(), pairs });
        }
    }
}
