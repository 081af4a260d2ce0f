//! A text with links in it: a list of them, or a page or a chat that has some.

use super::{Stated, link};
use crate::base::error::Result;
use crate::io::links::{Link, addresses_in, offset_in};

fn is_comment(line: &str) -> bool {
    line.starts_with("//") || line.starts_with('#')
}

/// A link that has lost all that comes before its genre, such as `nurikabe/5/5/...`.
pub fn is_bare_link(line: &str) -> bool {
    let link = Link::of_query(line);
    !line.contains(char::is_whitespace)
        && link::form_named(link.genre).is_some()
        && link.data.starts_with(|first: char| first.is_ascii_digit())
        && link.data.contains('/')
}

fn links_in(line: &str) -> Vec<&str> {
    match line.trim() {
        comment if is_comment(comment) => Vec::new(),
        bare if is_bare_link(bare) => vec![bare],
        _ => addresses_in(line).collect(),
    }
}

pub fn has_links(text: &str) -> bool {
    text.lines().any(|line| !links_in(line).is_empty())
}

pub fn read(text: &str) -> Vec<Result<Stated>> {
    let mut all = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        for address in links_in(line) {
            let start = offset_in(line, address);
            all.push(link::read(address).map_err(|(error, offset)| {
                let before = &line[..line.floor_char_boundary(start + offset)];
                error.at(number, before.chars().count() + 1)
            }));
        }
    }
    all
}
