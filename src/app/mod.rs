//! From the words of a command line or a model file to reports, for all problems alike.

pub mod book;
pub mod keys;
mod model_file;
pub mod options;
pub mod problems;
pub mod render;
pub mod request;
pub mod subject;
