//! `nonogram check` against pbnsolve and nonogrid: one process for each puzzle, from the clues alone.

use std::path::{Path, PathBuf};

use crate::timing::{Result, best_of, command, gridproof, measure, on_path};

/// A program that takes longer is stopped, and counted as if it had taken this long.
const MOST_SECONDS: u32 = 60;

/// Each word names a puzzle, or a folder of them, and gets a row.
pub fn run(paths: &[String]) -> Result<()> {
    let peers = [(on_path("pbnsolve")?, "-u"), (on_path("nonogrid")?, "-m 2")];
    println!("| Puzzles | Number | pbnsolve | nonogrid | gridproof | Ratio | Memory |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let usual = ["instances/nonograms".to_owned()];
    for path in if paths.is_empty() { &usual } else { paths } {
        let files = puzzles_in(Path::new(path))?;
        let (mut totals, mut stopped, mut megabytes) = ([0.0; 3], [false; 2], 0.0_f64);
        for file in &files {
            let clues = clues_alone(file)?;
            let ours =
                best_of(|| measure(gridproof("nonogram check --threads 1 --seed 1").arg(&clues)))?;
            let ours = ours.expecting(1, "\"checked\":true")?;
            (totals[2], megabytes) = (totals[2] + ours.cpu, megabytes.max(ours.megabytes));
            for (at, (peer, options)) in peers.iter().enumerate() {
                let mut limited = command("sh", "-c");
                limited
                    .arg(format!("ulimit -t {MOST_SECONDS}; exec \"$0\" {options} \"$1\" 2>&1"))
                    .arg(peer)
                    .arg(&clues);
                // The shell that sets the limit takes time too, so a quick run is made again without it.
                let mut seconds = measure(&mut limited)?.cpu;
                if seconds < 1.0 {
                    seconds = best_of(|| measure(command(peer, options).arg(&clues)))?.cpu;
                }
                stopped[at] |= seconds > f64::from(MOST_SECONDS - 1);
                totals[at] += seconds;
            }
        }
        let [first, second] = [0, 1]
            .map(|at| format!("{}{:.3} s", if stopped[at] { "over " } else { "" }, totals[at]));
        let name = Path::new(path).file_name().unwrap_or_default().display();
        let ratio = totals[0].min(totals[1]) / totals[2];
        println!(
            "| {name} | {} | {first} | {second} | {:.3} s | {ratio:.1}x | {megabytes:.0} MB |",
            files.len(),
            totals[2]
        );
    }
    Ok(())
}

fn puzzles_in(path: &Path) -> Result<Vec<PathBuf>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    let Ok(entries) = path.read_dir() else { return Ok(vec![path]) };
    let is_puzzle = |file: &PathBuf| {
        file.extension().is_some_and(|x| ["non", "xml", "nin", "pbm"].iter().any(|y| x == *y))
    };
    Ok(entries.flatten().map(|entry| entry.path()).filter(is_puzzle).collect())
}

/// All three read this XML, which has no goal.
fn clues_alone(file: &Path) -> Result<PathBuf> {
    let xml = Path::new(env!("CARGO_TARGET_TMPDIR")).join("clues.xml");
    measure(gridproof("nonogram convert").arg("-o").arg(&xml).arg(file))?
        .expecting(1, "\"rows\"")?;
    let text = std::fs::read_to_string(&xml)?;
    let bare =
        text.split_once("<solution").map(|(clues, _)| format!("{clues}</puzzle>\n</puzzleset>\n"));
    std::fs::write(&xml, bare.unwrap_or(text))?;
    Ok(xml)
}
