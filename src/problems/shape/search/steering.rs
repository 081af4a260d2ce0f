//! How far a shape is from obeying a designer's rules.

use gridproof_check::grid::Board;
use gridproof_check::rules::Evaluator;

use crate::base::watch::Limits;
use crate::problems::shape::OwnRules;

/// The number of broken cases, unless the rules cannot be worked out.
pub fn broken_cases(own: &OwnRules, shape: &Board, limits: &Limits) -> Option<i32> {
    let instance = own.on(shape, limits).ok()?;
    let (mut evaluator, mut broken) = (Evaluator::new(&instance, limits), 0);
    for rule in instance.all_rules() {
        let cases = evaluator.cases(rule, &[]).ok()?;
        broken += cases.iter().filter(|case| case.holds != Some(true)).count() as i32;
    }
    Some(broken)
}
