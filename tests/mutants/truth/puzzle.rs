//! Puzzles that rule files state, by trying every value for every variable.
//!
//! A mutant's rules can say anything, so they are read and judged by the library's evaluator. Its
//! clauses, lemmas, tilings and turns take no part.

use gridproof_check::limits::Limits;
use gridproof_check::problems::puzzle::{Adding, Clue, Problem, Spare, Task, UniqueGrid};
use gridproof_check::rules::{Edit, Evaluator, Instance};

use super::*;

const MOST_BOARDS: usize = 3000;
const MOST_REPAIRS: usize = 100;

type Values = Vec<Option<i64>>;
/// Each value with its layer and the cells of its place.
type Drawn = BTreeSet<(usize, Vec<Cell>, Option<i64>)>;

fn boards(instance: &Instance, fixed: &[Option<i64>], rules: &[usize]) -> Option<Vec<Values>> {
    let values = |(variable, fixed): (usize, &Option<i64>)| match fixed {
        Some(_) => vec![*fixed],
        None => instance.values_of(variable).iter().copied().map(Some).collect(),
    };
    let all = fixed.iter().enumerate().map(values).multi_cartesian_product();
    let mut all = Some(all.take(MOST_BOARDS).collect_vec()).filter(|x| x.len() < MOST_BOARDS)?;
    let mut evaluator = Evaluator::new(instance, &Limits::none());
    all.retain(|board| rules.iter().all(|&x| evaluator.holds(x, board).unwrap() == Some(true)));
    Some(all)
}

/// The board under each turn of the square that takes the puzzle's cells onto themselves.
fn images(instance: &Instance, board: &Values) -> Vec<Drawn> {
    let cells: BTreeSet<Cell> = instance.board.cells().map(|x| (x.row, x.column)).collect();
    let image = |turn: i32| {
        let sign = |bit: i32| if turn & bit == 0 { 1 } else { -1 };
        let turned = |(r, c): Cell| match turn & 4 {
            0 => (r * sign(1), c * sign(2)),
            _ => (c * sign(1), r * sign(2)),
        };
        let (from, to) = (cells.iter().map(|&x| turned(x)).min()?, *cells.first()?);
        let moved = |cell| plus(turned(cell), (to.0 - from.0, to.1 - from.1));
        let drawn = instance.variables.iter().zip(board).map(|(variable, value)| {
            let place = variable.place.cells().into_iter().map(|x| moved((x.row, x.column)));
            (variable.layer, place.sorted().collect(), *value)
        });
        cells.iter().all(|&x| cells.contains(&moved(x))).then(|| drawn.collect())
    };
    (0..8).filter_map(image).collect()
}

/// Under the turns that take all the boards to such boards, or else under all turns.
fn classes(instance: &Instance, boards: &[Values], keeps_all: bool) -> usize {
    let all = boards.iter().map(|board| images(instance, board)).collect_vec();
    let unturned: BTreeSet<&Drawn> = all.iter().map(|images| &images[0]).collect();
    let counts = |&turn: &usize| !keeps_all || all.iter().all(|x| unturned.contains(&x[turn]));
    let turns = (0..all.first().map_or(0, Vec::len)).filter(counts).collect_vec();
    all.iter().map(|images| turns.iter().map(|&turn| &images[turn]).min()).unique().count()
}

/// Whether the edited puzzle has one solution, which is the `kept` one if that is named.
fn is_unique(puzzle: &Instance, edits: &[Edit], kept: Option<&Values>) -> Option<bool> {
    let edited = puzzle.edited(edits, &Limits::none()).ok()?;
    let good = boards(&edited, &edited.given, &edited.all_rules())?;
    let is_kept = |kept: &Values| edited.same_board(puzzle, kept).as_ref() == good.first();
    Some(good.len() == 1 && kept.is_none_or(is_kept))
}

fn fits_adding(puzzle: &Instance, adding: &Adding, proved: &Proved) -> Option<bool> {
    let mut ways = vec![Vec::new()];
    for &layer in &adding.layers {
        for place in 0..puzzle.layers[layer].places.len() {
            let edits = puzzle.values_to_add(layer, place).into_iter();
            let edits = edits.map(|value| vec![Edit { layer, place, value }]).chain([vec![]]);
            ways = edits.cartesian_product(ways).map(|(one, rest)| [rest, one].concat()).collect();
            if ways.len() > MOST_REPAIRS {
                return None;
            }
        }
    }
    let (intended, mut sizes) = (adding.intended.as_ref().map(|x| x.board(puzzle)), Vec::new());
    for edits in ways {
        if is_unique(puzzle, &edits, intended.as_ref())? {
            sizes.push(puzzle.places_of_edits(&edits).len());
        }
    }
    Some(match (proved.verdict, sizes.iter().min()) {
        (Verdict::Found, fewest) => fewest.is_some(),
        (verdict, fewest) => verdict == fewest.map_or(Verdict::None, |&x| Verdict::Optimal(x)),
    })
}

fn fits_spare(puzzle: &Instance, good: &[Values], answer: &Value) -> Option<bool> {
    let spare: Spare = serde_json::from_value(answer["spare"].clone()).unwrap();
    let (clues, mut fits) = (Clue::all(puzzle), good.len() == 1);
    let can_go = |all: &[usize], hides: bool| {
        let edits = all.iter().flat_map(|&x| clues[x].taken_away(puzzle, hides)).collect_vec();
        is_unique(puzzle, &edits, good.first())
    };
    for (hides, goes) in [(false, false), (false, true), (true, true)] {
        for clue in spare.each(hides, goes) {
            fits &= can_go(&[clue], hides)? == goes;
        }
    }
    Some(fits && can_go(spare.together(), false)?)
}

fn fits_generated(genre: &Problem, answer: &Value, proved: &Proved) -> Option<bool> {
    let all: Vec<UniqueGrid> = serde_json::from_value(answer["generated"].clone()).unwrap();
    let mut fits = proved.verdict == Verdict::Found && !all.is_empty();
    for made in &all {
        let puzzle = &made.problem(&genre.rules).instance(&Limits::none()).unwrap();
        fits &=
            boards(puzzle, &puzzle.given, &puzzle.all_rules())? == [made.solution.board(puzzle)];
    }
    Some(fits)
}

pub fn truth(problem: &Value, answer: &Value, proved: &Proved) -> Option<bool> {
    let problem: Problem = serde_json::from_value(problem.clone()).unwrap();
    if problem.task == Task::Generate {
        return fits_generated(&problem, answer, proved);
    }
    let instance = &problem.instance(&Limits::none()).unwrap();
    let (given, blank) = (&instance.given, vec![None; instance.given.len()]);
    let fixed = if problem.task == Task::Repair { &blank } else { given };
    let good = boards(instance, fixed, &instance.all_rules())?;
    if let Some(clash) = answer.pointer("/clash/clash") {
        let numbers = |key: &str| list(&clash[key]).iter().map(number).collect_vec();
        let kept = (0..given.len()).map(|x| given[x].filter(|_| numbers("given").contains(&x)));
        let clashes = boards(instance, &kept.collect_vec(), &numbers("rules"))?.is_empty();
        return Some(clashes && good.is_empty() && fits_count(proved, 0));
    }
    let mut evaluator = Evaluator::new(instance, &Limits::none());
    let (values, is_least, words): (Vec<i64>, _, _) = match &problem.task {
        Task::Check | Task::Count => return Some(fits_count(proved, good.len())),
        Task::Find => return Some(fits_count(proved, classes(instance, &good, false))),
        Task::CountUpToSymmetry => return Some(fits_count(proved, classes(instance, &good, true))),
        Task::Optimize(objective) => {
            let values = good.iter().map(|board| evaluator.measure(board).unwrap().unwrap().0);
            (values.collect(), objective.is_least(), "` is ")
        }
        Task::Add(adding) => return fits_adding(instance, adding, proved),
        Task::Generate => unreachable!("a genre has no board, so it is judged above"),
        Task::Spare => return fits_spare(instance, &good, answer),
        Task::Repair => {
            let is_changed = |(old, new): &(&Option<i64>, _)| old.is_some() && old != new;
            let changes = |board| given.iter().zip(board).filter(is_changed).count() as i64;
            (good.iter().map(changes).collect(), true, "Changing ")
        }
    };
    let signed_after = |text: &str, words| {
        text.split_once(words)?.1.split([' ', ',', '.']).next()?.parse::<i64>().ok()
    };
    let best = *if is_least { values.iter().min() } else { values.iter().max() }?;
    let stated = signed_after(&proved.statement, words).unwrap_or(0);
    let keeps_bound = match signed_after(&proved.reason, " than ") {
        Some(bound) if is_least => bound <= best,
        bound => bound.is_none_or(|bound| best <= bound),
    };
    let fits = match proved.verdict {
        Verdict::Found => values.contains(&stated),
        verdict => verdict == Verdict::optimal(best) && stated == best,
    };
    Some(fits && keeps_bound)
}
