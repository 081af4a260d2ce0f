//! The `layout` commands on hexagons and triangles.

use crate::support::{Desk, differs, matches};

const HEXAGONS: &str = "// lattice: hex\n.#.....\n#......\n.#.#.#.\n#.#.#.#\n...#...\n..#.#..\n";
const TRIANGLES: &str = "// lattice: triangle\n.###...\n..####.\n..#####\n";
const BALANCED: &str = "// lattice: hex\n...0.0.1\n....0.2.\n.....2.2\n2.1.1...\n...1.0..\n";

#[test]
fn every_result_gives_rows_and_names_its_lattice() {
    let desk = Desk::new().with("good.txt", BALANCED).with("t.txt", TRIANGLES);
    let desk = desk.with("slip.txt", BALANCED.replace("2.1.1", "0.1.1"));
    for (words, verdict, lattice, cells) in [
        ("layout check good.txt", "valid", "hex", "12 hexagons"),
        ("layout check slip.txt", "invalid", "hex", "12 hexagons"),
        ("layout repair slip.txt", "optimal", "hex", "1 hexagon"),
        ("layout find t.txt", "found", "triangle", "12 triangles"),
        ("layout design --lattice hex --symbols 3 --cover unique", "found", "hex", "12 hexagons"),
        ("layout design --lattice hex --symbols 5 --tetromino", "found", "hex", "four hexagons"),
    ] {
        let line = desk.proved(words, verdict).remove(0);
        assert!(line["board"][0].is_string() && line["lattice"] == lattice, "{line}");
        assert!(line["statement"].as_str().unwrap().contains(cells), "{line}");
    }
}

#[test]
fn the_shipped_models_give_their_boards() {
    let desk = Desk::new();
    for (model, times) in [("hexalion", 4), ("trialion", 2)] {
        desk.proved(&format!("run {model} --seed 1 -o {model}.txt"), "found");
        assert_eq!(desk.proved(&format!("layout check {model}.txt"), "valid")[0]["times"], times);
    }
}

#[test]
fn hexalion_can_have_no_more_symmetry_than_two_mirrors() {
    for symmetry in ["c3", "d3", "c6", "d6"] {
        let words = format!("shape find --lattice hex --cells 56 --symmetry {symmetry}");
        Desk::new().proved(&words, "none");
    }
}

#[test]
fn a_design_asks_for_three_places_on_every_lattice() {
    let line = Desk::new().proved("layout design --lattice triangle --symbols 7", "none").remove(0);
    assert!(line["statement"].as_str().unwrap().contains("3 places per domino"), "{line}");
}

#[test]
fn a_certificate_is_not_for_the_same_text_on_another_lattice() {
    let desk = Desk::new().with("squares.txt", "0011\n");
    let desk = desk.with("triangles.txt", "// lattice: triangle\n0011\n");
    desk.proved("layout check triangles.txt", "valid");
    matches(&desk, "triangles.txt", "the given board");
    differs(&desk, "squares.txt", "triangles");
    desk.proved("layout check squares.txt", "valid");
    differs(&desk, "triangles.txt", "triangles");
}

#[test]
fn a_certificate_is_for_triangles_that_have_moved_but_not_turned_over() {
    let file = |rows: &str| format!("// lattice: triangle\n{rows}");
    let desk = Desk::new().with("own.txt", file(".00\n.11\n")).with("over.txt", file("00\n11\n"));
    let desk = desk.with("moved.txt", file("..\n00\n11\n")).with("other.txt", file("..\n00\n10\n"));
    desk.proved("layout check own.txt", "valid");
    matches(&desk, "moved.txt", "the given board");
    differs(&desk, "over.txt", "the given board");
    differs(&desk, "other.txt", "`0` at (3,2)");
}

#[test]
fn an_exported_model_names_the_cells_as_the_file_does() {
    let desk = Desk::new().with("h.txt", HEXAGONS);
    for name in ["h.cnf", "h.lp"] {
        desk.run(&format!("export layout find h.txt -o {name}")).exits(0);
        let model = desk.read(name);
        assert!(model.contains("(4,7) has symbol 2") && !model.contains("(4,6)"), "{name}");
    }
}
