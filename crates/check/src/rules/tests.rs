//! What sentences mean, and what is said of wrong ones. The encoder is tested against the evaluator
//! where the solvers are.

use std::sync::Arc;

use super::*;
use crate::grid::Board;
use crate::limits::Limits;

fn on_layout(text: &str, board: &Board) -> Result<Instance, RuleError> {
    let rules = Rules::read(&RuleFiles::one("test", text), Host::Layout, None)?;
    Instance::on(Arc::new(rules), board, &['A', 'B', 'C'], &Limits::none())
}

fn truth_on(board: &str, sentence: &str) -> Option<bool> {
    let board = Board::of(board);
    let text = format!("define red of cell as cell has symbol \"A\"\nrule \"it\"\n  {sentence}");
    let instance = on_layout(&text, &board).unwrap_or_else(|error| panic!("{sentence}: {error}"));
    Evaluator::new(&instance, &Limits::none()).holds(0, &instance.values_on(&board)).unwrap()
}

#[test]
fn sentences_mean_what_they_say() {
    for (board, sentences) in [
        (
            "AAB/CAB/CCA",
            &[
                "count of red cells = 4 and count of unred cells is 5",
                "some cell has 2 neighbours with the same symbol",
                "no cell has more than 2 neighbours with the same symbol",
                "exactly 1 cell has no neighbour with the same symbol",
                "for every row, some cell in the row is red",
                "exactly 4 x in cells with symbol \"A\"",
                "every row has a red cell",
                "exactly one row has 2 red cells and not every row has one red cell",
                "exactly 1 red cell with no red neighbour",
                "the red cells are not connected",
                "sizes of the groups of red cells = [3, 1]",
                "exactly 1 group of red cells where size of the group > 1",
                "count of cells where the cell's symbol is \"B\" = 2",
                "no 2x2 window is all red",
                "for no stretch of 3, the symbols of the stretch are all the same",
                "for exactly 1 line, the symbols in the line are all different",
                "for some diagonal, size of the diagonal = 3 and the diagonal is all red",
                "largest of (count of cells with symbol s for every symbol s) = 4",
                "count of cells in ray(cell(3, 1), up) until the cell is red = 1",
                "first of the symbols in the row of cell(2, 2) is \"C\"",
                "leaps(cell(1, 1), 1, 2) = [cell(3, 2), cell(2, 3)]",
                "count of surroundings of cell(2, 2) = 8 and opposite of cell(1, 2) = cell(3, 2)",
                "the outer cells are one loop and the edges of cell(1, 1) are a loop",
                "for every n in 1 to width - 1, n * n mod 3 = 1",
                "count of edges = 24 and count of corners = 16 and count of rectangles = 36",
                "sum of sizes of quarters = 4 and distance(cell(1, 1), cell(3, 2)) = 3",
                "count of areas of pairs p where symbols of p are all equal = 4",
                "if some cell is red then 1 < 2 else 2 < 1",
                "shape of group(cell(1, 1), red cells) = shape of cells with symbol \"C\"",
                "(symbols of r for every row r) are all different",
            ][..],
        ),
        (
            "hex:.A.B./C.A.B/.C.C.",
            &[
                "count of lines = 9 and count of stretches of 3 = 3 and count of pairs = 12",
                "count of corners = 24 and count of edges = 30",
                "step(cell(1, 2), down_right) is red and cell(2, 3) has 6 rays",
                "the outer cells are one loop and no cell has a leap(1, 2)",
            ],
        ),
        (
            "triangle:AAB/CCB",
            &[
                "count of corners = 7 and count of stretches of 2 = 6 and count of lines = 6",
                "every cell has 5 surroundings and the cells are one loop",
                "opposite of cell(1, 1) = cell(2, 3) and reflection of cell(1, 1) = cell(1, 3)",
            ],
        ),
        ("triangle:ABA", &["opposite of cell(1, 1) is not inside"]),
        ("triangle:AB", &["reflection of cell(1, 1) is not inside"]),
    ] {
        for sentence in sentences {
            assert_eq!(truth_on(board, sentence), Some(true), "{sentence}");
            assert_eq!(truth_on(board, &format!("not ({sentence})")), Some(false), "{sentence}");
        }
    }
}

#[test]
fn a_partly_filled_board_settles_only_what_it_must() {
    for (board, sentence, truth) in [
        ("A#A", "the red cells are connected", None),
        ("ABA/#B#", "the red cells are connected", Some(false)),
        ("AA#", "every group of red cells has at most 1 cell", Some(false)),
        ("AB#", "at least 1 red cell", Some(true)),
        ("AB#", "at least 2 red cells", None),
        ("AB#", "at least 3 red cells", Some(false)),
    ] {
        assert_eq!(truth_on(board, sentence), truth, "{sentence} on {board}");
    }
}

#[test]
fn a_mistake_has_its_place_and_advice() {
    let deep = format!("rule \"a\" {}1{} = 1", "(".repeat(50), ")".repeat(50));
    let doubling: String =
        (0..30).map(|n| format!("define word{} as word{n} + word{n}\n", n + 1)).collect();
    let doubling = format!("define word0 as 1\n{doubling}");
    for (text, expected) in [
        (
            "rul \"a\" 1 = 1",
            "test:1:1: a line at the left margin has to start a statement; did you mean `rule`?",
        ),
        (
            "rule \"a\"\n  every cell has 2 neighbors",
            "test:2:20: `neighbors` has no meaning here; did you mean `neighbours`?",
        ),
        ("rule \"a\" symbol of cell = \"A\"", "start with `for every cell,`"),
        (
            "rule \"a\" every cell has symbol 1",
            "test:1:32: this is a number, where a symbol is needed; write a symbol in quotes",
        ),
        ("rule \"a\" every row contains 1 cell", "write `has`, or `is in`"),
        ("rule \"a\" every row has two cells", "write the number in digits"),
        ("rule \"a\" 2 cells are outer", "put `exactly` before the number"),
        ("rule \"a\" every cell", "nothing is said about these"),
        ("rule \"a\" for every cell\n  1 = 1", "test:2:3: `1` cannot come here"),
        ("rule \"a\" count of cells =", "the statement ends too soon"),
        ("rule \"a\" cells = 3", "write `count of` or `sum of` before the list"),
        ("rule \"a\" 1 = 1\nrule \"a\" 2 = 2", "test:2:7: an earlier rule has this name"),
        ("define itself as itself", "`itself` has no meaning here"),
        ("version 2", "this file is of version 2"),
        ("include \"/etc/passwd\"", "the file that this includes is missing"),
        ("unknown shaded", "cannot have unknowns"),
        ("lattice hex", "these rules are for hexagons, and the board has squares"),
        ("regions zone\n  ab\n  a", "test:3:3: this row has 1 field, and the first has 2"),
        (&deep, "nested more than 40 deep"),
        (&doubling, "too long or too deep"),
    ] {
        let said = on_layout(text, &Board::of("AB/BA")).err().map(|error| error.to_string());
        assert!(said.as_ref().is_some_and(|said| said.contains(expected)), "{text}: {said:?}");
    }
}

#[test]
fn what_can_be_read_two_ways_is_refused() {
    let said = |text: &str| {
        let text = format!("clue number\ndefine red of c as c has symbol \"A\"\n{text}");
        on_layout(&text, &Board::of("AB/BA")).err().map(|error| error.to_string())
    };
    for (doubtful, expected, plain) in [
        (
            "rule \"a\" every row has a number and no red cell",
            "it is not clear what has these",
            "rule \"a\" every row has a number and (no red cell)",
        ),
        (
            "rule \"a\" for every row, exactly 1 cell is red",
            "what follows never mentions the row",
            "rule \"a\" for every row, exactly 1 cell of the row is red",
        ),
        (
            "rule \"a\" no group of red cells with no number",
            "`with` could describe the group",
            "rule \"a\" no group of (red cells) with no number",
        ),
        (
            "rule \"a\" the symbols are all different",
            "the values to choose from",
            "rule \"a\" the symbols of the cells are all different",
        ),
        (
            "rule \"a\" every row is all different",
            "compares the places",
            "rule \"a\" (first of the row for every row) are all different",
        ),
        (
            "clue dot from [\"B\", \"W\"]\nrule \"a\" no cell has dot \"b\"",
            "not among the values of `dot`",
            "clue dot from [\"B\", \"W\"]\nrule \"a\" no cell has dot \"B\"",
        ),
        (
            "clue bar from [\"-\", \"|\"]\ngiven bar\n  -|\n  ||",
            "in a picture this gives no value",
            "clue bar from [\"=\", \"|\"]\ngiven bar\n  =|\n  ||",
        ),
        (
            "rule \"a\" every number is 1",
            "say whose",
            "rule \"a\" every number of the cells with a number is 1",
        ),
        ("shape snake\n  ##\n   ##", "does not start below the first", "shape snake\n  ##.\n  .##"),
        ("given number\n  #.\n  .1", "both say that nothing", "given number\n  10 .\n   . 1"),
    ] {
        let refusal = said(doubtful);
        assert!(
            refusal.as_ref().is_some_and(|it| it.contains(expected)),
            "{doubtful}: {refusal:?}"
        );
        assert_eq!(said(plain), None, "{plain}");
    }
}

#[test]
fn a_rule_that_would_take_too_long_is_refused() {
    let text =
        "rule \"a\" for every cell a, for every cell b, for every cell c, for every cell d, 1 = 1";
    let instance = on_layout(text, &Board::of(&["##########"; 10].join("/"))).unwrap();
    let error = Evaluator::new(&instance, &Limits::none()).holds(0, &instance.given).unwrap_err();
    assert!(error.to_string().contains("more than 10,000,000 steps"), "{error}");
}

#[test]
fn a_mistake_inside_many_conditions_is_not_met_again_by_each() {
    let nested = "x where x where x where (".repeat(9);
    let text = format!("rule \"a\" {nested}[{}] !", ["1"; 2000].join(", "));
    let error = on_layout(&text, &Board::of("AB")).unwrap_err().to_string();
    assert!(error.contains("`!` cannot come here") && error.contains("`)`"), "{error}");
}

#[test]
fn lists_that_share_their_members_are_paid_for_in_full() {
    let many = "define many of list as (list for every n in 1 to 5000)";
    let board = Board::of("A#");
    let refusal =
        |text: &str| on_layout(&format!("{many}\n{text}"), &board).unwrap_err().to_string();
    let too_long = "more than 10,000,000 steps";
    assert!(refusal("clue number on every x in many of many of many of cells").contains(too_long));
    assert!(refusal(&format!("define deep as {}1", "many of ".repeat(9))).contains("8 deep"));

    for sentence in [
        "for every x in many of many of many of many of cells, 1 = 1",
        "number of many of many of many of cells = 1",
    ] {
        let clue = "clue number on every x in [[[[cells]]]]";
        let instance =
            on_layout(&format!("{many}\n{clue}\nrule \"a\" {sentence}"), &board).unwrap();
        let (blank, limits) = ([None; 2], Limits::none());
        let evaluated = Evaluator::new(&instance, &limits).cases(0, &blank).unwrap_err();
        let expanded = expand(&instance, [0], &blank, &limits).unwrap_err();
        for error in [evaluated, expanded] {
            assert!(error.to_string().contains(too_long), "{sentence}: {error}");
        }
    }
}

#[test]
fn only_symbols_that_no_rule_can_tell_apart_may_be_renamed() {
    for (sentence, named) in [
        ("for every symbol s, some cell has symbol s", Some("")),
        ("largest of (count of cells with symbol s for every symbol s) < 3", Some("")),
        ("first of cells has symbol \"B\"", Some("B")),
        ("symbol of cell(1, 1) = first of symbols", None),
        ("count of symbols s until cell(1, 1) has symbol s = 1", None),
    ] {
        let instance = on_layout(&format!("rule \"a\" {sentence}"), &Board::of("AB")).unwrap();
        let found = instance.rules.named_symbols.as_ref().map(String::from_iter);
        assert_eq!(found.as_deref(), named, "{sentence}");
    }
}

#[test]
fn a_puzzle_has_its_pieces_clues_and_given_values() {
    let text = "puzzle \"Try\"\nboard 3x2\npiece \"L\", 2 times, not mirrored\n  ##\n  #.\n\n\
                unknown shaded\nclue total from 0 to 12 on every row\nclue number // fixed\n\
                given total\n  12 .\ngiven number\n  .?.\n  ..3\ngiven shaded\n  x..\n  ..o\n\
                rule \"clues\" sum of numbers of cells = 3 and count of clued cells = 2\n";
    let rules = Rules::read(&RuleFiles::one("test", text), Host::Puzzle, None).unwrap();
    let instance = Instance::of_puzzle(Arc::new(rules), &Limits::none()).unwrap();
    let sizes: Vec<usize> = instance.layers.iter().map(|layer| layer.variables.len()).collect();
    assert_eq!(sizes, [8, 6, 0, 0]);
    assert_eq!(instance.given.iter().flatten().collect::<Vec<_>>(), [&1, &0]);
    let names: Vec<&str> = instance.rules.rules.iter().map(|rule| rule.name.as_str()).collect();
    assert_eq!(names, ["clues", "pieces do not overlap", "piece L is laid 2 times"]);
    assert_eq!(
        Evaluator::new(&instance, &Limits::none()).first_unmet(&instance.given).unwrap(),
        Some(1)
    );
}

#[test]
fn one_file_cannot_change_a_built_in_word_in_another() {
    let mut files = RuleFiles::one("mine", "define neighbours of c as row of c");
    files.0.extend(RuleFiles::one("theirs", "rule \"a\" every cell has 2 neighbours").0);
    let mistake = Rules::read(&files, Host::Shape, None).unwrap_err().to_string();
    assert!(mistake.contains("`neighbours` is built in, and \"mine\" gives it"), "{mistake}");
}
