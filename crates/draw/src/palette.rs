//! Colours for symbols, the same in the terminal and in print.

use gridproof_check::grid::NEW_SYMBOLS;

pub type Rgb = [u8; 3];

pub const INK: Rgb = [0x22, 0x26, 0x2e];
pub const PAPER: Rgb = [0xff; 3];
pub const PLAIN: Rgb = [0xe4, 0xe0, 0xd6];
pub const GREY: Rgb = [0x8a, 0x8f, 0x98];
pub const ALERT: Rgb = [0xd0, 0x1c, 0x1c];

/// Light colours from the 6x6x6 cube of 256-colour terminals, so that black shows on all of them.
/// The first ones are the furthest apart.
const CODES: [u8; 36] = [
    210, 117, 222, 114, 183, 215, 123, 218, 149, 111, 229, 180, 79, 213, 152, 173, 157, 141, 220,
    74, 224, 143, 175, 86, 189, 209, 108, 177, 191, 110, 217, 121, 139, 186, 81, 204,
];

/// Which colour and glyph each symbol of a board gets.
pub struct Palette(Vec<char>);

impl Palette {
    /// Numbered symbols keep their looks from board to board, even where some are missing.
    pub fn of(symbols: Vec<char>) -> Self {
        let is_numbered = symbols.iter().all(char::is_ascii_digit)
            || (symbols.contains(&'9')
                && symbols.iter().all(|&symbol| NEW_SYMBOLS.contains(symbol)));
        Palette(if is_numbered { NEW_SYMBOLS.chars().collect() } else { symbols })
    }

    pub fn rank(&self, symbol: char) -> usize {
        self.0.iter().position(|&other| other == symbol).unwrap_or(0) % CODES.len()
    }

    pub fn code(&self, symbol: char) -> u8 {
        CODES[self.rank(symbol)]
    }

    pub fn colour(&self, symbol: char) -> Rgb {
        Palette::colour_at(self.rank(symbol))
    }

    pub fn code_at(rank: usize) -> u8 {
        CODES[rank % CODES.len()]
    }

    pub fn colour_at(rank: usize) -> Rgb {
        shade_of(Palette::code_at(rank))
    }
}

/// A dark shade for a colour that a file names and does not define.
pub fn strong_colour(number: usize) -> Rgb {
    shade_of(CODES[number % CODES.len()]).map(|level| level.saturating_sub(70))
}

fn brightness(colour: Rgb) -> u32 {
    let [red, green, blue] = colour.map(u32::from);
    (3 * red + 6 * green + blue) / 10
}

/// The colour that shows best on this one.
pub fn ink_on(ground: Rgb) -> Rgb {
    if brightness(ground) > 130 { INK } else { PAPER }
}

/// What stands for a colour in black and white. Light colours get darker, to show on a plain ground.
pub fn grey_for(colour: Rgb) -> Rgb {
    match colour {
        INK => [0; 3],
        PLAIN => [0xec; 3],
        [red, green, blue] if red == green && green == blue => colour,
        _ => [(brightness(colour) * 7 / 8) as u8; 3],
    }
}

fn shade_of(code: u8) -> Rgb {
    let cube = code - 16;
    [cube / 36, cube / 6 % 6, cube % 6].map(|level| if level == 0 { 0 } else { 55 + 40 * level })
}
