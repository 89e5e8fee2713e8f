//! The library of games, and the insights from it.

mod charts;
mod insights;
mod list;
mod queue;
mod screen;
mod store;
mod sync;
mod transfer;

pub use insights::InsightsScreen;
pub use screen::LibraryScreen;
pub use store::Library;

use super::services;
use leptos::prelude::*;
use store::Access;

/// `screen`, once the library has been read; or else why it cannot be.
pub fn once_open(screen: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let access = Memo::new(|_| services::library().access.get());
    let view = move || match access.get() {
        Access::Opening => view! { <main></main> }.into_any(),
        Access::Open => untrack(&screen),
        Access::Refused(reason) => {
            view! { <main class="page"><h1>"Library"</h1><p class="notice" role="alert">{reason}</p></main> }
                .into_any()
        }
    };
    view.into_any()
}
