//! Each mark on each kind of place, read back from the terminal's lines and from the scene.

use gridproof_check::rules::{Host, RuleFiles, Rules};
use itertools::{Itertools, iproduct};

use super::*;
use crate::output::draw::{Shape, pdf, png, svg};
use gridproof_draw::pencil::MARKS;

fn rules(text: &str) -> Rules {
    Rules::read(&RuleFiles::one("test", text), Host::Puzzle, None).unwrap()
}

fn instance(text: &str) -> Arc<Instance> {
    Instance::of_puzzle(rules(text).into(), &Limits::none()).unwrap().into()
}

fn plain(picture: &impl Picture) -> Vec<String> {
    let plain = |line: &String| anstream::adapter::strip_str(line).to_string().trim_end().into();
    picture.lines(true).iter().map(plain).collect()
}

fn given(text: &str) -> impl Picture + use<> {
    let instance = instance(text);
    picture(&instance, &instance.given, &BTreeSet::new())
}

#[test]
fn each_layer_gets_a_look_that_suits_it() {
    for (text, lines) in [
        (
            "clue number\ngiven number\n  3..\n  ..?\nunknown shaded\ngiven shaded\n  .x.\n  o..",
            &[" 3 ███ ·", " ×  ·  ?"][..],
        ),
        (
            "board 2x2\nregions zone\n  ab\n  aa\nclue total on every zone\ngiven total\n  7 12",
            &["┌─7─┬12─┐", "│ · │ · │", "│   └───┤", "│ ·   · │", "└───────┘"],
        ),
        (
            "board 2x2\nclue total on every line\ngiven total\n  1 2 3 4\n\
             clue back on every (reverse of r for every row r)\ngiven back\n  . 5",
            &["   3  4", "1  ·  ·", "2  ·  ·  5"],
        ),
        (
            "board 2x1\nunknown fence on every edge e where e is in edges of cell(1, 1)\n\
             given fence\n  xxxx",
            &["┏━━━┓   ·", "┃   ┃", "┗━━━┛   ·"],
        ),
        (
            "board 2x2\nunknown path on every pair\ngiven path\n  xx..",
            &["┌───────┐", "│ ┏━━━╸ │", "│ ┃     │", "│ ╹   · │", "└───────┘"],
        ),
        ("board 3x1\npiece \"D\", any number of times\n  ##", &[" ·  ·  ·", "Pieces: D"]),
        (
            "board 2x1\nclue far on every e in [edge(cell(1, 1), cell(9000, 1))]\ngiven far\n  1",
            &[" ·  ·"],
        ),
        (
            "clue number\ngiven number\n  1 12345",
            &["┌───────┐", "│ 1   * │", "└───────┘", "* At (1,2): 12345"],
        ),
    ] {
        assert_eq!(plain(&given(text)), lines, "{text}");
    }
}

#[test]
fn pieces_of_one_name_have_walls_between_them() {
    let instance = instance("board 4x1\npiece \"D\", 2 times\n  ##");
    let marked = [Cell::new(0, 3), Cell::new(5, 5)].into();
    assert_eq!(
        plain(&picture(&instance, &[Some(1), Some(0), Some(1)], &marked)),
        ["┌───────┬───────┐", "│ D   D │ D  [D]│", "└───────┴───────┘"]
    );
}

#[test]
fn given_numbers_are_bolder_than_those_that_are_found() {
    let instance = instance("unknown digit from 1 to 2\ngiven digit\n  1.");
    let solved = picture(&instance, &[Some(1), Some(2)], &BTreeSet::new());
    let texts = |scene: &Scene| {
        let bold = scene.items.iter().filter(|item| matches!(item.shape, Shape::Text(..)));
        scene.texts().map(String::from).zip(bold.map(|item| item.outline.is_some())).collect_vec()
    };
    let [blank, full] = solved.apart(&Look::default());
    assert_eq!(texts(&blank), [("1".into(), true)]);
    assert_eq!(texts(&full), [("1".into(), true), ("2".into(), false)]);
}

#[test]
fn no_two_clues_beside_hexagons_or_triangles_hide_each_other() {
    for (board, lines) in
        [("lattice hex\nboard\n  .#.#.\n  #.#.#\n  .#.#.", 9), ("lattice triangle\nboard 3x2", 6)]
    {
        let clues = (11..11 + lines).map(|number: i32| number.to_string()).collect_vec();
        let text = format!("{board}\nclue total on every line\ngiven total\n  {}", clues.join(" "));
        let (drawn, lines) = (given(&text).scene(&Look::default()), plain(&given(&text)).concat());
        assert!(clues.iter().all(|clue| lines.contains(clue)), "{lines}");
        let starts = drawn.items.iter().filter_map(|item| match item.shape {
            Shape::Text(start, ..) => Some(start),
            _ => None,
        });
        for [one, other] in starts.collect_vec().into_iter().array_combinations() {
            assert!((one.0 - other.0).hypot(one.1 - other.1) > 17.0, "{text}");
        }
    }
}

#[test]
fn every_mark_shows_on_every_place_that_takes_it() {
    let boards = [
        "board 3x3",
        "lattice hex\nboard\n  .#.#.\n  #.#.#\n  .#.#.",
        "lattice triangle\nboard 5x2",
    ];
    let places =
        ["cell", "edge", "corner", "pair", "row", "stretch of 3", "(edges of c for every cell c)"];
    let mut drawn = 0;
    for (board, place, values, (mark, _)) in iproduct!(boards, places, ["", "from 0 to 3"], MARKS) {
        let text =
            format!("{board}\nunknown thing {values} on every {place}\ndraw thing as {mark}");
        if check_marks(&rules(&text)).is_err() {
            continue;
        }
        let instance = instance(&text);
        let values = (0..instance.variables.len()).map(|at| Some(i64::from(at % 3 == 0)));
        let [blank, full] = [instance.given.clone(), values.collect()]
            .map(|values| picture(&instance, &values, &BTreeSet::new()));
        let [blank_scene, scene] = full.apart(&Look::default());
        assert_eq!(plain(&blank) == plain(&full), mark == "hidden", "{text}");
        assert_eq!(blank_scene.items == scene.items, mark == "hidden", "{text}");
        for [first, last] in scene.items.iter().map(|item| item.shape.bounds()) {
            let is_inside =
                first.0.min(first.1) >= 0.0 && last.0 <= scene.size.0 && last.1 <= scene.size.1;
            assert!(is_inside, "{text}");
        }
        drawn += 1;
    }
    assert!(drawn > 500, "{drawn}");
}

#[test]
fn a_symbol_stays_text_in_every_format() {
    let scene = given("unknown sign from [\"<\", \"&\"]\ngiven sign\n  <&").scene(&Look::default());
    let drawing = svg::write(&scene, None);
    assert!(drawing.contains(">&lt;</text>") && drawing.contains(">&amp;</text>"), "{drawing}");
    assert!(png::write(&scene, None).unwrap().starts_with(b"\x89PNG"));
    assert!(pdf::write(&[scene], &Default::default()).unwrap().starts_with(b"%PDF"));
}

#[test]
fn a_wrong_mark_is_a_mistake_with_advice() {
    for (lines, said) in [
        ("unknown lit\ndraw lit as color", "test:2:13: `color` is no mark; did you mean `colour`?"),
        ("unknown lit\ndraw lit as bulb", "the marks are number, label, "),
        ("unknown lit on every edge\ndraw lit as shade", "`shade` cannot be drawn on an edge"),
    ] {
        let mistake = check_marks(&rules(lines)).unwrap_err().to_string();
        assert!(mistake.contains(said), "{mistake}");
    }
}

#[test]
fn the_manual_lists_every_mark() {
    let page = include_str!("../../../../docs/rule-pictures.md");
    assert!(MARKS.iter().all(|(name, _)| page.contains(&format!("`{name}`"))));
}
