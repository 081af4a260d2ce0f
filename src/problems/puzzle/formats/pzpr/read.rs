//! Reading pzprv3 files.

use std::iter::Peekable;
use std::vec::IntoIter;

use gridproof_check::grid::{Cell, Size};
use itertools::Itertools;

use super::MARK;
use super::tables::{Table, latest_version, tables_of};
use crate::base::error::{Error, Result, bail};
use crate::base::words::counted;
use crate::io::content::is_filler;
use crate::problems::puzzle::formats::answer::Marks;
use crate::problems::puzzle::formats::link::{self, ARROWS, Form, PEARLS, Part};
use crate::problems::puzzle::formats::rooms::{Borders, Pair, pairs_by_way};
use crate::problems::puzzle::formats::{Stated, ensure_size};
use crate::problems::puzzle::grid::{Grid, HIDDEN, NOTHING};

/// A line or a field, with the number of its line.
type Numbered<'a> = (&'a str, usize);

/// One file, or several that were joined.
pub fn read(text: &str) -> Vec<Result<Stated>> {
    let mut files: Vec<Vec<Numbered>> = Vec::new();
    let lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !is_filler(line));
    for (line, number) in lines {
        let follows_variant =
            matches!(files.last().map(Vec::as_slice), Some([(it, _)]) if it.starts_with("v:"));
        if files.is_empty()
            || line.starts_with("v:")
            || (line.starts_with(MARK) && !follows_variant)
        {
            files.push(Vec::new());
        }
        // A file that went through a form or a link has `/` for its line ends.
        let parts = line.split(|it| it == '/' && !line.contains("://")).map(str::trim);
        let parts = parts.filter(|part| !part.is_empty()).map(|part| (part, number));
        files.last_mut().expect("one was just added").extend(parts);
    }
    let read = |lines: Vec<Numbered>| {
        let mut lines = Lines { rest: lines.into_iter().peekable(), number: 1 };
        read_one(&mut lines).map_err(|error| error.at_line(lines.number))
    };
    files.into_iter().map(read).collect()
}

struct Lines<'a> {
    rest: Peekable<IntoIter<Numbered<'a>>>,
    /// That of the last one taken.
    number: usize,
}

impl<'a> Lines<'a> {
    fn next_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        let (line, number) = self.rest.next_if(|(line, _)| is_wanted(line))?;
        self.number = number;
        Some(line)
    }

    fn next(&mut self) -> Result<&'a str> {
        self.next_if(|line| !is_ending(line)).ok_or_else(|| Error::new("the file is cut off"))
    }

    fn count(&mut self, noun: &str) -> Result<usize> {
        let line = self.next()?;
        line.parse().map_err(|_| Error::new(format!("`{line}` is not {noun}")))
    }

    fn have_ended(&mut self) -> bool {
        self.rest.peek().is_none_or(|(line, _)| is_ending(line))
    }

    /// The fields of so many rows, each read as the line is taken.
    fn rows<T>(&mut self, size: Size, read: impl Fn(&str) -> Option<T>) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for _ in (0..size.height).filter(|_| size.width > 0) {
            let fields = self.next()?.split_whitespace().collect_vec();
            if fields.len() != size.width {
                bail!("the line has {}, not {}", counted(fields.len(), "field"), size.width);
            }
            for field in fields {
                let stray =
                    || Error::new(format!("`{field}` cannot stand in this part of the file"));
                all.push(read(field).ok_or_else(stray)?);
            }
        }
        Ok(all)
    }

    /// A field for each pair of neighbours, in the order of [`pairs_by_way`].
    fn pairs<T>(&mut self, size: Size, read: impl Fn(&str) -> Option<T>) -> Result<Vec<T>> {
        let mut all = self.rows(Size { width: size.width - 1, ..size }, &read)?;
        all.extend(self.rows(Size { height: size.height - 1, ..size }, &read)?);
        Ok(all)
    }
}

/// What may follow the tables: earlier trials, the author, the moves, or the puzzle's link.
fn is_ending(line: &str) -> bool {
    ["TrialData", "info:", "history:", "__HISTORY__", "http"].iter().any(|it| line.starts_with(it))
}

fn read_one(lines: &mut Lines) -> Result<Stated> {
    let mark = lines.next()?;
    if mark.starts_with("v:") {
        return Err(link::marked_as_variant());
    }
    let version = match mark.strip_prefix(MARK) {
        Some("") => Some(0),
        other => other.and_then(|rest| rest.strip_prefix('.')?.parse().ok()),
    };
    let form = link::form_of(lines.next()?)?;
    let Some(version) = version.filter(|&version| version <= latest_version(form)) else {
        bail!("`{mark}` is no version of the files of {} that is known here", form.name);
    };
    let height = lines.count("a height")?;
    let width = if form.has(Part::Digits) { height } else { lines.count("a width")? };
    let size = Size { height, width };
    ensure_size(size)?;
    if let Some(flag) = lines.next_if(|line| form.variants.iter().any(|it| line.chars().eq([it.0])))
    {
        link::ensure_flags(form, flag)?;
    }
    let mut file = File { form, grid: Grid::blank(size), marks: Marks::default() };
    let (tables, mut has_answer) = (tables_of(form, version), false);
    for (&table, number) in tables.iter().zip(1..) {
        let is_aid = number == tables.len() && matches!(table, Table::CellAids | Table::LineAids);
        // The answer may be left out, but not a part of it.
        if !table.has_givens() && (is_aid || !has_answer) && lines.have_ended() {
            break;
        }
        has_answer |= !table.has_givens();
        file.read(table, lines)?;
    }
    if !lines.have_ended() {
        bail!("the file goes on after the end of a {size} board, with `{}`", lines.next()?);
    }
    // Whatever the editor can save, it can also write as a link.
    form.parts.iter().try_for_each(|part| part.write(&file.grid).map(drop))?;
    Ok(Stated { marks: Some(file.marks), ..Stated::of_form(form, file.grid)? })
}

struct File {
    form: &'static Form,
    grid: Grid,
    marks: Marks,
}

impl File {
    fn read(&mut self, table: Table, lines: &mut Lines) -> Result<()> {
        let size = self.grid.size;
        match table {
            Table::Variants => {
                if lines.next_if(|line| line.starts_with(char::is_alphabetic)).is_some() {
                    link::ensure_flags(self.form, "e")?;
                }
            }
            Table::Quota => {
                let quota = lines.count("a number of stars")?.to_string();
                self.grid.put(Part::Quota.layers()[0], vec![quota]);
            }
            Table::Borders => {
                let borders = borders(size, lines.pairs(size, |it| among(it, &["0", "1"]))?, 1);
                borders.put_rooms(&mut self.grid);
                if self.form.has(Part::WalledRooms) {
                    borders.put_walls(&mut self.grid);
                }
            }
            Table::Rooms => {
                lines.count("a number of rooms")?;
                let rooms = lines.rows(size, |field| field.parse::<usize>().ok())?;
                Borders::between(size, &rooms).put_rooms(&mut self.grid);
            }
            Table::Clues | Table::CluesAndShading => self.read_clues(table, lines)?,
            Table::Shading => self.mark_cells(lines.rows(size, shading)?),
            Table::Entries => self.mark_cells(lines.rows(size, entry)?),
            Table::Lines => self.mark_pairs(lines.pairs(size, line)?),
            Table::Edges => {
                for (down, across) in [(0, 1), (1, 0)] {
                    let size = Size { height: size.height + down, width: size.width + across };
                    let before = |cell: Cell| Cell {
                        row: cell.row - down as i32,
                        column: cell.column - across as i32,
                    };
                    self.mark_lines(
                        size.cells().map(|it| [before(it), it]),
                        lines.rows(size, line)?,
                    );
                }
            }
            Table::Cuts => self.read_cuts(lines)?,
            Table::CellAids => {
                _ = lines.rows(size, |it| among(it, &[".", "-", "0", "1", "2", "3"]))?
            }
            Table::LineAids => _ = lines.pairs(size, line)?,
        }
        Ok(())
    }

    fn read_clues(&mut self, table: Table, lines: &mut Lines) -> Result<()> {
        let part = self.form.clues().expect("a genre with this table has clues");
        let read = |field: &str| match shading(field).filter(|_| table == Table::CluesAndShading) {
            Some(mark) => Some((clue(part, NOTHING)?, mark)),
            None => Some((clue(part, field)?, None)),
        };
        let (clues, marks): (Vec<_>, _) = lines.rows(self.grid.size, read)?.into_iter().unzip();
        for (at, name) in part.layers().iter().enumerate() {
            self.grid.put(name, clues.iter().map(|clue| clue[at].clone()).collect());
        }
        self.mark_cells(marks);
        Ok(())
    }

    /// A player of Fillomino may write numbers in the place of walls, so those tell of cuts too.
    fn read_cuts(&mut self, lines: &mut Lines) -> Result<()> {
        const FIELDS: [&str; 6] = ["0", "-1", "1", "2", "X", "-X"];
        const FIRST_GIVEN: usize = 4;
        let size = self.grid.size;
        let cuts = lines.pairs(size, |field| among(field, &FIELDS))?;
        borders(size, cuts.clone(), FIRST_GIVEN).put_walls(&mut self.grid);
        if self.marks.cells.is_empty() && !cuts.iter().any(|it| (1..FIRST_GIVEN).contains(it)) {
            return Ok(());
        }
        let cells = size.cells().collect_vec();
        let number = |at: usize| {
            let clue = self.grid.field(Part::Numbers.layers()[0], at).parse().ok();
            clue.or(self.marks.cells.get(&cells[at]).copied())
        };
        let has_numbers = self.form.has(Part::Walls);
        let mark = |((one, other), cut): (Pair, usize)| match cut {
            0 if has_numbers => Some(i64::from(number(one)? != number(other)?)),
            0 => None,
            _ => Some(i64::from(cut > 1)),
        };
        let marks = pairs_by_way(size).concat().into_iter().zip(cuts).map(mark).collect();
        self.mark_pairs(marks);
        Ok(())
    }

    fn mark_pairs(&mut self, marks: Vec<Option<i64>>) {
        let cells = self.grid.size.cells().collect_vec();
        let pairs = pairs_by_way(self.grid.size).concat().into_iter();
        self.mark_lines(pairs.map(|(one, other)| [cells[one], cells[other]]), marks);
    }

    fn mark_cells(&mut self, marks: Vec<Option<i64>>) {
        let marks = self.grid.size.cells().zip(marks);
        self.marks.cells.extend(marks.filter_map(|(cell, mark)| Some((cell, mark?))));
    }

    fn mark_lines(&mut self, places: impl Iterator<Item = [Cell; 2]>, marks: Vec<Option<i64>>) {
        self.marks.lines.extend(places.zip(marks).filter_map(|(place, mark)| Some((place, mark?))));
    }
}

fn among(field: &str, known: &[&str]) -> Option<usize> {
    known.iter().position(|it| *it == field)
}

/// The borders whose field is at least `least`.
fn borders(size: Size, fields: Vec<usize>, least: usize) -> Borders {
    let pairs = pairs_by_way(size).concat().into_iter().zip(fields);
    Borders { size, parted: pairs.filter(|it| it.1 >= least).map(|it| it.0).collect() }
}

fn shading(field: &str) -> Option<Option<i64>> {
    among(field, &["+", "#", "."]).map(|at| (at < 2).then_some(at as i64))
}

fn line(field: &str) -> Option<Option<i64>> {
    among(field, &["0", "-1", "1", "2"]).map(|at| at.checked_sub(1).map(|it| it as i64))
}

/// Small notes follow a number in brackets.
fn entry(field: &str) -> Option<Option<i64>> {
    match field.split('[').next()? {
        "." | "c" | "+" | "-" | "=" | "%" => Some(None),
        number => number.parse::<u16>().ok().map(|number| Some(number.into())),
    }
}

/// The field of each of the part's layers.
fn clue(part: Part, field: &str) -> Option<Vec<String>> {
    let number = |text: &str| match text {
        "-" => Some(HIDDEN.to_owned()),
        _ => text.parse::<u32>().ok().map(|number| number.to_string()),
    };
    Some(match (part, field) {
        (_, NOTHING) => vec![NOTHING.into(); part.layers().len()],
        (Part::Pearls, _) => vec![PEARLS[1 + among(field, &["1", "2"])?].into()],
        (Part::Arrows, "#") => vec![HIDDEN.into(), NOTHING.into()],
        (Part::Arrows, _) => {
            let (way, count) = field.split_once(',')?;
            vec![number(count)?, (*ARROWS.get(way.parse::<usize>().ok()?)?).into()]
        }
        (Part::Runs, _) => {
            vec![field.split(',').map(number).collect::<Option<Vec<_>>>()?.join(",")]
        }
        _ => vec![number(field)?],
    })
}
