//! The command line. It parses, calls the library and prints.

#[cfg(feature = "search")]
mod book;
mod console;
#[cfg(feature = "search")]
mod cubes;
mod deadline;
#[cfg(feature = "search")]
mod examples;
mod export;
mod manual;
#[cfg(feature = "search")]
mod pictures;
mod process;
#[cfg(feature = "search")]
mod solve;
#[cfg(feature = "search")]
mod studio;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use console::Console;

#[cfg(feature = "search")]
use crate::app::options::Options;
#[cfg(feature = "search")]
use crate::app::request;
#[cfg(feature = "search")]
use crate::app::request::Request;
use crate::base::error::Result;

/// The exit code for bad input or usage.
const BAD_INPUT: u8 = 2;

/// Designs boards and puzzles, and proves its answers
#[derive(Debug, Parser)]
#[command(name = "gridproof", version, max_term_width = 100)]
#[command(after_help = "Examples:\n  gridproof studio\n  gridproof run heptalion -o board.pdf\n\n\
    Exit codes: 0 good news, 1 proved bad news, 2 bad input, 3 unknown.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    options: Options,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Open the studio in your browser, and design by drawing
    #[cfg(feature = "search")]
    #[command(
        after_help = "Examples:\n  gridproof studio\n  gridproof studio --port 8000 --no-open"
    )]
    Studio(studio::Arguments),
    /// List the built-in models and example files, or copy them out to edit
    #[cfg(feature = "search")]
    #[command(
        after_help = "Examples:\n  gridproof examples\n  gridproof examples heptalion.toml\n  \
        gridproof examples --all -o examples"
    )]
    Examples(examples::Arguments),
    #[cfg(feature = "search")]
    #[command(flatten)]
    Ask(Box<request::Command>),
    /// Check certificates, and say what they prove
    #[command(after_help = "Example: gridproof verify answer.gpc")]
    Verify(verify::Arguments),
    /// Write a problem as DIMACS or LP, or a certificate's proofs for other checkers
    #[command(
        after_help = "Examples:\n  gridproof export -o diamond.cnf layout find instances/boards/diamond.txt\n  \
        gridproof export -o model.lp models/impossible-112.toml\n  gridproof export -o proofs answer.gpc"
    )]
    Export(export::Arguments),
    #[cfg(feature = "search")]
    #[command(flatten)]
    Cubes(cubes::Command),
    /// Print the script that lets your shell complete gridproof's commands
    #[command(after_help = "Example: gridproof completions bash -o gridproof.bash")]
    Completions {
        /// The shell
        #[arg(value_enum, ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the man page, or write one for each command to the folder that -o names
    #[command(after_help = "Example: gridproof man -o man1")]
    Man,
}

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Output")]
struct Output {
    /// Print one JSON object for each result, and nothing else
    #[arg(long, global = true)]
    json: bool,
    /// Write the certificate; a folder if there are several input puzzles
    #[arg(long, global = true, value_name = "PATH")]
    cert: Option<PathBuf>,
    /// Write the result in the format that the suffix names, such as .txt, .svg or .pdf
    #[arg(short, long, global = true, value_name = "PATH")]
    output: Option<PathBuf>,
    #[cfg(feature = "search")]
    #[command(flatten)]
    printing: crate::output::print::PrintFlags,
}

/// The one search option that a build without searches still has.
#[cfg(not(feature = "search"))]
#[derive(Debug, clap::Args)]
struct Options {
    /// Give up on a certificate after this long
    #[arg(long, global = true, value_name = "SECONDS")]
    timeout: Option<crate::base::watch::Timeout>,
}

/// Runs the `gridproof` command with the arguments of this process.
#[doc(hidden)]
pub fn command_line() -> ExitCode {
    process::prepare();
    let arguments = Arguments::parse();
    #[cfg_attr(not(feature = "search"), allow(unused_mut))]
    let mut console = Console::new();
    #[cfg(feature = "search")]
    if let Some(cores) = arguments.options.threads {
        console.watch = console.watch.clone().on_cores(cores);
    }
    let code = dispatch(arguments, &console).unwrap_or_else(|error| console.fail(&error));
    ExitCode::from(console.close(code))
}

fn dispatch(Arguments { command, output, options }: Arguments, console: &Console) -> Result<u8> {
    let timeout = options.timeout.and_then(|timeout| timeout.0);
    match command {
        #[cfg(feature = "search")]
        Command::Studio(arguments) => studio::run(&arguments, options, console),
        #[cfg(feature = "search")]
        Command::Examples(arguments) => examples::run(&arguments, &output, console),
        Command::Completions { shell } => manual::completions(shell, &output, console),
        Command::Man => manual::man(&output, console),
        #[cfg(feature = "search")]
        Command::Ask(command) => solve::run(&Request::of(*command, options), &output, console),
        Command::Verify(arguments) => verify::run(&arguments, timeout, &output, console),
        Command::Export(arguments) => export::run(arguments, timeout, output, console),
        #[cfg(feature = "search")]
        Command::Cubes(command) => cubes::run(command, options, output, console),
    }
}
