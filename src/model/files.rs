//! Models as DIMACS and LP files, for other people's solvers and checkers.

use std::io::{self, Write};

use super::{Cnf, Linear};
use crate::words::printable;

pub fn write_dimacs(cnf: &Cnf, notes: &[String], out: &mut impl Write) -> io::Result<()> {
    for note in notes {
        writeln!(out, "c {}", printable(note))?;
    }
    writeln!(out, "p cnf {} {}", cnf.variables(), cnf.len())?;
    for clause in cnf.clauses() {
        for literal in clause {
            write!(out, "{} ", literal.0)?;
        }
        writeln!(out, "0")?;
    }
    Ok(())
}

/// The CPLEX LP format. Row n is named `rn`, or `rn_least` and `rn_most` if it is no equation.
pub fn write_lp(linear: &Linear, notes: &[String], out: &mut impl Write) -> io::Result<()> {
    for note in notes {
        writeln!(out, "\\ {}", printable(note))?;
    }
    writeln!(out, "Minimize\n nothing: 0 x1\nSubject To")?;
    for (row, number) in linear.rows.iter().zip(1..) {
        let (low, high) = row.span(|_| None);
        let is_equation = row.least == row.most;
        let sides = [
            (is_equation, "", "=", row.least),
            (!is_equation && row.least > low, "_least", ">=", row.least),
            (!is_equation && row.most < high, "_most", "<=", row.most),
        ];
        for (_, name, relation, bound) in sides.into_iter().filter(|side| side.0) {
            write!(out, " r{number}{name}:{}", if row.terms.is_empty() { " 0 x1" } else { "" })?;
            for (at, (variable, weight)) in row.terms.iter().enumerate() {
                // Some readers limit the length of a line.
                let gap = if at % 12 == 11 { "\n  " } else { " " };
                write!(out, "{gap}{weight:+} x{variable}")?;
            }
            writeln!(out, " {relation} {bound}")?;
        }
    }
    writeln!(out, "Binary")?;
    for variable in 1..=linear.variables {
        writeln!(out, " x{variable}")?;
    }
    writeln!(out, "End")
}
