//! Can the cells be shared out so that each symbol's have the right number of neighbours?
//!
//! In a layout every symbol fills its share of the cells, and the degrees of those cells add up
//! to [`NumberedRules::degree_sum`]. Only the number of blank cells of each degree matters to
//! that, so trying every way is quick. This holds on every lattice.

use std::collections::HashSet;

use super::rules::NumberedRules;

/// How many cells there are with no neighbour, with one, and so on up to one on every side.
type ByDegree = Vec<usize>;

/// After this much work the argument is dropped. A later release may raise it, never lower it.
const MOST_TRIES: usize = 3_000_000;

/// What a symbol lacks, besides its given cells.
#[derive(Clone, Copy)]
struct Need {
    cells: usize,
    neighbours: usize,
}

/// True only if every way has been tried and none works.
pub fn cannot_be_shared(numbered: &NumberedRules) -> bool {
    let Some(share) = numbered.share() else { return false };
    let symbols = numbered.alphabet.len();
    if numbered.given.contains(&Some(symbols)) {
        // A symbol that is not in the set has an argument of its own.
        return false;
    }
    let mut needs = vec![Need { cells: share, neighbours: numbered.degree_sum() }; symbols];
    let mut blank = vec![0; numbered.graph.lattice.sides() + 1];
    for (given, neighbours) in numbered.given.iter().zip(&numbered.graph.neighbours) {
        let degree = neighbours.len();
        let Some(symbol) = *given else {
            blank[degree] += 1;
            continue;
        };
        let need = &mut needs[symbol];
        if need.cells == 0 || need.neighbours < degree {
            // The given cells alone are too much for this symbol.
            return true;
        }
        need.cells -= 1;
        need.neighbours -= degree;
    }
    !Sharing { failed: HashSet::new(), tries: 0 }.may_work(blank, &needs)
}

struct Sharing {
    /// Sets of blank cells that have failed, each with the number of symbols left to serve.
    failed: HashSet<(ByDegree, usize)>,
    tries: usize,
}

impl Sharing {
    /// False only if no way to give each symbol some of the `blank` cells meets all the `needs`.
    fn may_work(&mut self, blank: ByDegree, needs: &[Need]) -> bool {
        let Some((&need, later)) = needs.split_first() else { return true };
        if self.failed.contains(&(blank.clone(), needs.len())) {
            return false;
        }
        // The numbers of the two highest degrees follow from the others.
        let choices = blank[..blank.len() - 2].iter().map(|&cells| cells.min(need.cells) + 1);
        let tries = choices.fold(1, usize::saturating_mul);
        self.tries = self.tries.saturating_add(tries);
        if self.tries > MOST_TRIES {
            return true;
        }
        let mut portions = portions(&blank, need);
        // A portion like the average one is likeliest to leave the others enough.
        portions.sort_by_key(|portion| {
            let off = |degree: usize| (portion[degree] * needs.len()).abs_diff(blank[degree]);
            (0..blank.len()).map(off).sum::<usize>()
        });
        for portion in portions {
            let left = blank.iter().zip(portion).map(|(had, taken)| had - taken).collect();
            if self.may_work(left, later) {
                return true;
            }
        }
        self.failed.insert((blank, needs.len()));
        false
    }
}

/// Every choice among the `blank` cells that meets one symbol's need exactly.
fn portions(blank: &[usize], need: Need) -> Vec<ByDegree> {
    let mut portions = Vec::new();
    complete(&mut Vec::new(), blank, need, &mut portions);
    portions
}

/// Adds each portion that begins with the numbers `taken`, which leave this `need`.
fn complete(taken: &mut ByDegree, blank: &[usize], need: Need, portions: &mut Vec<ByDegree>) {
    let degree = taken.len();
    // Each cell still to be taken has this many neighbours at least.
    let Some(extra) = need.neighbours.checked_sub(degree * need.cells) else { return };
    if let [lower, highest] = blank[degree..] {
        // Two degrees are left, so each extra neighbour means a cell of the higher one.
        if extra <= highest.min(need.cells) && need.cells - extra <= lower {
            portions.push([taken, &[need.cells - extra, extra][..]].concat());
        }
        return;
    }
    for cells in 0..=blank[degree].min(need.cells) {
        let left = Need { cells: need.cells - cells, neighbours: need.neighbours - degree * cells };
        taken.push(cells);
        complete(taken, blank, left, portions);
        taken.pop();
    }
}
