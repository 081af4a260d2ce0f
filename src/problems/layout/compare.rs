//! Whether a board in a file is one that a certificate is about, and the same for rules.

use std::path::Path;

use gridproof_check::certificate::Accepted;
use gridproof_check::grid::Board;

use super::Problem;
use super::answers::{Layout, board_in, set_in};
use super::faults::faults;
use super::rules::SetRules;
use super::set::{DominoSet, usual_symbols, usual_times};
use crate::base::error;
use crate::base::words::counted;
use crate::io::boards::{Sheet, set_covering};
use crate::io::inputs::Inputs;
use crate::io::kind::FileKind;
use crate::io::rules;
use crate::problems::comparing::{board_difference, first_match, numbered};

/// The boards of a certificate, each with what it is there.
pub struct CertifiedBoards<'a> {
    boards: Vec<(String, Board)>,
    template: Option<&'a Board>,
    set: &'a SetRules,
}

impl<'a> CertifiedBoards<'a> {
    pub fn of(accepted: &'a Accepted<Problem>) -> Self {
        let problem = accepted.problem();
        let given = board_in(problem).map(|board| ("the given board".into(), board.clone()));
        let mut boards = Vec::from_iter(given);
        let results = Layout::all_in(accepted).into_iter().map(|layout| layout.board);
        match problem {
            Problem::Repair(_) => {
                boards.extend(results.map(|board| ("the repaired board".into(), board)))
            }
            _ => boards.extend(numbered(results)),
        }
        let template = match problem {
            Problem::Design(design)
            | Problem::Census(design)
            | Problem::DesignBest { among: design, .. } => design.shape.template.as_ref(),
            _ => None,
        };
        CertifiedBoards { boards, template, set: set_in(problem) }
    }

    /// What the certificate has the sheet's board as, or how that differs.
    pub fn compare(&self, sheet: &mut Sheet) -> Result<String, String> {
        FileKind::ensure_board(sheet).map_err(|error| error.to_string())?;
        if self.template.is_some_and(|template| board_difference(sheet, template).is_none()) {
            return Ok("the template".into());
        }
        self.first_match(sheet).or_else(|difference| {
            // The commands read a table in this way when they are told the number of symbols.
            sheet.prefer(|reading| reading.board.cells().count().is_multiple_of(self.set.size()));
            self.first_match(sheet).map_err(|_| difference)
        })
    }

    fn first_match(&self, sheet: &Sheet) -> Result<String, String> {
        let boards = self.boards.iter().map(|(name, board)| (name.clone(), board));
        let role = first_match(boards, |board| {
            board_difference(sheet, board).or_else(|| set_difference(board, self.set))
        })?;
        // No board file states these rules, and they can turn a verdict round.
        Ok(match self.set.tetromino || self.set.cover.is_some() || self.set.has_rules() {
            true => format!("{role} (under a further rule, which the statement names)"),
            false => role,
        })
    }
}

/// Whether the rule file, with what it includes, is all the rules that the certificate has. One
/// file among others would not do, since those could give its words other meanings.
pub fn compare_rules(
    accepted: &Accepted<Problem>,
    path: &Path,
    inputs: &Inputs,
) -> error::Result<Result<String, String>> {
    let (given, proved) =
        (rules::read(&[path.to_owned()], inputs)?, &set_in(accepted.problem()).rules);
    let [given, proved] =
        [&given, proved].map(|files| files.0.iter().map(|file| &file.text).collect::<Vec<_>>());
    Ok(if given == proved {
        Ok("the rules".into())
    } else if proved.is_empty() {
        Err("the certificate has no rules".into())
    } else if given.iter().all(|text| proved.contains(text)) {
        Err("the certificate has other rule files besides".into())
    } else {
        Err("the rules differ".into())
    })
}

/// How the set differs from the one that the board shows. With another set, a balanced board
/// could be proved `invalid`.
fn set_difference(board: &Board, set: &SetRules) -> Option<String> {
    // A full board with a slip has one symbol too many, and is still for the set that covers it.
    let covering = set_covering(board.cells().count());
    let is_balanced = |own: DominoSet| faults(board, &own.rules()).is_empty();
    let has_slip = |usual| {
        usual > set.size()
            && covering == Some(set.size())
            && !DominoSet::suiting(board).is_ok_and(is_balanced)
    };
    if let Some(usual) = usual_symbols(board)
        && usual != set.size()
        && !has_slip(usual)
    {
        return Some(format!(
            "the file is for {}, and not {}",
            counted(usual, "symbol"),
            set.size()
        ));
    }
    let (in_set, left_out): (Vec<char>, Vec<char>) =
        board.symbols().into_iter().partition(|&symbol| set.symbols.contains(symbol));
    if !left_out.is_empty() && in_set.len() < set.size() {
        return Some(format!("the certificate's set lacks the symbol `{}`", left_out[0]));
    }
    let times = usual_times(board, set);
    (times != set.times).then(|| {
        format!("the file is for {} per domino, and not {}", counted(times, "place"), set.times)
    })
}
