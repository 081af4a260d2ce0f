//! Dominoes, by trying every way to lay them.

use super::*;

type Tile = [char; 2];

pub fn tile(board: &Board, [a, b]: [Cell; 2]) -> Tile {
    [board[&a].min(board[&b]), board[&a].max(board[&b])]
}

/// Every way to lay some of the hand.
pub fn layings(lattice: Lattice, board: &Board, hand: &[Tile]) -> Vec<Vec<[Cell; 2]>> {
    let mut layings = vec![Vec::<[Cell; 2]>::new()];
    for pair in lattice.pairs(board) {
        let copies = hand.iter().filter(|&&x| x == tile(board, pair)).count();
        let has_room = |laid: &&Vec<[Cell; 2]>| {
            !laid.iter().flatten().any(|cell| pair.contains(cell))
                && laid.iter().filter(|&&x| tile(board, x) == tile(board, pair)).count() < copies
        };
        let more = layings.iter().filter(has_room).map(|laid| [&laid[..], &[pair]].concat());
        layings.extend(more.collect_vec());
    }
    layings
}

fn puzzle(puzzle: &Value) -> Option<(Board, Vec<Tile>)> {
    let hand = rows(&puzzle["hand"]).into_iter().map(|x| [x[0].min(x[2]), x[0].max(x[2])]);
    Some((board(&puzzle["board"]), hand.collect())).filter(|(board, _)| board.len() <= 20)
}

fn covers(lattice: Lattice, board: &Board, hand: &[Tile]) -> usize {
    let is_cover = |tiles: usize| tiles == hand.len() && 2 * tiles == board.len();
    layings(lattice, board, hand).iter().filter(|laid| is_cover(laid.len())).count()
}

fn is_on(ground: &Value, lattice: Lattice, filled: &Board) -> Option<bool> {
    let Some(rules) = ground.get("shaped") else {
        let given = board(&ground["given"]);
        return Some(
            Lattice::of(&ground["given"]) == lattice
                && given.keys().eq(filled.keys())
                && given.iter().all(|(cell, &x)| x == '#' || filled[cell] == x),
        );
    };
    let shape = lattice.trimmed(filled.keys().map(|&x| (x, '#')));
    Some(
        lattice.flood(*shape.keys().next()?, |x| shape.contains_key(&x)).len() == shape.len()
            && Lattice::of(rules) == lattice
            && shape::meets(rules, &shape),
    )
}

fn follows(lattice: Lattice, recipe: &Value, board: &Board, hand: &[Tile]) -> Option<bool> {
    let places =
        |wanted: &Tile| lattice.pairs(board).iter().filter(|&&x| tile(board, x) == *wanted).count();
    let (least, most) = recipe["difficulty"].as_str()?.split_once("..")?;
    let bound = |text: &str, usual| if text.is_empty() { Some(usual) } else { text.parse().ok() };
    Some(
        covers(lattice, board, hand) == 1
            && hand.iter().all_unique()
            && board.values().all(|&x| recipe["symbols"].as_str().unwrap().contains(x))
            && (recipe["allow_one_place"] == true || hand.iter().all(|x| places(x) > 1))
            && (bound(least, 0)?..=bound(most, usize::MAX)?)
                .contains(&hand.iter().map(places).product())
            && is_on(&recipe["ground"], lattice, board)?,
    )
}

pub fn truth(kind: &str, problem: &Value, answer: &Value, proved: &Proved) -> Option<bool> {
    if kind == "generate" {
        let mut forms = BTreeSet::new();
        for made in list(answer) {
            let (board, hand) = puzzle(&made["puzzle"])?;
            let lattice = Lattice::of(&made["puzzle"]["board"]);
            forms.extend(follows(lattice, problem, &board, &hand)?.then(|| lattice.form(&board)));
        }
        return Some(fits_count(proved, forms.len()));
    }
    let (board, hand) = puzzle(problem)?;
    let lattice = Lattice::of(&problem["board"]);
    Some(if kind == "pack" {
        let most = layings(lattice, &board, &hand).iter().map(Vec::len).max();
        fits_best(proved, ", ", most, |tiles| Some(tiles) <= most)
    } else {
        fits_count(proved, covers(lattice, &board, &hand))
    })
}
