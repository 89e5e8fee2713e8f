//! Finds magic multipliers with a seeded search and writes the sliding-attack table.

use std::fmt::Write as _;
use std::{env, fs, path::Path};

#[allow(dead_code)]
#[path = "src/random.rs"]
mod random;
#[path = "src/board/rays.rs"]
mod rays;

use random::Random;
use rays::{BISHOP_STEPS, ROOK_STEPS, Steps, slide};

/// The squares whose occupancy can change the attacks: each ray without its last square.
fn blocker_mask(square: usize, steps: &Steps) -> u64 {
    let open = slide(square, 0, steps);
    (0..64).map(|s| 1u64 << s).filter(|&bit| slide(square, bit, steps) != open).sum()
}

fn find_magic(square: usize, mask: u64, steps: &Steps, random: &mut Random) -> (u64, Vec<u64>) {
    let bits = mask.count_ones();
    let cases: Vec<(u64, u64)> = std::iter::successors(Some(mask), |&s| (s != 0).then(|| (s - 1) & mask))
        .map(|blockers| (blockers, slide(square, blockers, steps)))
        .collect();
    let mut table = vec![0; 1 << bits];
    loop {
        let magic = random.next_u64() & random.next_u64() & random.next_u64();
        if (mask.wrapping_mul(magic) >> 56).count_ones() < 6 {
            continue;
        }
        table.fill(0);
        let fits = cases.iter().all(|&(blockers, attacks)| {
            let slot = &mut table[(blockers.wrapping_mul(magic) >> (64 - bits)) as usize];
            let earlier = std::mem::replace(slot, attacks);
            earlier == 0 || earlier == attacks
        });
        if fits {
            return (magic, table);
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for file in ["build.rs", "src/random.rs", "src/board/rays.rs"] {
        println!("cargo::rerun-if-changed={file}");
    }
    if env::var_os("CARGO_FEATURE_SEARCH").is_none() {
        return Ok(());
    }
    let mut random = Random::new(1);
    let (mut source, mut choices, mut attacks) = (String::new(), Vec::new(), Vec::new());
    for (name, steps) in [("BISHOP", &BISHOP_STEPS), ("ROOK", &ROOK_STEPS)] {
        writeln!(source, "static {name}: [Magic; 64] = [")?;
        for square in 0..64 {
            let mask = blocker_mask(square, steps);
            let (factor, table) = find_magic(square, mask, steps, &mut random);
            let (shift, slots, sets) = (64 - mask.count_ones(), choices.len(), attacks.len());
            writeln!(
                source,
                "Magic {{ mask: {mask}, factor: {factor}, shift: {shift}, slots: {slots}, sets: {sets} }},"
            )?;
            let mut distinct = table.clone();
            distinct.sort();
            distinct.dedup();
            choices.extend(table.iter().map(|set| distinct.partition_point(|other| other < set)));
            attacks.extend(distinct);
        }
        writeln!(source, "];")?;
    }
    // Lengths that are powers of two let a mask replace the bounds check.
    choices.resize(choices.len().next_power_of_two(), 0);
    attacks.resize(attacks.len().next_power_of_two(), 0);
    writeln!(source, "static CHOICES: [u8; {}] = {choices:?};", choices.len())?;
    writeln!(source, "static ATTACKS: [u64; {}] = {attacks:?};", attacks.len())?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("magics.rs"), source)?)
}
