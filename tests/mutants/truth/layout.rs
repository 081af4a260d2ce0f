//! Layouts, by trying every filling.

use super::domino::{layings, tile};
use super::layout_rules::OwnRules;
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

/// The layouts of a board that obey the designer's rules, each with its measure.
fn good_layouts(
    (lattice, set, own): (Lattice, &Value, &OwnRules),
    given: &Board,
    size: Option<Cell>,
) -> Option<Vec<(Board, i64)>> {
    own.judged(layouts(lattice, set, given)?, size, None)
}

/// Whether the given cells and the rules that an answer names leave no layout by themselves.
fn is_clash_true(
    (lattice, set, own): (Lattice, &Value, &OwnRules),
    stored: &Value,
    no_more: &Value,
) -> Option<bool> {
    let (clash, rules) = match (no_more.get("clash"), no_more.get("broken")) {
        (Some(clash), _) => (clash, list(&clash["rules"]).iter().map(number).collect()),
        (_, Some(broken)) => (broken, vec![number(&broken["rule"])]),
        _ => return Some(true),
    };
    let kept = list(&clash["cells"]).iter().map(cell).collect_vec();
    let fewer =
        board(stored).into_iter().map(|(at, x)| (at, if kept.contains(&at) { x } else { '#' }));
    let balanced = layouts(lattice, set, &fewer.collect())?;
    Some(own.judged(balanced, Some(size(stored)), Some(&rules))?.is_empty())
}

pub fn truth(kind: &str, problem: &Value, answer: &Value, proved: &Proved) -> Option<bool> {
    let (objective, problem) = (&problem["objective"], problem.get("among").unwrap_or(problem));
    let (set, stored) = (&problem["set"], &problem["board"]);
    let lattice = Lattice::of(problem.get("shape").unwrap_or(stored));
    let own = OwnRules::of(lattice, set, objective);
    let rules = (lattice, set, &own);
    let trimmed = |board: &Board| lattice.trimmed(board.iter().map(|(&x, &y)| (x, y)));
    let kinds = |all: &[(Board, i64)]| all.iter().map(|x| lattice.form(&x.0)).unique().count();
    let measures = |all: &[(Board, i64)]| all.iter().map(|x| x.1).collect_vec();
    let (given, size) = (board(stored), Some(size(stored)));
    if ["find", "count", "find-best"].contains(&kind)
        && !is_clash_true(rules, stored, &answer["no_more"])?
    {
        return Some(false);
    }
    Some(match kind {
        "check" => {
            let is_good = is_balanced(lattice, set, &given)
                && !own.judged(vec![given], size, None)?.is_empty();
            proved.verdict == if is_good { Verdict::Valid } else { Verdict::Invalid }
        }
        "find" => fits_count(proved, kinds(&good_layouts(rules, &given, size)?)),
        "find-best" => own.fits_measures(proved, measures(&good_layouts(rules, &given, size)?)),
        "count" => {
            let good =
                good_layouts(rules, &given, size)?.iter().map(|x| trimmed(&x.0)).collect_vec();
            let (images, given) =
                (good.iter().map(|x| lattice.images(x)).collect_vec(), trimmed(&given));
            let mut turns =
                lattice.images(&given).iter().positions(|way| *way == given).collect_vec();
            turns.retain(|&turn| images.iter().all(|images| good.contains(&images[turn])));
            let kept = given.values().copied().chain(own.named_symbols()).collect_vec();
            let form =
                |images: &Vec<Board>| turns.iter().map(|&x| renamed(&images[x], &kept)).min();
            fits_count(proved, images.iter().map(form).unique().count())
        }
        "repair" => {
            let changes = |(new, _): &(Board, i64)| {
                given.iter().filter(|x| *x.1 != '#' && new[x.0] != *x.1).count()
            };
            let bare = given.keys().map(|&cell| (cell, '#')).collect();
            let all: BTreeSet<_> = good_layouts(rules, &bare, size)?.iter().map(changes).collect();
            fits_best(proved, "hanging ", all.first().copied(), |x| all.contains(&x))
        }
        // The shapes below are trimmed, and rules can tell where one lies on a template.
        _ if !own.is_empty() && !problem["shape"]["template"].is_null() => return None,
        _ => {
            let shapes = shape::shapes(&problem["shape"])?;
            let mut all = vec![Vec::new(); shapes.len()];
            for (shape, good) in shapes.iter().zip(&mut all) {
                let ways = lattice.images(shape).into_iter().unique();
                for way in ways.take(if own.is_empty() { 1 } else { usize::MAX }) {
                    good.extend(good_layouts(rules, &way, None)?);
                }
            }
            match proved.verdict {
                _ if kind == "design-best" => own.fits_measures(proved, measures(&all.concat())),
                Verdict::Counted(filled) => {
                    // Rules about the shape alone narrow the shapes that are counted.
                    let is_narrowed = proved.statement.split("of them").next()?.contains(" under ");
                    filled == all.iter().filter(|layouts| !layouts.is_empty()).count()
                        && (is_narrowed
                            || number_after(&proved.statement, "exactly ") == Some(shapes.len()))
                }
                _ => fits_count(proved, kinds(&all.concat())),
            }
        }
    })
}
