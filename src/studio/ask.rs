//! Running one request, with its progress streamed back as lines of JSON.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::response::Response;
use base64::prelude::{BASE64_STANDARD, Engine};
use futures_util::stream::unfold;
use gridproof_check::proof::Rejection;
use gridproof_check::rules::RuleFile;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::task::{JoinHandle, spawn_blocking};

use super::{MOST_AT_ONCE, Studio, locked, rules, typed};
use crate::app::render;
use crate::app::request::Request;
use crate::base::error::{Error, Result, bail};
use crate::base::watch::Watch;
use crate::engine::solvers::{Context, Solver};
use crate::io::certificate::Certificate;
use crate::io::inputs::Inputs;
use crate::output::print::DRAWINGS;
use crate::output::report::Report;

/// A line is sent this often, which is also how a closed connection gets noticed.
const HEARTBEAT: Duration = Duration::from_millis(200);
const MOST_PUZZLES: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AskBody {
    /// What would follow `gridproof` on the command line.
    words: Vec<String>,
    /// The contents of the files that the words name, in Base64.
    #[serde(default)]
    files: BTreeMap<String, String>,
    /// Only reads the words and the files, to say what is wrong with them.
    #[serde(default)]
    read_only: bool,
}

/// A line of the response.
#[derive(Serialize)]
#[serde(untagged)]
enum Line {
    Waiting { progress: String, waiting: bool },
    Working { progress: String },
    Answered { reports: Vec<Description> },
    Failed { error: String },
}

/// A report, as the page gets it.
#[derive(Serialize)]
struct Description {
    results: Vec<Value>,
    remarks: Vec<String>,
    details: Vec<String>,
    formats: Vec<&'static str>,
    pictures: usize,
    /// Those of a book.
    #[serde(skip_serializing_if = "Option::is_none")]
    pages: Option<usize>,
    certificate: bool,
    /// The name under which its files can be downloaded.
    id: String,
}

#[derive(Serialize)]
struct Acceptance {
    accepted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// The text of the rules that an accepted claim is about.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rule_files: Vec<RuleFile>,
}

/// How far a request has come.
enum Stage {
    Waiting,
    /// With a few words on what it is doing.
    Working(String),
}

impl Stage {
    fn line(&self) -> Line {
        match self {
            Stage::Waiting => {
                let cause = format!("the studio runs {MOST_AT_ONCE} requests at a time");
                Line::Waiting { progress: format!("waiting its turn: {cause}"), waiting: true }
            }
            Stage::Working(doing) => Line::Working { progress: doing.clone() },
        }
    }
}

/// Work that is cancelled when nobody waits for it any more.
struct Running {
    watch: Watch,
    stage: Arc<Mutex<Stage>>,
    task: JoinHandle<Option<Line>>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.watch.cancel();
    }
}

pub async fn ask(State(studio): State<Arc<Studio>>, Json(question): Json<AskBody>) -> Response {
    in_turn(studio, |studio, watch| answer(question, studio, watch))
}

pub async fn read_rules(State(studio): State<Arc<Studio>>, Json(body): Json<AskBody>) -> Response {
    in_turn(studio, |studio, watch| {
        let report = rules::read(body.words, &sealed(body.files)?, watch)?;
        Ok(vec![described(report, &[], studio)])
    })
}

fn in_turn(
    studio: Arc<Studio>,
    work: impl FnOnce(&Studio, &Watch) -> Result<Vec<Description>> + Send + 'static,
) -> Response {
    let stage = Arc::new(Mutex::new(Stage::Waiting));
    let noted = stage.clone();
    let watch =
        Watch::new().with_progress(move |doing| *locked(&noted) = Stage::Working(doing.into()));
    let own = watch.clone();
    let task = tokio::spawn(async move {
        let _turn = studio.turns.clone().acquire_owned().await;
        own.ensure_running().ok()?;
        own.report(String::new);
        let answer = move || match work(&studio, &own.part(studio.options.timeout())) {
            Ok(reports) => Line::Answered { reports },
            Err(error) => Line::Failed { error: error.to_string() },
        };
        spawn_blocking(answer).await.ok()
    });
    let next_line = async |running: Option<Running>| {
        let mut running = running?;
        let (line, rest) = match tokio::time::timeout(HEARTBEAT, &mut running.task).await {
            Ok(Ok(Some(answer))) => (answer, None),
            Ok(_) => (
                Line::Failed { error: "the work ended in a fault of gridproof's own".into() },
                None,
            ),
            Err(_) => {
                let line = locked(&running.stage).line();
                (line, Some(running))
            }
        };
        let line = serde_json::to_string(&line).ok()?;
        Some((Ok::<_, Infallible>(format!("{line}\n")), rest))
    };
    typed("", Body::from_stream(unfold(Some(Running { watch, stage, task }), next_line)))
}

/// The files that came with a request, and none from the disk.
fn sealed(files: BTreeMap<String, String>) -> Result<Inputs> {
    let mut inputs = Inputs { is_sealed: true, ..Inputs::default() };
    for (name, contents) in files {
        let bytes = BASE64_STANDARD.decode(contents);
        let bytes = bytes.map_err(|_| Error::new("the contents are not Base64").in_file(&name))?;
        inputs.supplied.insert(name.into(), bytes);
    }
    Ok(inputs)
}

fn answer(
    AskBody { words, files, read_only }: AskBody,
    studio: &Studio,
    watch: &Watch,
) -> Result<Vec<Description>> {
    let inputs = sealed(files)?;
    if let [command, name] = &words[..]
        && command == "verify"
    {
        let certificate =
            inputs.certificate(Path::new(name)).map_err(|error| error.in_file(name))?;
        let report = (!read_only).then(|| verified(certificate, watch));
        return Ok(Vec::from_iter(report.map(|report| described(report, &DRAWINGS, studio))));
    }
    let plan = Request::new(words)?.reading(inputs).plan()?.within(&studio.options);
    if plan.jobs.len() > MOST_PUZZLES {
        bail!("the studio opens at most {MOST_PUZZLES} puzzles at once; use the command line");
    }
    if read_only {
        return plan.jobs.into_iter().find_map(Result::err).map_or(Ok(Vec::new()), Err);
    }
    let mut reports = Vec::new();
    plan.run(watch, |report| {
        reports.push(report.map(|report| described(report, &plan.formats, studio)));
        ControlFlow::Continue(())
    });
    reports.into_iter().collect()
}

/// Like `gridproof verify`, with pictures of what an accepted certificate is about.
fn verified(mut certificate: Certificate, watch: &Watch) -> Report {
    match certificate.check(watch) {
        Ok(checked) => {
            let context = Context::new(Solver::Auto, 0, 1, watch.clone());
            let rule_files = checked.problem().rule_files();
            render::shown(&checked, &context).with(Acceptance {
                accepted: true,
                reason: None,
                rule_files,
            })
        }
        Err(Rejection::Wrong(reason)) => Report::measured(Acceptance {
            accepted: false,
            reason: Some(reason),
            rule_files: Vec::new(),
        }),
        Err(Rejection::Stopped(stop)) => Report::default().stopped(&stop),
    }
}

fn described(mut report: Report, formats: &[&'static str], studio: &Studio) -> Description {
    let lines = report.json_lines().into_iter().filter_map(|line| serde_json::from_str(&line).ok());
    let (results, pictures) = (lines.collect(), report.labelled().count());
    let (mut remarks, mut pages) = (report.remarks().to_vec(), None);
    match report.book.as_ref().map(|book| book.previewed()) {
        Some(Ok(laid_out)) => {
            pages = Some(laid_out.scenes.len());
            remarks.extend(laid_out.remarks.clone());
        }
        Some(Err(error)) => remarks.push(error.to_string()),
        None => {}
    }
    Description {
        results,
        remarks,
        pages,
        details: report.plain_details(),
        formats: formats.to_vec(),
        pictures,
        certificate: report.certificate().is_some(),
        id: studio.reports.keep(report),
    }
}
