//! Boards on pages: one at its true size, many as a contact sheet, and tiles to cut out.

use gridproof_check::grid::Lattice;
use itertools::Itertools;

use super::paper::{MM, Sheet};
use super::{Labelled, Printing, shared_title};
use crate::base::error::{Result, bail};
use crate::base::words::counted;
use crate::output::draw::font::shortened;
use crate::output::draw::{Footer, GREY, INK, PAPER, Point, Scene, Shape, cells};

/// Unless a size is chosen, cells stay within these, in millimetres.
const LARGEST_CELL: f64 = 25.0;
const SMALLEST_CELL: f64 = 3.0;
const CAPTION: f64 = 18.0;
const GUTTER: f64 = 16.0;
/// A footer beside a board needs this width.
const NARROWEST_COLUMN: f64 = 70.0;

pub struct Boards<'a> {
    pub pictures: &'a [Labelled<'a>],
    pub drawn: Vec<(Scene, Footer)>,
    pub cut_outs: Vec<Scene>,
    /// The boards are left out, and only the tiles are kept.
    pub is_bare: bool,
}

pub fn of(boards: Boards, printing: &Printing, remarks: &mut Vec<String>) -> Result<Vec<Scene>> {
    let Boards { pictures, drawn, cut_outs, is_bare } = boards;
    let (sheet, chosen, cell) = (printing.sheet(), printing.flags.cell_size, pictures[0].0.cell());
    // A tile has to fit the sheet, and a cell has to fit it either way round.
    let lowest = sheet.room().1.min(sheet.turned().room().1);
    let most = (sheet.room().0.min(1.7 * lowest) / MM).floor() / 2.0;
    if let Some(size) = chosen.filter(|&size| size > most) {
        bail!("cells of {size} mm are too large for this paper, which takes up to {most} mm");
    }
    let most = most.min(LARGEST_CELL);
    // The size of a cell at which a scene fills its room, rounded down to half a millimetre.
    let fitting = |fit: f64| (2.0 * fit * cell / MM).floor() / 2.0;
    let largest = Scene::blank(drawn.iter().fold((0.0, 0.0), |most: Point, (scene, _)| {
        (most.0.max(scene.size.0), most.1.max(scene.size.1))
    }));
    let footer_heights = (0..=12).map(|across| {
        let width = room_in_slot(sheet, across.max(1), 1).0.max(1.0);
        drawn.iter().map(|(_, footer)| footer.scene(width).size.1).fold(0.0, f64::max)
    });
    let footer_heights = footer_heights.collect_vec();
    let crowded = |(across, down): (usize, usize)| {
        let (width, height) = room_in_slot(sheet, across, down);
        fitting(largest.fit((width, height - footer_heights[across])))
    };
    let grids = (1..=12).cartesian_product(1..=16);
    let grid =
        grids.filter(|&grid| crowded(grid) >= chosen.unwrap_or(SMALLEST_CELL)).max_by(|&a, &b| {
            let held = |(across, down): (usize, usize)| drawn.len().min(across * down);
            held(a).cmp(&held(b)).then(crowded(a).total_cmp(&crowded(b))).then(b.cmp(&a))
        });

    let (mut pages, mut size) = (Vec::new(), most);
    if let Some(grid) = grid.filter(|_| drawn.len() > 1) {
        size = chosen.unwrap_or(crowded(grid).min(most));
        let scaled =
            drawn.into_iter().map(|(scene, footer)| (scene.scaled(size * MM / cell), footer));
        pages = contact_sheets(pictures, scaled, sheet, grid);
    } else {
        for ((scene, footer), (picture, label)) in drawn.into_iter().zip(pictures) {
            let largest = |footer: &Footer| {
                let [upright, turned] = [sheet, sheet.turned()].map(|sheet| {
                    let (width, height) = sheet.room();
                    fitting(scene.fit((width, height - footer.scene(width).size.1)))
                });
                upright.max(turned)
            };
            // A long legend gets a page before the board shrinks by half for it.
            let (shared, alone) = (largest(&footer), largest(&Footer::default()));
            let best = if shared < alone.min(most) / 2.0 { alone } else { shared };
            size = chosen.unwrap_or(best.clamp(SMALLEST_CELL, most));
            let (heading, scene) =
                (label.line().unwrap_or_default(), scene.scaled(size * MM / cell));
            let parts = with_footer(scene, &footer, (picture.lattice(), size), sheet, &heading);
            remarks.extend((parts.len() > 1 && !is_bare).then(|| {
                let advice = format!("; with cells of {best} mm it fits one");
                let advice = if best >= 2.0 && best == shared { advice.as_str() } else { "" };
                format!("with cells of {size} mm a board takes {} sheets{advice}", parts.len())
            }));
            pages.extend(parts);
        }
    }
    pages.retain(|_| !is_bare);
    let cut_outs = cut_outs.into_iter().map(|tile| tile.scaled(size * MM / cell)).collect_vec();
    pages.extend(tile_sheets(cut_outs, pictures[0].0.lattice(), sheet, size));
    Ok(pages)
}

/// Each scene is centred under its caption.
fn contact_sheets(
    pictures: &[Labelled],
    drawn: impl Iterator<Item = (Scene, Footer)>,
    sheet: Sheet,
    (across, down): (usize, usize),
) -> Vec<Scene> {
    let (title, room) = (shared_title(pictures), room_in_slot(sheet, across, down));
    let mut bodies = vec![Scene::default(); pictures.len().div_ceil(across * down)];
    for (at, ((scene, footer), (_, label))) in drawn.zip(pictures).enumerate() {
        let caption = if title.is_some() { label.caption.clone() } else { label.line() };
        let caption = shortened(&caption.unwrap_or(format!("No. {}", at + 1)), 9.0, room.0);
        let left = (room.0 + GUTTER) * (at % across) as f64;
        let top = (room.1 + CAPTION + GUTTER) * (at / across % down) as f64;
        let body = &mut bodies[at / (across * down)];
        body.centre((left + room.0 / 2.0, top + 6.0), 9.0, &caption, INK);
        body.place(stacked([scene, footer.scene(room.0)], room.0), (left, top + CAPTION));
    }
    let (all, heading) = (bodies.len(), title.unwrap_or_default());
    let page = |(body, number): (Scene, usize)| {
        let foot = format!("{}, page {number} of {all}", counted(pictures.len(), "picture"));
        sheet.page(heading, body, &foot)
    };
    bodies.into_iter().zip(1..).map(page).collect()
}

/// One below the other, each in the middle of the width.
pub fn stacked(scenes: impl IntoIterator<Item = Scene>, width: f64) -> Scene {
    let mut all = Scene::blank((width, 0.0));
    for scene in scenes {
        let corner = ((width - scene.size.0) / 2.0, all.size.1);
        all.place(scene, corner);
    }
    all
}

/// One page, with the footer below the board or beside it. Failing that, the footer gets a page.
fn with_footer(
    scene: Scene,
    footer: &Footer,
    (lattice, cell_size): (Lattice, f64),
    upright: Sheet,
    heading: &str,
) -> Vec<Scene> {
    let note = scale_note(lattice, cell_size);
    for sheet in [upright, upright.turned()].into_iter().filter(|it| fits(&scene, it.room())) {
        let (room, below) = (sheet.room(), footer.scene(sheet.room().0));
        if fits(&scene, (room.0, room.1 - below.size.1)) {
            return vec![sheet.page(heading, stacked([scene, below], room.0), &note)];
        }
        let column = room.0 - scene.size.0 - GUTTER;
        let beside = footer.scene(column.max(NARROWEST_COLUMN));
        if fits(&beside, (column, room.1)) {
            let (left, mut body) = (scene.size.0 + GUTTER, scene);
            body.place(beside, (left, 0.0));
            return vec![sheet.page(heading, body, &note)];
        }
    }
    let (mut pages, apart) =
        (true_to_size(scene, lattice, upright, cell_size, heading), footer.scene(upright.room().0));
    pages.extend((!apart.items.is_empty()).then(|| {
        let scale = apart.fit(upright.room()).min(1.0);
        upright.page(heading, apart.scaled(scale), "")
    }));
    pages
}

fn fits(scene: &Scene, room: Point) -> bool {
    scene.size.0 <= room.0 + 1e-6 && scene.size.1 <= room.1 + 1e-6
}

fn scale_note(lattice: Lattice, cell_size: f64) -> String {
    let size = match lattice {
        Lattice::Hex => format!("Hexagons of {cell_size} mm from flat to flat"),
        Lattice::Triangle => format!("Triangles with sides of {cell_size} mm"),
        _ => format!("Cells of {cell_size} mm"),
    };
    format!("{size}. Print at 100%, without fitting to the page.")
}

/// One page if the scene fits either way round, or else parts to be joined.
fn true_to_size(
    scene: Scene,
    lattice: Lattice,
    upright: Sheet,
    cell_size: f64,
    heading: &str,
) -> Vec<Scene> {
    let cell = cell_size * MM;
    let part = |sheet: Sheet| match sheet.room() {
        room if fits(&scene, room) => scene.size,
        // Parts end between squares. Other cells have no straight lines both ways.
        (width, height) => ((width / cell).floor() * cell, (height / cell).floor() * cell),
    };
    let needed = |sheet| {
        let parts = |whole: f64, part: f64| (whole / part - 1e-9).ceil() as usize;
        (parts(scene.size.0, part(sheet).0), parts(scene.size.1, part(sheet).1))
    };
    let all = |sheet| needed(sheet).0 * needed(sheet).1;
    let sheet = if all(upright.turned()) < all(upright) { upright.turned() } else { upright };
    let ((across, down), (width, height)) = (needed(sheet), part(sheet));
    if across * down == 1 {
        let body = stacked([scene], sheet.room().0);
        return vec![sheet.page(heading, body, &scale_note(lattice, cell_size))];
    }
    let mut parts = vec![Scene::default(); across * down];
    for item in &scene.items {
        let [first, last] = item.shape.bounds();
        let span = |from: f64, to: f64, part: f64, parts: usize| {
            ((from - 2.0) / part) as usize..=(((to + 2.0) / part) as usize).min(parts - 1)
        };
        let rows = span(first.1, last.1, height, down);
        for (row, column) in rows.cartesian_product(span(first.0, last.0, width, across)) {
            parts[row * across + column].items.push(item.clone());
        }
    }
    let pages = parts.into_iter().enumerate().map(|(at, part)| {
        let (row, column, mut body) = (at / across, at % across, Scene::default());
        body.place(part, (-width * column as f64, -height * row as f64));
        // What reaches over the edges is covered up.
        let far = sheet.0.0 + sheet.0.1;
        for (left, top) in [(-far, -far), (width, -far), (-far, height), (0.0, -far)] {
            let size = if left == 0.0 || top > 0.0 { (2.0 * far, far) } else { (far, 2.0 * far) };
            body.fill(Shape::Rectangle((left, top), size, 0.0), PAPER);
        }
        body.outline(Shape::Rectangle((0.0, 0.0), (width, height), 0.0), GREY, 0.3);
        let place = format!("Row {} of {down}, column {} of {across}.", row + 1, column + 1);
        sheet.page(heading, body, &format!("{place} {}", scale_note(lattice, cell_size)))
    });
    pages.collect()
}

/// The room for a picture when a page has so many across and down.
fn room_in_slot(sheet: Sheet, across: usize, down: usize) -> Point {
    let share = |whole: f64, parts: usize| (whole + GUTTER) / parts as f64 - GUTTER;
    (share(sheet.room().0, across), share(sheet.room().1, down) - CAPTION)
}

/// The steps from a tile to the next in its row and to the row below, at the tile's scale.
fn steps_between(tile: &Scene, lattice: Lattice) -> [Point; 2] {
    let scale = tile.size.0 / cells::extent(lattice, cells::domino(lattice)).1.0;
    cells::domino_steps(lattice).map(|(x, y)| (scale * x, scale * y))
}

/// Tiles lie edge to edge, so that each cut serves two, and is straight if the lattice allows.
fn packed(tiles: impl Iterator<Item = Scene>, lattice: Lattice, across: usize) -> Scene {
    let mut block = Scene::default();
    for (at, tile) in tiles.enumerate() {
        let [(wide, _), (stagger, high)] = steps_between(&tile, lattice);
        let (row, column) = (at / across, at % across);
        block.place(tile, (wide * column as f64 + stagger * (row % 2) as f64, high * row as f64));
    }
    block
}

/// The tiles in a block that is about as wide as it is high.
pub fn block(tiles: Vec<Scene>, lattice: Lattice) -> Scene {
    let [(wide, _), (_, high)] = cells::domino_steps(lattice);
    let across = (tiles.len() as f64 * high / wide).sqrt().ceil() as usize;
    packed(tiles.into_iter(), lattice, across)
}

fn tile_sheets(tiles: Vec<Scene>, lattice: Lattice, sheet: Sheet, cell_size: f64) -> Vec<Scene> {
    let Some(first) = tiles.first() else { return Vec::new() };
    let ([(wide, _), (stagger, high)], room) = (steps_between(first, lattice), sheet.room());
    let spare = [(room.0 - first.size.0 - stagger) / wide, (room.1 - first.size.1) / high];
    let [across, down] = spare.map(|more| 1 + more as usize);
    let heading = format!("{} to cut out", counted(tiles.len(), "tile"));
    let on_pages = tiles.into_iter().chunks(across * down);
    let note = scale_note(lattice, cell_size);
    let page = |tiles| sheet.page(&heading, packed(tiles, lattice, across), &note);
    on_pages.into_iter().map(page).collect()
}
