//! The text files that `-o` writes of a puzzle. Each reads back as that puzzle.

use std::fmt::Write;

use gridproof_check::rules::tree::{Kind, Type};
use gridproof_check::rules::{Instance, Partial, RuleFile, Rules};
use itertools::Itertools;

use super::choice::file_names;
use super::rooms::{Borders, ROOM};
use super::typed::SAVED;
use super::typed::sections::{GENRE, RULE};
use super::{link, pzpr};
use crate::base::error::{Result, bail};
use crate::problems::puzzle::about::grid_of;
use crate::problems::puzzle::genre::{
    are_usual, form_of, full_title, lines_but, shipped_name, stating_files,
};
use crate::problems::puzzle::grid::{Grid, NOTHING};

pub const SUFFIXES: &[&str] = &["txt", "url", "rules", "pzprv3"];
/// The statements that belong to one puzzle, and not to its genre.
const OF_GRID: [&str; 2] = ["board", "given"];

/// `values` may have a solution, which is left out, and clues that a repair has changed.
pub fn document(
    instance: &Instance,
    values: &Partial,
    suffix: &str,
    title: Option<&str>,
) -> Result<String> {
    let given = |(given, value): (&Option<i64>, &Option<i64>)| given.and(value.or(*given));
    let grid = grid_of(instance, &instance.given.iter().zip(values).map(given).collect_vec())?;
    let rules = &*instance.rules;
    let title = title.filter(|title| full_title(rules).as_deref() != Some(title));
    let title = title.map(|title| title.replace(char::is_control, " "));
    let written = match suffix {
        "url" => link::write(rules, &grid).map(|link| link + "\n"),
        "pzprv3" => pzpr::write(rules, &grid),
        "rules" => return Ok(rule_file(rules, &grid, title.as_deref())),
        _ => return typed(rules, &grid, title.as_deref()),
    };
    written.map_err(|error| error.adding("write .txt or .rules"))
}

/// Several documents as one file. The solutions of one puzzle all give the same document.
pub fn bind(documents: &[String], suffix: &str) -> String {
    documents.iter().dedup().join(if suffix == "url" { "" } else { "\n" })
}

fn typed(rules: &Rules, grid: &Grid, title: Option<&str>) -> Result<String> {
    let has_grid =
        |file: &&RuleFile| lines_but(file, &OF_GRID).count() < lines_but(file, &[]).count();
    if !are_usual(rules) && stating_files(rules).iter().any(has_grid) {
        bail!("a typed grid names its genre, and these rules are one puzzle's own; write .rules");
    } else if grid.size.width == 1 && grid.layers.values().flatten().any(|it| it.len() > 1) {
        bail!("a typed grid of one column cannot have long fields; write .rules");
    } else if form_of(rules).is_some_and(|form| form.holds(ROOM)) {
        Borders::round_rooms(grid).map_err(|error| error.adding("write .rules"))?;
    }
    // A title must not pass for a setting or a heading.
    let is_misleading = |title: &str| {
        let words = [GENRE, RULE, "variant", "given"].into_iter().chain(SAVED);
        let title = title.trim_start_matches(|it: char| !it.is_alphanumeric() && it != '“');
        let mut words = words.chain(rules.layers.iter().map(|layer| &*layer.name));
        words.any(|word| title.to_lowercase().starts_with(word))
    };
    let comment =
        |it| if is_misleading(it) { format!("// “{it}”\n") } else { format!("// {it}\n") };
    let mut text = title.map(comment).unwrap_or_default();
    for (name, number) in file_names(rules).into_iter().zip(0..) {
        let _ = writeln!(text, "// {}: {name}", if number == 0 { GENRE } else { RULE });
    }
    let on_cells = |kind: fn(&Kind) -> bool| {
        rules.layers.iter().find(|it| it.place_type == Type::Cell && kind(&it.kind))
    };
    // Rows of cells have to show the size, even if they give nothing.
    let has_cells = rules
        .layers
        .iter()
        .any(|it| it.place_type == Type::Cell && grid.layers.contains_key(&it.name));
    let sizing =
        on_cells(|it| matches!(it, Kind::Clue)).or(on_cells(|it| matches!(it, Kind::Unknown)));
    let blank = vec![NOTHING.to_owned(); grid.size.area()];
    for layer in rules.layers.iter().sorted_by_key(|layer| !layer.is_on_board) {
        let is_sizing = !has_cells && sizing.is_some_and(|it| it.name == layer.name);
        match grid.layers.get(&layer.name).or(is_sizing.then_some(&blank)) {
            Some(fields) if layer.is_on_board => {
                _ = writeln!(text, "{}: {}", layer.name, fields[0])
            }
            Some(fields) => {
                _ = writeln!(text, "{}:\n{}", layer.name, grid.rows_of(fields).join("\n"))
            }
            None => {}
        }
    }
    Ok(text)
}

/// Built-in files are included, and the user's own are copied in, so that it can be passed on.
fn rule_file(rules: &Rules, grid: &Grid, title: Option<&str>) -> String {
    let files = stating_files(rules);
    let is_copied = |line: &&str| {
        let name = line.strip_prefix("include").map(|name| name.trim().trim_matches('"'));
        files.iter().any(|file| name == Some(&file.name) && shipped_name(file).is_none())
    };
    let mut text = String::new();
    for file in &files {
        let _ = match shipped_name(file)
            .filter(|_| lines_but(file, &OF_GRID).eq(lines_but(file, &[])))
        {
            Some(name) => writeln!(text, "include \"{name}\""),
            None => writeln!(
                text,
                "{}",
                lines_but(file, &OF_GRID).filter(|it| !is_copied(it)).join("\n")
            ),
        };
    }
    text.extend(title.map(|title| format!("puzzle \"{}\"\n", title.replace('"', "'"))));
    text + "\n" + &grid.statements()
}
