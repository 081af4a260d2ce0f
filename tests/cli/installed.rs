//! What an installed program has to bring with it.

use crate::support::{Desk, in_project};

#[test]
fn built_in_models_run_by_name_unless_the_folder_has_its_own() {
    let desk = Desk::new();
    assert_eq!(desk.proved("run heptalion", "found")[0]["title"], "Heptalion");
    desk.refuses("run heptalon", "did you mean `heptalion`?");
    let desk = desk.with("heptalion.toml", "problem = \"shape count\"\ncells = 4\n");
    assert_eq!(desk.proved("run heptalion", "counted")[0]["count"], 5);
}

#[test]
fn every_shipped_file_is_listed_and_copied_out_whole() {
    let desk = Desk::new();
    let listed = desk.run("examples --json").exits(0).json();
    let on_disk = ["models", "instances"].map(|x| walkdir::WalkDir::new(in_project(x)));
    let on_disk =
        on_disk.into_iter().flatten().filter(|x| x.as_ref().unwrap().file_type().is_file());
    assert_eq!(listed.len(), on_disk.count());
    desk.run("examples --all -o out").exits(0);
    for file in listed.iter().map(|line| line["file"].as_str().unwrap()) {
        assert_eq!(
            desk.read(&format!("out/{file}")),
            std::fs::read_to_string(in_project(file)).unwrap()
        );
    }
}

#[test]
fn a_copy_never_replaces_an_edited_file() {
    let desk = Desk::new().with("heptalion.toml", "mine");
    desk.refuses("examples octalion heptalion", "a different file of this name is there already");
    assert_eq!(
        (desk.read("heptalion.toml").as_str(), desk.path("octalion.toml").exists()),
        ("mine", false)
    );
    desk.refuses("examples kite", "could be kite.non and kite.txt");
}

#[test]
fn completions_and_man_pages_know_the_commands_and_their_flags() {
    let desk = Desk::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        desk.run(&format!("completions {shell}")).exits(0).says("max-pairs").says("cell-size");
    }
    desk.run("man").exits(0).says(".TH gridproof 1");
    desk.run("man -o man1").exits(0);
    assert!(desk.read("man1/gridproof-layout-find.1").contains("tetromino"));
}

#[test]
fn a_built_in_model_can_be_split_by_name() {
    let desk = Desk::new();
    desk.run("split -o jobs run impossible-112").exits(0);
    desk.run("merge jobs").exits(1).says("none: There is no");
}
