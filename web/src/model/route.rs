//! The site's addresses. They are all in the fragment, which never reaches the host.

use super::study::Opened;
use base64::{Engine as _, engine::general_purpose::URL_SAFE_NO_PAD};
use whiteout_core::{Color, Position};
use whiteout_game::{pgn, tree::Game};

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
    /// With a cause, only the errors of that kind are trained.
    Train {
        cause: Option<String>,
    },
    Puzzles,
    Arena,
    /// The review of a game in the library.
    Stored {
        id: String,
        ply: Option<usize>,
    },
    /// The review of a game that the address itself carries.
    Game {
        pgn: String,
        black: bool,
        ply: Option<usize>,
    },
    Broken(&'static str),
}

impl Route {
    pub fn of_game(game: &Game, bottom: Color, ply: Option<usize>) -> Self {
        Self::Game { pgn: pgn::write(game), black: bottom == Color::Black, ply }
    }

    pub fn parse(fragment: &str) -> Self {
        let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let field = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
        match (path.trim_matches(['#', '/']), field("pgn")) {
            ("", _) => Self::Home,
            ("play", _) => match field("fen")
                .map(|fen| Position::from_fen(&fen.replace('_', " ").replace("%20", " ")))
                .transpose()
            {
                Ok(from) => Self::Play { from: from.map(Box::new) },
                Err(_) => Self::Broken("its position is not valid"),
            },
            ("library", _) => field("game").map_or(Self::Library, |id| Self::Stored {
                id: id.into(),
                ply: field("ply").and_then(|ply| ply.parse().ok()),
            }),
            ("insights", _) => Self::Insights,
            ("train", _) => Self::Train { cause: field("cause").map(String::from) },
            ("puzzles", _) => Self::Puzzles,
            ("arena", _) => Self::Arena,
            ("analysis", _) => Self::Analysis,
            ("review", None) => Self::Import,
            ("review", Some(code)) => {
                match URL_SAFE_NO_PAD.decode(code).ok().and_then(|bytes| pgn::decode(&bytes).ok()) {
                    // Every game is written with a blank line at its end, and messengers cut long links.
                    Some(pgn) if pgn.ends_with("\n\n") => Self::Game {
                        pgn,
                        black: field("side") == Some("black"),
                        ply: field("ply").and_then(|ply| ply.parse().ok()),
                    },
                    _ => Self::Broken("it is damaged or cut short"),
                }
            }
            _ => Self::Broken("there is no such page"),
        }
    }

    pub fn fragment(&self) -> String {
        match self {
            Self::Home => "#/".into(),
            Self::Play { from: None } => "#/play".into(),
            Self::Play { from: Some(position) } => format!("#/play?fen={}", position.fen().replace(' ', "_")),
            Self::Library => "#/library".into(),
            Self::Stored { id, ply } => {
                format!("#/library?game={id}{}", ply.map(|ply| format!("&ply={ply}")).unwrap_or_default())
            }
            Self::Insights => "#/insights".into(),
            Self::Train { cause } => format!(
                "#/train{}",
                cause.as_ref().map(|cause| format!("?cause={cause}")).unwrap_or_default()
            ),
            Self::Puzzles => "#/puzzles".into(),
            Self::Arena => "#/arena".into(),
            Self::Import | Self::Broken(_) => "#/review".into(),
            Self::Analysis => "#/analysis".into(),
            Self::Game { pgn, black, ply } => {
                let (side, ply) = (
                    if *black { "side=black&" } else { "" },
                    ply.map(|ply| format!("ply={ply}&")).unwrap_or_default(),
                );
                format!("#/review?{side}{ply}pgn={}", URL_SAFE_NO_PAD.encode(pgn))
            }
        }
    }

    /// Whether its screen needs the engine, so that background reviews must wait.
    pub fn needs_engine(&self) -> bool {
        !matches!(self, Self::Home | Self::Import | Self::Library | Self::Insights | Self::Broken(_))
    }

    /// Whether its screen changes what is stored in a way that a second tab could undo.
    pub fn is_exclusive(&self) -> bool {
        matches!(self, Self::Play { .. } | Self::Library | Self::Train { .. } | Self::Puzzles)
    }

    pub fn play_from(position: &Position) -> Self {
        Self::Play { from: Some(Box::new(*position)) }
    }

    /// What the review screen is to show.
    pub fn study(&self) -> Result<Opened, String> {
        match self {
            Self::Game { pgn, black, ply } => {
                let game = pgn::Reader::new(pgn)
                    .next()
                    .ok_or("it holds no game")?
                    .game
                    .map_err(|error| error.to_string())?;
                Ok(Opened { game, black: *black, ply: *ply })
            }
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
    fn a_link_that_was_cut_short_is_refused() {
        let fragment = Route::of_game(&Game::new(Position::default()), Color::White, None).fragment();
        assert!(Route::parse(&fragment[..fragment.len() - 8]).study().is_err());
    }
}
