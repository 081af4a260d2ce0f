//! Exact cover by backtracking. An item is a cell or a tile, and each keeps count of its open places,
//! so that a step costs no more on a large board than on a small one.

use std::ops::ControlFlow;

use gridproof_check::grid::Graph;

use super::Deal;
use crate::base::watch::Watch;

/// On a board with fewer pairs, patience runs out soon enough for any time limit.
const MANY_PAIRS: usize = 256;
const NO_PLACE: u32 = u32::MAX;

/// Searches any number of deals on one shape.
pub struct Coverer<'a> {
    graph: &'a Graph,
    /// The cells, and then the tiles.
    items: Vec<Item>,
    /// By pair.
    places: Vec<Place>,
    /// The pairs that were closed, in order.
    closed: Vec<usize>,
    laid: Vec<usize>,
    /// Items that may have no choice left.
    pressed: Vec<usize>,
    watch: Option<&'a Watch>,
}

#[derive(Clone, Copy)]
struct Item {
    /// How many more tiles it can take.
    room: u16,
    /// Its open places.
    choices: u16,
    /// Its places are a list, in which each names the next.
    first: u32,
}

#[derive(Clone, Copy, Default)]
struct Place {
    is_open: bool,
    /// Its two cells and its tile, and for each of them the next place.
    items: [u32; 3],
    next: [u32; 3],
}

enum Next {
    Done,
    DeadEnd,
    Guess(usize),
}

impl<'a> Coverer<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let (items, closed, laid, pressed) = Default::default();
        let places = vec![Place::default(); graph.pairs.len()];
        Coverer { graph, items, places, closed, laid, pressed, watch: None }
    }

    /// Has a search break off when the watch stops.
    pub fn watched(self, watch: &'a Watch) -> Self {
        Coverer { watch: (self.places.len() >= MANY_PAIRS).then_some(watch), ..self }
    }

    /// Shows `found` the pairs of each way to lay the whole hand. Returns true if that was all of
    /// them, and false if it broke off or `patience` dead ends came in a row.
    pub fn search(
        &mut self,
        deal: &Deal,
        patience: usize,
        mut found: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> bool {
        self.start(deal);
        // On a board with cells to spare, a cell may stay bare.
        let tiles: usize = deal.copies.iter().map(|&copies| usize::from(copies)).sum();
        let cells = self.graph.cells.len();
        let first_item = if cells > 2 * tiles { cells } else { 0 };
        let (mut guesses, mut dead_ends) = (Vec::new(), 0);
        loop {
            if self.watch.is_some_and(|watch| watch.ensure_running().is_err()) {
                return false;
            }
            match self.settle(first_item) {
                Next::Guess(pair) => {
                    guesses.push((pair, self.closed.len(), self.laid.len()));
                    self.lay(pair);
                    continue;
                }
                Next::Done if found(&self.laid).is_break() => return false,
                Next::Done => dead_ends = 0,
                Next::DeadEnd if dead_ends == patience => return false,
                Next::DeadEnd => dead_ends += 1,
            }
            let Some((pair, closed, laid)) = guesses.pop() else { return true };
            self.undo(closed, laid);
            // The other case, in which no tile lies there.
            self.close(pair);
        }
    }

    fn start(&mut self, deal: &Deal) {
        let (cells, item) =
            (self.graph.cells.len(), |room| Item { room, choices: 0, first: NO_PLACE });
        self.items.clear();
        self.items.resize(cells, item(1));
        self.items.extend(deal.copies.iter().copied().map(item));
        for (pair, place) in self.places.iter_mut().enumerate().rev() {
            place.is_open = deal.tile_of[pair].is_some();
            let Some(tile) = deal.tile_of[pair] else { continue };
            let [one, other] = self.graph.pairs[pair];
            for (side, number) in [one, other, cells + usize::from(tile)].into_iter().enumerate() {
                let item = &mut self.items[number];
                (place.items[side], place.next[side]) = (number as u32, item.first);
                (item.first, item.choices) = (pair as u32, item.choices + 1);
            }
        }
        self.closed.clear();
        self.laid.clear();
        self.pressed.clear();
        let is_pressed = |&number: &usize| self.items[number].choices <= self.items[number].room;
        self.pressed.extend((0..self.items.len()).filter(is_pressed));
    }

    /// Lays every tile that is forced, and then names a place of what has the fewest choices.
    fn settle(&mut self, first_item: usize) -> Next {
        while let Some(number) = self.pressed.pop() {
            let Item { room, choices, .. } = self.items[number];
            if number < first_item || room == 0 {
                continue;
            } else if choices < room {
                return Next::DeadEnd;
            }
            self.lay(self.open_place(number));
        }
        let mut fewest = (u16::MAX, None);
        for (number, item) in self.items.iter().enumerate().skip(first_item) {
            if item.room > 0 && item.choices - item.room < fewest.0 {
                fewest = (item.choices - item.room, Some(number));
                if fewest.0 == 1 {
                    break;
                }
            }
        }
        fewest.1.map_or(Next::Done, |number| Next::Guess(self.open_place(number)))
    }

    fn after(&self, pair: u32, item: usize) -> u32 {
        let Place { items, next, .. } = &self.places[pair as usize];
        next[usize::from(items[1] as usize == item) + 2 * usize::from(items[2] as usize == item)]
    }

    /// Needs an item that has a choice.
    fn open_place(&self, item: usize) -> usize {
        let mut pair = self.items[item].first;
        while !self.places[pair as usize].is_open {
            pair = self.after(pair, item);
        }
        pair as usize
    }

    fn close(&mut self, pair: usize) {
        self.places[pair].is_open = false;
        self.closed.push(pair);
        for number in self.places[pair].items.map(|number| number as usize) {
            let item = &mut self.items[number];
            item.choices -= 1;
            if item.room > 0 && item.choices <= item.room {
                self.pressed.push(number);
            }
        }
    }

    fn lay(&mut self, pair: usize) {
        let items = self.places[pair].items.map(|number| number as usize);
        items.iter().for_each(|&number| self.items[number].room -= 1);
        self.close(pair);
        for number in items {
            let mut rival = self.items[number].first;
            while self.items[number].room == 0 && self.items[number].choices > 0 {
                if self.places[rival as usize].is_open {
                    self.close(rival as usize);
                }
                rival = self.after(rival, number);
            }
        }
        self.laid.push(pair);
    }

    /// Goes back to when so many places were closed and so many tiles laid.
    fn undo(&mut self, closed: usize, laid: usize) {
        for pair in self.closed.drain(closed..) {
            self.places[pair].is_open = true;
            self.places[pair].items.iter().for_each(|&it| self.items[it as usize].choices += 1);
        }
        for pair in self.laid.drain(laid..) {
            self.places[pair].items.iter().for_each(|&it| self.items[it as usize].room += 1);
        }
        self.pressed.clear();
    }
}
