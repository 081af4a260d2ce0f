//! Joining the proofs of cubes into one proof of the whole model, as a stream.
//!
//! A cube's proof takes the cube's literals as given. Adding their opposites to each clause that it
//! derives makes the proof hold without them, and turns its empty clause into "not this cube".
//! Two cubes that differ in their last literal then give "not their common part", and so on up the
//! tree to the empty clause. If a case were left out, the checker would never get there.

use std::io::{BufRead, Write};

use gridproof_check::model::{Lit, Model};
use gridproof_check::proof::steps::Step;
use gridproof_check::proof::{Rejection, lrat, reject, require};
use rustc_hash::FxHashSet;
use tempfile::SpooledTempFile;

use crate::base::watch::{Stop, Watch};
use crate::engine::solvers::spool;

const BLOCK_BYTES: usize = 1 << 18;

/// What a job's proof refutes: the model's own clauses, and then these.
pub struct Piece<'a> {
    pub cube: &'a [Lit],
    pub clauses: &'a [Vec<Lit>],
}

pub struct Stitcher<'a> {
    exclusions: Vec<&'a Vec<Lit>>,
    /// The number of clauses before the exclusions.
    fixed: i64,
    latest: i64,
    /// The cases that are ruled out and wait for their opposites, each with its clause's id.
    closed: Vec<(Vec<Lit>, i64)>,
    block: Vec<u8>,
    proof: SpooledTempFile,
    /// The model, if each piece is to be checked by itself.
    wary: Option<&'a Model>,
}

impl<'a> Stitcher<'a> {
    pub fn new(model: &'a Model, is_wary: bool, watch: &Watch) -> Result<Self, Stop> {
        let (exclusions, latest) =
            (Vec::from_iter(model.exclusions()), model.to_cnf(&watch.limits())?.len() as i64);
        Ok(Stitcher {
            fixed: latest - exclusions.len() as i64,
            exclusions,
            latest,
            closed: Vec::new(),
            block: Vec::new(),
            proof: spool(),
            wary: is_wary.then_some(model),
        })
    }

    /// The pieces must come in the order of a walk through their tree.
    pub fn add(
        &mut self,
        piece: &Piece,
        proof: &mut impl BufRead,
        watch: &Watch,
    ) -> Result<(), Rejection> {
        match self.wary {
            Some(model) => self.check(model, piece, proof, watch),
            None => self.weaken(piece, proof, watch).map(|()| self.close(piece.cube)),
        }
    }

    pub fn finish(mut self) -> Result<SpooledTempFile, Stop> {
        self.proof.write_all(&self.block)?;
        Ok(self.proof)
    }

    /// The id of an excluding clause that says as much as `clause`, or more.
    fn id_of(&self, clause: &Vec<Lit>) -> Result<i64, Rejection> {
        let is_within = |ours: &&Vec<Lit>| {
            // Both are sorted by variable.
            let mut rest = clause.iter();
            ours.iter().all(|literal| rest.any(|other| other == literal))
        };
        let same = self.exclusions.binary_search(&clause).ok();
        match same.or_else(|| self.exclusions.iter().position(is_within)) {
            Some(index) => Ok(self.fixed + 1 + index as i64),
            None => reject!("it rules out something that the search does not"),
        }
    }

    /// Copies the proof, which then ends in the clause "not this cube".
    fn weaken(
        &mut self,
        Piece { cube, clauses }: &Piece,
        proof: &mut impl BufRead,
        watch: &Watch,
    ) -> Result<(), Rejection> {
        // A clause that has a literal of the cube says nothing within it, and is left out: id 0.
        let given = |clause: &Vec<Lit>| {
            if clause.iter().any(|literal| cube.contains(literal)) {
                Ok(0)
            } else {
                self.id_of(clause)
            }
        };
        let ids = clauses.iter().map(given).collect::<Result<Vec<_>, _>>()?;
        let cube: Vec<i64> = cube.iter().map(|literal| literal.0.into()).collect();
        let (fixed, inputs) = (self.fixed, self.fixed + ids.len() as i64);
        let shift = self.latest - inputs;
        let (mut live, mut left_out) = (FxHashSet::default(), FxHashSet::default());
        let mut step = Step::default();
        while step.read(proof)? {
            let Some(id) = step.id else {
                // Other cubes still need the model's clauses.
                step.hints.retain(|id| !left_out.remove(id) && live.remove(id));
                step.hints.iter_mut().for_each(|id| *id += shift);
                self.write(&step, watch)?;
                continue;
            };
            require!(id == self.latest + 1 - shift, "clause {id} is out of turn");
            self.latest += 1;
            if step.literals.iter().any(|literal| cube.contains(literal)) {
                left_out.insert(id);
                continue;
            }
            require!(
                step.hints.iter().all(|hint| (1..id).contains(hint)),
                "clause {id} has a bad hint"
            );
            step.hints.retain_mut(|hint| {
                *hint = match *hint {
                    own if own <= fixed => own,
                    added if added <= inputs => ids[(added - fixed - 1) as usize],
                    derived if left_out.contains(&derived) => 0,
                    derived => derived + shift,
                };
                *hint != 0
            });
            let is_last = step.literals.is_empty();
            step.literals.retain(|literal| !cube.contains(&-literal));
            step.literals.extend(cube.iter().map(|literal| -literal));
            step.id = Some(self.latest);
            self.write(&step, watch)?;
            if is_last {
                let hints = live.iter().map(|&id: &i64| id + shift).collect();
                return Ok(self.write(&Step { hints, ..Step::default() }, watch)?);
            }
            live.insert(id);
        }
        reject!("the proof never reaches the empty clause")
    }

    /// Notes that the latest clause rules out the cube, and goes up the tree as far as it can.
    fn close(&mut self, cube: &[Lit]) {
        let mut case = cube.to_vec();
        while let Some((&last, common)) = case.split_last()
            && let Some((_, other)) =
                self.closed.pop_if(|(other, _)| other.split_last() == Some((&!last, common)))
        {
            let literals = common.iter().map(|literal| -i64::from(literal.0)).collect();
            let hints = vec![other, self.latest];
            self.latest += 1;
            Step { id: Some(self.latest), literals, hints: hints.clone() }.write(&mut self.block);
            Step { hints, ..Step::default() }.write(&mut self.block);
            case.pop();
        }
        self.closed.push((case, self.latest));
    }

    fn write(&mut self, step: &Step, watch: &Watch) -> Result<(), Stop> {
        if step.id.is_some() || !step.hints.is_empty() {
            step.write(&mut self.block);
        }
        if self.block.len() >= BLOCK_BYTES {
            watch.ensure_running()?;
            self.proof.write_all(&self.block)?;
            self.block.clear();
        }
        Ok(())
    }

    /// Checks one piece against the model within its cube.
    fn check(
        &mut self,
        model: &Model,
        piece: &Piece,
        proof: &mut impl BufRead,
        watch: &Watch,
    ) -> Result<(), Rejection> {
        let mut within = model.clone();
        piece.cube.iter().for_each(|&literal| drop(within.exclude([literal])));
        let mut alone = Stitcher::new(&within, false, watch)?;
        let whole = Piece { cube: &[], clauses: piece.clauses };
        alone.weaken(&whole, proof, watch)?;
        let mut renamed = alone.finish()?;
        std::io::Seek::rewind(&mut renamed).map_err(Stop::from)?;
        lrat::check(
            &within.to_cnf(&watch.limits())?,
            &mut std::io::BufReader::new(renamed),
            &watch.limits(),
        )
    }
}
