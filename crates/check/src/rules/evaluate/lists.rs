//! Evaluating lists whose members may not all be known.
//!
//! A member that is out of a list keeps its position, so that a [`super::Case`] has the same path
//! however much of the board is filled.

use super::Evaluator;
use super::value::{Member, Truth, Value, both, either, not};
use crate::rules::tree::{Expr, Over};
use crate::rules::work::COMPARISONS_PER_STEP;
use crate::rules::{Partial, RuleError, Thing};

type Worked = Result<Option<Value>, RuleError>;

impl Evaluator<'_> {
    /// The body for one member. It is not worked out for one that is out of the list.
    fn body(&mut self, over: &Over, member: &Member, board: &Partial) -> Result<Value, RuleError> {
        if member.is_in == Some(false) {
            return Ok(Value::Unknown);
        }
        self.slots.set(over.slot, member.value.clone());
        self.value(&over.body, board)
    }

    /// The same for a body that is a sentence.
    fn test(&mut self, over: &Over, member: &Member, board: &Partial) -> Result<Truth, RuleError> {
        if member.is_in == Some(false) {
            return Ok(None);
        }
        self.slots.set(over.slot, member.value.clone());
        self.truth(&over.body, board)
    }

    pub(super) fn list(&mut self, all: &[Expr], board: &Partial) -> Result<Value, RuleError> {
        let mut members = Vec::new();
        for one in all {
            members.push(Member { value: self.value(one, board)?, is_in: Some(true) });
        }
        Ok(Value::List(members.into()))
    }

    pub(super) fn joined(&mut self, lists: &[Expr], board: &Partial) -> Worked {
        let mut all = Vec::new();
        for list in lists {
            let Some(members) = self.members(list, board)? else { return Ok(None) };
            all.extend_from_slice(&members);
        }
        Ok(Some(Value::List(all.into())))
    }

    pub(super) fn item(
        &mut self,
        list: &Expr,
        number: &Expr,
        nothing: &Thing,
        board: &Partial,
    ) -> Worked {
        let list = self.value(list, board)?;
        let Some(members) = list.each() else { return Ok(None) };
        self.work.spend(members.len())?;
        let Some(Thing::Number(wanted)) = self.known(number, board)? else { return Ok(None) };
        let mut passed = 0;
        for member in members {
            let Some(is_in) = member.is_in else { return Ok(None) };
            passed += i64::from(is_in);
            if is_in && passed == wanted {
                return Ok(Some(member.value));
            }
        }
        Ok(Some(Value::Known(nothing.clone())))
    }

    pub(super) fn contains(
        &mut self,
        list: &Expr,
        it: &Expr,
        board: &Partial,
    ) -> Result<Truth, RuleError> {
        let (list, it) = (self.value(list, board)?, self.value(it, board)?);
        if let (Value::Known(Thing::List(all)), Value::Known(it)) = (&list, &it) {
            self.work.spend(all.len() / COMPARISONS_PER_STEP)?;
            return Ok(Some(all.contains(it)));
        }
        let Some(members) = list.members() else { return Ok(None) };
        self.work.spend(members.len() / COMPARISONS_PER_STEP)?;
        let is_it = |member: &Member| both(member.is_in, member.value.equals(&it));
        Ok(members.iter().map(is_it).fold(Some(false), either))
    }

    pub(super) fn every(&mut self, over: &Over, board: &Partial) -> Result<Truth, RuleError> {
        let list = self.value(&over.list, board)?;
        let Some(members) = list.each() else { return Ok(None) };
        self.work.spend(members.len())?;
        let mut holds = Some(true);
        for member in members {
            holds = both(holds, either(not(member.is_in), self.test(over, &member, board)?));
            if holds == Some(false) {
                break;
            }
        }
        Ok(holds)
    }

    pub(super) fn filter(&mut self, over: &Over, board: &Partial) -> Worked {
        let list = self.value(&over.list, board)?;
        let Some(members) = list.each() else { return Ok(None) };
        self.work.spend(members.len())?;
        let mut kept = Vec::with_capacity(members.len());
        for member in members {
            let is_in = both(member.is_in, self.test(over, &member, board)?);
            kept.push(Member { value: member.value, is_in });
        }
        Ok(Some(Value::List(kept.into())))
    }

    pub(super) fn until(&mut self, over: &Over, board: &Partial) -> Worked {
        let list = self.value(&over.list, board)?;
        let Some(members) = list.each() else { return Ok(None) };
        self.work.spend(members.len())?;
        let (mut kept, mut goes_on) = (Vec::with_capacity(members.len()), Some(true));
        for member in members {
            if goes_on != Some(false) {
                let stops = both(member.is_in, self.test(over, &member, board)?);
                goes_on = both(goes_on, not(stops));
            }
            kept.push(Member { value: member.value, is_in: both(member.is_in, goes_on) });
        }
        Ok(Some(Value::List(kept.into())))
    }

    pub(super) fn map(&mut self, over: &Over, board: &Partial) -> Worked {
        let list = self.value(&over.list, board)?;
        let Some(members) = list.each() else { return Ok(None) };
        self.work.spend(members.len())?;
        let mut mapped = Vec::with_capacity(members.len());
        for member in members {
            mapped.push(Member { value: self.body(over, &member, board)?, is_in: member.is_in });
        }
        Ok(Some(Value::List(mapped.into())))
    }

    /// `worth` gives the least and the most that a member adds.
    pub(super) fn total(
        &mut self,
        list: &Expr,
        board: &Partial,
        worth: fn(&Value) -> Option<(i64, i64)>,
    ) -> Worked {
        let Some(members) = self.members(list, board)? else { return Ok(None) };
        let (mut least, mut most) = (0, 0);
        for member in members.iter().filter(|member| member.is_in != Some(false)) {
            let Some((mut low, mut high)) = worth(&member.value) else { return Ok(None) };
            if member.is_in.is_none() {
                (low, high) = (low.min(0), high.max(0));
            }
            (least, most) = (least + low, most + high);
        }
        self.number(least, most).map(Some)
    }

    pub(super) fn different(&mut self, list: &Expr, board: &Partial) -> Result<Truth, RuleError> {
        let Some(members) = self.members(list, board)? else { return Ok(None) };
        let mut holds = Some(true);
        for (at, one) in members.iter().enumerate().filter(|(_, one)| one.is_in != Some(false)) {
            self.work.spend(at)?;
            for other in &members[..at] {
                let are_in = both(one.is_in, other.is_in);
                holds = both(holds, not(both(are_in, one.value.equals(&other.value))));
            }
        }
        Ok(holds)
    }
}
