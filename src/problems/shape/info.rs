//! The measurements of a shape.

use std::sync::Arc;

use gridproof_check::grid::{Board, Cell, Graph, Lattice, NEW_SYMBOLS, Size, Symmetry};
use gridproof_check::rules::{Host, Instance, RuleFiles, Rules};
use itertools::Itertools;
use serde::Serialize;

use super::tray::columns_per_cell;
use crate::base::error::Result;
use crate::base::watch::Limits;
use crate::base::words::{counted, listed};
use crate::engine::matching;
use crate::engine::question::{Outcome, Reported};
use crate::engine::rules::{Broken, broken, survey};
use crate::output::draw::Figure;
use crate::output::report::Report;

const MOST_CELLS_NAMED: usize = 6;

/// What can be counted on a shape. It needs no certificate.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Measurements {
    /// The number of cells.
    pub cells: usize,
    /// The number of pairs of cells that share an edge.
    pub pairs: usize,
    /// The number of groups of cells that hang together.
    pub pieces: usize,
    /// The number of groups of gaps that have no way out.
    pub holes: usize,
    /// Of the bounding box, in cells.
    pub width: usize,
    /// Of the bounding box.
    pub height: usize,
    /// Every symmetry that it has.
    pub symmetry: Vec<Symmetry>,
    /// How many cells have no neighbour, one neighbour, and so on.
    pub degrees: Vec<usize>,
    /// The cells that are black on a chessboard, or the triangles that point up. 0 for hexagons.
    pub black: usize,
    /// The cells that are white on a chessboard, or the triangles that point down. 0 for hexagons.
    pub white: usize,
    /// The most dominoes that can lie on it at once.
    pub most_dominoes: usize,
    /// The sets for which the cells and the pairs divide evenly.
    pub sets: Vec<SuitedSet>,
    /// The shape itself.
    pub board: Board,
    /// The rules that it breaks as it lies, if any were given.
    #[serde(skip)]
    pub broken: Option<Vec<Broken>>,
    #[serde(skip)]
    warnings: Vec<String>,
}

/// A domino set that a shape could suit.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct SuitedSet {
    /// The number of symbols.
    pub symbols: usize,
    /// The number of dominoes.
    pub tiles: usize,
    /// The number of places that each would have.
    pub times: usize,
    /// Whether so many dominoes can lie on the shape at once.
    pub room_for_set: bool,
}

impl Measurements {
    pub(super) fn under(
        board: &Board,
        files: &RuleFiles,
        limits: &Limits,
    ) -> Result<Outcome<Self>> {
        if files.is_empty() {
            return Ok(Outcome::settled(Measurements::of(board)));
        }
        let (rules, trimmed) = (Arc::new(Rules::read(files, Host::Shape, None)?), board.trimmed());
        let instance = Instance::on(rules, &trimmed, &[], &Limits::none())?;
        let warnings = survey(&instance, limits)?;
        let mut broken = match broken(&instance, &instance.given, limits) {
            Ok(broken) => broken,
            Err(stop) => return Ok(Outcome::nothing(stop)),
        };
        let [from, to] = [&trimmed, board].map(|it| Size::around(it.cells()).0);
        for rule in &mut broken {
            let on_board = |cell: &Cell| cell.step(to.row - from.row, to.column - from.column);
            rule.cells = rule.cells.iter().map(on_board).collect();
        }
        Ok(Outcome::settled(Measurements {
            broken: Some(broken),
            warnings,
            ..Measurements::of(board)
        }))
    }

    pub(super) fn of(board: &Board) -> Self {
        let graph = Graph::of(board);
        let (cells, pairs) = (graph.cells.len(), graph.pairs.len());
        let lattice = board.lattice();
        let coloured = |is_black| {
            graph.cells.iter().filter(|&&cell| lattice.is_black(cell) == Some(is_black)).count()
        };
        let with_degree =
            |degree| graph.neighbours.iter().filter(|all| all.len() == degree).count();
        let most_dominoes = matching::most_pairs(&graph, 0..pairs).len();
        let suited = |symbols: usize| {
            let tiles = symbols * (symbols + 1) / 2;
            let (times, room_for_set) = (pairs / tiles, most_dominoes >= tiles);
            (cells % symbols == 0 && pairs % tiles == 0 && pairs > 0).then_some(SuitedSet {
                symbols,
                tiles,
                times,
                room_for_set,
            })
        };
        let symmetries = Symmetry::ALL[1..].iter().filter(|symmetry| symmetry.holds_for(board));
        let Size { height, width } = Size::around(board.cells()).1;
        Measurements {
            cells,
            pairs,
            pieces: board.pieces().len(),
            holes: board.holes().len(),
            width: width.div_ceil(columns_per_cell(lattice)),
            height,
            symmetry: symmetries.copied().collect(),
            degrees: (0..=lattice.sides()).map(with_degree).collect(),
            black: coloured(true),
            white: coloured(false),
            most_dominoes,
            sets: (1..=NEW_SYMBOLS.len()).filter_map(suited).collect(),
            board: board.clone(),
            broken: None,
            warnings: Vec::new(),
        }
    }
}

impl Reported for Measurements {
    fn into_report(self) -> Report {
        let marks = self.broken.iter().flatten().flat_map(|it| it.cells.iter().copied()).collect();
        let mut report = Report::drawn(Figure { marks, ..Figure::of(&self.board) }, &self);
        let Measurements { cells, pairs, holes, width, height, black, white, .. } = self;
        let by_degree = self.degrees.iter().enumerate().filter(|(_, cells)| **cells > 0);
        let by_degree =
            by_degree.map(|(degree, cells)| format!("{} with {degree}", counted(*cells, "cell")));
        let colours = match self.board.lattice() {
            Lattice::Square => format!("{black} black and {white} white, as on a chessboard"),
            Lattice::Triangle => format!("{black} pointing up and {white} pointing down"),
            _ => "none, since two colours cannot keep all neighbours different".into(),
        };
        report.details = vec![
            format!(
                "Cells       {cells}, in {} within {width}x{height}",
                counted(self.pieces, "piece")
            ),
            format!("Pairs       {pairs}"),
            format!("Holes       {holes}"),
            format!("Symmetry    {}", self.symmetry.last().unwrap_or(&Symmetry::None).in_words()),
            format!("Neighbours  {}", listed(by_degree)),
            format!("Colours     {colours}"),
            format!("Room for    {} at once", counted(self.most_dominoes, "domino")),
        ];
        let suits = self.sets.iter().rev().map(|set| {
            let (symbols, tiles) = (counted(set.symbols, "symbol"), counted(set.tiles, "domino"));
            format!("{symbols}: {tiles} with {} each", counted(set.times, "place"))
        });
        let suits =
            suits.pad_using(1, |_| "no set: the cells or the pairs do not divide evenly".into());
        for (at, suit) in suits.enumerate() {
            report.details.push(format!("{:12}{suit}", if at == 0 { "Could suit" } else { "" }));
        }
        let Some(broken) = &self.broken else { return report };
        report.origin.remarks.clone_from(&self.warnings);
        report.details.extend(broken.is_empty().then(|| "Breaks      no rule".into()));
        for (at, Broken { rule, cells }) in broken.iter().enumerate() {
            let place = match cells.len() {
                0 => "as a whole".into(),
                1..=MOST_CELLS_NAMED => format!("at {}", listed(cells)),
                many => format!("at {many} of the cells in brackets"),
            };
            report
                .details
                .push(format!("{:12}\"{rule}\", {place}", if at == 0 { "Breaks" } else { "" }));
        }
        report.with(serde_json::json!({ "broken": Broken::json(broken) }))
    }
}
