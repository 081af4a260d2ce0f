//! Layout search against a plain annealer.

use crate::timing::{Result, baseline, command, gridproof, measure};

/// Each with its symbols, its places for each domino, and the number of layouts to find.
const BOARDS: [(&str, usize, usize, usize); 3] =
    [("diamond", 7, 3, 1000), ("double-twelve", 13, 3, 200), ("hex-56", 7, 4, 200)];

pub fn run(_: &[String]) -> Result<()> {
    let annealer = baseline("anneal")?;
    println!("| Board | Layouts | Annealer | gridproof | Ratio | Two cores | Memory |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for (name, symbols, times, count) in BOARDS {
        let file = format!("instances/boards/{name}.txt");
        let words = format!("{file} {symbols} {times} {count}");
        let theirs = measure(&mut command(&annealer, &words))?;
        let theirs = theirs.expecting(count, "")?;
        let ours = |threads| {
            let words = format!("layout find {file} --count {count} --seed 1 --threads {threads}");
            measure(&mut gridproof(&words))?.expecting(count, "\"found\"")
        };
        let (one, two) = (ours(1)?, ours(2)?);
        println!(
            "| {name} | {count} | {:.2} s | {:.2} s | {:.1}x | {:.2}x | {:.0} MB |",
            theirs.cpu,
            one.cpu,
            theirs.cpu / one.cpu,
            one.wall / two.wall,
            two.megabytes
        );
    }
    Ok(())
}
