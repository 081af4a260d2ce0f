//! The rule language: reading, binding to a board, evaluating and encoding. An input is a byte that
//! chooses what the rules are for, and then the file.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridproof_check::grid::{BLANK, Board, Lattice, Size};
use gridproof_check::limits::{Limits, Stop};
use gridproof_check::model::Model;
use gridproof_check::rules::circuit::Signal;
use gridproof_check::rules::{Evaluator, Host, Instance, RuleError, RuleFiles, Rules, expand};

use super::{Fate, all_shipped, chosen, shipped};

const USES: [(Host, Lattice); 3] = [
    (Host::Puzzle, Lattice::Square),
    (Host::Layout, Lattice::Square),
    (Host::Layout, Lattice::Triangle),
];
/// Work is stopped after so many looks at the time, so that a hang means work that never looks.
const MOST_POLLS: usize = 3000;

pub fn run(input: &[u8]) -> Fate {
    let Some((&choice, text)) = input.split_first() else { return Fate::Skipped };
    let Ok(text) = str::from_utf8(text) else { return Fate::Skipped };
    let polls = AtomicUsize::new(0);
    let limits = Limits::new(move || match polls.fetch_add(1, Ordering::Relaxed) {
        ..MOST_POLLS => Ok(()),
        _ => Err(Stop::GaveUp("enough".into())),
    });
    let instance = bound(text, *chosen(&USES, choice), &limits);
    match instance.and_then(|instance| agree(&instance, text.as_bytes(), &limits)) {
        Ok(()) => Fate::Accepted,
        Err(RuleError::Stopped(_)) => Fate::Skipped,
        Err(RuleError::Mistake(mistake)) => {
            let message = gridproof::Error::from(mistake).to_string();
            super::answers::readable(message);
            Fate::Refused
        }
    }
}

fn bound(
    text: &str,
    (host, lattice): (Host, Lattice),
    limits: &Limits,
) -> Result<Instance, RuleError> {
    let rules = Arc::new(Rules::read(&RuleFiles::one("in.rules", text), host, None)?);
    if host == Host::Puzzle {
        return Instance::of_puzzle(rules, limits);
    }
    let board = Board::filled(Size { height: 3, width: 3 }, BLANK).on(lattice).unwrap();
    Instance::on(rules, &board, &['A', 'B', 'C'], limits)
}

/// The evaluator and the encoder say the same of a full board, and neither says anything else of
/// half of it. The text's bytes choose the values.
fn agree(instance: &Instance, bytes: &[u8], limits: &Limits) -> Result<(), RuleError> {
    let (mut full, mut half) = (Vec::new(), Vec::new());
    for (variable, &byte) in (0..instance.variables.len()).zip(bytes.iter().cycle()) {
        full.push(Some(*chosen(instance.values_of(variable), byte)));
        half.push(full[variable].filter(|_| byte / 4 % 2 == 0));
    }
    let mut evaluator = Evaluator::new(instance, limits);
    for rule in instance.all_rules() {
        let holds = evaluator.holds(rule, &full)?.expect("a full board settles a rule");
        assert_ne!(evaluator.holds(rule, &half)?, Some(!holds), "rule {rule} on {half:?}");
        let cases = evaluator.cases(rule, &full)?;
        assert_eq!(cases.iter().all(|case| case.holds == Some(true)), holds, "rule {rule}");
        for board in [&full, &half] {
            let demands = expand(instance, [rule], board, limits)?.demands;
            let is_refuted = demands.iter().any(|demand| demand.signal == Signal::FALSE);
            assert!(if holds { !is_refuted } else { !demands.is_empty() }, "{rule} on {board:?}");
        }
    }
    let mut model = Model::new("fuzz");
    let has = instance.add_variables(&half, &mut model);
    instance.add_rules(&instance.all_rules(), &half, &has, &mut model, limits)
}

/// The built-in rules and those of the manual, for each use that they may have.
pub fn seeds() -> Vec<Vec<u8>> {
    let mut files = all_shipped("models/rules");
    for page in ["docs/rules.md", "docs/rules-cookbook.md"] {
        let page = String::from_utf8(shipped(page)).unwrap();
        let blocks = page.split("```").filter_map(|block| block.split_once(".rules\n"));
        let blocks = blocks.filter(|(marks, _)| marks.starts_with("text file="));
        files.extend(blocks.map(|(_, text)| text.into()));
    }
    let mut seeds = Vec::new();
    for file in files {
        let text = String::from_utf8(file).unwrap();
        let has = |word| text.lines().any(|line| line.starts_with(word));
        if has("board") || has("given") {
            seeds.push(format!("\0{text}").into());
        } else if has("unknown") {
            seeds.push(format!("\0board 3x3\n{text}").into());
        } else {
            seeds.extend([1, 2].map(|choice| [&[choice], text.as_bytes()].concat()));
        }
    }
    seeds
}
