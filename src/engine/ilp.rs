//! Branch and bound over LP relaxations, written down as a tree that the checker can follow.
//!
//! The LP solver gives no proof for an integer model, so the branching is done here.

use std::io::{BufWriter, Write};

use tempfile::SpooledTempFile;

use super::relaxation::{Relaxed, relax};
use super::{Context, Session, Solution};
use crate::model::{Linear, Lit, Row};
use crate::proof::ProofFiles;
use crate::watch::Stop;

/// Keeps the tree within about 2 GB.
const MOST_NODES: usize = 40_000_000;

enum Node {
    Split(Lit),
    /// Row numbers, from 1, with their multipliers.
    Leaf(Box<[(i32, i32)]>),
}

struct Search {
    linear: Linear,
    rows_with: Vec<Vec<usize>>,
    fixed: Vec<Option<bool>>,
    /// The literals that hold in the current case, and whether the opposite is still to be tried.
    path: Vec<(Lit, bool)>,
    /// Rows that may force a variable.
    touched: Vec<usize>,
    tree: Vec<Node>,
}

pub fn solve(session: &mut Session, context: &Context) -> Result<Option<SpooledTempFile>, Stop> {
    let Linear { variables, rows } = session.model.to_linear();
    let mut search = Search {
        linear: Linear { variables, rows: Vec::new() },
        rows_with: vec![Vec::new(); variables + 1],
        fixed: vec![None; variables + 1],
        path: Vec::new(),
        touched: Vec::new(),
        tree: Vec::new(),
    };
    rows.into_iter().for_each(|row| search.add(row));
    loop {
        context.watch.go_on()?;
        if search.tree.len() > MOST_NODES {
            return Err(Stop::GaveUp("the ILP engine's proof has grown too large".into()));
        }
        let relaxed = match search.propagate() {
            Some(broken) => Relaxed::Impossible(vec![broken]),
            None => relax(&search.linear, &search.fixed, &context.watch)?,
        };
        match relaxed {
            Relaxed::Impossible(multipliers) => {
                search.tree.push(Node::Leaf(multipliers.into()));
                if !search.next_case() {
                    let numbering = session.numbering(search.linear.rows.len());
                    return Ok(Some(write(&search.tree, &numbering)?));
                }
            }
            Relaxed::Undecided(literal) => {
                search.tree.push(Node::Split(literal));
                search.fix(literal, true);
            }
            Relaxed::Whole(values) => match session.offer(&Solution(values))? {
                Some(clauses) => clauses.iter().for_each(|x| search.add(Row::of_clause(x))),
                None => return Ok(None),
            },
        }
    }
}

impl Search {
    fn add(&mut self, row: Row) {
        let index = self.linear.rows.len();
        row.terms.iter().for_each(|(variable, _)| self.rows_with[*variable].push(index));
        self.touched.push(index);
        self.linear.rows.push(row);
    }

    fn fix(&mut self, literal: Lit, opposite_open: bool) {
        self.fixed[literal.variable()] = Some(literal.is_positive());
        self.path.push((literal, opposite_open));
        self.touched.extend(&self.rows_with[literal.variable()]);
    }

    /// Fixes what single rows force, which is far cheaper than an LP. Returns a broken row.
    fn propagate(&mut self) -> Option<(i32, i32)> {
        while let Some(index) = self.touched.pop() {
            let row = &self.linear.rows[index];
            let number = index as i32 + 1;
            let (low, high) = row.span(|variable| self.fixed[variable]);
            let (spare_above, spare_below) = (high - row.least, row.most - low);
            if spare_above.min(spare_below) < 0 {
                self.touched.clear();
                return Some((number, if spare_above < 0 { 1 } else { -1 }));
            }
            let tight = spare_above.min(spare_below);
            let side = if spare_above == tight { 1 } else { -1 };
            let forced = (row.terms.iter())
                .filter(|&&(variable, weight)| {
                    self.fixed[variable].is_none() && weight.abs() > tight
                })
                .map(|&(variable, weight)| Lit(variable as i32).is((weight > 0) == (side > 0)));
            for literal in forced.collect::<Vec<_>>() {
                self.tree.extend([Node::Split(!literal), Node::Leaf([(number, side)].into())]);
                self.fix(literal, false);
            }
        }
        None
    }

    /// Returns false when every case is closed.
    fn next_case(&mut self) -> bool {
        while let Some((literal, opposite_open)) = self.path.pop() {
            self.fixed[literal.variable()] = None;
            if opposite_open {
                self.fix(!literal, false);
                return true;
            }
        }
        false
    }
}

fn write(tree: &[Node], numbering: &[usize]) -> std::io::Result<SpooledTempFile> {
    let mut out = BufWriter::new(ProofFiles::blank());
    for node in tree {
        match node {
            Node::Split(literal) => write!(out, "split {}", literal.0)?,
            Node::Leaf(multipliers) => {
                write!(out, "leaf")?;
                for (row, multiplier) in multipliers {
                    write!(out, " {} {multiplier}", numbering[*row as usize - 1])?;
                }
            }
        }
        writeln!(out)?;
    }
    Ok(out.into_inner()?)
}
