//! Adding up errors, in all and by kind of position.

use whiteout_core::{Move, Position};
use whiteout_game::review::accuracy::Phase;

/// Lichess's blunder: this many points of winning chances lost.
const BLUNDER: f64 = 15.0;
/// From these winning chances a position counts as won, and for the other side as lost.
const WON: f64 = 75.0;

pub const GROUPS: [&str; 6] = ["opening", "middlegame", "endgame", "won", "level", "lost"];

#[derive(Clone, Copy, Default)]
pub struct Errors {
    pub moves: f64,
    pub loss: f64,
    /// The loss by moves that are not blunders.
    pub small_loss: f64,
    pub blunders: f64,
    /// The blunders after which a capture wins two pawns or more.
    pub hanging: f64,
    /// The loss in each of the [`GROUPS`].
    pub groups: [f64; GROUPS.len()],
}

impl Errors {
    pub fn count(&mut self, position: &Position, chances: f64, mv: Move, loss: f64) {
        self.moves += 1.0;
        self.loss += loss;
        self.groups[Phase::of(position) as usize] += loss;
        self.groups[4 - usize::from(chances >= WON) + usize::from(chances <= 100.0 - WON)] += loss;
        if loss < BLUNDER {
            self.small_loss += loss;
            return;
        }
        let (after, taken) = (position.after(mv), position.captured(mv).map_or(0, |kind| kind.points()));
        let hangs = after.legal_moves().iter().any(|&reply| after.see(reply, 100 * (taken + 2)));
        self.blunders += 1.0;
        self.hanging += f64::from(hangs);
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            moves: self.moves + other.moves,
            loss: self.loss + other.loss,
            small_loss: self.small_loss + other.small_loss,
            blunders: self.blunders + other.blunders,
            hanging: self.hanging + other.hanging,
            groups: std::array::from_fn(|group| self.groups[group] + other.groups[group]),
        }
    }
}

/// People's errors, then a level's in the same positions.
pub type Pair = [Errors; 2];

pub fn sum(pairs: impl IntoIterator<Item = Pair>) -> Pair {
    pairs.into_iter().fold(Pair::default(), |sum, pair| [sum[0].plus(pair[0]), sum[1].plus(pair[1])])
}

/// The level's figure over people's.
pub fn ratio([people, level]: &Pair, figure: impl Fn(&Errors) -> f64) -> f64 {
    (figure(level) + 1.0) / (figure(people) + 1.0)
}

pub fn describe(pair: &Pair) -> String {
    let [people, level] = pair;
    let groups = GROUPS
        .iter()
        .enumerate()
        .map(|(group, name)| format!("{name} {:.2}", ratio(pair, |errors| errors.groups[group])));
    format!(
        "{} positions, loss {:.2} and {:.2} ({:.2}), blunders {:.1}% and {:.1}% ({:.2}), hanging {:.0}% and {:.0}%\n      loss by group: {}",
        people.moves,
        people.loss / people.moves,
        level.loss / level.moves,
        ratio(pair, |errors| errors.loss),
        100.0 * people.blunders / people.moves,
        100.0 * level.blunders / level.moves,
        ratio(pair, |errors| errors.blunders),
        100.0 * people.hanging / people.blunders.max(1.0),
        100.0 * level.hanging / level.blunders.max(1.0),
        groups.collect::<Vec<_>>().join(", ")
    )
}
