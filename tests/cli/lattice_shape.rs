//! Shapes of hexagons and triangles.

use serde_json::json;

use crate::support::Desk;

const FLOWER: &str = "// lattice: hex\n.#.#.\n#.#.#\n.#.#.\n";
const STRIP: &str = "// lattice: triangle\n######\n";

#[test]
fn a_symmetric_shape_keeps_its_lattice_in_its_file() {
    let desk = Desk::new();
    let find = "shape find --lattice hex --cells 56 --pairs 112 --seed 1 --symmetry";
    assert_eq!(desk.proved(&format!("{find} d2 -o s.txt"), "found")[0]["lattice"], "hex");
    desk.run("verify answer.gpc --for s.txt").exits(0).says("56 hexagons, 112 pairs");
    let info = desk.run("shape info s.txt --json").exits(0).json().remove(0);
    assert_eq!(
        (&info["pairs"], &info["symmetry"]),
        (&json!(112), &json!(["mirror", "rot2", "d2"]))
    );
    desk.run(&format!("{find} c3")).exits(1).says("come in threes");
}

#[test]
fn counting_settles_the_largest_shapes() {
    let desk = Desk::new();
    for (lattice, most) in [("hex", 11780), ("triangle", 5922)] {
        let best =
            desk.proved(&format!("shape max-pairs --lattice {lattice} --cells 4000"), "optimal");
        assert_eq!(best[0]["value"], most);
        let find = format!("shape find --lattice {lattice} --cells 3999");
        desk.proved(&format!("{find} --pairs 5001 --symmetry rot2"), "none");
        desk.proved(&format!("{find} --box 1999x2"), "none");
    }
}

#[test]
fn a_shape_is_shown_lying_in_its_box() {
    let desk = Desk::new();
    for solver in ["auto", "varisat"] {
        let find = format!("shape find --lattice hex --cells 4 --box 4x1 --solver {solver}");
        assert_eq!(desk.proved(&find, "found")[0]["board"], json!(["#.#.#.#"]));
    }
    desk.run("verify answer.gpc").says("within 1 row of 4");
    let count = "shape count --lattice hex --cells 3 --box 2x2 --in 1,1 --in 2,4";
    assert_eq!(desk.proved(count, "counted")[0]["count"], 1);
}

#[test]
fn a_template_brings_its_lattice_and_shows_where_it_clashes() {
    let desk = Desk::new().with("t.txt", "// lattice: hex\n.#.?.?.#\n?.?.?.?.\n");
    let found = desk.proved("shape find --cells 4 --template t.txt", "found").remove(0);
    assert_eq!(found["board"], json!([".#.#.#.#", "........"]));
    let none = desk.proved("shape find --cells 3 --template t.txt", "none").remove(0);
    assert_eq!(none["cells"], json!([[1, 2], [1, 8]]));
}

#[test]
fn a_repair_turns_no_triangle_over() {
    let desk = Desk::new().with("strip.txt", STRIP);
    for seed in 1..=4 {
        let repair = format!("shape repair strip.txt --pairs 6 --seed {seed} -o {seed}.txt");
        assert_eq!(desk.proved(&repair, "optimal")[0]["value"], 3);
        desk.run(&format!("shape info {seed}.txt")).exits(0).says("full symmetry");
    }
}

#[test]
fn info_measures_in_the_terms_of_the_lattice() {
    let desk = Desk::new().with("flower.txt", FLOWER).with("strip.txt", STRIP);
    let flower = desk.run("shape info flower.txt --json").exits(0).json().remove(0);
    assert_eq!(flower["degrees"], json!([0, 0, 0, 6, 0, 0, 1]));
    assert_eq!((&flower["width"], &flower["most_dominoes"]), (&json!(3), &json!(3)));
    desk.run("shape info strip.txt").says("3 pointing up and 3 pointing down").says("half-turn");
}

#[test]
fn models_exports_and_split_proofs_have_the_lattice() {
    let model = "problem = \"shape count\"\nlattice = \"triangle\"\ncells = 6\n";
    let desk = Desk::new().with("m.toml", model);
    assert_eq!(desk.proved("run m.toml", "counted")[0]["count"], 12);
    desk.run("export -o m.cnf shape find --lattice hex --cells 7 --symmetry d6").exits(0);
    desk.run("split -o parts --jobs 3 --trial 0 shape count --lattice hex --cells 4").exits(0);
    desk.run("work parts").exits(0);
    desk.run("merge parts").exits(0).says("exactly 7 shapes with 4 hexagons");
}

#[test]
fn wishes_that_the_lattice_cannot_meet_are_refused() {
    let desk = Desk::new().with("flower.txt", FLOWER);
    desk.refuses(
        "shape find --lattice hex --cells 8 --symmetry c4",
        "hexagons have no symmetry c4",
    );
    desk.refuses("shape count --cells 6 --symmetry c3", "squares have no symmetry c3");
    desk.refuses("shape find --cells 7 --template flower.txt --symmetry d4", "no symmetry d4");
    desk.refuses("shape find --cells 7 --template flower.txt --lattice triangle", "flower.txt");
    desk.refuses("shape repair flower.txt --pairs 6 --lattice square", "flower.txt");
    desk.refuses("shape find --lattice hex --cells 3 --box 3x3 --in 1,2", "between two hexagons");
}
