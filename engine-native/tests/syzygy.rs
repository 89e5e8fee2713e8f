//! Probing real tables. They are not in the repository, so these tests are ignored unless asked for:
//! `make test-rust` fetches all files of three and four pieces, and names their folder in `SYZYGY_PATH`.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;
use whiteout::host::NativeHost;
use whiteout::syzygy::Syzygy;
use whiteout_core::{
    Ending, Engine, GameLine, Limits, Position, Probing, Random, Score, Tablebases, Verdict,
};

fn folder() -> PathBuf {
    let folder = PathBuf::from(std::env::var("SYZYGY_PATH").unwrap_or_default());
    assert!(folder.join("KQvKR.rtbz").exists(), "SYZYGY_PATH names no Syzygy tables");
    folder
}

fn open(paths: impl Into<PathBuf>) -> (Result<Syzygy, String>, String) {
    let notes = RefCell::new(String::new());
    let tables = Syzygy::open(paths.into().to_str().unwrap(), &|note| *notes.borrow_mut() += &(note + "\n"));
    (tables, notes.take())
}

fn engine(tables: Syzygy) -> Engine {
    let mut engine = Engine::new(None, 1).unwrap();
    engine.set_threads(2);
    engine.set_probing(Probing::new(Arc::new(tables), 7, 1));
    engine
}

fn search(engine: &mut Engine, game: &GameLine) -> whiteout_core::Analysis {
    engine.search(game, &Limits::depth(5), &NativeHost::default(), &mut |_| ())
}

fn game(fen: &str) -> GameLine {
    GameLine::new(Position::from_fen(fen).unwrap())
}

fn random_position(pieces: &str, random: &mut Random) -> Position {
    loop {
        let mut board = vec!['1'; 64];
        board.splice(..pieces.len(), pieces.chars());
        random.shuffle(&mut board);
        let ranks: Vec<String> = board.chunks(8).map(String::from_iter).collect();
        if let Ok(position) =
            Position::from_fen(&format!("{} {}", ranks.join("/"), ["w", "b"][random.below(2)]))
        {
            return position;
        }
    }
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn every_verdict_and_distance_follows_from_those_a_move_later() {
    let (tables, mut random) = (open(folder()).0.unwrap(), Random::new(1));
    for _ in 0..3000 {
        let pieces: String =
            "Kk".chars().chain((0..2).map(|_| *random.choose(b"QRBNPqrbnp").unwrap() as char)).collect();
        let position = random_position(&pieces, &mut random);
        let children = || position.legal_moves().into_iter().map(|mv| position.after(mv));
        let Some(best) = children().map(|child| -tables.verdict(&child).unwrap()).max() else { continue };
        assert_eq!(tables.verdict(&position), Some(best), "{position:?}");
        let plies = |child: Position| {
            let reply = if child.halfmove_clock() == 0 || child.is_checkmate() {
                0
            } else {
                -tables.distance(&child).unwrap()
            };
            reply + best.zeroing_distance()
        };
        let expected =
            children().filter(|child| tables.verdict(child) == Some(-best)).map(plies).min().unwrap();
        assert!((tables.distance(&position).unwrap() - expected).abs() <= 1, "{position:?}");
    }
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn hard_endings_are_won_and_the_fifty_move_rule_is_known() {
    let mut engine = engine(open(folder()).0.unwrap());
    for fen in ["8/8/8/4k3/8/8/8/1N2KB2 w", "8/8/3rk3/8/8/8/8/Q3K3 w"] {
        let mut game = game(fen);
        while game.ending().is_none() {
            game.push(search(&mut engine, &game).best_move().unwrap());
        }
        assert!(matches!(game.ending(), Some(Ending::Checkmate(_))), "{fen}");
    }
    assert_eq!(
        search(&mut engine, &game("8/8/8/4k3/8/8/8/1N2KB2 w - - 80 90")).lines[0].score,
        Score::Centipawns(0)
    );
    let five_men = search(&mut engine, &game("8/8/3k4/8/2r5/8/1N1K4/5B2 w"));
    assert!(five_men.tablebase_hits > 0 && five_men.lines[0].score.rank() > 19_000);
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn a_mate_is_found_behind_a_capture_into_the_tables() {
    let mut engine = engine(open(folder()).0.unwrap());
    let game = game("8/6k1/4Q3/8/1r6/RK6/8/8 w");
    let analysis = engine.search(&game, &Limits::depth(14), &NativeHost::default(), &mut |_| ());
    assert!(analysis.tablebase_hits > 0);
    assert_eq!(analysis.lines[0].score, Score::Mate(4));
}

#[test]
fn an_empty_or_missing_folder_is_reported() {
    let scratch = tempfile::tempdir().unwrap();
    assert!(open(scratch.path()).0.is_err_and(|reason| reason.contains("no usable")));
    assert!(open(scratch.path().join("gone")).1.contains("cannot read the folder"));
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn a_partial_or_truncated_set_is_reported_and_play_goes_on() {
    let (folder, scratch) = (folder(), tempfile::tempdir().unwrap());
    for (name, kept) in
        [("KRvK.rtbw", usize::MAX), ("KRvK.rtbz", 1000), ("KQvKR.rtbw", 64 * 100 + 16), ("KQvK.rtbw", 0)]
    {
        let bytes = std::fs::read(folder.join(name)).unwrap();
        std::fs::write(scratch.path().join(name), &bytes[..kept.min(bytes.len())]).unwrap();
    }
    let (tables, notes) = open(scratch.path());
    assert_eq!(
        (notes.matches("is left out").count(), notes.matches("incomplete").count()),
        (3, 1),
        "{notes}"
    );
    let mut engine = engine(tables.unwrap());
    assert!(search(&mut engine, &game("8/8/8/4k3/8/8/8/R3K3 w")).lines[0].score.rank() > 19_000);
    assert!(search(&mut engine, &game("8/8/3rk3/8/8/8/8/Q3K3 w")).best_move().is_some());
}

#[test]
#[ignore = "needs SYZYGY_PATH"]
fn damaged_bytes_never_panic() {
    let (folder, scratch, mut random) = (folder(), tempfile::tempdir().unwrap(), Random::new(2));
    let mut answers = 0;
    for round in 0..400 {
        let (name, pieces) =
            [("KPvK", "KPk"), ("KRvK", "KRk"), ("KPvKP", "KPkp"), ("KNNvK", "KNNk")][round % 4];
        for file in ["rtbw", "rtbz"].map(|extension| format!("{name}.{extension}")) {
            let mut bytes = std::fs::read(folder.join(&file)).unwrap();
            let at = 4 + random.below([30, bytes.len() - 4][round / 4 % 2]);
            bytes[at] = random.below(256) as u8;
            std::fs::write(scratch.path().join(file), bytes).unwrap();
        }
        for tables in open(scratch.path()).0.iter() {
            let positions = (0..30).map(|_| random_position(pieces, &mut random));
            answers += positions
                .filter(|position| {
                    tables.distance(position).is_some() | (tables.verdict(position) == Some(Verdict::Win))
                })
                .count();
        }
    }
    assert!(answers > 1000, "most damage should leave the rest of a table readable");
}
