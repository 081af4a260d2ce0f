//! The commands in the manual and in `--help` run as they stand, in an empty folder.

use std::fs;

use crate::support::{Desk, Outcome, in_project};

/// Bad news is fine, since some examples show a flawed board. Bad input and time-outs are not.
#[track_caller]
fn run_as_typed(desk: &Desk, line: &str) {
    // The studio would run for ever. Its own tests start it.
    let line = line.replace("gridproof studio", "gridproof studio --help");
    let program = std::path::Path::new(env!("CARGO_BIN_EXE_gridproof"));
    let path =
        format!("{}:{}", program.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", &line]).env("PATH", path).current_dir(desk.path("")).output();
    let outcome = Outcome::from(output.unwrap());
    assert!(matches!(outcome.code, Some(0 | 1)), "{line}: {outcome:?}");
}

fn commands_in(page: &str) -> Vec<String> {
    let text = fs::read_to_string(in_project(page)).unwrap();
    let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    blocks.flat_map(str::lines).filter(|x| !x.starts_with("cargo ")).map(String::from).collect()
}

#[test]
fn the_commands_of_the_readme_and_the_tutorial_run() {
    for page in ["README.md", "docs/tutorial.md", "docs/print.md"] {
        let (desk, commands) = (Desk::new(), commands_in(page));
        assert!(commands.len() > 4, "{page}");
        commands.iter().for_each(|line| run_as_typed(&desk, line));
    }
}

/// The examples of a command and of all those below it.
fn examples_of(command: &str, desk: &Desk) -> Vec<String> {
    let help = desk.run(&format!("{command} --help")).exits(0).out;
    if let Some((_, rest)) = help.split_once("\nCommands:\n") {
        let lines =
            rest.lines().take_while(|line| !line.is_empty()).filter(|x| !x.starts_with("   "));
        let names =
            lines.filter_map(|line| line.split_whitespace().next()).filter(|x| *x != "help");
        return names.flat_map(|name| examples_of(&format!("{command} {name}"), desk)).collect();
    }
    let (_, examples) =
        help.split_once("\nExample").unwrap_or_else(|| panic!("{command} has none"));
    let examples = examples.split("\n\n").next().unwrap().split("gridproof ").skip(1);
    examples.map(|words| format!("gridproof {}", words.trim().replace('\n', " "))).collect()
}

#[test]
fn every_command_has_examples_that_run() {
    let desk = Desk::new();
    desk.proved("domino check instances/dominoes/seventeen.txt", "unique");
    let examples = examples_of("", &desk);
    assert!(examples.len() > 50);
    examples.iter().for_each(|line| run_as_typed(&desk, line));
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let pages = fs::read_dir(in_project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|x| x.extension().is_some_and(|x| x == "md"));
    for page in pages.chain([in_project("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            let has_heading = |text: String| {
                let mut headings = text.lines().filter_map(|line| line.strip_prefix('#'));
                headings.any(|x| {
                    x.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-") == heading
                })
            };
            let is_there = heading.is_empty() || has_heading(fs::read_to_string(target).unwrap());
            assert!(is_there, "{}: {link}", page.display());
        }
    }
}
