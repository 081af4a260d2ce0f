#![no_main]

use gridproof_fuzz::plant;
use gridproof_fuzz::targets::rules::{run, seeds};

libfuzzer_sys::fuzz_target!(init: plant("rules", seeds()), |input: &[u8]| {
    run(input);
});
