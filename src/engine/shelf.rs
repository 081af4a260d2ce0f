//! The proofs that a search has made, kept until the checker and the certificate have read them.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};

use tempfile::SpooledTempFile;

use crate::proof::{Members, ProofFiles};

/// A search may make a million small proofs, and use few of them. So they share one file, which
/// moves to disk when it grows, and neither memory nor the open files run out.
pub struct Shelf {
    places: BTreeMap<String, Place>,
    small: SpooledTempFile,
    large: ProofFiles,
}

enum Place {
    Small { start: u64, length: u64 },
    Large(String),
}

/// A larger proof is not worth copying.
const LARGEST_SMALL: u64 = 64 << 20;

impl Default for Shelf {
    fn default() -> Self {
        Shelf { places: BTreeMap::new(), small: ProofFiles::blank(), large: ProofFiles::default() }
    }
}

impl Shelf {
    /// Keeps a proof and returns its name.
    pub fn keep(&mut self, suffix: &str, mut proof: SpooledTempFile) -> io::Result<String> {
        let place = if proof.seek(SeekFrom::End(0))? > LARGEST_SMALL {
            Place::Large(self.large.keep(suffix, proof))
        } else {
            proof.rewind()?;
            let start = self.small.seek(SeekFrom::End(0))?;
            Place::Small { start, length: io::copy(&mut proof, &mut self.small)? }
        };
        let name = format!("proof-{}.{suffix}", self.places.len() + 1);
        self.places.insert(name.clone(), place);
        Ok(name)
    }
}

impl Members for Shelf {
    fn size(&mut self, name: &str) -> io::Result<u64> {
        match self.places.get(name).ok_or(io::ErrorKind::NotFound)? {
            Place::Large(name) => self.large.size(name),
            &Place::Small { length, .. } => Ok(length),
        }
    }

    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        match self.places.get(name).ok_or(io::ErrorKind::NotFound)? {
            Place::Large(name) => self.large.open(name),
            &Place::Small { start, length } => {
                self.small.seek(SeekFrom::Start(start))?;
                Ok(Box::new((&mut self.small).take(length)))
            }
        }
    }
}
