//! Changes to the members that hold proofs, each read here by the manual's words.

use fastrand::Rng;
use itertools::Itertools;

use crate::claims::rearrange;

fn change_number(numbers: &mut [i64], rng: &mut Rng) {
    let Some(&other) = rng.choice(&*numbers) else { return };
    let number = &mut numbers[rng.usize(..numbers.len())];
    let choices =
        [-*number, *number + 1, *number - 1, *number / 2, other, 0, i32::MAX.into(), 1 << 32];
    *number = choices[rng.usize(..choices.len())];
}

fn change_list(numbers: &mut Vec<i64>, rng: &mut Rng) {
    match rng.bool() {
        true => change_number(numbers, rng),
        false => rearrange(numbers, Some(rng.i64(1..40)), rng),
    }
}

pub fn mutate_tree(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let node = |line: &str| {
        let numbers = line.split(' ').filter_map(|word| word.parse().ok());
        (if line.starts_with("leaf") { "leaf" } else { "split" }, numbers.collect::<Vec<i64>>())
    };
    let mut nodes = String::from_utf8_lossy(bytes).lines().map(node).collect_vec();
    let at = rng.usize(..nodes.len().max(1));
    match (rng.u8(..10), nodes.get_mut(at)) {
        (0, _) => nodes = vec![("leaf", vec![rng.i64(1..40), rng.i64(-1..=1)])],
        (1, Some(("leaf", numbers))) => {
            numbers.iter_mut().skip(1).step_by(2).for_each(|multiplier| *multiplier *= 3)
        }
        (2, Some(("leaf", numbers))) => numbers.extend([rng.i64(1..40), rng.i64(-9..=9)]),
        (3, Some(("leaf", numbers))) => numbers.truncate(numbers.len().saturating_sub(2)),
        (..8, Some((_, numbers))) => change_number(numbers, rng),
        _ => rearrange(&mut nodes, Some(("split", vec![rng.i64(2..9)])), rng),
    }
    let line =
        |(word, numbers): &(&str, Vec<i64>)| format!("{word} {}\n", numbers.iter().format(" "));
    *bytes = nodes.iter().map(line).collect::<String>().into();
}

/// The id with the literals, unless it deletes; and the hints.
type Step = (Option<Vec<i64>>, Vec<i64>);

fn read_steps(bytes: &[u8]) -> Vec<Step> {
    fn list(bytes: &mut std::slice::Iter<u8>) -> Vec<i64> {
        let (mut numbers, mut code, mut shift) = (Vec::new(), 0_i64, 0);
        for &byte in bytes {
            (code, shift) = (code | i64::from(byte & 127) << shift.min(49), shift + 7);
            match (byte, code) {
                (128.., _) => continue,
                (_, 0) => break,
                _ => numbers.push(code / 2 * (1 - 2 * (code % 2))),
            }
            (code, shift) = (0, 0);
        }
        numbers
    }
    let (mut bytes, mut steps) = (bytes.iter(), Vec::new());
    while let Some(&kind) = bytes.next() {
        steps.push(((kind == b'a').then(|| list(&mut bytes)), list(&mut bytes)));
    }
    steps
}

fn write_steps(steps: &[Step]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (clause, hints) in steps {
        bytes.push(if clause.is_some() { b'a' } else { b'd' });
        for number in clause.iter().chain([hints]).flat_map(|list| list.iter().chain(&[0])) {
            let mut code = 2 * number.abs() + i64::from(*number < 0);
            while code > 127 {
                bytes.push(code as u8 | 128);
                code >>= 7;
            }
            bytes.push(code as u8);
        }
    }
    bytes
}

pub fn mutate_lrat(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let mut steps = read_steps(bytes);
    let at = rng.usize(..steps.len().max(1));
    match (rng.u8(..12), steps.get_mut(at)) {
        // The empty clause out of nothing, or out of hints that may not reach it.
        (0, _) => steps = vec![(Some(vec![1 << 20]), (1..rng.i64(1..4)).collect())],
        (1, Some((Some(clause), _))) => {
            clause.truncate(1);
            steps.truncate(at + 1);
        }
        (2..5, Some((Some(clause), _))) => change_list(clause, rng),
        (..8, Some((_, hints))) => change_list(hints, rng),
        (8, Some(_)) => {
            let at = rng.usize(..bytes.len());
            return if rng.bool() { bytes.truncate(at) } else { bytes[at] ^= 1 << rng.u8(..8) };
        }
        _ => rearrange(&mut steps, Some((None, vec![rng.i64(1..40)])), rng),
    }
    *bytes = write_steps(&steps);
}

/// A state has `width` bytes, and its label two more.
pub fn mutate_states(bytes: &mut Vec<u8>, width: usize, rng: &mut Rng) {
    let mut records = bytes.chunks_exact(width + 2).map(<[u8]>::to_vec).collect_vec();
    let (at, shift) = (rng.usize(..records.len().max(1)), rng.u8(1..5));
    match (rng.u8(..10), records.get_mut(at)) {
        (..3, Some(record)) => {
            record[width] = record[width].wrapping_add([1, 255, 2][rng.usize(..3)])
        }
        (3, Some(record)) => record[width..].fill([0, 255][rng.usize(..2)]),
        (4, Some(record)) => record[rng.usize(..width)] = [rng.u8(..20), 255][rng.usize(..2)],
        (5, Some(_)) => records.iter_mut().for_each(|x| x[width] = x[width].saturating_add(shift)),
        (6, Some(_)) => return bytes.truncate(rng.usize(..bytes.len())),
        _ => {
            let new = (0..width + 1).map(|_| rng.u8(..20)).chain([0]).collect();
            rearrange(&mut records, Some(new), rng)
        }
    }
    *bytes = records.concat();
}
