//! Characters at any lines and columns of a terminal. What is put later hides what was there.

use std::collections::BTreeMap;

use anstyle::Style;
use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

use crate::output::draw::walls::Spot;
use crate::output::style::styled;

#[derive(Default)]
pub struct Canvas(BTreeMap<Spot, (char, Style)>);

/// A character of no width, such as an accent, is given a column of its own.
pub fn columns(text: &str) -> i32 {
    text.chars().map(|character| character.width().unwrap_or(1).max(1) as i32).sum()
}

impl Canvas {
    pub fn put(&mut self, (line, mut column): Spot, text: &str, style: Style) {
        for character in text.chars() {
            self.0.insert((line, column), (character, style));
            if character.width() == Some(2) {
                column += 1;
                self.0.remove(&(line, column));
            }
            column += 1;
        }
    }

    /// Keeps the colour of the ground, and takes a dark ink where there is one.
    pub fn write(&mut self, spot: Spot, text: &str, style: Style) {
        let under = self.0.get(&spot).map(|(_, under)| *under);
        let ground = under.filter(|under| under.get_bg_color().is_some());
        self.put(spot, text, ground.map_or(style, |ground| ground.effects(style.get_effects())));
    }

    pub fn is_free(&self, (line, column): Spot, width: i32) -> bool {
        self.0.range((line, column)..(line, column + width)).next().is_none()
    }

    /// From the first line and column that have anything.
    pub fn lines(&self) -> Vec<String> {
        let left = self.0.keys().map(|spot| spot.1).min().unwrap_or(0);
        let Some((first, last)) = self.0.keys().map(|spot| spot.0).minmax().into_option() else {
            return Vec::new();
        };
        (first..=last).map(|line| self.line(line, left)).collect()
    }

    fn line(&self, line: i32, mut reached: i32) -> String {
        let mut parts = Vec::new();
        for (&(_, column), &(character, style)) in
            self.0.range((line, i32::MIN)..(line + 1, i32::MIN))
        {
            parts.extend((reached..column).map(|_| (' ', Style::new())));
            parts.extend((character.width() == Some(0)).then_some((' ', style)));
            parts.push((character, style));
            reached = column + columns(&character.to_string());
        }
        let runs = parts.chunk_by(|one, other| one.1 == other.1);
        runs.map(|run| styled(run[0].1, &String::from_iter(run.iter().map(|part| part.0))))
            .collect()
    }
}
