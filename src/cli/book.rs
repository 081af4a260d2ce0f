//! Writing a book, and the certificates that go with it.

use std::path::{Path, PathBuf};

use super::{Console, Output, pictures};
use crate::app::book::without_plan;
use crate::app::request::BookSource;
use crate::base::error::Result;
use crate::base::words::{counted, printable};
use crate::io::files;
use crate::output::book::Book;
use crate::output::print::Printing;
use crate::output::report::Report;

/// The folder for the certificates of a plan's book: that of `--cert`, or one beside the PDF.
pub fn certificate_folder(output: &Output) -> Option<PathBuf> {
    let pdf = output.output.as_deref().filter(|path| !files::is_standard_stream(path));
    let beside = pdf.and_then(|pdf| {
        Some(pdf.with_file_name(format!("{}-certificates", pdf.file_stem()?.display())))
    });
    output.cert.clone().or(beside)
}

pub fn save(
    source: &BookSource,
    reports: &mut [Report],
    (output, printing): (&Output, &Printing),
    console: &Console,
) -> Result<()> {
    let Some(path) = &output.output else { return Ok(()) };
    let (book, cause) = match source {
        BookSource::Jobs(binding) => (without_plan(binding, reports), "no puzzle is fit to print"),
        BookSource::Plan => {
            let book = reports.iter_mut().find_map(|report| report.book.take());
            (book.map(|book| *book), "the book is not whole")
        }
    };
    let Some(mut book) = book else {
        console.remark(&format!("{cause}, so {} was not written", path.display()));
        return Ok(());
    };
    pictures::write(book.pdf(printing), path, console)?;
    match certificate_folder(output).filter(|_| matches!(source, BookSource::Plan)) {
        Some(folder) => save_certificates(&mut book, &folder, output, console),
        None => Ok(()),
    }
}

fn save_certificates(
    book: &mut Book,
    folder: &Path,
    output: &Output,
    console: &Console,
) -> Result<()> {
    files::make_folder(folder)?;
    let names = book.certificate_names();
    for (file, kept) in &names {
        console.write_file(&folder.join(file), |out| book.write_certificate(kept, out))?;
    }
    let (all, name) = (files::within(folder, &["gpc"])?.len(), files::name_of(folder));
    if all > names.len() {
        let others = counted(all - names.len(), "other certificate");
        console.remark(&format!("{name} also has {others}, perhaps of an earlier, longer book"));
    }
    if !output.json && output.output.as_deref().is_some_and(|it| !files::is_standard_stream(it)) {
        console.print(&format!("Their certificates are in {}, by number.\n", printable(&name)));
    }
    Ok(())
}
