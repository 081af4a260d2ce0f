//! Files that releases have written. They must open and verify for ever, so none is ever edited.

use crate::support::{Desk, in_project};

/// A certificate's name ends in its verdict, and its number if it has one.
#[test]
fn every_saved_certificate_proves_what_it_did() {
    let lines = Desk::new().run("verify --json @tests/fixtures").exits(0).json();
    let files = std::fs::read_dir(in_project("tests/fixtures/certificates-1")).unwrap().count();
    assert_eq!(lines.len(), files);
    for line in lines {
        let number = line.get("count").or(line.get("value")).map(|number| format!("-{number}"));
        let ending =
            format!(".{}{}.gpc", line["verdict"].as_str().unwrap(), number.unwrap_or_default());
        assert!(line["file"].as_str().unwrap().ends_with(&ending), "{line}");
    }
}

#[cfg(feature = "search")]
#[test]
fn saved_models_and_boards_open_whole() {
    let desk = Desk::new();
    assert_eq!(desk.proved("run @tests/fixtures/model-1.toml", "counted")[0]["count"], 63);
    for suffix in ["txt", "csv", "tsv"] {
        let line = desk
            .proved(&format!("layout check @tests/fixtures/board-1.{suffix}"), "valid")
            .remove(0);
        assert_eq!(line["legend"]["1"], "rose");
    }
    let line = desk.proved("layout check @tests/fixtures/board-1-titled.csv", "valid").remove(0);
    assert_eq!(line["title"], "Garden");
}
