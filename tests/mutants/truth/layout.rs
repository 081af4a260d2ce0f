//! Layouts, by trying every filling.

use super::domino::{layings, tile};
use super::*;

fn symbols(set: &Value) -> Vec<char> {
    set["symbols"].as_str().unwrap().chars().collect()
}

fn is_balanced(lattice: Lattice, set: &Value, board: &Board) -> bool {
    let (symbols, fills) = (symbols(set), board.values().counts());
    if !symbols.iter().all(|x| fills.get(x).is_some_and(|x| x * symbols.len() == board.len())) {
        return false;
    }
    let tiles = symbols.iter().cartesian_product(&symbols).map(|(&a, &b)| [a, b]);
    let tiles = tiles.filter(|[a, b]| a <= b).collect_vec();
    let places = lattice.pairs(board).into_iter().into_group_map_by(|&pair| tile(board, pair));
    let is_right = |tile: &[char; 2]| {
        let places = places.get(tile).map_or(&[][..], Vec::as_slice);
        set["times"] == places.len()
            && (set["tetromino"] == false
                || tile[0] != tile[1]
                || places.iter().flatten().unique().count() == 4)
    };
    let covers =
        || layings(lattice, board, &tiles).iter().filter(|laid| laid.len() == tiles.len()).count();
    tiles.iter().all(is_right)
        && match set["cover"].as_str() {
            None => true,
            Some("any") => covers() > 0,
            Some(_) => covers() == 1,
        }
}

fn layouts(lattice: Lattice, set: &Value, board: &Board) -> Option<Vec<Board>> {
    let symbols = symbols(set);
    let mut fillings = vec![Vec::new()];
    for &given in board.values() {
        let choices = symbols.iter().copied().filter(|&x| given == '#' || given == x);
        let has_room = |(so_far, symbol): &(&Vec<char>, char)| {
            so_far.iter().filter(|x| *x == symbol).count() < board.len() / symbols.len()
        };
        let longer = fillings.iter().cartesian_product(choices).filter(has_room);
        fillings = longer.map(|(so_far, symbol)| [&so_far[..], &[symbol]].concat()).collect();
        if fillings.len() > 40_000 {
            return None;
        }
    }
    let boards = fillings.into_iter().map(|x| board.keys().copied().zip(x).collect());
    Some(boards.filter(|filled| is_balanced(lattice, set, filled)).collect())
}

pub fn truth(kind: &str, problem: &Value, proved: &Proved) -> Option<bool> {
    let lattice = Lattice::of(problem.get("shape").unwrap_or(&problem["board"]));
    let form = |board: &Board| lattice.form(board);
    let (set, given) =
        (&problem["set"], lattice.trimmed(board(&problem["board"]).iter().map(|(&x, &y)| (x, y))));
    Some(match kind {
        "check" => {
            proved.verdict
                == if is_balanced(lattice, set, &given) { Verdict::Valid } else { Verdict::Invalid }
        }
        "find" => {
            fits_count(proved, layouts(lattice, set, &given)?.iter().map(form).unique().count())
        }
        "count" => {
            let (ways, kept) = (lattice.images(&given), given.values().copied().collect_vec());
            let form = |layout: &Board| {
                let allowed =
                    lattice.images(layout).into_iter().zip(&ways).filter(|x| *x.1 == given);
                allowed.map(|(image, _)| renamed(&image, &kept)).min()
            };
            fits_count(proved, layouts(lattice, set, &given)?.iter().map(form).unique().count())
        }
        "repair" => {
            let changes =
                |new: &Board| given.iter().filter(|x| *x.1 != '#' && new[x.0] != *x.1).count();
            let bare = given.keys().map(|&cell| (cell, '#')).collect();
            let all: BTreeSet<_> = layouts(lattice, set, &bare)?.iter().map(changes).collect();
            fits_best(proved, "hanging ", all.first().copied(), |x| all.contains(&x))
        }
        _ => {
            let shapes = shape::shapes(&problem["shape"])?;
            let all: Vec<_> =
                shapes.iter().map(|shape| layouts(lattice, set, shape)).collect::<Option<_>>()?;
            match proved.verdict {
                Verdict::Counted(filled) => {
                    filled == all.iter().filter(|layouts| !layouts.is_empty()).count()
                        && number_after(&proved.statement, "exactly ") == Some(shapes.len())
                }
                _ => fits_count(proved, all.iter().flatten().map(form).unique().count()),
            }
        }
    })
}
