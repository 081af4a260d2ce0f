//! Reading boards as people keep them.

use std::borrow::Cow;

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::{Sheet, Size, table};
use crate::error::{Error, Result, bail};
use crate::files::limits::{Allowance, LONGEST_NAME, ensure_short, over};
use crate::words::is_unprintable;

/// A `Board` has these limits too, but only once every field has been stored.
const LONGEST_SIDE: usize = 4000;
const LARGEST_AREA: usize = 4_100_000;
/// In bytes. It holds the longest row of the longest names.
const LONGEST_LINE: usize = 1 << 20;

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
    if let Some(at) = text.lines().position(|line| line.len() > LONGEST_LINE) {
        return Err(over("the line", LONGEST_LINE >> 20, "MB").at_line(at + 1));
    }
    let passages = passages(text)?;
    if passages.is_empty() {
        bail!("the file is empty: it has no cells");
    }
    let mut allowance = Allowance::default();
    let read = |passage: Passage| {
        let first_line = passage.rows[0].number;
        let mut sheet = read_rows(&passage.rows).map_err(|error| error.at_line(first_line))?;
        if sheet.board.cells().next().is_none() {
            return Err(Error::new("the board has no cells").at_line(first_line));
        }
        allowance.take(sheet.board.size()).map_err(|error| error.at_line(first_line))?;
        sheet.annotate(passage.comments).map_err(|error| error.at_line(first_line))?;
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

fn passages(text: &str) -> Result<Vec<Passage<'_>>> {
    let (mut passages, mut allowance) = (Vec::new(), Allowance::default());
    let mut current = Passage::default();
    let mut blank = None;
    for (text, number) in text.lines().zip(1..) {
        // A spreadsheet pads a comment with dividers, and may put it in quotes.
        let content = text.trim().trim_end_matches([',', ';']);
        let quoted = content.strip_prefix("\"//").and_then(|rest| rest.strip_suffix('"'));
        if let Some(comment) = content.strip_prefix("//").or(quoted.filter(|x| !x.contains('"'))) {
            if blank.take().is_some() {
                // Only their number is known yet.
                let no_squares = Size { height: 0, width: 0 };
                allowance.take(no_squares).map_err(|x| x.at_line(current.rows[0].number))?;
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
    Ok(passages)
}

/// The line by which a spreadsheet names its divider, or a fence round text from a chat or wiki.
fn is_wrapping(line: &str, number: usize) -> bool {
    (number == 1 && line.starts_with("sep=") && line.len() <= 5) || line.starts_with("```")
}

fn ensure_fits(size: Size) -> Result<()> {
    if size.width > LONGEST_SIDE {
        Err(over("the row", LONGEST_SIDE, "squares"))
    } else if size.height > LONGEST_SIDE {
        Err(over("the board", LONGEST_SIDE, "rows"))
    } else if size.area() > LARGEST_AREA {
        Err(over("the board", LARGEST_AREA, "squares"))
    } else {
        Ok(())
    }
}

/// The fields of each line, for as long as they make a board within the limits.
fn rows_of<'a, Field>(
    lines: &[Line<'a>],
    mut fields_of: impl FnMut(&'a str) -> Result<Vec<Field>>,
) -> Result<Vec<Vec<Field>>> {
    let mut size = Size { height: 0, width: 0 };
    let mut row = |text| {
        let fields = fields_of(text)?;
        size = Size { height: size.height + 1, width: size.width.max(fields.len()) };
        ensure_fits(size).map(|()| fields)
    };
    lines.iter().map(|line| row(line.text).map_err(|error| error.at_line(line.number))).collect()
}

fn ensure_short_names(lines: &[Line], rows: &[Vec<impl AsRef<str>>]) -> Result<()> {
    // The title is gone from the top of the rows.
    for (line, row) in lines[lines.len() - rows.len()..].iter().zip(rows) {
        let short = row.iter().try_for_each(|x| ensure_short("the name", x.as_ref(), LONGEST_NAME));
        short.map_err(|error| error.at_line(line.number))?;
    }
    Ok(())
}

fn read_rows(lines: &[Line]) -> Result<Sheet> {
    let Some(divider) = table::divider_of(lines) else { return read_plain(lines) };
    let mut splitter = table::Splitter::new(divider);
    // A spreadsheet may save thousands of empty rows below the board.
    let last =
        lines.iter().rposition(|x| !splitter.fields(x.text).is_ok_and(|x| table::is_empty(&x)));
    let lines = &lines[..last.map_or(0, |last| last + 1)];
    let mut rows = rows_of(lines, |text| splitter.fields(text))?;
    if let Some(column) = table::only_column(&rows) {
        let inner = lines.iter().zip(&rows).map(|(line, row)| match divider {
            // Trimming the field would lose the spaces that stand for gaps.
            b'\t' => Line { text: line.text.trim_matches('\t'), ..*line },
            _ => Line { text: row.get(column).map_or("", AsRef::as_ref), ..*line },
        });
        return read_plain(&inner.filter(|line| !line.text.trim().is_empty()).collect_vec());
    }
    let title = table::take_title(&mut rows)?;
    ensure_short_names(lines, &rows)?;
    let mut sheet = Sheet { title, ..Sheet::of_fields(&rows)? };
    sheet.remarks.extend(table::doubtful_rows(&rows).into_iter().map(|row| {
        format!(
            "line {} has only names that no other row has, and was read as cells; \
             if it is a note, start it with //",
            lines[lines.len() - rows.len() + row].number
        )
    }));
    Ok(sheet)
}

/// One character to a cell, as a reader sees characters: an emoji may be several code points.
fn read_plain(lines: &[Line]) -> Result<Sheet> {
    let texts = lines.iter().map(|line| match line.text.trim_end() {
        // Word processors turn three dots into one character.
        text if text.contains(['…', '\u{200b}']) => {
            Cow::from(text.replace('…', "...").replace('\u{200b}', ""))
        }
        text => text.into(),
    });
    // One row too many is enough for a refusal.
    let texts = texts.take(LONGEST_SIDE + 1).collect_vec();
    let lines = lines.iter().zip(&texts).map(|(line, text)| Line { text, ..*line }).collect_vec();
    let used = lines.iter().flat_map(|line| characters(line.text).positions(|x| !x.is_empty()));
    let (first, step) = used.map(|column| column % 2).all_equal_value().map_or((0, 1), |x| (x, 2));
    let rows = rows_of(&lines, |x| Ok(characters(x).skip(first).step_by(step).collect_vec()))?;
    ensure_short_names(&lines, &rows)?;
    Sheet::of_fields(&rows)
}

/// A space is an empty field.
fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.graphemes(true).map(str::trim)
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
    fn a_title_is_read_back_and_never_taken_for_a_setting() {
        let title = Some("Goal: free the king.".to_owned());
        let sheet = Sheet { title, comments: vec!["rails".into()], ..Sheet::of(Board::of("A.")) };
        assert_eq!(read(&sheet.as_text()), sheet);
        assert_eq!(read(&sheet.as_text()).comment("goal"), None);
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
    fn a_row_that_may_be_a_note_gets_a_remark() {
        let remarks = read("Garden,\nAuthor,Ann\nrose,oak\noak,rose\nTotal,12").remarks;
        let lines = remarks.iter().map(|remark| &remark[..22]).collect_vec();
        assert_eq!(lines, ["line 2 has only names ", "line 5 has only names "]);
        assert_eq!(read("rose,oak\noak,rose").remarks, [""; 0]);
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
            (&"#".repeat(5000), "line 1: the row is over the limit of 4,000 squares"),
            (&"#\n".repeat(5000), "line 4001: the board is over the limit of 4,000 rows"),
            (&format!("a,b\nc,{}", "d".repeat(201)), "line 2: the name `ddd"),
        ] {
            let error = read_sheets(text).unwrap_err().to_string();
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
                assert!(!written.split([',', '\t', '\n']).any(|x| x.starts_with(['=', '+'])));
            }
        }
    }
}
