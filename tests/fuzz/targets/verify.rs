//! Certificates. Most changes to a zip only break its checksum, so the target does the zipping.
//!
//! An input is a byte for the mode, one for a saved certificate, one for its member, and the rest.

use std::io::{Cursor, Read, Write};
use std::sync::{LazyLock, mpsc};
use std::thread;
use std::time::Duration;

use gridproof::{Certificate, Verification, Watch};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{Fate, all_shipped, chosen, edits};

/// The rest is the whole file.
const RAW: u8 = 0;
/// The rest is `claim.json`; and after a zero byte, if there is one, the member.
const PARTS: u8 = 1;
/// The rest is a list of edits to the saved claim, which stays JSON.
const EDITS: u8 = 2;

const CLAIM: &str = "claim.json";
const LARGEST_SEED: usize = 6000;
const PATIENCE: Duration = Duration::from_millis(100);

#[derive(Clone)]
struct Parts {
    claim: Vec<u8>,
    members: Vec<(String, Vec<u8>)>,
}

static SAVED: LazyLock<Vec<Parts>> = LazyLock::new(|| {
    all_shipped("tests/fixtures/certificates-1").into_iter().map(Parts::of).collect()
});

impl Parts {
    fn of(file: Vec<u8>) -> Parts {
        let mut zip = ZipArchive::new(Cursor::new(file)).unwrap();
        let mut parts = Parts { claim: Vec::new(), members: Vec::new() };
        for index in 0..zip.len() {
            let (mut member, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
            member.read_to_end(&mut bytes).unwrap();
            match member.name().unwrap().to_string() {
                name if name == CLAIM => parts.claim = bytes,
                name => parts.members.push((name, bytes)),
            }
        }
        parts
    }

    fn zipped(&self) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let members = self.members.iter().map(|(name, bytes)| (name.as_str(), bytes));
        for (name, bytes) in [(CLAIM, &self.claim)].into_iter().chain(members) {
            zip.start_file(name, stored).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }
}

pub fn run(input: &[u8]) -> Fate {
    let &[mode, saved, member, ref rest @ ..] = input else { return Fate::Skipped };
    let mut parts = chosen(&SAVED, saved).clone();
    match mode % 3 {
        RAW => return verify(rest.to_vec()),
        PARTS => {
            let mut halves = rest.splitn(2, |byte| *byte == 0);
            parts.claim = halves.next().unwrap_or_default().to_vec();
            let at = usize::from(member).checked_rem(parts.members.len());
            if let Some((at, bytes)) = at.zip(halves.next()) {
                parts.members[at].1 = bytes.to_vec();
            }
        }
        _ => parts.claim = edits::edited(&parts.claim, rest),
    }
    verify(parts.zipped())
}

fn verify(file: Vec<u8>) -> Fate {
    let mut certificate = match Certificate::from_bytes(file) {
        Ok(certificate) => certificate,
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
            return Fate::Refused;
        }
    };
    let (watch, (done, waiting)) = (&Watch::new(), mpsc::channel::<()>());
    let outcome = thread::scope(|scope| {
        // A check that goes on after this is a fault, which shows as a hang.
        scope.spawn(move || {
            _ = waiting.recv_timeout(PATIENCE);
            watch.cancel();
        });
        let outcome = certificate.verify(watch);
        drop(done);
        outcome
    });
    match outcome {
        Verification::Accepted(_) => Fate::Accepted,
        Verification::Rejected(reason) => {
            assert!(!reason.is_empty());
            Fate::Rejected
        }
        _ => Fate::Skipped,
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    let files = all_shipped("tests/fixtures/certificates-1");
    for ((parts, file), saved) in SAVED.iter().zip(files).zip(0..) {
        seeds.push([&[RAW, 0, 0], &file[..]].concat());
        seeds.push([&[PARTS, saved, 0], &parts.claim[..]].concat());
        for ((_, bytes), member) in parts.members.iter().zip(0..2) {
            seeds.push([&[PARTS, saved, member], &parts.claim[..], &[0], bytes].concat());
        }
        seeds.extend((0..4).map(|edit| vec![EDITS, saved, 0, 5 + 3 * edit, 0, edit, saved, 0]));
    }
    seeds.retain(|seed| seed.len() <= LARGEST_SEED);
    seeds
}
