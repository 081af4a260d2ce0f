//! Checked answers about tilt levels, as users see them.

use itertools::Itertools;
use num_traits::ToPrimitive;
use serde_json::{Value, json};

use super::analysis::{Analysis, combinations};
use super::encode::Placement;
use super::picture::{start, still};
use super::rules::{Plain, TILTS};
use super::{Answer, Problem, generate};
use crate::claim::Claim;
use crate::engine::{Attempt, Context};
use crate::error::{Result, bail};
use crate::grid::Board;
use crate::job::{Exported, Question};
use crate::render::Certified;
use crate::report::Report;
use crate::space::Moves;
use crate::verdict::Proved;
use crate::watch::{Stop, Watch};
use crate::words::{counted, number_in_words};

/// No more perfect solutions than this are listed.
const MOST_LISTED: usize = 20;

#[derive(Debug, Clone)]
pub struct Asked {
    pub problem: Problem,
    /// The least rating of a generated level.
    pub stars: usize,
    /// Draw the level after every move, or a generated one in all its turns.
    pub in_full: bool,
}

impl Certified for Problem {
    type Answer = Answer;

    fn shown(&self, answer: &Answer, proved: &Proved, context: &Context) -> Report {
        Asked { problem: self.clone(), stars: 0, in_full: false }.report(answer, proved, context)
    }
}

impl Question for Asked {
    type Answer = Answer;

    fn search(&self, count: usize, context: &Context) -> Attempt<Answer> {
        match &self.problem {
            Problem::Generate(recipe) => generate::search(recipe, self.stars, count, context),
            Problem::Solve(level) => Attempt::of(Answer::Levels(Vec::new()), |answer| {
                Analysis::of(level, &context.watch)?
                    .evidence(context)
                    .map(|solution| *answer = Answer::Solved(solution))
            }),
        }
    }

    fn claim(&self, answer: &Answer) -> Claim {
        Claim::tilt(self.problem.clone(), answer.clone())
    }

    fn without_proofs(&self, answer: Answer) -> Option<(Self, Answer)> {
        matches!(answer, Answer::Levels(_)).then(|| (self.clone(), answer))
    }

    fn report(&self, answer: &Answer, proved: &Proved, context: &Context) -> Report {
        let mut report = match (&self.problem, answer) {
            (Problem::Solve(level), _) => match Facts::of(level, &context.watch) {
                Ok(facts) => self.solved(level, facts, proved),
                Err(stop) => {
                    return Report::of_one(proved, json!({}), start(level, None)).stopped(&stop);
                }
            },
            (_, Answer::Levels(levels)) => {
                // These are small, so they are described even after the time is up.
                let all = levels
                    .iter()
                    .filter_map(|(level, _)| Some((level, Facts::of(level, &Watch::new()).ok()?)))
                    .collect_vec();
                let mut report = Report::of_list(
                    proved,
                    all.iter()
                        .map(|(level, x)| (start(level, Some(x.caption())), x.fields.clone())),
                );
                for ((level, _), number) in all.iter().zip(1..).filter(|_| self.in_full) {
                    turns(level).iter().skip(1).for_each(|turn| {
                        report.show(start(turn, Some(format!("No. {number} turned"))))
                    });
                }
                report
            }
            _ => return Report::proved(proved, json!({})),
        };
        report.details.push(
            "The certificate covers the length and the dead ends. The other figures are unchecked."
                .into(),
        );
        report
    }

    fn export(&self, _: Option<usize>) -> Result<Exported> {
        let Problem::Generate(recipe) = &self.problem else {
            bail!("only `tilt generate` has a model to export")
        };
        let placement = Placement::new(recipe);
        let cells = recipe.size().cells().zip(&placement.holds);
        let meanings = cells.flat_map(|(cell, letters)| {
            letters.iter().map(move |&(letter, x)| (x, format!("{cell} holds {letter}")))
        });
        Ok(Exported::new(placement.with(0..placement.demands.len()), meanings))
    }
}

/// The level's different turns and mirrorings, itself first.
fn turns(level: &Board) -> Vec<Board> {
    level.images().into_iter().unique().collect()
}

struct Facts {
    stars: usize,
    solutions: Vec<Vec<usize>>,
    sentences: Vec<String>,
    fields: Value,
}

impl Facts {
    fn of(level: &Board, watch: &Watch) -> Result<Facts, Stop> {
        let analysis = Analysis::of(level, watch)?;
        let ((stars, lost), solutions) =
            (analysis.rating(level, watch)?, analysis.perfect.solutions());
        let (states, parents, combinations) =
            (analysis.any.states(), analysis.any.most_parents(), combinations(level));
        let ratio = states as f64 / combinations.to_f64().unwrap_or(f64::INFINITY);
        let named = solutions
            .iter()
            .take(MOST_LISTED)
            .map(|tilts| tilts.iter().map(|&x| TILTS[x].0).collect_vec())
            .collect_vec();
        let mut sentences = Vec::from_iter(
            named.iter().take(3).map(|tilts| format!("Perfect: {}.", tilts.join(", "))),
        );
        sentences.push(format!(
            "{} of 5 stars{}.",
            stars,
            lost.as_ref().map(|why| format!(": {why}")).unwrap_or_default()
        ));
        sentences.push(format!(
            "{} can be reached, of {} combinations ({:.2}%). A state has at most {}.",
            counted(states, "state"),
            number_in_words(&combinations),
            100.0 * ratio,
            counted(parents, "parent")
        ));
        let fields = json!({
            "value": analysis.perfect.shortest(), "stars": stars, "lost_star": lost, "states": states,
            "combinations": combinations.to_string(), "ratio": ratio, "most_parents": parents,
            "shortest": analysis.any.shortest(), "solutions": named, "board": level, "turns": turns(level),
        });
        Ok(Facts { stars, solutions, sentences, fields })
    }

    fn caption(&self) -> String {
        format!(
            "{}, {}",
            counted(self.solutions.first().map_or(0, Vec::len), "move"),
            "★".repeat(self.stars)
        )
    }
}

impl Asked {
    fn solved(&self, level: &Board, facts: Facts, proved: &Proved) -> Report {
        let mut report = Report::of_one(
            proved,
            facts.fields,
            start(level, self.in_full.then(|| "Start".into())),
        );
        let rules = Plain::new(level, true);
        let mut state = rules.start();
        for (&tilt, number) in
            facts.solutions.first().into_iter().flatten().zip(1..).filter(|_| self.in_full)
        {
            state = rules.tilted(&state, TILTS[tilt].1);
            report.show(still(
                level,
                &rules.things(&state),
                Some(format!("{number}. {}", TILTS[tilt].0)),
            ));
        }
        report.details = facts.sentences;
        report
    }
}
