//! `puzzle genres`: what the genres are, and what a puzzle of each consists of.

use std::path::PathBuf;

use gridproof_check::grid::{Board, Size};
use gridproof_check::rules::tree::{Declaration, Kind, Type};
use gridproof_check::rules::{Layer, RuleFile, Rules};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use crate::base::error::Result;
use crate::base::words::{listed, printable};
use crate::engine::job::{Job, Work};
use crate::io::inputs::Inputs;
use crate::io::{flags, rules, shipped};
use crate::output::report::Report;
use crate::output::style::strong;
use crate::problems::puzzle::formats::link;
use crate::problems::puzzle::generate::remarks;
use crate::problems::puzzle::genre::{Genre, first_comment};
use crate::problems::rule_flags::RuleFlags;

#[derive(Debug, Clone, clap::Args)]
pub struct Genres {
    /// A built-in genre, or a rule file of your own [default: all that are built in]
    #[arg(value_name = "NAME|FILE")]
    genre: Option<PathBuf>,
    #[command(flatten)]
    further: RuleFlags,
    /// The board for which the values of the layers are listed
    #[arg(long, value_name = "WxH", value_parser = flags::size, default_value = "9x9")]
    size: Size,
}

#[derive(Clone, Serialize)]
struct Line {
    genre: String,
    title: String,
    about: String,
    aliases: &'static [&'static str],
    rules: Vec<String>,
    variants: Vec<String>,
    layers: Vec<LayerLine>,
}

#[derive(Clone, Serialize)]
struct LayerLine {
    name: String,
    kind: &'static str,
    places: &'static str,
    #[serde(rename = "type")]
    value_type: &'static str,
    values: Vec<Value>,
    mark: Option<String>,
    /// Regions that a puzzle need not draw, such as a Sudoku's boxes.
    optional: bool,
}

impl Genres {
    pub fn jobs(&self, inputs: &Inputs) -> Result<Vec<Result<Job>>> {
        let further = &self.further.names;
        let built_in = |name: String| Genre::built_in(&name, further, inputs);
        let genres = match &self.genre {
            Some(name) => vec![Genre::read(name, further, inputs)?],
            None => rules::shipped_genres().into_iter().map(built_in).try_collect()?,
        };
        let lines: Vec<Line> = genres.iter().map(|it| Line::of(it, self.size)).try_collect()?;
        let table = match lines.as_slice() {
            [line] => line.in_full(),
            all => all.iter().map(|it| format!("{:11} {}", it.genre, it.title)).collect(),
        };
        let report = move |_: &_| Ok(Report::table(table.clone(), lines.clone()));
        Ok(vec![Ok(Job::new(Work::showing(report)))])
    }
}

impl Line {
    fn of(genre: &Genre, size: Size) -> Result<Self> {
        let instance = genre.blank(size)?;
        let layers = instance.rules.layers.iter().zip(&instance.layers);
        let own = &genre.rules.layers.first().map(|layer| layer.span.file.clone());
        Ok(Line {
            genre: genre.name.clone(),
            title: genre.rules.title.clone().unwrap_or_else(|| genre.name.clone()),
            about: own.as_deref().map(first_comment).unwrap_or_default(),
            aliases: link::form_named(&genre.name).map_or(&[], |form| form.aliases),
            rules: genre.rules.rules.iter().map(|rule| rule.name.clone()).collect(),
            variants: rules::shipped_variants().into_iter().filter(|it| fits(it, genre)).collect(),
            layers: layers
                .map(|(declared, it)| LayerLine::of(declared, it, &instance.board))
                .collect(),
        })
    }

    fn in_full(&self) -> Vec<String> {
        let mut lines = vec![self.about.clone(), String::new(), "Rules:".into()];
        lines.extend(self.rules.iter().map(|rule| format!("  {rule}")));
        lines.extend([String::new(), "Layers:".into()]);
        lines.extend(self.layers.iter().map(|layer| format!("  {}", layer.in_words())));
        if !self.variants.is_empty() {
            lines.extend([String::new(), format!("For --rule: {}", listed(self.variants.clone()))]);
        }
        let lines = lines.iter().map(|line| printable(line));
        [strong(&printable(&self.title))].into_iter().chain(lines).collect()
    }
}

impl LayerLine {
    fn of(declared: &Declaration, layer: &Layer, board: &Board) -> Self {
        let is_regions = matches!(declared.kind, Kind::Regions);
        let value = |&value: &i64| match declared.value_type {
            Type::Truth => json!(value == 1),
            Type::Symbol | Type::List(_) => json!(declared.field(value)),
            _ => json!(value),
        };
        LayerLine {
            name: declared.name.clone(),
            kind: match declared.kind {
                Kind::Clue => "clue",
                Kind::Regions => "regions",
                _ => "unknown",
            },
            places: match declared.place_type {
                Type::Cell => "cell",
                Type::Edge => "edge",
                _ if declared.is_on_board => "board",
                _ if are_pairs(layer, board.size()) => "pair",
                _ => "other",
            },
            value_type: match declared.value_type {
                Type::Truth => "truth",
                Type::Symbol => "symbol",
                Type::List(_) => "numbers",
                _ => "number",
            },
            values: layer.listed.iter().filter(|_| !is_regions).map(value).collect(),
            mark: declared.mark.as_ref().map(|(mark, _)| mark.clone()),
            optional: is_regions && declared.places.is_some(),
        }
    }

    fn in_words(&self) -> String {
        let values = match self.values.as_slice() {
            [first, _, .., last] if first.is_number() => format!(", {first} to {last}"),
            [] | [Value::Bool(_) | Value::Number(_), ..] => String::new(),
            all => format!(", one of {}", all.iter().filter_map(Value::as_str).format(" ")),
        };
        let places = match (self.kind, self.places) {
            ("regions", _) | (_, "other") => String::new(),
            (_, "board") => " for the whole board".into(),
            (_, places) => format!(" on {places}s"),
        };
        format!("{}: {}{places}{values}", self.name, self.kind)
    }
}

fn are_pairs(layer: &Layer, size: Size) -> bool {
    layer.places.len() == 2 * size.area() - size.width - size.height
        && layer.places.iter().all(|place| place.cells().len() == 2)
}

/// A variant fits a genre that has all the words which it uses, in its notes too.
fn fits(variant: &str, genre: &Genre) -> bool {
    let path = PathBuf::from(format!("models/variants/{variant}.{}", rules::SUFFIX));
    let text = String::from_utf8_lossy(shipped::at(&path).unwrap_or_default()).into_owned();
    let mut files = genre.files.clone();
    if files.0.iter().any(|file| file.text == text) {
        return true;
    }
    files.0.push(RuleFile { name: variant.into(), text });
    Rules::read(&files, genre.rules.host, None).is_ok_and(|rules| remarks(&rules).is_ok())
}
