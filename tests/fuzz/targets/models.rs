//! Model files. An input is the file.

use toml::de::{DeTable, DeValue};

use super::answers::{answers, fate_of, request};
use super::{Fate, all_shipped, flags, shipped};

const OTHER_KEYS: [&str; 6] = ["problem", "title", "format", "seed", "timeout", "threads"];

/// Whether gridproof might open a file for this model. Keys are let through by name, so that a
/// new flag that takes a file is safe too. Text of several lines is never a path.
fn may_name_a_file(model: &[u8]) -> bool {
    // Decoding would change such a file, and gridproof would see other keys than we do.
    let is_plain = |text: &&str| !text.contains(['\0', '\r', '\u{1a}', '\u{feff}']);
    let Some(text) = str::from_utf8(model).ok().filter(is_plain) else { return true };
    // The same goes for the tidying of a pasted model.
    let may_be_tidied = text.contains('`') || !text.is_ascii();
    DeTable::parse(text).map_or(may_be_tidied, |table| {
        table.get_ref().iter().any(|(key, value)| {
            let key = key.get_ref().replace('_', "-");
            let is_inline = matches!(value.get_ref(), DeValue::String(x) if x.contains('\n'));
            !is_inline && !OTHER_KEYS.contains(&key.as_str()) && !flags::is_flag(&key)
        })
    })
}

pub fn run(model: &[u8]) -> Fate {
    if may_name_a_file(model) {
        return Fate::Skipped;
    }
    let request = request(["run", "in.toml"]).map(|request| request.with_file("in.toml", model));
    let (_, messages) = answers(request);
    assert!(messages.iter().all(|message| !message.contains("cannot read it")), "{messages:?}");
    fate_of(&messages)
}

pub fn seeds() -> Vec<Vec<u8>> {
    let without_comments = |model: Vec<u8>| {
        let lines = model.split_inclusive(|byte| *byte == b'\n');
        lines.filter(|line| !line.starts_with(b"# ")).flatten().copied().collect()
    };
    let mut seeds: Vec<Vec<u8>> = all_shipped("models").into_iter().map(without_comments).collect();
    seeds.push(shipped("tests/fixtures/model-1.toml"));
    seeds.extend(
        [
            "problem = 'shape find'\ncells = 0x4\nin = [[1, 1]]\ntemplate = \"??\\n??\"\nno_tips = true",
            "problem = 'nonogram hint'\npuzzle = '''\n2x1:1//1\n'''\ngrid = '''\n??\n'''\ntimeout = 1e3",
            "problem = 'slide generate'\nbias = { L = 0.5, B1 = 1 }\nstates = 9\nlocked = \"A..\\n...\"\nempty = 2",
        ]
        .map(Vec::from),
    );
    seeds
}

#[test]
fn a_model_that_names_a_file_is_never_run() {
    for line in ["board = 'b.txt'", "board = [\"a\\nb\", 'b.txt']", "board = 7", "board.a = 'b'"] {
        assert_eq!(run(format!("problem = 'shape info'\n{line}").as_bytes()), Fate::Skipped);
    }
    assert_eq!(run(b"problem = 'shape info'\nboard = \"##\\n##\""), Fate::Accepted);
}
