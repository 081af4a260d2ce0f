//! Narrowing "there is no solution" down to a few clues, rooms, given values and rules that clash.

use std::collections::{BTreeMap, BTreeSet};

use gridproof_check::grid::Cell;
use gridproof_check::model::Lit;
use gridproof_check::rules::tree::Kind;
use gridproof_check::rules::{Instance, Lemma};
use itertools::Itertools;

use super::cases::{Cases, RuleCase, clues_read, values_on};
use super::switched::{Switched, with_switches};
use crate::base::watch::Stop;
use crate::engine::solvers::{Context, Trial};
use crate::problems::puzzle::{Clash, Demands, place_of_case};

/// A puzzle whose clash takes more to find again is left as it is.
const MOST_CONFLICTS: i32 = 50_000;

/// What the cases of a rule are about. The first kinds tell a designer most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    CluesOrRegions,
    /// Such as rows, with the clues in them.
    PlacesWithClues,
    OtherPlaces,
}

/// As small a clash as could be found, and lemmas for its proof, which is left to the caller.
pub fn narrow(
    demands: &Demands,
    lemmas: BTreeSet<Lemma>,
    context: &Context,
) -> Result<Option<(Clash, Vec<Lemma>)>, Stop> {
    let instance = &demands.instance;
    let cases = Cases::of(instance, &context.limits())?;
    let given =
        values_on(&demands.fixed).map(|it| (it.0, cases.literal(instance, it))).collect_vec();
    with_switches(instance, &cases, context, |solver| {
        lemmas.into_iter().try_for_each(|lemma| solver.learn(lemma))?;
        let values = given.iter().map(|&(_, literal)| literal).collect_vec();
        if !matches!(solver.find(&values, MOST_CONFLICTS)?, Trial::Clash(_)) {
            return Ok(None);
        }
        let mut left = Left { given, cases: cases.all.iter().collect(), split: BTreeSet::new() };
        left.narrow_given(solver);
        for rules in rules_by_subject(instance, &cases).into_values() {
            left.narrow_places(rules, solver);
            if !left.given.is_empty() || left.cases.iter().any(|it| left.split.contains(&it.rule)) {
                break;
            }
        }
        left.narrow_rules(solver);
        Ok(Some((left.into_clash(), std::mem::take(&mut solver.lemmas))))
    })
}

/// What is still in the clash.
struct Left<'a> {
    given: Vec<(usize, Lit)>,
    cases: Vec<&'a RuleCase>,
    /// The rules that are kept only at some places.
    split: BTreeSet<usize>,
}

impl Left<'_> {
    fn narrow_given(&mut self, solver: &mut Switched) {
        let groups = self.given.iter().map(|&(_, literal)| vec![literal]).collect_vec();
        let switches = self.cases.iter().map(|case| case.switch).collect_vec();
        self.given =
            solver.narrow(&groups, &switches).into_iter().map(|at| self.given[at]).collect();
    }

    /// The cases of these rules that are about one place, such as a clue, stay or go together.
    fn narrow_places(&mut self, rules: Vec<usize>, solver: &mut Switched) {
        self.narrow_cases(|it| rules.contains(&it.rule).then(|| place_of_case(&it.about)), solver);
        self.split.extend(rules);
    }

    fn narrow_rules(&mut self, solver: &mut Switched) {
        self.narrow_cases(|case| Some(case.rule), solver);
    }

    /// Cases with equal keys stay or go together, and those with none stay.
    fn narrow_cases<K: Ord>(
        &mut self,
        key: impl Fn(&RuleCase) -> Option<K>,
        solver: &mut Switched,
    ) {
        let mut kept = self.given.iter().map(|&(_, literal)| literal).collect_vec();
        let mut groups = BTreeMap::<K, Vec<Lit>>::new();
        for case in &self.cases {
            key(case).map_or(&mut kept, |key| groups.entry(key).or_default()).push(case.switch);
        }
        let groups = groups.into_values().collect_vec();
        let needed = solver.narrow(&groups, &kept).into_iter().flat_map(|at| groups[at].clone());
        let needed: BTreeSet<Lit> = needed.chain(kept).collect();
        self.cases.retain(|case| needed.contains(&case.switch));
    }

    fn into_clash(self) -> Clash {
        let split = self.cases.iter().filter(|case| self.split.contains(&case.rule));
        Clash {
            rules: self.cases.iter().map(|case| case.rule).dedup().collect(),
            given: self.given.iter().map(|&(variable, _)| variable).collect(),
            cases: split.map(|it| (it.rule, place_of_case(&it.about))).sorted().dedup().collect(),
        }
    }
}

/// It leaves out the rules that speak of the board as a whole, and all of a puzzle that has
/// neither clues nor regions: there no place is more to blame than another.
fn rules_by_subject(instance: &Instance, cases: &Cases) -> BTreeMap<Subject, Vec<usize>> {
    let mut drawn = BTreeSet::<Vec<Cell>>::new();
    for (declared, layer) in instance.rules.layers.iter().zip(&instance.layers) {
        let regions = layer.places.iter().filter(|_| matches!(declared.kind, Kind::Regions));
        drawn.extend(regions.chain(layer.fixed.keys()).map(|place| place.cells()));
    }
    let mut rules = BTreeMap::from([(Subject::CluesOrRegions, Vec::new())]);
    for own in cases.all.chunk_by(|one, next| one.rule == next.rule) {
        let places = own.iter().map(|case| place_of_case(&case.about)).collect_vec();
        let subject = match own[0].rule {
            _ if drawn.is_empty() || places.iter().any(Vec::is_empty) => continue,
            _ if places.iter().all(|place| drawn.contains(place)) => Subject::CluesOrRegions,
            rule if !clues_read(instance, rule).is_empty() => Subject::PlacesWithClues,
            _ => Subject::OtherPlaces,
        };
        rules.entry(subject).or_default().push(own[0].rule);
    }
    rules
}
