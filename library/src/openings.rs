//! What a profile's own games say about its openings.

use crate::{GameId, Index, Row};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use whiteout_core::{Color, GameLine, Move, Position};
use whiteout_game::explorer::{Key, Ply, Results};
use whiteout_game::openings::Openings;
use whiteout_game::tree::{Game, NodeId};

/// Older games say little about how somebody plays now.
pub const LATEST_GAMES: usize = 500;
/// How far into a game its opening is followed.
const PLIES: usize = 30;
const PROPOSED_PLIES: usize = 16;
/// Once is no habit.
const HABIT: usize = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The most played first.
    pub openings: Vec<Opening>,
    /// Serious errors that were made more than once in the same position, the commonest first.
    pub repeated_errors: Vec<Habit>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    /// Without the name of a variation.
    pub name: String,
    pub games: usize,
    pub results: Results,
    /// The mean winning chances when it was over, in the games that have been reviewed.
    pub chances: Option<f64>,
    /// The mean number of the first move that is not in the masters' book.
    pub leaves_theory_at: Option<f64>,
    /// The move by which the player most often left the book first.
    pub exit: Option<Habit>,
    /// The moves that most of its games began with.
    pub line: Vec<Move>,
}

/// A move that the player has made in some games.
#[derive(Clone, Debug, PartialEq)]
pub struct Habit {
    /// From the start, up to and with the move, as in the latest of those games.
    pub line: GameLine,
    pub latest: GameId,
    pub times: usize,
}

/// The first moves of one of the profile's games.
struct Start<'a> {
    row: &'a Row,
    line: GameLine,
}

fn starts<'a>(rows: &'a [Row], index: &Index, side: Color) -> Vec<Start<'a>> {
    let start = |row: &'a Row| {
        let mut line = GameLine::default();
        for ply in index.plies(row).iter().take(PLIES) {
            let Some(mv) = ply.move_in(line.position()) else { break };
            line.push(mv);
        }
        (!line.moves().is_empty()).then_some(Start { row, line })
    };
    rows.iter()
        .filter(|row| row.counts() && row.side == Some(side))
        .filter_map(start)
        .take(LATEST_GAMES)
        .collect()
}

/// Groups moves, each given by its game and its place in it from 0. The commonest come first.
fn habits<'a>(moves: impl Iterator<Item = (&'a Start<'a>, usize)>, index: &Index) -> Vec<Habit> {
    let mut found = BTreeMap::<Ply, Habit>::new();
    for (start, at) in moves {
        let first = || {
            let mut line = start.line.clone();
            line.truncate(at + 1);
            Habit { line, latest: start.row.entry.id.clone(), times: 0 }
        };
        found.entry(index.plies(start.row)[at]).or_insert_with(first).times += 1;
    }
    let mut habits: Vec<Habit> = found.into_values().collect();
    habits.sort_by_key(|habit| (Reverse(habit.times), habit.line.moves().len()));
    habits
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// The places, from 0, of the player's serious errors.
fn errors<'a>(start: &'a Start) -> impl Iterator<Item = usize> + 'a {
    let mistakes = start.row.own().into_iter().flat_map(|own| &own.mistakes);
    mistakes
        .filter_map(|mistake| (mistake.ply as usize).checked_sub(1))
        .filter(|&at| at < start.line.moves().len())
}

impl Report {
    /// Of the latest games of `rows` in which the profile had `side`.
    pub fn of(rows: &[Row], index: &Index, side: Color, book: &Openings) -> Self {
        let starts = starts(rows, index, side);
        let mut families = BTreeMap::<&str, Vec<&Start>>::new();
        for start in &starts {
            let name = start.line.positions().iter().rev().find_map(|position| book.name_of(position));
            let family = name.and_then(|(_, name)| name.split([':', ',']).next()).unwrap_or("Other openings");
            families.entry(family).or_default().push(start);
        }
        let mut openings: Vec<Opening> =
            families.into_iter().map(|(name, games)| Opening::of(name, &games, index, side, book)).collect();
        openings.sort_by_key(|opening| Reverse(opening.games));
        let mut repeated_errors =
            habits(starts.iter().flat_map(|start| errors(start).map(move |at| (start, at))), index);
        repeated_errors.retain(|habit| habit.times >= HABIT);
        Self { openings, repeated_errors }
    }
}

impl Opening {
    fn of(name: &str, games: &[&Start], index: &Index, side: Color, book: &Openings) -> Self {
        let mut results = Results::default();
        games.iter().for_each(|start| results.count(start.row.entry.summary.outcome));
        let exit = |start: &Start| {
            let mut moves = start.line.positions().iter().zip(start.line.moves());
            moves.position(|(position, &mv)| book.games(position, mv).is_none())
        };
        let exits: Vec<(&Start, usize)> =
            games.iter().filter_map(|&start| Some((start, exit(start)?))).collect();
        let own_exits =
            exits.iter().copied().filter(|(start, at)| start.line.positions()[*at].side_to_move() == side);
        let (mut line, mut alike) = (Vec::new(), games.to_vec());
        while let Some((mv, _)) =
            commonest_moves(&alike, line.len()).into_iter().find(|found| 2 * found.1 > games.len())
        {
            alike.retain(|start| start.line.moves().get(line.len()) == Some(&mv));
            line.push(mv);
        }
        line.truncate(PROPOSED_PLIES / 2);
        Self {
            name: name.into(),
            games: games.len(),
            results,
            chances: mean(games.iter().filter_map(|start| start.row.own()?.after_opening.map(f64::from))),
            leaves_theory_at: mean(exits.iter().map(|&(_, at)| (at / 2 + 1) as f64)),
            exit: habits(own_exits, index).into_iter().next(),
            line,
        }
    }
}

/// The moves at one place of `games`, with how often each was made.
fn commonest_moves(games: &[&Start], at: usize) -> Vec<(Move, usize)> {
    let mut counts = Vec::<(Move, usize)>::new();
    for &mv in games.iter().filter_map(|start| start.line.moves().get(at)) {
        match counts.iter_mut().find(|known| known.0 == mv) {
            Some(known) => known.1 += 1,
            None => counts.push((mv, 1)),
        }
    }
    counts.sort_by_key(|count| Reverse(count.1));
    counts
}

/// A repertoire from habits: in each position the player's usual move, unless a review has faulted it, and
/// each reply that came more than once.
pub fn propose(rows: &[Row], index: &Index, side: Color) -> Game {
    let starts = starts(rows, index, side);
    let faulted: Vec<(Key, Move)> = starts
        .iter()
        .flat_map(|start| {
            errors(start).map(|at| (Key::of(&start.line.positions()[at]), start.line.moves()[at]))
        })
        .collect();
    let mut tree = Game::new(Position::default());
    let mut open: Vec<(NodeId, usize, Vec<&Start>)> = vec![(Game::ROOT, 0, starts.iter().collect())];
    while let Some((node, at, games)) = open.pop() {
        let (position, mut moves) = (tree[node].position, commonest_moves(&games, at));
        let is_own = position.side_to_move() == side;
        moves.retain(|&(mv, times)| {
            times >= HABIT && at < PROPOSED_PLIES && !faulted.contains(&(Key::of(&position), mv))
        });
        for (mv, _) in moves.into_iter().take(if is_own { 1 } else { usize::MAX }) {
            // A reply joins the tree only with its answer.
            let next = if is_own { tree.play(node, mv) } else { tree.explore(node, mv) };
            let games = games.iter().copied().filter(|start| start.line.moves().get(at) == Some(&mv));
            open.insert(0, (next, at + 1, games.collect()));
        }
    }
    tree
}
