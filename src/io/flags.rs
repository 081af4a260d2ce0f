//! The numbers and sizes that flags take, each within a limit.

use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridproof_check::grid::{Lattice, Size, Symmetry};
use gridproof_check::proof::moves::Lengths;

use crate::base::watch::Timeout;
use crate::base::words::number_in_words;

/// No board is longer.
const LONGEST_SIDE: usize = 4000;
/// A certificate labels a state with two bytes.
const MOST_MOVES: usize = u16::MAX as usize;
/// About 31 years. People type a row of nines to mean no limit.
const MOST_SECONDS: u64 = 1_000_000_000;

pub fn whole<T>(least: T, most: T) -> impl TypedValueParser<Value = T>
where
    T: FromStr + PartialOrd + Copy + std::fmt::Display + Send + Sync + 'static,
{
    move |text: &str| {
        text.trim().parse().ok().filter(|number| (least..=most).contains(number)).ok_or_else(|| {
            let most = most.to_string();
            // The largest seed is worth seeing in full.
            let most = if most.len() > 12 { most } else { number_in_words(&most) };
            format!("give a whole number that is at least {least} and at most {most}")
        })
    }
}

/// One of the values of a type that belongs to the checker, which knows nothing of flags.
pub fn choice<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (T, PossibleValue)>,
) -> impl TypedValueParser<Value = T> {
    let (values, names): (Vec<T>, Vec<PossibleValue>) = choices.into_iter().unzip();
    PossibleValuesParser::new(names.clone()).try_map(move |text| {
        let at = names.iter().position(|name| name.matches(&text, true));
        at.map(|at| values[at]).ok_or("this is not one of the choices")
    })
}

pub fn named(name: &'static str, help: &'static str) -> PossibleValue {
    PossibleValue::new(name).help(help)
}

pub fn lattice() -> impl TypedValueParser<Value = Lattice> {
    choice([
        (Lattice::Square, named("square", "Squares")),
        (Lattice::Hex, named("hex", "Hexagons")),
        (Lattice::Triangle, named("triangle", "Triangles")),
    ])
}

pub fn symmetry() -> impl TypedValueParser<Value = Symmetry> {
    choice([
        (Symmetry::None, named("none", "Any shape")),
        (Symmetry::Mirror, named("mirror", "A mirror; on squares, left-right or top-bottom")),
        (Symmetry::Diagonal, named("diagonal", "A mirror along a diagonal of squares")),
        (Symmetry::Rot2, named("rot2", "A half turn")),
        (Symmetry::D2, named("d2", "Two mirrors at right angles")),
        (Symmetry::C4, named("c4", "A quarter turn of squares")),
        (Symmetry::D4, named("d4", "All turns and mirrors of squares")),
        (Symmetry::C3, named("c3", "A third of a turn, of hexagons or triangles")),
        (Symmetry::D3, named("d3", "Three mirrors, of hexagons or triangles")),
        (Symmetry::C6, named("c6", "A sixth of a turn, of hexagons or triangles")),
        (Symmetry::D6, named("d6", "All turns and mirrors of hexagons or triangles")),
    ])
}

pub fn size(text: &str) -> Result<Size, String> {
    let size = text.parse().ok().filter(|x: &Size| x.width.max(x.height) <= LONGEST_SIDE);
    size.ok_or_else(|| {
        let most = number_in_words(&LONGEST_SIDE);
        format!("write WIDTHxHEIGHT, such as 11x8, with sides of at least 1 and at most {most}")
    })
}

pub fn moves(text: &str) -> Result<Lengths, String> {
    let lengths = text.parse().ok().filter(|x: &Lengths| x.most.unwrap_or(x.least) <= MOST_MOVES);
    lengths.ok_or_else(|| {
        let most = number_in_words(&MOST_MOVES);
        format!("write a range such as 10..40 or 10.., of at most {most} moves")
    })
}

pub fn seconds(text: &str) -> Result<Timeout, String> {
    let is_short =
        |timeout: &Timeout| timeout.0.is_none_or(|limit| limit.as_secs() <= MOST_SECONDS);
    text.trim().to_lowercase().parse().ok().filter(is_short).ok_or_else(|| {
        let most = number_in_words(&MOST_SECONDS);
        format!("give a number of seconds above 0 and at most {most}, or `none`")
    })
}

/// A whole percentage, with or without its sign.
pub fn percent(text: &str) -> Result<u8, &'static str> {
    let number = text.trim_end_matches('%').trim().parse().ok();
    number
        .filter(|percent| *percent <= 100)
        .ok_or("give a whole percentage of at most 100, such as 25%")
}

/// A share from 0 to 1, or a percentage.
pub fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse().ok().map(|number: f64| number / whole);
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("give a share of at least 0 and at most 1, or a percentage such as 55%")
}

/// A usage error without its heading and its advice on getting help.
pub fn gist(error: &clap::Error) -> String {
    let text = error.render().to_string();
    let first = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    first.split_whitespace().collect::<Vec<_>>().join(" ")
}
