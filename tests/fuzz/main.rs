//! Short, seeded runs of the fuzz targets. `fuzz/README.md` says how to run them at length.

#![cfg(feature = "search")]

mod mutate;
mod targets;

use std::collections::BTreeSet;
use std::panic::catch_unwind;

use fastrand::Rng;
use itertools::Itertools;
use targets::{Fate, files, flags, questions, rules, verify};

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// Runs the seeds, and so many changed copies of each. Their first `kept` bytes choose what is
/// fuzzed, and stay. Returns the fates of the copies.
fn fates(run: fn(&[u8]) -> Fate, seeds: &[Vec<u8>], kept: usize, copies: usize) -> BTreeSet<Fate> {
    fates_after(mutate::changed, run, seeds, kept, copies)
}

fn fates_after(
    change: fn(&[u8], &[u8], &mut Rng) -> Vec<u8>,
    run: fn(&[u8]) -> Fate,
    seeds: &[Vec<u8>],
    kept: usize,
    copies: usize,
) -> BTreeSet<Fate> {
    let mut rng = Rng::with_seed(1);
    let run = |input: &[u8]| {
        catch_unwind(|| run(input)).unwrap_or_else(|_| panic!("on b\"{}\"", input.escape_ascii()))
    };
    let mut fates = BTreeSet::new();
    for seed in seeds {
        run(seed);
        for _ in 0..copies {
            let other = &seeds[rng.usize(..seeds.len())][kept..];
            let changed = change(&seed[kept..], other, &mut rng);
            fates.insert(run(&[&seed[..kept], &changed].concat()));
        }
    }
    fates
}

/// Each group of seeds has the same choice in its first bytes.
fn groups(seeds: Vec<Vec<u8>>, kept: usize) -> impl Iterator<Item = (Vec<u8>, Vec<Vec<u8>>)> {
    seeds.into_iter().into_group_map_by(|seed| seed[..kept].to_vec()).into_iter().sorted()
}

#[track_caller]
fn assert_both(fates: &BTreeSet<Fate>, what: &str) {
    assert!(fates.contains(&Fate::Accepted) && fates.contains(&Fate::Refused), "{what}: {fates:?}");
}

#[test]
fn every_reader_accepts_or_refuses_changed_files() {
    let mut tried = 0;
    for (reader, seeds) in groups(files::seeds(), 1) {
        let fates = fates(files::run, &seeds, 1, 300 / seeds.len());
        assert_both(&fates, files::READERS[usize::from(reader[0])].0);
        tried += 1;
    }
    assert_eq!(tried, files::READERS.len());
}

#[test]
fn changed_flags_are_accepted_or_refused() {
    for (command, seeds) in groups(flags::seeds(), 1) {
        let fates = fates(flags::run, &seeds, 1, 80 / seeds.len());
        assert_both(&fates, flags::COMMANDS[usize::from(command[0])].0);
    }
}

#[test]
fn changed_models_are_accepted_or_refused() {
    let (_, models) = groups(questions::seeds(), 1).last().unwrap();
    assert_both(&fates(questions::run, &models, 1, 60), "models");
}

#[test]
fn changed_rules_are_refused_or_mean_the_same_to_the_evaluator_and_the_encoder() {
    let copies = std::env::var("RULES").map_or(20, |number| number.parse().unwrap());
    for (choice, seeds) in groups(rules::seeds(), 1) {
        for change in [mutate::changed, mutate::reworded] {
            let fates = fates_after(change, rules::run, &seeds, 1, copies);
            assert_both(&fates, &format!("use {choice:?}"));
        }
    }
}

#[test]
fn changed_certificates_are_accepted_rejected_or_refused() {
    let mut all = BTreeSet::new();
    for (mode, seeds) in groups(verify::seeds(), 1) {
        let fates = fates(verify::run, &seeds, 3, 12);
        assert_both(&fates, &format!("mode {mode:?}"));
        all.extend(fates);
    }
    assert!(all.contains(&Fate::Rejected));
}
