//! The clauses of tallies. They spread each count over its group, and leave the counting to cuts.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::Clauses;
use crate::limits::Stop;
use crate::model::Lit;
use crate::rules::circuit::{Facts, Gate, Tally};
use crate::rules::{Connection, Counts};

/// Where two groups are compared, the clauses tell the counts below this apart.
const MOST_COMPARED: usize = 12;

/// The gates of one tally that have literals.
#[derive(Default)]
struct Asked {
    reaches: BTreeMap<(usize, usize), Lit>,
    level: Vec<((usize, usize), Lit)>,
}

impl Clauses<'_> {
    pub(super) fn add_facts(&mut self) -> Result<(), Stop> {
        for Facts { given, clauses } in &self.circuit.facts {
            let mut applies = Lit::TRUE;
            for signal in given {
                if !self.required.contains(signal) {
                    let holds = self.literal(*signal)?;
                    applies = self.model.and(applies, holds);
                }
            }
            for clause in clauses {
                let clause = self.literals_of(clause.iter().copied())?;
                self.model.clause(clause.into_iter().chain([!applies]));
            }
        }
        Ok(())
    }

    /// Gives literals to the inputs of the tallies. Those may speak of connection themselves.
    pub(super) fn define_tallies(&mut self) -> Result<(), Stop> {
        let asked = self.circuit.gates.iter().filter_map(|gate| match gate {
            Gate::Reaches { tally, .. } | Gate::Level { tally, .. } => Some(*tally),
            _ => None,
        });
        for tally in asked.collect::<BTreeSet<usize>>() {
            self.literals_of(self.circuit.tallies[tally].inputs())?;
        }
        Ok(())
    }

    pub(super) fn connections_of_tallies(&mut self) -> Result<Vec<Connection>, Stop> {
        let mut asked = BTreeMap::<usize, Asked>::new();
        for (gate, literal) in self.circuit.gates.iter().zip(&self.literals) {
            match (gate, *literal) {
                (&Gate::Reaches { tally, member, least }, Some(literal)) => {
                    asked.entry(tally).or_default().reaches.insert((member, least), literal);
                }
                (&Gate::Level { tally, members }, Some(literal)) => {
                    asked.entry(tally).or_default().level.push((members, literal));
                }
                _ => {}
            }
        }
        let mut all = Vec::new();
        for (tally, asked) in asked {
            let counts = self.literals_of_tally(&self.circuit.tallies[tally], &asked)?;
            for member in 0..counts.counts.len() {
                let others = counts.links[member].len() + counts.level[member].len();
                self.model.ensure_room(8 * (1 + others) * counts.marks.len(), self.limits)?;
                self.add_member(&counts, member);
            }
            all.push(Connection::of_counts(counts));
        }
        Ok(all)
    }

    fn literals_of_tally(&mut self, tally: &Tally, asked: &Asked) -> Result<Counts, Stop> {
        let members = tally.counts.len();
        let compared = if asked.level.is_empty() { 1 } else { MOST_COMPARED.min(members) };
        let marks = asked.reaches.keys().map(|(_, least)| *least).chain(1..=compared);
        let marks = marks.sorted().dedup().collect_vec();
        let counts = tally.counts.iter().map(|&it| self.defined(it)).collect_vec();
        let link = |&(other, is_linked): &_| (other, self.defined(is_linked));
        let links = tally.links.iter().map(|links| links.iter().map(link).collect()).collect();
        self.model.ensure_room(3 * members * marks.len(), self.limits)?;
        let mut reaches = Vec::new();
        for (member, &is_counted) in counts.iter().enumerate() {
            let literal = |&least: &usize| match asked.reaches.get(&(member, least)) {
                Some(&literal) => literal,
                None if least == 1 && is_counted == Lit::TRUE => Lit::TRUE,
                None => self.model.variable(),
            };
            reaches.push(marks.iter().map(literal).collect());
        }
        let mut level = vec![Vec::new(); members];
        for &((one, other), literal) in &asked.level {
            level[one].push((other, literal));
            level[other].push((one, literal));
        }
        Ok(Counts { counts, links, marks, reaches, level, variables: self.model.variables() })
    }

    fn add_member(&mut self, all: &Counts, member: usize) {
        let Counts { counts, links, marks, reaches, level, .. } = all;
        let (own, any_link) = (&reaches[member], links[member].iter().map(|link| link.1));
        // A group that reaches a mark reaches the one before.
        own.windows(2).for_each(|two| self.model.clause([!two[1], two[0]]));
        // A member counts itself, and without a link nothing else.
        self.model.clause([!counts[member], own[0]]);
        self.model.clause(any_link.clone().chain([counts[member], !own[0]]));
        if let Some(&is_more) = own.get(1) {
            self.model.clause(any_link.chain([!is_more]));
        }
        for &(other, is_linked) in &links[member] {
            // Linked members have the same count, which takes in both.
            for (&is_own, &is_others) in own.iter().zip(&reaches[other]) {
                self.model.clause([!is_linked, !is_own, is_others]);
            }
            if member < other && marks.get(1) == Some(&2) {
                self.model.clause([!is_linked, !counts[member], !counts[other], own[1]]);
            }
        }
        for &(other, is_level) in level[member].iter().filter(|it| member < it.0) {
            // Two groups are level if they are linked, or stop between the same two numbers.
            for link in links[member].iter().filter(|link| link.0 == other) {
                self.model.clause([!link.1, is_level]);
            }
            let others = &reaches[other];
            self.model.clause([own[0], others[0], is_level]);
            for at in (1..marks.len()).filter(|&at| marks[at] == marks[at - 1] + 1) {
                self.model.clause([!own[at - 1], own[at], !others[at - 1], others[at], is_level]);
            }
        }
    }
}
