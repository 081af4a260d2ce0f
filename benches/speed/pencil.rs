//! `puzzle check` against cspuz: one process for each puzzle.

use std::collections::BTreeMap;
use std::path::Path;

use crate::timing::{Result, best_of, command, gridproof, measure, on_path};

#[derive(Default)]
struct Totals {
    puzzles: usize,
    ours: f64,
    theirs: f64,
    megabytes: f64,
}

/// Each word names a file that has links, one to a line.
pub fn run(paths: &[String]) -> Result<()> {
    let peer = on_path("run_solver")?;
    let mut genres = BTreeMap::<String, Totals>::new();
    let mut all = Totals::default();
    for link in links_in(paths)? {
        let ours = best_of(|| measure(gridproof("puzzle check --threads 1 --seed 1").arg(&link)))?;
        let ours = ours.expecting(1, "\"checked\":true")?;
        let result: serde_json::Value = serde_json::from_str(&ours.output)?;
        let field = |name: &str| result[name].as_str().ok_or(format!("{link} has no {name}"));
        let status = match field("verdict")? {
            "unique" => "Status: Unique",
            "multiple" => "Status: Not unique",
            _ => "Status: No Answer",
        };
        // cspuz reads only links of the usual form, and knows Light Up by its other name alone.
        let usual = field("link")?.replace("?lightup/", "?akari/");
        let theirs = best_of(|| measure(command(&peer, "").arg(&usual)))?;
        let theirs = theirs.expecting(1, status).map_err(|cause| format!("{link}: {cause}"))?;
        for totals in [genres.entry(field("genre")?.into()).or_default(), &mut all] {
            totals.puzzles += 1;
            totals.ours += ours.cpu;
            totals.theirs += theirs.cpu;
            totals.megabytes = totals.megabytes.max(ours.megabytes);
        }
    }
    println!("| Genre | Puzzles | cspuz | gridproof | Ratio | Memory |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for (genre, totals) in genres.into_iter().chain([("All".into(), all)]) {
        let Totals { puzzles, ours, theirs, megabytes } = totals;
        println!(
            "| {genre} | {puzzles} | {:.0} ms | {:.0} ms | {:.2}x | {megabytes:.0} MB |",
            1000.0 * theirs,
            1000.0 * ours,
            theirs / ours
        );
    }
    Ok(())
}

/// With no file named, those of the project's examples.
fn links_in(paths: &[String]) -> Result<Vec<String>> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut files: Vec<_> = paths.iter().map(|path| project.join(path)).collect();
    if files.is_empty() {
        files.push(project.join("instances/pencil/every-genre.txt"));
    }
    let mut links = Vec::new();
    for file in files {
        let text = std::fs::read_to_string(file)?;
        links.extend(text.lines().filter(|line| line.starts_with("http")).map(String::from));
    }
    Ok(links)
}
