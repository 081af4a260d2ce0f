//! Noun phrases, such as `shaded neighbours of the cell where ...`, read from the inside out.

use super::build::{truth, typed};
use super::words::{is_plural, plural_of};
use super::{Reader, Typed};
use crate::rules::syntax::{Chain, Condition, Noun, is_letter};
use crate::rules::tree::{Expression, Type};
use crate::rules::{Mistake, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It may be anything, and its first noun means what it says.
    Value,
    /// It is a list, even if its first noun is in the singular.
    Counted,
    /// The same, after `every`, `some` or `no`, to which a repeated member makes no difference.
    Tested,
}

pub struct Phrase {
    pub value: Typed,
    /// The plural of what a member is called, if it is a list.
    pub plural: String,
}

impl Reader {
    /// After `has`, the last noun is of the `owner`.
    pub(super) fn phrase(
        &mut self,
        chain: &Chain,
        role: Role,
        owner: Option<Typed>,
    ) -> Result<Phrase, Mistake> {
        let ends_in_name = chain.nouns.len() > 1
            && chain.nouns.last().is_some_and(|noun| self.local(&noun.word.text).is_some());
        if owner.is_some() && (chain.base.is_some() || ends_in_name) {
            let cause = "after `has` or `with`, the things are those of what comes before";
            return Err(chain.span.mistake(cause).advising("use `where` to say which of them"));
        }
        let mut value = match &chain.base {
            Some(base) => Some(self.read(base)?),
            None => owner,
        };
        // For each noun that gives a list to go through, the plural of its members' name.
        let mut names = Vec::new();
        for (at, noun) in chain.nouns.iter().enumerate() {
            let has_source = at + 1 < chain.nouns.len() || value.is_some();
            names.push(self.members_name(noun, at == 0 && role != Role::Value, has_source));
        }
        let mut conditions = chain.conditions.as_slice();
        let mut last_taken: Option<(&Condition, Typed)> = None;
        for (at, noun) in chain.nouns.iter().enumerate().rev() {
            let source = value.take();
            let mut whole = self.noun(noun, source.clone(), names[at].is_some())?;
            if let Some(plural) = &names[at] {
                let is_own = |condition: &&Condition| belongs(condition, plural, &names[..at]);
                let (own, rest) = conditions.split_at(conditions.iter().take_while(is_own).count());
                if let Some((condition, inner)) = last_taken.as_ref().filter(|_| own.is_empty()) {
                    self.refuse_double_reading(condition, inner, &whole, noun)?;
                }
                if at == 0 && role == Role::Tested {
                    whole = with_repeats(whole, own);
                }
                whole = self.narrowed(whole, noun, plural, own, source.as_ref())?;
                whole = self.reusable(whole);
                last_taken = own.last().map(|condition| (condition, whole.clone()));
                conditions = rest;
            }
            value = Some(self.reusable(whole));
        }
        let (Some(value), []) = (value, conditions) else {
            let advice = "name the members first, as in `x in the list where ...`";
            return Err(chain
                .span
                .mistake("the condition here belongs to no noun")
                .advising(advice));
        };
        Ok(Phrase { value, plural: names.into_iter().next().flatten().unwrap_or_default() })
    }

    fn members_name(&self, noun: &Noun, is_list: bool, has_source: bool) -> Option<String> {
        let word = noun.word.text.as_str();
        if let Some(letter) = &noun.letter {
            return Some(plural_of(&letter.text));
        }
        let is_list = is_list || !noun.adjectives.is_empty();
        if is_letter(word) {
            return has_source.then(|| plural_of(word));
        }
        match is_plural(word) {
            true if is_list || has_source || self.local(word).is_none() => Some(word.into()),
            false if is_list => Some(plural_of(word)),
            _ => None,
        }
    }

    fn noun(
        &mut self,
        noun: &Noun,
        source: Option<Typed>,
        is_list: bool,
    ) -> Result<Typed, Mistake> {
        let (word, span) = (noun.word.text.as_str(), &noun.word.span);
        if let Some(list) = source.as_ref().filter(|_| is_letter(word) && noun.arguments.is_empty())
        {
            list.member_type(span)?;
            return Ok(list.clone());
        }
        let mut arguments = Vec::from_iter(source);
        for argument in &noun.arguments {
            arguments.push(self.read(argument)?);
        }
        let word = if is_list && !is_plural(word) { &plural_of(word) } else { word };
        self.apply(word, arguments, span)
    }

    /// Keeps the members that the adjectives and the conditions describe.
    fn narrowed(
        &mut self,
        mut list: Typed,
        noun: &Noun,
        plural: &str,
        conditions: &[Condition],
        source: Option<&Typed>,
    ) -> Result<Typed, Mistake> {
        let span: &Span = &noun.word.span;
        list = self.reusable(list);
        // `shaded cells in the ray until ...` has to stop at unshaded cells too.
        let stops = conditions.iter().take_while(|condition| is_until(condition)).count();
        for condition in &conditions[..stops] {
            list = self.conditioned(&list, span, plural, condition, source)?;
        }
        for adjective in &noun.adjectives {
            list = self.filter(&list, span, |reader, member| {
                reader.adjective(&adjective.text, member, &adjective.span)
            })?;
        }
        for condition in &conditions[stops..] {
            list = self.conditioned(&list, span, plural, condition, source)?;
        }
        Ok(list)
    }

    fn conditioned(
        &mut self,
        list: &Typed,
        span: &Span,
        plural: &str,
        condition: &Condition,
        source: Option<&Typed>,
    ) -> Result<Typed, Mistake> {
        let (over, _) = self.over(list, span, |reader, member| {
            let test = reader.naming(plural, member.clone(), |reader| match condition {
                Condition::Where { test, .. } => reader.read_as(test, &Type::Truth),
                Condition::With(owned) => reader.possession(member, owned, source),
            });
            test.map(truth)
        })?;
        self.uses_order |= is_until(condition);
        let kept = if is_until(condition) { Expression::Until } else { Expression::Filter };
        Ok(typed(kept(over), list.ty.clone()))
    }
}

fn is_until(condition: &Condition) -> bool {
    matches!(condition, Condition::Where { is_until: true, .. })
}

/// A condition belongs to the nearest noun before it, unless it names only one that is further off.
fn belongs(condition: &Condition, plural: &str, further: &[Option<String>]) -> bool {
    let Condition::Where { words, .. } = condition else { return true };
    let is_named = |plural: &str| words.iter().any(|word| plural_of(word) == plural);
    is_named(plural) || !further.iter().flatten().any(|other| is_named(other))
}

fn with_repeats(list: Typed, conditions: &[Condition]) -> Typed {
    let inner = if let Expression::Reusable(it) = &*list.expr { &it.list } else { &list.expr };
    match &**inner {
        Expression::Groups { list: members, is_area, .. } if !conditions.iter().any(is_until) => {
            typed(
                Expression::Groups { list: members.clone(), may_repeat: true, is_area: *is_area },
                list.ty,
            )
        }
        _ => list,
    }
}
