//! A designer's own picture for a symbol, from an SVG or a PNG file.
//!
//! It is read into shapes and written anew, which leaves out any script, link or reference to a file.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use base64::prelude::{BASE64_STANDARD, Engine};
use gridproof_draw::{Art, font};
use image::{ImageFormat, ImageReader};
use usvg::{ImageHrefResolver, Options, Tree};

use crate::base::error::{Error, Result, bail};
use crate::io::boards::value_in;
use crate::io::files;

/// At 1,200 dots to the inch, the largest cell has fewer.
const LONGEST_SIDE: u32 = 4000;
const PNG_MARK: &[u8] = b"\x89PNG";

/// A symbol or its name, with its file.
#[derive(Debug, Clone, PartialEq)]
pub struct ArtFile {
    pub symbol: String,
    pub path: PathBuf,
}

impl ArtFile {
    /// Reads `rose = art/rose.svg`.
    pub fn parse(text: &str) -> Result<ArtFile, &'static str> {
        // The symbol may be `=` itself.
        let text = text.trim();
        let sign = text.char_indices().skip(1).find(|(_, mark)| *mark == '=').map(|it| it.0);
        let file = sign.map(|at| ArtFile {
            symbol: text[..at].trim().into(),
            path: text[at + 1..].trim().trim_matches('"').into(),
        });
        let file = file.filter(|file| files::has_suffix(&file.path, &["svg", "png"]));
        file.ok_or("give a symbol and an .svg or .png file, as in 0=rose.svg")
    }

    /// Those that the comments of a board file name. Any other `art:` line is a credit.
    pub fn named_in<'a>(
        notes: &'a [String],
        board: &'a Path,
    ) -> impl Iterator<Item = ArtFile> + 'a {
        let named = notes.iter().filter_map(|note| ArtFile::parse(value_in(note, "art")?).ok());
        named.map(|file| ArtFile { path: board.with_file_name(file.path), ..file })
    }
}

pub fn read(bytes: &[u8]) -> Result<Art> {
    let text = if bytes.starts_with(PNG_MARK) { around_png(bytes)? } else { files::decode(bytes)? };
    let (outside, mut options) = (OnceLock::new(), Options::default());
    options.image_href_resolver = ImageHrefResolver {
        resolve_data: ImageHrefResolver::default_data_resolver(),
        resolve_string: Box::new(|address, _| {
            outside.get_or_init(|| address.to_owned());
            None
        }),
    };
    // Text becomes outlines, in our own font.
    let fonts = Arc::make_mut(&mut options.fontdb);
    font::BUILT_IN.iter().for_each(|file| fonts.load_font_data(file().to_vec()));
    fonts.set_serif_family("DejaVu Sans");
    let tree = Tree::from_str(&text, &options)
        .map_err(|error| Error::new(format!("this is neither a PNG nor a sound SVG: {error}")))?;
    if let Some(address) = outside.get() {
        bail!(
            "it refers to `{address}`, and art may fetch nothing; embed that picture in the file"
        );
    } else if !tree.root().has_children() {
        bail!("it has nothing to draw");
    }
    let size = (tree.size().width().into(), tree.size().height().into());
    Ok(Art { svg: tree.to_string(&Default::default()), size })
}

fn around_png(bytes: &[u8]) -> Result<String> {
    let (mut reader, mut limits) =
        (ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png), image::Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    reader.limits(limits);
    let image = reader.decode().map_err(|error| match error {
        image::ImageError::Limits(_) => {
            Error::new(format!("a side of the picture is over the limit of {LONGEST_SIDE} pixels"))
        }
        other => Error::new(format!("the PNG is damaged: {other}")),
    })?;
    let size = format!(r#"width="{}" height="{}""#, image.width(), image.height());
    let data = BASE64_STANDARD.encode(bytes);
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="data:image/png;base64,{data}"/></svg>"#
    ))
}

/// The shapes of art that has been read.
pub fn tree_of(art: &Art) -> Option<Tree> {
    let mut options = Options::default();
    options.image_href_resolver.resolve_string = Box::new(|_, _| None);
    Tree::from_str(&art.svg, &options).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn svg(inside: &str) -> Result<Art> {
        let start =
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10" onload="alert(1)">"#;
        read(format!("{start}{inside}</svg>").as_bytes())
    }

    #[test]
    fn only_the_shapes_of_a_file_are_kept() {
        let art = svg(r#"<script>alert(2)</script><style>@import url(more.css);</style>
            <foreignObject><p>alert(3)</p></foreignObject><use href="other.svg#it"/>
            <a href="javascript:alert(4)"><circle r="5" onclick="alert(5)"/></a><text y="9">A</text>"#);
        let Art { svg, size } = art.unwrap();
        assert_eq!((size, svg.matches("<path").count()), ((20.0, 10.0), 2), "{svg}");
        for word in ["alert", "script", "more.css", "other.svg", "<text"] {
            assert!(!svg.contains(word), "{word} in {svg}");
        }
    }

    #[test]
    fn art_that_cannot_be_drawn_whole_is_refused_with_the_cause() {
        let linked = r#"<circle r="5"/><image href="rose.png" width="9" height="9"/>"#;
        for (outcome, cause) in [
            (svg(linked), "it refers to `rose.png`"),
            (svg(""), "nothing to draw"),
            (read(b"rose"), "neither a PNG nor a sound SVG"),
            (read(b"\x89PNG\r\n"), "the PNG is damaged"),
        ] {
            let given = outcome.unwrap_err().to_string();
            assert!(given.contains(cause), "{given}");
        }
    }

    #[test]
    fn a_credit_for_the_art_names_no_file() {
        let notes =
            ["Art: a friend", "art: = = sign.PNG", "art: Red Rose=\"a b.svg\""].map(String::from);
        let named = ArtFile::named_in(&notes, Path::new("game/board.txt"));
        let named: Vec<_> = named.map(|file| (file.symbol, file.path)).collect();
        assert_eq!(
            named,
            [("=".into(), "game/sign.PNG".into()), ("Red Rose".into(), "game/a b.svg".into())]
        );
    }
}
