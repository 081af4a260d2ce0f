//! Hoki, by plane geometry. Its board is too large for brute force, so "no room" is judged by
//! counting points, and by placing outlines greedily.

use itertools::iproduct;

use super::*;

const ROW: f64 = 0.866_025_403_784_438_6;

/// Each piece's chance and shape. The first 16 carry a landmark.
const PIECES: &str = "366 .^/^v^ 586 ^v^/v^v 769 ^v/v^/^v 403 .^v^/^v/v^ 696 ..^/v^v^v 733 .^v/^v^v \
    769 ^v^v^ 550 v^v/^v^ 293 ^v^v/v 293 ^/v^v^ 696 ^v^/v^v^ 733 .^v^v/^v 256 v^v/^v 256 v^/^v^ \
    586 ^v/v^v 293 ^v^ 256 ^v 330 ^ 330 ^ 440 ^v 366 ^v^/v^v";
const DRIFTWOOD: usize = 16;
const BLOTTER: usize = 17;
const TYPHOON: usize = 18;

fn centre((row, column): Cell) -> (f64, f64) {
    let down = if (row + column) % 2 == 0 { 2.0 } else { 1.0 } / 3.0;
    (f64::from(column - 13) / 2.0, (f64::from(row - 7) + down) * ROW)
}

fn turned(cell: Cell, sixths: usize) -> Cell {
    let ((x, y), (sin, cos)) = (centre(cell), (60.0 * sixths as f64).to_radians().sin_cos());
    (
        ((x * sin + y * cos) / ROW).floor() as i32 + 7,
        (2.0 * (x * cos - y * sin)).round() as i32 + 13,
    )
}

fn touch(a: Cell, b: Cell) -> bool {
    (centre(a).0 - centre(b).0).hypot(centre(a).1 - centre(b).1) < 1.2
}

fn is_within(cell: Cell, margin: i32) -> bool {
    (0..6).all(|sixths| turned(cell, sixths).0 >= margin)
}

fn within(margin: i32) -> Vec<Cell> {
    iproduct!(0..14, 0..27).filter(|&cell| is_within(cell, margin)).collect()
}

fn cells(cells: &Value) -> Vec<Cell> {
    list(cells).iter().map(cell).unique().collect()
}

fn are_islands(islands: &[Cell]) -> bool {
    let &[a, b] = islands else { return false };
    is_within(a, 2) && is_within(b, 2) && (0..3).all(|x| turned(a, x).0 != turned(b, x).0)
}

fn has_room(cell: Cell, others: &[Cell]) -> bool {
    is_within(cell, 1) && !others.iter().any(|&other| touch(cell, other))
}

/// Its number of outlines, if the board is good.
fn outlines_of(setup: &Value, given: &[Cell]) -> Option<usize> {
    let mut taken = cells(&setup["islands"]);
    let mut is_good = are_islands(&taken) && given.iter().all(|x| taken.contains(x));
    for outline in list(&setup["outlines"]) {
        is_good &= has_room(cell(&outline[0]), &taken)
            && (1..=number(&setup["landmarks"])).contains(&number(&outline[1]));
        taken.push(cell(&outline[0]));
    }
    is_good.then(|| taken.len() - 2)
}

fn is_no_room(outlines: usize, given: &[Cell]) -> Option<bool> {
    // There are 127 points off the edge. Two islands have 5 at least, and an outline 3 of its own.
    if outlines > (127 - 5) / 3 {
        return Some(true);
    }
    let mut pairs = within(2).into_iter().combinations(2);
    let Some(mut taken) = pairs.find(|x| given.iter().all(|y| x.contains(y)) && are_islands(x))
    else {
        return Some(true);
    };
    for cell in within(1) {
        taken.extend(has_room(cell, &taken).then_some(cell));
    }
    // A saved certificate shows a board of 40, with islands of its own choosing.
    (given.is_empty() || taken.len() - 2 >= outlines).then_some(false)
}

/// The kind, its cells, and the tile and kind of its landmark.
fn dealt(queue: u64, number: u64, landmarks: u64) -> (usize, Vec<Cell>, (usize, usize)) {
    let draw = |seed: u64, nth: u64| {
        let x = seed.wrapping_add(nth.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        x ^ x >> 31
    };
    let seed = (draw(queue, 1) % u64::MAX) ^ (draw(number, 1) % (u64::MAX - 1));
    let lots = PIECES.split_whitespace().tuples().enumerate();
    let mut lots = lots.flat_map(|(kind, (chance, shape))| {
        std::iter::repeat_n((kind, shape), chance.parse().unwrap())
    });
    let (kind, shape) = lots.nth((draw(seed, 1) % 10_000) as usize).unwrap();
    let drawing = board(&shape.split('/').collect_vec().into());
    let cells = drawing
        .iter()
        .map(|(&(r, c), &x)| (r, c + (r + c + i32::from(x == 'v')) % 2))
        .collect_vec();
    let landmark =
        ((draw(seed, 2) % cells.len() as u64) as usize, (1 + draw(seed, 3) % landmarks) as usize);
    (kind, cells, if kind < DRIFTWOOD { landmark } else { (usize::MAX, 0) })
}

fn wins(problem: &Value, shots: &Value) -> bool {
    let setup = &problem["setup"];
    let outlines: BTreeMap<_, _> =
        list(&setup["outlines"]).iter().map(|x| (cell(&x[0]), number(&x[1]))).collect();
    // Each tile, with the shot that brought it if it is driftwood.
    let mut tiles: BTreeMap<Cell, Option<usize>> =
        cells(&setup["islands"]).into_iter().map(|x| (x, None)).collect();
    let is_won = |tiles: &BTreeMap<_, _>| outlines.keys().all(|cell| tiles.contains_key(cell));
    let (mut queue, mut current, mut stored) = (1.., 0, None);
    for (time, shot) in list(shots).iter().enumerate() {
        if is_won(&tiles) {
            break;
        }
        let Some(shot) = shot.get("fire") else {
            current = stored.replace(current).or_else(|| queue.next()).unwrap();
            continue;
        };
        let (kind, piece, landmark) =
            dealt(number(&problem["queue"]) as u64, current, number(&setup["landmarks"]) as u64);
        current = queue.next().unwrap();
        let (direction, turn) =
            (number(&shot["direction"]), if kind == BLOTTER { 0 } else { number(&shot["turn"]) });
        let piece = piece.into_iter().map(|cell| turned(cell, turn)).collect_vec();
        let down =
            shot["lane"].as_i64().unwrap() as i32 - 1 - piece.iter().map(|x| x.0).min().unwrap();
        if !piece.iter().any(|cell| (0..14).contains(&(cell.0 + down))) {
            return false;
        }
        let at = |right: i32| {
            piece.iter().map(move |&x| turned(plus(x, (down, right + down % 2)), direction))
        };
        let stop = (-60..60).step_by(2).find(|&right| {
            let struck = at(right + 1)
                .chain(at(right + 2))
                .filter_map(|x| tiles.get(&x).copied())
                .collect_vec();
            tiles.retain(|_, tile| tile.is_none() || !struck.contains(tile));
            struck.contains(&None)
        });
        let Some(mut landed) = stop.map(|right| at(right).collect_vec()) else { continue };
        if !landed.iter().all(|&cell| is_within(cell, 0)) {
            return false;
        }
        let first = landed[0];
        if kind == BLOTTER {
            tiles.retain(|&cell, _| !touch(cell, first) || outlines.contains_key(&cell));
            continue;
        } else if kind == TYPHOON {
            landed.extend(
                within(0).into_iter().filter(|&x| touch(x, first) && !tiles.contains_key(&x)),
            );
        }
        if landed
            .iter()
            .enumerate()
            .any(|(tile, x)| outlines.get(x).is_some_and(|&x| (tile, x) != landmark))
        {
            return false;
        }
        tiles.extend(landed.into_iter().map(|cell| (cell, (kind == DRIFTWOOD).then_some(time))));
    }
    is_won(&tiles)
}

pub fn truth(kind: &str, problem: &Value, answer: &Value, proved: &Proved) -> Option<bool> {
    let (given, wanted) = (cells(&problem["islands"]), problem.get("outlines").map_or(0, number));
    Some(match (kind, proved.verdict) {
        ("play", verdict) => {
            verdict
                == if wins(problem, &problem["shots"]) { Verdict::Valid } else { Verdict::Invalid }
        }
        ("solve", verdict) => verdict == Verdict::Solved && wins(problem, answer),
        (_, Verdict::None) => is_no_room(wanted, &given)?,
        ("setup", _) => {
            let good = list(answer).iter().filter(|x| outlines_of(x, &given) == Some(wanted));
            fits_count(proved, good.map(Value::to_string).unique().count())
        }
        (_, verdict) => {
            let Some(outlines) = outlines_of(&answer["setup"], &given) else { return Some(false) };
            fits_best(proved, "can have ", Some(outlines), |x| x == outlines)
                && (verdict == Verdict::Found || is_no_room(outlines + 1, &given)?)
        }
    })
}
