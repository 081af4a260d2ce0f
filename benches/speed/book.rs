//! A book of 20 puzzles against one of 200, each generated, proved and written with its certificates.

use crate::timing::{Result, gridproof, measure, scratch};

const GENERATORS: [&str; 5] = [
    "problem = 'puzzle generate'\ngenre = 'sudoku'",
    "problem = 'puzzle generate'\ngenre = 'slitherlink'\nsize = '7x7'",
    "problem = 'nonogram generate'\nsize = '15x15'",
    "problem = 'domino generate'",
    "problem = 'slide generate'\nmoves = '8..25'",
];

pub fn run(_: &[String]) -> Result<()> {
    let folder = scratch()?;
    let mut first = None;
    println!("| Puzzles | Time | Times as long | Memory | PDF |\n| --- | --- | --- | --- | --- |");
    for puzzles in [20, 200] {
        let count = puzzles / GENERATORS.len();
        let chapters = GENERATORS
            .map(|keys| format!("[[chapter]]\n[[chapter.puzzle]]\ncount = {count}\n{keys}\n"));
        std::fs::write(folder.path().join("plan.toml"), chapters.concat())?;
        let mut command = gridproof("run plan.toml -o book.pdf --paper 6x9in --threads 1");
        let run = measure(command.current_dir(&folder))?.expecting(puzzles, "\"checked\":true")?;
        let kilobytes = std::fs::metadata(folder.path().join("book.pdf"))?.len() / 1000;
        let growth = run.cpu / *first.get_or_insert(run.cpu);
        let (cpu, megabytes) = (run.cpu, run.megabytes);
        println!("| {puzzles} | {cpu:.2} s | {growth:.1} | {megabytes:.0} MB | {kilobytes} kB |");
    }
    Ok(())
}
