//! Finding table files, and saying what is wrong with a set.

use super::material::Material;
use super::table::{Kind, Table};
use std::collections::HashMap;
use std::path::Path;

/// The tables of a whole set, by their number of pieces.
const COMPLETE: [usize; 8] = [0, 0, 0, 5, 30, 110, 365, 1001];

pub fn gather(paths: &str, note: &dyn Fn(String)) -> Result<HashMap<(Material, Kind), Table>, String> {
    let mut tables = HashMap::new();
    for folder in folders(paths) {
        let entries = std::fs::read_dir(folder)
            .map_err(|error| note(format!("cannot read the folder {folder}: {error}")));
        for path in entries.into_iter().flatten().flatten().map(|entry| entry.path()) {
            let Some(key) = identify(&path).filter(|key| !tables.contains_key(key)) else { continue };
            match Table::open(&path, key.0, key.1) {
                Ok(table) => drop(tables.insert(key, table)),
                Err(reason) => note(format!("{} is left out: {reason}", path.display())),
            }
        }
    }
    let count = |pieces, kind| tables.keys().filter(|key| key.0.pieces() == pieces && key.1 == kind).count();
    let most = (3..COMPLETE.len())
        .rfind(|&pieces| count(pieces, Kind::Verdicts) > 0)
        .ok_or("there are no usable .rtbw files")?;
    for (pieces, &all) in COMPLETE.iter().enumerate().take(most + 1).skip(3) {
        let [verdicts, distances] = [Kind::Verdicts, Kind::Distances].map(|kind| count(pieces, kind));
        let gaps = if verdicts.min(distances) < all { "; the set is incomplete" } else { "" };
        note(format!("{pieces} pieces: {verdicts} .rtbw and {distances} .rtbz files of {all}{gaps}"));
    }
    Ok(tables)
}

/// Splits at `;` and at `:`, but not after a drive letter.
fn folders(paths: &str) -> Vec<&str> {
    let (mut folders, mut start) = (Vec::new(), 0);
    for (at, separator) in paths.match_indices([';', ':']) {
        let before = paths[start..at].trim().trim_start_matches(r"\\?\");
        let is_drive = separator == ":"
            && before.len() == 1
            && before.starts_with(char::is_alphabetic)
            && (cfg!(windows) || paths[at + 1..].starts_with('\\'));
        if !is_drive {
            folders.push(&paths[start..at]);
            start = at + 1;
        }
    }
    folders.push(&paths[start..]);
    folders
        .into_iter()
        .map(|folder| folder.trim().trim_matches('"'))
        .filter(|folder| !folder.is_empty())
        .collect()
}

fn identify(path: &Path) -> Option<(Material, Kind)> {
    let kind = match path.extension()?.to_ascii_lowercase().to_str()? {
        "rtbw" => Kind::Verdicts,
        "rtbz" => Kind::Distances,
        _ => return None,
    };
    Some((Material::parse(path.file_stem()?.to_str()?)?, kind))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_folders_may_hold_drive_letters() {
        assert_eq!(folders(r"C:\tb\3-4-5; D:\my tables\6;"), [r"C:\tb\3-4-5", r"D:\my tables\6"]);
        assert_eq!(folders("/tb/345:/tb/6"), ["/tb/345", "/tb/6"]);
    }
}
