//! Comparing what a group counts, without listing its members.
//!
//! Listing takes a gate for every two places. A tally takes a few for each place, and its cuts do
//! the rest.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Expander;
use super::groups::Places;
use super::small_groups::SmallGroup;
use super::term::Term;
use crate::rules::circuit::{Gate, Signal, Tally};
use crate::rules::tree::{Expr, Expression, Over, Slot};
use crate::rules::{RuleError, Thing};

#[derive(Default)]
pub(super) struct Tallies {
    pub are_used: bool,
    /// By graph, and whether its groups are areas: the tally that counts every member.
    sizes: FxHashMap<(usize, bool), Made>,
    /// By tally and the slot of a filter that reads nothing else: the tally that it leaves.
    filtered: FxHashMap<(usize, Slot), Made>,
    /// The tallies that count some members of groups, each with its graph.
    pub of_some: BTreeMap<usize, usize>,
    /// By graph and member.
    pub small: BTreeMap<(usize, usize), SmallGroup>,
    /// How many members those have in all.
    pub small_members: usize,
}

/// The tally that was last made for some key.
#[derive(Clone)]
struct Made {
    /// Lists of different places can have one graph and one tally, so these have to match too.
    of_places: Rc<[Thing]>,
    tally: usize,
    /// What its members are.
    things: Rc<[Thing]>,
}

impl Made {
    fn is_of(&self, places: &Rc<[Thing]>) -> bool {
        Rc::ptr_eq(&self.of_places, places) || self.of_places == *places
    }
}

/// What the group of one member counts.
struct Counted {
    tally: usize,
    member: usize,
    things: Rc<[Thing]>,
    /// For a group that is not an area.
    graph: Option<usize>,
    is_size: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Relation {
    Equal,
    AtMost,
}

/// Whether it can be the count of a group. Most numbers are not, and need no closer look.
fn may_count_group(expr: &Expression, is_counted: bool) -> bool {
    match expr {
        Expression::Let(_, _, body) => may_count_group(body, is_counted),
        Expression::Reusable(it) => may_count_group(&it.list, is_counted),
        Expression::Count(list) => may_count_group(list, true),
        Expression::Filter(over) => may_count_group(&over.list, is_counted),
        Expression::Group { .. } | Expression::Name(_) => is_counted,
        _ => false,
    }
}

fn reads_only(expr: &Expr, slot: Slot) -> bool {
    match **expr {
        Expression::Name(read) => read == slot,
        _ => expr.parts().into_iter().all(|part| reads_only(part, slot)),
    }
}

impl Expander<'_> {
    /// There is no signal unless a side counts a group.
    pub(super) fn compare_tally(
        &mut self,
        left: &Expr,
        relation: Relation,
        right: &Expr,
    ) -> Result<Option<Signal>, RuleError> {
        let may_count = [left, right].map(|it| self.tallies.are_used && may_count_group(it, false));
        if may_count == [false; 2] {
            return Ok(None);
        }
        let one = if may_count[0] { self.counted(left)? } else { None };
        let other = if may_count[1] { self.counted(right)? } else { None };
        let (counted, bound, is_first) = match (one, other) {
            (Some(one), None) => (one, right, true),
            (None, Some(other)) => (other, left, false),
            (Some(one), Some(other)) if relation == Relation::Equal && one.tally == other.tally => {
                let members = (one.member.min(other.member), one.member.max(other.member));
                return Ok(Some(match members.0 == members.1 {
                    true => Signal::TRUE,
                    false => self.circuit.add(Gate::Level { tally: one.tally, members }),
                }));
            }
            _ => return Ok(None),
        };
        let bound = self.term(bound)?;
        let Some(choices) = self.choices(&bound)? else { return Ok(Some(self.circuit.open())) };
        self.spend(choices.len())?;
        let mut ways = Vec::new();
        for (number, is_it) in choices {
            let Thing::Number(number) = number else { return Ok(None) };
            let least = Some(number).filter(|_| relation == Relation::Equal || !is_first);
            let most = Some(number).filter(|_| relation == Relation::Equal || is_first);
            if let (Some(graph), true, Signal::TRUE) = (counted.graph, counted.is_size, is_it)
                && let Some(holds) = self.small_size(graph, counted.member, least, most)?
            {
                return Ok(Some(holds));
            }
            let Counted { tally, member, .. } = counted;
            let is_enough = least.map_or(Signal::TRUE, |it| self.reaches(tally, member, it));
            let is_over = most.map_or(Signal::FALSE, |it| self.reaches(tally, member, it + 1));
            ways.push(self.circuit.all([is_it, is_enough, !is_over]));
        }
        if let (Some(graph), false) = (counted.graph, counted.is_size) {
            self.tallies.of_some.insert(counted.tally, graph);
        }
        Ok(Some(self.circuit.any(ways)))
    }

    pub(super) fn reaches(&mut self, tally: usize, member: usize, least: i64) -> Signal {
        let Tally { counts, .. } = &self.circuit.tallies[tally];
        match usize::try_from(least).unwrap_or(0) {
            0 => Signal::TRUE,
            1 if counts[member] == Signal::TRUE => Signal::TRUE,
            least if least > counts.len() => Signal::FALSE,
            least => self.circuit.add(Gate::Reaches { tally, member, least }),
        }
    }

    fn counted(&mut self, expr: &Expr) -> Result<Option<Counted>, RuleError> {
        match &**expr {
            Expression::Let(slot, value, body) => {
                let value = self.term(value)?;
                self.slots.set(*slot, value);
                self.counted(body)
            }
            Expression::Reusable(it) => self.counted(&it.list),
            Expression::Count(list) => self.counted(list),
            Expression::Filter(over) => match self.counted(&over.list)? {
                Some(counted) => self.filtered(counted, over).map(Some),
                None => Ok(None),
            },
            Expression::Group { place, list, is_area } => {
                match (self.places(list)?, self.term(place)?) {
                    (Some(places), Term::Known(place)) => self.size(&places, &place, *is_area),
                    _ => Ok(None),
                }
            }
            Expression::Name(slot) => match self.slots.get(*slot) {
                Term::Group(group) => self.size(&group.places, &group.place, group.is_area),
                _ => Ok(None),
            },
            _ => Ok(None),
        }
    }

    fn size(
        &mut self,
        places: &Places,
        place: &Thing,
        is_area: bool,
    ) -> Result<Option<Counted>, RuleError> {
        self.work.spend_on(place)?;
        if places.is_fixed {
            return Ok(None);
        }
        let key = (places.graph, is_area);
        if !self.tallies.sizes.get(&key).is_some_and(|made| made.is_of(&places.things)) {
            self.spend(places.things.len())?;
            let found =
                if is_area { self.area_sizes(places) } else { Some(self.group_sizes(places)) };
            let Some((tally, things)) = found else { return Ok(None) };
            let (of_places, tally) = (places.things.clone(), self.circuit.add_tally(tally));
            self.tallies.sizes.insert(key, Made { of_places, tally, things });
        }
        let Made { tally, things, .. } = self.tallies.sizes[&key].clone();
        let graph = Some(places.graph).filter(|_| !is_area);
        let place = if is_area { place.lone_cell() } else { Some(place.as_place()) };
        let member = place.and_then(|place| things.binary_search(&place).ok());
        Ok(member.map(|member| Counted { tally, member, things, graph, is_size: true }))
    }

    /// Places that touch are linked if both are in.
    fn group_sizes(&mut self, places: &Places) -> (Tally, Rc<[Thing]>) {
        let (is_in, mut links) = (&places.is_in, Vec::new());
        for (one, others) in self.circuit.graphs[places.graph].touching.clone().iter().enumerate() {
            let link = |&other: &usize| (other, self.circuit.all([is_in[one], is_in[other]]));
            links.push(others.iter().map(link).collect());
        }
        (Tally { counts: is_in.clone(), links: links.into() }, places.things.clone())
    }

    /// A list that is in links each of its cells to the next. There is no tally if a list leaves
    /// the board.
    fn area_sizes(&mut self, places: &Places) -> Option<(Tally, Rc<[Thing]>)> {
        let cells: Rc<[Thing]> = self.instance.board.cells().map(Thing::Cell).collect();
        let mut links = vec![Vec::new(); cells.len()];
        for (list, &is_in) in places.things.iter().zip(&places.is_in) {
            let member = |cell| cells.binary_search(&Thing::Cell(cell)).ok();
            let members: Vec<usize> =
                list.cells().into_iter().map(member).collect::<Option<_>>()?;
            for two in members.windows(2) {
                links[two[0]].push((two[1], is_in));
                links[two[1]].push((two[0], is_in));
            }
        }
        Some((Tally { counts: vec![Signal::TRUE; cells.len()], links: links.into() }, cells))
    }

    fn filtered(&mut self, all: Counted, over: &Over) -> Result<Counted, RuleError> {
        let key = (all.tally, over.slot);
        if let Some(made) = self.tallies.filtered.get(&key).filter(|it| it.is_of(&all.things)) {
            return Ok(Counted { tally: made.tally, is_size: false, ..all });
        }
        let Tally { mut counts, links } = self.circuit.tallies[all.tally].clone();
        self.spend(links.iter().map(Vec::len).sum())?;
        for (thing, counts) in all.things.iter().zip(&mut counts) {
            self.slots.set(over.slot, Term::Known(thing.clone()));
            let passes = self.signal(&over.body)?;
            *counts = self.circuit.all([*counts, passes]);
        }
        let tally = self.circuit.add_tally(Tally { counts, links });
        if reads_only(&over.body, over.slot) {
            let things = all.things.clone();
            self.tallies.filtered.insert(key, Made { of_places: things.clone(), tally, things });
        }
        Ok(Counted { tally, is_size: false, ..all })
    }
}
