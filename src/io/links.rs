//! The form that all links of puzz.link and its forerunners share, whatever their genre.

use std::borrow::Cow;

/// The hosts that serve the editor, for a link that has lost its `https://`.
const HOSTS: [&str; 5] = ["puzz.link", "pzv.jp", "pzprxs", "pzplus", "localhost"];
/// The pages that show a puzzle. A copy of the editor may be at any host.
const PAGES: [&str; 4] = ["p", "p.html", "p.htm", "p.php"];

/// `PAGE?GENRE/v:VARIANT/FLAGS/DATA`, where the variant and the flags may be missing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Link<'a> {
    /// As it is written, but for `_edit` and the like.
    pub genre: &'a str,
    /// The setter has said that the rules are not the usual ones.
    pub variant: Option<&'a str>,
    pub flags: &'a str,
    /// The width, the height and the clues, with no `/` at the end.
    pub data: &'a str,
    /// It is from the Java applet that came before the editor.
    pub is_of_applet: bool,
}

impl<'a> Link<'a> {
    /// Splits an address, if it is of this form. Its parts are slices of it.
    pub fn split(address: &'a str) -> Option<Self> {
        let (page, query) = address.split_once('?')?;
        let mut folders = page.rsplit('/');
        let file = folders.next()?;
        if page.contains("indi.s58.xrea.com/") {
            let link = Link::of_genre(folders.nth(1)?, without_parameters(query));
            return Some(Link { is_of_applet: true, ..link });
        } else if page.contains("kanpen.net/") || page.contains("/pencil_applet/") {
            let data = without_parameters(query.strip_prefix("pzpr=")?);
            return Some(Link::of_genre(file.strip_suffix(".html")?, data));
        }
        let is_editor = PAGES.iter().any(|known| file.eq_ignore_ascii_case(known))
            || (HOSTS.iter().any(|host| page.contains(host)) && !file.contains(".html"));
        is_editor.then(|| Link::of_query(query))
    }

    /// Splits what follows the `?`.
    pub fn of_query(mut query: &'a str) -> Self {
        while let Some((parameter, rest)) = query.split_once('&')
            && parameter.contains('=')
            && !parameter.contains('/')
        {
            query = rest;
        }
        let (variant, query) = variant_of(without_parameters(query));
        let (genre, rest) = query.split_once('/').unwrap_or((query, ""));
        let modes = ["_edit", "_play", "_test"];
        let genre = modes.iter().find_map(|mode| genre.strip_suffix(mode)).unwrap_or(genre);
        let link = Link::of_genre(genre.trim_start_matches("m+"), rest);
        Link { variant: variant.or(link.variant), ..link }
    }

    fn of_genre(genre: &'a str, rest: &'a str) -> Self {
        let (variant, rest) = variant_of(rest);
        let (flags, data) = match rest.split_once('/') {
            Some((flags, data)) if flags.chars().all(char::is_alphabetic) => (flags, data),
            _ => (&rest[..0], rest),
        };
        Link { genre, variant, flags, data: data.trim_end_matches('/'), is_of_applet: false }
    }
}

fn variant_of(text: &str) -> (Option<&str>, &str) {
    match text.strip_prefix("v:").map(|rest| rest.split_once('/').unwrap_or((rest, ""))) {
        Some((variant, rest)) => (Some(variant), rest),
        None => (None, text),
    }
}

/// Sites that pass a link on add such things as `&id=3`, `?utm_source=x` and `#top`.
fn without_parameters(query: &str) -> &str {
    let is_end = |&(at, mark): &(usize, &str)| {
        let name = query[at + 1..].split_once('=').map(|(name, _)| name);
        mark == "#" || name.is_some_and(|name| !name.is_empty() && !name.contains('/'))
    };
    query.match_indices(['&', '?', '#']).find(is_end).map_or(query, |(end, _)| &query[..end])
}

/// With each `%2F` and the like as the sign that it stands for. Any other `%` is kept, since links
/// use that sign for themselves.
pub fn unescaped(address: &str) -> Cow<'_, str> {
    if !address.contains('%') {
        return address.into();
    }
    let mut parts = address.split('%');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let code = part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        match code.filter(|code| b"/?:=&+-.,@*$%_# []".contains(code)) {
            Some(code) => plain.extend([char::from(code)].into_iter().chain(part[2..].chars())),
            None => plain.extend(["%", part]),
        }
    }
    plain.into()
}

/// The addresses of this form in a line, such as one of a chat, a table or Markdown.
pub fn addresses_in<'a>(line: &'a str) -> impl Iterator<Item = &'a str> {
    let is_round_address = |mark: char| {
        mark.is_whitespace() || "<>()[]{}\"'`|,;“”‘’«»（）「」『』【】、。".contains(mark)
    };
    let address = move |word: &'a str| {
        let start = ["https://", "http://"].iter().filter_map(|scheme| word.find(scheme)).min();
        let after = &line[offset_in(line, word) + word.len()..];
        // A `.` is also a clue, so only among other words is it taken for a full stop.
        let ends_sentence =
            line.trim().contains(' ') && after.chars().next().is_none_or(char::is_whitespace);
        let is_after = |mark| "*_~".contains(mark) || (ends_sentence && ".!?:".contains(mark));
        let address = word[start.unwrap_or(0)..].trim_end_matches(is_after);
        // Markdown has the text to show, which may be shortened, before the address itself.
        let is_shown = after.starts_with("](") || after.starts_with("</a>");
        (!is_shown && Link::split(&unescaped(address)).is_some()).then_some(address)
    };
    line.split(is_round_address).filter_map(address)
}

/// How many bytes of a text come before a slice of it.
pub fn offset_in(text: &str, slice: &str) -> usize {
    slice.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len())
}
