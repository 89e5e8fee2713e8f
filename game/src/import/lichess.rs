//! Lichess's API.

use super::listing::STILL_RUNNING;
use super::{Listing, Speed};
use crate::pgn;
use crate::tree::{Game, Outcome};
use serde::Deserialize;
use whiteout_core::Color;

/// Games in one request.
pub const PAGE: usize = 30;
const FLAGS: &str = "clocks=true&opening=true&evals=false";

/// Asked for as `application/json`.
pub fn game_path(id: &str) -> String {
    format!("/game/export/{id}?{FLAGS}")
}

/// Asked for as `application/x-ndjson`. `before` is the oldest [`Reply::created_at`] so far.
pub fn games_path(name: &str, before: Option<u64>) -> String {
    let until = before.map(|time| format!("&until={}", time.saturating_sub(1))).unwrap_or_default();
    format!("/api/games/user/{name}?max={PAGE}&{FLAGS}{until}")
}

pub fn user_path(name: &str) -> String {
    format!("/api/user/{name}")
}

/// One game as the API sends it.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Reply {
    id: String,
    pub created_at: u64,
    variant: String,
    speed: String,
    status: String,
    winner: Option<String>,
    players: Players,
    initial_fen: Option<String>,
    moves: String,
    /// In hundredths of a second.
    clocks: Vec<u32>,
    clock: Option<Clock>,
    opening: Option<Opening>,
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

impl Reply {
    pub fn parse(json: &str) -> Result<Self, String> {
        let reply: Option<Self> = serde_json::from_str(json).ok();
        reply.filter(|reply| !reply.id.is_empty()).ok_or_else(|| {
            "Lichess sent a reply that is not a game. Try again later, or paste the PGN.".into()
        })
    }

    pub fn listing(&self) -> Listing {
        let mut header = Game::new(Default::default());
        self.write_tags(&mut header);
        let row = Listing::describe(&header);
        match self.game() {
            Ok(game) => Listing { pgn: pgn::write(&game), ..row },
            Err(reason) => Listing { refusal: Some(reason), ..row },
        }
    }

    fn game(&self) -> Result<Game, String> {
        if matches!(self.status.as_str(), "created" | "started") {
            return Err(STILL_RUNNING.into());
        }
        let tags = [("Variant", Some(&self.variant)), ("FEN", self.initial_fen.as_ref())];
        let mut game = pgn::start_game(
            tags.into_iter().filter_map(|(name, value)| Some((name.into(), value?.clone()))).collect(),
        )?;
        let mut node = Game::ROOT;
        for (ply, text) in self.moves.split_whitespace().enumerate() {
            let position = &game[node].position;
            let mv = crate::san::read(position, text)
                .map_err(|error| format!("{} {text} {error}", crate::san::number(position)))?;
            node = game.play(node, mv);
            game[node].clock_ms = self.clocks.get(ply).map(|&hundredths| 10 * u64::from(hundredths));
        }
        self.write_tags(&mut game);
        if node == Game::ROOT { Err("it ended before any move was played".into()) } else { Ok(game) }
    }

    fn write_tags(&self, game: &mut Game) {
        game.set_tag("Site", format!("https://lichess.org/{}", self.id));
        crate::clock::stamp(game, self.created_at / 1000);
        for (color, player) in Color::ALL.into_iter().zip([&self.players.white, &self.players.black]) {
            let stand_in = || {
                player.ai_level.map_or("Anonymous".into(), |level| format!("Lichess computer, level {level}"))
            };
            game.set_tag(
                &color.to_string(),
                player.user.as_ref().map_or_else(stand_in, |user| user.name.clone()),
            );
            player.rating.inspect(|rating| game.set_tag(&format!("{color}Elo"), rating.to_string()));
        }
        self.clock
            .as_ref()
            .inspect(|clock| game.set_tag("TimeControl", format!("{}+{}", clock.initial, clock.increment)));
        if let Some(speed) = Speed::from_name(&self.speed) {
            speed.tag(game);
        }
        if let Some(opening) = &self.opening {
            game.set_tag("ECO", &opening.eco);
            game.set_tag("Opening", &opening.name);
        }
        game.outcome = match (self.winner.as_deref(), self.status.as_str()) {
            (Some(winner), _) => Outcome::Win(if winner == "white" { Color::White } else { Color::Black }),
            (None, "created" | "started" | "aborted" | "noStart" | "unknownFinish") => Outcome::Unknown,
            (None, _) => Outcome::Draw,
        };
    }
}
