//! The model of placing a level's objects. Each demand has a switch, so that a clash can be named.
//!
//! A proof that some demands clash is believed, so every level that meets them must satisfy their
//! clauses. The demands are the rules of [`super::placement`], one by one.

use super::placement::{FREE, PlacementRules, corners};
use super::rules::{BLOCK, CRATE, GOALS, ICE, PIT, swapped};
use super::symmetry::LevelSymmetry;
use crate::grid::{Board, Cell, Graph, Lattice};
use crate::model::{Lit, Model};

const ENCODING: &str = "tilt-placement/1";

type Clauses = Vec<Vec<Lit>>;

pub struct Demand {
    pub words: String,
    /// The demand's clauses bind only where this is true.
    pub switch: Lit,
}

pub struct PlacementModel<'a> {
    rules: &'a PlacementRules,
    pub model: Model,
    /// By square: each letter that it can hold, with the literal that says that it does.
    pub holds: Vec<Vec<(char, Lit)>>,
    /// The locked cells come first, row by row.
    pub demands: Vec<Demand>,
}

fn plural_of(letter: char) -> &'static str {
    match letter {
        'r' => "red Skiddies",
        'y' => "yellow Skiddies",
        'R' => "red goals",
        'Y' => "yellow goals",
        ICE => "ice",
        CRATE => "crates",
        PIT => "pits",
        _ => "others",
    }
}

impl<'a> PlacementModel<'a> {
    /// Needs rules that are within the limits.
    pub fn new(rules: &'a PlacementRules) -> Self {
        let (mut model, mut holds) = (Model::new(ENCODING), Vec::new());
        // Each cell holds exactly one letter.
        for cell in rules.size().cells() {
            let letters: Vec<(char, Lit)> =
                rules.letters(cell).iter().map(|&letter| (letter, model.variable())).collect();
            model.exactly(1, letters.iter().map(|&(_, is_held)| is_held));
            holds.push(letters);
        }
        let mut placement = PlacementModel { rules, model, holds, demands: Vec::new() };
        placement.demand_locks();
        placement.demand_numbers();
        placement.demand_symmetry();
        placement.demand_connected();
        placement.demand_goal_rules();
        placement.demand_object_rules();
        placement
    }

    /// The model with these demands switched on.
    pub fn with(&self, demands: impl IntoIterator<Item = usize>) -> Model {
        let mut model = self.model.clone();
        for number in demands {
            if let Some(demand) = self.demands.get(number) {
                model.clause([demand.switch]);
            }
        }
        model
    }

    /// It is false beyond the level, and for a letter that the cell cannot hold.
    fn has(&self, cell: Cell, letter: char) -> Lit {
        let size = self.rules.size();
        if size.holds(cell) {
            for &(held, is_held) in &self.holds[size.index(cell)] {
                if held == letter {
                    return is_held;
                }
            }
        }
        Lit::FALSE
    }

    fn demand(&mut self, words: impl Into<String>, clauses: Clauses) {
        let switch = self.model.variable();
        for mut clause in clauses {
            clause.push(!switch);
            self.model.clause(clause);
        }
        self.demands.push(Demand { words: words.into(), switch });
    }

    fn demand_locks(&mut self) {
        for cell in self.rules.size().cells() {
            let letter = self.rules.drawing.get(cell);
            if letter != FREE {
                let is_held = self.has(cell, letter);
                self.demand(format!("`{letter}` locked at {cell}"), vec![vec![is_held]]);
            }
        }
    }

    fn demand_numbers(&mut self) {
        let all_cells: Vec<Cell> = self.rules.size().cells().collect();
        for &(letter, number) in &self.rules.numbers {
            let clauses = self.held_between(&all_cells, letter, number, number);
            self.demand(format!("{number} {}", plural_of(letter)), clauses);
        }
        let most = self.rules.most_blocks;
        let clauses = self.held_between(&self.rules.inner_cells(), BLOCK, 0, most);
        self.demand(format!("at most {most} inner blocks"), clauses);
    }

    /// From `least` to `most` of the cells hold the letter.
    fn held_between(&mut self, cells: &[Cell], letter: char, least: usize, most: usize) -> Clauses {
        let mut held: Vec<Lit> = cells.iter().map(|&cell| self.has(cell, letter)).collect();
        held.retain(|&literal| literal != Lit::FALSE);
        let more_than = self.model.count(held.len(), held);
        // No more hold it than can.
        let is_more_than = |number: usize| more_than.get(number).copied().unwrap_or(Lit::FALSE);
        let is_enough = if least == 0 { Lit::TRUE } else { is_more_than(least - 1) };
        vec![vec![is_enough], vec![!is_more_than(most)]]
    }

    /// Paired cells hold the same, or the same in the other colour, for one of the pairings.
    fn demand_symmetry(&mut self) {
        if self.rules.symmetry == LevelSymmetry::None {
            return;
        }
        let (mut clauses, mut choices) = (Clauses::new(), Vec::new());
        for pairing in self.rules.pairings() {
            let is_chosen = self.model.variable();
            for (cell, copy) in pairing {
                for &letter in self.rules.letters(cell) {
                    let is_copied = self.has(copy, self.rules.copy_of(letter));
                    clauses.push(vec![!is_chosen, !self.has(cell, letter), is_copied]);
                }
            }
            choices.push(is_chosen);
        }
        clauses.push(choices);
        self.demand("the symmetry", clauses);
    }

    /// Every open cell is reached, a step at a time, from the first open cell. A shortest way
    /// visits no cell twice, so it has fewer steps than there are inner cells.
    fn demand_connected(&mut self) {
        let inner = self.rules.inner_cells();
        let (mut is_open, mut is_first_open) = (Vec::new(), Vec::new());
        let mut all_so_far_are_blocks = Lit::TRUE;
        for &cell in &inner {
            let is_block = self.has(cell, BLOCK);
            is_open.push(!is_block);
            is_first_open.push(self.model.and(all_so_far_are_blocks, !is_block));
            all_so_far_are_blocks = self.model.and(all_so_far_are_blocks, is_block);
        }
        let neighbours =
            Graph::of(&Board::of_cells(Lattice::Square, inner.iter().copied())).neighbours;
        let steps = inner.len() - 1;
        let reached = self.model.reached_within(steps, is_first_open, &is_open, &neighbours);
        let mut clauses = Clauses::new();
        for (&cell, is_reached) in inner.iter().zip(reached) {
            clauses.push(vec![self.has(cell, BLOCK), is_reached]);
        }
        clauses.push(vec![!all_so_far_are_blocks]);
        self.demand("a connected open area", clauses);
    }

    fn demand_goal_rules(&mut self) {
        let [mut clear_front, mut like_apart, mut unlike_apart]: [Clauses; 3] = Default::default();
        for cell in self.rules.size().cells() {
            for goal in GOALS {
                let is_goal = self.has(cell, goal);
                if let Some(front) = self.rules.front(cell) {
                    clear_front.push(vec![!is_goal, !self.has(front, BLOCK)]);
                    clear_front.push(vec![!is_goal, !self.has(front, goal.to_ascii_lowercase())]);
                }
                for other in Lattice::Square.neighbours(cell) {
                    like_apart.push(vec![!is_goal, !self.has(other, goal)]);
                    if !self.rules.mixed_goals {
                        unlike_apart.push(vec![!is_goal, !self.has(other, swapped(goal))]);
                    }
                }
            }
        }
        self.demand("no block or Skiddy of its colour before a goal", clear_front);
        self.demand("no goals of one colour side by side", like_apart);
        self.demand("no goals of different colours side by side", unlike_apart);
    }

    fn demand_object_rules(&mut self) {
        let [mut crate_free, mut pit_useful, mut pits_apart, mut way_in]: [Clauses; 4] =
            Default::default();
        for cell in self.rules.size().cells() {
            let (is_crate, is_pit) = (self.has(cell, CRATE), self.has(cell, PIT));
            for [one, other] in corners(cell) {
                // With no L of blocks round it, a crate has two opposite neighbours clear.
                crate_free.push(vec![!self.has(one, BLOCK), !self.has(other, BLOCK), !is_crate]);
                // A pit has an open side at this corner, or a goal beside it.
                let mut clause = vec![self.is_open(one), self.is_open(other)];
                for neighbour in Lattice::Square.neighbours(cell) {
                    clause.extend(GOALS.map(|goal| self.has(neighbour, goal)));
                }
                clause.push(!is_pit);
                pit_useful.push(clause);
            }
            for neighbour in Lattice::Square.neighbours(cell) {
                pits_apart.push(vec![!is_pit, !self.has(neighbour, PIT)]);
            }
            for letter in ['r', 'y', ICE, PIT] {
                let mut clause: Vec<Lit> =
                    Lattice::Square.neighbours(cell).map(|other| !self.has(other, BLOCK)).collect();
                clause.push(!self.has(cell, letter));
                way_in.push(clause);
            }
        }
        self.demand("no crate in an L of blocks", crate_free);
        self.demand("no pit in a corner without a goal", pit_useful);
        self.demand("no pits side by side", pits_apart);
        self.demand("no object walled in", way_in);
    }

    fn is_open(&self, cell: Cell) -> Lit {
        if self.rules.size().is_on_rim(Lattice::Square, cell) {
            Lit::FALSE
        } else {
            !self.has(cell, BLOCK)
        }
    }
}
