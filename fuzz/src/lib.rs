//! What the fuzz targets share. fuzz/README.md says how to run them.

mod session;

pub use session::converse;

/// Makes a program of `$check`, a `fn(&[u8])` that panics on a fault. Built for fuzzing, libFuzzer
/// drives it. Built as usual, it checks the files that are named on its command line.
#[macro_export]
macro_rules! target {
    ($check:ident) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|data: &[u8]| $check(data));

        #[cfg(not(fuzzing))]
        fn main() -> std::io::Result<()> {
            std::env::args_os().skip(1).try_for_each(|path| std::fs::read(path).map(|data| $check(&data)))
        }
    };
}
