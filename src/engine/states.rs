//! The search for a shortest win: A*, which is breadth first where nothing is known of the way left.

use std::io::{BufWriter, Write};

use gridproof_check::proof::moves::{Labels, Line, Moves, Store};

use super::solvers::{Context, spool};
use crate::base::watch::{Stop, Watch};

/// A step is the handling of one state or one move. One state may have thousands of moves.
const STEPS_PER_LOOK: usize = 1 << 14;
/// What so many steps count for in a budget.
const LOOK_WEIGHT: u64 = 100;

/// Labels are the moves from the start.
pub struct Search<'a, M> {
    moves: &'a M,
    pub store: Store,
    /// The states that wait, by the least length of a win through them.
    waiting: Vec<Vec<u32>>,
    /// No win is shorter than this.
    pub least: usize,
}

pub enum SearchEnd {
    /// The place of a won state that is as near as any.
    Won(usize),
    Unwinnable,
    /// A limit was reached. The search can go on from here.
    Paused,
}

pub fn too_long() -> Stop {
    Stop::GaveUp(format!("a line of moves is longer than the limit of {}", u16::MAX))
}

/// Looks at the watch in a loop whose steps are too quick for a look at each.
pub fn ensure_running_at(step: usize, watch: &Watch) -> Result<(), Stop> {
    if step.is_multiple_of(STEPS_PER_LOOK) { watch.ensure_running() } else { Ok(()) }
}

impl<'a, M: Moves> Search<'a, M> {
    pub fn new(moves: &'a M, start: &[u8]) -> Self {
        let mut search =
            Search { moves, store: Store::new(start.len()), waiting: Vec::new(), least: 0 };
        search.reach(start, 0);
        search
    }

    fn reach(&mut self, state: &[u8], label: u16) {
        let (place, is_new) = self.store.add(state, label);
        if is_new || label < self.store.labels[place] {
            self.store.labels[place] = label;
            let Some(through) = self.through(place) else { return };
            self.waiting.resize(self.waiting.len().max(through + 1), Vec::new());
            self.waiting[through].push(place as u32);
        }
    }

    fn through(&self, place: usize) -> Option<usize> {
        Some(
            usize::from(self.store.labels[place])
                + self.moves.least_left(self.store.state(place))?,
        )
    }

    /// Goes on until there are `most_states`, or no win is shorter than `enough`.
    pub fn run(
        &mut self,
        most_states: usize,
        enough: usize,
        watch: &Watch,
    ) -> Result<SearchEnd, Stop> {
        let (moves, mut state, mut steps) = (self.moves, Vec::new(), 0);
        watch.ensure_running()?;
        while let Some(waiting) = self.waiting.get_mut(self.least) {
            if self.least >= enough || self.store.len() >= most_states {
                return Ok(SearchEnd::Paused);
            }
            let Some(place) = waiting.pop().map(|place| place as usize) else {
                *waiting = Vec::new();
                self.least += 1;
                continue;
            };
            self.store.state(place).clone_into(&mut state);
            if moves.is_won(&state) {
                return Ok(SearchEnd::Won(place));
            } else if self.through(place) == Some(self.least) {
                let label = self.store.labels[place].checked_add(1).ok_or_else(too_long)?;
                moves.moves(&state, &mut |next| {
                    steps += 1;
                    self.reach(next, label);
                });
            }
            steps += 1;
            if steps >= STEPS_PER_LOOK {
                steps = 0;
                watch.report(|| {
                    format!("{} states; at least {} moves", self.store.len(), self.least)
                });
                watch.spend(LOOK_WEIGHT)?;
            }
        }
        Ok(SearchEnd::Unwinnable)
    }

    /// The evidence that no win is shorter than [`Self::least`], or that there is none at all.
    pub fn labels(&self, context: &Context) -> Result<Labels, Stop> {
        let label_if_needed = |place: usize| {
            let is_needed = self.through(place).is_some_and(|through| through < self.least);
            is_needed.then(|| self.store.labels[place])
        };
        keep(&self.store, label_if_needed, context)
    }
}

/// Keeps, for a certificate, each state whose place is given a label.
pub fn keep(
    store: &Store,
    label_of: impl Fn(usize) -> Option<u16>,
    context: &Context,
) -> Result<Labels, Stop> {
    let mut file = BufWriter::new(spool());
    for place in 0..store.len() {
        ensure_running_at(place, &context.watch)?;
        if let Some(label) = label_of(place) {
            file.write_all(store.state(place))?;
            file.write_all(&label.to_le_bytes())?;
        }
    }
    let file = file.into_inner().map_err(|error| error.into_error())?;
    Ok(Labels { member: context.proofs().keep("states", file)? })
}

/// The way from the start to a state. No state remembers where it came from, to save memory, so
/// `back` shows the states that may come before one.
pub fn line_to(
    store: &Store,
    mut place: usize,
    back: impl Fn(usize, &mut dyn FnMut(usize)),
) -> Line {
    let mut line = vec![store.state(place).to_vec()];
    loop {
        let mut earlier = place;
        back(place, &mut |other| {
            earlier = std::cmp::min_by_key(earlier, other, |&candidate| store.labels[candidate])
        });
        if earlier == place {
            line.reverse();
            return line;
        }
        place = earlier;
        line.push(store.state(place).to_vec());
    }
}

/// Every state that can be reached, in order of distance. `seen` is shown each move, by places.
pub fn explore(
    moves: &impl Moves,
    most_states: usize,
    watch: &Watch,
    mut seen: impl FnMut(usize, usize),
) -> Result<Option<Store>, Stop> {
    let mut state = moves.start();
    let mut store = Store::new(state.len());
    store.add(&state, 0);
    let (mut place, mut steps) = (0, 0);
    while place < store.len() {
        if store.len() > most_states {
            return Ok(None);
        } else if steps >= STEPS_PER_LOOK {
            steps = 0;
            watch.report(|| format!("{} states", store.len()));
            watch.spend(LOOK_WEIGHT)?;
        }
        store.state(place).clone_into(&mut state);
        let label = store.labels[place].saturating_add(1);
        moves.moves(&state, &mut |next| {
            steps += 1;
            seen(place, store.add(next, label).0);
        });
        steps += 1;
        place += 1;
    }
    Ok(Some(store))
}

/// How many states of this width fit the memory, with room for those that wait.
pub fn states_within(megabytes: usize, width: usize) -> usize {
    megabytes.saturating_mul(1 << 20) / (width + Store::OVERHEAD + 4)
}

pub fn out_of_memory(megabytes: usize) -> Stop {
    Stop::GaveUp(format!("the states do not fit the limit of {megabytes} MB; --memory raises it"))
}
