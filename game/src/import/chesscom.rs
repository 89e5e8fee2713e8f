//! Chess.com's published-data API. It has no way to ask for one game, only for a player's months.

use super::Listing;
use crate::pgn;
use serde::Deserialize;

const UNREADABLE: &str =
    "Chess.com sent a reply that is not a list of games. Try again later, or paste the PGN.";

/// Other spellings of the name are redirected, which a page may not be allowed to follow.
pub fn archives_path(name: &str) -> String {
    format!("/pub/player/{}/games/archives", name.to_lowercase())
}

/// `month` is as [`months`] gives it.
pub fn month_path(name: &str, month: &str) -> String {
    format!("/pub/player/{}/games/{month}", name.to_lowercase())
}

/// The months in an archive list as `YYYY/MM`, oldest first. Its addresses are not followed as they are.
pub fn months(json: &str) -> Result<Vec<String>, String> {
    #[derive(Deserialize)]
    struct Archives {
        archives: Vec<String>,
    }
    let list: Archives = serde_json::from_str(json).map_err(|_| UNREADABLE)?;
    let month = |url: &String| {
        Some(url.rsplit_once("/games/")?.1)
            .filter(|month| month.bytes().all(|byte| byte.is_ascii_digit() || byte == b'/'))
            .map(String::from)
    };
    let mut months: Vec<String> = list.archives.iter().map(month).collect::<Option<_>>().ok_or(UNREADABLE)?;
    months.sort();
    Ok(months)
}

/// One game as the API sends it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reply {
    url: String,
    uuid: String,
    pgn: Option<String>,
    rules: String,
    time_class: String,
    eco: String,
    end_time: u64,
    white: Player,
    black: Player,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Player {
    username: String,
}

/// The games of a month, newest first.
pub fn month(json: &str) -> Result<Vec<Reply>, String> {
    #[derive(Deserialize)]
    struct Month {
        games: Vec<Reply>,
    }
    let mut games = serde_json::from_str::<Month>(json).map_err(|_| UNREADABLE)?.games;
    games.sort_by_key(|game| game.end_time);
    games.reverse();
    Ok(games)
}

impl Reply {
    /// Whether this is the game of a link with this id and kind ("live" or "daily").
    pub fn is(&self, id: &str, kind: Option<&str>) -> bool {
        let tagged = self.pgn.as_deref().and_then(|pgn| pgn.split_once("[Link \"")?.1.split('"').next());
        let same_kind = kind.is_none_or(|kind| (kind == "daily") == (self.time_class == "daily"));
        self.uuid == id
            || (same_kind
                && [Some(self.url.as_str()), tagged]
                    .into_iter()
                    .flatten()
                    .any(|link| link.rsplit('/').next() == Some(id)))
    }

    pub fn listing(&self) -> Listing {
        let text = pgn::decode(self.pgn.as_deref().unwrap_or_default().as_bytes()).unwrap_or_default();
        let missing =
            || Listing { refusal: Some("chess.com gives no moves for it".into()), ..Listing::default() };
        let mut row =
            pgn::Reader::new(&text).next().map_or_else(missing, |entry| Listing::of_entry(&text, entry));
        if !matches!(self.rules.as_str(), "chess" | "chess960") {
            row.refusal = Some(pgn::unsupported_variant(&self.rules));
        }
        // The name is in the address, followed by the moves that define the line.
        if let Some((_, name)) = self.eco.rsplit_once("/openings/") {
            let words = name
                .split("...")
                .next()
                .unwrap_or(name)
                .split('-')
                .take_while(|word| !word.starts_with(|first: char| first.is_ascii_digit()));
            row.opening = words.collect::<Vec<_>>().join(" ").trim_end_matches(" with").into();
        }
        row.require_finished();
        let speed = super::Speed::from_name(&self.time_class);
        Listing {
            players: [&self.white, &self.black].map(|player| player.username.clone()),
            speed,
            link: self.url.clone(),
            ..row
        }
    }
}
