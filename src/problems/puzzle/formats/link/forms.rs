//! What the links of each genre are called, and what they consist of.

/// A part of a link's body. Each gives the layers that it names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// `number`, of any size.
    Numbers,
    /// The same for `digit`, on a square board.
    Digits,
    /// `number`, up to 4.
    SmallNumbers,
    /// `number`, with no letters for runs of empty cells.
    DenseNumbers,
    /// `number` and `arrow`.
    Arrows,
    /// `runs`.
    Runs,
    /// `pearl`.
    Pearls,
    /// `quota`.
    Quota,
    /// `room`, where a border that ends inside a room means nothing.
    Rooms,
    /// `room`, and `wall` for each border inside one.
    WalledRooms,
    /// `number`, at most once in each room.
    RoomNumbers,
    /// `wall`, which may be left out.
    Walls,
}

#[derive(Debug)]
pub struct Form {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub parts: &'static [Part],
    /// The flags that change the rules, each with what it asks for.
    pub variants: &'static [(char, &'static str)],
    /// The flags that leave the rules as they are.
    pub harmless: &'static str,
    /// What people type for a clue with no number, besides `?`.
    pub hidden: &'static str,
}

const fn form(
    name: &'static str,
    aliases: &'static [&'static str],
    parts: &'static [Part],
) -> Form {
    Form { name, aliases, parts, variants: &[], harmless: "", hidden: "" }
}

#[rustfmt::skip]
pub static FORMS: [Form; 18] = {
    use Part::*;
    [
        Form {
            variants: &[('e', "the loop may leave rooms out")],
            ..form("country", &["countryroad"], &[WalledRooms, RoomNumbers])
        },
        Form {
            variants: &[('t', "no block is larger than 3")],
            ..form("fillomino", &["fillomino01"], &[Numbers, Walls])
        },
        form("hashi", &["hashikake", "bridges", "hashiwokakero"], &[Numbers]),
        form("heyawake", &["heyawacky"], &[WalledRooms, RoomNumbers]),
        form("hitori", &[], &[DenseNumbers]),
        form("kurodoko", &["kuromasu"], &[Numbers]),
        Form { hidden: "#xX*B■█", ..form("lightup", &["akari", "bijutsukan"], &[SmallNumbers]) },
        // They tell the two ways in which rooms have been written.
        Form { harmless: "cd", ..form("lits", &[], &[WalledRooms]) },
        Form {
            variants: &[('f', "the loop visits every cell")],
            ..form("mashu", &["masyu", "pearl"], &[Pearls])
        },
        form("norinori", &[], &[Rooms]),
        form("nurikabe", &[], &[Numbers]),
        Form { hidden: "oO○", ..form("nurimisaki", &[], &[Numbers]) },
        form("shikaku", &[], &[Numbers]),
        Form {
            variants: &[('f', "the loop visits every corner")],
            ..form("slither", &["slitherlink"], &[SmallNumbers])
        },
        form("starbattle", &[], &[Quota, Rooms]),
        form("sudoku", &[], &[Digits]),
        form("tapa", &[], &[Runs]),
        Form {
            variants: &[('o', "every shaded cell is outside the loop")],
            // It has the clues drawn on grey.
            harmless: "b",
            ..form("yajilin", &["yajirin"], &[Arrows])
        },
    ]
};

impl Form {
    pub fn has(&self, part: Part) -> bool {
        self.parts.contains(&part)
    }

    /// Whether its links have a place for the layer of this name.
    pub fn holds(&self, layer: &str) -> bool {
        self.parts.iter().any(|part| part.layers().contains(&layer))
    }

    /// The part that has the clues of cells.
    pub fn clues(&self) -> Option<Part> {
        use Part::*;
        self.parts.iter().copied().find(|part| !matches!(part, Quota | Rooms | WalledRooms | Walls))
    }
}

/// Capitals, spaces and hyphens make no difference, so that `Star Battle` is found.
pub fn form_named(name: &str) -> Option<&'static Form> {
    let name = name.to_lowercase().replace([' ', '-', '_'], "");
    FORMS.iter().find(|form| form.name == name || form.aliases.contains(&name.as_str()))
}

pub fn aliases<'a>() -> impl Iterator<Item = &'a str> {
    FORMS.iter().flat_map(|form| form.aliases.iter().copied())
}
