//! The genres in which some cells are shaded, or get a light or a star.

use fastrand::Rng;
use itertools::Itertools;

use super::Plain;
use super::board::{Answer, Board, RING, SIDES, subsets};

const SIZES: &[(usize, usize)] = &[(4, 3), (3, 3), (2, 5), (4, 1), (2, 2), (1, 1)];

impl Board {
    fn shadings(&self, obeys: impl Fn(&Answer) -> bool) -> Vec<Answer> {
        subsets(self.cells().len())
            .map(|cells| Answer { cells, pairs: vec![] })
            .filter(obeys)
            .collect()
    }

    fn parts(&self, answer: &Answer, is_shaded: bool) -> Vec<Vec<usize>> {
        self.groups(|cell| answer.has(cell) == is_shaded, |_| true)
    }

    fn has_window_with(&self, shaded: usize, answer: &Answer) -> bool {
        self.windows().any(|window| answer.count(window) == shaded)
    }

    fn has_one_wall(&self, answer: &Answer) -> bool {
        !self.has_window_with(4, answer) && self.parts(answer, true).len() <= 1
    }

    /// The white cells that a cell sees, with itself.
    fn view(&self, answer: &Answer, cell: usize) -> usize {
        let seen = |step| self.ray(cell, step).take_while(|&other| !answer.has(other)).count();
        1 + SIDES.map(seen).iter().sum::<usize>()
    }

    fn is_dead_end(&self, answer: &Answer, cell: usize) -> bool {
        !answer.has(cell) && self.neighbours(cell).filter(|&other| !answer.has(other)).count() == 1
    }

    /// The lengths of the runs round a cell, or else a 0.
    fn runs(&self, answer: &Answer, cell: usize) -> Vec<usize> {
        let mut ring =
            RING.map(|step| self.step(cell, step).is_some_and(|other| answer.has(other)));
        let gap = ring.iter().position(|is_shaded| !is_shaded);
        ring.rotate_left(gap.unwrap_or(0));
        let runs = ring.split(|is_shaded| !is_shaded).map(<[bool]>::len).filter(|&run| run > 0);
        runs.pad_using(1, |_| 0).collect()
    }

    /// The distances between four cells tell their tetromino.
    fn distances(&self, cells: &[usize]) -> Vec<usize> {
        let width = self.width();
        let apart = |[a, b]: [&usize; 2]| {
            (a / width).abs_diff(b / width).pow(2) + (a % width).abs_diff(b % width).pow(2)
        };
        cells.iter().array_combinations().map(apart).sorted().collect()
    }
}

/// Some cell is shaded, no two touch, and the white ones hang together.
fn scattered(board: &mut Board, _: &mut Rng) -> Vec<Answer> {
    board.shadings(|answer| {
        board.pairs.iter().all(|&(one, other)| answer.count([one, other]) < 2)
            && answer.cells.contains(&1)
            && board.parts(answer, false).len() <= 1
    })
}

#[test]
fn nurikabe() {
    Plain {
        files: &["nurikabe"],
        sizes: SIZES,
        answers: |board, _| board.shadings(|answer| board.has_one_wall(answer)),
        give: |board, answer, rng| {
            for island in board.parts(answer, false) {
                board.give_number(*rng.choice(&island).unwrap(), island.len(), rng);
            }
        },
        fits: |board, answer| {
            board.cells().all(|cell| !(answer.has(cell) && board.is_clued(cell)))
                && board.parts(answer, false).iter().all(|island| {
                    let clue = island.iter().filter(|&&cell| board.is_clued(cell)).exactly_one();
                    clue.is_ok_and(|&cell| board.allows(cell, || island.len()))
                })
        },
    }
    .compare();
}

#[test]
fn tapa() {
    Plain {
        files: &["tapa"],
        sizes: SIZES,
        answers: |board, _| board.shadings(|it| it.cells.contains(&1) && board.has_one_wall(it)),
        give: |board, answer, rng| {
            for cell in board.some_cells(rng).into_iter().filter(|&cell| !answer.has(cell)) {
                let runs = board.runs(answer, cell);
                let mut fields = runs.iter().map(|run| match rng.u8(..20) {
                    0..5 => "?".into(),
                    5 => (run + 1).to_string(),
                    _ => run.to_string(),
                });
                board.set("runs", cell, fields.join(","));
            }
        },
        fits: |board, answer| {
            let mut clued = board.cells().filter(|&cell| board.field("runs", cell) != ".");
            clued.clone().all(|cell| !answer.has(cell))
                && clued.all(|cell| {
                    let clue = board.field("runs", cell).split(',').collect_vec();
                    let runs = board.runs(answer, cell);
                    runs.len() == clue.len()
                        && runs.iter().permutations(runs.len()).any(|runs| {
                            runs.iter()
                                .zip(&clue)
                                .all(|(run, &it)| it == "?" || it == run.to_string())
                        })
                })
        },
    }
    .compare();
}

#[test]
fn lits() {
    Plain {
        files: &["lits"],
        sizes: &[(5, 3), (4, 3), (2, 6), (8, 1), (3, 2), (4, 1)],
        answers: |board, _| {
            board.shadings(|it| it.count(board.cells()).is_multiple_of(4) && board.has_one_wall(it))
        },
        give: |board, _, rng| board.give_rooms("room", rng.usize(1..=3), rng),
        fits: |board, answer| {
            let rooms = board.rooms("room");
            if rooms.iter().any(|room| answer.count(room.iter().copied()) != 4) {
                return false;
            }
            let pieces = board.groups(|cell| answer.has(cell), |pair| !board.is_walled(pair));
            pieces.len() == rooms.len()
                && pieces.iter().array_combinations().all(|[one, other]| {
                    let mut around = one.iter().flat_map(|&cell| board.neighbours(cell));
                    !around.any(|cell| other.contains(&cell))
                        || board.distances(one) != board.distances(other)
                })
        },
    }
    .compare();
}

#[test]
fn norinori() {
    Plain {
        files: &["norinori"],
        sizes: SIZES,
        answers: |board, _| {
            board.shadings(|answer| board.parts(answer, true).iter().all(|part| part.len() == 2))
        },
        give: |board, _, rng| board.give_rooms("room", rng.usize(1..=4), rng),
        fits: |board, answer| board.rooms("room").into_iter().all(|room| answer.count(room) == 2),
    }
    .compare();
}

#[test]
fn heyawake() {
    Plain {
        files: &["heyawake"],
        sizes: SIZES,
        answers: scattered,
        give: |board, answer, rng| {
            board.give_rooms("room", rng.usize(1..=5), rng);
            board.give_wall(rng);
            for room in board.rooms("room") {
                for _ in 0..rng.u8(..3) {
                    let shaded = answer.count(room.iter().copied());
                    board.give_number(*rng.choice(&room).unwrap(), shaded, rng);
                }
            }
        },
        fits: |board, answer| {
            let is_short = |run: &[usize]| {
                let pairs = run.iter().tuple_windows().filter_map(|(&a, &b)| board.pair(a, b));
                pairs.filter(|&pair| board.is_walled(pair)).count() < 2
            };
            board.rooms("room").iter().all(|room| {
                room.iter().all(|&cell| board.allows(cell, || answer.count(room.iter().copied())))
            }) && board
                .lines()
                .iter()
                .all(|line| line.split(|&cell| answer.has(cell)).all(is_short))
        },
    }
    .compare();
}

#[test]
fn hitori() {
    Plain {
        files: &["hitori"],
        sizes: SIZES,
        answers: scattered,
        give: |board, _, rng| {
            for cell in board.cells() {
                board.set("number", cell, char::from(rng.choice(*b".?112233445").unwrap()));
            }
        },
        fits: |board, answer| {
            board.lines().into_iter().all(|line| {
                let white = line.into_iter().filter(|&cell| !answer.has(cell));
                white.filter_map(|cell| board.field("number", cell).parse::<u8>().ok()).all_unique()
            })
        },
    }
    .compare();
}

#[test]
fn kurodoko() {
    Plain {
        files: &["kurodoko"],
        sizes: SIZES,
        answers: scattered,
        give: |board, answer, rng| {
            for cell in board.some_cells(rng).into_iter().filter(|&cell| !answer.has(cell)) {
                board.give_number(cell, board.view(answer, cell), rng);
            }
        },
        fits: |board, answer| {
            let mut clued = board.cells().filter(|&cell| board.is_clued(cell));
            clued.all(|cell| !answer.has(cell) && board.allows(cell, || board.view(answer, cell)))
        },
    }
    .compare();
}

#[test]
fn nurimisaki() {
    Plain {
        files: &["nurimisaki"],
        sizes: SIZES,
        answers: |board, _| {
            board.shadings(|answer| {
                !board.has_window_with(0, answer)
                    && !board.has_window_with(4, answer)
                    && answer.cells.contains(&1)
                    && board.parts(answer, false).len() <= 1
            })
        },
        give: |board, answer, rng| {
            for cell in board.cells() {
                if board.is_dead_end(answer, cell) {
                    board.give_number(cell, board.view(answer, cell), rng);
                }
            }
        },
        fits: |board, answer| {
            board.cells().all(|cell| {
                board.is_clued(cell) == board.is_dead_end(answer, cell)
                    && board.allows(cell, || board.view(answer, cell))
            })
        },
    }
    .compare();
}

#[test]
fn lightup() {
    Plain {
        files: &["lightup"],
        sizes: SIZES,
        answers: |board, _| {
            board.shadings(|it| board.pairs.iter().all(|&(one, other)| it.count([one, other]) < 2))
        },
        give: |board, answer, rng| {
            for cell in board.some_cells(rng).into_iter().filter(|&cell| !answer.has(cell)) {
                board.give_number(cell, answer.count(board.neighbours(cell)), rng);
            }
        },
        fits: |board, answer| {
            board.cells().all(|cell| {
                let sight =
                    |step| board.ray(cell, step).take_while(|&other| !board.is_clued(other));
                if board.is_clued(cell) {
                    !answer.has(cell) && board.allows(cell, || answer.count(board.neighbours(cell)))
                } else {
                    answer.has(cell) == (answer.count(SIDES.into_iter().flat_map(sight)) == 0)
                }
            })
        },
    }
    .compare();
}

/// Every way to put so many stars in each row and column, with no two touching.
fn skies(board: &Board, quota: usize) -> Vec<Answer> {
    let (lines, mut skies) = (board.lines(), vec![board.no_answer()]);
    for row in &lines[..board.grid.size.height] {
        let choices = row.iter().copied().combinations(quota).collect_vec();
        let added = skies.iter().cartesian_product(&choices).filter_map(|(sky, stars)| {
            let mut sky = sky.clone();
            for &star in stars {
                let column = board.ray(star, (-1, 0));
                let around = RING.iter().filter_map(|&step| board.step(star, step));
                if sky.count(around) > 0 || sky.count(column) == quota {
                    return None;
                }
                sky.cells[star] = 1;
            }
            Some(sky)
        });
        skies = added.collect();
    }
    skies.retain(|sky| lines.iter().all(|line| sky.count(line.iter().copied()) == quota));
    skies
}

#[test]
fn starbattle() {
    Plain {
        files: &["starbattle"],
        sizes: &[(4, 4), (5, 5), (6, 6), (5, 4), (1, 1)],
        answers: |board, _| [skies(board, 1), skies(board, 2)].concat(),
        give: |board, _, rng| {
            board.give_rooms("room", board.width(), rng);
            if let Some(quota) = rng.choice([None, Some("1"), Some("1"), Some("2")]).unwrap() {
                board.grid.layers.insert("quota".into(), vec![quota.into()]);
            }
        },
        fits: |board, answer| {
            let quota = board.field("quota", 0).parse().unwrap_or(1);
            board.rooms("room").into_iter().chain(board.lines()).all(|it| answer.count(it) == quota)
        },
    }
    .compare();
}
