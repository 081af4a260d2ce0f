//! Tilt levels, by a search of whole levels and by trying every placement.

use itertools::iproduct;

use super::*;

/// `things` are those that move; the rest of `level` stays.
fn tilted(level: &Value, things: &Board, way: Cell) -> Board {
    let (ground, (height, width), mut things) = (board(level), size(level), things.clone());
    let is_free = |things: &Board, x: Cell| {
        (1..height - 1).contains(&x.0)
            && (1..width - 1).contains(&x.1)
            && ground.get(&x) != Some(&'#')
            && !things.contains_key(&x)
    };
    let sliders = things.clone().into_iter().filter(|thing| thing.1 != 'c');
    let mut exits = Vec::new();
    for (mut here, kind) in sliders.sorted_by_key(|(x, _)| x.0 * way.0 + x.1 * way.1).rev() {
        things.remove(&here);
        let mut is_halted = false;
        while !is_halted && is_free(&things, plus(here, way)) {
            here = plus(here, way);
            is_halted = ground.get(&here) == Some(&'o');
        }
        let (ahead, is_skiddy) = (plus(here, way), kind != 'i' && !is_halted);
        if is_skiddy && things.get(&ahead) == Some(&'c') && is_free(&things, plus(ahead, way)) {
            things.insert(plus(ahead, way), 'c');
            here = ahead;
        } else if is_skiddy && ground.get(&ahead) == Some(&kind.to_ascii_uppercase()) {
            exits.push((here, kind));
        }
        things.insert(here, kind);
    }
    let gone = exits
        .iter()
        .flat_map(|(exit, kind)| Lattice::Square.flood(*exit, |x| things.get(&x) == Some(kind)));
    let gone = gone.collect_vec();
    things.retain(|cell, _| !gone.contains(cell));
    things
}

/// The length of a perfect solution, and whether there is a dead end.
fn analysis(level: &Value) -> Option<(Option<usize>, bool)> {
    let start: Board = board(level).into_iter().filter(|x| "ryic".contains(x.1)).collect();
    let left =
        |things: &Board| ['r', 'y'].map(|kind| things.values().filter(|x| **x == kind).count());
    let is_won = |things: &Board| left(things) == [0, 0];
    let next = |things: &Board| {
        WAYS.iter().filter(|_| !is_won(things)).map(|&x| tilted(level, things, x)).collect_vec()
    };
    let is_whole = |things: &Board| {
        left(things).into_iter().zip(left(&start)).all(|(now, all)| now == 0 || now == all)
    };
    let perfect = distances(start.clone(), |x| next(x).into_iter().filter(is_whole).collect())?;
    let moves = distances(start.clone(), next)?.into_keys().map(|x| (next(&x), x)).collect_vec();
    let mut hopeful = BTreeSet::new();
    loop {
        let more =
            moves.iter().filter(|(next, x)| is_won(x) || next.iter().any(|x| hopeful.contains(x)));
        let more: BTreeSet<_> = more.map(|(_, things)| things.clone()).collect();
        if more.len() == hopeful.len() {
            let length = perfect.into_iter().filter(|x| is_won(&x.0)).map(|x| x.1).min();
            return Some((length, hopeful.len() < moves.len()));
        }
        hopeful = more;
    }
}

fn swapped(letter: char) -> char {
    "ryRY".find(letter).map_or(letter, |at| char::from(b"yrYR"[at]))
}

/// Whether a level of the drawing's size meets the placement rules.
fn follows(recipe: &Value, level: &Board) -> bool {
    let ((height, width), drawing) = (size(&recipe["drawing"]), board(&recipe["drawing"]));
    let (bottom, right, at) =
        (height - 1, width - 1, |x: Cell| level.get(&x).copied().unwrap_or('.'));
    let is_inner = |x: Cell| (1..bottom).contains(&x.0) && (1..right).contains(&x.1);
    let is_open = |x: Cell| is_inner(x) && at(x) != '#';
    let cells = iproduct!(0..height, 0..width).collect_vec();
    let open = cells.iter().copied().filter(|&x| is_open(x)).collect_vec();
    let is_allowed = |&cell: &Cell| {
        let (sides, letter) = (Lattice::Square.around(cell), at(cell));
        let beside = |letters: &str| sides.iter().any(|&x| letters.contains(at(x)));
        let has_corner = |is_shut: &dyn Fn(Cell) -> bool| {
            (0..4).any(|x| is_shut(sides[x]) && is_shut(sides[(x + 1) % 4]))
        };
        ['?', letter].contains(drawing.get(&cell).unwrap_or(&'.'))
            && match letter {
                '#' => true,
                'R' | 'Y' => {
                    !is_inner(cell)
                        && sides.iter().any(|&x| is_open(x) && at(x) != letter.to_ascii_lowercase())
                        && !beside(&letter.to_string())
                        && (recipe["mixed_goals"] == true || !beside("RY"))
                }
                _ if !is_inner(cell) => false,
                'c' => !has_corner(&|x| at(x) == '#'),
                'o' if beside("o") || has_corner(&|x| !is_open(x)) && !beside("RY") => false,
                _ => letter == '.' || beside(".oryicRY"),
            }
    };
    let copy = |x: Cell| if recipe["colour_swap"] == true { swapped(at(x)) } else { at(x) };
    let mirrors = |image: &dyn Fn(Cell) -> Cell| {
        cells.iter().all(|&x| image(x) == x || at(image(x)) == copy(x))
    };
    let copies = |image: &dyn Fn(Cell) -> Cell| {
        cells.iter().all(|&x| 2 * x.1 >= right || at(image(x)) == copy(x))
    };
    let is_symmetric = match recipe["symmetry"].as_str().unwrap() {
        "linear" => mirrors(&|x| (x.0, right - x.1)) || mirrors(&|x| (bottom - x.0, x.1)),
        "diagonal" => mirrors(&|x| (x.1, x.0)) || mirrors(&|x| (right - x.1, right - x.0)),
        "rotated" => copies(&|x| (bottom - x.0, right - x.1)),
        "translated" => copies(&|x| (x.0, if is_inner(x) { x.1 + right / 2 } else { right - x.1 })),
        _ => true,
    };
    let has_number =
        |x: &Value| x[1] == level.values().filter(|letter| x[0] == letter.to_string()).count();
    list(&recipe["numbers"]).iter().all(has_number)
        && is_symmetric
        && cells.iter().all(is_allowed)
        && cells.iter().filter(|&&x| is_inner(x)).count() - open.len()
            <= number(&recipe["most_blocks"])
        && open
            .first()
            .is_some_and(|&first| Lattice::Square.flood(first, is_open).len() == open.len())
}

pub fn truth(kind: &str, problem: &Value, answer: &Value, proved: &Proved) -> Option<bool> {
    if kind == "solve" {
        let (length, has_dead_end) = analysis(problem)?;
        let is_safe = proved.reason.starts_with("Every state");
        return Some(fits_best(proved, " takes ", length, |_| false) && is_safe != has_dead_end);
    } else if proved.verdict == Verdict::None {
        let mut level = board(&problem["drawing"]);
        let free = level.iter().filter(|x| *x.1 == '?').map(|x| *x.0).collect_vec();
        let mut fillings = free.iter().map(|_| ".#oryicRY".chars()).multi_cartesian_product();
        return (free.len() <= 4).then(|| {
            !fillings.any(|letters| {
                level.extend(free.iter().copied().zip(letters));
                follows(problem, &level)
            })
        });
    }
    let mut forms = BTreeSet::new();
    for level in list(answer).iter().map(|made| &made[0]) {
        let (length, has_dead_end) = analysis(level)?;
        let is_good = length.is_some_and(|moves| is_in_range(&problem["lengths"], moves))
            && !(has_dead_end && proved.statement.contains("no dead end"))
            && size(level) == size(&problem["drawing"])
            && follows(problem, &board(level));
        let other = board(level).into_iter().map(|(cell, x)| (cell, swapped(x))).collect();
        forms.extend(is_good.then(|| {
            Lattice::Square
                .images(&board(level))
                .into_iter()
                .chain(Lattice::Square.images(&other))
                .min()
        }));
    }
    Some(fits_count(proved, forms.len()))
}
