//! Clues that are not simply those of the files: open ones, which are variables, and edited ones.
//!
//! Once its open clues all have values, an instance means just what the one with those clues does.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::instance::Entry;
use super::picture::Field;
use super::tree::{Expr, Expression, Kind, Over, Rule, Type};
use super::{Instance, LARGEST_NUMBER, Layer, Partial, RuleError, Thing, Variable, number_list};
use crate::limits::Limits;

/// The value of an open clue where there is no clue.
pub const ABSENT: i64 = -LARGEST_NUMBER - 1;
/// The value of an open clue that is a `?`.
pub const HIDDEN: i64 = -LARGEST_NUMBER - 2;

/// What a puzzle's clues are.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Clues {
    Fixed,
    /// Each one that is given a value is a variable, if it is declared with a list of values.
    /// It may become absent.
    Changeable,
    /// Each place of the offered layers is a variable, and is given the value that the files show.
    Open(Vec<Offer>),
    /// As with `Fixed`, once these are written into the files' pictures. They go by layer and
    /// place, since an edit may change which places a later layer has, and so their numbers.
    Edited(BTreeMap<(usize, Thing), i64>),
}

/// What the clues of a layer may be, besides absent or like one that the files give.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Offer {
    pub layer: usize,
    /// Those that are not in the layer's list are left out.
    pub values: Vec<i64>,
    pub may_hide: bool,
}

/// A clue or a given value, in the place of what the files have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    pub layer: usize,
    /// The number of the place in its layer, from 0.
    pub place: usize,
    /// It may be [`ABSENT`], or for a clue [`HIDDEN`].
    pub value: i64,
}

impl Field {
    pub(super) fn of(value: i64) -> Field {
        match value {
            ABSENT => Field::Empty,
            HIDDEN => Field::Hidden,
            _ => Field::Value(value),
        }
    }

    pub(super) fn value(self) -> i64 {
        match self {
            Field::Empty => ABSENT,
            Field::Hidden => HIDDEN,
            Field::Value(value) => value,
        }
    }
}

impl Offer {
    /// The values of each variable of the layer. The first is [`ABSENT`].
    pub(super) fn among(&self, listed: &[i64], given: &[Field]) -> Vec<i64> {
        let offered = listed.iter().copied().filter(|value| self.values.contains(value));
        let special = [ABSENT].into_iter().chain(self.may_hide.then_some(HIDDEN));
        special.chain(offered).chain(given.iter().map(|field| field.value())).unique().collect()
    }
}

impl Layer {
    /// What the rules read where an open clue has this value.
    pub(super) fn shown(&self, value: i64) -> i64 {
        if [ABSENT, HIDDEN].contains(&value) { self.nothing } else { value }
    }
}

impl Instance {
    /// Whether the layer has a value at the place, if the board settles that.
    pub(super) fn has_value_on(
        &self,
        layer: usize,
        place: &Thing,
        board: &Partial,
    ) -> Option<bool> {
        match self.entry(layer, place) {
            Some(Entry::Open(variable)) => Some(![ABSENT, HIDDEN].contains(&board[variable]?)),
            entry => Some(entry.is_some()),
        }
    }

    /// Whether the cell has a clue of any layer, if the board settles that.
    pub(super) fn has_clue_on(&self, cell: &Thing, board: &Partial) -> Option<bool> {
        let open = || self.open_clues(cell).map(|variable| board[variable]);
        let has_clue = self.has_clue(cell) || open().flatten().any(|value| value != ABSENT);
        (has_clue || open().all(|value| value.is_some())).then_some(has_clue)
    }

    /// An offer of all its values, for each layer of clues that has a list of them.
    pub fn offers(&self, may_hide: bool) -> Vec<Offer> {
        let has_list = |&layer: &usize| {
            matches!(self.rules.layers[layer].kind, Kind::Clue) && self.can_add_to(layer)
        };
        let offer = |layer: usize| Offer {
            layer,
            values: self.layers[layer].listed.clone(),
            // Among lists of numbers, a `?` is a value like the others.
            may_hide: may_hide && !matches!(self.rules.layers[layer].value_type, Type::List(_)),
        };
        (0..self.layers.len()).filter(has_list).map(offer).collect()
    }

    pub fn is_open_clue(&self, variable: usize) -> bool {
        self.layers[self.variables[variable].layer].is_open
    }

    /// The edit that gives this value to an open clue or to an unknown.
    pub fn edit(&self, variable: usize, value: i64) -> Edit {
        let Variable { layer, ref place } = self.variables[variable];
        let (places, variables) = (&self.layers[layer].places, &self.layers[layer].variables);
        // Of changeable clues, only some places are variables.
        let first = variable - variables.start;
        let skipped = places[first..].iter().take_while(|it| it.as_place() != *place).count();
        Edit { layer, place: first + skipped, value }
    }

    /// The edits that turn the files' clues into the open clues on this board.
    pub fn edits(&self, board: &Partial) -> Vec<Edit> {
        let differs = |&it: &usize| self.is_open_clue(it) && board[it] != self.given[it];
        (0..board.len()).filter(differs).filter_map(|it| Some(self.edit(it, board[it]?))).collect()
    }

    /// A board of another instance of the same files, as a board of this one. An open clue that
    /// is fixed there has that value, and an unknown that has no place there has nothing.
    pub fn carried(&self, other: &Instance, board: &Partial) -> Vec<Option<i64>> {
        let value = |it: &Variable| match other.variable_at(it.layer, &it.place) {
            Some(variable) => board[variable],
            None if self.layers[it.layer].is_open => {
                let clue = other.layers[it.layer].fixed.get(&it.place);
                Some(clue.map_or(ABSENT, |value| value.unwrap_or(HIDDEN)))
            }
            None => Some(self.layers[it.layer].nothing),
        };
        self.variables.iter().map(value).collect()
    }

    /// The same, if nothing is lost on the way and each value is one that its variable can have.
    pub fn same_board(&self, other: &Instance, board: &Partial) -> Option<Vec<Option<i64>>> {
        let here = self.carried(other, board);
        let fits = |it: usize| here[it].is_some_and(|value| self.values_of(it).contains(&value));
        (other.carried(self, &here) == board && (0..here.len()).all(fits)).then_some(here)
    }

    /// The puzzle of the same files, with just these edits. They must be of places that exist here.
    pub fn edited(&self, edits: &[Edit], limits: &Limits) -> Result<Instance, RuleError> {
        let values = edits.iter().map(|edit| ((edit.layer, self.place_of(edit)), edit.value));
        Instance::with_clues(self.stated.clone(), Clues::Edited(values.collect()), limits)
    }

    /// Each once.
    pub fn places_of_edits(&self, edits: &[Edit]) -> BTreeSet<Thing> {
        edits.iter().map(|edit| self.place_of(edit)).collect()
    }

    fn place_of(&self, edit: &Edit) -> Thing {
        self.layers[edit.layer].places[edit.place].as_place()
    }

    /// Whether it is an unknown, or a clue with a list of values that is not on the whole board.
    pub fn can_add_to(&self, layer: usize) -> bool {
        self.rules.layers.get(layer).is_some_and(|declared| match declared.kind {
            Kind::Clue => declared.values.is_some() && !declared.is_on_board,
            _ => matches!(declared.kind, Kind::Unknown),
        })
    }

    /// What the puzzle shows at the place with this number: a value, [`ABSENT`] or [`HIDDEN`].
    pub fn given_at(&self, layer: usize, place: usize) -> i64 {
        let place = self.layers[layer].places[place].as_place();
        match self.variable_at(layer, &place) {
            Some(variable) => self.given[variable].unwrap_or(ABSENT),
            None => self.layers[layer].fixed.get(&place).map_or(ABSENT, |it| it.unwrap_or(HIDDEN)),
        }
    }

    /// The values that tell more than the puzzle does at this place, and contradict nothing there.
    pub fn values_to_add(&self, layer: usize, place: usize) -> Vec<i64> {
        let mut values = self.layers[layer].listed.clone();
        let given = (place < self.layers[layer].places.len()).then(|| self.given_at(layer, place));
        match (given, &self.rules.layers[layer].value_type) {
            (Some(ABSENT | HIDDEN), _) => {}
            (Some(list), Type::List(_)) => values.retain(|&it| number_list::reveals(it, list)),
            _ => values.clear(),
        }
        values
    }

    /// For a yes or no whose places are those of a list `where` open clues allow it: that list,
    /// once a rule for each condition is added, which says no wherever the condition fails.
    pub(super) fn without_conditions(&mut self, mut places: Expr) -> Expr {
        let (layer, mut conditions) = (self.layers.len(), Vec::new());
        loop {
            places = match &*places {
                Expression::Reusable(it) => it.list.clone(),
                Expression::Filter(over) => {
                    conditions.push((over.slot, over.body.clone()));
                    over.list.clone()
                }
                _ => break,
            };
        }
        let rules = Arc::make_mut(&mut self.rules);
        for (slot, condition) in conditions {
            let value = Arc::new(Expression::Value(layer, Arc::new(Expression::Name(slot))));
            let constant = |thing| Arc::new(Expression::Constant(thing));
            let is_yes = Arc::new(Expression::Equal(value, constant(Thing::Number(1))));
            let body = Arc::new(Expression::If(is_yes, condition, constant(Thing::Truth(true))));
            let body = Arc::new(Expression::Every(Over { slot, list: places.clone(), body }));
            let declared = &rules.layers[layer];
            let name = format!("`{}` keeps to its places", declared.name);
            rules.rules.push(Rule { name, span: declared.span.clone(), body });
        }
        places
    }
}
