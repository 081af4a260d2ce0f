//! What follows in one tally.

use gridproof_check::model::Lit;
use gridproof_check::rules::Counts;
use itertools::Itertools;

use super::Finding;
use super::flood::Flood;

/// Looks again only at the groups near what has changed.
pub struct Counter {
    connection: usize,
    /// The members that a literal of has been given a value.
    pub changed: Vec<usize>,
    due: Vec<usize>,
    is_due: Vec<bool>,
    /// For each member, the room that its group was last seen to have.
    rooms: Vec<Vec<usize>>,
    /// For each member, those that have had it in their room.
    relying: Vec<Vec<usize>>,
    /// The group that is being looked at.
    sure: Flood,
    other: Flood,
    found: Vec<Finding>,
}

impl Counter {
    pub fn new(connection: usize, all: &Counts) -> Self {
        let members = all.counts.len();
        let (changed, sure, other, found) = Default::default();
        let (due, is_due) = ((0..members).collect(), vec![true; members]);
        let (rooms, relying) = (vec![Vec::new(); members], vec![Vec::new(); members]);
        Counter { connection, changed, due, is_due, rooms, relying, sure, other, found }
    }

    /// What follows at the next group where anything does.
    pub fn next(&mut self, all: &Counts, value: &impl Fn(Lit) -> Option<bool>) -> Vec<Finding> {
        self.changed.sort_unstable();
        for member in self.changed.drain(..).dedup() {
            self.relying[member].retain(|&other| self.rooms[other].contains(&member));
            for &due in self.relying[member].iter().chain([&member]) {
                if !std::mem::replace(&mut self.is_due[due], true) {
                    self.due.push(due);
                }
            }
        }
        while self.found.is_empty() {
            let Some(member) = self.due.pop() else { break };
            if !self.is_due[member] {
                continue;
            }
            let is_true = |literal| value(literal) == Some(true);
            self.sure.fill((all, member), usize::MAX, is_true, |_, link| is_true(link));
            self.sure.members().for_each(|own| self.is_due[own] = false);
            self.limit_growth(all, member, value);
            if self.found.is_empty() {
                self.find_room(all, member, value);
            }
            self.compare(all, value);
        }
        std::mem::take(&mut self.found)
    }

    fn conclude(&mut self, literal: Lit, member: usize, because: Vec<Lit>) {
        self.found.push(Finding { literal, connection: self.connection, member, because });
    }

    /// The group counts what it has, and takes in nothing that would make that too much.
    fn limit_growth(&mut self, all: &Counts, member: usize, value: &impl Fn(Lit) -> Option<bool>) {
        let (least, reaches) = (self.sure.counted.len(), &all.reaches[member]);
        let missed = reaches.iter().position(|&it| value(it) == Some(false));
        let passed = all.marks.partition_point(|&mark| mark <= least).checked_sub(1);
        if let Some(at) = passed.map(|at| at.min(missed.unwrap_or(at)))
            && value(reaches[at]) != Some(true)
        {
            return self.conclude(reaches[at], member, self.sure.tree(all, all.marks[at], member));
        }
        let Some(missed) = missed else { return };
        let (too_many, is_true) = (all.marks[missed] - least, |it| value(it) == Some(true));
        for at in 0..self.sure.order.len() {
            let own = self.sure.order[at].0;
            let so_far =
                |sure: &Flood| [sure.tree(all, least, own), vec![!reaches[missed]]].concat();
            if too_many == 1 && value(all.counts[own]).is_none() {
                self.conclude(!all.counts[own], member, so_far(&self.sure));
            }
            for &(other, link) in &all.links[own] {
                if value(link).is_some() || self.sure.has(other) {
                    continue;
                }
                self.other.fill((all, other), too_many, is_true, |_, link| is_true(link));
                if self.other.counted.len() >= too_many {
                    let both = [so_far(&self.sure), self.other.tree(all, too_many, other)];
                    self.conclude(!link, member, both.concat());
                }
            }
        }
    }

    /// The group counts no more than it has room for, and takes its only way to more.
    fn find_room(&mut self, all: &Counts, member: usize, value: &impl Fn(Lit) -> Option<bool>) {
        let (reaches, may_hold) = (&all.reaches[member], |it| value(it) != Some(false));
        let most = self.sure.members().filter(|&it| may_hold(all.counts[it])).count();
        let Some(beyond) = all.marks.iter().position(|&mark| mark > most) else { return };
        let exits = self.sure.exits(all).map(|link| link.1).filter(|&link| may_hold(link));
        let exits = exits.fold((0, None), |(number, _), link| (number + 1, Some(link)));
        let is_short = value(reaches[beyond]) == Some(true);
        match exits {
            (0, _) if may_hold(reaches[beyond]) => {
                return self.conclude(!reaches[beyond], member, self.sure.wall(all, may_hold));
            }
            (1, Some(only)) if is_short => {
                let wall = self.sure.wall(all, may_hold).into_iter().filter(|&it| it != !only);
                return self.conclude(only, member, wall.chain([reaches[beyond]]).collect());
            }
            _ if !is_short => return,
            _ => {}
        }
        // A member whose group is known to count more or less is of no use.
        let needed = reaches.iter().rposition(|&it| value(it) == Some(true)).unwrap_or(beyond);
        let missed = reaches.iter().position(|&it| value(it) == Some(false));
        let differs = |other: usize| {
            let is_less = Some([!all.reaches[other][needed], reaches[needed]]);
            let is_more = missed.map(|at| [all.reaches[other][at], !reaches[at]]);
            [is_less, is_more].into_iter().flatten().find(|two| value(two[0]) == Some(true))
        };
        let leads_to = |other, link| may_hold(link) && differs(other).is_none();
        self.other.fill((all, member), all.marks[needed], may_hold, leads_to);
        if self.other.counted.len() >= all.marks[needed] {
            self.rooms[member].clear();
            for own in self.other.members() {
                self.rooms[member].push(own);
                if !self.relying[own].contains(&member) {
                    self.relying[own].push(member);
                }
            }
            return;
        }
        let uncounted = self.other.members().map(|it| all.counts[it]).filter(|&it| !may_hold(it));
        let mut because = uncounted.map(|it| !it).collect_vec();
        for (other, link) in self.other.exits(all) {
            because.extend(differs(other).unwrap_or([!link; 2]));
        }
        because.retain(|&it| it != reaches[needed]);
        self.conclude(!reaches[needed], member, because);
    }

    /// The group is level with itself, and once it is walled in, with another such of its count.
    fn compare(&mut self, all: &Counts, value: &impl Fn(Lit) -> Option<bool>) {
        let is_true = |literal| value(literal) == Some(true);
        let is_whole = |flood: &Flood| {
            flood.exits(all).all(|link| is_true(!link.1))
                && flood.members().all(|it| value(all.counts[it]).is_some())
        };
        let least = self.sure.counted.len();
        // The clauses compare the counts that lie between two marks.
        let is_marked = all.marks.contains(&least) && all.marks.contains(&(least + 1));
        let is_comparable = !is_marked && is_whole(&self.sure);
        for at in 0..self.sure.order.len() {
            let own = self.sure.order[at].0;
            for &(other, is_level) in all.level[own].iter().filter(|it| !is_true(it.1)) {
                if self.sure.has(other) {
                    self.other.fill((all, own), usize::MAX, is_true, |_, link| is_true(link));
                    return self.conclude(is_level, own, self.other.tree(all, 0, other));
                } else if !is_comparable {
                    continue;
                }
                self.other.fill((all, other), least + 1, is_true, |_, link| is_true(link));
                if self.other.counted.len() == least && is_whole(&self.other) {
                    let whole = |flood: &Flood, end| {
                        [flood.tree(all, least, end), flood.wall(all, is_true)]
                    };
                    let because =
                        [whole(&self.sure, own).concat(), whole(&self.other, other).concat()];
                    return self.conclude(is_level, own, because.concat());
                }
            }
        }
    }
}
