//! `lab zero`, end to end on tiny jobs.

#![cfg(all(unix, feature = "deep"))]

mod support;

use std::fs;
use support::{lab, workshop};

const TINY: &str = "--blocks 1 --width 16";

#[test]
fn self_play_from_random_weights_learns_never_to_lose_at_tic_tac_toe() {
    let log = lab(workshop().path(), "zero run --game tic-tac-toe --width 16 --rate 0.005 --generations 12")
        .unwrap();
    let count = |line: &str| line.strip_suffix(" losses to perfect play")?.rsplit(' ').next()?.parse().ok();
    let losses: Vec<u32> = log.lines().filter_map(count).collect();
    assert!(losses.len() == 13 && losses[0] > 10, "{log}");
    assert!(losses[9..].contains(&0), "{log}");
}

#[test]
fn a_resumed_run_is_the_same_as_an_unbroken_one() {
    let folder = workshop();
    let read = |file: &str| fs::read(folder.path().join(file)).unwrap();
    let zero = |rest| {
        lab(
            folder.path(),
            &format!("zero {rest} --game tic-tac-toe --net transformer {TINY} --games 60 --buffer 600"),
        )
    };
    zero("parts --generations 2 --threads 1").unwrap();
    assert!(zero("parts --generations 3 --threads 1").unwrap().starts_with("generation 3:"));
    zero("whole --generations 3 --threads 2").unwrap();
    assert!(read("parts/generation-0003.safetensors") == read("whole/generation-0003.safetensors"));
    assert!(read("parts/generation-0003.safetensors") != read("parts/generation-0002.safetensors"));
    assert!(read("parts/progress.svg").starts_with(b"<svg"));
    assert!(zero("parts --seed 2").unwrap_err().contains("seed = 1, not 2"));
    assert!(
        lab(folder.path(), "zero arena parts/best.safetensors --games 20").unwrap().starts_with("20 games")
    );
    assert!(
        lab(folder.path(), "zero uci --checkpoint parts/best.safetensors")
            .unwrap_err()
            .contains("UCI is for chess")
    );
}

#[test]
fn both_nets_learn_from_a_teacher_go_on_by_self_play_and_play_over_uci() {
    let folder = workshop();
    let run = |arguments: &str| lab(folder.path(), arguments).unwrap();
    let puzzles = "FEN,Moves,Themes\n6k1/5ppp/8/8/8/8/4K3/R7 b - - 0 1,g8h8 a1a8,mate\n";
    fs::write(folder.path().join("puzzles.csv"), puzzles).unwrap();
    run(
        "zero label data --teacher ./whiteout --positions 900 --shard-size 300 --nodes 50 --puzzles puzzles.csv",
    );
    for net in ["residual", "transformer"] {
        let log = run(&format!(
            "zero teach {net} --data data --net {net} {TINY} --samples 2400 --batch 16 --rate 0.01"
        ));
        let accuracy = |line: &str| line.split_once("accuracy ")?.1.split_once('%')?.0.parse::<f64>().ok();
        // A random move is the teacher's about one time in twenty.
        assert!(log.lines().filter_map(accuracy).next_back() > Some(12.0), "{log}");

        let engine = format!("{}\tzero\tuci\t--checkpoint\t{net}/net.safetensors", env!("CARGO_BIN_EXE_lab"));
        let result = run(&format!("match {engine} ./whiteout --nodes 20 --games 2 --openings book.epd"));
        assert!(result.contains("2 games") && !result.contains("fault"), "{result}");
    }
    let log = run(
        "zero more --start transformer/net.safetensors --generations 1 --games 1 --simulations 2 --reuse 1 --arena-games 2",
    );
    assert!(log.contains("1x16 transformer for chess") && log.contains("generation 1:"), "{log}");
}

#[test]
fn a_bad_checkpoint_is_refused_with_its_cause() {
    let folder = workshop();
    lab(folder.path(), &format!("zero run --game tic-tac-toe {TINY} --generations 1 --games 2")).unwrap();
    let good = fs::read(folder.path().join("run/best.safetensors")).unwrap();
    let edited = |old: &str, new: &str| {
        let at = good.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
        [&good[..at], new.as_bytes(), &good[at + old.len()..]].concat()
    };
    let mut flipped = good.clone();
    flipped[good.len() - 4] ^= 1;
    for (bytes, cause) in [
        (Vec::new(), "damaged, or no safetensors file"),
        (good[..good.len() - 9].to_vec(), "damaged, or no safetensors file"),
        (flipped, "do not match their checksum"),
        (edited("whiteout", "blackout"), "not a checkpoint of `lab zero`"),
        (edited(r#"version\":1"#, r#"version\":2"#), "a newer lab wrote it"),
        (edited(r#"width\":16"#, r#"width\":32"#), "matrix '0.first' does not fit"),
        (edited(r#"width\":16"#, r#"width\":17"#), "multiple of 16"),
    ] {
        fs::write(folder.path().join("bad"), bytes).unwrap();
        let error = lab(folder.path(), "zero arena bad").unwrap_err();
        assert!(error.starts_with("error: cannot use bad: ") && error.contains(cause), "{error}");
    }
    let error = lab(folder.path(), "zero other --game tic-tac-toe --start run/best.safetensors --width 32")
        .unwrap_err();
    assert!(error.contains("it is a 1x16 residual net") && error.contains("not a 1x32"), "{error}");
}
