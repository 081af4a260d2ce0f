//! The designer's own rules, on a layout's board.

use std::sync::Arc;

use super::rules::{LayoutRules, NumberedRules, SetRules};
use crate::limits::Limits;
use crate::rules::{Evaluator, Host, Instance, Mistake, Objective, RuleError, Rules};

impl SetRules {
    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty() || self.beating.is_some()
    }

    /// The same with one more rule: that the measure is better than this value.
    pub fn beating(&self, objective: &Objective, value: i64) -> SetRules {
        SetRules { beating: Some((objective.clone(), value)), ..self.clone() }
    }

    pub fn read_rules(&self) -> Result<Option<Rules>, Mistake> {
        Ok(match &self.beating {
            Some((objective, value)) => {
                let rules = objective.read(&self.rules, Host::Layout)?;
                Some(rules.beating(*value, objective.is_least()))
            }
            None if self.rules.is_empty() => None,
            None => Some(Rules::read(&self.rules, Host::Layout, None)?),
        })
    }

    /// Such as `, under the rule "no three in line"`. It is empty if there is no rule.
    pub fn rules_in_words(&self) -> Result<String, Mistake> {
        let Some(rules) = self.read_rules()? else { return Ok(String::new()) };
        let all: Vec<usize> = (0..rules.rules.len()).collect();
        Ok(if all.is_empty() { String::new() } else { format!(", under {}", rules.in_words(&all)) })
    }
}

impl<'a> NumberedRules<'a> {
    /// As [`NumberedRules::new`], with the designer's own rules.
    pub fn with_rules(rules: &'a LayoutRules, limits: &Limits) -> Result<Self, RuleError> {
        let mut numbered = NumberedRules::new(rules);
        if let Some(own) = rules.set.read_rules()? {
            let instance = Instance::on(Arc::new(own), &rules.board, &numbered.alphabet, limits)?;
            numbered.instance = Some(instance);
        }
        Ok(numbered)
    }

    /// The numbers of all the designer's rules.
    pub fn all_rules(&self) -> Vec<usize> {
        self.instance.as_ref().map_or(Vec::new(), Instance::all_rules)
    }

    /// The symbols that a rule or the measure may tell from the others.
    pub fn named_symbols(&self) -> Vec<usize> {
        let Some(instance) = &self.instance else { return Vec::new() };
        let named = instance.rules.named_symbols.as_ref();
        let is_named = |symbol: char| named.is_none_or(|named| named.contains(&symbol));
        (0..self.alphabet.len()).filter(|&symbol| is_named(self.alphabet[symbol])).collect()
    }

    /// Symbols by number, as the evaluator takes them. One that is not in the set counts as blank.
    pub fn values_of(&self, symbols: impl IntoIterator<Item = Option<usize>>) -> Vec<Option<i64>> {
        let value = |symbol: Option<usize>| Some(u32::from(*self.alphabet.get(symbol?)?).into());
        symbols.into_iter().map(value).collect()
    }

    pub fn given_values(&self) -> Vec<Option<i64>> {
        self.values_of(self.given.iter().copied())
    }
}

/// Shows full boards to the evaluator. Without rules, it lets all pass.
pub struct Judge<'a> {
    numbered: &'a NumberedRules<'a>,
    evaluator: Option<Evaluator<'a>>,
}

impl<'a> Judge<'a> {
    pub fn new(numbered: &'a NumberedRules<'a>, limits: &Limits) -> Self {
        let evaluator = numbered.instance.as_ref().map(|instance| Evaluator::new(instance, limits));
        Judge { numbered, evaluator }
    }

    /// The name of the first rule that the layout breaks.
    pub fn first_broken(&mut self, layout: &[u8]) -> Result<Option<&'a str>, RuleError> {
        let Some(evaluator) = &mut self.evaluator else { return Ok(None) };
        let values = self.numbered.values_of(layout.iter().map(|&symbol| Some(symbol.into())));
        let rules = &evaluator.instance().rules.rules;
        Ok(evaluator.first_unmet(&values)?.map(|rule| rules[rule].name.as_str()))
    }

    pub fn allows(&mut self, layout: &[u8]) -> Result<bool, RuleError> {
        Ok(self.first_broken(layout)?.is_none())
    }
}

/// The least and the most that the measure can be, however the board's blank cells are filled.
pub fn measure_range(
    rules: &LayoutRules,
    objective: &Objective,
    limits: &Limits,
) -> Result<Option<(i64, i64)>, RuleError> {
    let numbered = NumberedRules::new(rules);
    let own = objective.read(&rules.set.rules, Host::Layout)?;
    let instance = Instance::on(Arc::new(own), &rules.board, &numbered.alphabet, limits)?;
    Evaluator::new(&instance, limits).measure(&numbered.given_values())
}
