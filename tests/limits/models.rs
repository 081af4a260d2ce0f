//! Model files.

use crate::{MB, refuses, run_on};

#[test]
fn deep_nesting_is_refused() {
    for value in [
        "[".repeat(MB),
        format!("{}1{}", "[".repeat(81), "]".repeat(81)),
        "{a=".repeat(300_000),
        format!("{{{}a = 1}}", "a.".repeat(300_000)),
    ] {
        let outcome = run_on("run m.toml", format!("problem = 'shape find'\nin = {value}"));
        outcome
            .exits(2)
            .complains("m.toml")
            .complains("the nesting is over the limit of 80 levels");
    }
}

#[test]
fn the_deepest_nesting_that_is_allowed_does_not_overflow_the_stack() {
    let table = format!("{{{}a = ", "a.".repeat(78));
    let model = format!("problem = 'shape find'\nin = {}1{}", table.repeat(79), "}".repeat(79));
    refuses("run m.toml", model, "a table cannot be used here");
}

#[test]
fn a_model_has_limits_on_its_size_and_its_lists() {
    for (line, message) in [
        (format!("in = [{}]", "1,".repeat(30 * MB)), "m.toml: the model is over the limit of 2 MB"),
        (
            format!("in = [{}]", "1,".repeat(1_000_000)),
            "column 6: the list is over the limit of 10,000 values",
        ),
        (
            format!("template = [{}]", "\"\\n\",".repeat(101)),
            "the list is over the limit of 100 files",
        ),
        (format!("title = '{}'", "t".repeat(1001)), "m.toml, line 2, column 9: the title `ttt"),
        (format!("{} = 1", "k".repeat(MB)), "line 2, column 1: `shape find` has no key `kkk"),
        (format!("cells = 4\ntemplate = '{}'", "f".repeat(MB)), "fff: cannot read it"),
        ("cells = 4\ntemplate = '/dev/zero'".into(), "/dev/zero: the file is over the limit"),
    ] {
        refuses("run m.toml", format!("problem = 'shape find'\n{line}"), message);
    }
}

#[test]
fn numbers_in_a_model_have_the_limits_of_their_flags() {
    for number in ["4001", "-1", "0xffffffffffffffffffffffffffffffffff", "1e400", &"9".repeat(MB)] {
        let outcome = run_on("run m.toml", format!("problem = 'shape find'\ncells = {number}"));
        assert!(outcome.errors.len() < 2000);
        outcome.exits(2).complains("m.toml, line 2, column 9").complains("at most 4,000");
    }
}

#[test]
fn a_model_holds_the_largest_nonogram() {
    let picture = ("#".repeat(1000) + "\n").repeat(1000);
    let model = format!("problem = 'nonogram convert'\npuzzle = '''\n{picture}'''");
    assert_eq!(run_on("run --json m.toml", model).exits(0).json()[0]["height"], 1000);
}
