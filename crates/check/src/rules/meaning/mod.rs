//! From files to [`Rules`]: looks up each word, checks the types, and puts definitions in place.
//!
//! A definition can use only the words before it, so nothing refers to itself.

mod advice;
mod build;
mod core;
mod doubts;
mod layers;
mod phrases;
mod reusable;
mod sentences;
mod statements;
mod words;

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

pub use advice::vocabulary;
pub(super) use advice::{closest, for_habit};

use super::syntax::{Definition, Statement};
use super::tree::{Declaration, Expr, Kind, Rule, Type};
use super::{Mistake, RuleFile, RuleFiles, Rules, Span, grammar};

const MOST_FILES: usize = 64;
const MOST_BYTES: usize = 1_000_000;
/// In one statement, with its definitions put in place.
const MOST_WORDS: usize = 4000;
const MOST_WORDS_IN_ALL: usize = 200_000;
const DEEPEST: usize = 150;
const DEEPEST_LIST: usize = 8;
const TOO_LONG: &str = "this is too long or too deep, with its definitions put in";

/// What the rules are added to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Host {
    /// Nothing: the files state the whole problem.
    Puzzle,
    /// A board with a symbol on each cell.
    Layout,
    /// A board of bare cells.
    Shape,
}

/// A definition, which may be parsed only when it is first used.
type Defined = Arc<LazyLock<Definition, Box<dyn FnOnce() -> Definition + Send>>>;

/// Each with its word. To parse them all would take longer than a small puzzle does.
static PRELUDE: LazyLock<Vec<(&str, Defined)>> = LazyLock::new(|| {
    let definition = |text: &'static str| {
        let parse = move || {
            let file = RuleFile { name: "prelude".into(), text: format!("define {text}") };
            match grammar::statements(&file).expect("the prelude is tested").pop() {
                Some(Statement::Define(definition)) => definition,
                _ => unreachable!("the prelude has only definitions"),
            }
        };
        (text.split([' ', '(']).next().unwrap_or(text), defined(parse))
    };
    include_str!("prelude.rules").split("\ndefine ").skip(1).map(definition).collect()
});

fn defined(definition: impl FnOnce() -> Definition + Send + 'static) -> Defined {
    Arc::new(LazyLock::new(Box::new(definition)))
}

#[derive(Clone)]
struct Typed {
    expr: Expr,
    ty: Type,
}

#[derive(Clone)]
enum Meaning {
    Definition(Defined),
    Layer(usize),
    Drawn(usize),
}

/// A name for a member of a list, or for an argument.
struct Local {
    /// In the plural, since `every cell` and `cells where` both give the name `cell`.
    plural: String,
    value: Typed,
}

struct Reader {
    rules: Rules,
    /// The prelude's words, then those of the files.
    words: Vec<(String, Meaning)>,
    /// How many of them the definition that is being read can see.
    visible: usize,
    locals: Vec<Local>,
    depth: usize,
    words_read: usize,
    words_before_statement: usize,
    /// A statement that has both could tell the first symbol from the second without naming it.
    lists_symbols: bool,
    uses_order: bool,
}

impl Rules {
    /// `measure` is a number in the rule language, which may use the files' words.
    pub fn read(
        files: &RuleFiles,
        host: Host,
        measure: Option<&RuleFile>,
    ) -> Result<Rules, Mistake> {
        let unnamed = RuleFile { name: "the rules".into(), text: String::new() };
        let last = files.0.last().or(measure).unwrap_or(&unnamed);
        let span = Span { file: Arc::new(last.clone()), bytes: 0..0 };
        if files.0.len() > MOST_FILES {
            return Err(span.mistake(format!("there are more than {MOST_FILES} rule files")));
        } else if files.0.iter().map(|file| file.text.len()).sum::<usize>() > MOST_BYTES {
            return Err(span.mistake("the rule files have more than 1,000,000 bytes in all"));
        }
        let mut statements = Vec::new();
        for (number, file) in files.0.iter().enumerate() {
            for statement in grammar::statements(file)? {
                if let Statement::Include(name) = &statement
                    && !files.0[..number].iter().any(|earlier| earlier.name == name.text)
                {
                    return Err(name.span.mistake("the file that this includes is missing"));
                }
                statements.push(statement);
            }
        }
        // The word `pieces` means all of them, wherever they are drawn.
        statements.sort_by_key(|statement| !matches!(statement, Statement::Piece { .. }));

        let mut reader = Reader::new(host, span);
        for statement in statements {
            reader.begin();
            reader.statement(statement)?;
        }
        reader.add_rules_of_pieces()?;
        if let Some(measure) = measure {
            let syntax = grammar::measure(measure)?;
            reader.begin();
            let body = reader.read_as(&syntax, &Type::Number)?;
            reader.rules.measure =
                Some(Rule { name: "the measure".into(), span: syntax.span, body });
        }
        reader.begin();
        Ok(reader.rules)
    }
}

impl Reader {
    fn new(host: Host, span: Span) -> Self {
        let rules = Rules {
            host,
            title: None,
            notes: Vec::new(),
            rules: Vec::new(),
            layers: Vec::new(),
            measure: None,
            named_symbols: Some(BTreeSet::new()),
            span: span.clone(),
            requirements: Vec::new(),
            lattice: None,
            outline: None,
            pictures: Vec::new(),
            slots: 0,
        };
        let word =
            |(word, it): &(&str, Defined)| (String::from(*word), Meaning::Definition(it.clone()));
        let mut reader = Reader {
            rules,
            words: PRELUDE.iter().map(word).collect(),
            visible: 0,
            locals: Vec::new(),
            depth: 0,
            words_read: 0,
            words_before_statement: 0,
            lists_symbols: false,
            uses_order: false,
        };
        if host == Host::Layout {
            reader.words.push(("symbol".into(), Meaning::Layer(0)));
            reader.rules.layers.push(Declaration::new("symbol", span, Kind::Symbols, Type::Symbol));
        }
        reader
    }

    /// Ends one statement and begins the next.
    fn begin(&mut self) {
        if self.lists_symbols && self.uses_order {
            self.rules.named_symbols = None;
        }
        (self.lists_symbols, self.uses_order) = (false, false);
        (self.visible, self.words_before_statement) = (self.words.len(), self.words_read);
    }

    /// Reads one level further in, within the limits.
    fn nested<T>(
        &mut self,
        span: &Span,
        read: impl FnOnce(&mut Self) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        self.words_read += 1;
        if self.depth == DEEPEST
            || self.words_read - self.words_before_statement > MOST_WORDS
            || self.words_read > MOST_WORDS_IN_ALL
        {
            return Err(span.mistake(TOO_LONG));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }
}

#[cfg(test)]
#[test]
fn each_definition_of_the_prelude_is_parsed_under_its_own_word() {
    let file = RuleFile { name: "prelude".into(), text: include_str!("prelude.rules").into() };
    assert_eq!(grammar::statements(&file).unwrap().len(), PRELUDE.len());
    for (word, definition) in PRELUDE.iter() {
        assert_eq!(*word, definition.name.text);
    }
}
