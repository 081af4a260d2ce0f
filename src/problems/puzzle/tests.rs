//! Every task against brute force on random rules, and the reasons for rejections.
//!
//! `RULES=N` tries N puzzles in each random test.

use fastrand::Rng;
use gridproof_check::certificate::Problem as _;
use gridproof_check::problems::puzzle::Additions;
use gridproof_check::rules::{Evaluator, Instance, Lemma, Objective, RuleFiles};
use gridproof_check::verdict::Verdict;
use itertools::Itertools;

use super::questions::Rules;
use super::search::{search, search_in};
use super::{
    Answer, Bound, Clash, Demands, METHOD, NoMore, Prepared, Problem, Solution, Task, Tiler,
};
use crate::base::watch::Limits;
use crate::engine::rules::survey;
use crate::engine::rules::testing::{Writer, all_boards, good_boards};
use crate::engine::solvers::Solver;
use crate::engine::solvers::testing::{all_solvers, checked, context};
use crate::engine::testing::{Searched, fingerprint, searched};

const MARKS: &str = "unknown marked\ndefine worth of c as if c is marked then 2 else 0\n";
const NUMBERS: &str = "unknown worth from [2, -1, 0]\ndefine marked of c as worth of c <> 0\n";
const COVERS: &str = "define marked of c as c is covered\n\
    define worth of c as if piece of c = \"A\" then 2 else 0\n";
const QUEENS: &str = "unknown queen\nrule \"lines\" every line has exactly 1 queen cell\n\
    rule \"diagonals\" every diagonal has at most 1 queen cell\n";
const DOMINOES: &str =
    "piece \"A\", any number of times\n  ##\nrule \"full\" every cell is covered\n";
const LATIN: &str = "unknown digit from 1 to 3\n\
    rule \"rows\" for every row, the digits of the row are all different\n\
    rule \"columns\" for every column, the digits of the column are all different\n";

fn problem(text: &str, task: Task) -> Problem {
    Problem { rules: RuleFiles::one("test", text), task }
}

fn instance_of(problem: &Problem) -> Instance {
    problem.instance(&Limits::none()).unwrap_or_else(|error| panic!("{problem:?}: {error}"))
}

fn solved(problem: &Problem, count: usize, solver: Solver) -> Searched<Problem> {
    searched(problem, solver, |it| search(&instance_of(problem), &problem.task, count, it))
}

fn verdict(text: &str, task: Task) -> Verdict {
    solved(&problem(text, task), 1, Solver::Auto).proved.verdict
}

fn how_many(usual: usize) -> usize {
    std::env::var("RULES").map_or(usual, |number| number.parse().unwrap())
}

/// A small board, some of whose values are given.
fn random_unknowns(rng: &mut Rng) -> String {
    let boards = [
        ("board 3x2", "  ###\n  ###"),
        ("board\n  .#.\n  ###\n  .#.", "  .#.\n  ###\n  .#."),
        ("lattice hex\nboard\n  #.#.#\n  .#.#.", "  #.#.#\n  .#.#."),
        ("lattice triangle\nboard 3x2", "  ###\n  ###"),
    ];
    let (board, picture) = rng.choice(boards).unwrap();
    let (unknowns, name, values) =
        rng.choice([(MARKS, "marked", "xo...."), (NUMBERS, "worth", "20..")]).unwrap();
    let field =
        |it| if it == '#' { values.as_bytes()[rng.usize(..values.len())].into() } else { it };
    let given: String = picture.chars().map(field).collect();
    format!("{board}\n{unknowns}given {name}\n{given}\n")
}

/// Pieces with so few places that every subset of them can be tried.
fn random_pieces(rng: &mut Rng) -> String {
    let mut times = || rng.choice(["", "", ", 2 times", ", any number of times"]).unwrap();
    let pieces = [
        format!("board 3x2\npiece \"A\"{}\n  ##\npiece \"B\"{}\n  ###", times(), times()),
        format!("board 3x2\npiece \"A\"{}, not mirrored\n  ##\n  #.", times()),
        format!("board 5x1\npiece \"A\"{}\n  #.#\npiece \"B\"{}\n  #", times(), times()),
        format!("lattice hex\nboard\n  #.#.#\n  .#.#.\npiece \"A\"{}\n  #.#", times()),
        format!("lattice triangle\nboard 3x2\npiece \"A\"{}\n  ##", times()),
    ];
    let full = ["", "", "rule \"full\" every cell is covered\n"][rng.usize(..3)];
    format!("{}\n{COVERS}{full}", rng.choice(pieces).unwrap())
}

/// Each with a measure and a solver. Every third has pieces.
fn random_puzzles(seed: u64, usual: usize) -> impl Iterator<Item = (String, String, Solver)> {
    let mut rng = Rng::with_seed(seed);
    let puzzles = (0..how_many(usual)).map(move |at| {
        let mut text =
            if at % 3 == 0 { random_pieces(&mut rng) } else { random_unknowns(&mut rng) };
        for name in 0..rng.usize(1..3) {
            text += &format!("rule \"{name}\" {}\n", Writer::new(&mut rng).sentence(2));
        }
        let measure = format!("sum of worths of cells - {}", Writer::new(&mut rng).number(2));
        let solver = rng.choice(all_solvers().collect_vec()).filter(|_| at % 2 == 1);
        (text, measure, solver.unwrap_or(Solver::Auto))
    });
    puzzles.filter(|(text, measure, _)| {
        let task = Task::Optimize(Objective::Minimize(measure.clone()));
        survey(&instance_of(&problem(text, task)), &Limits::none()).is_ok()
    })
}

/// No board obeys just the rules of the clash with just its given values.
fn assert_clashes(instance: &Instance, clash: &Clash, text: &str) {
    let kept = |at: usize| instance.given[at].filter(|_| clash.given.contains(&at));
    let mut evaluator = Evaluator::new(instance, &Limits::none());
    assert!(clash.cases.is_empty(), "{text}");
    for board in all_boards(instance, &(0..instance.variables.len()).map(kept).collect_vec()) {
        let mut holds = clash.rules.iter().map(|&rule| evaluator.holds(rule, &board).unwrap());
        assert!(holds.contains(&Some(false)), "{text}\n{clash:?}");
    }
}

#[test]
fn counts_checks_and_clashes_agree_with_brute_force() {
    let (mut by_tilings, mut narrowed, mut counted) = (0, 0, 0);
    for (text, _, solver) in random_puzzles(1, 60) {
        let count = problem(&text, Task::Count);
        let instance = instance_of(&count);
        let good = good_boards(&instance, &instance.given);
        let Searched { answer, proved, .. } = solved(&count, 1, solver);
        let listed = answer.solutions().iter().map(|it| it.board(&instance));
        assert!(listed.sorted().eq(good.iter().cloned().sorted()), "{text}");
        match &answer {
            Answer::Clash { clash, .. } => {
                assert_clashes(&instance, clash, &text);
                narrowed += usize::from(*clash != Demands::of(&instance, &Task::Count).as_clash());
            }
            Answer::Solutions { no_more, .. } => {
                assert_eq!(proved.verdict, Verdict::Counted(good.len()), "{text}");
                by_tilings += usize::from(matches!(no_more, Some(NoMore::Tilings { .. })));
                counted += 1;
            }
            _ => panic!("{text}"),
        }
        let expected = [Verdict::None, Verdict::Unique, Verdict::Multiple][good.len().min(2)];
        assert_eq!(solved(&problem(&text, Task::Check), 1, solver).proved.verdict, expected);
    }
    assert!(by_tilings > 2 && narrowed > 10 && counted > 15, "{by_tilings} {narrowed} {counted}");
}

#[test]
fn the_tiler_meets_each_good_board_once() {
    let (mut rng, limits) = (Rng::with_seed(2), Limits::none());
    for _ in 0..how_many(25) {
        let text = random_pieces(&mut rng);
        let instance = instance_of(&problem(&text, Task::Count));
        let mut order = (0..instance.board.cells().count()).collect_vec();
        rng.shuffle(&mut order);
        let tiler = Tiler::new(&Demands::of(&instance, &Task::Count), &order, &limits).unwrap();
        let mut met = Vec::new();
        let mut note = |tiling: Solution| {
            met.push(tiling.board(&instance));
            Ok::<(), crate::base::watch::Stop>(())
        };
        tiler.each(&limits, &mut note).unwrap();
        let good = good_boards(&instance, &instance.given);
        assert!(met.iter().sorted().eq(good.iter().sorted()), "{text}");
    }
}

#[test]
fn the_best_values_and_repairs_agree_with_brute_force() {
    let (mut changed, mut proofs) = (0, 0);
    for (at, (text, measure, solver)) in random_puzzles(3, 50).enumerate() {
        let objective = [Objective::Minimize, Objective::Maximize][at / 2 % 2](measure);
        let best = problem(&text, Task::Optimize(objective.clone()));
        let instance = instance_of(&best);
        let mut evaluator = Evaluator::new(&instance, &Limits::none());
        let good = good_boards(&instance, &instance.given);
        let values = good.iter().map(|board| evaluator.measure(board).unwrap().unwrap().0);
        let value = if objective.is_least() { values.min() } else { values.max() };
        let found = solved(&best, 1, solver);
        assert_eq!(found.proved.verdict, value.map_or(Verdict::None, Verdict::optimal), "{best:?}");
        proofs += usize::from(matches!(found.answer, Answer::Best { bound: Some(_), .. }));

        let changes = |board: &Vec<Option<i64>>| {
            instance
                .given
                .iter()
                .zip(board)
                .filter(|(old, new)| old.is_some() && old != new)
                .count()
        };
        let all = good_boards(&instance, &vec![None; instance.variables.len()]);
        let fewest = all.iter().map(changes).min();
        let repaired = solved(&problem(&text, Task::Repair), 1, solver).proved.verdict;
        assert_eq!(repaired, fewest.map_or(Verdict::None, Verdict::Optimal), "{text}");
        changed += usize::from(fewest > Some(0));
    }
    assert!(changed > 1 && proofs > 5, "{changed} {proofs}");
}

#[test]
fn classes_are_as_many_as_are_known() {
    let hexagon = "lattice hex\nboard\n  .#.#.\n  #...#\n  .#.#.\nunknown marked";
    let edges = "board 1x1\nunknown wall on every edge";
    for (text, all, classes) in [
        (format!("board 7x7\n{QUEENS}"), 40, 6),
        (format!("board 4x4\n{DOMINOES}"), 36, 9),
        // Bracelets of six and of four beads.
        (hexagon.into(), 64, 13),
        ("lattice triangle\nboard 3x2\nunknown marked".into(), 64, 13),
        (edges.into(), 16, 6),
        ("board 1x1\nunknown dot on every corner".into(), 16, 6),
        // Only the mirror in the diagonal is left, and then no symmetry at all.
        ("board 2x2\nunknown marked\ngiven marked\n  x.\n  ..".into(), 8, 6),
        ("board 2x2\nunknown marked\ngiven marked\n  xo\n  ..".into(), 4, 4),
        ("board 2x2\nunknown marked\nrule \"side\" cell(1, 1) is marked".into(), 8, 6),
    ] {
        assert_eq!(verdict(&text, Task::Count), Verdict::Counted(all), "{text}");
        assert_eq!(verdict(&text, Task::CountUpToSymmetry), Verdict::Counted(classes), "{text}");
    }
}

#[test]
fn no_solution_that_is_found_is_another_one_turned() {
    for solver in all_solvers() {
        let found = solved(&problem(&format!("board 4x4\n{DOMINOES}"), Task::Find), 99, solver);
        assert_eq!((found.answer.solutions().len(), found.proved.is_whole_list()), (9, true));
        assert!(found.proved.statement.ends_with("up to turning and mirroring."));
    }
}

#[test]
fn a_solver_takes_over_where_rules_refuse_most_tilings() {
    let rule = "rule \"lying\" for every piece p, the row_numbers of p are all the same";
    let found =
        solved(&problem(&format!("board 8x6\n{DOMINOES}{rule}"), Task::Count), 1, Solver::Auto);
    assert_eq!(found.proved.verdict, Verdict::Counted(1));
    assert!(found.proved.reason.contains("A checked proof"), "{}", found.proved.reason);
}

#[test]
fn a_wrong_list_is_rejected_with_its_reason() {
    let count = problem(&format!("{LATIN}given digit\n  1..\n  ...\n  ..."), Task::Count);
    let found = solved(&count, 1, Solver::Auto);
    let Answer::Solutions { solutions, no_more } = found.answer.clone() else { panic!() };
    let with = |solutions| Answer::Solutions { solutions, no_more: no_more.clone() };
    let edited = |edit: fn(&mut Vec<(usize, i64)>)| {
        let mut solutions = solutions.clone();
        edit(&mut solutions[0].0);
        with(solutions)
    };
    for (answer, reason) in [
        (edited(|it| it[0].1 = 2), "solution 1 changes a given value"),
        (edited(|it| it[1].1 = 1), "solution 1 breaks the rule \"rows\""),
        (edited(|it| it[1].1 = 4), "a value that it cannot have"),
        (edited(|it| it.truncate(8)), "a value that it cannot have"),
        (edited(|it| it.swap(1, 2)), "not in rising order"),
        (edited(|it| it.push((9, 1))), "a variable that does not exist"),
        (with([&solutions[..], &solutions[..1]].concat()), "solution 5 is like an earlier one"),
        (with(solutions[1..].to_vec()), "proof-1.lrat"),
        (with(Vec::new()), "no solution and no proof of none"),
        (
            Answer::Solutions { solutions: solutions.clone(), no_more: None },
            "a count needs a proof",
        ),
        (Answer::Best { solution: solutions[0].clone(), bound: None }, "another kind of question"),
    ] {
        found.assert_rejects(&count, &answer, reason);
    }
    let turned = Problem { task: Task::Find, ..count.clone() };
    found.assert_rejects(&turned, &found.answer, "is like an earlier one");
    let Some(NoMore::Refuted { proof, .. }) = no_more else { panic!() };
    let lemmas = vec![Lemma { rule: 0, path: Vec::new(), values: vec![(1, 2)] }];
    let answer = Answer::Solutions {
        solutions,
        no_more: Some(NoMore::Refuted { cuts: vec![], lemmas, proof }),
    };
    found.assert_rejects(&count, &answer, "a lemma does not break the rule \"rows\"");
}

#[test]
fn tilings_count_only_where_they_are_all_that_there_is_to_try() {
    let text = format!("board 3x2\n{DOMINOES}");
    let count = problem(&text, Task::Count);
    let found = solved(&count, 1, Solver::Auto);
    let all = found.answer.solutions();
    let tilings = |method: &str, order: &[usize]| NoMore::Tilings {
        method: method.into(),
        order: order.to_vec(),
    };
    let listing = |solutions: &[Solution], no_more| Answer::Solutions {
        solutions: solutions.to_vec(),
        no_more: Some(no_more),
    };
    let honest = tilings(METHOD, &[0, 1, 2, 3, 4, 5]);
    let clash = |rules| Answer::Clash {
        clash: Clash { rules, ..Clash::default() },
        no_more: honest.clone(),
    };
    for (answer, reason) in [
        (listing(&all[1..], honest.clone()), "obeys the rules and is not listed"),
        (listing(all, tilings(METHOD, &[0, 1, 2, 3, 4])), "does not have each cell once"),
        (listing(all, tilings(METHOD, &[0, 1, 2, 3, 4, 4])), "does not have each cell once"),
        (listing(all, tilings(METHOD, &[0, 1, 2, 3, 4, 6])), "does not have each cell once"),
        (listing(all, tilings("tilings/2", &[])), "only tilings/1 is known"),
        (clash(vec![0]), "a rule of the pieces that is not in force"),
        (clash(vec![0, 1]), "obeys the rules and is not listed"),
    ] {
        found.assert_rejects(&count, &answer, reason);
    }
    for (text, reason) in [
        (text + "unknown marked", "the pieces are not all that is unknown"),
        (format!("board 3x2\n{LATIN}"), "no pieces to lay"),
        (format!("board 43x3\n{DOMINOES}"), "only on boards of up to 128 cells"),
    ] {
        found.assert_rejects(&problem(&text, Task::Count), &clash(vec![0, 1]), reason);
    }
}

#[test]
fn a_clash_or_a_bound_cannot_be_made_stronger() {
    let text = format!("{LATIN}given digit\n  1.1\n  .2.\n  ...");
    let check = problem(&text, Task::Check);
    let found = solved(&check, 1, Solver::Auto);
    let Answer::Clash { clash, no_more } = &found.answer else { panic!() };
    assert_eq!(*clash, Clash { rules: vec![0], given: vec![0, 2], cases: vec![] });
    for (rules, given, reason) in [
        (vec![1], vec![0, 2], "lrat"),
        (vec![0], vec![0], "lrat"),
        (vec![0], vec![0, 1], "a value that is not given"),
        (vec![0], vec![2, 0], "not in rising order"),
        (vec![0, 2], vec![0, 2], "a rule that does not exist"),
    ] {
        let answer = Answer::Clash {
            clash: Clash { rules, given, cases: vec![] },
            no_more: no_more.clone(),
        };
        found.assert_rejects(&check, &answer, reason);
    }
    let repair = problem(&text, Task::Repair);
    found.assert_rejects(&repair, &found.answer, "a value that is not given");

    let found = solved(&repair, 1, Solver::Auto);
    let Answer::Best { solution, bound: Some(bound) } = &found.answer else { panic!() };
    for (value, reason) in [(2, "lrat"), (i64::MIN, "the bound is beyond the numbers")] {
        let bound = Some(Bound { value, ..bound.clone() });
        found.assert_rejects(&repair, &Answer::Best { solution: solution.clone(), bound }, reason);
    }
}

#[test]
fn what_a_search_does_to_its_copy_of_the_model_does_not_reach_the_check() {
    let problem = problem(&format!("board 4x4\n{QUEENS}"), Task::Check);
    let prepared = Prepared::new(&problem, &Limits::none()).unwrap();
    let verdict = |banned: Option<usize>| {
        let encode = |limits: &Limits| {
            let mut encoded = prepared.encode(limits)?;
            banned.into_iter().for_each(|cell| encoded.model.clause([encoded.has[cell][0]]));
            Ok(encoded)
        };
        let context = context(Solver::Auto, 1);
        let answer = search_in(encode, prepared.demands(), &Task::Check, 1, &context).answer;
        assert_eq!(answer.solutions().len(), if banned.is_some() { 1 } else { 2 });
        checked(&context, |checker| prepared.verify(&answer, checker)).map(|it| it.verdict)
    };
    assert_eq!(verdict(None).unwrap(), Verdict::Multiple);
    let rejection = verdict(Some(1)).unwrap_err().to_string();
    assert!(rejection.contains("the hints reach no conflict"), "{rejection}");
}

#[test]
fn the_encoding_has_not_changed() {
    let given = format!("{LATIN}given digit\n  1.1\n  .2.\n  ...");
    let most = Task::Optimize(Objective::Maximize("count of pieces".into()));
    let pieces = "board 3x2\npiece \"L\"\n  ##\n  #.\npiece \"A\", any number of times\n  #";
    let cases = [(&*given, Task::Check), (&given, Task::Repair), (pieces, most)];
    let models = cases.map(|(text, task)| {
        let instance = instance_of(&problem(text, task.clone()));
        let demands = match task {
            Task::Check => Demands::of(&instance, &task),
            _ => Demands::beating(&instance, &task, 2),
        };
        let super::Encoded { mut model, has, .. } = demands.encode(&Limits::none()).unwrap();
        let ones = Solution((0..9).map(|variable| (variable, 1)).collect());
        model.exclude(demands.other_than(&ones, &has));
        model
    });
    assert_eq!(fingerprint(models), "8fa7c1adf6109c4b");
}

#[test]
fn the_encoding_of_tallies_and_of_added_clues_has_not_changed() {
    let of_link = |link| Problem { rules: Rules::from_link(link).unwrap().0, task: Task::Check };
    let model = |demands: Demands| demands.encode(&Limits::none()).unwrap().model;
    let links = ["nurikabe/3/3/2k.h", "fillomino/3/2/3j1", "slither/2/2/2i", "tapa/2/2/3i"];
    let [islands, blocks, lines, runs] = links.map(|link| instance_of(&of_link(link)));
    let mut adding =
        Demands::with_open_clues(&lines, lines.offers(false), None, &Limits::none()).unwrap();
    let rivals = vec![Solution(Vec::new())];
    adding.additions = Some(Additions { layers: vec![0], below: Some(2), rivals });
    let checking = [islands, blocks, lines, runs].map(|it| Demands::of(&it, &Task::Check));
    assert_eq!(fingerprint(checking.into_iter().chain([adding]).map(model)), "5659947a9fc05121");
}
