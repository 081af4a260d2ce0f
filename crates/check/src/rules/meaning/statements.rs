//! What each statement of a file adds to the rules.

use std::sync::Arc;

use super::build::{all_cells, compared, every, number, truth};
use super::phrases::Role;
use super::{Host, Meaning, PRELUDE, Reader};
use crate::grid::{BLANK, GAP, Size};
use crate::rules::files::VERSION;
use crate::rules::syntax::{
    Comparison, Definition, Name, Picture, Placing, Statement, Syntax, is_letter,
};
use crate::rules::tree::{Declaration, Expr, Expression, Kind, Note, Outline, Rule, Type};
use crate::rules::{Mistake, Span};
use crate::words::counted;

const MOST_RULES: usize = 500;
const MOST_WORDS_DEFINED: usize = 1000;
const MOST_LAYERS: usize = 100;

impl Reader {
    pub(super) fn statement(&mut self, statement: Statement) -> Result<(), Mistake> {
        match statement {
            Statement::Version(VERSION, _) | Statement::Include(_) => {}
            Statement::Version(other, span) => {
                let cause = format!("this file is of version {other}, and only {VERSION} is known");
                return Err(span.mistake(cause).advising("a later gridproof may read it"));
            }
            Statement::Title(title) => self.rules.title = Some(title.text),
            Statement::Lattice(name) => {
                let lattice = name.text.parse().map_err(|cause: &str| name.span.mistake(cause))?;
                if self.rules.lattice.as_ref().is_some_and(|(other, _)| *other != lattice) {
                    return Err(name.span.mistake("an earlier line names another lattice"));
                }
                self.rules.lattice = Some((lattice, name.span));
            }
            Statement::Rectangle { width, height, span } => {
                let size = Size { height: height as usize, width: width as usize };
                self.set_outline(Outline::Rectangle(size, span.clone()), &span)?;
            }
            Statement::Board(picture) => {
                self.set_outline(Outline::Picture(picture.clone()), &picture.span)?;
            }
            Statement::Shape(name, picture) => {
                self.add_word(&name, Meaning::Drawn(self.rules.pictures.len()))?;
                self.rules.pictures.push(picture);
            }
            Statement::Piece { name, times, turning, picture } => {
                let times = times.map(|times| times as usize);
                self.add_piece(
                    &name,
                    Kind::Piece { picture: self.rules.pictures.len(), turning, times },
                )?;
                self.rules.pictures.push(picture);
            }
            Statement::Layer { is_clue, name, values, places } => {
                self.declare(is_clue, &name, values.as_ref(), places)?;
            }
            Statement::Regions(name, given) => {
                let mut layer =
                    Declaration::new(&name.text, name.span.clone(), Kind::Regions, Type::Truth);
                layer.given = given;
                self.add_layer(&name, layer)?;
            }
            Statement::UsualRegions(name, areas) => {
                let mut layer =
                    Declaration::new(&name.text, name.span.clone(), Kind::Regions, Type::Truth);
                layer.places = Some(self.read_as(&areas, &Type::Cell.list().list())?);
                self.add_layer(&name, layer)?;
            }
            Statement::Note { topic, text } => {
                self.rules.notes.push(Note { topic: topic.text, text: text.text, span: text.span });
            }
            Statement::Given(name, picture) => self.give(&name, picture)?,
            Statement::Draw { layer, mark } => {
                self.layer_named(&layer)?.mark = Some((mark.text, mark.span));
            }
            Statement::Define(definition) => self.define(definition)?,
            Statement::Rule(name, body) => {
                let body = self.read_as(&body, &Type::Truth)?;
                self.add_rule(name.text, name.span, body)?;
            }
            Statement::Require(Name { text: name, span }, body) => {
                self.require_own_problem("`require`", &span)?;
                if self.rules.requirements.len() == MOST_RULES {
                    return Err(span.mistake(format!("there are more than {MOST_RULES} of these")));
                }
                let body = self.read_as(&body, &Type::Truth)?;
                self.rules.requirements.push(Rule { name, span, body });
            }
        }
        Ok(())
    }

    fn require_own_problem(&self, what: &str, span: &Span) -> Result<(), Mistake> {
        if self.rules.host == Host::Puzzle {
            return Ok(());
        }
        let mistake = span.mistake(format!("rules that are added to a command cannot have {what}"));
        Err(mistake.advising(
            "this file states a problem of its own, which `gridproof puzzle find` solves",
        ))
    }

    fn set_outline(&mut self, outline: Outline, span: &Span) -> Result<(), Mistake> {
        self.require_own_problem("a board", span)?;
        match self.rules.outline.replace(outline) {
            Some(_) => Err(span.mistake("there is a board already")),
            None => Ok(()),
        }
    }

    fn add_rule(&mut self, name: String, span: Span, body: Expr) -> Result<(), Mistake> {
        if self.rules.rules.iter().any(|rule| rule.name == name) {
            return Err(span.mistake("an earlier rule has this name"));
        } else if self.rules.rules.len() == MOST_RULES {
            return Err(span.mistake(format!("there are more than {MOST_RULES} rules")));
        }
        self.rules.rules.push(Rule { name, span, body });
        Ok(())
    }

    /// A later file may give a word a new meaning, so that files need not know of each other.
    fn add_word(&mut self, name: &Name, meaning: Meaning) -> Result<(), Mistake> {
        if is_letter(&name.text) {
            return Err(name.span.mistake("a single letter can only name a member of a list"));
        } else if self.words.len() - PRELUDE.len() == MOST_WORDS_DEFINED {
            return Err(name
                .span
                .mistake(format!("there are more than {MOST_WORDS_DEFINED} words")));
        }
        for (_, earlier) in self.words.iter().filter(|(word, _)| *word == name.text) {
            let is_taken = match (earlier, &meaning) {
                (Meaning::Definition(earlier), Meaning::Definition(later)) => {
                    Arc::ptr_eq(&earlier.name.span.file, &name.span.file)
                        && earlier.parameters.len() == later.parameters.len()
                }
                (Meaning::Definition(earlier), _) => {
                    Arc::ptr_eq(&earlier.name.span.file, &name.span.file)
                }
                (Meaning::Drawn(earlier), _) => {
                    Arc::ptr_eq(&self.rules.pictures[*earlier].span.file, &name.span.file)
                }
                (Meaning::Layer(_), _) => true,
            };
            if is_taken {
                return Err(name.span.mistake(format!("`{}` has a meaning already", name.text)));
            }
        }
        self.words.push((name.text.clone(), meaning));
        Ok(())
    }

    fn define(&mut self, definition: Definition) -> Result<(), Mistake> {
        // With parameters it has a type only where it is used.
        if definition.parameters.is_empty() {
            self.read(&definition.body)?;
        }
        self.add_word(&definition.name.clone(), Meaning::Definition(super::defined(|| definition)))
    }

    fn push_layer(&mut self, layer: Declaration) -> Result<(), Mistake> {
        if self.rules.layers.len() == MOST_LAYERS {
            let cause = format!("there are more than {MOST_LAYERS} unknowns, clues and pieces");
            return Err(layer.span.mistake(cause));
        }
        self.rules.layers.push(layer);
        Ok(())
    }

    fn add_layer(&mut self, name: &Name, layer: Declaration) -> Result<(), Mistake> {
        self.add_word(name, Meaning::Layer(self.rules.layers.len()))?;
        self.push_layer(layer)
    }

    fn add_piece(&mut self, name: &Name, kind: Kind) -> Result<(), Mistake> {
        self.require_own_problem("pieces", &name.span)?;
        let is_symbol = |mark: char| mark != GAP && mark != BLANK && !mark.is_whitespace();
        if name.text.chars().count() != 1 || !name.text.chars().all(is_symbol) {
            return Err(name.span.mistake("a piece's name is one character, other than . and #"));
        } else if self.rules.layers.iter().any(|layer| layer.name == name.text) {
            return Err(name.span.mistake("an earlier piece has this name"));
        }
        let mut layer = Declaration::new(&name.text, name.span.clone(), kind, Type::Truth);
        layer.place_type = Type::Cell.list();
        self.push_layer(layer)
    }

    fn declare(
        &mut self,
        is_clue: bool,
        name: &Name,
        values: Option<&Syntax>,
        places: Option<Placing>,
    ) -> Result<(), Mistake> {
        if !is_clue {
            self.require_own_problem("unknowns", &name.span)?;
        }
        let (kind, ty) =
            if is_clue { (Kind::Clue, Type::Number) } else { (Kind::Unknown, Type::Truth) };
        let mut layer = Declaration::new(&name.text, name.span.clone(), kind, ty);
        if let Some(values) = values {
            let list = self.read(values)?;
            layer.value_type = list.member_type(&values.span)?;
            let has_lists = is_clue && layer.value_type == Type::Number.list();
            if !has_lists && !matches!(layer.value_type, Type::Number | Type::Symbol) {
                let advice = "write `from 1 to 9` or `from [\"A\", \"B\"]`";
                return Err(values.span.mistake("values are numbers or symbols").advising(advice));
            }
            layer.values = Some(list.expr);
        }
        if let Some(Placing::Board(usual)) = places {
            if let Some(field) = usual.as_ref().filter(|_| !is_clue) {
                return Err(field.span.mistake("only a clue can have a value unless given"));
            }
            (layer.is_on_board, layer.usual, layer.place_type) = (true, usual, Type::Cell.list());
            layer.places = Some(Arc::new(Expression::List(vec![all_cells().expr])));
        } else if let Some(Placing::Every(chain)) = &places {
            let list = self.phrase(chain, Role::Counted, None)?.value;
            layer.place_type = list.member_type(&chain.span)?;
            if !layer.place_type.is_place() {
                return Err(chain
                    .span
                    .mistake(format!("{} is no place on the board", layer.place_type)));
            }
            layer.places = Some(list.expr);
        }
        if is_clue && layer.value_type == Type::Symbol {
            // Its picture names symbols too.
            self.rules.named_symbols = None;
        }
        self.add_layer(name, layer)
    }

    fn layer_named(&mut self, name: &Name) -> Result<&mut Declaration, Mistake> {
        let is_it = |layer: &Declaration| {
            layer.piece_name().is_none()
                && (layer.name == name.text || super::words::plural_of(&layer.name) == name.text)
        };
        let Some(at) = self.rules.layers.iter().position(is_it) else {
            let known = self.rules.layers.iter().map(|layer| layer.name.as_str());
            let advice = match super::closest(&name.text, known) {
                Some(other) => format!("did you mean `{other}`?"),
                None => "declare it in an earlier line, with `unknown`, `clue` or `regions`".into(),
            };
            return Err(name
                .span
                .mistake(format!("`{}` is not declared", name.text))
                .advising(advice));
        };
        Ok(&mut self.rules.layers[at])
    }

    fn give(&mut self, name: &Name, picture: Picture) -> Result<(), Mistake> {
        let layer = self.layer_named(name)?;
        if matches!(layer.kind, Kind::Symbols) {
            return Err(name.span.mistake("a layout's symbols are given in its board file"));
        }
        match layer.given.replace(picture) {
            Some(_) => Err(name.span.mistake(format!("`{}` is given already", name.text))),
            None => Ok(()),
        }
    }

    /// Pieces do not overlap, and each is laid as often as its line says.
    pub(super) fn add_rules_of_pieces(&mut self) -> Result<(), Mistake> {
        let is_piece = |layer: &&Declaration| layer.piece_name().is_some();
        let pieces: Vec<Declaration> = self.rules.layers.iter().filter(is_piece).cloned().collect();
        let Some(Declaration { span, .. }) = pieces.first() else { return Ok(()) };
        self.begin();
        let count = |list| Arc::new(Expression::Count(list));
        let (over, _) = self.over(&all_cells(), span, |reader, cell| {
            let laid = reader.laid_pieces(Some(&cell), span)?.into_iter().map(|(_, it)| it.expr);
            let laid = count(Arc::new(Expression::Joined(laid.collect())));
            Ok(truth(compared(laid, Comparison::AtMost, number(1))))
        })?;
        self.add_rule("pieces do not overlap".into(), span.clone(), every(over))?;
        for (piece, (_, laid)) in pieces.iter().zip(self.laid_pieces(None, span)?) {
            if let Kind::Piece { times: Some(times), .. } = piece.kind {
                let name = format!("piece {} is laid {}", piece.name, counted(times, "time"));
                let body = compared(count(laid.expr), Comparison::Equal, number(times as i64));
                self.add_rule(name, piece.span.clone(), body)?;
            }
        }
        Ok(())
    }
}
