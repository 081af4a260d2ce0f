//! Random rules, and brute force over their boards.

use fastrand::Rng;
use gridproof_check::rules::circuit::{Circuit, Gate, Signal, Tally};
use gridproof_check::rules::{Evaluator, Instance, Partial};
use itertools::Itertools;

use crate::base::watch::Limits;

/// Writes sentences that are right in form and type, from words that every lattice has.
///
/// They use the words `marked`, which says yes or no of a cell, and `worth`, which is its number.
/// The caller defines those.
pub struct Writer<'a> {
    pub rng: &'a mut Rng,
    /// How many cells have names: `c0`, `c1` and so on.
    cells: usize,
}

impl<'a> Writer<'a> {
    pub fn new(rng: &'a mut Rng) -> Self {
        Writer { rng, cells: 0 }
    }

    fn one_of(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    /// Gives `write` the name of one more cell.
    fn naming(&mut self, write: impl FnOnce(&mut Self, String) -> String) -> String {
        self.cells += 1;
        let text = write(self, format!("c{}", self.cells - 1));
        self.cells -= 1;
        format!("({text})")
    }

    /// Below a depth of 1 only the first `simple` forms are left.
    fn form(&mut self, depth: i32, simple: usize, all: usize) -> usize {
        self.rng.usize(..if depth > 0 { all } else { simple })
    }

    pub fn sentence(&mut self, depth: i32) -> String {
        let less = depth - 1;
        let quantifier = self.one_of(&["every", "every", "some", "no", "exactly 1", "at most 2"]);
        let text = match self.form(depth, 2, 17) {
            0 => format!("{} is marked", self.cell(less)),
            1 | 2 => {
                let sign = self.one_of(&["=", "<>", "<", "<=", ">="]);
                format!("{} {sign} {}", self.number(less), self.number(less))
            }
            3 => format!("not {}", self.sentence(less)),
            4 => format!(
                "{} {} {}",
                self.sentence(less),
                self.one_of(&["and", "or", "="]),
                self.sentence(less)
            ),
            5 => format!("if {} then {}", self.sentence(less), self.sentence(less)),
            6..=8 => {
                let cells = self.cells(less);
                self.naming(|it, c| {
                    format!("for {quantifier} {c} in {cells}, {}", it.sentence(less))
                })
            }
            9 => format!(
                "{} are {}",
                self.cells(less),
                self.one_of(&["connected", "one loop", "all marked"])
            ),
            10 => format!(
                "{} are all {}",
                self.numbers(less),
                self.one_of(&["different", "the same"])
            ),
            11 => format!("{} is in {}", self.cell(less), self.cells(less)),
            12 => {
                let (lists, number) = (self.lists(less), self.number(less));
                let of =
                    self.one_of(&["size of x", "sum of worths of x", "count of marked cells in x"]);
                format!("for {quantifier} x in {lists}, {of} <= {number}")
            }
            13 => format!("{} = {}", self.numbers(less), self.numbers(less)),
            14 => format!("shape of {} = shape of {}", self.cells(less), self.cells(less)),
            15 => {
                let parts = self.one_of(&[
                    "pairs p where p is all marked",
                    "edges e where exactly 1 cell in e is marked",
                ]);
                format!("({parts}) are {}", self.one_of(&["connected", "one loop"]))
            }
            _ => format!("{} = {}", self.cells(less), self.cells(less)),
        };
        format!("({text})")
    }

    pub fn number(&mut self, depth: i32) -> String {
        let less = depth - 1;
        let text = match self.form(depth, 3, 11) {
            0 => self.rng.i32(-1..4).to_string(),
            1 | 2 => format!("worth of {}", self.cell(less)),
            3 | 4 => format!("count of {}", self.cells(less)),
            5 => format!(
                "{} of {}",
                self.one_of(&["sum", "largest", "first", "last"]),
                self.numbers(less)
            ),
            6 => {
                let operator = self.one_of(&["+", "-", "*", "/", "mod"]);
                format!("{} {operator} {}", self.number(less), self.number(less))
            }
            7 => format!(
                "if {} then {} else {}",
                self.sentence(less),
                self.number(less),
                self.number(less)
            ),
            8 => format!("item({}, {})", self.numbers(less), self.number(less)),
            9 => format!("count of {}", self.lists(less)),
            _ => format!("row_number of {} mod 3", self.cell(less)),
        };
        format!("({text})")
    }

    fn numbers(&mut self, depth: i32) -> String {
        let (less, cells) = (depth - 1, self.cells(depth - 1));
        match self.form(depth, 1, 4) {
            0 => format!("(worths of {cells})"),
            1 => self.naming(|it, c| format!("{} for every {c} in {cells}", it.number(less))),
            2 => format!("[{}, {}]", self.number(less), self.number(less)),
            _ => format!("(sizes of {})", self.lists(less)),
        }
    }

    fn cell(&mut self, depth: i32) -> String {
        match self.form(depth, 3, 6) {
            0 | 1 if self.cells > 0 => format!("c{}", self.rng.usize(..self.cells)),
            0..=2 => format!("item(cells, {})", self.rng.usize(1..6)),
            3 => format!("step({}, {})", self.cell(depth - 1), self.one_of(&["left", "right"])),
            _ => format!("({} of {})", self.one_of(&["first", "last"]), self.cells(depth - 1)),
        }
    }

    fn cells(&mut self, depth: i32) -> String {
        let less = depth - 1;
        match self.form(depth, 4, 10) {
            0 => "(cells)".into(),
            1 => "(marked cells)".into(),
            2 | 3 => {
                let word = self.one_of(&["neighbours", "marked neighbours", "row", "surroundings"]);
                format!("({word} of {})", self.cell(less))
            }
            4..=6 => {
                let (cells, word) = (self.cells(less), self.one_of(&["where", "where", "until"]));
                self.naming(|it, c| format!("{c} in {cells} {word} {}", it.sentence(less)))
            }
            7 => format!("group({}, {})", self.cell(less), self.cells(less)),
            8 => format!("joined({}, reverse of {})", self.cells(less), self.cells(less)),
            _ => format!("(last of {})", self.lists(less)),
        }
    }

    fn lists(&mut self, depth: i32) -> String {
        match self.rng.usize(..4) {
            0 => format!("({})", self.one_of(&["lines", "pairs", "quarters", "stretches of 3"])),
            1 => format!("(rays of {})", self.cell(depth - 1)),
            _ => format!("groups of {}", self.cells(depth - 1)),
        }
    }
}

/// Every way to give the variables values that keeps the `fixed` ones.
pub fn all_boards(instance: &Instance, fixed: &Partial) -> Vec<Vec<Option<i64>>> {
    let values = |(variable, fixed): (usize, &Option<i64>)| match fixed {
        Some(_) => vec![*fixed],
        None => instance.values_of(variable).iter().copied().map(Some).collect(),
    };
    fixed.iter().enumerate().map(values).multi_cartesian_product().collect()
}

/// Those of them that obey every rule, by the evaluator.
pub fn good_boards(instance: &Instance, fixed: &Partial) -> Vec<Vec<Option<i64>>> {
    let mut evaluator = Evaluator::new(instance, &Limits::none());
    let mut boards = all_boards(instance, fixed);
    boards.retain(|board| evaluator.first_unmet(board).unwrap().is_none());
    boards
}

/// The truth of each gate on a full board. It is `None` where that depends on an open gate.
pub fn gates_on(circuit: &Circuit, instance: &Instance, board: &Partial) -> Vec<Option<bool>> {
    let mut gates: Vec<Option<bool>> = Vec::new();
    for (number, gate) in circuit.gates.iter().enumerate() {
        let inputs = circuit.inputs(number).into_iter().map(|input| truth_of(input, &gates));
        let is_any_false = inputs.clone().contains(&Some(false));
        let inputs: Option<Vec<bool>> = inputs.collect();
        let group = |graph: usize, from: usize, is_in: &[bool]| {
            let (mut group, mut waiting) = (Vec::new(), vec![from]);
            while let Some(place) = waiting.pop() {
                if is_in[place] && !group.contains(&place) {
                    group.push(place);
                    waiting.extend(&circuit.graphs[graph].touching[place]);
                }
            }
            group
        };
        let count = |tally: usize, member: usize| {
            let Tally { counts, links } = &circuit.tallies[tally];
            let holds = |signal: Signal| truth_of(signal, &gates) == Some(true);
            let (mut group, mut waiting) = (Vec::new(), vec![member]);
            while let Some(member) = waiting.pop() {
                if !group.contains(&member) {
                    group.push(member);
                    waiting.extend(links[member].iter().filter(|it| holds(it.1)).map(|it| it.0));
                }
            }
            group.into_iter().filter(|&member| holds(counts[member])).count()
        };
        gates.push(match (gate, inputs) {
            (Gate::All(_), _) if is_any_false => Some(false),
            (Gate::Open(_), _) | (_, None) => None,
            (Gate::All(_), _) => Some(true),
            (&Gate::Has { variable, position }, _) => {
                Some(board[variable] == Some(instance.values_of(variable)[position]))
            }
            (Gate::Between { least, most, terms }, Some(inputs)) => {
                let weights =
                    terms.iter().zip(inputs).filter(|(_, is)| *is).map(|(term, _)| term.1);
                Some((*least..=*most).contains(&weights.sum()))
            }
            (&Gate::Joined { graph, from, to }, Some(is_in)) => {
                Some(group(graph, from, &is_in).contains(&to))
            }
            (&Gate::Reaches { tally, member, least }, _) => Some(count(tally, member) >= least),
            (&Gate::Level { tally, members }, _) => {
                Some(count(tally, members.0) == count(tally, members.1))
            }
            (&Gate::Connected(graph), Some(is_in)) => {
                let members = is_in.iter().positions(|is| *is).collect_vec();
                Some(
                    members
                        .first()
                        .is_none_or(|&first| group(graph, first, &is_in).len() == members.len()),
                )
            }
        });
    }
    gates
}

pub fn truth_of(signal: Signal, gates: &[Option<bool>]) -> Option<bool> {
    gates[signal.gate()].map(|holds| holds == signal.is_positive())
}
