//! The policy net, which predicts the move that a person of some rating plays. docs/levels.md gives
//! its shape and its file format.

pub(crate) mod features;

use crate::board::{GameLine, Move};
use crate::eval::nnue::NetError;
use crate::exponential::decay;
use features::{INPUTS, Situation, TRAITS, TRAITS_OF_VERSION_1};

const MAGIC: &[u8; 8] = b"WOUTPLCY";
const VERSION: u16 = 2;
/// The position's neurons, which come first in a row. The last one is always 1, which gives each trait a bias.
pub const POSITION_NEURONS: usize = 128;
/// Each move's own neurons. The first half speak for it, and the rest against.
pub const MOVE_NEURONS: usize = 64;
/// A move's neuron counts one over this.
pub const MOVE_NEURON_DIVISOR: i32 = 4;
const POLICY_WIDTH: usize = POSITION_NEURONS + MOVE_NEURONS;
/// A weight of 1.
pub const POLICY_ONE: i32 = 128;

/// A net that predicts people's moves.
#[derive(Clone, PartialEq, Eq)]
pub struct Policy {
    /// A row for each input, then one for each trait.
    rows: Vec<[i8; POLICY_WIDTH]>,
}

impl Policy {
    /// The chances of a position's moves add up to this, but for rounding.
    pub const CERTAIN: u32 = 1 << 20;

    /// Reads and checks a policy file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetError::NotANet)?;
        let (&version, rest) = rest.split_first_chunk().ok_or(NetError::Checksum)?;
        // Version 1 lacks the moves' neurons and the later traits, which weights of 0 leave out.
        let (width, traits) = match u16::from_le_bytes(version) {
            1 => (POSITION_NEURONS, TRAITS_OF_VERSION_1),
            VERSION => (POLICY_WIDTH, TRAITS),
            other => return Err(NetError::Version(other)),
        };
        let (weights, &checksum) = rest.split_last_chunk().ok_or(NetError::Checksum)?;
        if crc32fast::hash(weights).to_le_bytes() != checksum {
            return Err(NetError::Checksum);
        }
        if weights.len() != (INPUTS + traits) * width {
            return Err(NetError::Length);
        }
        let mut rows = vec![[0; POLICY_WIDTH]; INPUTS + TRAITS];
        for (row, bytes) in rows.iter_mut().zip(weights.chunks(width)) {
            row.iter_mut().zip(bytes).for_each(|(weight, byte)| *weight = byte.cast_signed());
        }
        Ok(Self { rows })
    }

    /// Every legal move with its chance of being played by a person of `rating`, likeliest first.
    pub fn chances(&self, game: &GameLine, rating: u32) -> Vec<(Move, u32)> {
        self.chances_at(game, rating, 100)
    }

    /// A `temperature` above 100 evens the chances out, and one below favours the likeliest moves.
    pub(crate) fn chances_at(&self, game: &GameLine, rating: u32, temperature: u32) -> Vec<(Move, u32)> {
        let moves = game.position().legal_moves();
        let shares = self.chances_of(game, &moves, rating, temperature);
        let mut chances: Vec<_> = moves.into_iter().zip(shares).collect();
        chances.sort_by_key(|&(_, chance)| Self::CERTAIN - chance);
        chances
    }

    /// The chance of each of `moves`, if there were no others.
    pub(crate) fn chances_of(
        &self,
        game: &GameLine,
        moves: &[Move],
        rating: u32,
        temperature: u32,
    ) -> Vec<u32> {
        let situation = Situation::new(game.positions(), game.moves());
        let mut hidden = self.sum_of_rows(0, &situation.inputs(rating));
        hidden[POSITION_NEURONS - 1] = POLICY_ONE as i16;
        let (neurons, context) = hidden.split_at(POSITION_NEURONS);
        let logit = |&mv: &Move| -> i64 {
            let sums = self.sum_of_rows(INPUTS, &situation.traits(mv));
            let (appeal, own) = sums.split_at(POSITION_NEURONS);
            let product = |(&weight, &neuron): (&i16, &i16)| i32::from(weight) * i32::from(neuron.max(0));
            let active = |(&own, &context): (&i16, &i16)| i32::from((own + context).max(0));
            let half =
                |start| own.iter().zip(context).skip(start).take(MOVE_NEURONS / 2).map(active).sum::<i32>();
            appeal.iter().zip(neurons).map(product).map(i64::from).sum::<i64>()
                + i64::from((half(0) - half(MOVE_NEURONS / 2)) * (POLICY_ONE / MOVE_NEURON_DIVISOR))
        };
        let logits: Vec<i64> = moves.iter().map(logit).collect();
        let top = logits.iter().copied().max().unwrap_or(0);
        let unit = i64::from(POLICY_ONE * POLICY_ONE) * i64::from(temperature) / 100;
        let weights: Vec<i64> = logits.iter().map(|logit| decay(top - logit, unit)).collect();
        let total: i64 = weights.iter().sum();
        weights.iter().map(|weight| (weight * i64::from(Self::CERTAIN) / total) as u32).collect()
    }

    fn sum_of_rows(&self, first: usize, indices: &[u16]) -> [i16; POLICY_WIDTH] {
        let mut sums = [0; POLICY_WIDTH];
        for &index in indices {
            let row = &self.rows[first + usize::from(index)];
            sums.iter_mut().zip(row).for_each(|(sum, &weight)| *sum += i16::from(weight));
        }
        sums
    }
}

/// Writes a policy file from its rows of weights.
#[cfg(any(test, feature = "internals"))]
pub fn encode_policy(weights: impl Iterator<Item = i8>) -> Vec<u8> {
    let weights: Vec<u8> = weights.map(i8::cast_unsigned).collect();
    [&MAGIC[..], &VERSION.to_le_bytes(), &weights, &crc32fast::hash(&weights).to_le_bytes()].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Position, Random};

    fn random_file() -> Vec<u8> {
        let mut random = Random::new(1);
        encode_policy((0..(INPUTS + TRAITS) * POLICY_WIDTH).map(|_| random.below(21) as i8 - 10))
    }

    #[test]
    fn a_damaged_file_is_refused() {
        let mut bytes = random_file();
        assert_eq!(Policy::from_bytes(&bytes[..5000]).err(), Some(NetError::Checksum));
        assert_eq!(Policy::from_bytes(&encode_policy(0..100)).err(), Some(NetError::Length));
        bytes[8] = 3;
        assert_eq!(Policy::from_bytes(&bytes).err(), Some(NetError::Version(3)));
    }

    /// The shares are those that the last release of version 1 gives.
    #[test]
    fn a_file_of_version_1_predicts_as_it_did() {
        let mut random = Random::new(1);
        let count = (INPUTS + TRAITS_OF_VERSION_1) * POSITION_NEURONS;
        let mut bytes = encode_policy((0..count).map(|_| random.below(21) as i8 - 10));
        bytes[8] = 1;
        let mut game = GameLine::default();
        for text in ["e2e4", "d7d5", "e4d5", "d8d5", "b1c3"] {
            game.push(game.position().parse_uci(text).unwrap());
        }
        let chances = Policy::from_bytes(&bytes).unwrap().chances(&game, 1500);
        assert_eq!(
            chances.iter().take(4).map(|entry| entry.1).collect::<Vec<_>>(),
            [42761, 34990, 34685, 34087]
        );
    }

    #[test]
    fn every_move_of_random_games_gets_a_share() {
        let (policy, mut random) = (Policy::from_bytes(&random_file()).unwrap(), Random::new(2));
        for number in 0..20 {
            let mut game = GameLine::new(Position::chess960(number * 47));
            while game.ending().is_none() {
                let chances = policy.chances(&game, 1500);
                assert_eq!(chances.len(), game.position().legal_moves().len());
                assert!(Policy::CERTAIN - chances.iter().map(|entry| entry.1).sum::<u32>() < 256);
                game.push(random.choose(&chances).unwrap().0);
            }
        }
    }

    #[test]
    fn both_colours_see_the_same() {
        let policy = Policy::from_bytes(&random_file()).unwrap();
        let shares = |fen| {
            let game = GameLine::new(Position::from_fen(fen).unwrap());
            policy.chances(&game, 1500).into_iter().map(|entry| entry.1).collect::<Vec<_>>()
        };
        assert_eq!(
            shares("r3k3/1p6/2n5/3P4/8/5B2/6P1/4K2R w Kq"),
            shares("4k2r/6p1/5b2/8/3p4/2N5/1P6/R3K3 b Qk")
        );
    }
}
