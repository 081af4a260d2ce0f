//! Pencil puzzles in a book, where each genre is a kind of its own.

use std::collections::BTreeSet;
use std::path::Path;

use gridproof_check::certificate::Accepted;
use gridproof_check::rules::{RuleFile, Rules};
use gridproof_check::verdict::Verdict;
use itertools::Itertools;

use super::command::{GenreFlags, PuzzleFiles};
use super::drawing::picture;
use super::formats::has_links;
use super::genre::{first_comment, full_title, stating_files};
use super::hints::Graded;
use super::kind::FILES;
use super::questions::Grading;
use super::{Answer, Problem};
use crate::base::error::Result;
use crate::engine::job::{Job, Work};
use crate::io::inputs::Inputs;
use crate::output::book::{BookPuzzle, Kind};
use crate::output::draw::Picture;

/// For puzzles whose files have no title.
pub const KIND: Kind = Kind {
    place: FILES.place,
    smallest_cell: 7,
    name: "Pencil puzzles",
    rules: "Each puzzle has exactly one solution.",
};

/// What `book` has to be told of pencil puzzles.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct PencilFlags {
    #[command(flatten)]
    flags: GenreFlags,
}

impl PencilFlags {
    /// Whether it is a link, or the flags say that all inputs are pencil puzzles.
    pub fn claim(&self, path: &Path, inputs: &Inputs) -> bool {
        let has_flags = self.flags.genre.is_some() || !self.flags.further.names.is_empty();
        has_flags || (path.to_str().is_some_and(has_links) && !inputs.has(path))
    }

    pub fn jobs(&self, path: &Path, inputs: &Inputs) -> Vec<Result<Job>> {
        let puzzles = PuzzleFiles { puzzle: vec![path.to_owned()], flags: self.flags.clone() };
        puzzles.jobs(inputs, work).unwrap_or_else(|error| vec![Err(error)])
    }
}

pub fn jobs(path: &Path, inputs: &Inputs) -> Vec<Result<Job>> {
    PencilFlags::default().jobs(path, inputs)
}

pub fn generated(accepted: &Accepted<Problem>) -> Result<Vec<Work>> {
    let Answer::Generated(grids) = accepted.answer() else { return Ok(Vec::new()) };
    let genre = &accepted.problem().rules;
    Ok(grids.iter().map(|grid| work(crate::Rules(grid.problem(genre).rules))).collect())
}

fn work(rules: crate::Rules) -> Work {
    Work::for_book(Grading::new(rules), |graded, _| book_puzzle(graded))
}

fn book_puzzle(Graded { checked, grade }: &Graded) -> Option<BookPuzzle> {
    let is_unique = checked.proved().verdict == Verdict::Unique;
    let solved = checked.value().solutions.first().filter(|_| is_unique)?;
    let (instance, size) = (&solved.instance, solved.instance.board.size());
    let drawing = picture(instance, &solved.board(), &BTreeSet::new());
    let mut caption = vec![format!("{}×{}", size.width, size.height)];
    // A clue on the whole board, such as the number of stars, is in no cell of the picture.
    for (declared, layer) in instance.rules.layers.iter().zip(&instance.layers) {
        let values = layer.fixed.values().flatten().filter(|_| declared.is_on_board);
        let name = declared.mark.as_ref().map(|it| &it.0).filter(|mark| *mark == "star");
        let name = name.map_or(&*declared.name, |_| "stars:");
        caption.extend(values.map(|&value| format!("{name} {}", declared.field(value))));
    }
    caption.push(grade.map_or("not graded".into(), |grade| grade.to_string()));
    Some(BookPuzzle {
        kind: kind(&instance.rules),
        rank: vec![grade.map_or(usize::MAX, |grade| grade as usize).into(), size.area().into()],
        stars: grade.map_or(0, |grade| grade as u8 + 1),
        caption: caption.join(", "),
        cell: drawing.cell(),
        picture: Box::new(drawing),
        moves: None,
    })
}

/// A file's rules in words are its opening comment, or else the names of its rules.
fn kind(rules: &Rules) -> Kind<String> {
    let in_words = |file: &RuleFile| {
        let own = rules.rules.iter().filter(|rule| rule.span.file.name == file.name);
        let (about, names) = (first_comment(file), own.map(|rule| &rule.name).join("; "));
        if about.is_empty() && !names.is_empty() { format!("Rules: {names}.") } else { about }
    };
    let words = stating_files(rules).into_iter().map(in_words).filter(|it| !it.is_empty());
    Kind {
        name: full_title(rules).unwrap_or(KIND.name.into()),
        rules: words.chain([KIND.rules.into()]).join(" "),
        ..KIND.owned()
    }
}
