//! Layouts under a designer's rules, against brute force. The rules are random, and many name a
//! symbol or a side.

use gridproof_check::grid::Turn;
use gridproof_check::rules::{Host, Objective, RuleFiles, Rules};

use super::super::judge::{Judge, measure_range};
use super::*;
use crate::engine::question::Exporting;
use crate::engine::rules::testing::Writer;
use crate::engine::solvers::{Reply, Start, solve};

on_each_lattice!(
    a_count_is_up_to_just_the_symmetries_that_the_rules_have,
    a_list_has_no_boards_alike_and_all_if_it_says_so,
    repairs_change_the_fewest_cells_that_meet_the_rules,
    what_is_named_as_a_clash_leaves_no_layout,
    the_best_layout_is_that_of_brute_force,
    designs_cover_every_orientation_of_every_shape,
    an_exported_model_has_just_the_good_layouts
);

/// The first names no symbol, the second one, and the third two.
const WORDS: [&str; 3] = [
    "define worth of c as count of (neighbours n of c where symbol of n = symbol of c)\n\
     define marked of c as worth of c > 0",
    "define marked of c as symbol of c = \"0\"\ndefine worth of c as if c is marked then 2 else 0",
    "define marked of c as symbol of c <> \"1\"\n\
     define worth of c as if symbol of c = \"0\" then 1 else -1",
];
/// Random rules are seldom kept by just some of the turns, or in need of lemmas.
const CHOSEN: [&str; 6] = [
    "first of cells is marked",
    "for some c in first of rows, worth of c > 0",
    "for every row r, for some c in r, c is marked",
    "the marked cells are connected",
    "symbol of first of cells <> symbol of last of cells",
    "symbol of first of cells = last of symbols",
];

fn random_files(rng: &mut Rng) -> RuleFiles {
    let mut text = rng.choice(WORDS).unwrap().to_owned();
    for number in 0..rng.usize(1..=2) {
        let body = match rng.bool() {
            true => rng.choice(CHOSEN).unwrap().to_owned(),
            false => Writer::new(rng).sentence(2),
        };
        text += &format!("\nrule \"{number}\" {body}");
    }
    RuleFiles::one("random", &text)
}

fn under(mut rules: LayoutRules, text: &str) -> LayoutRules {
    rules.set.rules = RuleFiles::one("mine", text);
    rules
}

fn good_layouts(rules: &LayoutRules) -> Vec<Board> {
    let numbered = NumberedRules::with_rules(rules, &Limits::none()).unwrap();
    let mut judge = Judge::new(&numbered, &Limits::none());
    let mut boards = brute_force(rules);
    boards.retain(|board| judge.allows(&numbered.numbers_of(board)).unwrap());
    boards
}

/// Boards that have a layout, with rules that mostly leave only some of them.
fn cases(lattice: Lattice, seed: u64) -> impl Iterator<Item = (LayoutRules, Solver)> {
    let mut rng = Rng::with_seed(seed);
    let case = move |solver| loop {
        let mut rules = random_rules(lattice, &mut rng);
        let is_symmetric = NumberedRules::new(&rules).graph.symmetries().len() > 1;
        let most_cells = if solver == Solver::Ilp { 6 } else { 10 };
        if rules.board.cells().count() > most_cells || !(is_symmetric || rng.u8(..20) == 0) {
            continue;
        }
        if rng.bool() {
            rules = with_random_demands(rules, &mut rng);
        }
        let balanced = brute_force(&rules).len();
        for _ in 0..balanced.min(4) {
            rules.set.rules = random_files(&mut rng);
            if (1..balanced).contains(&good_layouts(&rules).len()) || rng.u8(..12) == 0 {
                return (rules, solver);
            }
        }
    };
    all_solvers().cycle().map(case)
}

fn a_count_is_up_to_just_the_symmetries_that_the_rules_have(lattice: Lattice) {
    let (mut rng, mut fewer_turns) = (Rng::with_seed(10), 0);
    for (rules, solver) in cases(lattice, 11).take(60) {
        let named = Rules::read(&rules.set.rules, Host::Layout, None).unwrap().named_symbols;
        let is_kept = |symbol: &char| {
            rules.board.symbols().contains(symbol)
                || named.as_ref().is_none_or(|named| named.contains(symbol))
        };
        let form = |board: Board| {
            let met = board.given().map(|it| it.1).unique().filter(|it| !is_kept(it)).collect_vec();
            let number = |symbol| met.iter().position(|&other| other == symbol);
            board.renamed(|symbol| number(symbol).map_or(symbol, |at| char::from(b'a' + at as u8)))
        };
        let good = good_layouts(&rules);
        let mut turns: Vec<Turn> = lattice.turns().to_vec();
        turns.retain(|&turn| rules.board.turned(turn) == rules.board);
        let all = turns.len();
        turns.retain(|&turn| good.iter().all(|board| good.contains(&board.turned(turn))));
        let class = |board: &Board| turns.iter().map(|&turn| form(board.turned(turn))).min();
        let count = good.iter().map(class).unique().count();

        let proved = ask(&Problem::Count(rules.clone()), 1, solver).proved;
        let expected = if count == 0 { Verdict::None } else { Verdict::Counted(count) };
        assert_eq!(proved.verdict, expected, "{rules:?}");
        assert_eq!(proved.statement.contains("break a rule"), turns.len() < all, "{rules:?}");
        if rules.set.cover.is_none() {
            assert_eq!(count_by_tree(&rules, &mut rng).proved().statement, proved.statement);
            assert_eq!(count_by_sample(&rules, &mut rng), count, "{rules:?}");
        }
        fewer_turns += usize::from(turns.len() < all);
    }
    assert!(fewer_turns > 5, "only {fewer_turns} cases lost a turn");
}

fn a_list_has_no_boards_alike_and_all_if_it_says_so(lattice: Lattice) {
    for (rules, solver) in cases(lattice, 12).take(40) {
        let exist = good_layouts(&rules).iter().map(Board::canonical).unique().count();
        let Answer::Layouts(listing) = ask(&Problem::Find(rules.clone()), 4, solver).answer else {
            panic!("not a list");
        };
        assert!(listing.layouts.iter().map(|layout| layout.board.canonical()).all_unique());
        let found = (listing.layouts.len(), listing.no_more.is_some());
        assert_eq!(found, (exist.min(4), exist < 4), "{rules:?}");
    }
}

fn repairs_change_the_fewest_cells_that_meet_the_rules(lattice: Lattice) {
    let mut rng = Rng::with_seed(13);
    for (mut rules, solver) in cases(lattice, 13).take(24) {
        rules.set.cover = rules.set.cover.and(Some(CoverRule::Any));
        let good = good_layouts(&rules.keeping(&[]));
        for cell in rules.board.cells().collect_vec() {
            rules.board.set(cell, rng.choice(rules.set.alphabet()).unwrap());
        }
        let changes =
            |new: &Board| rules.board.given().filter(|&(cell, old)| new.get(cell) != old).count();
        let expected = good.iter().map(changes).min().map_or(Verdict::None, Verdict::Optimal);
        let repaired = ask(&Problem::Repair(rules.clone()), 1, solver);
        assert_eq!(repaired.proved.verdict, expected, "{rules:?}");
    }
}

fn what_is_named_as_a_clash_leaves_no_layout(lattice: Lattice) {
    let (mut rng, mut narrowed) = (Rng::with_seed(14), 0);
    for (mut rules, solver) in cases(lattice, 14).take(24) {
        let good = good_layouts(&rules);
        let Some(bad) = brute_force(&rules).into_iter().find(|it| !good.contains(it)) else {
            continue;
        };
        rules.board = LayoutRules { board: bad, ..rules.clone() }
            .keeping(&rng.choose_multiple(rules.board.cells(), 5))
            .board;
        let Answer::Layouts(listing) = ask(&Problem::Find(rules.clone()), 1, solver).answer else {
            panic!("not a list");
        };
        let (cells, in_force) = match listing.no_more {
            Some(NoMore::Clash { cells, rules, .. }) => (cells, rules),
            Some(NoMore::Broken { rule, cells }) => (cells, vec![rule]),
            _ => continue,
        };
        let text = &rules.set.rules.0[0].text;
        let is_dropped = |line: &&str| {
            (0..2).any(|rule| {
                !in_force.contains(&rule) && line.starts_with(&format!("rule \"{rule}"))
            })
        };
        let fewer =
            under(rules.keeping(&cells), &text.lines().filter(|it| !is_dropped(it)).join("\n"));
        assert_eq!(good_layouts(&fewer), [], "{rules:?}");
        narrowed += usize::from(cells.len() < 5 && in_force.len() == 1);
    }
    assert!(narrowed > 5, "only {narrowed} clashes were narrowed");
}

fn random_objective(rng: &mut Rng) -> Objective {
    let measure = match rng.usize(..3) {
        0 => "sum of (row_number of c * worth of c for every cell c)".into(),
        1 => "count of marked cells in first of rows".into(),
        _ => Writer::new(rng).number(2),
    };
    if rng.bool() { Objective::Minimize(measure) } else { Objective::Maximize(measure) }
}

fn best_of(boards: &[Board], set: &SetRules, objective: &Objective) -> Verdict {
    let value = |board: &Board| {
        let full = LayoutRules { board: board.clone(), set: set.clone() };
        measure_range(&full, objective, &Limits::none()).unwrap().unwrap().0
    };
    let values = boards.iter().map(value);
    let best = if objective.is_least() { values.min() } else { values.max() };
    best.map_or(Verdict::None, Verdict::optimal)
}

fn the_best_layout_is_that_of_brute_force(lattice: Lattice) {
    let mut rng = Rng::with_seed(15);
    for (among, solver) in cases(lattice, 15).take(32) {
        let objective = random_objective(&mut rng);
        let expected = best_of(&good_layouts(&among), &among.set, &objective);
        let problem = Problem::FindBest { among, objective };
        assert_eq!(ask(&problem, 1, solver).proved.verdict, expected, "{problem:?}");
    }
}

/// Each shape in every way that it can lie: trimmed, or on the cells of the template.
fn fixed_shapes(shape: &shape::ShapeRules) -> Vec<Board> {
    let Some(template) = &shape.template else {
        let free = shape::search::list(shape, None, &context(Solver::Auto, 1)).answer.shapes;
        return free.iter().flat_map(Board::images).unique().collect();
    };
    let placed = template.cells().combinations(shape.cells).map(|cells| {
        let mut board = Board::empty(shape.lattice, template.size());
        cells.into_iter().for_each(|cell| board.set(cell, BLANK));
        board
    });
    placed.filter(|board| shape.fault(board).is_none()).collect()
}

fn designs_cover_every_orientation_of_every_shape(lattice: Lattice) {
    let mut rng = Rng::with_seed(16);
    let (cells, times, template) = match lattice {
        Lattice::Square => (6, 2, "???/???/???"),
        Lattice::Hex => (4, 1, "hex:?.?.?./.?.?.?"),
        _ => (4, 1, "triangle:????/????"),
    };
    for round in 0..9 {
        let mut set = rules(&Board::of("#"), 2, times).set;
        set.rules = random_files(&mut rng);
        if round % 2 == 0 {
            set.rules.0[0].text += "\nrule \"wide\" count of first of rows > count of last of rows";
        }
        let template = (round % 3 == 2).then(|| Board::of(template));
        let shape =
            shape::ShapeRules { lattice, template, ..shape::ShapeRules::of(cells, set.pairs()) };
        let design = DesignRules { shape, set };
        let shapes = fixed_shapes(&design.shape);
        let good = shapes.iter().flat_map(|it| good_layouts(&design.rules_on(it))).collect_vec();
        let boards = good.iter().map(Board::canonical).unique().count();
        let filled = good.iter().map(|board| board.shape().canonical()).unique().count();

        let solver = [Solver::Auto, Solver::Varisat][round / 2 % 2];
        let statement = ask(&Problem::Design(design.clone()), 50, solver).proved.statement;
        let expected = if boards == 0 { "is no ".into() } else { format!(" exactly {boards} ") };
        assert!(statement.contains(&expected), "{statement} {design:?}");
        let expected = if filled == 0 { Verdict::None } else { Verdict::Counted(filled) };
        assert_eq!(ask(&Problem::Census(design.clone()), 1, solver).proved.verdict, expected);
        let objective = random_objective(&mut rng);
        let expected = best_of(&good, &design.set, &objective);
        let problem = Problem::DesignBest { among: design, objective };
        assert_eq!(ask(&problem, 1, solver).proved.verdict, expected, "{problem:?}");
    }
}

fn an_exported_model_has_just_the_good_layouts(lattice: Lattice) {
    for (mut rules, _) in cases(lattice, 17).take(12) {
        rules.set.cover = None;
        let wanted = Exporting { bound: None, breaks_symmetry: false, limits: Limits::none() };
        let Ok(exported) = export::export(&Problem::Find(rules.clone()), &wanted) else { continue };
        let numbered = NumberedRules::new(&rules);
        // Every model of a board begins with the same variables.
        let has = encode::encode(&numbered, &Limits::none()).unwrap().1.has.concat();
        let mut solutions = 0;
        let proof = solve(exported.model, Start::Anywhere, &context(Solver::Auto, 1), |solution| {
            solutions += 1;
            Reply::Exclude(vec![
                has.iter().filter(|it| solution.holds(**it)).map(|it| !*it).collect(),
            ])
        });
        assert!(proof.unwrap().is_some());
        assert_eq!(solutions, good_layouts(&rules).len(), "{rules:?}");
    }
}

const CORNER: &str = "rule \"corner\" symbol of first of cells = symbol of item(cells, 2)";

fn listing_in(searched: &Searched<Problem>) -> Listing {
    let Answer::Layouts(listing) = &searched.answer else { panic!("not a list") };
    listing.clone()
}

#[test]
fn false_lists_under_rules_are_rejected_for_the_right_reason() {
    let line = rules(&Board::of("##########"), 2, 3);
    let own = under(line.clone(), CORNER);
    let problem = Problem::Count(own.clone());
    let counted = ask(&problem, 1, Solver::Auto);
    assert!(counted.proved.statement.contains("no turn or mirroring"), "{:?}", counted.proved);
    let reject = |reason, forge: &dyn Fn(&mut Listing)| {
        let mut listing = listing_in(&counted);
        forge(&mut listing);
        counted.assert_rejects(&problem, &Answer::Layouts(listing), reason);
    };
    let first = own.board.cells().next().unwrap();
    reject(".lrat: ", &|list| drop(list.layouts.pop()));
    reject("breaks the rule \"corner\"", &|list| list.layouts[0].board = Board::of("0111100001"));
    reject("is like none that is listed", &|list| list.alike.extend(list.layouts.pop()));
    reject("do not break the rule", &|list| {
        list.no_more = Some(NoMore::Broken { rule: 0, cells: vec![first] })
    });
    reject("does not exist", &|list| {
        list.no_more = Some(NoMore::Broken { rule: 1, cells: vec![] })
    });
    reject("rules that exist, in order", &|list| {
        let Some(NoMore::Refuted(proof)) = list.no_more.take() else { panic!("not refuted") };
        list.no_more = Some(NoMore::Clash { cells: vec![], rules: vec![0, 0], proof });
    });
    reject("a lemma does not break", &|list| {
        list.lemmas.push(gridproof_check::rules::Lemma { rule: 0, path: vec![], values: vec![] })
    });
    counted.assert_rejects(
        &Problem::Count(line.clone()),
        &counted.answer,
        "is like an earlier one",
    );
    let mistaken = Problem::Check(under(line, "rule \"it\" every cel is marked"));
    counted.assert_rejects(&mistaken, &Answer::Balanced(false), "the rules have a mistake");
}

#[test]
fn a_false_optimum_is_rejected_for_the_right_reason() {
    let among = rules(&Board::of("##########"), 2, 3);
    let measure = "sum of (column_number of c for every cell c where symbol of c = \"0\")";
    let problem =
        Problem::FindBest { among: among.clone(), objective: Objective::Minimize(measure.into()) };
    let best = ask(&problem, 1, Solver::Auto);
    let Answer::Best { layout, value, bound: Some(bound) } = best.answer.clone() else {
        panic!("not proved")
    };
    let forged = |value, bound| Answer::Best { layout: layout.clone(), value, bound: Some(bound) };
    best.assert_rejects(&problem, &forged(value - 1, bound.clone()), "the layout's measure is");
    best.assert_rejects(
        &problem,
        &forged(value, Bound { value: value + 1, ..bound.clone() }),
        "the bound: ",
    );
    best.assert_rejects(
        &problem,
        &forged(value, Bound { value: 0, none_better: None }),
        "has no proof",
    );
    let some = Some(Answer::Layouts(Listing::of(vec![layout.clone()])).into());
    let beaten = Bound { value: value + 1, none_better: some };
    best.assert_rejects(&problem, &forged(value, beaten), "does not show that there is no layout");
    let most = Problem::FindBest { among, objective: Objective::Maximize(measure.into()) };
    best.assert_rejects(&most, &best.answer, "the bound: ");
}

#[test]
fn a_design_under_rules_needs_every_orientation_and_no_margin() {
    let set = under(rules(&Board::of("#"), 2, 2), CORNER).set;
    let design = DesignRules { shape: shape::ShapeRules::of(6, 6), set };
    let problem = Problem::Design(design);
    let all = ask(&problem, 50, Solver::Auto);
    let Answer::ByShape { shapes, mut layouts } = all.answer.clone() else { panic!("not all") };
    let mut board = layouts.iter().find_map(|it| it.layouts.first()).unwrap().board.rows();
    layouts.pop();
    all.assert_rejects(&problem, &Answer::ByShape { shapes, layouts }, "do not match up");
    board.insert(0, ".".repeat(board[0].len()));
    let moved = Listing::of(vec![Layout::new(Board::of(&board.join("/")), Vec::new())]);
    all.assert_rejects(&problem, &Answer::Layouts(moved), "margins of its own");
}

/// Saved certificates depend on every clause. A change needs a new version beside the old one.
#[test]
fn the_encodings_with_rules_never_change() {
    let text = "rule \"apart\" every cell has at most 1 neighbour with the same symbol\n\
                rule \"joined\" (cells c where symbol of c = \"2\") are connected";
    let models = ["0###/####/####", "hex:#.#.#.#./.#.1.#.#/#.#.#.#."].map(|board| {
        let mut rules = under(rules(&Board::of(board), 4, 2), text);
        rules.set = rules
            .set
            .beating(&Objective::Maximize("count of outer cells with symbol \"2\"".into()), 1);
        let numbered = NumberedRules::with_rules(&rules, &Limits::none()).unwrap();
        let repair = encode::encode_repair(&numbered, 2, &Limits::none());
        [encode::encode(&numbered, &Limits::none()).unwrap().0, repair.unwrap().0]
    });
    assert_eq!(fingerprint(models.into_iter().flatten()), "1a52dd2156a71d1a");
}
