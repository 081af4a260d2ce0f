//! The checker for claims about states and moves.
//!
//! A file of labels is a row of records: a state, then its number in two bytes, low byte first.

use std::io::{BufRead, BufReader, Read};

use super::moves::{Labels, Line, Moves, Store};
use super::{Checker, Rejection, require};
use crate::limits::Limits;

/// A store numbers its states in 32 bits.
const MOST_STATES: u64 = u32::MAX as u64;

/// A set of moves for the checker, which must not be handed just any bytes as a state.
pub trait CheckedMoves: Moves {
    fn is_state(&self, state: &[u8]) -> bool;
}

/// Checks that each state follows from the one before. Returns the last.
pub fn follow<'a>(
    rules: &impl CheckedMoves,
    line: &'a Line,
    limits: &Limits,
) -> Result<&'a [u8], Rejection> {
    require!(line.first() == Some(&rules.start()), "the moves do not begin at the start");
    for (both, number) in line.windows(2).zip(1..) {
        limits.ensure_running()?;
        let mut is_move = false;
        rules.moves(&both[0], &mut |next| is_move |= next == both[1]);
        require!(is_move, "move {number} breaks the rules");
    }
    Ok(&line[line.len() - 1])
}

/// Returns the number of moves.
pub fn check_win(
    rules: &impl CheckedMoves,
    line: &Line,
    limits: &Limits,
) -> Result<usize, Rejection> {
    require!(rules.is_won(follow(rules, line, limits)?), "the moves do not win");
    Ok(line.len() - 1)
}

fn load(
    rules: &impl CheckedMoves,
    labels: &Labels,
    checker: &mut Checker,
) -> Result<Store, Rejection> {
    let (width, limits) = (rules.start().len(), checker.limits.clone());
    let mut record = vec![0; width + 2];
    let (source, size) = checker.read(&labels.member)?;
    let states = size / record.len() as u64;
    require!(states <= MOST_STATES, "{states} states are over the limit of {MOST_STATES}");
    limits.ensure_memory(states * (width + Store::OVERHEAD) as u64)?;
    require!(size.is_multiple_of(record.len() as u64), "the last state is cut off");
    let mut store = Store::with_room(width, states.min(1 << 20) as usize);
    let mut source = BufReader::new(source);
    while !source.fill_buf()?.is_empty() {
        source.read_exact(&mut record)?;
        let state = &record[..width];
        let label = u16::from_le_bytes([record[width], record[width + 1]]);
        require!(rules.is_state(state), "record {} is no state of this puzzle", store.len() + 1);
        let (_, is_new) = store.add(state, label);
        require!(is_new, "a state is listed twice");
        if store.len().is_multiple_of(1 << 12) {
            limits.ensure_running()?;
        }
    }
    Ok(store)
}

/// Accepts only if no win from `start` takes fewer than `least` moves; or, without it, if there is none.
///
/// Follow any quicker win. Each of its states is listed, with a label no greater than the moves so
/// far, because it could still lead to such a win. But no listed state is won.
pub fn check_least(
    rules: &impl CheckedMoves,
    start: &[u8],
    least: Option<usize>,
    labels: &Labels,
    checker: &mut Checker,
) -> Result<(), Rejection> {
    let store = load(rules, labels, checker)?;
    let is_covered = |state: &[u8], moves: usize| {
        // Where no win at all is claimed, labels do not matter.
        if store.label(state).is_some_and(|label| label <= moves || least.is_none()) {
            return true;
        }
        // A state need not be listed if no quicker win can pass through it.
        match (rules.least_left(state), least) {
            (None, _) => true,
            (Some(left), Some(least)) => moves.saturating_add(left) >= least,
            (Some(_), None) => false,
        }
    };
    require!(is_covered(start, 0), "the start is not listed with 0");
    for (place, &label) in store.labels.iter().enumerate() {
        // One state of a large, loose tray has thousands of moves.
        checker.limits.ensure_running()?;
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
    rules: &impl CheckedMoves,
    labels: &Labels,
    checker: &mut Checker,
) -> Result<(), Rejection> {
    let store = load(rules, labels, checker)?;
    require!(store.find(&rules.start()).is_some(), "the start is not listed");
    for place in 0..store.len() {
        checker.limits.ensure_running()?;
        if rules.is_won(store.state(place)) {
            continue;
        }
        let (number, own_label) = (place + 1, usize::from(store.labels[place]));
        let (mut are_all_listed, mut comes_nearer) = (true, false);
        rules.moves(store.state(place), &mut |next| match store.label(next) {
            Some(label) => comes_nearer |= label < own_label,
            None => are_all_listed = false,
        });
        require!(are_all_listed, "a move from state {number} leads to one that is missing");
        require!(comes_nearer, "no move from state {number} comes nearer to a win");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;
    use crate::limits::Stop;
    use crate::proof::Members;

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

    impl CheckedMoves for Counter {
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
        let refusal = |size| {
            let labels = Labels { member: "zeros".into() };
            let limits = Limits::none().with_memory(16 << 20);
            load(&Counter, &labels, &mut Checker::new(&mut Zeros(size), limits)).err()
        };
        for (size, reason) in [
            (3 << 32, "4294967296 states are over the limit of 4294967295"),
            (4, "the last state is cut off"),
            (6, "a state is listed twice"),
        ] {
            assert_eq!(refusal(size), Some(Rejection::Wrong(reason.into())));
        }
        assert_eq!(refusal(3 << 20), Some(Stop::MemoryLimit { megabytes: 16 }.into()));
    }

    #[test]
    fn a_replay_can_be_stopped() {
        let (line, limits) = ((0..=3).map(|count| vec![count]).collect(), Limits::none());
        assert_eq!(check_win(&Counter, &line, &limits), Ok(3));
        let limits = Limits::new(|| Err(Stop::Cancelled));
        assert_eq!(check_win(&Counter, &line, &limits), Err(Stop::Cancelled.into()));
    }
}
