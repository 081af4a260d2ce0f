//! What to tell someone whose word has no meaning, or does not fit.

use std::sync::LazyLock;

use itertools::Itertools;

use super::core::CORE;
use super::words::{plural_of, singulars_of};
use super::{Host, Meaning, PRELUDE, Reader, Typed};
use crate::rules::geometry::WORDS;
use crate::rules::tree::Type;
use crate::rules::{Mistake, Span};

const HIDDEN: [&str; 5] = ["to", "unpacked list", "same_members", "same_items", "different_items"];

/// Every word that the language gives a meaning, sorted.
pub fn vocabulary() -> Vec<&'static str> {
    let core = CORE.iter().map(|(name, _)| *name).chain(WORDS.iter().map(|word| word.name));
    let all = core.chain(PRELUDE.iter().map(|(word, _)| *word));
    all.filter(|word| !HIDDEN.contains(word)).sorted().dedup().collect()
}

/// English that the language does not have, and what to write for it.
const HABITS: [(&str, &str); 8] = [
    ("there", "leave out `there is`, as in `exactly 1 cell in the row is shaded`"),
    ("contain contains hold holds", "write `has`, or `is in`"),
    ("must should may can cannot does do", "say what is so, with `is`, `is not` or `has`"),
    ("between", "write `is in 1 to 9`"),
    ("two three four five six seven eight nine ten", "write the number in digits"),
    ("many", "write the number as a formula in brackets, as in `has (number of the cell)`"),
    ("that which whose who", "write `where` or `with`"),
    ("either both", "join whole sentences with `or` or `and`"),
];

/// Advice for a line that cannot be parsed at the word `found`.
pub fn for_habit(before: &str, found: &str) -> Option<&'static str> {
    let last = before.split_whitespace().next_back().unwrap_or_default();
    let sentence = before.rsplit('"').next().unwrap_or_default();
    let words = sentence.split_whitespace().chain([found]).map(str::to_lowercase).collect_vec();
    let is_said = |habit: &str| habit.split(' ').any(|word| words.iter().any(|it| it == word));
    match HABITS.iter().find(|(habit, _)| is_said(habit)) {
        Some((_, advice)) => Some(advice),
        None if found.eq_ignore_ascii_case("all") => Some("write `every`"),
        None if last.parse::<u32>().is_ok() && found.starts_with(char::is_alphabetic) => {
            Some("to count things, put `exactly` before the number")
        }
        None => None,
    }
}

pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let known = known.into_iter().filter(|_| word.len() < 40);
    let apart = known.map(|other| (strsim::damerau_levenshtein(word, other), other));
    let is_near = |(apart, _): &(usize, &str)| *apart <= word.len().div_ceil(4);
    apart.filter(is_near).min().map(|(_, other)| other)
}

impl Reader {
    fn known_words(&self) -> Vec<String> {
        let mut known: Vec<String> = vocabulary().into_iter().map(String::from).collect();
        for (name, meaning) in self.words[..self.visible].iter().skip(PRELUDE.len()) {
            known.push(name.clone());
            known.extend(matches!(meaning, Meaning::Layer(_)).then(|| plural_of(name)));
        }
        known
    }

    pub(super) fn knows(&self, word: &str) -> bool {
        static BUILT_IN: LazyLock<Vec<&str>> = LazyLock::new(vocabulary);
        let is_it = |(name, meaning): &(String, Meaning)| {
            name == word || (matches!(meaning, Meaning::Layer(_)) && plural_of(name) == word)
        };
        BUILT_IN.contains(&word) || self.words[..self.visible].iter().skip(PRELUDE.len()).any(is_it)
    }

    pub(super) fn misused(&self, word: &str, of: &[Typed], span: &Span) -> Mistake {
        let written = span.text().to_lowercase();
        let given = of.iter().map(|argument| &argument.ty).join(" and ");
        if !self.knows(word) && !self.knows(&written) {
            let locals = self.locals.iter().flat_map(|local| singulars_of(&local.plural).pop());
            let mut known: Vec<String> = locals.chain(self.known_words()).collect();
            known.extend(known.clone().iter().flat_map(|word| singulars_of(word).pop()));
            known.retain(|known| *known != written);
            let advice = match closest(&written, known.iter().map(String::as_str)) {
                _ if written.starts_with("symbol") && self.rules.host == Host::Shape => {
                    "a shape has no symbols; use this rule with `layout`".into()
                }
                _ if written == "number" && !of.is_empty() => "write `count of` to count".into(),
                _ if written == "second" => "write `item(LIST, 2)`, or `last of` a pair".into(),
                _ if of.is_empty() && self.knows(&plural_of(&written)) => {
                    format!("say which {written} is meant: start with `for every {written},`")
                }
                Some(other) => format!("did you mean `{other}`?"),
                None => "give it a meaning in an earlier line, with `define`, `unknown` or `clue`"
                    .into(),
            };
            return span.mistake(format!("`{written}` has no meaning here")).advising(advice);
        }
        let mistake = span.mistake(match of {
            [] => format!("`{written}` cannot stand alone here"),
            _ => format!("`{written}` cannot be used on {given}"),
        });
        mistake.advising(self.uses_of(word, &written, of))
    }

    fn uses_of(&self, word: &str, written: &str, of: &[Typed]) -> String {
        let is_it = |name: &str| name == word || name == written;
        let is_layer = |name: &str| is_it(name) || is_it(&plural_of(name));
        if let Some(layer) = self.rules.layers.iter().find(|layer| is_layer(&layer.name)) {
            return match (&layer.value_type, of) {
                _ if layer.is_on_board => format!("write just `{}`", layer.name),
                (Type::Truth, [list]) if list.ty == layer.place_type.clone().list() => {
                    format!("write `are all {0}`, or `no ... is {0}`", layer.name)
                }
                (Type::Truth, []) => format!("say of what, as in `{} cells`", layer.name),
                (_, []) => format!("say whose, as in `{written} of the cells` or `of the cell`"),
                _ => format!("it is said of {}", layer.place_type),
            };
        }
        let mut uses: Vec<String> = Vec::new();
        uses.extend(
            CORE.iter().filter(|(name, _)| is_it(name)).map(|(_, usage)| format!("`{usage}`")),
        );
        for it in WORDS.iter().filter(|it| is_it(it.name)) {
            uses.push(match it.takes.as_slice() {
                [] => format!("`{}`", it.name),
                [one] => format!("`{} of` {one}", it.name),
                several => format!("`{}({})`", it.name, several.iter().join(", ")),
            });
        }
        for (name, meaning) in &self.words[..self.visible] {
            if let (true, Meaning::Definition(it)) = (is_it(name), meaning) {
                uses.push(format!(
                    "`{name}({})`",
                    it.parameters.iter().map(|it| &it.text).join(", ")
                ));
            }
        }
        if of.is_empty() && self.knows(&plural_of(written)) {
            return format!("say which {written} is meant: start with `for every {written},`");
        }
        format!("write {}", uses.join(" or "))
    }
}
