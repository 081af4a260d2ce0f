//! Layouts under a designer's rules, against an annealer that has those rules written into it.

use crate::timing::{Result, baseline, command, gridproof, measure, scratch};

const DIAMOND: &str = "instances/boards/diamond.txt";
/// The layouts that the baseline finds, and that gridproof does.
const THEIRS: usize = 20;
const OURS: usize = 300;

/// `doubles-apart` and `spread` in other words.
const WORDINGS: [(&str, &str); 3] = [
    (
        "By pairs, with `not some`",
        r#"define double of p as the symbols of p are all the same
rule "apart" for every double pair p, for every double pair q, p = q or no cell in p is in q
rule "spread" not (for some symbol s, some quarter has no cell with symbol s)"#,
    ),
    (
        "By groups and counts",
        r#"rule "apart" for every symbol s, every group of cells with symbol s has at most 2 cells
rule "spread" for every symbol s, exactly 4 quarters have a cell with symbol s"#,
    ),
    (
        "By `different`, cell by cell",
        r#"define twins of c as n in neighbours of c where symbol of n = symbol of c
rule "apart" for every cell c, the symbols of twins of c are all different
rule "spread" for every cell c, for every quarter q, for some d in q, symbol of d = symbol of c"#,
    ),
];

pub fn run(_: &[String]) -> Result<()> {
    let words = format!("{DIAMOND} 7 3 {THEIRS}");
    let theirs = measure(&mut command(baseline("tasteful")?, &words))?.expecting(THEIRS, "")?;
    let theirs = theirs.cpu / THEIRS as f64;
    println!("| Wording | Annealer, each | gridproof, each | Ratio | Memory |");
    println!("| --- | --- | --- | --- | --- |");
    let row = |name: &str, rules: &[&std::ffi::OsStr]| -> Result<()> {
        let mut find =
            gridproof(&format!("layout find {DIAMOND} --count {OURS} --seed 1 --threads 1"));
        find.args(rules.iter().flat_map(|&rule| ["--rule".as_ref(), rule]));
        let ours = measure(&mut find)?.expecting(OURS, "\"found\"")?;
        let (each, megabytes) = (ours.cpu / OURS as f64, ours.megabytes);
        let (milliseconds, ratio) = (1000.0 * each, theirs / each);
        println!(
            "| {name} | {theirs:.2} s | {milliseconds:.1} ms | {ratio:.0}x | {megabytes:.0} MB |"
        );
        Ok(())
    };
    row("As shipped", &["doubles-apart".as_ref(), "spread".as_ref()])?;
    let folder = scratch()?;
    let file = folder.path().join("own.rules");
    for (name, text) in WORDINGS {
        std::fs::write(&file, text)?;
        row(name, &[file.as_os_str()])?;
    }
    Ok(())
}
