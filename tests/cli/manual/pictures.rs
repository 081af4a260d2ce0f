//! The manual's pictures are those that its commands draw today.

use std::{env, fs};

use roxmltree::{Document, Node};

use crate::support::{Desk, in_project};

/// Far less than a pixel, and more than machines differ by in rounding.
const TOLERANCE: f64 = 0.11;

/// Compares a saved picture with the one of that name on the desk.
pub fn fault(name: &str, desk: &Desk) -> Option<String> {
    let Ok(drawn) = fs::read_to_string(desk.path(name)) else {
        return Some(format!("no command drew {name}"));
    };
    // Another solver may find other boards from the same seed.
    if !cfg!(cadical) {
        return None;
    }
    let path = in_project("docs/pictures").join(name);
    if env::var("GRIDPROOF_PICTURES").is_ok_and(|value| value == "write") {
        fs::write(&path, &drawn).unwrap();
    }
    let is_fresh = fs::read_to_string(path).is_ok_and(|saved| look_alike(&saved, &drawn));
    (!is_fresh).then(|| {
        format!(
            "docs/pictures/{name} is missing or stale. Run this test with \
             GRIDPROOF_PICTURES=write, and see that the page's words still fit the picture."
        )
    })
}

/// Line endings, indentation, the order of attributes and rounding make no difference.
fn look_alike(saved: &str, drawn: &str) -> bool {
    let (saved, drawn) = (Document::parse(saved).unwrap(), Document::parse(drawn).unwrap());
    same_element(saved.root_element(), drawn.root_element())
}

fn same_element(saved: Node, drawn: Node) -> bool {
    let has_attribute = |attribute: roxmltree::Attribute| {
        let same_name = drawn.attributes().find(|other| other.name() == attribute.name());
        same_name.is_some_and(|other| same_value(attribute.value(), other.value()))
    };
    let [saved_children, drawn_children] =
        [saved, drawn].map(|node| node.children().filter(Node::is_element).collect::<Vec<_>>());
    saved.tag_name() == drawn.tag_name()
        && saved.text().map(str::trim) == drawn.text().map(str::trim)
        && saved.attributes().len() == drawn.attributes().len()
        && saved.attributes().all(has_attribute)
        && saved_children.len() == drawn_children.len()
        && saved_children.into_iter().zip(drawn_children).all(|(old, new)| same_element(old, new))
}

fn same_value(saved: &str, drawn: &str) -> bool {
    let is_in_number = |mark: char| mark.is_ascii_digit() || mark == '.' || mark == '-';
    let is_near = |(saved, drawn): (&str, &str)| match (saved.parse::<f64>(), drawn.parse::<f64>())
    {
        (Ok(saved), Ok(drawn)) => (saved - drawn).abs() <= TOLERANCE,
        _ => saved == drawn,
    };
    let numbers = [saved, drawn].map(|value| value.split(move |mark| !is_in_number(mark)));
    let [saved_numbers, drawn_numbers] = numbers;
    saved.replace(is_in_number, "") == drawn.replace(is_in_number, "")
        && saved_numbers.zip(drawn_numbers).all(is_near)
}

#[test]
fn only_a_change_that_shows_makes_a_picture_stale() {
    let saved = "<svg>\n<path d='M1,2.5 L3,4' fill='#d01c1c'/>\n<text>No. 1</text></svg>";
    let alike = "<svg>\r\n  <path fill='#d01c1c' d='M1,2.49 L3,4'/><text>No. 1</text></svg>";
    assert!(look_alike(saved, alike));
    let changes =
        [("2.5", "3.5"), ("L3", "M3"), ("d01", "d02"), ("No. 1", "No. 2"), ("/>", "/><g/>")];
    for (old, new) in changes {
        assert!(!look_alike(saved, &saved.replace(old, new)), "{new}");
    }
}
