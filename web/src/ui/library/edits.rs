//! What can be done to games in the list. Each can be undone.

use crate::browser::backup;
use crate::model::text;
use crate::ui::context;
use whiteout_library::{GameId, SideChoice};

pub fn delete(ids: Vec<GameId>) {
    let library = context::library();
    library.run(async move |store, profile| {
        store.delete_games(&profile, &ids).await?;
        context::notices().undoable(format!("Deleted {}.", text::count(ids.len(), "game")), move || {
            let (profile, ids) = (profile.clone(), ids.clone());
            library.run(async move |store, _| store.bring_back_games(&profile, &ids).await);
        });
        Ok(())
    });
}

pub fn bring_back(ids: Vec<GameId>) {
    context::library().run(async move |store, profile| store.bring_back_games(&profile, &ids).await);
}

pub fn set_sides(ids: Vec<GameId>, choice: SideChoice) {
    let library = context::library();
    library.run(async move |store, profile| {
        let before = store.set_sides(&profile, &ids, &choice).await?;
        context::notices().undoable(
            format!("Your side is set in {}.", text::count(before.len(), "game")),
            move || {
                let (profile, before) = (profile.clone(), before.clone());
                library.run(async move |store, _| store.undo_sides(&profile, &before).await);
            },
        );
        Ok(())
    });
}

pub fn export(ids: Vec<GameId>) {
    context::library().run(async move |store, _| {
        let notices = context::notices();
        if notices.check(backup::export(&store, &ids).await).is_some() {
            notices.info(format!("Exported {} to your downloads.", text::count(ids.len(), "game")));
        }
        Ok(())
    });
}
