//! Running a program and measuring what it used.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Run {
    /// Seconds in the program and in the system, on all cores together.
    pub cpu: f64,
    pub wall: f64,
    pub megabytes: f64,
    pub output: String,
}

/// The words are split at spaces. The command runs in the project's folder.
pub fn command(program: impl AsRef<Path>, words: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(words.split_whitespace()).current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

pub fn gridproof(words: &str) -> Command {
    command(env!("CARGO_BIN_EXE_gridproof"), &format!("{words} --json"))
}

pub fn measure(command: &mut Command) -> Result<Run> {
    let started = Instant::now();
    let spawned = command.stdout(Stdio::piped()).spawn();
    let mut child =
        spawned.map_err(|error| format!("cannot run {:?}: {error}", command.get_program()))?;
    let mut output = Vec::new();
    child.stdout.take().ok_or("no output")?.read_to_end(&mut output)?;
    let usage = child.wait4()?.rusage;
    Ok(Run {
        cpu: (usage.utime + usage.stime).as_secs_f64(),
        wall: started.elapsed().as_secs_f64(),
        megabytes: usage.maxrss as f64 / 1e6,
        output: String::from_utf8_lossy(&output).into_owned(),
    })
}

impl Run {
    /// A fast run counts only if it did the work.
    pub fn expecting(self, lines: usize, text: &str) -> Result<Run> {
        match self.output.lines().filter(|line| line.contains(text)).count() {
            found if found == lines => Ok(self),
            found => Err(format!("expected {lines} lines with {text:?}, and got {found}").into()),
        }
    }
}

/// Compiles one of the C++ programs in `benches/baselines`.
pub fn baseline(name: &str) -> Result<PathBuf> {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let compiler = std::env::var("CXX").unwrap_or("c++".into());
    let mut compile = command(compiler, &format!("-O2 -std=c++17 benches/baselines/{name}.cpp -o"));
    match compile.arg(&program).status()?.success() {
        true => Ok(program),
        false => Err(format!("{name}.cpp did not compile").into()),
    }
}

/// Finds a peer on the PATH, or where Debian keeps games.
pub fn on_path(name: &str) -> Result<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut places =
        std::env::split_paths(&path).chain(["/usr/games".into()]).map(|x| x.join(name));
    Ok(places.find(|place| place.is_file()).ok_or(format!("{name} is not on the PATH"))?)
}

/// A folder that is removed when it is dropped.
pub fn scratch() -> Result<tempfile::TempDir> {
    Ok(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?)
}

/// Runs of a few milliseconds are noisy, so those are repeated.
pub fn best_of(mut run: impl FnMut() -> Result<Run>) -> Result<Run> {
    let mut best = run()?;
    for _ in 0..if best.cpu < 0.1 { 4 } else { 0 } {
        best = std::cmp::min_by(best, run()?, |a, b| a.cpu.total_cmp(&b.cpu));
    }
    Ok(best)
}
