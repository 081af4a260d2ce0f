//! Jan Wolter's webpbn XML.

use itertools::Itertools;
use roxmltree::{Document, Node};

use super::entry::{Entry, Look, block, rgb_of};
use crate::draw::{escaped, hex};
use crate::error::{Error, Result, bail};
use crate::grid::Size;
use crate::nonogram::rules::{Clue, Colour, Puzzle, within_limits};

const CREDITS: [&str; 9] =
    ["source", "id", "title", "author", "authorid", "copyright", "license", "description", "note"];
/// A real file nests five deep.
const DEEPEST: usize = 64;

pub fn read(text: &str) -> Result<Vec<Entry>> {
    let text = tamed(text)?;
    let document = Document::parse(&text).map_err(|error| {
        let place = error.pos();
        let cause = error.to_string().replace(&format!(" at {place}"), "");
        Error::new(format!("this is not well-formed XML: {cause}"))
            .at(place.row as usize, place.col as usize)
    })?;
    let puzzles = document.descendants().filter(|node| is(node, "puzzle"));
    let entries: Vec<Entry> =
        puzzles.map(|puzzle| at(puzzle, read_puzzle(puzzle))).try_collect()?;
    if entries.is_empty() {
        bail!("the XML has no <puzzle>");
    }
    Ok(entries)
}

/// The text without its DTD, and with HTML's names for characters as numbers. Lines keep their numbers.
fn tamed(text: &str) -> Result<String> {
    let blank =
        |part: &str| part.chars().map(|x| if x == '\n' { x } else { ' ' }).collect::<String>();
    let mut text = text.to_owned();
    if let Some(at) = text.find("<!ENTITY") {
        return Err(Error::new(
            "the XML defines its own entities, which gridproof does not expand",
        )
        .at_offset(&text, at));
    }
    // The text is decoded already, and the declaration has to come first or not at all.
    for (open, close) in [("<?xml", "?>"), ("<!DOCTYPE", ">")] {
        let Some(start) = text.find(open) else { continue };
        let has_subset =
            text[start..].find(['[', '>']).is_some_and(|at| text[start + at..].starts_with('['));
        let from =
            if has_subset { text[start..].find(']').map_or(start, |at| start + at) } else { start };
        let end = text[from..].find(close).map_or(start, |at| from + at + close.len());
        text.replace_range(start..end, &blank(&text[start..end]));
    }
    let mut depth = 0_usize;
    for (at, _) in text.match_indices('<') {
        let tag = text[at + 1..].split(['<', '>']).next().unwrap_or_default();
        depth = match tag.starts_with('/') {
            true => depth.saturating_sub(1),
            false => depth + usize::from(!tag.starts_with(['!', '?']) && !tag.ends_with('/')),
        };
        if depth > DEEPEST {
            return Err(Error::new(format!("the XML is nested beyond the limit of {DEEPEST}"))
                .at_offset(&text, at));
        }
    }
    let mut parts = text.split('&');
    let first = parts.next().unwrap_or_default().to_owned();
    Ok(parts.fold(first, |all, part| {
        let name = part
            .split_once(';')
            .map(|(name, _)| name)
            .filter(|x| x.len() < 32 && !x.starts_with('#'));
        match name.map(|name| {
            (name, html_escape::decode_html_entities(&format!("&{name};")).into_owned())
        }) {
            Some((name, plain)) if !plain.contains(name) => {
                all + &plain.chars().map(|x| format!("&#{};", u32::from(x))).join("")
                    + &part[name.len() + 1..]
            }
            _ => all + "&" + part,
        }
    }))
}

fn is(node: &Node, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

fn children<'a>(node: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| is(child, name))
}

fn text_of(node: Node) -> String {
    node.descendants()
        .filter(Node::is_text)
        .filter_map(|node| node.text())
        .collect::<String>()
        .trim()
        .into()
}

fn at<T>(node: Node, result: Result<T>) -> Result<T> {
    result.map_err(|error| {
        error.at_line(node.document().text_pos_at(node.range().start).row as usize)
    })
}

fn read_puzzle(node: Node) -> Result<Entry> {
    match node.attribute("type").unwrap_or("grid") {
        "grid" => {}
        "triddler" => {
            bail!("this is a triddler, with triangular cells, which gridproof does not solve")
        }
        other => bail!("gridproof solves puzzles of type `grid`, not `{other}`"),
    }
    let mut look = Look::default();
    for kind in CREDITS {
        // A set's title and id name the series, and its other credits hold for each puzzle.
        let inherited = node.parent().filter(|_| !["title", "id"].contains(&kind));
        let credits = inherited.into_iter().chain([node]).flat_map(|holder| children(holder, kind));
        credits.for_each(|credit| look.credit(kind, &text_of(credit)));
    }
    look.inks[0].name = node.attribute("backgroundcolor").unwrap_or("white").into();
    if look.inks[0].name == "black" {
        (look.inks[0].rgb, look.inks[0].symbol) = ([0; 3], 'X');
    }
    for declared in children(node, "color") {
        let (name, symbol) = (
            declared.attribute("name").unwrap_or_default(),
            declared.attribute("char").and_then(|x| x.chars().next()),
        );
        let rgb = at(declared, rgb_of(&text_of(declared)))?;
        let colour =
            at(declared, look.ink(name, if name == "black" { 'X' } else { '\0' }, Some(rgb)))?;
        look.inks[usize::from(colour)].symbol = symbol.unwrap_or(look.symbol(colour));
    }
    look.ink("black", 'X', None)?;
    look.ink("white", '.', look.colour_named("white").is_none().then_some([255; 3]))?;

    let usual = node.attribute("defaultcolor").unwrap_or("black");
    let clues = |kind: &str| -> Result<Option<Vec<Clue>>> {
        let Some(clues) = children(node, "clues").find(|x| x.attribute("type") == Some(kind))
        else {
            return Ok(None);
        };
        let block = |count: Node| {
            let name = count.attribute("color").unwrap_or(usual);
            let colour = look
                .colour_named(name)
                .ok_or_else(|| Error::new(format!("the colour `{name}` is not declared")));
            at(count, colour.and_then(|colour| block(&text_of(count), colour)))
        };
        let clue = |line| children(line, "count").map(block).flatten_ok().try_collect().map(Clue);
        children(clues, "line").map(clue).try_collect().map(Some)
    };
    let clues = clues("rows")?.zip(clues("columns")?);
    let mut grids = Vec::new();
    for solution in children(node, "solution") {
        let kind = match solution.attribute("type").unwrap_or("goal") {
            "saved" if solution.attribute("id") == Some("given") => "given",
            kind @ ("goal" | "saved") => kind,
            _ => continue,
        };
        for image in children(solution, "image") {
            grids.push((image, kind, at(image, read_image(&text_of(image), &look))?));
        }
    }
    let size = grids.iter().find(|grid| grid.1 == "goal").map(|grid| grid.2.0);
    let blank =
        size.map(|size| (vec![Clue::default(); size.height], vec![Clue::default(); size.width]));
    let has_clues = clues.is_some();
    let Some((rows, columns)) = clues.or(blank) else {
        bail!("the puzzle needs clues for its rows and its columns, or a goal")
    };
    let mut entry = Entry {
        puzzle: Puzzle { rows, columns, given: Vec::new() },
        picture: None,
        saved: None,
        look,
    };
    for (image, kind, (size, cells)) in grids {
        if size != entry.puzzle.size() {
            return at(
                image,
                Err(Error::new(format!(
                    "the {kind} picture is {size}, and the clues are for {}",
                    entry.puzzle.size()
                ))),
            );
        }
        at(image, entry.attach(kind, cells))?;
    }
    match &entry.picture {
        _ if has_clues => {}
        Some(picture) => {
            entry.puzzle = Puzzle { given: entry.puzzle.given, ..Puzzle::of(picture, []) }
        }
        None => bail!("the puzzle has no clues, and its goal has undecided cells"),
    }
    entry.finished()
}

fn read_image(text: &str, look: &Look) -> Result<(Size, Vec<Option<Colour>>)> {
    let colour = |symbol: char| match look.inks.iter().position(|ink| ink.symbol == symbol) {
        Some(colour) => Ok(Some(colour as Colour)),
        None if symbol == '?' => Ok(None),
        None if symbol == '.' => Ok(Some(0)),
        None => bail!("the picture has `{symbol}`, which is no colour's character"),
    };
    let mut rows = Vec::new();
    for row in text.split('|').skip(1).step_by(2) {
        // A space is padding, unless a colour has it as its character.
        let is_cell = |x: &char| !x.is_whitespace() || look.inks.iter().any(|ink| ink.symbol == *x);
        let (mut symbols, mut cells) = (row.chars().filter(is_cell), Vec::new());
        while let Some(symbol) = symbols.next() {
            let is_choice = symbol == '[' && colour(symbol).is_err();
            let symbol = if is_choice {
                symbols.by_ref().take_while(|x| *x != ']').collect_vec()
            } else {
                vec![symbol]
            };
            cells.push(if let [only] = symbol[..] { colour(only)? } else { None });
        }
        rows.push(cells);
    }
    let Ok(width) = rows.iter().map(Vec::len).all_equal_value() else {
        bail!("the rows of the picture differ in length")
    };
    let size = Size { height: rows.len(), width };
    within_limits(size).map_err(Error::new).map(|()| (size, rows.concat()))
}

/// One `<puzzle>`.
pub fn write(entry: &Entry) -> String {
    let look = &entry.look;
    // Other programs expect the usual names and characters for black and white.
    let name = |colour: Colour| match (colour, look.is_black_on_white()) {
        (0, _) => "white".into(),
        (_, true) => "black".into(),
        (_, false) => format!("c{colour}"),
    };
    let symbol = |colour: Colour| {
        if colour == 1 && look.inks.len() == 2 { 'X' } else { look.symbol(colour) }
    };
    let mut lines = vec![format!("<puzzle type=\"grid\" defaultcolor=\"{}\">", name(1))];
    let credits = CREDITS.iter().filter_map(|kind| Some((kind, look.credits.get(kind)?)));
    lines.extend(credits.map(|(kind, text)| format!("<{kind}>{}</{kind}>", escaped(text))));
    lines.extend(look.inks.iter().zip(0..).map(|(ink, colour)| {
        format!(
            "<color name=\"{}\" char=\"{}\">{}</color>",
            name(colour),
            escaped(&symbol(colour).to_string()),
            &hex(ink.rgb)[1..]
        )
    }));
    for (kind, clues) in [("columns", &entry.puzzle.columns), ("rows", &entry.puzzle.rows)] {
        lines.push(format!("<clues type=\"{kind}\">"));
        lines.extend(clues.iter().map(|clue| {
            let counts = clue.0.iter().map(|block| match block.colour {
                1 => format!("<count>{}</count>", block.length),
                colour => format!("<count color=\"{}\">{}</count>", name(colour), block.length),
            });
            format!("<line>{}</line>", counts.format(""))
        }));
        lines.push("</clues>".into());
    }
    for (kind, cells) in entry.grids() {
        let kind = if kind == "given" { "saved\" id=\"given" } else { kind };
        lines.push(format!("<solution type=\"{kind}\">\n<image>"));
        let rows = cells
            .chunks(entry.puzzle.size().width)
            .map(|row| row.iter().map(|x| x.map_or('?', symbol)).join(""));
        lines.extend(rows.map(|row| format!("|{}|", escaped(&row))));
        lines.push("</image>\n</solution>".into());
    }
    lines.join("\n") + "\n</puzzle>\n"
}
