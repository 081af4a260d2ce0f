//! Whether a certificate is about the puzzle in a file.

use std::path::Path;

use gridproof_check::certificate::Accepted;
use gridproof_check::rules::{Host, RuleFile, RuleFiles, Rules};
use itertools::{EitherOrBoth, Itertools};

use super::genre::{GRID_FILE, link_name};
use super::grid::Grid;
use super::repair::Repaired;
use super::source::{Puzzle, Source};
use super::{Answer, Problem, Task};
use crate::base::error::Result;
use crate::base::watch::Limits;
use crate::io::inputs::Inputs;
use crate::problems::registry::Comparisons;

/// A typed grid that names no genre is read as one of the certificate's, with its usual rules.
pub fn compare(accepted: &Accepted<Problem>, path: &Path, inputs: &Inputs) -> Comparisons {
    let certified = &accepted.problem().rules;
    let rules = Rules::read(certified, Host::Puzzle, None)?;
    let source = Source { usual: link_name(&rules), ..Source::default() };
    let results = results_of(accepted);
    let compared = |puzzle: Result<Puzzle>| {
        let own = &puzzle?.rules.0;
        let result = results.iter().find(|(_, files)| differences(own, files).is_none());
        Ok(match (differences(own, certified), result) {
            (None, _) => Ok("the puzzle".into()),
            (_, Some((role, _))) => Ok((*role).into()),
            (Some(difference), None) => {
                Err(results.last().and_then(|it| differences(own, &it.1)).unwrap_or(difference))
            }
        })
    };
    source.puzzles(path, inputs)?.into_iter().map(compared).collect()
}

/// The puzzles that the certificate gives, each with its role.
fn results_of(accepted: &Accepted<Problem>) -> Vec<(&'static str, RuleFiles)> {
    let problem = accepted.problem();
    if let Answer::Generated(all) = accepted.answer() {
        let files = all.iter().map(|made| made.problem(&problem.rules).rules);
        return files.map(|files| ("a generated puzzle", files)).collect();
    }
    let repaired = || {
        let mut files = problem.rules.clone();
        let grid = files.0.last_mut().filter(|last| last.name == GRID_FILE)?;
        let puzzle = Repaired::of(problem.instance(&Limits::none()).ok()?, accepted).solution?;
        grid.text = Grid::of(&puzzle.instance, &puzzle.instance.given).statements();
        Some(("the repaired puzzle", files))
    };
    matches!(problem.task, Task::Add(_) | Task::Repair)
        .then(repaired)
        .into_iter()
        .flatten()
        .collect()
}

/// The file, with all that it includes, has to say what the certificate's files say and no less:
/// with one more rule, a puzzle may be unique that is not so by itself. Their names do not matter.
fn differences(own: &RuleFiles, certified: &RuleFiles) -> Option<String> {
    let (mut own, mut certified) = (stating(own).collect_vec(), stating(certified).collect_vec());
    // A grid comes last, after any further rules.
    let grids =
        [&own, &certified].iter().all(|it| it.last().is_some_and(|it| it.name == GRID_FILE));
    let grids = if grids { own.pop().zip(certified.pop()) } else { None };
    let mut files = own.into_iter().zip_longest(certified);
    let difference = files.find_map(|both| match both {
        EitherOrBoth::Both(own, certified) => difference(own, certified),
        EitherOrBoth::Left(own) => Some(format!("the certificate lacks {}", own.name)),
        EitherOrBoth::Right(further) => {
            Some(format!("the certificate also has the rules of {}", further.name))
        }
    });
    difference.or_else(|| grids.and_then(|(own, certified)| self::difference(own, certified)))
}

fn stating(files: &RuleFiles) -> impl Iterator<Item = &RuleFile> {
    files.0.iter().filter(|file| lines_of(file).next().is_some())
}

/// The lines with their numbers, but for blank ones and those that are only a comment.
fn lines_of(file: &RuleFile) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(file.text.lines().map(|line| line.trim_end_matches([' ', '\t'])));
    lines.filter(|(_, line)| {
        !line.is_empty() && !line.trim_start_matches([' ', '\t']).starts_with("//")
    })
}

fn difference(own: &RuleFile, certified: &RuleFile) -> Option<String> {
    let name = &own.name;
    lines_of(own).zip_longest(lines_of(certified)).find_map(|both| match both {
        EitherOrBoth::Both((_, own), (_, other)) if own == other => None,
        EitherOrBoth::Both((number, own), (_, other)) => {
            let is_indented_apart = own.trim_start() == other.trim_start();
            let [own, other] =
                [own, other].map(|it| if is_indented_apart { it } else { it.trim_start() });
            // The user has never seen the file of a grid, so its lines have no numbers.
            let line = if name == GRID_FILE { "a line".into() } else { format!("line {number}") };
            Some(format!("{line} of {name} is `{own}`, and not `{other}`"))
        }
        EitherOrBoth::Left((number, own)) => {
            Some(format!("the certificate lacks line {number} of {name}, `{}`", own.trim_start()))
        }
        EitherOrBoth::Right((_, other)) => Some(format!(
            "the certificate goes on after the end of {name}, with `{}`",
            other.trim_start()
        )),
    })
}
