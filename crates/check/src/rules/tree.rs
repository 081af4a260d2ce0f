//! Rules with their words looked up and their types checked. This is all that they mean.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::geometry::Word;
use super::syntax::{Name, Picture};
use super::{Host, Span, Thing, number_list};
use crate::grid::{Lattice, Size};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Type {
    Truth,
    Number,
    Symbol,
    Cell,
    Edge,
    Corner,
    Direction,
    Shape,
    List(Arc<Type>),
}

impl Type {
    pub fn list(self) -> Type {
        Type::List(Arc::new(self))
    }

    /// Whether it lies somewhere on the board.
    pub fn is_place(&self) -> bool {
        match self {
            Type::List(member) => member.is_place(),
            other => matches!(other, Type::Cell | Type::Edge | Type::Corner),
        }
    }

    /// How many lists lie one inside the other.
    pub(super) fn depth(&self) -> usize {
        if let Type::List(member) = self { 1 + member.depth() } else { 0 }
    }

    fn noun(&self, plural: &str) -> String {
        match self {
            Type::Truth => format!("statement{plural}"),
            Type::List(member) => format!("list{plural} of {}", member.noun("s")),
            other => format!("{other:?}{plural}").to_lowercase(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", if *self == Type::Edge { "an" } else { "a" }, self.noun(""))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Goes with the remainder, and gives 0 for a division by 0.
    Divide,
    /// Is never negative, and is 0 for a division by 0.
    Remainder,
}

/// Where the value of a name is kept while an expression is worked out.
pub type Slot = usize;
pub type Expr = Arc<Expression>;

/// A list, and what is worked out for each member while that is in the slot.
#[derive(Debug)]
pub struct Over {
    pub slot: Slot,
    pub list: Expr,
    pub body: Expr,
}

/// A list that stays the same while the board and these names do. It has a slot to be kept in.
#[derive(Debug)]
pub struct Reusable {
    pub slot: Slot,
    pub names: Vec<Slot>,
    pub list: Expr,
}

#[derive(Debug)]
pub enum Expression {
    Constant(Thing),
    Name(Slot),
    /// A value that a frame does not settle for the shape in it. Nothing is ever known of it.
    Undecided,
    /// The second, while the first is in the slot.
    Let(Slot, Expr, Expr),
    Reusable(Reusable),
    /// A word that depends only on the board's cells and on its arguments.
    Geometry(&'static Word, Vec<Expr>),

    /// The value that a layer has at a place, or the layer's `nothing` if it has none there.
    Value(usize, Expr),
    HasValue(usize, Expr),
    /// The cell has a clue of any layer, which may be a `?`.
    HasClue(Expr),
    /// The values that a layer can take.
    Values(usize),
    /// The places of a layer: all, or those that have the cell.
    Places(usize, Option<Expr>),
    /// The cells of a shape that is drawn in the file.
    Drawn(usize),

    Not(Expr),
    All(Vec<Expr>),
    If(Expr, Expr, Expr),
    /// Of two values that are not lists.
    Equal(Expr, Expr),
    AtMost(Expr, Expr),
    Arithmetic(Expr, Operator, Expr),

    List(Vec<Expr>),
    /// The lists one after the other.
    Joined(Vec<Expr>),
    Reversed(Expr),
    /// The member of a list with this number, counting from 1, or else the thing.
    Item(Expr, Expr, Thing),
    /// The list has a member that equals the second, which is no list.
    Contains(Expr, Expr),
    /// Those of the cells that are in one of the lists.
    Union(Expr, Expr),
    Every(Over),
    Filter(Over),
    /// The members before the first one for which the body holds.
    Until(Over),
    Map(Over),
    Count(Expr),
    Sum(Expr),
    /// No two members are equal. They are not lists.
    Different(Expr),

    /// The members hang together, as `network.rs` has it. An empty list does.
    Connected(Expr),
    /// They are connected and not empty, and each is joined to exactly one other at each end.
    Loop(Expr),
    /// The members of the list that hang together with the place, which is one of them. An
    /// area is a group of lists of cells, cut down to the cells that stand alone in a list.
    Group {
        place: Expr,
        list: Expr,
        is_area: bool,
    },
    /// The groups, in the order of their first members. Where they are only asked whether all or
    /// some have a property, one `may_repeat`.
    Groups {
        list: Expr,
        may_repeat: bool,
        is_area: bool,
    },
}

impl Expression {
    /// The expressions right inside this one.
    pub fn parts(&self) -> Vec<&Expr> {
        use Expression::*;
        match self {
            Reusable(it) => vec![&it.list],
            Let(_, value, body) => vec![value, body],
            Every(over) | Filter(over) | Until(over) | Map(over) => vec![&over.list, &over.body],
            Constant(_) | Name(_) | Undecided | Values(_) | Drawn(_) | Places(_, None) => {
                Vec::new()
            }
            Value(_, a)
            | HasValue(_, a)
            | HasClue(a)
            | Places(_, Some(a))
            | Not(a)
            | Reversed(a)
            | Count(a)
            | Sum(a)
            | Different(a)
            | Connected(a)
            | Loop(a)
            | Groups { list: a, .. } => vec![a],
            Equal(a, b)
            | AtMost(a, b)
            | Arithmetic(a, _, b)
            | Item(a, b, _)
            | Contains(a, b)
            | Union(a, b)
            | Group { place: a, list: b, .. } => vec![a, b],
            If(a, b, c) => vec![a, b, c],
            Geometry(_, all) | All(all) | List(all) | Joined(all) => all.iter().collect(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Rule {
    pub name: String,
    pub span: Span,
    pub body: Expr,
}

impl Rule {
    /// Whether it reads no layer.
    pub fn is_about_shape(&self) -> bool {
        use Expression::*;
        !self.has(|it| matches!(it, Value(..) | HasValue(..) | HasClue(_) | Values(_) | Places(..)))
    }

    /// Whether any part of it is of this sort.
    pub fn has(&self, is_wanted: impl Fn(&Expression) -> bool) -> bool {
        let (mut waiting, mut seen) = (vec![&self.body], BTreeSet::new());
        while let Some(expr) = waiting.pop() {
            if is_wanted(expr) {
                return true;
            } else if seen.insert(Arc::as_ptr(expr)) {
                waiting.extend(expr.parts());
            }
        }
        false
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Turning {
    Fixed,
    Turned,
    TurnedAndMirrored,
}

/// What a layer is. A layer gives a value to each of some places.
#[derive(Debug, Clone)]
pub enum Kind {
    Unknown,
    /// It has a value only where one is given. With a list of values, a repair may change it.
    Clue,
    /// Its places are the regions, each with the value 1.
    Regions,
    /// Its places are where the piece fits, and have the value 1 where it lies.
    Piece {
        picture: usize,
        turning: Turning,
        times: Option<usize>,
    },
    /// The symbols of a layout.
    Symbols,
}

#[derive(Debug, Clone)]
pub struct Declaration {
    pub name: String,
    pub span: Span,
    pub kind: Kind,
    pub value_type: Type,
    pub place_type: Type,
    pub values: Option<Expr>,
    /// Without it they are the cells, or follow from the kind.
    pub places: Option<Expr>,
    /// It has one place, which is the list of all cells.
    pub is_on_board: bool,
    /// The field of that place, unless one is given.
    pub(super) usual: Option<Name>,
    pub(super) given: Option<Picture>,
    /// How it is to be drawn, which is nothing to the checker.
    pub mark: Option<(String, Span)>,
}

impl Declaration {
    pub(super) fn new(name: &str, span: Span, kind: Kind, value_type: Type) -> Self {
        let (values, places, given, mark) = (None, None, None, None);
        let (name, place_type) = (name.into(), Type::Cell);
        let (is_on_board, usual) = (false, None);
        Declaration {
            name,
            span,
            kind,
            value_type,
            place_type,
            values,
            places,
            is_on_board,
            usual,
            given,
            mark,
        }
    }

    /// A value as a `given` picture has it, such as `x`, `7`, `W` or `1,1,3`.
    pub fn field(&self, value: i64) -> String {
        match self.value_type {
            Type::Truth => if value == 0 { "o" } else { "x" }.into(),
            Type::Symbol => {
                u32::try_from(value).ok().and_then(char::from_u32).into_iter().collect()
            }
            Type::List(_) => number_list::written(value),
            _ => value.to_string(),
        }
    }

    /// Whether a file has a picture of it.
    pub fn is_given(&self) -> bool {
        self.given.is_some()
    }

    pub fn piece_name(&self) -> Option<char> {
        self.name.chars().next().filter(|_| matches!(self.kind, Kind::Piece { .. }))
    }
}

#[derive(Debug, Clone)]
pub(super) enum Outline {
    Rectangle(Size, Span),
    Picture(Picture),
}

/// Something that a genre tells its readers or its generator. It is nothing to the checker.
#[derive(Debug, Clone)]
pub struct Note {
    pub topic: String,
    pub text: String,
    pub span: Span,
}

/// Everything that some rule files say.
#[derive(Debug, Clone)]
pub struct Rules {
    pub host: Host,
    pub title: Option<String>,
    pub notes: Vec<Note>,
    pub rules: Vec<Rule>,
    pub layers: Vec<Declaration>,
    /// The number that is to be made small or large.
    pub measure: Option<Rule>,
    /// The symbols that the rules can tell from the others, or `None` if they may tell any.
    /// Renaming the rest among themselves changes no rule's truth and no measure.
    pub named_symbols: Option<BTreeSet<char>>,
    /// For messages about the files as a whole.
    pub(super) span: Span,
    pub(super) requirements: Vec<Rule>,
    pub(super) lattice: Option<(Lattice, Span)>,
    pub(super) outline: Option<Outline>,
    pub(super) pictures: Vec<Picture>,
    pub(super) slots: usize,
}

impl Rules {
    /// The last note on this topic.
    pub fn note(&self, topic: &str) -> Option<&Note> {
        self.notes.iter().rfind(|note| note.topic == topic)
    }

    /// Such as `the rules "a" and "b"`, for the rules with these numbers. A long list is cut.
    pub fn in_words(&self, numbers: &[usize]) -> String {
        const MOST_NAMED: usize = 6;
        let rules = numbers.iter().filter_map(|&number| self.rules.get(number));
        let mut names: Vec<String> = rules.map(|rule| format!("\"{}\"", rule.name)).collect();
        if names.len() > MOST_NAMED {
            let others = names.split_off(MOST_NAMED - 1).len();
            names.push(format!("{others} more"));
        }
        match names.len() {
            0 => "no rule".into(),
            1 => format!("the rule {}", names[0]),
            _ => format!("the rules {}", crate::words::listed(names)),
        }
    }

    /// Just the rules that read no layer, and so speak of the board's cells alone.
    pub fn about_shape(&self) -> Rules {
        let rules = self.rules.iter().filter(|rule| rule.is_about_shape()).cloned().collect();
        Rules { host: Host::Shape, rules, layers: Vec::new(), measure: None, ..self.clone() }
    }

    /// The same rules and a last one: that the measure is less, or else more, than this.
    pub fn beating(&self, value: i64, is_less: bool) -> Rules {
        let mut rules = self.clone();
        if let Some(Rule { span, body: measure, .. }) = self.measure.clone() {
            let bound = Arc::new(Expression::Constant(Thing::Number(value)));
            let (low, high) = if is_less { (bound, measure) } else { (measure, bound) };
            let body = Arc::new(Expression::Not(Arc::new(Expression::AtMost(low, high))));
            let name =
                format!("the measure is {} than {value}", if is_less { "less" } else { "more" });
            rules.rules.push(Rule { name, span, body });
        }
        rules
    }
}
