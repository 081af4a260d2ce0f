//! The `examples` command.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Serialize;

use super::{Console, Output};
use crate::base::error::{Error, Result, bail};
use crate::base::words::{counted, listed, suggestion};
use crate::io::{files, shipped};
use crate::output::style;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The files to copy, by name. They go to the current folder, or to where -o says
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Copy them all, in their folders
    #[arg(long, conflicts_with = "names")]
    all: bool,
}

/// The folders whose files go by their names.
const SECTIONS: [(&str, &str, &str); 5] = [
    ("models/", "Models", "for `gridproof run NAME`"),
    ("models/rules/", "Rules", "for `--rule NAME`"),
    ("models/puzzles/", "Puzzles", "for `gridproof puzzle find NAME` and for `include`"),
    ("models/genres/", "Genres", "for `--genre NAME`"),
    ("models/variants/", "Variants", "for `--rule NAME` on a pencil puzzle"),
];

type Example = (String, &'static [u8]);

pub fn run(arguments: &Arguments, output: &Output, console: &Console) -> Result<u8> {
    let place = output.output.as_deref().unwrap_or(Path::new(""));
    let chosen: Vec<Example> = match arguments.all {
        true => shipped::files().collect(),
        false => arguments.names.iter().map(|name| named(name)).try_collect()?,
    };
    let copies = match &chosen[..] {
        [] => return Ok(list(output.json, console)),
        [(_, bytes)] if files::is_standard_stream(place) => {
            console.print_raw(bytes);
            return Ok(0);
        }
        _ if files::is_standard_stream(place) => bail!("-o - prints one file at a time"),
        [(_, bytes)] if place.extension().is_some() && !place.is_dir() => {
            vec![(place.into(), *bytes)]
        }
        _ => {
            let name = |path| if arguments.all { path } else { file_name(path) };
            chosen.iter().map(|(path, bytes)| (place.join(name(path)), *bytes)).collect_vec()
        }
    };
    copy(&copies)?;
    match &copies[..] {
        [(path, _)] => console.remark(&format!("wrote {}", path.display())),
        _ => console.remark(&format!("wrote {}", counted(copies.len(), "file"))),
    }
    Ok(0)
}

/// Writes nothing if any file has been edited since it was last copied.
fn copy(copies: &[(PathBuf, &[u8])]) -> Result<()> {
    let is_edited = |(path, bytes): &&(PathBuf, &[u8])| {
        path.exists() && !files::read_bytes(path).is_ok_and(|old| old == *bytes)
    };
    if let Some((path, _)) = copies.iter().find(is_edited) {
        let cause = "a different file of this name is there already; move it, or use -o";
        return Err(Error::new(cause).in_file(&files::name_of(path)));
    }
    copies.iter().try_for_each(|(path, bytes)| {
        files::make_folder(files::folder_of(path))?;
        files::write_bytes(path, bytes)
    })
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A name is a path, a file's name, or that without its suffix. A model comes before a board.
fn named(name: &str) -> Result<Example> {
    let stem = |path| file_name(path).split('.').next().unwrap_or_default();
    let all = shipped::files().collect_vec();
    let found = all.iter().filter(|(path, _)| [path, file_name(path), stem(path)].contains(&name));
    match &found.collect_vec()[..] {
        [] => match suggestion(name, all.iter().map(|file| file_name(&file.0))) {
            Some(near) => bail!("there is no example `{name}`; did you mean `{near}`?"),
            None => bail!("there is no example `{name}`; `gridproof examples` lists them"),
        },
        &[only] => Ok(only.clone()),
        &[model, ..] if model.0.starts_with("models") => Ok(model.clone()),
        several => bail!(
            "`{name}` could be {}",
            listed(several.iter().map(|example| file_name(&example.0)))
        ),
    }
}

fn list(as_json: bool, console: &Console) -> u8 {
    let (models, others): (Vec<_>, Vec<_>) =
        shipped::files().partition(|example| example.0.starts_with("models"));
    // The first line of a model or a rule file is a comment that says what it is.
    let about = |(file, bytes): &Example| {
        let start =
            if file.starts_with("models") && file.ends_with(".rules") { "// " } else { "# " };
        let text = String::from_utf8_lossy(bytes);
        text.lines().next().and_then(|line| line.strip_prefix(start)).map(String::from)
    };
    if as_json {
        #[derive(Serialize)]
        struct Line<'a> {
            file: &'a str,
            about: Option<String>,
        }
        for example in models.iter().chain(&others) {
            console.print_json(&Line { file: &example.0, about: about(example) });
        }
        return 0;
    }
    let mut lines = Vec::new();
    for (folder, heading, usage) in SECTIONS {
        lines.push(format!("{}, {usage}", style::strong(heading)));
        for example in &models {
            if let Some(name) = example.0.strip_prefix(folder).filter(|it| !it.contains('/')) {
                let name = name.split('.').next().unwrap_or_default();
                let about = about(example).unwrap_or_default();
                let text = style::wrapped(&about, &" ".repeat(24), console.width());
                lines.push(format!("  {name:22}{}", text.trim_start()));
            }
        }
        lines.push(String::new());
    }
    lines.push(format!("{}, which every command finds under these paths", style::strong("Files")));
    for (folder, files) in
        &others.iter().chunk_by(|example| example.0.trim_end_matches(file_name(&example.0)))
    {
        let names = files.map(|file| file_name(&file.0)).join(" ");
        lines.push(format!("  {folder}\n{}", style::wrapped(&names, "    ", console.width())));
    }
    lines.push("\n`gridproof examples NAME` copies one here, to edit. NAME.rules is a model's rule file.\n".into());
    console.print(&lines.join("\n"));
    0
}
