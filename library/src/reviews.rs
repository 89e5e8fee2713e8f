//! Keeping the deepest review of each game.

use crate::digest::Digest;
use crate::store::{Table, Transaction};
use crate::{Entry, GameId, Library, Result, id};
use std::sync::Arc;
use whiteout_game::openings::Openings;
use whiteout_game::review::{Effort, Review};

/// Orders the saved reviews of one game by effort, then by version. An unreadable one comes first.
pub(crate) fn rank(saved: &str) -> Option<(usize, u32)> {
    Some((Review::saved_effort(saved)? as usize, Review::saved_version(saved)?))
}

impl Library {
    /// The text for [`Review::restore`].
    pub async fn saved_review(&self, id: &GameId) -> Result<Option<String>> {
        self.transaction(async |tx| tx.text(Table::Reviews.key(id)).await).await
    }

    /// The game's stored review, so that only what it lacks is searched; or else a new one.
    pub async fn resume_review(&self, id: &GameId, openings: Arc<Openings>) -> Result<Review> {
        let read =
            async |tx: &mut Transaction| Ok((tx.game(id).await?, tx.text(Table::Reviews.key(id)).await?));
        let (game, saved) = self.transaction(read).await?;
        let saved = saved.unwrap_or_default();
        let effort = Review::saved_effort(&saved).filter(|&effort| effort == Effort::Deep);
        let mut review = Review::new(game, effort.unwrap_or_default(), openings);
        review.restore(&saved);
        Ok(review)
    }

    /// Keeps a finished review, and says whether it did. It does not if the stored one is deeper, or
    /// if the game is gone or has other moves by now.
    pub async fn record_review(&self, id: &GameId, review: &Review) -> Result<bool> {
        let Some(digests) = Digest::of(review) else { return Ok(false) };
        let (saved, moves) = (review.save(), id::hash(&id::moves(&review.game)));
        let opening = review.opening(review.game.end()).map(|(_, name)| name.to_string());
        self.transaction(async |tx| {
            let key = Table::Reviews.key(id);
            tx.prefetch(vec![key.clone(), Table::Entries.key(id)]).await?;
            let entry = tx.get::<Entry>(id.as_str()).await?;
            let Some(entry) = entry.filter(|entry| entry.summary.moves == moves) else { return Ok(false) };
            let stored = tx.text(key.clone()).await?.filter(|_| entry.review.is_some());
            if stored.is_some_and(|stored| rank(&stored) > rank(&saved)) {
                return Ok(false);
            }
            tx.put(
                id.as_str(),
                &Entry { review: Some(digests.clone()), book_opening: opening.clone(), ..entry },
            );
            tx.set_text(key, Some(saved.clone()));
            Ok(true)
        })
        .await
    }
}
