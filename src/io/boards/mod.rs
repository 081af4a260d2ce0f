//! Reading and writing the files of boards and levels.

mod collection;
mod json;
mod lattice_line;
mod margins;
mod passage;
mod placing;
mod plain;
mod read;
mod sheet;
mod spaced;
mod table;

pub use json::{has_board, read_json};
pub use lattice_line::ensure_squares;
pub use passage::comment_in;
pub use read::{read_boards_on, read_levels, read_sheets};
pub use sheet::{Legend, Sheet, set_covering, title_in, value_in};
