//! The ways in which links write the clues of cells. Each reader has its writer beside it.

use itertools::Itertools;

use super::body::{Body, Read, Step, digit, empty_run, sign_for, with_empty_runs};
use crate::base::error::{Error, Result, bail};
use crate::problems::puzzle::grid::{HIDDEN, NOTHING};

/// The sign before a number above 15, how many hexadecimal digits follow, and what is added.
const LONG_NUMBERS: [(char, usize, u32); 7] = [
    ('-', 2, 0),
    ('+', 3, 0),
    ('=', 3, 4096),
    ('@', 3, 8192),
    ('%', 3, 8192),
    ('*', 4, 12240),
    ('$', 5, 77776),
];
/// By their numbers in links and files.
pub const ARROWS: [&str; 5] = [NOTHING, "^", "v", "<", ">"];
/// For a Tapa clue of 2, 3 and 4 numbers: the first code, and the base in which they are added.
const RUN_CODES: [(usize, u32, u32); 3] = [(2, 360, 6), (3, 396, 4), (4, 460, 2)];

fn unwritable(field: &str) -> Error {
    Error::new(format!("a link of this genre cannot have the clue `{field}`"))
}

fn number_below(field: &str, end: u32) -> Result<u32> {
    field.parse().ok().filter(|&number| number < end).ok_or_else(|| unwritable(field))
}

/// The signs for each field that is not empty.
fn signs_of(
    fields: &[&str],
    signs: impl Fn(&str) -> Result<String>,
) -> Result<Vec<Option<String>>> {
    fields.iter().map(|&field| (field != NOTHING).then(|| signs(field)).transpose()).collect()
}

pub fn number<'a>(body: &mut Body<'a>) -> Read<'a, Step<String>> {
    let sign = body.sign()?;
    let number = match LONG_NUMBERS.iter().find(|long| long.0 == sign) {
        Some(&(_, digits, added)) => body.number(digits, 16)? + added,
        None if sign == '.' => return Ok(Step::One(HIDDEN.into())),
        None => match digit(sign).filter(|&number| number < 16) {
            Some(number) => number,
            None => return empty_run(sign, 'g').ok_or_else(|| body.stray()),
        },
    };
    Ok(Step::One(number.to_string()))
}

pub fn numbers(fields: &[&str]) -> Result<String> {
    let signs = |field: &str| {
        if field == HIDDEN {
            return Ok(".".into());
        }
        let number = number_below(field, u32::MAX)?;
        if number < 16 {
            return Ok(sign_for(number).into());
        }
        let long = LONG_NUMBERS.iter().find_map(|&(sign, digits, added)| {
            let rest = number.checked_sub(added).filter(|rest| rest >> (4 * digits) == 0)?;
            Some(format!("{sign}{rest:0digits$x}"))
        });
        long.ok_or_else(|| unwritable(field))
    };
    Ok(with_empty_runs(&signs_of(fields, signs)?, 'g'))
}

/// One sign has a number up to 4, and up to two empty cells after it.
pub fn small_number<'a>(body: &mut Body<'a>) -> Read<'a, Step<String>> {
    let sign = body.sign()?;
    match digit(sign) {
        Some(code @ ..15) => Ok(Step::Spaced((code % 5).to_string(), code as usize / 5)),
        _ if sign == '.' => Ok(Step::One(HIDDEN.into())),
        _ => empty_run(sign, 'g').ok_or_else(|| body.stray()),
    }
}

pub fn small_numbers(mut fields: &[&str]) -> Result<String> {
    let mut places = Vec::new();
    while let [field, rest @ ..] = fields {
        let is_empty = |at: &usize| rest.get(*at).is_none_or(|next| *next == NOTHING);
        let (signs, empty) = match *field {
            NOTHING => (None, 0),
            HIDDEN => (Some('.'), 0),
            _ => {
                let empty = (0..2).take_while(is_empty).count();
                (Some(sign_for(number_below(field, 5)? + 5 * empty as u32)), empty)
            }
        };
        places.push(signs.map(String::from));
        fields = rest.get(empty..).unwrap_or_default();
    }
    Ok(with_empty_runs(&places, 'g'))
}

pub fn dense_number<'a>(body: &mut Body<'a>) -> Read<'a, Step<String>> {
    Ok(match body.sign()? {
        '.' => Step::Empty(1),
        '%' | '@' => Step::One(HIDDEN.into()),
        '-' => Step::One(body.number(2, 36)?.to_string()),
        sign => Step::One(digit(sign).ok_or_else(|| body.stray())?.to_string()),
    })
}

pub fn dense_numbers(fields: &[&str]) -> Result<String> {
    let signs = |field: &&str| match *field {
        NOTHING => Ok(".".to_owned()),
        HIDDEN => Ok("@".into()),
        _ => Ok(match number_below(field, 36 * 36)? {
            number @ ..36 => sign_for(number).into(),
            number => format!("-{}{}", sign_for(number / 36), sign_for(number % 36)),
        }),
    };
    fields.iter().map(signs).collect()
}

/// The number and the arrow of a cell.
pub fn arrow<'a>(body: &mut Body<'a>) -> Read<'a, Step<(String, &'static str)>> {
    let (way, digits) = match body.sign()? {
        // A clue cell with nothing in it.
        '+' => return Ok(Step::One((HIDDEN.into(), NOTHING))),
        '-' => (body.number(1, 5)?, 3),
        sign => match sign.to_digit(10) {
            Some(code) => (code % 5, 1 + code as usize / 5),
            None => return empty_run(sign, 'a').ok_or_else(|| body.stray()),
        },
    };
    let number = match body.rest.strip_prefix('.').filter(|_| digits == 1) {
        Some(rest) => {
            body.rest = rest;
            HIDDEN.into()
        }
        None => body.number(digits, 16)?.to_string(),
    };
    Ok(Step::One((number, ARROWS[way as usize])))
}

pub fn arrows(numbers: &[&str], arrows: &[&str]) -> Result<String> {
    let signs = |(&number, &arrow): (&&str, &&str)| {
        let way = ARROWS.iter().position(|it| *it == arrow).ok_or_else(|| unwritable(arrow))?;
        Ok(match number {
            NOTHING if way == 0 => None,
            NOTHING | HIDDEN => Some(format!("{way}.")),
            _ => Some(match number_below(number, 4096)? {
                number @ ..16 => format!("{way}{number:x}"),
                number @ ..256 => format!("{}{number:x}", way + 5),
                number => format!("-{way}{number:x}"),
            }),
        })
    };
    let places = numbers.iter().zip(arrows).map(signs).collect::<Result<Vec<_>>>()?;
    Ok(with_empty_runs(&places, 'a'))
}

pub fn run<'a>(body: &mut Body<'a>) -> Read<'a, Step<String>> {
    let code = match body.sign()? {
        '.' => return Ok(Step::One(HIDDEN.into())),
        '9' => return Ok(Step::One("1,1,1,1".into())),
        sign @ '0'..='8' => return Ok(Step::One(sign.into())),
        sign @ 'a'..='d' => (sign as u32 - 'a' as u32 + 10) * 36 + body.number(1, 36)?,
        sign => return empty_run(sign, 'g').ok_or_else(|| body.stray()),
    };
    let fitting =
        RUN_CODES.iter().find(|(count, first, base)| code < first + base.pow(*count as u32));
    let &(count, first, base) = fitting.ok_or_else(|| body.stray())?;
    let lengths = (0..count as u32).rev().map(|place| (code - first) / base.pow(place) % base);
    let mut lengths = lengths.map(|it| if it == 0 { HIDDEN.into() } else { it.to_string() });
    Ok(Step::One(lengths.join(",")))
}

pub fn runs(fields: &[&str]) -> Result<String> {
    let signs = |field: &str| {
        let lengths = field.split(',').collect_vec();
        let Some(&(_, first, base)) = RUN_CODES.iter().find(|it| it.0 == lengths.len()) else {
            return Ok(if field == HIDDEN { '.' } else { sign_for(number_below(field, 9)?) }.into());
        };
        if field == "1,1,1,1" {
            return Ok("9".into());
        }
        let mut code = 0;
        for length in lengths {
            code = code * base
                + match number_below(length, base) {
                    _ if length == HIDDEN => 0,
                    Ok(length @ 1..) => length,
                    _ => bail!("a link cannot have the clue `{field}`"),
                };
        }
        Ok([(first + code) / 36, (first + code) % 36].map(sign_for).iter().collect())
    };
    Ok(with_empty_runs(&signs_of(fields, signs)?, 'g'))
}
