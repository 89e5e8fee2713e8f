use super::game::{Game, Outcome, Prediction, Predictor};
use super::selection::Settings;
use super::tree::Tree;

/// Each side takes one to three counters, and whoever takes the last wins. A multiple of four is lost.
struct Nim(Vec<u32>);

impl Game for Nim {
    type Move = u32;

    fn legal_moves(&self) -> Vec<u32> {
        (1..=self.0[self.0.len() - 1].min(3)).collect()
    }

    fn play(&mut self, taken: u32) {
        self.0.push(self.0[self.0.len() - 1] - taken);
    }

    fn undo(&mut self) {
        self.0.pop();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.ends_with(&[0]).then_some(Outcome::Lost)
    }
}

/// Likes the first move best, and knows no more.
#[derive(Default)]
struct Naive {
    predictions: Vec<Prediction>,
    largest_batch: usize,
    is_broken: bool,
}

impl Predictor<Nim> for Naive {
    fn batch_size(&self) -> usize {
        8
    }

    fn observe(&mut self, _: &Nim, moves: &[u32]) {
        self.predictions.push(Prediction { priors: [0.5, 0.3, 0.2][..moves.len()].to_vec(), q: 0.0 });
    }

    fn judge(&mut self) -> Result<Vec<Prediction>, String> {
        self.largest_batch = self.largest_batch.max(self.predictions.len());
        let predictions = std::mem::take(&mut self.predictions);
        if self.is_broken { Err("broken".into()) } else { Ok(predictions) }
    }
}

fn searched(counters: u32, simulations: u32, predictor: &mut Naive) -> Tree<Nim> {
    let (mut tree, mut game) = (Tree::new(1, Settings::default()).unwrap(), Nim(vec![counters]));
    while tree.visits() < simulations && tree.simulate(&mut game, predictor, usize::MAX).unwrap() > 0 {
        assert!(tree.fullness() <= 1000 && game.0 == [counters]);
    }
    tree
}

#[test]
fn wins_and_losses_are_proven_with_their_lengths() {
    for counters in 1..=14 {
        let best = searched(counters, 100_000, &mut Naive::default()).choices(1).remove(0);
        let rounds = (counters / 4) as i32;
        if counters % 4 == 0 {
            assert_eq!(best.end, Some(-2 * rounds), "{counters}");
        } else {
            assert_eq!((best.moves[0], best.end), (counters % 4, Some(2 * rounds + 1)), "{counters}");
        }
        assert_eq!(best.moves.iter().sum::<u32>(), counters);
    }
}

#[test]
fn a_full_tree_is_pruned_and_loses_no_visit_of_its_root() {
    let mut predictor = Naive::default();
    let tree = searched(1000, 100_000, &mut predictor);
    assert_eq!(tree.choices(3).iter().map(|choice| choice.visits).sum::<u32>(), tree.visits() - 1);
    assert!(tree.visits() >= 100_000 && tree.choices(1)[0].moves.len() > 8);
    assert_eq!(predictor.largest_batch, 8);
}

#[test]
fn advancing_keeps_the_branch_and_nothing_else() {
    let mut tree = searched(1000, 5000, &mut Naive::default());
    let (before, fullness) = (tree.choices(1).remove(0), tree.fullness());
    tree.advance(&before.moves[..1]);
    assert_eq!((tree.visits(), &tree.choices(1)[0].moves[..]), (before.visits, &before.moves[1..]));
    assert!(tree.fullness() < fullness);
    tree.advance(&[3; 30]);
    assert_eq!(tree.visits(), 0);
}

#[test]
fn a_failing_predictor_leaves_a_usable_tree() {
    let (mut game, mut predictor) = (Nim(vec![1000]), Naive::default());
    let mut tree = searched(1000, 100, &mut predictor);
    predictor.is_broken = true;
    assert_eq!(tree.simulate(&mut game, &mut predictor, 8), Err("broken".into()));
    predictor.is_broken = false;
    assert_eq!(tree.simulate(&mut game, &mut predictor, 8), Ok(1));
}
