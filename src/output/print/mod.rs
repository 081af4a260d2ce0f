//! From pictures to the bytes of a file: text, one drawing, or pages.

pub mod pages;
pub mod paper;
#[cfg(test)]
mod tests;

use gridproof_check::grid::LATTICE_LINE;
use itertools::Itertools;
use paper::CutOuts;
pub use paper::Printing;

use crate::base::error::{Result, bail};
use crate::base::words::number_in_words;
use crate::output::draw::font::Line;
use crate::output::draw::{Label, Picture, Scene, pdf, png, svg};

/// The formats in which every kind of board is drawn.
pub const DRAWINGS: [&str; 3] = ["svg", "png", "pdf"];
/// A count may list 100,000 boards, and no viewer would open them all.
const MOST_DRAWN: usize = 2000;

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
    let mut remarks = Vec::from_iter((pictures.len() > MOST_DRAWN).then(|| {
        let [most, all] = [MOST_DRAWN, pictures.len()].map(|number| number_in_words(&number));
        format!("only the first {most} of {all} boards are drawn; a .txt file holds them all")
    }));
    let pictures = &pictures[..pictures.len().min(MOST_DRAWN)];
    let cut_outs = match (printing.cut_outs, pictures) {
        (None, [(picture, _)]) if suffix == "pdf" => picture.cut_outs(),
        (None | Some(CutOuts::Without), _) => Vec::new(),
        (Some(_), _) => pictures[0].0.cut_outs(),
    };
    let is_bare = printing.cut_outs == Some(CutOuts::Only) && !cut_outs.is_empty();
    if cut_outs.is_empty() && printing.cut_outs.is_some_and(|wanted| wanted != CutOuts::Without) {
        remarks.push("there are no tiles to cut out: only a filled domino board has them".into());
    }
    if suffix == "pdf" {
        let pages = pages::of(pictures, cut_outs, is_bare, printing, &mut remarks);
        remarks.extend(missing_letters(&pages));
        return Ok(Printed { bytes: pdf::write(&pages, pictures[0].1.title.as_deref())?, remarks });
    }
    let title = shared_title(pictures);
    let drawn = pictures.iter().filter(|_| !is_bare).map(|picture @ (_, label)| {
        let caption = if title.is_some() { label.caption.clone() } else { label.line() };
        scene_beside(picture, pictures[0].0).titled(caption.as_deref())
    });
    let tiles = (!cut_outs.is_empty()).then(|| pages::block(cut_outs, pictures[0].0.lattice()));
    let scene = Scene::contact_sheet(drawn.chain(tiles).collect(), title);
    let unit = printing.cell_size.map(|size| size / pictures[0].0.cell());
    if suffix == "svg" {
        return Ok(Printed { bytes: svg::write(&scene, unit).into_bytes(), remarks });
    }
    remarks.extend(missing_letters(std::slice::from_ref(&scene)));
    Ok(Printed { bytes: png::write(&scene, unit)?, remarks })
}

/// A picture's scene, with cells as wide as the first picture's if that is of another lattice.
fn scene_beside((picture, label): &Labelled, first: &dyn Picture) -> Scene {
    let scene = picture.scene(label.legend);
    match picture.lattice() == first.lattice() {
        true => scene,
        false => scene.scaled(first.cell() / picture.cell()),
    }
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
        format!("the built-in fonts lack {missing}, so boxes stand in; an .svg file keeps them")
    })
}
