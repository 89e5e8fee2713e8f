//! Matches between nets, and `lab zero arena`.

use super::net::Net;
use super::predictor::NetPredictor;
use super::random_for;
use super::self_play::{Board, search};
use super::subject::{Kind, Subject};
use super::tic_tac_toe::TicTacToe;
use crate::progress;
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::path::PathBuf;
use whiteout_core::GameLine;
use whiteout_core::internals::Outcome;
use whiteout_game::stats::Pentanomial;

/// Plays a checkpoint against another, or against a random mover
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lab zero arena runs/chess/best.safetensors runs/chess/generation-0001.safetensors
  lab zero arena runs/chess/best.safetensors --games 200")]
pub struct ArenaArgs {
    /// The net whose Elo is reported
    checkpoint: PathBuf,
    /// Its opponent [default: a random mover]
    opponent: Option<PathBuf>,
    /// Rounded up to whole pairs
    #[arg(long, default_value = "100", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    games: u64,
    /// For each move
    #[arg(long, default_value_t = 32, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    simulations: u64,
    /// For the openings and the random mover
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The result does not depend on this [default: all cores]
    #[arg(long)]
    threads: Option<usize>,
}

pub fn run(args: &ArenaArgs) -> Result<()> {
    let (net, opponent) =
        (Net::load(&args.checkpoint)?, args.opponent.as_deref().map(Net::load).transpose()?);
    let (game, other) = (net.shape.game, opponent.as_ref().unwrap_or(&net).shape.game);
    ensure!(game == other, "one net plays {}, and the other {}", game.name(), other.name());
    let bar = progress::bar(0, args.games.next_multiple_of(2));
    let duel = Duel {
        players: [Some(&net), opponent.as_ref()],
        games: args.games,
        simulations: args.simulations,
        seed: args.seed,
    };
    let pairs = progress::thread_pool(args.threads)?.install(|| match game {
        Kind::Chess => duel.play::<GameLine>(&bar),
        Kind::TicTacToe => duel.play::<TicTacToe>(&bar),
    })?;
    bar.finish_and_clear();
    println!(
        "{} games, {:.1}%, Elo {}, pairs {:?}",
        2 * pairs.pairs(),
        100.0 * pairs.score(),
        pairs.elo(),
        pairs.0
    );
    Ok(())
}

/// Pairs of games from random openings. A player without a net moves at random.
pub struct Duel<'a> {
    pub players: [Option<&'a Net>; 2],
    pub games: u64,
    pub simulations: u64,
    pub seed: u64,
}

impl Duel<'_> {
    pub fn play<G: Subject>(&self, bar: &ProgressBar) -> Result<Pentanomial> {
        let numbers: Vec<u64> = (0..self.games.div_ceil(2)).collect();
        let group_size = self.players[0].map_or(1, Net::batch_size);
        let play_group = |numbers: &[u64]| {
            let (first, second) =
                rayon::join(|| self.play_side::<G>(numbers, 0), || self.play_side::<G>(numbers, 1));
            bar.inc(2 * numbers.len() as u64);
            Ok(first?.into_iter().zip(second?))
        };
        let mut pairs = Pentanomial::default();
        let groups = numbers.par_chunks(group_size).map(play_group).collect::<Result<Vec<_>>>()?;
        groups.into_iter().flatten().for_each(|pair| pairs.add(pair.into()));
        Ok(pairs)
    }

    /// The first player's half points in the openings of `numbers`, with `opener` moving first.
    fn play_side<G: Subject>(&self, numbers: &[u64], opener: usize) -> Result<Vec<u8>> {
        let mut running = Vec::new();
        for (index, &number) in numbers.iter().enumerate() {
            let mut random = random_for(&[self.seed, number]);
            running.push((
                index,
                Board::new(G::after_random_plies(G::OPENING_PLIES, &mut random)?, self.simulations)?,
                random,
            ));
        }
        let (mut predictors, mut half_points) =
            (self.players.map(|net| net.map(NetPredictor::new)), vec![1; numbers.len()]);
        for mover in (opener..opener + G::MAX_PLIES).map(|ply| ply % 2) {
            if let Some(predictor) = &mut predictors[mover] {
                search(
                    &mut running.iter_mut().map(|(_, board, _)| board).collect::<Vec<_>>(),
                    predictor,
                    self.simulations,
                )?;
            }
            for (index, board, random) in &mut running {
                let mv = if predictors[mover].is_some() {
                    board.best_move()?
                } else {
                    board.game.random_move(random)?
                };
                board.game.play(mv);
                board.tree.restart(&[]);
                if board.game.outcome() == Some(Outcome::Lost) {
                    half_points[*index] = [2, 0][mover];
                }
            }
            running.retain(|(_, board, _)| board.game.outcome().is_none());
        }
        Ok(half_points)
    }
}

/// See [`Subject::losses_to_perfect_play`].
pub fn examine<G: Subject>(net: &Net, simulations: u64) -> Result<Option<usize>> {
    let mut predictor = NetPredictor::new(net);
    G::losses_to_perfect_play(&mut |game| {
        let mut board = Board::new(game.clone(), simulations)?;
        search(&mut [&mut board], &mut predictor, simulations)?;
        board.best_move()
    })
}
