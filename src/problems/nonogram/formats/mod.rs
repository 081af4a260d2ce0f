//! Nonogram files. The format is told from the contents, and from the suffix where that is needed.

mod entry;
mod grid;
mod ids;
pub mod images;
mod json;
mod lists;
mod markup;
mod non;
mod olsak;
mod picture;
mod plain;
mod pzpr;
mod recognise;
#[cfg(test)]
mod tests;
mod xml;

pub use entry::{Appearance, Entry};
pub use grid::PlayerGrid;
pub use ids::pattern_id;
use itertools::Itertools;
use recognise::Format;

use crate::base::error::{Error, Result, bail};
use crate::io::boards::ensure_squares;
use crate::io::content::{Content, is_filler};
use crate::io::files;
use crate::io::limits::ensure_small;
use crate::problems::nonogram::kind::FILES;

/// The files that are taken from a folder.
pub const READ: &[&str] =
    &["non", "nonpack", "gz", "xml", "pbn", "g", "nin", "mk", "cwd", "pbm", "id", "url", "json"];
pub const WRITTEN: &[&str] = &["non", "xml", "pbn", "id", "url", "txt", "pbm"];

pub fn read(bytes: &[u8], suffix: &str) -> Result<Vec<Entry>> {
    ensure_small("the file", bytes)?;
    if !bytes.starts_with(b"\x1f\x8b") {
        return read_unpacked(bytes, suffix);
    }
    let plain = files::read_past_limit(flate2::read::MultiGzDecoder::new(bytes))
        .map_err(|error| Error::new(format!("the packed file is damaged: {error}")))?;
    ensure_small("unpacked, the file", &plain)?;
    if plain.starts_with(b"\x1f\x8b") {
        bail!("the file is packed twice; unpack it first");
    }
    read_unpacked(&plain, "")
}

pub fn read_one(bytes: &[u8], suffix: &str) -> Result<Entry> {
    match <[Entry; 1]>::try_from(read(bytes, suffix)?) {
        Ok([entry]) => Ok(entry),
        Err(entries) => bail!("one picture is wanted here, and the file has {}", entries.len()),
    }
}

fn read_unpacked(bytes: &[u8], suffix: &str) -> Result<Vec<Entry>> {
    images::ensure_no_other_format(bytes)?;
    match images::is_image(bytes) {
        true => Ok(vec![images::read(bytes, &images::PictureOptions::default())?]),
        false => read_text(&files::decode(bytes)?, suffix),
    }
}

/// Whether the text has the mark of a format of clues, or is bare numbers that add up as clues do.
pub fn has_clues(text: &str) -> bool {
    Format::marked(text).is_some()
        || Format::of_numbers(text).is_some_and(|format| {
            let entries = read_clues(text, format, "");
            entries.is_ok_and(|entries| entries.iter().all(Entry::is_consistent))
        })
}

fn read_text(text: &str, suffix: &str) -> Result<Vec<Entry>> {
    if text.lines().all(|line| is_filler(line.trim())) {
        bail!("the file is empty");
    } else if images::is_image(text.trim_start().as_bytes()) {
        return Ok(vec![images::read(
            text.trim_start().as_bytes(),
            &images::PictureOptions::default(),
        )?]);
    }
    ensure_squares(text, FILES.noun).map_err(|error| Content::explain(text, error, |_| false))?;
    let promised = Format::of_suffix(suffix);
    match Format::marked(text) {
        // The prose round a .g file may have any words in it.
        Some(Format::Non) if suffix == "g" && olsak::has_sections(text) => {
            return read_clues(text, Format::Olsak, suffix);
        }
        Some(format) => return read_clues(text, format, suffix),
        None => {}
    }
    match (Content::marked(text), promised) {
        (Some(Content::Json), _) => read_clues(text, Format::Json, suffix),
        (Some(Content::Xml(_)), Some(Format::Xml)) => read_clues(text, Format::Xml, suffix),
        (None | Some(Content::Prose | Content::NonogramClues), Some(format)) => {
            read_clues(text, format, suffix)
        }
        _ if picture::is_declared(text) => read_pictures(text),
        (Some(content), _) if content.kind() == Some(&FILES) => {
            bail!("this seems to be {content}, but in no form that gridproof reads")
        }
        (Some(content), _) => Err(content.refusal("a nonogram")),
        (None, None) if text.trim_start().starts_with("[[") => {
            read_clues(text, Format::Json, suffix)
        }
        (None, None) if ids::is_of_another_game(text.trim()) => {
            bail!("this seems to be a seed or an ID of one of Tatham's games, and no Pattern ID")
        }
        (None, None) => match Format::of_numbers(text) {
            Some(format) => read_clues(text, format, suffix),
            None => read_pictures(text),
        },
    }
}

fn read_pictures(text: &str) -> Result<Vec<Entry>> {
    Ok(called("a text picture", picture::read(text)?))
}

fn read_clues(text: &str, format: Format, suffix: &str) -> Result<Vec<Entry>> {
    Ok(match format {
        Format::Xml => called("a webpbn XML file", xml::read(text)?),
        Format::Non => called("a .non file", non::read(text)?),
        Format::Json => called("JSON clues", json::read(text)?),
        Format::Tournament => called("a tournament puzzle", plain::read_tournament(text)?),
        Format::Olsak => called("a .g file", vec![olsak::read(text)?]),
        Format::Pzpr => called("a pzprv3 file", vec![pzpr::read(text)?]),
        Format::Lists => called("two lists of clues", vec![lists::read(text)?]),
        // These readers know more than one format, and name it themselves.
        Format::Ids => ids::read(text)?,
        Format::Counted => vec![plain::read_counted(text, suffix)?],
    })
}

fn called(format: &'static str, mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.iter_mut().for_each(|entry| entry.source.format = format);
    entries
}

/// One puzzle in a format of [`WRITTEN`].
pub fn write(entry: &Entry, suffix: &str) -> Result<String> {
    if !["non", "xml", "pbn", "txt"].contains(&suffix) && entry.appearance.inks.len() > 2 {
        bail!(
            "a .{suffix} file has no colours, and this puzzle has {}; write .xml or .non, \
             or convert with --black-and-white",
            entry.appearance.inks.len() - 1
        );
    }
    match (suffix, &entry.picture) {
        ("non", _) => non::write(entry),
        ("xml" | "pbn", _) => Ok(xml::write(entry)),
        ("id", _) => Ok(ids::pattern_id(&entry.puzzle) + "\n"),
        ("url", _) => Ok(ids::link(&entry.puzzle)? + "\n"),
        ("txt", Some(picture)) => Ok(picture::write(&entry.appearance.rows(picture))),
        ("pbm", Some(picture)) => Ok(images::write_pbm(picture)),
        _ => bail!(
            "a .{suffix} file holds a picture, and this puzzle has none; `nonogram check` finds it"
        ),
    }
}

/// Several written puzzles as one file.
pub fn bind(documents: &[String], suffix: &str) -> String {
    let mut documents = documents.iter().filter(|document| !document.is_empty());
    match suffix {
        "xml" | "pbn" => format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<puzzleset>\n{}</puzzleset>\n",
            documents.format("")
        ),
        "non" => documents.join("====\n"),
        "txt" => documents.join("\n//\n"),
        _ => documents.join(""),
    }
}

/// What a format drops that is no part of the clues.
pub fn loss(entry: &Entry, suffix: &str) -> Option<String> {
    let is_bare = !["non", "xml", "pbn"].contains(&suffix);
    let lost = [
        (!entry.appearance.credits.is_empty()).then_some("the title and credits"),
        (!entry.appearance.is_black_on_white()).then_some("the shades of the colours"),
        (!entry.puzzle.given.is_empty() && suffix != "id").then_some("the given cells"),
    ];
    let lost = crate::base::words::listed(lost.into_iter().flatten());
    (is_bare && !lost.is_empty()).then(|| format!("a .{suffix} file has no room for {lost}"))
}
