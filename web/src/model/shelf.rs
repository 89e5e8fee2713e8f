//! Finding games in the library's list.

use super::games::{Filter, result_for};
use std::collections::BTreeMap;
use whiteout_game::explorer::Key;
use whiteout_library::{Index, Row};

/// With `position`, only the games that reached it.
pub fn matching(rows: &[Row], filter: &Filter, position: Option<Key>, index: &Index) -> Vec<Row> {
    let passes = |row: &&Row| {
        let summary = &row.entry.summary;
        position.is_none_or(|key| index.find(row, key).is_some())
            && filter.passes(
                result_for(row.side, summary.outcome),
                summary.speed.map_or("", |speed| speed.name()),
                row.side,
                &[
                    &summary.players[0],
                    &summary.players[1],
                    row.entry.opening(),
                    &summary.date,
                    index.notes(row),
                ],
            )
    };
    rows.iter().filter(passes).cloned().collect()
}

/// The one name that is in more of these games than any other.
pub fn commonest_player(rows: &[Row]) -> Option<String> {
    let mut counts = BTreeMap::<String, (usize, &String)>::new();
    for name in rows.iter().flat_map(|row| &row.entry.summary.players) {
        counts.entry(name.to_lowercase()).or_insert((0, name)).0 += 1;
    }
    let &(most, name) = counts.values().max()?;
    (counts.values().filter(|(count, _)| *count == most).count() == 1).then(|| name.clone())
}
