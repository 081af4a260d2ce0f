//! Helpers for sentences that users read.

use std::fmt::Display;

pub use gridproof_check::words::{counted, is_unprintable, listed, printable, suggestion};

/// Such as "983,040", or "about 3.1e25".
pub fn number_in_words(number: &impl Display) -> String {
    let digits = number.to_string();
    match digits.len() {
        ..=12 => digits
            .as_bytes()
            .rchunks(3)
            .rev()
            .map(String::from_utf8_lossy)
            .collect::<Vec<_>>()
            .join(","),
        length => format!("about {}.{}e{}", &digits[..1], &digits[1..2], length - 1),
    }
}
