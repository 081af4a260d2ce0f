//! A step as programs and players see it.

use std::collections::BTreeSet;

use gridproof_check::grid::Cell;
use gridproof_check::rules::{Instance, Layer, Thing};
use itertools::Itertools;
use serde_json::{Value, json};

use super::steps::{Step, is_on_blocks};
use super::{Grade, words};
use crate::problems::puzzle::answers::{cells_of, some_of};
use crate::problems::puzzle::search::cases::{Cases, RuleCase, clues_read};
use crate::problems::puzzle::solved::{Place, value_json};

/// Some values that follow from a few rules, clues and known values. No certificate covers it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Deduction {
    /// Each place that it decides, with the name of its unknown.
    pub decided: Vec<(String, Place)>,
    /// The names of the rules that it needs.
    pub rules: Vec<String>,
    /// The cells of the clues that it needs.
    pub clues: BTreeSet<Cell>,
    /// The other cells that it rests on.
    pub cells: BTreeSet<Cell>,
    /// How hard it is.
    pub grade: Grade,
    /// All of that in a few sentences.
    pub words: String,
    pub(super) step: Step,
}

impl Deduction {
    pub(super) fn of(step: Step, instance: &Instance, cases: &Cases) -> Self {
        let own = step.cases.iter().map(|&number| &cases.all[number]).collect_vec();
        let rules = own.iter().map(|case| case.rule).dedup().collect_vec();
        let clues: BTreeSet<&Thing> =
            own.iter().flat_map(|case| clues_of(case, &step, instance)).collect();
        let areas = own.iter().filter_map(|case| outermost_place(case));
        let areas = areas.filter_map(|it| Some((it, words::area(instance, it)?))).collect_vec();

        let mut cells = cells_of(instance, step.known.iter().copied());
        // Where values are ruled out one by one, whole rows would hide the few cells that matter.
        if instance.values_of(step.decided[0].0).len() == 2 {
            cells.extend(areas.iter().flat_map(|(area, _)| area.cells()));
        }
        let (said, by) = (words::values(instance, &step.decided), instance.rules.in_words(&rules));
        let mut text = format!("{}, by {by}", words::capitalised(&said));
        let mut add = |before: &str, all: Vec<String>| {
            if !all.is_empty() {
                text += &format!("{before}{}", some_of(all));
            }
        };
        add(
            if rules.len() > 1 { ", and by " } else { " and " },
            clues.iter().filter_map(|clue| words::clue(instance, clue)).collect(),
        );
        add(". Look at ", areas.into_iter().map(|(_, name)| name).unique().collect());
        let known = step.known.iter().map(|&it| &instance.variables[it].place);
        let known = known.filter(|place| !clues.contains(place)).unique();
        add(
            ". It rests on what is known at ",
            known.map(|it| words::place(instance, it)).collect(),
        );
        text += match step.grade {
            Grade::Easy => ".",
            _ => ". Suppose otherwise, and you reach a contradiction.",
        };
        let decided = step.decided.iter().map(|&(variable, value)| {
            let variable = &instance.variables[variable];
            let place = Place { cells: variable.place.cells(), value };
            (instance.rules.layers[variable.layer].name.clone(), place)
        });
        Deduction {
            decided: decided.collect(),
            rules: rules.iter().map(|&rule| instance.rules.rules[rule].name.clone()).collect(),
            clues: clues
                .iter()
                .flat_map(|it| it.cells())
                .filter(|&it| instance.board.has(it))
                .collect(),
            cells,
            grade: step.grade,
            words: text,
            step,
        }
    }

    pub(super) fn json(&self, instance: &Instance) -> Value {
        let one = |((name, place), &(variable, value)): (&(String, Place), &(usize, i64))| {
            let value = value_json(instance, variable, Some(value));
            json!({ "name": name, "cells": place.cells, "value": value })
        };
        json!({
            "deductions": self.decided.iter().zip(&self.step.decided).map(one).collect_vec(),
            "rules": self.rules,
            "clues": self.clues,
            "cells": self.cells,
            "grade": self.grade,
            "words": self.words,
        })
    }
}

/// The places of the clues that a case is about. If it is about none, as when it speaks of a row,
/// they are those that it could have read at the places of the step.
fn clues_of<'a>(case: &RuleCase, step: &Step, instance: &'a Instance) -> Vec<&'a Thing> {
    let clues_at = |layers: &[&'a Layer], places: Vec<Thing>| {
        let clue = |place| layers.iter().find_map(|it| Some(it.fixed.get_key_value(place)?.0));
        places.iter().filter_map(clue).collect_vec()
    };
    let place = |variable: usize| &instance.variables[variable].place;
    let read = clues_read(instance, case.rule);
    let mut clues = clues_at(&read, case.about.iter().map(Thing::as_place).collect());
    if clues.is_empty() {
        let area = outermost_place(case).map(Thing::cells).filter(|cells| cells.len() > 1);
        let is_in_area = |place: &&Thing| {
            area.as_ref().is_none_or(|area| place.cells().iter().all(|cell| area.contains(cell)))
        };
        let places = step.known.iter().chain(&step.passed).map(|&variable| place(variable));
        clues = clues_at(&read, places.filter(is_in_area).cloned().collect());
    }
    // It is the clue in a block that makes it a place at all.
    let blocks = step.decided.iter().map(|it| it.0).filter(|&it| is_on_blocks(instance, it));
    let inside = blocks.flat_map(|variable| place(variable).cells()).map(Thing::Cell).collect();
    clues.extend(clues_at(&instance.layers.iter().collect_vec(), inside));
    clues
}

fn outermost_place(case: &RuleCase) -> Option<&Thing> {
    case.about.iter().find(|thing| !thing.cells().is_empty())
}
