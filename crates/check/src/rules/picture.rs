//! Reading the pictures in rule files: boards, shapes, and given values.

use itertools::Itertools;

use super::syntax::{Name, Picture};
use super::tree::Type;
use super::{LARGEST_NUMBER, Mistake, Thing, number_list};
use crate::grid::{BLANK, Board, Cell, GAP, Lattice, Size};
use crate::words::{counted, is_unprintable};

/// What a field of a `given` picture says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Empty,
    /// There is a clue, but it does not tell its value.
    Hidden,
    Value(i64),
}

impl Name {
    /// How many characters stand before it in its line.
    fn margin(&self) -> usize {
        let before = &self.span.file.text[..self.span.bytes.start];
        before.chars().rev().take_while(|&character| character != '\n').count()
    }

    pub(super) fn is_empty_field(&self) -> bool {
        [".", "#", "-", "_"].contains(&self.text.as_str())
    }

    pub(super) fn as_field(&self, ty: &Type) -> Result<Field, Mistake> {
        if self.is_empty_field() {
            return Ok(Field::Empty);
        } else if let Type::List(_) = ty {
            let advice = format!("write {} or ?, as in 1,1,3 with no spaces", number_list::LIMITS);
            let mistake = || self.span.mistake("this is no list of numbers").advising(advice);
            return number_list::read(&self.text).map(Field::Value).ok_or_else(mistake);
        } else if self.text == "?" {
            return Ok(Field::Hidden);
        }
        let (value, wanted) = match ty {
            Type::Truth => (
                ["o", "x"]
                    .iter()
                    .position(|mark| self.text.eq_ignore_ascii_case(mark))
                    .map(|at| at as i64),
                "x for yes, o for no",
            ),
            Type::Symbol => {
                let symbol = self.text.chars().exactly_one().ok().filter(|it| !is_unprintable(*it));
                (symbol.map(|symbol| u32::from(symbol).into()), "one character")
            }
            _ => {
                let number = self.text.parse::<i32>().ok().map(i64::from);
                (number.filter(|number| number.abs() <= LARGEST_NUMBER), "a number")
            }
        };
        let mistake = || self.span.mistake("this is no value");
        value
            .map(Field::Value)
            .ok_or_else(|| mistake().advising(format!("write {wanted}, or . for none")))
    }
}

impl Picture {
    pub(super) fn size(&self) -> Result<Size, Mistake> {
        let width = self.rows[0].len();
        // Longer fields may be set flush right. Otherwise the spaces stand for something.
        let is_narrow = |field: &Name| field.text.chars().count() == 1;
        let margin = self.rows[0][0].margin();
        if let Some(row) = self.rows.iter().find(|row| row[0].margin() != margin)
            && self.rows.iter().flatten().all(is_narrow)
        {
            let mistake = row[0].span.mistake("this row does not start below the first");
            return Err(mistake.advising("write . for each gap, also at the start of a row"));
        }
        match self.rows.iter().find(|row| row.len() != width) {
            None => Ok(Size { height: self.rows.len(), width }),
            Some(row) => {
                let cause = format!(
                    "this row has {}, and the first has {width}",
                    counted(row.len(), "field")
                );
                let advice = "write . where there is nothing, and put spaces between the fields of \
                              all rows or of none";
                Err(row[0].span.mistake(cause).advising(advice))
            }
        }
    }

    fn field(&self, cell: Cell) -> &Name {
        &self.rows[cell.row as usize][cell.column as usize]
    }

    /// A board or a shape: `#` for a cell and `.` for none.
    pub(super) fn as_board(&self, lattice: Lattice) -> Result<Board, Mistake> {
        let size = self.size()?;
        let (mut board, mut first) = (Board::empty(lattice, size), None);
        for cell in size.cells() {
            let Name { text, span } = self.field(cell);
            if *text == GAP.to_string() {
                continue;
            } else if *text != BLANK.to_string() {
                return Err(span.mistake("a cell is # here, and a gap is ."));
            } else if !lattice.are_aligned(*first.get_or_insert(cell), cell) {
                let advice = "hexagons stand in every second column, with . between them";
                return Err(span.mistake("this hexagon is in the wrong column").advising(advice));
            }
            board.set(cell, BLANK);
        }
        match first {
            Some(_) => Ok(board),
            None => Err(self.span.mistake("this picture has no cell")),
        }
    }

    /// The field of each place. For cells the picture is one of the board. Other places take the
    /// fields in their order.
    pub(super) fn fields_of(&self, board: &Board, places: &[Thing]) -> Result<Vec<&Name>, Mistake> {
        let fields = self.fields_in_order(board, places)?;
        // Whoever writes both # and . means something by it, such as a shaded cell or a gap.
        let mut empty = fields.iter().filter(|field| field.is_empty_field());
        match empty.next().and_then(|first| Some((first, empty.find(|it| it.text != first.text)?)))
        {
            None => Ok(fields),
            Some((first, other)) => {
                let cause =
                    format!("`{}` and `{}` both say that nothing is given", other.text, first.text);
                let advice = "use just one of them; x gives a yes, and `board` draws the gaps";
                Err(other.span.mistake(cause).advising(advice))
            }
        }
    }

    fn fields_in_order(&self, board: &Board, places: &[Thing]) -> Result<Vec<&Name>, Mistake> {
        // No space can show that a long field is one, where it is alone in its row.
        let is_column = match places {
            [] | [Thing::Cell(_), ..] => {
                board.size().width == 1
                    && places.iter().cloned().eq(board.size().cells().map(Thing::Cell))
            }
            _ => places.len() == 1,
        };
        if is_column && self.lines.len() == places.len() {
            return Ok(self.lines.iter().collect());
        }
        if !places.iter().all(|place| matches!(place, Thing::Cell(_))) {
            let fields = self.rows.iter().flatten().collect_vec();
            if fields.len() != places.len() {
                let (fields, places) =
                    (counted(fields.len(), "field"), counted(places.len(), "place"));
                return Err(self.span.mistake(format!("this picture has {fields}, for {places}")));
            }
            return Ok(fields);
        }
        let (size, wanted) = (self.size()?, board.size());
        if size != wanted {
            return Err(self
                .span
                .mistake(format!("this picture is {size}, and the board is {wanted}")));
        }
        let cells = places.iter().flat_map(Thing::cells).collect_vec();
        let mut is_place = vec![false; size.area()];
        for &cell in &cells {
            if !size.holds(cell) {
                return Err(self.span.mistake(format!("the place {cell} is outside this picture")));
            }
            is_place[size.index(cell)] = true;
        }
        match size
            .cells()
            .find(|&cell| !is_place[size.index(cell)] && !self.field(cell).is_empty_field())
        {
            Some(stray) => Err(self.field(stray).span.mistake("nothing can be given here")),
            None => Ok(cells.into_iter().map(|cell| self.field(cell)).collect()),
        }
    }
}
