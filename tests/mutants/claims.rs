//! Changes to a `claim.json`. They know little of its meaning, so a new field gets them too.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::specimen::Specimen;

/// Words, as keys or as values, that can stand for each other.
const ALIKE: &[&[&str]] = &[
    &["find", "count", "check", "repair", "max-pairs", "pack"],
    &["count-up-to-symmetry", "count", "find"],
    &["minimize", "maximize"],
    &["design", "census"],
    &["island", "hole"],
    &[
        "none",
        "mirror",
        "diagonal",
        "rot2",
        "d2",
        "c4",
        "d4",
        "c3",
        "d3",
        "linear",
        "rotated",
        "translated",
    ],
    &["c3", "d3", "c6", "d6", "d2"],
    &["square", "hex", "triangle"],
    &["step", "slide", "path"],
    &["any", "unique"],
    &["lrat", "branch-tree"],
    &["no-room", "parity"],
    &["proof-1.states", "proof-2.states"],
    &["proof-1.lrat", "proof-2.lrat", "proof-3.lrat"],
];

/// Every kind of problem, answer and argument, as the end of its path.
const KINDS: &str = "shape/find shape/count shape/max-pairs shape/repair shape/shapes shape/best \
    shape/moved too-few-pairs too-many-pairs frames hull island hole no_fewer/counting refuted/cuts \
    layout/check layout/find layout/count layout/repair layout/design layout/census layout/balanced \
    layout/layouts layout/repaired layout/by-shape argument/cells argument/pairs symbol-too-often \
    domino-too-often degrees layouts/no_more/argument/blockers layouts/no_more/clash ambiguous \
    layouts/no_more/argument/barrier layouts/*/no_other \
    layout/find-best layout/design-best no_more/broken clash/rules layouts/alike layouts/lemmas \
    repaired/no_fewer/counting repaired/no_fewer/refuted \
    domino/check domino/count domino/pack domino/generate domino/covers domino/packed \
    domino/puzzles area argument/symbol too-few-places stranded covers/no_more/argument/blockers \
    covers/no_more/argument/barrier packed/barrier ground/given \
    shape/tree/counts layout/tree/counts domino/tree/counts \
    nonogram/check nonogram/count nonogram/repair nonogram/generate nonogram/solutions open-cells \
    nonogram/repaired beyond made too-long totals solutions/no_more/clash probes/* snags/* \
    slide/solve slide/generate slide/solved unsolvable slide/levels least/*/states least/*/refuted \
    tilt/solve tilt/generate tilt/solved tilt/levels tilt/clash dead_end/* \
    puzzle/solutions puzzle/clash best/bound tilings refuted/lemmas/* \
    needed/one needed/several none-to-add effect/unique effect/rival \
    puzzle/generated cuts/*/apart cuts/*/supposed \
    hoki/setup max-outlines hoki/play hoki/solve setups hoki/no-room fullest replayed hoki/shots";

/// The pointers to all parts of a value, by their paths: pointers with `*` for each index.
fn parts(whole: &Value) -> BTreeMap<String, Vec<String>> {
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    let mut waiting = vec![(whole, String::new(), String::new())];
    while let Some((value, path, pointer)) = waiting.pop() {
        for (key, field) in value.as_object().into_iter().flatten() {
            waiting.push((field, format!("{path}/{key}"), format!("{pointer}/{key}")));
        }
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            waiting.push((item, format!("{path}/*"), format!("{pointer}/{index}")));
        }
        parts.entry(path).or_default().push(pointer);
    }
    parts
}

/// By path: the values that honest certificates have there.
pub struct Donors(BTreeMap<String, Vec<Value>>);

impl Donors {
    pub fn of(specimens: &[Specimen]) -> Self {
        let mut donors = BTreeMap::<_, Vec<_>>::new();
        for Specimen { claim, .. } in specimens {
            for (path, pointers) in parts(claim) {
                let values = pointers.iter().take(20).filter_map(|x| claim.pointer(x).cloned());
                donors.entry(path).or_default().extend(values);
            }
        }
        Donors(donors)
    }

    pub fn assert_every_kind(&self) {
        let is_there = |kind: &&str| self.0.keys().any(|path| path.ends_with(&format!("/{kind}")));
        let missing = KINDS.split_whitespace().filter(|kind| !is_there(kind)).collect_vec();
        assert!(missing.is_empty(), "no certificate has {missing:?}");
    }

    fn any(&self, path: &str, rng: &mut Rng) -> Option<Value> {
        rng.choice(self.0.get(path)?).cloned()
    }
}

/// Changes one part whose path has one of the words, if there is such a part.
pub fn mutate(claim: &mut Value, words: &[&str], donors: &Donors, rng: &mut Rng) -> Option<()> {
    // The path is chosen first, so that long lists do not get all the changes.
    let paths = parts(claim).into_iter().filter(|x| words.iter().any(|word| x.0.contains(word)));
    let (path, pointers) = rng.choice(paths.collect_vec())?;
    let value = claim.pointer_mut(&rng.choice(pointers)?)?;
    match (rng.u8(..10), &mut *value) {
        (0, _) if value_may_be_null(&path, donors) => *value = Value::Null,
        (0 | 1, _) => *value = donors.any(&path, rng)?,
        (_, Value::Null) => {
            let guesses =
                [json!(rng.u8(..9)), json!("any"), json!({"height": 3, "width": rng.u8(..5)})];
            *value = donors.any(&path, rng).filter(|x| !x.is_null()).or(rng.choice(guesses))?
        }
        (_, Value::Bool(flag)) => *flag ^= true,
        (_, Value::Number(number)) => *value = other_number(number.as_i64().unwrap_or(0), rng),
        (..8, Value::String(text)) if path.ends_with("/text") => *text = reworded(text, rng)?,
        (_, Value::String(text)) => *text = alike(text, rng).unwrap_or_else(|| retyped(text, rng)),
        (..7, Value::Array(rows)) if !rows.is_empty() && rows.iter().all(Value::is_string) => {
            redraw(rows, rng)?
        }
        (_, Value::Array(items)) => {
            let new = donors.any(&format!("{path}/*"), rng);
            rearrange(items, new, rng)
        }
        (_, Value::Object(fields)) => {
            let key = fields.keys().next()?.clone();
            match alike(&key, rng).filter(|_| fields.len() == 1) {
                Some(other) => *value = json!({ other: fields[&key] }),
                None => *value = donors.any(&path, rng)?,
            }
        }
    }
    Some(())
}

/// Has a sliding solution go there and back first, and still be called the shortest. Chance
/// would seldom make both changes together.
pub fn make_detour(claim: &mut Value) -> Option<()> {
    let solution = claim.pointer_mut("/answer/slide/solved")?;
    let line = solution["line"].as_array()?;
    let longer = [line.get(..2)?, line].concat();
    *solution.pointer_mut("/least/0")? = json!(longer.len() - 1);
    solution["line"] = longer.into();
    Some(())
}

fn value_may_be_null(path: &str, donors: &Donors) -> bool {
    let optional = ["/no_more", "/no_better", "/no_fewer", "/least", "/hurdles", "/proof"];
    optional.iter().any(|end| path.ends_with(end))
        || donors.0.get(path).is_some_and(|values| values.contains(&Value::Null))
}

fn alike(word: &str, rng: &mut Rng) -> Option<String> {
    let words = ALIKE.iter().find(|words| words.contains(&word))?;
    rng.choice(*words).map(|word| word.to_string())
}

fn other_number(number: i64, rng: &mut Rng) -> Value {
    match rng.u8(..12) {
        0 => {
            [json!(255), json!(i16::MAX), json!(i16::MIN), json!(u64::MAX)][rng.usize(..4)].clone()
        }
        1 | 2 => json!(rng.u8(..8)),
        _ => json!(number.saturating_add([-1, 1, -1, 1, -2, 2][rng.usize(..6)])),
    }
}

/// Rules with one word changed for another that can stand there, or with a line left out.
fn reworded(text: &str, rng: &mut Rng) -> Option<String> {
    const WORDS: &[&[&str]] = &[
        &["every", "some", "no"],
        &["exactly", "at most", "at least"],
        &["most", "least"],
        &["0", "1", "2", "3", "4"],
        &["shaded", "unshaded"],
        &["connected", "one loop", "not connected"],
        &["is", "is not"],
        &["and", "or"],
        &["=", "<", ">", "<>"],
        &["row", "column"],
    ];
    if rng.u8(..6) == 0 {
        let dropped = rng.choice(text.lines().collect_vec())?;
        return Some(text.lines().filter(|line| *line != dropped).join("\n"));
    }
    let mut words = text.split_inclusive([' ', '\n']).map(String::from).collect_vec();
    let others = |word: &str| WORDS.iter().find(|alike| alike.contains(&word.trim_end()));
    let at = rng.choice(words.iter().positions(|word| others(word).is_some()).collect_vec())?;
    words[at] = words[at].replace(words[at].trim_end(), rng.choice(*others(&words[at])?)?);
    Some(words.concat())
}

fn retyped(text: &str, rng: &mut Rng) -> String {
    let mut letters = text.chars().collect_vec();
    let new = rng.choice(text.chars().chain(".#012".chars()).collect_vec());
    match (rng.usize(..=letters.len()), rng.u8(..6)) {
        (at, 1..) if at < letters.len() => letters[at] = new.unwrap(),
        _ => rearrange(&mut letters, new, rng),
    }
    letters.into_iter().collect()
}

/// Keeps a board a rectangle.
fn redraw(rows: &mut Vec<Value>, rng: &mut Rng) -> Option<()> {
    let mut grid = rows.iter().map(|row| row.as_str().unwrap().chars().collect_vec()).collect_vec();
    let squares =
        (0..grid.len()).flat_map(|r| (0..grid[r].len()).map(move |c| (r, c))).collect_vec();
    let (&(r, c), &(s, d)) = (rng.choice(&squares)?, rng.choice(&squares)?);
    match rng.u8(..9) {
        0..3 => (grid[r][c], grid[s][d]) = (grid[s][d], grid[r][c]),
        3 => grid[r][c] = grid[s][d],
        4 => grid[r][c] = rng.choice(['.', '#', '?', 'x', 'o', '0'])?,
        5 => grid.reverse(),
        6 => grid.iter_mut().for_each(|row| row.reverse()),
        7 => grid.iter_mut().for_each(|row| row.push('.')),
        _ => grid.iter_mut().for_each(|row| _ = row.pop()),
    }
    *rows = grid.into_iter().map(|row| String::from_iter(row).into()).collect();
    Some(())
}

/// Drops, repeats, swaps or adds an item.
pub fn rearrange<T: Clone>(items: &mut Vec<T>, new: Option<T>, rng: &mut Rng) {
    if items.is_empty() {
        return items.extend(new);
    }
    let (a, b) = (rng.usize(..items.len()), rng.usize(..items.len()));
    match rng.u8(..9) {
        0..3 => drop(items.remove(a)),
        3 => items.insert(a, items[b].clone()),
        4 => items.swap(a, b),
        5 => items.truncate(a),
        // In a line of moves this goes back and forth, which makes it longer and keeps it legal.
        6 if a > 0 => drop(items.splice(a..a, [items[a].clone(), items[a - 1].clone()])),
        6 => items.clear(),
        _ => drop(items.splice(a..a, new)),
    }
}
