//! What follows where places have to hang together: a place that cannot be reached is out, and
//! one that every way between two members leads through is in.

use gridproof_check::model::Lit;
use gridproof_check::rules::Connection;

/// Tarjan's depth-first search for cut vertices. It keeps its lists from one search to the next.
#[derive(Default)]
pub struct Walk {
    visits: Vec<Visit>,
    /// The way from the first member, each with how many of those that it touches were tried.
    way: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// Counted from 1. It is 0 for a member that was not reached.
    time: usize,
    /// The earliest time of a member that touches this one, or one that was reached through it.
    earliest: usize,
    /// This member or one that was reached through it, if that is known to be in.
    member_in: Option<usize>,
}

impl Walk {
    /// Each literal comes with two members that would be in and apart without it.
    pub fn consequences(
        &mut self,
        Connection { holds: applies, is_in, touching, .. }: &Connection,
        holds: impl Fn(Lit) -> bool,
    ) -> Vec<(Lit, (usize, usize))> {
        let (mut found, Walk { visits, way }) = (Vec::new(), self);
        let Some(first) = is_in.iter().position(|&it| holds(it)).filter(|_| holds(*applies)) else {
            return found;
        };
        let visit = |member: usize, time| Visit {
            time,
            earliest: time,
            member_in: holds(is_in[member]).then_some(member),
        };
        visits.clear();
        visits.resize(is_in.len(), Visit::default());
        let mut time = 1;
        visits[first] = visit(first, time);
        way.push((first, 0));
        while let Some((member, tried)) = way.pop() {
            if let Some(&next) = touching[member].get(tried) {
                way.push((member, tried + 1));
                if visits[next].time > 0 {
                    visits[member].earliest = visits[member].earliest.min(visits[next].time);
                } else if !holds(!is_in[next]) {
                    time += 1;
                    visits[next] = visit(next, time);
                    way.push((next, 0));
                }
            } else if let Some(&(before, _)) = way.last() {
                let (beyond, here) = (visits[member], &mut visits[before]);
                let is_only_way = beyond.earliest >= here.time && !holds(is_in[before]);
                let cut_off = beyond.member_in.filter(|_| is_only_way);
                found.extend(cut_off.map(|other| (is_in[before], (other, first))));
                here.earliest = here.earliest.min(beyond.earliest);
                here.member_in = here.member_in.or(beyond.member_in);
            }
        }
        let unreached = (0..is_in.len()).filter(|&it| visits[it].time == 0 && !holds(!is_in[it]));
        found.extend(unreached.map(|member| (!is_in[member], (member, first))));
        // A contradiction is simpler than anything that follows beside it.
        found.sort_by_key(|&(literal, _)| !holds(!literal));
        found
    }
}

/// The literals by which two members are in and apart: the shorter of the walls round them, and a
/// member that is in on each side of it.
pub fn causes(
    connection: &Connection,
    (one, other): (usize, usize),
    holds: impl Fn(Lit) -> bool,
) -> Vec<Lit> {
    let Connection { is_in, touching, .. } = connection;
    let wall_round = |start: usize| {
        let (mut is_seen, mut waiting, mut wall) = (vec![false; is_in.len()], vec![start], vec![]);
        is_seen[start] = true;
        while let Some(member) = waiting.pop() {
            for &next in &touching[member] {
                if std::mem::replace(&mut is_seen[next], true) {
                    continue;
                }
                if holds(!is_in[next]) { wall.push(!is_in[next]) } else { waiting.push(next) }
            }
        }
        wall
    };
    let mut causes = std::cmp::min_by_key(wall_round(one), wall_round(other), Vec::len);
    causes.extend([connection.holds, is_in[one], is_in[other]]);
    causes
}
