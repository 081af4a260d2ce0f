//! What each format reads as, what it refuses, and that a written puzzle reads back.

use std::path::Path;

use fastrand::Rng;
use gridproof_check::grid::Size;
use gridproof_check::rules::Instance;
use gridproof_check::rules::tree::Type;
use itertools::Itertools;

use super::link::Part;
use super::rooms::{Borders, ROOM};
use super::write::{SUFFIXES, document};
use crate::base::error::Result;
use crate::base::watch::Limits;
use crate::io::inputs::Inputs;
use crate::io::rules::shipped_genres;
use crate::problems::puzzle::genre::Genre;
use crate::problems::puzzle::grid::{Grid, HIDDEN, NOTHING};
use crate::problems::puzzle::source::{Puzzle, Source};
use crate::problems::puzzle::{Problem, Task};

/// The genre is that of `--genre`, unless it is empty.
fn read_all(genre: &str, text: &str) -> Result<Vec<Result<Puzzle>>> {
    let inputs = Inputs { supplied: [("in".into(), text.into())].into(), is_sealed: true };
    let genre = (!genre.is_empty()).then(|| Path::new(genre));
    Source { genre, ..Source::default() }.puzzles(Path::new("in"), &inputs)
}

fn read(genre: &str, text: &str) -> Result<Puzzle> {
    let mut all = read_all(genre, text)?;
    assert_eq!(all.len(), 1, "{text}");
    all.remove(0)
}

fn instance_of(puzzle: &Puzzle) -> Instance {
    let problem = Problem { rules: puzzle.rules.0.clone(), task: Task::Check };
    problem.instance(&Limits::none()).unwrap()
}

fn grid_in(genre: &str, text: &str) -> Grid {
    let instance = instance_of(&read(genre, text).unwrap_or_else(|it| panic!("{it}\n{text}")));
    Grid::of(&instance, &instance.given)
}

/// Such as `2x1 number: 1 .`.
fn in_short(grid: &Grid) -> String {
    let layers = grid.layers.iter().map(|(name, fields)| format!("{name}: {}", fields.join(" ")));
    format!("{} {}", grid.size, layers.format("; "))
}

#[track_caller]
fn assert_refused(genre: &str, text: &str, cause: &str) {
    let error = read(genre, text).expect_err(text).to_string();
    assert!(error.starts_with("in") && error.contains(cause), "{error}");
}

#[test]
fn each_part_of_a_link_gives_its_layers() {
    for (query, expected) in [
        ("nurikabe/5/4/-10.w1", "5x4 number: 16 ? . . . . . . . . . . . . . . . . . 1"),
        ("slither/3/2/c8.", "3x2 number: 2 . . 3 . ?"),
        ("hitori/2/2/1.@2", "2x2 number: 1 . ? 2"),
        ("mashu/3/2/b2", "3x2 pearl: W . B . . B"),
        ("yajilin/3/1/41a1.", "3x1 arrow: > . ^; number: 1 . ?"),
        ("tapa/2/2/3a8g.", "2x2 runs: 3 1,2 . ?"),
        ("heyawake/2/2/o0g1", "2x2 number: . 1 . .; room: 1 2 1 2"),
        ("starbattle/2/2/1/0o", "2x2 quota: 1; room: 1 1 2 2"),
        ("lits/2/2/g0", "2x2 room: 1 1 1 1; wall: 1 . . ."),
        ("norinori/2/2/g0", "2x2 room: 1 1 1 1"),
        ("fillomino/2/2/1i0g", "2x2 number: 1 . . .; wall: . 1 . ."),
    ] {
        assert_eq!(in_short(&grid_in("", &format!("https://puzz.link/p?{query}"))), expected);
    }
}

#[test]
fn older_hosts_aliases_and_the_marks_round_a_link_change_nothing() {
    let usual = grid_in("", "https://puzz.link/p?mashu/3/2/b2");
    for text in [
        "http://pzv.jp/p.html?mashu/3/2/b2",
        "https://pzprxs.vercel.app/p?masyu/3/2/b2/",
        "puzz.link/p?mashu_edit/3/2/b2",
        "https://puzz.link/p?mashu%2F3%2F2%2Fb2",
        "mashu/3/2/b2",
        "\u{feff}- [Monday](https://puzz.link/p?mashu/3/2/b2)\r\n",
    ] {
        assert_eq!(grid_in("", text), usual, "{text}");
    }
}

#[test]
fn a_link_that_could_be_another_puzzle_is_refused_with_the_cause() {
    for (query, cause) in [
        ("nurikabe/3/3/j1i", "cut off: it ends after 8 of 9 cells"),
        ("nurikabe/3/3/j1j2", "too long"),
        ("nurikabe/3/3/j1k", "too long"),
        ("nurikabe/3/3/", "nothing after its size"),
        ("nurikabe/3/3/jAj", "`A` cannot stand here"),
        ("nurikabe/3/x/j1j", "is not a width or a height"),
        ("nurikabe/900/900/1", "at most 4000 cells"),
        ("nurikabi/3/3/j1j", "`nurikabe` is the nearest"),
        ("nurikabe/v:/3/3/j1j", "marks this puzzle as a variant"),
        ("mashu/f/3/2/b2", "where the loop visits every cell"),
        ("slither/x/3/2/c8.", "has no flag `x`"),
        ("sudoku/5/5/zk", "only on a square of 4, 6, 9, 16 or 25"),
        ("sudoku/4/4/5u", "is no digit of a 4x4 Sudoku"),
        ("starbattle/2/2/0o", "lacks the number of stars"),
    ] {
        assert_refused("", &format!("https://puzz.link/p?{query}"), cause);
    }
    assert_refused("tapa", "https://puzz.link/p?nurikabe/3/3/j1j", "--genre names tapa");
}

#[test]
fn a_bad_link_among_others_is_an_error_in_its_place() {
    let text = "// Monday\nmashu/3/2/b2\nmashu/3/2/b\nFriday: https://puzz.link/p?tapa/1/1/0";
    let all = read_all("", text).unwrap();
    let title = |at: usize| all[at].as_ref().unwrap().origin.title.clone().unwrap();
    assert_eq!([title(0), title(2)], ["Monday", "Friday"]);
    assert!(all[1].as_ref().unwrap_err().to_string().contains("line 3"));
}

#[test]
fn a_grid_among_links_is_not_passed_over() {
    let all = read_all("slither", ". 2\n. .\nAfter https://puzz.link/p?slither/2/2/2222").unwrap();
    let error = all[0].as_ref().unwrap_err().to_string();
    assert!(error.contains("line 1: this seems to be a typed grid among links"), "{error}");
}

#[test]
fn rule_lines_hold_up_to_the_next_and_each_puzzle_says_so() {
    let line = "1.....2.....3...";
    let text = format!(
        "// genre sudoku\n{line}\n// rule diagonals\n{line}\n\n{line}\n// Variant: anti-king\n{line}"
    );
    let all: Vec<Puzzle> = read_all("", &text).unwrap().into_iter().try_collect().unwrap();
    let titles = all.iter().map(|puzzle| puzzle.origin.title.as_deref().unwrap()).collect_vec();
    assert_eq!(
        titles,
        ["Sudoku", "Sudoku (diagonals)", "Sudoku (diagonals)", "Sudoku (anti-king)"]
    );
    assert!(all[2].origin.read_as.as_ref().unwrap().ends_with("with diagonals, by line 3"));
}

#[test]
fn a_title_starts_a_puzzle_and_an_answer_may_repeat_the_clues() {
    assert_eq!(read_all("country", "11\n22\n\n// Second\n12\n22").unwrap().len(), 2);
    let saved = read("nurikabe", "1.\n..\nsolution:\n1#\n##").unwrap().saved.unwrap();
    assert_eq!(in_short(&saved), "2x2 shaded: o x x x");
}

#[test]
fn a_sudoku_reads_the_same_however_it_is_typed() {
    let usual = grid_in("", "sudoku/4/4/1k2k3i");
    for text in [
        "1.....2.....3...",
        "1000002000003000",
        "1...\n..2.\n....\n3...",
        "1 . | . .\n. . | 2 .\n----+----\n. . | . .\n3 . | . .",
        "1,,,\r\n,,2,\r\n,,,\r\n3,,,\r\n",
        "1\t0\t0\t0\n0\t0\t2\t0\n0\t0\t0\t0\n3\t0\t0\t0",
    ] {
        assert_eq!(grid_in("sudoku", text), usual, "{text}");
    }
}

#[test]
fn typed_grids_give_what_their_links_give() {
    for (genre, text, link) in [
        ("masyu", "o.x\n..x", "mashu/3/2/b2"),
        ("yajilin", "1> . ?^", "yajilin/3/1/41a1."),
        ("tapa", "3 12\n. ?", "tapa/2/2/3a8g."),
        ("heyawake", "AB\nAB\n\n.1\n..", "heyawake/2/2/o0g1"),
        ("", "// genre: heyawake\nnumber:\n.1\n..\nrooms:\nAB\nAB", "heyawake/2/2/o0g1"),
        ("starbattle", "stars: 1\nAA\nBB", "starbattle/2/2/1/0o"),
        ("nurikabe", "sep=,\r\nMine,,\r\n1.0,,\r\n,,\r\n,,2.0", "nurikabe/3/3/1m2"),
        ("nurikabe", "Mine,,,\n,,,\n,1,.,\n,.,.,\n,,,", "nurikabe/2/2/1i"),
        ("akari", "#.\n.1", "lightup/2/2/.h1"),
    ] {
        assert_eq!(grid_in(genre, text), grid_in("", link), "{text}");
    }
}

#[test]
fn a_typed_grid_with_a_slip_is_refused_with_the_cause() {
    for (genre, text, cause) in [
        ("", "1..\n...", "does not say what kind of puzzle it is"),
        ("nurikabe", "1..\n..", "this row has 2 fields, and the first has 3"),
        ("nurikabe", "1.%\n...", "`%`, in field 3 of the row, is no number"),
        ("", "// genre: sudoku\n// rule: kiler\n1...", "line 2: `kiler` is no rule file here"),
        ("", "\n", "there is no grid in it"),
        ("nurikabe", "Mine,\n,\n1,\n,2", "line 2: this empty row may be a margin"),
        ("nurikabe", "1,,\n,2,", "the empty last column may be a margin"),
        ("nurikabe", "1 . .\n. six .\n. . 2", "line 2: this may be a title, or a row"),
        ("nurikabe", ",about 6,\n1,,\n,,2", "line 1: this may be a title, or a row"),
        ("nurikabe", "1..\n...\n\n..2", "line 4: an empty line ends a grid"),
        ("heyawake", "A2 A\nB B", "`A2` may be a room with a clue in it"),
        ("country", "11\n22\n\n12\n22", "several numbers in one room"),
        ("sudoku", &"..|..|..\n".repeat(6), "the usual ones are 3x2"),
        ("akari", ".1\n..\nprogress:\no.\n..", "an `o` may be a light or none"),
        ("mashu", "W.\n.Q", "is no pearl; write W, B or ."),
        ("sudoku", "1.....2.....3..", "this line has 15 cells"),
        ("sudoku", "1...\n..5.\n....\n3...", "is no digit of a 4x4 Sudoku"),
        ("lits", "AA\nA.", "each cell needs the letter or number of its room"),
        ("heyawake", "AB\nAB\n\n1..\n...", "this grid is 3x2, and the one before it is 2x2"),
        ("nurikabe", "walls:\n1.\n..", "names no layer"),
    ] {
        assert_refused(genre, text, cause);
    }
}

#[test]
fn a_saved_answer_is_kept_apart_from_the_clues() {
    for (file, clues, saved) in [
        ("nurikabe/2/2/1 # /# # ", "number: 1 . . .", "shaded: o x x x"),
        ("nurikabe/2/2/1 # /. + ", "number: 1 . . .", "shaded: . x . o"),
        ("mashu/2/2/. . /. . /1 /1 /1 1 ", "", "drawn: x x x x"),
        ("shikaku/2/2/2 . /2 . /0 /0 /1 1 ", "number: 2 . 2 .", "wall: o x x o"),
        // Fillomino is solved by its walls, or by its numbers.
        ("fillomino/2/2/1 . /. 3 /. . /. . /1 /0 /1 0 ", "number: 1 . . 3", "cut: x x o o"),
        ("fillomino/2/2/1 . /. 3 /. 3 /3 . /0 /0 /0 0 ", "number: 1 . . 3", "cut: x x o o"),
    ] {
        let text = format!("pzprv3/{file}/").replace('/', "\n");
        assert_eq!(in_short(&grid_in("", &text)), format!("2x2 {clues}"));
        assert_eq!(in_short(&read("", &text).unwrap().saved.unwrap()), format!("2x2 {saved}"));
    }
    let given_wall = "pzprv3/fillomino/2/2/1 . /. 3 /. . /. . /X /0 /0 0 /".replace('/', "\n");
    assert_eq!(read("", &given_wall).unwrap().saved, None);
}

#[test]
fn a_damaged_pzprv3_file_is_refused_with_the_cause() {
    for (file, cause) in [
        ("pzprv3/nurikabe/2/2/1 .", "the file is cut off"),
        ("pzprv3/nurikabe/2/2/1 ./. . .", "the line has 3 fields, not 2"),
        ("pzprv3/nurikabe/2/2/1 ./. z", "`z` cannot stand in this part of the file"),
        ("pzprv3.9/nurikabe/2/2/1 ./. .", "no version"),
        ("pzprv3/sudoku/4/. . . ./. . . ./. . . ./. . . ./1 . . .", "the file is cut off"),
        ("v:/pzprv3/nurikabe/2/2/1 ./. .", "marks this puzzle as a variant"),
    ] {
        assert_refused("", &file.replace('/', "\n"), cause);
    }
}

/// Any clues that a link of the genre can hold. Most such puzzles have no solution.
fn random_grid(genre: &Genre, rng: &mut Rng) -> Grid {
    let form = genre.form().unwrap();
    let (width, height) = (rng.usize(2..9), rng.usize(2..9));
    let size = if form.has(Part::Digits) { (6, 6) } else { (width, height) };
    let size = Size { width: size.0, height: size.1 };
    let (blank, mut grid) = (genre.blank(size).unwrap(), Grid::blank(size));
    let borders = Borders::between(size, &size.cells().map(|_| rng.u8(..3)).collect_vec());
    let mut places = Vec::from_iter(0..size.area());
    if form.holds(ROOM) {
        borders.put_rooms(&mut grid);
        places = borders.rooms().iter().map(|room| borders.corner_of(room)).collect();
    }
    let sparseness = rng.usize(1..12);
    places.retain(|_| rng.usize(..sparseness) == 0);
    for (declared, layer) in blank.rules.layers.iter().zip(&blank.layers) {
        let may_hide = declared.value_type != Type::Symbol && !form.has(Part::Digits);
        let mut field = |at: usize| match rng.choice(&layer.listed) {
            Some(_) if places.contains(&at) && may_hide && rng.u8(..5) == 0 => HIDDEN.into(),
            Some(&value) if places.contains(&at) => declared.field(value),
            _ => NOTHING.into(),
        };
        if form.clues().is_some_and(|part| part.layers().contains(&&*declared.name)) {
            grid.put(&declared.name, (0..size.area()).map(&mut field).collect());
        } else if declared.is_on_board {
            grid.put(&declared.name, vec![rng.u8(1..4).to_string()]);
        }
    }
    grid
}

#[test]
fn a_puzzle_of_any_genre_reads_back_from_every_format() {
    let mut rng = Rng::with_seed(16);
    for name in shipped_genres() {
        let genre = Genre::shipped(&name).unwrap().unwrap();
        for _ in 0..8 {
            let grid = random_grid(genre, &mut rng);
            let json = serde_json::json!({ "genre": name, "grid": grid.json() }).to_string();
            let instance = instance_of(&read("", &json).unwrap_or_else(|it| panic!("{it}")));
            for suffix in SUFFIXES {
                let text = document(&instance, &instance.given, suffix, Some("Rooms: 2")).unwrap();
                assert_eq!(grid_in("", &text), grid, "\n{text}");
            }
        }
    }
}
