//! A quick repair: edit where the most snags meet, until none is left; then take back what is needless.

use std::collections::HashSet;

use fastrand::Rng;
use itertools::Itertools;

use super::Best;
use super::find::snags;
use crate::engine::Context;
use crate::grid::{Cell, Size};
use crate::nonogram::rules::{Colour, Pixels, Puzzle};
use crate::nonogram::search::grid::Grid;
use crate::nonogram::search::nearby::cut_out;
use crate::nonogram::{Edits, Repair, Snag};
use crate::watch::Stop;

/// Edits that are tried out for one snag.
const CANDIDATES: usize = 24;
/// How far around an edit its effect is looked at.
const REACH: i32 = 5;
/// Up to this many cells, an edit's effect on the whole picture is looked at too.
const SMALL: usize = 4000;

/// Gives `None` if it gets stuck, as it may among locked cells.
pub fn repair(repair: &Repair, mut edits: Edits, context: &Context) -> Result<Best, Stop> {
    let mut rng = context.rng();
    let mut unique = loop {
        context.watch.report(|| format!("{} edits so far", edits.len()));
        let before = edits.len();
        match snags(repair, &edits, &context.round(before))? {
            Ok(snags) => edit(repair, &snags, &mut edits, &mut rng, context)?,
            Err(unique) => break unique,
        }
        if edits.len() == before {
            return Ok(None);
        }
    };
    // There is a repair now, so running out of time only ends the pruning.
    let context = context.briefly(std::time::Duration::from_secs(3));
    for at in (0..edits.len()).rev() {
        let fewer = [&edits[..at], &edits[at + 1..]].concat();
        match snags(repair, &fewer, &context) {
            Ok(Err(reasoning)) => (edits, unique) = (fewer, reasoning),
            Ok(Ok(_)) => {}
            Err(_) => break,
        }
    }
    Ok(Some((edits, unique)))
}

/// Adds an edit for each snag that the earlier ones have not touched.
fn edit(
    repair: &Repair,
    snags: &[Snag],
    edits: &mut Edits,
    rng: &mut Rng,
    context: &Context,
) -> Result<(), Stop> {
    let meeting = snags.iter().flat_map(|snag| repair.handles(snag)).counts();
    let (mut picture, old) =
        (repair.after(edits).1, edits.iter().map(|edit| edit.0).collect::<HashSet<_>>());
    let mut given: HashSet<Cell> =
        repair.given.iter().chain(old.iter().filter(|_| repair.reveal)).copied().collect();
    let mut touched = HashSet::new();
    let busiest =
        |snag: &&Snag| std::cmp::Reverse(repair.handles(snag).map(|cell| meeting[&cell]).max());
    for snag in snags.iter().sorted_by_cached_key(busiest) {
        context.watch.go_on()?;
        if repair.handles(snag).any(|cell| touched.contains(&cell)) {
            continue;
        }
        let choices = repair
            .handles(snag)
            .filter(|cell| !old.contains(cell))
            .cartesian_product(0..repair.colours);
        let mut choices =
            choices.filter(|&(cell, x)| (x == picture.get(cell)) == repair.reveal).collect_vec();
        rng.shuffle(&mut choices);
        choices.sort_by_key(|(cell, _)| std::cmp::Reverse(meeting[cell]));
        let best = choices.into_iter().take(CANDIDATES).min_by_key(|&(cell, colour)| {
            let near_before = open_near(&picture, &given, cell);
            let was = picture.get(cell);
            picture.set(cell, colour);
            let is_new = repair.reveal && given.insert(cell);
            let near = open_near(&picture, &given, cell) as isize - near_before as isize;
            let whole = (picture.size.area() <= SMALL)
                .then(|| open_in(&Puzzle::of(&picture, given.iter().copied())));
            picture.set(cell, was);
            given.retain(|&other| !is_new || other != cell);
            (4 * near + whole.unwrap_or(0) as isize, std::cmp::Reverse(meeting[&cell]))
        });
        if let Some(edit @ (cell, colour)) = best {
            apply(&mut picture, &mut given, edit, repair.reveal);
            touched.insert(cell);
            edits.push((cell, colour));
        }
    }
    Ok(())
}

fn apply(
    picture: &mut Pixels,
    given: &mut HashSet<Cell>,
    (cell, colour): (Cell, Colour),
    reveal: bool,
) {
    picture.set(cell, colour);
    given.extend(reveal.then_some(cell));
}

fn open_in(puzzle: &Puzzle) -> usize {
    let mut grid = Grid::new(puzzle);
    grid.settle();
    grid.open_squares().count()
}

/// The cells near one that line logic leaves open when all further ones are given.
fn open_near(picture: &Pixels, given: &HashSet<Cell>, cell: Cell) -> usize {
    let corners = [cell.step(-REACH, -REACH), cell.step(REACH, REACH)].map(|corner| Cell {
        row: corner.row.clamp(0, picture.size.height as i32 - 1),
        column: corner.column.clamp(0, picture.size.width as i32 - 1),
    });
    let (corner, size) = Size::around(corners.into_iter());
    cut_out(picture, corner, size, |cell| !given.contains(&cell))
        .map_or(0, |(puzzle, _)| open_in(&puzzle))
}
