//! The checker for the best layout by a measure: that one has a value, and that none beats a bound.

use super::judge::measure_range;
use super::rules::SetRules;
use super::verify::verify;
use super::{Answer, Bound, DesignRules, Layout, LayoutRules, Listing, Problem};
use crate::limits::Limits;
use crate::proof::{Checker, Rejection, reject, require};
use crate::rules::tree::Expression;
use crate::rules::{Host, LARGEST_NUMBER, Objective};
use crate::verdict::{Proved, Verdict};

/// The boards among which the best is sought.
#[derive(Debug, Clone, Copy)]
pub enum Among<'a> {
    Layouts(&'a LayoutRules),
    Designs(&'a DesignRules),
}

impl Among<'_> {
    /// The problem of finding any of them.
    pub fn any(self) -> Problem {
        match self {
            Among::Layouts(rules) => Problem::Find(rules.clone()),
            Among::Designs(design) => Problem::Design(design.clone()),
        }
    }

    /// The problem of finding one whose measure is better than this value.
    pub fn beating(self, objective: &Objective, value: i64) -> Problem {
        let set = self.set().beating(objective, value);
        match self {
            Among::Layouts(rules) => Problem::Find(LayoutRules { set, ..rules.clone() }),
            Among::Designs(design) => Problem::Design(DesignRules { set, ..design.clone() }),
        }
    }

    pub fn set(&self) -> &SetRules {
        match self {
            Among::Layouts(rules) => &rules.set,
            Among::Designs(design) => &design.set,
        }
    }

    /// The measure of a layout that is without fault.
    pub fn value_of(
        self,
        layout: &Layout,
        objective: &Objective,
        limits: &Limits,
    ) -> Result<i64, Rejection> {
        let filled = LayoutRules { board: layout.board.clone(), set: self.set().clone() };
        match measure_range(&filled, objective, limits)? {
            Some((least, most)) if least == most => Ok(least),
            _ => reject!("the measure has no value on this layout"),
        }
    }

    /// Whether a count is to be made small. On no board is it below zero.
    pub fn ends_at_zero(self, objective: &Objective) -> Result<bool, Rejection> {
        let measure = objective.read(&self.set().rules, Host::Layout)?.measure;
        let mut body = measure.as_ref().map(|measure| &*measure.body);
        while let Some(Expression::Let(_, _, inner)) = body {
            body = Some(inner);
        }
        Ok(objective.is_least() && matches!(body, Some(Expression::Count(_))))
    }
}

pub(super) fn check_best(
    among: Among,
    objective: &Objective,
    answer: &Answer,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    let Answer::Best { layout, value, bound } = answer else {
        return check_none(&among.any(), answer, checker);
    };
    verify(&among.any(), &Answer::Layouts(Listing::of(vec![layout.clone()])), checker)?;
    let measured = among.value_of(layout, objective, &checker.limits)?;
    require!(measured == *value, "the layout's measure is {measured}, and not {value}");

    let boards = match among {
        Among::Layouts(rules) => format!("layouts {}", rules.in_words()?),
        Among::Designs(design) => format!("boards {}", design.in_words()?),
    };
    let (best, better) = if objective.is_least() { ("least", "less") } else { ("most", "more") };
    let measure = objective.in_words();
    let reached = format!("Among the balanced {boards}, {measure} can be {value}");
    let Some(bound) = bound else {
        let reason =
            format!("The layout was checked against the rules. Another may have {better}.");
        return Ok(Proved::new(Verdict::Found, reached + ".", reason));
    };
    let reason = check_bound(among, objective, bound, checker)?;
    Ok(if bound.value == *value {
        Proved::new(Verdict::optimal(*value), format!("{reached}, and that is the {best}."), reason)
    } else {
        let statement = format!("{reached}, and is never {better} than {}.", bound.value);
        Proved::new(Verdict::Found, statement, reason)
    })
}

/// Returns the reason why no layout beats the bound.
fn check_bound(
    among: Among,
    objective: &Objective,
    Bound { value, none_better }: &Bound,
    checker: &mut Checker,
) -> Result<String, Rejection> {
    require!((-LARGEST_NUMBER..=LARGEST_NUMBER).contains(value), "the bound is too large");
    let Some(none_better) = none_better else {
        require!(*value == 0 && among.ends_at_zero(objective)?, "the bound has no proof");
        return Ok("A count is never less than 0.".into());
    };
    let none = check_none(&among.beating(objective, *value), none_better, checker);
    let reason = none.map_err(|rejection| rejection.within("the bound"))?.reason;
    let better = if objective.is_least() { "less" } else { "more" };
    Ok(format!("Suppose that the measure had to be {better} than {value}. {reason}"))
}

fn check_none(
    problem: &Problem,
    answer: &Answer,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    let proved = verify(problem, answer, checker)?;
    require!(proved.verdict == Verdict::None, "the answer does not show that there is no layout");
    Ok(proved)
}
