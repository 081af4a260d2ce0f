//! Nonograms, by trying every filling of every line.

use itertools::repeat_n;

use super::*;

const COLOURS: [char; 5] = ['.', '#', 'a', 'b', 'c'];

type Picture = Vec<Vec<char>>;
type Clue = Vec<(usize, char)>;

struct Puzzle {
    rows: Vec<Clue>,
    columns: Vec<Clue>,
    given: Vec<(Cell, char)>,
}

fn clue(line: &[char]) -> Clue {
    line.iter().copied().dedup_with_count().filter(|block| block.1 != '.').collect()
}

fn columns<T: Clone>(rows: &[Vec<T>]) -> Vec<Vec<T>> {
    (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at].clone()).collect()).collect()
}

fn at(picture: &Picture, (row, column): Cell) -> char {
    picture[row as usize][column as usize]
}

fn fillings(wanted: &Clue, length: usize) -> Vec<Vec<char>> {
    let colours = wanted.iter().map(|block| block.1).chain(['.']).unique().collect_vec();
    repeat_n(colours, length).multi_cartesian_product().filter(|x| clue(x) == *wanted).collect()
}

impl Puzzle {
    fn read(puzzle: &Value) -> Self {
        let block = |word: &str| {
            let digits = word.trim_end_matches(|x: char| !x.is_ascii_digit());
            (digits.parse().unwrap(), word[digits.len()..].chars().next().unwrap_or('#'))
        };
        let clue = |text: &Value| {
            text.as_str().unwrap().split(' ').map(block).filter(|x| x.0 > 0).collect()
        };
        let colour = |x: &Value| COLOURS.get(number(x)).copied().unwrap_or('?');
        Puzzle {
            rows: list(&puzzle["rows"]).iter().map(clue).collect(),
            columns: list(&puzzle["columns"]).iter().map(clue).collect(),
            given: list(&puzzle["given"]).iter().map(|x| (cell(&x[0]), colour(&x[1]))).collect(),
        }
    }

    fn of(picture: &Picture, given: &[Cell]) -> Self {
        Puzzle {
            rows: picture.iter().map(|line| clue(line)).collect(),
            columns: columns(picture).iter().map(|line| clue(line)).collect(),
            given: given.iter().map(|&cell| (cell, at(picture, cell))).collect(),
        }
    }

    /// For the rows and for the columns: each line's fillings that keep the given cells.
    fn ways(&self) -> [Vec<Vec<Vec<char>>>; 2] {
        let ways = |clues: &[Clue], length, cell: fn(i32, i32) -> Cell| {
            let of_line = |(clue, line)| {
                let keeps = |way: &Vec<char>| {
                    let mut squares = way.iter().zip(0..).cartesian_product(&self.given);
                    squares.all(|((x, at), given)| given.0 != cell(line, at) || given.1 == *x)
                };
                fillings(clue, length).into_iter().filter(keeps).collect_vec()
            };
            clues.iter().zip(0..).map(of_line).collect_vec()
        };
        [
            ways(&self.rows, self.columns.len(), |line, at| (line, at)),
            ways(&self.columns, self.rows.len(), |line, at| (at, line)),
        ]
    }

    fn solutions(&self) -> Vec<Picture> {
        let ([across, down], mut tops) = (self.ways(), vec![Picture::new()]);
        for ways in &across {
            let may_go_on = |top: &Picture| {
                columns(top)
                    .iter()
                    .zip(&down)
                    .all(|(top, ways)| ways.iter().any(|x| x.starts_with(top)))
            };
            let longer = tops.iter().cartesian_product(ways);
            let longer = longer.map(|(top, row)| top.iter().chain([row]).cloned().collect());
            tops = longer.filter(may_go_on).collect();
        }
        tops
    }

    fn yields_to_line_logic(&self) -> bool {
        let [mut these, mut those] = self.ways();
        for _ in 0..2 * self.rows.len() * self.columns.len() {
            for (line, ways) in these.iter_mut().enumerate() {
                ways.retain(|way| {
                    way.iter().zip(&those).all(|(x, other)| other.iter().any(|y| y[line] == *x))
                });
            }
            std::mem::swap(&mut these, &mut those);
        }
        these.iter().all(|ways| ways.len() == 1)
    }
}

/// Whether some way to make so many edits gives a good puzzle.
fn can_repair(repair: &Value, edits: usize) -> bool {
    let (picture, (height, width)) = (rows(&repair["picture"]), size(&repair["picture"]));
    let [given, locked] =
        ["given", "locked"].map(|key| list(&repair[key]).iter().map(cell).collect_vec());
    let is_good = |puzzle: Puzzle| match repair["line_logic"] == true {
        true => puzzle.yields_to_line_logic(),
        false => puzzle.solutions().len() == 1,
    };
    let free = (0..height)
        .cartesian_product(0..width)
        .filter(|x| !given.contains(x) && !locked.contains(x));
    free.combinations(edits).any(|cells| {
        if repair["reveal"] == true {
            return is_good(Puzzle::of(&picture, &[&given[..], &cells].concat()));
        }
        let others = |&cell: &Cell| {
            COLOURS
                .into_iter()
                .take(number(&repair["colours"]))
                .filter(|&x| x != at(&picture, cell))
                .collect_vec()
        };
        cells.iter().map(others).multi_cartesian_product().any(|colours| {
            let mut new = picture.clone();
            cells
                .iter()
                .zip(colours)
                .for_each(|(x, colour)| new[x.0 as usize][x.1 as usize] = colour);
            is_good(Puzzle::of(&new, &given))
        })
    })
}

pub fn truth(kind: &str, problem: &Value, answer: &Value, proved: &Proved) -> Option<bool> {
    if kind == "generate" {
        let is_good = |picture: &&Value| {
            let (height, width) = size(picture);
            problem["size"] == serde_json::json!({"height": height, "width": width})
                && board(picture).into_values().all(|x| x == '#')
                && problem["filled"] == board(picture).len()
                && Puzzle::of(&rows(picture), &[]).solutions().len() == 1
        };
        let whole = |picture: &Value| {
            let (height, width) = size(picture);
            let cells = (0..height).cartesian_product(0..width);
            Lattice::Square.images(&cells.zip(rows(picture).concat()).collect()).into_iter().min()
        };
        let pictures = list(answer).iter().map(|made| &made[0]).filter(is_good);
        return Some(fits_count(proved, pictures.map(whole).unique().count()));
    } else if kind == "repair" {
        let area = rows(&problem["picture"]).concat().len();
        let least = (area <= 12).then(|| (0..=area).find(|&edits| can_repair(problem, edits)))?;
        return Some(fits_best(proved, "ing ", least, |edits| can_repair(problem, edits)));
    }
    let solutions = Puzzle::read(&problem["puzzle"]).solutions();
    let is_wrong = !problem["picture"].is_null() && !solutions.contains(&rows(&problem["picture"]));
    let open = || {
        let flat = solutions.iter().map(|picture| picture.concat()).collect_vec();
        columns(&flat).iter().filter(|square| !square.iter().all_equal()).count()
    };
    Some(match proved.verdict {
        Verdict::Invalid => is_wrong,
        _ => {
            !is_wrong
                && fits_count(proved, solutions.len())
                && number_after(&proved.statement, ", and exactly ").is_none_or(|x| x == open())
        }
    })
}
