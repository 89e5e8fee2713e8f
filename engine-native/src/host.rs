//! The system's clock and threads.

use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::{cell::Cell, num::NonZero, thread, time::Instant};
use whiteout_core::{Host, Job};

/// Far more than the deepest search needs, even unoptimised.
pub const STACK_BYTES: usize = 8 << 20;

pub struct NativeHost {
    started: Instant,
    /// Threads beyond the cores would only keep the main one from its clock.
    max_helpers: usize,
    /// Kept from one search to the next.
    pool: Cell<Option<ThreadPool>>,
}

impl Default for NativeHost {
    fn default() -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        Self { started: Instant::now(), max_helpers: cores - 1, pool: Cell::new(None) }
    }
}

impl NativeHost {
    fn take_pool(&self, threads: usize) -> Option<ThreadPool> {
        self.pool.take().filter(|pool| pool.current_num_threads() == threads).or_else(|| {
            let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
            pool.inspect_err(|error| eprintln!("searching on one thread: {error}")).ok()
        })
    }
}

impl Host for NativeHost {
    fn now_ms(&self) -> u64 {
        self.started.elapsed().as_millis() as u64
    }

    fn run_with_helpers(&self, main: &mut dyn FnMut(), mut helpers: Vec<Job<'_>>) {
        helpers.truncate(self.max_helpers);
        let Some(pool) = NonZero::new(helpers.len()).and_then(|threads| self.take_pool(threads.get())) else {
            return main();
        };
        pool.in_place_scope(|scope| {
            for helper in helpers {
                scope.spawn(|_| helper());
            }
            main();
        });
        self.pool.set(Some(pool));
    }
}

/// A seed that differs from run to run.
pub fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Mutex;

    #[test]
    fn helpers_are_limited_to_the_cores_and_keep_their_threads() {
        let (host, seen) = (NativeHost { max_helpers: 1, ..NativeHost::default() }, Mutex::new(Vec::new()));
        let note = || seen.lock().unwrap().push(thread::current().id());
        for _ in 0..2 {
            host.run_with_helpers(&mut || (), (0..63).map(|_| Box::new(note) as Job).collect());
        }
        let seen = seen.into_inner().unwrap();
        assert_eq!(seen, [seen[0]; 2]);
        assert_ne!(seen[0], thread::current().id());
    }
}
