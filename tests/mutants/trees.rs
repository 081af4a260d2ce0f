//! Small counts by search trees. The command lists so few results instead, so the checker is asked.

use std::io::Cursor;

use gridproof_check::certificate::archive::Archive;
use gridproof_check::certificate::{Accepted, Countable};
use gridproof_check::limits::Limits;
use gridproof_check::problems::{domino, layout, shape};
use gridproof_check::proof::Checker;
use gridproof_check::proof::tree::Plan;
use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::specimen::Specimen;

/// The same count by a tree, if it is one that a tree can make.
pub fn counted_again(listed: &Specimen) -> Option<Specimen> {
    let (kind, problem) = listed.claim["problem"].as_object()?.iter().next()?;
    let board = &problem.get("count")?["board"];
    let rows = board.get("rows").unwrap_or(board).as_array().into_iter().flatten();
    let cells = rows.filter_map(Value::as_str).flat_map(str::chars).filter(|&mark| mark != '.');
    let plan = |method: &str, order| Plan { method: method.into(), order, depth: 3 };
    let answer = match kind.as_str() {
        "shape" => answer::<shape::Problem>(listed, problem, plan("shapes/1", Vec::new())),
        "layout" => {
            let blanks = cells.positions(|mark| mark == '#').collect();
            answer::<layout::Problem>(listed, problem, plan("layouts/1", blanks))
        }
        "domino" => {
            let all = (0..cells.count()).collect();
            answer::<domino::Problem>(listed, problem, plan("covers/1", all))
        }
        _ => None,
    }?;
    Some(listed.answered(json!({ kind: answer })))
}

fn answer<P>(listed: &Specimen, problem: &Value, plan: Plan) -> Option<Value>
where
    P: Countable<Answer: Serialize> + DeserializeOwned,
{
    let problem: P = serde_json::from_value(problem.clone()).unwrap();
    let mut members = Archive::new(Cursor::new(listed.zipped())).unwrap();
    let checker = Checker::new(&mut members, Limits::none());
    Some(json!(Accepted::by_counting(&problem, plan, checker).ok()?.answer()))
}
