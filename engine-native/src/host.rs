//! The system's clock and threads.

use std::{thread, time::Instant};
use whiteout_core::{Host, Job};

/// Far more than the deepest search needs, even unoptimised.
pub const STACK_BYTES: usize = 8 << 20;

pub struct NativeHost {
    started: Instant,
}

impl Default for NativeHost {
    fn default() -> Self {
        Self { started: Instant::now() }
    }
}

impl Host for NativeHost {
    fn now_ms(&self) -> u64 {
        self.started.elapsed().as_millis() as u64
    }

    fn run_with_helpers(&self, main: &mut dyn FnMut(), helpers: Vec<Job<'_>>) {
        thread::scope(|scope| {
            for helper in helpers {
                if let Err(error) = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, helper)
                {
                    eprintln!("searching with fewer threads: {error}");
                    break;
                }
            }
            main();
        });
    }
}

/// A seed that differs from run to run.
pub fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0)
}
