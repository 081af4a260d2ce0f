//! Sudoku and its variants.

use fastrand::Rng;
use itertools::Itertools;

use super::Plain;
use super::board::{Answer, Board, RING, SIDES, Step};

/// Some variants have no solution on 4x4.
const BOTH_SIZES: &[(usize, usize)] = &[(4, 4), (5, 5)];
const PLAIN: Plain = Plain {
    files: &["sudoku"],
    sizes: &[(4, 4), (4, 4)],
    answers: |board, _| squares(board, 0, &[]),
    give: give_digits,
    fits: is_solved,
};

fn digits<'a>(answer: &'a Answer, cells: &'a [usize]) -> impl Iterator<Item = i64> + 'a {
    cells.iter().map(|&cell| answer.cells[cell])
}

/// The Latin squares in which no two digits that are one of these steps apart differ by so much.
fn squares(board: &Board, difference: u64, steps: &[Step]) -> Vec<Answer> {
    let mut squares = vec![board.no_answer()];
    for cell in board.cells() {
        let lines = board.ray(cell, (0, -1)).chain(board.ray(cell, (-1, 0))).collect_vec();
        let near = steps.iter().filter_map(|&step| board.step(cell, step));
        let near = near.filter(|&other| other < cell).collect_vec();
        let tried = squares.iter().cartesian_product(1..=board.width() as i64);
        let tried = tried.filter(|(square, digit)| {
            !digits(square, &lines).contains(digit)
                && digits(square, &near).all(|other| other.abs_diff(*digit) != difference)
        });
        let written = tried.map(|(square, digit)| {
            let mut square = square.clone();
            square.cells[cell] = digit;
            square
        });
        squares = written.collect();
    }
    squares
}

fn give_digits(board: &mut Board, answer: &Answer, rng: &mut Rng) {
    for _ in 0..rng.u8(..7) {
        let cell = rng.usize(board.cells());
        board.set("digit", cell, if rng.u8(..20) == 0 { 1 } else { answer.cells[cell].max(1) });
    }
}

fn is_solved(board: &Board, answer: &Answer) -> bool {
    let is_kept = |cell: usize| {
        board.field("digit", cell).parse().ok().is_none_or(|digit: i64| digit == answer.cells[cell])
    };
    board.cells().all(is_kept) && {
        let mut boxes = board.rooms("box");
        // On 5x5 the boxes are the rows.
        if boxes.is_empty() && board.width() == 4 {
            boxes = [0, 2, 8, 10].map(|at| vec![at, at + 1, at + 4, at + 5]).into();
        }
        boxes.iter().all(|cells| digits(answer, cells).all_unique())
    }
}

#[test]
fn sudoku() {
    PLAIN.compare();
}

#[test]
fn irregular_boxes() {
    let give = |board: &mut Board, answer: &Answer, rng: &mut Rng| {
        let mut boxes = *b"aabbaabbccddccdd";
        (0..3).for_each(|_| boxes.swap(rng.usize(..16), rng.usize(..16)));
        board.cells().for_each(|cell| board.set("box", cell, char::from(boxes[cell])));
        give_digits(board, answer, rng);
    };
    Plain { give, ..PLAIN }.compare();
}

#[test]
fn anti_knight() {
    const LEAPS: [Step; 4] = [(-1, 2), (-2, 1), (-1, -2), (-2, -1)];
    let answers = |board: &mut Board, _: &mut Rng| squares(board, 0, &LEAPS);
    Plain { files: &["sudoku", "anti-knight"], sizes: BOTH_SIZES, answers, ..PLAIN }.compare();
}

#[test]
fn diagonals() {
    let fits = |board: &Board, answer: &Answer| {
        is_solved(board, answer)
            && [[0, 5, 10, 15], [3, 6, 9, 12]].iter().all(|it| digits(answer, it).all_unique())
    };
    Plain { files: &["sudoku", "diagonals"], fits, ..PLAIN }.compare();
}

#[test]
fn anti_king() {
    let answers = |board: &mut Board, _: &mut Rng| squares(board, 0, &RING);
    Plain { files: &["sudoku", "anti-king"], sizes: BOTH_SIZES, answers, ..PLAIN }.compare();
}

#[test]
fn non_consecutive() {
    let answers = |board: &mut Board, _: &mut Rng| squares(board, 1, &SIDES);
    Plain { files: &["sudoku", "non-consecutive"], sizes: BOTH_SIZES, answers, ..PLAIN }.compare();
}

#[test]
fn killer() {
    let give = |board: &mut Board, answer: &Answer, rng: &mut Rng| {
        board.give_rooms("cage", rng.usize(6..14), rng);
        for cage in board.rooms("cage") {
            match rng.u8(..6) {
                0 => cage.iter().for_each(|&cell| board.set("cage", cell, ".")),
                1 => {}
                _ => board.set(
                    "total",
                    *rng.choice(&cage).unwrap(),
                    digits(answer, &cage).sum::<i64>(),
                ),
            }
        }
    };
    let fits = |board: &Board, answer: &Answer| {
        board.rooms("cage").iter().all(|cage| {
            let mut totals =
                cage.iter().filter_map(|&cell| board.field("total", cell).parse().ok());
            totals.all(|total: i64| total == digits(answer, cage).sum::<i64>())
                && digits(answer, cage).all_unique()
        }) && is_solved(board, answer)
    };
    Plain { files: &["sudoku", "killer"], give, fits, ..PLAIN }.compare();
}

/// The cells that touch this one, and have the number before this number.
fn lower(board: &Board, cell: usize, number: usize) -> Vec<usize> {
    let around = RING.iter().filter_map(|&step| board.step(cell, step));
    around.filter(|&other| board.field("thermo", other).parse() == Ok(number - 1)).collect()
}

#[test]
fn thermometers() {
    let give = |board: &mut Board, answer: &Answer, rng: &mut Rng| {
        // From the bulb, and perhaps with branches.
        for bulb in [10, 20, 30] {
            let mut laid = vec![(rng.usize(board.cells()), bulb)];
            for _ in 0..10 {
                let (from, number) = *rng.choice(&laid).unwrap();
                let Some(to) = board.step(from, rng.choice(RING).unwrap()) else { continue };
                let mut longer = board.clone();
                longer.set("thermo", from, number);
                longer.set("thermo", to, number + 1);
                let is_clear = |cell| match longer.field("thermo", cell).parse() {
                    Ok(number) => lower(&longer, cell, number).len() <= 1,
                    Err(_) => true,
                };
                if answer.cells[from] < answer.cells[to]
                    && board.field("thermo", to) == "."
                    && (laid.len() > 1 || board.field("thermo", from) == ".")
                    && board.cells().all(is_clear)
                {
                    *board = longer;
                    laid.push((to, number + 1));
                }
            }
        }
        give_digits(board, answer, rng);
    };
    let fits = |board: &Board, answer: &Answer| {
        is_solved(board, answer)
            && board.cells().all(|cell| {
                let Ok(number) = board.field("thermo", cell).parse() else { return true };
                digits(answer, &lower(board, cell, number)).all(|digit| digit < answer.cells[cell])
            })
    };
    Plain { files: &["sudoku", "thermometers"], give, fits, ..PLAIN }.compare();
}
