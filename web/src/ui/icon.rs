//! The site's icons, all from Lucide.

pub use icondata_core::Icon as Glyph;
pub use icondata_lu as icons;
use leptos::prelude::*;

/// Only decoration: what it stands for must be in a label or text beside it.
#[component]
pub fn Icon(icon: Glyph) -> impl IntoView {
    view! { <svg class="icon" viewBox=icon.view_box aria-hidden="true" inner_html=icon.data></svg> }
}
