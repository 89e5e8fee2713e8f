//! The sign of a class. Each has its own shape as well as its own colour.

use crate::ui::controls::Icon;
use leptos::prelude::*;
use whiteout_game::review::Class;

#[component]
pub fn Badge(class: Class) -> impl IntoView {
    let path = match class {
        Class::Best => Some("M12 5l2.1 4.6 4.9.6-3.6 3.4.9 4.9-4.3-2.4-4.3 2.4.9-4.9L5 10.2l4.9-.6z"),
        Class::Excellent => Some("M3.5 12.5l3.5 4 7-9M12.5 15.5l1 1 7-9"),
        Class::Good => Some("M6 12.5l4 4 8-9"),
        Class::Book => {
            Some("M12 8v10M12 8c-2-1.5-4-1.5-7-1v10c3-.5 5-.5 7 1 2-1.5 4-1.5 7-1V7c-3-.5-5-.5-7 1")
        }
        Class::Forced => Some("M6 12h12M13 7l5 5-5 5"),
        Class::Miss => Some("M7.5 7.5l9 9M16.5 7.5l-9 9"),
        _ => None,
    };
    view! {
        <span class=format!("badge {}", class.name()) role="img" aria-label=class.title() data-sign=class.sign().filter(|_| path.is_none()).map(|sign| sign.0)>
            {path.map(|path| view! { <Icon path /> })}
        </span>
    }
}
