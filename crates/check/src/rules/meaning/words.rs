//! Looking a word up. The files' own words come first, so that no word that the language gains can
//! change what an old file means.

use std::sync::Arc;

use super::build::{not, truth, typed};
use super::{Local, Meaning, PRELUDE, Reader, Typed};
use crate::rules::geometry::WORDS;
use crate::rules::syntax::Definition;
use crate::rules::tree::{Expression, Type};
use crate::rules::{Mistake, Span};

pub fn plural_of(word: &str) -> String {
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    match word.strip_suffix('y') {
        Some(stem) if word.len() > 1 && !ends(&["ay", "ey", "oy", "uy"]) => format!("{stem}ies"),
        _ if ends(&["s", "x", "ch", "sh", "domino"]) => format!("{word}es"),
        _ => format!("{word}s"),
    }
}

pub fn is_plural(word: &str) -> bool {
    word.len() > 1 && word.ends_with('s') && !word.ends_with("ss")
}

pub fn singulars_of(word: &str) -> Vec<String> {
    let stems = [("ies", "y"), ("es", ""), ("s", "")];
    let guesses = stems
        .into_iter()
        .filter_map(|(plural, one)| Some(word.strip_suffix(plural)?.to_owned() + one));
    guesses.filter(|guess| !guess.is_empty() && plural_of(guess) == word).collect()
}

impl Reader {
    pub(super) fn local(&self, word: &str) -> Option<&Typed> {
        let plural = plural_of(word);
        self.locals.iter().rev().find(|local| local.plural == plural).map(|local| &local.value)
    }

    /// Whether the word has a value with no argument.
    pub(super) fn stands_alone(&self, word: &str) -> bool {
        let mut own = self.words[..self.visible].iter().rev().filter(|(name, _)| name == word);
        self.local(word).is_some()
            || match own.next() {
                Some((_, Meaning::Definition(definition))) => definition.parameters.is_empty(),
                Some((_, Meaning::Layer(layer))) => self.rules.layers[*layer].is_on_board,
                Some((_, Meaning::Drawn(_))) => true,
                None => WORDS.iter().any(|it| it.name == word && it.takes.is_empty()),
            }
    }

    pub(super) fn apply(
        &mut self,
        word: &str,
        arguments: Vec<Typed>,
        span: &Span,
    ) -> Result<Typed, Mistake> {
        if let Some(value) = self.nested(span, |reader| reader.look_up(word, &arguments, span))? {
            return Ok(value);
        }
        // `unshaded` is `not shaded`.
        if let Some(opposite) = word.strip_prefix("un").filter(|rest| self.knows(rest)) {
            let said = self.apply(opposite, arguments, span)?.of_type(&Type::Truth, span)?;
            return Ok(truth(not(said)));
        }
        // `sizes of the groups` is the size of each.
        if let [list @ Typed { ty: Type::List(_), .. }] = arguments.as_slice()
            && let Some(singular) = singulars_of(word).iter().find(|singular| self.knows(singular))
        {
            return self
                .map(list, span, |reader, member| reader.apply(singular, vec![member], span));
        }
        Err(self.misused(word, &arguments, span))
    }

    fn look_up(&mut self, word: &str, of: &[Typed], span: &Span) -> Result<Option<Typed>, Mistake> {
        if let Some(value) = self.local(word).filter(|_| of.is_empty()) {
            return Ok(Some(value.clone()));
        }
        for at in (PRELUDE.len()..self.visible).rev() {
            if let Some(value) = self.apply_entry(at, word, of, span)? {
                self.refuse_foreign_meaning(at, word, span)?;
                return Ok(Some(value));
            }
        }
        if let Some(value) = self.apply_core(word, of, span)? {
            return Ok(Some(value));
        }
        let types = || of.iter().map(|argument| &argument.ty);
        if let Some(found) = WORDS.iter().find(|it| it.name == word && it.takes.iter().eq(types()))
        {
            let arguments = of.iter().map(|argument| argument.expr.clone()).collect();
            return Ok(Some(typed(Expression::Geometry(found, arguments), found.gives.clone())));
        }
        // The prelude declares no types, so a word that fails there is one that does not fit.
        for at in 0..PRELUDE.len().min(self.visible) {
            match self.apply_entry(at, word, of, span) {
                Ok(None) => {}
                Err(mistake) if mistake.cause == super::TOO_LONG => {
                    return Err(span.mistake(mistake.cause));
                }
                Err(_) => {}
                found => return found,
            }
        }
        Ok(None)
    }

    pub(super) fn apply_prelude(
        &mut self,
        word: &str,
        of: Vec<Typed>,
        span: &Span,
    ) -> Result<Typed, Mistake> {
        let at = PRELUDE.iter().position(|it| it.0 == word).expect("the prelude has it");
        // Lists of lists need the word again, for their members. Their type says how often.
        self.inline(&PRELUDE[at].1, at, &of).map_err(|mistake| span.mistake(mistake.cause))
    }

    fn apply_entry(
        &mut self,
        at: usize,
        word: &str,
        of: &[Typed],
        span: &Span,
    ) -> Result<Option<Typed>, Mistake> {
        let (name, meaning) = &self.words[at];
        let is_exact = name == word;
        match *meaning {
            Meaning::Layer(layer) if is_exact || plural_of(name) == word => {
                self.apply_layer(layer, is_exact, of, span)
            }
            Meaning::Drawn(picture) if is_exact && of.is_empty() => {
                Ok(Some(typed(Expression::Drawn(picture), Type::Cell.list())))
            }
            Meaning::Definition(ref it) if is_exact && it.parameters.len() == of.len() => {
                self.inline(&it.clone(), at, of).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The definition's body, which sees its parameters and the words before it, and nothing else.
    fn inline(&mut self, it: &Definition, at: usize, of: &[Typed]) -> Result<Typed, Mistake> {
        let (mut parameters, mut bound) = (Vec::new(), Vec::new());
        for (name, argument) in it.parameters.iter().zip(of) {
            let slot = self.new_slot();
            bound.push((slot, argument.expr.clone()));
            let value = typed(Expression::Name(slot), argument.ty.clone());
            parameters.push(Local { plural: plural_of(&name.text), value });
        }
        let outer = std::mem::replace(&mut self.locals, parameters);
        let (visible, uses_order) = (std::mem::replace(&mut self.visible, at), self.uses_order);
        let body = self.read(&it.body);
        (self.locals, self.visible) = (outer, visible);
        if at < PRELUDE.len() && ["largest", "smallest"].contains(&it.name.text.as_str()) {
            self.uses_order = uses_order;
        }
        let mut body = body?;
        for (slot, value) in bound {
            body.expr = Arc::new(Expression::Let(slot, value, body.expr));
        }
        Ok(body)
    }
}
