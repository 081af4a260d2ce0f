//! The puzzles that a file or a link holds, as rule files.

use std::path::{Path, PathBuf};

use gridproof_check::rules::{self as language, Host};

use super::drawing::check_marks;
use super::formats::choice::Choice;
use super::formats::{self, Stated};
use super::genre::{Genre, full_title};
use super::grid::Grid;
use super::kind::{FILES, SUDOKU_SUFFIXES};
use crate::base::error::{Error, Result};
use crate::io::content::Content;
use crate::io::files::{name_of, suffix_of};
use crate::io::inputs::Inputs;
use crate::io::origin::Origin;
use crate::io::rules;
use crate::problems::rule_flags::Rules;

/// How the statements of rule files start, and no line of a grid does.
const STATEMENTS: [&str; 7] =
    ["rule \"", "puzzle \"", "piece \"", "include \"", "unknown ", "board ", "version "];

/// One puzzle of the input.
#[derive(Debug, Clone)]
pub struct Puzzle {
    pub rules: Rules,
    /// Fields of the unknowns that are no givens: the intended solution, or a player's progress.
    pub saved: Option<Grid>,
    pub origin: Origin,
}

/// What is known of the puzzles before their file is read.
#[derive(Clone, Copy, Default)]
pub struct Source<'a> {
    /// That of `--genre`, which the file must not contradict.
    pub genre: Option<&'a Path>,
    /// The genre of a typed grid, if nothing else names one.
    pub usual: Option<&'a str>,
    /// Those of `--rule`.
    pub further: &'a [PathBuf],
}

impl Source<'_> {
    /// The puzzles of a file, or of a link in the place of its name.
    pub fn puzzles(self, path: &Path, inputs: &Inputs) -> Result<Vec<Result<Puzzle>>> {
        let suffix = suffix_of(path);
        let text = match path.to_str().filter(|it| formats::has_links(it) && !inputs.has(path)) {
            Some(link) => link.to_owned(),
            None if suffix == rules::SUFFIX => return self.rule_file(path, inputs),
            None => match inputs.parse(path, |text| Ok(text.to_owned())) {
                Ok(text) if !formats::has_statements(&text, &STATEMENTS) => text,
                // A name with no suffix may be that of a built-in puzzle.
                Err(error) if inputs.has(path) || !suffix.is_empty() => return Err(error),
                _ => return self.rule_file(path, inputs),
            },
        };
        let usual = SUDOKU_SUFFIXES.contains(&suffix.as_str()).then_some("sudoku").or(self.usual);
        let Source { genre, further, .. } = self;
        let choice = Choice {
            genre,
            usual,
            further,
            folder: path.parent().unwrap_or(Path::new("")),
            inputs,
            known: Default::default(),
        };
        let name = name_of(path);
        let all =
            formats::read(&text, &choice).map_err(|it| explained(&text, it).in_file(&name))?;
        let has_several = all.len() > 1;
        let puzzle = |(read, number): (Result<(Stated, _)>, usize)| {
            let number = has_several.then_some(number);
            let origin = Origin { file: Some(name.clone()), number, ..Origin::default() };
            let read =
                read.map_err(|error| if has_several { error } else { explained(&text, error) });
            let (stated, genre): (_, std::rc::Rc<Genre>) =
                read.map_err(|error| origin.blame(error))?;
            posed(stated, &genre, origin)
        };
        Ok(all.into_iter().zip(1..).map(puzzle).collect())
    }

    /// The same where there has to be just one.
    pub fn puzzle(self, path: &Path, inputs: &Inputs) -> Result<Puzzle> {
        match <[_; 1]>::try_from(self.puzzles(path, inputs)?) {
            Ok([puzzle]) => puzzle,
            Err(all) => {
                let cause = format!("one puzzle is wanted here, and there are {}", all.len());
                Err(Error::new(cause).in_file(&name_of(path)))
            }
        }
    }

    fn rule_file(self, path: &Path, inputs: &Inputs) -> Result<Vec<Result<Puzzle>>> {
        let mut files = rules::read(&[&[path.to_owned()], self.further].concat(), inputs)?;
        if let Some(genre) = self.genre {
            let genre = Genre::read(genre, &[], inputs)?.files.0;
            files.0.retain(|file| !genre.contains(file));
            files.0.splice(0..0, genre);
        }
        let read = language::Rules::read(&files, Host::Puzzle, None)?;
        check_marks(&read)?;
        let origin = Origin { file: Some(name_of(path)), title: read.title, ..Origin::default() };
        Ok(vec![Ok(Puzzle { rules: Rules(files), saved: None, origin })])
    }
}

fn posed(mut stated: Stated, genre: &Genre, origin: Origin) -> Result<Puzzle> {
    stated.settle(genre).map_err(|error| origin.blame(error))?;
    let Stated { grid, saved, title, read_as, .. } = stated;
    let origin = Origin {
        title: title.or(full_title(&genre.rules)),
        read_as: (!read_as.is_empty()).then(|| read_as.join("; ")),
        fields: genre.about(&grid),
        ..origin
    };
    Ok(Puzzle { rules: Rules(genre.puzzle(&grid)), saved, origin })
}

/// A file of another kind is refused as that, and not as a grid with a mistake.
fn explained(text: &str, error: Error) -> Error {
    let is_other = |content: &Content| match content {
        Content::Prose | Content::MarkedUpRows | Content::NonogramClues => false,
        _ => content.kind() != Some(&FILES) && !formats::is_marked(text),
    };
    Content::marked(text).filter(is_other).map_or(error, |other| other.refusal(FILES.noun))
}

impl Rules {
    /// Reads a link from puzz.link, as the rules of its genre with its clues.
    ///
    /// ```
    /// use gridproof::puzzle::Check;
    /// use gridproof::{Question, Rules, Settings, Verdict, Watch};
    ///
    /// let puzzle = Rules::from_link("https://puzz.link/p?nurikabe/3/3/j1j")?;
    /// let outcome = Check::new(puzzle).ask(&Settings::default(), &Watch::new())?;
    /// assert_eq!(outcome.answer.ok_or("it was stopped")?.proved().verdict, Verdict::Unique);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_link(link: &str) -> Result<Self, Error> {
        Source::default().text("the link", link)
    }

    /// Reads one typed grid of a built-in genre, such as a Sudoku's line of 81 characters.
    pub fn from_grid(genre: &str, grid: &str) -> Result<Self, Error> {
        Source { genre: Some(Path::new(genre)), ..Source::default() }.text("the puzzle", grid)
    }
}

impl Source<'_> {
    fn text(self, name: &str, text: &str) -> Result<Rules> {
        let supplied = [(name.into(), text.as_bytes().to_vec())].into();
        Ok(self.puzzle(Path::new(name), &Inputs { supplied, is_sealed: true })?.rules)
    }
}
