//! Finding the cuts that a solution breaks.

use gridproof_check::model::Lit;
use gridproof_check::rules::{Connection, Cut};
use itertools::Itertools;

use super::Assignment;
use super::counting::Counting;

/// A cut round each stray piece, with its clause. There are none if all connections are kept.
pub fn against(connections: &[Connection], solution: &Assignment) -> Vec<(Cut, Vec<Lit>)> {
    let mut counting = Counting::new(connections);
    let found = std::iter::repeat_with(|| counting.next(|it| Some(solution.holds(it))));
    let mut cuts = found.take_while(|it| !it.is_empty()).flatten().map(|it| it.cut()).collect_vec();
    for (number, connection) in connections.iter().enumerate() {
        if !solution.holds(connection.holds) {
            continue;
        }
        let mut pieces = pieces(connection, solution);
        let largest = pieces.iter().position_max_by_key(|piece| piece.len());
        let Some(largest) = largest.map(|at| pieces.swap_remove(at)) else { continue };
        for inside in pieces {
            cuts.push(shortest(connections, number, &inside, (inside[0], largest[0])));
        }
    }
    let with_clause = |cut: Cut| Some((cut.checked_clause(connections).ok()?, cut));
    cuts.into_iter().filter_map(with_clause).map(|(clause, cut)| (cut, clause)).collect()
}

/// A cut between the two members, with only as much of the wall round `inside` as parts them.
pub fn shortest(
    connections: &[Connection],
    connection: usize,
    inside: &[usize],
    (one, other): (usize, usize),
) -> Cut {
    #[derive(Clone, Copy, PartialEq)]
    enum Side {
        Near,
        Wall,
        NeededWall,
        Far,
    }
    let touching = &connections[connection].touching;
    let mut sides = vec![Side::Near; touching.len()];
    inside.iter().flat_map(|&member| &touching[member]).for_each(|&it| sides[it] = Side::Wall);
    inside.iter().for_each(|&member| sides[member] = Side::Near);
    sides[other] = Side::Far;
    let (mut far, mut done) = (vec![other], 0);
    while let Some(&member) = far.get(done) {
        done += 1;
        for &next in &touching[member] {
            match sides[next] {
                Side::Near => {
                    sides[next] = Side::Far;
                    far.push(next);
                }
                Side::Wall => sides[next] = Side::NeededWall,
                Side::NeededWall | Side::Far => {}
            }
        }
    }
    // Either side names the same wall, and the smaller one makes the shorter certificate.
    if 2 * far.len() < sides.len() {
        return Cut::Wall { connection, inside: far, apart: (other, one) };
    }
    let inside = sides.iter().positions(|side| matches!(side, Side::Near | Side::Wall)).collect();
    Cut::Wall { connection, inside, apart: (one, other) }
}

fn pieces(connection: &Connection, solution: &Assignment) -> Vec<Vec<usize>> {
    let mut is_left = connection.is_in.iter().map(|&is_in| solution.holds(is_in)).collect_vec();
    let mut pieces = Vec::new();
    for first in 0..is_left.len() {
        let (mut piece, mut waiting) = (Vec::new(), vec![first]);
        while let Some(member) = waiting.pop() {
            if std::mem::take(&mut is_left[member]) {
                piece.push(member);
                waiting.extend(&connection.touching[member]);
            }
        }
        pieces.extend((!piece.is_empty()).then_some(piece));
    }
    pieces
}
