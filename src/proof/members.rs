//! Where proofs are kept: in a certificate file, or in temporary files until one is saved.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};

use tempfile::SpooledTempFile;

/// Proofs by name.
pub trait Members: Send {
    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>>;

    /// Reading the member gives no more bytes than this.
    fn size(&mut self, name: &str) -> io::Result<u64>;
}

/// The proofs that a search has made.
#[derive(Default)]
pub struct ProofFiles(BTreeMap<String, SpooledTempFile>);

impl ProofFiles {
    /// A file that moves from memory to disk when it grows large.
    pub fn blank() -> SpooledTempFile {
        SpooledTempFile::new(4 << 20)
    }

    /// Keeps a proof and returns its name.
    pub fn keep(&mut self, suffix: &str, proof: SpooledTempFile) -> String {
        let name = format!("proof-{}.{suffix}", self.0.len() + 1);
        self.0.insert(name.clone(), proof);
        name
    }
}

impl Members for ProofFiles {
    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        let file = self.0.get_mut(name).ok_or(io::ErrorKind::NotFound)?;
        file.rewind()?;
        Ok(Box::new(file))
    }

    fn size(&mut self, name: &str) -> io::Result<u64> {
        self.0.get_mut(name).ok_or(io::ErrorKind::NotFound)?.seek(SeekFrom::End(0))
    }
}
