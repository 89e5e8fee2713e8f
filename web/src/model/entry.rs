//! What the library knows of a game without opening it.

use super::games::{Filter, result_for};
use super::request::NOTATION;
use super::versioned::fingerprint;
use serde::{Deserialize, Serialize};
use whiteout_core::Color;
use whiteout_game::clock::Thinking;
use whiteout_game::import::Listing;
use whiteout_game::review::{Class, Review};
use whiteout_game::san;
use whiteout_game::tree::{Game, Outcome};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    /// White's, then Black's, as in all pairs here.
    pub players: [String; 2],
    pub ratings: [Option<u32>; 2],
    /// As PGN writes it.
    pub result: String,
    pub speed: String,
    pub control: String,
    pub opening: String,
    pub date: String,
    /// The time of day, which orders the games of one date.
    pub time: String,
    /// Whether the library's owner played White, if they played at all.
    pub white: Option<bool>,
    pub review: Option<[Digest; 2]>,
}

/// One side's play in a reviewed game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Digest {
    pub accuracy: Option<u8>,
    pub phases: [Option<u8>; 3],
    pub slips: Vec<Slip>,
    /// The ply of the first move made from a won position.
    pub won_at: Option<u32>,
}

/// A mistake, a miss or a blunder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slip {
    /// From 1.
    pub ply: u32,
    /// Such as "12... Nf6".
    pub name: String,
    pub class: String,
    /// The winning chances before and after it.
    pub chances: [u8; 2],
    pub phase: u8,
    pub motif: Option<String>,
    /// The time left, in percent of the starting time.
    pub clock: Option<u8>,
}

/// Winning chances from which a game counts as won.
pub const WON: u8 = 85;

/// The same for a game however it was imported: by its link if it has one, else by its players and date.
pub fn id_of(game: &Game) -> String {
    let row = Listing::describe(game);
    let origin = if row.link.starts_with("http") {
        row.link
    } else {
        format!("{} {} {}", row.players[0], row.players[1], row.date)
    };
    let moves: String =
        game.main_line().filter_map(|node| game[node].mv).map(|mv| mv.to_uci(NOTATION)).collect();
    fingerprint(&format!("{} {} {moves}", origin.to_lowercase(), game[Game::ROOT].position.fen()))
}

impl Entry {
    /// The owner is whoever has one of `own_names`.
    pub fn new(game: &Game, own_names: &[String]) -> Self {
        let row = Listing::describe(game);
        Self {
            id: id_of(game),
            white: own_names.iter().find_map(|name| row.side_of(name)).map(|side| side == Color::White),
            players: row.players,
            ratings: row.ratings,
            result: row.outcome.text().into(),
            speed: row.speed.map_or("", |speed| speed.name()).into(),
            control: row.time_control,
            opening: row.opening,
            date: row.date,
            time: game.tag("UTCTime").unwrap_or_default().into(),
            review: None,
        }
    }

    pub fn side(&self) -> Option<Color> {
        self.white.map(|white| Color::ALL[usize::from(!white)])
    }

    /// "Won", "Lost" or "Drawn" for the owner's game; otherwise the score.
    pub fn verdict(&self) -> &'static str {
        let known = [Outcome::Win(Color::White), Outcome::Win(Color::Black), Outcome::Draw];
        result_for(
            self.side(),
            known.into_iter().find(|outcome| outcome.text() == self.result).unwrap_or_default(),
        )
    }

    /// The owner's play, once the game has been reviewed.
    pub fn own(&self) -> Option<&Digest> {
        Some(&self.review.as_ref()?[self.side()?.index()])
    }

    pub fn opponent(&self) -> &str {
        &self.players[usize::from(self.white != Some(false))]
    }

    pub fn passes(&self, filter: &Filter) -> bool {
        filter.passes(
            self.verdict(),
            &self.speed,
            self.side(),
            &[&self.players[0], &self.players[1], &self.opening, &self.date],
        )
    }

    /// Takes in a finished review of the game.
    pub fn digest(&mut self, review: &Review) {
        let Some(summary) = review.summary() else { return };
        let percent = |value: Option<f64>| value.map(|value| value.round() as u8);
        let mut digests = summary.sides.map(|side| Digest {
            accuracy: percent(side.accuracy),
            phases: side.phase_accuracy.map(percent),
            slips: Vec::new(),
            won_at: None,
        });
        for ((ply, node), phase) in (1..).zip(review.game.main_line()).zip(review.phases()) {
            let Some(verdict) = review.verdict(node) else { continue };
            let before = review.game.before(node);
            let (digest, chances) = (
                &mut digests[before.side_to_move().index()],
                [verdict.win_before, verdict.win_after].map(|chances| chances.round() as u8),
            );
            digest.won_at = digest.won_at.or((chances[0] >= WON).then_some(ply));
            if matches!(verdict.class, Class::Mistake | Class::Miss | Class::Blunder) {
                digest.slips.push(Slip {
                    ply,
                    name: format!("{} {}", san::number(before), review.game.san(node)),
                    class: verdict.class.name(),
                    chances,
                    phase: phase as u8,
                    motif: verdict.motifs.first().map(|motif| motif.name().into()),
                    clock: Thinking::of(&review.game, node).map(|thinking| {
                        (100 * thinking.had_ms / thinking.control.base_ms.max(1)).min(100) as u8
                    }),
                });
            }
        }
        self.review = Some(digests);
        if let Some((_, name)) = review.opening(review.game.end()) {
            self.opening = name.into();
        }
    }
}

impl Slip {
    pub fn loss(&self) -> u32 {
        self.chances[0].saturating_sub(self.chances[1]).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_the_same_with_or_without_its_notes() {
        let id = |text| id_of(&whiteout_game::pgn::Reader::new(text).next().unwrap().game.unwrap());
        assert_eq!(
            id("[White \"A\"]\n1. e4 e5 *"),
            id("[White \"a\"]\n[Annotator \"B\"]\n1. e4! {best} e5 (1... c5) *")
        );
        assert_ne!(id("[White \"A\"]\n1. e4 e5 *"), id("[White \"B\"]\n1. e4 e5 *"));
        assert_ne!(id("[Site \"https://x/1\"]\n1. e4 *"), id("[Site \"https://x/2\"]\n1. e4 *"));
    }
}
