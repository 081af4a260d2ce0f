//! The limits of any file, whatever is in it.

use std::fs::{self, File};
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use gridproof::{Request, Watch};

use crate::{Desk, MB, assert_refusal, capped, refuses, run, run_on};

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn a_file_that_never_ends_is_refused_wherever_a_file_is_read() {
    let desk = Desk::new().with("p.id", "1x1:1/1");
    for words in [
        "run",
        "shape info",
        "shape find --cells 4 --template",
        "layout check",
        "domino check",
        "domino generate --shape",
        "nonogram check",
        "nonogram make",
        "nonogram hint p.id --grid",
        "nonogram repair p.id --locked",
        "slide solve",
        "slide generate --parameters",
        "slide generate --locked",
        "tilt solve",
        "tilt generate --locked",
        "hoki play",
        "hoki play @instances/hoki/game.txt --shots",
    ] {
        let outcome = run(&desk, &format!("{words} /dev/zero"));
        assert_refusal(outcome, "/dev/zero: the file is over the limit of 64 MB");
    }
    let piped = capped(&desk, "shape info -").stdin(File::open("/dev/zero").unwrap()).output();
    assert_refusal(piped.unwrap().into(), "standard input: the file is over the limit of 64 MB");
}

#[test]
fn a_file_that_comes_with_a_request_has_the_same_limit() {
    for words in [["shape", "info", "f"], ["nonogram", "check", "f"]] {
        let request = Request::new(words).unwrap().with_file("f", vec![b'#'; 64 * MB + 1]);
        let error = request.run(&Watch::new()).unwrap().remove(0).unwrap_err();
        assert_eq!(error.to_string(), "f: the file is over the limit of 64 MB");
    }
}

#[test]
fn a_gzip_bomb_is_not_unpacked() {
    let bomb = packed(&vec![b' '; 8 * MB]).repeat(1000);
    refuses("nonogram check p.gz", bomb, "p.gz: unpacked, the file is over the limit of 64 MB");
    refuses("nonogram check p.gz", packed(&packed(b"1x1:1/1")), "p.gz: the file is packed twice");
    refuses("nonogram check p.gz", &packed(b"1x1:1/1")[..15], "p.gz: the packed file is damaged");
    run_on("nonogram check p.gz", packed(b"P4 1 1 \x80")).exits(0).says("unique");
}

#[test]
fn lines_are_counted_even_if_they_are_empty() {
    let text = |lines: usize| format!("rows\n1\ncolumns\n1{}", "\n".repeat(lines - 3));
    run_on("nonogram check p.non", text(5_000_000)).exits(0).says("unique");
    let message = "p.non, line 5000001: the file is over the limit of 5,000,000 lines";
    refuses("nonogram check p.non", text(64_000_000), message);
}

#[test]
fn every_format_that_holds_several_puzzles_has_a_limit_on_them() {
    let rush_hour = "oooooooooooooooAAooooooooooooooooooo\n";
    let xml = "<puzzle><solution><image>|X|</image></solution></puzzle>\n";
    for (words, start, puzzle, line) in [
        ("shape info f", "", "#\n\n//\n", 300_001),
        ("domino check f", "", "1:001011\n", 100_001),
        ("slide solve f", "", rush_hour, 100_001),
        ("nonogram check f", "", "1x1:1/1\n", 100_001),
        ("nonogram check f", "", "$\n1\n1\n", 300_001),
        ("nonogram check f", "", "rows\n1\ncolumns\n1\n====\n", 500_001),
        ("nonogram check f", "<set>", xml, 100_001),
    ] {
        let text = format!("{start}{}{}", puzzle.repeat(100_001), start.replace('<', "</"));
        let message = format!("f, line {line}: the file is over the limit of 100,000 puzzles");
        refuses(words, text, &message);
    }
}

#[test]
fn small_puzzles_cannot_claim_large_grids_without_end() {
    let ragged = format!("{}\n{}\n//\n", "#".repeat(4000), "#\n".repeat(999));
    let pattern = format!("1000x1000:{}\n", "/".repeat(1999));
    let link = format!("nonogram/1000/1000/{}\n", "z".repeat(50_000));
    for (words, puzzle, line) in [
        ("shape info f", ragged, 6013),
        ("nonogram check f", pattern, 26),
        ("nonogram check f", link, 26),
    ] {
        let message = format!("f, line {line}: the file is over the limit of 25,000,000 squares");
        refuses(words, puzzle.repeat(4 * MB / puzzle.len()), &message);
    }
}

#[test]
fn a_folder_has_a_limit_on_its_files() {
    let desk = Desk::new();
    // Links are much quicker to make than files, and a file can have only so many.
    for group in 0..11 {
        let name = format!("all/{group}/p.id");
        fs::create_dir_all(desk.path(&name).parent().unwrap()).unwrap();
        fs::write(desk.path(&name), "1x1:1/1").unwrap();
        for number in 0..9100 {
            fs::hard_link(desk.path(&name), desk.path(&format!("all/{group}/{number}.id")))
                .unwrap();
        }
    }
    let outcome = run(&desk, "nonogram check all");
    assert_refusal(outcome, "all: the folder is over the limit of 100,000 files");
}
