//! What the typed names of rooms and other regions mean, and the slips that they give away.

use gridproof_check::rules::tree::Kind;
use itertools::Itertools;

use crate::base::error::{Result, bail};
use crate::problems::puzzle::formats::Stated;
use crate::problems::puzzle::formats::link::Part;
use crate::problems::puzzle::formats::rooms::{Borders, ROOM};
use crate::problems::puzzle::genre::Genre;
use crate::problems::puzzle::grid::NOTHING;

/// In the genres of puzz.link a room is all of one piece, so a letter may be used again elsewhere.
/// So many of the puzzle's grids are `unnamed`, and may have been meant otherwise.
pub fn part_rooms(stated: &mut Stated, unnamed: usize) -> Result<()> {
    let grid = &stated.grid;
    let names = grid.layers.get(ROOM).cloned().unwrap_or_default();
    if names.is_empty() || names.iter().any(|name| name == NOTHING) {
        bail!(
            "each cell needs the letter or number of its room, in the first grid or after `room:`"
        );
    }
    let has_clue = |name: &&String| {
        let letters = name.trim_matches(|it: char| it.is_ascii_digit() || it == '?');
        letters != *name && names.iter().any(|other| other == letters)
    };
    if let Some(name) = names.iter().unique().find(has_clue).filter(|_| unnamed > 0) {
        bail!(
            "`{name}` may be a room with a clue in it; type the clues as a second grid, or write \
             `room:` above this one"
        );
    }
    let borders = Borders::between(grid.size, &names);
    let is_clued = |cell: &&usize| grid.field(Part::RoomNumbers.layers()[0], **cell) != NOTHING;
    if unnamed > 1 && borders.rooms().iter().any(|room| room.iter().filter(is_clued).count() > 1) {
        bail!(
            "the second grid has several numbers in one room; if it is another puzzle, put a \
             title above it"
        );
    }
    if borders.rooms().len() > names.iter().unique().count() {
        stated.read_as.push("rooms of one name that do not touch are different rooms".into());
    }
    borders.put_rooms(&mut stated.grid);
    Ok(())
}

/// Any other region may be in several parts, as some cages are.
pub fn remark_on_scattered(stated: &mut Stated, genre: &Genre) {
    for layer in genre.rules.layers.iter().filter(|layer| matches!(layer.kind, Kind::Regions)) {
        let Some(names) = stated.grid.layers.get(&layer.name) else { continue };
        let parts = Borders::between(stated.grid.size, names).rooms();
        if !parts.iter().map(|part| &names[part[0]]).filter(|it| *it != NOTHING).all_unique() {
            let name = &layer.name;
            stated
                .read_as
                .push(format!("cells of one name are one {name}, even if they are apart"));
        }
    }
}
