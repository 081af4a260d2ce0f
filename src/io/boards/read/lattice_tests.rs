//! Every way of keeping a board of hexagons or triangles.

use gridproof_check::grid::{Board, Cell};

use super::*;

fn boards(text: &str) -> Vec<Board> {
    let sheets = read_boards_on(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    sheets.into_iter().map(|sheet| sheet.board).collect()
}

#[track_caller]
fn refused(text: &str, message: &str) {
    let error = read_boards_on(text, None).map(|_| ()).expect_err(text).to_string();
    assert!(error.starts_with(message), "{text:?}: {error}");
}

#[test]
fn the_lattice_is_named_as_people_type_it() {
    for heading in [
        "// lattice: hex",
        "//Lattice:HEX  ",
        "  // LATTICE = Hexagons.",
        "// lattice hex",
        "// grid: hexagonal",
        "// lattice: \"hex\" grid",
        "// By Ann\n\n// lattice: hexagon\n// draft\n",
        "\"// lattice: hex\",,",
        "// lattice:\thex\t\t",
        "lattice: hex",
        "# lattice: hex",
        "Honey board\n\n// lattice: hex",
    ] {
        assert_eq!(boards(&format!("{heading}\n0.1\n.2.")), [Board::of("hex:0.1/.2.")]);
    }
    assert_eq!(boards("01\n// lattice: triangles"), [Board::of("triangle:01")]);
    let sheets = read_boards_on("// Lattice work is next\n// grid: 2 by 1\n01", None).unwrap();
    assert_eq!((&sheets[0].board, sheets[0].comments.len()), (&Board::of("01"), 2));
}

#[test]
fn a_lattice_that_is_not_clear_is_refused() {
    refused("// lattice: traingle\n0", "line 1: there is no lattice `traingle`; did you mean `tri");
    refused("// a\n// lattice: cairo\n0", "line 2: there is no lattice `cairo`; there are square");
    refused("// lattice: triangle, first down\n0", "line 1: there is no lattice `triangle, first");
    refused("// lattice:\n0", "line 1: no lattice is named");
    refused("// latice: triangle\n0", "line 1: there is no setting `latice`; did you mean `lat");
    refused("// lattice: hex\n// lattice: tri\n0", "line 2: line 1 has already named the lattice");
}

#[test]
fn a_lattice_holds_until_the_file_names_another() {
    let text = "01\n\n// lattice: triangle\n01\n\n// next\n02\n// lattice: square\n03";
    assert_eq!(boards(text), ["01", "triangle:01", "triangle:02", "03"].map(Board::of));
}

#[test]
fn hexagons_read_alike_however_they_are_kept() {
    for rows in [
        "0.1.2\n.3.#.",
        "0 1 2\n 3 #",
        "0 1.2\n\n.3 #\n",
        "0 . 1 . 2\n. 3 . # .",
        "0   1   2\n  3   #",
        "0,,1,,2\n,3,,#,",
        "Honey;;;;\n;;;;\n0;.;1;.;2\n.;3;.;#;.",
        "0\t\t1\t\t2\n\t3\t\t#\t",
        "0 1 2,,\n\" 3 #\",,",
    ] {
        assert_eq!(boards(&format!("// lattice: hex\n{rows}")), [Board::of("hex:0.1.2/.3.#.")]);
    }
    assert_eq!(boards("// lattice: hex\n0 1 2"), [Board::of("hex:0.1.2")]);
    assert_eq!(
        boards("// lattice: hex\n0 1,\n 2,\n  3   4,"),
        [Board::of("hex:0.1..../.2...../..3...4")]
    );
}

#[test]
fn the_fewer_hexagons_are_blamed_at_their_place_in_the_file() {
    for (rows, message) in [
        ("#.#.#\n.##..", "line 3, column 3: this hexagon is in the wrong column"),
        (".##.#\n.#.#.", "line 2, column 2: this hexagon is in"),
        ("# #\n# # #\n# #", "line 3, column 1: this row of hexagons starts in"),
        ("# . # . #\n. # # . .", "line 3, column 5: this hexagon is in"),
        ("Honey\n#,,#\n,#,#", "line 4, column 3: this hexagon is in"),
        ("###\n###", "line 2, column 2: this hexagon and 2 more are in"),
    ] {
        refused(&format!("// lattice: hex\n{rows}"), message);
    }
}

#[test]
fn a_staggered_board_without_a_lattice_is_not_taken_for_squares() {
    for text in [
        "#.#.#\n.#.#.",
        "0 1 2\n 2 1 0\n0 1 2",
        "0 1 2\n 2 1\n0 1 2",
        "0,,1\n,2,,1",
        "0 . 1\n. 2 . 1",
        "#.#.#.#\n.#.##..\n#.#.#.#",
    ] {
        refused(text, "line 1: the rows are staggered as hexagons are, but no lattice is named");
    }
    assert!(read_boards_on("#.\n.#", None).unwrap()[0].remarks[0].contains("read as squares"));
    assert_eq!(boards("// lattice: square\n0 1\n 1 0"), [Board::of("0.1./.1.0")]);
    assert_eq!(boards(".#.\n###\n.#."), [Board::of(".#./###/.#.")]);
}

#[test]
fn triangles_keep_their_way_up_however_they_are_kept() {
    for rows in [
        ".01\n234",
        "\n 01\n234",
        ". 0 1\n2 3 4",
        "  0 1\n2 3 4",
        "Shards\n\n.01\n234",
        ",0,1\n2,3,4",
        "Shards,,\n,0,1\n2,3,4",
        "Shards,,\n,,\n,,\n,0,1\n2,3,4",
        " 01,\n234,",
    ] {
        assert_eq!(
            boards(&format!("// lattice: triangle\n{rows}")),
            [Board::of("triangle:.01/234")]
        );
    }
    for rows in [" 01\n 23", ",0,1\n,2,3", "Shards\n.01\n.23"] {
        assert_eq!(
            boards(&format!("// lattice: triangle\n{rows}")),
            [Board::of("triangle:.01/.23")]
        );
    }
}

#[test]
fn triangles_are_refused_where_it_is_in_doubt_which_point_up() {
    const RULE: &str = "the triangle in the first row and column points up";
    for (rows, message) in [
        ("012\n\n345", "line 3: if this blank line is a row".into()),
        (" .01\n 234", format!("line 2, column 3: {RULE}, so it matters whether")),
        (" 0\n 123", format!("line 2, column 2: {RULE}, so it matters whether")),
        ("Shards,,\n,,\n0,1,2\n3,4,5", format!("line 4, column 1: {RULE}, so it matters")),
        ("Shards,,\n,0,1\n,3,4", format!("line 3, column 2: {RULE}, so it matters")),
        ("Shards,,\n,0,\n1,2,3", format!("line 3, column 2: {RULE}, not counting titles")),
        ("10 11 12\n   11 12 10", "line 3: the indent leaves it in doubt".into()),
        (",,1,\nA note here,,,\n,2,2,0\n,2,0,0", "line 3: this line has a note and no cell".into()),
    ] {
        refused(&format!("// lattice: triangle\n{rows}"), &message);
    }
    let sheets = read_boards_on("// lattice: triangle\n.0.\n123", None).unwrap();
    assert!(sheets[0].remarks[0].contains("in 2 pieces; a dot before each row"));
}

#[test]
fn any_board_of_any_lattice_reads_back_in_its_position() {
    let mut random = fastrand::Rng::with_seed(5);
    for round in 0..1500 {
        let lattice = Lattice::ALL[round % 3];
        let size = Size { height: random.usize(1..6), width: random.usize(2..8) };
        let (start, mut board) = (Cell::new(0, random.usize(..2)), Board::empty(lattice, size));
        let share = random.f64();
        for cell in size.cells().filter(|&cell| lattice.are_aligned(start, cell)) {
            if random.f64() < share {
                board.set(cell, random.choice(['0', '1', '2', '#']).unwrap());
            }
        }
        let mut sheet = Sheet::of(board.clone());
        if round % 2 == 0 && board.symbols().contains(&'1') && board.symbols().contains(&'0') {
            let rename = |symbol| if symbol == '2' { '0' } else { symbol };
            sheet =
                Sheet { legend: [('1', "rose".into())].into(), ..Sheet::of(board.renamed(rename)) };
        }
        for written in [sheet.as_text(), sheet.as_table(b','), sheet.as_table(b'\t')] {
            if board.cells().count() > 1 {
                assert_eq!(boards(&written), [sheet.board.clone()], "{written}");
            }
        }
    }
}
