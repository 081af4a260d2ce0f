//! From the parts of a link's body to the layers of a grid, and back.

use itertools::Itertools;

use super::body::{Body, Packing, Read, Step, fault};
use super::clues;
use super::forms::Part;
use crate::base::error::{Error, Result, bail};
use crate::problems::puzzle::formats::rooms::{Borders, ROOM, WALL, pairs_by_way};
use crate::problems::puzzle::grid::{Grid, NOTHING};

const NUMBER: &str = "number";
const DIGIT: &str = "digit";
const ARROW: &str = "arrow";
const RUNS: &str = "runs";
const PEARL: &str = "pearl";
const QUOTA: &str = "quota";
/// By their numbers in links and files.
pub const PEARLS: [&str; 3] = [NOTHING, "W", "B"];

const THREE_PEARLS: Packing = Packing { base: 3, each: 3 };
const FIVE_BORDERS: Packing = Packing { base: 2, each: 5 };

impl Part {
    pub fn layers(self) -> &'static [&'static str] {
        match self {
            Part::Numbers | Part::SmallNumbers | Part::DenseNumbers | Part::RoomNumbers => {
                &[NUMBER]
            }
            Part::Digits => &[DIGIT],
            Part::Arrows => &[NUMBER, ARROW],
            Part::Runs => &[RUNS],
            Part::Pearls => &[PEARL],
            Part::Quota => &[QUOTA],
            Part::Rooms => &[ROOM],
            Part::WalledRooms => &[ROOM, WALL],
            Part::Walls => &[WALL],
        }
    }

    pub(super) fn read<'a>(self, body: &mut Body<'a>, grid: &mut Grid) -> Read<'a, ()> {
        let (name, area) = (self.layers()[0], grid.size.area());
        let mut cells = |step: fn(&mut Body<'a>) -> Read<'a, Step<String>>| {
            body.places(area, "cell", step).map(|places| grid.put(name, fields_of(places)))
        };
        match self {
            Part::Numbers | Part::Digits => cells(clues::number)?,
            Part::SmallNumbers => cells(clues::small_number)?,
            Part::DenseNumbers => cells(clues::dense_number)?,
            Part::Runs => cells(clues::run)?,
            Part::Arrows => {
                let places = body.places(area, "cell", clues::arrow)?;
                grid.put(ARROW, fields_of(places.iter().map(|it| Some(it.as_ref()?.1.into()))));
                grid.put(NUMBER, fields_of(places.into_iter().map(|it| Some(it?.0))));
            }
            Part::Pearls => {
                let pearls = body.packed(area, "cell", THREE_PEARLS)?;
                grid.put(name, pearls.into_iter().map(|it| PEARLS[it as usize].into()).collect());
            }
            Part::Quota => {
                let parts = body.rest.split_once('/');
                let Some((Ok(quota), rest)) = parts.map(|it| (it.0.parse::<u16>(), it.1)) else {
                    let cause = "the link is cut off, or lacks the number of stars after its size";
                    return Err(fault(body.rest, cause));
                };
                body.rest = rest;
                grid.put(name, vec![quota.to_string()]);
            }
            Part::Walls if body.rest.is_empty() => {}
            Part::Walls => {
                // What is not a whole set of borders is more likely a clue too many.
                let start = body.rest;
                borders(body).map_err(|_| body.too_long(start))?.put_walls(grid);
            }
            Part::Rooms | Part::WalledRooms => {
                let borders = borders(body)?;
                borders.put_rooms(grid);
                if self == Part::WalledRooms {
                    borders.put_walls(grid);
                }
            }
            Part::RoomNumbers => {
                let borders = Borders::of(grid);
                let (rooms, mut fields) = (borders.rooms(), vec![None; area]);
                for (room, it) in
                    rooms.iter().zip(body.places(rooms.len(), "room", clues::number)?)
                {
                    fields[borders.corner_of(room)] = it;
                }
                grid.put(name, fields_of(fields));
            }
        }
        Ok(())
    }

    pub fn write(self, grid: &Grid) -> Result<String> {
        let cells = |name| (0..grid.size.area()).map(|cell| grid.field(name, cell)).collect_vec();
        let fields = cells(self.layers()[0]);
        match self {
            Part::Numbers | Part::Digits => clues::numbers(&fields),
            Part::SmallNumbers => clues::small_numbers(&fields),
            Part::DenseNumbers => clues::dense_numbers(&fields),
            Part::Runs => clues::runs(&fields),
            Part::Arrows => clues::arrows(&fields, &cells(ARROW)),
            Part::Pearls => {
                let number = |field| Some(PEARLS.iter().position(|it| it == field)? as u32);
                let numbers: Option<Vec<u32>> = fields.iter().map(number).collect();
                let numbers = numbers.ok_or_else(|| Error::new("a link's pearls are W or B"))?;
                Ok(THREE_PEARLS.write(&numbers))
            }
            Part::Quota => match fields[0].parse::<u16>() {
                Ok(quota) => Ok(format!("{quota}/")),
                Err(_) => bail!("a link has to say how many stars there are"),
            },
            Part::Walls if !grid.layers.contains_key(WALL) => Ok(String::new()),
            Part::Walls => Ok(border_signs(&Borders::of(grid))),
            Part::Rooms | Part::WalledRooms => Ok(border_signs(&Borders::round_rooms(grid)?)),
            Part::RoomNumbers => {
                let number = |room: Vec<usize>| {
                    let numbers = room.into_iter().map(|cell| fields[cell]);
                    match numbers.filter(|it| *it != NOTHING).unique().at_most_one() {
                        Ok(number) => Ok(number.unwrap_or(NOTHING)),
                        Err(_) => bail!("a link has at most one number in a room"),
                    }
                };
                let numbers = Borders::of(grid).rooms().into_iter().map(number);
                clues::numbers(&numbers.collect::<Result<Vec<_>>>()?)
            }
        }
    }
}

fn fields_of(places: impl IntoIterator<Item = Option<String>>) -> Vec<String> {
    places.into_iter().map(|field| field.unwrap_or_else(|| NOTHING.into())).collect()
}

fn borders<'a>(body: &mut Body<'a>) -> Read<'a, Borders> {
    let mut borders = Borders { size: body.size, parted: Default::default() };
    let nouns = ["upright border", "level border"];
    for (pairs, noun) in pairs_by_way(body.size).into_iter().zip(nouns) {
        let bits = body.packed(pairs.len(), noun, FIVE_BORDERS)?;
        borders.parted.extend(pairs.into_iter().zip(bits).filter(|it| it.1 == 1).map(|it| it.0));
    }
    Ok(borders)
}

fn border_signs(borders: &Borders) -> String {
    let bits =
        |pairs: Vec<_>| pairs.iter().map(|it| borders.parted.contains(it).into()).collect_vec();
    pairs_by_way(borders.size).map(|pairs| FIVE_BORDERS.write(&bits(pairs))).concat()
}

/// The first links of LITS had a sign for each cell, the same for neighbours in one room.
pub(super) fn read_named_rooms<'a>(body: &mut Body<'a>, grid: &mut Grid) -> Read<'a, ()> {
    let name = |body: &mut Body<'a>| body.number(1, 36).map(Step::One);
    Borders::between(grid.size, &body.places(grid.size.area(), "cell", name)?).put_rooms(grid);
    Ok(())
}
