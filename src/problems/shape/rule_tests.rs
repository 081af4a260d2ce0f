//! Shapes under a designer's rules, against brute force over every turn of every small shape.
//!
//! `RULES=N` tries N rules in each test.

use fastrand::Rng;
use gridproof_check::grid::{Board, Cell, Lattice, Size};
use gridproof_check::rules::{Evaluator, Host, Lemma, Objective, RuleFiles};
use gridproof_check::verdict::Verdict;
use itertools::{Itertools, iproduct};

use super::rules::free_template;
use super::tests::{ask, brute_force, placings, random_rules, shapes, shapes_by_tree, verdict_for};
use super::*;
use crate::base::watch::Limits;
use crate::engine::question::Exporting;
use crate::engine::rules::testing::Writer;
use crate::engine::solvers::testing::{all_solvers, context};
use crate::engine::solvers::{Solver, Start, solve_once};
use crate::engine::testing::fingerprint;

/// The words that random sentences are made of, in several meanings. Most name a side.
const WORDS: [&str; 6] = [
    "define marked of c as c is outer\ndefine worth of c as size of neighbours of c",
    "define marked of c as step(c, left) is inside\ndefine worth of c as size of ray(c, right)",
    "define marked of c as opposite of c is inside\ndefine worth of c as column_number of c",
    "define marked of c as c has at least 2 pairs\ndefine worth of c as width - row_number of c",
    "define marked of c as offset(c, 1, 1) is inside\ndefine worth of c as distance(c, last of cells)",
    "shape bit\n  #\ndefine marked of c as c is in bit\ndefine worth of c as size of copies of bit - height",
];

fn rounds(usual: usize) -> usize {
    std::env::var("RULES").map_or(usual, |number| number.parse().unwrap())
}

fn under(rules: ShapeRules, text: &str) -> ShapeRules {
    ShapeRules { rules: RuleFiles::one("test", text), ..rules }
}

fn random_text(rng: &mut Rng) -> String {
    let words = WORDS[rng.usize(..WORDS.len())];
    format!("{words}\nrule \"it\" {}", Writer::new(rng).sentence(2))
}

/// Each good shape, in each way of turning it that is good.
fn good_images(rules: &ShapeRules) -> Vec<Board> {
    let own = rules.own_rules().unwrap().unwrap();
    let plain = ShapeRules { rules: RuleFiles::default(), ..rules.clone() };
    let lying = brute_force(&plain).into_iter().flat_map(|shape| match &rules.template {
        Some(template) => placings(shape, template.size()),
        None => shape.images(),
    });
    let is_good = |image: &Board| {
        plain.fault(image).is_none() && own.fault(image, &Limits::none()).unwrap().is_none()
    };
    lying.unique().filter(is_good).collect()
}

/// Small problems whose rules some of the shapes obey and some do not.
fn telling_rules(seed: u64) -> impl Iterator<Item = (ShapeRules, Vec<Board>)> {
    let mut rng = Rng::with_seed(seed);
    let all =
        std::iter::repeat_with(move || under(random_rules(&mut rng, 6), &random_text(&mut rng)));
    all.filter_map(|rules| {
        let (good, all) = (good_images(&rules), good_images(&under(rules.clone(), "")));
        (!good.is_empty() && good.len() < all.len()).then_some((rules, good))
    })
}

#[test]
fn what_is_said_on_a_partly_filled_frame_holds_of_the_shape() {
    let (mut rng, limits, mut said) = (Rng::with_seed(1), Limits::none(), [0; 2]);
    for lattice in Lattice::ALL.into_iter().cycle().take(rounds(300)) {
        let text = random_text(&mut rng);
        let own = under(ShapeRules::default(), &text).own_rules().unwrap().unwrap();
        let shape = rng.choice(shapes(lattice, 6)).unwrap();
        let is_box = lattice.is_square() && rng.bool();
        let size = if is_box { shape.size() } else { Size { height: 6, width: 9 } };
        let placed = rng.choice(placings(shape, size)).unwrap();
        let frame = free_template(lattice, size, placed.cells().next().unwrap());
        let instance = own.on_frame(&frame, is_box, &limits).unwrap();
        let obeys = own.fault(&placed, &limits).unwrap().is_none();
        for unknown in [0, 2] {
            let known = |cell| (rng.u8(..8) >= unknown).then_some(placed.has(cell).into());
            let board = frame.cells().map(known).collect_vec();
            let Ok(Some(holds)) = Evaluator::new(&instance, &limits).holds(0, &board) else {
                continue;
            };
            assert_eq!(holds, obeys, "{text}\n{placed}\n{board:?}");
            said[usize::from(holds)] += 1;
        }
    }
    assert!(said.iter().all(|&times| times > 100), "{said:?}");
}

#[test]
fn counts_are_those_of_brute_force() {
    let (mut lemmas, mut set_aside) = (0, 0);
    let solvers = all_solvers().filter(|solver| *solver != Solver::Ilp).cycle();
    for ((rules, good), solver) in telling_rules(2).zip(solvers).take(rounds(40)) {
        let asked = ask(&Problem::Count(rules.clone()), 1, solver);
        let count = good.iter().map(Board::canonical).unique().count();
        assert_eq!(asked.proved.verdict, verdict_for(count), "{rules:?}");
        if let Answer::Shapes(Listing { no_more: Some(NoMore::Frames(frames)), .. }) = asked.answer
        {
            lemmas += frames.iter().map(|(_, proof)| proof.lemmas.len()).sum::<usize>();
            set_aside += frames.iter().map(|(_, proof)| proof.set_aside.len()).sum::<usize>();
        }
    }
    assert!(lemmas > 0 && set_aside > 0, "{lemmas} {set_aside}");
}

#[test]
fn a_search_tree_has_the_shapes_of_brute_force() {
    let mut rng = Rng::with_seed(8);
    for (rules, good) in telling_rules(8).filter(|it| it.0.template.is_none()).take(rounds(40)) {
        let expected = good.iter().map(Board::canonical).sorted().dedup().collect_vec();
        assert_eq!(shapes_by_tree(&rules, &mut rng), expected, "{rules:?}");
    }
}

#[test]
fn optima_are_those_of_brute_force() {
    let mut rng = Rng::with_seed(3);
    for (rules, good) in telling_rules(3).take(rounds(10)) {
        let measure = format!("sum of worths of cells - {}", Writer::new(&mut rng).number(1));
        let objective =
            if rng.bool() { Objective::Minimize(measure) } else { Objective::Maximize(measure) };
        let own = OwnRules::new(objective.read(&rules.rules, Host::Shape).unwrap()).unwrap();
        let values = good.iter().map(|shape| own.measure(shape, &Limits::none()).unwrap().unwrap());
        let best = if objective.is_least() { values.min() } else { values.max() };
        let problem = Problem::Optimize { shape: rules.clone(), objective };
        assert_eq!(
            ask(&problem, 1, Solver::Auto).proved.verdict,
            Verdict::optimal(best.unwrap()),
            "{problem:?}"
        );

        let rules = ShapeRules { pairs: None, ..rules };
        let most = good_images(&rules).iter().map(|shape| shape.pairs().count()).max().unwrap();
        let problem = Problem::MaxPairs(rules);
        assert_eq!(
            ask(&problem, 1, Solver::Auto).proved.verdict,
            Verdict::Optimal(most),
            "{problem:?}"
        );
    }
}

#[test]
fn repairs_move_as_few_cells_as_brute_force() {
    let mut rng = Rng::with_seed(4);
    let small = telling_rules(4).filter(|(rules, _)| rules.cells <= 4);
    for (ShapeRules { lattice, cells, rules, .. }, _) in small.take(rounds(12)) {
        let shape = rng.choice(shapes(lattice, cells)).unwrap();
        let shape = rng.choice(placings(shape, Size { height: 4, width: 8 })).unwrap();
        let pairs = rng.usize(cells - 1..=arguments::most_pairs(lattice, cells));
        let repair = Repair { shape: shape.clone(), pairs, rules };
        let shifts = iproduct!(-4..5, -8..9).filter(|&(a, b)| lattice.allows_shift(a, b));
        let kept = iproduct!(good_images(&repair.rules()), shifts).map(|(image, (down, right))| {
            shape.cells().filter(|cell| image.has(cell.step(down, right))).count()
        });
        let expected = kept.max().map_or(Verdict::None, |kept| Verdict::Optimal(cells - kept));
        let problem = Problem::Repair(repair);
        assert_eq!(ask(&problem, 1, Solver::Auto).proved.verdict, expected, "{problem:?}");
    }
}

#[test]
fn a_single_triangle_is_repaired_by_turning_it_over() {
    let rules = RuleFiles::one("test", "rule \"down\" width = 2");
    let problem = Problem::Repair(Repair { shape: Board::of("triangle:#"), pairs: 0, rules });
    assert_eq!(ask(&problem, 1, Solver::Auto).proved.verdict, Verdict::Optimal(1));
}

#[test]
fn an_exported_model_has_a_solution_exactly_when_a_shape_exists() {
    let (mut rng, mut solved) = (Rng::with_seed(5), [0; 2]);
    for _ in 0..rounds(60) {
        let rules = under(random_rules(&mut rng, 5), &random_text(&mut rng));
        let wanted = Exporting { bound: None, breaks_symmetry: true, limits: Limits::none() };
        let Ok(exported) = export::export(&Problem::Find(rules.clone()), &wanted) else { continue };
        let found = solve_once(exported.model, Start::Anywhere, &context(Solver::Auto, 1), |_| ());
        let exists = !good_images(&rules).is_empty();
        assert_eq!(found.unwrap().is_ok(), exists, "{rules:?}");
        solved[usize::from(exists)] += 1;
    }
    assert!(solved.iter().all(|&times| times > 5), "{solved:?}");
}

#[test]
fn false_evidence_about_rules_is_rejected_for_the_right_reason() {
    let hexagons = ShapeRules { lattice: Lattice::Hex, cells: 3, ..ShapeRules::default() };
    let rules =
        under(hexagons.clone(), "rule \"whole\" for every cell, opposite of the cell is inside");
    let problem = Problem::Count(rules);
    let asked = ask(&problem, 1, Solver::Auto);
    assert_eq!(asked.proved.verdict, Verdict::Counted(1));
    let Answer::Shapes(honest) = &asked.answer else { panic!("not a list") };
    let reject = |reason, forge: &dyn Fn(&Frame, &mut CutProof)| {
        let mut listing = honest.clone();
        let Some(NoMore::Frames(frames)) = &mut listing.no_more else { panic!("no frames") };
        frames.iter_mut().for_each(|(frame, proof)| forge(frame, proof));
        asked.assert_rejects(&problem, &Answer::Shapes(listing), reason);
    };
    reject(".lrat: ", &|_, proof| proof.set_aside.clear());
    reject("right number of cells", &|_, proof| proof.set_aside.push(Board::of("hex:#.#")));
    reject("right number of cells", &|_, proof| proof.set_aside.push(Board::of("###")));
    reject("set aside obeys the rules", &|frame, proof| {
        if frame.size.height == 1 {
            proof.set_aside.push(Board::of("hex:#.#.#"));
        }
    });
    reject("does not break the rule", &|_, proof| {
        proof.lemmas.push(Lemma { rule: 0, path: vec![0], values: vec![(0, 1)] })
    });
    let bent = Listing { shapes: vec![Board::of("hex:#.#./...#")], no_more: None };
    asked.assert_rejects(&problem, &Answer::Shapes(bent), "does not obey the rule \"whole\"");
    asked.assert_rejects(&Problem::Count(hexagons.clone()), &asked.answer, "and there are none");
    let with_clues = Problem::Count(under(hexagons, "clue depth"));
    asked.assert_rejects(&with_clues, &asked.answer, "cannot have clues or regions");
}

#[test]
fn a_proof_for_shapes_that_lie_flat_says_nothing_of_those_that_stand() {
    let tall = under(ShapeRules::of(3, 2), "rule \"tall\" height = 3");
    let flat = under(
        ShapeRules { template: Some(Board::of("???/???")), ..tall.clone() },
        "rule \"tall\" height = 3",
    );
    let asked = ask(&Problem::Count(flat), 1, Solver::Auto);
    assert_eq!(asked.proved.verdict, Verdict::None);
    asked.assert_rejects(&Problem::Count(tall), &asked.answer, "no proof for the bounding box 1x3");
}

#[test]
fn only_the_rules_that_clash_are_named() {
    let text = "rule \"tall\" height > width\nrule \"any\" width > 0\nrule \"flat\" height <= 2";
    let problem = Problem::Find(under(ShapeRules::of(5, 4), text));
    let named = cause::NoShape::of(&problem, &context(Solver::Auto, 1)).rules;
    assert_eq!(named.unwrap(), ["tall", "flat"]);
}

/// Saved certificates depend on every clause. A change needs a new version beside the old one.
#[test]
fn the_encoding_never_changes() {
    let text = "rule \"lists\" size of pairs + size of edges + size of corners > size of stretches of 3\n\
        rule \"lines\" for every line, size of the line <= 3\n\
        rule \"rays\" for every cell c, size of ray(c, right) < size of surroundings of c\n\
        rule \"extent\" width + height >= column_number of last of cells + row_number of first of cells\n\
        rule \"rest\" for some cell c, opposite of c is inside and distance(c, first of cells) = 1";
    let (mut models, limits) = (Vec::new(), Limits::none());
    for lattice in Lattice::ALL {
        let rules = under(ShapeRules { lattice, ..ShapeRules::of(4, 3) }, text);
        let own = rules.own_rules().unwrap().unwrap();
        let shape = Board::of_cells(lattice, lattice.neighbours(Cell::new(0, 0)).take(2));
        let repair = Repair { shape, pairs: 1, rules: RuleFiles::default() };
        let in_frames = frame::frames(&rules).map(|frame| encode::encode(&rules, &frame));
        for (mut model, variables) in
            in_frames.chain([repair.encode(1, &limits)]).map(Result::unwrap)
        {
            own.encode(&variables, &mut model, &limits).unwrap();
            models.push(model);
        }
    }
    assert_eq!(fingerprint(models), "e4b21ca647928d11");
}
