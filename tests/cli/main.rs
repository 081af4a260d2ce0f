//! The `gridproof` command, run as users run it.

#[cfg(feature = "search")]
mod boards;
#[cfg(feature = "search")]
mod books;
#[cfg(feature = "search")]
mod certificates;
#[cfg(feature = "search")]
mod claims;
#[cfg(feature = "search")]
mod counting;
#[cfg(feature = "search")]
mod dominoes;
mod fixtures;
#[cfg(feature = "search")]
mod installed;
#[cfg(feature = "search")]
mod interface;
#[cfg(feature = "search")]
mod lattice_domino;
#[cfg(feature = "search")]
mod lattice_files;
#[cfg(feature = "search")]
mod lattice_layout;
#[cfg(feature = "search")]
mod lattice_shape;
#[cfg(feature = "search")]
mod layout_causes;
#[cfg(feature = "search")]
mod levels;
#[cfg(feature = "search")]
mod manual;
#[cfg(feature = "search")]
mod models;
#[cfg(feature = "search")]
mod nonograms;
#[cfg(feature = "search")]
mod pencil;
#[cfg(feature = "search")]
mod print;
#[cfg(feature = "search")]
mod reading;
#[cfg(feature = "search")]
mod rules_layout;
#[cfg(feature = "search")]
mod rules_pictures;
#[cfg(feature = "search")]
mod rules_puzzle;
#[cfg(feature = "search")]
mod rules_shape;
#[cfg(feature = "search")]
mod running;
#[cfg(all(unix, feature = "search"))]
mod signals;
#[cfg(feature = "search")]
mod studio;
#[cfg(feature = "search")]
mod subject_domino;
#[cfg(feature = "search")]
mod subject_hoki;
#[cfg(feature = "search")]
mod subject_layout;
#[cfg(feature = "search")]
mod subject_nonogram;
#[cfg(feature = "search")]
mod subject_puzzle;
#[cfg(feature = "search")]
mod subject_slide;
#[cfg(feature = "search")]
mod subject_tilt;
#[cfg_attr(not(feature = "search"), allow(dead_code))]
mod support;
#[cfg(feature = "search")]
mod wrong_files;
