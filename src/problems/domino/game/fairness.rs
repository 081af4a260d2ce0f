//! How often each seat wins, over random deals.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use fastrand::Rng;
use gridproof_check::grid::{Board, Cell, Tile};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Player, ensure_solvable, player};
use crate::base::error::{Result, bail};
use crate::base::watch::{Stop, Watch};
use crate::base::words::counted;
use crate::engine::question::{Outcome, Question, Reported};
use crate::engine::solvers::Context;
use crate::engine::solvers::threads::in_order;
use crate::output::report::Report;
use crate::problems::domino::puzzle::DominoPuzzle;
use crate::problems::domino::questions::Fairness;

pub const MOST_PLAYERS: usize = 4;
pub const MOST_DEALS: usize = 10_000_000;
/// For each thread.
const TABLE_MEGABYTES: usize = 128;
/// With more open places, a game may take long enough to matter to a time limit.
const QUICK_PLACES: usize = 200;
/// 95% of a normal distribution lies within so many standard deviations.
const SPREAD: f64 = 1.96;

/// How the players choose their moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Policy {
    /// Two players who see to the end of the game
    Perfect,
    /// Each takes the move that closes the most places of the others and the fewest of their own
    Greedy,
    /// Each takes any move
    Random,
}

/// Estimates from random deals. They have no certificate.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct WinRates {
    /// The number of players.
    pub players: usize,
    /// The number of deals that were played to the end.
    pub deals: usize,
    /// How they were played.
    pub policy: Policy,
    /// In the order of play.
    pub seats: Vec<SeatRate>,
    /// How many tiles a game lays.
    pub length: GameLength,
    seed: u64,
    checked: bool,
}

/// How often one seat wins.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct SeatRate {
    /// The number of deals won.
    pub wins: usize,
    /// Their share of all deals, from 0 to 1.
    pub rate: f64,
    /// The 95% confidence interval of the rate.
    pub interval: [f64; 2],
}

/// The number of tiles that are laid in a game.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct GameLength {
    /// On average.
    pub mean: f64,
    /// The fewest in any deal.
    pub shortest: usize,
    /// The most in any deal.
    pub longest: usize,
}

struct PlayedGame {
    winner: usize,
    tiles_laid: usize,
}

impl Question for Fairness {
    type Answer = WinRates;
    const IS_PROVING: bool = false;

    fn answer(&self, _: usize, context: &Context) -> Result<Outcome<WinRates>> {
        self.ensure_within_limits()?;
        let mut games = Vec::new();
        let stop = in_order(
            0..self.deals(),
            context,
            |_, context| self.play(context),
            |game| {
                context.watch.report(|| format!("deal {} of {}", games.len() + 1, self.deals()));
                game.map(|game| games.push(game))
                    .map_or_else(ControlFlow::Break, ControlFlow::Continue)
            },
        );
        Ok(Outcome { answer: (!games.is_empty()).then(|| self.rates(&games, context.seed)), stop })
    }
}

impl Policy {
    /// The wanted policy, or else the usual one for so many players.
    pub(crate) fn for_players(wanted: Option<Policy>, players: usize) -> Result<Policy> {
        match (wanted, players) {
            (Some(Policy::Perfect), 3..) => {
                bail!("perfect play is for two players; choose --policy greedy or random")
            }
            (Some(policy), _) => Ok(policy),
            (None, 2) => Ok(Policy::Perfect),
            (None, _) => Ok(Policy::Greedy),
        }
    }
}

impl Fairness {
    pub(crate) fn ensure_within_limits(&self) -> Result<()> {
        if !(2..=MOST_PLAYERS).contains(&self.players) {
            bail!("a game has at least 2 and at most {MOST_PLAYERS} players");
        } else if !(1..=MOST_DEALS).contains(&self.deals()) {
            bail!("the number of deals is at least 1 and at most {MOST_DEALS}");
        }
        DominoPuzzle::with_full_set(self.board.clone()).within_limits()?;
        match Policy::for_players(self.policy, self.players)? {
            Policy::Perfect => ensure_solvable(&self.board),
            _ => Ok(()),
        }
    }

    fn policy(&self) -> Policy {
        Policy::for_players(self.policy, self.players).unwrap_or(Policy::Greedy)
    }

    fn deals(&self) -> usize {
        self.deals.unwrap_or(if self.policy() == Policy::Perfect { 100 } else { 10_000 })
    }

    fn play(&self, context: &Context) -> Result<PlayedGame, Stop> {
        let (board, watch) = (&self.board, &context.watch);
        watch.ensure_running()?;
        let (mut rng, mut tiles) = (context.rng(), Tile::full_set(&board.symbols()));
        rng.shuffle(&mut tiles);
        let share = tiles.len() / self.players;
        let hands = (0..self.players).map(|seat| &tiles[seat * share..][..share]).collect_vec();
        match (self.policy(), &hands[..]) {
            (Policy::Perfect, &[first, second]) => {
                perfect_game(&mut *player(board, [first, second], TABLE_MEGABYTES, watch))
            }
            (policy, _) => playout(board, &hands, policy, &mut rng, watch),
        }
    }

    fn rates(&self, games: &[PlayedGame], seed: u64) -> WinRates {
        let deals = games.len() as f64;
        let lengths = games.iter().map(|game| game.tiles_laid);
        let mean = lengths.clone().map(|length| length as f64).sum::<f64>() / deals;
        let (shortest, longest) = lengths.minmax().into_option().unwrap_or_default();
        let rate_of = |seat| {
            let wins = games.iter().filter(|game| game.winner == seat).count();
            SeatRate { wins, rate: wins as f64 / deals, interval: wilson(wins as f64, deals) }
        };
        WinRates {
            players: self.players,
            deals: games.len(),
            policy: self.policy(),
            seats: (0..self.players).map(rate_of).collect(),
            length: GameLength { mean, shortest, longest },
            seed,
            checked: false,
        }
    }
}

impl Reported for WinRates {
    fn into_report(self) -> Report {
        let policy = match self.policy {
            Policy::Perfect => "perfect play",
            Policy::Greedy => {
                "greedy play: each move closes the most places of the others, less one's own"
            }
            Policy::Random => "random moves",
        };
        let sampled = counted(self.deals, "random deal");
        let mut details = vec![format!("{sampled} to {} players, with {policy}.", self.players)];
        for (&SeatRate { rate, interval: [low, high], .. }, seat) in self.seats.iter().zip(1..) {
            let [rate, low, high] = [rate, low, high].map(|share| format!("{:.1}%", 100.0 * share));
            details.push(format!("Seat {seat} wins {rate} (95% interval: {low} to {high})."));
        }
        let GameLength { mean, shortest, longest } = self.length;
        details.push(format!(
            "A game lays {mean:.1} tiles on average, and from {shortest} to {longest}."
        ));
        details.push(format!(
            "These are unchecked estimates, with no certificate. --seed {} gives the same again.",
            self.seed
        ));
        let mut report = Report::measured(self);
        report.details = details;
        report
    }
}

/// Wilson's score interval, which stays sound for rates near 0 and 1.
pub fn wilson(wins: f64, games: f64) -> [f64; 2] {
    let square = SPREAD * SPREAD;
    let reach = SPREAD * (wins * (games - wins) / games + square / 4.0).sqrt();
    [-reach, reach].map(|reach| ((wins + square / 2.0 + reach) / (games + square)).clamp(0.0, 1.0))
}

/// The winner makes winning moves, and the loser those that look best.
fn perfect_game(player: &mut dyn Player) -> Result<PlayedGame, Stop> {
    let mut played = Vec::new();
    while let Some(pair) = player.winning_move(&played)?.or(player.moves(&played).first().copied())
    {
        played.push(pair);
    }
    Ok(PlayedGame { winner: 1 - played.len() % 2, tiles_laid: played.len() })
}

/// A place of a tile that some seat holds.
#[derive(Clone, Copy)]
struct OwnedPlace {
    seat: usize,
    tile: Tile,
    cells: [Cell; 2],
}

impl OwnedPlace {
    fn closes(&self, other: &OwnedPlace) -> bool {
        self.tile == other.tile || self.cells.iter().any(|cell| other.cells.contains(cell))
    }
}

fn playout(
    board: &Board,
    hands: &[&[Tile]],
    policy: Policy,
    rng: &mut Rng,
    watch: &Watch,
) -> Result<PlayedGame, Stop> {
    let mut owners = FxHashMap::default();
    for (seat, hand) in hands.iter().enumerate() {
        owners.extend(hand.iter().map(|&tile| (tile, seat)));
    }
    let owned = |cells| {
        let tile = board.tile(cells);
        Some(OwnedPlace { seat: *owners.get(&tile)?, tile, cells })
    };
    let mut open: Vec<OwnedPlace> = board.pairs().filter_map(owned).collect();
    let mut seats = (0..hands.len()).collect::<VecDeque<_>>();
    let mut tiles_laid = 0;
    while let Some(seat) = seats.pop_front() {
        if seats.is_empty() {
            return Ok(PlayedGame { winner: seat, tiles_laid });
        }
        let is_stopped = || open.len() > QUICK_PLACES && watch.ensure_running().is_err();
        let gain = |place: &&OwnedPlace| {
            if policy != Policy::Greedy || is_stopped() {
                return 0;
            }
            let closed = open.iter().filter(|other| place.closes(other));
            closed.map(|other| if other.seat == seat { -1 } else { 1 }).sum::<i32>()
        };
        let best = open.iter().filter(|place| place.seat == seat).max_set_by_key(gain);
        if is_stopped() {
            watch.ensure_running()?;
        }
        if let Some(&place) = rng.choice(best) {
            open.retain(|other| !place.closes(other));
            seats.push_back(seat);
            tiles_laid += 1;
        }
    }
    Ok(PlayedGame { winner: 0, tiles_laid })
}
