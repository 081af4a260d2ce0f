//! Records what a SAT solver derives, and trims that to an LRAT proof.
//!
//! Solvers number the input clauses as they arrive, among the derived ones, while LRAT wants the
//! input first. So the proof is renumbered too. Steps wait on disk; memory holds two numbers each.

use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use super::failure;
use crate::proof::ProofFiles;
use crate::proof::steps::Step;
use crate::watch::{Stop, Watch};

const BLOCK_BYTES: usize = 1 << 20;

pub struct Trace {
    /// The solver's ids of the input clauses, in the order of input.
    inputs: Vec<i64>,
    /// The id of the first empty clause.
    conclusion: Option<i64>,
    spool: SpooledTempFile,
    /// The place and length in the spool of each block of steps.
    blocks: Vec<(u64, usize)>,
    block: Vec<u8>,
    step: Step,
    fault: Option<io::Error>,
}

impl Default for Trace {
    fn default() -> Self {
        Trace {
            inputs: Vec::new(),
            conclusion: None,
            spool: ProofFiles::blank(),
            blocks: Vec::new(),
            block: Vec::new(),
            step: Step::default(),
            fault: None,
        }
    }
}

impl Trace {
    /// A trace that records nothing, for work that needs no proof.
    pub fn ignored() -> Self {
        Trace { conclusion: Some(0), ..Trace::default() }
    }

    #[cfg(feature = "cadical")]
    pub fn is_wanted(&self) -> bool {
        self.conclusion.is_none()
    }

    pub fn input(&mut self, id: i64) {
        self.inputs.push(id);
    }

    /// Ids must be positive and rise.
    pub fn derived(
        &mut self,
        id: i64,
        literals: impl Iterator<Item = i64>,
        hints: impl Iterator<Item = i64>,
    ) {
        if self.conclusion.is_some() {
            return;
        }
        self.step.id = Some(id);
        self.step.literals.clear();
        self.step.literals.extend(literals);
        self.step.hints.clear();
        self.step.hints.extend(hints);
        self.step.write(&mut self.block);
        self.conclusion = self.step.literals.is_empty().then_some(id);
        if self.block.len() >= BLOCK_BYTES || self.conclusion.is_some() {
            let place = self.blocks.last().map_or(0, |&(place, length)| place + length as u64);
            self.fault = self.fault.take().or(self.spool.write_all(&self.block).err());
            self.blocks.push((place, self.block.len()));
            self.block.clear();
        }
    }

    /// `numbering` gives each input clause its number in the checker's formula.
    pub fn into_proof(
        mut self,
        numbering: &[usize],
        watch: &Watch,
    ) -> Result<SpooledTempFile, Stop> {
        if let Some(fault) = self.fault.take() {
            return Err(fault.into());
        }
        let conclusion = self.conclusion.ok_or_else(|| failure("the solver left no proof"))?;
        let last_use = self.last_uses(conclusion, watch)?;
        let mut renamed = vec![0; last_use.len()];
        for (&id, &number) in self.inputs.iter().zip(numbering) {
            if id < conclusion {
                renamed[id as usize] = number as i64;
            }
        }
        let mut latest = numbering.len() as i64;
        let mut proof = ProofFiles::blank();
        let mut deletion = Step::default();
        for block in 0..self.blocks.len() {
            watch.go_on()?;
            let mut out = Vec::new();
            for (id, mut step) in self.steps_of(block, |id| last_use[id as usize] != 0)? {
                latest += 1;
                renamed[id as usize] = latest;
                step.id = Some(latest);
                let spent = step.hints.iter().filter(|&&hint| last_use[hint as usize] == id);
                deletion.hints.extend(spent.map(|&hint| renamed[hint as usize]));
                step.hints.iter_mut().for_each(|hint| *hint = renamed[*hint as usize]);
                step.write(&mut out);
                if deletion.hints.len() > 256 {
                    deletion.hints.sort_unstable();
                    deletion.hints.dedup();
                    deletion.write(&mut out);
                    deletion.hints.clear();
                }
            }
            proof.write_all(&out)?;
        }
        Ok(proof)
    }

    /// For each id, the last step that the conclusion needs and that uses it; or 0 if none does.
    fn last_uses(&mut self, conclusion: i64, watch: &Watch) -> Result<Vec<i64>, Stop> {
        let mut last_use = vec![0; conclusion as usize + 1];
        last_use[conclusion as usize] = i64::MAX;
        for block in (0..self.blocks.len()).rev() {
            watch.go_on()?;
            for (id, step) in self.steps_of(block, |_| true)?.iter().rev() {
                if last_use[*id as usize] == 0 {
                    continue;
                }
                for &hint in &step.hints {
                    match last_use.get_mut(hint as usize).filter(|_| hint < *id) {
                        Some(used) => *used = (*used).max(*id),
                        None => return Err(failure("the solver's proof is out of order")),
                    }
                }
            }
        }
        Ok(last_use)
    }

    fn steps_of(
        &mut self,
        block: usize,
        wanted: impl Fn(i64) -> bool,
    ) -> Result<Vec<(i64, Step)>, Stop> {
        let (place, length) = self.blocks[block];
        self.block.resize(length, 0);
        self.spool.seek(SeekFrom::Start(place))?;
        self.spool.read_exact(&mut self.block)?;
        let mut bytes = &self.block[..];
        let mut steps = Vec::new();
        while self.step.read(&mut bytes).map_err(failure)? {
            steps.extend(self.step.id.filter(|&id| wanted(id)).map(|id| (id, self.step.clone())));
        }
        Ok(steps)
    }
}
