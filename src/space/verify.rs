//! The checker for claims about states and moves.
//!
//! A file of labels is a row of records: a state, then its number in two bytes, low byte first.

use std::io::{BufRead, BufReader, Read};

use super::{Labels, Line, Moves, Store};
use crate::proof::{Checker, Rejection, require};

/// A file of labels may take this much memory.
const MOST_BYTES: usize = 16 << 30;

/// A set of moves for the checker, which must not be handed just any bytes as a state.
pub trait Rules: Moves {
    fn is_state(&self, state: &[u8]) -> bool;
}

/// Checks that each state follows from the one before. Returns the last.
pub fn follow<'a>(rules: &impl Rules, line: &'a Line) -> Result<&'a [u8], Rejection> {
    require!(line.first() == Some(&rules.start()), "the moves do not begin at the start");
    for (both, number) in line.windows(2).zip(1..) {
        let mut is_move = false;
        rules.moves(&both[0], &mut |next| is_move |= next == both[1]);
        require!(is_move, "move {number} breaks the rules");
    }
    Ok(&line[line.len() - 1])
}

/// Returns the number of moves.
pub fn check_win(rules: &impl Rules, line: &Line) -> Result<usize, Rejection> {
    require!(rules.is_won(follow(rules, line)?), "the moves do not win");
    Ok(line.len() - 1)
}

fn load(rules: &impl Rules, labels: &Labels, checker: &mut Checker) -> Result<Store, Rejection> {
    let (width, watch) = (rules.start().len(), checker.watch);
    watch.report(|| "checking the states".into());
    let (mut store, mut record) = (Store::new(width), vec![0; width + 2]);
    let mut source = BufReader::new(checker.read(&labels.member)?);
    while !source.fill_buf()?.is_empty() {
        source.read_exact(&mut record)?;
        let (state, label) =
            (&record[..width], u16::from_le_bytes([record[width], record[width + 1]]));
        require!(rules.is_state(state), "record {} is no state of this puzzle", store.len() + 1);
        require!(store.add(state, label).1, "a state is listed twice");
        require!(
            store.len() < MOST_BYTES / (width + Store::OVERHEAD),
            "the states are over the limit"
        );
        if store.len().is_multiple_of(1 << 12) {
            watch.go_on()?;
        }
    }
    Ok(store)
}

/// Accepts only if no win from `start` takes fewer than `least` moves; or, without it, if there is none.
///
/// Follow any quicker win. Each of its states is listed, with a label no greater than the moves so
/// far, because it could still lead to such a win. But no listed state is won.
pub fn check_least(
    rules: &impl Rules,
    start: &[u8],
    least: Option<usize>,
    labels: &Labels,
    checker: &mut Checker,
) -> Result<(), Rejection> {
    let store = load(rules, labels, checker)?;
    let is_covered = |state: &[u8], moves: usize| {
        store.label(state).is_some_and(|label| label <= moves || least.is_none())
            || rules
                .least_left(state)
                .is_none_or(|left| least.is_some_and(|least| moves + left >= least))
    };
    require!(is_covered(start, 0), "the start is not listed with 0");
    for (place, &label) in store.labels.iter().enumerate() {
        if place.is_multiple_of(256) {
            checker.watch.go_on()?;
        }
        require!(!rules.is_won(store.state(place)), "state {} is won", place + 1);
        let mut holds = true;
        rules.moves(store.state(place), &mut |next| {
            holds &= is_covered(next, usize::from(label) + 1)
        });
        require!(
            holds,
            "a move from state {} leads to one that is missing, or has too high a label",
            place + 1
        );
    }
    Ok(())
}

/// Accepts only if every state that can be reached can still be won: the listed states are closed
/// under the moves, and each that is not won has a move to a lower label.
pub fn check_no_dead_end(
    rules: &impl Rules,
    labels: &Labels,
    checker: &mut Checker,
) -> Result<(), Rejection> {
    let store = load(rules, labels, checker)?;
    require!(store.find(&rules.start()).is_some(), "the start is not listed");
    for place in (0..store.len()).filter(|&place| !rules.is_won(store.state(place))) {
        checker.watch.go_on()?;
        let mut next = Vec::new();
        rules.moves(store.state(place), &mut |state| next.push(store.label(state)));
        require!(
            !next.contains(&None),
            "a move from state {} leads to one that is missing",
            place + 1
        );
        require!(
            next.into_iter().flatten().any(|x| x < store.labels[place].into()),
            "no move from state {} comes nearer to a win",
            place + 1
        );
    }
    Ok(())
}
