//! Text for a terminal. The colours are stripped again where they are not wanted.

use anstyle::{AnsiColor, Style};
use gridproof_check::verdict::Verdict;
use unicode_width::UnicodeWidthStr;

use crate::base::words::{is_unprintable, printable};

pub const USUAL_WIDTH: usize = 100;

pub fn styled(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

pub fn strong(text: &str) -> String {
    styled(Style::new().bold(), text)
}

pub fn faint(text: &str) -> String {
    styled(Style::new().dimmed(), text)
}

pub fn alarming(text: &str) -> String {
    styled(AnsiColor::Red.on_default().bold(), text)
}

pub fn cheering(text: &str) -> String {
    styled(AnsiColor::Green.on_default().bold(), text)
}

/// The columns that styled text takes up.
pub fn width_of(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(UnicodeWidthStr::width).sum()
}

/// Unstyled text, made safe and broken at spaces. Every line starts with `indent`.
pub fn wrapped(text: &str, indent: &str, width: usize) -> String {
    hanging(indent.to_owned(), text, indent, width)
}

fn hanging(mut lines: String, text: &str, indent: &str, width: usize) -> String {
    let mut column = width_of(&lines);
    for (index, word) in printable(text).split(' ').enumerate() {
        if index > 0 {
            let fits = column + 1 + word.width() <= width.min(USUAL_WIDTH);
            lines.extend(if fits { [" ", ""] } else { ["\n", indent] });
            column = if fits { column + 1 } else { indent.len() };
        }
        lines.push_str(word);
        column += word.width();
    }
    lines
}

/// A verdict's fields in JSON output.
pub fn verdict_fields(verdict: Verdict) -> serde_json::Map<String, serde_json::Value> {
    let number = match verdict {
        Verdict::Counted(count) => Some(("count".into(), count.into())),
        Verdict::Optimal(value) => Some(("value".into(), value.into())),
        Verdict::OptimalBelowZero(value) => Some(("value".into(), value.into())),
        _ => None,
    };
    [("verdict".into(), verdict.name().into())].into_iter().chain(number).collect()
}

pub fn verdict(verdict: Verdict) -> String {
    match verdict.exit_code() {
        0 => cheering(verdict.name()),
        1 => alarming(verdict.name()),
        _ => styled(AnsiColor::Yellow.on_default().bold(), verdict.name()),
    }
}

/// The verdict and its first sentence, with any others below.
pub fn conclusion(kind: Verdict, sentences: &[String], width: usize) -> String {
    let mut starts = [verdict(kind) + ": "].into_iter();
    let paragraph =
        |text: &String| hanging(starts.next().unwrap_or("  ".into()), text, "  ", width);
    sentences.iter().map(paragraph).collect::<Vec<_>>().join("\n")
}

/// JSON lets some characters through that a terminal would obey. Escaping them changes no value.
pub fn escape_for_terminal(json: &str) -> String {
    if json.bytes().all(|byte| byte < 0x7f) {
        return json.to_owned();
    }
    let escape =
        |x: char| if is_unprintable(x) { format!("\\u{:04x}", u32::from(x)) } else { x.into() };
    json.chars().map(escape).collect()
}
