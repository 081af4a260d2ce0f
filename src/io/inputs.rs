//! Where a request's files come from: the request itself, the disk, or the program.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridproof_check::grid::Lattice;
use gridproof_draw::Art;
use itertools::Itertools;

use crate::base::error::{Error, Result, bail};
use crate::base::words::{counted, suggestion};
use crate::io::boards::{Sheet, has_board, read_json};
use crate::io::certificate::Certificate;
use crate::io::content::Content;
use crate::io::kind::{BOARD, CERTIFICATE, FileKind, Sign};
use crate::io::links::addresses_in;
use crate::io::{art, files, shipped};

#[derive(Debug, Clone, Default)]
pub struct Inputs {
    /// These are read in place of any file of the same name.
    pub supplied: BTreeMap<PathBuf, Vec<u8>>,
    /// Nothing is read from the disk, for a request that somebody else has worded.
    pub is_sealed: bool,
}

impl Inputs {
    fn is_on_disk(&self, path: &Path) -> bool {
        !self.is_sealed && (files::is_standard_stream(path) || path.symlink_metadata().is_ok())
    }

    /// Whether there is such a file. A folder is none.
    pub fn has(&self, path: &Path) -> bool {
        self.supplied.contains_key(path) || (self.is_on_disk(path) && !path.is_dir())
    }

    pub fn bytes(&self, path: &Path) -> Result<Cow<'_, [u8]>> {
        let built_in = || shipped::at(path).filter(|_| !self.is_on_disk(path));
        // A link in the place of a file's name is read as a file that has it.
        let link = path.to_str().filter(|name| addresses_in(name).any(|link| link == *name));
        if let Some(link) = link.filter(|_| !self.has(path)) {
            return Ok(link.as_bytes().to_vec().into());
        }
        match self.supplied.get(path).map(Vec::as_slice).or_else(built_in) {
            Some(bytes) => Ok(bytes.into()),
            None if self.is_sealed => {
                Err(Error::new("the file did not come with the request")
                    .in_file(&files::name_of(path)))
            }
            None => files::read_bytes(path).map(Cow::from),
        }
    }

    /// Lets a file be read again even if it is a pipe.
    pub fn keeping(&mut self, path: &Path) -> Result<&Self> {
        if self.is_on_disk(path) && !path.is_file() && !self.supplied.contains_key(path) {
            self.supplied.insert(path.to_owned(), files::read_bytes(path)?);
        }
        Ok(self)
    }

    /// The path itself; or, for a folder, the files in and below it that have one of the suffixes.
    pub fn within(&self, path: &Path, suffixes: &[&str]) -> Result<Vec<PathBuf>> {
        let mut built_in = shipped::below(path);
        built_in.retain(|file| files::has_suffix(file, suffixes));
        match self.supplied.contains_key(path) {
            false if self.is_on_disk(path) => files::within(path, suffixes),
            false if !built_in.is_empty() => Ok(built_in),
            _ => Ok(vec![path.to_owned()]),
        }
    }

    /// The files in these places, each with the `given` kind or else with its likeliest one.
    pub fn with_kinds(
        &mut self,
        places: &[PathBuf],
        given: Option<&'static FileKind>,
        least: Sign,
    ) -> Vec<Result<(PathBuf, &'static FileKind)>> {
        let suffixes = FileKind::suffixes();
        let paths = places.iter().map(|place| self.within(place, &suffixes));
        let paths = paths.flatten_ok().collect_vec();
        let mut with_kind = |path: PathBuf| {
            let kind = given.map_or_else(|| self.kind_of(&path, least), Ok)?;
            Ok((path, kind))
        };
        paths.into_iter().map(|path| path.and_then(&mut with_kind)).collect()
    }

    fn kind_of(&mut self, path: &Path, least: Sign) -> Result<&'static FileKind> {
        let suffix = files::suffix_of(path);
        if suffix == "gpc" {
            return Ok(&CERTIFICATE);
        }
        let bytes = self.keeping(path)?.bytes(path)?;
        let claiming = |suffix| FileKind::all().find(|kind| (kind.claims)(suffix, &bytes));
        // Kinds share suffixes, so a claim that needs none comes first.
        if let Some(kind) = claiming("") {
            return Ok(kind);
        } else if let Some(text) = str::from_utf8(&bytes).ok().filter(|text| has_board(text)) {
            let sheets = read_json(text, None).unwrap_or_default();
            let kind = sheets.first().and_then(FileKind::shown_by);
            return Ok(kind.filter(|kind| kind.is_board).unwrap_or(&BOARD));
        } else if let Some(kind) = claiming(&suffix) {
            return Ok(kind);
        }
        // The reader of boards says what is wrong with a text that is of no kind.
        self.parse(path, |text| match Content::identified(text) {
            Some(content) => Ok(content.kind().unwrap_or(&BOARD)),
            None => Ok(FileKind::of_grid(text, least)),
        })
    }

    /// A remark for each of these folders that has files with none of the suffixes.
    pub fn remarks_on_folders(&self, places: &[PathBuf], suffixes: &[&str]) -> Vec<String> {
        const MOST_NAMED: usize = 3;
        let remark = |folder: &PathBuf| {
            let others = files::passed_over(folder, suffixes);
            let names = others.iter().take(MOST_NAMED).map(|file| files::name_of(file));
            let more = (others.len() > MOST_NAMED).then(|| "...".into());
            (!others.is_empty()).then(|| {
                format!(
                    "passed over {} in the folder {} by the suffix ({}); name a file to have it read",
                    counted(others.len(), "other file"),
                    files::name_of(folder),
                    names.chain(more).format(", ")
                )
            })
        };
        places
            .iter()
            .filter(|place| self.is_on_disk(place) && place.is_dir())
            .filter_map(remark)
            .collect()
    }

    /// A bare name stands for a model in this folder, or else for a built-in one.
    pub fn model(&self, name: &Path) -> Result<PathBuf> {
        let is_bare = name.extension().is_none() && name.components().count() == 1;
        let own = [name.to_owned(), name.with_extension("toml")];
        let own = own.into_iter().find(|path| !is_bare || self.has(path));
        own.or_else(|| shipped::model(name)).ok_or_else(|| {
            let names = shipped::model_names();
            let advice = match suggestion(&name.to_string_lossy(), names.iter().map(String::as_str))
            {
                Some(near) => format!("did you mean `{near}`?"),
                None => "`gridproof examples` lists the built-in ones".into(),
            };
            Error::new(format!("there is no such file or model; {advice}"))
                .in_file(&files::name_of(name))
        })
    }

    /// A certificate on disk stays there, since it may be larger than the memory.
    pub fn certificate(&self, path: &Path) -> Result<Certificate> {
        match self.is_on_disk(path) && !self.supplied.contains_key(path) {
            true => Certificate::open(path),
            false => Certificate::from_bytes(self.bytes(path)?.into_owned()),
        }
    }

    pub fn art(&self, path: &Path) -> Result<Arc<Art>> {
        let art = art::read(&self.bytes(path)?);
        art.map(Arc::new).map_err(|error| error.in_file(&files::name_of(path)))
    }

    /// Parses a text file, naming it in any error.
    pub fn parse<T>(&self, path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let text = files::decode(&self.bytes(path)?);
        text.and_then(|text| parse(&text)).map_err(|error| error.in_file(&files::name_of(path)))
    }

    /// Reads a file that has one grid of this kind.
    pub fn sheet(&self, path: &Path, kind: &FileKind) -> Result<Sheet> {
        self.sheet_on(path, kind, None)
    }

    /// The same, with the lattice of `--lattice`, which the file must not contradict.
    pub fn sheet_on(&self, path: &Path, kind: &FileKind, flag: Option<Lattice>) -> Result<Sheet> {
        self.parse(path, |text| match <[Sheet; 1]>::try_from(kind.sheets_on(text, flag)?) {
            Ok([sheet]) => Ok(sheet),
            Err(sheets) => bail!("one board is wanted here, and the file has {}", sheets.len()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shipped_file_is_told_by_its_contents() {
        for (path, bytes) in shipped::files().filter(|(path, _)| path.starts_with("instances")) {
            let wanted = match path.split('/').nth(1).unwrap() {
                _ if path.ends_with("two-ways.txt") => "board",
                "boards" => "board",
                "dominoes" => "domino",
                "nonograms" => "nonogram",
                "pencil" => "puzzle",
                name => name,
            };
            let least = if wanted == "nonogram" { Sign::AsPuzzle } else { Sign::Weak };
            let mut inputs = Inputs::default();
            inputs.supplied.insert("it".into(), bytes.into());
            assert_eq!(inputs.kind_of(Path::new("it"), least).unwrap().name, wanted, "{path}");
        }
    }
}
