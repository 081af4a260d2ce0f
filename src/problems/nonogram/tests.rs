//! Nonogram searches and their checker, against trying every picture.

use std::collections::BTreeSet;
use std::time::Duration;

use fastrand::Rng;
use gridproof_check::grid::{Cell, Size};
use gridproof_check::verdict::Verdict;
use itertools::Itertools;

use super::formats::{Appearance, Entry};
use super::grade::{Grade, ways_to_place};
use super::logic::KnownCells;
use super::questions::{Check, Generate, Light, Make, Nonogram, Repair};
use super::rules::{Clue, Colours};
use super::search::grid::Grid;
use super::ways::ways;
use super::*;
use crate::base::light::{forced_clues, matched_clues};
use crate::base::watch::{Limits, Stop, Watch};
use crate::engine::question::Question;
use crate::engine::solvers::Solver;
use crate::engine::solvers::testing::{all_solvers, context};
use crate::engine::testing::{Searched, answer_in, fingerprint, searched};

/// A check goes on to the open cells.
fn solved(problem: &Problem, solver: Solver) -> Searched<Problem> {
    searched(problem, solver, |context| match problem {
        Problem::Check { puzzle, picture } => {
            search::check(puzzle, picture.as_ref(), 1, true, context)
        }
        Problem::Count { puzzle, picture } => {
            search::solutions(puzzle, picture.as_ref(), None, context)
        }
        Problem::Repair(problem) => repair::search(problem, Duration::from_secs(600), context),
        Problem::Generate(_) => panic!("a generator has no single search"),
    })
}

fn picture(rows: &str) -> Pixels {
    Pixels::try_from(rows.split('/').map(String::from).collect_vec()).unwrap()
}

fn random_picture(rng: &mut Rng, size: Size, colours: u8) -> Pixels {
    let sparseness = rng.u8(2..=4);
    let colour = |_| if rng.u8(..sparseness) == 0 { rng.u8(1..colours) } else { 0 };
    Pixels { size, colours: (0..size.area()).map(colour).collect() }
}

fn small_size(rng: &mut Rng, most: usize) -> Size {
    Size { height: rng.usize(1..=most).max(rng.usize(1..=most)), width: rng.usize(2..=most) }
}

fn fillings(length: usize, colours: usize) -> impl Iterator<Item = Vec<Colour>> {
    std::iter::repeat_n(0..colours as Colour, length).multi_cartesian_product()
}

fn brute_force(puzzle: &Puzzle) -> Vec<Pixels> {
    let all = fillings(puzzle.size().width, puzzle.colours()).collect_vec();
    let rows = puzzle
        .rows
        .iter()
        .map(|clue| all.iter().filter(|row| Clue::of(row.to_vec()) == *clue).collect_vec());
    let pictures =
        rows.multi_cartesian_product().map(|rows| rows.into_iter().flatten().copied().collect());
    pictures
        .map(|colours| Pixels { size: puzzle.size(), colours })
        .filter(|picture| puzzle.fault(picture).is_none())
        .collect()
}

/// Often with two clues swapped, so that there may be no solution, or with a given cell.
fn random_puzzle(rng: &mut Rng, most: usize) -> Puzzle {
    let (size, colours) = (small_size(rng, most), rng.u8(2..=3).min(rng.u8(2..=4)));
    let mut puzzle = Puzzle::of(&random_picture(rng, size, colours), []);
    match rng.u8(..6) {
        0 | 1 => puzzle.columns.swap(0, size.width - 1),
        2 => puzzle.given.push((Cell::new(0, 0), rng.u8(..colours))),
        _ => {}
    }
    puzzle
}

#[test]
fn both_line_solvers_find_what_trying_every_filling_does() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1500 {
        let (length, colours) = (rng.usize(1..=7), rng.u8(2..=3));
        let clue = Clue::of(std::iter::repeat_with(|| rng.u8(..colours)).take(length));
        let may = (0..length)
            .map(|_| rng.u64(..1 << colours) | rng.u64(..1 << colours) | rng.u64(..2))
            .collect_vec();
        let fits = |filling: &Vec<Colour>| {
            Clue::of(filling.clone()) == clue
                && filling.iter().zip(&may).all(|(colour, may)| may >> colour & 1 == 1)
        };
        let union = |all: Vec<Colours>, line: Vec<Colours>| {
            all.iter().zip(line).map(|(old, new)| old | new).collect()
        };
        let expected = fillings(length, colours.into())
            .filter(fits)
            .map(|filling| filling.iter().map(|colour| 1 << colour).collect())
            .reduce(union);
        assert_eq!(ways(&clue, &may).map(|ways| ways.colours), expected, "{clue} on {may:?}");
    }
    // The fast one is compared with the plain one, at lengths around each width of its sets.
    for length in [1, 2, 9, 62, 63, 64, 65, 127, 128, 255, 256, 600, 1000].repeat(12) {
        let (colours, longest) = (rng.u8(2..=4), rng.usize(1..=length));
        let runs = std::iter::repeat_with(|| vec![rng.u8(..colours); rng.usize(1..=longest)]);
        let line = Pixels {
            size: Size { height: 1, width: length },
            colours: runs.flatten().take(length).collect(),
        };
        let puzzle = Puzzle::of(&line, []);
        let watch = Watch::new();
        let mut grid = Grid::new(&puzzle, &watch);
        for square in (0..length / 3).map(|_| rng.usize(..length)).collect_vec() {
            let is_true = rng.usize(..length) > 0;
            grid.restrict(square, rng.u64(..) | u64::from(is_true) << line.colours[square]);
        }
        let expected = ways(&puzzle.rows[0], &grid.may).map(|ways| ways.colours);
        assert_eq!(grid.apply(0).then(|| grid.may.clone()), expected, "{}", puzzle.rows[0]);
    }
}

#[test]
fn every_engine_checks_and_counts_as_brute_force_does() {
    let mut rng = Rng::with_seed(2);
    let mut met = BTreeSet::new();
    for solver in all_solvers().cycle().take(600) {
        let puzzle = random_puzzle(&mut rng, if solver == Solver::Ilp { 4 } else { 5 });
        let solutions = brute_force(&puzzle);
        let picture = solutions.first().cloned().filter(|_| rng.bool());
        let expected = [Verdict::None, Verdict::Unique, Verdict::Multiple][solutions.len().min(2)];
        let check = Problem::Check { puzzle: puzzle.clone(), picture: picture.clone() };
        let checked = solved(&check, solver);
        assert_eq!(checked.proved.verdict, expected, "{puzzle:?}");
        if let Answer::OpenCells { pictures, .. } = &checked.answer {
            assert_eq!(verify::differences(pictures), verify::differences(&solutions));
        }
        let counted = solved(&Problem::Count { puzzle, picture }, solver).proved.verdict;
        assert_eq!(
            counted,
            if solutions.is_empty() { expected } else { Verdict::Counted(solutions.len()) }
        );
        met.insert(expected.name());
    }
    assert_eq!(met.len(), 3);
}

#[test]
fn probing_and_beliefs_agree_with_the_whole_model_on_larger_puzzles() {
    let (mut rng, mut probes) = (Rng::with_seed(3), 0);
    for round in 0..120 {
        let mut puzzle =
            Puzzle::of(&random_picture(&mut rng, Size { height: 8, width: 8 }, 2 + round % 2), []);
        puzzle.rows.swap(0, usize::from(round % 5 == 0));
        let problem = Problem::Count { puzzle, picture: None };
        let auto = solved(&problem, Solver::Auto);
        if let Answer::Solutions { no_more: Some(NoMore::Reasoned(reasoning)), .. } = &auto.answer {
            probes += reasoning.probes.len();
        }
        assert_eq!(auto.proved.verdict, solved(&problem, Solver::Varisat).proved.verdict);
    }
    assert!(probes > 100, "only {probes} probes");
}

fn is_good(repair: &RepairProblem, edits: &Edits) -> bool {
    let puzzle = repair.after(edits).0;
    let mut known = KnownCells::new(&puzzle, None);
    known.settle(&Limits::none()).unwrap();
    known.is_complete() || (!repair.line_logic && brute_force(&puzzle).len() == 1)
}

#[test]
fn repairs_are_as_small_as_brute_force_finds() {
    let (mut rng, mut met) = (Rng::with_seed(4), BTreeSet::new());
    for round in 0..300 {
        let (size, colours) =
            (Size { height: rng.usize(3..=4), width: 4 }, 2 + u8::from(round % 5 == 0));
        let locks = if round % 3 == 0 { size.area() - 2 } else { 1 };
        let repair = RepairProblem {
            picture: random_picture(&mut rng, size, colours),
            colours,
            given: size.cells().filter(|_| rng.u8(..20) == 0).collect(),
            locked: rng.choose_multiple(size.cells(), locks).into_iter().collect(),
            reveal: rng.bool(),
            line_logic: rng.bool(),
        };
        let edits =
            size.cells().filter(|&cell| repair.may_edit(cell)).cartesian_product(0..colours);
        let edits =
            edits.filter(|&(cell, colour)| (colour == repair.picture.get(cell)) == repair.reveal);
        let least = edits
            .powerset()
            .find(|edits| edits.iter().map(|edit| edit.0).all_unique() && is_good(&repair, edits));
        let expected = least.map_or(Verdict::None, |edits| Verdict::Optimal(edits.len()));
        assert_eq!(
            solved(&Problem::Repair(repair.clone()), Solver::Auto).proved.verdict,
            expected,
            "{repair:?}"
        );
        met.insert(format!("{expected:?}"));
    }
    assert!(met.len() >= 4 && met.contains("None"), "{met:?}");
}

#[test]
fn generated_puzzles_have_their_grade() {
    for grade in [Grade::Line, Grade::Lookahead] {
        let generate = Generate { size: Size { height: 5, width: 6 }, density: 0.44, grade };
        let report = generate.answer(3, &context(Solver::Auto, 1)).unwrap().into_report();
        let Answer::Generated(made) = answer_in::<Problem>(report) else { panic!("none made") };
        for puzzle in made.iter().map(|(picture, _)| Puzzle::of(picture, [])) {
            let mut known = KnownCells::new(&puzzle, None);
            known.settle(&Limits::none()).unwrap();
            assert_eq!(
                (brute_force(&puzzle).len(), known.is_complete()),
                (1, grade == Grade::Line)
            );
        }
    }
}

#[test]
fn a_clue_too_long_for_32_bits_is_measured_exactly() {
    let clue = Clue::try_from(format!("{0} {0}", u32::MAX)).unwrap();
    assert_eq!(clue.span(), (1 << 33) - 1);
    assert!(ways(&clue, &[3; 4]).is_none());
}

#[test]
fn the_ways_to_place_a_clue_are_counted_exactly() {
    for (line, colours) in [("#....", 2), ("###.#", 2), ("#.#..", 2), ("#a.a..", 3), (".....", 2)] {
        let puzzle = Puzzle::of(&picture(line), []);
        let exist = fillings(line.len(), colours)
            .filter(|filling| Clue::of(filling.clone()) == puzzle.rows[0])
            .count();
        assert_eq!(ways_to_place(&puzzle, 0), exist.into(), "{line}");
    }
    let long = Puzzle::of(&picture(&("#.".repeat(100) + &".".repeat(99))), []);
    assert_eq!(
        ways_to_place(&long, 0).to_string(),
        "90548514656103281165404177077484163874504589675413336841320"
    );
}

#[test]
fn clues_light_as_trying_every_choice_says() {
    let digits = |lit: Vec<bool>| lit.into_iter().map(u8::from).join("");
    assert_eq!(digits(matched_clues(&[1, 2, 5, 2, 1], &[1, 2, 3, 2])), "11010");
    assert_eq!(digits(matched_clues(&[2, 2], &[2])), "10");
    let mut rng = Rng::with_seed(5);
    for _ in 0..2000 {
        let [clues, runs] =
            [0; 2].map(|_| (0..rng.usize(..7)).map(|_| rng.usize(1..=3)).collect_vec());
        let is_matched = |chosen: &Vec<usize>| {
            let mut runs = runs.iter();
            chosen.iter().all(|&clue| runs.any(|run| *run == clues[clue]))
        };
        let best = (0..clues.len())
            .powerset()
            .filter(is_matched)
            .min_by_key(|chosen| (clues.len() - chosen.len(), chosen.clone()));
        assert_eq!(
            Some(matched_clues(&clues, &runs).into_iter().positions(|is_lit| is_lit).collect()),
            best,
            "{clues:?} {runs:?}"
        );
    }
    let cells = |line: &str| {
        line.chars().map(|symbol| (symbol != '?').then_some(symbol == '#')).collect_vec()
    };
    assert_eq!(forced_clues(&[1, 1], &cells("??#??")).map(digits).as_deref(), Some("00"));
    assert_eq!(forced_clues(&[1, 1], &cells("?.#.")).map(digits).as_deref(), Some("01"));
    assert_eq!(forced_clues(&[usize::MAX, 1], &cells("##")), None);
}

/// A mutant with a bad patch also needs a new proof, so mutants alone cannot show this.
#[test]
fn an_ambiguous_patch_that_is_accepted_leaves_any_picture_with_it_in_doubt() {
    let (mut rng, mut accepted, size) = (Rng::with_seed(7), 0, Size { height: 4, width: 4 });
    for _ in 0..24_000 {
        let (colours, line_logic) = (rng.u8(2..=3), rng.bool());
        let drawn = random_picture(&mut rng, size, colours);
        let [rows, columns] = [(); 2].map(|()| rng.choose_multiple(0..4, 2));
        let corners =
            rows.iter().cartesian_product(&columns).map(|(&row, &column)| Cell::new(row, column));
        let doubtful = corners.filter(|_| rng.u8(..20) > 0).collect_vec();
        let mut picture = random_picture(&mut rng, size, colours);
        let mut patch = AmbiguousPatch(Vec::new());
        for cell in patches::stretches(size, &doubtful).concat().into_iter().unique() {
            let (shown, is_doubtful) = (drawn.get(cell), doubtful.contains(&cell));
            if rng.u8(..20) > 0 {
                let other = (shown + rng.u8(1..colours)) % colours;
                patch.0.push((cell, shown, Colours::from(is_doubtful) << other));
                picture.set(cell, shown);
            }
        }
        if patch.is_ambiguous(size, line_logic, &Limits::none()).unwrap() {
            let (given, locked) = Default::default();
            let repair =
                RepairProblem { picture, colours, given, locked, reveal: false, line_logic };
            assert!(!is_good(&repair, &vec![]), "{patch:?} in {repair:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 20, "only {accepted} ambiguous patches were accepted");
}

#[test]
fn false_claims_are_rejected_for_the_right_reason() {
    let (one, other) = (picture("#../.#./..."), picture(".#./#../..."));
    let puzzle = Puzzle::of(&one, []);
    let problem = Problem::Check { puzzle: puzzle.clone(), picture: None };
    let honest = solved(&Problem::Count { puzzle: puzzle.clone(), picture: None }, Solver::Auto);
    let Answer::Solutions { no_more: Some(NoMore::Reasoned(proved)), .. } = honest.answer.clone()
    else {
        panic!("no proof")
    };
    let reject = |reason, pictures: &[&Pixels], no_more| {
        let answer =
            Answer::Solutions { pictures: pictures.iter().copied().cloned().collect(), no_more };
        honest.assert_rejects(&problem, &answer, reason);
    };
    let probing =
        |probe| Some(NoMore::Reasoned(Reasoning { probes: vec![probe], ..Reasoning::by_lines() }));
    reject(".lrat: ", &[&one], Some(NoMore::Reasoned(proved.clone())));
    reject("leaves cells open", &[&one], Some(NoMore::Reasoned(Reasoning::by_lines())));
    reject(
        "leads to no contradiction",
        &[&one],
        probing(Probe(Cell::new(0, 0), 0, vec![0, 3, 1, 4, 99])),
    );
    reject("off the grid", &[&one], probing(Probe(Cell::new(0, 3), 0, vec![])));
    reject("like an earlier one", &[&one, &one], None);
    reject("column 1 shows 2", &[&one, &picture("#../#../...")], None);
    reject("the clues are for 3x3", &[&picture("#./.#")], None);
    reject(
        "does not apply",
        &[],
        Some(NoMore::Argument(Argument::TooLong { line: 0, needs: 4, has: 3 })),
    );
    reject(
        "leaves cells open",
        &[],
        Some(NoMore::Clash { lines: vec![0, 3], reasoning: Reasoning::by_lines() }),
    );
    reject(
        "not a list of the puzzle's",
        &[],
        Some(NoMore::Clash { lines: vec![6], reasoning: Reasoning::by_lines() }),
    );
    honest.assert_rejects(&problem, &Answer::Mismatch, "the picture fits");
    // Line logic fixes every cell here, but that shows no solution to be missing.
    let full = Problem::Check { puzzle: Puzzle::of(&picture("#"), []), picture: None };
    let none = Answer::Solutions {
        pictures: vec![],
        no_more: Some(NoMore::Reasoned(Reasoning::by_lines())),
    };
    honest.assert_rejects(&full, &none, "has no proof");
    let wider = Problem::Check { puzzle: Puzzle::of(&picture("#../.#./..#"), []), picture: None };
    let pictures = vec![picture("#../.#./..#"), picture(".#./#../..#")];
    honest.assert_rejects(&wider, &Answer::OpenCells { pictures, no_others: proved }, ".lrat: ");

    let (given, locked) = (BTreeSet::new(), [Cell::new(2, 2)].into());
    let problem = Problem::Repair(RepairProblem {
        picture: other,
        colours: 2,
        given,
        locked,
        reveal: false,
        line_logic: false,
    });
    let honest = solved(&problem, Solver::Auto);
    let Answer::Repaired { edits, unique, lower_bounds: Some(lower_bounds) } =
        honest.answer.clone()
    else {
        panic!("no repair")
    };
    let reject = |reason, edits: &[(Cell, Colour)], lower_bounds: &[LowerBound]| {
        let answer = Answer::Repaired {
            edits: edits.to_vec(),
            unique: unique.clone(),
            lower_bounds: Some(lower_bounds.to_vec()),
        };
        honest.assert_rejects(&problem, &answer, reason);
    };
    let two = [(Cell::new(0, 0), 1), (Cell::new(1, 1), 1)];
    reject("leaves cells open", &[], &[]);
    reject("is locked", &[(Cell::new(2, 2), 1)], &lower_bounds);
    reject("cannot be given colour 2", &[(Cell::new(0, 0), 2)], &lower_bounds);
    reject("edited twice", &[edits[0], edits[0]], &lower_bounds);
    reject("lower bounds on edits add up to 1", &two, &lower_bounds);
    reject("share a cell", &two, &[lower_bounds[0].clone(), lower_bounds[0].clone()]);
    reject(".lrat: ", &two, &[LowerBound { edits: 2, ..lower_bounds[0].clone() }]);
    for damage in [
        |patch: &mut AmbiguousPatch| patch.0[0].2 = 0,
        |patch: &mut AmbiguousPatch| _ = patch.0.pop(),
    ] {
        let mut bound = lower_bounds[0].clone();
        damage(&mut bound.patches[0]);
        reject("said to be ambiguous is not", &edits, &[bound]);
    }
}

#[test]
fn the_marked_clues_alone_have_no_solution_on_every_engine() {
    let (mut rng, mut met) = (Rng::with_seed(8), BTreeSet::new());
    for solver in all_solvers().cycle().take(400) {
        let (size, colours) = (Size { height: 3, width: 3 }, 2);
        let mut puzzle = Puzzle::of(&random_picture(&mut rng, size, colours), []);
        match rng.u8(..8) {
            0 => puzzle.rows[1] = Clue::of([1, 1, 0, 1]),
            1 => puzzle.rows[1] = Clue::of([1]),
            2 => puzzle.given = vec![(Cell::new(1, 1), 0), (Cell::new(1, 1), 1)],
            3 => puzzle.given = vec![(Cell::new(1, 1), rng.u8(..colours))],
            _ => puzzle.columns.swap(0, 1),
        }
        let check =
            Check::new(Nonogram::of(Entry::new(puzzle.clone(), Appearance::black_on_white())));
        let checked = check.answer(1, &context(solver, 1)).unwrap().answer.unwrap();
        assert_eq!(checked.value().cause.is_some(), checked.proved().verdict == Verdict::None);
        let Some(cause) = &checked.value().cause else { continue };
        met.insert(cause.meaning.split('.').next().map(String::from));
        if cause.cells.is_empty() {
            assert!(
                matches!(arguments::argument(&puzzle), Some(Argument::Totals { .. })),
                "{puzzle:?}"
            );
            continue;
        }
        let is_named = |line: &usize| cause.lines.contains(&rules::line_name(size, *line));
        let lines = puzzle.lines().filter(is_named).collect_vec();
        for colours in fillings(size.area(), puzzle.colours()) {
            let picture = Pixels { size, colours };
            let breaks_a_clue = lines.iter().any(|&line| picture.clue(line) != *puzzle.clue(line));
            let breaks_a_cell = puzzle
                .given
                .iter()
                .any(|&(cell, colour)| cause.cells.contains(&cell) && picture.get(cell) != colour);
            assert!(breaks_a_clue || breaks_a_cell, "{cause:?} in {puzzle:?} by {solver:?}");
        }
    }
    assert!(met.len() >= 3, "{met:?}");
}

#[test]
fn line_logic_on_a_large_grid_obeys_a_stop() {
    let picture = random_picture(&mut Rng::with_seed(9), Size { height: 300, width: 300 }, 2);
    let (puzzle, watch) = (Puzzle::of(&picture, []), Watch::new());
    watch.cancel();
    assert_eq!(Grid::new(&puzzle, &watch).settle(), Err(Stop::Cancelled));
}

#[test]
fn fields_that_a_program_sets_past_a_limit_are_refused() {
    fn assert_refused(question: impl Question, cause: &str) {
        let error = question.answer(1, &context(Solver::Auto, 1)).err().expect("an error");
        assert!(error.to_string().contains(cause), "{error}");
    }
    let (stairs, size) = ("P1 2 2 1 0 0 1", Size { height: 2, width: 2 });
    let locked = [Cell::new(2, 0)].into();
    assert_refused(
        Repair { locked, ..Repair::new(stairs.parse().unwrap()) },
        "outside the picture",
    );
    assert_refused(Generate { density: f64::NAN, ..Generate::new(size) }, "the density");
    assert_refused(Generate::new(Size { height: 0, width: 2 }), "at least 1");
    assert_refused(Light::new(vec![1; 1001], Vec::new()), "lengths");
    let mut make = Make::new(stairs.into());
    make.options.width = Some(usize::MAX);
    assert_refused(make.clone(), "a side is");
    (make.options.width, make.options.colours) = (None, Some(0));
    assert_refused(make, "colours");
}

/// Saved certificates depend on every clause. A change needs a new version beside the old one.
#[test]
fn the_encodings_never_change() {
    let picture = picture("#.a..#/.#.b#./a...../.##.a.");
    let puzzle = Puzzle::of(&picture, [Cell::new(0, 0)]);
    let (whole, mut settled) =
        (KnownCells::new(&puzzle, Some(&[0, 1, 2, 5, 6])), KnownCells::new(&puzzle, None));
    settled.settle(&Limits::none()).unwrap();
    let nonograms =
        [whole, settled].map(|known| encode::encode(&known, &Limits::none()).unwrap().0);
    let patch = AmbiguousPatch(vec![
        (Cell::new(0, 0), 1, 1),
        (Cell::new(0, 1), 1, 0),
        (Cell::new(1, 0), 0, 2),
    ]);
    let repairs = [false, true].map(|reveal| {
        let (given, locked) = Default::default();
        let repair = RepairProblem {
            picture: picture.clone(),
            colours: 4,
            given,
            locked,
            reveal,
            line_logic: false,
        };
        repair.encode(std::slice::from_ref(&patch), 1, &Limits::none()).unwrap().0
    });
    assert_eq!(fingerprint(nonograms.into_iter().chain(repairs)), "8a86d1eff29bbd38");
}

#[test]
fn thin_rings_are_repaired_along_their_outline_with_no_patience() {
    let size = Size { height: 40, width: 40 };
    let is_ink = |cell: Cell| {
        ((f64::from(cell.row) - 19.3).hypot(f64::from(cell.column) - 20.1) % 7.0 - 3.0).abs() < 0.55
    };
    let picture = Pixels { size, colours: size.cells().map(|cell| is_ink(cell).into()).collect() };
    let (given, locked) = Default::default();
    let problem =
        RepairProblem { picture, colours: 2, given, locked, reveal: false, line_logic: false };
    let search = |context: &_| repair::search(&problem, Duration::ZERO, context);
    let repaired = searched(&Problem::Repair(problem.clone()), Solver::Auto, search);
    let Answer::Repaired { edits, .. } = &repaired.answer else { panic!("there is no repair") };
    let specks = repair::outline::specks(&problem, edits).len();
    assert!(specks * 10 <= edits.len(), "{specks} of {}", edits.len());
    assert!((1..size.area() / 4).contains(&edits.len()), "{}", edits.len());
}
