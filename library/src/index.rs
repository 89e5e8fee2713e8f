//! Finding games by a position or by the words of their notes, without reading their PGN.

use crate::games::parse;
use crate::store::{Record, Table, Transaction};
use crate::versioned::Versioned;
use crate::{GameId, Library, Result, Row};
use base64::{Engine as _, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use whiteout_core::{Move, Position};
use whiteout_game::explorer::{Key, Ply, Results};
use whiteout_game::tree::Game;

#[derive(Serialize, Deserialize)]
struct Stored {
    /// Eight bytes for each, in base64.
    plies: String,
    notes: String,
}

impl Versioned for Stored {}

impl Record for Stored {
    const TABLE: Table = Table::Index;
}

impl Stored {
    fn of(game: &Game) -> Self {
        let bytes: Vec<u8> = Ply::all_of(game).into_iter().flat_map(|ply| ply.0.to_le_bytes()).collect();
        let noted = game.node_ids().map(|node| &game[node].notes);
        let noted = noted.filter(|notes| !notes.comment.is_empty() || !notes.preface.is_empty());
        let texts =
            noted.flat_map(|notes| [notes.preface_text(), notes.text()]).filter(|text| !text.is_empty());
        let texts = texts.chain(game.tag("Event").map(String::from));
        Self { plies: STANDARD.encode(bytes), notes: texts.collect::<Vec<_>>().join(" ") }
    }
}

/// One game of an [`Index`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Indexed {
    revision: u32,
    pub plies: Vec<Ply>,
    /// The words of its comments, and its event.
    pub notes: String,
}

/// It is read when it is first needed, and kept up to date by [`Self::stale`] and [`Library::read_index`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Index(pub HashMap<GameId, Indexed>);

impl Index {
    /// Those of `rows` that it lacks, or has as they once were.
    pub fn stale(&self, rows: &[Row]) -> Vec<Row> {
        let is_current =
            |row: &&Row| self.0.get(&row.entry.id).is_some_and(|game| game.revision == row.entry.revision);
        rows.iter().filter(|row| !is_current(row)).cloned().collect()
    }

    pub fn plies(&self, row: &Row) -> &[Ply] {
        self.0.get(&row.entry.id).map_or(&[], |game| &game.plies)
    }

    pub fn notes(&self, row: &Row) -> &str {
        self.0.get(&row.entry.id).map_or("", |game| &game.notes)
    }

    /// After how many moves the game first reached the position.
    pub fn find(&self, row: &Row, key: Key) -> Option<usize> {
        self.plies(row).iter().position(|ply| ply.key() == key)
    }

    /// The moves that were made in `position` in `rows`, the most played first, each with its games' results.
    pub fn moves(&self, rows: &[Row], position: &Position) -> Vec<(Move, Results)> {
        let (key, mut counts) = (Key::of(position), BTreeMap::<Ply, Results>::new());
        for row in rows {
            let mut made: Vec<Ply> = self.plies(row).iter().copied().filter(|ply| ply.key() == key).collect();
            while let Some(ply) = made.pop() {
                made.retain(|&other| other != ply);
                counts.entry(ply).or_default().count(row.entry.summary.outcome);
            }
        }
        let played = counts.into_iter().filter(|(_, results)| results.games() > 0);
        let mut moves: Vec<_> =
            played.filter_map(|(ply, results)| Some((ply.move_in(position)?, results))).collect();
        moves.sort_by_key(|entry| std::cmp::Reverse(entry.1.games()));
        moves
    }
}

impl Transaction {
    pub(crate) fn index_game(&mut self, id: &GameId, game: &Game) {
        self.put(id.as_str(), &Stored::of(game));
    }
}

impl Library {
    /// For an [`Index`]. Games that an older version has stored are indexed now. A damaged one has no positions.
    pub async fn read_index(&self, rows: &[Row]) -> Result<Vec<(GameId, Indexed)>> {
        self.transaction(async |tx| {
            tx.prefetch(rows.iter().map(|row| Table::Index.key(&row.entry.id)).collect()).await?;
            let mut lacking = Vec::new();
            for row in rows {
                lacking.extend(
                    tx.text(Table::Index.key(&row.entry.id)).await?.is_none().then_some(&row.entry.id),
                );
            }
            tx.prefetch(lacking.iter().map(|id| Table::Games.key(id)).collect()).await?;
            for id in lacking {
                if let Some(Ok(game)) = tx.text(Table::Games.key(id)).await?.as_deref().map(parse) {
                    tx.index_game(id, &game);
                }
            }
            let mut all = Vec::new();
            for row in rows {
                let mut game = Indexed { revision: row.entry.revision, ..Indexed::default() };
                if let Ok(Some(Stored { plies, notes })) = tx.get(row.entry.id.as_str()).await {
                    let bytes = STANDARD.decode(plies).unwrap_or_default();
                    game.plies =
                        bytes.as_chunks().0.iter().map(|&bytes| Ply(u64::from_le_bytes(bytes))).collect();
                    game.notes = notes;
                }
                all.push((row.entry.id.clone(), game));
            }
            Ok(all)
        })
        .await
    }
}
