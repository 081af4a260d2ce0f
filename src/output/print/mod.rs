//! From pictures to the bytes of a file: text, one drawing, or pages.

mod choices;
pub mod pages;
pub mod paper;
#[cfg(test)]
mod tests;

use choices::CutOuts;
pub use choices::{PrintFlags, Printing, millimetres};
use gridproof_check::grid::LATTICE_LINE;
use itertools::Itertools;
use paper::MM;

use crate::base::error::{Result, bail};
use crate::base::words::{listed, number_in_words};
use crate::output::draw::font::{Line, with_faces};
use crate::output::draw::{Footer, Label, Look, Picture, Scene, pdf, png, svg};

/// The formats in which every kind of board is drawn.
pub const DRAWINGS: [&str; 3] = ["svg", "png", "pdf"];
/// A count may list 100,000 boards, and no viewer would open them all.
const MOST_DRAWN: usize = 2000;

/// The units of a scene for each point of its footer, where a drawing has no size in print.
const USUAL_POINT: f64 = 1.4;

pub type Labelled<'a> = (&'a dyn Picture, Label<'a>);

pub struct Printed {
    pub bytes: Vec<u8>,
    /// What the user should know of the file, such as what it leaves out.
    pub remarks: Vec<String>,
}

/// One file with all the pictures.
pub fn file(pictures: &[Labelled], suffix: &str, printing: &Printing) -> Result<Printed> {
    if pictures.is_empty() {
        bail!("there is no board to write");
    } else if !DRAWINGS.contains(&suffix) {
        return text(pictures, suffix);
    }
    with_faces(&printing.faces, || drawing(pictures, suffix, printing))
}

fn drawing(pictures: &[Labelled], suffix: &str, printing: &Printing) -> Result<Printed> {
    let mut remarks = Vec::from_iter((pictures.len() > MOST_DRAWN).then(|| {
        let [most, all] = [MOST_DRAWN, pictures.len()].map(|number| number_in_words(&number));
        format!("only the first {most} of {all} boards are drawn; a .txt file holds them all")
    }));
    let (pictures, flags) = (&pictures[..pictures.len().min(MOST_DRAWN)], &printing.flags);
    let looks: Vec<Look> = pictures.iter().map(|it| printing.look(it.1.origin)).try_collect()?;
    let (first, all) = (pictures[0].0, || pictures.iter().map(|(picture, _)| *picture));
    remarks.extend(unused_art(all().zip(&looks)));
    remarks.extend(printing.kept_colours(all()));
    let cut_outs = match flags.cut_outs {
        None if suffix != "pdf" || pictures.len() > 1 => Vec::new(),
        Some(CutOuts::Without) => Vec::new(),
        _ => first.cut_outs(&looks[0]),
    };
    let is_bare = flags.cut_outs == Some(CutOuts::Only) && !cut_outs.is_empty();
    if cut_outs.is_empty() && flags.cut_outs.is_some_and(|wanted| wanted != CutOuts::Without) {
        remarks.push("there are no tiles to cut out: only a filled domino board has them".into());
    }
    let drawn = all().zip(&looks).map(|(picture, look)| drawn_beside(picture, look, first));
    if suffix == "pdf" {
        let boards = pages::Boards { pictures, drawn: drawn.collect(), cut_outs, is_bare };
        let pages = pages::of(boards, printing, &mut remarks)?;
        let pages = printing.themed(pages);
        remarks.extend(missing_letters(&pages));
        let settings = printing.pdf_settings(pictures[0].1.title.clone());
        return Ok(Printed { bytes: pdf::write(&pages, &settings)?, remarks });
    }
    let (title, unit) = (shared_title(pictures), flags.cell_size.map(|size| size / first.cell()));
    let point = unit.map_or(USUAL_POINT, |unit| 1.0 / (unit * MM));
    let drawn = drawn.zip(pictures).filter(|_| !is_bare).map(|((scene, footer), (_, label))| {
        let caption = if title.is_some() { label.caption.clone() } else { label.line() };
        footer.below(scene, point).titled(caption.as_deref())
    });
    let tiles = (!cut_outs.is_empty()).then(|| pages::block(cut_outs, first.lattice()));
    let scene = Scene::contact_sheet(drawn.chain(tiles).collect(), title);
    let scene = printing.themed(vec![scene]).remove(0);
    if suffix == "svg" {
        return Ok(Printed { bytes: svg::write(&scene, unit).into_bytes(), remarks });
    }
    remarks.extend(missing_letters(std::slice::from_ref(&scene)));
    Ok(Printed { bytes: png::write(&scene, unit)?, remarks })
}

/// Its cells are as wide as the first picture's if that is of another lattice.
fn drawn_beside(picture: &dyn Picture, look: &Look, first: &dyn Picture) -> (Scene, Footer) {
    let is_alike = picture.lattice() == first.lattice();
    let scale = if is_alike { 1.0 } else { first.cell() / picture.cell() };
    (picture.scene(look).scaled(scale).keeping_colour(picture.needs_colour()), picture.footer(look))
}

/// A remark on art whose symbol no board has, which is mostly a slip in its name.
pub fn unused_art<'a>(
    pictures: impl Iterator<Item = (&'a dyn Picture, &'a Look)>,
) -> Option<String> {
    let names = pictures.flat_map(|(picture, look)| {
        let symbols = if look.art.is_empty() { Vec::new() } else { picture.symbols() };
        let is_used = move |name| symbols.iter().any(|&symbol| look.names(name, symbol));
        look.art.iter().map(move |(name, _)| (name, is_used(name)))
    });
    let uses = names.into_grouping_map().max();
    let unused = uses.into_iter().filter(|(_, is_used)| !is_used).map(|it| it.0).sorted();
    let unused = listed(unused.map(|name| format!("`{name}`")));
    (!unused.is_empty()).then(|| format!("there is art for {unused}, and no such symbol is drawn"))
}

/// The title, if all the pictures have the same. It then stands once, above them all.
fn shared_title<'a>(pictures: &'a [Labelled]) -> Option<&'a str> {
    pictures.iter().map(|(_, label)| label.title.as_deref()).all_equal_value().ok()?
}

fn text(pictures: &[Labelled], suffix: &str) -> Result<Printed> {
    let has_lattices = pictures.iter().any(|(picture, _)| !picture.lattice().is_square());
    let documents = pictures.iter().zip(1..).map(|((picture, label), number)| {
        // A reader tells boards apart by the comment above each.
        let numbered = (pictures.len() > 1).then(|| format!("No. {number}"));
        let caption = label.caption.clone().or(numbered);
        let text =
            picture.document(suffix, &Label { title: label.title.clone(), caption, ..*label })?;
        // Squares would otherwise be read on the lattice of the board above them.
        let is_unnamed = has_lattices && !text.is_empty() && !text.starts_with(LATTICE_LINE);
        Ok(if is_unnamed { format!("{LATTICE_LINE}{}\n{text}", picture.lattice()) } else { text })
    });
    let bytes = pictures[0].0.bind(&documents.collect::<Result<Vec<_>>>()?, suffix).into_bytes();
    let losses = pictures.iter().filter_map(|(picture, _)| picture.loss(suffix));
    Ok(Printed { bytes, remarks: losses.unique().collect() })
}

pub fn missing_letters(scenes: &[Scene]) -> Option<String> {
    let lines = scenes.iter().flat_map(Scene::texts).unique().map(Line::of).collect_vec();
    let missing = lines.iter().flat_map(|line| line.missing()).unique().take(12).join(" ");
    (!missing.is_empty()).then(|| {
        format!("the fonts lack {missing}, so boxes stand in; give one that has them with --font")
    })
}
