#![no_main]

use gridproof_fuzz::plant;
use gridproof_fuzz::targets::files::{run, seeds};

libfuzzer_sys::fuzz_target!(init: plant("files", seeds()), |input: &[u8]| {
    run(input);
});
