//! A question that is split gets the answer that it gets whole.

use serde_json::Value;

use crate::support::Desk;
use crate::{finish, part_of_heptalion};

/// Cuts every model, however easy.
#[track_caller]
fn split_answer(desk: &Desk, words: &str) -> Value {
    let _ = std::fs::remove_dir_all(desk.path("jobs"));
    let line =
        desk.run(&format!("split -o jobs --jobs 5 --trial 0 --json {words}")).exits(0).json();
    assert_ne!(line[0]["jobs"].as_array().unwrap().len(), 0, "{words}");
    finish(desk).remove(0)
}

#[track_caller]
fn assert_same(desk: &Desk, words: &str, verdict: &str) {
    let (whole, split) = (desk.proved(words, verdict).remove(0), split_answer(desk, words));
    for field in ["verdict", "count", "value", "legend"] {
        assert_eq!(whole[field], split[field], "{field} of {words}");
    }
}

#[test]
fn shapes_are_as_many_as_the_known_numbers_of_polyominoes() {
    for (cells, shapes) in [(5, 12), (7, 108), (8, 369)] {
        assert_eq!(
            split_answer(&Desk::new(), &format!("shape count --cells {cells}"))["count"],
            shapes
        );
    }
}

#[test]
fn counts_come_out_the_same() {
    let desk = Desk::new().with("part.txt", part_of_heptalion(40));
    assert_same(&desk, "layout count part.txt", "counted");
    assert_same(&desk, "layout count @instances/boards/garden.csv --solver varisat", "counted");
    assert_same(&desk, "shape count --cells 12 --pairs 15 --no-holes", "counted");
    assert_same(&desk, "domino count @instances/dominoes/two-ways.txt --solver varisat", "counted");
    assert_same(&desk, "layout census --symbols 3 --times 2 --symmetry d2", "counted");
}

#[test]
fn layouts_of_hexagons_and_triangles_come_out_the_same() {
    let hexagons = "// lattice: hex\n.#\n#\n.#.#.#\n#.#.#.#\n...#\n..#.#\n";
    let triangles = "// lattice: triangle\n.###\n..####\n..#####\n";
    for board in [hexagons, triangles] {
        assert_same(&Desk::new().with("b.txt", board), "layout count b.txt", "counted");
    }
}

#[test]
fn puzzles_of_rule_files_come_out_the_same() {
    let rules = "board 4x4\nunknown shaded\ngiven shaded\n  x..x\n  ....\n  ....\n  x...\n\
        rule \"joined\" the shaded cells are connected\nrule \"few\" at most 8 shaded cells\n\
        define total as count of shaded cells";
    let desk = Desk::new().with("p.rules", rules);
    assert_same(&desk, "puzzle count p.rules --up-to-symmetry", "counted");
    assert_same(&desk, "puzzle find p.rules --minimize total", "optimal");
}

#[test]
fn none_and_unique_come_out_the_same() {
    let desk = Desk::new();
    assert_same(&desk, "hoki setup --outlines 41", "none");
    assert_same(&desk, "domino check @instances/dominoes/dominosa-6.id", "unique");
    assert_same(&desk, "nonogram check @instances/nonograms/boat.xml --solver varisat", "unique");
}

#[test]
fn optima_come_out_the_same_over_several_rounds() {
    let desk = Desk::new().with("tray.txt", "// goal: 1,3\nAB.\n...\n");
    assert_same(&desk, "slide solve tray.txt --metric step --solver varisat", "optimal");
    let repair = "layout repair @instances/boards/heptalion-mistyped.txt --solver varisat";
    assert_same(&desk, repair, "optimal");
    assert_same(&desk, "shape max-pairs --cells 10 --symmetry d2 --solver varisat", "optimal");
}

#[test]
fn solutions_in_jobs_lead_to_found_or_multiple() {
    let ring = "width 3\nheight 3\nrows\n1\n1\n1\ncolumns\n1\n1\n1\n";
    let desk = Desk::new().with("part.txt", part_of_heptalion(40)).with("rooks.non", ring);
    assert_same(&desk, "layout find part.txt --solver varisat", "found");
    assert_same(
        &desk,
        "domino check @instances/dominoes/two-ways.txt --solver varisat",
        "multiple",
    );
    assert_same(&desk, "nonogram count rooks.non --solver varisat", "counted");
    let open = split_answer(&desk, "nonogram check rooks.non --open-cells --solver varisat");
    assert_eq!(
        (&open["verdict"], open["open"].as_array().map(Vec::len)),
        (&"multiple".into(), Some(9))
    );
}

#[test]
fn one_job_with_a_solution_is_enough() {
    let desk = Desk::new().with("part.txt", part_of_heptalion(40));
    desk.run("split -o jobs --jobs 6 --trial 0 layout find part.txt --solver varisat").exits(0);
    let has_solution = |job: &usize| {
        desk.run(&format!("work jobs/{job}.job --json")).exits(0).json()[0]["enough"] == true
    };
    let lucky = (1..=6).find(has_solution).unwrap();
    (1..lucky)
        .for_each(|job| std::fs::remove_file(desk.path(&format!("jobs/{job}.done"))).unwrap());
    desk.run("merge jobs -o board.txt").exits(0).says("found");
    desk.run("layout check board.txt").exits(0);
}

#[test]
fn an_easy_question_needs_no_jobs() {
    let desk = Desk::new();
    let outcome = desk.run("split -o jobs --trial 1e9 shape count --cells 6").exits(0);
    outcome.says("No jobs are needed").says("gridproof merge jobs");
    desk.run("merge jobs --cert six.gpc").exits(0).says("exactly 35").says("verify six.gpc");
}

#[test]
fn a_job_needs_no_other_file() {
    let model = "problem = \"layout count\"\nboard = \"boards/part.txt\"\nsolver = \"varisat\"\n";
    let desk = Desk::new().with("in/boards/part.txt", part_of_heptalion(40));
    let desk = desk.with("in/model.toml", model);
    let whole = desk.proved("run in/model.toml", "counted").remove(0);
    desk.run("split in/model.toml -o jobs --jobs 3 --trial 0").exits(0).says("3 jobs to do");
    std::fs::remove_dir_all(desk.path("in")).unwrap();
    for job in 1..=3 {
        let bytes = std::fs::read(desk.path(&format!("jobs/{job}.job"))).unwrap();
        let elsewhere = Desk::new().with("alone.job", bytes);
        elsewhere.run("work alone.job").exits(0);
        std::fs::copy(elsewhere.path("alone.done"), desk.path(&format!("jobs/{job}.done")))
            .unwrap();
    }
    assert_eq!(desk.run("merge jobs --json").exits(0).json()[0]["count"], whole["count"]);
}

#[test]
fn a_slow_job_is_cut_again_and_the_others_are_kept() {
    let desk = Desk::new().with("part.txt", part_of_heptalion(34));
    desk.run("split -o jobs --jobs 3 --trial 0 layout count part.txt").exits(0);
    desk.run("work jobs/1.job").exits(0);
    std::fs::copy(desk.path("jobs/2.job"), desk.path("jobs/old.job")).unwrap();
    desk.run("split jobs/2.job --jobs 4").exits(0).says("5 jobs to do: 3-7.");
    assert!(!desk.path("jobs/2.job").exists());
    desk.refuses("split jobs/old.job", "this is not a job of jobs as it now stands");
    desk.run("split jobs/1.job").exits(0).complains("nothing was cut");
    assert_eq!(
        finish(&desk)[0]["count"],
        desk.proved("layout count part.txt", "counted")[0]["count"]
    );
}

#[test]
fn repairs_that_local_search_began_come_out_the_same() {
    let desk = Desk::new().with("bar.txt", "#######\n#......\n");
    assert_same(&desk, "shape repair bar.txt --pairs 10", "optimal");
    let desk = desk.with("ring.txt", "..0..\n.011.\n01.22\n.012.\n..2..\n");
    assert_same(&desk, "layout repair ring.txt --times 2", "optimal");
}
