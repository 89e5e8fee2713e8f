//! The notices above and below every screen.

use super::context::{self, Notices};
use super::icon::{Icon, icons};
use crate::model::notices::{Kind, Notice};
use leptos::prelude::*;

/// A notice without its action, which cannot leave the queue.
type Shown = Notice<()>;

#[component]
pub fn NoticeList() -> impl IntoView {
    let notices = context::notices();
    let lasting = move || notices.0.read().lasting().map(shown).collect::<Vec<_>>();
    let passing = move || notices.0.read().passing().map(shown).collect::<Vec<_>>();
    view! {
        <aside class="notices" aria-label="Notices">
            <For each=lasting key=|notice| notice.id children=move |notice| message(notices, notice) />
            <div class="passing" aria-live="polite">
                <For each=passing key=|notice| notice.id children=move |notice| message(notices, notice) />
            </div>
        </aside>
    }
}

fn shown<A>(notice: &Notice<A>) -> Shown {
    let action = notice.action.as_ref().map(|(label, _)| (*label, ()));
    Notice { id: notice.id, kind: notice.kind, text: notice.text.clone(), action }
}

fn message(notices: Notices, Notice { id, kind, text, action }: Shown) -> impl IntoView {
    view! {
        <div class="message" class:error=kind == Kind::Error role=(kind != Kind::Passing).then_some("alert")>
            <span>{text}</span>
            {action.map(|(label, ())| view! { <button on:click=move |_| notices.accept(id)>{label}</button> })}
            <button class="plain" aria-label="Dismiss" on:click=move |_| notices.dismiss(id)><Icon icon=icons::LuX /></button>
        </div>
    }
}
