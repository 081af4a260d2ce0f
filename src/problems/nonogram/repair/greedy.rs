//! A careful repair: edit where the most ambiguous patches meet, until none is left; then take back
//! what is needless, and move specks to the outline.

use std::collections::HashSet;

use fastrand::Rng;
use gridproof_check::grid::{Cell, Size};
use itertools::Itertools;

use super::Repaired;
use super::find::{second_solution, switches};
use super::outline::{is_speck, roughness, specks};
use crate::base::watch::{Stop, Watch};
use crate::engine::budget::Budget;
use crate::engine::solvers::Context;
use crate::problems::nonogram::rules::{Pixels, Puzzle};
use crate::problems::nonogram::search::grid::Grid;
use crate::problems::nonogram::search::nearby::{SIDES, cut_out};
use crate::problems::nonogram::{AmbiguousPatch, Edits, Reasoning, RepairProblem};

/// Edits that are tried out for one patch.
const CANDIDATES: usize = 24;
/// How far around an edit its effect is looked at.
const REACH: i32 = 5;
/// Up to this many cells, an edit's effect on the whole picture is looked at too.
const SMALL: usize = 4000;

/// A solver gets this much to judge a picture. One that it cannot is made easier instead.
const FOR_SOLVER: Budget = Budget::seconds(0.5);
/// So much of an edit's roughness is as bad as one open cell.
const ROUGHNESS_PER_CELL: usize = 2;

enum Ambiguity {
    Unique(Reasoning),
    Patches(Vec<AmbiguousPatch>),
    /// Line logic leaves these cells open, and no more is known.
    Stalled(Vec<Cell>),
}

/// Adds to the edits. Gives the reason why the picture is then unique,
/// or `None` if it gets stuck, as it may among locked cells.
pub fn repair(
    repair: &RepairProblem,
    edits: &mut Edits,
    context: &Context,
) -> Result<Option<Reasoning>, Stop> {
    let (mut rng, mut most_open) = (context.rng(), if repair.line_logic { 0 } else { usize::MAX });
    loop {
        context.watch.report(|| format!("{} edits so far", edits.len()));
        let before = edits.len();
        match ambiguity(repair, edits, &mut most_open, &context.round(before))? {
            Ambiguity::Unique(unique) => return Ok(Some(unique)),
            Ambiguity::Patches(patches) => edit(repair, &patches, edits, &mut rng, context)?,
            Ambiguity::Stalled(open) => ease(repair, &open, edits, &mut rng, context)?,
        }
        if edits.len() == before {
            return Ok(None);
        }
    }
}

/// Takes back edits: first all that line logic can do without, and then those that need a solver.
/// Whatever stops it, the repair still holds.
pub fn prune(repair: &RepairProblem, (edits, unique): &mut Repaired, context: &Context) {
    for mut most_open in [0, usize::MAX].into_iter().take(if repair.line_logic { 1 } else { 2 }) {
        for at in (0..edits.len()).rev() {
            let fewer = [&edits[..at], &edits[at + 1..]].concat();
            let reason = match most_open {
                0 => open_in(&repair.after(&fewer).0, &context.watch)
                    .map(|open| (open == 0).then(Reasoning::by_lines)),
                _ => why_unique(repair, &fewer, &mut most_open, context),
            };
            match reason.and_then(|reason| context.watch.ensure_running().map(|()| reason)) {
                Ok(Some(reason)) => (*edits, *unique) = (fewer, reason),
                Ok(None) => {}
                Err(_) => return,
            }
        }
    }
}

/// Swaps each speck for an edit along the outline, where one does as well.
pub fn tidy(
    repair: &RepairProblem,
    (edits, unique): &mut Repaired,
    context: &Context,
) -> Result<(), Stop> {
    let mut most_open = if repair.line_logic { 0 } else { usize::MAX };
    for at in specks(repair, edits) {
        let others = [&edits[..at], &edits[at + 1..]].concat();
        let cells = match ambiguity(repair, &others, &mut most_open, context)? {
            Ambiguity::Unique(_) => continue,
            Ambiguity::Patches(patches) => repair.undoing_cells(&patches[0]),
            Ambiguity::Stalled(open) => open,
        };
        let picture = repair.after(&others).1;
        let is_free = |&cell: &Cell| repair.may_edit(cell) && others.iter().all(|it| it.0 != cell);
        let choices = cells.into_iter().filter(is_free).cartesian_product(0..repair.colours);
        let choices = choices.filter(|&it| repair.may_take(it.0, it.1) && !is_speck(&picture, it));
        for choice in choices.k_smallest_by_key(CANDIDATES, |&it| roughness(&picture, it)) {
            let mut swapped = edits.clone();
            swapped[at] = choice;
            if let Some(reason) = why_unique(repair, &swapped, &mut most_open, context)? {
                (*edits, *unique) = (swapped, reason);
                break;
            }
        }
    }
    Ok(())
}

fn why_unique(
    repair: &RepairProblem,
    edits: &Edits,
    most_open: &mut usize,
    context: &Context,
) -> Result<Option<Reasoning>, Stop> {
    let ambiguity = ambiguity(repair, edits, most_open, context)?;
    Ok(if let Ambiguity::Unique(reason) = ambiguity { Some(reason) } else { None })
}

/// A solver is asked only up to `most_open` open cells, which falls whenever it takes too long.
fn ambiguity(
    repair: &RepairProblem,
    edits: &Edits,
    most_open: &mut usize,
    context: &Context,
) -> Result<Ambiguity, Stop> {
    context.watch.ensure_running()?;
    let (puzzle, picture) = repair.after(edits);
    let mut grid = Grid::new(&puzzle, &context.watch);
    grid.settle()?;
    let open = grid.open_squares().map(|square| grid.cell(square)).collect_vec();
    let patches = switches(&grid, &picture, SIDES[0], context);
    if open.is_empty() {
        return Ok(Ambiguity::Unique(Reasoning::by_lines()));
    } else if !patches.is_empty() {
        return Ok(Ambiguity::Patches(patches));
    } else if open.len() <= *most_open {
        match second_solution(&grid, &picture, &context.within(FOR_SOLVER)) {
            Ok(found) => {
                return Ok(
                    found.map_or_else(Ambiguity::Unique, |patch| Ambiguity::Patches(vec![patch]))
                );
            }
            Err(_) => *most_open = open.len() * 3 / 4,
        }
    }
    Ok(Ambiguity::Stalled(open))
}

/// Of some open cells, edits those that let line logic get furthest.
fn ease(
    repair: &RepairProblem,
    open: &[Cell],
    edits: &mut Edits,
    rng: &mut Rng,
    context: &Context,
) -> Result<(), Stop> {
    let (puzzle, mut picture) = repair.after(edits);
    let mut grid = Grid::new(&puzzle, &context.watch);
    grid.settle()?;
    let old: HashSet<Cell> = edits.iter().map(|edit| edit.0).collect();
    let free = open.iter().copied().filter(|&cell| repair.may_edit(cell) && !old.contains(&cell));
    let mut scored = Vec::new();
    for cell in rng.choose_multiple(free, 2 * CANDIDATES + open.len() / 200) {
        context.watch.ensure_running()?;
        let (was, mark) = (picture.get(cell), grid.mark());
        if repair.reveal {
            grid.suppose(picture.size.index(cell), 1 << was)?;
            scored.push(((false, usize::MAX - grid.mark(), 0), (cell, was)));
            grid.undo(mark);
        } else if repair.colours > 1 {
            let colour = (was + rng.u8(1..repair.colours)) % repair.colours;
            let is_speck = is_speck(&picture, (cell, colour));
            picture.set(cell, colour);
            let mut new = puzzle.clone();
            let (row, column) = (cell.row as usize, cell.column as usize);
            (new.rows[row], new.columns[column]) =
                (picture.clue(row), picture.clue(picture.size.height + column));
            // Where nothing gets further yet, fewer and longer blocks bring that nearer.
            let blocks =
                |puzzle: &Puzzle| puzzle.rows[row].0.len() + puzzle.columns[column].0.len();
            let looseness = 2 * (blocks(&new) + 8 - blocks(&puzzle)) + usize::from(colour == 0);
            scored.push(((is_speck, open_in(&new, &context.watch)?, looseness), (cell, colour)));
            picture.set(cell, was);
        }
    }
    edits.extend(scored.into_iter().k_smallest(1 + open.len() / 1500).map(|(_, edit)| edit));
    Ok(())
}

/// Adds an edit for each patch that the earlier ones have not touched.
fn edit(
    repair: &RepairProblem,
    patches: &[AmbiguousPatch],
    edits: &mut Edits,
    rng: &mut Rng,
    context: &Context,
) -> Result<(), Stop> {
    let meeting = patches.iter().flat_map(|patch| repair.undoing_cells(patch)).counts();
    let (mut picture, old) =
        (repair.after(edits).1, edits.iter().map(|edit| edit.0).collect::<HashSet<_>>());
    let mut given: HashSet<Cell> =
        repair.given.iter().chain(old.iter().filter(|_| repair.reveal)).copied().collect();
    let mut touched = HashSet::new();
    let busiest = |patch: &&AmbiguousPatch| {
        std::cmp::Reverse(repair.undoing_cells(patch).into_iter().map(|cell| meeting[&cell]).max())
    };
    for patch in patches.iter().sorted_by_cached_key(busiest) {
        context.watch.ensure_running()?;
        if repair.undoing_cells(patch).into_iter().any(|cell| touched.contains(&cell)) {
            continue;
        }
        let choices = repair
            .undoing_cells(patch)
            .into_iter()
            .filter(|cell| !old.contains(cell))
            .cartesian_product(0..repair.colours);
        let mut choices = choices
            .filter(|&(cell, colour)| (colour == picture.get(cell)) == repair.reveal)
            .collect_vec();
        rng.shuffle(&mut choices);
        // A speck is made only where no edit along the outline undoes the patch.
        if !repair.reveal && choices.iter().any(|&choice| !is_speck(&picture, choice)) {
            choices.retain(|&choice| !is_speck(&picture, choice));
        }
        choices.sort_by_key(|(cell, _)| std::cmp::Reverse(meeting[cell]));
        let mut scored = Vec::new();
        for (cell, colour) in choices.into_iter().take(CANDIDATES) {
            let near_before = open_near(&picture, &given, cell, &context.watch)?;
            let was = picture.get(cell);
            picture.set(cell, colour);
            let is_new = repair.reveal && given.insert(cell);
            let near =
                open_near(&picture, &given, cell, &context.watch)? as isize - near_before as isize;
            let whole = match picture.size.area() <= SMALL {
                true => open_in(&Puzzle::of(&picture, given.iter().copied()), &context.watch)?,
                false => 0,
            };
            picture.set(cell, was);
            if is_new {
                given.remove(&cell);
            }
            let rough = if repair.reveal { 0 } else { roughness(&picture, (cell, colour)) };
            let score = (
                4 * near + (whole + rough / ROUGHNESS_PER_CELL) as isize,
                std::cmp::Reverse(meeting[&cell]),
            );
            scored.push((score, (cell, colour)));
        }
        if let Some((_, (cell, colour))) = scored.into_iter().min_by_key(|&(score, _)| score) {
            picture.set(cell, colour);
            given.extend(repair.reveal.then_some(cell));
            touched.insert(cell);
            edits.push((cell, colour));
        }
    }
    Ok(())
}

fn open_in(puzzle: &Puzzle, watch: &Watch) -> Result<usize, Stop> {
    let mut grid = Grid::new(puzzle, watch);
    grid.settle()?;
    Ok(grid.open_squares().count())
}

/// The cells near one that line logic leaves open when all further ones are given.
fn open_near(
    picture: &Pixels,
    given: &HashSet<Cell>,
    cell: Cell,
    watch: &Watch,
) -> Result<usize, Stop> {
    let corners = [cell.step(-REACH, -REACH), cell.step(REACH, REACH)].map(|corner| Cell {
        row: corner.row.clamp(0, picture.size.height as i32 - 1),
        column: corner.column.clamp(0, picture.size.width as i32 - 1),
    });
    let (corner, size) = Size::around(corners.into_iter());
    cut_out(picture, corner, size, |cell| !given.contains(&cell))
        .map_or(Ok(0), |(puzzle, _)| open_in(&puzzle, watch))
}
