//! The typed interface to the whole engine.

use whiteout_core::facade::{Decision, Method, Options, Update, Warning, Whiteout};
use whiteout_core::{Analysis, Engine, GameLine, Limits, Policy, Untimed};

fn engine(change: impl FnOnce(&mut Options)) -> Whiteout {
    let mut engine = Whiteout::new(&[], 1).unwrap().with_policy(whiteout_nets::POLICY);
    let mut options = Options::default();
    (options.nnue, options.hash_megabytes) = (false, 1);
    change(&mut options);
    engine.configure(options);
    engine
}

fn search(engine: &mut Whiteout, limits: &Limits) -> (Decision, Vec<Analysis>, Vec<Warning>) {
    let (mut analyses, mut warnings) = (Vec::new(), Vec::new());
    let decision = engine.search(&GameLine::default(), limits, &Untimed, &mut |update| match update {
        Update::Analysis(analysis) => analyses.push(analysis.clone()),
        Update::Warning(warning) => warnings.push(warning),
        _ => {}
    });
    (decision, analyses, warnings)
}

#[test]
fn at_full_strength_it_is_the_alpha_beta_search() {
    let limits = Limits::nodes(20_000);
    let direct = Engine::new(None, 1).unwrap().search(&GameLine::default(), &limits, &Untimed, &mut |_| ());
    assert_eq!(search(&mut engine(|_| ()), &limits).0, Decision::Searched(direct));
}

#[test]
fn every_method_gives_whole_sets_of_lines_and_ends_with_its_decision() {
    let mut limits = Limits::nodes(3000);
    limits.lines = 3;
    for (method, rating) in [(Method::AlphaBeta, None), (Method::Tree, None), (Method::Tree, Some(900))] {
        let mut engine = engine(|options| (options.method, options.rating) = (method, rating));
        let (decision, analyses, warnings) = search(&mut engine, &limits);
        assert!(analyses.iter().all(|analysis| analysis.lines.len() == 3), "{method:?} {rating:?}");
        assert_eq!(decision.moves(), analyses.last().unwrap().lines[0].moves);
        assert_eq!(warnings, []);
    }
}

#[test]
fn missing_parts_are_named_and_a_move_is_still_found() {
    let mut engine = Whiteout::new(&[], 1).unwrap();
    let mut options = Options::default();
    (options.method, options.rating, options.own_book) = (Method::Tree, Some(900), true);
    options.hash_megabytes = usize::MAX;
    engine.configure(options);
    let (decision, _, warnings) = search(&mut engine, &Limits::depth(2));
    assert!(decision.best_move().is_some());
    assert!(matches!(
        warnings[..],
        [Warning::Net(_), Warning::Tree(_), Warning::Hash(_), Warning::Book(_), Warning::Levels(_)]
    ));
    assert_eq!((engine.options().method, engine.options().hash_megabytes), (Method::AlphaBeta, 1));
}

#[test]
fn priors_cover_every_move_and_depend_on_the_rating() {
    let mut engine = engine(|_| ());
    let [weak, strong] = [600, 2400].map(|rating| engine.priors(&GameLine::default(), rating).unwrap());
    assert_eq!(weak.len(), 20);
    assert!(Policy::CERTAIN - weak.iter().map(|prior| prior.1).sum::<u32>() < 256);
    assert_ne!(weak, strong);
}
