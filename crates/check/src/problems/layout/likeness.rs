//! When two layouts of one board count as the same.
//!
//! On every lattice, a turn of the shape takes pairs to pairs, and so balanced boards to balanced
//! boards. A designer's own rule may hold on one of them and not on the other.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::judge::Judge;
use super::rules::NumberedRules;
use crate::rules::RuleError;
use crate::words::listed;

#[derive(Clone)]
pub struct Likeness<'a> {
    numbered: &'a NumberedRules<'a>,
    counting: bool,
    /// For each turn that counts, the cell that each cell takes its symbol from.
    turns: Vec<Vec<usize>>,
    /// How many turns were dropped because they take a good layout to one that breaks a rule.
    dropped: usize,
    named: Vec<usize>,
    not_given: Vec<usize>,
}

impl<'a> Likeness<'a> {
    /// A count allows only the turns that keep the given cells as they are, and renames no
    /// symbol that a rule names. A list of "truly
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
        let all = 0..numbered.alphabet.len();
        let not_given = all.filter(|&symbol| !given.contains(&Some(symbol))).collect();
        let named = numbered.named_symbols();
        // On a single row, two turns can move the cells in the same way.
        let turns = turns.into_iter().unique().collect();
        Likeness { numbered, counting, turns, dropped: 0, named, not_given }
    }

    /// Keeps only the turns that take every good image of these layouts to a good one. They form
    /// a group, as do any that take a finite set to itself. So if the layouts with their images
    /// are all that there are, these turns divide them into classes.
    pub fn confirmed(&self, layouts: &[Vec<u8>], judge: &mut Judge) -> Result<Self, RuleError> {
        let mut turns = self.turns.clone();
        if self.counting && self.numbered.instance.is_some() {
            for layout in layouts {
                let good = self.good_images(layout, judge)?;
                let stays_good = |image: &Vec<u8>, sources: &[usize]| {
                    self.image(image, sources, &self.named).is_some_and(|it| good.contains(&it))
                };
                turns.retain(|sources| good.iter().all(|image| stays_good(image, sources)));
            }
        }
        Ok(Likeness { dropped: self.turns.len() - turns.len(), turns, ..self.clone() })
    }

    /// How many turns count, with the one that changes nothing.
    pub fn turns(&self) -> usize {
        self.turns.len()
    }

    /// With the first turn, and those of the others that are to stay.
    pub(super) fn keeping(&self, stays: impl Iterator<Item = bool>) -> Self {
        let flags = [true].into_iter().chain(stays);
        let turns = self.turns.iter().zip(flags).filter(|it| it.1).map(|it| it.0.clone());
        let turns = turns.collect_vec();
        Likeness { dropped: self.turns.len() - turns.len(), turns, ..self.clone() }
    }

    /// As [`Likeness::images`], in the order of the turns.
    pub(super) fn image_for_each_turn(&self, layout: &[u8]) -> Option<Vec<Vec<u8>>> {
        self.turns.iter().map(|sources| self.image(layout, sources, &self.named)).collect()
    }

    /// All the balanced boards like this one that keep the given cells and the named symbols, and
    /// bring in the spare symbols in order, as the model's solutions do.
    pub fn images(&self, layout: &[u8]) -> BTreeSet<Vec<u8>> {
        self.turns.iter().filter_map(|sources| self.image(layout, sources, &self.named)).collect()
    }

    /// Those of them that obey the designer's rules.
    pub fn good_images(
        &self,
        layout: &[u8],
        judge: &mut Judge,
    ) -> Result<BTreeSet<Vec<u8>>, RuleError> {
        let mut good = BTreeSet::new();
        for image in self.images(layout) {
            if judge.allows(&image)? {
                good.insert(image);
            }
        }
        Ok(good)
    }

    /// Equal for two good layouts exactly when they are alike.
    pub fn form(&self, layout: &[u8]) -> Option<Vec<u8>> {
        let kept = if self.counting { &self.named[..] } else { &[] };
        self.turns.iter().filter_map(|sources| self.image(layout, sources, kept)).min()
    }

    /// Such as "up to any turning, mirroring and renaming".
    pub fn in_words(&self) -> String {
        if !self.counting {
            return "up to any turning, mirroring and renaming".into();
        }
        let named = self.named.iter().filter(|symbol| self.not_given.contains(symbol));
        let named: Vec<char> = named.map(|&symbol| self.numbered.alphabet[symbol]).collect();
        let kept = match named.len() {
            0 => "keep the given cells".to_owned(),
            1 => format!("keep the given cells and the symbol {}", named[0]),
            _ => format!("keep the given cells and the symbols {}", listed(named)),
        };
        match (self.dropped, self.turns.len()) {
            (0, _) => format!("up to the turns, mirrorings and renamings that {kept}"),
            (_, 1) => format!(
                "up to the renamings that {kept}, and no turn or mirroring, since each can break a rule"
            ),
            (dropped, turns) => format!(
                "up to the renamings that {kept}, and the {turns} of the board's {} orientations \
                 that never break a rule",
                turns + dropped
            ),
        }
    }

    fn image(&self, layout: &[u8], sources: &[usize], kept: &[usize]) -> Option<Vec<u8>> {
        let turned: Vec<u8> = sources.iter().map(|&source| layout[source]).collect();
        self.renamed(&turned, kept)
    }

    /// The one renaming, if any, that keeps the given cells and the `kept` symbols, and has the
    /// others in order.
    fn renamed(&self, layout: &[u8], kept: &[usize]) -> Option<Vec<u8>> {
        let mut names = vec![None; self.numbered.alphabet.len()];
        for &symbol in kept {
            names[symbol] = Some(symbol);
        }
        // A symbol on a given cell must get the given name, and no two may get the same.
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
        let mut spare = self.not_given.iter().copied().filter(|symbol| !kept.contains(symbol));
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
