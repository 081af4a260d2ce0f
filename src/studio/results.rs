//! Downloading a report's certificate or pictures.

use std::io;
use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use clap::Parser;
use itertools::Itertools;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Studio, locked, typed};
use crate::base::error::{Error, Result, bail};
use crate::io::flags::gist;
use crate::io::inputs::Inputs;
use crate::output::book::Book;
use crate::output::print::{PrintFlags, Printed};
use crate::output::report::Report;

/// The query of a download, read as flags.
#[derive(Parser)]
#[command(no_binary_name = true)]
struct Choices {
    #[command(flatten)]
    printing: PrintFlags,
    /// The page of a book to draw.
    #[arg(long)]
    page: Option<usize>,
    /// Draw no more pictures than this.
    #[arg(long)]
    most: Option<usize>,
}

/// The name is a report's id, with the suffix of the file that is wanted.
pub async fn download(
    State(studio): State<Arc<Studio>>,
    Path(name): Path<String>,
    Query(query): Query<Vec<(String, String)>>,
) -> Response {
    let (id, suffix) = name.split_once('.').unwrap_or((&name, ""));
    let Some(report) = studio.reports.get(id) else {
        let cause = "the studio no longer has this result; ask for it again";
        return (StatusCode::NOT_FOUND, cause).into_response();
    };
    let wanted = suffix.to_owned();
    match tokio::task::spawn_blocking(move || file(&mut locked(&report), &wanted, &query)).await {
        Ok(Ok(Printed { bytes, remarks })) => {
            // A header holds only ASCII.
            let units =
                serde_json::to_string(&remarks).unwrap_or_default().encode_utf16().collect_vec();
            let escape = |&unit: &u16| match u8::try_from(unit) {
                Ok(byte @ ..127) => char::from(byte).into(),
                _ => format!("\\u{unit:04x}"),
            };
            ([("gridproof-remarks", units.iter().map(escape).join(""))], typed(suffix, bytes))
                .into_response()
        }
        Ok(Err(error)) => (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

fn file(report: &mut Report, suffix: &str, query: &[(String, String)]) -> Result<Printed> {
    let flags = query.iter().map(|(name, value)| format!("--{name}={value}"));
    let Choices { printing, page, most } =
        Choices::try_parse_from(flags).map_err(|error| Error::new(gist(&error)))?;
    let plain = |bytes| Printed { bytes, remarks: Vec::new() };
    match (&mut report.book, suffix) {
        (Some(book), "svg") => return Ok(plain(book.page_as_svg(page.unwrap_or(1))?.into())),
        (Some(book), "zip") => {
            return certificates_of(book).map(plain).map_err(|error| Error::new(error.to_string()));
        }
        (_, "gpc") => {}
        _ => {
            // A query must not name a file on the disk.
            let printing = printing.read(&Inputs { is_sealed: true, ..Inputs::default() })?;
            return report.print(suffix, &printing, most.unwrap_or(usize::MAX));
        }
    }
    let (Some(certificate), mut bytes) = (report.certificate(), Vec::new()) else {
        bail!("nothing was proved, so there is no certificate");
    };
    certificate.write_to(&mut bytes).map_err(|error| Error::new(error.to_string()))?;
    Ok(plain(bytes))
}

fn certificates_of(book: &mut Book) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
    for (file, kept) in book.certificate_names() {
        zip.start_file(file, SimpleFileOptions::default())?;
        book.write_certificate(&kept, &mut zip)?;
    }
    Ok(zip.finish()?.into_inner())
}
