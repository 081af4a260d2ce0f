//! Shapes, from a list of all the small ones.

use std::sync::LazyLock;

use itertools::iproduct;

use super::*;

/// For each lattice, by their cells, up to turning and mirroring.
static SHAPES: LazyLock<[Vec<BTreeSet<Board>>; 3]> =
    LazyLock::new(|| [all(Lattice::Square, 9), all(Lattice::Hex, 7), all(Lattice::Triangle, 10)]);

fn all(lattice: Lattice, most_cells: usize) -> Vec<BTreeSet<Board>> {
    let mut shapes = vec![BTreeSet::new(), BTreeSet::from([Board::from([((0, 0), '#')])])];
    for cells in 1..most_cells {
        let mut larger = BTreeSet::new();
        for shape in &shapes[cells] {
            let around = shape.keys().flat_map(|&x| lattice.around(x));
            for more in around.filter(|x| !shape.contains_key(x)).unique() {
                let grown = shape.clone().into_iter().chain([(more, '#')]).collect();
                larger.extend(lattice.images(&grown).into_iter().min());
            }
        }
        shapes.push(larger);
    }
    shapes
}

/// Rows and columns.
fn extent(shape: &Board) -> Cell {
    let span = |of: fn(&Cell) -> i32| shape.keys().map(of).minmax().into_option().unwrap();
    let (rows, columns) = (span(|x| x.0), span(|x| x.1));
    (rows.1 - rows.0 + 1, columns.1 - columns.0 + 1)
}

fn is_symmetric(lattice: Lattice, symmetry: &str, images: &[Board]) -> bool {
    let keeps = |way: usize| images[way] == images[0];
    match (symmetry, lattice) {
        ("none", _) => true,
        ("mirror", Lattice::Square) => keeps(4) || keeps(6),
        ("diagonal", Lattice::Square) => keeps(5) || keeps(7),
        ("rot2", Lattice::Square) => keeps(2),
        ("d2", Lattice::Square) => keeps(4) && keeps(6),
        ("c4", Lattice::Square) => keeps(1),
        ("d4", Lattice::Square) => keeps(1) && keeps(4),
        (_, Lattice::Square) => panic!("a claim of {symmetry} on squares was accepted"),
        ("mirror", _) => (6..12).any(keeps),
        ("rot2", _) => keeps(3),
        ("d2", _) => keeps(3) && (6..12).any(keeps),
        ("c3", _) => keeps(2),
        ("d3", _) => keeps(2) && (6..12).any(keeps),
        ("c6", _) => keeps(1),
        ("d6", _) => keeps(1) && keeps(6),
        _ => panic!("a claim of {symmetry} on {lattice:?} was accepted"),
    }
}

/// `shape` is connected, and trimmed.
pub fn meets(rules: &Value, shape: &Board) -> bool {
    let lattice = Lattice::of(rules);
    let (images, (height, width)) = (lattice.images(shape), extent(shape));
    let fits = |(rows, columns): Cell| {
        let cells = if lattice == Lattice::Hex { (columns + 1) / 2 } else { columns };
        rows as usize <= number(&rules["box"]["height"])
            && cells as usize <= number(&rules["box"]["width"])
    };
    let has_hole = || {
        let is_near = |x: Cell| (-1..=height).contains(&x.0) && (-3..=width + 3).contains(&x.1);
        let first = *shape.keys().next().unwrap();
        let outside =
            lattice.flood(plus(first, (-1, 1)), |x| is_near(x) && !shape.contains_key(&x));
        let mut around = shape.keys().flat_map(|&x| lattice.around(x));
        around.any(|x| !shape.contains_key(&x) && !outside.contains(&x))
    };
    let is_tip =
        |&cell: &Cell| lattice.around(cell).iter().filter(|x| shape.contains_key(x)).count() == 1;
    let on_template = || {
        let (template, (high, wide)) = (board(&rules["template"]), size(&rules["template"]));
        let steps = iproduct!(0..high, -1..wide).filter(|&step| lattice.can_move(step));
        iproduct!(steps, &images).any(|(step, image)| {
            let placed = image.keys().map(|&x| plus(x, step)).collect_vec();
            placed.iter().all(|x| template.contains_key(x))
                && template.iter().all(|(x, &wish)| wish == '?' || placed.contains(x))
        })
    };
    shape.len() == number(&rules["cells"])
        && (rules["pairs"].is_null() || rules["pairs"] == lattice.pairs(shape).len())
        && is_symmetric(lattice, rules["symmetry"].as_str().unwrap(), &images)
        && (rules["box"].is_null() || images.iter().map(extent).any(fits))
        && (rules["no_holes"] == false || !has_hole())
        && (rules["no_tips"] == false || !shape.keys().any(is_tip))
        && (rules["template"].is_null() || on_template())
}

pub fn shapes(rules: &Value) -> Option<Vec<&'static Board>> {
    let lattice = Lattice::of(rules);
    let all = SHAPES[lattice as usize].get(number(&rules["cells"]))?.iter();
    let has_pairs =
        |shape: &&Board| rules["pairs"].is_null() || rules["pairs"] == lattice.pairs(shape).len();
    let obeys = own_rule(rules)?;
    let good = all.filter(has_pairs).filter(|shape| meets(rules, shape));
    Some(good.filter(|shape| lattice.images(shape).iter().any(|x| obeys(lattice, x))).collect())
}

/// What the specimens' rules say of a shape as it lies. Any other text is beyond brute force.
fn own_rule(rules: &Value) -> Option<fn(Lattice, &Board) -> bool> {
    let [file] = list(&rules["rules"]) else {
        return if list(&rules["rules"]).is_empty() { Some(|_, _| true) } else { None };
    };
    match file["text"].as_str().filter(|_| rules["template"].is_null())? {
        "rule \"tall\" height >= 4" => Some(|_, shape| extent(shape).0 >= 4),
        "rule \"whole\" for every c in cells, opposite of c is inside" => {
            Some(|lattice, shape| is_symmetric(lattice, "rot2", &lattice.images(shape)))
        }
        _ => None,
    }
}

pub fn truth(kind: &str, problem: &Value, proved: &Proved) -> Option<bool> {
    let lattice = Lattice::of(problem.get("shape").unwrap_or(problem));
    let pairs = |shape: &Board| lattice.pairs(shape);
    Some(match kind {
        "max-pairs" => {
            let all = shapes(problem)?.into_iter().map(|shape| pairs(shape).len()).collect_vec();
            fits_best(proved, "can have ", all.iter().copied().max(), |x| all.contains(&x))
        }
        "optimize" => {
            let rules = &problem["shape"];
            let (goal, measure) = variant(&problem["objective"]);
            (measure == "height" && rules["template"].is_null()).then_some(())?;
            let obeys = own_rule(rules)?;
            let images = shapes(rules)?.into_iter().flat_map(|shape| lattice.images(shape));
            let all =
                images.filter(|x| obeys(lattice, x)).map(|x| extent(&x).0 as usize).collect_vec();
            let best = if goal == "minimize" { all.iter().min() } else { all.iter().max() };
            fits_best(proved, "can be ", best.copied(), |x| all.contains(&x))
        }
        "repair" if !list(&problem["rules"]).is_empty() => return None,
        "repair" => {
            let (old, (height, width)) = (board(&problem["shape"]), size(&problem["shape"]));
            let good = SHAPES[lattice as usize].get(old.len())?.iter();
            let good = good.filter(|x| problem["pairs"] == pairs(x).len());
            let reach = old.len() as i32 * if lattice == Lattice::Hex { 2 } else { 1 };
            let steps = iproduct!(-(old.len() as i32)..height, -reach - 1..width)
                .filter(|&step| lattice.can_move(step));
            let mut all = BTreeSet::new();
            for new in good.flat_map(|x| lattice.images(x)).unique() {
                let moved =
                    |step| new.keys().filter(|&&x| !old.contains_key(&plus(x, step))).count();
                all.extend(steps.clone().map(moved));
            }
            fits_best(proved, "Moving ", all.first().copied(), |x| all.contains(&x))
        }
        _ => fits_count(proved, shapes(problem)?.len()),
    })
}
