//! The genres in which a loop or bridges are drawn.

use fastrand::Rng;
use itertools::Itertools;

use super::Plain;
use super::board::{Answer, Board, SIDES, Step, subsets};

const SIZES: &[(usize, usize)] = &[(4, 4), (4, 3), (3, 3), (2, 5), (2, 2), (3, 1)];
const ARROWS: [&str; 4] = ["<", ">", "^", "v"];

impl Board {
    /// A loop is the outline of the 2x2 blocks inside it.
    fn loops(&self) -> Vec<Answer> {
        let windows = self.windows().collect_vec();
        let outline = |inside: Vec<i64>| {
            let mut answer = self.no_answer();
            for (window, is_inside) in windows.iter().zip(inside) {
                for (&one, &other) in window.iter().circular_tuple_windows() {
                    answer.pairs[self.pair(one, other).unwrap()] ^= is_inside;
                }
            }
            answer
        };
        let is_loop = |it: &Answer| {
            self.cells().all(|cell| self.lines_at(it, cell) <= 2)
                && self.groups(|cell| self.visits(it, cell), |pair| it.pairs[pair] == 1).len() == 1
        };
        subsets(windows.len()).map(outline).filter(is_loop).collect()
    }

    fn lines_at(&self, answer: &Answer, cell: usize) -> usize {
        self.beside[cell].iter().map(|&(_, pair)| answer.pairs[pair] as usize).sum()
    }

    fn visits(&self, answer: &Answer, cell: usize) -> bool {
        self.lines_at(answer, cell) > 0
    }

    fn visited(&self, answer: &Answer, room: &[usize]) -> usize {
        room.iter().filter(|&&cell| self.visits(answer, cell)).count()
    }

    /// The pearl that could lie on a cell.
    fn pearl(&self, answer: &Answer, cell: usize) -> Option<&str> {
        let next = |cell: usize| {
            self.beside[cell].iter().filter(|it| answer.pairs[it.1] == 1).map(|it| it.0)
        };
        let is_straight = |cell: usize| next(cell).sum::<usize>() == 2 * cell;
        match (self.visits(answer, cell), is_straight(cell), next(cell).all(is_straight)) {
            (true, true, false) => Some("W"),
            (true, false, true) => Some("B"),
            _ => None,
        }
    }

    /// This is a board of corners, and the cell is one of those between them.
    fn drawn_sides(&self, answer: &Answer, cell: usize) -> usize {
        let sides = self.windows().nth(cell).unwrap().into_iter().circular_tuple_windows();
        sides.filter(|&(one, other)| answer.pairs[self.pair(one, other).unwrap()] == 1).count()
    }

    /// The pairs on the way from an island to the next.
    fn way(&self, island: usize, step: Step) -> Option<Vec<usize>> {
        let length = 1 + self.ray(island, step).position(|cell| self.is_clued(cell))?;
        let cells = [island].into_iter().chain(self.ray(island, step).take(length));
        cells.tuple_windows().map(|(one, other)| self.pair(one, other)).collect()
    }
}

#[test]
fn slither() {
    Plain {
        files: &["slither"],
        sizes: &[(3, 3), (4, 2), (2, 2), (1, 3), (1, 1)],
        answers: |board, _| board.corners().loops(),
        give: |board, answer, rng| {
            let corners = board.corners();
            for cell in board.some_cells(rng) {
                board.give_number(cell, corners.drawn_sides(answer, cell), rng);
            }
        },
        fits: |board, answer| {
            let corners = board.corners();
            board.cells().all(|cell| board.allows(cell, || corners.drawn_sides(answer, cell)))
        },
    }
    .compare();
}

#[test]
fn mashu() {
    Plain {
        files: &["mashu"],
        sizes: SIZES,
        answers: |board, _| board.loops(),
        give: |board, answer, rng| {
            for cell in board.some_cells(rng) {
                let wrong = rng.choice(["W", "B"]).filter(|_| rng.u8(..20) == 0);
                let pearl = wrong.or(board.pearl(answer, cell)).unwrap_or(".").to_owned();
                board.set("pearl", cell, pearl);
            }
        },
        fits: |board, answer| {
            board.cells().all(|cell| match board.field("pearl", cell) {
                "." => true,
                pearl => board.pearl(answer, cell) == Some(pearl),
            })
        },
    }
    .compare();
}

#[test]
fn country() {
    Plain {
        files: &["country"],
        sizes: SIZES,
        answers: |board, _| board.loops(),
        give: |board, answer, rng| {
            board.give_rooms("room", rng.usize(1..=5), rng);
            board.give_wall(rng);
            for room in board.rooms("room") {
                if rng.bool() {
                    let visited = board.visited(answer, &room).max(1);
                    board.give_number(*rng.choice(&room).unwrap(), visited, rng);
                }
            }
        },
        fits: |board, answer| {
            let mut walls = board.pairs.iter().enumerate().filter(|it| board.is_walled(it.0));
            walls.all(|(_, &(one, other))| board.visited(answer, &[one, other]) > 0)
                && board.rooms("room").iter().all(|room| {
                    let visited = board.visited(answer, room);
                    let sides = room.iter().flat_map(|&cell| &board.beside[cell]);
                    let crossings =
                        sides.filter(|it| answer.pairs[it.1] == 1 && board.is_walled(it.1));
                    visited > 0
                        && crossings.count() <= 2
                        && room.iter().all(|&cell| board.allows(cell, || visited))
                })
        },
    }
    .compare();
}

/// A loop or no line at all, and shaded cells beside it that do not touch.
fn loops_with_shading(board: &mut Board, _: &mut Rng) -> Vec<Answer> {
    let mut answers = Vec::new();
    for line in board.loops().into_iter().chain([board.no_answer()]) {
        let free = board.cells().filter(|&cell| !board.visits(&line, cell)).collect_vec();
        for shaded in free.into_iter().powerset() {
            if shaded.iter().array_combinations().all(|[&a, &b]| board.pair(a, b).is_none()) {
                let cells = board.cells().map(|cell| shaded.contains(&cell).into()).collect();
                answers.push(Answer { cells, ..line.clone() });
            }
        }
    }
    answers
}

#[test]
fn yajilin() {
    Plain {
        files: &["yajilin"],
        sizes: &[(4, 3), (3, 4), (3, 3), (2, 5), (2, 2), (3, 1)],
        answers: loops_with_shading,
        give: |board, answer, rng| {
            let share = rng.choice([0.2, 1.0]).unwrap();
            for cell in board.cells() {
                if !answer.has(cell) && !board.visits(answer, cell) && rng.f64() < share {
                    let way = rng.usize(..4);
                    board.give_number(cell, answer.count(board.ray(cell, SIDES[way])), rng);
                    let one_in = if board.field("number", cell) == "?" { 2 } else { 30 };
                    board.set("arrow", cell, if rng.u8(..one_in) == 0 { "." } else { ARROWS[way] });
                }
            }
        },
        fits: |board, answer| {
            board.cells().all(|cell| {
                let way = || ARROWS.iter().position(|&arrow| arrow == board.field("arrow", cell));
                // No number is right without an arrow.
                let seen =
                    || way().map_or(usize::MAX, |it| answer.count(board.ray(cell, SIDES[it])));
                board.is_clued(cell) != (answer.has(cell) || board.visits(answer, cell))
                    && board.allows(cell, seen)
            })
        },
    }
    .compare();
}

/// Places the islands, and lists the ways to join them all.
fn bridges(board: &mut Board, islands: &[usize]) -> Vec<Answer> {
    islands.iter().for_each(|&island| board.set("number", island, "?"));
    let starts = islands.iter().cartesian_product([(0, 1), (1, 0)]);
    let ways = starts.filter_map(|(&island, step)| board.way(island, step)).collect_vec();
    let built = |widths: Vec<i64>| {
        let mut answer = board.no_answer();
        for (way, width) in ways.iter().zip(widths) {
            way.iter().for_each(|&pair| answer.pairs[pair] = width);
        }
        answer
    };
    let is_good = |answer: &Answer| {
        let is_used = |cell| board.is_clued(cell) || board.visits(answer, cell);
        let is_crossing = |cell: usize| {
            !board.is_clued(cell)
                && board.beside[cell].iter().filter(|it| answer.pairs[it.1] > 0).count() == 4
        };
        answer.pairs.iter().any(|&width| width > 0)
            && !board.cells().any(is_crossing)
            && board.groups(is_used, |pair| answer.pairs[pair] > 0).len() == 1
    };
    ways.iter().map(|_| 0..=2).multi_cartesian_product().map(built).filter(is_good).collect()
}

fn give_bridge_counts(board: &mut Board, answer: &Answer, rng: &mut Rng) {
    for cell in board.cells() {
        if board.is_clued(cell) && rng.u8(..5) > 0 {
            board.give_number(cell, board.lines_at(answer, cell).max(1), rng);
        }
    }
}

#[test]
fn hashi() {
    let plain = Plain {
        files: &["hashi"],
        sizes: &[(3, 3), (3, 3), (4, 3), (3, 4), (3, 2), (5, 1), (1, 1)],
        answers: |board, rng| {
            let islands = 1 + board.cells().len().min(11) / 2;
            bridges(board, &rng.choose_multiple(board.cells(), islands))
        },
        give: give_bridge_counts,
        fits: |board, it| board.cells().all(|cell| board.allows(cell, || board.lines_at(it, cell))),
    };
    plain.compare();
    // Two bridges could cross in the middle.
    let answers = |board: &mut Board, _: &mut Rng| bridges(board, &[0, 1, 3, 5, 7, 8]);
    Plain { sizes: &[(3, 3)], answers, ..plain }.compare();
}
