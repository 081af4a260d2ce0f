//! Each geometry word on a frame, against the same word on the shape itself.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use crate::grid::{BLANK, Board, Cell, Size};
use crate::limits::Limits;
use crate::rules::geometry::{NOWHERE, WORDS, Word};
use crate::rules::tree::{Expression, Rule, Type};
use crate::rules::{Evaluator, Host, Instance, RuleFiles, Rules, Thing};

/// Each lies in a frame of its whole rectangle. Only the first fills that.
const SHAPES: [&str; 6] = [
    "###./#.##/####/.##.",
    "....../..###./..#.##/..####/......",
    "hex:......./...#.#./..#...#/...#.#./..#....",
    "hex:......../....#.#./...#.#.#/....#...",
    "triangle:......./..####./..#.##./..###..",
    "triangle:......./.####../.####../.......",
];

/// Each cell moves, apart from that which is nowhere. Lists keep their order.
fn moved(thing: &Thing, by: Cell) -> Thing {
    let to = |cell: Cell| if cell.row < -1000 { cell } else { cell.step(by.row, by.column) };
    match thing {
        Thing::List(things) => Thing::list(things.iter().map(|thing| moved(thing, by))),
        other => other.moved(&to),
    }
}

fn on_shape(word: &Word, shape: &Board, arguments: &[Thing]) -> Option<Thing> {
    (word.meaning)(shape, arguments).ok()
}

/// They are on the shape, beside it, between its hexagons, and nowhere.
fn arguments_of(ty: &Type, shape: &Board) -> Vec<Thing> {
    let cells = iproduct!(-1..3, -1..4).step_by(3).map(|(row, column)| Cell { row, column });
    let cells = cells.chain(shape.cells().step_by(3)).chain([NOWHERE]).map(Thing::Cell);
    let members = |name: &str| {
        let word = WORDS.iter().find(|word| word.name == name && word.takes.is_empty()).unwrap();
        let Some(Thing::List(members)) = on_shape(word, shape, &[]) else { panic!("not a list") };
        members.iter().step_by(3).cloned().collect()
    };
    match ty {
        Type::Cell => cells.collect(),
        Type::Number => [0, 1, 2].map(Thing::Number).into(),
        Type::Edge => members("edges"),
        Type::Corner => members("corners"),
        Type::Direction => members("directions"),
        _ => vec![Thing::list([]), Thing::of_cells(shape.cells().take(3))],
    }
}

fn on_frame(word: &'static Word, placed: &Board, arguments: Vec<Thing>) -> Option<Thing> {
    let mut rules = Rules::read(&RuleFiles::default(), Host::Shape, None).unwrap();
    let arguments = arguments.into_iter().map(|it| Arc::new(Expression::Constant(it))).collect();
    let body = Arc::new(Expression::Geometry(word, arguments));
    rules.measure = Some(Rule { name: String::new(), span: rules.span.clone(), body });
    let (lattice, anchor) = (placed.lattice(), placed.cells().next().unwrap());
    let mut frame = placed.clone();
    for cell in placed.size().cells().filter(|&cell| lattice.are_aligned(anchor, cell)) {
        frame.set(cell, BLANK);
    }
    let rules = Arc::new(rules.on_frame(lattice, placed.trimmed() == *placed));
    let instance = Instance::on(rules.clone(), &frame, &[], &Limits::none()).unwrap();
    let present = frame.cells().map(|cell| Some(placed.has(cell).into())).collect_vec();
    let Rule { body, span, .. } = rules.measure.as_ref().unwrap();
    Evaluator::new(&instance, &Limits::none()).thing(body, span, &present).unwrap()
}

#[test]
fn each_word_gives_what_it_gives_on_the_shape_or_is_undecided() {
    for (number, placed) in SHAPES.map(Board::of).iter().enumerate() {
        let shape = placed.trimmed();
        let [from, to] = [&shape, placed].map(|board| Size::around(board.cells()).0);
        let by = to.step(-from.row, -from.column);
        let mut never_decided = BTreeSet::new();
        for word in WORDS.iter() {
            let all = word.takes.iter().map(|ty| arguments_of(ty, &shape));
            let mut are_decided = Vec::new();
            for arguments in all.multi_cartesian_product() {
                let Some(expected) = on_shape(word, &shape, &arguments) else { continue };
                let given =
                    on_frame(word, placed, arguments.iter().map(|it| moved(it, by)).collect());
                are_decided.push(given.is_some());
                let is_right = given.is_none_or(|given| given == moved(&expected, by));
                assert!(is_right, "{} of {arguments:?} on\n{placed}", word.name);
            }
            if !are_decided.is_empty() && !are_decided.contains(&true) {
                never_decided.insert(word.name);
            }
        }
        never_decided.retain(|&name| name != "blocks" || number != 1);
        let expected = ["cell", "opposite", "quarters", "reflection"];
        assert!(
            never_decided.iter().eq(expected.iter().filter(|_| number > 0)),
            "{never_decided:?}"
        );
    }
}
