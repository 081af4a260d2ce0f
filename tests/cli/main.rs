//! The `gridproof` command, run as users run it.

#[cfg(feature = "search")]
mod boards;
#[cfg(feature = "search")]
mod certificates;
mod fixtures;
#[cfg(feature = "search")]
mod models;
#[cfg(feature = "search")]
mod running;
#[cfg_attr(not(feature = "search"), allow(dead_code))]
mod support;
