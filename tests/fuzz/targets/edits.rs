//! Changes to a claim that leave it JSON, so that they get past the reader to the checker.

use serde_json::{Value, json};

use super::chosen;

const MOST_EDITS: usize = 6;
/// Numbers at which a type or one of our limits ends.
const EDGES: [i128; 16] = [
    0,
    1,
    -1,
    64,
    128,
    255,
    256,
    1000,
    4000,
    i16::MAX as i128,
    i16::MIN as i128,
    u16::MAX as i128,
    i32::MAX as i128,
    u32::MAX as i128,
    i64::MAX as i128,
    u64::MAX as i128,
];
const MARKS: [&str; 16] =
    [".", "#", "?", "0", "1", "9", "A", "a", "x", "r", "R", " ", "-", "é", "4294967295", ""];

/// Each edit is five bytes: two choose a value, one says what to do, and two say with what.
pub fn edited(claim: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut claim: Value = serde_json::from_slice(claim).unwrap();
    for &[low, high, action, first, second] in edits.as_chunks().0.iter().take(MOST_EDITS) {
        let mut places = Vec::new();
        list_places(&claim, String::new(), &mut places);
        let other = chosen(&places, u16::from_le_bytes([first, second]));
        let other = claim.pointer(other).unwrap().clone();
        let place = chosen(&places, u16::from_le_bytes([low, high]));
        edit(claim.pointer_mut(place).unwrap(), action, [first, second].map(usize::from), other);
    }
    claim.to_string().into()
}

fn list_places(value: &Value, place: String, places: &mut Vec<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        list_places(inner, format!("{place}/{key}"), places);
    }
    for (index, inner) in value.as_array().into_iter().flatten().enumerate() {
        list_places(inner, format!("{place}/{index}"), places);
    }
    places.push(place);
}

fn edit(value: &mut Value, action: u8, [first, second]: [usize; 2], other: Value) {
    let edge = json!(*chosen(&EDGES, first));
    match (action % 8, &mut *value) {
        (7, _) => *value = other,
        (6, _) => *value = chosen(&[json!(null), json!([]), json!("")], first).clone(),
        (_, Value::Bool(is_set)) => *is_set ^= true,
        (0..3, Value::Number(_) | Value::Null) => *value = edge,
        (3, Value::Number(old)) => *value = json!(old.as_i64().map(|x| x.wrapping_add(1))),
        (4, Value::Number(old)) => *value = json!(old.as_i64().map(|x| x.wrapping_sub(1))),
        (_, Value::Number(_) | Value::Null) => *value = json!(first),
        (action, Value::String(text)) => {
            let at = text.floor_char_boundary(second % (text.len() + 1));
            let end = text.ceil_char_boundary(at + usize::from(action % 2));
            text.replace_range(at..end, MARKS[first % MARKS.len()]);
        }
        (_, Value::Array(items)) if items.is_empty() => items.push(other),
        (action, Value::Array(items)) => {
            let [a, b] = [first, second].map(|at| at % items.len());
            match action {
                0 => items.truncate(a),
                1 | 2 => _ = items.remove(a),
                3 => items.swap(a, b),
                _ => items.insert(a, items[b].clone()),
            }
        }
        (_, Value::Object(fields)) => {
            let key = fields.keys().nth(first % fields.len().max(1)).cloned();
            fields.retain(|name, _| Some(name) != key.as_ref());
        }
    }
}
