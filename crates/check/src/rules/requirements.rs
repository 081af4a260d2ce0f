//! `require` lines: what a puzzle's board, regions and clues have to be like for its rules to make
//! sense. A puzzle that fails one is refused, and gets no verdict.

use super::syntax::Name;
use super::tree::{Declaration, Kind, Type};
use super::{Evaluator, Instance, Mistake, RuleError, Thing};
use crate::limits::Limits;

impl Declaration {
    /// A clue on the board is used without asking whether it is there, and must not read as 0.
    pub(super) fn require_value_on_board(&self, fields: &[&Name]) -> Result<(), Mistake> {
        let is_hidden = |it: &Name| it.text == "?" && !matches!(self.value_type, Type::List(_));
        let has_value = fields.iter().any(|it| !it.is_empty_field() && !is_hidden(it));
        if has_value || !self.is_on_board || !matches!(self.kind, Kind::Clue) {
            return Ok(());
        }
        let span = fields.first().map_or(&self.span, |field| &field.span);
        let mistake = span.mistake(format!("`{}` needs a value", self.name));
        Err(mistake.advising(format!("write it after `given {}`", self.name)))
    }
}

impl Instance {
    pub(super) fn check_requirements(&self, limits: &Limits) -> Result<(), RuleError> {
        for requirement in &self.rules.requirements {
            let cases = Evaluator::new(self, limits).cases_of(requirement, &self.given)?;
            let Some(case) = cases.iter().find(|case| case.holds == Some(false)) else { continue };
            let mut cause =
                format!("this puzzle is refused: it is not so that {}", requirement.name);
            if let Some(cell) = case.about.iter().flat_map(Thing::cells).next() {
                cause += &format!(" (see {cell})");
            }
            return Err(requirement.span.mistake(cause).into());
        }
        Ok(())
    }
}
