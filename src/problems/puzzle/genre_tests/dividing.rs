//! The genres in which the board is divided into blocks.

use fastrand::Rng;
use itertools::Itertools;

use super::Plain;
use super::board::{Answer, Board, subsets};

const SIZES: &[(usize, usize)] = &[(3, 3), (4, 2), (2, 3), (5, 1), (1, 1)];

impl Board {
    fn blocks(&self, answer: &Answer) -> Vec<Vec<usize>> {
        self.groups(|_| true, |pair| answer.pairs[pair] == 0)
    }

    /// Every way to divide the board, with no wall inside a block.
    fn divisions(&self) -> impl Iterator<Item = Answer> {
        subsets(self.pairs.len()).filter_map(|pairs| {
            let mut answer = Answer { pairs, ..self.no_answer() };
            for block in self.blocks(&answer) {
                for &cell in &block {
                    let mut sides = self.beside[cell].iter();
                    if sides.any(|(other, pair)| answer.pairs[*pair] == 1 && block.contains(other))
                    {
                        return None;
                    }
                    answer.cells[cell] = block.len() as i64;
                }
            }
            Some(answer)
        })
    }

    fn is_rectangle(&self, block: &[usize]) -> bool {
        let rows = block.iter().map(|cell| cell / self.width()).unique().count();
        rows * block.iter().map(|cell| cell % self.width()).unique().count() == block.len()
    }
}

fn give_size(board: &mut Board, answer: &Answer, cell: usize, rng: &mut Rng) {
    board.give_number(cell, answer.cells[cell] as usize, rng);
}

fn has_right_sizes(board: &Board, answer: &Answer) -> bool {
    board.cells().all(|cell| board.allows(cell, || answer.cells[cell] as usize))
}

#[test]
fn shikaku() {
    Plain {
        files: &["shikaku"],
        sizes: SIZES,
        answers: |board, _| {
            let is_good = |it: &Answer| board.blocks(it).iter().all(|it| board.is_rectangle(it));
            board.divisions().filter(is_good).collect()
        },
        give: |board, answer, rng| {
            for block in board.blocks(answer) {
                give_size(board, answer, *rng.choice(&block).unwrap(), rng);
            }
        },
        fits: |board, answer| {
            let clues =
                |block: &[usize]| block.iter().filter(|&&cell| board.is_clued(cell)).count();
            has_right_sizes(board, answer) && board.blocks(answer).iter().all(|it| clues(it) == 1)
        },
    }
    .compare();
}

#[test]
fn fillomino() {
    Plain {
        files: &["fillomino"],
        sizes: SIZES,
        answers: |board, _| {
            let is_good = |answer: &Answer| {
                let mut pairs = board.pairs.iter().zip(&answer.pairs);
                pairs.all(|(&(a, b), &cut)| cut == 0 || answer.cells[a] != answer.cells[b])
            };
            board.divisions().filter(is_good).collect()
        },
        give: |board, answer, rng| {
            board.some_cells(rng).into_iter().for_each(|cell| give_size(board, answer, cell, rng));
        },
        fits: has_right_sizes,
    }
    .compare();
}
