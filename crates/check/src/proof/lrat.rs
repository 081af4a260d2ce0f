//! The LRAT checker. It accepts only steps that follow by unit propagation.

use std::io::BufRead;
use std::ops::Range;
use std::sync::OnceLock;

use super::clauses::Clauses;
use super::steps::Step;
use super::{Rejection, Workers, in_turn, reject, require};
use crate::limits::{Limits, Stop};
use crate::model::{Cnf, Lit};

/// The steps of a batch have about so many hints and literals together.
const BATCH: usize = 1 << 18;
/// And those of a part of it, which one worker follows.
const PART: usize = 1 << 15;

/// Accepts only if the proof derives the empty clause from `cnf`, whose clauses have ids from 1.
pub fn check(cnf: &Cnf, proof: &mut impl BufRead, limits: &Limits) -> Result<(), Rejection> {
    check_by(&in_turn, cnf, proof, limits)
}

/// A step rests on the clauses of earlier ones, and not on their being checked first. So the steps
/// are read in batches, and the parts of a batch are followed in any order.
pub(super) fn check_by(
    workers: Workers,
    cnf: &Cnf,
    proof: &mut impl BufRead,
    limits: &Limits,
) -> Result<(), Rejection> {
    let mut clauses = Clauses::new(cnf);
    // Reading goes on after the empty clause, so that a damaged file is never accepted.
    loop {
        let mut batch = Batch::default();
        let has_more = batch.read(proof, &mut clauses, limits);
        batch.follow(&clauses, workers, limits)?;
        clauses.forget(&batch.deleted);
        limits.ensure_memory(clauses.live_bytes)?;
        if !has_more? {
            require!(clauses.has_empty, "the proof never reaches the empty clause");
            return Ok(());
        }
    }
}

#[derive(Default)]
struct Batch {
    /// The id of each new clause, and the place of its hints.
    parts: Vec<Vec<(i64, Range<usize>)>>,
    hints: Vec<i64>,
    deleted: Vec<i64>,
}

impl Batch {
    /// Adds the steps' clauses, still unchecked. Returns false at the end of the proof.
    fn read(
        &mut self,
        proof: &mut impl BufRead,
        clauses: &mut Clauses,
        limits: &Limits,
    ) -> Result<bool, Rejection> {
        let (mut step, mut numbers) = (Step::default(), 0);
        let mut work = WorkMeter { limits, done: 0 };
        while step.read_within(proof, limits)? {
            if let Some(id) = step.id {
                clauses.add(id, &step.literals)?;
                self.parts.resize_with(numbers / PART + 1, Vec::new);
                let start = self.hints.len();
                self.hints.extend(&step.hints);
                self.parts[numbers / PART].push((id, start..self.hints.len()));
            } else {
                for &id in &step.hints {
                    clauses.delete(id)?;
                    self.deleted.push(id);
                }
            }
            let size = 1 + step.hints.len() + step.literals.len();
            work.add(size)?;
            numbers += size;
            // The lists of a batch take up to 32 bytes for each number that is read.
            let is_full = limits.ensure_memory(clauses.live_bytes + 32 * numbers as u64).is_err();
            if is_full || numbers >= BATCH {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn follow(
        &self,
        clauses: &Clauses,
        workers: Workers,
        limits: &Limits,
    ) -> Result<(), Rejection> {
        let follow_part = |part: usize| {
            let slots = 2 * clauses.cnf.variables() + 2;
            let mut known = FalseLiterals { is_false: vec![false; slots], set: vec![] };
            let mut work = WorkMeter { limits, done: 0 };
            for (id, hints) in &self.parts[part] {
                derive(*id, &self.hints[hints.clone()], clauses, &mut known, &mut work)
                    .map_err(|rejection| rejection.within(format_args!("clause {id}")))?;
            }
            Ok(())
        };
        // The workers are not trusted: a part that they leave out is followed here.
        let outcomes: Vec<OnceLock<_>> = self.parts.iter().map(|_| OnceLock::new()).collect();
        let outcome_of = |part: usize| outcomes[part].get_or_init(|| follow_part(part));
        workers(outcomes.len(), &|part| _ = outcome_of(part));
        (0..outcomes.len()).try_for_each(|part| outcome_of(part).clone())
    }
}

/// Supposes the clause false, and follows the hints to a conflict. Then every solution of the
/// earlier clauses meets this one too, so if it is empty there is no solution.
fn derive(
    id: i64,
    hints: &[i64],
    clauses: &Clauses,
    known: &mut FalseLiterals,
    work: &mut WorkMeter,
) -> Result<(), Rejection> {
    let clause = clauses.added_by(id)?;
    known.clear();
    clause.iter().for_each(|&literal| known.add(literal));
    if clause.iter().any(|&literal| known.has(!literal)) {
        // It has a literal and its opposite, so it holds without any hint.
        return Ok(());
    }
    for &hint in hints {
        require!(hint > 0, "it is a RAT step, which is not accepted");
        let literals = clauses.hint_for(id, hint)?;
        work.add(literals.len())?;
        // A hint whose literals are all false is the conflict. Any other must have just one
        // literal left, which then has to be true.
        let mut open = literals.iter().filter(|&&literal| !known.has(literal));
        let Some(&forced) = open.next() else { return Ok(()) };
        require!(open.all(|&other| other == forced), "the hint {hint} forces nothing");
        known.add(!forced);
    }
    reject!("the hints reach no conflict")
}

/// Looks at the limits by the literals handled, since a single step can take very long.
struct WorkMeter<'a> {
    limits: &'a Limits,
    done: usize,
}

impl WorkMeter<'_> {
    const BETWEEN_LOOKS: usize = 1 << 16;

    fn add(&mut self, amount: usize) -> Result<(), Stop> {
        self.done += amount;
        if self.done <= Self::BETWEEN_LOOKS {
            return Ok(());
        }
        self.done = 0;
        self.limits.ensure_running()
    }
}

/// The literals that are false within one step.
struct FalseLiterals {
    is_false: Vec<bool>,
    set: Vec<Lit>,
}

impl FalseLiterals {
    fn slot(literal: Lit) -> usize {
        2 * literal.variable() + usize::from(literal.is_positive())
    }

    fn has(&self, literal: Lit) -> bool {
        self.is_false[Self::slot(literal)]
    }

    fn add(&mut self, literal: Lit) {
        let is_false = &mut self.is_false[Self::slot(literal)];
        if !*is_false {
            *is_false = true;
            self.set.push(literal);
        }
    }

    fn clear(&mut self) {
        for literal in self.set.drain(..) {
            self.is_false[Self::slot(literal)] = false;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALL_FOUR: &[&[i32]] = &[&[1, 2], &[1, -2], &[-1, 2], &[-1, -2]];
    const GOOD: &str = "5 1 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n";

    fn binary(text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        for line in text.lines() {
            let numbers: Vec<i64> = line.split(' ').map(|word| word.parse().unwrap_or(0)).collect();
            let mut lists = numbers[1..].split(|number| *number == 0).map(<[i64]>::to_vec);
            let (literals, hints) = (lists.next().unwrap(), lists.next().unwrap());
            Step { id: (!line.contains('d')).then_some(numbers[0]), literals, hints }
                .write(&mut bytes);
        }
        bytes
    }

    fn outcome(clauses: &[&[i32]], proof: &[u8]) -> String {
        match check(&Cnf::of(clauses), &mut &proof[..], &Limits::none()) {
            Ok(()) => "accepted".into(),
            Err(rejection) => rejection.to_string(),
        }
    }

    #[test]
    fn good_proofs_are_accepted_with_their_oddities() {
        for proof in [
            GOOD,
            "5 1 1 0 1 2 0\n900 0 5 3 4 0",
            "5 2 -2 0 0\n6 1 0 1 2 0\n7 0 6 3 4 0\n7 d 5 6 0",
        ] {
            assert_eq!(outcome(ALL_FOUR, &binary(proof)), "accepted", "{proof}");
        }
        assert_eq!(outcome(&[&[1, 1], &[-1]], &binary("3 0 1 2 0")), "accepted");
    }

    #[test]
    fn each_known_fault_is_rejected_for_its_reason() {
        for (proof, reason) in [
            ("5 0 0", "clause 5: the hints reach no conflict"),
            ("5 1 0 1 0", "clause 5: the hints reach no conflict"),
            ("5 0 1 2 0", "clause 5: the hint 1 forces nothing"),
            ("", "the proof never reaches the empty clause"),
            ("5 1 0 1 2 0", "the proof never reaches the empty clause"),
            ("4 d 2 0\n5 1 0 1 2 0", "clause 5: clause 2 is deleted or was never added"),
            (
                "5 1 0 1 2 0\n5 d 5 0\n6 0 5 3 4 0",
                "clause 6: clause 5 is deleted or was never added",
            ),
            ("5 0 5 0", "clause 5: clause 5 is deleted or was never added"),
            ("5 0 6 0\n6 0 5 0", "clause 5: clause 6 is deleted or was never added"),
            ("4 d 9 0", "clause 9 is deleted or was never added"),
            ("4 1 0 1 2 0", "clause 4 does not come after clause 4"),
            ("5 1 0 1 2 0\n5 0 5 3 4 0", "clause 5 does not come after clause 5"),
            ("5 1 0 -3 1 0", "clause 5: it is a RAT step, which is not accepted"),
            ("5 3 0 0", "clause 5: the literal 3 is not in the formula"),
            ("5 4294967297 0 1 2 0", "clause 5: the literal 4294967297 is not in the formula"),
        ] {
            assert_eq!(outcome(ALL_FOUR, &binary(proof)), reason);
        }
    }

    #[test]
    fn a_bad_step_is_found_in_any_part_of_a_long_proof_whatever_the_workers_do() {
        let backwards = |jobs, job: &(dyn Fn(usize) + Sync)| (0..jobs).rev().for_each(job);
        let idle = |_, _: &(dyn Fn(usize) + Sync)| {};
        let last = (BATCH / 3) as i64;
        for bad in [0, 9, last / 2, last] {
            let mut proof = Vec::new();
            for id in 5..=last {
                // A later clause would do as well, if it could be used.
                let hints = if id == bad { vec![id + 1] } else { vec![1, 2] };
                Step { id: Some(id), literals: vec![1], hints }.write(&mut proof);
            }
            proof.extend(binary(&format!("{} 1 0 1 2 0\n{} 0 5 3 4 0", last + 1, last + 2)));
            let fault = format!("clause {bad}: clause {} is deleted or was never added", bad + 1);
            for workers in [&backwards as Workers, &idle] {
                let outcome =
                    check_by(workers, &Cnf::of(ALL_FOUR), &mut &proof[..], &Limits::none());
                assert_eq!(outcome.err(), (bad > 0).then(|| Rejection::Wrong(fault.clone())));
            }
        }
    }

    #[test]
    fn a_true_literal_does_not_make_a_conflict() {
        let reason = outcome(&[&[1], &[1, 2]], &binary("3 0 1 1 0"));
        assert_eq!(reason, "clause 3: the hints reach no conflict");
    }

    #[test]
    fn damaged_bytes_are_rejected() {
        let good = binary(GOOD);
        for length in 0..good.len() {
            let reason = outcome(ALL_FOUR, &good[..length]);
            assert!(reason.contains("cut off") || reason.contains("never reaches"), "{reason}");
        }
        assert_eq!(outcome(ALL_FOUR, &[&b"a"[..], &[255; 10]].concat()), "a number is too large");
        assert!(outcome(ALL_FOUR, &[&good[..], b"x"].concat()).contains("neither `a` nor `d`"));
    }

    #[test]
    fn a_check_that_is_stopped_accepts_nothing() {
        let limits = Limits::new(|| Err(Stop::Cancelled));
        let padding: String = (7..40_000).map(|id| format!("{id} 1 -1 0 0\n")).collect();
        let proof = binary(&format!("{GOOD}{padding}"));
        let stopped = check(&Cnf::of(ALL_FOUR), &mut &proof[..], &limits);
        assert_eq!(stopped, Err(Rejection::Stopped(Stop::Cancelled)));
    }

    #[test]
    fn a_check_can_be_stopped_within_one_step() {
        let limits = Limits::new(|| Err(Stop::Cancelled));
        let cnf = Cnf::of(&[&[1; 1000], &[-1]]);
        let proof = binary(&format!("3 0 {}2 0", "1 ".repeat(1000)));
        assert_eq!(check(&cnf, &mut &proof[..], &Limits::none()), Ok(()));
        assert_eq!(check(&cnf, &mut &proof[..], &limits), Err(Rejection::Stopped(Stop::Cancelled)));
    }

    #[test]
    fn memory_is_needed_only_for_live_clauses_and_their_different_literals() {
        let outcome = |deletes: bool| {
            let step = |id| format!("{id} {}0 1 2 0\n", "1 ".repeat(500));
            let deletion = |id| if deletes { format!("{id} d {id} 0\n") } else { String::new() };
            let steps: String = (5..200).map(|id| step(id) + &deletion(id)).collect();
            let proof = binary(&format!("{steps}200 1 0 1 2 0\n201 0 200 3 4 0"));
            check(&Cnf::of(ALL_FOUR), &mut &proof[..], &Limits::none().with_memory(9000))
        };
        assert_eq!(outcome(true), Ok(()));
        assert_eq!(outcome(false), Err(Stop::MemoryLimit { megabytes: 0 }.into()));
    }
}
