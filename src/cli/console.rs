//! Standard output, standard error, the progress line and Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::BAD_INPUT;
use crate::error::{Error, Result};
use crate::watch::{Stop, Watch};
use crate::words::printable;
use crate::{files, style};

/// Work that is over sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);
/// How long a second Ctrl-C waits for a half-written file to be removed.
const TIDYING: Duration = Duration::from_millis(800);

pub struct Console {
    pub watch: Watch,
    progress: ProgressBar,
    /// Why standard output stopped taking text, if it has.
    broken: OnceLock<io::Error>,
    interruptions: Arc<Interruptions>,
}

#[derive(Default)]
struct Interruptions {
    presses: AtomicUsize,
    /// Is held while there is a half-written file, which must be removed before the program ends.
    writing: Mutex<()>,
}

/// Fails once Ctrl-C has been pressed more than `presses` times.
struct Interruptible<'a, W> {
    out: W,
    presses: usize,
    interruptions: &'a Interruptions,
}

impl<W: Write> Write for Interruptible<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.interruptions.presses.load(Ordering::Relaxed) > self.presses {
            true => Err(io::Error::other(Stop::Cancelled)),
            false => self.out.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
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
        survive_size_limit();
        Console { watch, progress, broken: OnceLock::new(), interruptions: Arc::default() }
    }

    /// From now on Ctrl-C ends the search and keeps its results. A second one ends the program.
    /// Until now it ends the program, which may be waiting for standard input.
    pub fn start_work(&self) {
        let (watch, shared) = (self.watch.clone(), self.interruptions.clone());
        // Without a handler Ctrl-C still stops the program, so a failure here is no matter.
        let _ = ctrlc::set_handler(move || {
            watch.cancel();
            if shared.presses.fetch_add(1, Ordering::Relaxed) > 0 {
                // A write to a pipe that nobody reads would never end, so the wait has a limit.
                let started = Instant::now();
                while shared.writing.try_lock().is_err() && started.elapsed() < TIDYING {
                    std::thread::sleep(Duration::from_millis(5));
                }
                std::process::exit(130);
            }
        });
        if !self.progress.is_hidden() {
            self.progress.enable_steady_tick(Duration::from_millis(100));
        }
    }

    /// Writes a large file, whole or not at all. Ctrl-C gives it up, unless that came before:
    /// what an interrupted search has found is still to be saved.
    pub fn write_file(
        &self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let interruptions = &*self.interruptions;
        let _writing = interruptions.writing.lock();
        let presses = interruptions.presses.load(Ordering::Relaxed);
        self.watch.report(|| format!("writing {}", printable(&files::name_of(path))));
        files::write_whole(path, |out| write(&mut Interruptible { out, presses, interruptions }))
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

/// At the limit of `ulimit -f`, a signal would end the program in the middle of a file. With the
/// signal ignored the write fails, as on a full disk.
fn survive_size_limit() {
    #[cfg(any(
        target_os = "macos",
        all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))
    ))]
    #[allow(unsafe_code)]
    {
        const SIGXFSZ: std::ffi::c_int = 25;
        const SIG_IGN: usize = 1;
        unsafe extern "C" {
            fn signal(number: std::ffi::c_int, handler: usize) -> usize;
        }
        // SAFETY: these are the C library's own numbers on those systems, and no handler is run.
        unsafe { signal(SIGXFSZ, SIG_IGN) };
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
