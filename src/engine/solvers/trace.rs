//! Records what a SAT solver derives, and trims that to an LRAT proof.
//!
//! Solvers number the input clauses as they arrive, among the derived ones, while LRAT wants the
//! input first. So the proof is renumbered too. Steps wait on disk. Memory holds only the ids of
//! the clauses that are live at one point of the proof, which the solver had to hold as well.

use std::io::{self, Read, Seek, SeekFrom, Write};

use gridproof_check::proof::steps::Step;
use gridproof_check::rules::Cut;
use rustc_hash::{FxHashMap, FxHashSet};
use tempfile::SpooledTempFile;

use super::failure;
use crate::base::watch::{Stop, Watch};
use crate::engine::solvers::spool;

const BLOCK_BYTES: usize = 1 << 18;
/// Clauses are deleted about so many at a time, which makes the proof shorter.
const DELETIONS: usize = 256;

pub struct Trace {
    /// The solver's ids of the input clauses, in the order of input.
    inputs: Vec<i64>,
    /// The input clauses that a propagator gave, with their ids.
    cuts: Vec<(i64, Cut)>,
    next_cut: Option<Cut>,
    /// The id of the first empty clause.
    conclusion: Option<i64>,
    stack: Stack,
    block: Vec<u8>,
    step: Step,
    /// Is cancelled on a fault, since the rest of the solver's work would be in vain.
    watch: Watch,
    pub fault: Option<io::Error>,
    /// By variable: how many of the derived clauses have it.
    pub mentions: Option<Vec<u32>>,
}

impl Trace {
    pub fn new(watch: &Watch, mentions: Option<Vec<u32>>) -> Self {
        Trace {
            inputs: Vec::new(),
            cuts: Vec::new(),
            next_cut: None,
            conclusion: None,
            stack: Stack::new(),
            block: Vec::new(),
            step: Step::default(),
            watch: watch.clone(),
            fault: None,
            mentions,
        }
    }

    /// A trace that records nothing, for work that needs no proof.
    pub fn ignored() -> Self {
        Trace { conclusion: Some(0), ..Trace::new(&Watch::new(), None) }
    }

    #[cfg(cadical)]
    pub fn is_wanted(&self) -> bool {
        self.conclusion.is_none()
    }

    /// The next input clause is that of this cut.
    #[cfg(cadical)]
    pub fn next_is_cut(&mut self, cut: Cut) {
        self.next_cut = Some(cut);
    }

    pub fn input(&mut self, id: i64) {
        match self.next_cut.take() {
            Some(cut) => self.cuts.push((id, cut)),
            None => self.inputs.push(id),
        }
    }

    /// Ids must be positive and rise.
    pub fn derived(
        &mut self,
        id: i64,
        literals: impl Iterator<Item = i64>,
        hints: impl Iterator<Item = i64>,
    ) {
        if self.conclusion.is_some() || self.fault.is_some() {
            return;
        }
        self.step.id = Some(id);
        self.step.literals.clear();
        self.step.literals.extend(literals);
        self.step.hints.clear();
        self.step.hints.extend(hints);
        self.step.write(&mut self.block);
        if let Some(mentions) = &mut self.mentions {
            for variable in self.step.literals.iter().map(|literal| literal.unsigned_abs() as usize)
            {
                mentions.resize(mentions.len().max(variable + 1), 0);
                mentions[variable] = mentions[variable].saturating_add(1);
            }
        }
        self.conclusion = self.step.literals.is_empty().then_some(id);
        if self.block.len() >= BLOCK_BYTES || self.conclusion.is_some() {
            self.fault = self.stack.push(&self.block).inspect_err(|_| self.watch.cancel()).err();
            self.block.clear();
        }
    }

    /// `numbering` is told which cuts are needed. It gives each other input clause, and then each
    /// of those, its number in the checker's formula.
    pub fn into_proof(
        mut self,
        numbering: impl FnOnce(Vec<Cut>) -> Result<Vec<usize>, Stop>,
        watch: &Watch,
    ) -> Result<SpooledTempFile, Stop> {
        let conclusion = self.conclusion.ok_or_else(|| failure("the solver left no proof"))?;
        let mut needed = FxHashSet::from_iter([conclusion]);
        let trimmed = trim(&mut self.stack, &mut needed, watch)?;
        let (cut_ids, cuts): (Vec<i64>, _) =
            self.cuts.into_iter().filter(|(id, _)| needed.contains(id)).unzip();
        let numbering = numbering(cuts)?;
        let inputs = self.inputs.iter().chain(&cut_ids).zip(&numbering);
        let inputs = inputs.filter(|(id, _)| needed.contains(id));
        let names = inputs.map(|(&id, &number)| (id, number as i64)).collect();
        // A cut can be given twice, and then has one number for two ids.
        let of_cuts = numbering[numbering.len() - cut_ids.len()..].iter();
        let lasting = of_cuts.map(|&number| number as i64).collect();
        let latest = numbering.iter().copied().max().unwrap_or(0);
        renumber(trimmed, names, &lasting, latest as i64, watch)
    }
}

/// Goes backwards, keeping the steps that are `needed`, and ends with the input clauses that are.
/// A hint is made negative where it is the last use of its clause.
fn trim(steps: &mut Stack, needed: &mut FxHashSet<i64>, watch: &Watch) -> Result<Stack, Stop> {
    let (mut trimmed, mut block, mut out) = (Stack::new(), Vec::new(), Vec::new());
    let (mut step, mut starts) = (Step::default(), Vec::new());
    while steps.pop(&mut block)? {
        watch.ensure_running()?;
        // A step has two zero bytes, which end its lists, and no others.
        let ends = block.iter().zip(1..).filter(|(byte, _)| **byte == 0).skip(1).step_by(2);
        starts.extend([0].into_iter().chain(ends.map(|(_, end)| end)));
        starts.pop();
        let mut kept = Vec::new();
        for start in starts.drain(..).rev() {
            step.read(&mut &block[start..]).map_err(failure)?;
            if step.id.is_some_and(|id| needed.remove(&id)) {
                step.hints
                    .iter_mut()
                    .filter(|hint| needed.insert(**hint))
                    .for_each(|hint| *hint = -*hint);
                kept.push(step.clone());
            }
        }
        out.clear();
        kept.iter().rev().for_each(|step| step.write(&mut out));
        trimmed.push(&out)?;
    }
    Ok(trimmed)
}

/// Goes forwards, numbering the steps from after `latest`, and deletes clauses after their last use,
/// unless their numbers are `lasting`.
fn renumber(
    mut trimmed: Stack,
    mut names: FxHashMap<i64, i64>,
    lasting: &FxHashSet<i64>,
    mut latest: i64,
    watch: &Watch,
) -> Result<SpooledTempFile, Stop> {
    let (mut proof, mut block, mut out) = (spool(), Vec::new(), Vec::new());
    let (mut step, mut deletion, mut spent) = (Step::default(), Step::default(), Vec::new());
    while trimmed.pop(&mut block)? {
        watch.ensure_running()?;
        let mut bytes = &block[..];
        while step.read(&mut bytes).map_err(failure)? {
            for hint in &mut step.hints {
                spent.extend((*hint < 0).then_some(-*hint));
                let name = names.get(&hint.abs());
                *hint = *name.ok_or_else(|| failure("the solver's proof is out of order"))?;
            }
            let numbers = spent.drain(..).filter_map(|id| names.remove(&id));
            deletion.hints.extend(numbers.filter(|number| !lasting.contains(number)));
            latest += 1;
            names.extend(step.id.replace(latest).map(|id| (id, latest)));
            step.write(&mut out);
            if deletion.hints.len() > DELETIONS {
                deletion.write(&mut out);
                deletion.hints.clear();
            }
        }
        proof.write_all(&out)?;
        out.clear();
    }
    Ok(proof)
}

/// Blocks of steps in a temporary file, which gives its room back as they are taken off.
struct Stack {
    spool: SpooledTempFile,
    lengths: Vec<usize>,
}

impl Stack {
    fn new() -> Self {
        Stack { spool: spool(), lengths: Vec::new() }
    }

    fn push(&mut self, block: &[u8]) -> io::Result<()> {
        self.lengths.push(block.len());
        self.spool.write_all(block)
    }

    /// Returns false if no block is left.
    fn pop(&mut self, block: &mut Vec<u8>) -> io::Result<bool> {
        let Some(length) = self.lengths.pop() else { return Ok(false) };
        block.resize(length, 0);
        let start = self.spool.seek(SeekFrom::End(-(length as i64)))?;
        self.spool.read_exact(block)?;
        self.spool.set_len(start).map(|()| true)
    }
}
