//! Open clues against fixed ones, on random clues and boards.

use std::sync::Arc;

use fastrand::Rng;
use gridproof_check::rules::{ABSENT, Clues, Evaluator, Host, Instance, RuleFiles, Rules, expand};

use super::testing::{gates_on, truth_of};
use crate::base::watch::Limits;

const LAYERS: &str = "board 3x2\nclue number from [2, 0, 1]\nclue dot from [\"W\"]\nclue stone\n\
    given number\n  7?.\n  ...\ngiven stone\n  ...\n  ..4\n";
const SHADED: &str = "unknown shaded\n";
const RULES: [(&str, &str); 9] = [
    (SHADED, "no clued cell is shaded"),
    (SHADED, "every cell with a number has (number of the cell) shaded neighbours"),
    (SHADED, "for every shaded cell c, number of c = 0 or dot of c = \"W\""),
    (SHADED, "for every shaded cell c, dot of c = \".\""),
    (SHADED, "for every row, the numbers of (unshaded cells in the row) are all different"),
    (SHADED, "sum of numbers of (shaded cells) < size of numbers"),
    (SHADED, "every group of unshaded cells has at most 1 clued cell"),
    (SHADED, "for every shaded cell c, size of (x in ray(c, right) until x is clued) < 1"),
    (
        "unknown taken on every pair p where p has 1 clued cell and sum of numbers of p < 2\n",
        "at most 1 taken pair",
    ),
];

#[test]
fn open_clues_mean_what_fixed_ones_do() {
    let (mut rng, limits) = (Rng::with_seed(1), &Limits::none());
    for (unknown, sentence) in RULES {
        let files = RuleFiles::one("test", &format!("{LAYERS}{unknown}rule \"it\" {sentence}"));
        let rules = Arc::new(Rules::read(&files, Host::Puzzle, None).unwrap());
        let with = |clues| Instance::with_clues(rules.clone(), clues, limits).unwrap();
        let mut said = [0; 2];
        for _ in 0..120 {
            let mut offers = with(Clues::Fixed).offers(rng.bool());
            offers.iter_mut().for_each(|offer| offer.values.retain(|_| rng.u8(..4) > 0));
            let open = with(Clues::Open(offers));
            let value = |it: usize| match (open.is_open_clue(it), rng.u8(..3)) {
                (true, 0) => Some(ABSENT),
                (false, 0) => Some(0),
                _ => rng.choice(open.values_of(it)).copied(),
            };
            let board: Vec<_> = (0..open.variables.len()).map(value).collect();
            let fixed = open.edited(&open.edits(&board), &Limits::none()).unwrap();
            let narrow = fixed.carried(&open, &board);
            let is_good = open.carried(&fixed, &narrow) == board
                && Evaluator::new(&fixed, limits).first_unmet(&narrow).unwrap().is_none();
            said[usize::from(is_good)] += 1;

            let mut evaluator = Evaluator::new(&open, limits);
            assert_eq!(evaluator.first_unmet(&board).unwrap().is_none(), is_good, "{sentence}");
            let some: Vec<_> = board.iter().map(|it| it.filter(|_| rng.bool())).collect();
            for rule in open.all_rules() {
                let holds = evaluator.holds(rule, &board).unwrap();
                let partly = evaluator.holds(rule, &some).unwrap();
                assert!(partly.is_none() || partly == holds, "{sentence}: {some:?}");
                let expansion = expand(&open, [rule], &some, limits).unwrap();
                let gates = gates_on(&expansion.circuit, &open, &board);
                let mut demands = expansion.demands.iter().map(|it| truth_of(it.signal, &gates));
                assert_eq!(Some(demands.all(|it| it == Some(true))), holds, "{sentence}");
            }
        }
        assert!(said[0] > 0 && said[1] > 0, "{sentence}: {said:?}");
    }
}
