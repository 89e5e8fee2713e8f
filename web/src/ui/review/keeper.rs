//! Carrying the player's edits and the review to the library, in order, and other tabs' edits back.

use super::open::Loaded;
use super::state::{Progress, State};
use crate::ui::context::{self, LibraryContext};
use crate::ui::task;
use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedSender};
use leptos::prelude::*;
use leptos::task::spawn_local;
use whiteout_core::Color;
use whiteout_game::review::Effort;
use whiteout_game::tree::{Edit, Game, Path};
use whiteout_library::{GameId, Result, StudyId};

/// The most edits in one transaction.
const BATCH: usize = 256;

enum Job {
    Save(Box<Game>, Option<Color>),
    Edit(Path, Edit),
}

#[derive(Clone, Copy)]
pub struct Keeper {
    pub id: RwSignal<Option<GameId>>,
    pub analysis: StoredValue<Option<StudyId>>,
    /// Whether the library has the game, or is about to, and is sent each edit.
    pub is_saved: RwSignal<bool>,
    waiting: RwSignal<usize>,
    jobs: StoredValue<UnboundedSender<Job>>,
}

impl Keeper {
    pub fn new(loaded: &Loaded) -> Self {
        let (mut id, analysis) = (loaded.id.clone(), loaded.analysis.clone());
        let blank = Game::new(loaded.opened.game[Game::ROOT].position);
        let (jobs, queue) = mpsc::unbounded();
        let keeper = Self {
            id: RwSignal::new(id.clone()),
            analysis: StoredValue::new(analysis.clone()),
            is_saved: RwSignal::new(loaded.is_saved),
            waiting: RwSignal::new(0),
            jobs: StoredValue::new(jobs),
        };
        let (library, notices) = (context::library(), context::notices());
        // This outlives the screen until the queue is empty, so leaving loses no note.
        spawn_local(async move {
            let mut batches = queue.ready_chunks(BATCH);
            while let Some(jobs) = batches.next().await {
                let count = jobs.len();
                let stored = match &analysis {
                    Some(analysis) => store_analysis(library, analysis, &blank, jobs).await,
                    None => store(library, &mut id, jobs).await,
                };
                if notices.check(stored).is_none() {
                    keeper.is_saved.try_set(false);
                }
                keeper.id.try_maybe_update(|known| (std::mem::replace(known, id.clone()) != id, ()));
                keeper.waiting.try_update(|waiting| *waiting -= count);
            }
        });
        keeper
    }

    /// Whether the library has all that is on the screen.
    pub fn is_settled(self) -> bool {
        self.is_saved.get() && self.waiting.get() == 0
    }

    /// `side` is the one that the player says they had.
    pub fn save(self, game: Game, side: Option<Color>) {
        self.is_saved.set(true);
        self.send(Job::Save(Box::new(game), side));
    }

    pub fn edit(self, path: Path, edit: Edit) {
        if self.is_saved.get_untracked() {
            self.send(Job::Edit(path, edit));
        }
    }

    fn send(self, job: Job) {
        if self.jobs.read_value().unbounded_send(job).is_ok() {
            *self.waiting.write() += 1;
        }
    }
}

async fn store(context: LibraryContext, id: &mut Option<GameId>, jobs: Vec<Job>) -> Result<()> {
    let (library, profile) = context.ready().await?;
    let mut edits = Vec::new();
    for job in jobs {
        match job {
            Job::Save(game, side) => *id = Some(library.save_game(&profile, &game, side).await?),
            Job::Edit(path, edit) => edits.push((path, edit)),
        }
    }
    let Some(id) = id.as_ref().filter(|_| !edits.is_empty()) else { return Ok(()) };
    // An edit is refused only if another tab has done it already, such as deleting the same line.
    library.edit_game(id, |game| edits.iter().for_each(|(path, edit)| _ = game.apply_at(path, edit))).await
}

async fn store_analysis(context: LibraryContext, id: &StudyId, blank: &Game, jobs: Vec<Job>) -> Result<()> {
    let (library, profile) = context.ready().await?;
    let work = |game: &mut Game| {
        for job in &jobs {
            match job {
                Job::Save(whole, _) => _ = game.merge_lines(whole),
                Job::Edit(path, edit) => _ = game.apply_at(path, edit),
            }
        }
    };
    library.edit_analysis(&profile, id, blank, work).await
}

/// Shows the stored notes whenever they change while none of ours are on their way.
pub fn follow_library(state: State) {
    let (context, keeper) = (context::library(), state.keeper);
    let revision = Memo::new(move |_| Some(context.row(&keeper.id.get()?)?.entry.revision));
    let analysis = Memo::new(move |_| {
        context
            .catalog
            .read()
            .analysis(&context.profile.read().id, keeper.analysis.read_value().as_ref()?)
            .cloned()
    });
    task::follow(move || {
        let (id, analysis) = (revision.get().and(keeper.id.get()), analysis.get());
        let is_settled = keeper.is_settled();
        async move {
            let stored = match (id, analysis, context.ready().await) {
                (Some(id), _, Ok((library, _))) if is_settled => library.game(&id).await.ok(),
                (_, Some(analysis), _) if is_settled => analysis.game().ok(),
                _ => None,
            };
            let Some(mut stored) = stored else { return };
            stored.remove_review();
            let is_news =
                untrack(|| state.keeper.is_settled()) && stored != state.review.read_untracked().game;
            if is_news && state.review.write_untracked().game.adopt(&stored) {
                *state.edits.write() += 1;
            }
        }
    });
}

/// Stores the finished review of a game that is in the library, which also upgrades an older version's.
pub fn keep_review(state: State, stored: Option<String>) {
    let (library, stored) = (context::library(), StoredValue::new(stored));
    Effect::new(move || {
        let Some(id) = state.keeper.id.get().filter(|_| state.progress.get() == Progress::Done) else {
            return;
        };
        let review = state.review.get_untracked();
        let text = Some(review.save());
        if review.effort != Effort::Quick && !state.lacks_book.get_untracked() && text != *stored.read_value()
        {
            stored.set_value(text);
            library.run(async move |library, _| library.record_review(&id, &review).await.map(drop));
        }
    });
}
