//! The checker for answers about shapes.

use std::collections::BTreeMap;

use super::arguments::argument;
use super::encode::{Images, encode};
use super::frame::{frame_noun, frames};
use super::own_rules::{OnFrame, OwnRules};
use super::tray::columns_per_cell;
use super::variables::{Cut, SquareVariables};
use super::{Answer, CutProof, Listing, MovedCells, NoFewer, NoMore, Problem, Repair, ShapeRules};
use crate::grid::{Board, Size};
use crate::model::Model;
use crate::proof::{Checker, Rejection, check_distinct, reject, require};
use crate::rules::{Host, Objective};
use crate::verdict::{Proved, Verdict};
use crate::words::counted;

pub(crate) fn verify(
    problem: &Problem,
    answer: &Answer,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    match (problem, answer) {
        (Problem::Find(rules), Answer::Shapes(listing)) => {
            check_list(rules, listing, false, checker)
        }
        (Problem::Count(rules), Answer::Shapes(listing)) => {
            check_list(rules, listing, true, checker)
        }
        (Problem::MaxPairs(rules), Answer::Best { shape, no_better }) => {
            check_best(rules, shape, no_better.as_ref(), checker)
        }
        (Problem::Repair(repair), Answer::Moved { moves, no_fewer }) => {
            check_repair(repair, moves, no_fewer.as_ref(), checker)
        }
        (Problem::Optimize { shape: rules, objective }, Answer::Best { shape, no_better }) => {
            check_optimum(rules, objective, shape, no_better.as_ref(), checker)
        }
        // Where there is no shape, there is no best one.
        (
            Problem::MaxPairs(rules) | Problem::Optimize { shape: rules, .. },
            Answer::Shapes(none),
        ) if none.shapes.is_empty() => check_list(rules, none, false, checker),
        (Problem::Repair(repair), Answer::Shapes(none)) if none.shapes.is_empty() => {
            check_list(&repair.rules(), none, false, checker)
        }
        (Problem::Count(_), Answer::Tree(tree)) => {
            tree.agrees_with(super::counting::count(problem, &tree.plan, checker)?)
        }
        _ => reject!("the answer is to another kind of question"),
    }
}

fn check_list(
    rules: &ShapeRules,
    listing: &Listing,
    counting: bool,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    let no_more = check_listing(rules, listing, checker)?;
    let is_exact = no_more.is_some() && !listing.shapes.is_empty();
    let which = rules.in_words() + if is_exact { ", up to turning and mirroring" } else { "" };
    Proved::of_list(listing.shapes.len(), ("shape", &which), counting, no_more)
}

/// Returns the reason why there are no more shapes, if the listing says so.
pub fn check_listing(
    rules: &ShapeRules,
    listing: &Listing,
    checker: &mut Checker,
) -> Result<Option<String>, Rejection> {
    rules.within_limits().map_err(Rejection::Wrong)?;
    let own = rules.own_rules()?;
    check_distinct("shape", &listing.shapes, checker, |shape, name, checker| {
        check_shape(rules, own.as_ref(), shape, name, checker)?;
        Ok(shape.canonical())
    })?;
    match &listing.no_more {
        Some(no_more) => Ok(Some(check_no_more(rules, &listing.shapes, no_more, checker)?)),
        None => Ok(None),
    }
}

fn check_shape(
    rules: &ShapeRules,
    own: Option<&OwnRules>,
    shape: &Board,
    name: &str,
    checker: &mut Checker,
) -> Result<(), Rejection> {
    let fault = match (rules.plain_fault(shape), own) {
        (None, Some(own)) => own.fault(shape, &checker.limits)?,
        (fault, _) => fault,
    };
    match fault {
        Some(fault) => reject!("{name} breaks the rules: {fault}"),
        None => Ok(()),
    }
}

/// Any further shape has a good image in one of the frames. That image solves the frame's model,
/// meets every sound cut and lemma, and is no image of a `known` shape. So a refutation for each
/// frame rules it out.
fn check_no_more(
    rules: &ShapeRules,
    known: &[Board],
    no_more: &NoMore,
    checker: &mut Checker,
) -> Result<String, Rejection> {
    let proofs: BTreeMap<_, _> = match no_more {
        NoMore::Argument(given) => {
            require!(
                argument(rules).as_ref() == Some(given),
                "the counting argument does not apply"
            );
            return Ok(given.in_words(rules));
        }
        NoMore::Frames(proofs) => proofs.iter().map(|(frame, proof)| (frame, proof)).collect(),
    };
    // Each shape is held in every position, at four bytes a square.
    let squares: u64 = known.iter().map(largest_image).sum();
    checker.limits.ensure_memory(rules.lattice.turns().len() as u64 * 4 * squares)?;
    let own = rules.own_rules()?;
    let images = Images::of(known).obeying(own.as_ref(), &checker.limits)?;
    let mut boxes = 0;
    for frame in frames(rules) {
        checker.limits.ensure_running()?;
        if frame.is_blocked(rules) {
            continue;
        }
        let Some(proof) = proofs.get(&frame) else {
            reject!("there is no proof for the {} at {}", frame.in_words(), frame.corner);
        };
        let (mut model, variables) = encode(rules, &frame)?;
        model.exclude_all(images.clauses(rules, &frame, &variables), &checker.limits)?;
        check_cut_proof(model, &variables, rules.no_holes, own.as_ref(), proof, checker)?;
        boxes += 1;
    }
    if boxes == 0 && !rules.lattice.is_square() {
        return Ok("Counting leaves no bounding hexagon for a shape to fill.".into());
    }
    Ok(format!(
        "Counting leaves {} for a shape to fill, and a checked proof for each rules out any {}.",
        counted(boxes, frame_noun(rules.lattice)),
        if known.is_empty() { "shape" } else { "other" }
    ))
}

/// The most squares that the rectangle of an image has. A row of hexagons may turn into a diagonal.
fn largest_image(shape: &Board) -> u64 {
    let size = shape.size();
    (if shape.lattice().is_square() { size.area() } else { (size.height + size.width).pow(2) })
        as u64
}

fn check_cut_proof(
    mut model: Model,
    variables: &SquareVariables,
    no_holes: bool,
    own: Option<&OwnRules>,
    CutProof { cuts, lemmas, set_aside, proof }: &CutProof,
    checker: &mut Checker,
) -> Result<(), Rejection> {
    let limits = &checker.limits;
    if let Some(own) = own {
        let OnFrame { instance, has } = own.encode(variables, &mut model, limits)?;
        instance.add_lemmas(&instance.all_rules(), lemmas, &has, &mut model, limits)?;
        for shape in set_aside {
            model.exclude_all([own.set_aside(shape, variables, limits)?], limits)?;
        }
    } else {
        require!(
            lemmas.is_empty() && set_aside.is_empty(),
            "a proof uses rules, and there are none"
        );
    }
    for cut in cuts {
        checker.limits.ensure_running()?;
        let (Cut::Island { wall, .. } | Cut::Hole { wall, .. }) = cut;
        let clauses = variables.clauses(cut, no_holes)?;
        model.ensure_room(clauses.len().saturating_mul(wall.len() + 1), &checker.limits)?;
        model.exclude_all(clauses, &checker.limits)?;
    }
    checker.refute(&model, proof)
}

fn check_best(
    rules: &ShapeRules,
    shape: &Board,
    no_better: Option<&NoMore>,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    require!(rules.pairs.is_none(), "the problem fixes the number of pairs");
    check_listing(rules, &Listing { shapes: vec![shape.clone()], no_more: None }, checker)?;
    let pairs = shape.pairs().count();
    let statement =
        |can| format!("A shape {} can have {}{can}.", rules.in_words(), counted(pairs, "pair"));
    Ok(match no_better {
        Some(proof) => {
            let reason = check_no_more(&rules.with_at_least(pairs + 1), &[], proof, checker)?;
            Proved::new(Verdict::Optimal(pairs), statement(", and no more"), reason)
        }
        None => Proved::new(Verdict::Found, statement(""), "More may be possible."),
    })
}

fn check_optimum(
    rules: &ShapeRules,
    objective: &Objective,
    shape: &Board,
    no_better: Option<&NoMore>,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    check_listing(rules, &Listing { shapes: vec![shape.clone()], no_more: None }, checker)?;
    let own = OwnRules::new(objective.read(&rules.rules, Host::Shape)?)?;
    let Some(value) = own.measure(shape, &checker.limits)? else {
        reject!("the measure has no value on the shape");
    };
    let statement =
        format!("For a shape {}, {} can be {value}", rules.in_words(), objective.in_words());
    let better = if objective.is_least() { "less" } else { "more" };
    let Some(proof) = no_better else {
        let reason = format!("The shape was checked, and {better} may be possible.");
        return Ok(Proved::new(Verdict::Found, statement + ".", reason));
    };
    let beating = rules.obeying(own.beating(value, objective.is_least()));
    let reason = check_no_more(&beating, &[], proof, checker)?;
    Ok(Proved::new(Verdict::optimal(value), format!("{statement}, and no {better}."), reason))
}

fn check_repair(
    repair: &Repair,
    moves: &MovedCells,
    no_fewer: Option<&NoFewer>,
    checker: &mut Checker,
) -> Result<Proved, Rejection> {
    let (rules, cells) = (repair.rules(), repair.after(moves));
    rules.within_limits().map_err(Rejection::Wrong)?;
    require!(
        moves.removed.iter().all(|&cell| repair.shape.has(cell)),
        "a removed cell was never there"
    );
    require!(
        !moves.added.iter().any(|&cell| repair.shape.has(cell)),
        "an added cell was there before"
    );
    // A connected shape spans no more than this. The test keeps far-flung cells from making a
    // huge board.
    let extent = Size::around(cells.iter().copied()).1;
    require!(
        extent.height + extent.width <= rules.cells * columns_per_cell(rules.lattice) + 1,
        "the repaired shape is not connected"
    );
    let (own, repaired) = (rules.own_rules()?, Board::of_cells(rules.lattice, cells));
    check_shape(&rules, own.as_ref(), &repaired, "the repaired shape", checker)?;

    let moved = moves.removed.len();
    let statement = format!(
        "Moving {} of the given {} makes a connected shape with {}{}",
        moved,
        counted(rules.cells, rules.lattice.cell_noun()),
        counted(repair.pairs, "pair"),
        rules.own_rules_in_words()
    );
    let reason = match no_fewer {
        None => return Ok(Proved::new(Verdict::Found, statement + ".", "Fewer moves may do.")),
        Some(_) if moved == 0 => "It needs no repair.".to_owned(),
        Some(NoFewer::Counting { least }) => {
            let (counted, reason) = repair.least_moves();
            require!(counted == *least && counted == moved, "counting allows fewer moves");
            reason
        }
        Some(NoFewer::Refuted(proof)) => {
            let (model, variables) = repair.encode(moved - 1, &checker.limits)?;
            check_cut_proof(model, &variables, false, own.as_ref(), proof, checker)?;
            format!("A checked proof rules out {} or fewer.", counted(moved - 1, "move"))
        }
    };
    Ok(Proved::new(Verdict::Optimal(moved), statement + ", and no fewer will do.", reason))
}
