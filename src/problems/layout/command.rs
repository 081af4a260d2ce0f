//! The `layout` commands.

use gridproof_check::grid::{BLANK, Board, GAP};
use itertools::Itertools;

use super::questions::{
    Census, Check, Count, Design, Estimate, Find, LayoutQuestion, Optimize, Repair, Search,
};
use super::rules::{CoverRule, MOST_SYMBOLS};
use super::set::{DominoSet, usual_symbols};
use super::survey::survey;
use crate::base::error::{Error, Result};
use crate::base::watch::Limits;
use crate::base::words::is_unprintable;
use crate::engine::counting::ListFlag;
use crate::engine::job::{Job, Work};
use crate::io::boards::{Sheet, set_covering};
use crate::io::flags::{choice, named, whole};
use crate::io::inputs::Inputs;
use crate::io::kind::{BOARD, FileKind};
use crate::io::origin::Origin;
use crate::problems::reading::LatticeFiles;
use crate::problems::rule_flags::{ObjectiveFlags, RuleFlags};
use crate::problems::shape::MOST_CELLS;
use crate::problems::shape::command::StyleFlags;

#[derive(Debug, Clone, clap::Subcommand)]
pub enum Command {
    /// Fill a shape with symbols, keeping those already given
    #[command(after_help = "Examples:\n  \
        gridproof layout find instances/boards/diamond.txt --count 5\n  \
        gridproof layout find --rule doubles-apart --rule spread instances/boards/diamond.txt\n  \
        gridproof layout find --maximize \"count of cells with no neighbour with the same symbol\" instances/boards/garden.csv")]
    Find {
        #[command(flatten)]
        filling: Filling,
        #[command(flatten)]
        objective: ObjectiveFlags,
    },
    /// Count the ways to fill a board
    #[command(after_help = "Example: gridproof layout count instances/boards/garden.csv")]
    Count {
        #[command(flatten)]
        filling: Filling,
        #[command(flatten)]
        shown: ListFlag,
    },
    /// Estimate the number of layouts where there are too many to count
    #[command(
        after_help = "Example: gridproof layout estimate instances/boards/garden.csv --timeout 5"
    )]
    Estimate {
        #[command(flatten)]
        given: Given,
        /// Also ask that each double's three places lie in one tetromino
        #[arg(long)]
        tetromino: bool,
    },
    /// Find a shape and its layout together
    #[command(after_help = "Example: gridproof layout design --symbols 7 --symmetry d4")]
    Design {
        #[command(flatten)]
        designing: Designing,
        #[command(flatten)]
        objective: ObjectiveFlags,
    },
    /// Find every shape, and a layout on each
    #[command(after_help = "Example: gridproof layout census --symbols 7 --symmetry d4")]
    Census(Designing),
    /// Say whether a board is balanced, and if not, what is off
    #[command(after_help = "Example: gridproof layout check instances/boards/heptalion.txt")]
    Check {
        #[command(flatten)]
        given: Given,
        /// Also ask that each double's three places lie in one tetromino
        #[arg(long)]
        tetromino: bool,
    },
    /// Change the fewest cells to make a board balanced
    #[command(
        after_help = "Example: gridproof layout repair instances/boards/heptalion-mistyped.txt"
    )]
    Repair(Filling),
}

#[derive(Debug, Clone, clap::Args)]
pub struct Given {
    #[command(flatten)]
    boards: LatticeFiles,
    /// The number of symbols [default: those on a full board, or K where cells = K(K+1)]
    #[arg(long, value_name = "K", value_parser = whole(1, MOST_SYMBOLS))]
    symbols: Option<usize>,
    /// The number of places for each domino [default: follows from the pairs]
    #[arg(long, value_name = "M", value_parser = whole(1, 2 * MOST_CELLS))]
    times: Option<usize>,
    /// Symbols to use besides those on the board, a character each [default: 0-9, then A-Z]
    #[arg(long = "use", value_name = "SYMBOLS", allow_hyphen_values = true, value_parser = own_symbols)]
    own: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct FurtherRules {
    /// Ask that the whole set can be laid on the board at once
    #[arg(long, value_parser = cover(), ignore_case = true)]
    cover: Option<CoverRule>,
    /// Ask that each double's three places lie in one tetromino
    #[arg(long)]
    tetromino: bool,
    /// Print a board that has one cover with that cover on it
    #[arg(long, alias = "solution", requires = "cover")]
    solutions: bool,
}

#[derive(Debug, Clone, clap::Args)]
pub struct Filling {
    #[command(flatten)]
    given: Given,
    #[command(flatten)]
    further: FurtherRules,
}

#[derive(Debug, Clone, clap::Args)]
pub struct Designing {
    /// The number of symbols
    #[arg(long, value_name = "K", value_parser = whole(1, MOST_SYMBOLS))]
    symbols: usize,
    /// The number of places for each domino
    #[arg(long, value_name = "M", value_parser = whole(1, 2 * MOST_CELLS), default_value_t = 3)]
    times: usize,
    /// The number of cells [default: K(K+1), as many as the set covers]
    #[arg(long, value_name = "N", value_parser = whole(1, MOST_CELLS))]
    cells: Option<usize>,
    #[command(flatten)]
    further: FurtherRules,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    style: StyleFlags,
}

impl Command {
    pub fn jobs(&self, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        let shows_solution = match self {
            Command::Find { filling, .. }
            | Command::Count { filling, .. }
            | Command::Repair(filling) => filling.further.solutions,
            Command::Design { designing, .. } | Command::Census(designing) => {
                designing.further.solutions
            }
            Command::Estimate { .. } | Command::Check { .. } => false,
        };
        let mut jobs = self.questions(inputs)?;
        jobs.iter_mut().flatten().for_each(|job| job.origin.shows_solution = shows_solution);
        Ok(jobs)
    }

    fn questions(&self, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        match self {
            Command::Find { filling: Filling { given, further }, objective } => {
                match objective.objective() {
                    None => given.jobs(inputs, *further, Find::new),
                    Some(objective) => given.jobs(inputs, *further, |board, set| {
                        let among = Search::Find(Find::new(board, set));
                        Optimize { among, objective: objective.clone() }
                    }),
                }
            }
            Command::Count { filling: Filling { given, further }, shown } => {
                given.jobs(inputs, *further, |board, set| Count(Find::new(board, set), shown.list))
            }
            Command::Estimate { given, tetromino } => {
                let further = FurtherRules { tetromino: *tetromino, ..Default::default() };
                given.jobs(inputs, further, |board, set| Estimate(Find::new(board, set)))
            }
            Command::Repair(Filling { given, further }) => {
                given.jobs(inputs, *further, Repair::new)
            }
            Command::Check { given, tetromino } => given.jobs(
                inputs,
                FurtherRules { tetromino: *tetromino, ..Default::default() },
                Check::new,
            ),
            Command::Design { designing, objective } => {
                let design = designing.design(inputs)?;
                match objective.objective() {
                    None => one_job(design),
                    Some(objective) => {
                        one_job(Optimize { among: Search::Design(design), objective })
                    }
                }
            }
            Command::Census(designing) => one_job(Census(designing.design(inputs)?)),
        }
    }
}

/// A question that is past a limit is refused before any job starts. Adds the warnings about its
/// rules to the `remarks`.
fn work(question: impl LayoutQuestion, remarks: &mut Vec<String>) -> Result<Work> {
    remarks.extend(survey(&question.problem()?, &Limits::none())?);
    Ok(Work::asking(question))
}

fn one_job(question: impl LayoutQuestion) -> Result<Vec<Result<Job>>> {
    let mut origin = Origin::default();
    let work = work(question, &mut origin.remarks)?;
    Ok(vec![Ok(Job::from(work, origin))])
}

/// Why a board of blanks has no number of symbols, as far as the board shows it.
fn no_set_covers(sheet: &Sheet) -> Error {
    let (cells, pieces) = (sheet.board.cells().count(), sheet.board.pieces());
    let below = cells.isqrt() - usize::from(cells.isqrt() * (cells.isqrt() + 1) > cells);
    let nearest = [below, below + 1].into_iter().filter(|symbols| *symbols > 0);
    let nearest = nearest.map(|symbols| format!("{} for {symbols}", symbols * (symbols + 1)));
    let stray = pieces.iter().min_by_key(|piece| piece.len()).filter(|_| pieces.len() > 1);
    let stray = stray
        .and_then(|piece| piece.first())
        .map(|cell| format!("the cell {cell} lies apart from the rest"));
    let causes = stray.iter().chain(&sheet.reading).map(|cause| format!("; {cause}")).join("");
    Error::new(format!(
        "no domino set covers exactly {cells} cells (it takes {} symbols){causes}; mend the board, \
         or give the number of symbols with --symbols",
        nearest.format(" or ")
    ))
}

fn cover() -> impl clap::builder::TypedValueParser<Value = CoverRule> {
    choice([
        (CoverRule::Any, named("any", "The whole set can be laid at once")),
        (CoverRule::Unique, named("unique", "The whole set can be laid in exactly one way")),
    ])
}

fn own_symbols(text: &str) -> Result<String, &'static str> {
    let symbols: String = text.chars().filter(|mark| !mark.is_whitespace()).collect();
    match symbols.contains([GAP, BLANK]) || symbols.contains(is_unprintable) {
        true => Err("give a character for each symbol, other than . and #"),
        false => Ok(symbols),
    }
}

impl FurtherRules {
    fn added_to(self, set: DominoSet) -> DominoSet {
        DominoSet { cover: self.cover, tetromino: self.tetromino, ..set }
    }
}

impl Given {
    fn jobs<Q: LayoutQuestion>(
        &self,
        inputs: &Inputs,
        further: FurtherRules,
        question: impl Fn(Board, DominoSet) -> Q,
    ) -> Result<Vec<Result<Job>>> {
        let rules = self.rules.read(inputs)?;
        Ok(self.boards.jobs(inputs, &BOARD, |sheet| {
            let set = DominoSet { rules: rules.clone(), ..further.added_to(self.set_for(sheet)?) };
            let (cells, symbols) = (sheet.board.cells().count(), set.symbols.chars().count());
            let work = work(question(sheet.board.clone(), set), &mut sheet.remarks)?;
            sheet.read_as("a board");
            if let Some(usual) = set_covering(cells)
                && cells % symbols != 0
                && self.symbols.is_none()
            {
                sheet.remarks.push(format!(
                    "the board has {symbols} symbols; if one is a slip, give --symbols {usual}"
                ));
            }
            Ok(work)
        }))
    }

    /// A table that can be read in several ways is read so that it suits the set.
    fn set_for(&self, sheet: &mut Sheet) -> Result<DominoSet> {
        let symbols = if let Some(symbols) = self.symbols {
            sheet.prefer(|sheet| sheet.board.cells().count().is_multiple_of(symbols));
            symbols
        } else {
            FileKind::ensure_board(sheet)?;
            sheet.ensure_no_doubt()?;
            usual_symbols(&sheet.board).ok_or_else(|| no_set_covers(sheet))?
        };
        let set = DominoSet::on(&sheet.board, symbols, self.own.as_deref().unwrap_or_default())?;
        Ok(DominoSet { times: self.times.unwrap_or(set.times), ..set })
    }
}

impl Designing {
    fn design(&self, inputs: &Inputs) -> Result<Design> {
        let set = self.further.added_to(DominoSet::new(self.symbols, self.times)?);
        let set = DominoSet { rules: self.rules.read(inputs)?, ..set };
        Ok(Design { set, cells: self.cells, style: self.style.read(inputs)? })
    }
}
