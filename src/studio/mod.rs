//! The studio's server. It hands out the page, and runs the page's requests.

mod ask;
mod guard;
mod pencil;
mod reports;
mod results;
mod rules;

use std::io;
use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::{DefaultBodyLimit, Path};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use gridproof_check::grid::NEW_SYMBOLS;
use include_dir::{Dir, include_dir};
use reports::Reports;
use tokio::sync::Semaphore;

use crate::app::options::Options;
use crate::io::shipped;
use crate::output::draw::{emblem, ground, svg};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/studio/page");

const LARGEST_REQUEST: usize = 64 << 20;
/// Further requests wait their turn.
const MOST_AT_ONCE: usize = 4;
const MOST_BYTES_KEPT: u64 = 256 << 20;

struct Studio {
    /// The command line's options. Its time limit and its threads are the most that a request gets.
    options: Options,
    turns: Arc<Semaphore>,
    reports: Reports,
}

/// Runs until the process ends.
pub fn serve(listener: TcpListener, options: Options) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    let turns = Semaphore::new(MOST_AT_ONCE).into();
    let studio = Studio { options, turns, reports: Reports::new(MOST_BYTES_KEPT) };
    let routes = Router::new()
        .route("/", get(|| file(Path("index.html".into()))))
        .route("/{*path}", get(file))
        .route("/symbols.svg", get(symbols))
        .route("/api/ask", post(ask::ask))
        .route("/api/rules", get(rules::shipped).post(ask::read_rules))
        .route("/api/examples/{*path}", get(example))
        .route("/api/results/{name}", get(results::download))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn_with_state(port, guard::guard))
        .with_state(Arc::new(studio));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
}

async fn file(Path(path): Path<String>) -> Response {
    match PAGE.get_file(&path) {
        Some(file) => typed(path.rsplit('.').next().unwrap_or_default(), file.contents()),
        None => (StatusCode::NOT_FOUND, "the studio has no such page").into_response(),
    }
}

/// A built-in file as it is, such as `models/heptalion.toml`.
async fn example(Path(path): Path<String>) -> Response {
    match shipped::at(path.as_ref()) {
        Some(contents) => typed("", contents),
        None => (StatusCode::NOT_FOUND, "there is no such built-in file").into_response(),
    }
}

/// The looks of the symbols, so that a board is the same on screen and in print.
async fn symbols() -> Response {
    let ranks = 0..NEW_SYMBOLS.len();
    typed("svg", svg::symbols(ranks.clone().map(emblem).chain(ranks.map(ground))))
}

fn typed(suffix: &str, body: impl IntoResponse) -> Response {
    let kind = match suffix {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "pdf" => "application/pdf",
        _ => "application/octet-stream",
    };
    ([(header::CONTENT_TYPE, kind)], body).into_response()
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
