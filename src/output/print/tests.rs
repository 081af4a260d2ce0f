use gridproof_check::grid::{Board, Lattice, Size};
use itertools::Itertools;

use super::paper::Sheet;
use super::*;
use crate::io::origin::Origin;
use crate::output::draw::{Figure, PlaceCounts, Shape};

fn pages_of(boards: &[Board], flags: &PrintFlags) -> (Vec<Scene>, Vec<String>) {
    pages_from(boards, &Origin::default(), flags)
}

fn pages_from(boards: &[Board], origin: &Origin, flags: &PrintFlags) -> (Vec<Scene>, Vec<String>) {
    let place_counts = |board: &Board| Some(PlaceCounts { symbols: board.symbols(), wanted: 1 });
    let figures = boards
        .iter()
        .map(|board| Figure { place_counts: place_counts(board), ..Figure::of(board) })
        .collect_vec();
    let printing = Printing { flags: flags.clone(), ..Printing::default() };
    let (look, label) =
        (printing.look(origin).unwrap(), || Label { title: None, caption: None, origin });
    let pictures = figures.iter().map(|figure| (figure as &dyn Picture, label())).collect_vec();
    let cut_outs = if boards.len() == 1 { figures[0].cut_outs(&look) } else { Vec::new() };
    let drawn = figures.iter().map(|figure| drawn_beside(figure, &look, &figures[0])).collect();
    let (boards, mut remarks) =
        (pages::Boards { pictures: &pictures, drawn, cut_outs, is_bare: false }, Vec::new());
    (pages::of(boards, &printing, &mut remarks).unwrap(), remarks)
}

#[test]
fn paper_is_read_as_people_write_it() {
    for text in
        ["6x9in", "6 x 9 in", "6×9 inches", "6\" x 9\"", "152.4x228.6mm", "15,24 X 22,86 cm"]
    {
        let Sheet((width, height)) = text.parse().unwrap();
        assert!((width - 432.0).hypot(height - 648.0) < 1e-6, "{text}");
    }
    for (text, cause) in
        [("6x9", "say whether"), ("6x9mm", "from 80"), ("nanxinfin", "give a3"), ("a9", "give a3")]
    {
        assert!(text.parse::<Sheet>().unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn a_legend_keeps_its_size_and_shares_the_sheet_wherever_there_is_room() {
    let origin =
        Origin { legend: [('0', "Rose".into()), ('1', "Oak".into())].into(), ..Origin::default() };
    let board = |height, width| Board::filled(Size { height, width }, '0');
    // Below a small board, beside a tall one, and apart from one that fills the sheet.
    for (board, cell, sheets) in [
        (board(3, 3), 5.0, 1),
        (board(3, 3), 50.0, 1),
        (board(16, 9), 16.0, 1),
        (board(16, 11), 16.0, 2),
    ] {
        let flags = PrintFlags { cell_size: Some(cell), ..PrintFlags::default() };
        let (pages, _) = pages_from(std::slice::from_ref(&board), &origin, &flags);
        let is_name = |it: &Shape| matches!(it, Shape::Text(_, 9.0, name) if name == "Oak");
        let with_legend =
            pages.iter().position(|page| page.items.iter().any(|it| is_name(&it.shape)));
        assert_eq!((with_legend, pages.len()), (Some(sheets - 1), sheets + 1), "{cell}");
        assert!(circles(&pages[0]).len() >= board.size().area());
    }
}

#[test]
fn a_legend_that_fills_a_page_does_not_shrink_the_board() {
    let legend =
        ('0'..='z').map(|symbol| (symbol, format!("{symbol} with a very long name indeed")));
    let board = Board::of(
        &('0'..='9').chain('a'..='z').chunks(6).into_iter().map(String::from_iter).join("/"),
    );
    let origin = Origin { legend: legend.collect(), ..Origin::default() };
    let flags = PrintFlags { paper: "a6".parse().ok(), ..PrintFlags::default() };
    let (pages, _) = pages_from(&[board], &origin, &flags);
    assert!(pages[0].texts().any(|text| text.starts_with("Cells of 13.5 mm")));
}

/// The corners of the glyphs of symbol 0, which are the only circles.
fn circles(page: &Scene) -> Vec<(f64, f64)> {
    let circles = page.items.iter().filter(|item| matches!(item.shape, Shape::Circle(..)));
    circles.map(|item| item.shape.bounds()[0]).collect()
}

#[test]
fn the_board_and_its_tiles_have_the_chosen_cell_size_on_each_paper() {
    for (paper, width) in [("a4", 210.0), ("Letter", 215.9), ("6x9in", 152.4)] {
        let printing = PrintFlags {
            paper: paper.parse().ok(),
            cell_size: Some(17.5),
            ..PrintFlags::default()
        };
        let (pages, remarks) = pages_of(&[Board::of("00/11")], &printing);
        assert_eq!((pages.len(), remarks.len()), (2, 0));
        for page in &pages {
            let circles = circles(page);
            assert!((page.size.0 / MM - width).abs() < 1e-6);
            assert!(((circles[1].0 - circles[0].0) / MM - 17.5).abs() < 1e-6);
        }
        assert!(pages[1].texts().contains(&"3 tiles to cut out"));
    }
}

#[test]
fn cut_out_tiles_fit_the_printed_board_and_lie_edge_to_edge_on_every_lattice() {
    let near = |a: f64, b: f64| (a - b).abs() < 1e-6;
    let apart = |a: (f64, f64), b: (f64, f64)| (a.0 - b.0).hypot(a.1 - b.1) / MM;
    let root = 3f64.sqrt();
    // The board, how far apart neighbours are, a cell's side, and the corners of a domino.
    for (board, step, side, corners) in [
        ("hex:0.0.1.2.3.4.5.6.7.8", 20.0, 20.0 / root, 10),
        ("triangle:0012345678", 20.0 / root, 20.0, 4),
    ] {
        let printing = PrintFlags { cell_size: Some(20.0), ..PrintFlags::default() };
        let (pages, _) = pages_of(&[Board::of(board)], &printing);
        for page in &pages[..2] {
            assert!(near(apart(circles(page)[0], circles(page)[1]), step), "{board}");
        }
        let mut tiles = 0;
        for page in &pages[1..] {
            let cuts = page.items.iter().filter_map(|item| match (&item.shape, item.fill) {
                (Shape::Polygon(points), None) => Some(points),
                _ => None,
            });
            let cuts = cuts.collect_vec();
            tiles += cuts.len();
            for (at, cut) in cuts.iter().enumerate() {
                assert_eq!(cut.len(), corners);
                assert!(
                    cut.iter().circular_tuple_windows().all(|(a, b)| near(apart(*a, *b), side))
                );
                let is_inside = |x: f64, whole: f64| x.min(whole - x) > 11.9 * MM;
                assert!(
                    cut.iter().all(|x| is_inside(x.0, page.size.0) && is_inside(x.1, page.size.1))
                );
                let shares_a_side = |other: &&Vec<_>| {
                    let is_shared = |a: &&_| other.iter().any(|b| near(apart(**a, *b), 0.0));
                    (2..corners).contains(&cut.iter().filter(is_shared).count())
                };
                assert!(at == 0 || cuts[..at].iter().any(shares_a_side), "{board}: tile {at}");
            }
        }
        assert_eq!(tiles, 45);
    }
}

#[test]
fn boards_of_several_lattices_get_cells_of_the_same_width() {
    let boards = ["00", "hex:0.0", "triangle:0.0"].map(Board::of);
    assert_eq!(boards.each_ref().map(Board::lattice), Lattice::ALL);
    let (pages, _) =
        pages_of(&boards, &PrintFlags { cell_size: Some(10.0), ..PrintFlags::default() });
    let steps = circles(&pages[0]).into_iter().tuples().map(|(a, b)| ((b.0 - a.0) / MM).round());
    assert_eq!(steps.collect_vec(), [10.0; 3]);
}

#[test]
fn every_board_stays_on_its_page_and_none_is_dropped() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..30 {
        let size =
            |rng: &mut fastrand::Rng| Size { height: rng.usize(1..20), width: rng.usize(1..20) };
        let boards =
            (0..rng.usize(2..40)).map(|_| Board::filled(size(&mut rng), '0')).collect_vec();
        let (pages, _) = pages_of(&boards, &PrintFlags::default());
        let cells: usize = boards.iter().map(|board| board.size().area()).sum();
        assert_eq!(pages.iter().map(|page| circles(page).len()).sum::<usize>(), cells);
        for (page, item) in
            pages.iter().flat_map(|page| page.items.iter().map(move |item| (page, item)))
        {
            let [first, last] = item.shape.bounds();
            assert!(first.0.min(first.1) > 10.0 * MM, "{item:?}");
            assert!((page.size.0 - last.0).min(page.size.1 - last.1) > 10.0 * MM, "{item:?}");
        }
    }
}

#[test]
fn a_board_too_large_for_the_paper_comes_in_parts_with_each_cell_once() {
    let printing = PrintFlags { cell_size: Some(30.0), ..PrintFlags::default() };
    let (pages, remarks) =
        pages_of(&[Board::filled(Size { height: 11, width: 11 }, '0')], &printing);
    assert_eq!(
        remarks,
        ["with cells of 30 mm a board takes 4 sheets; with cells of 16.5 mm it fits one"]
    );
    assert_eq!(pages[..4].iter().map(|page| circles(page).len()).sum::<usize>(), 121);
}

#[test]
fn folded_sheets_have_the_pages_in_the_order_of_a_booklet() {
    let pages = (1..=6).map(|number| {
        let mut page = Scene::blank((100.0, 100.0));
        page.write((0.0, 10.0), 10.0, &number.to_string());
        page
    });
    let sides = crate::output::book::folded(pages.collect());
    let order = sides.iter().map(|side| side.texts().join(" ")).collect_vec();
    assert_eq!(order, ["1", "2", "6 3", "4 5"]);
    assert!(sides[0].items[0].shape.bounds()[0].0 >= 100.0, "the cover is on the right");
}
