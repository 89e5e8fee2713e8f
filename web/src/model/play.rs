//! Keeping a game against the engine, and asking for the engine's move.

use super::request::{self, MAX_THREADS};
use serde::{Deserialize, Serialize};
use whiteout_core::{Color, Level, Piece, PieceKind, Position};
use whiteout_game::clock::TimeControl;
use whiteout_game::contest::{Contest, Opponent, Stop};
use whiteout_game::tree::Outcome;
use whiteout_library::versioned::{self, Versioned};
use whiteout_library::{Row, progress::latest_rating};
use whiteout_protocol::{Clock, Method, Search, write_moves};

/// At full strength, without a clock; with one, this is the most.
const THINKING_MS: [u64; 2] = [1500, 4000];
const HASH_MEGABYTES: usize = 32;
/// What a move may lose on its way through the worker and the page.
const CLOCK_RESERVE_MS: u64 = 1500;
const FIRST_LEVEL: usize = 3;

#[derive(Serialize, Deserialize)]
struct Saved {
    white: bool,
    level: usize,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    tree: bool,
    /// It stands in for the level.
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    adaptive: bool,
    fen: Option<String>,
    moves: Vec<String>,
    /// The base and the increment.
    control: Option<[u32; 2]>,
    #[serde(default)]
    clocks: Vec<u32>,
    /// The time that the current turn has taken.
    #[serde(default)]
    spent: u32,
    stop: Option<Stop>,
    #[serde(skip_serializing_if = "Option::is_none")]
    began: Option<u64>,
}

impl Versioned for Saved {}

/// What the page knows of a game besides its moves and rules.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Session {
    /// What the current turn has taken.
    pub spent_ms: u64,
    /// When the first move was made, in milliseconds since 1970. It dates the game, and is its key in the
    /// library whatever is taken back.
    pub began_ms: Option<u64>,
}

pub fn first_game() -> Contest {
    Contest::new(
        Position::default(),
        Color::White,
        Level::new(FIRST_LEVEL).unwrap_or(Level::FULL_STRENGTH),
        None,
    )
}

pub fn save(contest: &Contest, session: Session) -> String {
    versioned::write(&Saved {
        white: contest.player == Color::White,
        level: contest.opponent.nearest_level().number(),
        tree: contest.opponent == Opponent::TreeSearch,
        rating: contest.opponent.rating().filter(|_| !matches!(contest.opponent, Opponent::Level(_))),
        adaptive: matches!(contest.opponent, Opponent::Adaptive(_)),
        fen: Some(contest.line.positions()[0].fen()),
        moves: write_moves(contest.line.moves()),
        control: contest.control.map(|control| [control.base_ms as u32, control.increment_ms as u32]),
        clocks: contest.clocks.iter().map(|&ms| ms as u32).collect(),
        spent: session.spent_ms as u32,
        stop: contest.stop,
        began: session.began_ms,
    })
}

pub fn restore(text: &str) -> Result<(Contest, Session), String> {
    let saved: Saved = versioned::read(text).map_err(|error| error.to_string())?;
    let start =
        saved.fen.as_deref().map(Position::from_fen).transpose().map_err(|error| error.to_string())?;
    let control = saved
        .control
        .map(|[base, increment]| TimeControl { base_ms: base.into(), increment_ms: increment.into() });
    let opponent = match saved.rating {
        Some(rating) if !Opponent::RATINGS.contains(&rating) => return Err("its rating is unknown".into()),
        Some(rating) if saved.adaptive => Opponent::Adaptive(rating),
        Some(rating) => Opponent::Rated(rating),
        None if saved.tree => Opponent::TreeSearch,
        None => Level::new(saved.level).ok_or("its level is unknown")?.into(),
    };
    let mut contest =
        Contest::new(start.unwrap_or_default(), Color::ALL[usize::from(!saved.white)], opponent, control);
    for text in &saved.moves {
        contest.line.push(contest.line.position().parse_uci(text).map_err(|error| error.to_string())?);
    }
    if saved.clocks.len() != control.map_or(0, |_| saved.moves.len()) {
        return Err("its clocks are damaged".into());
    }
    Ok((
        Contest { clocks: saved.clocks.into_iter().map(u64::from).collect(), stop: saved.stop, ..contest },
        Session { spent_ms: saved.spent.into(), began_ms: saved.began },
    ))
}

pub fn engine_request(contest: &Contest, spent_ms: u64) -> Search {
    let clock =
        contest.remaining_ms(!contest.player, spent_ms).zip(contest.control).map(|(left, control)| Clock {
            remaining_ms: left.saturating_sub(CLOCK_RESERVE_MS),
            increment_ms: control.increment_ms,
        });
    let search =
        Search { clock, ..request::for_time(&contest.line, THINKING_MS[usize::from(clock.is_some())]) };
    match contest.opponent.rating() {
        None if contest.opponent == Opponent::TreeSearch => {
            Search { method: Method::Tree, book: true, hash_megabytes: HASH_MEGABYTES, ..search }
        }
        None => Search { threads: MAX_THREADS, book: true, hash_megabytes: HASH_MEGABYTES, ..search },
        rating => Search { rating, ..search },
    }
}

/// A game to try after this one: a step down after a loss, and otherwise a step up.
pub fn suggested_game(contest: &Contest) -> Option<Contest> {
    let step = if contest.result()?.0 == Outcome::Win(!contest.player) { -1 } else { 1 };
    let opponent = match contest.opponent {
        Opponent::Adaptive(_) => return None,
        Opponent::Rated(rating) => Opponent::Rated(
            rating.checked_add_signed(100 * step).filter(|next| Opponent::RATINGS.contains(next))?,
        ),
        other => Level::new(other.nearest_level().number().checked_add_signed(step as isize)?)?.into(),
    };
    Some(Contest::new(contest.line.positions()[0], contest.player, opponent, contest.control))
}

/// The adaptive opponent after a profile's `rows`, which are newest first. It starts at their rating elsewhere.
pub fn adaptive_opponent(rows: &[Row]) -> Opponent {
    let results = rows.iter().rev().filter_map(|row| {
        let score = match row.entry.summary.outcome {
            Outcome::Unknown => return None,
            Outcome::Draw => 0.5,
            Outcome::Win(_) => f64::from(row.is_won()),
        };
        Some((row.opponent()?, score))
    });
    Opponent::adapted(latest_rating(rows).or(first_game().opponent.rating()).unwrap_or_default(), results)
}

/// Under this, a clock warns: an eighth of its time, from ten seconds to a minute.
pub fn low_time_ms(control: TimeControl) -> u64 {
    (control.base_ms / 8).clamp(10_000, 60_000)
}

/// The opponent's pieces that `color` is up by, and its lead in points.
pub fn captured(position: &Position, color: Color) -> (Vec<Piece>, i32) {
    let surplus =
        |kind| position.pieces(color, kind).len().saturating_sub(position.pieces(!color, kind).len());
    let pieces = PieceKind::ALL
        .into_iter()
        .rev()
        .flat_map(|kind| std::iter::repeat_n(Piece::new(!color, kind), surplus(kind)));
    (pieces.collect(), position.material(color) - position.material(!color))
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = r#"{"version":1,"white":false,"level":7,"fen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","moves":["f2f3","e7e5","g2g4"],"control":[60000,0],"clocks":[60000,60000,58500],"spent":1200,"stop":"agreed"}"#;

    #[test]
    fn a_game_saved_in_version_1_comes_back_whole() {
        let (contest, session) = restore(VERSION_1).unwrap();
        assert_eq!(
            (contest.opponent.nearest_level().number(), contest.result()),
            (7, Some((Outcome::Draw, "Draw agreed")))
        );
        assert_eq!(save(&contest, session), VERSION_1);
        let dated = Session { began_ms: Some(1_800_000_000_000), ..session };
        assert_eq!(restore(&save(&contest, dated)).unwrap().1, dated);
    }

    #[test]
    fn a_game_against_the_tree_search_stays_one() {
        let contest = Contest::new(Position::default(), Color::Black, Opponent::TreeSearch, None);
        let restored = restore(&save(&contest, Session::default())).unwrap().0;
        assert_eq!(engine_request(&restored.rematch(), 0).method, Method::Tree);
        assert_eq!(engine_request(&first_game(), 0).method, Method::AlphaBeta);
    }

    #[test]
    fn a_game_against_a_rating_stays_one() {
        for opponent in [Opponent::Rated(1380), Opponent::Adaptive(1380)] {
            let restored =
                restore(&save(&Contest { opponent, ..first_game() }, Session::default())).unwrap().0;
            assert_eq!((restored.opponent, engine_request(&restored, 0).rating), (opponent, Some(1380)));
        }
    }

    #[test]
    fn the_suggested_level_follows_the_result_as_far_as_there_are_levels() {
        let next = |level, stop| {
            let contest = Contest { opponent: Level::new(level).unwrap().into(), stop, ..first_game() };
            suggested_game(&contest).map(|next| next.opponent.nearest_level().number())
        };
        let [lost, drawn] = [Stop::Resigned, Stop::Agreed].map(Some);
        assert_eq!([next(3, lost), next(3, drawn)], [Some(2), Some(4)]);
        assert_eq!([next(1, lost), next(10, drawn), next(3, None)], [None; 3]);
    }

    #[test]
    fn a_bad_save_is_refused_with_its_cause() {
        for (good, bad, cause) in [
            ("g2g4", "g2g5", "g2g5"),
            (":1,", ":2,", "newer"),
            (",58500", "", "clocks"),
            (":7", ":70", "level"),
        ] {
            assert!(restore(&VERSION_1.replace(good, bad)).unwrap_err().contains(cause));
        }
    }
}
