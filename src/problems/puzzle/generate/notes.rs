//! Reading the `note` lines that tell the generator what a genre's puzzles look like.

use gridproof_check::grid::Size;
use gridproof_check::rules::tree::{Declaration, Kind, Note, Type};
use gridproof_check::rules::{Mistake, RuleFile, Rules, Span};
use itertools::Itertools;

use crate::base::words::suggestion;

const USUAL_SIZE: Size = Size { width: 7, height: 7 };
/// The file that holds the text of a note while the rule language reads it.
const NOTE_FILE: &str = "a note";

/// What a `note generate` line says of one layer.
#[derive(Debug, Clone)]
pub enum Remark {
    LeftOut,
    Values(Excerpt),
    Fills(usize),
    AsNeeded,
    Follows,
    KeepsApart,
    MayHide,
    Stays,
    GoesWith(usize),
    OnceIn(usize),
    Given,
    About(usize),
    AtLeast(usize),
    Rectangular,
    OnePerRow,
    Reshaped,
    Paths(usize),
}

/// A part of a note that is in the rule language.
#[derive(Debug, Clone)]
pub struct Excerpt(pub Span);

impl Excerpt {
    /// A file with one statement, which ends in this text.
    pub fn after(&self, opening: &str) -> RuleFile {
        RuleFile { name: NOTE_FILE.into(), text: format!("{opening} {}\n", self.0.text()) }
    }

    /// Moves a mistake in such a file to the same words in the note.
    pub fn blame(&self, mistake: Mistake) -> Mistake {
        if mistake.span.file.name != NOTE_FILE {
            return mistake;
        }
        let (Span { file, bytes }, own) = (&mistake.span, &self.0.bytes);
        let opening = file.text.len().saturating_sub(own.len() + 1);
        let place = |at: usize| (own.start + at.saturating_sub(opening)).min(own.end);
        let span = Span { bytes: place(bytes.start)..place(bytes.end), ..self.0.clone() };
        Mistake { span, ..mistake }
    }
}

pub fn usual_size(rules: &Rules) -> Result<Size, Mistake> {
    let Some(note) = rules.note("size") else { return Ok(USUAL_SIZE) };
    let mistake = || note.span.mistake("this is no size").advising("write it as in \"10x8\"");
    note.text.parse().map_err(|_| mistake())
}

/// The sentences that a generated puzzle and its solution obey, besides the rules.
pub fn looks(rules: &Rules) -> impl Iterator<Item = Excerpt> {
    rules.notes.iter().filter(|note| note.topic == "look").map(|note| Excerpt(note.span.clone()))
}

/// Each with the number of its layer, in the order of the files.
pub fn remarks(rules: &Rules) -> Result<Vec<(usize, Remark)>, Mistake> {
    let notes = rules.notes.iter().filter(|note| note.topic == "generate");
    notes.map(|note| remark(note, rules)).collect()
}

fn remark(note: &Note, rules: &Rules) -> Result<(usize, Remark), Mistake> {
    use Remark::*;
    let words = note.text.split_whitespace().collect_vec();
    let (name, phrase) = words.split_first().unwrap_or((&"", &[]));
    let layer = layer_named(name, note, rules)?;
    let declared = &rules.layers[layer];
    let number = |word: &str, most: usize| {
        let cause = format!("`{word}` is not a whole number from 1 to {most}");
        word.parse().ok().filter(|it| (1..=most).contains(it)).ok_or(note.span.mistake(cause))
    };
    let other = |name: &str, what: &str, suits: &dyn Fn(&Declaration) -> bool| {
        let other = layer_named(name, note, rules)?;
        let mistake = note.span.mistake(format!("`{name}` has to be {what}"));
        if other != layer && suits(&rules.layers[other]) { Ok(other) } else { Err(mistake) }
    };
    let remark = match (&declared.kind, phrase) {
        (Kind::Clue | Kind::Unknown, ["from", _, ..]) => {
            let rest = note.span.text().trim_start()[name.len()..].trim_start();
            let end = note.span.bytes.end;
            let bytes = end - rest.len() + "from".len()..end;
            Values(Excerpt(Span { bytes, ..note.span.clone() }))
        }
        (Kind::Clue | Kind::Unknown, ["fills", share]) if share.ends_with('%') => {
            Fills(number(&share[..share.len() - 1], 100)?)
        }
        (Kind::Clue | Kind::Unknown, ["is", "left", "out"]) => LeftOut,
        (Kind::Unknown, ["is", "given"]) => Given,
        (Kind::Clue, ["is", "added", "as", "needed"]) => AsNeeded,
        (Kind::Clue, ["follows", "the", "solution"]) => Follows,
        (Kind::Clue, ["keeps", "apart"]) => KeepsApart,
        (Kind::Clue, ["may", "be", "?"]) => MayHide,
        (Kind::Clue, ["stays"]) => Stays,
        (Kind::Clue, ["goes", "with", name]) => {
            GoesWith(other(name, "another clue, on the same kind of place", &|it| {
                matches!(it.kind, Kind::Clue) && it.place_type == declared.place_type
            })?)
        }
        (Kind::Clue, ["is", "once", "in", "each", name]) => {
            OnceIn(other(name, "regions", &|it| matches!(it.kind, Kind::Regions))?)
        }
        (Kind::Regions, ["has", "about", cells, "cells"]) => About(number(cells, 4000)?),
        (Kind::Regions, ["has", "at", "least", cells, "cells"]) => AtLeast(number(cells, 4000)?),
        (Kind::Regions, ["is", "rectangular"]) => Rectangular,
        (Kind::Regions, ["comes", "as", "often", "as", "rows"]) => OnePerRow,
        (Kind::Regions, ["is", "reshaped"]) if declared.places.is_some() => Reshaped,
        (Kind::Clue, ["numbers", "paths", "of", "about", cells, "cells"])
            if declared.places.is_none() && declared.value_type == Type::Number =>
        {
            Paths(number(cells, 60)?)
        }
        (kind, _) => {
            let mistake = note.span.mistake(format!("the generator cannot read this of `{name}`"));
            return Err(mistake.advising(format!("after the name write {}", phrases_for(kind))));
        }
    };
    Ok((layer, remark))
}

fn phrases_for(kind: &Kind) -> &'static str {
    match kind {
        Kind::Clue => {
            "`from VALUES`, `fills N%`, `is added as needed`, `follows the solution`, `keeps apart`, \
             `may be ?`, `stays`, `goes with CLUE`, `is once in each REGION`, \
             `numbers paths of about N cells` or `is left out`"
        }
        Kind::Regions => {
            "`has about N cells`, `has at least N cells`, `is rectangular`, \
             `comes as often as rows` or, if it has usual regions, `is reshaped`"
        }
        _ => "`from VALUES`, `fills N%`, `is given` or `is left out`",
    }
}

fn layer_named(name: &str, note: &Note, rules: &Rules) -> Result<usize, Mistake> {
    let names = || rules.layers.iter().map(|layer| layer.name.as_str());
    names().position(|it| it.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let mistake = note.span.mistake(format!("`{name}` is no unknown, clue or regions"));
        mistake.advising(match suggestion(name, names()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("the genre has {}", names().join(", ")),
        })
    })
}
