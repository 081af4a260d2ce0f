//! Shape and layout together: the problem and its checker.

use serde::{Deserialize, Serialize};

use super::faults::{Fault, first_fault};
use super::rules::{LayoutRules, SetRules};
use super::verify::{check_listing, check_only_cover};
use super::{Argument, Listing, NoMore};
use crate::grid::Board;
use crate::problems::shape;
use crate::proof::{Checker, Rejection, check_distinct, reject, require};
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
        self.shape.within_limits()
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

    fn in_words(&self) -> String {
        format!("{}, on a shape {}", self.set.in_words(self.shape.lattice), self.shape.in_words())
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
        Proved::of_list(listing.layouts.len(), ("balanced board", &self.in_words()), false, no_more)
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
        let Some(mut reason) = shape::check_listing(&self.shape, shapes, checker)? else {
            reject!("there is no proof that the shapes are all");
        };
        require!(
            listings.len() == shapes.shapes.len(),
            "the shapes and their layouts do not match up"
        );
        for (index, (shape, listing)) in shapes.shapes.iter().zip(listings).enumerate() {
            let number = index + 1;
            checker.limits.ensure_running()?;
            let no_more = check_listing(&self.rules_on(shape), listing, false, checker)
                .map_err(|rejection| rejection.within(format_args!("shape {number}")))?;
            let is_settled = no_more.is_some() || (is_census && !listing.layouts.is_empty());
            require!(is_settled, "shape {number} may have layouts that are not listed");
        }
        let all = counted(listings.len(), "shape");
        let filled = listings.iter().filter(|listing| !listing.layouts.is_empty()).count();
        if is_census && filled > 0 {
            let (shape, set) = (self.shape.in_words(), self.set.in_words(self.shape.lattice));
            let are = if listings.len() == 1 { "is" } else { "are" };
            let statement = format!(
                "Up to turning and mirroring there {are} exactly {all} {shape}, and \
                 {filled} of them can be filled {set}."
            );
            return Ok(Proved::new(Verdict::Counted(filled), statement, reason));
        } else if !listings.is_empty() {
            reason = format!(
                "The rules allow exactly {all}, and for each, any other layout is ruled out."
            );
        }
        let boards = listings.iter().map(|listing| listing.layouts.len()).sum();
        let alike = if boards > 0 { ", up to any turning, mirroring and renaming" } else { "" };
        Proved::of_list(boards, ("balanced board", &(self.in_words() + alike)), false, Some(reason))
    }
}
