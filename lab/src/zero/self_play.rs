//! Games of a net against itself. Many are searched side by side, so that the net works in batches.

use super::example::Example;
use super::net::Net;
use super::predictor::{NetPredictor, SETTINGS};
use super::subject::Subject;
use anyhow::{Context, Result, anyhow};
use rand::SeedableRng;
use rand_distr::{Distribution, Gamma};
use whiteout_core::Random;
use whiteout_core::internals::{Outcome, Predictor, Tree};

/// The share of noise in the root's priors.
const NOISE_SHARE: f32 = 0.25;
/// The Dirichlet parameters of a position's moves add up to this, but none is above 1.
const NOISE_CONCENTRATION: f32 = 10.0;
/// A Q value's target takes this much from the next position's, and the rest from its own search. With
/// few games, results alone are too few to learn from.
const HINDSIGHT: f32 = 0.85;

/// A game and one side's tree for it.
pub struct Board<G: Subject> {
    pub game: G,
    pub tree: Tree<G>,
}

impl<G: Subject> Board<G> {
    pub fn new(game: G, simulations: u64) -> Result<Self> {
        Ok(Self { game, tree: Tree::new(1 + simulations as usize / 200, SETTINGS)? })
    }

    pub fn best_move(&self) -> Result<G::Move> {
        Ok(self.tree.choices(1).first().context("the search found no move")?.moves[0])
    }
}

/// Adds `simulations` to the tree of each board.
pub fn search<G: Subject>(
    boards: &mut [&mut Board<G>],
    predictor: &mut NetPredictor,
    simulations: u64,
) -> Result<()> {
    for _ in 0..simulations {
        for Board { game, tree } in boards.iter_mut() {
            tree.start(game, predictor, 1);
        }
        let mut predictions = Predictor::<G>::judge(predictor).map_err(|reason| anyhow!(reason))?.into_iter();
        boards.iter_mut().for_each(|board| board.tree.finish(&mut predictions));
    }
    Ok(())
}

/// Plays `games` side by side, and returns all their positions.
pub fn play<G: Subject>(
    net: &Net,
    games: usize,
    simulations: u64,
    random: &mut Random,
) -> Result<Vec<Example>> {
    let (mut predictor, mut finished) = (NetPredictor::new(net), Vec::new());
    let new_game = |_| {
        let game = G::after_random_plies(random.below(G::RANDOM_PLIES + 1), random)?;
        Ok((Board::new(game, simulations)?, Vec::new()))
    };
    let mut running: Vec<(Board<G>, Vec<Example>)> = (0..games).map(new_game).collect::<Result<_>>()?;
    while !running.is_empty() {
        let mut boards: Vec<_> = running.iter_mut().map(|(board, _)| board).collect();
        search(&mut boards, &mut predictor, 1)?;
        boards.iter_mut().try_for_each(|board| add_noise(&mut board.tree, random))?;
        search(&mut boards, &mut predictor, simulations - 1)?;
        for (board, examples) in &mut running {
            let (mv, example) = conclude(board, examples.len() < G::VARIED_PLIES, random);
            examples.push(example);
            board.game.play(mv);
            board.tree.advance(&[mv]);
        }
        let is_over = |(board, examples): &mut (Board<G>, Vec<Example>)| {
            board.game.outcome().is_some() || examples.len() >= G::MAX_PLIES
        };
        for (board, mut examples) in running.extract_if(.., is_over) {
            add_hindsight(&mut examples, board.game.outcome());
            finished.append(&mut examples);
        }
    }
    Ok(finished)
}

fn add_noise<G: Subject>(tree: &mut Tree<G>, random: &mut Random) -> Result<()> {
    let priors = tree.root_priors();
    let gamma = Gamma::new((NOISE_CONCENTRATION / priors.len() as f32).min(1.0), 1.0)?;
    let noise: Vec<f32> =
        gamma.sample_iter(rand::rngs::StdRng::seed_from_u64(random.next_u64())).take(priors.len()).collect();
    let total = noise.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    priors.zip(noise).for_each(|(prior, noise)| *prior += NOISE_SHARE * (noise / total - *prior));
    Ok(())
}

/// The move to play, and what the search has taught.
fn conclude<G: Subject>(board: &Board<G>, is_varied: bool, random: &mut Random) -> (G::Move, Example) {
    let choices = board.tree.choices(usize::MAX);
    // A proven move gets no more visits, so those it has say nothing: it is either the move or no move.
    let is_proven = choices[0].end.is_some();
    let mut weights: Vec<u32> = choices
        .iter()
        .map(|choice| if is_proven || choice.end.is_some() { 0 } else { choice.visits })
        .collect();
    weights[0] = weights[0].max(1);
    let moves: Vec<G::Move> = choices.iter().map(|choice| choice.moves[0]).collect();
    let chosen = random.weighted(weights.iter().copied()).filter(|_| is_varied).unwrap_or(0);
    (moves[chosen], Example { view: board.game.view(&moves), weights, q: choices[0].q as f32 })
}

/// Carries the result back through the game. One that was cut off ends with its last search.
fn add_hindsight(examples: &mut [Example], outcome: Option<Outcome>) {
    let mut later = outcome.map(|outcome| if outcome == Outcome::Lost { -1.0 } else { 0.0 });
    for example in examples.iter_mut().rev() {
        example.q = later
            .map_or(example.q, |later: f32| (1.0 - HINDSIGHT) * example.q - HINDSIGHT * later)
            .clamp(-1.0, 1.0);
        later = Some(example.q);
    }
}
