//! Trees of moves that are not games: every move of them can be changed. A repertoire is one too.

use crate::catalog::studies;
use crate::collections::Item;
use crate::games::parse_unsealed;
use crate::store::{Record, Table};
use crate::versioned::Versioned;
use crate::{Catalog, Error, Library, ProfileId, Result, StudyId};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use whiteout_core::Position;
use whiteout_game::tree::Game;
use whiteout_game::{pgn, san};

const TITLE_PLIES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analysis {
    /// It follows from the text, as does the first position.
    pub title: String,
    pub start: String,
    pub pgn: String,
    pub changed_at: u64,
    pub deleted_at: Option<u64>,
}

impl Versioned for Analysis {}

impl Record for Analysis {
    const TABLE: Table = Table::Analyses;
}

fn title(game: &Game) -> String {
    let start = &game[Game::ROOT].position;
    let players = || Some(format!("{} – {}", game.tag("White")?, game.tag("Black")?));
    let moves: Vec<_> = game.main_line().take(TITLE_PLIES).map_while(|node| game[node].mv).collect();
    let named = game.tag("ChapterName").map(String::from).or_else(players);
    named.or(game.tag("Event").map(String::from)).unwrap_or_else(|| match moves[..] {
        [] if *start == Position::default() => "The starting position".into(),
        [] => format!("A position with {} to move", start.side_to_move()),
        _ => san::write_line(start, &moves),
    })
}

impl Analysis {
    pub(crate) fn new(game: &Game, now: u64) -> Self {
        let start = game[Game::ROOT].position.fen();
        Self { title: title(game), start, pgn: pgn::write(game), changed_at: now, deleted_at: None }
    }

    pub fn game(&self) -> Result<Game> {
        parse_unsealed(&self.pgn)
    }

    /// Keeps the lines and notes of both copies, in the order of the later one. One that either still has is kept.
    pub(crate) fn merge(&mut self, other: Self) -> Result<()> {
        let (later, earlier) =
            if other.changed_at > self.changed_at { (&other, &*self) } else { (&*self, &other) };
        let mut game = later.game()?;
        game.merge_lines(&earlier.game()?).or(Err(Error::DamagedGame))?;
        *self =
            Self { deleted_at: other.deleted_at.and(self.deleted_at), ..Self::new(&game, later.changed_at) };
        Ok(())
    }
}

impl Catalog {
    /// Deleted or not.
    pub fn analysis(&self, profile: &ProfileId, id: &StudyId) -> Option<&Arc<Analysis>> {
        self.analyses.get(&profile.study_key(id))
    }

    /// Those that are in no collection, and no repertoire, the last changed first. With the deleted ones.
    pub fn loose_analyses(&self, profile: &ProfileId) -> Vec<(StudyId, Arc<Analysis>)> {
        let filed: std::collections::BTreeSet<&Item> =
            studies(&self.collections, profile).flat_map(|(_, collection)| &collection.items).collect();
        let is_listed = |id: &StudyId, analysis: &Analysis| {
            id.repertoire_side().is_none()
                && (analysis.deleted_at.is_some() || !filed.contains(&Item::Analysis(id.clone())))
        };
        let all = studies(&self.analyses, profile).filter(|(id, analysis)| is_listed(id, analysis));
        let mut all: Vec<_> = all.map(|(id, analysis)| (id, analysis.clone())).collect();
        all.sort_by_key(|(_, analysis)| std::cmp::Reverse(analysis.changed_at));
        all
    }
}

impl Library {
    /// Applies `edit` to the analysis as it is stored now, or to `blank` if there is none yet.
    /// `edit` may run more than once.
    pub async fn edit_analysis<T>(
        &self,
        profile: &ProfileId,
        id: &StudyId,
        blank: &Game,
        mut edit: impl FnMut(&mut Game) -> T,
    ) -> Result<T> {
        let key = profile.study_key(id);
        self.transaction(async |tx| {
            let stored = tx.get::<Analysis>(&key).await?;
            let mut game = stored.as_ref().map_or_else(|| Ok(blank.clone()), Analysis::game)?;
            let result = edit(&mut game);
            // Work on a deleted analysis brings it back, rather than being lost with it.
            let changed = Analysis::new(&game, tx.now);
            if stored.is_none_or(|stored| stored.pgn != changed.pgn) {
                tx.put(&key, &changed);
            }
            Ok(result)
        })
        .await
    }

    /// A deletion can be undone for [`crate::DAYS_TO_UNDO`] days.
    pub async fn set_analysis_deleted(
        &self,
        profile: &ProfileId,
        id: &StudyId,
        is_deleted: bool,
    ) -> Result<()> {
        let key = profile.study_key(id);
        self.transaction(async |tx| {
            let analysis = tx.get::<Analysis>(&key).await?.ok_or(Error::NoSuchAnalysis)?;
            tx.put(&key, &Analysis { deleted_at: is_deleted.then_some(tx.now), ..analysis });
            Ok(())
        })
        .await
    }
}
