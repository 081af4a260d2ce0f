//! One board and its cost. A change is tried, and then kept or undone.

use super::groups::{Flood, Groups};
use super::scoring::{Lookup, Node, Remedy, Scoring};

pub struct Scorer<'a> {
    scoring: &'a Scoring,
    positions: Vec<usize>,
    /// By source.
    outputs: Vec<i32>,
    cases: Vec<i32>,
    counters: Vec<i32>,
    /// The cost without the change that is being tried.
    cost: i64,
    remedies: Remedies,
    trial: Trial,
    /// By level: the nodes whose counters have changed.
    waiting: Vec<Vec<u32>>,
    is_waiting: Vec<bool>,
    number_waiting: usize,
    /// By source of a number of groups: the sources that it has set to 1.
    joined: Vec<Vec<u32>>,
    flood: Flood,
}

/// The most that each [`Remedy`] can take off the cost.
struct Remedies {
    losing: Vec<i64>,
    taking: Vec<i64>,
    /// By variable: `taking` for all its values together.
    taking_any: Vec<i64>,
    changing: Vec<i64>,
    anything: i64,
}

/// What a change has done so far.
#[derive(Default)]
struct Trial {
    old_positions: Vec<(usize, usize)>,
    /// Sources, and by how much they changed.
    sources: Vec<(u32, i32)>,
    /// Cases, with their costs before and after.
    cases: Vec<(u32, i32, i32)>,
    /// Sources of numbers of groups, and where their old lists start in `old_joined`.
    graphs: Vec<(usize, usize)>,
    old_joined: Vec<u32>,
}

impl<'a> Scorer<'a> {
    /// `positions` has the value of each variable.
    pub fn new(scoring: &'a Scoring, positions: impl IntoIterator<Item = usize>) -> Self {
        let positions: Vec<usize> = positions.into_iter().collect();
        let (sources, values) = (scoring.nodes.len(), scoring.first_source[positions.len()]);
        let levels = scoring.levels.iter().max().map_or(0, |&highest| highest as usize + 1);
        let mut scorer = Scorer {
            scoring,
            outputs: vec![0; sources],
            cases: scoring.cases.clone(),
            counters: scoring.counters.clone(),
            cost: 0,
            remedies: Remedies {
                losing: vec![0; values],
                taking: vec![0; values],
                taking_any: vec![0; positions.len()],
                changing: vec![0; positions.len()],
                anything: 0,
            },
            positions,
            trial: Trial::default(),
            waiting: vec![Vec::new(); levels],
            is_waiting: vec![false; sources],
            number_waiting: 0,
            joined: vec![Vec::new(); sources],
            flood: Flood::default(),
        };
        for (case, &count) in scoring.cases.iter().enumerate() {
            scorer.trial.note(case as u32, 0, count);
        }
        for variable in 0..scorer.positions.len() {
            scorer.shift(scorer.source_of(variable), 1);
            scorer.look_up(variable);
        }
        (values..sources).for_each(|node| scorer.wake(node));
        scorer.settle();
        scorer.keep();
        scorer
    }

    /// How far all the cases are from holding: each forbidden pattern on the board counts 1, and so
    /// does each step by which a count is out of its range, and each group too many.
    /// [`Scoring::even_out`] multiplies these, rule by rule.
    pub fn cost(&self) -> i64 {
        self.cost
    }

    /// Above 0 if the variable is in a broken case, and the more so the worse that is.
    /// A case that depends on a great many variables blames all.
    #[inline]
    pub fn blame(&self, variable: usize) -> i64 {
        self.most_relief_from(variable) + self.remedies.taking_any[variable] + self.most_relief()
    }

    /// A change takes no more off the cost than this, and the two reliefs of each of its variables.
    #[inline]
    pub fn most_relief(&self) -> i64 {
        self.remedies.anything
    }

    /// The relief for giving up the variable's value.
    #[inline]
    pub fn most_relief_from(&self, variable: usize) -> i64 {
        self.remedies.losing[self.source_of(variable)] + self.remedies.changing[variable]
    }

    /// The relief for taking this value.
    #[inline]
    pub fn most_relief_by(&self, variable: usize, position: usize) -> i64 {
        self.remedies.taking[self.scoring.first_source[variable] + position]
    }

    /// Gives different variables new values, and returns by how much the cost rises.
    /// [`Self::keep`] or [`Self::undo`] has to follow.
    pub fn try_change(&mut self, changes: &[(usize, usize)]) -> i64 {
        // All old values go first, so that few patterns appear only to vanish again.
        for &(variable, _) in changes {
            self.trial.old_positions.push((variable, self.positions[variable]));
            self.shift(self.source_of(variable), -1);
        }
        for &(variable, position) in changes {
            self.positions[variable] = position;
            self.shift(self.source_of(variable), 1);
        }
        changes.iter().for_each(|&(variable, _)| self.look_up(variable));
        self.settle();
        self.rises().map(|(_, rise)| rise).sum()
    }

    /// For each case that the change has touched: its rule, and how much more it costs.
    fn rises(&self) -> impl Iterator<Item = (usize, i64)> {
        self.trial.cases.iter().map(|&(case, old, new)| {
            let rule = self.scoring.rules[case as usize] as usize;
            (rule, self.scoring.weights[rule] * i64::from(new - old))
        })
    }

    pub(super) fn rises_by_rule(&self) -> Vec<i64> {
        let mut rises = vec![0; self.scoring.weights.len()];
        self.rises().for_each(|(rule, rise)| rises[rule] += rise);
        rises
    }

    pub fn keep(&mut self) {
        let remedies = &mut self.remedies;
        for &(case, old, new) in &self.trial.cases {
            let weight = self.scoring.weights[self.scoring.rules[case as usize] as usize];
            self.cost += weight * i64::from(new - old);
            for &(remedy, most) in self.scoring.remedies.of(case as usize) {
                let more = weight * i64::from(new.min(most) - old.min(most));
                match remedy {
                    Remedy::Losing { source, .. } => remedies.losing[source as usize] += more,
                    Remedy::Taking { source, variable } => {
                        remedies.taking[source as usize] += more;
                        remedies.taking_any[variable as usize] += more;
                    }
                    Remedy::Changing(variable) => remedies.changing[variable as usize] += more,
                    Remedy::Anything => remedies.anything += more,
                }
            }
        }
        self.trial.clear();
    }

    pub fn undo(&mut self) {
        let (cases, counters) = (&mut self.cases[..], &mut self.counters[..]);
        for &(source, by) in &self.trial.sources {
            self.outputs[source as usize] -= by;
            for wire in self.scoring.to_cases.of(source as usize) {
                cases[wire.to as usize] -= by * wire.weight;
            }
            for (wire, _) in self.scoring.to_counters.of(source as usize) {
                counters[wire.to as usize] -= by * wire.weight;
            }
        }
        for &(variable, position) in &self.trial.old_positions {
            self.positions[variable] = position;
        }
        for &(source, start) in self.trial.graphs.iter().rev() {
            self.joined[source].clear();
            self.joined[source].extend(self.trial.old_joined.drain(start..));
        }
        self.trial.clear();
    }

    #[inline(always)]
    fn source_of(&self, variable: usize) -> usize {
        self.scoring.first_source[variable] + self.positions[variable]
    }

    #[inline(always)]
    fn set(&mut self, source: usize, output: i32) {
        if output != self.outputs[source] {
            self.shift(source, output - self.outputs[source]);
        }
    }

    #[inline(always)]
    fn shift(&mut self, source: usize, by: i32) {
        let (scoring, cases) = (self.scoring, &mut self.cases[..]);
        self.outputs[source] += by;
        self.trial.sources.push((source as u32, by));
        for wire in scoring.to_cases.of(source) {
            let count = &mut cases[wire.to as usize];
            let (old, new) = (*count, *count + by * wire.weight);
            *count = new;
            self.trial.note(wire.to, old, new);
        }
        for &(wire, node) in scoring.to_counters.of(source) {
            self.counters[wire.to as usize] += by * wire.weight;
            match scoring.nodes[node as usize] {
                Node::Within { counter, least, most }
                    if i32::from((least..=most).contains(&self.counters[counter]))
                        == self.outputs[node as usize] => {}
                _ => self.wake(node as usize),
            }
        }
    }

    #[inline(always)]
    fn wake(&mut self, node: usize) {
        if !std::mem::replace(&mut self.is_waiting[node], true) {
            self.waiting[self.scoring.levels[node] as usize].push(node as u32);
            self.number_waiting += 1;
        }
    }

    #[inline(always)]
    fn look_up(&mut self, variable: usize) {
        let scoring = self.scoring;
        for &Lookup { source, first_row, down, across } in scoring.lookups.of(variable) {
            let row = scoring.rows[first_row as usize + self.positions[down as usize]];
            self.set(source as usize, (row >> self.positions[across as usize] & 1) as i32);
        }
    }

    /// Level by level, so that each node is worked out once.
    fn settle(&mut self) {
        let mut level = 0;
        while self.number_waiting > 0 {
            let Some(node) = self.waiting[level].pop().map(|node| node as usize) else {
                level += 1;
                continue;
            };
            self.is_waiting[node] = false;
            self.number_waiting -= 1;
            match &self.scoring.nodes[node] {
                Node::Set => {}
                Node::Within { counter, least, most } => {
                    self.set(node, i32::from((least..=most).contains(&&self.counters[*counter])));
                }
                Node::Groups(groups) => self.regroup(node, groups),
            }
        }
    }

    fn regroup(&mut self, node: usize, groups: &Groups) {
        let number = groups.find(&self.counters, &mut self.flood);
        self.set(node, number);
        let (mut new, old) =
            (std::mem::take(&mut self.flood.joined), std::mem::take(&mut self.joined[node]));
        self.trial.graphs.push((node, self.trial.old_joined.len()));
        self.trial.old_joined.extend(&old);
        new.sort_unstable();
        for &source in old.iter().filter(|source| new.binary_search(source).is_err()) {
            self.set(source as usize, 0);
        }
        new.iter().for_each(|&source| self.set(source as usize, 1));
        (self.joined[node], self.flood.joined) = (new, old);
    }
}

impl Trial {
    #[inline(always)]
    fn note(&mut self, case: u32, old: i32, new: i32) {
        if old.max(new) > 0 {
            self.cases.push((case, old.max(0), new.max(0)));
        }
    }

    fn clear(&mut self) {
        self.old_positions.clear();
        self.sources.clear();
        self.cases.clear();
        self.graphs.clear();
        self.old_joined.clear();
    }
}
