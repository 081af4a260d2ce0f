//! A clue's list of numbers, such as `1,1,3`, packed into the one number that a layer can hold.
//!
//! After a leading 1, each member has two decimal digits. So 0, where there is no clue, is no list.

use itertools::Itertools;

use super::Thing;

/// What a `?` among the numbers reads as.
pub(super) const HIDDEN: i64 = -1;
pub(super) const LIMITS: &str = "at most 7 numbers from 0 to 98";
const LONGEST: usize = 7;
const BASE: i64 = 100;

pub(super) fn packed(numbers: &[i64]) -> Option<i64> {
    let fits = numbers.len() <= LONGEST && numbers.iter().all(|it| (HIDDEN..BASE - 1).contains(it));
    fits.then(|| numbers.iter().fold(1, |packed, number| packed * BASE + number - HIDDEN))
}

pub(super) fn unpacked(mut packed: i64) -> Vec<i64> {
    let mut numbers = Vec::new();
    while packed >= BASE {
        numbers.insert(0, packed % BASE + HIDDEN);
        packed /= BASE;
    }
    numbers
}

/// Whether the first list is the second, in any order, with a number above 0 for each `?`.
pub(super) fn reveals(list: i64, hiding: i64) -> bool {
    let (mut numbers, hiding) = (unpacked(list), unpacked(hiding));
    let is_as_long = numbers.len() == hiding.len();
    for known in hiding.into_iter().filter(|&number| number != HIDDEN) {
        let Some(at) = numbers.iter().position(|&number| number == known) else { return false };
        numbers.remove(at);
    }
    is_as_long && !numbers.is_empty() && numbers.iter().all(|&number| number > 0)
}

pub(super) fn members(list: &Thing) -> Vec<i64> {
    let Thing::List(members) = list else { return Vec::new() };
    members
        .iter()
        .filter_map(|it| if let Thing::Number(n) = it { Some(*n) } else { None })
        .collect()
}

pub(super) fn read(field: &str) -> Option<i64> {
    let number = |text: &str| match text {
        "?" => Some(HIDDEN),
        _ => text.parse::<u8>().ok().map(i64::from),
    };
    packed(&field.split(',').map(number).collect::<Option<Vec<i64>>>()?)
}

pub(super) fn written(packed: i64) -> String {
    let text = |number: i64| if number == HIDDEN { "?".into() } else { number.to_string() };
    unpacked(packed).into_iter().map(text).join(",")
}
