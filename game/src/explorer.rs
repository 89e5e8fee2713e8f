//! Which moves were played in a position, and how those games ended.

use crate::tree::{Game, Outcome};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use whiteout_core::{Color, Move, Position};

const MAGIC: &[u8] = b"WOUTEXPL\x01";

/// The files of club games in `book/explorer/`, each with the lowest mean rating of its games.
pub const CLUB_BANDS: [(&str, u32); 4] =
    [("club-0", 0), ("club-1200", 1200), ("club-1600", 1600), ("club-2000", 2000)];
pub const MASTERS: &str = "masters";

/// 48 bits that stand for a position, however it was reached. Files and stored records hold them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

impl Key {
    pub fn of(position: &Position) -> Self {
        Self(position.key() >> 16)
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:012x}", self.0)
    }
}

/// A position of a game, and the move that was made in it, if any: a [`Key`], then 16 bits for the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ply(pub u64);

impl Ply {
    /// One for the start, and one after each move of the game itself.
    pub fn all_of(game: &Game) -> Vec<Self> {
        let ply = |node| {
            let mv = game.main_child(node).and_then(|next| game[next].mv);
            Self(Key::of(&game[node].position).0 << 16 | u64::from(mv.map_or(0, code)))
        };
        std::iter::once(Game::ROOT).chain(game.main_line()).map(ply).collect()
    }

    pub fn key(self) -> Key {
        Key(self.0 >> 16)
    }

    /// The move, if it was made in `position`.
    pub fn move_in(self, position: &Position) -> Option<Move> {
        let moves = (self.key() == Key::of(position)).then(|| position.legal_moves())?;
        moves.into_iter().find(|&mv| code(mv) == self.0 as u16)
    }
}

/// Never 0, since a move has two squares.
fn code(mv: Move) -> u16 {
    (mv.from().index() | mv.to().index() << 6 | mv.promotion().map_or(0, |kind| kind.index()) << 12) as u16
}

/// Games that White won, that were drawn, and that Black won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results(pub [u32; 3]);

impl Results {
    /// A game without a result is not counted.
    pub fn count(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Win(color) => self.0[color.pick(0, 2)] += 1,
            Outcome::Draw => self.0[1] += 1,
            Outcome::Unknown => {}
        }
    }

    pub fn games(self) -> u32 {
        self.0.into_iter().fold(0, u32::saturating_add)
    }

    /// The share of the points that `color` took, in percent.
    pub fn score(self, color: Color) -> f64 {
        let points = f64::from(self.0[color.pick(0, 2)]) + f64::from(self.0[1]) / 2.0;
        100.0 * points / f64::from(self.games().max(1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not an explorer file of this version, or is damaged")]
pub struct Damaged;

/// Every move of the positions that are common in some set of games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Explorer {
    /// In order.
    moves: Vec<(Ply, Results)>,
}

/// Like lies beside like, so that the file compresses well.
#[derive(Default, Serialize, Deserialize)]
struct Columns {
    /// From each move's key to the next one's.
    gaps: Vec<u64>,
    moves: Vec<u16>,
    results: Vec<Results>,
}

/// Counts games for an [`Explorer`].
#[derive(Default)]
pub struct Counter {
    plies: Vec<(Ply, Outcome)>,
    pub games: usize,
}

impl Counter {
    /// A game counts once for a move, however often it repeats it.
    pub fn add(&mut self, game: &Game) {
        if game.outcome != Outcome::Unknown {
            let plies: BTreeSet<Ply> =
                Ply::all_of(game).into_iter().filter(|ply| ply.0 as u16 != 0).collect();
            self.plies.extend(plies.into_iter().map(|ply| (ply, game.outcome)));
            self.games += 1;
        }
    }

    /// Keeps the positions whose moves add up to `least_games`.
    pub fn finish(mut self, least_games: usize) -> Explorer {
        self.plies.sort_by_key(|played| played.0);
        let positions =
            self.plies.chunk_by(|a, b| a.0.key() == b.0.key()).filter(|games| games.len() >= least_games);
        let count = |games: &[(Ply, Outcome)]| {
            let mut results = Results::default();
            games.iter().for_each(|game| results.count(game.1));
            (games[0].0, results)
        };
        Explorer { moves: positions.flat_map(|games| games.chunk_by(|a, b| a.0 == b.0)).map(count).collect() }
    }
}

impl Explorer {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Damaged> {
        let Columns { gaps, moves, results } =
            postcard::from_bytes(bytes.strip_prefix(MAGIC).ok_or(Damaged)?).or(Err(Damaged))?;
        if gaps.len() != moves.len() || gaps.len() != results.len() {
            return Err(Damaged);
        }
        let ply = |key: &mut u64, (gap, bits): (u64, u16)| {
            *key = key.wrapping_add(gap);
            Some(Ply(*key << 16 | u64::from(bits)))
        };
        Ok(Self { moves: gaps.into_iter().zip(moves).scan(0, ply).zip(results).collect() })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut columns, mut key) = (Columns::default(), 0);
        for &(ply, results) in &self.moves {
            columns.gaps.push(ply.key().0 - std::mem::replace(&mut key, ply.key().0));
            columns.moves.push(ply.0 as u16);
            columns.results.push(results);
        }
        postcard::to_extend(&columns, MAGIC.to_vec()).expect("lists of numbers can be written")
    }

    /// The most played first.
    pub fn moves(&self, position: &Position) -> Vec<(Move, Results)> {
        let key = Key::of(position);
        let from = self.moves.partition_point(|entry| entry.0.key() < key);
        let here = self.moves[from..].iter().take_while(|entry| entry.0.key() == key);
        let mut moves: Vec<_> =
            here.filter_map(|&(ply, results)| Some((ply.move_in(position)?, results))).collect();
        moves.sort_by_key(|entry| std::cmp::Reverse(entry.1.games()));
        moves
    }

    /// Each move with the share of the games in which it was played, the most played first.
    pub fn shares(&self, position: &Position) -> Vec<(Move, f64)> {
        let moves = self.moves(position);
        let all: f64 = moves.iter().map(|entry| f64::from(entry.1.games())).sum();
        moves.into_iter().map(|(mv, results)| (mv, f64::from(results.games()) / all.max(1.0))).collect()
    }

    pub fn positions(&self) -> usize {
        self.moves.chunk_by(|a, b| a.0.key() == b.0.key()).count()
    }
}

/// The place in [`CLUB_BANDS`] of a game or a player with this rating.
pub fn club_band(rating: u32) -> usize {
    CLUB_BANDS.iter().rposition(|band| band.1 <= rating).unwrap_or(0)
}
