use super::*;
use crate::{GameLine, Random};

fn quiet_priors(kernel: Kernel, position: &Position, last: LastMoves) -> Vec<(Move, i32)> {
    let moves: Vec<Move> = position.legal_moves().into_iter().filter(|mv| !mv.is_noisy()).collect();
    let mut found = vec![0; moves.len()];
    priors(kernel, position, last, &moves, &mut found);
    moves.into_iter().zip(found).collect()
}

fn priors_of(fen: &str) -> Vec<(Move, i32)> {
    quiet_priors(Kernel::best(), &Position::from_fen(fen).unwrap(), [None; 2])
}

#[test]
fn all_kernels_give_the_same_chances_and_they_sum_to_about_one() {
    let mut random = Random::new(3);
    for number in 0..20 {
        let (mut game, mut last) = (GameLine::new(Position::chess960(number * 47)), [None; 2]);
        while let Some(&mv) =
            random.choose(&game.position().legal_moves()).filter(|_| game.moves().len() < 150)
        {
            game.push(mv);
            last = [Some(mv), last[0]];
            let found = quiet_priors(Kernel::best(), game.position(), last);
            for kernel in Kernel::available() {
                assert_eq!(quiet_priors(kernel, game.position(), last), found, "{}", kernel.name());
            }
            let total: f64 =
                found.iter().map(|found| (f64::from(found.1) / f64::from(PRIOR_ONE)).exp2()).sum();
            assert!(found.is_empty() || (0.9..1.1).contains(&total), "{total} in {}", game.position().fen());
        }
    }
}

#[test]
fn a_position_and_its_mirror_images_get_the_same_priors() {
    let sorted = |fen| {
        let mut priors: Vec<i32> = priors_of(fen).iter().map(|found| found.1).collect();
        priors.sort();
        priors
    };
    let original = sorted("3q1k2/1p6/p1p5/N3b3/1P5P/8/2Q5/1K4Rr b");
    assert_eq!(original, sorted("2k1q3/6p1/5p1p/3b3N/P5P1/8/5Q2/rR4K1 b"));
    assert_eq!(original, sorted("1k4rR/2q5/8/1p5p/n3B3/P1P5/1P6/3Q1K2 w"));
}

#[test]
fn a_fork_and_a_threatened_queen_come_first() {
    let first = |fen| priors_of(fen).into_iter().max_by_key(|found| found.1).unwrap().0;
    assert_eq!(first("r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w").to().to_string(), "c7");
    assert_eq!(first("r1b2rk1/ppp2ppp/8/4p3/3Q4/8/PPP2PPP/R1B2RK1 w").from().to_string(), "d4");
}
