//! Every reader of files. An input is a byte that chooses the reader, and then the file.

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use gridproof::{Report, Request};
use image::{DynamicImage, ImageFormat, RgbaImage};
use serde_json::Value;

use super::answers::{answers, fate_of, request};
use super::{Fate, shipped};

const PENCIL: &str = "render --kind puzzle in.txt";

/// A command, whose last word is the fuzzed file, and files to start from. One that starts with
/// `@` is a path in the project.
pub const READERS: [(&str, &[&str]); 26] = [
    (
        "shape info in.txt",
        &[
            "@instances/boards/heptalion.txt",
            "@instances/boards/garden.csv",
            "@tests/fixtures/board-1.tsv",
            "// lattice: hex\n# # #\n #.#\n\n// Lattice = Triangles\n.##\n###",
            "My board,,\n\"// lattice: triangle\",,\n,,\n,,\nrose,oak,rose\n,,oak",
            r##"{"board": ["0.#", ".1."], "lattice": "hex", "legend": {"0": "oak"}}"##,
            "sep=;\r\nMy, board;;\r\n;'=1;\r\n2; # ;\"a \"\"b\"\"\"\r\n",
            "\u{feff}```\n❤️ x …\n```\n\n// next\n1 2\n",
        ],
    ),
    ("layout check in.csv", &["@instances/boards/garden.csv", "// a\nrose,Rose\n2,2.0", "00"]),
    ("shape find --cells 4 --template in.txt", &["??#\n?.?\n???"]),
    (
        "domino check in.txt",
        &[
            "@instances/dominoes/two-ways.txt",
            "// hand: 0-1, old oak - rose [00]\n0,1,0\nold oak,rose,0",
            "1dt:001\n011\n\"x.html#1:00101%5B1%5D\",,\n",
            "2:210221020011",
            "// lattice: hex\n// hand: 0-1 1-2 2-2\n0,,1,,2\n,1,,2,,2",
            "// lattice: triangle\n..1...\n.22021\n.20010\n....1.",
        ],
    ),
    (
        "nonogram convert in.non",
        &[
            "@instances/nonograms/kite.non",
            "by \"A &amp; \\\"B\\\"\"\ncolor a #f00\nbackground ivory\nrows\n1a 1\ncolumns\n1a\n1\n\
         given \"?\n1\"\n====\nrows 1\ncolumns 2\ngoal 10\nsaved ?0",
        ],
    ),
    (
        "nonogram convert in.xml",
        &[
            "@instances/nonograms/boat.xml",
            "<!DOCTYPE pbn [ ]><puzzleset><author>&eacute;<![CDATA[<]]></author><!-- c --><puzzle>\
         <solution><image>|X.||.X|</image></solution><solution type='saved' id='given'>\
         <image>|[X.]?||.X|</image></solution></puzzle></puzzleset>",
        ],
    ),
    ("nonogram convert in.g", &["#d\n 0:   white\n a:* #0a0\n:rows\n1a\n\n: columns\n1a\n:end"]),
    ("nonogram convert in.nin", &["2 2\n1\n0\n1\n\n", "1 2\n1\n#\n1\n0", "1\n2\n1\n\n1\n0\n"]),
    ("nonogram convert in.id", &["3x4:1.2/1/1/1.1//2/1,bAc", "p?nonogram/3/4/211g1g11h2g1g"]),
    (
        "nonogram convert in",
        &[
            "$1\n1\n1\n2\n\n$2\n2\n1\n1\n2\n",
            "red,blue\n,red",
            "101\n010",
            "// background: o\nXo\n12",
            "2\n\n1\n1",
            "Row clues:\n2\ncols\n1\n1",
            "2:1/1/1/1",
            "pzprv3\nnonogram\n1\n2\n. 1 c1\n2 # .",
            r#"[{"name": "a", "width": 2, "clues": {"ver": [[2]], "hor": ["1", 1]}}]"#,
        ],
    ),
    ("nonogram check in.txt", &["#.\n.#", "rows\n1\n9\ncolumns\n1a\n1", "2x2:1/1/1/1,A"]),
    ("nonogram make --width 3 in.png", &["P1\n# c\n3 2\n101\n010", "P2 2 1 9 0 9", "ab\n.c"]),
    ("nonogram make --colours 3 in.png", &["P3 2 1 255 1 2 3 250 9 9", "P5 2 1 255 az"]),
    ("nonogram hint own.id --grid in.txt", &["// so far\n#,?\n? x\n"]),
    (
        "slide solve in.txt",
        &["@instances/slide/rush-hour.txt", "// goal: 2,2\n// metric: step\n// rails\nA.x\nBB#"],
    ),
    ("slide generate --states 50 --parameters in.txt", &["3 iEmptyCells\n0,4 iB1_Bias // a\nL=.2"]),
    ("tilt solve in.txt", &["@instances/tilt/first.txt", "##Y##\n#ryi#\n#co.R\n#####"]),
    ("tilt generate --locked in.txt", &["@instances/tilt/sketch.txt"]),
    ("hoki play in.txt", &["@instances/hoki/game.txt"]),
    ("hoki play own.txt --shots in.txt", &["swap\nleft lane 7 turn 2 // a\nup-right, 3"]),
    (
        "puzzle check in.rules",
        &[
            "puzzle \"A\"\nunknown lit\nclue number\ngiven number\n  1 .\n  ? .\nrule \"a\" no lit cell",
            "lattice hex\nboard\n  #.#\n  .#.\npiece \"D\", not turned\n  #.#\n",
        ],
    ),
    (
        PENCIL,
        &[
            "@instances/pencil/every-genre.txt",
            "Monday: http://pzv.jp/p.html?yajirin/b/3/1/41a1.\n- [a](puzz.link/p?tapa%2F2%2F2%2F3a8g.)",
            "lits/2/2/g0\nstarbattle/2/2/1/0o\nfillomino/2/2/1i0g\nhitori/2/2/1.@2",
            "pzprv3\nfillomino\n2\n2\n1 . \n. 3 \n. 3 \n. . \nX \n0 \n1 -1 \nhistory:",
            "pzprv3.2\ncountry\n1\n2\n\n1 \n1 . \n1 \n0 0 ",
            "pzprv3/yajilin/1/2/4,0 . /. # /0 /",
            "// Mine\n// genre: heyawake\nrooms:\nAB\nAB\n\n1.\n..\nsolution:\nx.\n..",
            "@instances/pencil/killer-sudoku.txt",
            r#"{"genre": "tapa", "grid": {"width": 2, "height": 1, "layers": {"runs": [1, null]}}}"#,
        ],
    ),
    ("puzzle check in.url", &["https://puzz.link/p?slither/2/2/2222", "nurikabe/3/3/j1j"]),
    (
        "puzzle check --genre sudoku in.txt",
        &["1.....2.....3... a title", "1 . | . .\n. . | 2 .\n----+----\n0,0,0,0\n3 . | . ."],
    ),
    ("puzzle check --genre yajilin in.csv", &["1>,,\n,?v,", "2\u{2192} .\n. ."]),
    ("layout check own.csv --rule in.rules", &["@models/rules/spread.rules", "include \"spread\""]),
];

/// Reading the words takes longer than reading most files.
static REQUESTS: LazyLock<Vec<Request>> = LazyLock::new(|| {
    let with_own_files = |(words, _): &(&str, _)| {
        let request = request(words.split(' ')).unwrap().with_file("own.id", "2x2:1/1/1/1");
        let request = request.with_file("own.csv", "0,0,1,1");
        request.with_file("own.txt", shipped("instances/hoki/game.txt"))
    };
    READERS.iter().map(with_own_files).collect()
});

pub fn run(input: &[u8]) -> Fate {
    let Some((&reader, file)) = input.split_first() else { return Fate::Skipped };
    let reader = usize::from(reader) % READERS.len();
    let words = READERS[reader].0;
    let (reports, messages) = read(reader, file);
    for message in &messages {
        let is_named = words.split(' ').any(|x| x.starts_with("in") && message.starts_with(x));
        // The parameters may be sound, and not suit the tray.
        assert!(is_named || words.starts_with("slide generate"), "no file is named: {message}");
    }
    if let Some(report) = reports.first() {
        _ = report.render("svg");
        if words.starts_with("nonogram convert") {
            reads_back(report);
        } else if words == "layout check in.csv" {
            keeps_its_cells(reader, report);
        } else if words == PENCIL {
            keeps_its_clues(reader, report);
        }
    }
    fate_of(&messages)
}

fn read(reader: usize, file: &[u8]) -> (Vec<Report>, Vec<String>) {
    let name = READERS[reader].0.rsplit(' ').next().unwrap();
    answers(Ok(REQUESTS[reader].clone().with_file(name, file)))
}

/// A board that is written has the same cells, by the same names, when it is read again.
fn keeps_its_cells(reader: usize, report: &Report) {
    let cells = |report: &Report| {
        let fields: Value = serde_json::from_str(&report.json_lines()[0]).unwrap();
        let name = |x: String| fields["legend"][&x].as_str().map_or(x.clone(), String::from);
        let row = |row: &Value| {
            let symbols = row.as_str().unwrap().trim_end_matches('.').chars();
            symbols.map(String::from).map(name).collect::<Vec<_>>()
        };
        fields["board"].as_array().into_iter().flatten().map(row).collect::<Vec<_>>()
    };
    for written in ["txt", "csv"].iter().filter_map(|suffix| report.render(suffix).ok()) {
        let ((again, messages), text) = (read(reader, &written), String::from_utf8(written));
        assert!(messages.is_empty(), "{messages:?} for {text:?}");
        assert_eq!(cells(&again[0]), cells(report), "{text:?}");
    }
}

/// A pencil puzzle that has a link has the same one when it is written and read again.
fn keeps_its_clues(reader: usize, report: &Report) {
    let link = |report: &Report| {
        serde_json::from_str::<Value>(&report.json_lines()[0]).unwrap()["link"].take()
    };
    let suffixes = ["txt", "url", "pzprv3"].iter().filter(|_| link(report).is_string());
    for written in suffixes.filter_map(|suffix| report.render(suffix).ok()) {
        let ((again, messages), text) = (read(reader, &written), String::from_utf8(written));
        assert!(messages.is_empty(), "{messages:?} for {text:?}");
        assert_eq!(link(&again[0]), link(report), "{text:?}");
    }
}

/// A nonogram that can be written has the same blocks when it is read again.
fn reads_back(report: &Report) {
    let blocks = |report: &Report| {
        let fields: Value = serde_json::from_str(&report.json_lines()[0]).unwrap();
        // Colours may get other letters.
        let lengths = |key| fields[key].to_string().replace(|x| !"0123456789 ,".contains(x), "");
        ["rows", "columns"].map(lengths)
    };
    let by_contents = READERS.iter().position(|x| x.0 == "nonogram convert in").unwrap();
    for written in ["non", "xml", "id", "url"].iter().filter_map(|x| report.render(x).ok()) {
        let ((again, messages), text) = (read(by_contents, &written), String::from_utf8(written));
        assert!(messages.is_empty(), "{messages:?} for {text:?}");
        assert_eq!(blocks(&again[0]), blocks(report), "{text:?}");
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for ((words, texts), reader) in READERS.iter().zip(0_u8..) {
        let file = |text: &&str| text.strip_prefix('@').map_or(text.as_bytes().into(), shipped);
        let mut files: Vec<Vec<u8>> = texts.iter().map(file).collect();
        match *words {
            "shape info in.txt" => files.extend(other_encodings()),
            "nonogram convert in" => files.push(packed(b"rows\n1\ncolumns\n1")),
            _ if words.ends_with(".png") => files.extend(pictures()),
            _ => {}
        }
        seeds.extend(files.iter().map(|file| [&[reader], &file[..]].concat()));
    }
    seeds
}

fn other_encodings() -> [Vec<u8>; 3] {
    [
        "\u{feff}×1\r\n23".encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "1,2\n3,4".encode_utf16().flat_map(u16::to_be_bytes).collect(),
        b"\xd71\r23\r\x1a".into(),
    ]
}

fn packed(text: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    packer.write_all(text).unwrap();
    packer.finish().unwrap()
}

fn pictures() -> [Vec<u8>; 6] {
    let shade = |x, y| [60 * x as u8, 90 * y as u8, 0, 255 - 80 * y as u8].into();
    let picture = DynamicImage::from(RgbaImage::from_fn(4, 3, shade));
    let saved = |picture: &DynamicImage, format| {
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        file.into_inner()
    };
    [
        saved(&picture.to_luma16().into(), ImageFormat::Png),
        saved(&picture, ImageFormat::Png),
        saved(&picture.to_rgb8().into(), ImageFormat::Jpeg),
        saved(&picture, ImageFormat::Gif),
        saved(&picture, ImageFormat::Bmp),
        saved(&picture, ImageFormat::WebP),
    ]
}
