//! Boards and puzzles as scenes, and scenes as SVG. The program and the checking page both use it.
//!
//! This API is internal, and changes between releases. Programs use the `gridproof` crate.

pub mod cells;
mod figure;
pub mod font;
mod footer;
mod glyphs;
pub mod hoki;
mod look;
pub mod nonogram;
mod palette;
pub mod pencil;
mod scene;
pub mod sketch;
pub mod slide;
pub mod svg;
pub mod tilt;

pub use figure::{Figure, PlaceCounts, emblem, ground};
pub use footer::Footer;
pub use glyphs::{draw_mark, star};
pub use look::{Art, Look};
pub use palette::{ALERT, GREY, INK, PAPER, PLAIN, Palette, Rgb, ink_on, strong_colour};
pub use scene::{Item, Point, Scene, Shape};
