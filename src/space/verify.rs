//! The checker for claims about states and moves.
//!
//! A file of labels is a row of records: a state, then its number in two bytes, low byte first.

use std::io::{BufRead, BufReader, Read};

use super::{Labels, Line, Moves, Store};
use crate::proof::{Checker, Rejection, require};
use crate::watch::Watch;

/// A file of labels may take this much memory.
const MOST_BYTES: u64 = 16 << 30;

/// A set of moves for the checker, which must not be handed just any bytes as a state.
pub trait Rules: Moves {
    fn is_state(&self, state: &[u8]) -> bool;
}

/// Checks that each state follows from the one before. Returns the last.
pub fn follow<'a>(
    rules: &impl Rules,
    line: &'a Line,
    watch: &Watch,
) -> Result<&'a [u8], Rejection> {
    require!(line.first() == Some(&rules.start()), "the moves do not begin at the start");
    for (both, number) in line.windows(2).zip(1..) {
        watch.go_on()?;
        let mut is_move = false;
        rules.moves(&both[0], &mut |next| is_move |= next == both[1]);
        require!(is_move, "move {number} breaks the rules");
    }
    Ok(&line[line.len() - 1])
}

/// Returns the number of moves.
pub fn check_win(rules: &impl Rules, line: &Line, watch: &Watch) -> Result<usize, Rejection> {
    require!(rules.is_won(follow(rules, line, watch)?), "the moves do not win");
    Ok(line.len() - 1)
}

fn load(rules: &impl Rules, labels: &Labels, checker: &mut Checker) -> Result<Store, Rejection> {
    let (width, watch) = (rules.start().len(), checker.watch);
    watch.report(|| "checking the states".into());
    let (mut store, mut record) = (Store::new(width), vec![0; width + 2]);
    let (source, size) = checker.read(&labels.member)?;
    let (states, most) =
        (size / record.len() as u64, MOST_BYTES / (width + Store::OVERHEAD) as u64);
    require!(states <= most, "{states} states are over the limit of {most} for this puzzle");
    require!(size.is_multiple_of(record.len() as u64), "the last state is cut off");
    let mut source = BufReader::new(source);
    while !source.fill_buf()?.is_empty() {
        source.read_exact(&mut record)?;
        let (state, label) =
            (&record[..width], u16::from_le_bytes([record[width], record[width + 1]]));
        require!(rules.is_state(state), "record {} is no state of this puzzle", store.len() + 1);
        require!(store.add(state, label).1, "a state is listed twice");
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
    for place in 0..store.len() {
        checker.watch.go_on()?;
        if rules.is_won(store.state(place)) {
            continue;
        }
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

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;
    use crate::proof::Members;
    use crate::watch::Stop;

    /// A counter that wins at 3.
    struct Counter;

    impl Moves for Counter {
        fn start(&self) -> Vec<u8> {
            vec![0]
        }

        fn moves(&self, state: &[u8], next: &mut dyn FnMut(&[u8])) {
            next(&[state[0].saturating_add(1)]);
        }

        fn is_won(&self, state: &[u8]) -> bool {
            state == [3]
        }
    }

    impl Rules for Counter {
        fn is_state(&self, _: &[u8]) -> bool {
            true
        }
    }

    /// A member of so many zeros.
    struct Zeros(u64);

    impl Members for Zeros {
        fn open(&mut self, _: &str) -> io::Result<Box<dyn Read + '_>> {
            Ok(Box::new(io::repeat(0).take(self.0)))
        }

        fn size(&mut self, _: &str) -> io::Result<u64> {
            Ok(self.0)
        }
    }

    #[test]
    fn a_file_of_states_is_measured_before_it_is_read() {
        for (size, reason) in [
            (3 << 30, "1073741824 states are over the limit of 858993459 for this puzzle"),
            (4, "the last state is cut off"),
            (6, "a state is listed twice"),
        ] {
            let (labels, watch) = (Labels { member: "zeros".into() }, Watch::new());
            let outcome = load(&Counter, &labels, &mut Checker::new(&mut Zeros(size), &watch));
            assert_eq!(outcome.err(), Some(Rejection::Wrong(reason.into())));
        }
    }

    #[test]
    fn a_replay_can_be_stopped() {
        let (line, watch) = ((0..=3).map(|count| vec![count]).collect(), Watch::new());
        assert_eq!(check_win(&Counter, &line, &watch), Ok(3));
        watch.cancel();
        assert_eq!(check_win(&Counter, &line, &watch), Err(Stop::Cancelled.into()));
    }
}
