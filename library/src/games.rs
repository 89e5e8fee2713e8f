//! Storing, editing and deleting games.

use crate::entry::Summary;
use crate::store::{Key, Table, Transaction};
use crate::{Entry, Error, GameId, Library, Profile, ProfileId, Result, Side};
use whiteout_core::Color;
use whiteout_game::import::Site;
use whiteout_game::pgn;
use whiteout_game::tree::Game;

/// How many games a transaction over many takes.
pub(crate) const BATCH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The player asked for this very game: its notes are merged in, and it comes back if it was deleted.
    Import,
    /// It came with all the account's games: a stored or deleted copy is left as it is.
    Sync(Site),
}

/// What became of a game that was to be added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Added {
    New,
    /// It was there, and has gained notes or tags.
    Merged,
    Known,
    /// The profile has deleted it, and it stays deleted.
    Deleted,
    /// It has no moves.
    Empty,
}

/// The player's word on which side they had, in one game or in many.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SideChoice {
    Side(Side),
    /// The side with this name. Games that lack it stay as they are.
    Player(String),
}

pub(crate) fn parse_unsealed(text: &str) -> Result<Game> {
    pgn::Reader::new(text).next().and_then(|entry| entry.game.ok()).ok_or(Error::DamagedGame)
}

/// A stored text as a sealed game.
pub(crate) fn parse(text: &str) -> Result<Game> {
    let mut game = parse_unsealed(text)?;
    game.seal();
    Ok(game)
}

/// The game without what a review has written into it.
fn own_part(game: &Game) -> Game {
    let mut game = game.clone();
    game.remove_review();
    game.seal();
    game
}

/// The keys that [`Transaction::resolve`] reads.
fn lookup_keys(id: &GameId) -> [Key; 2] {
    [Table::Aliases.key(id), Table::Entries.key(id)]
}

impl Transaction {
    /// The id of the stored game that has, or has had, this fingerprint or id.
    pub(crate) async fn resolve(&mut self, fingerprint: &GameId) -> Result<Option<GameId>> {
        let [alias, entry] = lookup_keys(fingerprint);
        self.prefetch(vec![alias.clone(), entry.clone()]).await?;
        if self.text(entry).await?.is_some() {
            return Ok(Some(fingerprint.clone()));
        }
        Ok(self.text(alias).await?.as_deref().map(GameId::from))
    }

    async fn id_in_library(&mut self, profile: &ProfileId, fingerprint: &GameId) -> Result<Option<GameId>> {
        let Some(id) = self.resolve(fingerprint).await? else { return Ok(None) };
        let (entry, profile) = (self.get::<Entry>(id.as_str()).await?, self.profile(profile).await?);
        Ok(entry.is_some_and(|entry| entry.is_in_library_of(&profile)).then_some(id))
    }

    pub(crate) async fn entry(&mut self, id: &GameId) -> Result<Entry> {
        self.get::<Entry>(id.as_str()).await?.filter(|entry| !entry.erased).ok_or(Error::NoSuchGame)
    }

    pub(crate) async fn game(&mut self, id: &GameId) -> Result<Game> {
        parse(&self.text(Table::Games.key(id)).await?.ok_or(Error::NoSuchGame)?)
    }

    /// Makes `game` the text of `entry`, which the caller then puts. A review of other moves goes.
    pub(crate) async fn write_game(&mut self, entry: &mut Entry, game: &Game) -> Result<()> {
        let earlier_moves = entry.summary.moves.clone();
        entry.describe(game);
        if !earlier_moves.is_empty() && earlier_moves != entry.summary.moves {
            let earlier = self.game(&entry.id).await.unwrap_or_else(|_| game.clone());
            self.forget_cards(&entry.id, shared_plies(&earlier, game)).await?;
            self.set_text(Table::Reviews.key(&entry.id), None);
            (entry.review, entry.book_opening, entry.moves_changed_at) = (None, None, self.now);
        }
        self.add_alias(entry, GameId::fingerprint(game)).await?;
        (entry.revision, entry.erased) = (entry.revision.wrapping_add(1), false);
        self.set_text(Table::Games.key(&entry.id), Some(pgn::write(game)));
        self.index_game(&entry.id, game);
        Ok(())
    }

    /// Lets `alias` find `entry`, unless it finds another game already.
    pub(crate) async fn add_alias(&mut self, entry: &mut Entry, alias: GameId) -> Result<()> {
        if alias != entry.id && self.resolve(&alias).await?.is_none() {
            self.set_text(Table::Aliases.key(&alias), Some(entry.id.to_string()));
            entry.aliases.insert(alias);
        }
        Ok(())
    }

    /// Adds `games` to the library of `profile`, and says what became of each.
    pub(crate) async fn add_games(
        &mut self,
        profile: &ProfileId,
        games: &[Game],
        origin: Origin,
    ) -> Result<Vec<(GameId, Added)>> {
        let profile = self.profile(profile).await?;
        let mut ids: Vec<GameId> = games.iter().map(GameId::fingerprint).collect();
        self.prefetch(ids.iter().flat_map(lookup_keys).collect()).await?;
        let mut stored = Vec::new();
        for id in &mut ids {
            if let Some(known) = self.resolve(id).await? {
                stored.extend((origin == Origin::Import).then(|| Table::Games.key(&known)));
                *id = known;
            }
        }
        self.prefetch(stored).await?;
        let mut results = Vec::new();
        for (id, game) in ids.into_iter().zip(games) {
            let added = match self.add_game(&profile, &id, game, origin).await {
                // What cannot be read is left alone, and must not keep the other games out.
                Err(Error::Unreadable(_) | Error::DamagedGame) => Added::Known,
                result => result?,
            };
            results.push((id, added));
        }
        Ok(results)
    }

    async fn add_game(
        &mut self,
        profile: &Profile,
        id: &GameId,
        game: &Game,
        origin: Origin,
    ) -> Result<Added> {
        if game.end() == Game::ROOT {
            return Ok(Added::Empty);
        }
        let known = self.get::<Entry>(id.as_str()).await?;
        let has_text = known.as_ref().is_some_and(|entry| !entry.erased);
        let mut entry = known.unwrap_or_else(|| Entry::new(id.clone()));
        let was_there = entry.is_in_library_of(profile);
        let mut added = if was_there { Added::Known } else { Added::New };
        match origin {
            Origin::Sync(_) if entry.is_deleted_by(&profile.id) => return Ok(Added::Deleted),
            _ if !has_text => self.write_game(&mut entry, &own_part(game)).await?,
            Origin::Sync(_) => {}
            Origin::Import => match self.game(id).await {
                Ok(mut stored) => {
                    if stored.merge(game) == Ok(true) {
                        self.write_game(&mut entry, &stored).await?;
                        added = if was_there { Added::Merged } else { Added::New };
                    }
                }
                // Deleting a damaged game and importing it again repairs it.
                Err(Error::DamagedGame) if !was_there => self.write_game(&mut entry, &own_part(game)).await?,
                Err(error) => return Err(error),
            },
        }
        if let Origin::Sync(site) = origin {
            entry.summary.site.get_or_insert(site);
        }
        entry.claim(&profile.id).deleted_at = None;
        self.put(id.as_str(), &entry);
        Ok(added)
    }
}

impl Library {
    /// Imports `games` in one transaction. A few hundred at a time keep the page responsive.
    pub async fn add_games(&self, profile: &ProfileId, games: &[Game]) -> Result<Vec<(GameId, Added)>> {
        self.transaction(async |tx| tx.add_games(profile, games, Origin::Import).await).await
    }

    /// Keeps a game that was only viewed. `side` is the player's word; without it their accounts decide.
    pub async fn save_game(&self, profile: &ProfileId, game: &Game, side: Option<Color>) -> Result<GameId> {
        self.transaction(async |tx| {
            let added = tx.add_games(profile, std::slice::from_ref(game), Origin::Import).await?.pop();
            let (id, _) = added.filter(|(_, added)| *added != Added::Empty).ok_or(Error::NoMoves)?;
            let mut entry = tx.entry(&id).await?;
            if let Some(side) = side {
                entry.claim(profile).side.set(side.into(), tx.now);
                tx.put(id.as_str(), &entry);
            }
            Ok(id)
        })
        .await
    }

    /// Keeps a game that `profile` has played here as `side`. Another call with the same `key` replaces
    /// its moves, as after a take-back, and keeps its date and the player's notes.
    pub async fn keep_played(
        &self,
        profile: &ProfileId,
        key: &str,
        game: &Game,
        side: Color,
    ) -> Result<GameId> {
        let played = own_part(game);
        if played.end() == Game::ROOT {
            return Err(Error::NoMoves);
        }
        self.transaction(async |tx| {
            let (id, mut game) = (GameId::of_played(key), played.clone());
            let id = tx.resolve(&id).await?.unwrap_or(id);
            let mut entry = tx.get(id.as_str()).await?.unwrap_or_else(|| Entry::new(id.clone()));
            let earlier = tx.game(&id).await.ok();
            let is_new_ending = entry.summary.moves != Summary::of(&game).moves;
            if let Some(earlier) = &earlier {
                carry_over(earlier, &mut game);
            } else if entry.erased {
                return Err(Error::NoSuchGame);
            }
            if earlier.is_none_or(|earlier| pgn::write(&earlier) != pgn::write(&game)) {
                tx.write_game(&mut entry, &game).await?;
            }
            // Switching profiles does not hand the last game to somebody else.
            if entry.claims.is_empty() {
                entry.claim(profile).side.set(side.into(), tx.now);
            } else if let Some(claim) = entry.claims.get_mut(profile).filter(|_| is_new_ending) {
                claim.deleted_at = None;
            }
            tx.put(id.as_str(), &entry);
            Ok(id)
        })
        .await
    }

    /// The id under which `profile` has the played `game`. The first release stored such games without a
    /// key, so one with the same players and moves takes `key` here.
    pub async fn find_played(&self, profile: &ProfileId, key: &str, game: &Game) -> Result<Option<GameId>> {
        let (alias, wanted, profile) =
            (GameId::of_played(key), Summary::of(game), self.profile(profile).await?);
        if self.transaction(async |tx| tx.resolve(&alias).await).await?.is_none() {
            let rows = self.catalog().await?.games(&profile);
            for row in rows.iter().filter(|row| row.entry.summary.players == wanted.players) {
                if self
                    .game(&row.entry.id)
                    .await
                    .is_ok_and(|stored| Summary::of(&stored).moves == wanted.moves)
                {
                    self.transaction(async |tx| {
                        let mut entry = tx.entry(&row.entry.id).await?;
                        tx.add_alias(&mut entry, alias.clone()).await?;
                        tx.put(entry.id.as_str(), &entry);
                        Ok(())
                    })
                    .await?;
                    break;
                }
            }
        }
        self.transaction(async |tx| tx.id_in_library(&profile.id, &alias).await).await
    }

    /// The id under which `profile` has this game, whatever its notes.
    pub async fn find_game(&self, profile: &ProfileId, game: &Game) -> Result<Option<GameId>> {
        let fingerprint = GameId::fingerprint(game);
        self.transaction(async |tx| tx.id_in_library(profile, &fingerprint).await).await
    }

    /// The game, sealed, with the player's notes.
    pub async fn game(&self, id: &GameId) -> Result<Game> {
        self.transaction(async |tx| tx.game(id).await).await
    }

    /// Applies `edit` to the game as it is stored now, so that no other tab's change is undone.
    /// `edit` may run more than once. A deleted game takes the edit, and stays deleted.
    pub async fn edit_game<T>(&self, id: &GameId, mut edit: impl FnMut(&mut Game) -> T) -> Result<T> {
        self.transaction(async |tx| {
            tx.prefetch(vec![Table::Entries.key(id), Table::Games.key(id)]).await?;
            let (mut entry, mut game) = (tx.entry(id).await?, tx.game(id).await?);
            let before = pgn::write(&game);
            let result = edit(&mut game);
            if pgn::write(&game) != before {
                tx.write_game(&mut entry, &game).await?;
                tx.put(id.as_str(), &entry);
            }
            Ok(result)
        })
        .await
    }

    /// Returns what was said before of each game that has changed, for [`Self::undo_sides`].
    pub async fn set_sides(
        &self,
        profile: &ProfileId,
        ids: &[GameId],
        choice: &SideChoice,
    ) -> Result<Vec<(GameId, Side)>> {
        self.change_entries(ids, |entry, now| {
            let side = match choice {
                SideChoice::Side(side) => *side,
                SideChoice::Player(name) => {
                    let has_name = |color: &Color| {
                        entry.summary.players[color.index()].to_lowercase() == name.to_lowercase()
                    };
                    Color::ALL.into_iter().find(has_name)?.into()
                }
            };
            let before = entry.said_side(profile);
            entry.claim(profile).side.set(side, now);
            Some((entry.id.clone(), before))
        })
        .await
    }

    pub async fn undo_sides(&self, profile: &ProfileId, before: &[(GameId, Side)]) -> Result<()> {
        for side in [Side::ByAccount, Side::White, Side::Black, Side::Neither] {
            let ids: Vec<GameId> =
                before.iter().filter(|said| said.1 == side).map(|said| said.0.clone()).collect();
            self.set_sides(profile, &ids, &SideChoice::Side(side)).await?;
        }
        Ok(())
    }

    /// Takes games out of this profile's library. It can be undone for [`crate::DAYS_TO_UNDO`] days.
    pub async fn delete_games(&self, profile: &ProfileId, ids: &[GameId]) -> Result<()> {
        self.change_entries(ids, |entry, now| Some(*entry.claim(profile).deleted_at.get_or_insert(now)))
            .await
            .map(drop)
    }

    /// Undoes [`Self::delete_games`], with the games' notes, reviews and cards.
    pub async fn bring_back_games(&self, profile: &ProfileId, ids: &[GameId]) -> Result<()> {
        self.change_entries(ids, |entry, _| entry.claim(profile).deleted_at.take()).await.map(drop)
    }

    /// Stores each entry for which `change` returns something. Games that are gone are passed over.
    async fn change_entries<T>(
        &self,
        ids: &[GameId],
        change: impl Fn(&mut Entry, u64) -> Option<T>,
    ) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for batch in ids.chunks(BATCH) {
            let work = async |tx: &mut Transaction| {
                tx.prefetch(batch.iter().map(|id| Table::Entries.key(id)).collect()).await?;
                let mut results = Vec::new();
                for id in batch {
                    let Ok(mut entry) = tx.entry(id).await else { continue };
                    if let Some(result) = change(&mut entry, tx.now) {
                        tx.put(id.as_str(), &entry);
                        results.push(result);
                    }
                }
                Ok(results)
            };
            all.extend(self.transaction(work).await?);
        }
        Ok(all)
    }

    /// Gives `write` the PGN of `ids`, piece by piece.
    pub async fn export_games(&self, ids: &[GameId], mut write: impl FnMut(&str)) -> Result<()> {
        for batch in ids.chunks(BATCH) {
            let keys: Vec<Key> = batch.iter().map(|id| Table::Games.key(id)).collect();
            write(&self.store().get(&keys).await?.into_iter().flatten().collect::<String>());
        }
        Ok(())
    }
}

/// How many first moves two games have in common.
pub(crate) fn shared_plies(one: &Game, other: &Game) -> usize {
    one.main_line().zip(other.main_line()).take_while(|&(a, b)| one[a].position == other[b].position).count()
}

/// Gives a played game's new ending the date and the notes of its `earlier` one. The moves that were
/// taken back stay, as a variation, only if the player has annotated the game.
pub(crate) fn carry_over(earlier: &Game, game: &mut Game) {
    for tag in ["Date", "UTCTime"] {
        if let Some(value) = earlier.tag(tag) {
            game.set_tag(tag, value);
        }
    }
    let has_notes = |node| {
        let notes = &earlier[node].notes;
        !notes.comment.is_empty() || !notes.glyphs.is_empty() || !earlier.variations(node).is_empty()
    };
    if std::iter::once(Game::ROOT).chain(earlier.main_line()).any(has_notes) {
        let mut notes = earlier.clone();
        // How the earlier ending came about does not hold for this one.
        notes.tags.retain(|(name, _)| name != "Termination");
        _ = game.merge(&notes);
    }
}
