//! The grammar of rule files. A statement starts at the left margin, and goes on in indented lines.
//!
//! No two alternatives begin with the same nested form, and one that fails is not tried again, so
//! parsing takes linear time.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;
use peg::RuleResult::{Failed, Matched};
use peg::error::ParseError;
use peg::str::LineCol;

use super::meaning::{closest, for_habit};
use super::syntax::*;
use super::tree::{Operator, Turning};
use super::{LARGEST_NUMBER, Mistake, RuleFile, Span};
use crate::words::is_unprintable;

const LONGEST_FILE: usize = 200_000;
const DEEPEST_NESTING: usize = 40;
const LONGEST_NAME: usize = 100;

const STATEMENTS: [&str; 16] = [
    "rule", "define", "unknown", "clue", "given", "regions", "board", "piece", "shape", "draw",
    "include", "lattice", "puzzle", "note", "require", "version",
];
const RESERVED: [&str; 34] = [
    "all", "an", "and", "are", "as", "at", "else", "every", "each", "exactly", "fewer", "for",
    "from", "has", "have", "if", "in", "is", "less", "mod", "more", "no", "not", "of", "on", "or",
    "same", "some", "than", "then", "to", "until", "where", "with",
];

struct Source {
    file: Arc<RuleFile>,
    depth: Cell<usize>,
    /// The words so far, by where they start.
    words: RefCell<BTreeMap<usize, String>>,
    /// Where a nested form has failed. Each form around it could try it again, as its own `where`.
    failures: RefCell<BTreeSet<usize>>,
    /// A limit that was passed, and where. It says more than what the parser expected.
    refusal: Cell<Option<(usize, &'static str)>>,
}

impl Source {
    fn span(&self, start: usize, end: usize) -> Span {
        // What follows a form may be skipped with it, and is no part of it.
        let length = self.file.text[start..end].trim_end().len();
        Span { file: self.file.clone(), bytes: start..start + length }
    }

    fn name(&self, start: usize, text: &str) -> Name {
        Name { text: text.into(), span: self.span(start, start + text.len()) }
    }

    fn refuse<T>(&self, at: usize, cause: &'static str) -> Result<T, &'static str> {
        self.refusal.set(self.refusal.get().or(Some((at, cause))));
        Err(cause)
    }

    fn picture(&self, lines: Vec<(usize, &str)>, span: Span) -> Picture {
        let is_spaced = lines.iter().any(|(_, line)| line.trim().contains(char::is_whitespace));
        let mut rows = Vec::new();
        for &(start, line) in &lines {
            let (mut row, mut is_new_field): (Vec<Name>, _) = (Vec::new(), true);
            for (at, character) in line.char_indices() {
                match row.last_mut() {
                    _ if character.is_whitespace() => {}
                    Some(field) if !is_new_field => {
                        field.text.push(character);
                        field.span.bytes.end += character.len_utf8();
                    }
                    _ => row.push(self.name(start + at, &character.to_string())),
                }
                is_new_field = !is_spaced || character.is_whitespace();
            }
            rows.push(row);
        }
        let whole = |&(start, line): &(usize, &str)| self.name(start, line.trim_end());
        let lines = if is_spaced { Vec::new() } else { lines.iter().map(whole).collect() };
        Picture { rows, lines, span }
    }
}

fn joined(first: Syntax, rest: Vec<(Operator, Syntax)>) -> Syntax {
    let mut whole = first;
    for (operator, next) in rest {
        let span = Span { bytes: whole.span.bytes.start..next.span.bytes.end, ..next.span.clone() };
        whole = Syntax { form: Box::new(Form::Arithmetic(whole, operator, next)), span };
    }
    whole
}

peg::parser! { grammar language(source: &Source) for str {
    pub rule file() -> Vec<Statement>
        = afresh() blank_line()* all:(one:statement() end_of_line() blank_line()* { one })* margin() ![_]
        { all }

    pub rule measure() -> Syntax = afresh() _ measure:expression() ![_] { measure }

    // After a mistake the text is parsed once more, to find what was expected.
    rule afresh() = { source.failures.borrow_mut().clear() }

    rule statement() -> Statement
        = key("version") start:position!() number:number() end:position!()
            { Statement::Version(number, source.span(start, end)) }
        / key("puzzle") title:quoted() { Statement::Title(title) }
        / key("note") topic:word() text:quoted() { Statement::Note { topic, text } }
        / key("include") name:quoted() { Statement::Include(name) }
        / key("lattice") name:word() { Statement::Lattice(name) }
        / key("board") start:position!() size:size() end:position!()
            { Statement::Rectangle { width: size.0, height: size.1, span: source.span(start, end) } }
        / bare_key("board") picture:picture() { Statement::Board(picture) }
        / key("shape") name:bare_word() picture:picture() { Statement::Shape(name, picture) }
        / key("piece") name:bare_quoted() times:times() turning:turning() picture:picture()
            { Statement::Piece { name, times, turning, picture } }
        / is_clue:(key("clue") { true } / key("unknown") { false }) name:word()
            values:(key("from") values:sum(true) { values })?
            places:(key("on") places:placing() { places })?
            { Statement::Layer { is_clue, name, values, places } }
        / key("regions") name:word() key("from") areas:sum(true)
            { Statement::UsualRegions(name, areas) }
        / key("regions") name:bare_word() picture:picture()? { Statement::Regions(name, picture) }
        / key("given") name:bare_word() picture:(picture() / lone_field())
            { Statement::Given(name, picture) }
        / key("draw") layer:word() key("as") article()? mark:word()
            { Statement::Draw { layer, mark } }
        / key("define") name:word() parameters:parameters() key("as") body:expression()
            { Statement::Define(Definition { name, parameters, body }) }
        / key("rule") name:quoted() quiet!{sign(":")}? body:expression()
            { Statement::Rule(name, body) }
        / key("require") name:quoted() quiet!{sign(":")}? body:expression()
            { Statement::Require(name, body) }

    rule placing() -> Placing
        = every() places:chain(true) { Placing::Every(places) }
        / the() key("board") usual:(
            sign(",") start:position!() text:field() _ key("unless") key("given")
            { source.name(start, text) }
        )? { Placing::Board(usual) }

    rule times() -> Option<i64>
        = option("any number of times") { None }
        / comma() times:bare_number() margin() ("times" / "time") { Some(times) }
        / { Some(1) }
    rule turning() -> Turning
        = option("not mirrored") { Turning::Turned }
        / option("not turned") { Turning::Fixed }
        / { Turning::TurnedAndMirrored }
    rule option(text: &'static str) = comma() literal(text)
    rule comma() = quiet!{ margin() ","? margin() }

    rule parameters() -> Vec<Name>
        = sign("(") names:word() ++ sign(",") sign(")") { names }
        / key("of") article()? name:word() { vec![name] }
        / { Vec::new() }

    rule picture() -> Picture
        = quiet!{ ":"? } lines:picture_line()+
        {
            let (last_start, last) = lines[lines.len() - 1];
            let span = source.span(lines[0].0, last_start + last.len());
            source.picture(lines, span)
        }
    rule lone_field() -> Picture = quiet!{
        space()+ start:position!() &['0'..='9'] text:field()
        { source.picture(vec![(start, text)], source.span(start, start + text.len())) }
    }
    rule field() -> &'input str
        = quiet!{ $((!"//" [c if !c.is_whitespace()])+) } / expected!("a value")
    rule picture_line() -> (usize, &'input str)
        = quiet!{ next_line() start:position!() line:$((!"//" [^ '\n' | '\r'])+) { (start, line) } }
        / expected!("a picture in indented lines")

    // Statements, from the loosest bond to the tightest.

    rule expression() -> Syntax = nested(<alternatives()>)
    rule alternatives() -> Syntax = start:position!() all:conjunction() ++ key("or") end:position!()
        { one_or(all, Form::Or, source.span(start, end)) }
    rule conjunction() -> Syntax = start:position!() all:clause() ++ key("and") end:position!()
        { one_or(all, Form::And, source.span(start, end)) }

    rule clause() -> Syntax
        = spanned(<key("not") inner:nested(<clause()>) { Form::Not(inner) }>)
        / spanned(<
            key("for") quantifier:quantifier() chain:chain(true) (sign(",") / quiet!{sign(":")})
            body:expression() { Form::For(quantifier, chain, body) }
        >)
        / spanned(<
            key("if") condition:expression() quiet!{sign(",")}? key("then") then:expression()
            otherwise:(key("else") otherwise:expression() { otherwise })?
            { Form::If(condition, then, otherwise) }
        >)
        / spanned(<
            quantifier:quantifier() chain:chain(true) predicate:verb()?
            { Form::Quantified(quantifier, chain, predicate) }
        >)
        / start:position!() subject:sum(true) predicate:predicate()? end:position!() {
            match predicate {
                None => subject,
                Some(predicate) => {
                    let form = Box::new(Form::Sentence(subject, predicate));
                    Syntax { form, span: source.span(start, end) }
                }
            }
        }

    rule quantifier() -> Quantifier
        = every() { Quantifier::Every }
        / key("some") { Quantifier::Some }
        / key("no") { Quantifier::No }
        / comparison:comparison_in_words() amount:amount()
            { Quantifier::Counted(comparison, amount) }
    rule every() = key("every") / quiet!{ key("each") }
    rule amount() -> Syntax
        = literal_value()
        / spanned(<quiet!{key("one")} { Form::Number(1) }>)
        / spanned(<letter:letter() { lone(letter) }>)

    rule comparison_in_words() -> Comparison
        = key("exactly") { Comparison::Equal }
        / key("at") most:(key("most") { Comparison::AtMost } / key("least") { Comparison::AtLeast })
            { most }
        / quiet!{ key("more") } key("than") { Comparison::More }
        / quiet!{ key("fewer") / key("less") } key("than") { Comparison::Less }

    rule comparison() -> Comparison
        = quiet!{
            (sign("<=") / sign("≤")) { Comparison::AtMost }
            / (sign(">=") / sign("≥")) { Comparison::AtLeast }
            / (sign("<>") / sign("!=") / sign("≠")) { Comparison::Unequal }
            / sign("<") { Comparison::Less }
            / sign(">") { Comparison::More }
            / (sign("==") / sign("=")) { Comparison::Equal }
        }
        / expected!("a comparison")

    rule predicate() -> Predicate
        = comparison:comparison() other:sum(true) { Predicate::Compared(comparison, other) }
        / verb()
    rule verb() -> Predicate
        = (key("is") / quiet!{key("are")}) not:$(key("not"))? said:description()
            { if not.is_some() { Predicate::Not(Box::new(said)) } else { said } }
        / (key("has") / quiet!{key("have")}) owned:possession() { Predicate::Has(owned) }
    rule description() -> Predicate
        = key("in") list:sum(true) { Predicate::In(list) }
        / key("all") the() word:(word() / same()) { Predicate::All(word) }
        / comparison:comparison_in_words() other:sum(true)
            { Predicate::Compared(comparison, other) }
        / article()? other:sum(true) { Predicate::Is(other) }
    rule same() -> Name = start:position!() key("same")
        { Name { text: "equal".into(), span: source.span(start, start + "same".len()) } }

    rule possession() -> Possession = nested(<owned()>)
    rule owned() -> Possession
        = the() key("same") word:word() { Possession::Same(word) }
        / quantifier:(
            quantifier()
            / !key("one") article() { Quantifier::Some }
            / !size() amount:amount() { Quantifier::Counted(Comparison::Equal, amount) }
        ) chain:chain(true) { Possession::Members(quantifier, chain) }
        / the() word:word() value:amount() { Possession::Value(word, value) }

    // Values. Where `full` is false, a following `where` or `to` belongs to something earlier.

    rule sum(full: bool) -> Syntax
        = first:product(full) rest:(
            operator:quiet!{ sign("+") { Operator::Add } / minus() { Operator::Subtract } }
            next:product(full) { (operator, next) }
        )*<,50> { joined(first, rest) }
    rule product(full: bool) -> Syntax
        = first:value(full) rest:(
            operator:quiet!{
                (sign("*") / sign("×")) { Operator::Multiply }
                / !"//" sign("/") { Operator::Divide }
                / key("mod") { Operator::Remainder }
            }
            next:value(full) { (operator, next) }
        )*<,20> { joined(first, rest) }
    rule minus() = sign("-") / sign("−")

    rule value(full: bool) -> Syntax = spanned(<chain:chain(full) { Form::Chain(chain) }>)

    rule chain(full: bool) -> Chain
        = start:position!() nouns:noun() **<0,20> of()
            base:(only_if(nouns.is_empty()) base:literal_value() { Some(base) }
                / only_if(!nouns.is_empty()) base:(of() base:literal_value() { base })? { base })
            owned:(quiet!{ ("'s" / "’s") _ } noun:noun() { noun })*<,20>
            last:(only_if(full && owned.is_empty()) quiet!{key("to")} last:sum(false) { last })?
            conditions:(only_if(full) condition:condition() { condition })*<,20>
            end:position!()
        { chain(nouns, base, owned, last, conditions, source.span(start, end)) }
    rule of() = key("of") / quiet!{ key("in") }
    rule only_if(holds: bool) = quiet!{ {? if holds { Ok(()) } else { Err("") } } }

    rule condition() -> Condition
        = is_until:(key("where") { false } / quiet!{key("until")} { true }) test:expression() {
            let words = source.words.borrow();
            let words = words.range(test.span.bytes.clone()).map(|(_, word)| word.clone()).collect();
            Condition::Where { is_until, test, words }
        }
        / key("with") owned:possession() { Condition::With(owned) }

    rule noun() -> Noun
        = the() before:size_as_arguments()? words:word()+ after:arguments()? {
            let mut words = words;
            let has_letter = words.len() > 1 && is_letter(&words[words.len() - 1].text);
            let letter = words.pop_if(|_| has_letter);
            let word = words.remove(words.len() - 1);
            let arguments = before.into_iter().chain(after).flatten().collect();
            Noun { adjectives: words, word, letter, arguments }
        }
    rule arguments() -> Vec<Syntax>
        = quiet!{sign("(")} all:expression() ++ comma_sign() sign(")") { all }
    rule comma_sign() = "," _
    rule size_as_arguments() -> Vec<Syntax> = start:position!() size:size() end:position!() {
        let span = source.span(start, end);
        [size.0, size.1].map(|side| Syntax { form: Box::new(Form::Number(side)), span: span.clone() })
            .to_vec()
    }

    rule literal_value() -> Syntax
        = spanned(<number:number() { Form::Number(number) }>)
        / spanned(<quiet!{minus()} number:number() { Form::Number(-number) }>)
        / spanned(<start:position!() text:quiet!{quoted()} {?
            match text.text.chars().exactly_one() {
                Ok(symbol) => Ok(Form::Symbol(symbol)),
                Err(_) => source.refuse(start, "a symbol is one character in quotes"),
            }
        }>)
        / spanned(<quiet!{sign("[")} all:expression() ++ comma_sign() sign("]") { Form::List(all) }>)
        / spanned(<
            quiet!{sign("(")} inner:expression()
            each:(key("for") every() chain:chain(true) { chain })? sign(")")
            { match each { Some(chain) => Form::Each(inner, chain), None => bracketed(inner) } }
        >)

    // Words and signs. Each skips the space after it, unless it is `bare`.

    rule spanned(form: rule<Form>) -> Syntax = start:position!() form:form() end:position!()
        { Syntax { form: Box::new(form), span: source.span(start, end) } }

    rule nested<T>(inner: rule<T>) -> T = at:position!() enter() found:inner()? {?
        source.depth.set(source.depth.get() - 1);
        source.failures.borrow_mut().extend(found.is_none().then_some(at));
        found.ok_or("")
    }
    rule enter() = at:position!() {?
        if source.failures.borrow().contains(&at) {
            return Err("");
        }
        if source.depth.get() == DEEPEST_NESTING || source.refusal.get().is_some() {
            return source.refuse(at, "this is nested more than 40 deep");
        }
        source.depth.set(source.depth.get() + 1);
        Ok(())
    }

    rule word() -> Name = word:bare_word() _ { word }
    rule bare_word() -> Name
        = quiet!{ start:position!() text:$([c if c.is_alphabetic()] word_character()*) {?
            let word = text.to_lowercase();
            if word == "the" || RESERVED.contains(&word.as_str()) {
                return Err("");
            } else if text.chars().count() > LONGEST_NAME {
                return source.refuse(start, "a word has at most 100 characters");
            }
            source.words.borrow_mut().insert(start, word.clone());
            Ok(Name { text: word, span: source.span(start, start + text.len()) })
        } }
        / expected!("a word")
    rule word_character() = [c if c.is_alphanumeric() || c == '_']
    rule letter() -> Name = quiet!{
        word:word() {? if is_letter(&word.text) { Ok(word) } else { Err("") } }
    }
    rule the() = quiet!{ key("the")? }
    rule article() = quiet!{ (key("a") / key("an") / key("one")) &(bare_word() / size()) }

    rule quoted() -> Name = name:bare_quoted() _ { name }
    rule bare_quoted() -> Name
        = quiet!{ ['"' | '“' | '„'] } start:position!()
            text:quiet!{ $([c if !"\"“”".contains(c) && !is_unprintable(c)]*) }
            (quiet!{ ['"' | '”' | '“'] } / expected!("a closing quote")) {?
                match text.chars().count() {
                    1..=LONGEST_NAME => Ok(source.name(start, text)),
                    _ => source.refuse(start, "a name has at least 1 and at most 100 characters"),
                }
            }
        / expected!("a name in quotes")

    rule size() -> (i64, i64)
        = quiet!{ width:bare_number() ['x' | 'X' | '×'] height:number() { (width, height) } }
    rule number() -> i64 = number:bare_number() !word_character() _ { number }
    rule bare_number() -> i64
        = quiet!{ start:position!() digits:$(['0'..='9']+) {?
            let number = digits.parse().ok().filter(|number| *number <= LARGEST_NUMBER);
            number.map_or_else(|| source.refuse(start, "a number is at most 1,000,000,000"), Ok)
        } }
        / expected!("a number")

    rule key(text: &'static str) = bare_key(text) _
    rule bare_key(text: &'static str)
        = quiet!{ literal(text) !word_character() } / missing(text)
    rule sign(text: &'static str) = quiet!{ literal(text) _ } / missing(text)
    rule missing(text: &'static str) = ({? Err::<(), _>(text) }) [_]
    rule literal(text: &'static str) = #{|input, at| match input.as_bytes().get(at..at + text.len()) {
        Some(found) if found.eq_ignore_ascii_case(text.as_bytes()) => Matched(at + text.len(), ()),
        _ => Failed,
    }}

    rule _ = quiet!{ margin() (next_line() margin())* }
    rule next_line() = end_of_line() blank_line()* space()+ &[^ '\n' | '\r']
    rule space() = [c if c.is_whitespace() && c != '\n' && c != '\r']
    rule margin() = quiet!{ space()* }
    rule comment() = "//" [^ '\n']*
    rule blank_line() = quiet!{ margin() (comment()? "\r"? "\n" / comment() ![_]) }
    rule end_of_line() = quiet!{ margin() comment()? "\r"? ("\n" / ![_]) } / expected!("the end of the line")
}}

fn one_or(mut all: Vec<Syntax>, several: fn(Vec<Syntax>) -> Form, span: Span) -> Syntax {
    if all.len() == 1 { all.remove(0) } else { Syntax { form: Box::new(several(all)), span } }
}

fn lone(word: Name) -> Form {
    let span = word.span.clone();
    let noun = Noun { adjectives: Vec::new(), word, letter: None, arguments: Vec::new() };
    Form::Chain(Chain { nouns: vec![noun], base: None, conditions: Vec::new(), span })
}

fn bracketed(inner: Syntax) -> Form {
    let span = inner.span.clone();
    Form::Chain(Chain { nouns: Vec::new(), base: Some(inner), conditions: Vec::new(), span })
}

/// `the cell's row's size` is `size of row of cell`, and `n in a to b` is `n in (a to b)`.
fn chain(
    mut nouns: Vec<Noun>,
    mut base: Option<Syntax>,
    owned: Vec<Noun>,
    last: Option<Syntax>,
    conditions: Vec<Condition>,
    span: Span,
) -> Chain {
    let owner = nouns.len() - usize::from(base.is_none());
    for noun in owned {
        nouns.insert(owner, noun);
    }
    if let Some(last) = last {
        let is_named = nouns.first().is_some_and(|noun| is_letter(&noun.word.text))
            && (nouns.len() > 1 || base.is_some());
        let inner = nouns.split_off(usize::from(is_named));
        let first = Chain { nouns: inner, base, conditions: Vec::new(), span: span.clone() };
        let first = Syntax { form: Box::new(Form::Chain(first)), span: span.clone() };
        base = Some(Syntax { form: Box::new(Form::Range(first, last)), span: span.clone() });
    }
    Chain { nouns, base, conditions, span }
}

pub(super) fn statements(file: &RuleFile) -> Result<Vec<Statement>, Mistake> {
    parse(file, language::file)
}

pub(super) fn measure(file: &RuleFile) -> Result<Syntax, Mistake> {
    parse(file, language::measure)
}

/// The names that a file includes, each with its place. Whoever reads the files needs them.
pub fn includes(file: &RuleFile) -> Result<Vec<(String, Span)>, Mistake> {
    let mut names = Vec::new();
    for statement in statements(file)? {
        if let Statement::Include(name) = statement {
            names.push((name.text, name.span));
        }
    }
    Ok(names)
}

fn parse<T>(
    file: &RuleFile,
    start: fn(&str, &Source) -> Result<T, ParseError<LineCol>>,
) -> Result<T, Mistake> {
    let (depth, words, failures, refusal) = Default::default();
    let source = Source { file: Arc::new(file.clone()), depth, words, failures, refusal };
    if file.text.len() > LONGEST_FILE {
        return Err(source.span(0, 0).mistake("a rule file has at most 200,000 bytes"));
    }
    let parsed = start(&file.text, &source);
    match source.refusal.get() {
        Some((at, cause)) => Err(word_at(&source, at).mistake(cause)),
        None => parsed.map_err(|error| unexpected(&source, &error)),
    }
}

/// The word that starts there, or else one character.
fn word_at(source: &Source, at: usize) -> Span {
    let rest = &source.file.text[at..];
    let word = rest.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(rest.len());
    source.span(at, at + word.max(rest.chars().next().map_or(0, char::len_utf8)))
}

fn unexpected(source: &Source, error: &ParseError<LineCol>) -> Mistake {
    let span = word_at(source, error.location.offset);
    let expected = error.expected.tokens().filter(|token| !["", "EOF"].contains(token));
    let expected: Vec<&str> = expected.collect();
    let found: String = span.text().escape_debug().take(LONGEST_NAME).collect();
    if expected.contains(&"rule") {
        let mistake = span.mistake("a line at the left margin has to start a statement");
        return mistake.advising(match closest(span.text(), STATEMENTS) {
            Some(word) => format!("did you mean `{word}`?"),
            None => "start with `rule \"its name\"`, and indent the lines that go on".into(),
        });
    }
    let cause = match found.as_str() {
        "" => "the statement ends too soon".to_owned(),
        "\\'" | "‘" | "’" => "a name or a symbol takes double quotes".to_owned(),
        _ => format!("`{found}` cannot come here"),
    };
    let quoted = |token: &&str| match token.contains(' ') {
        true => token.to_string(),
        false => format!("`{token}`"),
    };
    let mut advice = format!("expected {}", expected.iter().map(quoted).join(" or "));
    let before = source.file.text[..span.bytes.start].rsplit('\n').next().unwrap_or_default();
    if let Some(other) = for_habit(before, span.text()) {
        advice = format!("{advice}; {other}");
    }
    span.mistake(cause).advising(advice)
}
