//! A tray as its file has it, for `render`.

use serde_json::json;

pub use super::formats::read_trays;

use super::formats::Setting;
use super::report::start;
use crate::error::Result;
use crate::grid::Sheet;
use crate::report::Report;

pub fn drawn(sheet: &Sheet) -> Result<Report> {
    let level = Setting::default().level(sheet)?;
    let fields = json!({"goal": level.goal, "rails": level.rails, "metric": level.metric});
    Ok(Report::drawn(start(&level, None), fields))
}
