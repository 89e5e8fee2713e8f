//! A remark with its heading.

use super::{Overlay, Saying};
use crate::ui::badge::Badge;
use leptos::{html, prelude::*};
use whiteout_game::coach::Remark;
use whiteout_game::review::Class;
use whiteout_game::tree::NodeId;

#[derive(Clone, Default, PartialEq)]
pub struct Speech {
    pub class: Option<Class>,
    pub heading: String,
    /// Figures beside the heading.
    pub aside: String,
    pub remark: Remark,
    /// Whether more searches may still change it.
    pub is_pending: bool,
}

impl Speech {
    pub fn plain(heading: impl Into<String>, words: impl Into<String>) -> Self {
        Self {
            heading: heading.into(),
            remark: Remark { text: words.into().into(), ..Remark::default() },
            ..Self::default()
        }
    }

    pub fn pending(self) -> Self {
        Self { is_pending: true, ..self }
    }
}

/// `overlay` must have been made from `speech`'s remark. `children` follow the words.
#[component]
pub fn SpeechView(
    speech: Memo<Speech>,
    overlay: Overlay,
    #[prop(optional)] on_game_move: Option<Callback<NodeId>>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let (words, heading) = (NodeRef::<html::Div>::new(), Memo::new(move |_| speech.read().heading.clone()));
    Effect::new(move || {
        overlay.playback.track();
        heading.track();
        words.get().inspect(|words| words.set_scroll_top(0));
    });
    view! {
        <div class="speech" role="status" aria-busy=move || speech.read().is_pending.to_string()>
            <header>
                {move || speech.read().class.map(|class| view! { <span aria-hidden="true"><Badge class /></span> })}
                <h2>{heading}</h2>
                <span class="quiet">{move || speech.read().aside.clone()}</span>
            </header>
            <div class="words" node_ref=words tabindex="0">
                <Saying overlay on_game_move />
                {children.map(|children| children())}
            </div>
        </div>
    }
}
