//! Each kind of problem at its usual size, and at about ten times that.

use crate::timing::{Result, Run, gridproof, measure, scratch};

const WIDE_KLOTSKI: &str = "// goal: 4,2\nBAAC\nBAAC\nDEEG\nD.H.\nI..J\n";
const SMALL_LEVEL: &str = "########\n#r.r..y#\n#..#...#\n#.i..o.#\n#r...#.#\n#R###Y##\n";
const LARGE_LEVEL: &str = "########\n#r.r..y#\n#..#.c.#\n#.i..o.#\n#r...#.#\n#R###Y##\n";

/// The name, the unit of size, the verdict, and then the size and the command at each scale.
type Case = (&'static str, &'static str, &'static str, [(usize, &'static str); 2]);

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("200 shapes", "cells", "found", [
        (56, "shape find --cells 56 --pairs 84 --count 200"),
        (560, "shape find --cells 560 --pairs 840 --count 200"),
    ]),
    ("50 designs", "cells", "found", [
        (56, "layout design --symbols 7 --count 50"),
        (552, "layout design --symbols 23 --count 50"),
    ]),
    ("20 domino puzzles", "tiles", "found", [
        (17, "domino generate --tiles 17 --count 20"),
        (170, "domino generate --tiles 170 --count 20"),
    ]),
    ("A nonogram", "cells", "multiple", [
        (24_964, "nonogram check waves-158.txt --ignore-goal"),
        (250_000, "nonogram check waves-500.txt --ignore-goal"),
    ]),
    ("A sliding tray", "states", "counted", [
        (25_955, "slide count klotski.txt"),
        (373_184, "slide count wide.txt"),
    ]),
    ("A tilt level", "states", "none", [
        (5156, "tilt solve small.txt"),
        (114_176, "tilt solve large.txt"),
    ]),
    ("20 Hoki boards", "outlines", "found", [
        (4, "hoki setup --outlines 4 --count 20"),
        (40, "hoki setup --outlines 40 --count 20"),
    ]),
    ("A Hoki game", "outlines", "solved", [(2, "hoki solve hoki-2.txt"), (20, "hoki solve hoki-20.txt")]),
];

/// A picture with as much detail in each part at any size.
fn waves(side: usize) -> String {
    let pixel = |row: f64, column: f64| {
        let height = (row / 3.1).sin() + (column / 4.3).cos() + ((row + column) / 7.0).sin();
        if height > -0.3 { '#' } else { '.' }
    };
    let row = |row| (0..side).map(move |x| pixel(row as f64, x as f64)).chain(['\n']);
    (0..side).flat_map(row).collect()
}

pub fn run(_: &[String]) -> Result<()> {
    let folder = scratch()?;
    let run = |words: &str, verdict: &str| -> Result<Run> {
        let mut command = gridproof(&format!("{words} --seed 1 --threads 1"));
        let lines = words.split("--count ").nth(1).map_or(Ok(1), str::parse)?;
        measure(command.current_dir(&folder))?.expecting(lines, &format!("\"verdict\":\"{verdict}"))
    };
    for (name, text) in [
        ("waves-158.txt", waves(158).as_str()),
        ("waves-500.txt", waves(500).as_str()),
        ("klotski.txt", include_str!("../../instances/slide/klotski.txt")),
        ("wide.txt", WIDE_KLOTSKI),
        ("small.txt", SMALL_LEVEL),
        ("large.txt", LARGE_LEVEL),
    ] {
        std::fs::write(folder.path().join(name), text)?;
    }
    for outlines in [2, 20] {
        run(&format!("hoki setup --outlines {outlines} -o hoki-{outlines}.txt"), "found")?;
    }
    println!("| Work | Size | Time | Memory | Growth in size, time and memory |");
    println!("| --- | --- | --- | --- | --- |");
    for &(name, unit, verdict, [(size, words), (large_size, large_words)]) in CASES {
        let (small, large) = (run(words, verdict)?, run(large_words, verdict)?);
        println!(
            "| {name} | {size} to {large_size} {unit} | {:.3} to {:.3} s | {:.0} to {:.0} MB | {:.0}x, {:.0}x, {:.1}x |",
            small.cpu,
            large.cpu,
            small.megabytes,
            large.megabytes,
            large_size as f64 / size as f64,
            large.cpu / small.cpu,
            large.megabytes / small.megabytes
        );
    }
    Ok(())
}
