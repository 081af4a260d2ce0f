//! The `domino` commands.

use std::cell::Cell;
use std::path::PathBuf;

use gridproof_check::grid::{Board, Lattice, Size, Symmetry, Tile};
use itertools::Itertools;

use super::formats;
use super::game::fairness::{MOST_DEALS, MOST_PLAYERS};
use super::kind::FILES;
use super::plan::{MOST_NEW_SYMBOLS, MOST_NEW_TILES};
use super::questions::{
    Check, Count, Difficulties, DominoPuzzle, Duel, Fairness, Generate, Method, Pack, Policy,
    PuzzleShape, Tier,
};
use crate::base::error::{Result, bail};
use crate::engine::counting::ListFlag;
use crate::engine::job::{Job, Work};
use crate::io::boards::Sheet;
use crate::io::files::name_of;
use crate::io::flags::{self, whole};
use crate::io::inputs::Inputs;
use crate::io::kind::{BOARD, FileKind};
use crate::io::limits::over;
use crate::io::origin::{Origin, origin_of};
use crate::problems::reading::LatticeFiles;
use crate::problems::rule_flags::RuleFlags;

/// In the hands of all the boards together. One row of symbols has a full set of thousands.
const MOST_TILES: usize = 25_000_000;

#[derive(Debug, Clone, clap::Subcommand)]
pub enum Command {
    /// Say whether a puzzle has exactly one solution, and grade it
    #[command(after_help = "Examples:\n  \
        gridproof domino check instances/dominoes/seventeen.txt --explain\n  \
        gridproof domino check instances/dominoes/dominosa-6.id")]
    Check {
        #[command(flatten)]
        puzzles: PuzzleFlags,
        /// Print the steps by which a person could solve it
        #[arg(long)]
        explain: bool,
    },
    /// Count the solutions
    #[command(after_help = "Example: gridproof domino count instances/dominoes/two-ways.txt")]
    Count {
        #[command(flatten)]
        puzzles: PuzzleFlags,
        #[command(flatten)]
        shown: ListFlag,
    },
    /// Find the most tiles that can lie on a board at once
    #[command(after_help = "Example: gridproof domino pack instances/boards/heptalion.txt")]
    Pack(PuzzleFlags),
    /// Make puzzles with exactly one solution
    #[command(after_help = "Examples:\n  \
        gridproof domino generate --tiles 17 --count 6\n  \
        gridproof domino generate --tiles 12 --rule doubles-apart\n  \
        gridproof domino generate --lattice hex --tiles 12\n  \
        gridproof domino generate --dominosa 6 --tier hard")]
    Generate(Box<GenerateFlags>),
    /// Solve a two-player deal: --hand is the first player's, and the second has the rest
    #[command(after_help = "Example: gridproof domino duel instances/dominoes/two-ways.txt \
        --hand 0-1,1-2,0-2")]
    Duel(PuzzleFlags),
    /// Estimate how often each seat wins
    #[command(after_help = "Example: gridproof domino fairness instances/boards/heptalion.txt \
        --players 3 --deals 2000")]
    Fairness {
        #[command(flatten)]
        boards: LatticeFiles,
        /// The number of players
        #[arg(long, value_name = "N", default_value_t = 2, value_parser = whole(2, MOST_PLAYERS))]
        players: usize,
        /// The number of random deals [default: 100 for perfect play, otherwise 10000]
        #[arg(long, value_name = "N", value_parser = whole(1, MOST_DEALS))]
        deals: Option<usize>,
        /// How the players play [default: perfect for two, greedy for more]
        #[arg(long, value_enum, ignore_case = true)]
        policy: Option<Policy>,
    },
}

#[derive(Debug, Clone, clap::Args)]
pub struct PuzzleFlags {
    #[command(flatten)]
    boards: LatticeFiles,
    /// The tiles, such as 0-1,2-2 [default: a `// hand:` line in the file, or the full set]
    #[arg(long, value_name = "TILES", allow_hyphen_values = true)]
    hand: Vec<String>,
}

#[derive(Debug, Clone, clap::Args)]
pub struct GenerateFlags {
    /// The number of tiles [default: 17, or as many as the shape takes]
    #[arg(long, value_name = "N", value_parser = whole(1, MOST_NEW_TILES))]
    tiles: Option<usize>,
    /// The very tiles to use, such as 0-1,2-2 [default: any different ones]
    #[arg(long, value_name = "TILES", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["tiles", "symbols", "dominosa"])]
    hand: Vec<String>,
    /// Make Dominosa: the full set from 0-0 to N-N, on a rectangle of squares
    #[arg(long, value_name = "N", value_parser = whole(1, MOST_NEW_SYMBOLS - 1))]
    #[arg(conflicts_with_all = ["tiles", "symbols", "shape", "symmetry", "fits"])]
    dominosa: Option<usize>,
    /// The number of symbols in the set [default: 7, or the fewest that give enough tiles]
    #[arg(long, value_name = "K", value_parser = whole(1, MOST_NEW_SYMBOLS))]
    symbols: Option<usize>,
    /// A board to fill; any symbols on it are kept
    #[arg(long, value_name = "FILE", conflicts_with_all = ["symmetry", "fits"])]
    shape: Option<PathBuf>,
    /// The shape of the cells [default: that of --shape, or square]
    #[arg(long, value_parser = flags::lattice(), ignore_case = true)]
    lattice: Option<Lattice>,
    /// The symmetry that the shape has at least [default: none]
    #[arg(long, value_parser = flags::symmetry(), ignore_case = true)]
    symmetry: Option<Symmetry>,
    /// A rectangle that the shape fits [default: 11x11, for up to 45 tiles on squares]
    #[arg(long = "box", value_name = "WxH", value_parser = flags::size)]
    fits: Option<Size>,
    /// The range for the product of the tiles' numbers of places, such as 1e5..1e7
    #[arg(long, value_name = "MIN..MAX")]
    difficulty: Option<Difficulties>,
    /// The hardest tier of deductions that a solver needs
    #[arg(long, value_enum, ignore_case = true, alias = "grade")]
    tier: Option<Tier>,
    /// Allow tiles that fit in only one place
    #[arg(long)]
    allow_one_place: bool,
    /// How to search
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    method: Method,
    #[command(flatten)]
    rules: RuleFlags,
    /// Only there to be refused with the cause
    #[arg(long, alias = "maximize", hide = true, allow_hyphen_values = true)]
    minimize: Option<String>,
    /// Draw the solutions
    #[arg(long, alias = "solution")]
    solutions: bool,
}

impl Command {
    pub fn jobs(&self, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        Ok(match self {
            &Command::Check { ref puzzles, explain } => {
                puzzles.jobs(inputs, |puzzle| Work::asking(Check { puzzle, with_steps: explain }))
            }
            Command::Count { puzzles, shown } => {
                puzzles.jobs(inputs, |puzzle| Work::asking(Count { puzzle, list: shown.list }))
            }
            Command::Pack(puzzles) => puzzles.jobs(inputs, |puzzle| Work::asking(Pack { puzzle })),
            Command::Generate(flags) => vec![Ok(flags.job(inputs)?)],
            Command::Duel(PuzzleFlags { boards, hand }) => {
                let reader = PuzzleReader::new(hand);
                boards.jobs(inputs, &FILES, |sheet| {
                    if hand.is_empty() && formats::hand_beside(sheet).is_none() {
                        bail!("give the first player's tiles with --hand");
                    }
                    let DominoPuzzle { board, hand } = reader.read(sheet)?;
                    let duel = Duel { board, hand };
                    duel.ensure_within_limits().map(|()| Work::asking(duel))
                })
            }
            &Command::Fairness { ref boards, players, deals, policy } => {
                let policy = Some(Policy::for_players(policy, players)?);
                let reader = PuzzleReader::new(&[]);
                boards.jobs(inputs, &FILES, |sheet| {
                    let board = reader.read(sheet)?.board;
                    let fairness = Fairness { board, players, deals, policy };
                    fairness.ensure_within_limits().map(|()| Work::asking(fairness))
                })
            }
        })
    }
}

impl PuzzleFlags {
    fn jobs(&self, inputs: &Inputs, work: impl Fn(DominoPuzzle) -> Work) -> Vec<Result<Job>> {
        let reader = PuzzleReader::new(&self.hand);
        self.boards.jobs(inputs, &FILES, |sheet| reader.read(sheet).map(&work))
    }
}

/// Reads the puzzles of one batch, and keeps them within the limits.
pub struct PuzzleReader {
    hand_flag: Option<String>,
    tiles_so_far: Cell<usize>,
}

impl PuzzleReader {
    pub fn new(hand_flags: &[String]) -> Self {
        let hand_flag = (!hand_flags.is_empty()).then(|| hand_flags.join(","));
        PuzzleReader { hand_flag, tiles_so_far: Cell::new(0) }
    }

    pub fn read(&self, sheet: &mut Sheet) -> Result<DominoPuzzle> {
        if self.tiles_so_far.get() > MOST_TILES {
            return Err(over("the batch", MOST_TILES, "tiles in all its hands"));
        }
        let puzzle = DominoPuzzle::in_sheet(sheet, self.hand_flag.as_deref())?;
        self.tiles_so_far.update(|before| before + puzzle.hand.len());
        puzzle.within_limits()?;
        Ok(puzzle)
    }
}

impl GenerateFlags {
    /// Any letter or digit may be a symbol, and so may a name that the shape has.
    fn hand(&self, shape: &Origin) -> Result<Vec<Tile>> {
        if self.hand.is_empty() {
            return Ok(Vec::new());
        }
        let text = self.hand.join(",");
        let is_named = |tile: &&str| tile.contains('-') && tile.chars().count() > 3;
        if let Some(tile) = text.split([',', ';', ' ']).find(is_named)
            && shape.legend.is_empty()
        {
            bail!(
                "in `{tile}` a symbol is not one letter or digit; names need a --shape that has them"
            );
        }
        let symbols = text.chars().filter(|mark| mark.is_alphanumeric());
        let symbols = symbols.chain(shape.legend.keys().copied()).unique().enumerate();
        let row =
            symbols.map(|(column, symbol)| (gridproof_check::grid::Cell::new(0, column), symbol));
        let board = Board::tight(Lattice::Square, row.collect());
        formats::read_hand(&text, &Sheet { legend: shape.legend.clone(), ..Sheet::of(board) })
    }

    fn job(&self, inputs: &Inputs) -> Result<Job> {
        if self.minimize.is_some() {
            bail!(
                "a generator cannot make a measure least or most, since it sees only some of the \
                 puzzles; state the value that you want in a --rule"
            );
        }
        let mut origin = Origin::default();
        let shape = match (&self.shape, self.dominosa) {
            (Some(path), _) => {
                let mut sheet = inputs.sheet_on(path, &BOARD, self.lattice)?;
                FileKind::ensure_board(&sheet).map_err(|error| error.in_file(&name_of(path)))?;
                sheet.read_as("a shape");
                let board = sheet.board.clone();
                // The shape's notes and any hand among them are not those of the new puzzles.
                origin = origin_of(path, sheet, &BOARD);
                origin.read_art(inputs);
                origin.notes.clear();
                PuzzleShape::Given(board)
            }
            (_, Some(highest)) => PuzzleShape::Dominosa(highest),
            _ => PuzzleShape::Any { symmetry: self.symmetry.unwrap_or_default(), fits: self.fits },
        };
        let generate = Generate {
            shape,
            lattice: self.lattice,
            tiles: self.tiles,
            symbols: self.symbols,
            hand: self.hand(&origin).map_err(|error| error.in_file("--hand"))?,
            difficulty: self.difficulty.clone().unwrap_or_default(),
            tier: self.tier,
            allow_one_place: self.allow_one_place,
            method: self.method,
            rules: self.rules.read(inputs)?,
            with_solutions: self.solutions,
        };
        generate.plan().map_err(|error| origin.blame(error))?;
        let work = Work::asking_then(generate, |generate, outcome, context| {
            let mut report = outcome.into_report();
            report.origin.remarks.extend(generate.plan()?.survey(&context.limits())?);
            Ok(report)
        });
        Ok(Job::from(work, origin))
    }
}
