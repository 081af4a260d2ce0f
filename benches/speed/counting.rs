//! Counts by search trees, with their checks, against programs that only count.

use std::fs;

use crate::timing::{Result, Run, baseline, best_of, command, gridproof, measure, scratch};

const BOARD: &str = include_str!("../../instances/boards/heptalion-29-blank.txt");
const LAYOUTS: u64 = 38_289;
/// Of 16 squares: up to turning and mirroring, and in fixed position.
const SHAPES: [u64; 2] = [13_079_255, 104_592_937];

/// Counts of two sizes: the question and the number for each.
const GROWTH: [(&str, [(&str, u64); 2]); 2] = [
    ("Layouts", [("layout count 29.txt", LAYOUTS), ("layout count 30.txt", 191_068)]),
    ("Shapes", [("shape count --cells 16", SHAPES[0]), ("shape count --cells 18", 192_622_052)]),
];

pub fn run(_: &[String]) -> Result<()> {
    let (tally, redelmeier, folder) = (baseline("tally")?, baseline("redelmeier")?, scratch()?);
    // The baseline reads no comments.
    let (_, rows) = BOARD.split_once('\n').ok_or("the board has no rows")?;
    fs::write(folder.path().join("29.txt"), rows)?;
    fs::write(folder.path().join("30.txt"), rows.replace(".....3.....", ".....#....."))?;
    let ours = |words: &str, count: u64| -> Result<Run> {
        let words = format!("{words} --cert count.gpc");
        best_of(|| measure(gridproof(&words).current_dir(&folder)))?
            .expecting(1, &format!("\"verdict\":\"counted\",\"count\":{count},"))
    };

    println!("| Count | Baseline | gridproof | Ratio | Two cores | Memory | Certificate |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let row = |name: &str, theirs: &Run, words: &str, count: u64| -> Result<()> {
        let one = ours(&format!("{words} --threads 1"), count)?;
        let two = ours(&format!("{words} --threads 2"), count)?;
        println!(
            "| {name} | {:.2} s | {:.2} s | {:.1}x | {:.2}x | {:.0} MB | {} kB |",
            theirs.cpu,
            one.cpu,
            theirs.cpu / one.cpu,
            one.wall / two.wall,
            one.megabytes.max(two.megabytes),
            fs::metadata(folder.path().join("count.gpc"))?.len().div_ceil(1000)
        );
        Ok(())
    };
    let tallied = measure(command(&tally, "29.txt 7 3").current_dir(&folder))?;
    let tallied = tallied.expecting(1, &LAYOUTS.to_string())?;
    let grown = measure(&mut command(&redelmeier, "16"))?.expecting(1, &SHAPES[1].to_string())?;
    row("Shapes of 16 cells", &grown, "shape count --cells 16", SHAPES[0])?;
    row("Layouts, 29 cells blank", &tallied, "layout count 29.txt --list 0", LAYOUTS)?;

    let mut growth = Vec::new();
    for (name, [(words, count), (large_words, large_count)]) in GROWTH {
        let small = ours(&format!("{words} --list 0 --threads 1"), count)?;
        let large = ours(&format!("{large_words} --list 0 --threads 1"), large_count)?;
        growth.push(format!(
            "{name}: {:.1}x as many take {:.1}x the time and {:.1}x the memory.",
            large_count as f64 / count as f64,
            large.cpu / small.cpu,
            large.megabytes / small.megabytes
        ));
    }
    // This comes last, since its output makes the benchmark large, which counts in later peaks.
    row("The same, with all listed", &tallied, "layout count 29.txt", LAYOUTS)?;
    println!("\n{}", growth.join("\n"));
    Ok(())
}
