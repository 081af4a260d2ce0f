//! Honest certificates of every kind, small enough for brute force.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use fastrand::Rng;
use gridproof::{Request, Watch};
use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::trees;

/// Commands, each with the lines of the file `f` that it reads.
const QUESTIONS: &[(&str, &str)] = &[
    ("shape find --cells 6 --pairs 6 --count 2", ""),
    ("shape find --cells 6 --pairs 4", ""),
    ("shape find --cells 6 --pairs 8", ""),
    ("shape find --cells 7 --box 3x2", ""),
    ("shape find --cells 6 --pairs 5 --symmetry diagonal", ""),
    ("shape count --cells 4", ""),
    ("shape count --cells 4 --solver ilp", ""),
    ("shape count --cells 6 --symmetry rot2", ""),
    ("shape count --cells 6 --symmetry mirror --box 4x3", ""),
    ("shape count --cells 7 --box 3x3 --no-holes", ""),
    ("shape count --cells 5 --box 3x3 --in 1,1 --out 2,2", ""),
    ("shape max-pairs --cells 7", ""),
    ("shape max-pairs --cells 6 --template f", "????/?..?/????"),
    ("shape repair f --pairs 5", "###/###"),
    ("shape repair f --pairs 8", "###/#../###"),
    ("shape repair f --pairs 3", "##..#/....#"),
    ("shape count --lattice hex --cells 4", ""),
    ("shape count --lattice hex --cells 6 --symmetry c3 --no-holes", ""),
    ("shape count --lattice hex --cells 5 --symmetry mirror --box 3x2", ""),
    ("shape find --lattice hex --cells 5 --symmetry c3", ""),
    ("shape max-pairs --lattice hex --cells 6", ""),
    ("shape count --lattice hex --cells 4 --template f", ".#.?.?/?...?./.?.?.."),
    ("shape repair f --lattice hex --pairs 5", "#.#.#.#"),
    ("shape repair f --lattice hex --pairs 4", ".#.#./#.#.#"),
    ("shape count --lattice triangle --cells 6 --solver ilp --symmetry rot2", ""),
    ("shape count --lattice triangle --cells 7 --box 4x2", ""),
    ("shape count --lattice triangle --cells 9 --symmetry d3", ""),
    ("shape find --lattice triangle --cells 7 --symmetry d2", ""),
    ("shape max-pairs --lattice triangle --cells 8", ""),
    ("shape max-pairs --lattice triangle --cells 6 --template f", "#???/?.??"),
    ("shape repair f --lattice triangle --pairs 6", "######"),
    ("shape count --cells 5 --rule f", "rule \"tall\" height >= 4"),
    ("shape max-pairs --cells 6 --rule f", "rule \"tall\" height >= 4"),
    (
        "shape count --lattice hex --cells 3 --rule f",
        "rule \"whole\" for every c in cells, opposite of c is inside",
    ),
    ("shape find --cells 5 --pairs 5 --maximize height", ""),
    ("layout check f", "00../1011"),
    ("layout check f --symbols 2 --times 2", "000/.11/.1."),
    ("layout find f --symbols 2 --times 2 --count 9", "0###/##.."),
    ("layout find f --symbols 2 --times 2", "###/###"),
    ("layout find f --symbols 2 --times 2", "###/##./#../#.."),
    ("layout find f --symbols 2 --times 2", "0000/##.."),
    ("layout design --symbols 2 --times 2 --cover unique", ""),
    ("layout find f --symbols 2 --times 2 --cover any", "###/##./#.."),
    ("layout find f --symbols 2 --times 3", "00##/00#./.#.."),
    ("layout find f --symbols 2 --times 3", "#00#/#0#./.#.."),
    ("layout find f --symbols 2 --times 4", "0101/0..#/#..#/####"),
    ("layout find f --symbols 2 --times 3 --solver varisat", "#00#/#0#./.1.."),
    ("layout count f --symbols 2 --times 3", "####/###./.#.."),
    ("layout count f --symbols 2 --times 3 --solver ilp", "0###/###./.#.."),
    ("layout count f --symbols 2 --times 3 --tetromino", "####/###./.#.."),
    ("layout count f --symbols 3 --times 2 --cover unique", "000/1.1/1.1/#.#/###"),
    ("layout count f --symbols 2 --times 2 --cover unique", "####/##.."),
    ("layout repair f --symbols 2 --times 2", "000/.11/.0."),
    ("layout repair f --symbols 2 --times 3", "010/101/01."),
    ("layout repair f --symbols 2 --times 4", "0000/0..1/0..1/1111"),
    ("layout design --symbols 2 --times 2", ""),
    ("layout design --symbols 2 --times 2 --cells 5", ""),
    ("layout design --symbols 2 --times 2 --box 3x3 --count 99", ""),
    ("layout census --symbols 2 --times 3 --cells 8 --box 3x3", ""),
    ("layout check f --lattice hex --symbols 1 --times 3 --tetromino", "0.0/.0."),
    ("layout count f --lattice hex --symbols 2 --times 2", "#.#.#.#.#/.#......."),
    ("layout find f --lattice hex --symbols 2 --times 2 --cover any", "#.#...#.#/.#.....#."),
    ("layout repair f --lattice hex --symbols 2 --times 3", "0.1.0./.1.0.1"),
    ("layout design --lattice hex --symbols 2 --times 3 --count 99", ""),
    ("layout count f --lattice triangle --symbols 2 --times 2", "####/####"),
    ("layout repair f --lattice triangle --symbols 2 --times 1", "0101"),
    ("layout check f --rule side", "00../1011"),
    ("layout count f --symbols 2 --times 2 --rule side", "##../####"),
    ("layout count f --symbols 2 --times 3 --rule joined", "####/###./.#.."),
    ("layout count f --lattice hex --symbols 2 --times 2 --rule side", "#.#.#.#.#/.#......."),
    ("layout find f --symbols 2 --times 3 --rule joined --count 9", "##########"),
    ("layout find f --symbols 2 --times 3 --rule zero --count 99", "##########"),
    ("layout find f --symbols 2 --times 3 --rule side", "01########"),
    (
        "layout find f --symbols 2 --times 3 --rule side --rule joined --solver varisat",
        "#0#1######",
    ),
    ("layout find f --symbols 2 --times 3 --rule zero --minimize early", "##########"),
    ("layout repair f --symbols 2 --times 3 --rule joined", "0101/010./.1.."),
    ("layout design --symbols 2 --times 2 --rule side --count 99", ""),
    ("layout design --symbols 2 --times 2 --rule zero --maximize early", ""),
    ("layout census --symbols 2 --times 2 --rule side", ""),
    ("domino check f", "001/011"),
    ("domino check f", "000111"),
    ("domino check f", "2102/2102/0011"),
    ("domino check f --hand 0-0,0-1", "001/011"),
    ("domino check f --hand 0-0,0-0,1-1", "001/011"),
    ("domino check f", "010/101"),
    ("domino check f --hand 0-0,1-1,0-1", "0011/..../0..1"),
    ("domino check f --hand 0-0,0-0", "000/.0."),
    ("domino count f", "2102/2102/0011"),
    ("domino count f --solver ilp", "2102/2102/0011"),
    ("domino pack f", ".0./001/.1./.1."),
    ("domino pack f --solver varisat", "0102/1.21"),
    ("domino generate --tiles 4 --allow-one-place --count 2", ""),
    ("domino check f --lattice hex --hand 00,00,00", "0.0.0/.0.../..0.0"),
    ("domino check f --lattice hex --hand 00,00,00", "0.0.../.0..../..0.0./...0.."),
    ("domino check f --lattice hex --hand 00,00,11", "0.0.1/.0.1./..0.."),
    ("domino check f --lattice hex --hand 00,00,00", "0.0...0./.0...0.0"),
    ("domino check f --lattice hex --hand 00,00,00", "..0..../.0.0.../....0.0/...0..."),
    ("domino check f --lattice hex --hand 00,00", ".0.../..0.0/.0..."),
    ("domino pack f --lattice hex --hand 00,00,00,00", "..0..../.0.0.../....0.0/...0..."),
    ("domino pack f --lattice hex --hand 00,01,01", "0.0...0./.1...0.1"),
    ("domino count f --lattice hex --solver ilp", "0.0.1./.0.1.1"),
    ("domino check f --lattice triangle", "001/011"),
    ("domino check f --lattice triangle --hand 00,00", ".000/..0."),
    ("domino pack f --lattice triangle", "2102/2102/0011"),
    ("domino generate --lattice hex --tiles 3 --count 2", ""),
    ("domino generate --lattice triangle --tiles 5", ""),
    ("domino generate --lattice triangle --shape f --allow-one-place", "0##/###"),
    ("nonogram check f.txt", "###/.##/.#."),
    ("nonogram check f.txt --solver varisat", "ab./.bb/a.a"),
    ("nonogram check f.txt --open-cells", "#..#/.#.#/...#"),
    ("nonogram count f.txt", "#../.#./..#"),
    ("nonogram count f.txt --solver ilp", "#../.#./..."),
    ("nonogram check f.non", "rows/1/1/columns/1/1/goal 1100"),
    ("nonogram check f.non", "rows/1/1/columns/2/1"),
    ("nonogram check f.non", "rows/1,1/1/columns/2/1"),
    ("nonogram check f.non", "rows/1/0/2/columns/2/1"),
    ("nonogram count f.non", "rows/1/1/1/columns/1/1/1/given 1????????"),
    ("nonogram repair f.txt", "#../.#./..#"),
    ("nonogram repair f.txt --reveal --line-logic", "#../.#./..#"),
    ("nonogram repair f.txt --lock 1,1-2,3", "#../.#./..."),
    ("nonogram repair f.txt --lock 1,1-3,3", "#../.#./..."),
    ("nonogram generate --size 4x4 --count 2", ""),
    ("slide solve f --goal 1,3", "AB./.B./CC."),
    ("slide solve f --goal 1,3 --solver varisat", "AB./.B./CC."),
    ("slide solve f --goal 2,3 --metric step", "AB./CDx/E.."),
    ("slide solve f --goal 2,3 --metric step", "AB./CD."),
    ("slide solve f --goal 2,3 --rails --metric slide", "..B./AAB./..CC/...."),
    ("slide solve f --goal 1,4", "ABB."),
    ("slide solve f --goal 1,3", "AB./x.x/.CC"),
    ("slide generate --size 3x3 --target 1x1 --empty 2 --moves 3.. --count 1", ""),
    ("tilt solve f", "#####/#r.r#/#...#/#R###"),
    ("tilt solve f", "######/#r..r#/#..c.#/#....#/##R###"),
    ("tilt solve f", "#####/#r#r#/#.i.Y/#oy.#/#R###"),
    ("tilt solve f", "#####/#r#r#/#.#.#/#R#R#"),
    ("tilt solve f", "#####/#r#r#/#.#.R/#R###"),
    ("tilt generate --size 5x4 --red 2 --moves 2.. --stars 0", ""),
    ("tilt generate --locked f --red 2", "#R###/##??#/#.??#/#####"),
    ("hoki setup --outlines 3 --count 2", ""),
    ("hoki setup --outlines 1 --island 7,10 --island 7,16", ""),
    ("hoki solve f", ONE_OUTLINE),
    ("puzzle count f --up-to-symmetry", SNAKE),
    ("puzzle count f --solver ilp", SNAKE),
    ("puzzle find f --count 9", SNAKE),
    ("puzzle find f --minimize rim", SNAKE),
    ("puzzle find f --maximize rim", SNAKE),
    ("puzzle check f", APART),
    ("puzzle repair f", APART),
    ("puzzle repair f", LOOSE),
    ("puzzle repair f", TWINS),
    ("puzzle repair f --add number", BLIND),
    ("puzzle spare f", TIGHT),
    ("puzzle count f", RING),
    ("puzzle count f", BAR),
    ("puzzle count f", BLOCKS),
    ("puzzle count f", ISLANDS),
    ("puzzle generate --genre f --size 3x2 --count 2", SEEN),
    ("puzzle count f --up-to-symmetry", TILES),
    ("puzzle check f --solver varisat", TILES),
    ("puzzle find f --maximize rim", TILES),
];

const SNAKE: &str = "board 3x2/unknown shaded/define rim as count of shaded cells in the row of \
    cell(2, 1)/rule \"joined\" the shaded cells are connected/rule \"size\" exactly 4 shaded cells";
const APART: &str = "unknown shaded/given shaded/ xox/ .ox/rule \"joined\" the shaded cells are \
    connected/rule \"some\" some cell is shaded";
const LOOSE: &str = "board 2x1/clue number from 0 to 1/unknown shaded/rule \"sees\" every cell with \
    a number has (number of the cell) shaded neighbours";
const TWINS: &str = "board 2x1/unknown shaded/rule \"one\" exactly 1 shaded cell";
const BLIND: &str =
    "board 2x1/clue number from 0 to 1/unknown shaded/rule \"one\" exactly 1 shaded cell";
const TIGHT: &str = "unknown shaded/given shaded/ xox/rule \"ends\" count of shaded cells in \
    [cell(1, 1), cell(1, 2)] = 1";
const RING: &str = "unknown shaded/given shaded/ x../ .o./ ..x/rule \"joined\" the shaded cells are \
    connected";
const BAR: &str =
    "board 3x2/unknown shaded/rule \"bar\" shape of shaded cells = shape of row of cell(1, 1)";
const BLOCKS: &str = "board 3x2/unknown cut on every pair/define block of c as area(c, uncut pairs)/\
    rule \"differ\" for every cut pair p, size of block of first of p <> size of block of last of p";
const ISLANDS: &str = "clue number/given number/ 2../ ..?/unknown shaded/rule \"one\" every group of \
    unshaded cells has 1 clued cell/rule \"size\" for every cell c with a number, size of group(c, \
    unshaded cells) = number of c";
const SEEN: &str = "clue number from 0 to 3/unknown shaded/rule \"sees\" every cell with a number \
    has (number of the cell) shaded neighbours";
const TILES: &str = "board 3x2/piece \"A\", 3 times/ ##/rule \"full\" every cell is covered/\
    define rim as count of pieces of the row of cell(2, 1)";

const ONE_OUTLINE: &str = "      .............../     ................./    .................../   \
    ...................../  ......................./ ........................./\
    ..........1................/.........................../ ........................./  \
    ..................#..../   .........#.........../    .................../     \
    ................./      ...............";

/// Rule files that the commands on layouts name.
const LAYOUT_RULES: [(&str, &str); 3] = [
    ("side", "rule \"side\" symbol of first of cells = symbol of item(cells, 2 )"),
    (
        "joined",
        "rule \"joined\" (cells c where symbol of c = \"0\" or column_number of c = 1 ) are connected",
    ),
    (
        "zero",
        "define early as count of cells c where symbol of c = \"0\" and column_number of c < 3\n\
              rule \"zero\" some cell has symbol \"0\"",
    ),
];

/// Kinds that no quick and small search gives.
const FIXTURES: &[&str] = &["hoki-lrat.optimal-40", "hoki-play.valid", "nonogram-probes.found"];

#[derive(Clone, PartialEq)]
pub struct Specimen {
    pub origin: String,
    pub claim: Value,
    members: BTreeMap<String, Vec<u8>>,
}

pub fn all() -> Vec<Specimen> {
    let asked = QUESTIONS.iter().map(|(words, lines)| {
        let origin = format!("{words} on {lines}");
        let words = words.split(' ').chain(["--seed", "1", "--threads", "1"]);
        let request = ["f", "f.txt", "f.non"]
            .into_iter()
            .fold(Request::new(words).expect(&origin), |request, name| {
                request.with_file(name, lines.replace('/', "\n"))
            });
        let request =
            LAYOUT_RULES.iter().fold(request, |it, (name, text)| it.with_file(name, *text));
        let mut report = request.run(&Watch::new()).and_then(|mut x| x.remove(0)).expect(&origin);
        let mut bytes = Vec::new();
        report.certificate().expect(&origin).write_to(&mut bytes).unwrap();
        Specimen::unzipped(origin, bytes)
    });
    let saved = FIXTURES.iter().map(|name| {
        let path =
            format!("{}/tests/fixtures/certificates-1/{name}.gpc", env!("CARGO_MANIFEST_DIR"));
        Specimen::unzipped(name.to_string(), std::fs::read(path).unwrap())
    });
    let asked: Vec<Specimen> = asked.collect();
    let trees: Vec<Specimen> = asked.iter().filter_map(trees::counted_again).collect();
    asked.into_iter().chain(saved).chain(trees).collect()
}

impl Specimen {
    fn unzipped(origin: String, bytes: Vec<u8>) -> Self {
        let (mut zip, mut members) =
            (ZipArchive::new(Cursor::new(bytes)).unwrap(), BTreeMap::new());
        for index in 0..zip.len() {
            let (mut member, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
            member.read_to_end(&mut bytes).unwrap();
            members.insert(member.name().unwrap().to_string(), bytes);
        }
        let claim = serde_json::from_slice(&members.remove("claim.json").unwrap()).unwrap();
        Specimen { origin, claim, members }
    }

    /// The same problem with an answer that needs no members.
    pub fn answered(&self, answer: Value) -> Self {
        let mut claim = self.claim.clone();
        claim["answer"] = answer;
        Specimen { origin: format!("{}, by a tree", self.origin), claim, members: BTreeMap::new() }
    }

    pub fn zipped(&self) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        let claim = ("claim.json".to_owned(), self.claim.to_string().into_bytes());
        for (name, bytes) in [(&claim.0, &claim.1)].into_iter().chain(&self.members) {
            zip.start_file(name, options).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    /// Any member with the suffix.
    pub fn member(&mut self, suffix: &str, rng: &mut Rng) -> Option<&mut Vec<u8>> {
        let like = self.members.iter_mut().filter(|(name, _)| name.ends_with(suffix));
        rng.choice(like.map(|(_, bytes)| bytes).collect::<Vec<_>>())
    }
}
