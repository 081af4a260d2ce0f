//! A puzzle's model for outside solvers. Its solutions are exactly those of the puzzle.

use gridproof_check::model::Lit;
use gridproof_check::rules::tree::{Kind, Type};
use gridproof_check::rules::{Instance, Thing};
use itertools::Itertools;

use super::solved::value_json;
use super::{Demands, Problem, Task};
use crate::base::error::{Result, bail};
use crate::engine::question::{Exported, Exporting};
use crate::engine::rules::add_whole_rules;

/// It is not that of a certificate, which leaves some rules to lemmas.
const ENCODING: &str = "whole-puzzle/1";

pub fn model(problem: &Problem, wanted: &Exporting) -> Result<Exported> {
    let (task, limits) = (&problem.task, &wanted.limits);
    let instance = problem.instance(limits)?;
    // To reach a value is to beat the next worse one.
    let demands = match (task, wanted.bound.map(|bound| bound as i64)) {
        (Task::Optimize(objective), Some(least)) if !objective.is_least() => {
            Demands::beating(&instance, task, least - 1)
        }
        (Task::Optimize(_) | Task::Repair, Some(most)) => {
            Demands::beating(&instance, task, most + 1)
        }
        (Task::Optimize(_), None) => {
            bail!("a solver needs a number to reach: give the measure's with --bound")
        }
        (Task::Repair, None) => {
            bail!("a solver needs a number to reach: give the changes with --bound")
        }
        _ => Demands::of(&instance, task),
    };
    let (mut model, has) = demands.without_rules();
    model.encoding = ENCODING;
    add_whole_rules(&demands.instance, &demands.rules, &demands.fixed, &has, &mut model, limits)?;
    let meanings = has.iter().enumerate().flat_map(|(at, has)| meanings(&instance, at, has));
    Ok(Exported::new(model, meanings))
}

/// A variable with two values has one literal for both.
fn meanings(instance: &Instance, variable: usize, has: &[Lit]) -> Vec<(Lit, String)> {
    let declared = &instance.rules.layers[instance.variables[variable].layer];
    let (name, place) = (&declared.name, in_words(&instance.variables[variable].place));
    let values = instance.values_of(variable).iter();
    let values = values.map(|&value| value_json(instance, variable, Some(value))).collect_vec();
    match (&declared.kind, &declared.value_type, has) {
        (Kind::Piece { .. }, _, &[_, yes]) => vec![(yes, format!("piece {name} lies on {place}"))],
        (_, Type::Truth, &[_, yes]) => vec![(yes, format!("{place} is {name}"))],
        (_, _, &[first, second]) if first == !second => {
            vec![(second, format!("{place} has {name} {}, or else {}", values[1], values[0]))]
        }
        _ => (has.iter().zip(values))
            .map(|(&literal, value)| (literal, format!("{place} has {name} {value}")))
            .collect(),
    }
}

fn in_words(place: &Thing) -> String {
    match place {
        Thing::Edge([one, other]) => format!("the edge between {one} and {other}"),
        Thing::Corner(cells) => format!("the corner of {}", cells.iter().format(" ")),
        Thing::List(members) => format!("[{}]", members.iter().map(in_words).format(", ")),
        cell => cell.cells().iter().join(" "),
    }
}

#[cfg(test)]
mod tests {
    use gridproof_check::rules::{Objective, RuleFiles};

    use super::*;
    use crate::base::watch::Limits;
    use crate::engine::solvers::testing::context;
    use crate::engine::solvers::{Reply, Solver, Start, solve};

    /// Five cells in a row, where the given ends are joined only if all are taken.
    const ROW: &str =
        "unknown taken\ngiven taken\n  x...x\nrule \"one\" the taken cells are connected";

    /// As an outside solver would count them, by the variables that the notes name.
    fn solutions(text: &str, task: Task, bound: Option<usize>) -> usize {
        let problem = Problem { rules: RuleFiles::one("test", text), task };
        let wanted = Exporting { bound, breaks_symmetry: true, limits: Limits::none() };
        let Exported { model, notes } = model(&problem, &wanted).unwrap();
        let number =
            |note: &String| note.strip_prefix("variable ")?.split(':').next()?.parse().ok();
        let (named, mut found) = (notes.iter().filter_map(number).map(Lit).collect_vec(), 0);
        solve(model, Start::Anywhere, &context(Solver::Auto, 1), |solution| {
            found += 1;
            Reply::Exclude(vec![named.iter().map(|&it| it.is(!solution.holds(it))).collect()])
        })
        .unwrap();
        found
    }

    #[test]
    fn the_model_has_the_solutions_that_reach_the_bound() {
        assert_eq!(solutions(ROW, Task::Count, None), 1);
        // One end may go, and then any stretch from the other that stops short of it is good.
        assert_eq!(solutions(ROW, Task::Repair, Some(0)), 1);
        assert_eq!(solutions(ROW, Task::Repair, Some(1)), 9);
        let (one_end, measure) = (ROW.replace("x...x", "x...."), "count of taken cells");
        let [least, most] = [Objective::Minimize, Objective::Maximize];
        assert_eq!(solutions(&one_end, Task::Optimize(least(measure.into())), Some(2)), 2);
        assert_eq!(solutions(&one_end, Task::Optimize(most(measure.into())), Some(2)), 4);
    }
}
