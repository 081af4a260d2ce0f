//! The targets, which the ordinary tests share, and the planting of their seeds.

#[path = "../../tests/fuzz/targets/mod.rs"]
pub mod targets;

use std::fs;
use std::path::Path;

/// The top folder of gridproof.
const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Puts the seeds where cargo-fuzz looks for them, so that no corpus needs to be kept.
pub fn plant(target: &str, seeds: Vec<Vec<u8>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(folder.join(format!("seed-{number}")), seed).unwrap();
    }
}
