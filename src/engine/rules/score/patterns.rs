//! A rule as the patterns that it forbids, such as "these three cells all have symbol 4".
//!
//! Each pattern is made as wide as it can be, and none is kept that another covers. So two wordings
//! of one rule come to the same patterns, and then to the same search.

use std::collections::BTreeMap;
use std::rc::Rc;

use gridproof_check::rules::circuit::{Gate, Signal};
use itertools::{EitherOrBoth, Itertools};
use rustc_hash::{FxHashMap, FxHashSet};

use super::faults::Fault;
use super::tables::{Reach, Tables, Values, total_of};
use crate::base::watch::{Limits, Stop};

/// Variables in rising order, each with the values that fit the pattern.
pub type Pattern = Vec<(usize, Values)>;

/// For one signal.
const MOST_PATTERNS: usize = 600;
const MOST_INPUTS: usize = 200;
const DEEPEST: usize = 40;
/// If the average value is in more patterns than this, counters are quicker.
const MOST_PER_VALUE: usize = 120;
/// In all the patterns of a rule.
const MOST_PARTS: usize = 500_000;
/// The steps that one fault may take, and one rule.
const STEPS_PER_FAULT: usize = 200_000;
const STEPS_PER_RULE: usize = 30_000_000;

/// A rule's patterns, and those of its faults that have too many.
pub fn patterns_of(
    faults: Vec<Fault>,
    tables: &mut Tables,
    limits: &Limits,
) -> Result<(Vec<Pattern>, Vec<Fault>), Stop> {
    let mut room = MOST_PARTS.min(MOST_PER_VALUE * tables.sizes.iter().sum::<usize>());
    let (mut patterns, mut others, mut steps) = (FxHashSet::default(), Vec::new(), STEPS_PER_RULE);
    for fault in &faults {
        limits.ensure_running()?;
        let allowed = steps.min(STEPS_PER_FAULT);
        if allowed == 0 || is_plain_count(fault, tables) {
            others.push(fault.clone());
            continue;
        }
        let (centre, known) = (centre_of(fault, tables), FxHashMap::default());
        let mut finder = Finder { tables, centre, known, steps: allowed, depth: 0 };
        let found = finder.of_all(fault);
        steps -= allowed - finder.steps;
        let Some(found) = found else {
            others.push(fault.clone());
            continue;
        };
        for pattern in found {
            let length = pattern.len();
            if patterns.insert(pattern) {
                let Some(left) = room.checked_sub(length) else { return Ok((Vec::new(), faults)) };
                room = left;
            }
        }
    }
    let mut steps = STEPS_PER_RULE;
    Ok((simplified(patterns.into_iter().collect(), tables, &mut steps), others))
}

/// A count of values is one counter, which no patterns can beat.
fn is_plain_count(fault: &Fault, tables: &Tables) -> bool {
    let [only] = fault[..] else { return false };
    let Gate::Between { terms, .. } = &tables.circuit.gates[only.gate()] else { return false };
    terms.iter().all(|(term, _)| matches!(tables.reach(*term), Reach::One(_)))
}

/// The variable that is compared with the most others. "It differs from them all" takes one
/// pattern for each of its values, but very many if the patterns go by the others' values.
fn centre_of(fault: &Fault, tables: &Tables) -> Option<usize> {
    let (mut waiting, mut seen) = (fault.clone(), FxHashSet::default());
    let mut comparisons = BTreeMap::<usize, usize>::new();
    while let Some(signal) = waiting.pop().filter(|_| seen.len() < MOST_INPUTS) {
        match tables.reach(signal) {
            _ if !seen.insert(signal.gate()) => {}
            Reach::Two(a, b) => {
                [a, b].iter().for_each(|it| *comparisons.entry(*it).or_default() += 1)
            }
            Reach::Many => waiting.extend(tables.circuit.inputs(signal.gate())),
            _ => {}
        }
    }
    comparisons.into_iter().max_by_key(|(_, times)| *times).map(|(variable, _)| variable)
}

/// Finds the patterns that make a signal true. `None` says that they are too many.
struct Finder<'a, 'b> {
    tables: &'a mut Tables<'b>,
    centre: Option<usize>,
    known: FxHashMap<Signal, Rc<[Pattern]>>,
    steps: usize,
    depth: usize,
}

/// The weights of the members that are joined to one member of a graph.
struct GroupSize {
    graph: usize,
    from: usize,
    weights: FxHashMap<usize, usize>,
}

impl Finder<'_, '_> {
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps = self.steps.saturating_sub(steps);
        (self.steps > 0).then_some(())
    }

    fn of(&mut self, signal: Signal) -> Option<Rc<[Pattern]>> {
        if let Some(patterns) = self.known.get(&signal) {
            return Some(patterns.clone());
        } else if self.depth == DEEPEST {
            return None;
        }
        self.depth += 1;
        let patterns: Rc<[Pattern]> = self.work_out(signal)?.into();
        self.depth -= 1;
        self.known.insert(signal, patterns.clone());
        Some(patterns)
    }

    fn work_out(&mut self, signal: Signal) -> Option<Vec<Pattern>> {
        let circuit = self.tables.circuit;
        let patterns = match (self.tables.reach(signal), &circuit.gates[signal.gate()]) {
            (Reach::One(only), _) => self.of_table(signal, None, only)?,
            (Reach::Two(a, b), _) if self.centre == Some(b) => self.of_table(signal, Some(b), a)?,
            (Reach::Two(a, b), _) => self.of_table(signal, Some(a), b)?,
            (_, Gate::All(inputs)) if signal.is_positive() => return self.of_all(inputs),
            (_, Gate::All(inputs)) => {
                self.at_least(1, &inputs.iter().map(|&input| (!input, 1)).collect_vec())?
            }
            (_, Gate::Between { least, most, terms }) if signal.is_positive() => {
                let (enough, few) = (self.at_least(*least, terms)?, self.under(most + 1, terms)?);
                self.both(&enough, &few)?
            }
            (_, Gate::Between { least, most, terms }) => {
                [self.under(*least, terms)?, self.at_least(most + 1, terms)?].concat()
            }
            _ => return None,
        };
        Some(simplified(patterns, self.tables, &mut self.steps))
    }

    fn of_table(&mut self, it: Signal, down: Option<usize>, across: usize) -> Option<Vec<Pattern>> {
        let mut by_row = BTreeMap::<Values, Values>::new();
        for (position, &row) in self.tables.rows(it, across)?.iter().enumerate() {
            *by_row.entry(row).or_default() |= 1 << position;
        }
        by_row.remove(&0);
        let pattern = |(row, positions)| {
            let parts = down.map(|down| (down, positions)).into_iter().chain([(across, row)]);
            parts.filter(|&(it, values)| values != self.tables.all_values(it)).sorted().collect()
        };
        Some(by_row.into_iter().map(pattern).collect())
    }

    fn of_all(&mut self, signals: &[Signal]) -> Option<Vec<Pattern>> {
        if signals.len() > MOST_INPUTS {
            return None;
        }
        let mut parts: Vec<_> = signals.iter().map(|&it| self.of(it)).collect::<Option<_>>()?;
        parts.sort_by_key(|part| part.len());
        parts.iter().try_fold(vec![Pattern::new()], |so_far, part| {
            let patterns = self.both(&so_far, part)?;
            Some(simplified(patterns, self.tables, &mut self.steps))
        })
    }

    fn both(&mut self, ones: &[Pattern], others: &[Pattern]) -> Option<Vec<Pattern>> {
        self.spend(1 + ones.len() * others.len())?;
        let pairs = ones.iter().cartesian_product(others);
        let patterns = pairs.filter_map(|(one, other)| overlap(one, other)).collect_vec();
        self.spend(patterns.iter().map(Vec::len).sum())?;
        (patterns.len() <= MOST_PATTERNS).then_some(patterns)
    }

    fn under(&mut self, limit: usize, terms: &[(Signal, usize)]) -> Option<Vec<Pattern>> {
        if let Some(size) = self.as_group_size(terms) {
            return self.of_group(&size, limit, false);
        }
        let opposites = terms.iter().map(|&(term, weight)| (!term, weight)).collect_vec();
        self.at_least((total_of(terms) + 1).saturating_sub(limit), &opposites)
    }

    fn at_least(&mut self, least: usize, terms: &[(Signal, usize)]) -> Option<Vec<Pattern>> {
        let mut left = total_of(terms);
        if least == 0 || least > left {
            return Some(vec![Pattern::new(); usize::from(least == 0)]);
        } else if let Some(size) = self.as_group_size(terms) {
            return self.of_group(&size, least, true);
        } else if terms.len() > MOST_INPUTS {
            return None;
        }
        // By the weight that is still missing, the patterns of the terms so far.
        let mut missing = BTreeMap::from([(least, vec![Pattern::new()])]);
        for &(term, weight) in terms {
            let of_term = self.of(term)?;
            for need in missing.keys().copied().filter(|need| *need > 0).collect_vec() {
                let more = self.both(&missing[&need], &of_term)?;
                missing.entry(need.saturating_sub(weight)).or_default().extend(more);
            }
            left -= weight;
            missing.retain(|need, _| *need <= left);
        }
        missing.remove(&0).filter(|patterns| patterns.len() <= MOST_PATTERNS)
    }

    fn as_group_size(&self, terms: &[(Signal, usize)]) -> Option<GroupSize> {
        let circuit = self.tables.circuit;
        let joined = |term: Signal| match circuit.gates[term.gate()] {
            Gate::Joined { graph, from, to } if term.is_positive() => Some(((graph, from), to)),
            _ => None,
        };
        let ((graph, from), _) = terms.iter().find_map(|(term, _)| joined(*term))?;
        let weights = terms.iter().map(|&(term, weight)| match joined(term) {
            Some((start, to)) if start == (graph, from) => Some((to, weight)),
            _ => (term == circuit.graphs[graph].is_in[from]).then_some((from, weight)),
        });
        Some(GroupSize { graph, from, weights: weights.collect::<Option<_>>()? })
    }

    /// The ways for a group to reach the limit, or else to stay under it. The group is grown by
    /// taking in, or keeping out, one member at its rim after another.
    fn of_group(&mut self, size: &GroupSize, limit: usize, reach: bool) -> Option<Vec<Pattern>> {
        let graph = &self.tables.circuit.graphs[size.graph];
        let mut found = Vec::new();
        let mut waiting = vec![(vec![size.from], 0, 0, vec![Pattern::new()])];
        while let Some((mut met, decided, weight, patterns)) = waiting.pop() {
            self.spend(met.len())?;
            if weight >= limit || decided == met.len() || patterns.is_empty() {
                found.extend(patterns.into_iter().filter(|_| (weight >= limit) == reach));
                continue;
            } else if found.len() > MOST_PATTERNS {
                return None;
            }
            // Members that are always in come first, as they leave no choice.
            met[decided..].sort_by_key(|&member| graph.is_in[member] != Signal::TRUE);
            let member = met[decided];
            let may_ignore = reach && graph.is_in[member] != Signal::TRUE;
            let is_in = self.of(graph.is_in[member])?;
            let is_out = self.of(if may_ignore { Signal::TRUE } else { !graph.is_in[member] })?;
            let rim = graph.touching[member].iter().filter(|other| !met.contains(other));
            let wider = met.iter().chain(rim).copied().collect();
            let heavier = weight + size.weights.get(&member).unwrap_or(&0);
            waiting.push((met, decided + 1, weight, self.both(&patterns, &is_out)?));
            waiting.push((wider, decided + 1, heavier, self.both(&patterns, &is_in)?));
        }
        Some(found)
    }
}

/// The pattern of the boards that fit both, if any do.
fn overlap(one: &Pattern, other: &Pattern) -> Option<Pattern> {
    let parts = one.iter().merge_join_by(other, |a, b| a.0.cmp(&b.0)).map(|part| match part {
        EitherOrBoth::Both(a, b) => (a.0, a.1 & b.1),
        EitherOrBoth::Left(only) | EitherOrBoth::Right(only) => *only,
    });
    parts.clone().all(|(_, values)| values != 0).then(|| parts.collect())
}

enum Cover {
    Whole,
    /// But for one variable, which is in this place of the covered pattern and has these values in
    /// the covering one.
    AllBut(usize, Values),
}

fn cover(wide: &Pattern, narrow: &Pattern) -> Option<Cover> {
    let (mut cover, mut at) = (Cover::Whole, 0);
    for &(variable, values) in wide {
        at += narrow[at..].iter().position(|part| part.0 == variable)?;
        if narrow[at].1 & !values != 0 {
            let Cover::Whole = cover else { return None };
            cover = Cover::AllBut(at, values);
        }
    }
    Some(cover)
}

/// Patterns that the same boards fit, widened and thinned out for as long as the steps last.
fn simplified(mut patterns: Vec<Pattern>, tables: &Tables, steps: &mut usize) -> Vec<Pattern> {
    loop {
        patterns.sort_unstable();
        patterns.dedup();
        if patterns.first().is_some_and(Vec::is_empty) {
            return vec![Pattern::new()];
        }
        let firsts = patterns.iter().map(|pattern| pattern[0].0).collect_vec();
        let starting_with = |&(variable, _): &(usize, Values)| {
            firsts.partition_point(|it| *it < variable)
                ..firsts.partition_point(|it| *it <= variable)
        };
        let (mut is_covered, mut has_grown) = (vec![false; patterns.len()], false);
        for own in 0..patterns.len() {
            let mut pattern = std::mem::take(&mut patterns[own]);
            for other in pattern.iter().map(starting_with).collect_vec().into_iter().flatten() {
                if *steps == 0 || is_covered[own] {
                    break;
                } else if other == own || is_covered[other] {
                    continue;
                }
                *steps -= 1;
                match cover(&patterns[other], &pattern) {
                    Some(Cover::Whole) => is_covered[own] = true,
                    Some(Cover::AllBut(at, values)) if values & !pattern[at].1 != 0 => {
                        pattern[at].1 |= values;
                        has_grown = true;
                    }
                    _ => {}
                }
            }
            pattern.retain(|&(variable, values)| values != tables.all_values(variable));
            patterns[own] = pattern;
        }
        let kept = patterns.into_iter().zip(is_covered).filter(|(_, is_covered)| !is_covered);
        patterns = kept.map(|(pattern, _)| pattern).collect();
        if !has_grown {
            return patterns;
        }
    }
}
