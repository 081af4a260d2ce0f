//! A picture that is drawn once and kept: a level, or one step of a solution.

use super::{Label, Look, Picture, Scene};
use crate::base::error::Result;
use crate::io::boards::Sheet;
use crate::output::style::faint;

pub struct LevelPicture {
    pub lines: Vec<String>,
    pub scene: Scene,
    pub caption: Option<String>,
    /// What a text file holds of it. The steps of a solution have nothing.
    pub sheet: Option<Sheet>,
}

impl Picture for LevelPicture {
    fn bytes(&self) -> usize {
        // The corners of polygons and the texts take about as much again as the items.
        let drawing = 2 * size_of_val(self.scene.items.as_slice());
        size_of::<Self>() + drawing + self.lines.iter().map(String::len).sum::<usize>()
    }

    fn lines(&self, alone: bool) -> Vec<String> {
        self.caption
            .iter()
            .filter(|_| alone)
            .map(|caption| faint(caption))
            .chain(self.lines.clone())
            .collect()
    }

    fn scene(&self, _: &Look) -> Scene {
        self.scene.clone()
    }

    fn caption(&self) -> Option<&str> {
        self.caption.as_deref()
    }

    fn document(&self, suffix: &str, label: &Label) -> Result<String> {
        self.sheet.clone().map_or(Ok(String::new()), |sheet| label.write(sheet, suffix))
    }
}

/// How a sentence about the marked cells of a level begins.
pub const MARKED: &str = "Marked with ! (a red dot in pictures)";
