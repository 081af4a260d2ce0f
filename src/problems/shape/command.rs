//! The `shape` commands.

use std::path::PathBuf;

use gridproof_check::grid::{BLANK, Board, Cell, GAP, Lattice, Size, Symmetry};

use super::questions::{Count, Find, Info, MaxPairs, Optimize, Repair, ShapeQuestion, Style};
use super::rules::{FREE, MOST_CELLS, free_template};
use super::survey;
use super::tray::columns_per_cell;
use crate::base::error::{Result, bail};
use crate::engine::counting::ListFlag;
use crate::engine::job::{Job, Work};
use crate::engine::question::Question;
use crate::io::boards::Sheet;
use crate::io::files::name_of;
use crate::io::flags::{self, whole};
use crate::io::inputs::Inputs;
use crate::io::kind::{BOARD, FileKind};
use crate::problems::reading::LatticeFiles;
use crate::problems::rule_flags::{ObjectiveFlags, RuleFlags};

/// Far more than any shape has, so that a wish for too many is answered with the reason.
const MOST_PAIRS: usize = 1_000_000;

#[derive(Debug, Clone, clap::Subcommand)]
pub enum Command {
    /// Find shapes with so many cells and pairs
    #[command(after_help = "Examples:\n  \
        gridproof shape find --cells 56 --pairs 84 --symmetry d4\n  \
        gridproof shape find --cells 12 --box 4x4 --minimize \"count of outer cells\"")]
    Find {
        #[command(flatten)]
        wanted: FindFlags,
        #[command(flatten)]
        objective: ObjectiveFlags,
    },
    /// Count the shapes, up to turning and mirroring
    #[command(after_help = "Example: gridproof shape count --cells 56 --pairs 84 --symmetry d4")]
    Count {
        #[command(flatten)]
        wanted: FindFlags,
        #[command(flatten)]
        shown: ListFlag,
    },
    /// Find the most pairs that a shape can have
    #[command(after_help = "Example: gridproof shape max-pairs --cells 56")]
    MaxPairs {
        /// The number of cells
        #[arg(long, value_name = "N", value_parser = whole(1, MOST_CELLS))]
        cells: usize,
        #[command(flatten)]
        style: StyleFlags,
        #[command(flatten)]
        rules: RuleFlags,
    },
    /// Move the fewest cells to reach a number of pairs
    #[command(
        after_help = "Example: gridproof shape repair instances/boards/rectangle.txt --pairs 84"
    )]
    Repair {
        #[command(flatten)]
        boards: LatticeFiles,
        /// The number of pairs wanted
        #[arg(long, value_name = "P", value_parser = whole(0, MOST_PAIRS))]
        pairs: usize,
        #[command(flatten)]
        rules: RuleFlags,
    },
    /// Measure a shape, and see which domino sets it could suit
    #[command(after_help = "Example: gridproof shape info instances/boards/diamond.txt")]
    Info {
        #[command(flatten)]
        boards: LatticeFiles,
        #[command(flatten)]
        rules: RuleFlags,
    },
}

#[derive(Debug, Clone, clap::Args)]
pub struct FindFlags {
    /// The number of cells
    #[arg(long, value_name = "N", value_parser = whole(1, MOST_CELLS))]
    cells: usize,
    /// The number of pairs of cells that share an edge [default: any]
    #[arg(long, value_name = "P", value_parser = whole(0, MOST_PAIRS))]
    pairs: Option<usize>,
    #[command(flatten)]
    style: StyleFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

/// What a shape should look like.
#[derive(Debug, Clone, clap::Args)]
pub struct StyleFlags {
    /// The shape of the cells [default: that of the template, or square]
    #[arg(long, value_parser = flags::lattice(), ignore_case = true)]
    lattice: Option<Lattice>,
    /// The symmetry that the shape has at least
    #[arg(long, value_parser = flags::symmetry(), ignore_case = true, default_value = "none")]
    symmetry: Symmetry,
    /// H rows of W cells that the shape fits, turned any way [default: any size]
    #[arg(long = "box", value_name = "WxH", value_parser = flags::size)]
    fits: Option<Size>,
    /// Forbid holes
    #[arg(long)]
    no_holes: bool,
    /// Forbid cells with a single neighbour
    #[arg(long)]
    no_tips: bool,
    /// A drawing to lie on: # must be a cell, . must not, ? may be
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// A square of the box or template that must be a cell; may be repeated
    #[arg(long = "in", value_name = "ROW,COL")]
    inside: Vec<Cell>,
    /// A square of the box or template that must not be a cell; may be repeated
    #[arg(long = "out", value_name = "ROW,COL")]
    outside: Vec<Cell>,
}

impl Command {
    pub fn jobs(&self, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        let work = match self {
            Command::Find { wanted, objective } => {
                match (wanted.find(inputs)?, objective.objective()) {
                    (shapes, Some(objective)) => asking(Optimize { shapes, objective }),
                    (shapes, None) => asking(shapes),
                }
            }
            Command::Count { wanted, shown } => asking(Count(wanted.find(inputs)?, shown.list)),
            Command::MaxPairs { cells, style, rules } => asking(MaxPairs {
                cells: *cells,
                style: style.read(inputs)?,
                rules: rules.read(inputs)?,
            }),
            Command::Repair { boards, pairs, rules } => {
                let rules = rules.read(inputs)?;
                return Ok(boards.jobs(inputs, &BOARD, |sheet| {
                    let repair =
                        Repair { shape: shape_in(sheet)?, pairs: *pairs, rules: rules.clone() };
                    repair.problem().map(|_| asking(repair))
                }));
            }
            Command::Info { boards, rules } => {
                let rules = rules.read(inputs)?;
                return Ok(boards.jobs(inputs, &BOARD, |sheet| {
                    Ok(Work::asking(Info(shape_in(sheet)?, rules.clone())))
                }));
            }
        };
        Ok(vec![Ok(Job::new(work))])
    }
}

/// The report also warns of rules that apply to nothing.
fn asking(question: impl Question + ShapeQuestion) -> Work {
    Work::asking_then(question, |question, outcome, context| {
        let mut report = outcome.into_report();
        report.origin.remarks.extend(survey::warnings(&question.problem()?, &context.limits())?);
        Ok(report)
    })
}

fn shape_in(sheet: &mut Sheet) -> Result<Board> {
    FileKind::ensure_board(sheet)?;
    sheet.read_as("a shape");
    Ok(sheet.board.clone())
}

impl FindFlags {
    fn find(&self, inputs: &Inputs) -> Result<Find> {
        Ok(Find {
            cells: self.cells,
            pairs: self.pairs,
            style: self.style.read(inputs)?,
            rules: self.rules.read(inputs)?,
        })
    }
}

impl StyleFlags {
    pub fn read(&self, inputs: &Inputs) -> Result<Style> {
        let StyleFlags { symmetry, fits, no_holes, no_tips, .. } = *self;
        let template = self.drawing(inputs)?;
        let lattice = self.lattice.or(template.as_ref().map(Board::lattice)).unwrap_or_default();
        Style { lattice, symmetry, ..Style::default() }.rules(1, None)?;
        let style = Style { lattice, symmetry, fits, no_holes, no_tips, template };
        // With one cell, only the drawing can be past a limit.
        let source = self.template.as_deref().map_or("--box".into(), name_of);
        style.rules(1, None).map_err(|error| error.in_file(&source))?;
        Ok(style)
    }

    fn drawing(&self, inputs: &Inputs) -> Result<Option<Board>> {
        let mut template = match (&self.template, self.fits) {
            (Some(path), _) => {
                let sheet = inputs.sheet_on(path, &BOARD, self.lattice)?;
                FileKind::ensure_board(&sheet).map_err(|error| error.in_file(&name_of(path)))?;
                sheet.board.renamed(|mark| if mark == FREE { FREE } else { BLANK })
            }
            _ if self.inside.is_empty() && self.outside.is_empty() => return Ok(None),
            (None, Some(size)) if size.area() <= 1 << 20 => {
                let lattice = self.lattice.unwrap_or_default();
                let size = Size { width: size.width * columns_per_cell(lattice), ..size };
                free_template(lattice, size, Cell::new(0, 0))
            }
            (None, _) => bail!("--in and --out need a --template, or a --box of at most 64x64"),
        };
        let anchor = template.cells().next().unwrap_or(Cell::new(0, 0));
        let kind = if self.template.is_some() { "template" } else { "box" };
        for (cells, square) in [(&self.inside, BLANK), (&self.outside, GAP)] {
            for &cell in cells {
                if !template.size().holds(cell) {
                    bail!("the square {cell} lies outside the {kind} of {}", template.size());
                } else if !template.lattice().are_aligned(anchor, cell) {
                    bail!(
                        "{cell} lies between two hexagons of the {kind}: they stand in every \
                         second column, as at {anchor}"
                    );
                } else if ![FREE, square].contains(&template.get(cell)) {
                    bail!("the square {cell} is wanted both in and out");
                }
                template.set(cell, square);
            }
        }
        Ok(Some(template))
    }
}
