//! The stock of marks that a `draw` line chooses from, and the mark of a layer that has none.

use gridproof_check::rules::tree::{Declaration, Kind, Type};
use gridproof_check::rules::{Instance, Mistake, Rules};
use itertools::Itertools;

use super::places::Setting;
use gridproof_check::words::suggestion;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Number,
    Label,
    Letter,
    Arrow,
    Shade,
    Block,
    Colour,
    Circle,
    Island,
    Disc,
    Stone,
    Dot,
    Star,
    Cross,
    Line,
    Tube,
    Wall,
    Outline,
    Hidden,
}

pub const MARKS: [(&str, Mark); 19] = [
    ("number", Mark::Number),
    ("label", Mark::Label),
    ("letter", Mark::Letter),
    ("arrow", Mark::Arrow),
    ("shade", Mark::Shade),
    ("block", Mark::Block),
    ("colour", Mark::Colour),
    ("circle", Mark::Circle),
    ("island", Mark::Island),
    ("disc", Mark::Disc),
    ("stone", Mark::Stone),
    ("dot", Mark::Dot),
    ("star", Mark::Star),
    ("cross", Mark::Cross),
    ("line", Mark::Line),
    ("tube", Mark::Tube),
    ("wall", Mark::Wall),
    ("outline", Mark::Outline),
    ("hidden", Mark::Hidden),
];

/// Refuses a `draw` line whose mark is not in the stock, or would show nothing.
pub fn check_marks(rules: &Rules) -> Result<(), Mistake> {
    rules.layers.iter().try_for_each(|declared| chosen(declared).map(drop))
}

fn chosen(declared: &Declaration) -> Result<Option<Mark>, Mistake> {
    let Some((word, span)) = &declared.mark else { return Ok(None) };
    let Some(&(_, mark)) = MARKS.iter().find(|(name, _)| name == word) else {
        let mut names = MARKS.iter().map(|(name, _)| *name);
        let advice = match suggestion(word, names.clone()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("the marks are {}", names.join(", ")),
        };
        return Err(span.mistake(format!("`{word}` is no mark")).advising(advice));
    };
    let mut member = &declared.place_type;
    while let Type::List(inner) = member {
        member = inner;
    }
    let fits = match mark {
        Mark::Shade | Mark::Block | Mark::Colour | Mark::Outline | Mark::Tube => {
            *member == Type::Cell
        }
        Mark::Line | Mark::Wall => *member != Type::Corner,
        _ => true,
    };
    let cause = format!("`{word}` cannot be drawn on {member}");
    fits.then_some(Some(mark)).ok_or_else(|| span.mistake(cause).advising("try `dot` or `circle`"))
}

/// The mark of each layer. Layers that would look alike get different ones.
pub fn marks_of(instance: &Instance, settings: &[Setting]) -> Vec<Mark> {
    let layers = &instance.rules.layers;
    let chosen = layers.iter().map(|declared| chosen(declared).ok().flatten()).collect_vec();
    let mut taken =
        chosen.iter().zip(settings).filter_map(|(mark, at)| Some(((*mark)?, *at))).collect_vec();
    let mut marks = Vec::new();
    for ((declared, &setting), chosen) in layers.iter().zip(settings).zip(chosen) {
        let fitting = fitting(declared, setting);
        let free = fitting.iter().find(|&&mark| !taken.contains(&(mark, setting)));
        let mark = chosen.unwrap_or(*free.unwrap_or(&fitting[fitting.len() - 1]));
        taken.push((mark, setting));
        marks.push(mark);
    }
    marks
}

/// The best first.
fn fitting(declared: &Declaration, setting: Setting) -> &'static [Mark] {
    use Mark::*;
    match (&declared.kind, &declared.value_type, setting) {
        (Kind::Piece { .. }, ..) => &[Hidden],
        (Kind::Regions, ..) => &[Wall, Outline],
        (_, Type::Truth, Setting::Cells) => &[Shade, Circle, Star, Cross, Dot],
        (_, Type::Truth, Setting::Edges | Setting::Pairs) => &[Line, Circle, Disc, Cross],
        (_, Type::Truth, Setting::Corners | Setting::Lines) => &[Disc, Circle, Star, Cross],
        (_, Type::Truth, Setting::Regions) => &[Colour, Shade, Star],
        (_, _, Setting::Areas) => &[Outline],
        (Kind::Unknown | Kind::Symbols, Type::Symbol, Setting::Cells) => &[Colour, Number],
        (_, _, Setting::Corners) => &[Circle],
        _ => &[Number],
    }
}
