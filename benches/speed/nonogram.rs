//! `nonogram check` against nonogrid: one process for each puzzle, from the clues alone.

use std::path::{Path, PathBuf};

use crate::timing::{Result, best_of, command, gridproof, measure, on_path};

/// A program that takes longer is stopped, and counted as if it had taken this long.
const MOST_SECONDS: u32 = 60;

/// Each word names a puzzle, or a folder of them, and gets a row.
pub fn run(paths: &[String]) -> Result<()> {
    let peer = on_path("nonogrid")?;
    println!("| Puzzles | Number | nonogrid | gridproof | Ratio | Memory |");
    println!("| --- | --- | --- | --- | --- | --- |");
    let usual = ["instances/nonograms".to_owned()];
    for path in if paths.is_empty() { &usual } else { paths } {
        let files = puzzles_in(Path::new(path))?;
        let (mut theirs, mut ours, mut over, mut megabytes) = (0.0, 0.0, "", 0.0_f64);
        for file in &files {
            let clues = clues_alone(file)?;
            let run =
                best_of(|| measure(gridproof("nonogram check --threads 1 --seed 1").arg(&clues)))?;
            let run = run.expecting(1, "\"checked\":true")?;
            (ours, megabytes) = (ours + run.cpu, megabytes.max(run.megabytes));
            let mut limited = command("sh", "-c");
            let line = format!("ulimit -t {MOST_SECONDS}; exec \"$0\" -m 2 \"$1\" 2>&1");
            let mut seconds = measure(limited.arg(line).arg(&peer).arg(&clues))?.cpu;
            // The shell that sets the limit takes time too, so a quick run is made again without it.
            if seconds < 0.1 {
                seconds = best_of(|| measure(command(&peer, "-m 2").arg(&clues)))?.cpu;
            } else if seconds > f64::from(MOST_SECONDS - 1) {
                over = "over ";
            }
            theirs += seconds;
        }
        let name = Path::new(path).file_name().unwrap_or_default().display();
        println!(
            "| {name} | {} | {over}{theirs:.3} s | {ours:.3} s | {:.1}x | {megabytes:.0} MB |",
            files.len(),
            theirs / ours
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

/// Both read this XML, which has no goal.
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
