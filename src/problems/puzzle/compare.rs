//! Whether a certificate is about the puzzle in a file.

use std::path::Path;

use gridproof_check::certificate::Accepted;

use super::{Problem, command};
use crate::io::inputs::Inputs;
use crate::problems::registry::Comparisons;

pub fn compare(accepted: &Accepted<Problem>, path: &Path, inputs: &Inputs) -> Comparisons {
    let (rules, _) = command::read(path, &[], inputs)?;
    let [given, proved] = [&rules.0, &accepted.problem().rules].map(|files| &files.0);
    let is_same = given.iter().map(|file| &file.text).eq(proved.iter().map(|file| &file.text));
    Ok(vec![if is_same { Ok("the puzzle".into()) } else { Err("the rules differ".into()) }])
}
