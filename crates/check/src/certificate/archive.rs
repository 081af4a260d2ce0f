//! The zip of a certificate, and the limits that keep a small file from asking for much.

use std::io::{self, Read, Seek, SeekFrom};

use zip::ZipArchive;

use super::{Claim, Unreadable};
use crate::proof::Members;

pub const CLAIM: &str = "claim.json";
/// How every zip of ours begins.
pub const MAGIC: &[u8] = b"PK\x03\x04";

pub const LARGEST_FILE: u64 = 256 << 30;
const MOST_MEMBERS: usize = 1_000_000;
/// The claim is the one member that is held in memory whole.
const LARGEST_CLAIM: u64 = 256 << 20;
const MOST_UNPACKED: u64 = 1 << 40;
/// Up to this size the members may be packed as tightly as they like.
pub const SMALL: u64 = 16 << 20;
/// Proofs pack to about a third, and a zip bomb to a thousandth.
const MOST_GROWTH: u64 = 100;

/// A claim of nothing but tiny lists takes this much.
const MEMORY_PER_CLAIM_BYTE: u64 = 16;
const MEMORY_PER_BYTE: u64 = 20;
const LEAST_MEMORY: u64 = 256 << 20;
const MOST_MEMORY: u64 = 20 << 30;

/// The sizes of a certificate, in bytes.
#[derive(Clone, Copy)]
pub struct Extent {
    pub file: u64,
    pub members: usize,
    pub claim: u64,
    pub unpacked: u64,
}

impl Extent {
    /// The memory that the claim may take once it is parsed.
    pub fn claim_memory(self) -> u64 {
        MEMORY_PER_CLAIM_BYTE * self.claim
    }

    /// The memory that a check may take, unless the user says otherwise. A small file cannot ask
    /// for much, and a large one gets what its claim, its clauses or its states need.
    pub fn usual_memory(self) -> u64 {
        self.unpacked.saturating_mul(MEMORY_PER_BYTE).clamp(LEAST_MEMORY, MOST_MEMORY)
    }

    pub fn within_limits(self) -> io::Result<()> {
        let cause = if self.file > LARGEST_FILE {
            format!("the file is over the limit of {} GB", LARGEST_FILE >> 30)
        } else if self.members > MOST_MEMBERS {
            format!("its {} members are over the limit of {MOST_MEMBERS}", self.members)
        } else if self.claim > LARGEST_CLAIM {
            format!("{CLAIM} is over the limit of {} MB", LARGEST_CLAIM >> 20)
        } else if self.unpacked > MOST_UNPACKED {
            format!("unpacked, it is over the limit of {} GB", MOST_UNPACKED >> 30)
        } else if self.unpacked > SMALL.max(MOST_GROWTH * self.file) {
            let megabytes = self.unpacked >> 20;
            format!("it unpacks to {megabytes} MB, over the limit of {MOST_GROWTH} times its size")
        } else {
            return Ok(());
        };
        Err(io::Error::other(cause))
    }
}

/// A zip that is within the limits. The zip reader holds each member to its declared size.
pub struct Archive<R> {
    zip: ZipArchive<R>,
    pub extent: Extent,
}

impl<R: Read + Seek> Archive<R> {
    /// Unpacks nothing.
    pub fn new(mut source: R) -> io::Result<Self> {
        let unreadable = |cause: &dyn std::fmt::Display| {
            io::Error::other(format!("this is not a certificate: {cause}"))
        };
        let mut first = Vec::new();
        source.by_ref().take(MAGIC.len() as u64).read_to_end(&mut first)?;
        if first != MAGIC {
            return Err(unreadable(&"it does not begin as a zip file does"));
        }
        let file = source.seek(SeekFrom::End(0))?;
        let mut extent = Extent { file, members: 0, claim: 0, unpacked: 0 };
        extent.within_limits()?;
        let mut zip = ZipArchive::new(source).map_err(|error| unreadable(&error))?;
        let Some(claim) = zip.index_for_name(CLAIM) else {
            return Err(unreadable(&"it has no readable claim.json"));
        };
        extent.members = zip.len();
        extent.claim = zip.by_index_data(claim)?.size();
        for index in 0..zip.len() {
            extent.unpacked = extent.unpacked.saturating_add(zip.by_index_data(index)?.size());
        }
        extent.within_limits()?;
        // Another tool might show one member of a name while we check another.
        if zip.has_duplicate_names() {
            return Err(unreadable(&"two of its members have the same name"));
        }
        zip.validate_header_consistency().map_err(|error| unreadable(&error))?;
        Ok(Archive { zip, extent })
    }

    /// The names of the members besides the claim.
    pub fn proofs(&self) -> Vec<String> {
        self.zip.file_names().flatten().filter(|name| name != CLAIM).map(String::from).collect()
    }
}

impl<R: Read + Seek + Send> Archive<R> {
    /// The error may quote the certificate at any length.
    pub fn claim(&mut self) -> io::Result<Claim> {
        let malformed = |cause: &dyn std::fmt::Display| {
            io::Error::other(format!("this is not a certificate: in {CLAIM}, {cause}"))
        };
        let mut json = Vec::new();
        let read = self.open(CLAIM).and_then(|mut member| member.read_to_end(&mut json));
        read.map_err(|error| malformed(&error))?;
        Claim::from_json(&json).map_err(|unreadable| match unreadable {
            Unreadable::Malformed(error) => malformed(&error),
            Unreadable::OtherFormat { given, known } => io::Error::other(format!(
                "the certificate has format {given}, and this gridproof reads {known}; try a newer one"
            )),
        })
    }
}

impl<R: Read + Seek + Send> Members for Archive<R> {
    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.zip.by_name(name).map_err(io::Error::other)?))
    }

    fn size(&mut self, name: &str) -> io::Result<u64> {
        Ok(self.zip.by_name(name).map_err(io::Error::other)?.size())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_is_named_and_large_honest_proofs_pass() {
        let honest =
            Extent { file: 40 << 30, members: 400_000, claim: 110 << 20, unpacked: 150 << 30 };
        assert!(honest.within_limits().is_ok());
        for (extent, reason) in [
            (Extent { file: u64::MAX, ..honest }, "the file is over the limit of 256 GB"),
            (Extent { members: 1_000_001, ..honest }, "members are over the limit of 1000000"),
            (Extent { claim: 257 << 20, ..honest }, "claim.json is over the limit of 256 MB"),
            (Extent { unpacked: u64::MAX, ..honest }, "over the limit of 1024 GB"),
            (Extent { file: 1 << 30, ..honest }, "over the limit of 100 times its size"),
        ] {
            let given = extent.within_limits().unwrap_err().to_string();
            assert!(given.contains(reason), "{given}");
        }
    }
}
