//! Every sample of every format, given to every command that reads files. Each must be read as what
//! it is, or refused with a name for it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Desk, Outcome, in_project};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Format {
    /// Cells without symbols. As a drawing in `#` and `.`, it is a picture too.
    Shape,
    Board,
    Domino,
    DominosaId,
    Nonogram,
    Tray,
    Tilt,
    Hoki,
    Model,
    Rules,
    Pencil,
    Certificate,
    /// A drawing that no reader can tell from a picture.
    Png,
    /// What no command reads, with words that its refusal has.
    Foreign(&'static str),
}
use Format::*;

impl Format {
    /// A refusal has one of these.
    fn names(self) -> Vec<&'static str> {
        match self {
            Shape | Board => vec!["seems to be a board"],
            Domino => vec!["seems to be a domino puzzle", "a domino board", "seems to be a board"],
            DominosaId => vec!["seems to be a Dominosa ID"],
            Nonogram => vec!["a nonogram", "an image"],
            Tray => vec!["seems to be a tray", "seems to be a Rush Hour line"],
            Tilt => vec!["seems to be a tilt level"],
            Hoki => vec!["seems to be a Hoki board"],
            Model => vec!["seems to be a model"],
            Rules => vec!["a rule file"],
            Pencil => vec!["`gridproof puzzle check` reads it"],
            Certificate => vec!["a certificate"],
            Png => vec!["an image"],
            Foreign(name) => vec![name],
        }
    }
}

const BOARDS: &[Format] = &[Shape, Board, Domino];
const PICTURES: &[Format] = &[Shape, Board, Nonogram, Png];

/// Commands that take many files, the formats that they read, and words of their reading.
const BATCHES: &[(&str, &[Format], &str)] = &[
    ("shape info", BOARDS, "a shape of"),
    ("shape repair --pairs 4", BOARDS, "a shape of"),
    ("layout check", BOARDS, "a board of"),
    ("layout find", BOARDS, "a board of"),
    ("domino check", &[Shape, Board, Domino, DominosaId], "a board of"),
    ("domino pack", &[Shape, Board, Domino, DominosaId], "a board of"),
    ("nonogram check", PICTURES, ""),
    ("slide solve", &[Tray], "tray"),
    ("tilt solve", &[Tilt], "tilt level"),
    ("tilt play", &[Tilt], "tilt level"),
    ("hoki play", &[Hoki], "a Hoki board"),
];

/// Commands that take one file, and the formats that they read.
const SINGLES: &[(&str, &[Format])] = &[
    ("run", &[Model, Rules]),
    ("verify", &[Certificate]),
    ("shape find --cells 4 --template", BOARDS),
    ("domino generate --shape", BOARDS),
    ("slide generate --locked", &[Tray, Shape]),
    ("slide generate --parameters", &[]),
    ("tilt generate --locked", &[Tilt, Shape]),
    ("hoki aim", &[Hoki]),
    ("hoki play @instances/hoki/game.txt --shots", &[]),
    ("nonogram make", PICTURES),
];

const FOREIGN: &[(&str, &str)] = &[
    ("https://puzz.link/p?kakuro/3/3/g1h2i\n", "kakuro"),
    ("https://example.org/games/net.html#3x3:123456789\n", "`net`"),
    ("https://example.org/games/dominosa.html#6db%2390210\n", "seed"),
    ("https://example.org/my-puzzles\n", "link"),
    ("pzprv3\nkakuro\n2\n3\n1 . .\n. . 2\n", "pzprv3"),
    (
        "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :3:Net\n",
        "saved game",
    ),
    ("{\n  \"name\": \"mine\",\n  \"cells\": [1, 2]\n}\n", "JSON"),
    ("<?xml version=\"1.0\"?>\n<shelf><book/></shelf>\n", "XML"),
    ("Thank you for the puzzles, which came today.\nThe third one has two answers.\n", "prose"),
];

/// A command, with each suffix that it writes and the format of that file.
const WRITTEN: &[(&str, &[(&str, Format)])] = &[
    ("shape find --cells 12", &[("txt", Shape), ("csv", Shape), ("tsv", Shape)]),
    ("layout find @instances/boards/garden.csv", &[("txt", Board), ("csv", Board), ("tsv", Board)]),
    (
        "layout check @instances/boards/heptalion.txt",
        &[("svg", Foreign("SVG")), ("pdf", Foreign("PDF")), ("png", Png)],
    ),
    ("domino generate --tiles 6", &[("txt", Domino), ("csv", Domino), ("tsv", Domino)]),
    ("domino generate --dominosa 3", &[("txt", Domino), ("id", DominosaId)]),
    (
        "nonogram check @instances/nonograms/lighthouse.non",
        &[
            ("non", Nonogram),
            ("xml", Nonogram),
            ("id", Nonogram),
            ("url", Nonogram),
            ("pbm", Nonogram),
            ("txt", Shape),
        ],
    ),
    ("render @instances/slide/klotski.txt", &[("txt", Tray), ("csv", Tray), ("tsv", Tray)]),
    ("tilt solve @instances/tilt/first.txt", &[("txt", Tilt), ("csv", Tilt), ("tsv", Tilt)]),
    ("hoki setup", &[("txt", Hoki)]),
    (
        "puzzle generate --genre tapa --size 4x4",
        &[("txt", Pencil), ("url", Pencil), ("pzprv3", Pencil)],
    ),
];

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()).collect()
}

fn format_of(path: &Path) -> Format {
    let folder = path.parent().unwrap().file_name().unwrap().to_str().unwrap();
    match (folder, path.extension().unwrap().to_str().unwrap()) {
        (_, "toml") => Model,
        (_, "rules") => Rules,
        (_, "gpc") => Certificate,
        (_, "plan" | "job" | "done") => Foreign("split into jobs"),
        ("dominoes", "id") => DominosaId,
        ("dominoes", _) => Domino,
        ("nonograms", "txt") => Shape,
        ("nonograms", _) => Nonogram,
        ("slide", _) => Tray,
        ("tilt", _) => Tilt,
        ("hoki", _) => Hoki,
        ("pencil", _) => Pencil,
        // Only a shape of squares is a picture too.
        _ if fs::read_to_string(path).unwrap().contains("// lattice:") => Board,
        _ if fs::read_to_string(path).unwrap().contains('#') => Shape,
        _ => Board,
    }
}

/// Puts every sample on the desk, and returns their names.
fn samples(desk: &Desk) -> Vec<(String, Format)> {
    let mut samples = Vec::new();
    let mut named = |suffix: &str, format| {
        samples.push((format!("s{}.{suffix}", samples.len()), format));
        samples[samples.len() - 1].0.clone()
    };
    for folder in ["instances", "models", "tests/fixtures"] {
        for path in files_below(&in_project(folder)) {
            let name = named(path.extension().unwrap().to_str().unwrap(), format_of(&path));
            fs::copy(path, desk.path(&name)).unwrap();
        }
    }
    for &(text, name) in FOREIGN {
        fs::write(desk.path(&named("txt", Foreign(name))), text).unwrap();
    }
    for &(words, files) in WRITTEN {
        for &(suffix, format) in files {
            desk.run(&format!("{words} --seed 1 -o {}", named(suffix, format))).exits(0);
        }
    }
    for suffix in ["cnf", "lp"] {
        let name = named(suffix, Foreign("a formula"));
        desk.run(&format!("export -o {name} layout find @instances/boards/garden.csv")).exits(0);
    }
    samples
}

fn error_about<'a>(outcome: &'a Outcome, file: &str) -> Option<&'a str> {
    outcome
        .errors
        .lines()
        .find(|line| line.starts_with("error") && line.contains(&format!(" {file}")))
}

/// What is wrong with the answer to a file that the command does not read.
fn fault_in_refusal(outcome: &Outcome, file: &str, format: Format) -> Option<String> {
    match error_about(outcome, file) {
        Some(error) if format.names().iter().any(|name| error.contains(name)) => None,
        Some(error) => Some(format!("{format:?} is not named in: {error}")),
        None => Some(format!("{file}, a {format:?}, is not refused")),
    }
}

#[test]
fn every_file_is_read_as_what_it_is_or_refused_by_name() {
    let desk = Desk::new();
    let mut samples = samples(&desk);
    let mut faults = Vec::new();
    // Files are read before the time starts, so no search has to finish.
    let options = "--json --timeout 0.01";
    let names: Vec<&str> = samples.iter().map(|(name, _)| name.as_str()).collect();
    for &(words, formats, reading) in BATCHES {
        let outcome = desk.run(&format!("{words} {} {options}", names.join(" ")));
        let lines = outcome.json();
        for (file, format) in &samples {
            let read_as =
                lines.iter().find(|line| line["file"] == **file).map(|line| &line["read_as"]);
            let fault = match (read_as, error_about(&outcome, file)) {
                _ if !formats.contains(format) => fault_in_refusal(&outcome, file, *format),
                (Some(how), _) if how.as_str().is_some_and(|how| how.contains(reading)) => None,
                // Such as a board with blanks, where the question needs a full one.
                (None, Some(error))
                    if !error.contains("seems to be") || matches!(format, Board | Png) =>
                {
                    let is_named =
                        !error.contains("seems to be") || error.contains(format.names()[0]);
                    (!is_named).then(|| format!("{format:?} is misnamed in: {error}"))
                }
                other => Some(format!("{file}, a {format:?}, gives {other:?}")),
            };
            faults.extend(fault.map(|fault| format!("{words}: {fault}")));
        }
    }
    // A process for each file takes longer, so these get one sample of each format.
    let mut random = fastrand::Rng::with_seed(11);
    for &(words, formats) in SINGLES {
        random.shuffle(&mut samples);
        let mut tried = formats.to_vec();
        for (file, format) in &samples {
            if !tried.contains(format) {
                tried.push(*format);
                let outcome = desk.run(&format!("{words} {file} {options}"));
                faults.extend(
                    fault_in_refusal(&outcome, file, *format)
                        .map(|fault| format!("{words}: {fault}")),
                );
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn render_tells_every_kind_from_its_file() {
    let desk = Desk::new();
    let samples =
        samples(&desk).into_iter().filter(|(_, format)| ![Certificate, Png].contains(format));
    let samples: Vec<(String, Format)> = samples.collect();
    let names: Vec<&str> = samples.iter().map(|(name, _)| name.as_str()).collect();
    let outcome = desk.run(&format!("render {} --json", names.join(" ")));
    let lines = outcome.json();
    for (file, format) in &samples {
        let kinds: &[&str] = match format {
            Shape | Board => &["board"],
            // With a full set, a puzzle has no comment to tell it from a board.
            Domino => &["domino", "board"],
            DominosaId => &["domino"],
            Nonogram => &["nonogram"],
            Tray => &["slide"],
            Tilt => &["tilt"],
            Hoki => &["hoki"],
            Rules | Pencil => &["puzzle"],
            _ => &[],
        };
        match lines.iter().find(|line| line["file"] == **file) {
            Some(line) => {
                assert!(kinds.contains(&line["kind"].as_str().unwrap()), "{format:?}: {line}")
            }
            // Rules for another command, and pieces by themselves, are no puzzle.
            None if *format == Rules && !desk.read(file).contains("\nboard") => {
                assert!(error_about(&outcome, file).is_some(), "{file} is passed over")
            }
            None if kinds.is_empty() => assert_eq!(fault_in_refusal(&outcome, file, *format), None),
            None => panic!("{format:?}: {:?}", error_about(&outcome, file)),
        }
    }
}
