//! Shapes, from a list of all small polyominoes.

use std::sync::LazyLock;

use itertools::iproduct;

use super::*;

/// By their cells, up to turning and mirroring.
static SHAPES: LazyLock<Vec<BTreeSet<Board>>> = LazyLock::new(|| {
    let mut shapes = vec![BTreeSet::new(), BTreeSet::from([Board::from([((0, 0), '#')])])];
    for cells in 1..9 {
        let mut larger = BTreeSet::new();
        for shape in &shapes[cells] {
            for more in shape.keys().flat_map(|&x| around(x)).filter(|x| !shape.contains_key(x)) {
                let grown = shape.clone().into_iter().chain([(more, '#')]).collect();
                larger.extend(images(&grown).into_iter().min());
            }
        }
        shapes.push(larger);
    }
    shapes
});

/// `shape` is connected, and trimmed.
pub fn meets(rules: &Value, shape: &Board) -> bool {
    let images = images(shape);
    let keeps = |way: usize| images[way] == *shape;
    let (height, width) = shape.keys().fold((0, 0), |a, x| (a.0.max(x.0 + 1), a.1.max(x.1 + 1)));
    let is_symmetric = match rules["symmetry"].as_str().unwrap() {
        "mirror" => keeps(4) || keeps(6),
        "diagonal" => keeps(5) || keeps(7),
        "rot2" => keeps(2),
        "d2" => keeps(4) && keeps(6),
        "c4" => keeps(1),
        "d4" => keeps(1) && keeps(4),
        _ => true,
    };
    let fits = |a: i32, b: i32| {
        a as usize <= number(&rules["box"]["height"])
            && b as usize <= number(&rules["box"]["width"])
    };
    let is_outside = |x: Cell| {
        (-1..=height).contains(&x.0) && (-1..=width).contains(&x.1) && !shape.contains_key(&x)
    };
    let has_hole =
        || flood((-1, -1), is_outside).len() + shape.len() < ((height + 2) * (width + 2)) as usize;
    let is_tip = |&cell: &Cell| around(cell).iter().filter(|x| shape.contains_key(x)).count() == 1;
    let on_template = || {
        let (template, (high, wide)) = (board(&rules["template"]), size(&rules["template"]));
        iproduct!(&images, 0..high, 0..wide).any(|(image, down, right)| {
            let placed = image.keys().map(|&x| plus(x, (down, right))).collect_vec();
            placed.iter().all(|x| template.contains_key(x))
                && template.iter().all(|(x, &wish)| wish == '?' || placed.contains(x))
        })
    };
    shape.len() == number(&rules["cells"])
        && (rules["pairs"].is_null() || rules["pairs"] == pairs(shape).len())
        && is_symmetric
        && (rules["box"].is_null() || fits(height, width) || fits(width, height))
        && (rules["no_holes"] == false || !has_hole())
        && (rules["no_tips"] == false || !shape.keys().any(is_tip))
        && (rules["template"].is_null() || on_template())
}

pub fn shapes(rules: &Value) -> Option<Vec<&'static Board>> {
    let all = SHAPES.get(number(&rules["cells"]))?.iter();
    let has_pairs =
        |shape: &&Board| rules["pairs"].is_null() || rules["pairs"] == pairs(shape).len();
    Some(all.filter(has_pairs).filter(|shape| meets(rules, shape)).collect())
}

pub fn truth(kind: &str, problem: &Value, proved: &Proved) -> Option<bool> {
    Some(match kind {
        "max-pairs" => {
            let all = shapes(problem)?.into_iter().map(|shape| pairs(shape).len()).collect_vec();
            fits_best(proved, "can have ", all.iter().copied().max(), |x| all.contains(&x))
        }
        "repair" => {
            let (old, (height, width)) = (board(&problem["shape"]), size(&problem["shape"]));
            let good = SHAPES.get(old.len())?.iter().filter(|x| problem["pairs"] == pairs(x).len());
            let moved = |(new, down, right): (Board, i32, i32)| {
                new.keys().filter(|&&x| !old.contains_key(&plus(x, (down, right)))).count()
            };
            let all: BTreeSet<_> =
                iproduct!(good.flat_map(images), -9..height, -9..width).map(moved).collect();
            fits_best(proved, "Moving ", all.first().copied(), |x| all.contains(&x))
        }
        _ => fits_count(proved, shapes(problem)?.len()),
    })
}
