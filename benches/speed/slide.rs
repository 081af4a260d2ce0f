//! Rush Hour against Michael Fogleman's C++ solver, and the memory of a large search.

use crate::timing::{Result, command, gridproof, measure, on_path};

/// Each board is solved this often in one process, so that starting it does not count.
const TIMES: usize = 50;
const LOOSE: &str = "instances/slide/loose.txt";

pub fn run(_: &[String]) -> Result<()> {
    let run = measure(&mut gridproof(&format!("slide count {LOOSE} --memory 2000")))?;
    let line: serde_json::Value = serde_json::from_str(&run.output)?;
    let states = line["count"].as_f64().ok_or("the count did not finish")?;
    println!(
        "{states} states: {:.1} s, {:.0} MB, {:.1} bytes each\n",
        run.cpu,
        run.megabytes,
        1e6 * run.megabytes / states
    );

    let peer = on_path("rush-solve")?;
    println!("| Board | Fogleman | gridproof | Ratio |\n| --- | --- | --- | --- |");
    let boards = include_str!("../../instances/slide/rush-hour.txt").lines().skip(1);
    for (board, moves) in boards.zip([51, 60]) {
        let theirs = measure(&mut command(&peer, &format!("{board} ").repeat(TIMES)))?
            .expecting(TIMES, &moves.to_string())?;
        let file = format!("{}/rush.txt", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&file, format!("{board}\n").repeat(TIMES))?;
        let ours = measure(gridproof("slide solve --threads 1").arg(&file))?
            .expecting(TIMES, &format!("\"value\":{moves}"))?;
        let [theirs, ours] = [theirs, ours].map(|run| 1e3 * run.cpu / TIMES as f64);
        println!("| {moves} moves | {theirs:.1} ms | {ours:.1} ms | {:.1}x |", theirs / ours);
    }
    Ok(())
}
