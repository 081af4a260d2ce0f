//! The certificate file: a zip of `claim.json` and the proofs that it names.

mod write;

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, Write};
use std::path::Path;

use gridproof_check::certificate::archive::{Archive, MAGIC};
#[cfg(feature = "search")]
use gridproof_check::certificate::{Accepted, AnyProblem};
use gridproof_check::certificate::{Claim, Problem};
#[cfg(feature = "search")]
use gridproof_check::proof::tree::{MOST_SHOWN, Showing};
use gridproof_check::proof::{Checker, Members, Observer, Rejection};
use gridproof_check::verdict::Proved;

use crate::base::error::{Error, Result};
use crate::base::watch::{Stop, Watch};
use crate::io::files;

/// A pipe is copied to a temporary file.
const LONGEST_STREAM: u64 = 16 << 30;

/// A problem, an answer and the evidence for it.
#[non_exhaustive]
pub struct Certificate {
    /// It is missing if it alone would take more than the memory allowed.
    claim: Result<Claim, Stop>,
    members: Box<dyn Members>,
    /// The members that hold proofs.
    proofs: Vec<String>,
    /// The bytes that a check may take, and how many of them the claim has.
    memory: u64,
    claim_memory: u64,
}

/// The flag of the commands that check a certificate.
#[derive(Debug, Clone, Copy, clap::Args)]
pub(crate) struct Memory {
    /// The most memory for checking a certificate [default: 256, or 20 times its unpacked size]
    #[arg(long = "memory", value_name = "MB", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub megabytes: Option<u32>,
}

impl Memory {
    #[cfg(feature = "search")]
    pub fn apply(self, certificate: Certificate) -> Certificate {
        self.megabytes.into_iter().fold(certificate, Certificate::with_memory)
    }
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
    /// The certificate of a fresh answer, whose proofs are among the `members`.
    #[cfg(feature = "search")]
    pub(crate) fn of(checked: Accepted<impl Problem>, members: Box<dyn Members>) -> Self {
        let (claim, proofs) = checked.into_claim();
        Certificate { claim: Ok(claim), members, proofs, memory: u64::MAX, claim_memory: 0 }
    }

    /// The certificate of a claim that needs no proofs, and that no checker has seen.
    #[cfg(feature = "search")]
    pub(crate) fn unchecked(claim: Claim, members: Box<dyn Members>) -> Self {
        let proofs = Vec::new();
        Certificate { claim: Ok(claim), members, proofs, memory: u64::MAX, claim_memory: 0 }
    }

    /// Opens a `.gpc` file without checking it. The path `-` is standard input.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Certificate::open_within(path.as_ref(), None)
    }

    pub(crate) fn open_within(path: &Path, megabytes: Option<u32>) -> Result<Self> {
        let file = match files::is_standard_stream(path) {
            true => copy_of(io::stdin(), LONGEST_STREAM),
            false if path.is_file() => File::open(path),
            false => File::open(path).and_then(|pipe| copy_of(pipe, LONGEST_STREAM)),
        };
        let file = file.map_err(|error| files::cannot("read it", path, &error))?;
        Certificate::read(BufReader::new(file), megabytes)
            .map_err(|error| error.in_file(&files::name_of(path)))
    }

    /// Reads the bytes of a `.gpc` file without checking them.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Error> {
        Certificate::read(Cursor::new(bytes), None)
    }

    /// Sets the memory that [`verify`](Self::verify) may take. Without this it is 256 MB, or 20
    /// times the unpacked size of a larger file.
    pub fn with_memory(self, megabytes: u32) -> Self {
        Certificate { memory: u64::from(megabytes) << 20, ..self }
    }

    fn read(source: impl Read + Seek + Send + 'static, megabytes: Option<u32>) -> Result<Self> {
        let mut zip = Archive::new(source).map_err(|error| Error::new(error.to_string()))?;
        let memory = megabytes.map_or(zip.extent.usual_memory(), |given| u64::from(given) << 20);
        let claim_memory = zip.extent.claim_memory();
        let claim = match claim_memory <= memory {
            true => Ok(zip.claim().map_err(|error| Error::new(abridged(&error)))?),
            false => Err(Stop::MemoryLimit { megabytes: memory >> 20 }),
        };
        let proofs = zip.proofs();
        Ok(Certificate { claim, members: Box::new(zip), proofs, memory, claim_memory })
    }

    /// The size of the claim and the proofs, unpacked.
    #[cfg(feature = "search")]
    pub(crate) fn bytes(&mut self) -> u64 {
        let claim = self.claim.iter().flat_map(serde_json::to_vec).map(|json| json.len() as u64);
        let proofs = self.proofs.iter().filter_map(|name| self.members.size(name).ok());
        claim.chain(proofs).sum()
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
        let outcome = self.with_checker(watch, observer, |claim, mut checker| {
            claim.problem.verify(&claim.answer, &mut checker)
        });
        outcome.map_or_else(Verification::of_rejection, Verification::Accepted)
    }

    /// Like [`Self::verify`], for a caller that goes on to look at what is proved.
    #[cfg(feature = "search")]
    pub(crate) fn check(&mut self, watch: &Watch) -> Result<Accepted<AnyProblem>, Rejection> {
        self.with_checker(watch, None, |claim, checker| {
            let showing = Showing::AllUpTo(MOST_SHOWN);
            Accepted::new(&claim.problem, &claim.answer, checker.showing(showing))
        })
    }

    fn with_checker<T>(
        &mut self,
        watch: &Watch,
        observer: Option<Observer>,
        check: impl FnOnce(&Claim, Checker) -> Result<T, Rejection>,
    ) -> Result<T, Rejection> {
        let claim = self.claim.as_ref().map_err(Stop::clone)?;
        watch.report(|| "checking the certificate".into());
        let limits = watch.limits().with_memory(self.memory).holding(self.claim_memory)?;
        let workers = |jobs, job: &(dyn Fn(usize) + Sync)| watch.share_out(jobs, job);
        let mut checker = Checker::new(&mut *self.members, limits).with_workers(&workers);
        if let Some(observer) = observer {
            checker = checker.observed_by(observer);
        }
        check(claim, checker).map_err(|rejection| match rejection {
            Rejection::Wrong(reason) => Rejection::Wrong(abridged(&reason)),
            stopped => stopped,
        })
    }

    /// Writes a `.gpc` file, whole or not at all.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        files::write_whole(path.as_ref(), |out| self.write_to(out))
    }

    /// Writes the bytes of a `.gpc` file.
    pub fn write_to(&mut self, out: impl Write) -> io::Result<()> {
        let claim = self.claim.as_ref().map_err(|stop| io::Error::other(stop.clone()))?;
        write::write(&serde_json::to_vec(claim)?, &self.proofs, &mut *self.members, out)
    }
}

impl Verification {
    pub(crate) fn of_rejection(rejection: Rejection) -> Self {
        match rejection {
            Rejection::Wrong(reason) => Verification::Rejected(reason),
            Rejection::Stopped(stop) => Verification::Unfinished(stop.to_string()),
        }
    }
}

/// A zip is read from its end, which a pipe does not allow. What is no zip is not copied.
fn copy_of(mut source: impl Read, limit: u64) -> io::Result<File> {
    let (mut copy, mut first) = (tempfile::tempfile()?, Vec::new());
    source.by_ref().take(MAGIC.len() as u64).read_to_end(&mut first)?;
    if first == MAGIC && io::copy(&mut MAGIC.chain(source).take(limit + 1), &mut copy)? > limit {
        let cause = format!("it is over the limit of {} GB for a pipe; name a file", limit >> 30);
        return Err(io::Error::other(cause));
    }
    copy.rewind().map(|()| copy)
}

/// A complaint may quote the certificate, which could then fill the screen.
fn abridged(complaint: &dyn fmt::Display) -> String {
    const END: usize = 400;
    let text = complaint.to_string();
    if text.len() <= 3 * END {
        return text;
    }
    let (cut, resume) = (text.floor_char_boundary(END), text.floor_char_boundary(text.len() - END));
    format!("{} ... {}", &text[..cut], &text[resume..])
}

impl fmt::Debug for Certificate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Certificate").field("claim", &self.claim).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_pipe_does_not_fill_the_disk() {
        assert_eq!(copy_of(io::repeat(0), 100).unwrap().metadata().unwrap().len(), 0);
        let refusal = copy_of(MAGIC.chain(io::repeat(0)), 100).unwrap_err();
        assert!(refusal.to_string().contains("GB for a pipe"), "{refusal}");
    }
}
