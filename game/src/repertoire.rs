//! What a player means to play with one colour, read from a tree of moves.

use crate::explorer::{Explorer, Key, Ply};
use crate::tree::Game;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use whiteout_core::{Color, GameLine, Move, Position, Random};

/// A rarer reply is not worth preparing for.
const LEAST_SHARE: f64 = 0.002;

/// Lines that transpose share their moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Repertoire {
    pub side: Color,
    /// Both sides' moves, the main one first.
    moves: BTreeMap<Key, Vec<Move>>,
}

/// A reply that the repertoire does not answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Gap {
    /// From the start, up to and with the reply.
    pub moves: Vec<Move>,
    /// Of all games with this colour, from 0 to 1.
    pub share: f64,
}

/// The first move of a game that the repertoire does not have.
#[derive(Clone, Debug, PartialEq)]
pub struct Departure {
    /// From 1.
    pub ply: usize,
    pub position: Position,
    pub played: Move,
    /// What the repertoire has there. Empty if it just ends.
    pub prepared: Vec<Move>,
}

impl Repertoire {
    pub fn new(tree: &Game, side: Color) -> Self {
        let mut moves = BTreeMap::<Key, Vec<Move>>::new();
        for node in tree.branch(Game::ROOT) {
            let Some(mv) = tree[node].mv else { continue };
            let known = moves.entry(Key::of(tree.before(node))).or_default();
            known.extend((!known.contains(&mv)).then_some(mv));
        }
        Self { side, moves }
    }

    pub fn moves(&self, position: &Position) -> &[Move] {
        self.moves.get(&Key::of(position)).map_or(&[], Vec::as_slice)
    }

    /// The player's moves in `position`. None if it is the opponent's turn.
    pub fn answers(&self, position: &Position) -> &[Move] {
        if position.side_to_move() == self.side { self.moves(position) } else { &[] }
    }

    /// The positions from `start` on in which the player has a move to remember, the nearest first.
    pub fn questions(&self, start: &Position) -> Vec<Position> {
        let (mut found, mut seen, mut waiting) = (Vec::new(), BTreeSet::new(), VecDeque::from([*start]));
        while let Some(position) = waiting.pop_front() {
            if seen.insert(Key::of(&position)) {
                found.extend((!self.answers(&position).is_empty()).then_some(position));
                waiting.extend(self.moves(&position).iter().map(|&mv| position.after(mv)));
            }
        }
        found
    }

    /// The unanswered replies of the players in `explorer`, the likeliest first.
    pub fn gaps(&self, explorer: &Explorer) -> Vec<Gap> {
        let (mut gaps, mut open) = (Vec::<(Key, Gap)>::new(), vec![(GameLine::default(), 1.0)]);
        while let Some((line, share)) = open.pop() {
            let (position, key) = (line.position(), Key::of(line.position()));
            let next: Vec<(Move, f64)> = match self.answers(position) {
                _ if position.side_to_move() != self.side => explorer.shares(position),
                [] => {
                    match gaps.iter_mut().find(|gap| gap.0 == key) {
                        Some((_, gap)) => gap.share += share,
                        None => gaps.push((key, Gap { moves: line.moves().to_vec(), share })),
                    }
                    continue;
                }
                answers => answers.iter().map(|&mv| (mv, 1.0 / answers.len() as f64)).collect(),
            };
            for (mv, part) in next.into_iter().rev().filter(|next| share * next.1 >= LEAST_SHARE) {
                let after = Key::of(&position.after(mv));
                if line.positions().iter().all(|earlier| Key::of(earlier) != after) {
                    let mut line = line.clone();
                    line.push(mv);
                    open.push((line, share * part));
                }
            }
        }
        let mut gaps: Vec<Gap> =
            gaps.into_iter().map(|gap| gap.1).filter(|gap| !gap.moves.is_empty()).collect();
        gaps.sort_by(|a, b| b.share.total_cmp(&a.share));
        gaps
    }

    /// The opponent's move in a drill: one of those that lead to a position that `is_wanted`, as often as
    /// the players in `explorer` make it.
    pub fn reply(
        &self,
        position: &Position,
        is_wanted: impl Fn(&Position) -> bool,
        explorer: &Explorer,
        random: &mut Random,
    ) -> Option<Move> {
        let leads_on = |mv: &Move| self.questions(&position.after(*mv)).iter().any(&is_wanted);
        let (replies, played): (Vec<Move>, _) =
            (self.moves(position).iter().copied().filter(leads_on).collect(), explorer.moves(position));
        let games = |mv: &Move| played.iter().find(|entry| entry.0 == *mv).map_or(1, |entry| entry.1.games());
        random.weighted(replies.iter().map(games)).map(|index| replies[index])
    }

    /// Where a game left the repertoire for good: a transposition back into it is no departure.
    /// `None` if it never did, or the repertoire has nothing to say about its start.
    pub fn departure(&self, plies: &[Ply]) -> Option<Departure> {
        let (mut position, mut found) = (Position::default(), None);
        let last_known = plies.iter().rposition(|ply| self.moves.contains_key(&ply.key()))?;
        for (index, ply) in plies.iter().enumerate().take(last_known + 2) {
            let Some(played) = ply.move_in(&position) else { break };
            let prepared = self.moves(&position);
            if index >= last_known && !prepared.contains(&played) && found.is_none() {
                found = Some(Departure { ply: index + 1, position, played, prepared: prepared.to_vec() });
            }
            position = position.after(played);
        }
        found
    }
}

impl Departure {
    /// Whether `side` had a move prepared, and played another.
    pub fn is_lapse_of(&self, side: Color) -> bool {
        self.position.side_to_move() == side && !self.prepared.is_empty()
    }
}
