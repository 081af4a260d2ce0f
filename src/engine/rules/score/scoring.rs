//! Rules on one board as counters, and the wires along which a change reaches them.
//!
//! A *source* is a number that wires start from: 1 or 0 for whether a variable has a value, or the
//! output of a node. A *case* is a counter that costs as much as it is above 0.

use itertools::Itertools;

use super::groups::Groups;
use super::lists::Lists;
use super::tables::Values;

/// The rules, ready to be scored.
#[derive(Default)]
pub struct Scoring {
    /// By variable: the source of its first value. One more entry ends the last variable's.
    pub(super) first_source: Vec<usize>,
    /// By source. Those of values are `Node::Set`.
    pub(super) nodes: Vec<Node>,
    /// By source: more than that of any source that it depends on.
    pub(super) levels: Vec<u32>,
    pub(super) to_cases: Lists<Wire>,
    /// Each with the node that has to look at the counter again.
    pub(super) to_counters: Lists<(Wire, u32)>,
    /// By variable.
    pub(super) lookups: Lists<Lookup>,
    pub(super) rows: Vec<Values>,
    /// Where the cases and the nodes' counters stand while every source is 0.
    pub(super) cases: Vec<i32>,
    pub(super) counters: Vec<i32>,
    /// By case: the changes that can mend it, each with the most that it can mend.
    pub(super) remedies: Lists<(Remedy, i32)>,
    /// By case: its rule, among those that have demands.
    pub(super) rules: Vec<u32>,
    /// By rule: what its cases' costs are multiplied by.
    pub(super) weights: Vec<i64>,
}

pub(super) enum Node {
    /// Its output is set from outside: by a change, a lookup, or the groups of a graph.
    Set,
    /// 1 while the counter is in the range.
    Within { counter: usize, least: i32, most: i32 },
    /// The number of groups.
    Groups(Box<Groups>),
}

#[derive(Clone, Copy)]
pub(super) struct Wire {
    pub to: u32,
    pub weight: i32,
}

/// A source that is a table of two variables.
#[derive(Clone, Copy)]
pub(super) struct Lookup {
    pub source: u32,
    pub first_row: u32,
    pub down: u32,
    pub across: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Remedy {
    /// The variable gives up the value with this source.
    Losing {
        source: u32,
        variable: u32,
    },
    Taking {
        source: u32,
        variable: u32,
    },
    /// Any change of this variable.
    Changing(u32),
    /// The case depends on too many variables to list them.
    Anything,
}

impl Remedy {
    fn variable(self) -> Option<u32> {
        match self {
            Remedy::Losing { variable, .. }
            | Remedy::Taking { variable, .. }
            | Remedy::Changing(variable) => Some(variable),
            Remedy::Anything => None,
        }
    }
}

impl Scoring {
    /// If a rule ties most variables together two by two, so that none of its cases has one without
    /// the other: for each variable its twin, or else itself.
    pub fn twins(&self) -> Option<Vec<usize>> {
        let variables = self.first_source.len() - 1;
        let cases = (0..self.cases.len()).chunk_by(|&case| self.rules[case]);
        cases.into_iter().find_map(|(_, cases)| {
            let mut cases_of = vec![Vec::new(); variables];
            for case in cases {
                let remedies = self.remedies.of(case).iter();
                for variable in remedies.filter_map(|(remedy, _)| remedy.variable()).unique() {
                    cases_of[variable as usize].push(case);
                }
            }
            let alike = (0..variables).into_group_map_by(|&variable| &cases_of[variable]);
            let (mut twins, mut tied) = ((0..variables).collect_vec(), 0);
            for (cases, variables) in alike {
                if let ([a, b], [_, ..]) = (&variables[..], &cases[..]) {
                    twins.swap(*a, *b);
                    tied += 2;
                }
            }
            (2 * tied > variables).then_some(twins)
        })
    }

    /// Whether every board costs 0.
    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }
}
