//! Nonograms.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use crate::support::{Desk, Outcome};

#[test]
fn a_folder_gives_a_table_and_goes_on_past_bad_files() {
    let desk = Desk::new()
        .with("all/a.id", "2x2:1/1/1/1")
        .with("all/b.non", "rows\nx1")
        .with("all/c.non", "rows\n1\ncolumns\n1\n0\ngoal 01")
        .with("all/deeper/d.id", "1x1:1/1\n1x1:1/")
        .with("all/notes.md", "not a puzzle");
    let outcome = desk.run("nonogram check all --cert certs").exits(2).complains("b.non, line 2");
    let outcome = outcome.says("multiple all/a.id 2x2 4 cells differ.").says("invalid all/c.non");
    outcome
        .says("The totals disagree")
        .says("In all: 1 bad input, 1 invalid, 1 multiple, 1 none, 1 unique");
    assert_eq!(desk.run("verify certs --json").exits(0).json().len(), 4);
}

#[test]
fn a_folder_takes_packed_files_and_each_verdict_says_how_its_file_was_read() {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(b"rows\n1\ncolumns\n1").unwrap();
    let desk = Desk::new()
        .with("all/a.nonpack.gz", packer.finish().unwrap())
        .with("all/b.json", r#"{"rows": [[2]], "cols": [[1], [1]]}"#);
    let wanted = ["a .non file of 1x1 in black and white", "JSON clues of 2x1 in black and white"];
    for command in ["check", "count", "grade", "hint", "convert"] {
        let lines = desk.run(&format!("nonogram {command} all --json")).exits(0).json();
        assert_eq!(lines.iter().map(|line| &line["read_as"]).collect::<Vec<_>>(), wanted);
    }
    desk.run("nonogram check all").says(wanted[0]).says(wanted[1]);
    desk.run("nonogram check all/b.json").says(wanted[1]);
}

#[test]
fn an_ambiguous_picture_is_shown_and_cured() {
    let desk = Desk::new();
    let line = desk
        .proved("nonogram check @instances/nonograms/kite.non --open-cells", "multiple")
        .remove(0);
    assert_eq!(
        (line["open"].as_array().unwrap().len(), line["solutions"].as_array().unwrap().len()),
        (47, 2)
    );
    for (options, file, edits) in [
        ("", "a.non", 3),
        ("--reveal --line-logic", "b.xml", 4),
        ("--reveal --line-logic", "b.id", 4),
    ] {
        let words = format!(
            "nonogram repair @instances/nonograms/kite.non {options} -o {file} --patience none"
        );
        assert_eq!(desk.proved(&words, "optimal")[0]["value"], edits);
        desk.proved(&format!("nonogram check {file} --ignore-goal"), "unique");
    }
    desk.proved("nonogram repair @instances/nonograms/kite.non --lock 1,1-12,12", "none");
    let hasty = desk.run("nonogram repair @instances/nonograms/kite.non --patience 0.000001");
    hasty.exits(0).says("found:").says("fewer may do");
}

#[test]
fn conversion_keeps_credits_and_never_drops_colours_silently() {
    let desk = Desk::new().with("p.non", "title \"<A & B>\"\nby \"Me\"\nrows\n1\ncolumns\n1");
    desk.run("nonogram convert p.non -o p.xml").exits(0);
    assert_eq!(
        desk.run("nonogram convert p.xml --json").json()[0]["credits"],
        json!({"author": "Me", "title": "<A & B>"})
    );
    desk.run("nonogram convert p.xml -o p.url")
        .exits(0)
        .complains("no room for the title and credits");
    desk.run("nonogram convert p.xml -o p.svg").exits(0);
    let svg = desk.read("p.svg");
    assert!(
        roxmltree::Document::parse(&svg)
            .unwrap()
            .descendants()
            .any(|x| x.text() == Some("<A & B>"))
    );
    desk.refuses("nonogram convert @instances/nonograms/boat.xml -o b.id", "has no colours");
    assert!(!desk.path("b.id").exists());
    desk.run("nonogram convert @instances/nonograms/boat.xml -o b.id --black-and-white").exits(0);
}

#[test]
fn a_picture_or_a_grid_can_come_down_a_pipe() {
    let desk = Desk::new().with("p.txt", "##\n#.").with("two.id", "2x2:2/1/2/1\n2x2:2/1/2/1");
    for (words, results) in [
        ("nonogram make - --json", 1),
        ("nonogram hint two.id --grid - --json", 2),
        ("nonogram repair p.txt p.txt --locked - --json", 2),
    ] {
        let piped = std::fs::File::open(desk.path("p.txt")).unwrap();
        let outcome = Outcome::from(desk.command(words).stdin(piped).output().unwrap());
        assert_eq!(outcome.exits(0).json().len(), results, "{words}");
    }
    desk.refuses("nonogram make two.id", "two.id: one picture is wanted here, and the file has 2");
}

#[test]
fn a_png_becomes_a_puzzle() {
    let desk = Desk::new();
    let shade = |x: u32, y: u32| {
        image::Rgba(
            [[200, 0, 0, 255], [0, 0, 0, 255], [9, 9, 9, 0]][(x / 20 + y / 20 * 2).min(2) as usize],
        )
    };
    image::RgbaImage::from_fn(40, 40, shade).save(desk.path("p.png")).unwrap();
    let picture = |options| {
        desk.proved(&format!("nonogram make p.png {options}"), "unique")[0]["solutions"][0].clone()
    };
    assert_eq!(picture("--width 2"), json!(["#a", ".."]));
    assert_eq!(picture("--size 4x2 --threshold 40"), json!(["..##", "...."]));
    assert_eq!(picture("--height 2 --palette white,black,red"), json!(["a#", ".."]));
    assert_eq!(picture("--width 2 --colours 2"), json!(["##", ".."]));
    desk.refuses(
        "nonogram make p.png --size 1001x5",
        "p.png: a nonogram has at least 1 and at most 1000",
    );
}

#[test]
fn puzzles_are_generated_and_ranked_by_grade() {
    let desk = Desk::new();
    for (grade, file) in [("search", "all/a.non"), ("line", "all/b.xml"), ("lookahead", "all/c.id")]
    {
        std::fs::create_dir_all(desk.path("all")).unwrap();
        desk.proved(
            &format!(
                "nonogram generate --size 12x12 --density 45% --grade {grade} --seed 1 -o {file}"
            ),
            "found",
        );
    }
    let lines = desk.run("nonogram grade all --json").exits(0).json();
    assert_eq!(
        json!(lines.iter().map(|x| &x["grade"]).collect::<Vec<_>>()),
        json!(["line", "lookahead", "search"])
    );
    desk.run("nonogram generate --size 2x2 --grade search").exits(3).says("try another size");
}

#[test]
fn hints_and_lights_are_given_in_words() {
    let desk = Desk::new()
        .with("p.id", "5x2:1/1/2/1//3/1.1")
        .with("wrong.txt", "#.#??\n?????")
        .with("early.txt", "#?#??\n?????")
        .with("odd.txt", "??q??");
    desk.run("nonogram hint p.id")
        .exits(0)
        .says("column 3 (2) are placed, cells 1 to 2 are filled");
    desk.run("nonogram hint p.id --grid wrong.txt").exits(0).says("mistake: row 1 (3)");
    // No line is broken yet, and the next deduction would rest on the wrong move.
    let early = desk.run("nonogram hint p.id --grid early.txt --json").exits(0).json().remove(0);
    assert_eq!(
        json!([early["kind"], early["mistakes"], early["cells"]]),
        json!(["mistake", [[1, 1]], []])
    );
    desk.refuses("nonogram hint p.id --grid odd.txt", "odd.txt, line 1, column 3: `q` is none of");
    desk.run("nonogram light --clues 2,1,3,4,1 --runs 3,1").exits(0).says("0 0 1 0 1");
    assert_eq!(
        desk.run("nonogram light --clues 2,2 --line ???##? --json").json()[0]["lit"],
        json!([0, 1])
    );
}

#[test]
fn a_made_puzzle_takes_a_title_and_loses_its_margins() {
    let desk = Desk::new();
    let is_ink = |x, y| (4..10).contains(&x) && (2..5).contains(&y);
    let picture =
        image::GrayImage::from_fn(20, 12, |x, y| [if is_ink(x, y) { 0 } else { 255 }].into());
    picture.save(desk.path("bar.png")).unwrap();
    desk.run("nonogram make bar.png --trim --title Bar -o bar.non").exits(0);
    for line in ["title \"Bar\"", "width 6", "height 3"] {
        assert!(desk.read("bar.non").contains(line), "{}", desk.read("bar.non"));
    }
}
