//! The generators against the random method and Tatham's Dominosa, and `duel` against alpha-beta.

use crate::timing::{Result, baseline, command, gridproof, measure, on_path};

const BOARD: &str = "instances/boards/heptalion.txt";
const DEALS: usize = 16;

pub fn run(_: &[String]) -> Result<()> {
    println!("| Work | Baseline | gridproof | Ratio | Memory |\n| --- | --- | --- | --- | --- |");
    // Seconds for each puzzle, and megabytes.
    let generate = |options: &str, count: usize| -> Result<(f64, f64)> {
        let words = format!("domino generate {options} --count {count} --seed 1 --threads 1");
        let run = measure(&mut gridproof(&words))?.expecting(count, "\"found\"")?;
        Ok((run.cpu / count as f64, run.megabytes))
    };
    let random = generate("--tiles 17 --method random", 100)?.0;
    row("A puzzle of 17 tiles", random, generate("--tiles 17", 2000)?);
    let (theirs, ours) = duels()?;
    row("A two-player deal", theirs, ours);
    let tatham = measure(&mut command(on_path("sgt-dominosa")?, "--generate 10 9de#1"))?;
    let tatham = tatham.expecting(10, "9:")?.cpu / 10.0;
    row("A Dominosa, 9 high, extreme", tatham, generate("--dominosa 9 --tier extreme", 50)?);
    Ok(())
}

fn row(work: &str, theirs: f64, (ours, megabytes): (f64, f64)) {
    let (ratio, theirs, ours) = (theirs / ours, 1e3 * theirs, 1e3 * ours);
    println!("| {work} | {theirs:.0} ms | {ours:.1} ms | {ratio:.0}x | {megabytes:.0} MB |");
}

fn duels() -> Result<(f64, (f64, f64))> {
    let plain = baseline("duel")?;
    let mut tiles: Vec<_> = (0..7).flat_map(|a| (a..7).map(move |b| format!("{a}-{b}"))).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut theirs, mut ours, mut megabytes) = (0.0, 0.0, 0.0_f64);
    for _ in 0..DEALS {
        rng.shuffle(&mut tiles);
        let hand = tiles[..14].join(",");
        let slow = measure(&mut command(&plain, &format!("{BOARD} {hand}")))?;
        let fast = measure(&mut gridproof(&format!("domino duel {BOARD} --hand {hand}")))?;
        let fast = fast.expecting(1, &format!("\"winner\":\"{}\"", slow.output.trim()))?;
        (theirs, ours, megabytes) =
            (theirs + slow.cpu, ours + fast.cpu, megabytes.max(fast.megabytes));
    }
    Ok((theirs / DEALS as f64, (ours / DEALS as f64, megabytes)))
}
