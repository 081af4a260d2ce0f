//! Evaluating what hangs together. Places are surely joined through those that are surely in the
//! list, and perhaps joined through those that may be.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Evaluator;
use super::value::{Member, Truth, Value, both, either};
use crate::rules::network::Network;
use crate::rules::tree::{Expr, Expression};
use crate::rules::work::Work;
use crate::rules::{Partial, RuleError, Thing};

/// Each place of a list once, in sorted order.
pub(super) struct Places {
    things: Vec<Thing>,
    is_in: Vec<Truth>,
    network: Rc<Network>,
    /// For each place that is surely in, the first that it is surely joined to.
    surely: Vec<Option<usize>>,
    /// For each place that may be in, the first that it may be joined to.
    perhaps: Vec<Option<usize>>,
    /// For each such first place, all that may be joined to it.
    followers: Vec<Vec<usize>>,
}

impl Evaluator<'_> {
    pub(super) fn places(
        &mut self,
        list: &Expr,
        board: &Partial,
    ) -> Result<Option<Rc<Places>>, RuleError> {
        let Expression::Reusable(it) = &**list else { return self.new_places(list, board) };
        if let Some(places) = self.places.get(it, &self.slots) {
            return Ok(places);
        }
        let places = self.new_places(list, board)?;
        self.places.keep(it, &self.slots, &places);
        Ok(places)
    }

    fn new_places(
        &mut self,
        list: &Expr,
        board: &Partial,
    ) -> Result<Option<Rc<Places>>, RuleError> {
        let Some(members) = self.members(list, board)? else { return Ok(None) };
        let mut found = BTreeMap::new();
        for member in members.iter() {
            match member.value.thing(&mut self.work)? {
                Some(thing) => {
                    let is_in = found.entry(thing.as_place()).or_insert(Some(false));
                    *is_in = either(*is_in, member.is_in);
                }
                None if member.is_in == Some(false) => {}
                None => return Ok(None),
            }
        }
        let (things, is_in): (Vec<Thing>, Vec<Truth>) = found.into_iter().unzip();
        let network = self.work.network(self.instance.board.lattice(), &things)?;
        let surely = firsts(&network, |place| is_in[place] == Some(true));
        let perhaps = firsts(&network, |place| is_in[place] != Some(false));
        let mut followers = vec![Vec::new(); things.len()];
        for (place, first) in perhaps.iter().enumerate() {
            first.iter().for_each(|&first| followers[first].push(place));
        }
        Ok(Some(Rc::new(Places { things, is_in, network, surely, perhaps, followers })))
    }

    pub(super) fn union(
        &mut self,
        cells: &Expr,
        lists: &Expr,
        board: &Partial,
    ) -> Result<Option<Value>, RuleError> {
        let Some(cells) = self.members(cells, board)? else { return Ok(None) };
        let lists = self.members(lists, board)?;
        // What is not known may be any cell.
        let (mut found, mut is_any_in) = (FxHashMap::default(), lists.as_ref().map(|_| false));
        for list in lists.iter().flat_map(|lists| lists.iter()).filter(|it| it.is_in != Some(false))
        {
            let Some(members) = list.value.members() else {
                is_any_in = None;
                continue;
            };
            self.work.spend(members.len())?;
            for member in members.iter().filter(|it| it.is_in != Some(false)) {
                let Value::Known(cell) = &member.value else {
                    is_any_in = None;
                    continue;
                };
                let is_in = found.entry(cell.clone()).or_insert(Some(false));
                *is_in = either(*is_in, both(list.is_in, member.is_in));
            }
        }
        let kept = cells.iter().map(|Member { value, is_in }| {
            let is_found = match value {
                Value::Known(cell) => found.get(cell).copied().unwrap_or(Some(false)),
                _ => None,
            };
            Member { value: value.clone(), is_in: both(*is_in, either(is_found, is_any_in)) }
        });
        Ok(Some(Value::List(kept.collect())))
    }
}

/// For each open place, the first one that it is joined to through open places.
fn firsts(network: &Network, is_open: impl Fn(usize) -> bool) -> Vec<Option<usize>> {
    let mut firsts = vec![None; network.joints_of.len()];
    let mut waiting = Vec::new();
    for first in 0..firsts.len() {
        waiting.push(first);
        while let Some(place) = waiting.pop() {
            if is_open(place) && firsts[place].is_none() {
                firsts[place] = Some(first);
                waiting.extend(network.touching(place));
            }
        }
    }
    firsts
}

impl Places {
    fn sure_ones(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.things.len()).filter(|&place| self.is_in[place] == Some(true))
    }

    pub fn are_connected(&self) -> Truth {
        let first = self.sure_ones().next();
        if self
            .sure_ones()
            .any(|place| first.is_some_and(|it| self.perhaps[place] != self.perhaps[it]))
        {
            return Some(false);
        } else if self.is_in.contains(&None) {
            return None;
        }
        Some(true)
    }

    pub fn are_loop(&self) -> Truth {
        let is_any_in = self.is_in.iter().copied().fold(Some(false), either);
        let mut holds = both(is_any_in, self.are_connected());
        for place in self.sure_ones() {
            if let Thing::Cell(_) = self.things[place] {
                holds = both(holds, self.number_is(2, self.network.touching(place)));
                continue;
            }
            for &joint in &self.network.joints_of[place] {
                holds = both(holds, self.number_is(2, self.network.joints[joint].iter().copied()));
            }
        }
        holds
    }

    /// Whether exactly so many of these places are in.
    fn number_is(&self, wanted: i64, places: impl Iterator<Item = usize>) -> Truth {
        let (mut least, mut most) = (0, 0);
        for place in places {
            least += i64::from(self.is_in[place] == Some(true));
            most += i64::from(self.is_in[place] != Some(false));
        }
        Value::between(least, most).equals(&Value::between(wanted, wanted))
    }

    pub fn group_of(
        &self,
        place: &Thing,
        is_area: bool,
        work: &mut Work,
    ) -> Result<Value, RuleError> {
        match self.things.binary_search(&place.as_place()) {
            Ok(place) => self.group(place, is_area, work),
            Err(_) => Ok(Value::Known(Thing::list([]))),
        }
    }

    fn group(&self, of: usize, is_area: bool, work: &mut Work) -> Result<Value, RuleError> {
        let places = self.perhaps[of].map_or(&[][..], |first| &self.followers[first]);
        work.spend(places.len())?;
        let mut members = Vec::new();
        for &place in places {
            let thing = &self.things[place];
            let thing = if is_area { thing.lone_cell() } else { Some(thing.clone()) };
            let is_sure = self.surely[of].is_some() && self.surely[place] == self.surely[of];
            let is_in = is_sure.then_some(true);
            members.extend(thing.map(|thing| Member { value: Value::Known(thing), is_in }));
        }
        Ok(Value::List(members.into()))
    }

    /// Each place stands for its group if it is the first of that.
    pub fn groups(
        &self,
        may_repeat: bool,
        is_area: bool,
        work: &mut Work,
    ) -> Result<Value, RuleError> {
        let mut groups = Vec::new();
        for place in 0..self.things.len() {
            groups.push(match self.is_in[place] {
                None => Member { value: Value::Unknown, is_in: None },
                Some(true) if self.surely[place] == Some(place) => {
                    // An earlier place may yet join the group, which that one would then stand for.
                    let is_first = may_repeat || self.perhaps[place] == Some(place);
                    Member {
                        value: self.group(place, is_area, work)?,
                        is_in: is_first.then_some(true),
                    }
                }
                Some(_) => Member { value: Value::Unknown, is_in: Some(false) },
            });
        }
        Ok(Value::List(groups.into()))
    }
}
