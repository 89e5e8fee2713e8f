//! Any text as a pasted link, and as one of the site's own addresses.

#![cfg_attr(fuzzing, no_main)]

use whiteout_game::import::Source;
use whiteout_web::model::route::Route;

whiteout_fuzz::target!(check);

fn check(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    _ = Source::of(&text);
    let route = Route::parse(&text);
    _ = route.carried_game();
    if !matches!(route, Route::Broken(_)) {
        assert_eq!(Route::parse(&route.fragment()), route);
    }
}
