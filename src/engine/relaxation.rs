//! One case of an ILP with fractions allowed, solved through good_lp.
//!
//! Every row gets slack, and the LP minimises it. If some remains, the duals are multipliers that
//! show the case impossible. Floating point only suggests: each outcome is confirmed in integers.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use good_lp::solvers::{DualValues, SolutionWithDual, WithTimeLimit};
use good_lp::{Expression, ProblemVariables, Solution, SolverModel, microlp, variable};

use crate::model::{Linear, Lit, Row};
use crate::proof::branch::check_leaf;
use crate::watch::{Stop, Watch};

/// Duals lie between -1 and 1, and are rounded to multiples of one over this.
const SCALE: f64 = (1 << 20) as f64;
/// An LP with more terms than this is solved on a thread that can be abandoned.
const QUICK_TERMS: usize = 2000;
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
            let terms = row.terms.iter().copied().filter(|(x, _)| fixed[*x].is_none()).collect();
            open_rows.push(Row { terms, least: row.least - settled, most: row.most - settled });
            numbers.push(number);
        }
    }
    let mut open: Vec<usize> = open_rows.iter().flat_map(|row| &row.terms).map(|x| x.0).collect();
    open.sort_unstable();
    open.dedup();
    let mut values: Vec<f64> = fixed.iter().map(|x| f64::from(*x == Some(true))).collect();

    if let Some(Optimum { open_values, duals }) = optimum_in_time(open_rows, open.clone(), watch)? {
        let rounded = duals.iter().map(|dual| (dual.clamp(-1.0, 1.0) * SCALE).round() as i32);
        let multipliers: Vec<_> = numbers.into_iter().zip(rounded).filter(|x| x.1 != 0).collect();
        if check_leaf(linear, fixed, &multipliers).is_ok() {
            return Ok(Relaxed::Impossible(multipliers));
        }
        open.iter().zip(open_values).for_each(|(&variable, value)| values[variable] = value);
    }
    let whole: Vec<bool> = values.iter().map(|value| *value > 0.5).collect();
    let is_met = |row: &Row| (row.least..=row.most).contains(&row.span(|x| Some(whole[x])).0);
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

/// The LP solver cannot be interrupted, so a long solve is left behind to run out by itself.
fn optimum_in_time(
    rows: Vec<Row>,
    open: Vec<usize>,
    watch: &Watch,
) -> Result<Option<Optimum>, Stop> {
    let limit = watch.time_left().map_or(LONGEST, |left| left.min(LONGEST));
    if rows.iter().map(|row| row.terms.len()).sum::<usize>() <= QUICK_TERMS {
        return Ok(optimum(&rows, &open, limit));
    }
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(optimum(&rows, &open, limit)));
    loop {
        match receiver.recv_timeout(Duration::from_millis(50)) {
            Ok(optimum) => return Ok(optimum),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => watch.go_on()?,
        }
    }
}

fn optimum(rows: &[Row], open: &[usize], limit: Duration) -> Option<Optimum> {
    let mut problem = ProblemVariables::new();
    let columns = problem.add_vector(variable().clamp(0, 1), open.len());
    let mut slack = Expression::default();
    let mut constraints = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let column = |variable| columns[open.partition_point(|other| *other < variable)];
        let mut sum: Expression = row.terms.iter().map(|&(x, by)| by as f64 * column(x)).sum();
        let (low, high) = row.span(|_| None);
        for (needed, direction) in [(low < row.least, 1.0), (high > row.most, -1.0)] {
            if needed {
                let give = problem.add(variable().min(0));
                sum += direction * give;
                slack += give;
            }
        }
        if row.least == row.most {
            constraints.push((index, sum.eq(row.least as f64)));
            continue;
        }
        constraints.extend((low < row.least).then(|| (index, sum.clone().geq(row.least as f64))));
        constraints.extend((high > row.most).then(|| (index, sum.leq(row.most as f64))));
    }
    let mut lp = problem.minimise(slack).using(microlp).with_time_limit(limit.as_secs_f64());
    let added: Vec<_> = constraints.into_iter().map(|(at, x)| (at, lp.add_constraint(x))).collect();
    let mut solution = lp.solve().ok()?;
    let open_values = columns.iter().map(|&column| solution.value(column)).collect();
    let prices = solution.compute_dual();
    let mut duals = vec![0.0; rows.len()];
    added.into_iter().for_each(|(index, constraint)| duals[index] += prices.dual(constraint));
    Some(Optimum { open_values, duals })
}
