//! Model files. Their keys are the flags of the command that `problem` names, so the two cannot
//! drift apart.

use std::any::TypeId;
use std::borrow::Cow;
use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Parser};
use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::error::{Error, Result};
use crate::base::words::{listed, suggestion};
use crate::io::content::Content;
use crate::io::flags::gist;
use crate::io::inputs::Inputs;
use crate::io::limits::{LONGEST_TITLE, ensure_short, over};
use crate::io::links::Link;
use crate::io::rules;

/// The version of the model format. A file that names none has version 1.
const FORMAT: &str = "1";
const OWN_KEYS: [&str; 3] = ["problem", "title", "format"];
/// Room for the largest nonogram. Parsing TOML takes some hundred times its size in memory.
const MOST_BYTES: usize = 2 << 20;
/// The TOML reader's own limit.
const DEEPEST: usize = 80;
const LONGEST_LIST: usize = 10_000;
const MOST_FILES: usize = 100;

/// What a model file states.
pub struct ModelFile<Arguments> {
    pub arguments: Arguments,
    /// With the boards that the model has written out in it.
    pub inputs: Inputs,
    pub title: Option<String>,
}

/// The keys of a model are the flags that `Arguments` has.
pub fn read<Arguments: Parser>(path: &Path, inputs: &Inputs) -> Result<ModelFile<Arguments>> {
    inputs.parse(path, |text| {
        if text.len() > MOST_BYTES {
            return Err(over("the model", MOST_BYTES >> 20, "MB"));
        }
        Reader { path, text: &tidied(text), inputs: inputs.clone() }.read().map_err(|error| {
            Content::explain(text, error, |content| {
                *content == Content::Model
                    || (text.contains(" = ")
                        && matches!(content, Content::Prose | Content::Grid(_)))
            })
        })
    })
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

struct Reader<'a> {
    path: &'a Path,
    text: &'a str,
    inputs: Inputs,
}

impl<'a> Reader<'a> {
    fn fail<T>(&self, place: Range<usize>, cause: String) -> Result<T> {
        Err(Error::new(cause).at_offset(self.text, place.start))
    }

    fn read<Arguments: Parser>(mut self) -> Result<ModelFile<Arguments>> {
        let table = self.table()?;
        if let Some(format) = table.get("format")
            && self.scalar(format)? != FORMAT
        {
            return self.fail(
                format.span(),
                format!("this gridproof reads models of format {FORMAT}; try a newer one"),
            );
        }
        let title = table.get("title").map(|title| self.scalar(title)).transpose()?;
        if let Some((title, value)) = title.as_ref().zip(table.get("title"))
            && let Err(error) = ensure_short("the title", title, LONGEST_TITLE)
        {
            return Err(error.at_offset(self.text, value.span().start));
        }
        let (problem, command) = self.problem(&table, Arguments::command())?;
        let arguments = || command.get_arguments().filter(|argument| key_of(argument) != "help");

        let mut words: Vec<OsString> = problem.split(' ').map(Into::into).collect();
        let mut files = vec!["--".into()];
        let mut places = Vec::new();
        for (key, value) in
            table.iter().filter(|(key, _)| !OWN_KEYS.contains(&key.get_ref().as_ref()))
        {
            let name = key.get_ref().replace('_', "-");
            let is_meant = |argument: &&Arg| {
                key_of(argument) == name
                    || argument.get_all_aliases().is_some_and(|all| all.contains(&name.as_str()))
            };
            let Some(argument) = arguments().find(is_meant) else {
                let known = arguments().map(key_of).chain(OWN_KEYS).collect_vec();
                return self.fail(
                    key.span(),
                    format!(
                        "`{problem}` has no key `{}`; {}",
                        key.get_ref(),
                        advice(&name, &known)
                    ),
                );
            };
            places.push((argument, value.span()));
            let new = self.words_for(argument, value)?;
            if argument.is_positional() { files.extend(new) } else { words.extend(new) }
        }
        match Arguments::try_parse_from(words.into_iter().chain(files)) {
            Ok(arguments) => Ok(ModelFile { arguments, inputs: self.inputs, title }),
            Err(error) => Err(self.explain(&error, &command, &places)),
        }
    }

    fn table(&self) -> Result<DeTable<'a>> {
        DeTable::parse(self.text).map(Spanned::into_inner).map_err(|error| {
            let cause = match error.message() {
                message if message.contains("recurs") => over("the nesting", DEEPEST, "levels"),
                message => Error::new(message),
            };
            error
                .span()
                .into_iter()
                .fold(cause, |error, place| error.at_offset(self.text, place.start))
        })
    }

    /// The name of the command that the model states, and its definition.
    fn problem(&self, table: &DeTable, root: clap::Command) -> Result<(String, clap::Command)> {
        let mut root = root.disable_help_subcommand(true);
        root.build();
        let leaves = root.get_subcommands().flat_map(|family| {
            family.get_subcommands().map(|command| {
                (format!("{} {}", family.get_name(), command.get_name()), command.clone())
            })
        });
        let leaves = leaves.collect_vec();
        let names = leaves.iter().map(|leaf| leaf.0.as_str()).collect_vec();
        let Some(problem) = table.get("problem") else {
            return match table.keys().find(|key| suggestion(key.get_ref(), ["problem"]).is_some()) {
                Some(key) => self.fail(
                    key.span(),
                    format!("there is no key `{}`; did you mean `problem`?", key.get_ref()),
                ),
                None => Err(Error::new("a model needs a line such as problem = \"layout design\"")),
            };
        };
        let name = self.scalar(problem)?.split_whitespace().join(" ");
        match leaves.iter().find(|leaf| leaf.0 == name) {
            Some(leaf) => Ok(leaf.clone()),
            None => self.fail(
                problem.span(),
                format!("there is no problem `{name}`; {}", advice(&name, &names)),
            ),
        }
    }

    fn words_for(&mut self, argument: &Arg, value: &Spanned<DeValue>) -> Result<Vec<OsString>> {
        let flag = argument.get_long().map(|long| format!("--{long}"));
        let texts = match value.get_ref() {
            DeValue::Boolean(is_set) if !argument.get_action().takes_values() => {
                return Ok(flag.into_iter().filter(|_| *is_set).map(Into::into).collect());
            }
            _ if !argument.get_action().takes_values() => {
                return self
                    .fail(value.span(), format!("`{}` is either true or false", key_of(argument)));
            }
            DeValue::Array(items) => items.iter().map(|item| self.scalar(item)).try_collect()?,
            DeValue::Table(table) => {
                let entry = |(key, value): (&Spanned<_>, _)| {
                    Ok(format!("{}={}", key.get_ref(), self.scalar(value)?))
                };
                table.iter().map(entry).collect::<Result<_>>()?
            }
            _ => vec![self.scalar(value)?],
        };
        let is_file = argument.get_value_parser().type_id() == TypeId::of::<PathBuf>();
        let (most, unit) = if is_file { (MOST_FILES, "files") } else { (LONGEST_LIST, "values") };
        if texts.len() > most {
            return Err(over("the list", most, unit).at_offset(self.text, value.span().start));
        }
        let mut words = Vec::new();
        for text in texts {
            let mut word =
                OsString::from(flag.as_ref().map_or(String::new(), |flag| format!("{flag}=")));
            word.push(if is_file && !self.is_built_in_rule(argument, &text) {
                self.file(text, value.span()).into()
            } else {
                OsString::from(text)
            });
            words.push(word);
        }
        Ok(words)
    }

    /// A rule's name means a built-in one, unless the model has such a file beside it.
    fn is_built_in_rule(&self, argument: &Arg, name: &str) -> bool {
        let shipped = match argument.get_id().as_str() {
            rules::FLAG => [rules::shipped_names(), rules::shipped_variants()].concat(),
            // It may be an alias, so any bare name will do.
            rules::GENRE_FLAG if !name.contains(['/', '\\', '.', '\n']) => vec![name.into()],
            "puzzle" => rules::shipped_puzzles(),
            _ => return false,
        };
        shipped.iter().any(|shipped| shipped == name)
            && rules::own_file(&self.path.with_file_name(name), &self.inputs).is_none()
    }

    /// A link or text of several lines is a file's contents. Else it is a path from the model's folder.
    fn file(&mut self, text: String, place: Range<usize>) -> PathBuf {
        if !text.contains('\n') && Link::split(&text).is_none() {
            return self.path.parent().unwrap_or(Path::new("")).join(text);
        }
        // Under the model's name and on its own lines, so that errors point into the model.
        let lines_before =
            self.text[..place.end].matches('\n').count().saturating_sub(text.matches('\n').count());
        let mut name = self.path.as_os_str().to_owned();
        while self.inputs.supplied.contains_key(Path::new(&name)) {
            name.push(" ");
        }
        self.inputs
            .supplied
            .insert(name.clone().into(), ("\n".repeat(lines_before) + &text).into());
        name.into()
    }

    /// A value as the command line would have it. A list, such as a cell, is joined by commas.
    fn scalar(&self, value: &Spanned<DeValue>) -> Result<String> {
        Ok(match value.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| number.to_string(), |number| number.to_string()),
            DeValue::Float(number) => number.as_str().to_owned(),
            DeValue::Array(items) => {
                items.iter().map(|item| self.scalar(item)).collect::<Result<Vec<_>>>()?.join(",")
            }
            other => {
                return self
                    .fail(value.span(), format!("a {} cannot be used here", other.type_str()));
            }
        })
    }

    /// Restates a usage error in the model's terms.
    fn explain(
        &self,
        error: &clap::Error,
        command: &clap::Command,
        places: &[(&Arg, Range<usize>)],
    ) -> Error {
        let blamed =
            error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
        let is_blamed =
            |argument: &Arg| blamed.split(", ").contains(&argument.to_string().as_str());
        if error.kind() == ErrorKind::MissingRequiredArgument {
            let missing = command
                .get_arguments()
                .filter(|argument| is_blamed(argument))
                .map(|argument| format!("`{}`", key_of(argument)));
            return Error::new(format!("the model needs {}", listed(missing)));
        }
        match places.iter().find(|(argument, _)| is_blamed(argument)) {
            Some((argument, place)) => Error::new(gist(error).replace(&blamed, key_of(argument)))
                .at_offset(self.text, place.start),
            None => Error::new(gist(error)),
        }
    }
}

fn key_of(argument: &Arg) -> &str {
    argument.get_long().unwrap_or(argument.get_id().as_str())
}

fn advice(word: &str, known: &[&str]) -> String {
    match suggestion(word, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("there are {}", listed(known)),
    }
}
