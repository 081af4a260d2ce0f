//! Pictures, pages and books. `.ci/outside-reader` opens the PDFs with other people's readers.

use std::fs;

use crate::support::Desk;

#[test]
fn every_kind_of_board_is_drawn_in_every_format() {
    let desk = Desk::new();
    desk.proved("run heptalion", "found");
    for (file, kind) in [
        ("instances/boards/heptalion.txt", Some("board")),
        ("instances/boards/diamond.txt", Some("board")),
        ("instances/dominoes/seventeen.txt", Some("domino")),
        ("instances/nonograms/boat.xml", Some("nonogram")),
        ("instances/slide/klotski.txt", Some("slide")),
        ("instances/tilt/first.txt", Some("tilt")),
        ("instances/hoki/game.txt", Some("hoki")),
        ("answer.gpc", None),
    ] {
        let fields = &desk.run(&format!("render {file} -o it.svg --json")).exits(0).json()[0];
        assert_eq!(fields["kind"].as_str(), kind);
        assert!(
            roxmltree::Document::parse(&desk.read("it.svg")).unwrap().descendants().count() > 20
        );

        desk.run(&format!("render {file} -o it.png")).exits(0);
        let picture = image::open(desk.path("it.png")).unwrap().into_luma8();
        let dark = picture.pixels().filter(|pixel| pixel.0[0] < 200).count();
        assert!(dark * 100 > picture.len() && dark < picture.len(), "{file}");

        desk.run(&format!("render {file} -o it.pdf")).exits(0);
        desk.run(&format!("render {file} -o again.pdf")).exits(0);
        let [first, second] = ["it.pdf", "again.pdf"].map(|x| fs::read(desk.path(x)).unwrap());
        assert!(first.starts_with(b"%PDF-") && first == second, "{file}");
    }
}

#[test]
fn an_svg_needs_no_font_and_keeps_its_title_as_text() {
    let desk = Desk::new().with("b.txt", "01\n11\n");
    desk.run("render b.txt --title <b>&Ω --cell-size 20 -o b.svg").exits(0);
    let text = desk.read("b.svg");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let texts: Vec<_> = svg.descendants().filter(|node| node.has_tag_name("text")).collect();
    assert_eq!(texts[0].text(), Some("<b>&Ω"));
    for text in texts {
        assert_eq!(text.attribute("opacity"), Some("0"));
        assert!(text.prev_sibling().unwrap().has_tag_name("use"));
    }
    // Two cells and the margins, of 40 and 16 units each.
    assert_eq!(svg.root_element().attribute("width"), Some("56.00mm"));
    desk.run("render b.txt --title 漢 -o b.png").exits(0).complains("the fonts lack 漢");
}

#[test]
fn a_board_keeps_its_credit_and_its_names_when_it_is_written_again() {
    let desk = Desk::new();
    desk.run("render instances/boards/heptalion.txt -o copy.csv").exits(0);
    assert!(desk.read("copy.csv").contains("Néstor Romeral Andrés"));
    desk.run("render instances/boards/garden.csv -o garden.txt").exits(0);
    let [old, new] = ["instances/boards/garden.csv", "garden.txt"]
        .map(|file| desk.run(&format!("render {file} --json")).json().remove(0));
    for field in ["board", "legend", "title"] {
        assert!(!old[field].is_null() && old[field] == new[field], "{old} {new}");
    }
}

#[test]
fn a_rejected_certificate_is_not_drawn() {
    let desk = Desk::new();
    desk.proved("shape find --cells 4 --pairs 4", "found");
    desk.forge_claim(|claim| claim["problem"]["shape"]["find"]["pairs"] = 3.into());
    desk.refuses("render forged.gpc -o it.svg", "the certificate is rejected");
    assert!(!desk.path("it.svg").exists());
}

#[test]
fn a_book_leaves_out_what_is_not_proved_and_says_so() {
    let desk = Desk::new();
    let files = "instances/dominoes/two-ways.txt instances/dominoes/seventeen.txt \
        instances/nonograms/lighthouse.non instances/slide/klotski.txt instances/tilt/first.txt";
    let lines = desk.run(&format!("book {files} --json --cert proofs -o b.pdf")).exits(1).json();
    let printed: Vec<_> = lines.iter().map(|line| line["printed"] == true).collect();
    assert_eq!(printed, [false, true, true, true, true]);
    assert_eq!(desk.run("verify proofs --json").exits(0).json().len(), 5);
    assert!(fs::read(desk.path("b.pdf")).unwrap().starts_with(b"%PDF-"));
    desk.run("book instances/dominoes/two-ways.txt -o none.pdf")
        .exits(1)
        .complains("was not written");
}

#[test]
fn print_options_that_cannot_be_met_are_refused_before_the_search() {
    let desk = Desk::new();
    desk.refuses("book instances/dominoes", "say where to write the book");
    desk.refuses("book instances/dominoes -o b.svg", "must end in one of .pdf");
    desk.refuses("book instances/hoki/game.txt -o b.pdf", "a book takes domino puzzles");
    desk.refuses("run heptalion --paper letter -o b.txt", "need -o with a .pdf, .svg or .png");
    desk.refuses("run heptalion --cell-size 500 -o b.pdf", "give millimetres, from 2 to 60");
}

const ROSE: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2" onload="alert(1)">
    <rect width="2" height="2" fill="#ff00fe"/></svg>"##;

fn pixels(desk: &Desk, words: &str) -> Vec<[u8; 3]> {
    desk.run(&format!("{words} -o it.png")).exits(0);
    image::open(desk.path("it.png")).unwrap().into_rgb8().pixels().map(|it| it.0).collect()
}

#[test]
fn art_is_named_by_a_board_a_model_or_a_flag() {
    let model = "problem = 'layout find'\nboard = 'bare.txt'\nsymbols = 1\ntimes = 1\n\
        [art]\n0 = 'rose.svg'";
    let desk = Desk::new()
        .with("game/rose.svg", ROSE)
        .with("game/b.txt", "// art: 0 = rose.svg\n01\n")
        .with("game/m.toml", model)
        .with("game/bare.txt", "##")
        .with("plain.txt", "01");
    image::RgbImage::from_pixel(4, 4, [255, 0, 254].into()).save(desk.path("rose.png")).unwrap();
    for (words, has_art) in [
        ("render game/b.txt", true),
        ("run game/m.toml", true),
        ("render plain.txt --art 1=rose.png", true),
        ("render plain.txt", false),
    ] {
        assert_eq!(pixels(&desk, words).contains(&[255, 0, 254]), has_art, "{words}");
    }
    desk.run("render game/b.txt -o b.svg").exits(0);
    assert!(desk.read("b.svg").contains("<image") && !desk.read("b.svg").contains("alert"));
    desk.run("render plain.txt --art 7=rose.png -o b.pdf").exits(0).complains("7");
    desk.refuses("render plain.txt --art 0=lost.svg -o b.pdf", "lost.svg: cannot read it");
}

#[test]
fn black_and_white_has_no_colour() {
    let desk = Desk::new();
    for file in ["boards/heptalion.txt", "slide/klotski.txt", "dominoes/seventeen.txt"] {
        for (theme, has_colour) in [("colour", true), ("black-and-white", false)] {
            let pixels = pixels(&desk, &format!("render instances/{file} --theme {theme}"));
            assert_eq!(pixels.iter().any(|[r, g, b]| r != g || g != b), has_colour, "{file}");
        }
    }
}

#[test]
fn a_board_with_one_cover_is_printed_without_it() {
    let desk = Desk::new();
    let design = "layout design --symbols 3 --times 2 --cover unique --seed 1";
    desk.run(&format!("{design} -o board.txt")).exits(0);
    let outlines = |words: &str| {
        desk.run(&format!("{words} -o it.svg")).exits(0);
        desk.read("it.svg").matches("<rect").count()
    };
    assert_eq!(outlines(design), outlines("render board.txt"));
    assert!(outlines(&format!("{design} --solutions")) != outlines(design));
}

#[test]
fn a_font_that_is_none_is_refused_before_the_search() {
    let desk = Desk::new().with("f.ttf", "letters");
    desk.refuses("run heptalion --font f.ttf -o b.pdf", "f.ttf: this is no font");
}
