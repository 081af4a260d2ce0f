//! The values of flags. An input is a byte that chooses a command, and then a line for each flag:
//! a byte that chooses it, and its value. No flag here takes a file.

use super::answers::{answers, fate_of, request};
use super::{Fate, chosen, shipped};

/// A command with its file, and its flags, each with a sound value. Those before `|` are needed.
pub const COMMANDS: [(&str, &str); 25] = [
    ("shape find", "cells=6 box=3x3 | pairs=7 symmetry=d2 no-holes no-tips in=1,1 out=3,3 count=2"),
    ("shape max-pairs", "cells=6 | solver=ilp"),
    ("shape repair board.txt", "pairs=15 |"),
    ("layout find board.txt", "| symbols=3 times=3 cover=any tetromino"),
    ("layout repair board.txt", "| symbols=3 times=2"),
    ("layout design", "symbols=2 | times=2 cells=6 box=4x4"),
    ("domino check board.txt", "| hand=0-1,22;[1|2] explain"),
    ("domino pack board.txt", "| hand=0-1,0-1"),
    ("domino duel board.txt", "hand=0-1,1-2 |"),
    ("domino fairness board.txt", "deals=3 | players=3 policy=random"),
    (
        "domino generate",
        "| tiles=4 dominosa=2 symbols=4 symmetry=rot2 box=5x5 difficulty=1e1..5,000 \
      tier=basic allow-one-place method=random solutions",
    ),
    ("nonogram check picture.txt", "| open-cells ignore-goal count=1"),
    ("nonogram repair picture.txt", "| reveal line-logic lock=1,1-2,2 patience=0.5"),
    ("nonogram light", "clues=2,1 | runs=1,2 line=?##.?"),
    (
        "nonogram make picture.txt",
        "| width=4 height=2 size=5x2 threshold=90 palette=white,#d01c1c \
      colours=3 invert by=Me",
    ),
    ("nonogram generate", "size=4x3 | density=55% grade=lookahead"),
    ("slide solve tray.txt", "| goal=2,2 rails metric=step memory=1 steps"),
    (
        "slide generate",
        "states=50 | preset=corners bias=L=0.2 empty=4 walls=1 hole-in-middle \
      size=4x4 target=2x1 moves=2..9 sweep=B1=0..0.5:0.25 samples=2 goal=1,1 rails",
    ),
    (
        "tilt generate",
        "size=5x5 | red=2 yellow=2 ice=1 crates=1 pits=1 goals=1 blocks=20 \
      mixed-goals symmetry=linear colour-swap moves=1.. stars=0 turns",
    ),
    ("puzzle generate --genre slither", "size=3x3 | grade=easy symmetry=rot2 count=2"),
    ("puzzle genres hitori", "size=3x3 |"),
    ("puzzle repair slither/2/2/j", "| add=number any-solution"),
    ("hoki setup", "| outlines=2 landmarks=2 island=7,9"),
    (
        "hoki score",
        "landmarks=3 outlines=5 placed=20 | enclosed=2 runs=2,3 typhoons=8 driftwoods=2 \
      inkblots-wasted=small inkblots-placed=large wasted=2 embellishments=ship",
    ),
    ("shape count", "cells=4 | list=2"),
];

/// Each flag's name and sound value, and whether it is needed.
fn flags_in(list: &str) -> Vec<(&str, Option<&str>, bool)> {
    let needed = list.split(' ').position(|word| word == "|").unwrap_or(0);
    let flags = list.split(' ').filter(|word| *word != "|").enumerate();
    let flag = |(at, word): (usize, _)| match str::split_once(word, '=') {
        Some((name, value)) => (name, Some(value), at < needed),
        None => (word, None, at < needed),
    };
    flags.map(flag).collect()
}

pub fn is_flag(name: &str) -> bool {
    COMMANDS.iter().any(|(_, list)| flags_in(list).iter().any(|flag| flag.0 == name))
}

pub fn run(input: &[u8]) -> Fate {
    let Some((&command, lines)) = input.split_first() else { return Fate::Skipped };
    let (command, list) = chosen(&COMMANDS, command);
    let flags = flags_in(list);
    let mut words = Vec::new();
    for (&flag, value) in lines.split(|byte| *byte == b'\n').filter_map(<[u8]>::split_first) {
        // With `=`, a value cannot be taken for a file or for another flag.
        words.push(match chosen(&flags, flag.wrapping_sub(b'a')) {
            (name, Some(_), _) => format!("--{name}={}", String::from_utf8_lossy(value)),
            (name, None, _) => format!("--{name}"),
        });
    }
    for (name, value, _) in flags.iter().filter(|flag| flag.2) {
        let start = format!("--{name}=");
        if !words.iter().any(|word| word.starts_with(&start)) {
            words.push(start + value.unwrap_or_default());
        }
    }
    let request = request(command.split(' ').chain(words.iter().map(String::as_str))).map(|x| {
        x.with_file("board.txt", shipped("instances/dominoes/two-ways.txt"))
            .with_file("picture.txt", "#..a\n.#.a\n..#.")
            .with_file("tray.txt", "AB.\n.B.")
    });
    fate_of(&answers(request).1)
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for ((_, list), command) in COMMANDS.iter().zip(0_u8..) {
        for ((_, value, _), flag) in flags_in(list).into_iter().zip(b'a'..) {
            seeds.push([&[command, flag], value.unwrap_or_default().as_bytes()].concat());
        }
    }
    seeds
}
