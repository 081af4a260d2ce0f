#![no_main]

use gridproof_fuzz::plant;
use gridproof_fuzz::targets::questions::{run, seeds};

libfuzzer_sys::fuzz_target!(init: plant("questions", seeds()), |input: &[u8]| {
    run(input);
});
