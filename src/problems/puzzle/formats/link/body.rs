//! Reading a link's body sign by sign.

use gridproof_check::grid::Size;

use crate::base::error::Error;
use crate::base::words::counted;

/// What is wrong with a link.
#[derive(Debug)]
pub struct Fault<'a> {
    /// The slice of the link that starts at the place.
    pub at: &'a str,
    pub error: Error,
}

pub type Read<'a, T> = Result<T, Fault<'a>>;

pub fn fault(at: &str, cause: impl Into<String>) -> Fault<'_> {
    Fault { at, error: Error::new(cause) }
}

/// What a few signs say of the next places.
pub enum Step<T> {
    Empty(usize),
    One(T),
    /// A clue and so many empty places, which may reach past the last one.
    Spaced(T, usize),
}

pub struct Body<'a> {
    pub size: Size,
    pub rest: &'a str,
    /// The rest as it was before the last sign.
    last: &'a str,
}

impl<'a> Body<'a> {
    pub fn new(size: Size, rest: &'a str) -> Self {
        Body { size, rest, last: rest }
    }

    pub fn sign(&mut self) -> Read<'a, char> {
        let mut signs = self.rest.chars();
        let sign = signs.next().ok_or_else(|| fault(self.rest, "the link is cut off in a clue"))?;
        (self.last, self.rest) = (self.rest, signs.as_str());
        Ok(sign)
    }

    /// A number of so many digits, which go on after 9 with small letters.
    pub fn number(&mut self, digits: usize, base: u32) -> Read<'a, u32> {
        (0..digits).try_fold(0, |number, _| {
            let digit = self.sign().map(|sign| digit(sign).filter(|&digit| digit < base))?;
            Ok(number * base + digit.ok_or_else(|| self.stray())?)
        })
    }

    /// The fault of a last sign that means nothing.
    pub fn stray(&self) -> Fault<'a> {
        match self.last.chars().next().unwrap_or_default() {
            '…' => fault(self.last, "the link is cut off: it was shortened for show"),
            sign => fault(self.last, format!("`{sign}` cannot stand here in a link of this genre")),
        }
    }

    /// The editor takes whatever is missing as empty, but it always writes every place. So a body
    /// that is too short or too long has been damaged, or is that of another board.
    pub fn places<T>(
        &mut self,
        count: usize,
        noun: &str,
        step: impl Fn(&mut Self) -> Read<'a, Step<T>>,
    ) -> Read<'a, Vec<Option<T>>> {
        let mut places = Vec::with_capacity(count);
        while places.len() < count {
            if self.rest.is_empty() {
                return Err(self.cut_off(places.len(), count, noun));
            }
            let start = self.rest;
            let empty = match step(self)? {
                Step::Empty(empty) if places.len() + empty > count => {
                    return Err(self.too_long(start));
                }
                Step::Empty(empty) => empty,
                Step::One(clue) => {
                    places.push(Some(clue));
                    0
                }
                Step::Spaced(clue, empty) => {
                    places.push(Some(clue));
                    empty
                }
            };
            places.resize_with(count.min(places.len() + empty), || None);
        }
        Ok(places)
    }

    /// Values below `base`, of which each sign has `each`. The last sign is filled up with zeros.
    pub fn packed(&mut self, count: usize, noun: &str, packing: Packing) -> Read<'a, Vec<u32>> {
        let Packing { base, each } = packing;
        let mut values = Vec::with_capacity(count);
        while values.len() < count {
            if self.rest.is_empty() {
                return Err(self.cut_off(values.len(), count, noun));
            }
            let number = self.number(1, base.pow(each))?;
            values.extend((0..each).rev().map(|place| number / base.pow(place) % base));
        }
        match values.split_off(count).iter().all(|&value| value == 0) {
            true => Ok(values),
            false => Err(self.too_long(self.last)),
        }
    }

    fn cut_off(&self, found: usize, count: usize, noun: &str) -> Fault<'a> {
        let wanted = counted(count, noun);
        fault(self.rest, format!("the link is cut off: it ends after {found} of {wanted}"))
    }

    pub fn too_long(&self, at: &'a str) -> Fault<'a> {
        let size = self.size;
        fault(at, format!("the link is too long: `{at}` goes on past the end of a {size} board"))
    }
}

#[derive(Clone, Copy)]
pub struct Packing {
    pub base: u32,
    pub each: u32,
}

impl Packing {
    pub fn write(self, values: &[u32]) -> String {
        let number = |values: &[u32]| {
            let padded = (0..self.each as usize).map(|at| values.get(at).unwrap_or(&0));
            padded.fold(0, |number, value| number * self.base + value)
        };
        values.chunks(self.each as usize).map(|values| sign_for(number(values))).collect()
    }
}

/// The value of a digit or a small letter.
pub fn digit(sign: char) -> Option<u32> {
    sign.to_digit(36).filter(|_| !sign.is_ascii_uppercase())
}

pub fn sign_for(digit: u32) -> char {
    char::from_digit(digit, 36).expect("every caller has a number below 36")
}

/// A run of empty places is a letter: `first` for one of them, and so on up to `z`.
pub fn empty_run<T>(sign: char, first: char) -> Option<Step<T>> {
    (first..='z').contains(&sign).then(|| Step::Empty(sign as usize - first as usize + 1))
}

/// Joins the signs of the places, with letters for the runs of those that have none.
pub fn with_empty_runs(places: &[Option<String>], first: char) -> String {
    let longest = (first..='z').count();
    let runs = places.chunk_by(|one, next| one.is_none() && next.is_none());
    let signs = |run: &[Option<String>]| match &run[0] {
        Some(signs) => signs.clone(),
        None => char::from(first as u8 + run.len() as u8 - 1).into(),
    };
    runs.flat_map(|run| run.chunks(longest)).map(signs).collect()
}
