#![no_main]

use gridproof_fuzz::plant;
use gridproof_fuzz::targets::verify::{run, seeds};

libfuzzer_sys::fuzz_target!(init: plant("verify", seeds()), |input: &[u8]| {
    run(input);
});
