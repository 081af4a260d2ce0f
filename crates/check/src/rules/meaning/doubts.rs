//! Sentences that the grammar reads one way, and that a designer may well mean another. They are
//! refused, since a proof about the wrong reading would look just like one about the right one.

use std::sync::Arc;

use super::build::{nothing, truth};
use super::{Meaning, Reader, Typed, vocabulary};
use crate::rules::syntax::{Chain, Condition, Form, Noun, Predicate, Syntax, is_letter};
use crate::rules::tree::{Expr, Expression, Type};
use crate::rules::{Mistake, Span};

/// In `the row has a star and no shaded cell`, the second half would speak of the whole board.
pub fn refuse_half_sentences(parts: &[Syntax]) -> Result<(), Mistake> {
    for (earlier, later) in parts.iter().zip(&parts[1..]) {
        if let Some(span) = bare_start(later).filter(|_| ends_in_possession(earlier)) {
            let advice = "repeat the subject and `has`, or put this in brackets if it is about \
                          the whole board";
            return Err(span.mistake("it is not clear what has these").advising(advice));
        }
    }
    Ok(())
}

fn bare_start(syntax: &Syntax) -> Option<&Span> {
    match &*syntax.form {
        Form::And(parts) => bare_start(&parts[0]),
        Form::Quantified(_, Chain { nouns, base: None, .. }, None) if nouns.len() == 1 => {
            Some(&syntax.span)
        }
        _ => None,
    }
}

fn ends_in_possession(syntax: &Syntax) -> bool {
    match &*syntax.form {
        Form::And(parts) => parts.last().is_some_and(ends_in_possession),
        Form::Not(inner) => ends_in_possession(inner),
        Form::Sentence(_, said) | Form::Quantified(_, _, Some(said)) => {
            matches!(said, Predicate::Has(_))
        }
        Form::Quantified(_, chain, None) => {
            matches!(chain.conditions.last(), Some(Condition::With(_)))
        }
        _ => false,
    }
}

/// In `for every row, 2 cells are shaded` the cells are those of the whole board. A letter is
/// plainly a name, so nobody takes it to be understood.
pub fn unmentioned(chain: &Chain) -> Option<Mistake> {
    let noun = chain.nouns.first().filter(|it| it.letter.is_none() && !is_letter(&it.word.text))?;
    let word = &noun.word.text;
    let mistake = noun.word.span.mistake(format!("what follows never mentions the {word}"));
    Some(mistake.advising(format!("say what belongs to it, as in `the cells of the {word}`")))
}

/// Neither `the digits` alone nor `the row` means the digits that are on the board.
pub fn refuse_wrong_lists(word: &str, of: &[Typed], span: &Span) -> Result<(), Mistake> {
    match (word, of) {
        ("different" | "equal", [list]) if list.ty.is_place() && !is_put_together(&list.expr) => {
            let mistake = span.mistake("this compares the places, and not what is in them");
            Err(mistake.advising("say what to compare, as in `the symbols of the row`"))
        }
        ("sum" | "different", [list]) if matches!(*list.expr, Expression::Values(_)) => Err(span
            .mistake("these are the values to choose from, and not those on the board")
            .advising("say whose they are, as with `of the cells` or `of the row`")),
        _ => Ok(()),
    }
}

/// Whether a list is one in which the same place can come twice.
fn is_put_together(list: &Expr) -> bool {
    match &**list {
        Expression::Reusable(it) => is_put_together(&it.list),
        Expression::Let(_, _, body) => is_put_together(body),
        other => matches!(other, Expression::List(_) | Expression::Joined(_) | Expression::Map(_)),
    }
}

impl Reader {
    /// One file must not change what a built-in word means in another, such as a built-in rule.
    pub(super) fn refuse_foreign_meaning(
        &self,
        at: usize,
        word: &str,
        span: &Span,
    ) -> Result<(), Mistake> {
        let source = match &self.words[at].1 {
            Meaning::Definition(it) => &it.name.span.file,
            Meaning::Layer(layer) => &self.rules.layers[*layer].span.file,
            Meaning::Drawn(picture) => &self.rules.pictures[*picture].span.file,
        };
        if Arc::ptr_eq(source, &span.file) || !vocabulary().contains(&word) {
            return Ok(());
        }
        let cause = format!("`{word}` is built in, and {:?} gives it another meaning", source.name);
        Err(span.mistake(cause).advising("choose another word there"))
    }

    /// A mistyped symbol would just never be equal.
    pub(super) fn refuse_foreign_symbol(
        &self,
        value: &Typed,
        symbol: &Typed,
        span: &Span,
    ) -> Result<(), Mistake> {
        let (Expression::Value(layer, _), Expression::Constant(symbol)) =
            (&*value.expr, &*symbol.expr)
        else {
            return Ok(());
        };
        let layer = &self.rules.layers[*layer];
        let Some(values) = layer.values.as_ref().filter(|_| value.ty == Type::Symbol) else {
            return Ok(());
        };
        let values = if let Expression::Reusable(it) = &**values { &it.list } else { values };
        let is_other = |it: &Expr| matches!(&**it, Expression::Constant(other) if other != symbol);
        match &**values {
            Expression::List(all) if all.iter().all(is_other) && *symbol != nothing(&value.ty) => {
                Err(span.mistake(format!("this is not among the values of `{}`", layer.name)))
            }
            _ => Ok(()),
        }
    }

    /// In `groups of cells with a number`, either the groups or the cells could have it. `inner` is
    /// the list that has taken the condition, and `outer` the one that the noun makes of it.
    pub(super) fn refuse_double_reading(
        &mut self,
        condition: &Condition,
        inner: &Typed,
        outer: &Typed,
        noun: &Noun,
    ) -> Result<(), Mistake> {
        let Condition::With(owned) = condition else { return Ok(()) };
        let (word, span) = (&noun.word.text, &noun.word.span);
        let has_it = |reader: &mut Self, member| reader.possession(member, owned, None).map(truth);
        if Arc::ptr_eq(&inner.expr, &outer.expr) || self.over(outer, span, has_it).is_err() {
            return Ok(());
        }
        Err(span
            .mistake(format!("`with` could describe the {word}, or what comes after"))
            .advising(format!("write `{word} of (... with ...)`, or `{word} of (...) with ...`")))
    }
}
