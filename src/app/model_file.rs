//! The TOML files that `run` takes: a model, which states one command, or the plan of a book.

use std::borrow::Cow;
use std::path::Path;

use clap::Parser;
use itertools::Itertools;
use toml::de::DeTable;

use super::book::plan::{self, BookPlan};
use super::keys::Reader;
use crate::base::error::Result;
use crate::io::art::ArtFile;
use crate::io::content::Content;
use crate::io::inputs::Inputs;
use crate::io::limits::over;

/// The version of the model format. A file that names none has version 1.
const FORMAT: &str = "1";
const OWN_KEYS: [&str; 4] = ["problem", "title", "format", "art"];
/// Room for the largest nonogram. Parsing TOML takes some hundred times its size in memory.
const MOST_BYTES: usize = 2 << 20;

pub enum Stated<Arguments> {
    Model(ModelFile<Arguments>),
    Book(Box<BookPlan>),
}

pub struct ModelFile<Arguments> {
    pub arguments: Arguments,
    /// With the boards that the model has written out in it.
    pub inputs: Inputs,
    pub title: Option<String>,
    pub art: Vec<ArtFile>,
}

/// The keys of a model are the flags that `Arguments` has.
pub fn read<Arguments: Parser>(path: &Path, inputs: &Inputs) -> Result<Stated<Arguments>> {
    inputs.parse(path, |text| {
        if text.len() > MOST_BYTES {
            return Err(over("the model", MOST_BYTES >> 20, "MB"));
        }
        stated(Reader { path, text: &tidied(text), inputs: inputs.clone() }).map_err(|error| {
            Content::explain(text, error, |content| {
                *content == Content::Model
                    || text.contains("[chapter")
                    || (text.contains(" = ")
                        && matches!(content, Content::Prose | Content::Grid(_)))
            })
        })
    })
}

fn stated<Arguments: Parser>(mut reader: Reader) -> Result<Stated<Arguments>> {
    let table = reader.table()?;
    let title = reader.title(&table)?;
    if plan::is_one(&table) {
        return plan::read(&mut reader, &table).map(|plan| Stated::Book(plan.into()));
    }
    reader.ensure_format(&table, FORMAT, "models")?;
    let (arguments, art) = (reader.command(&table, &OWN_KEYS)?, reader.art(&table)?);
    Ok(Stated::Model(ModelFile { arguments, inputs: reader.inputs, title, art }))
}

/// Undoes what a chat, a web page or a word processor does to a model. Sound TOML is left alone.
fn tidied(text: &str) -> Cow<'_, str> {
    if !text.contains(['`', '\u{a0}', '“', '”', '„']) || DeTable::parse(text).is_ok() {
        return text.into();
    }
    let unfenced =
        text.lines().map(|line| if line.starts_with("```") { "" } else { line }).join("\n");
    unfenced.replace('\u{a0}', " ").replace(['“', '”', '„'], "\"").into()
}
