//! The `slide` commands.

use std::path::PathBuf;

use gridproof_check::grid::{Board, GAP, Size};
use gridproof_check::proof::moves::Lengths;
use itertools::Itertools;

use super::biases::Biases;
use super::generate;
use super::kind::FILES;
use super::letters::EMPTY;
use super::questions::{
    Count, Generate, MOST_MEGABYTES, MOST_SAMPLES, MOST_SETTINGS, MOST_STATES, Solve, Sweep, Tray,
    USUAL_MEGABYTES, USUAL_SAMPLES, USUAL_STATES,
};
use super::rules::{Level, MOST_SQUARES, TARGET};
use super::setting::Setting;
use crate::base::error::{Result, bail};
use crate::engine::job::{Job, Work};
use crate::io::boards::Sheet;
use crate::io::content::Content;
use crate::io::files::name_of;
use crate::io::flags::{self, whole};
use crate::io::inputs::Inputs;
use crate::io::origin::{Origin, origin_of};
use crate::problems::reading::BoardFiles;

#[derive(Debug, Clone, clap::Subcommand)]
pub enum Command {
    /// Find a shortest solution, or prove that there is none
    #[command(after_help = "Examples:\n  \
        gridproof slide solve instances/slide/klotski.txt --steps\n  \
        gridproof slide solve instances/slide/rush-hour.txt")]
    Solve {
        #[command(flatten)]
        given: TrayFlags,
        /// Draw the tray after every move
        #[arg(long)]
        steps: bool,
    },
    /// Count the states that can be reached
    #[command(after_help = "Example: gridproof slide count instances/slide/klotski.txt")]
    Count(TrayFlags),
    /// Make levels from the biases of shapes
    #[command(after_help = "Examples:\n  \
        gridproof slide generate --count 3\n  \
        gridproof slide generate --sweep EmptyCells=2..4 --samples 20")]
    Generate(Box<GenerateFlags>),
}

#[derive(Debug, Clone, clap::Args)]
pub struct TrayFlags {
    #[command(flatten)]
    boards: BoardFiles,
    #[command(flatten)]
    setting: Setting,
    /// The piece that has to reach the goal [default: a `// target:` line in the file, or A]
    #[arg(long, value_name = "PIECE")]
    target: Option<String>,
    /// The most memory for states
    #[arg(long, value_name = "MB", default_value_t = USUAL_MEGABYTES, value_parser = whole(1, MOST_MEGABYTES))]
    memory: usize,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Preset {
    /// Squares and bars on 4x5, as in Klotski
    Classic,
    /// Bars and corner pieces on 5x5
    Corners,
    /// Many shapes and a wall on 5x5
    Jumble,
    /// Move it!'s published preset on 6x6. Its trays are too loose to solve exactly: see --proved
    Zigzag,
}

impl Preset {
    fn parameters(self) -> (Size, &'static str) {
        let (width, height, parameters) = match self {
            Preset::Classic => (4, 5, "3 EmptyCells; 0.1 B1; 0.6 B2"),
            Preset::Corners => (5, 5, "5 EmptyCells; 0.08 B1; 0.4 B2; 0.5 L"),
            Preset::Jumble => {
                (5, 5, "5 EmptyCells; 1 Wall; 0.1 B1; 0.3 B2; 0.1 B3; 0.2 L; 0.05 T; 0.05 Z")
            }
            Preset::Zigzag => (
                6,
                6,
                "11 EmptyCells; 0.4 B1; 0.29 B2; 0.05 B3; 0.01 L; 0.02 LS; 0.04 Z; 0.01 LongZ",
            ),
        };
        (Size { height, width }, parameters)
    }
}

#[derive(Debug, Clone, clap::Args)]
pub struct GenerateFlags {
    /// The parameters to start from [default: classic, unless --parameters or --bias is given]
    #[arg(long, value_enum, ignore_case = true)]
    preset: Option<Preset>,
    /// Lines of a value and a name, such as `0.4 iB1_Bias`
    #[arg(long, value_name = "FILE")]
    parameters: Option<PathBuf>,
    /// How likely a shape is to be tried, such as L=0.2; may be repeated
    #[arg(long, value_name = "SHAPE=P")]
    bias: Vec<String>,
    /// How many cells stay empty
    #[arg(long, value_name = "N", value_parser = whole(0, MOST_SQUARES))]
    empty: Option<usize>,
    /// How many walls there are
    #[arg(long, value_name = "N", value_parser = whole(0, MOST_SQUARES))]
    walls: Option<usize>,
    /// Keep the middle empty at the start
    #[arg(long)]
    hole_in_middle: bool,
    /// The tray [default: the preset's, or 6x6]
    #[arg(long, value_name = "WxH", value_parser = flags::size)]
    size: Option<Size>,
    /// The red piece, which starts at the bottom left
    #[arg(long, value_name = "WxH", default_value = "2x2", value_parser = flags::size)]
    target: Size,
    /// A tray with the pieces and walls that every level keeps
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    locked: Option<PathBuf>,
    #[command(flatten)]
    setting: Setting,
    /// The lengths of the shortest solution to keep
    #[arg(long, value_name = "MIN..MAX", default_value = "15..", value_parser = flags::moves)]
    moves: Lengths,
    /// Set aside a candidate with more states than this
    #[arg(long, value_name = "N", default_value_t = USUAL_STATES, value_parser = whole(1, MOST_STATES))]
    states: usize,
    /// Keep such a candidate, if N moves are proved needed and the best solution found fits --moves [default: 6 for zigzag]
    #[arg(long, value_name = "N", value_parser = whole(1, usize::from(u16::MAX)))]
    proved: Option<usize>,
    /// Make no levels, but show how one parameter changes the yield, such as B1=0..0.5:0.1
    #[arg(long, value_name = "NAME=FROM..TO[:STEP]")]
    sweep: Option<String>,
    /// The candidates for each setting of a sweep
    #[arg(long, value_name = "N", default_value_t = USUAL_SAMPLES, requires = "sweep")]
    #[arg(value_parser = whole(1, MOST_SAMPLES))]
    samples: usize,
}

impl Command {
    pub fn jobs(&self, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        Ok(match self {
            Command::Solve { given, steps } => given.jobs(inputs, |tray| {
                Work::asking(Solve { tray, megabytes: given.memory, shows_steps: *steps })
            }),
            Command::Count(given) => {
                given.jobs(inputs, |tray| Work::asking(Count { tray, megabytes: given.memory }))
            }
            Command::Generate(flags) => vec![Ok(flags.job(inputs)?)],
        })
    }
}

impl TrayFlags {
    fn jobs(&self, inputs: &Inputs, work: impl Fn(Tray) -> Work) -> Vec<Result<Job>> {
        self.boards.jobs(inputs, &FILES, |sheet| {
            Ok(work(Tray(self.setting.level(sheet, self.target.as_deref())?)))
        })
    }
}

impl GenerateFlags {
    fn job(&self, inputs: &Inputs) -> Result<Job> {
        let is_own = self.parameters.is_some() || !self.bias.is_empty();
        let preset = self.preset.or((!is_own).then_some(Preset::Classic)).map(Preset::parameters);
        let (size, parameters) = preset.unwrap_or((Size { height: 6, width: 6 }, "5 EmptyCells"));
        let mut biases = Biases::default();
        biases.read(&parameters.replace(';', "\n"))?;
        if let Some(path) = &self.parameters {
            inputs.parse(path, |text| {
                biases.read(text).map_err(|error| Content::explain(text, error, |_| false))
            })?;
        }
        for bias in &self.bias {
            biases.read_one(bias).map_err(|error| error.in_file("--bias"))?;
        }
        biases.empty_cells = self.empty.unwrap_or(biases.empty_cells);
        biases.walls = self.walls.unwrap_or(biases.walls);
        biases.hole_in_middle |= self.hole_in_middle;
        let mut origin = Origin::default();
        let base = match &self.locked {
            Some(path) => {
                let drawn = inputs.sheet(path, &FILES)?;
                let mut sheet = drawn.clone();
                let base = self
                    .base(&mut sheet)
                    .map_err(|error| FILES.explain(&drawn, error).in_file(&name_of(path)))?;
                let Origin { read_as, remarks, .. } = origin_of(path, sheet, &FILES);
                origin = Origin { read_as, remarks, ..origin };
                base
            }
            None if self.size.is_some_and(|size| size.area() > MOST_SQUARES) => {
                bail!("a tray has at most {MOST_SQUARES} squares")
            }
            None => self.base(&mut Sheet::of(Board::filled(self.size.unwrap_or(size), GAP)))?,
        };
        let Lengths { least: least_moves, most: most_moves } = self.moves;
        let generator = Generate {
            base: Tray(base),
            biases,
            least_moves,
            most_moves,
            most_states: self.states,
            proved_moves: self.proved.or(matches!(self.preset, Some(Preset::Zigzag)).then_some(6)),
        };
        Ok(Job::from(self.work(generator)?, origin))
    }

    fn work(&self, generator: Generate) -> Result<Work> {
        let Some(sweep) = &self.sweep else {
            generator.within_limits()?;
            return Ok(Work::asking_then(generator, |_, outcome, _| Ok(generate::report(outcome))));
        };
        let Some((parameter, values)) = settings(sweep) else {
            let examples = "B1=0..0.5:0.1 or EmptyCells=2..6";
            bail!("write --sweep as {examples}, with at most {MOST_SETTINGS} settings");
        };
        let sweep = Sweep { generator, parameter, values, samples: self.samples };
        sweep.generators().map_err(|error| error.in_file("--sweep"))?;
        Ok(Work::asking(sweep))
    }

    /// The tray with the target in it.
    fn base(&self, sheet: &mut Sheet) -> Result<Level> {
        let size = sheet.board.size();
        if !sheet.board.symbols().contains(&TARGET) {
            if self.target.width > size.width || self.target.height > size.height {
                bail!("a target of {} does not fit a tray of {size}", self.target);
            }
            let top = (size.height - self.target.height) as i32;
            for cell in self.target.cells().map(|cell| cell.step(top, 0)) {
                if sheet.board.has(cell) && sheet.board.get(cell) != EMPTY {
                    bail!(
                        "the cell {cell} is locked, and the target has to start there; \
                         draw {TARGET} elsewhere"
                    );
                }
                sheet.board.set(cell, TARGET);
            }
        }
        self.setting.level(sheet, None)
    }
}

/// Without a step, a count goes in ones and a bias in tenths of its range.
fn settings(sweep: &str) -> Option<(String, Vec<f64>)> {
    let (name, range) = sweep.split_once('=')?;
    let (range, step) =
        range.split_once(':').map_or((range, None), |(range, step)| (range, Some(step)));
    let (from, to): (f64, f64) = range
        .split_once("..")
        .and_then(|(from, to)| from.trim().parse().ok().zip(to.trim().parse().ok()))?;
    let is_count = Biases::default().set(name.trim(), 2.0).is_ok();
    let step = step.map_or(Some(if is_count { 1.0 } else { (to - from) / 10.0 }), |step| {
        step.trim().parse().ok()
    })?;
    let values = (0..=MOST_SETTINGS)
        .map(|at| ((from + at as f64 * step) * 1e6).round() / 1e6)
        .take_while(|value| *value <= to)
        .collect_vec();
    (1..=MOST_SETTINGS).contains(&values.len()).then(|| (name.trim().to_owned(), values))
}
