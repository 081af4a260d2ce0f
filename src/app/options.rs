//! The options that every search takes.

use std::time::Duration;

use crate::base::watch::{Timeout, all_cores};
use crate::engine::collector::MOST_RESULTS;
use crate::engine::question::Settings;
use crate::engine::solvers::Solver;
use crate::io::flags::{seconds, whole};

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct Options {
    /// How many results to find or generate, no two alike [default: 1]
    #[arg(long, global = true, value_name = "N", value_parser = whole(1, MOST_RESULTS))]
    count: Option<usize>,
    /// The same seed gives the same boards [default: a random one, which is reported]
    #[arg(long, global = true, value_name = "N", value_parser = whole(0, u64::MAX))]
    seed: Option<u64>,
    /// Give up on a puzzle after this long, keeping what was found; or `none` [default: 600]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Timeout>,
    /// How many cores to use [default: all]
    #[arg(long, global = true, value_name = "N", value_parser = whole(1_usize, 1024))]
    pub threads: Option<usize>,
    /// The engine [default: auto]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    solver: Option<Solver>,
}

impl Options {
    /// These options, with the others filling any that are not set.
    pub fn or(&self, others: &Options) -> Options {
        Options {
            count: self.count.or(others.count),
            seed: self.seed.or(others.seed),
            timeout: self.timeout.or(others.timeout),
            threads: self.threads.or(others.threads),
            solver: self.solver.or(others.solver),
        }
    }

    pub fn count(&self) -> usize {
        self.count.unwrap_or(1)
    }

    pub fn given_seed(&self) -> Option<u64> {
        self.seed
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(Settings::random_seed)
    }

    pub fn timeout(&self) -> Option<Duration> {
        self.timeout.map_or(Settings::TIMEOUT, |timeout| timeout.0)
    }

    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| all_cores().get())
    }

    pub fn solver(&self) -> Solver {
        self.solver.unwrap_or_default()
    }
}
