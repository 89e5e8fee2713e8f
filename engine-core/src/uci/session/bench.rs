//! `bench`: a fixed search whose node count is the engine's signature.

use super::extras::print;
use super::inbox::{Listener, Work};
use super::{Port, Session, note};
use crate::board::{GameLine, Position};
use crate::eval::nnue::Kernel;
use crate::host::{Host, Signal};
use crate::search::{Engine, Limits};
use crate::uci::excerpt;

const DEPTH: u32 = 13;
const HASH_MEGABYTES: usize = 16;
/// Taken at even intervals from games that the engine played against itself.
const POSITIONS: &str = include_str!("bench.epd");

impl Session {
    /// The arguments are a depth and a kernel's name, both optional.
    pub(super) fn bench(&mut self, arguments: &[&str], port: &dyn Port) -> Result<(), String> {
        let (mut depth, mut kernel) = (DEPTH, Kernel::best());
        for argument in arguments {
            match (
                argument.parse(),
                Kernel::available().into_iter().find(|kernel| kernel.name() == *argument),
            ) {
                (Ok(number), _) => depth = number,
                (_, Some(named)) => kernel = named,
                _ => {
                    let names: Vec<&str> = Kernel::available().into_iter().map(Kernel::name).collect();
                    return Err(format!(
                        "bench takes a depth and one of {}, not '{}'",
                        names.join(", "),
                        excerpt(argument)
                    ));
                }
            }
        }
        let network = self.engine.network(&mut |warning| note(port, warning.to_string()));
        let mut engine = Engine::new(network, HASH_MEGABYTES).map_err(|error| error.to_string())?;
        engine.set_kernel(kernel);

        let positions = Position::from_epd_lines(POSITIONS).map_err(|(_, error)| error.to_string())?;
        let listener = Listener::new(port, &mut self.inbox, Work::Batch, false);
        let (mut nodes, start_ms) = (0, port.now_ms());
        for position in positions {
            let analysis =
                engine.search(&GameLine::new(position), &Limits::depth(depth), &listener, &mut |_| ());
            if listener.poll() == Signal::Stop {
                return Err("bench was stopped".into());
            }
            print(port, format!("{:>9}  {}", analysis.nodes, position.fen()));
            nodes += analysis.nodes;
        }
        print(port, format!("depth {depth}, {} kernel", kernel.name()));
        print(port, format!("{nodes} nodes {} nps", nodes * 1000 / (port.now_ms() - start_ms).max(1)));
        Ok(())
    }
}
