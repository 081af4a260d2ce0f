//! The meaning of each form, apart from noun phrases.

use std::sync::Arc;

use super::build::*;
use super::phrases::{Phrase, Role};
use super::{DEEPEST_LIST, Local, Reader, Typed, doubts};
use crate::rules::syntax::{Comparison, Form, Possession, Predicate, Quantifier, Syntax};
use crate::rules::tree::{Expr, Expression, Type};
use crate::rules::{Mistake, Span, Thing};

impl Reader {
    pub(super) fn read_as(&mut self, syntax: &Syntax, wanted: &Type) -> Result<Expr, Mistake> {
        self.read(syntax)?.of_type(wanted, &syntax.span)
    }

    pub(super) fn read(&mut self, syntax: &Syntax) -> Result<Typed, Mistake> {
        let Syntax { form, span } = syntax;
        let value = self.nested(span, |reader| reader.read_form(form, span))?;
        if value.ty.depth() > DEEPEST_LIST {
            return Err(span.mistake(format!("this has lists more than {DEEPEST_LIST} deep")));
        }
        Ok(value)
    }

    fn read_form(&mut self, form: &Form, span: &Span) -> Result<Typed, Mistake> {
        Ok(match form {
            Form::Number(value) => Typed { expr: number(*value), ty: Type::Number },
            Form::Symbol(symbol) => {
                if let Some(named) = &mut self.rules.named_symbols {
                    named.insert(*symbol);
                }
                Typed { expr: constant(Thing::symbol(*symbol)), ty: Type::Symbol }
            }
            Form::List(members) => {
                let first = self.read(&members[0])?;
                let mut all = vec![first.expr];
                all.extend(self.read_all(&members[1..], &first.ty)?);
                typed(Expression::List(all), first.ty.list())
            }
            Form::Range(first, last) => {
                let mut ends = Vec::new();
                for end in [first, last] {
                    ends.push(Typed { expr: self.read_as(end, &Type::Number)?, ty: Type::Number });
                }
                self.apply("to", ends, span)?
            }
            Form::Chain(chain) => self.phrase(chain, Role::Value, None)?.value,
            Form::Each(body, chain) => {
                let Phrase { value: list, plural } = self.phrase(chain, Role::Counted, None)?;
                self.map(&list, &chain.span, |reader, member| {
                    reader.naming(&plural, member, |reader| reader.read(body))
                })?
            }
            Form::Arithmetic(left, operator, right) => {
                let left = self.read_as(left, &Type::Number)?;
                let right = self.read_as(right, &Type::Number)?;
                typed(Expression::Arithmetic(left, *operator, right), Type::Number)
            }
            Form::Not(inner) => truth(not(self.read_as(inner, &Type::Truth)?)),
            Form::And(all) => {
                doubts::refuse_half_sentences(all)?;
                typed(Expression::All(self.read_all(all, &Type::Truth)?), Type::Truth)
            }
            Form::Or(all) => {
                doubts::refuse_half_sentences(all)?;
                truth(any(self.read_all(all, &Type::Truth)?))
            }
            Form::If(condition, then, None) => {
                let condition = self.read_as(condition, &Type::Truth)?;
                truth(any([not(condition), self.read_as(then, &Type::Truth)?]))
            }
            Form::If(condition, then, Some(otherwise)) => {
                let (condition, then) = (self.read_as(condition, &Type::Truth)?, self.read(then)?);
                let otherwise = self.read_as(otherwise, &then.ty)?;
                typed(Expression::If(condition, then.expr, otherwise), then.ty)
            }
            Form::Sentence(subject, predicate) => {
                let value = self.read(subject)?;
                truth(self.predicate(value, predicate, &subject.span)?)
            }
            Form::Quantified(Quantifier::Every, _, None) => {
                let advice = "go on with `is` or `has`, or write `for every ..., ...`";
                return Err(span.mistake("nothing is said about these").advising(advice));
            }
            Form::Quantified(quantifier, chain, predicate) => {
                let phrase = self.phrase(chain, quantifier.role(), None)?;
                self.quantified(
                    quantifier,
                    phrase,
                    &chain.span,
                    |reader, member| match predicate {
                        Some(predicate) => reader.predicate(member, predicate, &chain.span),
                        None => Ok(constant(Thing::Truth(true))),
                    },
                )?
            }
            Form::For(quantifier, chain, body) => {
                let phrase = self.phrase(chain, quantifier.role(), None)?;
                self.quantified(quantifier, phrase, &chain.span, |reader, member| {
                    // Each mention keeps a copy of the member's name.
                    let copies = Arc::strong_count(&member.expr);
                    let body = reader.read_as(body, &Type::Truth)?;
                    let is_mentioned = Arc::strong_count(&member.expr) > copies;
                    doubts::unmentioned(chain).filter(|_| !is_mentioned).map_or(Ok(body), Err)
                })?
            }
        })
    }

    fn read_all(&mut self, all: &[Syntax], wanted: &Type) -> Result<Vec<Expr>, Mistake> {
        all.iter().map(|one| self.read_as(one, wanted)).collect()
    }

    /// Reads something while a member of a list has a name.
    pub(super) fn naming<T>(
        &mut self,
        plural: &str,
        member: Typed,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.locals.push(Local { plural: plural.into(), value: member });
        let result = read(self);
        self.locals.pop();
        result
    }

    fn quantified(
        &mut self,
        quantifier: &Quantifier,
        Phrase { value: list, plural }: Phrase,
        span: &Span,
        test: impl FnOnce(&mut Self, Typed) -> Result<Expr, Mistake>,
    ) -> Result<Typed, Mistake> {
        let (over, _) = self.over(&list, span, |reader, member| {
            reader.naming(&plural, member.clone(), |reader| test(reader, member).map(truth))
        })?;
        Ok(truth(match quantifier {
            Quantifier::Every => every(over),
            Quantifier::No => no(over),
            Quantifier::Some => not(no(over)),
            Quantifier::Counted(comparison, amount) => {
                let count = Arc::new(Expression::Count(Arc::new(Expression::Filter(over))));
                compared(count, *comparison, self.read_as(amount, &Type::Number)?)
            }
        }))
    }

    fn predicate(
        &mut self,
        subject: Typed,
        said: &Predicate,
        span: &Span,
    ) -> Result<Expr, Mistake> {
        match said {
            Predicate::Not(inner) => Ok(not(self.predicate(subject, inner, span)?)),
            Predicate::Has(owned) => self.possession(subject, owned, None),
            Predicate::Compared(comparison, other) => {
                if !matches!(comparison, Comparison::Equal | Comparison::Unequal) {
                    let left = subject.of_type(&Type::Number, span)?;
                    return Ok(compared(left, *comparison, self.read_as(other, &Type::Number)?));
                }
                let value = self.read(other)?;
                let equal = self.equal(subject, value, &other.span)?;
                Ok(if *comparison == Comparison::Equal { equal } else { not(equal) })
            }
            Predicate::Is(other) => match self.adjective_in(other) {
                Some(word) => self.adjective(word, subject, &other.span),
                None => {
                    let value = self.read(other)?;
                    self.equal(subject, value, &other.span)
                }
            },
            Predicate::All(word) if ["different", "equal"].contains(&word.text.as_str()) => {
                self.adjective(&word.text, subject, &word.span)
            }
            Predicate::All(word) => {
                let (over, _) = self.over(&subject, span, |reader, member| {
                    reader.adjective(&word.text, member, &word.span).map(truth)
                })?;
                Ok(every(over))
            }
            Predicate::In(list) => {
                let members = self.read(list)?;
                if !matches!(subject.ty, Type::List(_)) {
                    let member = subject.of_type(&members.member_type(&list.span)?, span)?;
                    return Ok(Arc::new(Expression::Contains(members.expr, member)));
                }
                let (over, _) = self.over(&members, &list.span, |reader, member| {
                    reader.equal(member, subject, span).map(truth)
                })?;
                Ok(not(no(over)))
            }
        }
    }

    /// In `is shaded` the word says something of the subject. In `is width` it is a value.
    fn adjective_in<'a>(&self, said: &'a Syntax) -> Option<&'a str> {
        let Form::Chain(chain) = &*said.form else { return None };
        let [noun] = chain.nouns.as_slice() else { return None };
        let is_bare = noun.adjectives.is_empty()
            && noun.arguments.is_empty()
            && noun.letter.is_none()
            && chain.base.is_none()
            && chain.conditions.is_empty();
        (is_bare && !self.stands_alone(&noun.word.text)).then_some(noun.word.text.as_str())
    }

    pub(super) fn adjective(
        &mut self,
        word: &str,
        of: Typed,
        span: &Span,
    ) -> Result<Expr, Mistake> {
        self.apply(word, vec![of], span)?.of_type(&Type::Truth, span)
    }

    /// `span` is that of the second.
    fn equal(&mut self, one: Typed, other: Typed, span: &Span) -> Result<Expr, Mistake> {
        if matches!((&one.ty, &other.ty), (Type::List(_), Type::Number)) {
            let mistake =
                span.mistake(format!("this is a number, and is compared with {}", one.ty));
            return Err(mistake.advising("write `count of` or `sum of` before the list"));
        }
        other.clone().of_type(&one.ty, span)?;
        self.refuse_foreign_symbol(&one, &other, span)?;
        match &one.ty {
            Type::List(_) => {
                let word = if one.ty.is_place() { "same_members" } else { "same_items" };
                Ok(self.apply_prelude(word, vec![one, other], span)?.expr)
            }
            _ => Ok(compared(one.expr, Comparison::Equal, other.expr)),
        }
    }

    /// `source` is what the owner is a neighbour or the like of, which `the same` looks back to.
    pub(super) fn possession(
        &mut self,
        owner: Typed,
        owned: &Possession,
        source: Option<&Typed>,
    ) -> Result<Expr, Mistake> {
        match owned {
            Possession::Value(word, value) => {
                let own = self.apply(&word.text, vec![owner], &word.span)?;
                let wanted = self.read(value)?;
                self.equal(own, wanted, &value.span)
            }
            Possession::Same(word) => {
                let other = match source.filter(|source| source.ty == owner.ty) {
                    Some(source) => source.clone(),
                    None => self.only_other(&owner, &word.span)?,
                };
                let own = self.apply(&word.text, vec![owner], &word.span)?;
                let theirs = self.apply(&word.text, vec![other], &word.span)?;
                self.equal(own, theirs, &word.span)
            }
            Possession::Members(Quantifier::Every, chain) => {
                let advice = "write `for every ..., ...`";
                Err(chain.span.mistake("`every` cannot follow `has` or `with`").advising(advice))
            }
            Possession::Members(quantifier, chain) => {
                let phrase = self.phrase(chain, quantifier.role(), Some(owner))?;
                let is_there = |_: &mut Self, _| Ok(constant(Thing::Truth(true)));
                Ok(self.quantified(quantifier, phrase, &chain.span, is_there)?.expr)
            }
        }
    }

    fn only_other(&self, one: &Typed, span: &Span) -> Result<Typed, Mistake> {
        let others = self.locals.iter().map(|local| &local.value);
        let mut others = others.filter(|it| it.ty == one.ty && !Arc::ptr_eq(&it.expr, &one.expr));
        match (others.next(), others.next()) {
            (Some(other), None) => Ok(other.clone()),
            _ => Err(span
                .mistake("it is not clear what this is the same as")
                .advising(format!("write `where {0} of a = {0} of b`", span.text()))),
        }
    }
}

impl Quantifier {
    fn role(&self) -> Role {
        if matches!(self, Quantifier::Counted(..)) { Role::Counted } else { Role::Tested }
    }
}
