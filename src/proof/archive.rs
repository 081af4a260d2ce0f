//! The zip of a certificate, and the limits that keep a small file from asking for much.

use std::io::{self, Read, Seek, SeekFrom, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::Members;

pub const CLAIM: &str = "claim.json";
/// How every zip of ours begins.
pub const MAGIC: &[u8] = b"PK\x03\x04";

const LARGEST_FILE: u64 = 256 << 30;
const MOST_MEMBERS: usize = 1_000_000;
/// The claim is the one member that is held in memory whole.
const LARGEST_CLAIM: u64 = 256 << 20;
const MOST_UNPACKED: u64 = 1 << 40;
/// Up to this size the members may be packed as tightly as they like.
const SMALL: u64 = 16 << 20;
/// Proofs pack to about a third, and a zip bomb to a thousandth.
const MOST_GROWTH: u64 = 100;

/// The sizes of a certificate, in bytes.
#[derive(Clone, Copy)]
struct Extent {
    file: u64,
    members: usize,
    claim: u64,
    unpacked: u64,
}

impl Extent {
    fn within_limits(self) -> io::Result<()> {
        Err(io::Error::other(if self.file > LARGEST_FILE {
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
        }))
    }
}

/// A zip that is within the limits. The zip reader holds each member to its declared size.
pub struct Archive<R>(ZipArchive<R>);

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
        Ok(Archive(zip))
    }

    /// The names of the members besides the claim.
    pub fn proofs(&self) -> Vec<String> {
        self.0.file_names().flatten().filter(|name| name != CLAIM).map(String::from).collect()
    }
}

impl<R: Read + Seek + Send> Members for Archive<R> {
    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.0.by_name(name).map_err(io::Error::other)?))
    }

    fn size(&mut self, name: &str) -> io::Result<u64> {
        Ok(self.0.by_name(name).map_err(io::Error::other)?.size())
    }
}

/// Fails rather than write a certificate that [`Archive::new`] would refuse.
pub fn write(
    claim: &[u8],
    proofs: &[String],
    members: &mut dyn Members,
    out: impl Write,
) -> io::Result<()> {
    let length = claim.len() as u64;
    let unpacked =
        length + proofs.iter().map(|name| members.size(name)).sum::<io::Result<u64>>()?;
    // The file's own size is not known until the end.
    let extent = Extent { file: LARGEST_FILE, members: 1 + proofs.len(), claim: length, unpacked };
    extent.within_limits()?;

    let mut out = Counted { out, bytes: 0 };
    let mut zip = ZipWriter::new_stream(&mut out);
    let options = SimpleFileOptions::default().compression_level(Some(2));
    let mut pack = |name: &str, source: &mut dyn Read| {
        zip.start_file(name, options.large_file(name != CLAIM))?;
        // Honest text, such as many pictures that are nearly alike, can pack as a bomb does.
        // A flush takes over 5 bytes, so one after every 512 keeps it within the limit.
        let is_text = name == CLAIM || name.ends_with(".tree");
        if unpacked <= SMALL || !is_text {
            return io::copy(source, &mut zip).map(drop);
        }
        let mut source = io::BufReader::new(source);
        while io::copy(&mut source.by_ref().take(512), &mut zip)? > 0 {
            zip.flush()?;
        }
        Ok(())
    };
    pack(CLAIM, &mut &claim[..])?;
    proofs.iter().try_for_each(|name| pack(name, &mut members.open(name)?))?;
    zip.finish()?;
    Extent { file: out.bytes, ..extent }.within_limits()?;
    out.out.flush()
}

/// Counts the bytes, and keeps flushes from reaching the disk.
struct Counted<W> {
    out: W,
    bytes: u64,
}

impl<W: Write> Write for Counted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&written| self.bytes += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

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

    /// The one member, under any name.
    struct Only<'a>(&'a [u8]);

    impl Members for Only<'_> {
        fn open(&mut self, _: &str) -> io::Result<Box<dyn Read + '_>> {
            Ok(Box::new(self.0))
        }

        fn size(&mut self, _: &str) -> io::Result<u64> {
            Ok(self.0.len() as u64)
        }
    }

    #[test]
    fn what_is_written_can_be_opened_however_well_it_packs() {
        let (claim, mut file) = (vec![b' '; SMALL as usize + 1], Vec::new());
        write(&claim, &[], &mut Only(&[]), &mut file).unwrap();
        assert!(file.len() < claim.len() / 20);
        let (mut archive, mut read) = (Archive::new(Cursor::new(file)).unwrap(), Vec::new());
        archive.open(CLAIM).unwrap().read_to_end(&mut read).unwrap();
        assert!(read == claim);

        let refusal = write(b"{}", &["it".into()], &mut Only(&claim), io::sink()).unwrap_err();
        assert!(refusal.to_string().contains("100 times its size"), "{refusal}");
    }
}
