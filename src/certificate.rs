//! The certificate file: a zip of `claim.json` and the proofs that it names.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Cursor, Read, Seek, Write};
use std::path::Path;

use serde::Deserialize;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::claim::{Claim, FORMAT};
use crate::error::{Error, Result, bail};
use crate::files;
use crate::proof::{Checker, Members, Observer, Rejection};
use crate::verdict::Proved;
use crate::watch::Watch;

const CLAIM: &str = "claim.json";
const LARGEST_CLAIM: u64 = 1 << 30;

/// A problem, an answer and the evidence for it.
#[non_exhaustive]
pub struct Certificate {
    claim: Claim,
    members: Box<dyn Members>,
    /// The members that hold proofs.
    proofs: Vec<String>,
}

/// What the checker makes of a certificate.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verification {
    /// The evidence holds, and shows this.
    Accepted(Proved),
    /// The evidence does not hold, for this reason.
    Rejected(String),
    /// The check was stopped, for this reason, so nothing is known.
    Unfinished(String),
}

impl Certificate {
    pub(crate) fn new(claim: Claim, members: Box<dyn Members>, proofs: Vec<String>) -> Self {
        Certificate { claim, members, proofs }
    }

    /// Opens a `.gpc` file without checking it. The path `-` is standard input.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let open = || {
            let mut source: Box<dyn Read> = match files::is_standard_stream(path) {
                true => Box::new(io::stdin()),
                false if path.is_file() => return File::open(path),
                false => Box::new(File::open(path)?),
            };
            // A zip is read from its end, which a pipe does not allow.
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut source, &mut copy).map(|_| copy)
        };
        let file = open().map_err(|error| files::cannot("read it", path, &error))?;
        Certificate::read(BufReader::new(file))
            .map_err(|error| error.in_file(&files::name_of(path)))
    }

    /// Reads the bytes of a `.gpc` file without checking them.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Error> {
        Certificate::read(Cursor::new(bytes))
    }

    fn read(source: impl Read + Seek + Send + 'static) -> Result<Self> {
        let unreadable =
            |cause: &dyn fmt::Display| Error::new(format!("this is not a certificate: {cause}"));
        let mut zip = ZipArchive::new(source).map_err(|error| unreadable(&error))?;
        // Another tool might show one member of that name while we check the other.
        if zip.has_duplicate_names() {
            return Err(unreadable(&"two of its members have the same name"));
        }
        let mut json = Vec::new();
        let member =
            zip.by_name(CLAIM).map_err(|_| unreadable(&"it has no readable claim.json"))?;
        let length =
            member.take(LARGEST_CLAIM + 1).read_to_end(&mut json).map_err(|x| unreadable(&x))?;
        if length as u64 > LARGEST_CLAIM {
            bail!("{CLAIM} is over the limit of {} MB", LARGEST_CLAIM >> 20);
        }

        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        let malformed = |error: serde_json::Error| unreadable(&format!("in {CLAIM}, {error}"));
        let Version { format } = serde_json::from_slice(&json).map_err(malformed)?;
        if format != FORMAT {
            bail!(
                "the certificate has format {format}, and this gridproof reads {FORMAT}; try a newer one"
            );
        }
        let claim = serde_json::from_slice(&json).map_err(malformed)?;
        let proofs =
            zip.file_names().flatten().filter(|name| name != CLAIM).map(String::from).collect();
        Ok(Certificate { claim, members: Box::new(zip), proofs })
    }

    pub(crate) fn claim(&self) -> &Claim {
        &self.claim
    }

    /// Checks the evidence, using no solver.
    pub fn verify(&mut self, watch: &Watch) -> Verification {
        self.verify_observed(watch, None)
    }

    pub(crate) fn verify_observed(
        &mut self,
        watch: &Watch,
        observer: Option<Observer>,
    ) -> Verification {
        let mut checker = Checker::new(&mut *self.members, watch);
        if let Some(observer) = observer {
            checker = checker.observed_by(observer);
        }
        match self.claim.verify(&mut checker) {
            Ok(proved) => Verification::Accepted(proved),
            Err(Rejection::Wrong(reason)) => Verification::Rejected(reason),
            Err(Rejection::Stopped(stop)) => Verification::Unfinished(stop.to_string()),
        }
    }

    /// Writes a `.gpc` file, whole or not at all.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        files::write_whole(path.as_ref(), |out| self.write_to(out))
    }

    /// Writes the bytes of a `.gpc` file.
    pub fn write_to(&mut self, out: impl Write) -> io::Result<()> {
        let mut zip = ZipWriter::new_stream(out);
        let options = SimpleFileOptions::default().compression_level(Some(2));
        zip.start_file(CLAIM, options)?;
        let mut buffered = BufWriter::new(&mut zip);
        serde_json::to_writer(&mut buffered, &self.claim)?;
        buffered.into_inner().map_err(io::IntoInnerError::into_error)?;
        for name in &self.proofs {
            zip.start_file(name, options.large_file(true))?;
            io::copy(&mut self.members.open(name)?, &mut zip)?;
        }
        zip.finish()?.flush()
    }
}

impl fmt::Debug for Certificate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Certificate").field("claim", &self.claim).finish_non_exhaustive()
    }
}
