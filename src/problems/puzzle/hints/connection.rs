//! What follows where places have to hang together: a place that cannot be reached is out, and
//! one that every way between two members leads through is in.

use gridproof_check::model::Lit;
use gridproof_check::rules::Connection;

use crate::engine::solvers::Walk;

/// Each literal comes with two members that would be in and apart without it.
pub fn consequences(
    Connection { holds: applies, is_in, touching, .. }: &Connection,
    holds: impl Fn(Lit) -> bool,
    walk: &mut Walk,
) -> Vec<(Lit, (usize, usize))> {
    let Some(first) = is_in.iter().position(|&it| holds(it)).filter(|_| holds(*applies)) else {
        return Vec::new();
    };
    walk.start(is_in.iter().map(|&it| (holds(it) || holds(!it)).then(|| holds(it))));
    walk.round(first, touching);
    let mut found = Vec::new();
    for (member, beyond) in &walk.bottlenecks {
        let cut_off = walk.order[beyond.clone()].iter().find(|&&it| holds(is_in[it]));
        found.extend(cut_off.map(|&other| (is_in[*member], (other, first))));
    }
    let unreached = (0..is_in.len()).filter(|&member| walk.has_missed(member));
    found.extend(unreached.map(|member| (!is_in[member], (member, first))));
    // A contradiction is simpler than anything that follows beside it.
    found.sort_by_key(|&(literal, _)| !holds(!literal));
    found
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
