//! The statements and words that genres need, and the puzzles that they refuse.

use gridproof_check::rules::{RuleFile, RuleFiles};
use gridproof_check::verdict::Verdict;
use itertools::Itertools;

use super::{instance_of, proved};
use crate::io::inputs::Inputs;
use crate::io::rules;
use crate::problems::puzzle::Task;

/// Built-in files, and then this text.
fn files(names: &[&str], text: &str) -> RuleFiles {
    let paths = names.iter().map(Into::into).collect_vec();
    let mut files = rules::read(&paths, &Inputs::default()).unwrap();
    files.0.push(RuleFile { name: "test".into(), text: text.replace('/', "\n  ") });
    files
}

#[track_caller]
fn assert_counts(names: &[&str], text: &str, count: usize) {
    let expected = if count == 0 { Verdict::None } else { Verdict::Counted(count) };
    assert_eq!(proved(&files(names, text), Task::Count).proved.verdict, expected);
}

#[track_caller]
fn assert_refused(names: &[&str], text: &str, cause: &str) {
    let error = instance_of(&files(names, text)).map(drop).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn sudoku_has_the_usual_boxes_in_each_size() {
    let boxes = [(4, 2), (5, 1), (6, 2), (8, 2), (9, 3), (12, 3), (16, 4), (20, 4), (25, 5)];
    for (size, height) in boxes {
        let instance = instance_of(&files(&["sudoku"], &format!("board {size}x{size}"))).unwrap();
        let at = instance.rules.layers.iter().position(|layer| layer.name == "box").unwrap();
        let boxes = &instance.layers[at].places;
        let rows = boxes[0].cells().iter().map(|cell| cell.row).unique().count();
        assert_eq!((boxes.len(), rows), (size, height));
    }
}

#[test]
fn a_sudoku_that_is_out_of_shape_is_refused() {
    assert_refused(&["sudoku"], "board 4x6", "the board is square");
    let boxes = |picture| format!("board 4x4\ngiven box/{picture}");
    assert_refused(&["sudoku"], &boxes("aabb/aabb/cccd/ccdd"), "as many cells as a row");
    assert_refused(&["sudoku"], &boxes("aabb/aabb/cc../cc.."), "each cell is in a box");
    let cages =
        |totals| format!("given cage/aa../..../..../....\ngiven total/{totals}/..../..../....");
    assert_refused(&["sudoku", "killer"], &cages("3.4."), "each total is in a cage");
    assert_refused(&["sudoku", "killer"], &cages("34.."), "at most one total");
    let thermo = |rows| format!("given thermo/{rows}/..../....");
    assert_refused(&["sudoku", "thermometers"], &thermo("12../23.."), "at most one other");
    assert_refused(&["sudoku", "thermometers"], &thermo("12.4/...."), "two cells or more");
}

#[test]
fn a_clue_on_the_board_has_a_value() {
    let text = |clue: &str, given: &str| {
        format!(
            "board 4x3\n{clue}\nunknown lit\nrule \"so many\" count of lit cells = quota\n{given}"
        )
    };
    assert_counts(&[], &text("clue quota on the board, 1 unless given", ""), 12);
    assert_counts(&[], &text("clue quota on the board, 1 unless given", "given quota 12"), 1);
    assert_counts(&[], &text("clue quota on the board", "given quota/11"), 12);
    assert_counts(&[], &text("unknown quota from [0, 11] on the board", ""), 13);
    for given in ["", "given quota/?", "given quota/."] {
        assert_refused(&[], &text("clue quota on the board", given), "`quota` needs a value");
    }
}

#[test]
fn a_list_of_numbers_keeps_its_order_and_is_written_as_it_was_given() {
    let text = |field: &str| {
        format!(
            "board 1x1\nclue runs from [[1, 2]]\nunknown lit\ngiven runs/{field}\n\
            rule \"same\" runs of cell(1, 1) = [3, -1, 0, 98]"
        )
    };
    assert_counts(&[], &text("3,?,0,98"), 2);
    assert_counts(&[], &text("?,3,0,98"), 0);
    let instance = instance_of(&files(&[], &text("3,?,0,98"))).unwrap();
    let value = instance.layers[0].fixed.values().next().unwrap().unwrap();
    assert_eq!(instance.rules.layers[0].field(value), "3,?,0,98");
    for field in ["1,", "99", "1,1,1,1,1,1,1,1", "1;2", "-1"] {
        assert_refused(&[], &text(field), "this is no list of numbers");
    }
}

#[test]
fn the_rarer_clues_of_tapa_are_met() {
    let centre =
        |clue: &str| format!("given runs/. . . . ./. . . . ./. . {clue} . ./. . . . ./. . . . .");
    let rim = "\nrule \"rim\" every outer cell is shaded";
    assert_counts(&["tapa"], &(centre("1,1,1,1") + rim), 1);
    assert_counts(&["tapa"], "given runs/.../.8./...", 1);
    assert_counts(&["tapa"], "given runs/.../.?./...", 7 * 8 + 1);
}

#[test]
fn star_battle_takes_two_stars() {
    let rooms = ('a'..='h').map(|room| room.to_string().repeat(8)).join("/");
    assert_counts(&["starbattle"], &format!("given quota 2\ngiven room/{rooms}"), 2);
}

#[test]
fn blocks_and_spans_have_the_cells_that_they_should() {
    let holds = [
        "sizes of 2x2 blocks = [4, 4, 2, 2, 2, 1]",
        "count of blocks(0, 2) = 0",
        "span(cell(3, 2), cell(2, 3)) = [cell(2, 2), cell(2, 3), cell(3, 2), cell(3, 3)]",
        "span(cell(1, 1), cell(4, 1)) is empty",
        "count of groupings(row of cell(1, 1), [1, 2]) = 6",
    ];
    for sentence in holds {
        let text =
            format!("board 5x3\nunknown lit\nrule \"dark\" no cell is lit\nrule \"it\" {sentence}");
        assert_counts(&[], &text, 1);
    }
}
