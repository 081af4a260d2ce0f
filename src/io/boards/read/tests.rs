//! Every way of keeping a board.

use gridproof_check::grid::Board;

use super::*;

fn read_boards(text: &str) -> Result<Vec<Sheet>> {
    read_boards_on(text, None)
}

fn read(text: &str) -> Sheet {
    read_boards(text).unwrap().into_iter().exactly_one().unwrap()
}

#[test]
fn every_way_of_keeping_a_board_reads_alike() {
    for text in [
        ".1.\n2#3\n",
        "\n\n// note\n.1  \n2#3\n\n// the end\n",
        " 1\n2#3",
        "```text\n.1.\n2#3\n```",
        ". 1 .\n2 # 3",
        "   1\n 2 # 3",
        ",1,\n2,#,3",
        "sep=;\nMy, board;;\n;;\n;1;\n2; # ;\"3\"\n;;",
        "// note,,\n.,1,.\n2, \"#\",3",
        "\t1\t\n2\t#\t3\n",
        "\t 1\t\n\t2#3\n",
        ".1.,,\n2#3,,",
    ] {
        assert_eq!(read(text).board, Board::of(".1./2#3"), "{text:?}");
    }
}

#[test]
fn names_get_unused_symbols_and_a_lone_name_is_a_title() {
    let sheet = read("Garden\nrose,0\n\"oak, old\",rose");
    assert_eq!(sheet.board, Board::of("20/12"));
    assert_eq!(sheet.legend, [('1', "oak, old".into()), ('2', "rose".into())].into());
    assert_eq!(sheet.title.as_deref(), Some("Garden"));
    assert_eq!(read(",rose\n0,rose").title, None);
}

#[test]
fn a_title_is_read_back_and_never_taken_for_a_setting() {
    let title = Some("Goal: free the king.".to_owned());
    let sheet = Sheet { title, comments: vec!["rails".into()], ..Sheet::of(Board::of("A.")) };
    assert_eq!(read(&sheet.as_text()), sheet);
}

#[test]
fn names_that_look_alike_get_a_remark() {
    let remarks = read("rose,Rose,a\n2,2.0,A").remarks.join("; ");
    assert!(remarks.starts_with(r#""2" and "2.0" are read as different symbols; "rose" and"#));
    assert!(!remarks.contains(r#""A""#));
    for text in ["rosé,rose\u{301}", "oak,ｏａｋ"] {
        assert!(read(text).remarks[0].ends_with("are read as different symbols"), "{text}");
    }
}

#[test]
fn a_row_of_notes_is_left_out_only_if_a_set_then_fits() {
    let sheet = read("Garden,,\nAuthor,Ann,\nrose,oak,oak\noak,rose,rose\nTotal,12,");
    assert_eq!(sheet.board, Board::of("100/011"));
    assert_eq!(sheet.comments, ["Author Ann", "Total 12"]);
    let sheet = read("Author,Ann\nrose,oak\noak,rose\nrose,rose\noak,oak");
    assert_eq!(sheet.board.cells().count(), 10);
    assert!(sheet.doubts[0].starts_with("`Author` at line 1, column 1 was read as a cell"));
    assert_eq!(read("rose,oak\noak,rose").doubts, [""; 0]);
}

#[test]
fn words_round_a_typed_board_are_its_title_and_notes() {
    let sheet = read("My board, draft 2\n\n.1.\n2#3\nTo be checked");
    assert_eq!(
        (sheet.board, sheet.title.as_deref()),
        (Board::of(".1./2#3"), Some("My board, draft 2"))
    );
    assert_eq!(sheet.comments, ["To be checked"]);
    let error = read_boards("12\nand then\n34").unwrap_err().to_string();
    assert!(error.starts_with("line 2: `and then` seems to be a note among the rows"), "{error}");
}

#[test]
fn any_board_of_letters_digits_or_names_reads_back() {
    let mut random = fastrand::Rng::with_seed(3);
    let alphabets: [&[&str]; 4] = [
        &["0", "1", "2", "3", "4", "."],
        &["a", "b", "c", "d", "e", "o", "r", ".", "."],
        &["#", "#", "#", "#", ".", ".", "rose", "old oak", "1"],
        &["8", "9", "10", "11", "lily", "fern", "."],
    ];
    for round in 0..4000 {
        let (height, width) = (random.usize(2..7), random.usize(2..7));
        let mut field = || *random.choice(alphabets[round % 4]).unwrap();
        let rows = (0..height).map(|_| (0..width).map(|_| field()).collect_vec()).collect_vec();
        let sheet = Sheet::of_fields(&rows).unwrap();
        // An edge that has a name of its own and no gap cannot be told from a note.
        let is_plain = sheet.legend.values().all(|name| {
            let inner = rows[1..height - 1].iter().flat_map(|row| &row[1..width - 1]);
            inner.into_iter().any(|field| field == name)
        });
        for written in [sheet.as_text(), sheet.as_table(b',')] {
            if is_plain && sheet.board.cells().count() > 1 {
                let again =
                    read_boards(&written).unwrap_or_else(|error| panic!("{written}{error}"));
                assert_eq!(again[0].board, sheet.board, "{written}");
            }
        }
    }
}

#[test]
fn an_emoji_of_several_code_points_is_one_cell() {
    let sheet = read("❤️x\nx❤️");
    assert_eq!((sheet.board, &sheet.legend[&'0'][..]), (Board::of("0x/x0"), "❤️"));
}

#[test]
fn a_blank_line_inside_is_skipped_aloud_unless_a_comment_starts_another_board() {
    let sheet = read("12\n\n34");
    assert_eq!(sheet.board, Board::of("12/34"));
    assert!(sheet.remarks[0].starts_with("line 2 is blank"));
    assert_eq!(read_boards("// a\n12\n\n// b\n34").unwrap().len(), 2);
}

#[test]
fn bad_files_say_where_and_why() {
    for (text, message) in [
        ("// only a note\n", "the file is empty: it has no cells"),
        ("\n...\n", "line 2: the board has no cells"),
        ("a,b\n\"c,d", "line 2: a quotation mark is opened and not closed"),
        ("ab\nc\u{202e}", "line 2, column 2: the invisible character"),
        (&"#".repeat(5000), "line 1: the row is over the limit of 4,000 squares"),
        (&"#\n".repeat(5000), "line 4001: the board is over the limit of 4,000 rows"),
        (&format!("a,b\nc,{}", "d".repeat(201)), "line 2: the name `ddd"),
    ] {
        let error = read_boards(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_reader_and_the_board_have_the_same_limits() {
    for (width, height) in [(4000, 1025), (4000, 1026), (4001, 1), (1, 4000), (1, 4001)] {
        let mut rows = vec![vec!['#']; height];
        rows[0] = vec!['#'; width];
        let is_held = Board::from_rows(&rows).is_ok();
        assert_eq!(ensure_fits(Size { height, width }).is_ok(), is_held, "{width}x{height}");
    }
}

#[test]
fn the_empty_rows_below_a_spreadsheet_are_not_counted() {
    assert_eq!(read(&format!("1,2\n{}", ",\n".repeat(9999))).board, Board::of("12"));
}

#[test]
fn what_is_written_reads_back_and_holds_no_formula() {
    for text in [
        "=1+1,\"a;b\"\n/,/\n+,\"\"\"\"",
        "a,\",\"\n#,",
        "/,/\n1,2",
        "ab\n.#",
        "ab\n..",
        ".,rose\n#,#",
        "a,.\nrose,",
        "a,b\n.,//",
        "…,a",
        "🇩,🇪",
        "`,`,`",
        "\"```a\",b",
    ] {
        let sheet = Sheet { comments: vec!["x,=1".into()], ..read(text) };
        for written in [sheet.as_text(), sheet.as_table(b',')] {
            let again = read(&written);
            assert_eq!((&again.board, &again.legend), (&sheet.board, &sheet.legend));
            assert!(!written.split([',', '\t', '\n']).any(|field| field.starts_with(['=', '+'])));
        }
    }
}
