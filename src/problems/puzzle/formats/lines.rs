//! A text with links in it: a list of them, or a page or a chat that has some.

use itertools::Itertools;

use super::typed::Line;
use super::{Stated, link};
use crate::base::error::{Error, Result};
use crate::io::links::{Link, addresses_in, offset_in};

/// A line with no link is a title or a remark, unless it is one word with this many characters.
const SHORTEST_DAMAGED: usize = 12;

fn comment_in(line: &str) -> Option<&str> {
    line.strip_prefix("//").or(line.strip_prefix('#')).map(|it| it.trim_start_matches(['#', ' ']))
}

/// A link that has lost all that comes before its genre, such as `nurikabe/5/5/...`.
fn is_bare_link(line: &str) -> bool {
    let link = Link::of_query(line);
    !line.contains(char::is_whitespace)
        && link::form_named(link.genre).is_some()
        && link.data.starts_with(|first: char| first.is_ascii_digit())
        && link.data.contains('/')
}

fn links_in(line: &str) -> Vec<&str> {
    match line.trim() {
        comment if comment_in(comment).is_some() || !comment.contains(['/', '%']) => Vec::new(),
        bare if is_bare_link(bare) => vec![bare],
        _ => addresses_in(line).collect(),
    }
}

pub fn has_links(text: &str) -> bool {
    text.lines().any(|line| !links_in(line).is_empty())
}

/// The genres that the links name, as they are written.
pub fn genres_in(text: &str) -> impl Iterator<Item = &str> {
    let links = text.lines().flat_map(links_in);
    links.map(|address| Link::split(address).unwrap_or_else(|| Link::of_query(address)).genre)
}

pub fn read(text: &str) -> Vec<Result<Stated>> {
    let (mut all, mut above) = (Vec::new(), None);
    let grid = text.lines().tuple_windows().position(|(one, next)| are_rows(one, next));
    for (line, number) in text.lines().zip(1..) {
        let (addresses, trimmed) = (links_in(line), line.trim());
        if grid == Some(number - 1) {
            let cause = "this seems to be a typed grid among links; give it a file of its own, or \
                         start the lines that have links with //";
            all.push(Err(Error::new(cause).at_line(number)));
        } else if addresses.is_empty() && is_damaged(trimmed) {
            let cause = format!("`{trimmed}` is no link of puzz.link; start a remark with //");
            all.push(Err(Error::new(cause).at_line(number)));
        } else if addresses.is_empty() {
            above = title_in(comment_in(trimmed).unwrap_or(trimmed));
        }
        for (at, address) in addresses.iter().enumerate() {
            let start = offset_in(line, address);
            let title = title_in(&line[..start]).filter(|_| at == 0).or(above.take());
            let stated = link::read(address).map_err(|(error, offset)| {
                let before = &line[..line.floor_char_boundary(start + offset)];
                error.at(number, before.chars().count() + 1)
            });
            all.push(stated.map(|stated| Stated { title, ..stated }));
        }
    }
    all
}

fn are_rows(one: &str, next: &str) -> bool {
    let is_row = |text: &str| {
        comment_in(text.trim()).is_none()
            && links_in(text).is_empty()
            && !Line { text, number: 0 }.is_wording()
            && text.contains(|it: char| it.is_alphanumeric() || ".,".contains(it))
    };
    is_row(one) && is_row(next)
}

/// Such as the rest of a link that a mail has wrapped, or a link that a service has shortened.
fn is_damaged(line: &str) -> bool {
    comment_in(line).is_none()
        && !line.contains([' ', '\t', ',', ';'])
        && line.len() >= SHORTEST_DAMAGED
        && line.contains(|it: char| it.is_ascii_digit() || it == '/')
}

/// The words before a link, without the signs of a list, a table or Markdown.
fn title_in(text: &str) -> Option<String> {
    let title = text.trim_matches(|it: char| it.is_whitespace() || "-*_`[](<>|,;:\"'".contains(it));
    let is_title = title.contains(char::is_alphabetic) && !title.contains(['/', '<']);
    (is_title && title.chars().count() <= 80).then(|| title.into())
}
