//! Working out what the player has pasted.

use super::link::Link;
use super::{Site, is_name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// PGN or a FEN.
    Text,
    LichessGame {
        id: String,
        black: bool,
        ply: Option<usize>,
    },
    /// The PGN at this path of lichess's API. In a broadcast, `game` picks one board.
    LichessPgn {
        path: String,
        broadcast: bool,
        game: Option<String>,
    },
    /// `kind` is "live" or "daily", if the link says: their numbers can collide.
    ChessComGame {
        id: String,
        kind: Option<String>,
        name: Option<String>,
    },
    /// With no site, it could be a name on either.
    Player {
        site: Option<Site>,
        name: String,
    },
}

/// Lichess's pages whose names have the length of a game's id.
const LICHESS_PAGES: [&str; 12] = [
    "training",
    "analysis",
    "practice",
    "streamer",
    "features",
    "insights",
    "tutorial",
    "timeline",
    "password",
    "variants",
    "coordinates",
    "developers",
];

impl Source {
    /// An error says what to do instead.
    pub fn of(input: &str) -> Result<Self, String> {
        let input = input.trim();
        if input.is_empty() {
            return Err("Paste a link, a user name, a PGN or a FEN first.".into());
        }
        // Apps share a link inside a sentence; PGN has links in its tags.
        let is_short_prose = input.len() < 400 && !input.contains(['[', '{']) && !input.contains("1.");
        let mut words = input.split_whitespace().filter(|word| word.len() == input.len() || is_short_prose);
        if let Some(link) = words.find_map(Link::parse) {
            return link.source();
        }
        let name = input.strip_prefix('@').unwrap_or(input);
        if is_name(name) {
            return Ok(Self::Player { site: None, name: name.into() });
        }
        if input.starts_with("http") && !input.contains(char::is_whitespace) {
            return Err("Only links to lichess and chess.com can be opened. Download the game's PGN there and paste it here.".into());
        }
        Ok(Self::Text)
    }
}

fn is_id(text: &str) -> bool {
    text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

impl Link<'_> {
    fn source(&self) -> Result<Source, String> {
        match self.site {
            Site::Lichess => self.lichess().ok_or("That lichess link is not a game, a study, a broadcast or a player. Copy the address while the game is open.".into()),
            Site::ChessCom => self.chess_com(),
        }
    }

    fn lichess(&self) -> Option<Source> {
        let path: Vec<&str> = self
            .path
            .iter()
            .map(|part| part.trim_end_matches(".pgn"))
            .filter(|&part| part != "embed")
            .collect();
        let pgn = |path: String, broadcast, game: Option<&&str>| Source::LichessPgn {
            path,
            broadcast,
            game: game.map(ToString::to_string),
        };
        Some(match &path[..] {
            ["@", name, ..] if is_name(name) => {
                Source::Player { site: Some(Site::Lichess), name: name.to_string() }
            }
            ["study", study, chapter, ..] if is_id(study) && is_id(chapter) => {
                pgn(format!("/api/study/{study}/{chapter}.pgn"), false, None)
            }
            ["study", study, ..] if is_id(study) => pgn(format!("/api/study/{study}.pgn"), false, None),
            ["broadcast", _, _, round, game @ ..] if is_id(round) => {
                pgn(format!("/api/broadcast/round/{round}.pgn"), true, game.first().filter(|id| is_id(id)))
            }
            ["broadcast", _, event] if is_id(event) => pgn(format!("/api/broadcast/{event}.pgn"), true, None),
            ["game", "export", id, rest @ ..] | ["game", id, rest @ ..] | [id, rest @ ..] => {
                Source::LichessGame {
                    id: id
                        .get(..8)
                        .filter(|short| {
                            is_id(short) && matches!(id.len(), 8 | 12) && !LICHESS_PAGES.contains(id)
                        })?
                        .into(),
                    black: rest.contains(&"black"),
                    ply: self.fragment.parse().ok(),
                }
            }
            [] => return None,
        })
    }

    fn chess_com(&self) -> Result<Source, String> {
        let has = |word: &str| self.has(word);
        if has("computer") || has("events") {
            return Err("Chess.com does not publish games against its bots or from events. Use Share, then PGN, on that page and paste the PGN here.".into());
        }
        let after = |word: &str| self.after(word);
        if let Some(name) = after("member").or(after("archive")).filter(|name| is_name(name)) {
            return Ok(Source::Player { site: Some(Site::ChessCom), name: name.to_string() });
        }
        let is_game_id = |text: &&str| {
            text.len() >= 5 && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
        };
        let id = self.fragment.strip_prefix("g=").filter(is_game_id).or(self
            .path
            .iter()
            .map(String::as_str)
            .find(is_game_id)
            .filter(|_| has("game")));
        Ok(Source::ChessComGame {
            id: id
                .ok_or(
                    "That chess.com link is not a game or a player. Copy the address while the game is open.",
                )?
                .into(),
            kind: ["live", "daily"].into_iter().find(|kind| has(kind)).map(String::from),
            name: self.field("username").filter(|name| is_name(name)),
        })
    }
}
