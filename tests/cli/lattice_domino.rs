//! Domino puzzles and games on hexagons and triangles.

use serde_json::json;

use crate::support::Desk;

/// Three triangles of hexagons, which hang on the one at (3,5).
const CLOVER: &str = "// lattice: hex\n// hand: 00 00 00 00 00\n\
                      ..0.......\n.0.0......\n....0.0.0.\n...0...0..\n..0.0.....\n";

#[test]
fn a_barrier_shows_why_hexagons_have_no_cover() {
    let desk = Desk::new().with("b.txt", CLOVER);
    let line = desk.proved("domino check b.txt", "none").remove(0);
    assert_eq!((&line["lattice"], &line["cells"]), (&json!("hex"), &json!([[3, 5]])));
    desk.run("verify answer.gpc").says("10 hexagons").says("Without (3,5) the board has 3 pieces");
    assert_eq!(desk.proved("domino pack b.txt", "optimal")[0]["value"], 4);
    desk.run("verify answer.gpc").says("at most 4 can lie at once");
}

#[test]
fn triangles_are_counted_by_the_way_they_point() {
    let desk = Desk::new().with("b.txt", "// lattice: triangle\n.000\n..0.\n");
    desk.run("domino check b.txt --hand 00,00").exits(1).says("a triangle that points up");
}

#[test]
fn the_same_rows_are_another_puzzle_on_another_lattice() {
    let desk = Desk::new()
        .with("squares.txt", "2102\n2102\n0011\n")
        .with("triangles.txt", "// lattice: triangle\n2102\n2102\n0011\n")
        .with("squares.id", "2:210221020011");
    desk.proved("domino check squares.txt", "multiple");
    desk.run("verify answer.gpc --for triangles.txt").exits(1).complains("are triangles");
    assert_eq!(desk.proved("domino check triangles.txt", "none")[0].get("id"), None);
    desk.run("verify answer.gpc --for triangles.txt").exits(0);
    for file in ["squares.txt", "squares.id"] {
        desk.run(&format!("verify answer.gpc --for {file}")).exits(1).complains("are squares");
    }
    desk.refuses("domino check triangles.txt -o t.id", "a rectangle of squares");
}

#[test]
fn generated_puzzles_keep_their_lattice_in_files_books_and_games() {
    let desk = Desk::new();
    for lattice in ["hex", "triangle"] {
        let generate = format!("domino generate --lattice {lattice} --tiles 14 --seed 1");
        for file in [format!("{lattice}.csv"), format!("{lattice}.txt")] {
            let made = desk.proved(&format!("{generate} -o {file}"), "found").remove(0);
            desk.run(&format!("verify answer.gpc --for {file}")).exits(0).says("is result 1");
            let read = desk.proved(&format!("domino check {file}"), "unique").remove(0);
            assert_eq!(made["lattice"], lattice);
            for field in ["lattice", "board", "hand", "difficulty", "tier"] {
                assert_eq!(made[field], read[field], "{field} in {file}");
            }
        }
        for game in ["duel", "fairness --deals 3"] {
            let lines = desk.run(&format!("domino {game} {lattice}.txt --json")).exits(0).json();
            assert_eq!(lines[0]["lattice"], lattice);
        }
    }
    desk.run("book hex.txt triangle.txt -o book.pdf").exits(0).says("2 unique");
}

#[test]
fn wishes_that_the_lattice_cannot_meet_are_refused() {
    let desk = Desk::new().with("shape.txt", "// lattice: hex\n#.#.\n.#.#\n");
    desk.refuses("domino generate --lattice hex --dominosa 6", "--tiles 28 --symbols 7");
    desk.refuses("domino generate --lattice triangle --symmetry c4", "no symmetry c4");
    desk.refuses("domino generate --symmetry c3", "no symmetry c3");
    desk.refuses("domino generate --lattice triangle --shape shape.txt", "shape.txt");
}
