//! The UCI options.

use super::{Port, Session};
use crate::eval::nnue::Network;
use crate::level::FULL_STRENGTH;
use crate::uci::{Message, excerpt};
use std::sync::Arc;

const BUILT_IN: &str = "<built-in>";

pub(super) struct Options {
    pub threads: usize,
    pub hash: usize,
    pub multi_pv: usize,
    pub move_overhead: usize,
    pub minimum_time: usize,
    pub skill_level: usize,
    /// Declared so that hosts send `go ponder`; the search is the same either way.
    pub ponder: bool,
    pub use_nnue: bool,
    pub chess960: bool,
    pub show_wdl: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            threads: 1,
            hash: 64,
            multi_pv: 1,
            move_overhead: 10,
            minimum_time: 0,
            skill_level: FULL_STRENGTH,
            ponder: false,
            use_nnue: true,
            chess960: false,
            show_wdl: false,
        }
    }
}

enum Kind {
    Spin(fn(&mut Options) -> &mut usize, usize, usize),
    Check(fn(&mut Options) -> &mut bool),
    Text(&'static str),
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
    ("Skill Level", Kind::Spin(|options| &mut options.skill_level, 1, FULL_STRENGTH)),
    ("UseNNUE", Kind::Check(|options| &mut options.use_nnue)),
    ("EvalFile", Kind::Text(BUILT_IN)),
    ("UCI_Chess960", Kind::Check(|options| &mut options.chess960)),
    ("UCI_ShowWDL", Kind::Check(|options| &mut options.show_wdl)),
];

pub(super) fn declarations() -> impl Iterator<Item = Message> {
    let declared = OPTIONS.iter().map(|(name, kind)| {
        let defaults = &mut Options::default();
        let declaration = match kind {
            Kind::Spin(field, min, max) => format!("spin default {} min {min} max {max}", field(defaults)),
            Kind::Check(field) => format!("check default {}", field(defaults)),
            Kind::Text(default) => format!("string default {default}"),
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
                let number = read_number(name, text, min, max)?;
                match *name {
                    "Hash" => self.resize_hash(number, port)?,
                    "Threads" => self.resize_pool(number, port),
                    _ => {}
                }
                *field(&mut self.options) = number;
            }
            Kind::Check(field) => {
                let refusal =
                    |_| format!("{name} takes true or false, not '{}'; it is unchanged", excerpt(text));
                let flag: bool = text.to_ascii_lowercase().parse().map_err(refusal)?;
                let changed = std::mem::replace(field(&mut self.options), flag) != flag;
                self.prepared &= !(changed && *name == "UseNNUE");
            }
            Kind::Text(_) => self.load_net(text, port)?,
            Kind::Button => self.engine.clear(),
        }
        Ok(())
    }

    fn resize_hash(&mut self, megabytes: usize, port: &dyn Port) -> Result<(), String> {
        let refusal = |reason| format!("Hash: {reason}; it stays at {} MB", self.options.hash);
        match port.available_megabytes() {
            Some(free) if megabytes > free && megabytes != self.options.hash => {
                Err(refusal(format!("{megabytes} MB is more than the {free} MB that are free")))
            }
            _ => self.engine.set_hash(megabytes).map_err(|error| refusal(error.to_string())),
        }
    }

    fn resize_pool(&mut self, threads: usize, port: &dyn Port) {
        if threads > port.max_threads() {
            super::note(
                port,
                format!("Threads: this build has {} to search with, not {threads}", port.max_threads()),
            );
        }
        self.engine.set_threads(threads.min(port.max_threads()));
    }

    fn load_net(&mut self, path: &str, port: &dyn Port) -> Result<(), String> {
        let path = path.trim_matches('"');
        self.network = if ["", BUILT_IN, "<empty>"].contains(&path) {
            None
        } else {
            let network = port
                .read_file(path)
                .and_then(|bytes| Network::from_bytes(&bytes).map_err(|error| error.to_string()));
            Some(Arc::new(network.map_err(|reason| {
                format!("EvalFile '{}' cannot be used: {reason}; the net is unchanged", excerpt(path))
            })?))
        };
        self.prepared = false;
        Ok(())
    }
}
