//! The studio's server, spoken to directly. `tests/studio/` drives its page in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::support::Desk;

/// This count would run for ages.
const ENDLESS: [&str; 4] = ["layout", "count", "instances/boards/diamond.txt", "--solver=varisat"];

struct Studio {
    server: Child,
    host: String,
}

impl Studio {
    fn start(desk: &Desk, options: &str) -> Studio {
        let mut command = desk.command(&format!("studio --port 0 --no-open {options}"));
        let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let host = line.split('/').nth(2).unwrap().to_owned();
        Studio { server, host }
    }

    /// HTTP 1.0, so that the answer does not come in chunks.
    fn send(&self, start: &str, headers: &str, body: &str) -> BufReader<TcpStream> {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(100))).unwrap();
        write!(stream, "{start} HTTP/1.0\r\n{headers}\r\n\r\n{body}").unwrap();
        BufReader::new(stream)
    }

    fn answer(&self, start: &str, headers: &str) -> String {
        let mut bytes = Vec::new();
        self.send(start, headers, "").read_to_end(&mut bytes).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn post(&self, question: &Value) -> BufReader<TcpStream> {
        self.post_to("ask", question)
    }

    fn post_to(&self, route: &str, question: &Value) -> BufReader<TcpStream> {
        let (host, body) = (&self.host, question.to_string());
        let length = body.len();
        let headers =
            format!("Host: {host}\r\nContent-Type: application/json\r\nContent-Length: {length}");
        self.send(&format!("POST /api/{route}"), &headers, &body)
    }

    /// The last line of the answer.
    fn ask_with(&self, route: &str, words: &[&str], files: &[(&str, &str)]) -> Value {
        let encoded =
            |&(name, text): &(&str, &str)| (name.to_owned(), BASE64_STANDARD.encode(text));
        let files: Value = files.iter().map(encoded).collect();
        let last = self.post_to(route, &json!({"words": words, "files": files})).lines().last();
        serde_json::from_str(&last.unwrap().unwrap()).unwrap()
    }

    fn ask(&self, words: &[&str]) -> Value {
        self.ask_with("ask", words, &[])
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

#[test]
fn it_listens_on_loopback_and_refuses_other_hosts_and_origins() {
    let studio = Studio::start(&Desk::new(), "");
    let (host, port) = (&studio.host, studio.host.strip_prefix("127.0.0.1:").unwrap());
    for (headers, expected) in [
        (format!("Host: {host}"), "<title>gridproof"),
        (format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}"), "<title>gridproof"),
        (format!("Host: evil.example:{port}"), "answers only to the hosts"),
        (format!("Host: localhost.evil.example:{port}"), "answers only to the hosts"),
        ("Host: localhost:1".into(), "answers only to the hosts"),
        ("Accept: */*".into(), "answers only to the hosts"),
        (format!("Host: {host}\r\nOrigin: http://evil.example:{port}"), "another origin"),
        (format!("Host: {host}\r\nOrigin: http://localhost:1"), "another origin"),
        (format!("Host: {host}\r\nOrigin: null"), "another origin"),
        (format!("Host: {host}\r\nContent-Length: 99000000"), "limited to 64 MB"),
    ] {
        let answer = studio.answer("GET /", &headers);
        assert!(answer.contains(expected), "{headers}: {answer}");
        assert!(answer.contains("content-security-policy: default-src 'self'"));
    }
}

#[test]
fn it_reads_and_writes_no_file_that_a_request_names() {
    let desk =
        Desk::new().with("secret.txt", "01\n11\n").with("folder/p.non", "").with("m.toml", "");
    let studio = Studio::start(&desk, "");
    let whole = desk.path("secret.txt").display().to_string();
    for words in [
        &["render", "secret.txt"][..],
        &["render", &whole],
        &["render", "-"],
        &["verify", "secret.txt"],
        &["render", "--kind=certificate", "secret.txt"],
        &["nonogram", "check", "folder"],
        &["shape", "find", "--cells=4", "--template=secret.txt"],
        &["run", "m.toml"],
    ] {
        let error = studio.ask(words)["error"].to_string();
        assert!(error.contains("did not come with the request"), "{words:?}: {error}");
    }
    // A model that came with the request may name no file on disk either.
    let model = BASE64_STANDARD.encode("problem = 'shape info'\nboard = 'secret.txt'");
    let question = json!({"words": ["run", "my.toml"], "files": {"my.toml": model}});
    let last = studio.post(&question).lines().last().unwrap().unwrap();
    assert!(last.contains("secret.txt: the file did not come with the request"), "{last}");
    for flag in ["-o", "--cert"] {
        let error = studio.ask(&["run", "heptalion", flag, "new.txt"])["error"].to_string();
        assert!(error.contains("unexpected argument"), "{error}");
    }
    assert!(!desk.path("new.txt").exists());
    let host = format!("Host: {}", studio.host);
    for path in ["/secret.txt", "/../secret.txt", "/%2e%2e/mod.rs"] {
        assert!(studio.answer(&format!("GET {path}"), &host).ends_with("no such page"), "{path}");
    }
}

#[test]
fn no_request_can_lift_the_time_limit() {
    let studio = Studio::start(&Desk::new(), "--timeout 0.3");
    let answer = studio.ask(&[&ENDLESS[..], &["--timeout=none"]].concat());
    let results = answer["reports"][0]["results"].as_array().unwrap();
    assert_eq!(results.last().unwrap()["reason"], "the time limit was reached");
}

#[test]
fn work_that_nobody_waits_for_gives_up_its_turn() {
    let studio = Studio::start(&Desk::new(), "--timeout none --threads 1");
    // These take every turn, so the last request is answered only if they are stopped.
    for _ in 0..4 {
        let mut lines = studio.post(&json!({"words": ENDLESS})).lines();
        assert!(lines.any(|line| line.unwrap().contains("progress")));
    }
    let answer = studio.post(&json!({"words": ["shape", "count", "--cells=5"]}));
    let last = answer.lines().take(300).last().unwrap().unwrap();
    assert!(last.contains(r#""count":12"#), "{last}");
}

#[test]
fn a_request_that_waits_its_turn_says_so_until_it_starts() {
    let studio = Studio::start(&Desk::new(), "--timeout none --threads 1");
    let progress = || {
        let lines = studio.post(&json!({"words": ENDLESS})).lines().map(Result::unwrap);
        lines.filter(|line| line.contains("progress"))
    };
    let mut running = Vec::new();
    for _ in 0..4 {
        let mut lines = progress();
        assert!(!lines.next().unwrap().contains("waiting"));
        running.push(lines);
    }
    let mut fifth = progress();
    let first: Value = serde_json::from_str(&fifth.next().unwrap()).unwrap();
    assert_eq!(first["waiting"], true);
    assert!(first["progress"].as_str().unwrap().starts_with("waiting its turn"));
    running.pop();
    assert!(fifth.take(300).any(|line| !line.contains("waiting")));
}

#[test]
fn a_built_in_model_is_handed_out_and_can_be_read_without_running_it() {
    let studio = Studio::start(&Desk::new().with("secret.txt", "01\n11\n"), "--timeout none");
    let host = format!("Host: {}", studio.host);
    let model = studio.answer("GET /api/examples/models/heptalion.toml", &host);
    assert!(model.ends_with(include_str!("../../models/heptalion.toml")));
    let refusal = studio.answer("GET /api/examples/secret.txt", &host);
    assert!(refusal.ends_with("no such built-in file"), "{refusal}");

    let read = |model: &str| {
        let files = json!({"my.toml": BASE64_STANDARD.encode(model)});
        let question = json!({"words": ["run", "my.toml"], "files": files, "read_only": true});
        studio.post(&question).lines().last().unwrap().unwrap()
    };
    assert_eq!(read("problem = 'shape count'\ncells = 56"), r#"{"reports":[]}"#);
    assert!(read("problem = 'shape count'\ncels = 56").contains("my.toml, line 2"));
    assert!(read("problem = 'layout find'\nboard = 'a.txt'").contains("a.txt: the file did not"));
}

#[test]
fn an_include_reads_no_file_from_the_disk() {
    let desk = Desk::new()
        .with("secret.rules", "rule \"hidden\" 1 = 2")
        .with("spread.rules", "hidden")
        .with("models/rules/mine.rules", "hidden");
    let studio = Studio::start(&desk, "");
    let whole = desk.path("secret.rules").display().to_string();
    let board = ("b.txt", "##\n##\n");
    let questions = [
        ("rules", &["--rule=my.rules"][..]),
        ("ask", &["layout", "find", "b.txt", "--symbols=1", "--rule=my.rules"]),
        ("ask", &["shape", "find", "--cells=4", "--rule=my.rules"]),
        ("ask", &["domino", "generate", "--tiles=3", "--rule=my.rules"]),
        ("ask", &["puzzle", "find", "my.rules"]),
    ];
    for (route, words) in questions {
        for name in ["secret", "secret.rules", "./secret.rules", &whole, "mine", "-"] {
            let text = format!("include \"{name}\"");
            let said = studio.ask_with(route, words, &[("my.rules", &text), board]).to_string();
            assert!(said.contains("there is no such rule file"), "{words:?}, {name}: {said}");
        }
    }
    let said = studio.ask_with("rules", &["--rule=secret.rules"], &[]).to_string();
    assert!(said.contains("there is no such rule file"), "{said}");

    // A file on the disk does not take the place of a built-in one, but one that is sent does.
    let findings = |files: &[(&str, &str)]| {
        let answer = studio.ask_with("rules", &["--rule=my.rules"], files);
        answer["reports"][0]["results"][0]["findings"].clone()
    };
    let including = ("my.rules", "include \"spread\"");
    assert_eq!(findings(&[including]), json!([]));
    assert_eq!(findings(&[including, ("spread.rules", "sent")])[0]["file"], "spread");
    let listed = studio.answer("GET /api/rules", &format!("Host: {}", studio.host));
    assert!(listed.contains("each quarter") && !listed.contains("hidden"), "{listed}");
}

#[test]
fn rules_are_read_with_the_place_of_each_mistake_and_what_a_board_breaks() {
    let studio = Studio::start(&Desk::new(), "");
    let read = |flags: &[&str], text: &str, board: &str| {
        let words = [&["--board=b.txt", "--symbols=2", "--rule=my.rules"], flags].concat();
        let answer = studio.ask_with("rules", &words, &[("my.rules", text), ("b.txt", board)]);
        answer["reports"][0]["results"][0].clone()
    };
    let cause = "`neighbors` has no meaning here; did you mean `neighbours`?";
    assert_eq!(
        read(&[], "\nrule \"é🙂\" every cell has 2 neighbors", "01\n")["findings"],
        json!([{"file": "my.rules", "line": 2, "column": 28, "length": 9, "cause": cause, "is_warning": false}])
    );
    let idle = read(&[], "rule \"big\" every 3x3 window has 9 cells", "01\n");
    assert_eq!(idle["findings"][0]["is_warning"], true, "{idle}");

    let flags = ["--rule=no-three-in-line", "--maximize=count of cells with symbol \"1\""];
    let full = read(&flags, "rule \"wide\" width = 4", "0001\n");
    let broken = json!([{"rule": "no three in line", "cells": [[1, 1], [1, 2], [1, 3]]}]);
    assert_eq!((&full["broken"], &full["value"]), (&broken, &json!(1)));
    assert_eq!(full["about_symbols"], json!(["no-three-in-line"]));
    assert_eq!((&full["measures_symbols"], &full["names_symbols"]), (&json!(true), &json!(true)));

    // Neither a blank cell nor a symbol outside the set settles anything.
    for board in ["00#1\n", "0021\n...1\n"] {
        let partial = read(&flags, "", board);
        assert_eq!((&partial["broken"], &partial["value"]), (&json!([]), &Value::Null), "{board}");
    }
}
