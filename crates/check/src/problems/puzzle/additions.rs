//! The model of the clues that could be added to a puzzle, so that one solution is left.
//!
//! It has a board that obeys the rules with the added clues. A rival is another board, which must
//! then be that very one, or no solution. A few rivals are enough to rule out every small repair.

use std::collections::{BTreeMap, BTreeSet};

use super::{Demands, Solution, Task};
use crate::limits::Limits;
use crate::model::{Lit, Model};
use crate::rules::circuit::{Gate, Graph};
use crate::rules::{Clauses, Clues, Instance, Offer, Partial, RuleError, expand};

#[derive(Debug, Clone)]
pub struct Additions {
    /// The clues and unknowns whose values may be added.
    pub layers: Vec<usize>,
    /// Fewer than so many places get one.
    pub below: Option<usize>,
    /// Each obeys the rules with the open clues that it has, and keeps the given unknowns.
    pub rivals: Vec<Solution>,
}

/// A place that may get a clue.
#[derive(Debug, Clone)]
pub struct Vacancy {
    pub is_filled: Lit,
    /// Its variables, each with the literal that says that its value is added to the puzzle.
    pub variables: Vec<(usize, Lit)>,
}

impl Demands {
    /// Those on a solution of the puzzle with any of the offered clues. It is to be the `intended`
    /// one, if there is such a board.
    pub fn with_open_clues(
        puzzle: &Instance,
        offers: Vec<Offer>,
        intended: Option<&Partial>,
        limits: &Limits,
    ) -> Result<Self, RuleError> {
        let open = Instance::with_clues(puzzle.rules.clone(), Clues::Open(offers), limits)?;
        let mut demands = Demands::of(&open, &Task::Check);
        if let Some(board) = intended {
            demands.fixed = open.carried(puzzle, board);
        }
        for (number, layer) in open.layers.iter().enumerate().filter(|(_, layer)| layer.is_open) {
            for (place, variable) in layer.variables.clone().enumerate() {
                if !open.values_to_add(number, place).is_empty() {
                    demands.fixed[variable] = None;
                }
            }
        }
        Ok(demands)
    }

    pub(super) fn add_additions(
        &self,
        additions: &Additions,
        has: &[Vec<Lit>],
        model: &mut Model,
        limits: &Limits,
    ) -> Result<(), RuleError> {
        let vacancies = self.add_vacancies(&additions.layers, has, model);
        // Only so many places get a clue.
        match additions.below {
            None => {}
            Some(0) => model.clause([]),
            Some(below) => model.between(0..=below - 1, vacancies.iter().map(|it| it.is_filled)),
        }
        for rival in &additions.rivals {
            self.add_rival(&rival.board(&self.instance), &vacancies, has, model, limits)?;
        }
        Ok(())
    }

    pub fn add_vacancies(
        &self,
        layers: &[usize],
        has: &[Vec<Lit>],
        model: &mut Model,
    ) -> Vec<Vacancy> {
        let (open, mut by_place) = (&self.instance, BTreeMap::<_, Vec<_>>::new());
        for &layer in layers {
            for (place, variable) in open.layers[layer].variables.clone().enumerate() {
                let new = BTreeSet::from_iter(open.values_to_add(layer, place));
                if new.is_empty() {
                    continue;
                }
                let is_added = model.variable();
                if open.is_open_clue(variable) {
                    // A clue is as the files have it, or else has a value that may be added.
                    for (value, &has) in open.values_of(variable).iter().zip(&has[variable]) {
                        if open.given[variable] == Some(*value) {
                            model.equal(is_added, !has);
                        } else if !new.contains(value) {
                            model.clause([!has]);
                        }
                    }
                }
                let place = &open.variables[variable].place;
                by_place.entry(place).or_default().push((variable, is_added));
            }
        }
        let vacancy = |variables: Vec<(usize, Lit)>| {
            let is_left = variables.iter().fold(Lit::TRUE, |all, it| model.and(all, !it.1));
            Vacancy { is_filled: !is_left, variables }
        };
        by_place.into_values().map(vacancy).collect()
    }

    /// The rival is the solution, or differs from an added value of an unknown, or breaks a rule.
    pub fn add_rival(
        &self,
        rival: &Partial,
        vacancies: &[Vacancy],
        has: &[Vec<Lit>],
        model: &mut Model,
        limits: &Limits,
    ) -> Result<(), RuleError> {
        let open = &self.instance;
        let (clues, unknowns): (BTreeMap<usize, Lit>, _) =
            self.literals_of(rival, has).into_iter().partition(|it| open.is_open_clue(it.0));
        let is_the_solution = model.variable();
        unknowns.values().for_each(|&is_same| model.clause([!is_the_solution, is_same]));
        let mut is_harmless = vec![is_the_solution];
        for (variable, is_added) in vacancies.iter().flat_map(|vacancy| &vacancy.variables) {
            is_harmless.extend(unknowns.get(variable).map(|&same| model.and(*is_added, !same)));
        }
        // With its own clues it breaks no rule. The gates below may be too loose to show that.
        model.clause(is_harmless.iter().copied().chain(clues.values().map(|&is_same| !is_same)));
        if clues.is_empty() {
            return Ok(());
        }

        let (mut fixed, mut has) = (self.fixed.clone(), has.to_vec());
        for &variable in unknowns.keys() {
            fixed[variable] = rival[variable];
            let is_it = |&value: &i64| Lit::known(rival[variable] == Some(value));
            has[variable] = open.values_of(variable).iter().map(is_it).collect();
        }
        // This needs more than that a good board meets every demand: a bad one has to fail one.
        let expansion = expand(open, self.rules.iter().copied(), &fixed, limits)?;
        let mut clauses = Clauses::new(&expansion.circuit, &has, model, limits);
        for demand in &expansion.demands {
            is_harmless.push(clauses.literal(!demand.signal)?);
        }
        let mut connections = Vec::new();
        for (gate, holds) in clauses.loose_gates() {
            if let Gate::Connected(graph) = expansion.circuit.gates[gate] {
                let Graph { is_in, touching } = &expansion.circuit.graphs[graph];
                let is_in =
                    is_in.iter().map(|&it| clauses.literal(it)).collect::<Result<_, _>>()?;
                connections.push((holds, is_in, touching));
            }
        }
        for (holds, is_in, touching) in connections {
            add_two_sides(holds, is_in, touching, model);
        }
        model.clause(is_harmless);
        Ok(model.ensure_room(0, limits)?)
    }
}

/// Members that do not hang together fall into two sides, and no two that touch are on both.
fn add_two_sides(holds: Lit, is_in: Vec<Lit>, touching: &[Vec<usize>], model: &mut Model) {
    let side: Vec<Lit> = is_in.iter().map(|_| model.variable()).collect();
    for (one, others) in touching.iter().enumerate() {
        for &other in others {
            model.clause([!is_in[one], !is_in[other], !side[one], side[other]]);
        }
    }
    for which in [true, false] {
        let members =
            is_in.iter().zip(&side).map(|(&is_in, side)| model.and(is_in, side.is(which)));
        let clause: Vec<Lit> = members.chain([holds]).collect();
        model.clause(clause);
    }
}
