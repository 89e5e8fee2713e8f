//! Puzzles, plans and progress, with simulated players.

mod support;

use futures::executor::block_on;
use std::collections::BTreeSet;
use support::*;
use whiteout_core::{Color, Position, Random};
use whiteout_game::coach::Motif;
use whiteout_game::puzzle::{Listed, Pack, Puzzle, Theme};
use whiteout_game::review::Effort;
use whiteout_game::stats::expected_score;
use whiteout_library::exercises::Ending;
use whiteout_library::plan::{Step, Why, Work};
use whiteout_library::progress::Measure;
use whiteout_library::puzzles::{self, Run, Solver};
use whiteout_library::{Library, StudyId};

const PIN: Theme = Theme::Tactic(Motif::Pin);

fn shipped() -> Vec<Listed> {
    let read =
        |band| std::fs::read(format!("{}/../book/puzzles/{band}.pack", env!("CARGO_MANIFEST_DIR"))).unwrap();
    Pack::bands().flat_map(|band| Pack::from_bytes(&read(band)).unwrap().0).collect()
}

fn solver(library: &Library) -> Solver {
    block_on(library.catalog()).unwrap().solver(&me())
}

/// Whether a person of `strength` solves it.
fn solves(strength: f64, puzzle: &Puzzle, random: &mut Random) -> bool {
    (random.below(10_000) as f64) < 10_000.0 * expected_score(strength - f64::from(puzzle.rating))
}

#[test]
fn the_packs_hold_distinct_playable_puzzles_of_every_rating_and_theme() {
    let all = shipped();
    let keys: BTreeSet<_> = all.iter().map(|listed| puzzles::key(&listed.unpack().unwrap())).collect();
    assert!(all.len() >= 50_000 && keys.len() > all.len() - 5, "{} of {}", keys.len(), all.len());
    for low in Pack::RATINGS.step_by(100) {
        assert_eq!(all.iter().filter(|listed| listed.rating / 100 * 100 == low).count(), all.len() / 20);
    }
    assert!(Theme::all().all(|theme| all.iter().filter(|listed| listed.has(theme)).count() >= 300));
}

/// Thirty results cannot tell a strength more closely than about 63 points, which would make it 88 in 100.
#[test]
fn thirty_puzzles_rate_most_solvers_within_100_points() {
    let (few, mut random): (Vec<_>, _) = (shipped().into_iter().step_by(50).collect(), Random::new(1));
    let [mut close, mut covered] = [0; 2];
    for strength in (700..2500).step_by(9).map(f64::from) {
        let library = library();
        for _ in 0..30 {
            let solver = solver(&library);
            let puzzle = solver.choose(few.iter(), solver.rating().value(), &mut random).unwrap();
            block_on(library.record_puzzle(&me(), &puzzle, solves(strength, &puzzle, &mut random))).unwrap();
        }
        let solver = solver(&library);
        assert_eq!(solver.tried().collect::<BTreeSet<_>>().len(), 30);
        let error = (solver.rating().mean - strength).abs();
        close += usize::from(error <= 100.0);
        covered += usize::from(error <= 2.0 * solver.rating().deviation);
    }
    println!("of 200 solvers, {close} are within 100 points, and {covered} within two deviations");
    assert!(close >= 160 && covered >= 184);
}

#[test]
fn a_failed_puzzle_returns_until_it_is_solved_and_is_rated_once() {
    let (device, puzzle) = (Device::default(), shipped()[20_000].unpack().unwrap());
    let library = device.tab();
    let [before, after] = block_on(library.record_puzzle(&me(), &puzzle, false)).unwrap();
    assert!(after.mean < before.mean && solver(&library).returning(20_000 * DAY_MS).is_empty());
    for (day, is_solved) in [(20_001, false), (20_002, true)] {
        device.wait_days(1);
        assert_eq!(solver(&library).returning(day * DAY_MS), std::slice::from_ref(&puzzle));
        assert_eq!(block_on(library.record_puzzle(&me(), &puzzle, is_solved)).unwrap(), [after; 2]);
    }
    assert!(solver(&library).returning(u64::MAX).is_empty());
}

#[test]
fn records_and_endings_go_through_a_backup() {
    let (phone, laptop) = (library(), library());
    let lucena = Ending::Lesson(whiteout_game::endgames::Lesson::find("lucena").unwrap());
    block_on(phone.record_ending(&me(), &lucena, true)).unwrap();
    for (library, timed, streak) in [(&phone, 12, 3), (&laptop, 9, 7)] {
        block_on(library.record_run(&me(), Run::Timed, timed)).unwrap();
        block_on(library.record_run(&me(), Run::Streak, streak)).unwrap();
    }
    carry(&phone, &laptop);
    assert_eq!([Run::Timed, Run::Streak].map(|run| solver(&laptop).best(run)), [12, 7]);
    assert!(block_on(laptop.catalog()).unwrap().has_passed(&me(), &lucena));
}

/// A player of 1500 who is far weaker at pins, and is mated in each game as Black.
struct Pupil {
    library: Library,
    puzzles: Vec<Listed>,
    random: Random,
}

impl Pupil {
    fn plan(&self, minutes: usize, dawn: u64) -> Vec<Step> {
        let catalog = block_on(self.library.catalog()).unwrap();
        catalog.plan(&catalog.profile(&me()), minutes, dawn)
    }

    fn work(&mut self, work: &Work, dawn: u64) {
        let (library, catalog) = (&self.library, block_on(self.library.catalog()).unwrap());
        let (profile, solver, dusk) = (catalog.profile(&me()), catalog.solver(&me()), dawn + DAY_MS - 1);
        let puzzle = match work {
            Work::Returning => solver.returning(dawn).remove(0),
            Work::Puzzles(theme) => {
                let fitting =
                    self.puzzles.iter().filter(|listed| theme.is_none_or(|theme| listed.has(theme)));
                let rating = theme.map_or(solver.rating(), |theme| solver.theme_ratings()[&theme].0);
                solver.choose(fitting, rating.value(), &mut self.random).unwrap()
            }
            Work::Cards => {
                let card = catalog.deck(&profile, None, dusk).round.remove(0);
                return drop(block_on(library.record_attempt(&me(), &card.game, card.mistake.ply, true)));
            }
            Work::Defence => {
                return drop(block_on(library.record_defence(
                    &me(),
                    &catalog.defences(&profile, dusk)[0].0,
                    true,
                )));
            }
            Work::Ending(ending) => return drop(block_on(library.record_ending(&me(), ending, true))),
            Work::Repertoire(side) => {
                let questions = catalog.repertoire(&me(), *side).unwrap().questions(&Position::default());
                let position =
                    questions.iter().min_by_key(|position| catalog.standing(&me(), position, dusk)).unwrap();
                return drop(block_on(library.record_drill(&me(), position, true)));
            }
        };
        let strength = if puzzle.themes.contains(&PIN) { 900.0 } else { 1500.0 };
        let is_solved = *work == Work::Returning || solves(strength, &puzzle, &mut self.random);
        block_on(library.record_puzzle(&me(), &puzzle, is_solved)).unwrap();
    }
}

#[test]
fn a_month_of_sessions_follows_the_player_and_the_charts_follow_the_games() {
    let device = Device::default();
    let mut pupil = Pupil {
        library: device.tab(),
        puzzles: shipped().into_iter().step_by(7).collect(),
        random: Random::new(2),
    };
    block_on(pupil.library.link_account(&me(), &lichess("ann"))).unwrap();
    let repertoire = game("1. e4 e5 (1... c5 2. c3) 2. Nf3 Nc6 3. Bc4 *");
    let edit = |tree: &mut whiteout_game::tree::Game| *tree = repertoire.clone();
    block_on(pupil.library.edit_analysis(&me(), &StudyId::repertoire(Color::White), &repertoire, edit))
        .unwrap();

    let mut month = Vec::new();
    for day in 0..30 {
        let [white, black] = if day < 20 { ["bob", "ann"] } else { ["ann", "bob"] };
        review(
            &pupil.library,
            &add(&pupil.library, &me(), &lichess_game(day, white, black)).0,
            Effort::Quick,
        );
        let dawn = (20_000 + day as u64) * DAY_MS;
        for minutes in [5, 10, 20, 30] {
            let seconds: usize = pupil.plan(minutes, dawn).iter().map(Step::seconds).sum();
            assert!(seconds.abs_diff(60 * minutes) <= 60, "{seconds} s for {minutes} minutes");
        }
        let steps = pupil.plan(20, dawn);
        assert!(steps.iter().all(|step| step.done == 0 && step.count > 0));
        for step in &steps {
            (0..step.count).for_each(|_| pupil.work(&step.work, dawn));
        }
        let finished: Vec<_> = steps.iter().map(|step| Step { done: step.count, ..step.clone() }).collect();
        assert_eq!(pupil.plan(20, dawn), finished, "day {day}");
        month.push(steps);
        device.wait_days(1);
    }

    let days_with =
        |fits: &dyn Fn(&Step) -> bool| month.iter().filter(|steps| steps.iter().any(fits)).count();
    assert_eq!(days_with(&|step| matches!(step.work, Work::Ending(_))), 30);
    let lessons: BTreeSet<_> = month
        .concat()
        .iter()
        .filter_map(|step| if let Work::Ending(ending) = &step.work { Some(ending.key()) } else { None })
        .collect();
    assert!((10..30).contains(&lessons.len()), "the course goes on, and lessons come back: {lessons:?}");
    assert!(
        days_with(&|step| step.work == Work::Cards) >= 20
            && days_with(&|step| step.work == Work::Returning) >= 20
    );
    assert!((2..6).contains(&days_with(&|step| step.work == Work::Repertoire(Color::White))));
    assert!(
        days_with(
            &|step| step.work == Work::Puzzles(Some(Theme::MateIn(2))) && matches!(step.why, Why::Errors(_))
        ) >= 8
    );
    assert!(
        days_with(&|step| step.work == Work::Puzzles(Some(PIN)) && matches!(step.why, Why::Weak(_))) >= 4
    );
    assert_eq!(solver(&pupil.library).ranked_themes()[0].0, PIN);

    let rows = rows(&pupil.library, &me());
    let blunders = Measure::Blunders.over_time(&rows);
    assert_eq!(
        blunders.iter().map(|figure| (figure.value, figure.places.len())).collect::<Vec<_>>(),
        [[(1.0, 5); 4].as_slice(), &[(0.0, 0); 2]].concat()
    );
    assert!(
        blunders[0].places.iter().all(|place| place.ply == Some(6))
            && blunders[0].dates[0].starts_with("2000")
    );
    let result = |measure: Measure| measure.of(&rows).map(|figure| (figure.value, figure.games));
    assert_eq!([Measure::Converted, Measure::Saved].map(result), [Some((100.0, 10)), Some((0.0, 20))]);
    assert!(Measure::Accuracy.over_time(&rows[..9]).is_empty());
    assert_eq!(
        solver(&pupil.library).over_time().last().unwrap().rating,
        solver(&pupil.library).rating().value()
    );
}
