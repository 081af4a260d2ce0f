//! Files of hexagons and triangles: their flag, their formats, and the problems that have none.

use serde_json::{Value, json};

use crate::support::{Desk, differs, matches};

const HEXAGONS: &str = "0.0....\n.0.1...\n2.2.1.0\n...2.1.\n....1.2\n";
const TRIANGLES: &str = "..1...\n.22021\n.20010\n....1.\n";

fn desk() -> Desk {
    Desk::new()
        .with("hex.txt", format!("// lattice: hex\n{HEXAGONS}"))
        .with("triangle.txt", format!("// Shards\n// lattice: triangle\n{TRIANGLES}"))
        .with("bare-hex.txt", HEXAGONS)
        .with("bare-triangle.txt", TRIANGLES)
}

fn boards_in(desk: &Desk, words: &str) -> Vec<[Value; 2]> {
    let lines = desk.run(&format!("render {words} --json")).exits(0).json();
    lines.iter().map(|line| [line["lattice"].clone(), line["board"].clone()]).collect()
}

#[test]
fn the_flag_supplies_a_lattice_and_may_not_contradict_one() {
    let desk = desk();
    for command in ["shape info", "layout check", "domino check", "render"] {
        for lattice in ["hex", "triangle"] {
            let outcome =
                desk.run(&format!("{command} bare-{lattice}.txt --lattice {lattice} --json"));
            assert_eq!(outcome.json()[0]["lattice"], lattice, "{outcome:?}");
        }
        desk.refuses(
            &format!("{command} triangle.txt --lattice square"),
            "triangle.txt, line 2: the file's lattice is triangle, but --lattice says square",
        );
        desk.refuses(&format!("{command} bare-hex.txt"), "line 1: the rows are staggered");
    }
    assert!(desk.run("domino check bare-triangle.txt --json").json()[0].get("lattice").is_none());
}

#[test]
fn every_text_format_keeps_the_lattice_of_each_board() {
    let desk = desk();
    let files = "hex.txt triangle.txt bare-triangle.txt";
    let wanted = boards_in(&desk, files);
    assert_eq!(wanted[0], [json!("hex"), json!(HEXAGONS.lines().collect::<Vec<_>>())]);
    assert_eq!([&wanted[1][0], &wanted[2][0]], [&json!("triangle"), &Value::Null]);
    for suffix in ["txt", "csv", "tsv"] {
        desk.run(&format!("render {files} -o all.{suffix}")).exits(0);
        assert_eq!(boards_in(&desk, &format!("all.{suffix}")), wanted, "{suffix}");
    }
    let printed = desk.run(&format!("render {files} --json")).out;
    assert_eq!(boards_in(&desk.with("all.json", printed), "all.json"), wanted);
}

#[test]
fn json_is_read_with_its_hand_and_refused_with_the_cause() {
    let desk = Desk::new()
        .with("one.json", r#"{"board": ["0.1", ".1.1"], "lattice": "hex"}"#)
        .with(
            "two.json",
            "{\"board\": [\"01\"]}\n{\"board\": [\"0.1\", \"..1\"], \"lattice\": \"hex\"}",
        )
        .with("bare.json", r#"{"board": ["0.1", ".1."]}"#)
        .with("hand.json", r#"{"board": ["0.", ".1"], "lattice": "hex", "hand": ["0-1"]}"#);
    desk.refuses("render one.json", "one.json, line 1: the rows of a board must be equally long");
    desk.refuses(
        "render two.json",
        "line 2: the hexagon in row 2, column 3 of the board is in the",
    );
    desk.refuses("render bare.json", "the rows are staggered as hexagons are");
    desk.refuses("render hand.json --lattice triangle", "lattice is hex, but --lattice says");
    desk.proved("domino check hand.json", "unique");
}

#[test]
fn a_model_names_the_lattice_in_its_board_or_beside_it() {
    let model = |key: &str, line: &str, rows: &str| {
        format!("problem = \"domino check\"\n{key}\nboard = \"\"\"\n{line}\n{rows}\"\"\"\n")
    };
    let desk = Desk::new()
        .with("in.toml", model("", "// lattice: triangle", TRIANGLES))
        .with("beside.toml", model("lattice = \"hex\"", "", HEXAGONS))
        .with("both.toml", model("lattice = \"hex\"", "// lattice: triangle", TRIANGLES))
        .with("slip.toml", model("lattice = \"hex\"", "", "0.1.0\n.10..\n"));
    assert_eq!(desk.proved("run in.toml", "unique")[0]["lattice"], "triangle");
    assert_eq!(desk.proved("run beside.toml", "unique")[0]["lattice"], "hex");
    desk.refuses("run both.toml", "both.toml, line 4: the file's lattice is triangle");
    desk.refuses("run slip.toml", "slip.toml, line 6, column 3: this hexagon is in the wrong");
}

#[test]
fn a_certificate_is_not_about_the_same_rows_on_another_lattice() {
    let desk = desk()
        .with(
            "moved.txt",
            format!("// lattice: triangle\n......\n.{}", TRIANGLES.replace('\n', "\n.")),
        )
        .with("over.txt", format!("// lattice: triangle\n......\n{TRIANGLES}"));
    desk.proved("domino check triangle.txt", "unique");
    matches(&desk, "moved.txt", "of the certificate");
    differs(&desk, "bare-triangle.txt", "the file's cells are squares, and not triangles");
    differs(&desk, "over.txt", "the file's board is 5x4, and not 6x4");
}

#[test]
fn the_other_problems_refuse_files_on_other_lattices() {
    let desk = desk().with("id.txt", "// lattice: hex\n1:001011");
    for (command, noun) in [
        ("nonogram check", "a nonogram"),
        ("slide solve", "a tray of sliding blocks"),
        ("tilt solve", "a tilt level"),
        ("hoki play", "a Hoki board"),
    ] {
        let message = format!("triangle.txt, line 2: {noun} cannot be on the lattice `triangle`");
        desk.refuses(&format!("{command} triangle.txt"), &message);
    }
    desk.refuses("domino check id.txt", "line 1: a Dominosa ID cannot be on the lattice `hex`");
    desk.refuses("render bare-hex.txt --kind tilt --lattice hex", "--lattice hex is for boards");
}

/// Puts the `nth` board in a claim on triangles. Returns how many boards there are.
fn move_to_triangles(value: &mut Value, is_board: &impl Fn(&str) -> bool, nth: usize) -> usize {
    let mut seen = 0;
    let inner: Vec<&mut Value> = match value {
        Value::Array(rows) if rows.first().and_then(Value::as_str).is_some_and(is_board) => {
            if nth == 0 {
                *value = json!({"lattice": "triangle", "rows": rows.clone()});
            }
            return 1;
        }
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    for value in inner {
        seen += move_to_triangles(value, is_board, nth.wrapping_sub(seen));
    }
    seen
}

#[test]
fn the_checker_takes_trays_and_tilt_levels_only_on_squares() {
    for (command, verdict, boards, noun) in [
        ("slide solve tray.txt --goal 1,3", "optimal", 1, "a tray"),
        ("slide solve walled.txt --goal 1,3", "none", 1, "a tray"),
        ("tilt solve level.txt", "optimal", 1, "a level"),
        ("tilt generate --seed 1", "found", 2, "a level"),
    ] {
        let desk = Desk::new()
            .with("tray.txt", "A..\nB..")
            .with("walled.txt", "Ax.\n.x.")
            .with("level.txt", "####\n#r.R\n####");
        desk.proved(command, verdict);
        let is_board = |row: &str| row.len() > 1 && row.starts_with(['A', '#', '?', 'R', 'Y']);
        for nth in 0..boards {
            desk.forge_claim(|claim| assert_eq!(move_to_triangles(claim, &is_board, nth), boards));
            let cause = format!("{noun} is made of squares, and this one of triangles");
            desk.run("verify forged.gpc").exits(1).complains(&cause);
        }
    }
}
