//! Designs boards and puzzles, and proves its answers with certificates.
#![allow(dead_code, unused_imports)]
mod engine;
mod error;
mod files;
mod grid;
mod model;
mod proof;
mod verdict;
mod watch;
mod words;
