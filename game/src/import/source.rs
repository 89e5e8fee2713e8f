//! Working out what the player has pasted.

use super::chesscom::GameRef;
use super::link::Link;
use super::{Site, is_name};
use crate::tree::Game;
use whiteout_core::Color;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// PGN or a FEN.
    Text,
    /// PGN that a link carries in itself.
    Inline {
        pgn: String,
        view: View,
    },
    LichessGame {
        id: String,
        view: View,
    },
    /// The PGN at this path of lichess's API.
    Study {
        path: String,
        view: View,
    },
    /// Likewise. `board` picks one game.
    Broadcast {
        path: String,
        board: Option<String>,
        view: View,
    },
    /// `names` are those that came with the link; the game should be in the archives of each.
    ChessComGame {
        game: GameRef,
        names: Vec<String>,
        view: View,
    },
    /// With no site, it could be a name on either.
    Player {
        site: Option<Site>,
        name: String,
    },
}

/// How a link wants its game shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    pub bottom: Option<Color>,
    pub ply: Option<Ply>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ply {
    /// After so many of the game's moves.
    Played(usize),
    /// By move numbers: 15 is after White's 8th move, also in a game that starts at move 5.
    Numbered(usize),
    Last,
}

impl Ply {
    /// How many of `game`'s moves lead there.
    pub fn moves_in(self, game: &Game) -> usize {
        let start = &game[Game::ROOT].position;
        let before = 2 * start.fullmove_number().saturating_sub(1) as usize + start.side_to_move().index();
        let wanted = match self {
            Self::Played(moves) => moves,
            Self::Numbered(ply) => ply.saturating_sub(before),
            Self::Last => usize::MAX,
        };
        wanted.min(game.main_line().count())
    }
}

/// Each says what to do instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SourceError {
    #[error("Paste a link, a user name, a PGN or a FEN first.")]
    Empty,
    #[error(
        "Only links to lichess and chess.com can be opened. Download the game's PGN there and paste it here."
    )]
    OtherSite,
    #[error(
        "That lichess link is not a game, a study, a broadcast or a player. Copy the address while the game is open."
    )]
    LichessPage,
    #[error("That chess.com link is not a game or a player. Copy the address while the game is open.")]
    ChessComPage,
    #[error("Chess.com does not publish {0}. Use Share, then PGN, on that page and paste the PGN here.")]
    Unpublished(&'static str),
}

/// Lichess's pages whose names have the length of a game's id.
const LICHESS_PAGES: [&str; 10] = [
    "training", "analysis", "practice", "streamer", "features", "insights", "tutorial", "timeline",
    "password", "variants",
];

/// Text longer than this is not a sentence around a link.
const LONGEST_SENTENCE: usize = 400;

impl Source {
    pub fn of(input: &str) -> Result<Self, SourceError> {
        let input = input.trim();
        let first = input.split_whitespace().next().ok_or(SourceError::Empty)?;
        // A position or moves that are typed into an address keep their spaces.
        let has_spaces = |link: &Link| link.is_board() && link.path.len() > 1 && !input.contains('\n');
        if let Some(link) = Link::parse(first).filter(|link| first == input || has_spaces(link)) {
            return Link::parse(input).unwrap_or(link).source(&[]);
        }
        // Apps share a link inside a sentence, but PGN has links too, in its tags and comments.
        if input.len() < LONGEST_SENTENCE && !input.contains(['[', '{']) {
            let words: Vec<&str> = input.split_whitespace().collect();
            let link = words.iter().enumerate().find_map(|(at, word)| Some((at, Link::parse(word)?)));
            if let Some((at, link)) = link.filter(|_| !words.iter().any(|word| word.starts_with("1."))) {
                return link.source(&words[..at]);
            }
        }
        let name = input.strip_prefix('@').unwrap_or(input);
        if is_name(name) {
            Ok(Self::Player { site: None, name: name.into() })
        } else if first == input && (input.starts_with("http") || input.starts_with("www.")) {
            Err(SourceError::OtherSite)
        } else {
            Ok(Self::Text)
        }
    }
}

/// The players in "Check out this #chess game: A vs B -", in any of the app's languages.
fn players_in(sentence: &[&str]) -> Vec<String> {
    let is_filler = |word: &&str| word.starts_with('(') || matches!(*word, "-" | "–" | "—");
    let words: Vec<&str> = sentence.iter().copied().filter(|word| !is_filler(word)).collect();
    let by_versus = words.windows(3).find(|three| ["vs", "vs."].contains(&three[1].to_lowercase().as_str()));
    let after_colon = || words.last_chunk::<4>().filter(|four| four[0].ends_with(':')).map(|four| &four[1..]);
    let names = by_versus.or_else(after_colon).into_iter().flat_map(|three| [three[0], three[2]]);
    let names = names.map(|name| name.trim_matches(['@', ':', ',', '.', '!']));
    names.filter(|name| is_name(name)).map(String::from).collect()
}

fn is_id(text: &str) -> bool {
    text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// A game with no moves. The PGN reader then judges the variant and the position.
fn position_pgn(variant: &str, fen: &str) -> String {
    let clean = |text: &str| text.replace(['_', '+'], " ").replace(['"', '\\', '[', ']', '\n'], "");
    format!("[Variant \"{}\"]\n[FEN \"{}\"]\n\n*", clean(variant), clean(fen).trim())
}

impl Link<'_> {
    /// `sentence` is the words before the link.
    fn source(&self, sentence: &[&str]) -> Result<Source, SourceError> {
        match self.site {
            Site::Lichess if self.is_board() => self.lichess_board().ok_or(SourceError::LichessPage),
            Site::Lichess => self.lichess().ok_or(SourceError::LichessPage),
            Site::ChessCom => self.chess_com(sentence),
        }
    }

    /// Whether it leads to lichess's analysis board or editor.
    fn is_board(&self) -> bool {
        self.site == Site::Lichess
            && self.path.first().is_some_and(|page| page == "analysis" || page == "editor")
    }

    fn lichess_view(&self) -> View {
        let names = |word: &str| self.has(word) || self.field("color").is_some_and(|color| color == word);
        View {
            bottom: Color::ALL.into_iter().find(|color| names(color.pick("white", "black"))),
            ply: match self.fragment {
                "last" => Some(Ply::Last),
                number => number.parse().ok().map(Ply::Numbered),
            },
        }
    }

    fn lichess_board(&self) -> Option<Source> {
        const RANKS: usize = 8;
        let (parts, view) = (&self.path[1..], self.lichess_view());
        let is_variant = |part: &String| parts.len() != RANKS && part.starts_with(char::is_alphabetic);
        let (variant, rest) = match parts {
            [word, moves @ ..] if word == "pgn" => {
                return Some(Source::Inline { pgn: moves.join("/").replace(['_', '+'], " "), view });
            }
            [variant, rest @ ..] if is_variant(variant) => (variant.clone(), rest),
            _ => (self.field("variant").unwrap_or("standard".into()), parts),
        };
        let fen = if rest.is_empty() { self.field("fen")? } else { rest.join("/") };
        Some(Source::Inline { pgn: position_pgn(&variant, &fen), view })
    }

    fn lichess(&self) -> Option<Source> {
        let parts = self.path.iter().map(|part| part.trim_end_matches(".pgn"));
        let path: Vec<&str> = parts.filter(|part| !["embed", "api"].contains(part)).collect();
        let view = self.lichess_view();
        let round = |id: &str, board: Option<&&str>| Source::Broadcast {
            path: format!("/api/broadcast/round/{id}.pgn"),
            board: board.filter(|id| is_id(id)).map(ToString::to_string),
            view,
        };
        Some(match &path[..] {
            ["@", name, ..] if is_name(name) => {
                Source::Player { site: Some(Site::Lichess), name: name.to_string() }
            }
            ["study", study, chapter, ..] if is_id(study) && is_id(chapter) => {
                Source::Study { path: format!("/api/study/{study}/{chapter}.pgn"), view }
            }
            ["study", study, ..] if is_id(study) => {
                Source::Study { path: format!("/api/study/{study}.pgn"), view }
            }
            ["broadcast", "round", id] if is_id(id) => round(id, None),
            ["broadcast", _, _, id, board @ ..] if is_id(id) => round(id, board.first()),
            ["broadcast", _, event] if is_id(event) => {
                Source::Broadcast { path: format!("/api/broadcast/{event}.pgn"), board: None, view }
            }
            ["game", "export", id, ..] | ["game", id, ..] | [id, ..] => {
                // A player's own link has four more characters.
                let is_game = matches!(id.len(), 8 | 12) && !LICHESS_PAGES.contains(id);
                Source::LichessGame { id: id.get(..8).filter(|id| is_game && is_id(id))?.into(), view }
            }
            [] => return None,
        })
    }

    fn chess_com(&self, sentence: &[&str]) -> Result<Source, SourceError> {
        let named = self.after("member").or(self.after("archive")).filter(|name| is_name(name));
        if let Some(name) = named {
            return Ok(Source::Player { site: Some(Site::ChessCom), name: name.into() });
        }
        let is_saved_analysis = ["pgn", "library", "collection"].iter().any(|word| self.has(word));
        if self.has("computer") {
            return Err(SourceError::Unpublished("games against its bots"));
        } else if self.has("events") {
            return Err(SourceError::Unpublished("the games of its events"));
        } else if self.after("a").is_some() || (self.has("analysis") && is_saved_analysis) {
            return Err(SourceError::Unpublished("saved analyses"));
        }
        // It counts from 0, for the position after the first move.
        let ply = self.field("move").and_then(|index| index.parse::<usize>().ok()?.checked_add(1));
        let bottom = self.field("flip").filter(|flip| flip == "true").map(|_| Color::Black);
        let view = View { bottom, ply: ply.map(Ply::Played) };
        let is_game_id = |text: &&str| {
            text.len() >= 5 && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
        };
        let in_path = || self.path.iter().map(String::as_str).find(is_game_id).filter(|_| self.has("game"));
        let Some(id) = self.fragment.strip_prefix("g=").filter(is_game_id).or_else(in_path) else {
            let pgn = self.field("pgn").or_else(|| Some(position_pgn("standard", &self.field("fen")?)));
            return Ok(Source::Inline { pgn: pgn.ok_or(SourceError::ChessComPage)?, view });
        };
        let is_daily = (self.has("live") || self.has("daily")).then(|| self.has("daily"));
        let sharer = self.field("username").filter(|name| is_name(name));
        let names = sharer.into_iter().chain(players_in(sentence)).collect();
        Ok(Source::ChessComGame { game: GameRef { id: id.into(), is_daily }, names, view })
    }
}
