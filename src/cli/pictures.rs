//! The file that `-o` names.

use std::path::Path;

use itertools::Itertools;

use super::{Console, Output};
use crate::base::error::{Error, Result, bail};
use crate::io::files;
use crate::io::inputs::Inputs;
use crate::output::print::{self, Printed, Printing};
use crate::output::report::Report;

/// The suffix that says how to write to `path`. Standard output gets the command's first format.
fn format_of(path: &Path, formats: &[&str]) -> String {
    if files::is_standard_stream(path) { formats[0].to_owned() } else { files::suffix_of(path) }
}

pub fn is_drawn(output: &Output, formats: &[&str]) -> bool {
    let is_drawn = |path| print::DRAWINGS.contains(&format_of(path, formats).as_str());
    output.output.as_deref().is_some_and(is_drawn)
}

/// Fails now, not after the search.
pub fn check(output: &Output, formats: &[&str]) -> Result<Printing> {
    let flags = &output.printing;
    if *flags != Default::default() && !is_drawn(output, formats) {
        bail!(
            "--paper, --cell-size and the other print options need -o with a .pdf, .svg or .png file"
        );
    }
    let is_pdf = output.output.as_deref().is_some_and(|path| format_of(path, formats) == "pdf");
    if (flags.bleed.is_some() || flags.crop_marks) && !is_pdf {
        bail!("--bleed and --crop-marks are for pages, so they need -o with a .pdf file");
    }
    check_path(output, formats)?;
    flags.read(&Inputs::default())
}

fn check_path(output: &Output, formats: &[&str]) -> Result<()> {
    let Some(path) = &output.output else { return Ok(()) };
    if !formats.contains(&format_of(path, formats).as_str()) {
        let cause = format!("the name must end in one of .{}", formats.join(", ."));
        Err(Error::new(cause).in_file(&files::name_of(path)))
    } else if Some(path) == output.cert.as_ref() {
        bail!("--cert and -o name the same file")
    } else if !files::is_standard_stream(path) {
        files::ensure_writable(path)
    } else if output.json {
        bail!("--json and -o - both want standard output")
    } else {
        Ok(())
    }
}

pub fn save(
    reports: &[Report],
    formats: &[&str],
    (output, printing): (&Output, &Printing),
    console: &Console,
) -> Result<()> {
    let Some(path) = &output.output else { return Ok(()) };
    let mut pictures = reports.iter().flat_map(Report::labelled).collect_vec();
    pictures.retain(|(picture, _)| is_drawn(output, formats) || picture.has_document());
    if pictures.is_empty() {
        console.remark(&format!("there is no board, so {} was not written", path.display()));
        return Ok(());
    }
    write(print::file(&pictures, &format_of(path, formats), printing), path, console)
}

pub fn write(printed: Result<Printed>, path: &Path, console: &Console) -> Result<()> {
    let printed = printed.map_err(|error| error.in_file(&files::name_of(path)))?;
    printed.remarks.iter().for_each(|remark| console.remark(remark));
    if files::is_standard_stream(path) {
        console.print_raw(&printed.bytes);
        return Ok(());
    }
    console.write_file(path, |out| out.write_all(&printed.bytes))
}
