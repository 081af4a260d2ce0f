//! Random changes to an input, in the place of libFuzzer's.

use fastrand::Rng;

/// Divided by `|`. These mean something to one reader or another.
const WORDS: &str = "\n|\n\n|\r|\t| |,|;|\"|'|.|..|#|//|:|-|=|x|?|[|]|<|>|&|é|…|\u{202e}|\0|0|1|2|9|\
    255|256|1001|4001|65536|4294967295|18446744073709551615|99999999999999999999|1e9|nan";

/// `other` is another input, from which a piece may be taken.
pub fn changed(input: &[u8], other: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = input.to_vec();
    let span = |length: usize, rng: &mut Rng| {
        let start = rng.usize(..=length);
        start..length.min(start + (1 << rng.u8(..5)))
    };
    let words: Vec<&str> = WORDS.split('|').collect();
    for _ in 0..1 + rng.u8(..4) / 2 * rng.u8(..3) {
        let (old, word) = (span(bytes.len(), rng), words[rng.usize(..words.len())]);
        let (here, one) = (old.start..old.start, old.start..old.end.min(old.start + 1));
        let (place, new) = match rng.u8(..8) {
            0 => (old, Vec::new()),
            1 => (old.start..bytes.len(), Vec::new()),
            2 => (here, bytes[old].to_vec()),
            3 => (old, other[span(other.len(), rng)].to_vec()),
            4 => (one, vec![rng.u8(..)]),
            5 => (one, vec![rng.u8(b'0'..=b'9')]),
            6 => (one, word.into()),
            _ => (here, word.into()),
        };
        bytes.splice(place, new);
    }
    bytes
}
