//! Standard output, standard error, the progress line and Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::BAD_INPUT;
use crate::error::Error;
use crate::style;
use crate::watch::Watch;
use crate::words::printable;

/// Work that is over sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);

pub struct Console {
    pub watch: Watch,
    progress: ProgressBar,
    /// Why standard output stopped taking text, if it has.
    broken: OnceLock<io::Error>,
}

impl Console {
    pub fn new() -> Self {
        let (watch, progress) = if io::stderr().is_terminal() {
            let progress = spinner();
            let shown = progress.clone();
            (Watch::new().with_progress(move |doing| shown.set_message(doing.to_owned())), progress)
        } else {
            (Watch::new(), ProgressBar::hidden())
        };
        Console { watch, progress, broken: OnceLock::new() }
    }

    /// From now on Ctrl-C ends the search and keeps its results. A second one ends the program.
    /// Until now it ends the program, which may be waiting for standard input.
    pub fn start_work(&self) {
        let (watch, was_pressed) = (self.watch.clone(), AtomicBool::new(false));
        // Without a handler Ctrl-C still stops the program, so a failure here is no matter.
        let _ = ctrlc::set_handler(move || match was_pressed.swap(true, Ordering::Relaxed) {
            true => std::process::exit(130),
            false => watch.cancel(),
        });
        if !self.progress.is_hidden() {
            self.progress.enable_steady_tick(Duration::from_millis(100));
        }
    }

    pub fn width(&self) -> usize {
        terminal_size::terminal_size_of(io::stdout())
            .map_or(style::USUAL_WIDTH, |(width, _)| width.0.into())
    }

    /// Prints styled text. Returns false once nobody is reading.
    pub fn print(&self, text: &str) -> bool {
        self.write(|| anstream::stdout().write_all(text.as_bytes()))
    }

    /// Prints bytes as they are. Returns false once nobody is reading.
    pub fn print_raw(&self, bytes: &[u8]) -> bool {
        self.write(|| io::stdout().write_all(bytes))
    }

    fn write(&self, write: impl FnOnce() -> io::Result<()>) -> bool {
        if self.broken.get().is_none()
            && let Err(error) =
                self.progress.suspend(|| write().and_then(|()| io::stdout().flush()))
        {
            self.broken.get_or_init(|| error);
        }
        self.broken.get().is_none()
    }

    pub fn remark(&self, text: &str) {
        self.complain(&format!("{} {}", style::strong("note:"), printable(text)));
    }

    /// Reports bad input, and returns the exit code for that.
    pub fn fail(&self, error: &Error) -> u8 {
        self.complain(&format!("{} {error}", style::alarming("error:")));
        BAD_INPUT
    }

    /// Prints a styled line on standard error.
    pub fn complain(&self, line: &str) {
        // If standard error is gone too, there is nobody left to tell.
        let _ = self.progress.suspend(|| writeln!(anstream::stderr(), "{line}"));
    }

    /// A closed pipe is the reader's choice, but any other failure to print is an error.
    pub fn close(&self, code: u8) -> u8 {
        self.progress.finish_and_clear();
        match self.broken.get().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            Some(error) => {
                self.fail(&Error::new(format!("cannot write to standard output: {error}")))
            }
            None => code,
        }
    }
}

fn spinner() -> ProgressBar {
    let started = Instant::now();
    let clock = move |_: &ProgressState, out: &mut dyn std::fmt::Write| {
        if started.elapsed() > PATIENCE {
            let _ = write!(
                out,
                "{} s (Ctrl-C stops, and keeps what is found)",
                started.elapsed().as_secs()
            );
        }
    };
    let style = ProgressStyle::with_template("{spinner} {msg} {clock:.dim}");
    ProgressBar::new_spinner().with_style(
        style.unwrap_or_else(|_| ProgressStyle::default_spinner()).with_key("clock", clock),
    )
}
