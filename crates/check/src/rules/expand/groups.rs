//! Gates for what hangs together.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use itertools::Itertools;

use super::Expander;
use super::term::{Members, Term};
use crate::rules::circuit::{Gate, Graph, Signal};
use crate::rules::network::Network;
use crate::rules::tree::{Expr, Expression};
use crate::rules::{RuleError, Thing};

/// The groups of a list take a gate for every two places, so those of a longer one are left open.
const MOST_PLACES_IN_GROUPS: usize = 200;

/// Each place that a list can have, once, in sorted order.
pub(super) struct Places {
    pub things: Rc<[Thing]>,
    pub is_in: Vec<Signal>,
    /// All are in.
    pub is_fixed: bool,
    network: Rc<Network>,
    pub graph: usize,
}

/// The group of a place.
pub struct Unlisted {
    pub(super) places: Rc<Places>,
    pub(super) place: Thing,
    pub(super) is_area: bool,
}

impl fmt::Debug for Unlisted {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the group of {:?}", self.place)
    }
}

impl Expander<'_> {
    pub(super) fn places(&mut self, list: &Expr) -> Result<Option<Rc<Places>>, RuleError> {
        let Expression::Reusable(it) = &**list else { return self.new_places(list) };
        if let Some(places) = self.places.get(it, &self.slots) {
            return Ok(places);
        }
        let places = self.new_places(list)?;
        self.places.keep(it, &self.slots, &places);
        Ok(places)
    }

    fn new_places(&mut self, list: &Expr) -> Result<Option<Rc<Places>>, RuleError> {
        let Some(members) = self.members(list)? else { return Ok(None) };
        let mut ways = BTreeMap::<Thing, Vec<Signal>>::new();
        for (member, is_in) in members.iter() {
            let Some(choices) = self.choices(member)? else { return Ok(None) };
            for (thing, is_it) in choices {
                self.work.spend_on(&thing)?;
                self.spend(1)?;
                ways.entry(thing.as_place()).or_default().push(self.circuit.all([*is_in, is_it]));
            }
        }
        let (things, ways): (Vec<Thing>, Vec<Vec<Signal>>) = ways.into_iter().unzip();
        let is_in = ways.into_iter().map(|ways| self.circuit.any(ways)).collect_vec();
        let network = self.work.network(self.instance.board.lattice(), &things)?;
        let touching = (0..things.len()).map(|it| network.touching(it).sorted().dedup().collect());
        let graph =
            self.circuit.add_graph(Graph { is_in: is_in.clone(), touching: touching.collect() });
        let is_fixed = is_in.iter().all(|is_in| *is_in == Signal::TRUE);
        Ok(Some(Rc::new(Places { things: things.into(), is_in, is_fixed, network, graph })))
    }

    pub(super) fn union(
        &mut self,
        cells: &Members,
        lists: &Members,
    ) -> Result<Option<Term>, RuleError> {
        let mut ways = BTreeMap::<Thing, Vec<Signal>>::new();
        for (list, is_list_in) in lists.iter() {
            let Some(members) = list.members() else { return Ok(None) };
            for (member, is_in) in members.iter() {
                let Some(choices) = self.choices(member)? else { return Ok(None) };
                self.spend(choices.len())?;
                for (cell, is_it) in choices {
                    ways.entry(cell).or_default().push(self.circuit.all([
                        *is_list_in,
                        *is_in,
                        is_it,
                    ]));
                }
            }
        }
        let mut kept = Vec::new();
        for (cell, is_in) in cells.iter() {
            let Term::Known(thing) = cell else { return Ok(None) };
            let is_found = self.circuit.any(ways.get(thing).into_iter().flatten().copied());
            kept.push((cell.clone(), self.circuit.all([*is_in, is_found])));
        }
        Ok(Some(Term::of_members(kept)))
    }

    /// For each place, whether it is joined to this one.
    fn joined_to(&mut self, places: &Places, from: usize) -> Result<Vec<Signal>, RuleError> {
        self.spend(places.things.len())?;
        let touching = &self.circuit.graphs[places.graph].touching;
        let (mut can_reach, mut waiting) = (vec![false; places.things.len()], vec![from]);
        while let Some(place) = waiting.pop() {
            if places.is_in[place] != Signal::FALSE
                && !std::mem::replace(&mut can_reach[place], true)
            {
                waiting.extend(&touching[place]);
            }
        }
        let is_fixed =
            (0..can_reach.len()).all(|it| !can_reach[it] || places.is_in[it] == Signal::TRUE);
        let joined = can_reach.iter().enumerate().map(|(to, &can_reach)| match can_reach {
            _ if is_fixed || !can_reach => Signal::known(can_reach),
            _ if to == from => places.is_in[from],
            _ => self.circuit.add(Gate::Joined { graph: places.graph, from, to }),
        });
        Ok(joined.collect())
    }

    pub(super) fn connected(&mut self, places: &Places) -> Result<Signal, RuleError> {
        if !places.is_fixed {
            return Ok(self.circuit.add(Gate::Connected(places.graph)));
        } else if places.things.is_empty() {
            return Ok(Signal::TRUE);
        }
        let joined = self.joined_to(places, 0)?;
        Ok(self.circuit.all(joined))
    }

    pub(super) fn is_loop(&mut self, places: &Places) -> Result<Signal, RuleError> {
        let Places { things, is_in, network, .. } = places;
        let mut demands = vec![self.connected(places)?, self.circuit.any(is_in.iter().copied())];
        if let Some(Thing::Cell(_)) = things.first() {
            // A cell of the loop has two neighbours in it.
            for (cell, &is_on_loop) in is_in.iter().enumerate() {
                let neighbours =
                    network.touching(cell).map(|other| (is_in[other], 1)).collect_vec();
                let has_two = self.circuit.between(2, 2, &neighbours);
                demands.push(self.circuit.any([!is_on_loop, has_two]));
            }
        } else {
            // Where parts of the loop can meet, two do or none.
            for joint in &network.joints {
                let parts = joint.iter().map(|&part| (is_in[part], 1)).collect_vec();
                demands.push(self.circuit.between(0, 2, &parts));
                demands.push(!self.circuit.between(1, 1, &parts));
            }
        }
        Ok(self.circuit.all(demands))
    }

    pub(super) fn group(
        &mut self,
        places: &Places,
        of: &Thing,
        is_area: bool,
    ) -> Result<Term, RuleError> {
        let Ok(from) = places.things.binary_search(&of.as_place()) else {
            return Ok(Term::Known(Thing::list([])));
        };
        Ok(places.list(self.joined_to(places, from)?, is_area))
    }

    pub(super) fn listed(&mut self, group: &Unlisted) -> Result<Term, RuleError> {
        match group.places.things.len() > MOST_PLACES_IN_GROUPS {
            true => Ok(Term::Open),
            false => self.group(&group.places, &group.place, group.is_area),
        }
    }

    /// Each place stands for its group, unless an earlier one is in that.
    pub(super) fn groups(
        &mut self,
        places: &Rc<Places>,
        may_repeat: bool,
        is_area: bool,
    ) -> Result<Term, RuleError> {
        if may_repeat && self.tallies.are_used && !places.is_fixed {
            return Ok(self.unlisted_groups(places, is_area));
        } else if places.things.len() > MOST_PLACES_IN_GROUPS && !places.is_fixed {
            return Ok(Term::Open);
        }
        let (mut groups, mut is_taken) = (Vec::new(), vec![false; places.things.len()]);
        for from in 0..places.things.len() {
            if is_taken[from] {
                continue;
            }
            let joined = self.joined_to(places, from)?;
            for place in joined.iter().positions(|is_joined| *is_joined == Signal::TRUE) {
                is_taken[place] = true;
            }
            let earlier = if may_repeat { &[] } else { &joined[..from] };
            let is_first = !self.circuit.any(earlier.iter().copied());
            groups.push((
                places.list(joined, is_area),
                self.circuit.all([places.is_in[from], is_first]),
            ));
        }
        Ok(Term::of_members(groups))
    }

    /// Most rules only count the members of each group, which takes no list of them.
    fn unlisted_groups(&mut self, places: &Rc<Places>, is_area: bool) -> Term {
        // A list with a cell of the board is in the area that this cell stands for.
        let is_on_board = |cell| self.instance.board.has(cell);
        let stands_for_group = |place: &Thing| {
            !is_area || place.lone_cell().is_some() || !place.cells().into_iter().any(is_on_board)
        };
        let firsts = places.things.iter().zip(&places.is_in).filter(|it| stands_for_group(it.0));
        let groups = firsts.map(|(place, &is_in)| {
            let group = Unlisted { places: places.clone(), place: place.clone(), is_area };
            (Term::Group(Rc::new(group)), is_in)
        });
        Term::of_members(groups.collect())
    }
}

impl Places {
    fn list(&self, is_in: Vec<Signal>, is_area: bool) -> Term {
        let kept = |thing: &Thing| if is_area { thing.lone_cell() } else { Some(thing.clone()) };
        let member = |(thing, is_in)| Some((Term::Known(kept(thing)?), is_in));
        Term::of_members(self.things.iter().zip(is_in).filter_map(member).collect())
    }
}
