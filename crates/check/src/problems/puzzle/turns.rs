//! Turning and mirroring solutions. No proof relies on the rules having any symmetry.

use std::collections::BTreeSet;

use super::Solution;
use crate::grid::{Cell, Graph};
use crate::limits::{Limits, Stop};
use crate::rules::Instance;
use crate::rules::tree::Kind;

/// A group of the board's turns and mirrors, each as the variable that each variable goes to.
pub struct Turns(Vec<Vec<usize>>);

impl Turns {
    /// Those that take the board onto itself, and the places of each unknown and piece too.
    pub fn of(instance: &Instance, limits: &Limits) -> Result<Self, Stop> {
        let (graph, mut turns) = (Graph::of(&instance.board), Vec::new());
        for (turn, destinations) in graph.symmetries() {
            limits.ensure_running()?;
            // An edge of the board has a cell that is off it, which has to move with the rest.
            let (from, to) = (turn.about_origin(graph.cells[0]), graph.cells[destinations[0]]);
            let moved = |cell: Cell| {
                turn.about_origin(cell).step(to.row - from.row, to.column - from.column)
            };
            let destination = |number: usize| {
                let variable = &instance.variables[number];
                match instance.rules.layers[variable.layer].kind {
                    // Clues are the same in all solutions, so they cannot tell two apart.
                    Kind::Clue => Some(number),
                    _ => instance.variable_at(variable.layer, &variable.place.moved(&moved)),
                }
            };
            turns
                .extend((0..instance.variables.len()).map(destination).collect::<Option<Vec<_>>>());
        }
        Ok(Turns(turns))
    }

    /// With the one that changes nothing.
    pub fn number(&self) -> usize {
        self.0.len()
    }

    /// Only those that take each of these solutions to one of them.
    pub fn keeping(self, solutions: &BTreeSet<Solution>, limits: &Limits) -> Result<Self, Stop> {
        let mut kept = Vec::new();
        for turn in self.0 {
            limits.ensure_running()?;
            if solutions.iter().all(|solution| solutions.contains(&turned(solution, &turn))) {
                kept.push(turn);
            }
        }
        Ok(Turns(kept))
    }

    /// The solution itself is among them.
    pub fn images(&self, solution: &Solution) -> BTreeSet<Solution> {
        self.0.iter().map(|turn| turned(solution, turn)).collect()
    }

    /// The same for two solutions exactly when a turn takes one to the other.
    pub fn form(&self, solution: &Solution) -> Solution {
        self.images(solution).pop_first().expect("the turn that changes nothing is always kept")
    }
}

fn turned(solution: &Solution, turn: &[usize]) -> Solution {
    let mut values: Vec<_> = solution.0.iter().map(|&(at, value)| (turn[at], value)).collect();
    values.sort_unstable();
    Solution(values)
}
