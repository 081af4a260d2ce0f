//! What the generator is to make: the notes of a genre, worked out for one size.

use fastrand::Rng;
use gridproof_check::grid::{Cell, Lattice, Size, Symmetry, Turn};
use gridproof_check::rules::tree::{Declaration, Kind};
use gridproof_check::rules::{Host, Instance, RuleError, RuleFile, Rules};
use itertools::Itertools;

use super::notes::{self, Remark};
use super::rooms::{RoomStyle, Rooms, Shape};
use crate::base::error::{Error, Result};
use crate::base::watch::Limits;
use crate::problems::puzzle::formats::ensure_size;
use crate::problems::puzzle::genre::Genre;
use crate::problems::puzzle::grid::Grid;
use crate::problems::puzzle::{Problem, Task};

/// For a clue of several parts.
const MOST_CHOICES: usize = 4000;
/// A clue that lists no values is tried with the numbers up to this one.
const LARGEST_UNLISTED: i64 = 45;
/// The percentage of places that say yes, where no note gives one.
pub const USUAL_FILL: usize = 40;

#[derive(Clone)]
pub struct Plan {
    pub genre: Genre,
    /// With a further rule for each `note look`. A player knows nothing of those.
    pub with_looks: Genre,
    pub size: Size,
    /// The turns that leave the places of the clues as they are, with the one that moves nothing.
    pub turns: Vec<Turn>,
    pub rooms: Vec<RoomStyle>,
    pub clues: Vec<ClueStyle>,
    pub unknowns: Vec<UnknownStyle>,
    /// The puzzle with some regions and no clue.
    pub bare: Instance,
    /// The clues for the whole board.
    pub settings: Grid,
}

/// How the clues of one kind, or the given values of an unknown, come about.
#[derive(Clone)]
pub struct ClueStyle {
    /// More than one if a clue has parts, such as a number and an arrow.
    pub layers: Vec<usize>,
    /// What a clue may show, as a field for each layer.
    pub choices: Vec<Vec<String>>,
    /// Without a note, the attempts take each way in turn.
    pub placing: Option<Placing>,
    /// The layer of the regions that have one such clue each.
    pub once_in: Option<usize>,
    pub is_given: bool,
    pub keeps_apart: bool,
    pub may_hide: bool,
    pub stays: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Placing {
    /// Wherever the solution allows one, until those that are not needed are taken away.
    AsNeeded,
    /// On this percentage of the places, before there is a solution.
    Fills(usize),
    /// Wherever the solution breaks a rule without one.
    Follows,
}

#[derive(Clone)]
pub struct UnknownStyle {
    pub layer: usize,
    pub values: Vec<i64>,
    /// The percentage of its places that should have a value other than 0 or no.
    pub fills: Option<usize>,
}

impl Plan {
    pub fn new(genre: &Genre, size: Option<Size>, symmetry: Symmetry) -> Result<Self> {
        let (rules, remarks) = (&genre.rules, notes::remarks(&genre.rules)?);
        let size = size.unwrap_or(notes::usual_size(rules)?);
        ensure_size(size)?;
        let turns = turns_of(symmetry, size)?;
        let of = |layer: usize| remarks.iter().filter(move |it| it.0 == layer).map(|it| &it.1);
        let layers = 0..rules.layers.len();
        let rooms = layers.filter_map(|it| RoomStyle::of(it, rules, size, of(it))).collect_vec();
        let mut bare = Bare::new(genre, size, &rooms);
        let mut settings = Grid::blank(size);
        for (layer, declared) in rules.layers.iter().enumerate() {
            if declared.is_on_board
                && matches!(declared.kind, Kind::Clue)
                && let Some(values) = bare.noted_values(layer, of(layer))?
            {
                settings.layers.insert(declared.name.clone(), vec![declared.field(values[0])]);
            }
        }
        bare.grid.layers.extend(settings.layers.clone());
        let mut plan = Plan {
            genre: genre.clone(),
            with_looks: with_looks(genre)?,
            size,
            turns,
            rooms,
            clues: Vec::new(),
            unknowns: Vec::new(),
            bare: bare.instance(None)?,
            settings,
        };
        plan.add_layers(&bare, &remarks)?;
        Ok(plan)
    }

    fn add_layers(&mut self, bare: &Bare, remarks: &[(usize, Remark)]) -> Result<()> {
        let of = |layer: usize| remarks.iter().filter(move |it| it.0 == layer).map(|it| &it.1);
        let rules = &bare.genre.rules;
        let is_clue = |it: &Declaration| matches!(it.kind, Kind::Clue) && !it.is_on_board;
        let has_only_unknowns = self.rooms.is_empty() && !rules.layers.iter().any(is_clue);
        let mut parts = Vec::new();
        for (layer, declared) in rules.layers.iter().enumerate() {
            let is_given = matches!(declared.kind, Kind::Unknown);
            let is_drawn = self.rooms.iter().any(|style| style.layer == layer);
            if is_drawn || !is_given && !is_clue(declared) {
                continue;
            }
            let listed = &self.bare.layers[layer].values;
            let values = match bare.noted_values(layer, of(layer))? {
                Some(values) => values,
                None if listed.is_empty() => (0..=LARGEST_UNLISTED).collect(),
                None => listed.iter().copied().take(self.size.area().max(30) + 1).collect(),
            };
            let mut style = ClueStyle {
                layers: vec![layer],
                choices: values.iter().map(|&value| vec![declared.field(value)]).collect(),
                placing: is_given.then_some(Placing::AsNeeded),
                once_in: None,
                is_given,
                keeps_apart: false,
                may_hide: false,
                stays: false,
            };
            let (mut is_used, mut fills, mut main) = (!is_given || has_only_unknowns, None, None);
            for remark in of(layer) {
                match *remark {
                    Remark::LeftOut => is_used = false,
                    Remark::Given => is_used = true,
                    Remark::Fills(share) if is_given => fills = Some(share),
                    Remark::Fills(share) => style.placing = Some(Placing::Fills(share)),
                    Remark::AsNeeded => style.placing = Some(Placing::AsNeeded),
                    Remark::Follows => style.placing = Some(Placing::Follows),
                    Remark::KeepsApart => style.keeps_apart = true,
                    Remark::MayHide => style.may_hide = true,
                    Remark::Stays => style.stays = true,
                    Remark::GoesWith(other) => main = Some(other),
                    Remark::OnceIn(regions) => style.once_in = Some(regions),
                    _ => {}
                }
            }
            if is_given {
                let is_plain = declared.values.is_none()
                    && self.bare.layers[layer].places.iter().all(|it| it.cells().len() <= 2)
                    && !self.bare.layers[layer].places.is_empty();
                let fills = fills.or(is_plain.then_some(USUAL_FILL));
                self.unknowns.push(UnknownStyle { layer, values, fills });
            }
            match main {
                _ if !is_used => {}
                Some(main) => parts.push((main, style)),
                None => self.clues.push(style),
            }
        }
        for (main, part) in parts {
            if let Some(style) = self.clues.iter_mut().find(|it| it.layers.contains(&main)) {
                style.layers.extend(part.layers);
                let both = style.choices.iter().cartesian_product(&part.choices);
                style.choices = both.map(|(one, other)| [&one[..], other].concat()).collect();
                style.choices.truncate(MOST_CHOICES);
            }
        }
        Ok(())
    }

    /// The plan for the attempt of this number, with a way to place each clue.
    pub fn settled(&self, attempt: usize) -> Plan {
        let mut plan = self.clone();
        let ways = [Placing::AsNeeded, Placing::Fills(20), Placing::Follows];
        for style in &mut plan.clues {
            let way = if style.once_in.is_some() { 0 } else { attempt % ways.len() };
            style.placing.get_or_insert(ways[way]);
        }
        plan
    }
}

/// The genre on a board with no clue, for working out what notes and declarations list.
struct Bare<'a> {
    genre: &'a Genre,
    grid: Grid,
}

impl<'a> Bare<'a> {
    fn new(genre: &'a Genre, size: Size, styles: &[RoomStyle]) -> Self {
        let (mut grid, mut rng) = (Grid::blank(size), Rng::with_seed(0));
        for style in
            styles.iter().filter(|style| matches!(style.shape, Shape::Any | Shape::Rectangle))
        {
            let mut rooms = Rooms::first(style, size, &[]);
            for _ in 0..4 * size.area() {
                if rooms.missing(style) == 0 {
                    break;
                }
                rooms = rooms.grown(style, &Turn::ALL[..1], &mut rng).unwrap_or(rooms);
            }
            grid.layers.insert(genre.rules.layers[style.layer].name.clone(), rooms.fields(style));
        }
        Bare { genre, grid }
    }

    fn instance(&self, further: Option<RuleFile>) -> Result<Instance, RuleError> {
        let mut files = self.genre.puzzle(&self.grid);
        files.0.extend(further);
        Problem { rules: files, task: Task::Check }.instance(&Limits::none())
    }

    fn noted_values<'r>(
        &self,
        layer: usize,
        remarks: impl Iterator<Item = &'r Remark>,
    ) -> Result<Option<Vec<i64>>> {
        let lists =
            remarks.filter_map(|it| if let Remark::Values(it) = it { Some(it) } else { None });
        let Some(list) = lists.last() else { return Ok(None) };
        let mut instance = match self.instance(Some(list.after("clue noted_value from"))) {
            Err(RuleError::Mistake(mistake)) => return Err(list.blame(mistake).into()),
            other => other?,
        };
        let (declared, noted) = (&instance.rules.layers[layer], instance.rules.layers.last());
        if noted.is_none_or(|noted| noted.value_type != declared.value_type) {
            let cause = format!("each value of `{}` is {}", declared.name, declared.value_type);
            return Err(list.0.mistake(cause).into());
        }
        let cause = format!("none of these is a value of `{}`", declared.name);
        let mut values = instance.layers.pop().map(|noted| noted.values).unwrap_or_default();
        let listed = &instance.layers[layer].values;
        values.retain(|value| listed.is_empty() || listed.contains(value));
        if values.is_empty() { Err(list.0.mistake(cause).into()) } else { Ok(Some(values)) }
    }
}

fn with_looks(genre: &Genre) -> Result<Genre> {
    let mut with = genre.clone();
    for (look, number) in notes::looks(&genre.rules).zip(1..) {
        let file = look.after(&format!("rule \"look {number}\""));
        // One file holds them all, so each is tried by itself first, to find its mistakes.
        let mut alone = genre.files.clone();
        alone.0.push(file.clone());
        Rules::read(&alone, Host::Puzzle, None).map_err(|mistake| look.blame(mistake))?;
        match with.files.0.last_mut().filter(|last| number > 1 && last.name == file.name) {
            Some(last) => last.text += &file.text,
            None => with.files.0.push(file),
        }
    }
    with.rules = Rules::read(&with.files, Host::Puzzle, None)?;
    Ok(with)
}

fn turns_of(symmetry: Symmetry, size: Size) -> Result<Vec<Turn>> {
    let refusal = |cause: &str| Error::new(format!("{} {cause}", symmetry.in_words()));
    let ways = symmetry.ways(Lattice::Square);
    let given = ways.first().ok_or_else(|| refusal("is not for squares"))?;
    if given.iter().any(|turn| turn.of_size(size) != size) {
        return Err(refusal(&format!("needs a square board, and this one is {size}")));
    }
    // No turn but the first leaves this cell where it is, so its images tell the turns apart.
    let (square, cell) = (Size { width: 4, height: 4 }, Cell::new(0, 1));
    let mut images = vec![cell];
    for _ in 0..Turn::ALL.len() {
        let further =
            given.iter().cartesian_product(&images).map(|(it, &at)| it.of_cell(at, square));
        images = images.iter().copied().chain(further).unique().collect();
    }
    Ok(Turn::ALL.into_iter().filter(|turn| images.contains(&turn.of_cell(cell, square))).collect())
}
