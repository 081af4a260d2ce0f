//! The built-in puzzles, and drawing and exporting rule files.

use crate::support::Desk;

const CORNER: &str = "unknown digit from 1 to 2\ngiven digit\n  1.\n  ..\n\
                      rule \"lines\" for every line, the digits of the line are all different\n";

#[test]
fn the_built_in_puzzles_give_their_answers() {
    let desk = Desk::new();
    assert_eq!(desk.proved("run pentominoes", "counted")[0]["count"], 2);
    let found = desk.proved("run straight-tiles --seed 1", "found");
    let rows: Vec<Vec<char>> =
        serde_json::from_value(found[0]["solutions"][0]["symbol"].clone()).unwrap();
    let columns = (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at]).collect());
    let mut places = std::collections::BTreeMap::new();
    for line in columns.chain(rows.clone()) {
        for three in line.windows(3) {
            let tile = (three[0].min(three[2]), three[1], three[0].max(three[2]));
            *places.entry(tile).or_insert(0) += 1;
        }
    }
    assert_eq!(places.into_values().collect::<Vec<_>>(), [3; 6]);
}

#[test]
fn a_copied_puzzle_finds_the_built_in_pieces_and_its_model_finds_the_copy() {
    let desk = Desk::new();
    desk.run("examples").exits(0).says("doubles-apart No two places").says("scott The twelve");
    desk.run("examples pentominoes pentominoes.rules spread -o mine").exits(0);
    assert!(desk.read("mine/spread.rules").contains("every quarter"));
    let narrow = desk.read("mine/pentominoes.rules").replace("20x3", "30x2");
    desk.with("mine/pentominoes.rules", narrow).proved("run mine/pentominoes.toml", "none");
}

#[test]
fn render_draws_a_puzzle_with_and_without_its_solution() {
    let desk = Desk::new().with("corner.rules", CORNER);
    desk.run("render corner.rules -o blank.svg").exits(0).says("1 · · ·");
    desk.run("render corner.rules --solutions -o full.svg").exits(0).says("1 2 2 1");
    let texts = |file| desk.read(file).matches(">2</text>").count();
    assert_eq!([texts("blank.svg"), texts("full.svg")], [0, 2]);
    let desk = desk.with("wrong.rules", format!("{CORNER}draw digit as circel"));
    for command in ["render", "puzzle check", "export -o x.cnf puzzle find"] {
        desk.refuses(&format!("{command} wrong.rules"), "line 6, column 15: `circel` is no mark");
    }
}

#[test]
fn an_export_says_what_its_variables_mean() {
    let desk = Desk::new().with("corner.rules", CORNER);
    desk.run("export -o corner.cnf puzzle find corner.rules").exits(0);
    assert!(desk.read("corner.cnf").contains("c variable 2: (1,2) has digit 2, or else 1\n"));
    desk.run("export @models/pentominoes.toml -o pieces.lp").exits(0);
    assert!(
        desk.read("pieces.lp").contains(": piece I lies on [(1,1), (1,2), (1,3), (1,4), (1,5)]")
    );
    desk.refuses("export -o x.cnf puzzle repair corner.rules", "give the changes with --bound");
}
