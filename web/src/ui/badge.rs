//! The sign of a class. Each has its own shape as well as its own colour.

use crate::ui::icon::{Glyph, icons};
use leptos::prelude::*;
use std::sync::Once;
use whiteout_game::review::Class;

#[component]
pub fn Badge(class: Class) -> impl IntoView {
    static STYLED: Once = Once::new();
    STYLED.call_once(add_icon_styles);
    let sign = class.sign().filter(|_| icon(class).is_none()).map(|sign| sign.0);
    view! { <span class=format!("badge {}", class.name()) role="img" aria-label=class.title() data-sign=sign></span> }
}

fn icon(class: Class) -> Option<Glyph> {
    match class {
        Class::Best => Some(icons::LuStar),
        Class::Excellent => Some(icons::LuCheckCheck),
        Class::Good => Some(icons::LuCheck),
        Class::Book => Some(icons::LuBookOpen),
        Class::Forced => Some(icons::LuArrowRight),
        Class::Miss => Some(icons::LuX),
        _ => None,
    }
}

/// The icons are masks, because an SVG element beside each move of a long game takes tens of megabytes.
fn add_icon_styles() {
    let rule = |class: Class| {
        let icon = icon(class)?;
        let (fill, width) = if class == Class::Best { ("black", 1) } else { ("none", 3) };
        let image = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{}" fill="{fill}" stroke="black" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round">{}</svg>"#,
            icon.view_box?, icon.data
        );
        let mask = format!(r#"url("data:image/svg+xml,{}")"#, js_sys::encode_uri_component(&image));
        Some(format!(".badge.{}::before {{ -webkit-mask-image: {mask}; mask-image: {mask}; }}", class.name()))
    };
    if let (Ok(style), Some(body)) = (document().create_element("style"), document().body()) {
        style.set_text_content(Some(&Class::ALL.into_iter().filter_map(rule).collect::<String>()));
        _ = body.append_child(&style);
    }
}
