//! Shape and layout together: the problem and its checker.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::faults::{Fault, first_fault};
use super::judge::Judge;
use super::rules::{LayoutRules, NumberedRules, SetRules};
use super::verify::{check_listing, check_only_cover};
use super::{Argument, Layout, Listing, NoMore};
use crate::grid::{BLANK, Board};
use crate::limits::{Limits, Stop};
use crate::problems::shape;
use crate::proof::{Checker, Rejection, check_distinct, reject, require};
use crate::rules::Mistake;
use crate::verdict::{Proved, Verdict};
use crate::words::counted;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DesignRules {
    pub shape: shape::ShapeRules,
    pub set: SetRules,
}

impl DesignRules {
    pub fn within_limits(&self) -> Result<(), String> {
        self.set.within_limits()?;
        if self.shape.pairs != Some(self.set.pairs()) {
            return Err("the shape's pairs are not those that the set needs".into());
        }
        if self.shape.has_own_rules() {
            return Err("a design's rules go with its set, and not with its shape".into());
        }
        self.shape.within_limits()
    }

    /// The shape's rules, with those of the designer's that say nothing of symbols.
    pub fn steered_shape(&self) -> Result<shape::ShapeRules, Mistake> {
        match self.set.read_rules()?.map(|rules| rules.about_shape()) {
            Some(own) if !own.rules.is_empty() => {
                Ok(self.shape.obeying(shape::OwnRules::new(own)?))
            }
            _ => Ok(self.shape.clone()),
        }
    }

    /// Rules that the shape of every good board meets. Those of a shape see it trimmed, so they
    /// cannot stand for rules that see where it lies on a template.
    pub fn all_shapes(&self) -> Result<shape::ShapeRules, Mistake> {
        if self.shape.template.is_some() { Ok(self.shape.clone()) } else { self.steered_shape() }
    }

    pub fn rules_on(&self, shape: &Board) -> LayoutRules {
        LayoutRules { board: shape.clone(), set: self.set.clone() }
    }

    /// Why no shape of this size has a layout, if the number of cells alone says so. That holds
    /// on every lattice.
    pub fn argument(&self) -> Option<(Argument, String)> {
        let (cells, symbols) = (self.shape.cells, self.set.size());
        let reason = if cells % symbols != 0 {
            Fault::Uneven { cells, symbols }.in_words()
        } else if self.set.cover.is_some() && cells < 2 * self.set.tiles() {
            format!("The whole set covers {} cells.", 2 * self.set.tiles())
        } else {
            return None;
        };
        Some((Argument::Cells { cells }, reason))
    }

    /// Every way in which the shape can lie, in order. The designer's rules may tell them apart,
    /// by naming a side or a row. Without such rules, one stands for all.
    pub fn orientations(&self, shape: &Board, limits: &Limits) -> Result<Vec<Board>, Stop> {
        if !self.set.has_rules() {
            return Ok(vec![shape.clone()]);
        }
        let mut all = BTreeSet::new();
        for image in shape.images() {
            let Some(template) = &self.shape.template else {
                all.insert(image);
                continue;
            };
            // Moving cells keeps their order, so the first one's place says where all lie.
            let Some(first) = image.cells().next() else { continue };
            for place in template.cells() {
                limits.ensure_running()?;
                let (down, right) = (place.row - first.row, place.column - first.column);
                let cells = image.cells().map(|cell| cell.step(down, right)).collect_vec();
                if image.lattice().allows_shift(down, right)
                    && cells.iter().all(|&cell| template.has(cell))
                {
                    let mut moved = Board::empty(image.lattice(), template.size());
                    cells.into_iter().for_each(|cell| moved.set(cell, BLANK));
                    all.insert(moved);
                }
            }
        }
        Ok(all.into_iter().filter(|board| self.shape.fault(board).is_none()).collect())
    }

    /// Rules can see a board's margins, so it has those of the template, or else none.
    fn has_right_margins(&self, board: &Board) -> bool {
        match &self.shape.template {
            Some(template) => board.size() == template.size(),
            None => *board == board.trimmed(),
        }
    }

    pub(super) fn in_words(&self) -> Result<String, Mistake> {
        let set = self.set.in_words(self.shape.lattice)?;
        Ok(format!("{set}, on a shape {}", self.shape.in_words()))
    }

    /// Needs a balanced board.
    fn check_own_rules(&self, board: &Board, limits: &Limits) -> Result<(), Rejection> {
        if !self.set.has_rules() {
            return Ok(());
        }
        require!(self.has_right_margins(board), "it has margins of its own");
        let rules = self.rules_on(board);
        let numbered = NumberedRules::with_rules(&rules, limits)?;
        match Judge::new(&numbered, limits).first_broken(&numbered.numbers_of(board))? {
            Some(rule) => reject!("it breaks the rule \"{rule}\""),
            None => Ok(()),
        }
    }

    /// Boards on any shapes, or an argument that there are none.
    pub fn check_boards(
        &self,
        listing: &Listing,
        checker: &mut Checker,
    ) -> Result<Proved, Rejection> {
        self.within_limits().map_err(Rejection::Wrong)?;
        check_distinct("board", &listing.layouts, checker, |layout, name, checker| {
            let shape_fault = self.shape.fault(&layout.board.shape());
            if let Some(fault) = shape_fault.or_else(|| first_fault(layout, &self.set)) {
                reject!("{name} breaks the rules: {fault}");
            }
            self.check_own_rules(&layout.board, &checker.limits)
                .map_err(|cause| cause.within(name))?;
            check_only_cover(&self.set, layout, checker).map_err(|cause| cause.within(name))?;
            Ok(layout.board.canonical())
        })?;
        let no_more = match (&listing.no_more, self.argument()) {
            (None, _) => None,
            (Some(NoMore::Argument(given)), Some((argument, reason))) if *given == argument => {
                Some(reason)
            }
            _ => reject!("the counting argument does not apply"),
        };
        Proved::of_list(
            listing.layouts.len(),
            ("balanced board", &self.in_words()?),
            false,
            no_more,
        )
    }

    /// Every shape with all its layouts; or, for a census, with one if it has any.
    pub fn check_by_shape(
        &self,
        shapes: &shape::Listing,
        listings: &[Listing],
        is_census: bool,
        checker: &mut Checker,
    ) -> Result<Proved, Rejection> {
        self.within_limits().map_err(Rejection::Wrong)?;
        let all_shapes = self.all_shapes()?;
        let Some(mut reason) = shape::check_listing(&all_shapes, shapes, checker)? else {
            reject!("there is no proof that the shapes are all");
        };
        let mismatch = "the shapes and their layouts do not match up";
        let (mut rest, mut filled) = (listings.iter(), 0);
        for (index, shape) in shapes.shapes.iter().enumerate() {
            let number = index + 1;
            let (mut is_filled, mut is_whole) = (false, true);
            for board in self.orientations(shape, &checker.limits)? {
                checker.limits.ensure_running()?;
                let Some(listing) = rest.next() else { reject!("{mismatch}") };
                let checked = check_listing(&self.rules_on(&board), listing, false, checker)
                    .map_err(|rejection| rejection.within(format_args!("shape {number}")))?;
                is_filled |= !listing.layouts.is_empty();
                is_whole &= checked.no_more.is_some();
            }
            let is_settled = is_whole || (is_census && is_filled);
            require!(is_settled, "shape {number} may have layouts that are not listed");
            filled += usize::from(is_filled);
        }
        require!(rest.next().is_none(), "{mismatch}");

        let (number, has_rules) = (shapes.shapes.len(), self.set.has_rules());
        let all = counted(number, "shape");
        if is_census && filled > 0 {
            let (shape, set) = (all_shapes.in_words(), self.set.in_words(self.shape.lattice)?);
            let are = if number == 1 { "is" } else { "are" };
            let somehow = if has_rules { ", in some orientation," } else { "" };
            let statement = format!(
                "Up to turning and mirroring there {are} exactly {all} {shape}, and \
                 {filled} of them can be filled{somehow} {set}."
            );
            return Ok(Proved::new(Verdict::Counted(filled), statement, reason));
        } else if number > 0 {
            let each = if has_rules { "each in every orientation" } else { "each" };
            reason = format!(
                "The rules allow exactly {all}, and for {each}, any other layout is ruled out."
            );
        }
        let boards = different_layouts(listings).len();
        let alike = if boards > 0 { ", up to any turning, mirroring and renaming" } else { "" };
        Proved::of_list(
            boards,
            ("balanced board", &(self.in_words()? + alike)),
            false,
            Some(reason),
        )
    }
}

/// The first of each kind. Two orientations of a shape may have layouts that are alike.
pub fn different_layouts(listings: &[Listing]) -> Vec<&Layout> {
    let all = listings.iter().flat_map(|listing| &listing.layouts);
    all.unique_by(|layout| layout.board.canonical()).collect()
}
