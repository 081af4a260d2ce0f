//! The symmetries that users ask for.

use serde::{Deserialize, Serialize};

use super::{Board, Lattice, Turn};

/// A symmetry that a shape has at least. Only its cells count, and not their symbols.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Symmetry {
    /// Any shape
    #[default]
    None,
    /// A mirror: left-right or top-bottom on squares, and any on hexagons and triangles
    Mirror,
    /// A mirror along a diagonal of squares
    Diagonal,
    /// A half turn
    Rot2,
    /// Two mirrors at right angles
    D2,
    /// A quarter turn of squares
    C4,
    /// All turns and mirrors of squares
    D4,
    /// A third of a turn, of hexagons or triangles
    C3,
    /// Three mirrors, of hexagons or triangles
    D3,
    /// A sixth of a turn, of hexagons or triangles
    C6,
    /// All turns and mirrors of hexagons or triangles
    D6,
}

impl Symmetry {
    #[doc(hidden)]
    pub const ALL: [Symmetry; 11] = [
        Symmetry::None,
        Symmetry::Mirror,
        Symmetry::Diagonal,
        Symmetry::Rot2,
        Symmetry::D2,
        Symmetry::C4,
        Symmetry::D4,
        Symmetry::C3,
        Symmetry::D3,
        Symmetry::C6,
        Symmetry::D6,
    ];

    /// The word that flags and JSON use.
    #[doc(hidden)]
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The ways to have this symmetry, each as the turns that must leave the shape as it is. There
    /// are none if the lattice lacks it. Encodings depend on the order.
    #[doc(hidden)]
    pub fn ways(self, lattice: Lattice) -> Vec<Vec<Turn>> {
        if lattice.is_square() {
            return self.ways_on_squares().iter().map(|turns| turns.to_vec()).collect();
        }
        // By their numbers in `Lattice::turns`: sixths of a turn, and mirrors from 6 on.
        let ways: &[&[usize]] = match self {
            Symmetry::None => &[&[]],
            Symmetry::Mirror => &[&[6], &[7], &[8], &[9], &[10], &[11]],
            Symmetry::Rot2 => &[&[3]],
            Symmetry::D2 => &[&[6, 3], &[7, 3], &[8, 3]],
            Symmetry::C3 => &[&[2]],
            Symmetry::D3 => &[&[6, 2], &[7, 2]],
            Symmetry::C6 => &[&[1]],
            Symmetry::D6 => &[&[6, 1]],
            Symmetry::Diagonal | Symmetry::C4 | Symmetry::D4 => &[],
        };
        ways.iter().map(|way| way.iter().map(|&turn| lattice.turns()[turn]).collect()).collect()
    }

    /// Where there are two ways, each is the other seen after a quarter turn.
    #[doc(hidden)]
    pub fn ways_on_squares(self) -> &'static [&'static [Turn]] {
        match self {
            Symmetry::None => &[&[]],
            Symmetry::Mirror => &[&[Turn::LEFT_RIGHT], &[Turn::TOP_BOTTOM]],
            Symmetry::Diagonal => &[&[Turn::DIAGONAL], &[Turn::OTHER_DIAGONAL]],
            Symmetry::Rot2 => &[&[Turn::HALF]],
            Symmetry::D2 => &[&[Turn::LEFT_RIGHT, Turn::TOP_BOTTOM]],
            Symmetry::C4 => &[&[Turn::QUARTER]],
            Symmetry::D4 => &[&[Turn::LEFT_RIGHT, Turn::QUARTER]],
            Symmetry::C3 | Symmetry::D3 | Symmetry::C6 | Symmetry::D6 => &[],
        }
    }

    /// The symmetries that a lattice has.
    #[doc(hidden)]
    pub fn of_lattice(lattice: Lattice) -> impl Iterator<Item = Symmetry> {
        Symmetry::ALL.into_iter().filter(move |symmetry| !symmetry.ways(lattice).is_empty())
    }

    /// How many turns leave a shape with just this symmetry as it is, counting no turn at all.
    #[doc(hidden)]
    pub fn order(self) -> usize {
        match self {
            Symmetry::None => 1,
            Symmetry::Mirror | Symmetry::Diagonal | Symmetry::Rot2 => 2,
            Symmetry::C3 => 3,
            Symmetry::D2 | Symmetry::C4 => 4,
            Symmetry::D3 | Symmetry::C6 => 6,
            Symmetry::D4 => 8,
            Symmetry::D6 => 12,
        }
    }

    /// Looks at the cells only, not at their symbols.
    #[doc(hidden)]
    pub fn holds_for(self, board: &Board) -> bool {
        let shape = board.trimmed().shape();
        let changes_nothing = |turn: &Turn| shape.turned(*turn) == shape;
        self.ways(board.lattice()).iter().any(|turns| turns.iter().all(changes_nothing))
    }

    #[doc(hidden)]
    pub fn in_words(self) -> &'static str {
        match self {
            Symmetry::None => "no symmetry",
            Symmetry::Mirror => "mirror symmetry",
            Symmetry::Diagonal => "diagonal symmetry",
            Symmetry::Rot2 => "half-turn symmetry",
            Symmetry::D2 => "two mirror symmetries",
            Symmetry::C4 => "quarter-turn symmetry",
            Symmetry::D4 | Symmetry::D6 => "full symmetry",
            Symmetry::C3 => "third-turn symmetry",
            Symmetry::D3 => "three mirror symmetries",
            Symmetry::C6 => "sixth-turn symmetry",
        }
    }
}
