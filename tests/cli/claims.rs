//! What is said of a result comes from its checked claim, and from nothing else.

use serde_json::json;

use crate::support::Desk;

#[test]
fn a_list_is_called_whole_only_if_its_certificate_proves_that() {
    let desk = Desk::new();
    for words in [
        "shape find --cells 5 --count 2",
        "layout design --symbols 4 --count 2",
        "nonogram generate --size 5x5 --count 2",
        "domino generate --tiles 8 --count 2",
        "hoki setup --count 2",
    ] {
        desk.proved(words, "found");
        let outcome = desk.run("render answer.gpc --count 9").exits(0);
        assert!(!outcome.errors.contains("only") && !outcome.out.contains("seed"), "{outcome:?}");
    }
    desk.proved("shape find --cells 4 --count 6", "found");
    desk.run("render answer.gpc --count 9").exits(0).complains("proved that there are only 5");
}

#[test]
fn a_grade_is_measured_on_the_puzzle_and_is_called_unchecked() {
    let desk = Desk::new();
    let made = desk.proved("nonogram generate --size 8x8 --grade lookahead --seed 1", "found");
    let shown = desk.run("render answer.gpc --json").exits(0).json();
    for line in [&made[0], &shown[0]] {
        assert_eq!((&line["grade"], &line["unchecked"]), (&json!("lookahead"), &json!(["grade"])));
    }
}

#[test]
fn a_count_of_zero_has_its_field() {
    let desk = Desk::new().with("line.txt", "######").with("none.txt", "00\n11");
    for words in [
        "layout count line.txt --symbols 2 --times 2",
        "layout census --symbols 2 --times 4",
        "shape count --cells 4 --pairs 5",
        "domino count none.txt --hand 0-0,0-1",
    ] {
        assert_eq!(desk.proved(words, "none")[0]["count"], 0, "{words}");
    }
}

/// Whether a formula has a solution in which each cell has the board's symbol.
fn admits(cnf: &str, board: &str) -> bool {
    let rows: Vec<&str> = board.lines().filter(|line| !line.starts_with("//")).collect();
    let mut solver = varisat::Solver::new();
    solver.add_dimacs_cnf(cnf.as_bytes()).unwrap();
    let mut given = Vec::new();
    for (row, text) in rows.iter().enumerate() {
        for (column, symbol) in text.chars().enumerate().filter(|(_, symbol)| *symbol != '.') {
            let meaning = format!(": ({},{}) has symbol {symbol}", row + 1, column + 1);
            let line = cnf.lines().find_map(|line| line.strip_suffix(&meaning)).unwrap();
            let variable = line.strip_prefix("c variable ").unwrap().parse().unwrap();
            given.push(varisat::Lit::from_dimacs(variable));
        }
    }
    solver.assume(&given);
    solver.solve().unwrap()
}

#[test]
fn an_exported_model_names_its_symmetry_breaking_and_can_do_without() {
    let desk = Desk::new();
    desk.run("render instances/boards/heptalion.txt -o published.txt").exits(0);
    let (find, published) =
        ("layout find instances/boards/diamond.txt", desk.read("published.txt"));
    desk.run(&format!("export -o ordered.cnf {find}")).exits(0);
    desk.run(&format!("export -o ordered.lp {find}")).exits(0);
    desk.run(&format!("export -o all.cnf {find} --no-symmetry-breaking")).exits(0);
    for name in ["ordered.cnf", "ordered.lp"] {
        assert!(desk.read(name).contains("Symmetry breaking: The symbols 0, 1, 2, 3, 4, 5 and 6"));
    }
    assert!(desk.read("all.cnf").contains("Symmetry breaking: none"));
    assert!(admits(&desk.read("all.cnf"), &published));
    assert!(!admits(&desk.read("ordered.cnf"), &published));
}

#[cfg(cadical)]
#[test]
fn the_solver_takes_nothing_from_the_environment() {
    let desk = Desk::new();
    let words =
        |name| format!("shape count --cells 7 --solver cadical --seed 1 --threads 1 --cert {name}");
    desk.run(&words("plain.gpc")).exits(0);
    let settings = [
        ("CADICAL_FACTOR", "1"),
        ("CADICAL_LRAT", "1"),
        ("CADICAL_PHASE", "0"),
        ("CADICAL_LIDRUP_TRACE", "trace"),
        ("CADICALLIDRUPTRACE", "trace"),
    ];
    assert!(desk.command(&words("set.gpc")).envs(settings).output().unwrap().status.success());
    let bytes = |name| std::fs::read(desk.path(name)).unwrap();
    assert!(bytes("plain.gpc") == bytes("set.gpc") && !desk.path("trace").exists());
}

#[test]
fn a_read_only_file_is_never_replaced() {
    for (flag, name) in [("-o", "kept.txt"), ("--cert", "kept.gpc")] {
        let desk = Desk::new().with(name, "old");
        let mut permissions = std::fs::metadata(desk.path(name)).unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(desk.path(name), permissions).unwrap();
        desk.refuses(&format!("shape find --cells 4 {flag} {name}"), "it is read-only");
        assert_eq!(desk.read(name), "old");
    }
}
