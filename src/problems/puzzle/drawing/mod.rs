//! Pictures of a puzzle.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use gridproof_check::grid::{Cell, Lattice};
use gridproof_check::rules::{Instance, Partial};
pub use gridproof_draw::pencil::check_marks;
use gridproof_draw::pencil::sketch_of;

use super::formats::write;
use super::questions::Find;
use super::source::{Puzzle, Source};
use super::{Problem, Task};
use crate::base::error::Result;
use crate::base::watch::Limits;
use crate::engine::job::{Job, Work};
use crate::io::inputs::Inputs;
use crate::output::draw::sketch::{self, Sketch};
use crate::output::draw::{Label, Look, Picture, Scene};
use crate::output::report::Report;
use crate::problems::registry::{DrawFlags, Drawings};

/// A count has very many of these and shows few, so each is sketched only when it is looked at.
struct Drawing {
    instance: Arc<Instance>,
    /// The variables whose value is not 0, which leaves out most places of a piece.
    values: Vec<(usize, Option<i64>)>,
    marked: BTreeSet<Cell>,
}

/// The board with these values, which are a solution or else what is given.
pub fn picture(
    instance: &Arc<Instance>,
    values: &Partial,
    marked: &BTreeSet<Cell>,
) -> impl Picture + use<> {
    Drawing {
        instance: instance.clone(),
        values: values.iter().copied().enumerate().filter(|(_, value)| *value != Some(0)).collect(),
        marked: marked.iter().copied().filter(|&cell| instance.board.has(cell)).collect(),
    }
}

/// What a file gives, for `render`.
pub fn drawn(path: &Path, flags: DrawFlags, inputs: &Inputs) -> Drawings {
    let drawn = |Puzzle { rules, origin, .. }| {
        let instance = Problem { rules: rules.0, task: Task::Find }.instance(&Limits::none())?;
        let instance = Arc::new(instance);
        Ok((Report::drawn(picture(&instance, &instance.given, &BTreeSet::new()), ()), origin))
    };
    puzzles(path, flags, inputs)?.into_iter().map(drawn).collect()
}

/// For `render --solutions`. A saved answer may be wrong, so a solution is found.
pub fn solved(path: &Path, flags: DrawFlags, inputs: &Inputs) -> Result<Vec<Job>> {
    let job = |it: Puzzle| Job::from(Work::asking(Find::new(it.rules)), it.origin);
    Ok(puzzles(path, flags, inputs)?.into_iter().map(job).collect())
}

fn puzzles(path: &Path, flags: DrawFlags, inputs: &Inputs) -> Result<Vec<Puzzle>> {
    let source = Source { genre: flags.genre, usual: None, further: flags.rules };
    source.puzzles(path, inputs)?.into_iter().collect()
}

impl Drawing {
    fn all_values(&self) -> Vec<Option<i64>> {
        let mut values = vec![Some(0); self.instance.variables.len()];
        self.values.iter().for_each(|&(variable, value)| values[variable] = value);
        values
    }

    fn sketch(&self) -> Sketch {
        let values = self.all_values();
        Sketch { marked: self.marked.clone(), ..sketch_of(&self.instance, &values) }
    }

    fn unsolved(&self) -> Sketch {
        sketch_of(&self.instance, &self.instance.given)
    }
}

impl Picture for Drawing {
    fn lines(&self, _: bool) -> Vec<String> {
        sketch::lines(&self.sketch())
    }

    fn scene(&self, _: &Look) -> Scene {
        self.sketch().scene()
    }

    fn needs_colour(&self) -> bool {
        !self.sketch().colours.is_empty()
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.values) + self.marked.len() * size_of::<Cell>()
    }

    fn apart(&self, look: &Look) -> [Scene; 2] {
        [self.unsolved().scene(), self.scene(look)]
    }

    fn lattice(&self) -> Lattice {
        self.instance.board.lattice()
    }

    fn document(&self, suffix: &str, label: &Label) -> Result<String> {
        write::document(&self.instance, &self.all_values(), suffix, label.title.as_deref())
    }

    fn bind(&self, documents: &[String], suffix: &str) -> String {
        write::bind(documents, suffix)
    }
}
