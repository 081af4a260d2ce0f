//! Which rules a puzzle has: those that its text names, and those of `--genre` and `--rule`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gridproof_check::rules::Rules;
use itertools::Itertools;

use super::link;
use crate::base::error::{Error, Result, bail};
use crate::base::words::listed;
use crate::io::inputs::Inputs;
use crate::io::rules::{SUFFIX, own_file, shipped_variants};
use crate::problems::puzzle::genre::{Genre, are_usual, link_name, shipped_name, stating_files};

/// The genre and the further rules that a text names.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Named {
    pub genre: Option<String>,
    pub further: Vec<String>,
}

pub struct Choice<'a> {
    /// That of `--genre`.
    pub genre: Option<&'a Path>,
    /// That of a text which names none, if no flag does.
    pub usual: Option<&'a str>,
    pub further: &'a [PathBuf],
    /// Where the text is. The files that it names are looked for there first.
    pub folder: &'a Path,
    pub inputs: &'a Inputs,
    /// A file may have thousands of puzzles of one genre.
    pub known: RefCell<BTreeMap<Named, Result<Rc<Genre>>>>,
}

impl Choice<'_> {
    pub fn genre(&self, named: &Named) -> Result<Rc<Genre>> {
        let mut known = self.known.borrow_mut();
        known.entry(named.clone()).or_insert_with(|| self.read(named).map(Rc::new)).clone()
    }

    fn read(&self, named: &Named) -> Result<Genre> {
        let is_flag = |name: &&String| {
            let flags = self.further.iter().map(PathBuf::as_path).chain(self.genre);
            flags.into_iter().any(|flag| flag.file_stem() == Path::new(name).file_stem())
        };
        let own =
            named.further.iter().filter(|name| !is_flag(name)).map(|name| self.rule_path(name));
        let further =
            own.chain(self.further.iter().cloned().map(Ok)).collect::<Result<Vec<_>>>()?;
        match (self.genre, named.genre.as_deref().or(self.usual)) {
            (Some(flag), _) => {
                let genre = Genre::read(flag, &further, self.inputs)?;
                ensure_same(named.genre.as_deref(), &genre).map(|()| genre)
            }
            (None, Some(name)) if link::form_named(name).is_some() => {
                Genre::built_in(name, &further, self.inputs)
            }
            (None, Some(name)) => Genre::read(&self.path(name)?, &further, self.inputs),
            (None, None) => bail!(
                "this does not say what kind of puzzle it is; name that with --genre, or in a line \
                 such as `// genre: sudoku`"
            ),
        }
    }

    /// A slip in the name is one in the puzzle's text, and is told as that.
    fn rule_path(&self, name: &str) -> Result<PathBuf> {
        let (path, variants) = (self.path(name)?, shipped_variants());
        if path.extension().is_some() || variants.iter().any(|it| it == name) {
            return Ok(path);
        }
        bail!("`{name}` is no rule file here, and the built-in ones are {}", listed(variants))
    }

    /// A name with a suffix is a file of the user's, and never the built-in one of that name.
    fn path(&self, name: &str) -> Result<PathBuf> {
        let own = [self.folder.join(name), name.into()];
        // A text cannot have us read standard input, or any file but a rule file.
        let own = own.iter().filter_map(|path| own_file(path, self.inputs));
        match own.into_iter().find(|path| path.extension().is_some_and(|it| it == SUFFIX)) {
            Some(path) => Ok(path),
            None if name.chars().all(|it| it.is_alphanumeric() || " -_".contains(it))
                && name != "-" =>
            {
                Ok(name.into())
            }
            None => Err(Error::new(format!("this puzzle has the rules of `{name}`"))
                .adding("there is no such rule file beside it or in the current folder")),
        }
    }
}

fn ensure_same(named: Option<&str>, genre: &Genre) -> Result<()> {
    let Some(named) = named else { return Ok(()) };
    let (own, flag) = (link::form_named(named).map(|form| form.name), &genre.name);
    match (own, genre.form().map(|form| form.name)) {
        (Some(own), Some(other)) if own != other => {
            bail!("this puzzle is of the genre {own}, and --genre names {other}")
        }
        (Some(own), None) => bail!(
            "this puzzle is of the genre {own}, and --genre names {flag}; if that is a kind of \
             {own}, give it the line `note link \"{own}\"`"
        ),
        (None, Some(other)) if are_usual(&genre.rules) => {
            bail!("this puzzle is of the genre {named}, and --genre names the usual {other}")
        }
        _ => Ok(()),
    }
}

/// The names by which a text gets these rules again: the genre's, and then those of `--rule`.
pub fn file_names(rules: &Rules) -> Vec<String> {
    let name = |file: &&gridproof_check::rules::RuleFile| {
        shipped_name(file).unwrap_or_else(|| {
            format!("{}.{SUFFIX}", file.name.strip_suffix(".rules").unwrap_or(&file.name))
        })
    };
    match link_name(rules).filter(|_| are_usual(rules)) {
        Some(name) => vec![name.into()],
        None => stating_files(rules).iter().map(name).collect_vec(),
    }
}
