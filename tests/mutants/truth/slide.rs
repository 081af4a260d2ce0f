//! Sliding blocks, by a search of whole trays.

use super::*;

fn is_wall(square: char) -> bool {
    square == 'x' || square == '#'
}

fn cells_of(tray: &Board, name: char) -> Vec<Cell> {
    tray.iter().filter(|square| *square.1 == name).map(|square| *square.0).collect()
}

/// The tray after the piece has gone one cell.
fn pushed(level: &Value, tray: &Board, name: char, way: Cell) -> Option<Board> {
    let (cells, (height, width)) = (cells_of(tray, name), size(&level["board"]));
    let extent = Lattice::Square.trimmed(cells.iter().map(|&cell| (cell, name))).into_keys();
    let (high, wide) = extent.fold((0, 0), |most, x| (most.0.max(x.0), most.1.max(x.1)));
    if level["rails"] == true && (if way.0 == 0 { high > wide } else { wide > high }) {
        return None;
    }
    let mut after = tray.clone();
    after.retain(|_, square| *square != name);
    let is_free = |x: Cell| {
        (0..height).contains(&x.0) && (0..width).contains(&x.1) && after.insert(x, name).is_none()
    };
    cells.iter().map(|&cell| plus(cell, way)).all(is_free).then_some(after)
}

fn moves(level: &Value, tray: &Board) -> Vec<Board> {
    let mut all = Vec::new();
    for name in tray.values().copied().filter(|&x| !is_wall(x)).unique() {
        let steps = |tray: &Board, ways: &[Cell]| {
            ways.iter().filter_map(|&way| pushed(level, tray, name, way)).collect_vec()
        };
        let runs = |ways: &[Cell]| distances(tray.clone(), |x| steps(x, ways)).unwrap().into_keys();
        match level["metric"].as_str().unwrap() {
            "step" => all.extend(steps(tray, &WAYS)),
            "slide" => all.extend(WAYS.chunks(1).flat_map(runs)),
            _ => all.extend(runs(&WAYS)),
        }
    }
    all
}

fn shortest(level: &Value) -> Option<Option<usize>> {
    // Naming the pieces in order of appearance spares trying like ones in each other's places.
    let named = |tray: &Board| renamed(tray, &['A', 'x', '#']);
    let trays = distances(board(&level["board"]), |x| moves(level, x).iter().map(named).collect())?;
    let is_won = |tray: &Board| {
        let corner = cells_of(tray, 'A').into_iter().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)));
        corner == Some(cell(&level["goal"]))
    };
    Some(trays.into_iter().filter(|x| is_won(&x.0)).map(|x| x.1).min())
}

pub fn truth(kind: &str, problem: &Value, answer: &Value, proved: &Proved) -> Option<bool> {
    if kind == "solve" {
        let least = shortest(problem)?;
        let is_long_enough = |moves| least.is_some_and(|least| least <= moves);
        let bound = number_after(&proved.reason, "none below ");
        return Some(fits_best(proved, " takes ", least, is_long_enough) && bound <= least);
    }
    let mut trays = BTreeSet::new();
    for level in list(answer).iter().map(|made| &made[0]) {
        let is_good = shortest(level)?.is_some_and(|moves| is_in_range(problem, moves))
            && proved.statement.contains(&format!("{} metric", level["metric"].as_str()?));
        trays.extend(is_good.then(|| Lattice::Square.form(&board(&level["board"]))));
    }
    Some(fits_count(proved, trays.len()))
}
