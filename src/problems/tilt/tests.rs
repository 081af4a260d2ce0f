//! The rules of a tilt, the rating, and the placement model against the plain rules.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridproof_check::grid::{Board, Cell, Lattice, Size};
use gridproof_check::proof::moves::{Lengths, Moves};
use gridproof_check::verdict::Verdict;
use itertools::Itertools;

use super::analysis::{Analysis, Rating};
use super::encode::PlacementModel;
use super::fast::FastMoves;
use super::figures::combinations;
use super::moves::TiltMoves;
use super::placement::FREE;
use super::questions::{Direction, Generate, Play, Solve, StuckReason, StuckSkiddies};
use super::rules::count_of;
use super::symmetry::LevelSymmetry;
use super::*;
use crate::base::watch::Watch;
use crate::engine::question::{Question, Settings};
use crate::engine::solvers;
use crate::engine::solvers::testing::context;
use crate::engine::solvers::{Attempt, Reply, Solver, Start};
use crate::engine::testing::{Searched, fingerprint, searched};

fn solved(level: &Board) -> Searched<Problem> {
    searched(&Problem::Solve(level.clone()), Solver::Auto, |context| {
        let solution = Analysis::of(level, &context.watch).unwrap().evidence(context).unwrap();
        Attempt { answer: Answer::Solved(solution), stop: None }
    })
}

fn clashing(rules: &PlacementRules) -> Searched<Problem> {
    searched(&Problem::Generate(rules.clone()), Solver::Auto, |context| {
        let answer = clash::search(&PlacementModel::new(rules), context).unwrap().unwrap();
        Attempt { answer, stop: None }
    })
}

fn rating(level: &Board) -> Rating {
    Analysis::of(level, &Watch::new()).unwrap().rating(level, &Watch::new()).unwrap()
}

const SYMMETRIES: [LevelSymmetry; 5] = [
    LevelSymmetry::None,
    LevelSymmetry::Linear,
    LevelSymmetry::Diagonal,
    LevelSymmetry::Rotated,
    LevelSymmetry::Translated,
];

#[test]
fn each_kind_of_object_moves_by_its_rule() {
    for (row, after) in [
        ("#r.i..#", "....ri."),
        ("#r.o..R", "...r..."),
        ("#r...oR", ".....r."),
        ("#r.c..#", "...rc.."),
        ("#rc.c.#", "..rcc.."),
        ("#r.cc.#", "..rcc.."),
        ("#i.c..#", "..ic..."),
        ("#r..c.R", "....rc."),
        ("#ry.r.R", "...ry.."),
        ("#y.r.rR", "...y..."),
        ("#..r.iR", "....ri."),
        ("#..r..Y", ".....r."),
    ] {
        let level = Board::of(&format!("#######/{row}/#######"));
        let rules = TiltMoves::new(&level, false);
        assert_eq!(rules.things(&rules.tilted(&rules.start(), (0, 1))).rows()[1], after, "{row}");
    }
}

fn random_level(rng: &mut Rng) -> Board {
    let size = Size { height: rng.usize(4..=5), width: rng.usize(4..=6) };
    let mut level = Board::filled(size, '.');
    for cell in size.cells() {
        level.set(
            cell,
            rng.choice(if size.is_on_rim(Lattice::Square, cell) {
                &b"####RRY"[..]
            } else {
                b"..........#rrryioc"
            })
            .map(|&letter| letter.into())
            .unwrap(),
        );
    }
    if rules::fault(&level).is_none() { level } else { random_level(rng) }
}

#[test]
fn the_search_agrees_with_trying_every_tilt_by_the_plain_rules() {
    let (mut rng, mut ratings) = (Rng::with_seed(1), BTreeSet::new());
    for _ in 0..1500 {
        let level = random_level(&mut rng);
        let (plain, fast) = (TiltMoves::new(&level, true), FastMoves::new(&level, true));
        let (mut layer, mut seen, mut least) = (vec![plain.start()], BTreeSet::new(), None);
        for moves in 0..60 {
            least = least.or(layer.iter().any(|state| plain.is_won(state)).then_some(moves));
            for state in
                std::mem::take(&mut layer).into_iter().filter(|state| seen.insert(state.clone()))
            {
                let (before, mut theirs) = (layer.len(), Vec::new());
                plain.moves(&state, &mut |next| layer.push(next.to_vec()));
                fast.moves(&state, &mut |next| theirs.push(next.to_vec()));
                assert_eq!(layer[before..], theirs, "{level:?}");
            }
        }
        let verdict = solved(&level).proved.verdict;
        assert_eq!(verdict, least.map_or(Verdict::None, Verdict::Optimal), "{level:?}");
        ratings.insert(rating(&level).stars);
    }
    assert!(ratings.len() >= 5, "{ratings:?}");
}

#[test]
fn the_example_has_its_figures_and_a_useless_pit_costs_two_stars() {
    let level = Board::of("#####/#r.r#/#...#/#R###");
    let analysis = Analysis::of(&level, &Watch::new()).unwrap();
    let solutions = analysis.perfect.solutions(&Watch::new()).unwrap();
    assert_eq!(solutions[0], [Direction::Left, Direction::Down]);
    assert_eq!(
        (analysis.any.states(), analysis.any.most_parents(), combinations(&level)),
        (10, 4, 22_u8.into())
    );
    assert_eq!(rating(&level), Rating { stars: 5, lost_star: None });
    let lost_star = Some("the pit at (3,4) makes no difference to the perfect solutions".into());
    assert_eq!(rating(&Board::of("#####/#r.r#/#..o#/#R###")), Rating { stars: 3, lost_star });
}

fn rules_for(drawing: Board) -> PlacementRules {
    let numbers = vec![('r', 2), ('y', 0), ('R', 1), ('Y', 0), ('i', 0), ('c', 0), ('o', 0)];
    let lengths = Lengths { least: 0, most: None };
    PlacementRules {
        drawing,
        numbers,
        most_blocks: 2,
        mixed_goals: false,
        symmetry: LevelSymmetry::None,
        colour_swap: false,
        lengths,
    }
}

#[test]
fn the_model_allows_exactly_the_placements_that_the_rules_do() {
    let (mut rng, mut allowed) = (Rng::with_seed(2), 0);
    for round in 0..120 {
        let symmetry = SYMMETRIES[round % 5];
        let size = Size {
            height: 5,
            width: if symmetry == LevelSymmetry::Diagonal { 5 } else { rng.usize(4..=6) },
        };
        let (colour_swap, mixed_goals) = (rng.bool(), rng.bool());
        let mut wanted = PlacementRules {
            symmetry,
            colour_swap,
            mixed_goals,
            most_blocks: rng.usize(..5),
            ..rules_for(Board::filled(size, FREE))
        };
        // A symmetric level with few objects, of which some cells are then freed.
        let mut level = wanted.drawing.clone();
        for cell in size.cells() {
            let letters = wanted.letters(cell);
            level.set(cell, letters[if rng.u8(..4) == 0 { rng.usize(..letters.len()) } else { 0 }]);
        }
        for (a, b) in rng.choice(wanted.pairings()).unwrap() {
            level.set(b, if colour_swap { rules::swapped(level.get(a)) } else { level.get(a) });
        }
        wanted.numbers.iter_mut().for_each(|(letter, number)| *number = count_of(&level, *letter));
        let free = rng.choose_multiple(size.cells(), 4);
        wanted.drawing = level.clone();
        free.iter().for_each(|&cell| wanted.drawing.set(cell, FREE));
        let fillings = free.iter().map(|&cell| wanted.letters(cell)).multi_cartesian_product().map(
            |letters| {
                free.iter().zip(letters).for_each(|(&cell, &letter)| level.set(cell, letter));
                level.clone()
            },
        );
        let expected = fillings.filter(|level| wanted.fault(level).is_none()).count();
        let (placement, mut found) = (PlacementModel::new(&wanted), 0);
        let model = placement.with(0..placement.demands.len());
        solvers::solve(model, Start::Anywhere, &context(Solver::Auto, 1), |solution| {
            found += 1;
            Reply::Exclude(vec![
                placement
                    .holds
                    .concat()
                    .into_iter()
                    .filter(|(_, is_held)| solution.holds(*is_held))
                    .map(|(_, is_held)| !is_held)
                    .collect(),
            ])
        })
        .unwrap();
        assert_eq!(found, expected, "{wanted:?}");
        allowed += usize::from(expected > 0);
    }
    assert!(allowed > 15, "only {allowed} rule sets had a placement");
}

#[test]
fn false_claims_are_rejected_for_the_right_reason() {
    let level = Board::of("#####/#r.r#/#...#/#R###");
    let (honest, problem) = (solved(&level), Problem::Solve(level));
    let Answer::Solved(solution) = &honest.answer else { panic!("no solution") };
    let reject = |reason, forge: &dyn Fn(&mut TiltSolution)| {
        let mut forged = solution.clone();
        forge(&mut forged);
        honest.assert_rejects(&problem, &Answer::Solved(forged), reason);
    };
    reject("leads to one that is missing", &|forged| forged.perfect = None);
    reject("is won", &|forged| {
        forged.dead_end = Some(forged.perfect.clone().unwrap()[..1].to_vec())
    });
    reject("is named twice", &|forged| forged.dead_end_evidence = forged.no_shorter.clone());
    reject("not listed with 0", &|forged| {
        std::mem::swap(&mut forged.dead_end_evidence, &mut forged.no_shorter)
    });
    reject("cannot be read", &|forged| forged.dead_end_evidence.member = "lost".into());

    let honest = clashing(&rules_for(Board::of("#R???/?#???/?????/?????")));
    assert!(
        honest.proved.reason.contains("`R` locked at (1,2), `#` locked at (2,2) and no block"),
        "{}",
        honest.proved.reason
    );
    honest.assert_rejects(
        &Problem::Generate(rules_for(Board::of("#R???/?.???/?????/?????"))),
        &honest.answer,
        ".lrat: ",
    );
}

/// Saved certificates depend on every clause. A change needs a new version beside the old one.
#[test]
fn the_encoding_never_changes() {
    let models = SYMMETRIES.iter().map(|&symmetry| {
        PlacementModel::new(&PlacementRules {
            symmetry,
            colour_swap: true,
            ..rules_for(Board::of("?R??/?o??/????/????"))
        })
        .with(0..99)
    });
    assert_eq!(fingerprint(models), "f4150685177ccf90");
}

#[test]
fn what_the_marked_skiddies_cannot_do_never_happens_by_the_plain_rules() {
    let (mut rng, mut reasons) = (Rng::with_seed(4), Vec::new());
    for _ in 0..600 {
        let level = random_level(&mut rng);
        if Analysis::of(&level, &Watch::new()).unwrap().perfect.shortest().is_some() {
            continue;
        }
        let StuckSkiddies { cells, reason } = StuckSkiddies::of(&level, &context(Solver::Auto, 1));
        let marked = cells.iter().map(|&cell| level.get(cell)).counts();
        assert!(!marked.is_empty() && marked.keys().all(|letter| "ry".contains(*letter)));
        let moves = TiltMoves::new(&level, false);
        let (mut waiting, mut seen) = (vec![moves.start()], BTreeSet::new());
        while let Some(state) = waiting.pop() {
            if !seen.insert(state.clone()) {
                continue;
            }
            moves.moves(&state, &mut |next| {
                for (&colour, &number) in &marked {
                    let left =
                        [&state[..], next].map(|state| count_of(&moves.things(state), colour));
                    match reason {
                        StuckReason::NeverLeave => assert!(left[1] >= number, "{level:?}"),
                        StuckReason::NeverTogether => assert_ne!(left, [number, 0], "{level:?}"),
                        StuckReason::NeverBothColours => {
                            assert_eq!(number, count_of(&level, colour))
                        }
                    }
                }
                waiting.push(next.to_vec());
            });
        }
        reasons.push(reason);
    }
    assert!(reasons.contains(&StuckReason::NeverLeave));
    assert!(reasons.contains(&StuckReason::NeverTogether));
}

#[test]
fn a_skiddy_is_followed_among_its_like() {
    for (level, columns) in
        [("#######/Rr.r#r#/#######", vec![5]), ("######/#r#.rR/######", vec![1])]
    {
        let stuck = StuckSkiddies::of(&Board::of(level), &context(Solver::Auto, 1));
        let cells = columns.into_iter().map(|column| Cell::new(1, column)).collect();
        assert_eq!(stuck, StuckSkiddies { cells, reason: StuckReason::NeverLeave });
    }
}

#[test]
fn the_marked_locks_alone_still_clash() {
    let rules = rules_for(Board::of("#R???/?#?.?/??r??/????#"));
    let Answer::Clash { demands, .. } = clashing(&rules).answer else { panic!("no clash") };
    let marks = clash::Clash::of(&rules, &demands).cells;
    let mut drawing = Board::filled(rules.size(), FREE);
    marks.iter().for_each(|&cell| drawing.set(cell, rules.drawing.get(cell)));
    assert_eq!(drawing, Board::of("?R???/?#???/?????/?????"));
    assert_eq!(clashing(&rules_for(drawing)).proved.verdict, Verdict::None);
}

#[test]
fn a_question_checks_its_own_limits() {
    fn refusal(question: impl Question) -> String {
        question.ask(&Settings::default(), &Watch::new()).err().unwrap().to_string()
    }
    let usual = || Generate::of_size(Size { height: 5, width: 5 }).unwrap();
    for (refusal, reason) in [
        (refusal(Solve::new(Board::of("r."))), "is on the border"),
        (refusal(Play::new(Board::of("###/#.#/###"), Vec::new())), "no Skiddy"),
        (refusal(Generate::new(Board::of("??/??"))), "at least 3x3"),
        (refusal(Generate { red: Some(0), ..usual() }), "at least 2 Skiddies"),
        (refusal(Generate { goals: Some(0), ..usual() }), "at least 1 goal"),
        (refusal(Generate { block_percent: 101, ..usual() }), "at most 100 percent"),
        (refusal(Generate { least_stars: 6, ..usual() }), "at most 5 stars"),
        (refusal(Generate { most_moves: Some(1), ..usual() }), "fewer than the least"),
    ] {
        assert!(refusal.contains(reason), "{refusal}");
    }
}
