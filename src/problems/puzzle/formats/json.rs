//! JSON objects with `genre` and `grid`, as results have them.

use std::collections::BTreeMap;

use gridproof_check::grid::Size;
use serde::Deserialize;
use serde_json::Value;

use super::choice::Named;
use super::{Stated, ensure_size};
use crate::base::error::{Error, Result, bail};
use crate::problems::puzzle::grid::{Grid, NOTHING};

#[derive(Deserialize)]
struct Object {
    genre: Option<String>,
    #[serde(default)]
    rule_files: Vec<String>,
    title: Option<String>,
    grid: Layers,
    /// The intended solution, or how far a player has come.
    saved: Option<BTreeMap<String, Vec<Value>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layers {
    width: usize,
    height: usize,
    #[serde(default)]
    layers: BTreeMap<String, Vec<Value>>,
}

pub fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let object = text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{');
    object.is_some_and(|fields| fields.trim_start().starts_with('"'))
}

pub fn starts_with_puzzle(text: &str) -> bool {
    let objects = serde_json::Deserializer::from_str(text.trim_start().trim_start_matches('['));
    matches!(objects.into_iter().next(), Some(Ok(Object { genre: Some(_), .. })))
}

/// One object, one on each line, or a list of them.
pub fn read(text: &str) -> Result<Vec<Result<Stated>>> {
    let objects: serde_json::Result<Vec<Object>> = match text.trim_start().starts_with('[') {
        true => serde_json::from_str(text),
        false => serde_json::Deserializer::from_str(text).into_iter().collect(),
    };
    let objects = objects.map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        Error::new(format!("this JSON is no puzzle with `genre` and `grid`: {cause}"))
            .at(error.line(), error.column().max(1))
    })?;
    Ok(objects.into_iter().map(stated).collect())
}

fn stated(object: Object) -> Result<Stated> {
    let size = Size { width: object.grid.width, height: object.grid.height };
    ensure_size(size)?;
    let mut files = object.rule_files.into_iter();
    let named = Named { genre: files.next().or(object.genre), further: files.collect() };
    Ok(Stated {
        named,
        title: object.title,
        saved: object.saved.map(|layers| grid_of(size, layers)).transpose()?,
        ..Stated::of(grid_of(size, object.grid.layers)?)
    })
}

fn grid_of(size: Size, layers: BTreeMap<String, Vec<Value>>) -> Result<Grid> {
    let mut grid = Grid::blank(size);
    for (name, values) in layers {
        let field = |value: Value| match value {
            Value::Null => Ok(NOTHING.into()),
            Value::String(field) if field.is_empty() => Ok(NOTHING.into()),
            Value::String(field) => Ok(field),
            Value::Number(number) => Ok(number.to_string()),
            Value::Bool(is_set) => Ok(if is_set { "x" } else { "o" }.into()),
            _ => bail!("the layer `{name}` is one list of fields, with no rows in it"),
        };
        grid.put(&name, values.into_iter().map(field).collect::<Result<_>>()?);
    }
    Ok(grid)
}
