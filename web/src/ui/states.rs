//! What a screen shows in place of its content.

use super::icon::{Glyph, Icon, icons};
use leptos::prelude::*;

/// Says why there is nothing yet. `children` are the ways on.
#[component]
pub fn Empty(
    icon: Glyph,
    title: &'static str,
    #[prop(into)] text: String,
    children: Children,
) -> impl IntoView {
    view! { <section class="state"><Icon icon /><h2>{title}</h2><p>{text}</p><div class="row">{children()}</div></section> }
}

/// A whole screen. It fades in late, so that a short wait shows nothing.
#[component]
pub fn Loading(text: &'static str) -> impl IntoView {
    view! { <main class="state loading" aria-busy="true"><span class="spinner"></span><p role="status">{text}</p></main> }
}

/// A whole screen that cannot be shown. `children` are the ways on.
#[component]
pub fn Failure(title: &'static str, #[prop(into)] text: String, children: Children) -> impl IntoView {
    view! {
        <main class="state failure">
            <Icon icon=icons::LuTriangleAlert />
            <h1>{title}</h1>
            <p role="alert">{text}</p>
            <div class="row">{children()}</div>
        </main>
    }
}
