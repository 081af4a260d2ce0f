//! The solid blocks that annealing starts from, and the frames that are worth trying first.

use fastrand::Rng;
use gridproof_check::grid::{Cell, Hull, Size};
use itertools::Itertools;

use crate::problems::shape::ShapeRules;
use crate::problems::shape::frame::{Frame, frames, frames_without_turning};
use crate::problems::shape::tray::Tray;

/// Cells that the symmetry keeps, in a rectangle.
pub struct Block {
    /// Where the rectangle lies on the template.
    pub corner: Cell,
    pub size: Size,
    /// The cells that are tied together, each group with its first cell first. The template
    /// requires some groups.
    pub free: Vec<Vec<Cell>>,
    pub required: Vec<Cell>,
}

/// The frames in which a shape is most easily found, best first.
pub fn likeliest(
    rules: &ShapeRules,
    frames: impl Iterator<Item = Frame>,
    most: usize,
) -> Vec<Frame> {
    let unlikeliness = |frame: &Frame| {
        let Size { height, width } = frame.size;
        let (area, lines, stretch) = match frame.hull {
            None => (frame.size.area(), height + width, height.abs_diff(width)),
            Some(hull) => {
                let [a, b, c] = hull.spans;
                (hull.area(), hull.lines(), a.max(b).max(c).abs_diff(a.min(b).min(c)) as usize)
            }
        };
        // A gap makes a run on each axis at best; gaps that touch, or lie on the rim, make fewer.
        let gaps = match rules.pairs {
            Some(_) => {
                rules.run_range().end().saturating_sub(lines) * 9 / (4 * rules.lattice.axes())
            }
            None => rules.cells / 2,
        };
        let gaps = if rules.no_holes { gaps * 3 / 2 } else { gaps };
        area.abs_diff(rules.cells + gaps) + stretch.pow(2) / 2
    };
    frames.k_smallest_by_key(most, |frame| (unlikeliness(frame), *frame)).collect()
}

/// The frames that blocks are made from.
pub fn starting_frames(rules: &ShapeRules) -> Vec<Frame> {
    // There are too many hulls to rank them all. The first are the smallest and roundest, and a
    // block grows out of them as far as it needs.
    match (&rules.template, rules.fits) {
        _ if rules.lattice.is_square() => likeliest(rules, frames(rules), 200),
        (Some(_), _) => frames(rules).take(5000).collect(),
        (None, Some(_)) => frames_without_turning(rules).take(100).collect(),
        (None, None) => frames(rules).take(24).collect(),
    }
}

impl Block {
    /// A block from one of the [`starting_frames`], unless those that were tried have no room.
    pub fn among(frames: &[Frame], rules: &ShapeRules, rng: &mut Rng) -> Option<Block> {
        if rules.lattice.is_square() {
            let among = if rng.u8(..4) == 0 { frames.len() } else { frames.len().min(8) };
            let frame = frames.get(rng.usize(..among.max(1)))?;
            let orbits = orbits(frame, rules, frame.cells(), |_| true);
            return Some(Block::of(frame, rules, orbits, (Cell::new(0, 0), frame.size)));
        }
        (0..16).find_map(|_| {
            let frame = rng.choice(frames)?;
            Block::grown(frame, frame.hull?, rules, rng)
        })
    }

    /// The cells in and around a hull, out to about the area that the shape and its gaps need.
    fn grown(frame: &Frame, hull: Hull, rules: &ShapeRules, rng: &mut Rng) -> Option<Block> {
        let gaps = match rules.pairs {
            Some(_) => rules.run_range().end().saturating_sub(hull.lines()) as f64,
            None => rules.cells as f64 * 0.7,
        };
        // Gaps that have to reach the rim make fewer runs.
        let share = if rules.no_holes { 0.6 } else { 0.4 } + 0.5 * rng.f64();
        let area = rules.cells + (gaps * share) as usize;

        let (corner, size) = ground(frame, rules, area, rng);
        let cells = size.cells().map(|cell| cell.step(corner.row, corner.column));
        let cells = cells.filter(|&cell| rules.lattice.are_aligned(Cell::new(0, 0), cell));
        let is_on_ground = |cell: &Cell| size.holds(cell.step(-corner.row, -corner.column));
        let mut orbits = orbits(frame, rules, cells, is_on_ground);
        let remoteness = |cell: Cell| {
            let depths = hull.depths(cell);
            let beyond =
                [0, 1, 2].map(|axis| (depths[axis] + 1 - hull.spans[axis]).max(-depths[axis]));
            let lines = beyond.into_iter().fold(0, i32::max);
            (lines, beyond.into_iter().map(|beyond| (beyond - lines).pow(2)).sum::<i32>())
        };
        orbits.sort_by_cached_key(|orbit| remoteness(orbit[0]));
        let mut taken = 0;
        orbits.retain(|orbit| {
            let is_wanted = taken < area || hull.holds(orbit[0]);
            taken += if is_wanted { orbit.len() } else { 0 };
            is_wanted
        });
        let (first, size) = Size::around(orbits.iter().flatten().copied());
        // The rectangle starts on an even position, so that no triangle turns over.
        let indent = (first.row + first.column).rem_euclid(2);
        let size = Size { width: size.width + indent as usize, ..size };
        (taken >= rules.cells)
            .then(|| Block::of(frame, rules, orbits, (first.step(0, -indent), size)))
    }

    /// The orbits and the rectangle count from the frame's corner.
    fn of(
        frame: &Frame,
        rules: &ShapeRules,
        orbits: Vec<Vec<Cell>>,
        (first, size): (Cell, Size),
    ) -> Block {
        let corner = frame.corner.step(first.row, first.column);
        let mut block = Block { corner, size, free: Vec::new(), required: Vec::new() };
        for orbit in orbits {
            let is_required = orbit.iter().any(|&cell| frame.demand_at(rules, cell) == Some(true));
            let cells = orbit.into_iter().map(|cell| cell.step(-first.row, -first.column));
            if is_required {
                block.required.extend(cells);
            } else {
                block.free.push(cells.collect());
            }
        }
        block
    }
}

/// The orbits of these cells that are wholly `allowed`, and have no gap of the template.
fn orbits(
    frame: &Frame,
    rules: &ShapeRules,
    cells: impl Iterator<Item = Cell>,
    allowed: impl Fn(&Cell) -> bool,
) -> Vec<Vec<Cell>> {
    let turns = frame.turns(rules);
    let is_open = |cell: &Cell| allowed(cell) && frame.demand_at(rules, *cell) != Some(false);
    let all = cells.map(|cell| frame.orbit(&turns, cell));
    all.filter(|orbit| orbit.iter().all(|image| *image >= orbit[0] && is_open(image))).collect()
}

/// A rectangle about the frame's middle that a block of this area may take: wide enough for it, but
/// no larger than the box. It counts from the frame's corner.
fn ground(frame: &Frame, rules: &ShapeRules, area: usize, rng: &mut Rng) -> (Cell, Size) {
    let Size { height, width } = frame.size;
    let (mut rows, mut columns) = (height + 2 * area.isqrt(), width + 4 * area.isqrt());
    if let Some(tray) = Tray::of(rules) {
        // What the box cuts off one way has to be made up the other way.
        rows = rows.max(4 * area / tray.columns as usize).min(tray.rows as usize);
        columns = columns.max(4 * area / rows).min(tray.columns as usize);
    }
    let indent = frame.cells().map(|cell| cell.column).min().unwrap_or(0);
    let mut start =
        |frame: i32, ground: usize| (frame - ground as i32 + rng.i32(0..2)).div_euclid(2);
    let corner =
        Cell { row: start(height as i32, rows), column: start(width as i32 + indent, columns) };
    (corner, Size { height: rows, width: columns })
}
