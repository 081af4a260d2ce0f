//! The files of a split. Each is a line such as `gridproof job 1`, and then gzip data, whose
//! checksum shows damage. That data is lines of JSON, and in a result then a binary LRAT proof.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use gridproof_check::certificate::Claim;
use gridproof_check::model::{Lit, Model};
use gridproof_check::proof::tree::{Part, Sums};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::watch::{Stop, Watch};
use crate::engine::solvers::{Find, Packed};
use crate::io::files;

const FORMAT: &str = "1";
/// A few bytes of gzip could otherwise fill the memory.
const LONGEST_LINE: u64 = 1 << 31;

#[derive(Clone, Copy)]
pub enum SplitFile {
    /// The [`Plan`], and the list of every [`Ticket`].
    Plan,
    /// A [`Ticket`] and the [`Plan`].
    Job,
    /// A [`Ticket`], its [`Outcome`] and the proof.
    Result,
}

/// What was arguments, needing no other file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SplitRequest {
    /// What followed `gridproof split`.
    pub words: Vec<String>,
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    pub count: usize,
    pub seed: u64,
    pub solver: String,
}

/// A question, and the path that its search has taken.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Plan {
    /// A random name, which tells this split from another of the same question.
    pub split: String,
    pub release: String,
    pub question: SplitRequest,
    /// How many jobs to make in a round.
    pub jobs: usize,
    /// The seconds for which a model is tried before it is cut.
    pub trial: f64,
    /// By the hash of the formula.
    pub models: BTreeMap<String, Record>,
    /// For each local search, the attempts that found something.
    pub lucky: BTreeMap<String, Vec<usize>>,
    /// The first release counted by a solver, and its plans do not have this.
    #[serde(default)]
    pub allows_trees: bool,
    /// The count that is dealt out to jobs, with no counts in its tree.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tree: Option<Claim>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Record {
    /// In the order in which the search was shown them.
    pub solutions: Vec<Packed>,
    pub rest: Rest,
}

/// What is known of a model beyond its recorded solutions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rest {
    #[default]
    Untried,
    /// There is no more, and the proof is quick.
    Refuted,
    /// It is left to jobs.
    Cut,
}

/// One job.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    pub split: String,
    pub number: usize,
    pub model: String,
    pub cube: Vec<i32>,
    /// The leaves to count, in a job of a search tree. That has no model or cube.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leaves: Option<Part>,
}

/// What a job came to.
#[derive(Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub finds: Vec<Find>,
    /// The clauses that end the formula that the proof is for: the cube's literals, and those that
    /// rule out solutions. If the search had enough, there is no proof and this is `None`.
    pub clauses: Option<Vec<Vec<i32>>>,
    /// All that a job of a search tree comes to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sums: Option<Sums>,
}

impl Outcome {
    /// The search needs no more solutions of the job's model.
    pub fn is_enough(&self) -> bool {
        self.clauses.is_none() && self.sums.is_none()
    }
}

impl Plan {
    pub fn new(question: SplitRequest, jobs: usize, trial: f64) -> Self {
        Plan {
            split: format!("{:016x}", fastrand::u64(..)),
            release: env!("CARGO_PKG_VERSION").into(),
            question,
            jobs,
            trial,
            models: BTreeMap::new(),
            lucky: BTreeMap::new(),
            allows_trees: true,
            tree: None,
        }
    }

    pub fn trial(&self) -> Duration {
        Duration::try_from_secs_f64(self.trial).unwrap_or(Duration::MAX)
    }
}

impl Ticket {
    /// A solver would abort on a literal that is none.
    pub fn literals(&self, model: &Model, watch: &Watch) -> Result<Vec<Lit>, Stop> {
        let variables = 1..=model.to_cnf(&watch.limits())?.variables();
        let literals: Vec<Lit> = self.cube.iter().copied().map(Lit).collect();
        match literals.iter().all(|literal| variables.contains(&literal.variable())) {
            true => Ok(literals),
            false => Err(Stop::GaveUp("the job's case is not one of its problem".into())),
        }
    }
}

impl SplitFile {
    fn name(self) -> &'static str {
        match self {
            SplitFile::Plan => "plan",
            SplitFile::Job => "job",
            SplitFile::Result => "result",
        }
    }

    /// Writes the file whole or not at all. Each part is gzip data from [`pack`] or [`packed`].
    pub fn write(
        self,
        path: &Path,
        parts: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        files::write_whole(path, |out| {
            writeln!(out, "gridproof {} {FORMAT}", self.name())?;
            parts(out)
        })
    }

    pub fn open(self, path: &Path) -> Result<Reader> {
        let mut heading = Vec::new();
        let mut open = || {
            let mut file = BufReader::new(File::open(path)?);
            (&mut file).take(40).read_until(b'\n', &mut heading).map(|_| file)
        };
        let file = open().map_err(|error| files::cannot("read it", path, &error))?;
        let (heading, name) = (String::from_utf8_lossy(&heading), self.name());
        let cause = match heading.trim_end().split(' ').collect::<Vec<_>>()[..] {
            ["gridproof", kind, FORMAT] if kind == name => {
                let source = BufReader::with_capacity(1 << 16, MultiGzDecoder::new(file));
                return Ok(Reader { path: path.to_owned(), source });
            }
            ["gridproof", kind, format] if kind == name => format!(
                "the {name} has format {format}, and this gridproof reads {FORMAT}; try a newer one"
            ),
            _ => format!("this is not a gridproof {name} file"),
        };
        Err(Error::new(cause).in_file(&files::name_of(path)))
    }
}

/// A line of JSON as gzip data.
pub fn packed(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    let mut bytes = Vec::new();
    pack(&line[..], &mut bytes, &Watch::new()).map(|()| bytes)
}

pub fn pack(source: impl Read, out: &mut dyn Write, watch: &Watch) -> io::Result<()> {
    let mut encoder = GzEncoder::new(out, Compression::fast());
    copy(source, &mut encoder, watch)?;
    encoder.finish().map(drop)
}

fn copy(source: impl Read, out: &mut impl Write, watch: &Watch) -> io::Result<()> {
    let mut source = BufReader::with_capacity(1 << 16, source);
    while io::copy(&mut (&mut source).take(1 << 22), out)? > 0 {
        watch.ensure_running().map_err(io::Error::other::<Stop>)?;
    }
    Ok(())
}

pub struct Reader {
    path: PathBuf,
    pub source: BufReader<MultiGzDecoder<BufReader<File>>>,
}

impl Reader {
    fn damaged(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(format!("the file is damaged: {cause}")).in_file(&files::name_of(&self.path))
    }

    pub fn line<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut line = Vec::new();
        let read = (&mut self.source).take(LONGEST_LINE).read_until(b'\n', &mut line);
        read.map_err(|error| self.damaged(error))?;
        serde_json::from_slice(&line).map_err(|error| self.damaged(error))
    }

    /// Reads to the end, where the checksum is. Returns the number of bytes that were left.
    pub fn finish(mut self, watch: &Watch) -> Result<u64> {
        let mut rest = (&mut self.source).take(u64::MAX);
        let length = copy(&mut rest, &mut io::sink(), watch).map(|()| u64::MAX - rest.limit());
        length.map_err(|error| self.damaged(error))
    }
}
