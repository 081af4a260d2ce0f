//! What a shape has to be.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::OwnRules;
use super::tray::Tray;
use crate::grid::{BLANK, Board, Cell, GAP, Lattice, Size, Symmetry};
use crate::limits::Limits;
use crate::rules::{Host, Mistake, RuleFiles, Rules};
use crate::words::{counted, listed};

pub const MOST_CELLS: usize = 4000;
const LONGEST_TEMPLATE_SIDE: usize = 64;

/// In a template, a square that may be a cell or not.
pub const FREE: char = '?';

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShapeRules {
    #[serde(default, skip_serializing_if = "Lattice::is_square")]
    pub lattice: Lattice,
    pub cells: usize,
    pub pairs: Option<usize>,
    /// Allows more pairs too. It serves to state "one better", and is never read from a file.
    #[serde(skip)]
    pub or_more: bool,
    pub symmetry: Symmetry,
    /// For hexagons and triangles it is a [`Tray`].
    #[serde(rename = "box")]
    pub fits: Option<Size>,
    pub no_holes: bool,
    /// No cell may have a single neighbour.
    pub no_tips: bool,
    /// The shape lies in this rectangle, on every cell and on no gap. The rest is [`FREE`].
    pub template: Option<Board>,
    /// The designer's own. A shape counts if it obeys them when it is turned some way.
    #[serde(default, skip_serializing_if = "RuleFiles::is_empty")]
    pub rules: RuleFiles,
    /// Stands in for `rules`, as to state "one better". It is never read from a file.
    #[serde(skip)]
    pub derived: Option<OwnRules>,
}

/// A template that allows any shape in the rectangle. Its hexagons are in step with the `anchor`.
pub fn free_template(lattice: Lattice, size: Size, anchor: Cell) -> Board {
    let mut template = Board::empty(lattice, size);
    for cell in size.cells().filter(|&cell| lattice.are_aligned(anchor, cell)) {
        template.set(cell, FREE);
    }
    template
}

/// In how many lines two neighbours lie together: two for triangles, and otherwise one. Each of a
/// cell's lines leaves it by two sides.
pub fn runs_per_pair(lattice: Lattice) -> usize {
    2 * lattice.axes() / lattice.sides()
}

impl ShapeRules {
    pub fn of(cells: usize, pairs: usize) -> Self {
        ShapeRules { cells, pairs: Some(pairs), ..ShapeRules::default() }
    }

    pub fn with_at_least(&self, pairs: usize) -> Self {
        ShapeRules { pairs: Some(pairs), or_more: true, ..self.clone() }
    }

    pub fn obeying(&self, own: OwnRules) -> Self {
        ShapeRules { derived: Some(own), ..self.clone() }
    }

    pub fn has_own_rules(&self) -> bool {
        self.derived.is_some() || !self.rules.is_empty()
    }

    pub fn own_rules(&self) -> Result<Option<OwnRules>, Mistake> {
        if self.derived.is_some() || self.rules.is_empty() {
            return Ok(self.derived.clone());
        }
        OwnRules::new(Rules::read(&self.rules, Host::Shape, None)?).map(Some)
    }

    /// Whether a good shape is as good however it is turned. A designer's rules may name a side.
    pub fn may_turn(&self) -> bool {
        self.template.is_none() && !self.has_own_rules()
    }

    pub fn within_limits(&self) -> Result<(), String> {
        if !(1..=MOST_CELLS).contains(&self.cells) {
            return Err(format!("a shape has at least 1 and at most {MOST_CELLS} cells"));
        }
        self.own_rules().map_err(|mistake| format!("the rules have a mistake: {mistake}"))?;
        let lattice = self.lattice;
        if self.symmetry.ways(lattice).is_empty() {
            return Err(format!(
                "{}s have no symmetry {}: theirs are {}",
                lattice.noun(),
                self.symmetry.name(),
                listed(Symmetry::of_lattice(lattice).map(Symmetry::name))
            ));
        }
        let limit = Size { height: LONGEST_TEMPLATE_SIDE, width: LONGEST_TEMPLATE_SIDE };
        match &self.template {
            Some(template) if template.lattice() != lattice => Err(format!(
                "the template is of {}s, and the shape is to be of {}s",
                template.lattice().noun(),
                lattice.noun()
            )),
            Some(template) if !template.size().fits(limit) => {
                Err(format!("a template of {} is over the limit of {limit}", template.size()))
            }
            // A statement quotes the template, so it must not be able to hold words.
            Some(template) if template.given().any(|(_, square)| square != FREE) => {
                Err(format!("a template has only {BLANK}, {GAP} and {FREE}"))
            }
            _ => Ok(()),
        }
    }

    pub fn pair_range(&self) -> RangeInclusive<usize> {
        match self.pairs {
            Some(pairs) if !self.or_more => pairs..=pairs,
            least => least.unwrap_or(0)..=usize::MAX,
        }
    }

    /// How many runs a shape can have: unbroken stretches of cells along a line.
    ///
    /// A connected shape has at least cells - 1 pairs.
    pub fn run_range(&self) -> RangeInclusive<usize> {
        let (least, most) = self.pair_range().into_inner();
        self.runs_with(most)..=self.runs_with(least.max(self.cells.saturating_sub(1)))
    }

    /// On every lattice each cell is in one run for each axis, and a run of k cells has k - 1 pairs.
    fn runs_with(&self, pairs: usize) -> usize {
        let within_runs = pairs.saturating_mul(runs_per_pair(self.lattice));
        (self.lattice.axes() * self.cells).saturating_sub(within_runs)
    }

    fn is_box_fitted_by(&self, shape: &Board) -> bool {
        match Tray::of(self) {
            Some(tray) => tray.holds(shape),
            None => self.fits.is_none_or(|fits| shape.trimmed().size().fits(fits)),
        }
    }

    /// Whether the template wants a cell here, if it minds.
    pub fn demand_at(&self, cell: Cell) -> Option<bool> {
        let square = self.template.as_ref()?.get(cell);
        (square != FREE).then_some(square != GAP)
    }

    /// The first rule that the shape breaks, turned as it is. A rule that cannot be worked out on
    /// it counts as broken.
    pub fn fault(&self, shape: &Board) -> Option<String> {
        let own_fault = || match self.own_rules()? {
            Some(own) => own.fault(shape, &Limits::none()),
            None => Ok(None),
        };
        self.plain_fault(shape)
            .or_else(|| own_fault().unwrap_or_else(|error| Some(error.to_string())))
    }

    /// The same, apart from the designer's own rules.
    pub fn plain_fault(&self, shape: &Board) -> Option<String> {
        let (cells, pairs) = (shape.cells().count(), shape.pairs().count());
        Some(if shape.lattice() != self.lattice {
            format!("it is of {}s", shape.lattice().noun())
        } else if shape.cells().any(|cell| shape.get(cell) != BLANK) {
            "it has symbols".into()
        } else if cells != self.cells {
            format!("it has {}", counted(cells, "cell"))
        } else if !self.pair_range().contains(&pairs) {
            format!("it has {}", counted(pairs, "pair"))
        } else if shape.pieces().len() != 1 {
            "it is not connected".into()
        } else if !self.symmetry.holds_for(shape) {
            format!("it lacks {}", self.symmetry.in_words())
        } else if !self.is_box_fitted_by(shape) {
            "it does not fit the box".into()
        } else if self.no_holes && !shape.holes().is_empty() {
            "it has a hole".into()
        } else if self.no_tips && shape.cells().any(|cell| shape.degree(cell) == 1) {
            "it has a cell with a single neighbour".into()
        } else if !self.is_template_followed_by(shape) {
            "it does not follow the template".into()
        } else {
            return None;
        })
    }

    /// Beyond the template's rectangle everything is a gap, so the shape's own cells are tried too.
    fn is_template_followed_by(&self, shape: &Board) -> bool {
        let Some(template) = &self.template else { return true };
        for square in template.size().cells().chain(shape.cells()) {
            if self.demand_at(square).is_some_and(|wanted| wanted != shape.has(square)) {
                return false;
            }
        }
        true
    }

    /// Such as "with 56 cells, 84 pairs and full symmetry".
    pub fn in_words(&self) -> String {
        let mut features = vec![counted(self.cells, self.lattice.cell_noun())];
        if let Some(pairs) = self.pairs {
            features.push(counted(pairs, "pair"));
        }
        if self.symmetry != Symmetry::None {
            features.push(self.symmetry.in_words().into());
        }
        if self.no_holes {
            features.push("no holes".into());
        }
        if self.no_tips {
            features.push("no cell that has a single neighbour".into());
        }
        let mut words = format!("with {}", listed(features));
        match self.fits {
            Some(fits) if self.lattice.is_square() => words += &format!(", within {fits}"),
            Some(Size { height, width }) => {
                words += &format!(", within {} of {width}", counted(height, "row"))
            }
            None => {}
        }
        if let Some(template) = &self.template {
            words += &format!(", on the template {}", template.rows().join("/"));
        }
        words + &self.own_rules_in_words()
    }

    /// Such as `, under the rule "no pools"`.
    pub(super) fn own_rules_in_words(&self) -> String {
        let Ok(Some(own)) = self.own_rules() else { return String::new() };
        let all: Vec<usize> = (0..own.rules().rules.len()).collect();
        if all.is_empty() {
            String::new()
        } else {
            format!(", under {}", own.rules().in_words(&all))
        }
    }
}
