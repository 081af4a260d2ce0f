//! Times the `gridproof` command against its baselines and peers, all in the same run.
//!
//! `cargo bench` runs every part, and `cargo bench -- layout` runs one.

mod book;
mod counting;
mod cubes;
mod domino;
mod layout;
mod nonogram;
mod pencil;
mod puzzles;
mod scale;
mod slide;
mod start;
mod steering;
mod timing;

use std::process::ExitCode;

/// A part is given the words that follow its name.
type Part = fn(&[String]) -> timing::Result<()>;

const PARTS: &[(&str, Part)] = &[
    ("layout", layout::run),
    ("counting", counting::run),
    ("domino", domino::run),
    ("nonogram", nonogram::run),
    ("pencil", pencil::run),
    ("slide", slide::run),
    ("rules", steering::run),
    ("rules", puzzles::run),
    ("start", start::run),
    ("scale", scale::run),
    ("book", book::run),
    ("cubes", cubes::run),
];

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let is_wanted = |name: &str| words.first().is_none_or(|first| first == name);
    let parts: Vec<_> = PARTS.iter().filter(|(name, _)| is_wanted(name)).collect();
    if parts.is_empty() {
        let mut names: Vec<_> = PARTS.iter().map(|(name, _)| *name).collect();
        names.dedup();
        eprintln!("the parts are: {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    let mut code = ExitCode::SUCCESS;
    for (name, part) in parts {
        println!("\n## {name}\n");
        if let Err(error) = part(words.get(1..).unwrap_or_default()) {
            eprintln!("{name} failed: {error}");
            code = ExitCode::FAILURE;
        }
    }
    code
}
