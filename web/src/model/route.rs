//! The site's addresses. They are all in the fragment, which never reaches the host.

use super::screens::{self, Screen};
use super::study::Opened;
use base64::{Engine as _, engine::general_purpose::URL_SAFE_NO_PAD};
use std::collections::BTreeMap;
use whiteout_core::{Color, Position};
use whiteout_game::{coach::Motif, pgn, tree::Game};
use whiteout_library::GameId;

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Home,
    /// With a position, the set-up of a new game from it is opened.
    Play {
        from: Option<Box<Position>>,
    },
    Import,
    Analysis,
    Library,
    Insights,
    Profiles,
    /// With a cause, only the errors of that kind are trained.
    Train {
        cause: Option<String>,
    },
    /// With a motif, only puzzles that show it.
    Puzzles {
        motif: Option<Motif>,
    },
    Arena,
    /// The review of a game in the library.
    Stored {
        id: GameId,
        ply: Option<usize>,
    },
    /// The review of a game that the address itself carries.
    Game {
        pgn: Vec<u8>,
        black: bool,
        ply: Option<usize>,
    },
    Broken(BrokenLink),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BrokenLink {
    #[error("there is no such page")]
    NoSuchPage,
    #[error("its position is not valid")]
    Position,
    #[error("it is damaged or cut short")]
    Damaged,
}

fn read_game(bytes: &[u8]) -> Result<Game, String> {
    // Every game is written with a blank line at its end, and messengers cut long links.
    let text = pgn::decode(bytes)
        .ok()
        .filter(|text| text.ends_with("\n\n"))
        .ok_or(BrokenLink::Damaged.to_string())?;
    pgn::Reader::new(&text).next().ok_or("it holds no game")?.game.map_err(|error| error.to_string())
}

impl Route {
    pub fn of_game(game: &Game, bottom: Color, ply: Option<usize>) -> Self {
        Self::Game { pgn: pgn::write(game).into(), black: bottom == Color::Black, ply }
    }

    pub fn screen(&self) -> &'static Screen {
        match self {
            Self::Home => &screens::HOME,
            Self::Play { .. } => &screens::PLAY,
            Self::Import | Self::Broken(_) => &screens::IMPORT,
            Self::Analysis => &screens::ANALYSIS,
            Self::Library => &screens::LIBRARY,
            Self::Insights => &screens::INSIGHTS,
            Self::Profiles => &screens::PROFILES,
            Self::Train { .. } => &screens::TRAIN,
            Self::Puzzles { .. } => &screens::PUZZLES,
            Self::Arena => &screens::ARENA,
            Self::Stored { .. } => &screens::STORED,
            Self::Game { .. } => &screens::GAME,
        }
    }

    /// The entry of the menu that it belongs under.
    pub fn section(&self) -> &'static Screen {
        match self {
            Self::Game { .. } | Self::Stored { .. } => &screens::IMPORT,
            route => route.screen(),
        }
    }

    pub fn parse(fragment: &str) -> Self {
        Self::read(fragment).unwrap_or_else(Self::Broken)
    }

    fn read(fragment: &str) -> Result<Self, BrokenLink> {
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let path = path.trim_matches(['#', '/']);
        let fields: BTreeMap<_, _> = form_urlencoded::parse(query.as_bytes()).collect();
        let field = |name: &str| fields.get(name).map(|value| &**value);
        let ply = field("ply").and_then(|ply| ply.parse().ok());
        Ok(match *screens::ALL.iter().find(|screen| screen.path == path).ok_or(BrokenLink::NoSuchPage)? {
            screens::PLAY => {
                let from = field("fen").map(|fen| Position::from_fen(&fen.replace('_', " ")).map(Box::new));
                Self::Play { from: from.transpose().map_err(|_| BrokenLink::Position)? }
            }
            screens::IMPORT => match field("pgn") {
                Some(code) => Self::Game {
                    pgn: URL_SAFE_NO_PAD.decode(code).or(Err(BrokenLink::Damaged))?,
                    black: field("side") == Some("black"),
                    ply,
                },
                None => Self::Import,
            },
            screens::LIBRARY => field("game").map_or(Self::Library, |id| Self::Stored { id: id.into(), ply }),
            screens::ANALYSIS => Self::Analysis,
            screens::INSIGHTS => Self::Insights,
            screens::PROFILES => Self::Profiles,
            screens::TRAIN => Self::Train { cause: field("cause").map(String::from) },
            screens::PUZZLES => Self::Puzzles { motif: field("motif").and_then(Motif::from_name) },
            screens::ARENA => Self::Arena,
            _ => Self::Home,
        })
    }

    pub fn fragment(&self) -> String {
        let ply = |ply: &Option<usize>| ("ply", ply.map(|ply| ply.to_string()));
        let fields = match self {
            Self::Play { from } => {
                vec![("fen", from.as_ref().map(|position| position.fen().replace(' ', "_")))]
            }
            Self::Stored { id, ply: at } => vec![("game", Some(id.to_string())), ply(at)],
            Self::Train { cause } => vec![("cause", cause.clone())],
            Self::Puzzles { motif } => vec![("motif", motif.map(|motif| motif.name().into()))],
            Self::Game { pgn, black, ply: at } => {
                vec![
                    ("side", black.then(|| "black".into())),
                    ply(at),
                    ("pgn", Some(URL_SAFE_NO_PAD.encode(pgn))),
                ]
            }
            _ => Vec::new(),
        };
        // No value needs escaping, and a FEN reads better with its slashes.
        let fields = fields.into_iter().filter_map(|(name, value)| Some(format!("{name}={}", value?)));
        let (address, query) = (self.screen().address(), fields.collect::<Vec<_>>().join("&"));
        if query.is_empty() { address } else { format!("{address}?{query}") }
    }

    /// Puzzles for a tactic, and otherwise the player's own errors of that kind.
    pub fn practise(kind: whiteout_game::coach::Kind) -> Self {
        kind.motif().map_or(Self::Train { cause: Some(kind.name().into()) }, |motif| Self::Puzzles {
            motif: Some(motif),
        })
    }

    pub fn play_from(position: &Position) -> Self {
        Self::Play { from: Some(Box::new(*position)) }
    }

    /// What the review screen is to show.
    pub fn study(&self) -> Result<Opened, String> {
        match self {
            Self::Game { pgn, black, ply } => Ok(Opened { game: read_game(pgn)?, black: *black, ply: *ply }),
            Self::Broken(reason) => Err(reason.to_string()),
            _ => Ok(Opened { game: Game::new(Position::default()), black: false, ply: None }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_carries_its_game_side_and_ply() {
        let game = pgn::Reader::new("[White \"Ö <b>\"]\n1. e4 {[%clk 0:02:59] ok} e5 (1... c5) *")
            .next()
            .unwrap()
            .game
            .unwrap();
        let route = Route::of_game(&game, Color::Black, Some(1));
        assert_eq!(Route::parse(&route.fragment()), route);
        assert_eq!(pgn::write(&route.study().unwrap().game), pgn::write(&game));
    }

    #[test]
    fn every_released_address_is_read_and_written_as_before() {
        let pages = ["", "play", "review", "analysis", "library", "insights", "train", "puzzles", "arena"];
        let queries =
            ["play?fen=4k3/8/8/8/8/8/8/4K2R_w_K_-_0_1", "library?game=0df9&ply=3", "train?cause=fork"];
        for address in pages.iter().chain(&queries).map(|page| format!("#/{page}")) {
            assert_eq!(Route::parse(&address).fragment(), address);
        }
        assert_eq!(Route::parse("#/nowhere"), Route::Broken(BrokenLink::NoSuchPage));
    }

    #[test]
    fn a_link_that_was_cut_short_is_refused() {
        let fragment = Route::of_game(&Game::new(Position::default()), Color::White, None).fragment();
        assert!(Route::parse(&fragment[..fragment.len() - 8]).study().is_err());
    }
}
