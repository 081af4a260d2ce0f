//! A long proof in one piece, and split for one worker and for two. It needs two idle cores.

use std::fs;
use std::path::Path;

use crate::timing::{Result, Run, command, gridproof, measure, on_path, scratch};

/// The published board with 28 of its 56 cells blank. Its layouts are to be counted.
const BOARD: &str = "\
.....#.....
....#34....
...#2###...
..5221##6..
.##20.#555.
#44#...#1##
.#462.##10.
..###4#0#..
...##00#...
....#52....
.....3.....
";
const JOBS: usize = 32;
/// Without a solver named, a search tree would count them.
const QUESTION: &str = "layout count board.txt --solver cadical --seed 1 --timeout none";

pub fn run(_: &[String]) -> Result<()> {
    let (parallel, folder) = (on_path("parallel")?, scratch()?);
    let folder = folder.path();
    fs::write(folder.join("board.txt"), BOARD)?;
    let ours = |words: &str| measure(gridproof(words).current_dir(folder));
    println!("| Step | Wall time | CPU time | Memory |\n| --- | --- | --- | --- |");

    let whole = ours(&format!("{QUESTION} --cert whole.gpc"))?.expecting(1, "\"counted\"")?;
    row("Unsplit, with its check and certificate", &whole);
    let count = serde_json::from_str::<serde_json::Value>(&whole.output)?["count"].clone();
    let same = format!("\"verdict\":\"counted\",\"count\":{count},");
    let split = ours(&format!("split -o jobs --jobs {JOBS} {QUESTION}"))?.expecting(1, "1.job")?;
    row(&format!("`split` into {JOBS} jobs"), &split);

    let jobs: Vec<String> = (1..=JOBS).map(|number| format!("jobs/{number}.job")).collect();
    let work = |workers: usize| -> Result<Run> {
        for job in &jobs {
            let _ = fs::remove_file(folder.join(job).with_extension("done"));
        }
        let mut command = command(&parallel, &format!("--will-cite --quote -j {workers}"));
        command.args([env!("CARGO_BIN_EXE_gridproof"), "work", ":::"]).args(&jobs);
        measure(command.current_dir(folder))?.expecting(JOBS, "is done")
    };
    let one = work(1)?;
    row("`work`, one worker", &one);
    let two = work(2)?;
    row("`work`, two workers", &two);
    let merge = ours("merge jobs")?.expecting(1, &same)?;
    row("`merge`, with its check and certificate", &merge);
    row("`verify`", &ours("verify jobs/answer.gpc")?.expecting(1, &same)?);

    println!(
        "\n{count} layouts. Two workers are {:.2}x as fast as one, and with `split` and `merge` \
         {:.2}x as fast as no split.",
        one.wall / two.wall,
        whole.wall / (split.wall + two.wall + merge.wall)
    );
    println!(
        "The proof has {} MB unsplit and {} MB merged.",
        proof_megabytes(&folder.join("whole.gpc"))?,
        proof_megabytes(&folder.join("jobs/answer.gpc"))?
    );
    Ok(())
}

fn row(step: &str, run: &Run) {
    println!("| {step} | {:.1} s | {:.1} s | {:.0} MB |", run.wall, run.cpu, run.megabytes);
}

fn proof_megabytes(certificate: &Path) -> Result<u64> {
    let mut zip = zip::ZipArchive::new(fs::File::open(certificate)?)?;
    Ok(zip.by_name("proof-1.lrat")?.size() / 1_000_000)
}
