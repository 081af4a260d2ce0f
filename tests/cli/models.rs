//! Model files.

use crate::support::Desk;

#[test]
fn heptalion_is_drawn_in_colour_with_its_28_counts() {
    let desk = Desk::new();
    let plain = desk.run("run @models/heptalion.toml --seed 1").exits(0);
    assert!(!plain.out.contains('\u{1b}'));
    plain.says("Places of each domino").says("6 3 3 3 3 3 3 3").says("56 cells, 84 pairs");
    let coloured = desk.command("run @models/heptalion.toml").env("CLICOLOR_FORCE", "1").output();
    assert!(String::from_utf8(coloured.unwrap().stdout).unwrap().contains("\u{1b}[48;5;"));
}

#[test]
fn the_shipped_models_give_their_answers() {
    let desk = Desk::new();
    assert_eq!(desk.proved("run @models/octalion.toml --seed 1", "found").len(), 1);
    assert_eq!(desk.proved("run @models/diamond-alternatives.toml --seed 1", "found").len(), 6);
    assert_eq!(desk.proved("run @models/diamond-alternatives.toml --count 2", "found").len(), 2);
    assert_eq!(desk.proved("run @models/census.toml --seed 1", "counted")[0]["count"], 37);
    let reason = desk.proved("run @models/impossible-112.toml", "none")[0]["reason"].to_string();
    assert!(reason.contains("97 pairs"), "{reason}");
}

#[test]
fn a_faulty_model_is_refused_with_the_place_and_the_cause() {
    for (model, message) in [
        (
            "problem = 'layout design'\nsymbols = 7\nsymetry = 'd4'",
            "m.toml, line 3, column 1: `layout design` has no key `symetry`; did you mean `symmetry`?",
        ),
        (
            "problem = 'layout desing'",
            "line 1, column 11: there is no problem `layout desing`; did you mean `layout design`?",
        ),
        ("problm = 'shape find'", "did you mean `problem`?"),
        ("problem = 'shape find'", "m.toml: the model needs `cells`"),
        ("problem = 'shape find'\ncells = 'many'", "line 2, column 9: invalid value 'many'"),
        ("problem = 'shape find'\ncells = 4\nno-holes = 1", "`no-holes` is either true or false"),
        ("problem = 'shape find\n", "m.toml, line 1"),
        ("format = 2", "models of format 1; try a newer one"),
        ("problem = 'layout find'\nboard = 'lost.txt'", "lost.txt: cannot read it"),
        (
            "problem = 'layout find'\nboard = '''\n#,#\n\"#,#\n'''",
            "m.toml, line 4: a quotation mark",
        ),
    ] {
        Desk::new().with("m.toml", model).refuses("run m.toml", message);
    }
}

#[test]
fn a_model_finds_its_board_beside_itself_however_it_was_saved() {
    let model = "\u{feff}problem = \"shape info\"\r\nboard = \"b.txt\"\r\n";
    let desk = Desk::new().with("in/m.toml", model).with("in/b.txt", "##\n#");
    assert_eq!(desk.run("run in/m.toml --json").exits(0).json()[0]["cells"], 3);
}
