//! The UCI options.

use super::{Port, Session, note};
use crate::book::BookError;
use crate::eval::nnue::Network;
use crate::facade::{self, Method, Repertoire};
use crate::level::{Level, style::RATINGS};
use crate::search::Probing;
use crate::uci::{Message, excerpt};
use std::sync::Arc;

const BUILT_IN: &str = "<built-in>";
const EMPTY: &str = "<empty>";

/// The values of the Search option.
const METHODS: [(&str, Method); 2] = [("AlphaBeta", Method::AlphaBeta), ("MCTS", Method::Tree)];

pub(super) struct Options {
    pub method: Method,
    threads: usize,
    pub hash: usize,
    pub multi_pv: usize,
    pub move_overhead: usize,
    pub minimum_time: usize,
    skill_level: usize,
    limit_strength: bool,
    elo: usize,
    analyse_mode: bool,
    own_book: bool,
    book_variety: bool,
    book_info_depth: usize,
    probe_depth: usize,
    probe_limit: usize,
    /// Declared so that hosts send `go ponder`; the search is the same either way.
    ponder: bool,
    use_nnue: bool,
    pub chess960: bool,
    pub show_wdl: bool,
}

impl Default for Options {
    fn default() -> Self {
        let engine = facade::Options::default();
        Self {
            method: engine.method,
            threads: engine.threads,
            hash: engine.hash_megabytes,
            multi_pv: 1,
            move_overhead: 10,
            minimum_time: 0,
            skill_level: Level::FULL_STRENGTH.number(),
            limit_strength: false,
            elo: 1500,
            analyse_mode: false,
            own_book: engine.own_book,
            book_variety: engine.book_variety,
            book_info_depth: engine.book_depth as usize,
            probe_depth: 1,
            probe_limit: 7,
            ponder: false,
            use_nnue: engine.nnue,
            chess960: false,
            show_wdl: false,
        }
    }
}

impl Options {
    pub fn for_engine(&self) -> facade::Options {
        facade::Options {
            method: self.method,
            threads: self.threads,
            hash_megabytes: self.hash,
            rating: self.rating(),
            nnue: self.use_nnue,
            own_book: self.own_book && !self.analyse_mode,
            book_variety: self.book_variety,
            book_depth: self.book_info_depth as u32,
        }
    }

    /// The rating to play at, or `None` for full strength.
    fn rating(&self) -> Option<u32> {
        if self.limit_strength { Some(self.elo as u32) } else { Level::new(self.skill_level)?.rating() }
    }
}

/// Loads what a path names, or goes back to the default without one.
type Loader = fn(&mut Session, Option<&str>, &dyn Port) -> Result<(), String>;

enum Kind {
    Spin(fn(&mut Options) -> &mut usize, usize, usize),
    Check(fn(&mut Options) -> &mut bool),
    Path(&'static str, Loader),
    Method,
    Button,
}

const OPTIONS: &[(&str, Kind)] = &[
    ("Threads", Kind::Spin(|options| &mut options.threads, 1, 256)),
    ("Hash", Kind::Spin(|options| &mut options.hash, 1, 16_384)),
    ("Clear Hash", Kind::Button),
    ("MultiPV", Kind::Spin(|options| &mut options.multi_pv, 1, 256)),
    ("Ponder", Kind::Check(|options| &mut options.ponder)),
    ("Move Overhead", Kind::Spin(|options| &mut options.move_overhead, 0, 5000)),
    ("Minimum Thinking Time", Kind::Spin(|options| &mut options.minimum_time, 0, 5000)),
    ("Search", Kind::Method),
    ("Skill Level", Kind::Spin(|options| &mut options.skill_level, 1, Level::FULL_STRENGTH.number())),
    ("UCI_LimitStrength", Kind::Check(|options| &mut options.limit_strength)),
    ("UCI_Elo", Kind::Spin(|options| &mut options.elo, *RATINGS.start() as usize, *RATINGS.end() as usize)),
    ("OwnBook", Kind::Check(|options| &mut options.own_book)),
    ("BookFile", Kind::Path(BUILT_IN, Session::load_book_file)),
    ("BookVariety", Kind::Check(|options| &mut options.book_variety)),
    ("BookInfoDepth", Kind::Spin(|options| &mut options.book_info_depth, 0, 30)),
    ("SyzygyPath", Kind::Path(EMPTY, Session::load_tablebases)),
    ("SyzygyProbeDepth", Kind::Spin(|options| &mut options.probe_depth, 1, 100)),
    ("SyzygyProbeLimit", Kind::Spin(|options| &mut options.probe_limit, 0, 7)),
    ("UseNNUE", Kind::Check(|options| &mut options.use_nnue)),
    ("EvalFile", Kind::Path(BUILT_IN, Session::load_net)),
    ("UCI_AnalyseMode", Kind::Check(|options| &mut options.analyse_mode)),
    ("UCI_Chess960", Kind::Check(|options| &mut options.chess960)),
    ("UCI_ShowWDL", Kind::Check(|options| &mut options.show_wdl)),
];

pub(super) fn declarations(method: Method) -> impl Iterator<Item = Message> {
    let declared = OPTIONS.iter().map(move |(name, kind)| {
        let defaults = &mut Options::default();
        let declaration = match kind {
            Kind::Spin(field, min, max) => format!("spin default {} min {min} max {max}", field(defaults)),
            Kind::Check(field) => format!("check default {}", field(defaults)),
            Kind::Path(default, _) => format!("string default {default}"),
            Kind::Method => format!(
                "combo default {} var {} var {}",
                METHODS[method as usize].0, METHODS[0].0, METHODS[1].0
            ),
            Kind::Button => "button".into(),
        };
        (*name, declaration)
    });
    #[cfg(feature = "tune")]
    let declared = declared.chain(crate::search::PARAMETERS.iter().map(|parameter| {
        (
            parameter.name,
            format!("spin default {} min {} max {}", parameter.default, parameter.min, parameter.max),
        )
    }));
    declared.map(|(name, declaration)| Message::Option { name: name.into(), declaration })
}

fn read_number<T: std::str::FromStr + PartialOrd + std::fmt::Display>(
    name: &str,
    text: &str,
    min: T,
    max: T,
) -> Result<T, String> {
    let number = text.parse().ok().filter(|number| *number >= min && *number <= max);
    number.ok_or_else(|| {
        format!("{name} takes a whole number from {min} to {max}, not '{}'; it is unchanged", excerpt(text))
    })
}

fn usable_threads(threads: usize, port: &dyn Port) -> usize {
    if threads > port.max_threads() {
        note(port, format!("Threads: this build has {} to search with, not {threads}", port.max_threads()));
    }
    threads.min(port.max_threads())
}

impl Session {
    /// Sets an option, or leaves everything as it was and says why.
    pub(super) fn set_option(
        &mut self,
        name: &str,
        value: Option<&str>,
        port: &dyn Port,
    ) -> Result<(), String> {
        let text = value.unwrap_or_default();
        #[cfg(feature = "tune")]
        if let Some(parameter) =
            crate::search::PARAMETERS.iter().find(|parameter| parameter.name.eq_ignore_ascii_case(name))
        {
            parameter.value.store(
                read_number(name, text, parameter.min, parameter.max)?,
                std::sync::atomic::Ordering::Relaxed,
            );
            return Ok(());
        }
        let known = OPTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let (name, kind) = known.ok_or_else(|| format!("there is no option '{}'", excerpt(name)))?;
        match *kind {
            Kind::Spin(field, min, max) => {
                let mut number = read_number(name, text, min, max)?;
                match *name {
                    "Hash" => self.resize_hash(number, port)?,
                    "Threads" => number = usable_threads(number, port),
                    _ => {}
                }
                *field(&mut self.options) = number;
                if name.starts_with("Syzygy") {
                    self.apply_probing();
                }
            }
            Kind::Check(field) => {
                let refusal =
                    |_| format!("{name} takes true or false, not '{}'; it is unchanged", excerpt(text));
                *field(&mut self.options) = text.to_ascii_lowercase().parse().map_err(refusal)?;
            }
            Kind::Path(_, load) => {
                let path = text.trim_matches('"');
                load(self, Some(path).filter(|path| !["", BUILT_IN, EMPTY].contains(path)), port).map_err(
                    |reason| format!("{name} '{}' cannot be used: {reason}; it is unchanged", excerpt(path)),
                )?;
            }
            Kind::Method => {
                let method = METHODS.iter().find(|(known, _)| known.eq_ignore_ascii_case(text));
                let refusal =
                    || format!("{name} takes AlphaBeta or MCTS, not '{}'; it is unchanged", excerpt(text));
                self.options.method = method.ok_or_else(refusal)?.1;
            }
            Kind::Button => self.engine.clear(),
        }
        Ok(())
    }

    fn resize_hash(&mut self, megabytes: usize, port: &dyn Port) -> Result<(), String> {
        let hash = self.options.hash;
        let refusal = |reason| format!("Hash: {reason}; it stays at {hash} MB");
        match port.available_megabytes() {
            Some(free) if megabytes > free && megabytes != self.options.hash => {
                Err(refusal(format!("{megabytes} MB is more than the {free} MB that are free")))
            }
            _ => self.engine.set_hash(megabytes).map_err(|error| refusal(error.to_string())),
        }
    }

    fn load_net(&mut self, path: Option<&str>, port: &dyn Port) -> Result<(), String> {
        let read = |path| Network::from_bytes(&port.read_file(path)?).map_err(|error| error.to_string());
        self.engine.set_network(path.map(read).transpose()?.map(Arc::new));
        Ok(())
    }

    fn load_book_file(&mut self, path: Option<&str>, port: &dyn Port) -> Result<(), String> {
        let refusal = |error| match error {
            BookError::NotABook => "it is neither a Polyglot book nor one of ours".into(),
            error => error.to_string(),
        };
        let read = |path| Repertoire::from_bytes(port.read_file(path)?).map_err(refusal);
        self.engine.set_repertoire(path.map(read).transpose()?);
        Ok(())
    }

    fn load_tablebases(&mut self, paths: Option<&str>, port: &dyn Port) -> Result<(), String> {
        let open = |paths| port.open_tablebases(paths, &|text| note(port, format!("Syzygy: {text}")));
        self.tablebases = paths.map(open).transpose()?;
        self.apply_probing();
        Ok(())
    }

    fn apply_probing(&mut self) {
        let probing =
            |tables| Probing::new(tables, self.options.probe_limit, self.options.probe_depth as u32);
        self.engine.set_probing(self.tablebases.clone().map(probing).unwrap_or_default());
    }
}
