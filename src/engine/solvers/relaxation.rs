//! One case of an ILP with fractions allowed, solved by microlp.
//!
//! Every row gets slack, and the LP minimises it. If some remains, the duals are multipliers that
//! show the case impossible. Floating point only suggests: each outcome is confirmed in integers.

use std::time::Duration;

use gridproof_check::model::{Linear, Lit, Row};
use gridproof_check::proof::branch::check_leaf;
use microlp::{ComparisonOp, OptimizationDirection, Problem};

use crate::base::watch::{Stop, Watch};

/// Duals lie between -1 and 1, and are rounded to multiples of one over this.
const SCALE: f64 = (1 << 20) as f64;
/// The LP solver looks at the clock once in 1,000 steps, which would be too seldom on an LP with more
/// terms than this. Such a case is split blindly.
const MOST_TERMS: usize = 30_000;
/// The LP solver cannot be interrupted, so it works in turns, each twice as long as the last. Each
/// starts afresh, since resuming could lead to another optimum, which the clock would then choose.
const FIRST_TURN: Duration = Duration::from_millis(500);
/// An LP that takes longer is given up, and its case split blindly.
const LONGEST: Duration = Duration::from_secs(60);

pub enum Relaxed {
    /// Row numbers, from 1, with multipliers that the checker accepts.
    Impossible(Vec<(i32, i32)>),
    /// Values that meet every row.
    Whole(Vec<bool>),
    /// The literal to try first.
    Undecided(Lit),
}

pub fn relax(linear: &Linear, fixed: &[Option<bool>], watch: &Watch) -> Result<Relaxed, Stop> {
    let mut open_rows = Vec::new();
    let mut numbers = Vec::new();
    for (row, number) in linear.rows.iter().zip(1..) {
        let (low, high) = row.span(|variable| fixed[variable]);
        if low > row.most || high < row.least {
            return Ok(Relaxed::Impossible(vec![(number, if low > row.most { -1 } else { 1 })]));
        } else if low < row.least || high > row.most {
            let (settled, _) = row.span(|variable| fixed[variable].or(Some(false)));
            let terms = row
                .terms
                .iter()
                .copied()
                .filter(|(variable, _)| fixed[*variable].is_none())
                .collect();
            open_rows.push(Row { terms, least: row.least - settled, most: row.most - settled });
            numbers.push(number);
        }
    }
    let mut open: Vec<usize> =
        open_rows.iter().flat_map(|row| &row.terms).map(|term| term.0).collect();
    open.sort_unstable();
    open.dedup();
    let mut values: Vec<f64> = fixed.iter().map(|value| f64::from(*value == Some(true))).collect();

    if let Some(Optimum { open_values, duals }) = optimum(&open_rows, &open, watch)? {
        let rounded = duals.iter().map(|dual| (dual.clamp(-1.0, 1.0) * SCALE).round() as i32);
        let multipliers: Vec<_> =
            numbers.into_iter().zip(rounded).filter(|multiplier| multiplier.1 != 0).collect();
        if check_leaf(linear, fixed, &multipliers).is_ok() {
            return Ok(Relaxed::Impossible(multipliers));
        }
        open.iter().zip(open_values).for_each(|(&variable, value)| values[variable] = value);
    }
    let whole: Vec<bool> = values.iter().map(|value| *value > 0.5).collect();
    let is_met =
        |row: &Row| (row.least..=row.most).contains(&row.span(|variable| Some(whole[variable])).0);
    // Models number the board's own variables first, so early ones are preferred.
    let doubt = |variable: usize| (4.0 * values[variable].min(1.0 - values[variable]) + 0.9) as i32;
    match open.iter().rev().max_by_key(|&&variable| doubt(variable)) {
        Some(&variable) if !linear.rows.iter().all(is_met) => {
            Ok(Relaxed::Undecided(Lit(variable as i32)))
        }
        _ => Ok(Relaxed::Whole(whole)),
    }
}

struct Optimum {
    open_values: Vec<f64>,
    duals: Vec<f64>,
}

fn optimum(rows: &[Row], open: &[usize], watch: &Watch) -> Result<Option<Optimum>, Stop> {
    let terms: usize = rows.iter().map(|row| row.terms.len()).sum();
    if terms > MOST_TERMS {
        return Ok(None);
    }
    // An LP takes about a step for each row, and a step goes over all the terms.
    watch.spend((rows.len() * terms / 125) as u64)?;
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let columns: Vec<_> = open.iter().map(|_| problem.add_var(0.0, (0.0, 1.0))).collect();
    let column = |variable| columns[open.partition_point(|other| *other < variable)];
    let mut constraints = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let mut sum: Vec<_> =
            row.terms.iter().map(|&(variable, weight)| (column(variable), weight as f64)).collect();
        let (low, high) = row.span(|_| None);
        let (may_fall_short, may_exceed) = (low < row.least, high > row.most);
        for (needs_slack, direction) in [(may_fall_short, 1.0), (may_exceed, -1.0)] {
            if needs_slack {
                sum.push((problem.add_var(1.0, (0.0, f64::INFINITY)), direction));
            }
        }
        let is_equation = row.least == row.most;
        for (applies, relation, bound) in [
            (is_equation, ComparisonOp::Eq, row.least),
            (!is_equation && may_fall_short, ComparisonOp::Ge, row.least),
            (!is_equation && may_exceed, ComparisonOp::Le, row.most),
        ] {
            if applies {
                constraints.push((index, problem.add_constraint(&sum, relation, bound as f64)));
            }
        }
    }
    let mut turn = FIRST_TURN;
    let solution = loop {
        problem.set_time_limit(watch.time_left().map_or(turn, |left| left.min(turn)));
        let outcome = problem.solve();
        watch.ensure_running()?;
        match outcome {
            Ok(finished) if finished.is_optimal() => break finished.into_solution().ok(),
            Ok(_) if turn < LONGEST => turn *= 2,
            _ => break None,
        };
    };
    Ok(solution.map(|solution| {
        let mut duals = vec![0.0; rows.len()];
        for (index, constraint) in constraints {
            duals[index] += solution.dual(constraint).unwrap_or(0.0);
        }
        let open_values = columns.iter().map(|&column| solution.var_value(column)).collect();
        Optimum { open_values, duals }
    }))
}
