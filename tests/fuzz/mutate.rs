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

/// Changes whole words of a rule file, which more often leaves it readable. The new ones come from
/// `other`, or from the language.
pub fn reworded(input: &[u8], other: &[u8], rng: &mut Rng) -> Vec<u8> {
    let [input, other] = [input, other].map(String::from_utf8_lossy);
    let [mut words, others] = [&input, &other].map(|text| text.split(' ').collect::<Vec<_>>());
    let at = rng.usize(..words.len());
    match rng.u8(..4) {
        0 => words[at] = rng.choice(gridproof_check::rules::vocabulary()).unwrap(),
        1 => words[at] = words[rng.usize(..words.len())],
        2 => _ = words.remove(at),
        _ => {
            let new = others.iter().skip(rng.usize(..others.len())).take(rng.usize(1..4));
            words.splice(at..at + rng.usize(..2), new.copied());
        }
    }
    words.join(" ").into()
}
