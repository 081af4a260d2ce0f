//! Counting the ways to lay pieces, with the check, against plain dancing links.

use crate::timing::{Result, baseline, command, gridproof, measure};

/// Each model with its board, its fillings in fixed position, and those up to symmetry.
const BOARDS: [(&str, &str, usize, usize); 2] = [
    ("scott", "######## ######## ######## ###..### ###..### ######## ######## ########", 520, 65),
    ("pentominoes", "#################### #################### ####################", 8, 2),
];

pub fn run(_: &[String]) -> Result<()> {
    let links = baseline("links")?;
    println!("| Model | Ways | Dancing links | gridproof | Times as long | Memory |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for (name, rows, total, ways) in BOARDS {
        let theirs = measure(&mut command(&links, rows))?.expecting(1, &total.to_string())?;
        let ours = measure(&mut gridproof(&format!("run {name} --threads 1")))?;
        let ours = ours.expecting(1, "\"counted\"")?.expecting(1, &format!("\"count\":{ways},"))?;
        println!(
            "| {name} | {ways} | {:.2} s | {:.2} s | {:.1} | {:.0} MB |",
            theirs.cpu,
            ours.cpu,
            ours.cpu / theirs.cpu,
            ours.megabytes
        );
    }
    Ok(())
}
