//! The puzzles that a command names: links, files of links or grids, and rule files.

use std::path::{Path, PathBuf};

use gridproof_check::rules::{self as language, Host};

use crate::base::error::{Error, Result, bail};
use crate::engine::job::{Job, Work};
use crate::io::content::Content;
use crate::io::files::name_of;
use crate::io::inputs::Inputs;
use crate::io::origin::Origin;
use crate::io::rules;
use crate::problems::puzzle::drawing::check_marks;
use crate::problems::puzzle::formats::{self, Stated, link};
use crate::problems::puzzle::genre::{Genre, are_usual};
use crate::problems::puzzle::grid::Grid;
use crate::problems::puzzle::kind::FILES;
use crate::problems::reading::jobs_for_files;
use crate::problems::rule_flags::{RuleFlags, Rules};

/// One puzzle of the input.
#[derive(Debug, Clone)]
pub struct Puzzle {
    pub rules: Rules,
    /// Fields of the unknowns that are no givens: the intended solution, or a player's progress.
    pub saved: Option<Grid>,
    pub origin: Origin,
}

#[derive(Debug, Clone, Default, clap::Args)]
pub struct GenreFlags {
    /// The genre of typed grids: a built-in one such as sudoku, or a rule file of your own
    #[arg(long, value_name = "NAME|FILE")]
    pub genre: Option<PathBuf>,
    #[command(flatten)]
    pub further: RuleFlags,
}

#[derive(Debug, Clone, clap::Args)]
pub struct PuzzleFiles {
    /// Links from puzz.link, files of links or grids, rule files, or folders; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    pub puzzle: Vec<PathBuf>,
    #[command(flatten)]
    pub flags: GenreFlags,
}

impl PuzzleFiles {
    /// A job for each puzzle, or an error in its place.
    pub fn jobs(&self, inputs: &Inputs, work: impl Fn(Rules) -> Work) -> Result<Vec<Result<Job>>> {
        self.jobs_with(inputs, |puzzle| Ok(work(puzzle.rules.clone())))
    }

    /// The same for work that needs more than the rules. It may add to the puzzle's origin.
    pub fn jobs_with(
        &self,
        inputs: &Inputs,
        work: impl Fn(&mut Puzzle) -> Result<Work>,
    ) -> Result<Vec<Result<Job>>> {
        // A file that is named by a flag is read for each puzzle, and may be a pipe.
        let (mut inputs, flags) = (inputs.clone(), &self.flags);
        for name in self.puzzle.iter().chain(&flags.genre).chain(&flags.further.names) {
            if inputs.has(name) {
                inputs.keeping(name)?;
            }
        }
        let job = |mut puzzle: Puzzle| match work(&mut puzzle) {
            Ok(work) => Ok(Job::from(work, puzzle.origin)),
            Err(error) => Err(puzzle.origin.blame(error)),
        };
        Ok(jobs_for_files(&inputs, &self.puzzle, FILES.read, |path| {
            Ok(flags.puzzles(path, &inputs)?.into_iter().map(|it| it.and_then(job)).collect())
        }))
    }
}

impl GenreFlags {
    /// The genre that the flags name, with its further rules.
    pub fn read(&self, inputs: &Inputs) -> Result<Option<Genre>> {
        self.genre.as_ref().map(|name| Genre::read(name, &self.further.names, inputs)).transpose()
    }

    /// The puzzles of a file, or of a link in the place of its name.
    pub fn puzzles(&self, path: &Path, inputs: &Inputs) -> Result<Vec<Result<Puzzle>>> {
        let name = name_of(path);
        let all = match path.to_str().filter(|it| formats::has_links(it) && !inputs.has(path)) {
            Some(link) => formats::read(link),
            None if path.extension().is_some_and(|suffix| suffix == rules::SUFFIX) => None,
            None => inputs.parse(path, |text| Ok(formats::read(text))).ok().flatten(),
        };
        let Some(all) = all else {
            return Ok(vec![Ok(self.rule_file(path, inputs)?)]);
        };
        let all = all.map_err(|error| error.in_file(&name))?;
        let (named, has_several) = (self.read(inputs)?, all.len() > 1);
        let puzzle = |(stated, number): (Result<Stated>, usize)| {
            let number = has_several.then_some(number);
            let origin = Origin { file: Some(name.clone()), number, ..Origin::default() };
            let stated = stated.map_err(|error| error.in_file(&name))?;
            let genre = self.genre_of(&stated, named.as_ref(), inputs);
            let genre = genre.and_then(|genre| stated.ensure_fit(&genre).map(|()| genre));
            let genre = genre.map_err(|error| origin.blame(error))?;
            let Stated { grid, saved, title, read_as, .. } = stated;
            let origin = Origin {
                title: title.or(genre.rules.title.clone()),
                read_as: (!read_as.is_empty()).then(|| read_as.join("; ")),
                fields: genre.about(&grid),
                ..origin
            };
            Ok(Puzzle { rules: Rules(genre.puzzle(&grid)), saved, origin })
        };
        Ok(all.into_iter().zip(1..).map(puzzle).collect())
    }

    /// `named` is the genre of the flags, which must not contradict the text.
    fn genre_of(&self, stated: &Stated, named: Option<&Genre>, inputs: &Inputs) -> Result<Genre> {
        let further = &self.further.names;
        let genre = match (named, stated.genre.as_deref()) {
            (Some(named), Some(own)) => {
                if let Some(form) = link::form_named(own).filter(|form| form.name != named.name) {
                    let (own, other) = (form.name, &named.name);
                    bail!("this puzzle is of the genre {own}, and --genre names {other}");
                }
                named.clone()
            }
            (Some(named), None) => named.clone(),
            (None, Some(own)) if link::form_named(own).is_some() => {
                Genre::built_in(own, further, inputs)?
            }
            (None, Some(own)) => Genre::read(Path::new(own), further, inputs)?,
            (None, None) => bail!("this does not say what its genre is; name that with --genre"),
        };
        if !stated.rule_files.is_empty() && are_usual(&genre.rules) {
            let files = stated.rule_files.join(", ");
            bail!("this puzzle has the rules of {files}; name them with --genre and --rule");
        }
        Ok(genre)
    }

    fn rule_file(&self, path: &Path, inputs: &Inputs) -> Result<Puzzle> {
        let names = [&[path.to_owned()], &*self.further.names].concat();
        let read = || {
            let files = rules::read(&names, inputs)?;
            let read = language::Rules::read(&files, Host::Puzzle, None)?;
            check_marks(&read)?;
            let origin =
                Origin { file: Some(name_of(path)), title: read.title, ..Origin::default() };
            Ok(Puzzle { rules: Rules(files), saved: None, origin })
        };
        read().map_err(|error: Error| {
            let content = inputs.parse(path, |text| Ok(Content::identified(text))).ok().flatten();
            // Rules read like prose.
            match content.filter(|it| *it != Content::Prose && it.kind() != Some(&FILES)) {
                Some(other) => other.refusal(FILES.noun).in_file(&name_of(path)),
                None => error,
            }
        })
    }
}

/// The one puzzle in a file or a link, with `further` rule files after it.
pub fn read(path: &Path, further: &[PathBuf], inputs: &Inputs) -> Result<(Rules, Origin)> {
    let flags = GenreFlags { genre: None, further: RuleFlags { names: further.to_vec() } };
    match <[_; 1]>::try_from(flags.puzzles(path, inputs)?) {
        Ok([puzzle]) => puzzle.map(|puzzle| (puzzle.rules, puzzle.origin)),
        Err(all) => {
            let cause = format!("one puzzle is wanted here, and the file has {}", all.len());
            Err(Error::new(cause).in_file(&name_of(path)))
        }
    }
}
