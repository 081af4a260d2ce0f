//! Real certificates with a few things changed. Each mutant must be refused, or state something
//! that brute force finds true.
//!
//! `GRIDPROOF_MUTANTS` sets the number of mutants for each certificate and class.
#![cfg(feature = "search")]

mod claims;
mod evidence;
mod specimen;
mod trees;
mod truth;

use std::collections::{BTreeMap, HashMap};

use claims::Donors;
use fastrand::Rng;
use gridproof::{Certificate, Verification, Watch};
use specimen::Specimen;

const USUAL_ROUNDS: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Problem,
    Answer,
    /// Cuts, and their kin: the probes and snags of nonograms, and the lemmas of rules.
    Cuts,
    Duals,
    Steps,
    Labels,
}

const CLASSES: [Class; 6] =
    [Class::Problem, Class::Answer, Class::Cuts, Class::Duals, Class::Steps, Class::Labels];

#[derive(Debug, Default)]
struct Tally {
    unreadable: usize,
    rejected: usize,
    /// Accepted, and found true by brute force.
    confirmed: usize,
    /// Accepted, and too large for brute force.
    unjudged: usize,
}

/// `None` if the specimen has nothing of the class.
fn mutant(honest: &Specimen, class: Class, donors: &Donors, rng: &mut Rng) -> Option<Specimen> {
    let mut mutant = honest.clone();
    for _ in 0..[1, 1, 1, 2, 3][rng.usize(..5)] {
        match class {
            Class::Problem => claims::mutate(&mut mutant.claim, &["/problem/"], donors, rng)?,
            Class::Answer => claims::mutate(&mut mutant.claim, &["/answer/"], donors, rng)?,
            Class::Cuts => claims::mutate(
                &mut mutant.claim,
                &["/cuts", "/probes", "/snags", "/lemmas"],
                donors,
                rng,
            )?,
            Class::Duals => evidence::mutate_tree(mutant.member(".tree", rng)?, rng),
            Class::Steps => evidence::mutate_lrat(mutant.member(".lrat", rng)?, rng),
            Class::Labels => {
                let width = truth::state_width(&honest.claim);
                evidence::mutate_states(mutant.member(".states", rng)?, width, rng)
            }
        }
    }
    // Bad evidence for a true claim harms nobody, so half of it is made to back another claim.
    if class > Class::Answer && rng.bool() {
        let (claim, part) = (&mut mutant.claim, ["/problem/", "/answer/"][rng.usize(..2)]);
        let detour = rng.bool().then(|| claims::make_detour(claim)).flatten();
        detour.or_else(|| claims::mutate(claim, &[part], donors, rng))?;
    }
    Some(mutant)
}

/// Remembers what brute force has found.
#[derive(Default)]
struct Judge(HashMap<String, Option<bool>>);

impl Judge {
    fn enter(&mut self, specimen: &Specimen, tally: &mut Tally) {
        let Ok(mut certificate) = Certificate::from_bytes(specimen.zipped()) else {
            return tally.unreadable += 1;
        };
        let proved = match certificate.verify(&Watch::new()) {
            Verification::Accepted(proved) => proved,
            Verification::Rejected(_) => return tally.rejected += 1,
            other => panic!("{other:?} for {}", specimen.claim),
        };
        let case = format!("{proved:?}\n{}", specimen.claim);
        match self.0.entry(case.clone()).or_insert_with(|| truth::of(&specimen.claim, &proved)) {
            Some(true) => tally.confirmed += 1,
            Some(false) => {
                panic!("a false statement was accepted, from `{}`: {case}", specimen.origin)
            }
            None => tally.unjudged += 1,
        }
    }
}

#[test]
fn every_mutant_is_refused_or_true() {
    let rounds = std::env::var("GRIDPROOF_MUTANTS").map_or(USUAL_ROUNDS, |x| x.parse().unwrap());
    let specimens = specimen::all();
    let (donors, mut judge) = (Donors::of(&specimens), Judge::default());
    donors.assert_every_kind();
    let mut by_class = BTreeMap::<_, Tally>::new();
    for (honest, seed) in specimens.iter().zip(0..) {
        let mut own = Tally::default();
        judge.enter(honest, &mut own);
        assert_eq!(own.confirmed, 1, "`{}` gives {own:?}: {}", honest.origin, honest.claim);
        let mut rng = Rng::with_seed(seed);
        // A long proof takes long to check, and shows no more than a short one.
        let rounds = rounds / (1 + honest.zipped().len() / 8000);
        for class in CLASSES {
            for _ in 0..rounds.max(10) {
                if let Some(mutant) =
                    mutant(honest, class, &donors, &mut rng).filter(|x| x != honest)
                {
                    judge.enter(&mutant, by_class.entry(class).or_default());
                }
            }
        }
    }
    println!("{} certificates; {} statements judged", specimens.len(), judge.0.len());
    for class in CLASSES {
        let tally = &by_class[&class];
        println!("{class:?}: {tally:?}");
        assert!(
            tally.rejected > rounds / 2 && tally.confirmed > rounds / 20,
            "{class:?}: {tally:?}"
        );
        assert!(tally.unjudged * 10 < tally.confirmed, "{class:?}: {tally:?}");
    }
}
