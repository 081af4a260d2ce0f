//! Questions as users state them. An input is a byte that chooses flags or a model, and the rest.

use super::{Fate, flags, models};

const FLAGS: u8 = 0;
const MODEL: u8 = 1;

pub fn run(input: &[u8]) -> Fate {
    match input.split_first() {
        Some((kind, rest)) if kind % 2 == FLAGS => flags::run(rest),
        Some((_, rest)) => models::run(rest),
        None => Fate::Skipped,
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let marked =
        |kind, seeds: Vec<Vec<u8>>| seeds.into_iter().map(move |x| [vec![kind], x].concat());
    marked(FLAGS, flags::seeds()).chain(marked(MODEL, models::seeds())).collect()
}
