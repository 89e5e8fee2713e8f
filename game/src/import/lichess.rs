//! Lichess's API.

use super::{BadReply, Listing, Refusal, Speed};
use crate::tree::{Game, Outcome};
use crate::{pgn, san};
use serde::Deserialize;
use whiteout_core::Color;

const FLAGS: &str = "clocks=true&opening=true&evals=false";

/// Asked for as `application/json`.
pub fn game_path(id: &str) -> String {
    format!("/game/export/{id}?{FLAGS}")
}

/// The newest `max` of a player's games that were created from `since` to `until`, running ones too.
/// Asked for as `application/x-ndjson`. The API does not say whether its limits count as inside, so each
/// is moved out by a millisecond.
pub fn games_path(name: &str, since: Option<u64>, until: Option<u64>, max: usize) -> String {
    let since = since.map(|time| format!("&since={}", time.saturating_sub(1))).unwrap_or_default();
    let until = until.map(|time| format!("&until={}", time.saturating_add(1))).unwrap_or_default();
    format!("/api/games/user/{name}?max={max}&ongoing=true&{FLAGS}{since}{until}")
}

/// A player's running games, without their moves.
pub fn running_path(name: &str, max: usize) -> String {
    format!("/api/games/user/{name}?max={max}&ongoing=true&finished=false&moves=false")
}

pub fn user_path(name: &str) -> String {
    format!("/api/user/{name}")
}

/// Whether the reply to [`user_path`] is that of a closed account.
pub fn is_closed(json: &str) -> Result<bool, BadReply> {
    #[derive(Deserialize)]
    struct Account {
        #[serde(default)]
        disabled: bool,
    }
    Ok(serde_json::from_str::<Account>(json)?.disabled)
}

/// The games in the reply to [`games_path`].
pub fn games(ndjson: &str) -> Result<Vec<Reply>, BadReply> {
    ndjson.lines().filter(|line| !line.trim().is_empty()).map(Reply::parse).collect()
}

/// One game as the API sends it.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Reply {
    pub id: String,
    /// Milliseconds since 1970. Lists are in this order, whenever their games ended.
    pub created_at: u64,
    variant: String,
    speed: String,
    status: String,
    source: String,
    import: Option<Import>,
    winner: Option<String>,
    players: Players,
    initial_fen: Option<String>,
    moves: String,
    /// In hundredths of a second.
    clocks: Vec<u32>,
    clock: Option<Clock>,
    opening: Option<Opening>,
    #[serde(skip)]
    is_malformed: bool,
}

#[derive(Deserialize)]
struct Import {
    date: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Players {
    white: Player,
    black: Player,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Player {
    user: Option<User>,
    /// In place of a user, in a game that was imported into lichess.
    name: Option<String>,
    rating: Option<u32>,
    ai_level: Option<u32>,
}

#[derive(Deserialize)]
struct User {
    name: String,
}

#[derive(Deserialize)]
struct Clock {
    initial: u32,
    increment: u32,
}

#[derive(Deserialize)]
struct Opening {
    eco: String,
    name: String,
}

impl Player {
    fn name(&self) -> String {
        let name = self.user.as_ref().map(|user| &user.name).or(self.name.as_ref()).cloned();
        let computer = || self.ai_level.map(|level| format!("Lichess computer, level {level}"));
        name.or_else(computer).unwrap_or("Anonymous".into())
    }
}

impl Reply {
    /// A game with an id and a time is accepted whatever else is odd about it, and refused later:
    /// it must not hide the rest of its list.
    pub fn parse(json: &str) -> Result<Self, BadReply> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Header {
            id: String,
            created_at: u64,
        }
        let Header { id, created_at } = serde_json::from_str(json)?;
        let malformed = |_| Self { id, created_at, is_malformed: true, ..Self::default() };
        Ok(serde_json::from_str(json).unwrap_or_else(malformed))
    }

    fn is_imported(&self) -> bool {
        self.source == "import" || self.import.is_some()
    }

    /// An imported game without a result stays "started" for ever.
    pub fn is_running(&self) -> bool {
        matches!(self.status.as_str(), "created" | "started") && !self.is_imported()
    }

    pub fn listing(&self) -> Listing {
        Listing::of_reply(self.game(), || {
            let mut header = Game::new(Default::default());
            self.write_tags(&mut header);
            header
        })
    }

    pub fn game(&self) -> Result<Game, Refusal> {
        if self.is_malformed {
            return Err(Refusal::Malformed);
        } else if !matches!(self.variant.as_str(), "" | "standard" | "chess960" | "fromPosition") {
            return Err(Refusal::variant(&self.variant));
        } else if self.is_running() {
            return Err(Refusal::Running);
        }
        let variant = (self.variant == "chess960").then(|| ("Variant".into(), "Chess960".into()));
        let fen = self.initial_fen.clone().map(|fen| ("FEN".into(), fen));
        let mut game =
            pgn::start_game(variant.into_iter().chain(fen).collect()).or(Err(Refusal::Malformed))?;
        let mut node = Game::ROOT;
        for (ply, text) in self.moves.split_whitespace().enumerate() {
            let mv = san::read(&game[node].position, text).or(Err(Refusal::Malformed))?;
            node = game.play(node, mv);
            game.notes_mut(node).clock_ms =
                self.clocks.get(ply).map(|&hundredths| 10 * u64::from(hundredths));
        }
        self.write_tags(&mut game);
        if node == Game::ROOT { Err(Refusal::NoMoves) } else { Ok(game) }
    }

    fn write_tags(&self, game: &mut Game) {
        game.set_tag("Site", format!("https://lichess.org/{}", self.id));
        // An imported game was created when it was uploaded, and counts there as correspondence.
        if !self.is_imported() {
            crate::clock::stamp(game, self.created_at / 1000);
            Speed::from_name(&self.speed).inspect(|speed| speed.tag(game));
        } else if let Some(date) = self.import.as_ref().and_then(|import| import.date.as_ref()) {
            game.set_tag("Date", date);
        }
        for (color, player) in Color::ALL.into_iter().zip([&self.players.white, &self.players.black]) {
            game.set_tag(&color.to_string(), player.name());
            player.rating.inspect(|rating| game.set_tag(&format!("{color}Elo"), rating.to_string()));
        }
        if let Some(Clock { initial, increment }) = self.clock {
            game.set_tag("TimeControl", format!("{initial}+{increment}"));
        }
        if let Some(opening) = &self.opening {
            game.set_tag("ECO", &opening.eco);
            game.set_tag("Opening", &opening.name);
        }
        game.outcome = match (self.winner.as_deref(), self.status.as_str()) {
            (Some(winner), _) => Outcome::Win(if winner == "white" { Color::White } else { Color::Black }),
            (None, "" | "created" | "started" | "aborted" | "noStart" | "unknownFinish") => Outcome::Unknown,
            (None, _) => Outcome::Draw,
        };
    }
}
