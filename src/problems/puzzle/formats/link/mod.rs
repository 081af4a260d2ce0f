//! The links of puzz.link: `https://puzz.link/p?GENRE/WIDTH/HEIGHT/BODY`.

mod body;
mod clues;
mod forms;
mod parts;

use body::{Body, Read, fault};
pub use clues::ARROWS;
pub use forms::{Form, Part, aliases, form_named};
use gridproof_check::grid::Size;
use gridproof_check::rules::Rules;
pub use parts::PEARLS;
use parts::read_named_rooms;

use super::{Stated, ensure_size, pzpr};
use crate::base::error::{Error, Result, bail};
use crate::io::links::{Link, offset_in, unescaped};
use crate::problems::puzzle::genre::{self, are_usual, no_such_genre};
use crate::problems::puzzle::grid::Grid;

const PAGE: &str = "https://puzz.link/p";

/// Reads an address, or just what follows its `?`. An error comes with its offset in bytes.
pub fn read(address: &str) -> Result<Stated, (Error, usize)> {
    let read = |address: &str| {
        let link = Link::split(address).unwrap_or_else(|| Link::of_query(address));
        read_split(&link).map_err(|fault| (fault.error, offset_in(address, fault.at)))
    };
    // Hitori has had `%` for `?`. The two readings differ in length, so at most one fits the board.
    let plain = unescaped(address);
    read(&plain)
        .or_else(|error| if plain == address { Err(error) } else { read(address).or(Err(error)) })
}

fn read_split<'a>(link: &Link<'a>) -> Read<'a, Stated> {
    if let Some(variant) = link.variant {
        return Err(body::Fault { at: variant, error: marked_as_variant() });
    } else if pzpr::is_pzpr(link.genre) {
        // The link has a whole file in it.
        let file = [link.genre, link.flags, link.data].join("/");
        return pzpr::read(&file)
            .swap_remove(0)
            .map_err(|error| body::Fault { at: link.data, error });
    }
    let form = form_of(link.genre).map_err(|error| body::Fault { at: link.genre, error })?;
    ensure_flags(form, link.flags).map_err(|error| body::Fault { at: link.flags, error })?;
    let (size, rest) = size_of(link.data)?;
    let (mut body, mut grid) = (Body::new(size, rest), Grid::blank(size));
    if rest.is_empty() && size.area() > 1 {
        // The editor opens this as an empty board, but so looks a link that has lost its clues.
        return Err(fault(rest, "the link is cut off: it has nothing after its size"));
    } else if form.name == "lits" && (link.flags == "d" || (link.is_of_applet && link.flags != "c"))
    {
        read_named_rooms(&mut body, &mut grid)?;
    } else {
        form.parts.iter().try_for_each(|part| part.read(&mut body, &mut grid))?;
    }
    if !body.rest.is_empty() {
        return Err(body.too_long(body.rest));
    }
    Stated::of_form(form, grid).map_err(|error| body::Fault { at: link.data, error })
}

pub fn form_of(genre: &str) -> Result<&'static Form> {
    form_named(genre).ok_or_else(|| match genre {
        "" => Error::new("the link is cut off before its genre"),
        "nonogram" => Error::new("this is a nonogram; `gridproof nonogram check` reads it"),
        _ => no_such_genre(genre),
    })
}

pub fn marked_as_variant() -> Error {
    Error::new("`v:` marks this puzzle as a variant, whose rules it does not tell")
        .adding("take that part out, and state the rules with --rule or --genre")
}

pub fn ensure_flags(form: &Form, flags: &str) -> Result<()> {
    let Some(flag) = flags.chars().find(|&flag| !form.harmless.contains(flag)) else {
        return Ok(());
    };
    let name = form.name;
    match form.variants.iter().find(|variant| variant.0 == flag) {
        Some((_, rule)) => bail!(
            "the flag `{flag}` asks for a variant of {name} that is not built in, where {rule}; \
             take the flag out, and state that rule with --rule or --genre"
        ),
        None => bail!("{name} has no flag `{flag}`; it may be a variant that is not built in"),
    }
}

/// The size, and the body after it.
fn size_of(data: &str) -> Read<'_, (Size, &str)> {
    let mut parts = data.splitn(3, '/');
    let mut side = || match parts.next().filter(|side| !side.is_empty()) {
        Some(side) if side.bytes().all(|it| it.is_ascii_digit()) => {
            Ok(side.parse().unwrap_or(usize::MAX))
        }
        Some(side) => Err(fault(side, format!("`{side}` is not a width or a height"))),
        None => Err(fault(&data[data.len()..], "the link is cut off: it has no width and height")),
    };
    let (width, height) = (side()?, side()?);
    let size = Size { width, height };
    ensure_size(size).map_err(|error| body::Fault { at: data, error })?;
    Ok((size, parts.next().unwrap_or(&data[data.len()..])))
}

/// The form in which a puzzle can be written, if that states the same puzzle.
pub fn form_for(rules: &Rules, grid: &Grid) -> Result<&'static Form> {
    let Some(form) = genre::form_of(rules) else {
        bail!("puzz.link does not have this genre");
    };
    if !are_usual(rules) {
        bail!(
            "puzz.link would take this for {} with the usual rules, and it has others",
            form.name
        );
    }
    match grid.layers.keys().find(|name| !form.holds(name)) {
        Some(name) => bail!("puzz.link has no place for the given `{name}` of this puzzle"),
        None => Stated::of_form(form, grid.clone()).map(|_| form),
    }
}

/// The link that states just this puzzle, or why there is none.
pub fn write(rules: &Rules, grid: &Grid) -> Result<String> {
    address(form_for(rules, grid)?, grid)
}

fn address(form: &Form, grid: &Grid) -> Result<String> {
    let body = form.parts.iter().map(|part| part.write(grid)).collect::<Result<String>>()?;
    // A chat would take a last sign for punctuation.
    let end = if body.ends_with(|last: char| !last.is_ascii_alphanumeric()) { "/" } else { "" };
    Ok(format!("{PAGE}?{}/{}/{}/{body}{end}", form.name, grid.size.width, grid.size.height))
}
