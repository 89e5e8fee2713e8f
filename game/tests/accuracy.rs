//! The accuracy formulas and the score map.

use whiteout_core::{Color, Score};
use whiteout_game::chances::{CEILING, SCORE_MAP, win_percent, win_percent_of};
use whiteout_game::review::accuracy;

fn accuracy_of(chances: &[f64], color: Color) -> Option<f64> {
    accuracy::of_plies(chances, (color.index()..chances.len() - 1).step_by(2).map(|ply| (ply, color)))
}

#[test]
#[ignore = "needs lichess's analysed games: set LICHESS_ACCURACY to the file"]
fn from_lichess_evaluations_we_get_lichess_accuracy() {
    let text = std::fs::read_to_string(std::env::var("LICHESS_ACCURACY").unwrap()).unwrap();
    let games = text.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let mut gaps = Vec::new();
    for game in games.filter(|game| game["year"].as_u64() >= Some(2023)) {
        let centipawns = |entry: &serde_json::Value| {
            entry["eval"].as_f64().unwrap_or_else(|| CEILING * entry["mate"].as_f64().unwrap().signum())
        };
        let chances: Vec<f64> = [15.0]
            .into_iter()
            .chain(game["analysis"].as_array().unwrap().iter().map(centipawns))
            .map(win_percent)
            .collect();
        for color in Color::ALL {
            gaps.push(
                (accuracy_of(&chances, color).unwrap()
                    - game[color.pick("white", "black")]["accuracy"].as_f64().unwrap())
                .abs(),
            );
        }
    }
    let worst = gaps.iter().copied().fold(0.0, f64::max);
    println!("{} games, largest gap {worst:.2}", gaps.len() / 2);
    assert!(gaps.len() == 2 * 77 && worst <= 1.0);
}

#[test]
fn a_side_without_moves_has_no_accuracy() {
    assert_eq!(
        [Color::White, Color::Black].map(|color| accuracy_of(&[50.0, 52.0], color)),
        [Some(100.0), None]
    );
}

#[test]
fn the_score_map_rises_and_is_the_same_for_both_sides() {
    assert!(SCORE_MAP.windows(2).all(|pair| pair[0].0 < pair[1].0 && pair[0].1 < pair[1].1));
    for centipawns in [0, 37, 480, 5000, i32::MAX] {
        let [own, other] = [centipawns, -centipawns].map(|value| win_percent_of(Score::Centipawns(value)));
        assert!((own + other - 100.0).abs() < 1e-9 && own <= win_percent_of(Score::Mate(9)));
    }
}
