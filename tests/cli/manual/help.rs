//! The examples in `--help`. It states no results, so they are stated here.

use std::collections::BTreeSet;

use super::example::Example;
use super::page::{Page, Step};
use crate::support::Desk;

/// How an example begins, and its result. The longest beginning that fits is the one that counts.
const RESULTS: &[(&str, &str)] = &[
    ("examples", "Models, for `gridproof run NAME` ... heptalion"),
    ("examples heptalion.toml", "wrote heptalion.toml"),
    ("examples --all", "wrote ... files"),
    ("run heptalion", "found: There is at least 1 balanced board with 7 symbols"),
    ("run models/octalion.toml", "found: There are at least 4 balanced boards with 8 symbols"),
    ("shape find", "found: There is at least 1 shape with 56 cells, 84 pairs and full symmetry."),
    ("shape count", "counted: There are exactly 37 shapes"),
    ("shape max-pairs", "optimal: A shape with 56 cells can have 97 pairs, and no more."),
    ("shape repair", "optimal: Moving 5 of the given 56 cells"),
    ("shape info", "Cells 56 ... Pairs 84"),
    ("layout find", "found: There are at least 5 balanced layouts"),
    ("layout find --rule", "found: ... under the rules \"doubles stay apart\" and"),
    ("layout find --maximize", "optimal: ... and that is the most."),
    ("layout count", "counted: There are exactly 16 balanced layouts"),
    ("layout estimate", "estimated: There are about 16 balanced layouts ... unchecked"),
    ("layout design", "found: There is at least 1 balanced board with 7 symbols"),
    ("layout census", "counted: ... exactly 37 shapes ... 37 of them can be filled"),
    ("layout check", "valid: This board of 56 cells is balanced"),
    ("domino check", "unique: There is exactly 1 cover"),
    ("domino count", "counted: There are exactly 2 covers"),
    ("domino pack", "optimal: ... 24 tiles can lie at once"),
    ("domino generate --tiles", "found: There are at least 6 puzzles with one solution, of 17"),
    ("domino generate --lattice", "found: ... of 12 different tiles, ... with 24 hexagons"),
    (
        "domino generate --tiles 12 --rule",
        "found: ... of 12 different tiles ... \"doubles stay apart\"",
    ),
    ("domino generate --dominosa", "found: There is at least 1 puzzle with one solution, of 28"),
    ("domino duel", "solved: With perfect play the first player wins."),
    ("domino fairness", "2000 random deals to 3 players ... unchecked estimates"),
    ("nonogram check", "unique: There is exactly 1 solution"),
    ("nonogram count", "counted: There are exactly 1200 solutions"),
    ("nonogram repair", "optimal: Revealing 4 cells"),
    ("nonogram grade", "1 line ... Boat ... 2 line ... Lighthouse"),
    ("nonogram hint", "row 15 (15) ... cells 1 to 15 are filled."),
    ("nonogram make", "unique: There is exactly 1 solution of this 6x6 nonogram."),
    ("nonogram generate", "found: There are at least 6 nonograms of 15x15"),
    ("nonogram convert", "A 15x15 nonogram, not checked."),
    ("slide solve", "optimal: ... takes 51 moves ... optimal: ... takes 60 moves"),
    ("slide count", "counted: ... 25955 states can be reached."),
    ("slide generate --count", "found: There are at least 3 sliding levels"),
    ("slide generate --sweep", "EmptyCells Kept ... Each row has 20 candidates."),
    ("tilt solve", "optimal: A perfect solution of this 5x4 level takes 2 moves."),
    ("tilt play", "The level is won, with the max-combo."),
    ("tilt generate --red", "found: There are at least 3 tilt levels"),
    ("tilt generate --locked", "found: There is at least 1 tilt level of 7x6"),
    ("hoki setup", "found: There is at least 1 Hoki board with 6 outlines."),
    ("hoki max-outlines", "optimal: A Hoki board can have 40 outlines, and no more."),
    ("hoki play", "valid: These shots win this Hoki board with queue 1."),
    ("hoki aim", "The game is won."),
    ("hoki solve", "solved: This Hoki board can be won with queue 7."),
    ("hoki score", "score 532.50"),
    ("puzzle find models/puzzles/scott", "found: There are at least 3 solutions"),
    ("puzzle find models/puzzles/pentominoes", "optimal: The least value ... is 1"),
    ("puzzle count", "counted: There are exactly 2 solutions ... there are 8 in all"),
    ("puzzle check \"", "unique: There is exactly 1 solution of the puzzle \"Nurikabe\""),
    ("puzzle spare", "unique: ... without any one of"),
    ("puzzle genres", "Nurikabe ... the sea is connected ... number: clue on cells"),
    ("puzzle check", "none: There is no solution ... A checked proof rules out any board"),
    ("puzzle generate", "found: There are at least 2 puzzles of \"Slitherlink\" with exactly one"),
    ("puzzle hint", "(1,2), (2,1), (2,3) and (3,2) have a light ... A hint is unchecked"),
    ("puzzle grade", "unique: There is exactly 1 solution ... The puzzle is easy"),
    ("puzzle repair", "optimal: Changing 1 given value"),
    ("render instances/boards", "Heptalion ... Nothing is checked here."),
    ("book", "dominosa-9.id #1 ... In all: ... unique"),
    ("verify", "answer.gpc is accepted ... unique: There is exactly 1 cover"),
    ("export -o diamond.cnf", "wrote diamond.cnf"),
    ("export -o model.lp", "wrote model.lp"),
    ("export -o proofs", "answer.gpc is accepted ... wrote 1 proof to proofs"),
    ("split -o jobs", "jobs has 8 jobs to do: 1-8."),
    ("split jobs/3.job", "jobs has 11 jobs to do: 1-2,4-12."),
    ("work jobs/1.job", "jobs/1.job is done."),
    ("work jobs", "jobs/1.job was done already. ... jobs/12.job is done."),
    ("merge", "counted: There are exactly 108 shapes with 7 cells"),
    // These two print nothing. Their result is what `-o` names.
    ("completions", ""),
    ("man", ""),
];

/// The examples of a command and of all those below it.
fn examples_of(command: &str, desk: &Desk) -> Vec<String> {
    let help = desk.run(&format!("{command} --help")).exits(0).out;
    let paragraph = |heading| Some(help.split_once(heading)?.1.split("\n\n").next().unwrap());
    let own = paragraph("\nExample").unwrap_or("").split("gridproof ").skip(1);
    let mut examples: Vec<String> =
        own.map(|words| words.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    // A line that is set in further carries on a command's description.
    let listed = paragraph("\nCommands:\n").unwrap_or("").lines();
    let names = listed.filter(|line| !line.starts_with("   "));
    for name in names.filter_map(|line| line.split_whitespace().next()) {
        if name != "help" {
            examples.extend(examples_of(&format!("{command} {name}"), desk));
        }
    }
    assert!(!examples.is_empty(), "{command} has no example");
    examples
}

#[test]
fn every_command_has_examples_that_give_their_results() {
    let desk = Desk::new();
    desk.run("domino check instances/dominoes/seventeen.txt --cert answer.gpc").exits(0);
    // An example that a page has too is checked there.
    let mut checked = BTreeSet::new();
    for step in Page::all().iter().flat_map(Page::steps) {
        if let Step::Run(example) = step {
            checked.insert(example.command);
        }
    }

    let mut faults = Vec::new();
    let mut unused: BTreeSet<_> = RESULTS.iter().collect();
    for words in examples_of("", &desk) {
        let command = format!("gridproof {words}");
        if !checked.insert(command.clone()) {
            continue;
        } else if words.starts_with("studio") {
            // It would run for ever, so only its options are tried. Its own tests start it.
            desk.run(&format!("{words} --help")).exits(0).says("Usage: gridproof studio");
            continue;
        }
        let fitting = RESULTS.iter().filter(|(beginning, _)| words.starts_with(beginning));
        let stated = fitting.max_by_key(|(beginning, _)| beginning.len());
        let stated = stated.unwrap_or_else(|| panic!("`{command}` has no result in RESULTS"));
        faults.extend(Example::new(&command, stated.1).fault(&desk));
        unused.remove(stated);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(unused.is_empty(), "no example has these results: {unused:?}");
}
