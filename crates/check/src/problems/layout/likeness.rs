//! When two layouts of one board count as the same.
//!
//! On every lattice, a turn of the shape takes pairs to pairs, and so layouts to layouts.

use std::collections::BTreeSet;

use super::rules::NumberedRules;

pub struct Likeness<'a> {
    numbered: &'a NumberedRules<'a>,
    /// For each turn that counts, the cell that each cell takes its symbol from.
    turns: Vec<Vec<usize>>,
    spare: Vec<usize>,
}

impl<'a> Likeness<'a> {
    /// A count allows only the turns that keep the given cells as they are. A list of "truly
    /// different" boards allows any turn of the shape, with any renaming.
    pub fn new(numbered: &'a NumberedRules<'a>, counting: bool) -> Self {
        let given = &numbered.given;
        let mut turns = Vec::new();
        // Each turn's reverse is among them, so it is all one whether cells give or take.
        for (_, sources) in numbered.graph.symmetries() {
            let keeps_given = (0..given.len()).all(|cell| given[sources[cell]] == given[cell]);
            if keeps_given || !counting {
                turns.push(sources);
            }
        }
        Likeness { numbered, turns, spare: numbered.spare_symbols() }
    }

    /// All the layouts like this good one that keep the given cells and bring in the spare symbols
    /// in order. Those are just the ones like it that the model allows.
    pub fn images(&self, layout: &[u8]) -> BTreeSet<Vec<u8>> {
        let mut images = BTreeSet::new();
        for sources in &self.turns {
            let turned: Vec<u8> = sources.iter().map(|&source| layout[source]).collect();
            if let Some(image) = self.renamed(&turned) {
                images.insert(image);
            }
        }
        images
    }

    /// Equal for two good layouts exactly when they are alike.
    pub fn form(&self, layout: &[u8]) -> Option<Vec<u8>> {
        self.images(layout).pop_first()
    }

    /// The one renaming, if any, that keeps the given cells and has the spare symbols in order.
    fn renamed(&self, layout: &[u8]) -> Option<Vec<u8>> {
        // A symbol on a given cell must get the given name, and no two may get the same.
        let mut names = vec![None; self.numbered.alphabet.len()];
        for (&old, &given) in layout.iter().zip(&self.numbered.given) {
            let old = usize::from(old);
            if given.is_none() || names[old] == given {
                continue;
            }
            if names[old].is_some() || names.contains(&given) {
                return None;
            }
            names[old] = given;
        }
        // The others get the spare names as they come.
        let mut spare = self.spare.iter().copied();
        let mut renamed = Vec::with_capacity(layout.len());
        for &old in layout {
            let name = &mut names[usize::from(old)];
            if name.is_none() {
                *name = spare.next();
            }
            renamed.push((*name)? as u8);
        }
        Some(renamed)
    }
}
