//! What stands below a picture, and keeps its size whatever that of the cells. A unit is a point.

use super::font::wrapped;
use super::scene::Scene;

const TEXT_SIZE: f64 = 8.0;
const LEADING: f64 = 1.4 * TEXT_SIZE;
/// Between the picture and its footer, and between two keys.
const GAP: f64 = 8.0;
/// Below a narrow picture, it may reach this far.
const NARROWEST: f64 = 200.0;

#[derive(Debug, Clone, Default)]
pub struct Footer {
    /// Each has a symbol with its name.
    pub keys: Vec<Scene>,
    /// Such as credits.
    pub lines: Vec<String>,
}

impl Footer {
    /// It starts with its gap, unless it is empty.
    pub fn scene(&self, width: f64) -> Scene {
        let (mut scene, mut left, mut top) = (Scene::default(), 0.0, GAP);
        for key in &self.keys {
            if left > 0.0 && left + key.size.0 > width {
                (left, top) = (0.0, scene.size.1 + GAP / 2.0);
            }
            scene.place(key.clone(), (left, top));
            left += key.size.0 + GAP;
        }
        for line in self.lines.iter().flat_map(|text| wrapped(text, TEXT_SIZE, width)) {
            scene.size.1 = scene.size.1.max(GAP / 2.0) + LEADING;
            scene.write((0.0, scene.size.1 - 2.0), TEXT_SIZE, &line);
        }
        scene
    }

    /// The picture with this below it, where a point is so many of the picture's units.
    pub fn below(&self, mut picture: Scene, point: f64) -> Scene {
        let footer = self.scene((picture.size.0 / point).max(NARROWEST)).scaled(point);
        picture.place(footer, (0.0, picture.size.1));
        picture
    }
}
