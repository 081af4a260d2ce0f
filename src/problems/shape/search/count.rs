//! Choosing whether to count shapes by a search tree.

use crate::base::watch::Stop;
use crate::engine::counting::{self, Survey};
use crate::engine::solvers::Context;
use crate::problems::shape::ShapeRules;
use crate::problems::shape::counting::{METHOD, ShapeTree};

/// What each shape in each position takes, in nodes: to count it, to find its least position, and
/// to try a designer's rules.
const STEPS_PER_SHAPE: [f64; 3] = [0.01, 20.0, 200.0];

/// There is none if a tree cannot count them in time.
pub fn survey(rules: &ShapeRules, context: &Context) -> Result<Option<Survey>, Stop> {
    let plan = counting::plan(METHOD, Vec::new());
    let Some(tree) = counting::if_suited(ShapeTree::new(rules, &plan))? else { return Ok(None) };
    let survey = Survey::of(&tree, plan, context)?;
    let each =
        STEPS_PER_SHAPE[usize::from(!rules.allows_any()) + usize::from(rules.has_own_rules())];
    if counting::is_in_reach(each * survey.ends, context) {
        Ok(Some(survey))
    } else if rules.allows_any() && !context.is_delegating() {
        let digits = (survey.ends / rules.lattice.turns().len() as f64).log10().round();
        Err(Stop::GaveUp(format!(
            "there are some 10^{digits} shapes, too many to count in this time"
        )))
    } else {
        Ok(None)
    }
}
