//! The lab's commands, end to end on tiny jobs.

#![cfg(unix)]

mod support;

use support::{lab, workshop};

#[test]
fn data_resumes_and_trains_a_net_that_the_engine_loads() {
    let folder = workshop();
    let (run, read) = (
        |arguments: &str| lab(folder.path(), arguments),
        |file: &str| std::fs::read(folder.path().join(file)).unwrap(),
    );
    let datagen =
        |rest: &str| run(&format!("datagen --shard-size 1500 --nodes 100 --openings book.epd {rest}"));
    datagen("data --positions 3000").unwrap();
    datagen("data --positions 6000").unwrap();
    datagen("whole --positions 6000 --threads 1").unwrap();
    assert_eq!(read("data/00003.data"), read("whole/00003.data"));
    assert!(
        read("data/00000.data").starts_with(b"WOUTDATA\x01\0\0\0")
            && read("data/men.svg").starts_with(b"<svg")
    );
    assert!(datagen("data --positions 6000 --seed 2").unwrap_err().contains("seed = 1, not 2"));

    let train =
        |rest: &str| run(&format!("train --data data --samples 25600 --batch 128 --rate 0.01 {rest}"));
    let log = train("net --width 128 --king-buckets 2 --threads 1").unwrap();
    train("twin --width 128 --king-buckets 2 --threads 2").unwrap();
    assert_eq!(read("net/net.nnue"), read("twin/net.nnue"));
    let losses = |log: &str| {
        log.lines().filter_map(|line| line.split_once("loss ")?.1[..8].parse().ok()).collect::<Vec<f64>>()
    };
    assert!(losses(&log).last() < Some(&(losses(&log)[0] / 3.0)), "{log}");
    assert!(losses(&train("warm --start net/net.nnue").unwrap())[0] < losses(&log)[0] / 3.0);
    assert!(
        losses(&train("net --width 128 --king-buckets 2").unwrap()).is_empty(),
        "a finished run has nothing left to do"
    );
    let related = train("related --start net/net.nnue --relations").unwrap();
    assert!(losses(&related).last() < losses(&log).last(), "{related}");
    let deep = train("deep --start related/net.nnue --head --threads 1").unwrap();
    assert!(losses(&deep).last() < losses(&related).last(), "{deep}");
    train("deep-twin --start related/net.nnue --head --threads 2").unwrap();
    assert_eq!(read("deep/net.nnue"), read("deep-twin/net.nnue"));
    assert_eq!(["net", "related", "deep"].map(|name| read(&format!("{name}/net.nnue"))[8]), [1, 2, 3]);
    assert!(train("clipped --width 64 --activation crelu --head").unwrap_err().contains("needs the screlu"));
    run("match ./whiteout,EvalFile=net/net.nnue ./whiteout,EvalFile=deep/net.nnue --nodes 50 --games 2 --openings book.epd")
        .unwrap();

    assert!(run("wdl --data data").unwrap().contains("WdlModel { even: "));
    run("tune --data data --epochs 1 --out weights.rs").unwrap();
    assert!(String::from_utf8(read("weights.rs")).unwrap().contains("// BISHOP_PAIR"));
    std::fs::write(folder.path().join("data/00002.data"), &read("data/00002.data")[..100]).unwrap();
    assert!(train("other").unwrap_err().contains("00002.data: it is cut short"));
}

#[test]
fn a_match_resumes_and_writes_its_games() {
    let folder = workshop();
    let play = |games| {
        lab(
            folder.path(),
            &format!(
                "match ./whiteout ./whiteout,UseNNUE=false --nodes 300 --openings book.epd --out run --concurrency 2 --games {games}"
            ),
        )
    };
    assert!(play(2).unwrap().starts_with("2 games"));
    let summary = play(4).unwrap();
    assert!(summary.starts_with("4 games") && !summary.contains("forfeited"), "{summary}");
    let text = std::fs::read_to_string(folder.path().join("run/games.pgn")).unwrap();
    assert_eq!(whiteout_game::pgn::Reader::new(&text).filter(|entry| entry.game.is_ok()).count(), 4);
}

#[test]
fn another_engine_can_label_positions() {
    let folder = workshop();
    assert!(
        lab(
            folder.path(),
            "datagen data --positions 200 --shard-size 200 --nodes 100 --label-engine ./whiteout"
        )
        .unwrap()
        .contains("200 positions")
    );
}

#[test]
fn walks_start_from_the_games_that_are_given() {
    let folder = workshop();
    let game = "[FEN \"4k3/pp6/8/8/8/8/PP6/4K3 w - - 0 1\"]\n\n1. Kd2 Kd7 2. Kd3 Kd6 *";
    std::fs::write(folder.path().join("games.pgn"), game).unwrap();
    let command =
        "datagen data --positions 50 --shard-size 50 --nodes 50 --label-engine ./whiteout --games games.pgn";
    assert!(lab(folder.path(), command).unwrap_err().contains("--walk"));
    lab(folder.path(), &format!("{command} --walk 2")).unwrap();
    let shard = std::fs::read(folder.path().join("data/00000.data")).unwrap();
    let men = |record: &[u8]| record[..8].iter().map(|byte| byte.count_ones()).sum::<u32>();
    assert!(shard.len() == 16 + 50 * 28 && shard[16..].chunks(28).all(|record| men(record) <= 6));
}

#[test]
fn the_ordering_net_learns_from_played_and_searched_moves() {
    let folder = workshop();
    let run = |arguments: &str| lab(folder.path(), arguments);
    let game = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Nb8 \
                10. d4 Nbd7 11. Nbd2 Bb7 12. Bc2 Re8 13. Nf1 Bf8 14. Ng3 g6 *\n\n";
    std::fs::write(folder.path().join("games.pgn"), game.repeat(8)).unwrap();
    let gather = |rest: &str| run(&format!("ordering-data {rest} --games games.pgn --shard-size 4"));
    gather("played --shards 1").unwrap();
    assert!(run("ordering w.bin --data played --samples 1").unwrap_err().contains("held out"));
    assert!(gather("played --shards 3").unwrap_err().contains("only 2 shards"));
    gather("played").unwrap();
    gather("searched --nodes 2k").unwrap();

    let log = run("ordering w.bin --data played --samples 100k --rate 0.02").unwrap();
    assert!(log.contains("trained on 72 examples") && log.contains("first in 100.0%"), "{log}");
    let log = run("ordering w.bin --data searched --samples 1").unwrap();
    assert!(log.split(' ').nth(2).unwrap().parse::<u32>().unwrap() > 20, "{log}");
}

#[test]
fn mistakes_are_named() {
    let folder = workshop();
    for (arguments, named) in [
        ("match ./whiteout ./missing --nodes 9 --openings book.epd", "cannot start './missing'"),
        ("match ./whiteout,Contempt=1 ./whiteout --nodes 9 --openings book.epd", "has no option Contempt"),
        ("match ./whiteout,EvalFile=book.epd ./whiteout --nodes 9 --openings book.epd", "not a Whiteout net"),
        ("spsa ./whiteout --out run --games 2 --nodes 9 --openings book.epd", "--features tune"),
        ("spsa ./whiteout --out run --games 2 --nodes 9 --openings book.epd --nudge 0", "from 0.5 to 4"),
        ("datagen data --positions 1k --teacher book.epd", "not a network of Stockfish 15.1's shape"),
        ("ordering w.bin --data . --samples 1k", "holds no examples"),
        ("train run --data . --samples 1k", "holds no .data files"),
        ("train run --data . --samples 1k --width 100", "multiple of 64"),
    ] {
        assert!(lab(folder.path(), arguments).unwrap_err().contains(named), "{arguments}");
    }
}
