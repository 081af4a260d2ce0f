//! Rules on one board: the places of each layer, the variables, and what is given.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::geometry::copies;
use super::picture::Field;
use super::tree::{Declaration, Expr, Kind, Outline, Type};
use super::{Clues, Evaluator, Mistake, Offer, RuleError, Rules, Span, Thing, number_list};
use crate::grid::{BLANK, Board, Cell, GAP, Lattice};
use crate::limits::Limits;

pub const MOST_CELLS: usize = 4000;
const MOST_VALUES: usize = 1000;
/// Each value of each variable is one.
const MOST_CHOICES: usize = 1_000_000;
/// Each place of each layer is one, and so is each cell of a place that is a list.
const MOST_PLACES: usize = 2_000_000;

/// For each variable its value, if that is known.
pub type Partial = [Option<i64>];

#[derive(Debug, Clone, Copy)]
pub(super) enum Entry {
    Variable(usize),
    Fixed(i64),
    /// A variable that may also be `ABSENT` or `HIDDEN`, and then has no value.
    Open(usize),
}

#[derive(Debug, Clone)]
pub struct Layer {
    pub places: Arc<[Thing]>,
    /// In the order of the file. A yes or no has 0 and 1, and a symbol its character's number.
    pub listed: Vec<i64>,
    /// Those that its variables can have. Only for open clues do they differ from the `listed` ones.
    pub values: Vec<i64>,
    pub is_open: bool,
    pub variables: Range<usize>,
    /// The value where there is none: 0, or the symbol `.`.
    pub nothing: i64,
    /// The clues that no repair may change, and those that hide their values, as `None`.
    pub fixed: BTreeMap<Thing, Option<i64>>,
    entries: FxHashMap<Thing, Entry>,
    places_at: BTreeMap<Cell, Thing>,
}

#[derive(Debug, Clone)]
pub struct Variable {
    pub layer: usize,
    pub place: Thing,
}

#[derive(Debug, Clone)]
pub struct Instance {
    pub rules: Arc<Rules>,
    /// Its cells are blank.
    pub board: Board,
    /// One for each of the rules' declarations.
    pub layers: Vec<Layer>,
    /// Layer by layer, each in the order of its places. A layout's cells come first.
    pub variables: Vec<Variable>,
    /// The values that the files give. A layout's given symbols are not among them.
    pub given: Vec<Option<i64>>,
    /// The cells of each shape and piece that the files draw.
    pub drawn: Vec<Thing>,
    /// The rules as the files have them. Open clues may add some.
    pub(super) stated: Arc<Rules>,
    clues: Clues,
    clued: FxHashSet<Cell>,
}

impl Instance {
    /// The problem that the files state.
    pub fn of_puzzle(rules: Arc<Rules>, limits: &Limits) -> Result<Self, RuleError> {
        Instance::with_clues(rules, Clues::Fixed, limits)
    }

    pub fn with_clues(rules: Arc<Rules>, clues: Clues, limits: &Limits) -> Result<Self, RuleError> {
        let board = own_board(&rules)?;
        Instance::new(rules, &board, &[], clues, limits)
    }

    /// The rules on this board's cells. `symbols` are those of a layout.
    pub fn on(
        rules: Arc<Rules>,
        board: &Board,
        symbols: &[char],
        limits: &Limits,
    ) -> Result<Self, RuleError> {
        Instance::new(rules, board, symbols, Clues::Fixed, limits)
    }

    fn new(
        rules: Arc<Rules>,
        board: &Board,
        symbols: &[char],
        clues: Clues,
        limits: &Limits,
    ) -> Result<Self, RuleError> {
        if let Some((lattice, span)) = rules.lattice.as_ref().filter(|it| it.0 != board.lattice()) {
            let (wanted, has) = (lattice.noun(), board.lattice().noun());
            return Err(span
                .mistake(format!("these rules are for {wanted}s, and the board has {has}s"))
                .into());
        }
        let mut drawn = Vec::new();
        for picture in &rules.pictures {
            drawn.push(Thing::of_cells(picture.as_board(board.lattice())?.cells()));
        }
        let (layers, variables, given, clued) = Default::default();
        let board = board.shape();
        let mut instance = Instance {
            rules: rules.clone(),
            stated: rules.clone(),
            board,
            layers,
            variables,
            given,
            drawn,
            clues,
            clued,
        };
        for declared in &rules.layers {
            instance.add_layer(declared, symbols, limits)?;
        }
        instance.check_requirements(limits)?;
        Ok(instance)
    }

    pub fn values_of(&self, variable: usize) -> &[i64] {
        &self.layers[self.variables[variable].layer].values
    }

    /// The variable of a layer at a place, if it has one there.
    pub fn variable_at(&self, layer: usize, place: &Thing) -> Option<usize> {
        match self.entry(layer, place)? {
            Entry::Variable(variable) | Entry::Open(variable) => Some(variable),
            Entry::Fixed(_) => None,
        }
    }

    /// The values of a layout's variables: its symbols, with nothing for a blank cell.
    pub fn values_on(&self, layout: &Board) -> Vec<Option<i64>> {
        let value = |symbol: char| (symbol != BLANK).then(|| u32::from(symbol).into());
        self.board.cells().map(|cell| value(layout.get(cell))).collect()
    }

    pub(super) fn entry(&self, layer: usize, place: &Thing) -> Option<Entry> {
        let entries = &self.layers[layer].entries;
        // Most lists are in order already.
        if place.is_in_order() { entries.get(place) } else { entries.get(&place.as_place()) }
            .copied()
    }

    /// All the places of a layer, or those that have this cell.
    pub(super) fn places(&self, layer: usize, cell: Option<&Thing>) -> Thing {
        let layer = &self.layers[layer];
        match cell {
            Some(Thing::Cell(cell)) => {
                layer.places_at.get(cell).cloned().unwrap_or_else(|| Thing::list([]))
            }
            _ => Thing::List(layer.places.clone()),
        }
    }

    /// The variables of the open clues on a cell.
    pub(super) fn open_clues(&self, cell: &Thing) -> impl Iterator<Item = usize> {
        let open = self.layers.iter().filter(|layer| layer.is_open);
        open.filter_map(move |layer| match layer.entries.get(cell) {
            Some(&Entry::Open(variable)) => Some(variable),
            _ => None,
        })
    }

    /// Whether the cell has a clue that is not open.
    pub(super) fn has_clue(&self, cell: &Thing) -> bool {
        matches!(cell, Thing::Cell(cell) if self.clued.contains(cell))
    }

    fn add_layer(
        &mut self,
        declared: &Declaration,
        symbols: &[char],
        limits: &Limits,
    ) -> Result<(), RuleError> {
        let places = match self.places_of(declared, limits) {
            Err(error) => self.places_for_any_clues(declared, limits)?.ok_or(error)?,
            Ok(places) => places,
        };
        let earlier = self.layers.iter().flat_map(|layer| layer.places.iter());
        if earlier.chain(&places).map(Thing::size).sum::<usize>() > MOST_PLACES {
            let cause =
                "the places of the unknowns, clues and pieces have more than 2,000,000 cells";
            return Err(declared.span.mistake(cause).into());
        }
        let values: Vec<i64> = match (&declared.kind, &declared.values) {
            (Kind::Symbols, _) => symbols.iter().map(|&symbol| u32::from(symbol).into()).collect(),
            (_, Some(values)) => {
                let number = |thing| match thing {
                    Thing::Number(number) => Some(number),
                    list => number_list::packed(&number_list::members(&list)),
                };
                let values = self.known_list(values, declared, limits)?.into_iter().map(number);
                let cause = format!("a clue has {}", number_list::LIMITS);
                values
                    .unique_with_hasher(FxBuildHasher)
                    .collect::<Option<_>>()
                    .ok_or_else(|| declared.span.mistake(cause))?
            }
            (Kind::Clue, None) => Vec::new(),
            (_, None) => vec![0, 1],
        };
        // A clue may count the cells of the largest board.
        let most = if matches!(declared.kind, Kind::Clue) { MOST_CELLS } else { MOST_VALUES };
        if declared.values.is_some() && !(1..=most).contains(&values.len()) {
            return Err(declared
                .span
                .mistake("this needs at least 1 and at most 1,000 values, or 4,000 for a clue")
                .into());
        }
        let first = self.variables.len();
        let mut layer = Layer {
            places: places.into(),
            listed: values.clone(),
            values,
            is_open: false,
            variables: first..first,
            nothing: if declared.value_type == Type::Symbol { u32::from(GAP).into() } else { 0 },
            fixed: BTreeMap::new(),
            entries: FxHashMap::default(),
            places_at: BTreeMap::new(),
        };
        self.fill(&mut layer, declared)?;
        layer.variables.end = self.variables.len();
        self.layers.push(layer);
        let choices = self.layers.iter().map(|layer| layer.variables.len() * layer.values.len());
        if choices.sum::<usize>() > MOST_CHOICES {
            let cause = "the unknowns have more than 1,000,000 values in all their places";
            return Err(declared.span.mistake(cause).into());
        }
        Ok(())
    }

    /// Makes the layer's variables, and notes what is given.
    fn fill(&mut self, layer: &mut Layer, declared: &Declaration) -> Result<(), Mistake> {
        let places = layer.places.clone();
        let fields = match (&declared.kind, &declared.given) {
            (Kind::Unknown | Kind::Clue, Some(picture)) => {
                picture.fields_of(&self.board, &places)?
            }
            _ => declared.usual.iter().collect(),
        };
        declared.require_value_on_board(&fields)?;
        let is_changeable = self.clues == Clues::Changeable;
        let mut given = vec![Field::Empty; places.len()];
        for (field, written) in given.iter_mut().zip(&fields) {
            *field = written.as_field(&declared.value_type)?;
            check_field(*field, layer, declared, &written.span)?;
        }
        self.edit_or_open(layer, declared, &mut given)?;
        let mut places_at = BTreeMap::<Cell, Vec<Thing>>::new();
        for (place, field) in places.iter().zip(given) {
            let place = place.as_place();
            match (&declared.kind, field) {
                _ if layer.is_open && (!is_changeable || matches!(field, Field::Value(_))) => {
                    layer.entries.insert(place.clone(), Entry::Open(self.variables.len()));
                    self.variables.push(Variable { layer: self.layers.len(), place });
                    self.given.push(Some(field.value()));
                    continue;
                }
                (Kind::Regions, _) | (Kind::Clue, Field::Empty) => {}
                (Kind::Clue, Field::Hidden) => _ = layer.fixed.insert(place.clone(), None),
                (Kind::Clue, Field::Value(value)) => {
                    layer.fixed.insert(place.clone(), Some(value));
                    layer.entries.insert(place.clone(), Entry::Fixed(value));
                }
                _ => {
                    layer.entries.insert(place.clone(), Entry::Variable(self.variables.len()));
                    self.variables
                        .push(Variable { layer: self.layers.len(), place: place.clone() });
                    self.given.push(if let Field::Value(value) = field {
                        Some(value)
                    } else {
                        None
                    });
                }
            }
            match (&declared.kind, &place) {
                (Kind::Clue, Thing::Cell(cell)) if field != Field::Empty => {
                    _ = self.clued.insert(*cell)
                }
                (Kind::Regions | Kind::Piece { .. }, _) => {
                    for cell in place.cells() {
                        places_at.entry(cell).or_default().push(place.clone());
                    }
                }
                _ => {}
            }
        }
        layer.places_at = places_at.into_iter().map(|(at, all)| (at, Thing::list(all))).collect();
        Ok(())
    }

    fn edit_or_open(
        &self,
        layer: &mut Layer,
        declared: &Declaration,
        given: &mut [Field],
    ) -> Result<(), Mistake> {
        let number = self.layers.len();
        match &self.clues {
            Clues::Edited(edits) => {
                let own = edits.iter().filter(|((layer, _), _)| *layer == number);
                let mut own: BTreeMap<&Thing, i64> = own.map(|((_, at), it)| (at, *it)).collect();
                for (place, field) in layer.places.iter().zip(given) {
                    if let Some(value) = own.remove(&place.as_place()) {
                        *field = Field::of(value);
                    }
                }
                // What was to be taken away has gone with its place.
                if own.into_values().any(|value| matches!(Field::of(value), Field::Value(_))) {
                    let cause = "a value is added at a place that another edit takes away";
                    return Err(declared.span.mistake(cause));
                }
            }
            Clues::Changeable if matches!(declared.kind, Kind::Clue) && self.can_add_to(number) => {
                let offer = Offer { layer: number, values: layer.listed.clone(), may_hide: false };
                (layer.values, layer.is_open) = (offer.among(&layer.listed, given), true);
            }
            Clues::Open(offers) if matches!(declared.kind, Kind::Clue) => {
                if let Some(offer) = offers.iter().find(|offer| offer.layer == number) {
                    (layer.values, layer.is_open) = (offer.among(&layer.listed, given), true);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// All the places that open clues may give to a yes or no. Its conditions become rules, and
    /// they mean the same there only if no clue comes later and no place comes twice.
    fn places_for_any_clues(
        &mut self,
        declared: &Declaration,
        limits: &Limits,
    ) -> Result<Option<Vec<Thing>>, RuleError> {
        let mut later = self.rules.layers[self.layers.len()..].iter();
        let is_possible = self.layers.iter().any(|layer| layer.is_open)
            && !later.any(|layer| matches!(layer.kind, Kind::Clue));
        match (&declared.kind, &declared.places, &declared.values, &declared.given) {
            (Kind::Unknown, Some(places), None, None) if is_possible => {
                let list = self.without_conditions(places.clone());
                let places = self.known_list(&list, declared, limits)?;
                Ok(places.iter().map(Thing::as_place).all_unique().then_some(places))
            }
            _ => Ok(None),
        }
    }

    fn places_of(&self, declared: &Declaration, limits: &Limits) -> Result<Vec<Thing>, RuleError> {
        let cells = self.board.cells().map(Thing::Cell).collect_vec();
        let places = match (&declared.kind, &declared.places, &declared.given) {
            (Kind::Piece { picture, turning, .. }, ..) => {
                match copies(&self.board, &self.drawn[*picture], *turning) {
                    Ok(Thing::List(places)) => places.to_vec(),
                    other => {
                        return Err(declared.span.mistake(other.err().unwrap_or_default()).into());
                    }
                }
            }
            (Kind::Regions, None, None) => {
                let advice = format!("draw them after `given {}`", declared.name);
                return Err(declared
                    .span
                    .mistake("these regions are not drawn")
                    .advising(advice)
                    .into());
            }
            // Cells with equal fields are one region. The regions come in reading order.
            (Kind::Regions, _, Some(picture)) => {
                let fields = picture.fields_of(&self.board, &cells)?;
                let named = fields.iter().zip(&cells).filter(|(field, _)| !field.is_empty_field());
                let regions =
                    named.map(|(field, cell)| (&field.text, cell.clone())).into_group_map();
                regions.into_values().sorted().map(Thing::list).collect()
            }
            (_, Some(places), _) => self.known_list(places, declared, limits)?,
            (_, None, _) => cells,
        };
        Ok(places.into_iter().unique_by_with_hasher(Thing::as_place, FxBuildHasher).collect())
    }

    /// A list that needs no variable to be known.
    fn known_list(
        &self,
        list: &Expr,
        declared: &Declaration,
        limits: &Limits,
    ) -> Result<Vec<Thing>, RuleError> {
        let blank = vec![None; self.variables.len()];
        match Evaluator::new(self, limits).thing(list, &declared.span, &blank)? {
            Some(Thing::List(members)) => Ok(members.to_vec()),
            _ => {
                let cause = "the places and values of this depend on something that is not fixed";
                let advice = "they can use regions, and clues that are declared without `from`";
                Err(declared.span.mistake(cause).advising(advice).into())
            }
        }
    }
}

fn check_field(
    field: Field,
    layer: &Layer,
    declared: &Declaration,
    span: &Span,
) -> Result<(), Mistake> {
    let is_listed = |symbol: char| layer.values.contains(&u32::from(symbol).into());
    match field {
        Field::Empty | Field::Hidden
            if declared.value_type == Type::Symbol && span.text().chars().all(is_listed) =>
        {
            let cause =
                format!("in a picture this gives no value, but `{}` has it as one", declared.name);
            Err(span.mistake(cause).advising("choose a symbol other than . # - _ and ?"))
        }
        Field::Hidden if !matches!(declared.kind, Kind::Clue) => Err(span
            .mistake("only a clue can be ?")
            .advising("write . for a value that is not given")),
        // A number that is too large makes a puzzle with no solution, which is worth proving.
        Field::Value(_)
            if matches!(
                (&declared.kind, &declared.value_type),
                (Kind::Clue, Type::Number | Type::List(_))
            ) =>
        {
            Ok(())
        }
        Field::Value(value) if declared.values.is_some() && !layer.values.contains(&value) => {
            Err(span.mistake(format!("this is not among the values of `{}`", declared.name)))
        }
        _ => Ok(()),
    }
}

/// Without a `board`, the first picture of given cells shows its size.
fn own_board(rules: &Rules) -> Result<Board, Mistake> {
    let lattice = rules.lattice.as_ref().map_or(Lattice::Square, |(lattice, _)| *lattice);
    let on_cells = rules.layers.iter().filter(|layer| layer.place_type == Type::Cell);
    let (size, span) = match (&rules.outline, on_cells.filter_map(|it| it.given.as_ref()).next()) {
        (Some(Outline::Picture(picture)), _) => {
            return within_limit(picture.as_board(lattice)?, &picture.span);
        }
        (Some(Outline::Rectangle(size, span)), _) => (*size, span),
        (None, Some(picture)) => (picture.size()?, &picture.span),
        (None, None) => {
            let advice =
                "add a line such as `board 8x8`, or include this file from one that has a board";
            return Err(rules.span.mistake("there is no board").advising(advice));
        }
    };
    if lattice == Lattice::Hex {
        return Err(span
            .mistake("a board of hexagons has to be drawn")
            .advising("draw it after `board`"));
    } else if !(1..=MOST_CELLS).contains(&size.area()) {
        return Err(too_large(span));
    }
    within_limit(Board::filled(size, BLANK).on(lattice).map_err(|cause| span.mistake(cause))?, span)
}

fn within_limit(board: Board, span: &Span) -> Result<Board, Mistake> {
    if (1..=MOST_CELLS).contains(&board.cells().count()) { Ok(board) } else { Err(too_large(span)) }
}

fn too_large(span: &Span) -> Mistake {
    span.mistake(format!("a board has at least 1 and at most {MOST_CELLS} cells"))
}
