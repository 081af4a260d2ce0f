//! The keys of models and plans. They are the flags of commands, so the two cannot drift apart.

use std::any::TypeId;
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
use crate::io::art::ArtFile;
use crate::io::flags::gist;
use crate::io::inputs::Inputs;
use crate::io::limits::{LONGEST_TITLE, ensure_short, over};
use crate::io::links::Link;
use crate::io::rules;

/// The TOML reader's own limit.
const DEEPEST: usize = 80;
const LONGEST_LIST: usize = 10_000;
const MOST_FILES: usize = 100;

pub struct Reader<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    /// With the boards that the file has written out in it.
    pub inputs: Inputs,
}

impl<'a> Reader<'a> {
    pub fn fail<T>(&self, place: Range<usize>, cause: String) -> Result<T> {
        Err(Error::new(cause).at_offset(self.text, place.start))
    }

    /// Gives an error in this file a place, unless it has one or is about another file.
    pub fn placed(&self, error: Error, offset: usize) -> Error {
        if error.is_placed() { error } else { error.at_offset(self.text, offset) }
    }

    pub fn line_of(&self, offset: usize) -> usize {
        1 + self.text[..offset].matches('\n').count()
    }

    pub fn ensure_format(&self, table: &DeTable, known: &str, files: &str) -> Result<()> {
        match table.get("format") {
            Some(format) if self.scalar(format)? != known => self.fail(
                format.span(),
                format!("this gridproof reads {files} of format {known}; try a newer one"),
            ),
            _ => Ok(()),
        }
    }

    pub fn title(&self, table: &DeTable) -> Result<Option<String>> {
        let Some(value) = table.get("title") else { return Ok(None) };
        let title = self.scalar(value)?;
        let fits = ensure_short("the title", &title, LONGEST_TITLE);
        fits.map(|()| Some(title)).map_err(|error| self.placed(error, value.span().start))
    }

    /// The files of the table `art`, which has one for each symbol.
    pub fn art(&self, table: &DeTable) -> Result<Vec<ArtFile>> {
        let Some(art) = table.get("art") else { return Ok(Vec::new()) };
        let Some(entries) = art.get_ref().as_table() else {
            return self.fail(art.span(), "write the art as in art.0 = \"rose.svg\"".into());
        };
        let file = |(symbol, path): (&Spanned<_>, _)| {
            let (symbol, path) = (format!("{}", symbol.get_ref()), self.scalar(path)?);
            Ok(ArtFile { symbol, path: self.path.with_file_name(path) })
        };
        entries.iter().map(file).collect()
    }

    /// Reads a table whose `problem` names a command. The caller reads the `own` keys.
    pub fn command<Arguments: Parser>(
        &mut self,
        table: &DeTable,
        own: &[&str],
    ) -> Result<Arguments> {
        let (problem, command) = self.problem(table, Arguments::command())?;
        let words = problem.split(' ').map(Into::into).collect();
        self.arguments(table, (&command, words), &format!("`{problem}`"), own)
    }

    /// The same for a table of flags alone, which are those of `what`.
    pub fn flags<Arguments: Parser>(
        &mut self,
        table: &DeTable,
        what: &str,
        own: &[&str],
    ) -> Result<Arguments> {
        let mut command = Arguments::command();
        command.build();
        self.arguments(table, (&command, Vec::new()), what, own)
    }

    fn arguments<Arguments: Parser>(
        &mut self,
        table: &DeTable,
        (command, mut words): (&clap::Command, Vec<OsString>),
        what: &str,
        own: &[&str],
    ) -> Result<Arguments> {
        let arguments = || command.get_arguments().filter(|argument| key_of(argument) != "help");

        let mut files = vec!["--".into()];
        let mut places = Vec::new();
        for (key, value) in table.iter().filter(|(key, _)| !own.contains(&key.get_ref().as_ref())) {
            let name = key.get_ref().replace('_', "-");
            let is_meant = |argument: &&Arg| {
                key_of(argument) == name
                    || argument.get_all_aliases().is_some_and(|all| all.contains(&name.as_str()))
            };
            let Some(argument) = arguments().find(is_meant) else {
                let known =
                    arguments().map(key_of).chain(own.iter().copied()).unique().collect_vec();
                return self.fail(
                    key.span(),
                    format!("{what} has no key `{}`; {}", key.get_ref(), advice(&name, &known)),
                );
            };
            places.push((argument, value.span()));
            let new = self.words_for(argument, value)?;
            if argument.is_positional() { files.extend(new) } else { words.extend(new) }
        }
        let subject = if what.starts_with('`') { "the model" } else { what };
        Arguments::try_parse_from(words.into_iter().chain(files))
            .map_err(|error| self.explain(&error, (command, subject), &places))
    }

    pub fn table(&self) -> Result<DeTable<'a>> {
        DeTable::parse(self.text).map(Spanned::into_inner).map_err(|error| {
            let cause = match error.message() {
                message if message.contains("recurs") => over("the nesting", DEEPEST, "levels"),
                message if message.contains("escape") || message.contains("unicode") => {
                    Error::new(format!("{message}; in a file's name, write / for \\"))
                }
                "duplicate key" => {
                    Error::new("duplicate key: it may stand only once under a heading")
                }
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
        (command, subject): (&clap::Command, &str),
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
            return Error::new(format!("{subject} needs {}", listed(missing)));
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
