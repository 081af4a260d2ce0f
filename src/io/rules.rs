//! Reading rule files with all that they include, and showing their mistakes.

use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use gridproof_check::rules::{Mistake, RuleError, RuleFile, RuleFiles, includes};

use crate::base::error::{Error, Result};
use crate::base::words::suggestion;
use crate::io::inputs::Inputs;
use crate::io::{files, shipped};

/// The id of the flag that names rule files.
pub const FLAG: &str = "rule";
/// The id of the flag that names a genre.
pub const GENRE_FLAG: &str = "genre";
pub const SUFFIX: &str = "rules";
const SHIPPED_FOLDER: &str = "models/rules";
/// These state problems of their own, so they are not offered for `--rule`.
const SHIPPED_PUZZLES: &str = "models/puzzles";
const SHIPPED_GENRES: &str = "models/genres";
/// Further rules for genres.
const SHIPPED_VARIANTS: &str = "models/variants";
/// This also ends files that include each other by ever longer paths.
const MOST_FILES: usize = 64;

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        let (file, (line, column)) = (&mistake.span.file, mistake.span.line_and_column());
        let mark = AnnotationKind::Primary.span(mistake.span.bytes.clone());
        let snippet = Snippet::source(&file.text).annotation(mark);
        let excerpt = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        let error = Error::new(&mistake.cause).in_file(&file.name).at(line, column);
        let error = error.marking(mistake.span.text());
        mistake.advice.iter().fold(error, |error, advice| error.adding(advice)).showing(&excerpt)
    }
}

impl From<RuleError> for Error {
    fn from(error: RuleError) -> Self {
        match error {
            RuleError::Mistake(mistake) => mistake.into(),
            RuleError::Stopped(stop) => Error::new(stop.to_string()),
        }
    }
}

/// The names of the rule files that are built in, such as `spread`.
pub fn shipped_names() -> Vec<String> {
    names_in(SHIPPED_FOLDER)
}

/// The names of the built-in puzzles, such as `scott`.
pub fn shipped_puzzles() -> Vec<String> {
    names_in(SHIPPED_PUZZLES)
}

/// The names of the built-in genres, such as `nurikabe`.
pub fn shipped_genres() -> Vec<String> {
    names_in(SHIPPED_GENRES)
}

/// The names of the built-in rules for genres, such as `anti-knight`.
pub fn shipped_variants() -> Vec<String> {
    names_in(SHIPPED_VARIANTS)
}

fn names_in(folder: &str) -> Vec<String> {
    let name = |path: PathBuf| Some(path.file_stem()?.to_str()?.to_owned());
    shipped::below(Path::new(folder)).into_iter().filter_map(name).collect()
}

/// The user's own file of this name, with or without its suffix.
pub fn own_file(name: &Path, inputs: &Inputs) -> Option<PathBuf> {
    [name.to_owned(), name.with_added_extension(SUFFIX)].into_iter().find(|path| inputs.has(path))
}

/// Each name is a file, with or without its suffix, or else a built-in one.
pub fn read(names: &[PathBuf], inputs: &Inputs) -> Result<RuleFiles> {
    let mut reader = Reader { inputs, read: Vec::new(), open: Vec::new() };
    for name in names {
        let shown = files::name_of(name);
        let path = reader.find(name, Path::new("")).map_err(|it| Error::new(it).in_file(&shown))?;
        reader.add(shown, path)?;
    }
    Ok(RuleFiles(reader.read.into_iter().map(|(file, _)| file).collect()))
}

struct Reader<'a> {
    inputs: &'a Inputs,
    read: Vec<(RuleFile, PathBuf)>,
    /// The files whose includes are being read.
    open: Vec<PathBuf>,
}

impl Reader<'_> {
    fn find(&self, name: &Path, folder: &Path) -> Result<PathBuf, String> {
        let shipped = [SHIPPED_FOLDER, SHIPPED_PUZZLES, SHIPPED_GENRES, SHIPPED_VARIANTS];
        let built_in = [folder].into_iter().chain(shipped.map(Path::new)).map(|it| it.join(name));
        let built_in = built_in.flat_map(|path| [path.with_added_extension(SUFFIX), path]);
        // A puzzle that is saved under the name of its genre includes the built-in one.
        let own = own_file(&folder.join(name), self.inputs);
        let is_other = |path: &PathBuf| self.open.last() != Some(path);
        let found = (own.clone().filter(is_other))
            .or_else(|| built_in.into_iter().find(|it| is_other(it) && shipped::at(it).is_some()))
            .or(own);
        found.ok_or_else(|| {
            let names = shipped.map(names_in).concat();
            let stem = name.file_stem().unwrap_or_default().to_string_lossy();
            match suggestion(&stem, names.iter().map(String::as_str)) {
                Some(near) => format!("there is no such rule file; did you mean `{near}`?"),
                None => "there is no such rule file; `gridproof examples` lists the built-in ones"
                    .into(),
            }
        })
    }

    fn add(&mut self, name: String, path: PathBuf) -> Result<()> {
        // A file that is met again under another name has said all that it has to say.
        if self.read.iter().any(|(_, earlier)| *earlier == path) {
            if !self.read.iter().any(|(file, _)| file.name == name) {
                self.read.push((RuleFile { name, text: String::new() }, path));
            }
            return Ok(());
        }
        let file = RuleFile { name, text: self.inputs.parse(&path, |text| Ok(text.to_owned()))? };
        self.open.push(path.clone());
        for (name, span) in includes(&file)? {
            let folder = path.parent().unwrap_or(Path::new(""));
            let included =
                self.find(Path::new(&name), folder).map_err(|cause| span.mistake(cause))?;
            if self.open.contains(&included) {
                return Err(span.mistake("that file includes this one").into());
            } else if self.open.len() + self.read.len() >= MOST_FILES {
                return Err(span
                    .mistake(format!("there are more than {MOST_FILES} rule files"))
                    .into());
            }
            self.add(name, included)?;
        }
        self.open.pop();
        self.read.push((file, path));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_from(files: &[(&str, &str)], names: &[&str]) -> Result<Vec<String>> {
        let supplied = files.iter().map(|(name, text)| (name.into(), text.as_bytes().into()));
        let inputs = Inputs { supplied: supplied.collect(), is_sealed: true };
        let names: Vec<PathBuf> = names.iter().map(PathBuf::from).collect();
        Ok(read(&names, &inputs)?.0.into_iter().map(|file| file.name).collect())
    }

    #[test]
    fn an_included_file_comes_first_and_once() {
        let files = [("my/a.rules", "include \"b\"\ninclude \"spread\""), ("my/b.rules", "")];
        assert_eq!(read_from(&files, &["spread", "my/a"]).unwrap(), ["spread", "b", "my/a"]);
    }

    #[test]
    fn a_wrong_include_is_shown_with_a_mark() {
        let files = [("a.rules", "// Mine\ninclude \"spred\""), ("b.rules", "include \"b\"")];
        assert_eq!(
            read_from(&files, &["a.rules"]).unwrap_err().to_string(),
            "a.rules, line 2, column 10: there is no such rule file; did you mean `spread`?\n  |\n\
             2 | include \"spred\"\n  |          ^^^^^"
        );
        let circle = read_from(&files, &["b"]).unwrap_err().to_string();
        assert!(circle.contains("that file includes this one"), "{circle}");
    }
}
