//! The sign of a class. Each has its own shape as well as its own colour.

use crate::ui::icon::{Icon, icons};
use leptos::prelude::*;
use whiteout_game::review::Class;

#[component]
pub fn Badge(class: Class) -> impl IntoView {
    let icon = match class {
        Class::Best => Some(icons::LuStar),
        Class::Excellent => Some(icons::LuCheckCheck),
        Class::Good => Some(icons::LuCheck),
        Class::Book => Some(icons::LuBookOpen),
        Class::Forced => Some(icons::LuArrowRight),
        Class::Miss => Some(icons::LuX),
        _ => None,
    };
    view! {
        <span class=format!("badge {}", class.name()) role="img" aria-label=class.title() data-sign=class.sign().filter(|_| icon.is_none()).map(|sign| sign.0)>
            {icon.map(|icon| view! { <Icon icon /> })}
        </span>
    }
}
