//! The `nonogram` commands.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use serde_json::json;

use super::canvas::Canvas;
use super::formats::{self, Entry, Look, images};
use super::grade::{self, Grade};
use super::light::{forced_clues, matched_clues};
use super::report::Asked;
use super::rules::{LONGEST_SIDE, within_limits};
use super::{Problem, Repair, hint};
use crate::error::{Error, Result, bail};
use crate::files;
use crate::grid::{Cell, Size};
use crate::inputs::Inputs;
use crate::job::{Job, Origin, Work};
use crate::report::Report;
use crate::watch::Timeout;

pub const FORMATS: &[&str] = formats::WRITTEN;

#[derive(Debug, Clone, clap::Subcommand)]
pub enum Command {
    /// Say whether puzzles have exactly one solution
    #[command(after_help = "Example: gridproof nonogram check puzzles/")]
    Check {
        #[command(flatten)]
        given: Given,
        /// If there are several solutions, find exactly the cells on which they differ
        #[arg(long)]
        open_cells: bool,
    },
    /// Count the solutions
    #[command(after_help = "Example: gridproof nonogram count cat.non")]
    Count(Given),
    /// Make a picture unique by changing the fewest pixels, or by revealing the fewest cells
    #[command(after_help = "Example: gridproof nonogram repair cat.non --lock 3,4 -o fixed.non")]
    Repair(Repairing),
    /// Rank puzzles from easy to hard
    #[command(after_help = "Example: gridproof nonogram grade puzzles/")]
    Grade(Puzzles),
    /// Give the next deduction from a partly solved grid
    #[command(after_help = "Example: gridproof nonogram hint cat.non --grid so-far.txt")]
    Hint {
        #[command(flatten)]
        puzzles: Puzzles,
        /// Rows of # (filled), . (empty) and ? (undecided) [default: the file's saved grid, if any]
        #[arg(long, value_name = "FILE")]
        grid: Option<PathBuf>,
    },
    /// Say which clues of a line a game should light up
    #[command(after_help = "Example: gridproof nonogram light --clues 2,1,3,4,1 --runs 3,1")]
    Light {
        /// The line's clues
        #[arg(long, value_name = "LIST")]
        clues: Vec<String>,
        /// The lengths of the runs that the player has filled
        #[arg(long, value_name = "LIST", required_unless_present = "cells")]
        runs: Vec<String>,
        /// The line as # (filled), . (crossed out) and ? (undecided); lights only what is forced
        #[arg(long, value_name = "LINE", conflicts_with = "runs", allow_hyphen_values = true)]
        cells: Option<String>,
    },
    /// Make a puzzle from a PNG, a PBM or a text picture, and check it
    #[command(after_help = "Example: gridproof nonogram make cat.png --width 25 -o cat.non")]
    Make {
        /// The picture
        #[arg(value_name = "FILE")]
        picture: PathBuf,
        #[command(flatten)]
        options: images::Options,
        /// The author, for the puzzle's credits
        #[arg(long, value_name = "NAME")]
        by: Option<String>,
    },
    /// Make random puzzles with exactly one solution
    #[command(
        after_help = "Example: gridproof nonogram generate --size 15x15 --count 6 -o six.xml"
    )]
    Generate {
        /// The width and height
        #[arg(long, value_name = "WxH", default_value = "15x15")]
        size: Size,
        /// The share of cells that are filled, such as 0.55 or 55%
        #[arg(long, value_name = "SHARE", default_value = "0.55", value_parser = share)]
        density: f64,
        /// The deepest reasoning that a solver needs
        #[arg(long, value_enum, ignore_case = true, default_value = "line")]
        grade: Grade,
    },
    /// Write puzzles in the format that -o names: .non, .xml, .id, .url, .svg, .txt or .pbm
    #[command(after_help = "Example: gridproof nonogram convert cat.non -o cat.svg")]
    Convert {
        #[command(flatten)]
        puzzles: Puzzles,
        /// Draw the picture in the grid
        #[arg(long)]
        solution: bool,
        /// Turn every colour of the picture black, which makes a new puzzle
        #[arg(long)]
        black_and_white: bool,
    },
}

fn share(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').map_or(text.parse(), |x| x.parse().map(|x: f64| x / 100.0));
    number
        .ok()
        .filter(|x| (0.0..=1.0).contains(x))
        .ok_or("give a share from 0 to 1, or a percentage such as 55%")
}

#[derive(Debug, Clone, clap::Args)]
pub struct Puzzles {
    /// Puzzle files, or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    puzzle: Vec<PathBuf>,
}

#[derive(Debug, Clone, clap::Args)]
pub struct Given {
    #[command(flatten)]
    puzzles: Puzzles,
    /// Work from the clues alone, even if the file has the picture
    #[arg(long)]
    ignore_goal: bool,
}

#[derive(Debug, Clone, clap::Args)]
pub struct Repairing {
    #[command(flatten)]
    puzzles: Puzzles,
    /// Leave the picture alone, and reveal cells to the solver
    #[arg(long)]
    reveal: bool,
    /// Ask that line logic alone solves the result
    #[arg(long)]
    line_logic: bool,
    /// A cell, or a rectangle such as 1,1-4,6, that is left alone; may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = rectangle)]
    lock: Vec<[Cell; 2]>,
    /// A picture whose filled cells are left alone
    #[arg(long, value_name = "FILE")]
    locks: Option<PathBuf>,
    /// How long to go on for a smaller repair, or for a proof that there is none; or `none`
    #[arg(long, value_name = "SECONDS", default_value = "10")]
    patience: Timeout,
}

fn rectangle(text: &str) -> Result<[Cell; 2], &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Ok([first.parse()?, last.parse()?])
}

fn entries(path: &Path, inputs: &Inputs) -> Result<Vec<Entry>> {
    formats::read(&inputs.bytes(path)?, &files::suffix_of(path))
        .map_err(|error| error.in_file(&files::name_of(path)))
}

fn origin_of(path: &Path, number: Option<usize>, entry: &Entry) -> Origin {
    Origin {
        file: Some(files::name_of(path)),
        number,
        title: entry.look.credits.get("title").cloned(),
        ..Origin::default()
    }
}

impl Puzzles {
    /// Each puzzle, or an error in the place of a bad file.
    fn read(&self, inputs: &Inputs) -> Vec<Result<(Entry, Origin)>> {
        let paths = self.puzzle.iter().map(|path| inputs.within(path, formats::READ)).flatten_ok();
        let read = |path: PathBuf| {
            let entries = entries(&path, inputs)?;
            let has_several = entries.len() > 1;
            let placed = entries.into_iter().zip(1..).map(move |(entry, number)| {
                let origin = origin_of(&path, has_several.then_some(number), &entry);
                (entry, origin)
            });
            Ok(placed)
        };
        paths.map(|path| path.and_then(read)).flatten_ok().collect()
    }

    fn jobs(&self, inputs: &Inputs, work: impl Fn(Entry) -> Result<Work>) -> Vec<Result<Job>> {
        let job = |(entry, origin): (Entry, Origin)| {
            Ok(Job::from(work(entry).map_err(|x| origin.blame(x))?, origin))
        };
        self.read(inputs).into_iter().map(|entry| entry.and_then(job)).collect()
    }
}

impl Command {
    pub fn jobs(&self, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        let alone = |work| vec![Ok(Job::new(work))];
        Ok(match self {
            Command::Check { given, open_cells } => given.puzzles.jobs(inputs, |entry| {
                let problem = Problem::Check {
                    puzzle: entry.puzzle,
                    picture: entry.picture.filter(|_| !given.ignore_goal),
                };
                Ok(Work::proving(Asked {
                    open_cells: *open_cells,
                    ..Asked::new(problem, entry.look)
                }))
            }),
            Command::Count(given) => given.puzzles.jobs(inputs, |entry| {
                let problem = Problem::Count {
                    puzzle: entry.puzzle,
                    picture: entry.picture.filter(|_| !given.ignore_goal),
                };
                Ok(Work::proving(Asked::new(problem, entry.look)))
            }),
            Command::Repair(repairing) => {
                repairing.puzzles.jobs(inputs, |entry| repairing.work(entry, inputs))
            }
            Command::Grade(puzzles) => {
                let (entries, errors): (Vec<_>, Vec<_>) =
                    puzzles.read(inputs).into_iter().partition_result();
                let has_any = !entries.is_empty();
                let ranking =
                    Job::new(Work::unproved(move |_, context| Ok(grade::rank(&entries, context))));
                errors.into_iter().map(Err).chain(has_any.then_some(Ok(ranking))).collect()
            }
            Command::Hint { puzzles, grid } => puzzles.jobs(inputs, |mut entry| {
                let read = |path| {
                    inputs.parse(path, |text| {
                        formats::read_grid(text, entry.puzzle.size(), &entry.look)
                    })
                };
                entry.saved = grid.as_deref().map(read).transpose()?.or(entry.saved);
                Ok(Work::unproved(move |_, context| Ok(hint::hint(&entry, context))))
            }),
            Command::Light { clues, runs, cells } => {
                let lit = light(&lengths(clues)?, &lengths(runs)?, cells.as_deref())?;
                alone(Work::unproved(move |_, _| Ok(lit_report(lit.as_deref()))))
            }
            Command::Make { picture: path, options, by } => {
                let made = || match inputs.bytes(path)? {
                    bytes if images::is_image(&bytes) => images::read(&bytes, options),
                    _ => images::redrawn(entries(path, inputs)?.swap_remove(0), options),
                };
                let mut entry = made().map_err(|error| error.in_file(&files::name_of(path)))?;
                entry.look.credit("author", by.as_deref().unwrap_or_default());
                let origin = origin_of(path, None, &entry);
                let problem = Problem::Check { puzzle: entry.puzzle, picture: entry.picture };
                vec![Ok(Job::from(Work::proving(Asked::new(problem, entry.look)), origin))]
            }
            &Command::Generate { size, density, grade } => {
                within_limits(size).map_err(Error::new)?;
                let problem = Problem::Generate {
                    size,
                    filled: (density * size.area() as f64).round() as usize,
                };
                alone(Work::proving(Asked { grade, ..Asked::new(problem, Look::black_on_white()) }))
            }
            &Command::Convert { ref puzzles, solution, black_and_white } => {
                puzzles.jobs(inputs, |entry| {
                    let entry = Arc::new(if black_and_white { blackened(entry)? } else { entry });
                    if solution && entry.picture.is_none() {
                        bail!(
                            "the file has no picture; `nonogram check` finds it, and takes -o too"
                        );
                    }
                    Ok(Work::unproved(move |_, _| Ok(converted(&entry, solution))))
                })
            }
        })
    }
}

impl Repairing {
    fn work(&self, Entry { puzzle, picture, look, .. }: Entry, inputs: &Inputs) -> Result<Work> {
        let Some(picture) = picture else {
            bail!(
                "a repair needs the picture, and the file has only clues; `nonogram check -o FILE.non` adds one"
            );
        };
        if let Some(fault) = puzzle.fault(&picture) {
            bail!(
                "the picture contradicts the clues: {fault}; `nonogram make` works out the clues afresh"
            );
        }
        let mut locked = BTreeSet::new();
        for &corners in &self.lock {
            if let Some(cell) = corners.iter().find(|&&cell| !picture.size.holds(cell)) {
                bail!("the locked cell {cell} is outside the picture of {}", picture.size);
            }
            let (corner, size) = Size::around(corners.into_iter());
            locked.extend(size.cells().map(|cell| cell.step(corner.row, corner.column)));
        }
        if let Some(path) = &self.locks {
            match entries(path, inputs)?.swap_remove(0).picture {
                Some(mask) if mask.size == picture.size => {
                    locked.extend(mask.size.cells().filter(|&x| mask.get(x) != 0))
                }
                _ => {
                    return Err(Error::new(format!(
                        "the locks must be a picture of {}",
                        picture.size
                    ))
                    .in_file(&files::name_of(path)));
                }
            }
        }
        let given = puzzle.given.iter().map(|given| given.0).collect();
        let repair = Repair {
            picture,
            colours: look.inks.len() as u8,
            given,
            locked,
            reveal: self.reveal,
            line_logic: self.line_logic,
        };
        let patience = self.patience.0.unwrap_or(Duration::from_secs(u32::MAX.into()));
        Ok(Work::proving(Asked { patience, ..Asked::new(Problem::Repair(repair), look) }))
    }
}

fn lengths(lists: &[String]) -> Result<Vec<usize>> {
    let words =
        lists.iter().flat_map(|list| list.split([',', ' '])).filter(|word| !word.is_empty());
    let lengths: Vec<usize> = words
        .map(|x| x.parse().map_err(|_| Error::new(format!("`{x}` is not a length"))))
        .try_collect()?;
    if lengths.len() > LONGEST_SIDE {
        bail!("a line has at most {LONGEST_SIDE} clues or runs");
    }
    Ok(lengths)
}

fn light(clues: &[usize], runs: &[usize], cells: Option<&str>) -> Result<Option<Vec<bool>>> {
    let Some(cells) = cells else { return Ok(Some(matched_clues(clues, runs))) };
    let size = Size {
        height: 1,
        width: cells.chars().filter(|x| !x.is_whitespace() && *x != ',').count(),
    };
    within_limits(size).map_err(Error::new)?;
    let cells = formats::read_grid(cells, size, &Look::black_on_white())
        .map_err(|error| error.in_file("--cells"))?;
    Ok(forced_clues(
        clues,
        &cells.into_iter().map(|cell| cell.map(|colour| colour != 0)).collect_vec(),
    ))
}

fn lit_report(lit: Option<&[bool]>) -> Report {
    let digits = lit.map(|lit| lit.iter().map(|&is_lit| u8::from(is_lit)).collect_vec());
    let mut report = Report::measured(json!({"lit": digits}));
    report.details.push(
        digits.map_or("The cells contradict the clues, so none is lit.".into(), |x| {
            x.iter().join(" ")
        }),
    );
    report
}

fn blackened(entry: Entry) -> Result<Entry> {
    let Some(mut picture) = entry.picture else {
        bail!("--black-and-white needs the picture, and the file has only clues")
    };
    picture.colours.iter_mut().for_each(|colour| *colour = (*colour).min(1));
    Entry::of_picture(picture, Look { credits: entry.look.credits, ..Look::black_on_white() })
}

fn converted(entry: &Arc<Entry>, with_solution: bool) -> Report {
    let (size, clues) = (entry.puzzle.size(), |clues: &[super::rules::Clue]| {
        clues.iter().map(|x| entry.look.clue_in_words(x)).collect_vec()
    });
    let mut report = Report::measured(json!({
        "width": size.width, "height": size.height, "credits": entry.look.credits,
        "rows": clues(&entry.puzzle.rows), "columns": clues(&entry.puzzle.columns),
    }));
    report.show(Canvas::of(entry, entry.picture.as_ref().filter(|_| with_solution)));
    report
        .details
        .push(format!("A {size} nonogram, not checked. -o writes it as .{}.", FORMATS.join(", .")));
    report
}
