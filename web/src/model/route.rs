//! The site's addresses. They are all in the fragment, which never reaches the host.

use super::screens::{self, Screen};
use super::study::Opened;
use base64::{Engine as _, engine::general_purpose::URL_SAFE_NO_PAD};
use std::collections::BTreeMap;
use whiteout_core::{Color, Move, Position};
use whiteout_game::{pgn, puzzle::Theme, share, tree::Game};
use whiteout_library::{GameId, StudyId, puzzles::Run};
use whiteout_protocol::write_moves;

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Home,
    /// With a position, the set-up of a new game from it is opened.
    Play {
        from: Option<Box<Position>>,
        side: Option<Color>,
    },
    Import,
    /// `line` is moves in UCI from its start.
    Analysis {
        source: Source,
        black: bool,
        line: Vec<String>,
    },
    /// With a position, only the games that reached it.
    Library {
        position: Option<Box<Position>>,
    },
    /// The analyses and collections, or one collection.
    Study {
        collection: Option<StudyId>,
    },
    /// The FEN need not be of a legal position.
    Editor {
        fen: Option<String>,
    },
    Openings(Color),
    Drill(Color),
    Insights,
    Profiles,
    /// With a cause, only the errors of that kind are trained.
    Train {
        cause: Option<String>,
    },
    /// A step of today's session, from 0.
    Session(usize),
    /// With a theme, only puzzles that show it.
    Puzzles {
        theme: Option<Theme>,
    },
    /// A puzzle that has been failed, by its key.
    FailedPuzzle(String),
    Themes,
    Run(Run),
    Defence,
    Endgames,
    /// One of the endgames, by its key.
    Ending(String),
    Report,
    Arena,
    /// The review of a game in the library.
    Stored {
        id: GameId,
        ply: Option<usize>,
    },
    /// The review of a game that the address itself carries.
    Game {
        game: Carried,
        black: bool,
        ply: Option<usize>,
        /// Moves in UCI from there.
        line: Vec<String>,
    },
    Broken(BrokenLink),
}

/// Which analysis to open.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// The one that was last worked on, outside any collection.
    Latest,
    New(Box<Position>),
    /// With a position, it is begun from there if it is not stored yet.
    Stored(StudyId, Option<Box<Position>>),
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

/// A game as an address carries it.
#[derive(Clone, Debug, PartialEq)]
pub enum Carried {
    Pgn(Vec<u8>),
    /// See [`share`].
    Packed(Vec<u8>),
}

impl Carried {
    fn open(&self) -> Result<Opened, String> {
        match self {
            Self::Packed(bytes) => share::unpack(bytes).map(Opened::new).map_err(|error| error.to_string()),
            Self::Pgn(bytes) => {
                // Messengers cut long links.
                let text = pgn::decode(bytes).or(Err(BrokenLink::Damaged.to_string()))?;
                let may_be_cut = !text.ends_with("\n\n") && !pgn::ends_with_result(&text);
                match pgn::Reader::new(&text).next().map(|entry| entry.game) {
                    Some(Ok(game)) if !may_be_cut || game.end() != Game::ROOT => {
                        Ok(Opened { may_be_cut, ..Opened::new(game) })
                    }
                    Some(Err(error)) if !may_be_cut => Err(error.to_string()),
                    None if !may_be_cut => Err("it holds no game".into()),
                    _ => Err(BrokenLink::Damaged.to_string()),
                }
            }
        }
    }
}

impl Route {
    pub fn of_game(game: &Game, bottom: Color, ply: Option<usize>) -> Self {
        Self::Game {
            game: Carried::Pgn(pgn::write(game).into()),
            black: bottom == Color::Black,
            ply,
            line: Vec::new(),
        }
    }

    pub fn screen(&self) -> &'static Screen {
        match self {
            Self::Home => &screens::HOME,
            Self::Play { .. } => &screens::PLAY,
            Self::Import | Self::Broken(_) => &screens::IMPORT,
            Self::Analysis { .. } => &screens::ANALYSIS,
            Self::Library { .. } => &screens::LIBRARY,
            Self::Study { .. } => &screens::STUDY,
            Self::Editor { .. } => &screens::EDITOR,
            Self::Openings(_) => &screens::OPENINGS,
            Self::Drill(_) => &screens::DRILL,
            Self::Insights => &screens::INSIGHTS,
            Self::Profiles => &screens::PROFILES,
            Self::Train { .. } => &screens::TRAIN,
            Self::Session(_) => &screens::SESSION,
            Self::Puzzles { .. } | Self::FailedPuzzle(_) => &screens::PUZZLES,
            Self::Themes => &screens::THEMES,
            Self::Run(_) => &screens::RUN,
            Self::Defence => &screens::DEFENCE,
            Self::Endgames => &screens::ENDGAMES,
            Self::Ending(_) => &screens::ENDING,
            Self::Report => &screens::REPORT,
            Self::Arena => &screens::ARENA,
            Self::Stored { .. } => &screens::STORED,
            Self::Game { .. } => &screens::GAME,
        }
    }

    /// The entry of the menu that it belongs under.
    pub fn section(&self) -> &'static Screen {
        match self {
            Self::Game { .. } | Self::Stored { .. } => &screens::IMPORT,
            Self::Editor { .. } => &screens::STUDY,
            Self::Drill(_) => &screens::OPENINGS,
            Self::Session(_) | Self::Defence | Self::Endgames | Self::Ending(_) => &screens::TRAIN,
            Self::Themes | Self::Run(_) => &screens::PUZZLES,
            Self::Report => &screens::INSIGHTS,
            Self::Analysis { source: Source::Stored(id, _), .. } if id.repertoire_side().is_some() => {
                &screens::OPENINGS
            }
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
        let side = Color::ALL.into_iter().find(|&color| field("side") == Some(side_name(color)));
        let black = side == Some(Color::Black);
        let is_move = |text: &&str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let line =
            field("line").unwrap_or_default().split('.').take_while(is_move).map(String::from).collect();
        let fen = field("fen").map(|fen| fen.replace('_', " "));
        let position = || {
            fen.as_ref()
                .map(|fen| Position::from_fen(fen).map(Box::new).or(Err(BrokenLink::Position)))
                .transpose()
        };
        let study = |name| field(name).map(|id| StudyId::parse(id).ok_or(BrokenLink::Damaged)).transpose();
        let decode =
            |code: &str| URL_SAFE_NO_PAD.decode(code.trim_end_matches('=')).or(Err(BrokenLink::Damaged));
        Ok(match *screens::ALL.iter().find(|screen| screen.path == path).ok_or(BrokenLink::NoSuchPage)? {
            screens::PLAY => Self::Play { from: position()?, side },
            screens::IMPORT => match (field("g"), field("pgn")) {
                (Some(code), _) => Self::Game { game: Carried::Packed(decode(code)?), black, ply, line },
                (_, Some(code)) => Self::Game { game: Carried::Pgn(decode(code)?), black, ply, line },
                _ => Self::Import,
            },
            screens::LIBRARY => match field("game") {
                Some(id) => Self::Stored { id: id.into(), ply },
                None => Self::Library { position: position()? },
            },
            screens::ANALYSIS => {
                let source = match (study("id")?, position()?) {
                    (Some(id), start) => Source::Stored(id, start),
                    (None, start) => start.map_or(Source::Latest, Source::New),
                };
                Self::Analysis { source, black, line }
            }
            screens::STUDY => Self::Study { collection: study("collection")? },
            screens::EDITOR => {
                let is_plain = |letter: char| letter.is_ascii_alphanumeric() || " /-".contains(letter);
                if fen.as_ref().is_some_and(|fen| !fen.chars().all(is_plain)) {
                    return Err(BrokenLink::Position);
                }
                Self::Editor { fen }
            }
            screens::OPENINGS => Self::Openings(side.unwrap_or(Color::White)),
            screens::DRILL => Self::Drill(side.unwrap_or(Color::White)),
            screens::INSIGHTS => Self::Insights,
            screens::PROFILES => Self::Profiles,
            screens::TRAIN => Self::Train { cause: field("cause").map(String::from) },
            screens::SESSION => Self::Session(field("step").and_then(|step| step.parse().ok()).unwrap_or(0)),
            screens::PUZZLES => match field("id") {
                Some(key) => Self::FailedPuzzle(key.into()),
                None => Self::Puzzles { theme: field("motif").and_then(Theme::from_name) },
            },
            screens::THEMES => Self::Themes,
            screens::RUN => Self::Run(if field("kind") == Some("streak") { Run::Streak } else { Run::Timed }),
            screens::DEFENCE => Self::Defence,
            screens::ENDGAMES => field("id").map_or(Self::Endgames, |key| Self::Ending(key.into())),
            screens::REPORT => Self::Report,
            screens::ARENA => Self::Arena,
            _ => Self::Home,
        })
    }

    pub fn fragment(&self) -> String {
        let ply = |ply: &Option<usize>| ("ply", ply.map(|ply| ply.to_string()));
        let fen = |fen: Option<String>| ("fen", fen.map(|fen| fen.replace(' ', "_")));
        let position = |position: Option<&Position>| fen(position.map(Position::fen));
        let side = |side: Option<Color>| ("side", side.map(|side| side_name(side).into()));
        let black = |is_black: bool| side(is_black.then_some(Color::Black));
        let line = |moves: &[String]| ("line", (!moves.is_empty()).then(|| moves.join(".")));
        let fields = match self {
            Self::Play { from, side: own } => vec![position(from.as_deref()), side(*own)],
            Self::Analysis { source, black: is_black, line: moves } => {
                let (id, start) = match source {
                    Source::Latest => (None, None),
                    Source::New(start) => (None, Some(&**start)),
                    Source::Stored(id, start) => (Some(id.to_string()), start.as_deref()),
                };
                vec![("id", id), position(start), black(*is_black), line(moves)]
            }
            Self::Library { position: wanted } => vec![position(wanted.as_deref())],
            Self::Study { collection } => vec![("collection", collection.as_ref().map(StudyId::to_string))],
            Self::Editor { fen: text } => vec![fen(text.clone())],
            Self::Openings(own) | Self::Drill(own) => vec![black(*own == Color::Black)],
            Self::Stored { id, ply: at } => vec![("game", Some(id.to_string())), ply(at)],
            Self::Train { cause } => vec![("cause", cause.clone())],
            Self::Session(step) => vec![("step", Some(step.to_string()))],
            Self::Puzzles { theme } => vec![("motif", theme.map(|theme| theme.name().into()))],
            Self::FailedPuzzle(key) | Self::Ending(key) => vec![("id", Some(key.clone()))],
            Self::Run(run) => vec![("kind", (*run == Run::Streak).then(|| "streak".into()))],
            Self::Game { game, black: is_black, ply: at, line: moves } => {
                let (name, bytes) = match game {
                    Carried::Pgn(bytes) => ("pgn", bytes),
                    Carried::Packed(bytes) => ("g", bytes),
                };
                vec![black(*is_black), ply(at), line(moves), (name, Some(URL_SAFE_NO_PAD.encode(bytes)))]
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
            theme: Some(Theme::Tactic(motif)),
        })
    }

    pub fn play_from(position: &Position) -> Self {
        Self::Play { from: Some(Box::new(*position)), side: None }
    }

    /// A new analysis that begins with `moves`.
    pub fn analyse(start: &Position, moves: &[Move], bottom: Color) -> Self {
        Self::Analysis {
            source: Source::New(Box::new(*start)),
            black: bottom == Color::Black,
            line: write_moves(moves),
        }
    }

    /// A stored analysis, after `moves`.
    pub fn of_analysis(id: &StudyId, moves: &[Move]) -> Self {
        Self::Analysis { source: Source::Stored(id.clone(), None), black: false, line: write_moves(moves) }
    }

    /// The game that the address carries.
    pub fn carried_game(&self) -> Result<Opened, String> {
        match self {
            Self::Game { game, black, ply, line } => {
                Ok(Opened { black: *black, ply: *ply, line: line.clone(), ..game.open()? })
            }
            Self::Broken(reason) => Err(reason.to_string()),
            _ => Err("it holds no game".into()),
        }
    }
}

fn side_name(side: Color) -> &'static str {
    side.pick("white", "black")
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
        assert_eq!(pgn::write(&route.carried_game().unwrap().game), pgn::write(&game));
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
    fn the_addresses_of_study_and_training_read_back() {
        let fen = "fen=4k3/8/8/8/8/8/8/4K2R_w_K_-_0_1";
        let queries = [
            format!("analysis?{fen}&side=black&line=h1h2.e8e7"),
            format!("library?{fen}"),
            format!("play?{fen}&side=black"),
            "analysis?id=white".into(),
            format!("analysis?id=0df9&{fen}"),
            "editor?fen=8/8/8/8/8/8/8/8_w_-_-_0_1".into(),
            "study?collection=0df9".into(),
            "drill?side=black".into(),
            "puzzles?motif=mateIn2".into(),
            "puzzles?id=0df9".into(),
            "run?kind=streak".into(),
            "session?step=2".into(),
            "endgames?id=lucena".into(),
        ];
        for address in queries.map(|query| format!("#/{query}")) {
            assert_eq!(Route::parse(&address).fragment(), address);
        }
        assert_eq!(Route::parse("#/analysis?id=other/white"), Route::Broken(BrokenLink::Damaged));
    }

    #[test]
    fn a_pgn_opens_however_it_ends_unless_it_breaks_off_in_a_move() {
        let opened = |text: &str| {
            let opened =
                Route::parse(&format!("#/review?pgn={}", URL_SAFE_NO_PAD.encode(text))).carried_game();
            opened.ok().map(|opened| (opened.game.main_line().count(), opened.may_be_cut))
        };
        for end in ["1-0", "1-0\n", "*\r\n", "\n\n"] {
            assert_eq!(opened(&format!("1. e4 e5 {end}")), Some((2, false)));
        }
        assert_eq!(opened("1. e4 e5"), Some((2, true)));
        assert_eq!([opened("1. e4 e5 2. Nf"), opened("[Event \"A\"]")], [None, None]);
    }
}
