//! The settings of the whole process: its environment and its signals.

#![allow(unsafe_code)]

/// Must be called before any thread is started.
pub fn prepare() {
    #[cfg(cadical)]
    for name in crate::engine::solvers::cadical::variables_in_environment() {
        // SAFETY: there is no other thread yet to read the environment.
        unsafe { std::env::remove_var(name) };
    }
    // At the limit of `ulimit -f`, this signal would end the program in the middle of a file.
    // Ignored, it makes the write fail as on a full disk.
    #[cfg(unix)]
    ignore(libc::SIGXFSZ);
}

/// Calls `handler` for Ctrl-C, SIGTERM and SIGHUP, unless `nohup` has had the last ignored.
pub fn on_stop_signal(handler: impl FnMut() + Send + 'static) {
    #[cfg(unix)]
    let outlives_terminal = ignore(libc::SIGHUP);
    // Without a handler a signal still stops the program, so a failure here is no matter.
    let _ = ctrlc::set_handler(handler);
    #[cfg(unix)]
    if outlives_terminal {
        ignore(libc::SIGHUP);
    }
}

/// Returns whether the signal was ignored already.
#[cfg(unix)]
fn ignore(signal: libc::c_int) -> bool {
    // SAFETY: no handler of ours is installed or run.
    unsafe { libc::signal(signal, libc::SIG_IGN) == libc::SIG_IGN }
}
