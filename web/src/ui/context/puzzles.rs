//! The packs of puzzles. The one that is needed is fetched first, and then the others, for use offline.

use crate::browser::{fresh_random, http, site_file};
use leptos::{prelude::*, task::spawn_local};
use std::collections::BTreeMap;
use whiteout_game::puzzle::{Pack, Puzzle, Theme};
use whiteout_library::puzzles::Solver;

#[derive(Clone, Copy, Default)]
struct Packs {
    loaded: StoredValue<BTreeMap<u32, Pack>>,
    is_filling: StoredValue<bool>,
}

pub(super) fn provide() {
    provide_context(Packs::default());
}

impl Packs {
    async fn load(self, band: u32) -> Option<()> {
        if !self.loaded.read_value().contains_key(&band) {
            let bytes = http::bytes(&site_file(&format!("book/puzzles/{band}.pack")), "*/*").await.ok()?;
            let pack = Pack::from_bytes(&bytes).ok()?;
            self.loaded.write_value().insert(band, pack);
        }
        Some(())
    }

    async fn fill(self, bands: Vec<u32>) {
        if !std::mem::replace(&mut *self.is_filling.write_value(), true) {
            for band in bands {
                self.load(band).await;
            }
            self.is_filling.set_value(false);
        }
    }
}

/// A puzzle near `rating`. `None` if no pack with one can be had now.
pub async fn choose_puzzle(solver: &Solver, rating: i32, theme: Option<Theme>) -> Option<Puzzle> {
    let (packs, mut bands) = (expect_context::<Packs>(), Pack::bands().collect::<Vec<_>>());
    bands.sort_by_key(|band| rating.abs_diff((band + Pack::BAND / 2) as i32));
    for &band in &bands {
        if packs.load(band).await.is_some() {
            let loaded = packs.loaded.read_value();
            let all = loaded.values().flat_map(|pack| &pack.0);
            let puzzle = solver.choose(
                all.filter(|listed| theme.is_none_or(|theme| listed.has(theme))),
                rating,
                &mut fresh_random(),
            );
            if puzzle.is_some() {
                spawn_local(packs.fill(bands));
                return puzzle;
            }
        }
    }
    None
}
