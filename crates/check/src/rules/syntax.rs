//! Rule files as they are written, before their words are looked up.

use super::Span;
use super::tree::{Operator, Turning};

#[derive(Debug, Clone)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// Rows of fields. A field is one character, unless spaces separate them.
#[derive(Debug, Clone)]
pub struct Picture {
    pub rows: Vec<Vec<Name>>,
    /// Each row as one field, for where no row can have two.
    pub lines: Vec<Name>,
    pub span: Span,
}

#[derive(Debug)]
pub enum Statement {
    Version(i64, Span),
    Title(Name),
    Include(Name),
    Lattice(Name),
    Rectangle {
        width: i64,
        height: i64,
        span: Span,
    },
    Board(Picture),
    Shape(Name, Picture),
    Piece {
        name: Name,
        times: Option<i64>,
        turning: Turning,
        picture: Picture,
    },
    Layer {
        is_clue: bool,
        name: Name,
        values: Option<Syntax>,
        places: Option<Placing>,
    },
    Regions(Name, Option<Picture>),
    /// The regions that there are unless others are given.
    UsualRegions(Name, Syntax),
    Note {
        topic: Name,
        text: Name,
    },
    Given(Name, Picture),
    Draw {
        layer: Name,
        mark: Name,
    },
    Define(Definition),
    Rule(Name, Syntax),
    Require(Name, Syntax),
}

/// What follows `on` where a layer is declared.
#[derive(Debug)]
pub enum Placing {
    Every(Chain),
    /// One value for the whole board, perhaps with what it is unless it is given.
    Board(Option<Name>),
}

#[derive(Debug)]
pub struct Definition {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Syntax,
}

#[derive(Debug, Clone)]
pub struct Syntax {
    pub form: Box<Form>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Form {
    Number(i64),
    Symbol(char),
    List(Vec<Syntax>),
    /// `1 to 9`
    Range(Syntax, Syntax),
    Chain(Chain),
    /// `(size of row for every row)`
    Each(Syntax, Chain),
    Arithmetic(Syntax, Operator, Syntax),
    Not(Syntax),
    And(Vec<Syntax>),
    Or(Vec<Syntax>),
    If(Syntax, Syntax, Option<Syntax>),
    /// `the cell is shaded`, `the cell has 2 neighbours`, `size of row = 3`
    Sentence(Syntax, Predicate),
    /// `every cell is shaded`, or just `at most 2 shaded cells`
    Quantified(Quantifier, Chain, Option<Predicate>),
    /// `for every cell, ...`
    For(Quantifier, Chain, Syntax),
}

/// `count of shaded neighbours of the cell where ...`, with the outermost noun first.
#[derive(Debug, Clone)]
pub struct Chain {
    pub nouns: Vec<Noun>,
    /// What the last noun is `of`, if that is no noun.
    pub base: Option<Syntax>,
    pub conditions: Vec<Condition>,
    pub span: Span,
}

/// `shaded cell c`, `2x2 windows`, `distance(a, b)`
#[derive(Debug, Clone)]
pub struct Noun {
    pub adjectives: Vec<Name>,
    pub word: Name,
    pub letter: Option<Name>,
    pub arguments: Vec<Syntax>,
}

#[derive(Debug, Clone)]
pub enum Condition {
    /// The words in a condition say which noun it belongs to.
    Where {
        is_until: bool,
        test: Syntax,
        words: Vec<String>,
    },
    With(Possession),
}

#[derive(Debug, Clone)]
pub enum Quantifier {
    Every,
    Some,
    No,
    Counted(Comparison, Syntax),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
}

#[derive(Debug, Clone)]
pub enum Predicate {
    Compared(Comparison, Syntax),
    /// `is shaded`, or `is 3`
    Is(Syntax),
    /// `are all shaded`
    All(Name),
    In(Syntax),
    Has(Possession),
    Not(Box<Predicate>),
}

/// What follows `has` or `with`.
#[derive(Debug, Clone)]
pub enum Possession {
    /// `the same symbol`
    Same(Name),
    /// `symbol "A"`
    Value(Name, Syntax),
    /// `2 shaded neighbours`
    Members(Quantifier, Chain),
}

/// A name such as `a` or `x2`, which always stands for a member of a list.
pub fn is_letter(word: &str) -> bool {
    let mut characters = word.chars();
    characters.next().is_some_and(|first| first.is_ascii_lowercase())
        && characters.all(|other| other.is_ascii_digit())
}
