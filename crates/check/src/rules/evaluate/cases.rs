//! The cases of a rule: one for each cell, row or the like that it speaks of. The rule is broken
//! if any case is.

use super::Evaluator;
use super::value::{Truth, either, not};
use crate::rules::tree::{Expr, Expression, Rule};
use crate::rules::{Partial, RuleError, Thing};

#[derive(Debug, Clone)]
pub struct Case {
    /// At each `every` and `and` from the outside in, the position of the member or the part.
    pub path: Vec<usize>,
    /// The members that are known, from the outside in.
    pub about: Vec<Thing>,
    pub holds: Option<bool>,
}

impl Evaluator<'_> {
    /// There are none if the rule applies to nothing on this board.
    pub fn cases(&mut self, rule: usize, board: &Partial) -> Result<Vec<Case>, RuleError> {
        self.cases_of(&self.instance.rules.rules[rule], board)
    }

    pub(in crate::rules) fn cases_of(
        &mut self,
        rule: &Rule,
        board: &Partial,
    ) -> Result<Vec<Case>, RuleError> {
        self.start(&rule.span);
        let (mut cases, mut here) =
            (Vec::new(), Case { path: Vec::new(), about: Vec::new(), holds: None });
        self.add_cases(&rule.body, Some(true), &mut here, &mut cases, board)?;
        Ok(cases)
    }

    /// `applies` says whether all the members on the way here are in their lists.
    fn add_cases(
        &mut self,
        expr: &Expr,
        applies: Truth,
        here: &mut Case,
        cases: &mut Vec<Case>,
        board: &Partial,
    ) -> Result<(), RuleError> {
        self.work.enter()?;
        let members = match &**expr {
            Expression::Every(over) => self.members(&over.list, board)?,
            _ => None,
        };
        match (&**expr, members) {
            (Expression::Let(slot, value, body), _) => {
                let value = self.value(value, board)?;
                self.slots.set(*slot, value);
                self.add_cases(body, applies, here, cases, board)?;
            }
            (Expression::All(parts), _) => {
                for (position, part) in parts.iter().enumerate() {
                    here.path.push(position);
                    self.add_cases(part, applies, here, cases, board)?;
                    here.path.pop();
                }
            }
            (Expression::Every(over), Some(members)) => {
                let known = here.about.len();
                for (position, member) in members.iter().enumerate() {
                    if member.is_in == Some(false) {
                        continue;
                    }
                    here.path.push(position);
                    here.about.extend(member.value.thing(&mut self.work)?);
                    self.slots.set(over.slot, member.value.clone());
                    self.add_cases(&over.body, applies.and(member.is_in), here, cases, board)?;
                    here.path.pop();
                    here.about.truncate(known);
                }
            }
            _ => {
                self.work.spend(4 + here.path.len())?;
                cases.push(Case {
                    holds: either(not(applies), self.truth(expr, board)?),
                    ..here.clone()
                });
            }
        }
        self.work.leave();
        Ok(())
    }

    /// Whether the case with this path is known to be broken. Any path will do for soundness: a
    /// rule is false if a part of an `and` is, or the body of an `every` for a member of its list.
    pub fn breaks(
        &mut self,
        rule: usize,
        path: &[usize],
        board: &Partial,
    ) -> Result<bool, RuleError> {
        let rule = &self.instance.rules.rules[rule];
        self.start(&rule.span);
        let (mut expr, mut path) = (&rule.body, path);
        while let [position, rest @ ..] = path {
            match &**expr {
                Expression::Let(slot, value, body) => {
                    let value = self.value(value, board)?;
                    self.slots.set(*slot, value);
                    expr = body;
                }
                Expression::All(parts) if *position < parts.len() => {
                    (expr, path) = (&parts[*position], rest);
                }
                Expression::Every(over) => {
                    let members = self.members(&over.list, board)?;
                    let member = members.as_ref().and_then(|members| members.get(*position));
                    let Some(member) = member.filter(|member| member.is_in == Some(true)) else {
                        return Ok(false);
                    };
                    self.slots.set(over.slot, member.value.clone());
                    (expr, path) = (&over.body, rest);
                }
                _ => return Ok(false),
            }
        }
        Ok(self.truth(expr, board)? == Some(false))
    }
}
