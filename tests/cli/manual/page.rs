//! What a page of the manual has in it.

use std::fs;
use std::path::PathBuf;

use walkdir::WalkDir;

use super::example::Example;
use crate::support::in_project;

pub struct Page {
    pub path: PathBuf,
    pub text: String,
}

/// Something that the reader is told to do.
pub enum Step {
    Save { name: String, contents: String },
    Run(Example),
}

impl Page {
    pub fn read(path: PathBuf) -> Page {
        Page { text: fs::read_to_string(&path).unwrap().replace("\r\n", "\n"), path }
    }

    pub fn all() -> Vec<Page> {
        let files = WalkDir::new(in_project("docs")).sort_by_file_name().into_iter();
        let paths = files.map(|entry| entry.unwrap().into_path());
        let pages = paths.filter(|path| path.extension().is_some_and(|suffix| suffix == "md"));
        pages.chain([in_project("README.md")]).map(Page::read).collect()
    }

    pub fn name(&self) -> &str {
        self.path.file_name().unwrap().to_str().unwrap()
    }

    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        // Every second part lies between two fences.
        for block in self.text.split("\n```").skip(1).step_by(2) {
            let (marks, contents) = block.split_once('\n').unwrap();
            if let Some((_, name)) = marks.split_once(" file=") {
                steps.push(Step::Save { name: name.into(), contents: format!("{contents}\n") });
            } else if marks == "console" {
                let examples = contents.strip_prefix("$ ").expect("a command comes first");
                for example in examples.split("\n$ ") {
                    let (command, result) = example
                        .split_once('\n')
                        .unwrap_or_else(|| panic!("{}: `{example}` shows no result", self.name()));
                    steps.push(Step::Run(Example::new(command, result)));
                }
            }
        }
        steps
    }

    pub fn links(&self) -> impl Iterator<Item = &str> {
        self.text.split("](").skip(1).filter_map(|rest| rest.split(')').next())
    }

    pub fn pictures(&self) -> impl Iterator<Item = &str> {
        self.links().filter_map(|link| link.trim_start_matches("docs/").strip_prefix("pictures/"))
    }

    /// Whether a link that ends in `#anchor` finds a heading here.
    pub fn has(&self, anchor: &str) -> bool {
        let anchor_of = |heading: &str| {
            let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
            words.replace(|mark: char| !mark.is_alphanumeric() && mark != '-', "")
        };
        self.text.lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
    }
}
