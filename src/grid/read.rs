//! Reading boards as people keep them.

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::{Sheet, table};
use crate::error::{Error, Result, bail};
use crate::words::is_unprintable;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// The lines of one board.
#[derive(Default)]
struct Passage<'a> {
    rows: Vec<Line<'a>>,
    comments: Vec<String>,
    /// The first blank line that has rows on both sides.
    blank_inside: Option<usize>,
}

/// Reads every board in the text. A blank line followed by a comment starts another board.
pub fn read_sheets(text: &str) -> Result<Vec<Sheet>> {
    if let Some((offset, bad)) =
        text.char_indices().find(|(_, x)| is_unprintable(*x) && !x.is_whitespace())
    {
        let cause = format!("the invisible character {bad:?} cannot be part of a board");
        return Err(Error::new(cause).at_offset(text, offset));
    }
    let passages = passages(text);
    if passages.is_empty() {
        bail!("the file is empty: it has no cells");
    }
    let read = |passage: Passage| {
        let first_line = passage.rows[0].number;
        let mut sheet = read_rows(&passage.rows).map_err(|error| error.at_line(first_line))?;
        if sheet.board.cells().next().is_none() {
            return Err(Error::new("the board has no cells").at_line(first_line));
        }
        sheet.comments = passage.comments;
        sheet.remarks.extend(passage.blank_inside.map(|line| {
            format!(
                "line {line} is blank and was skipped; write dots for a row with no cells, \
                 or start another board with a // line"
            )
        }));
        Ok(sheet)
    };
    passages.into_iter().map(read).collect()
}

fn passages(text: &str) -> Vec<Passage<'_>> {
    let mut passages = Vec::new();
    let mut current = Passage::default();
    let mut blank = None;
    for (text, number) in text.lines().zip(1..) {
        // A spreadsheet pads a comment with dividers, and may put it in quotes.
        let content = text.trim().trim_end_matches([',', ';']);
        let quoted = content.strip_prefix("\"//").and_then(|rest| rest.strip_suffix('"'));
        if let Some(comment) = content.strip_prefix("//").or(quoted.filter(|x| !x.contains('"'))) {
            if blank.take().is_some() {
                passages.push(std::mem::take(&mut current));
            }
            current.comments.push(comment.trim().to_owned());
        } else if text.trim().is_empty() && !text.contains('\t') {
            blank = blank.or((!current.rows.is_empty()).then_some(number));
        } else if !is_wrapping(text.trim(), number) {
            current.blank_inside = current.blank_inside.or(blank.take());
            current.rows.push(Line { number, text });
        }
    }
    match passages.last_mut() {
        Some(last) if current.rows.is_empty() => last.comments.append(&mut current.comments),
        _ => passages.extend((!current.rows.is_empty()).then_some(current)),
    }
    passages
}

/// The line by which a spreadsheet names its divider, or a fence round text from a chat or wiki.
fn is_wrapping(line: &str, number: usize) -> bool {
    (number == 1 && line.starts_with("sep=") && line.len() <= 5) || line.starts_with("```")
}

fn read_rows(lines: &[Line]) -> Result<Sheet> {
    let Some(divider) = table::divider_of(lines) else {
        return read_plain(lines.iter().map(|line| line.text));
    };
    let mut rows: Vec<Vec<String>> =
        lines.iter().map(|line| table::fields_of(line, divider)).try_collect()?;
    if let Some(column) = table::only_column(&rows) {
        let texts = lines.iter().zip(&rows).map(|(line, row)| match divider {
            // Trimming the field would lose the spaces that stand for gaps.
            b'\t' => line.text.trim_matches('\t'),
            _ => row.get(column).map_or("", String::as_str),
        });
        return read_plain(texts.filter(|text| !text.trim().is_empty()));
    }
    let title = table::take_title(&mut rows);
    while rows.last().is_some_and(|row| row.iter().all(String::is_empty)) {
        rows.pop();
    }
    Ok(Sheet { title, ..Sheet::of_fields(&rows)? })
}

/// One character to a cell, as a reader sees characters: an emoji may be several code points.
fn read_plain<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Sheet> {
    let fields = |line: &str| {
        // Word processors turn three dots into one character.
        let line = line.trim_end().replace('…', "...").replace('\u{200b}', "");
        line.graphemes(true).map(|field| field.trim().to_owned()).collect_vec()
    };
    let mut rows: Vec<Vec<String>> = lines.map(fields).collect();
    let used = || rows.iter().flat_map(|row| row.iter().positions(|field| !field.is_empty()));
    if let Ok(first) = used().map(|column| column % 2).all_equal_value() {
        rows = rows.into_iter().map(|x| x.into_iter().skip(first).step_by(2).collect()).collect();
    }
    Sheet::of_fields(&rows)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Board;

    fn read(text: &str) -> Sheet {
        read_sheets(text).unwrap().into_iter().exactly_one().unwrap()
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
    fn names_that_look_alike_get_a_remark() {
        let remarks = read("rose,Rose,a\n2,2.0,A").remarks.join("; ");
        assert!(remarks.starts_with(r#""2" and "2.0" are read as different symbols; "rose" and"#));
        assert!(!remarks.contains(r#""A""#));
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
        assert_eq!(read_sheets("// a\n12\n\n// b\n34").unwrap().len(), 2);
    }

    #[test]
    fn bad_files_say_where_and_why() {
        for (text, message) in [
            ("// only a note\n", "the file is empty: it has no cells"),
            ("\n...\n", "line 2: the board has no cells"),
            ("a,b\n\"c,d", "line 2: a quotation mark is opened and not closed"),
            ("ab\nc\u{202e}", "line 2, column 2: the invisible character"),
            (&"#".repeat(5000), "line 1: a board of 5000x1 is over the limit"),
        ] {
            let error = read_sheets(text).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }

    #[test]
    fn what_is_written_reads_back_and_holds_no_formula() {
        for text in ["=1+1,\"a;b\"\n/,/\n+,\"\"\"\"", "a,\",\"\n#,", "/,/\n1,2", "ab\n.#"] {
            let sheet = Sheet { comments: vec!["x,=1".into()], ..read(text) };
            for written in [sheet.as_text(), sheet.as_table(b',')] {
                let again = read(&written);
                assert_eq!((&again.board, &again.legend), (&sheet.board, &sheet.legend));
                assert!(!written.split([',', '\t', '\n']).any(|x| x.starts_with(['=', '+'])));
            }
        }
    }
}
