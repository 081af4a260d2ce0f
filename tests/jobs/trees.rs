//! Counts whose search trees are dealt out to jobs.

use super::support::Desk;
use super::{finish, with_jobs};

#[test]
fn the_jobs_of_a_tree_add_up_to_the_count_of_one_run() {
    let square = "000000\n".repeat(6);
    let hand = vec!["0-0"; 18].join(",");
    for question in [
        "shape count --cells 11".to_owned(),
        "shape count --cells 9 --lattice hex".into(),
        format!("domino count square.txt --hand {hand}"),
        // Turns of the board make layouts alike here, and each job sees only some of them.
        "layout count blank.txt --symbols 4 --times 2".into(),
    ] {
        let blank = "##..#...\n.######.\n.#....#.\n.######.\n...#..##\n";
        let desk = Desk::new().with("square.txt", &square).with("blank.txt", blank);
        let whole = desk.run(&format!("{question} --json")).exits(0).json().remove(0);
        desk.run(&format!("split -o jobs --jobs 3 --trial 0 {question}")).says("3 jobs to do");
        desk.run("split jobs/2.job --jobs 2").exits(0).says("1,3-5");
        let merged = finish(&desk).remove(0);
        assert!(merged["reason"].as_str().unwrap().contains("every case itself"), "{merged}");
        assert_eq!((&merged["count"], &merged["checked"]), (&whole["count"], &true.into()));
    }
}

#[test]
fn a_large_sum_is_called_unchecked_until_it_is_verified() {
    let desk = Desk::new();
    desk.run("split -o jobs --jobs 2 --trial 0 shape count --cells 15").exits(0);
    let merged = finish(&desk).remove(0);
    assert_eq!((&merged["count"], &merged["checked"]), (&3_426_576.into(), &false.into()));
    desk.run("merge jobs").exits(0).says("unchecked");
}

#[test]
fn the_saved_jobs_of_a_tree_are_worked_and_merged() {
    assert_eq!(finish(&with_jobs("jobs-1-tree"))[0]["count"], 17_073);
}
