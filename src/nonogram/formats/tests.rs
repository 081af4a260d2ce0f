//! Every format reads as the same puzzle, and every bad file says where and why.

use fastrand::Rng;

use super::*;
use crate::grid::{Cell, Size};
use crate::nonogram::rules::{Pixels, Puzzle};

fn entry(text: &str, suffix: &str) -> Entry {
    read(text.as_bytes(), suffix).unwrap_or_else(|error| panic!("{text:?}: {error}")).remove(0)
}

#[test]
fn every_format_gives_the_same_puzzle_with_or_without_its_suffix() {
    let expected = entry("#.#\n...\n##.\n#..\n", "txt").puzzle;
    for (suffix, text) in [
        ("non", "width 3\nheight 4\nrows\n1,1\n0\n2\n1\ncolumns\n1,2\n1\n1"),
        ("non", "# note\nColumns 3\n1 2\n\n1\n1\n\nmaxrule 9\nROWS\n1, 1\n\n2\n1\n\nheight 4\n"),
        ("non", "rows 4\ncolumns 3\ngoal \"101\n000\n110100\""),
        ("nin", "3 4\n1 1\n0\n2\n1\n1 2\n1\n1\n\n"),
        ("mk", "4 3\r\n1 1\r\n0\r\n2\r\n1\r\n#\r\n1 2\r\n1\r\n1"),
        ("cwd", "4\n3\n1 1\n\n2\n1\n\n1 2\n1\n1\n"),
        (
            "g",
            "Prose: #1\n#d\n 0:   white\n 1:*  black\n:rows\n 1 1\n\n 2\n 1\n: columns\n1 2\n1\n1\n:end\nmore",
        ),
        ("pbm", "P1\n# note\n3 4\n1 0 1\n000\n110100"),
        ("id", "3x4:1.2/1/1/1.1//2/1"),
        ("url", "https://puzz.link/p?nonogram/3/4/211g1g11h2g1g"),
        ("txt", "101\n000\n110\n100"),
        (
            "xml",
            "<!DOCTYPE pbn SYSTEM \"x.dtd\">\n<PuzzleSet><puzzle><solution><image>|X.X|\n| ... ||XX.||X..|</image></solution></puzzle></PuzzleSet>",
        ),
    ] {
        assert_eq!(
            [entry(text, suffix).puzzle, entry(text, "").puzzle],
            [expected.clone(), expected.clone()],
            "{text:?}"
        );
    }
    assert_eq!(read(b"P4 3 4\n\xa0\x00\xc0\x80", "pbm").unwrap()[0].puzzle, expected);
    let batch = read(b"$1\n1\n1\n2\n\n$2\n2\n1\n1\n2\n", "txt").unwrap();
    assert_eq!(
        batch.iter().map(|x| pattern_id(&x.puzzle)).collect_vec(),
        ["2x2:1/1/2/", "2x2:2/1/1/2"]
    );
}

/// From the tests of pzprjs, the program behind puzz.link.
#[test]
fn a_published_link_reads_and_writes_back() {
    let link = "https://puzz.link/p?nonogram/6/6/12g1111h11112j12g11g21j11g3h";
    let entry = entry(link, "");
    assert_eq!(write(&entry, "id").unwrap(), "6x6:2.1/1.1.1/1/1.1.1/2.1//2.1/1.1/1.2//1.1/3\n");
    assert_eq!(write(&entry, "url").unwrap().trim(), link);
}

#[test]
fn what_is_written_reads_back_with_its_colours_credits_and_given_cells() {
    let mut rng = Rng::with_seed(1);
    for round in 0..200 {
        let (size, colours) =
            (Size { height: rng.usize(1..40), width: rng.usize(1..40) }, 2 + 3 * (round % 2));
        let mut look = Look::black_on_white();
        (2..colours)
            .for_each(|x| _ = look.ink(&x.to_string(), ['<', '&', '"'][usize::from(x) - 2], None));
        look.credit("title", "<a> \"b\" &copy; \\ ©");
        look.credit("license", "CC-BY-4.0");
        let runs = std::iter::repeat_with(|| vec![rng.u8(..colours); rng.usize(1..30)]);
        let picture = Pixels { size, colours: runs.flatten().take(size.area()).collect() };
        let mut entry = Entry::of_picture(picture.clone(), look).unwrap();
        let given: Vec<Cell> =
            size.cells().filter(|_| round % 3 == 0 && rng.u8(..30) == 0).collect();
        entry.puzzle = Puzzle::of(entry.picture.as_ref().unwrap(), given);
        let shown = |x: &Entry| {
            x.picture
                .iter()
                .flat_map(|p| &p.colours)
                .map(|&c| x.look.inks[usize::from(c)].rgb)
                .collect_vec()
        };
        for suffix in ["non", "xml", "id", "url"] {
            match write(&entry, suffix).map(|text| self::entry(&bind(&[text], suffix), suffix)) {
                Ok(again) if ["id", "url"].contains(&suffix) => {
                    assert_eq!(again.puzzle, entry.puzzle)
                }
                Ok(again) => {
                    assert_eq!((&again.puzzle, shown(&again)), (&entry.puzzle, shown(&entry)));
                    assert_eq!(again.look.credits, entry.look.credits);
                }
                Err(error) if entry.look.inks.len() > 2 => {
                    assert!(error.to_string().contains("has no colours"))
                }
                Err(error) => assert!(suffix == "url" && error.to_string().contains("given cells")),
            }
        }
    }
}

#[test]
fn bad_files_say_where_and_why() {
    let deep = "<a>".repeat(100_000);
    for (suffix, text, message) in [
        ("non", "", "the file is empty"),
        ("non", "width 2\nheight 1\nrows\n1\n", "has no `columns` section"),
        ("non", "width x", "line 1: `width` needs a number"),
        (
            "non",
            "height 3\nrows\n1\n1\ncolumns\n1",
            "line 2: there should be 3 clues for the rows, and there are 2",
        ),
        ("non", "rows\n1\ncolumns\n-1", "line 4: `-1` is not the length of a block"),
        ("non", "rows\n1\ncolumns\n1\ngoal \"11\"", "line 5: the goal picture has 2 cells"),
        ("non", "width 5000\nheight 5000\ngoal 1", "at most 1000 cells a side"),
        ("nin", "99999999999 2\n1", "line 1: a nonogram has at least 1 and at most 1000"),
        ("g", "#t\n:\n1", "line 1: this is a triddler"),
        ("g", "#d\na:/ black/white <> glued\n", "line 2: this is a trianogram"),
        ("g", "#d\n:\n1q\n:\n1q", "line 3: the colour `q` is not declared"),
        (
            "xml",
            "<puzzleset>\n<puzzle type=\"triddler\"/></puzzleset>",
            "line 2: this is a triddler",
        ),
        (
            "xml",
            "<!DOCTYPE a [\n<!ENTITY b SYSTEM \"c\">]><a>&b;</a>",
            "line 2, column 1: the XML defines its own entities",
        ),
        ("xml", "<a>\n&nosuch;</a>", "line 2, column 1: this is not well-formed XML"),
        ("xml", &deep, "the nesting is over the limit of 64 levels"),
        ("id", "2x2:1/1/1", "has 4 clues, and this one has 3"),
        ("id", "5x5#123", "a random seed"),
        ("url", "nonogram/2/2/1.11", "a clue of unknown value"),
        ("url", "nonogram/2/2/11", "the URL is cut off"),
        ("pbm", "P1 3 3 101", "the picture cannot be read"),
        ("pbm", "P4 90000 90000 ", "a picture of 90000x90000 is over the limit"),
        ("non", "width 2\nheight 1\ngoal \"1?\"", "no clues, and its goal has undecided cells"),
        ("id", "99999999999x2:1/1", "at most 1000 cells a side, not `99999999999x2`"),
        (
            "txt",
            "Dear friend, hi\nsome words about nothing",
            "line 2: this is neither a nonogram file",
        ),
    ] {
        let error = read(text.as_bytes(), suffix).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
