//! Small certificates that ask for much. Each is refused within limits on memory and CPU time.

use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::support::{Desk, Outcome};

const MB: usize = 1 << 20;

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn claim(module: &str, problem: Value, answer: Value) -> Vec<u8> {
    json!({"format": 1, "problem": {module: problem}, "answer": {module: answer}})
        .to_string()
        .into()
}

fn proof(encoding: &str, system: &str) -> Value {
    json!({"encoding": encoding, "system": system, "member": "p"})
}

/// With 600 MB of address space, 20 s of CPU time, and no room for a large temporary file.
fn limited(desk: &Desk, words: &str) -> Outcome {
    let script = format!("ulimit -v 600000; ulimit -t 20; ulimit -f 20000; exec \"$0\" {words}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_gridproof")]).current_dir(desk.path(""));
    shell.output().unwrap().into()
}

#[track_caller]
fn refuses(file: &[u8], code: i32, reason: &str) {
    limited(&Desk::new().with("c.gpc", file), "verify c.gpc").exits(code).complains(reason);
}

/// The claim comes with an empty proof.
#[track_caller]
fn refuses_claim(module: &str, problem: Value, answer: Value, code: i32, reason: &str) {
    refuses(&zipped(&[("claim.json", &claim(module, problem, answer)), ("p", b"")]), code, reason);
}

/// That a board of one cell has no cover. Clause 1 says that variable 1 is true, and 2 that it is not.
fn no_cover(system: &str) -> Vec<u8> {
    let answer =
        json!({"covers": {"covers": [], "no_more": {"refuted": proof("domino/1", system)}}});
    claim("domino", json!({"check": {"board": ["0"], "hand": ["0-0"]}}), answer)
}

/// Changes the unpacked size that both headers of the first member declare.
fn declaring(size: usize, mut file: Vec<u8>) -> Vec<u8> {
    let directory = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    for at in [22, directory + 24] {
        file[at..at + 4].copy_from_slice(&(size as u32).to_le_bytes());
    }
    file
}

#[test]
fn a_zip_bomb_is_refused_without_being_unpacked() {
    let bomb = zipped(&[("claim.json", &vec![b' '; 40 * MB])]);
    refuses(&bomb, 2, "c.gpc: it unpacks to 40 MB, over the limit of 100 times its size");
    refuses(&declaring(900 * MB, bomb.clone()), 2, "claim.json is over the limit of 256 MB");
    refuses(&declaring(100, bomb), 2, "larger than its declared uncompressed size");

    // Deleting nothing, over and over, is a proof without fault as far as it goes.
    let bomb = zipped(&[("p", &b"d\0".repeat(20 * MB)), ("claim.json", &no_cover("lrat"))]);
    refuses(&bomb, 2, "it unpacks to 40 MB, over the limit of 100 times its size");
    refuses(&declaring(100, bomb), 1, "larger than its declared uncompressed size");

    let part = vec![0; 9 * MB];
    let many = zipped(&[("claim.json", &no_cover("lrat")), ("p", &part), ("q", &part)]);
    refuses(&many, 2, "it unpacks to 18 MB");
}

#[test]
fn a_proof_is_streamed_in_less_memory_than_it_has_bytes() {
    let desk = Desk::new();
    let mut zip = ZipWriter::new(File::create(desk.path("c.gpc")).unwrap());
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    zip.start_file("claim.json", options).unwrap();
    zip.write_all(&no_cover("lrat")).unwrap();
    zip.start_file("p", options).unwrap();
    let mut steps = Vec::new();
    // Each id is written in four bytes. The empty clause follows from 1 and 2, and is deleted.
    for code in (1_u32 << 21..).step_by(2).take(6_000_000) {
        let id = [
            code as u8 | 128,
            (code >> 7) as u8 | 128,
            (code >> 14) as u8 | 128,
            (code >> 21) as u8,
        ];
        steps.extend([&b"a"[..], &id, &[0, 2, 4, 0], b"d", &id, &[0]].into_iter().flatten());
        if steps.len() > MB {
            zip.write_all(&std::mem::take(&mut steps)).unwrap();
        }
    }
    zip.finish().unwrap();
    assert!(fs::metadata(desk.path("c.gpc")).unwrap().len() > 80 * MB as u64);
    // The limit on data leaves out the address space that threads only reserve.
    let script = "ulimit -d 40000; exec \"$0\" verify c.gpc --threads 2";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_gridproof")]).current_dir(desk.path(""));
    Outcome::from(shell.output().unwrap()).exits(0).says("There is no cover");
}

#[test]
fn what_is_no_plain_zip_is_refused() {
    limited(&Desk::new(), "verify /dev/zero").exits(2).complains("does not begin as a zip file");
    let honest = zipped(&[("claim.json", &no_cover("branch-tree")), ("p", b"leaf 1 1 2 1\n")]);
    limited(&Desk::new().with("c.gpc", &honest), "verify - < c.gpc").exits(0).says("no cover");
    // A tool that reads from the front would show the first claim.
    refuses(&[zipped(&[("claim.json", b"{}")]), honest].concat(), 2, "header inconsistency");
}

#[test]
fn nesting_and_numbers_are_held_to_the_format() {
    let refuses_text =
        |text: String, reason| refuses(&zipped(&[("claim.json", text.as_bytes())]), 2, reason);
    let deep = "[".repeat(MB) + &"]".repeat(MB);
    refuses_text(
        format!(r#"{{"format":1,"problem":{{"tilt":{{"solve":{deep}}}}}}}"#),
        "invalid type: sequence",
    );
    refuses_text(format!(r#"{{"format":1{}}}"#, "0".repeat(MB)), "number out of range");
    let long =
        zipped(&[("claim.json", format!(r#"{{"format":1,"{}":0}}"#, "x".repeat(MB)).as_bytes())]);
    let outcome = limited(&Desk::new().with("c.gpc", long), "verify c.gpc").exits(2);
    assert!(outcome.complains("unknown field").errors.len() < 2000);

    let no_room = json!({"no-room": proof("hoki-setup/1", "lrat")});
    let setup =
        |islands| json!({"setup": {"outlines": u64::MAX, "landmarks": 3, "islands": islands}});
    refuses_claim("hoki", setup(json!([[40_000, 1]])), no_room.clone(), 2, "expected i16");
    refuses_claim(
        "hoki",
        setup(json!([[-32768, 32767]])),
        no_room,
        1,
        "never reaches the empty clause",
    );
}

fn shapes(cells: u64, more: Value) -> Value {
    let mut rules =
        json!({"cells": cells, "symmetry": "none", "no_holes": false, "no_tips": false});
    rules.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    json!({"find": rules})
}

#[test]
fn a_huge_grid_is_refused() {
    let none = || json!({"shapes": {"shapes": [], "no_more": {"argument": "no-room"}}});
    refuses_claim("shape", shapes(u64::MAX, json!({})), none(), 1, "at most 4000 cells");
    let huge = json!({"box": {"height": u64::MAX, "width": u64::MAX}, "pairs": u64::MAX});
    refuses_claim("shape", shapes(4000, huge), none(), 1, "argument does not apply");

    let mut ragged = vec![String::new(); 1000];
    ragged[0] = "#".repeat(4000);
    let boards = json!({"shapes": {"shapes": vec![ragged; 200]}});
    refuses_claim("shape", shapes(4000, json!({})), boards, 2, "must be equally long");
    let unsolvable = || json!({"unsolvable": {"member": "p"}});
    let tray = |rows: Vec<String>| json!({"solve": {"board": rows, "goal": [1, 1], "rails": false, "metric": "path"}});
    refuses_claim(
        "slide",
        tray(vec!["A".repeat(4001)]),
        unsolvable(),
        2,
        "over the limit of 4000 a side",
    );
    refuses_claim(
        "slide",
        tray(vec!["A".repeat(2000); 2000]),
        unsolvable(),
        1,
        "limit of 128 squares",
    );

    let puzzle =
        json!({"count": {"puzzle": {"rows": vec!["1"; 100_000], "columns": vec!["1"; 100_000]}}});
    refuses_claim("nonogram", puzzle, json!("mismatch"), 1, "at most 1000 cells a side");
    let size =
        json!({"generate": {"size": {"height": u64::MAX, "width": u64::MAX}, "filled": u64::MAX}});
    let made = json!({"made": [[["#"], {"line_logic": true, "probes": []}]]});
    refuses_claim("nonogram", size, made, 1, "the wrong size or density");
}

#[test]
fn a_huge_model_is_refused_before_it_is_built() {
    const REASON: &str = "the model is over the limit";
    // With no pairs this has few variables, but ordering the symbols takes the cells squared.
    let board = (0..108).map(|row| ["#.", ".#"][row % 2].repeat(36)).collect::<Vec<_>>();
    let set =
        json!({"symbols": "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", "times": 1, "tetromino": false});
    let answer =
        json!({"layouts": {"layouts": [], "no_more": {"refuted": proof("layout/1", "lrat")}}});
    refuses_claim("layout", json!({"find": {"board": board, "set": set}}), answer, 1, REASON);

    // Each square of a cut's region gets a clause with all of its wall.
    let wall = (1..=250).flat_map(|row| (101..=300).map(move |column| [row, column]));
    let wall = wall.chain((1..=100).map(|column| [40, column])).collect::<Vec<_>>();
    let cuts = json!([{"island": {"inside": [1, 1], "wall": wall}}]);
    let mut shape = vec!["#".repeat(100); 40];
    shape[0].replace_range(..1, ".");
    shape[39].replace_range(..1, ".");
    let moves = json!({"removed": [[1, 2]], "added": [[0, 3]]});
    let pairs = 2 * 3998 - 141;
    let refuted = json!({"refuted": {"cuts": cuts, "proof": proof("shape-repair/1", "lrat")}});
    let answer = json!({"moved": {"moves": moves, "no_fewer": refuted}});
    refuses_claim("shape", json!({"repair": {"shape": shape, "pairs": pairs}}), answer, 1, REASON);

    let snag = (1..=400).flat_map(|row| (1..=400).map(move |column| ([row, column], 0, 0)));
    let repair = json!({"repair": {"picture": vec![".".repeat(400); 400], "colours": 64,
        "given": [], "locked": [], "reveal": false, "line_logic": false}});
    let answer = json!({"beyond": {"snags": [snag.collect::<Vec<_>>()], "proof": proof("nonogram-repair/1", "lrat")}});
    refuses_claim("nonogram", repair, answer, 1, REASON);
}

#[test]
fn a_small_file_is_held_to_the_limit_on_memory() {
    const REASON: &str = "needs more than 256 MB of memory; --memory raises the limit";
    // Every line is open, in 63 colours.
    let puzzle = json!({"rows": vec!["1~"; 1000], "columns": vec!["1~"; 1000]});
    let reasoning =
        json!({"line_logic": false, "probes": [], "proof": proof("nonogram/1", "lrat")});
    let answer = json!({"solutions": {"pictures": [], "no_more": {"reasoned": reasoning}}});
    refuses_claim("nonogram", json!({"check": {"puzzle": puzzle}}), answer, 3, REASON);

    // Counting the cells of a symbol takes their number squared.
    let set = json!({"symbols": "01", "times": 2600, "tetromino": false});
    let problem = json!({"find": {"board": vec!["#".repeat(63); 62], "set": set}});
    let answer =
        json!({"layouts": {"layouts": [], "no_more": {"refuted": proof("layout/1", "lrat")}}});
    refuses_claim("layout", problem, answer, 3, REASON);
}

#[test]
fn the_limit_on_memory_can_be_set() {
    let desk = Desk::new();
    desk.proved("shape count --cells 9 --solver varisat", "counted");
    desk.run("verify answer.gpc --memory 1").exits(3).complains("needs more than 1 MB");
    desk.run("verify answer.gpc --memory 50").exits(0);
}

#[test]
fn a_problem_that_would_be_misread_is_rejected() {
    // `#` is a wall to every reader, so it must not step aside.
    let tray = json!({"solve": {"board": ["A#.", "x.x"], "goal": [1, 3], "rails": false, "metric": "path"}});
    let answer = json!({"solved": {"line": [[0, 1], [0, 4], [2, 4]]}});
    refuses_claim("slide", tray, answer, 1, "a wall is written x here, not #");

    let none = json!({"shapes": {"shapes": [], "no_more": {"argument": "no-room"}}});
    refuses_claim(
        "shape",
        shapes(9, json!({"template": ["any-size"]})),
        none,
        1,
        "a template has only",
    );

    let puzzle = json!({"rows": ["1"], "columns": ["1"], "given": [[[1, 1], 1], [[1, 1], 1]]});
    refuses_claim(
        "nonogram",
        json!({"check": {"puzzle": puzzle}}),
        json!("mismatch"),
        1,
        "given twice",
    );

    let recipe = |numbers| {
        json!({"generate": {"drawing": ["???", "???", "???"], "numbers": numbers,
        "most_blocks": 0, "mixed_goals": false, "symmetry": "none", "colour_swap": false, "lengths": {"least": 0}}})
    };
    let clash = json!({"clash": {"demands": [0, 99], "proof": proof("tilt-placement/1", "lrat")}});
    refuses_claim("tilt", recipe(json!([["r", 2]])), clash, 1, "not a list of the recipe's");
    refuses_claim("tilt", recipe(json!([["#", 0]])), json!({"levels": []}), 1, "not of objects");

    let game =
        json!({"solve": {"setup": {"islands": [], "outlines": [], "landmarks": 1}, "queue": 1}});
    let shots = json!({"shots": [{"fire": {"direction": 6, "lane": 1, "turn": 0}}]});
    refuses_claim("hoki", game, shots, 1, "a direction or a turn is from 0 to 5");

    let recipe = json!({"generate": {"ground": {"given": ["##"]}, "symbols": "0".repeat(4001),
        "allow_one_place": true, "difficulty": ".."}});
    refuses_claim("domino", recipe, json!({"puzzles": []}), 1, "at most 4000 symbols");
}

#[test]
fn a_member_serves_only_once() {
    let solution =
        json!({"perfect": [[4], [255]], "no_shorter": {"member": "p"}, "outlook": {"member": "p"}});
    let level = json!({"solve": ["###", "#rR", "###"]});
    refuses_claim("tilt", level, json!({"solved": solution}), 1, "p is named twice");
}

/// A probe that goes over an open line of 1,000 cells a million times, which takes many minutes.
fn slow_certificate() -> Vec<u8> {
    let puzzle = json!({"rows": [vec!["1"; 250].join(" ")], "columns": vec!["1"; 1000]});
    let reasoning = json!({"line_logic": false, "probes": [[[1, 1], 1, vec![0; 1_000_000]]]});
    let answer = json!({"solutions": {"pictures": [], "no_more": {"reasoned": reasoning}}});
    zipped(&[("claim.json", &claim("nonogram", json!({"check": {"puzzle": puzzle}}), answer))])
}

#[test]
fn the_time_limit_ends_a_long_check_and_a_wait_for_input() {
    let desk = Desk::new().with("c.gpc", slow_certificate());
    limited(&desk, "verify c.gpc --timeout 0.5").exits(3).complains("the time limit was reached");

    let mut command = desk.command("verify - --timeout 0.1");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let _held_open = child.stdin.take();
    Outcome::from(child.wait_with_output().unwrap())
        .exits(3)
        .complains("the time limit was reached");
}

#[test]
fn ctrl_c_ends_the_opening_of_a_file_and_the_rest_of_a_batch() {
    let desk = Desk::new().with("c.gpc", slow_certificate());
    let mut command = desk.command("verify - c.gpc --json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    // A pipe holds far less than this, so the command is reading by the time that it is written.
    let mut input = child.stdin.take().unwrap();
    input.write_all(&[&b"PK\x03\x04"[..], &vec![0; 4 * MB]].concat()).unwrap();
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    let lines = Outcome::from(child.wait_with_output().unwrap()).exits(3).json();
    let reasons = lines.iter().map(|line| &line["reason"]).collect::<Vec<_>>();
    assert_eq!(reasons, ["the work was interrupted"; 2]);
}
