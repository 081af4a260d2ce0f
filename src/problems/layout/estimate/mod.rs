//! About how many layouts a board has, where there are too many to count. Nothing here is checked.

mod sampler;
#[cfg(test)]
mod tests;

use std::f64::consts::LN_10;
use std::ops::ControlFlow;

use gridproof_check::verdict::Verdict;
pub use sampler::Sampler;
use serde_json::{Value, json};

use super::questions::{Estimate, LayoutQuestion};
use super::rules::NumberedRules;
use super::survey::survey;
use crate::base::error::{Result, bail};
use crate::base::watch::Stop;
use crate::engine::question::{Outcome, Question, Reported};
use crate::engine::solvers::Context;
use crate::engine::solvers::threads::in_order;
use crate::output::report::Report;

/// Each sample has so many drafts more than the one before.
const DRAFTS_ADDED: usize = 100;
/// With fewer samples that found a layout, their spread says too little.
const FEWEST_HITS: usize = 10;
/// Sampling ends when the interval is so narrow on either side, or after so many samples.
const NARROW: f64 = 0.01;
const MOST_SAMPLES: usize = 2000;
const MOST_SAMPLES_WITH_FEW_HITS: usize = 300;

/// About how many layouts [`Count`](super::questions::Count) would count. No certificate covers it.
///
/// The numbers are powers of ten, since they can have thousands of digits.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Estimated {
    /// The estimate is 10 to this power.
    pub log10: f64,
    /// The lower end of an interval that has the count 95 times in 100.
    pub log10_low: f64,
    /// Its upper end.
    pub log10_high: f64,
    samples: usize,
    /// The board and the set, in words.
    which: String,
}

/// Independent samples, as logarithms. Each weighs as much as it had drafts.
#[derive(Default)]
struct Samples(Vec<(f64, f64)>);

impl Samples {
    fn hits(&self) -> usize {
        self.0.iter().filter(|(log, _)| log.is_finite()).count()
    }

    /// The logarithm of the mean, and how far the interval reaches from that, down and up.
    fn interval(&self) -> Option<(f64, [f64; 2])> {
        let largest = self.0.iter().map(|(log, _)| *log).reduce(f64::max)?;
        let values = self.0.iter().map(|(log, weight)| ((log - largest).exp(), weight));
        let total: f64 = values.clone().map(|(_, weight)| weight).sum();
        let mean = values.clone().map(|(value, weight)| value * weight).sum::<f64>() / total;
        let squares: f64 = values.map(|(value, weight)| (value - mean).powi(2) * weight).sum();
        let error = (squares / (self.0.len() - 1) as f64 / total).sqrt() / mean;
        // Rare samples are very large, and until one comes, both the mean and the spread are too
        // low. So the interval reaches further up. The allowances are fitted to known counts.
        let hits = self.hits() as f64;
        let reach = [1.96 + 8.0 / hits, 1.96 + 8.0 / hits.sqrt()].map(|errors| errors * error);
        (self.hits() >= FEWEST_HITS).then_some((largest + mean.ln(), reach))
    }
}

impl Question for Estimate {
    type Answer = Estimated;
    const IS_PROVING: bool = false;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<Estimated>> {
        if self.0.set.cover.is_some() {
            bail!("an estimate says nothing about covers; leave out --cover");
        }
        survey(&self.problem()?, &context.limits())?;
        let rules = self.0.set.rules_on(&self.0.board)?;
        let numbered = match NumberedRules::with_rules(&rules, &context.limits()) {
            Ok(numbered) => numbered,
            Err(error) => return Ok(Outcome::nothing(error.into())),
        };
        let Some(sampler) = Sampler::new(&numbered) else {
            bail!("each symbol has too many blank cells to fill for an estimate");
        };
        let which = format!("{}, counted as `layout count` does", rules.in_words()?);
        Ok(match estimate(&sampler, MOST_SAMPLES, context) {
            Ok(estimated) => Outcome::settled(Estimated { which, ..estimated }),
            Err(stop) => Outcome::nothing(stop),
        })
    }
}

/// Goes on until the interval is narrow, or the work is stopped.
pub fn estimate(sampler: &Sampler, most: usize, context: &Context) -> Result<Estimated, Stop> {
    let sample = |number: usize, context: &Context| {
        let drafts = (number * DRAFTS_ADDED).min(sampler.most_drafts());
        Ok((sampler.sample(drafts, &mut context.rng(), &context.limits())?, drafts))
    };
    let mut samples = Samples::default();
    let ending = in_order(1..=most, context, sample, |sample: Result<_, Stop>| {
        let (sample, drafts) = match sample {
            Ok((sample, _)) if sample.is_exact => return ControlFlow::Break(Ok(Some(sample.log))),
            Ok(both) => both,
            Err(stop) => return ControlFlow::Break(Err(stop)),
        };
        samples.0.push((sample.log, drafts as f64));
        let Some((log, [_, reach])) = samples.interval() else {
            let is_hopeless = samples.0.len() >= MOST_SAMPLES_WITH_FEW_HITS;
            return if is_hopeless {
                ControlFlow::Break(Ok(None))
            } else {
                ControlFlow::Continue(())
            };
        };
        context.watch.report(|| {
            format!("about {}, give or take {:.0}%", rounded(log / LN_10), 100.0 * reach.exp_m1())
        });
        let is_narrow = reach <= NARROW && samples.hits() >= 3 * FEWEST_HITS;
        if is_narrow { ControlFlow::Break(Ok(None)) } else { ControlFlow::Continue(()) }
    });
    let (log, [down, up]) = match (ending, samples.interval()) {
        (Some(Ok(Some(exact))), _) => (exact, [0.0; 2]),
        (_, Some(interval)) => interval,
        (Some(Err(stop)), None) => return Err(stop),
        (_, None) => {
            let cause = "too few samples came to a layout; `layout find` says whether there is one";
            return Err(Stop::GaveUp(cause.into()));
        }
    };
    let [log10, log10_low, log10_high] = [log, log - down, log + up].map(|log| log / LN_10);
    Ok(Estimated { log10, log10_low, log10_high, samples: samples.0.len(), which: String::new() })
}

/// A power of ten to three digits, such as "38300" or "5.52 x 10^20".
pub fn rounded(log10: f64) -> String {
    if log10 < 6.0 {
        let unit = 10f64.powf((log10.floor() - 2.0).max(0.0));
        return format!("{:.0}", (10f64.powf(log10) / unit).round() * unit);
    }
    let (digits, exponent) = in_parts(log10);
    format!("{digits:.2} x 10^{exponent}")
}

fn in_parts(log10: f64) -> (f64, f64) {
    // 9.999 would be rounded to 10.00.
    let exponent = (log10 + 0.0003).floor();
    (10f64.powf(log10 - exponent), exponent)
}

/// JSON has no use for a number of more than 308 digits, so that is a text.
fn number(log10: f64) -> Value {
    let (digits, exponent) = in_parts(log10);
    match 10f64.powf(log10) {
        number if number < 1e9 => json!((number * 1e3).round() / 1e3),
        number if number.is_finite() => json!(number),
        _ => json!(format!("{digits:.3}e{exponent}")),
    }
}

impl Reported for Estimated {
    fn into_report(self) -> Report {
        let Estimated { log10, log10_low, log10_high, samples, which } = self;
        let statement = format!("There are about {} balanced layouts {which}.", rounded(log10));
        let reason = match log10_low == log10_high {
            true => "They are so few that none was left out.".into(),
            false => format!(
                "From {samples} samples, the 95% interval is {} to {}.",
                rounded(log10_low),
                rounded(log10_high)
            ),
        };
        let fields = json!({
            "estimate": number(log10),
            "low": number(log10_low),
            "high": number(log10_high),
        });
        Report::unchecked(Verdict::Estimated, statement, reason, fields)
    }
}
