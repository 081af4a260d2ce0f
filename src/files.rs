//! Reading files as people save them, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result, bail};

pub const MOST_BYTES: u64 = 64 << 20;

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call the file.
pub fn name_of(path: &Path) -> String {
    if is_standard_stream(path) { "standard input".into() } else { path.display().to_string() }
}

pub fn suffix_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn cannot(action: &str, path: &Path, error: &io::Error) -> Error {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string(),
    };
    Error::new(format!("cannot {action}: {cause}")).in_file(&name_of(path))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = if is_standard_stream(path) {
        io::stdin().take(MOST_BYTES + 1).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
    };
    if read.map_err(|error| cannot("read it", path, &error))? as u64 > MOST_BYTES {
        let cause = format!("the file is over the limit of {} MB", MOST_BYTES >> 20);
        return Err(Error::new(cause).in_file(&name_of(path)));
    }
    Ok(bytes)
}

/// Text in any encoding that editors and spreadsheets use, with `\n` ending each line.
pub fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(b"PK\x03\x04") {
        bail!("this is a workbook or another zip file, not text; save the sheet as CSV");
    }
    let text = match Encoding::for_bom(bytes).or_else(|| unmarked_utf16(bytes)) {
        Some((encoding, mark)) => encoding
            .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
            .ok_or_else(|| Error::new(format!("the file is not valid {}", encoding.name())))?,
        None => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
        },
    };
    // Old Windows tools end a file with Ctrl-Z, and joining files leaves marks in the middle.
    let text = text.trim_end_matches('\u{1a}').replace('\u{feff}', "");
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    match text.char_indices().find(|(_, x)| x.is_control() && !x.is_whitespace()) {
        Some((offset, control)) => {
            let code = u32::from(control);
            Err(Error::new(format!("this is not a text file: it has control code {code}"))
                .at_offset(&text, offset))
        }
        None => Ok(text),
    }
}

/// UTF-16 with no byte order mark shows as a zero in most of every second byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    let zeros = |start| bytes.iter().skip(start).step_by(2).filter(|byte| **byte == 0).count();
    let plain = |byte: &u8| *byte == 0 || !byte.is_ascii_control() || byte.is_ascii_whitespace();
    if !bytes.iter().take(16).all(plain) {
        return None;
    }
    match (zeros(0), zeros(1)) {
        (0, high) if high > bytes.len() / 4 => Some((UTF_16LE, 0)),
        (high, 0) if high > bytes.len() / 4 => Some((UTF_16BE, 0)),
        _ => None,
    }
}

/// The path itself; or, for a folder, the files in and below it that have one of the suffixes.
pub fn within(path: &Path, suffixes: &[&str]) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = Vec::new();
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let file = entry.map_err(|error| cannot("read it", path, &error.into()))?.into_path();
        found.extend(
            (file.is_file() && suffixes.contains(&suffix_of(&file).as_str())).then_some(file),
        );
    }
    if found.is_empty() {
        let cause = format!("the folder has no file that ends in .{}", suffixes.join(", ."));
        return Err(Error::new(cause).in_file(&name_of(path)));
    }
    Ok(found)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|error| cannot("make this folder", path, &error))
}

/// Fails now if `path` could not be written later, so that no long search is wasted.
pub fn ensure_writable(path: &Path) -> Result<()> {
    let tried = match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => Ok(()),
        _ => tempfile::tempfile_in(folder_of(path)).map(drop),
    };
    tried.map_err(|error| cannot("write it", path, &error))
}

/// Writes beside `path` and then renames, so that a failure leaves the old file as it was.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.flush()
    };
    let attempt = || {
        let old = fs::metadata(path).ok();
        // Renaming over a device or a pipe would destroy it.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fill(&File::options().write(true).open(path)?);
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        // `make_in` gives the usual permissions; a plain temporary file would be private.
        let draft = tempfile::Builder::new()
            .prefix(".gridproof")
            .make_in(folder_of(&target), |draft| File::create_new(draft))?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        draft.persist(target).map(drop).map_err(|failed| failed.error)
    };
    attempt().map_err(|error| cannot("write it", path, &error))
}

pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    write_whole(path, |out| out.write_all(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let text = "×1\r\n23\r\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            text.as_bytes(),
            &[b"\xef\xbb\xbf", text.as_bytes()].concat(),
            &[b"\xff\xfe", &little[..]].concat(),
            &little,
            &big,
            b"\xd71\r23\r\x1a",
        ] {
            assert_eq!(decode(bytes).unwrap(), "×1\n23\n");
        }
    }

    #[test]
    fn binary_data_is_refused_with_its_place() {
        let message = decode(b"12\n3\x01").unwrap_err().to_string();
        assert_eq!(message, "line 2, column 2: this is not a text file: it has control code 1");
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board.txt");
        write_bytes(&path, b"old").unwrap();
        let failed = write_whole(&path, |out| {
            out.write_all(b"new")?;
            Err(io::Error::other("the disk is full"))
        });
        assert!(failed.unwrap_err().to_string().ends_with("cannot write it: the disk is full"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
