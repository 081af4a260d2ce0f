//! Estimates against counts that are known.

use gridproof_check::grid::Board;
use itertools::Itertools;

use super::*;
use crate::engine::solvers::Solver;
use crate::engine::solvers::testing::context;
use crate::problems::layout::tests::rules;

const HALF_BLANK: &str = include_str!("../../../../instances/boards/heptalion-29-blank.txt");

/// Few samples are the hard case, since their spread is least well known. `ESTIMATES=N` makes N.
#[test]
fn intervals_have_the_count_as_often_as_they_claim() {
    let rounds = std::env::var("ESTIMATES").map_or(60, |number| number.parse().unwrap());
    let rules = rules(&Board::of(&HALF_BLANK.lines().skip(1).join("/")), 7, 3);
    let numbered = NumberedRules::new(&rules);
    let (sampler, truth) = (Sampler::new(&numbered).unwrap(), 38_289_f64.log10());
    let estimates =
        (0..).filter_map(|seed| estimate(&sampler, 30, &context(Solver::Auto, seed)).ok());
    let estimates = estimates.take(rounds).collect_vec();
    let covered = estimates.iter().filter(|it| (it.log10_low..it.log10_high).contains(&truth));
    let covered = covered.count();
    let reach = estimates.iter().map(|it| it.log10_high - it.log10).sum::<f64>() / rounds as f64;
    println!("{covered} of {rounds} have the count, and reach a factor of {}", 10f64.powf(reach));
    // A true rate of 95% falls below this about once in 30 choices of seeds.
    assert!(covered * 10 >= rounds * 9, "{covered} of {rounds}");
    assert!(reach < 1.0, "intervals so wide say nothing: {reach}");
}

#[test]
fn numbers_are_rounded_to_three_digits() {
    for (number, words) in
        [(7.0, "7"), (38_289.0, "38300"), (5.524e20, "5.52 x 10^20"), (9.999e8, "1.00 x 10^9")]
    {
        assert_eq!(rounded(f64::log10(number)), words);
    }
    assert_eq!(number(400.0), json!("1.000e400"));
}
