//! The manual and `--help` tell the truth: each example runs as it stands, in an empty folder, and
//! gives its stated result.
//!
//! | In a page | What the test does |
//! | --- | --- |
//! | A block marked `file=NAME` | Saves it under that name |
//! | A `console` block | Runs each line that starts with `$`, and looks for the lines below it |
//! | A picture in `pictures/` | Compares it with the file of that name that the page's commands write |
//!
//! `GRIDPROOF_PICTURES=write cargo test --test cli manual` saves the pictures anew.

mod example;
mod help;
mod page;
mod pictures;

use std::collections::BTreeSet;
use std::fs;

use page::{Page, Step};

use crate::support::{Desk, in_project};

/// These may show commands that need a shell or other programs, in `sh` blocks, which are not run.
const FOR_PROGRAMMERS: [&str; 6] =
    ["README.md", "benchmarks.md", "big-proofs.md", "checker.md", "contributing.md", "library.md"];

#[test]
fn each_page_gives_the_results_and_the_pictures_that_it_shows() {
    let (mut commands, mut faults) = (BTreeSet::new(), Vec::new());
    for page in Page::all() {
        let mut desk = Desk::new();
        let on_page = |fault| format!("{}: {fault}", page.name());
        for step in page.steps() {
            match step {
                Step::Save { name, contents } => desk = desk.with(&name, contents),
                Step::Run(example) => {
                    let is_new = commands.insert(example.command.clone());
                    assert!(is_new, "`{}` is in the manual twice", example.command);
                    faults.extend(example.fault(&desk).map(on_page));
                }
            }
        }
        faults.extend(page.pictures().filter_map(|name| pictures::fault(name, &desk)).map(on_page));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(commands.len() > 30, "only {} examples were found", commands.len());
}

#[test]
fn the_reference_has_every_word_of_the_rule_language() {
    let page = Page::read(in_project("docs/rules-reference.md"));
    let code = page.text.split('`').skip(1).step_by(2);
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let words: BTreeSet<&str> = code.flat_map(|code| code.split(|it| !is_in_word(it))).collect();
    let mut missing = gridproof_check::rules::vocabulary();
    missing.retain(|word| !words.contains(word));
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn every_picture_is_in_a_page() {
    let pages = Page::all();
    let shown: BTreeSet<&str> = pages.iter().flat_map(Page::pictures).collect();
    for entry in fs::read_dir(in_project("docs/pictures")).unwrap() {
        let name = entry.unwrap().file_name();
        assert!(shown.contains(name.to_str().unwrap()), "no page shows {name:?}");
    }
}

#[test]
fn pages_for_designers_need_no_shell() {
    for page in Page::all().iter().filter(|page| !FOR_PROGRAMMERS.contains(&page.name())) {
        assert!(!page.text.contains("```sh"), "{}: use a `console` block", page.name());
    }
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    for page in Page::all() {
        // The test of the examples looks at the pictures, and may be writing them just now.
        let is_to_a_file = |link: &&str| !link.starts_with("http") && !link.contains("pictures/");
        for link in page.links().filter(is_to_a_file) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let is_there = target.exists() && (anchor.is_empty() || Page::read(target).has(anchor));
            assert!(is_there, "{}: {link}", page.path.display());
        }
    }
}
