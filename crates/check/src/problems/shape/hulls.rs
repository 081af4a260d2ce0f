//! The bounding hexagons that a shape of hexagons or triangles can have.

use std::ops::RangeInclusive;

use super::ShapeRules;
use super::frame::{Choice, Frame};
use super::tray::Tray;
use crate::grid::{Cell, Centre, Hull, Lattice, Lines, Symmetry, Turn, line_ranges};

/// Those with the fewest lines come first, and of these the roundest.
pub(super) fn frames(
    rules: &ShapeRules,
    choice: Choice,
) -> impl Iterator<Item = Frame> + Send + '_ {
    let (ways, ground) = (ways(rules, choice), Ground::of(rules));
    // Without a way there is no frame, which would take hours to find by trying every hull.
    let most_lines = if ways.is_empty() { 0 } else { most_lines(rules) };
    let lines = Hull::fewest_lines(rules.lattice, rules.cells)..=most_lines;
    let hulls = lines.flat_map(move |lines| roomy_hulls(rules, lines as i32, choice.may_turn));
    hulls.flat_map(move |hull| {
        let mut frames = Vec::new();
        for (way, turns) in &ways {
            let is_possible = turns.iter().all(|&turn| hull.is_kept_by(turn))
                && (!choice.by_parity || parity_allows(rules, turns, centre(rules, hull)));
            if is_possible {
                let frame =
                    |corner| Frame { corner, size: hull.size(), way: *way, hull: Some(hull) };
                match &ground {
                    Some(ground) => frames.extend(ground.corners(hull).into_iter().map(frame)),
                    None => frames.push(frame(Cell::new(0, 0))),
                }
            }
        }
        frames
    })
}

/// The ways of the symmetry that need frames, each with its number.
fn ways(rules: &ShapeRules, choice: Choice) -> Vec<(usize, Vec<Turn>)> {
    // A sixth of a turn takes each mirror to the next but one, so there are two kinds of mirror.
    // A shape that is free to turn can have a single one run left-right or top-bottom, as its kind
    // is. Two mirrors at right angles are one of each kind. Three are all of one kind.
    let upright: &[usize] = match rules.symmetry {
        Symmetry::Mirror => &[0, 3],
        Symmetry::D3 => &[0, 1],
        _ => &[0],
    };
    let mut ways: Vec<_> = rules.symmetry.ways(rules.lattice).into_iter().enumerate().collect();
    ways.retain(|(way, turns)| {
        let centres = [Centre::Cell, Centre::Side, Centre::Corner];
        let has_centre = centres.into_iter().any(|centre| parity_allows(rules, turns, centre));
        (!choice.may_turn || upright.contains(way)) && (!choice.by_parity || has_centre)
    });
    ways
}

/// Each line that a connected shape spans has a run. A box or a template with too few cells allows
/// no lines at all.
fn most_lines(rules: &ShapeRules) -> usize {
    let mut most = *rules.run_range().end();
    if let Some(tray) = Tray::of(rules) {
        most = most.min(if tray.cells() < rules.cells { 0 } else { tray.most_lines() });
    }
    if let Some(template) = &rules.template {
        let has_room = template.cells().count() >= rules.cells;
        most = most.min(if has_room { Hull::around(template).0.lines() } else { 0 });
    }
    most
}

/// The hulls with so many lines that hold the cells, may fit the box, and allow the runs.
fn roomy_hulls(rules: &ShapeRules, lines: i32, may_turn: bool) -> impl Iterator<Item = Hull> + '_ {
    // A shape that is free to turn can have its axes in any order, unless that would change the
    // direction of a mirror. A half turn changes no direction, and swaps the two large triangles.
    let may_sort = may_turn && !has_mirror(rules.symmetry);
    let orders = rising_spans(rules, lines).flat_map(move |[a, b, c]| {
        let mut orders = vec![[a, b, c]];
        if !may_sort {
            orders.extend([[a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]]);
            orders.sort_unstable();
            orders.dedup();
        }
        orders
    });
    let least_runs = *rules.run_range().start();
    orders.flat_map(|spans| Hull::all(rules.lattice, spans)).filter(move |hull| {
        let Some(gaps) = hull.area().checked_sub(rules.cells) else { return false };
        // Each gap in the hull adds at most three more runs: one in each of its lines.
        hull.lines() + 3 * gaps >= least_runs && (!may_turn || hull.side <= hull.opposite_side())
    })
}

/// The ways to share so many lines among the three axes, each in rising order.
fn rising_spans(rules: &ShapeRules, lines: i32) -> impl Iterator<Item = [i32; 3]> + '_ {
    let tray = Tray::of(rules);
    // A third of a turn makes all three spans equal, and a mirror two of them.
    let least = if parts_of_turn(rules.symmetry) >= 3 { (lines + 2) / 3 } else { 1 };
    let most = tray.map_or(lines / 3, |tray| tray.rows.min(lines / 3));
    let all = (least..=most).rev().flat_map(move |a| {
        // No hull has a span that is longer than the other two together.
        let middle = a.max((lines + 1) / 2 - a)..=(lines - a) / 2;
        middle.rev().map(move |b| [a, b, lines - a - b])
    });
    all.filter(move |&[a, b, c]| {
        c as usize <= rules.cells
            && (a == b || b == c || !has_mirror(rules.symmetry))
            && tray.is_none_or(|tray| tray.may_hold([a, b, c]))
    })
}

fn has_mirror(symmetry: Symmetry) -> bool {
    matches!(symmetry, Symmetry::Mirror | Symmetry::D2 | Symmetry::D3 | Symmetry::D6)
}

/// How many times the symmetry's smallest turn goes into a whole one.
pub(super) fn parts_of_turn(symmetry: Symmetry) -> usize {
    symmetry.order() / if has_mirror(symmetry) { 2 } else { 1 }
}

/// It means nothing, and does not matter, if the symmetry has no turn but mirrors.
fn centre(rules: &ShapeRules, hull: Hull) -> Centre {
    match parts_of_turn(rules.symmetry) {
        3 => hull.centre_of_third_turn(),
        _ => hull.centre_of_half_turn(),
    }
}

/// Turning makes cells and pairs come in twos, threes or sixes. It leaves put only a cell in the
/// centre, or under a half turn a pair whose shared side is there.
fn parity_allows(rules: &ShapeRules, turns: &[Turn], centre: Centre) -> bool {
    let parts = parts_of_turn(rules.symmetry);
    // Where the number of pairs is not fixed, 0 stands in, since it passes every test.
    let pairs = rules.pairs.filter(|_| !rules.or_more).unwrap_or(0);
    // A turn that reverses the axes swaps the triangles that point up with those that point down.
    let swaps_triangles =
        rules.lattice == Lattice::Triangle && turns.iter().any(|turn| turn.source_of(0).1);
    rules.cells % parts <= usize::from(centre == Centre::Cell)
        && pairs % parts <= usize::from(centre == Centre::Side && parts == 2)
        && (!swaps_triangles || rules.cells.is_multiple_of(2))
}

/// What a template says of where a hull can lie.
struct Ground {
    /// The first and last lines of the cells that it allows, and of those that it requires.
    allowed: [Lines; 2],
    required: Option<[Lines; 2]>,
    /// Its hexagons stand in odd positions, one column to the right of what their lines say.
    is_odd: bool,
}

impl Ground {
    fn of(rules: &ShapeRules) -> Option<Ground> {
        let (lattice, template) = (rules.lattice, rules.template.as_ref()?);
        let required = template.cells().filter(|&cell| rules.demand_at(cell) == Some(true));
        Some(Ground {
            allowed: line_ranges(lattice, template.cells())?,
            required: line_ranges(lattice, required),
            is_odd: template.cells().any(|cell| !lattice.are_aligned(Cell::new(0, 0), cell)),
        })
    }

    /// By how many lines the hull may move on an axis, to lie within the allowed lines and to hold
    /// the required ones.
    fn shifts(&self, hull: Hull, axis: usize) -> RangeInclusive<i32> {
        let first = hull.first()[axis];
        let last = first + hull.spans[axis] - 1;
        let (mut least, mut most) = (self.allowed[0][axis] - first, self.allowed[1][axis] - last);
        if let Some(required) = self.required {
            least = least.max(required[1][axis] - last);
            most = most.min(required[0][axis] - first);
        }
        least..=most
    }

    /// Where the hull's rectangle can lie. The three shifts of any move add up to 0.
    fn corners(&self, hull: Hull) -> Vec<Cell> {
        let [rows, seconds, thirds] = [0, 1, 2].map(|axis| self.shifts(hull, axis));
        let mut corners = Vec::new();
        for row in rows {
            let least = *seconds.start().max(&(-row - thirds.end()));
            let most = *seconds.end().min(&(-row - thirds.start()));
            for second in least..=most {
                let third = -row - second;
                corners.push(Cell { row, column: second - third + i32::from(self.is_odd) });
            }
        }
        corners
    }
}
