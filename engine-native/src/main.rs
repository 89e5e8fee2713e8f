//! The `whiteout` program.

mod cli;
#[cfg(all(target_arch = "x86_64", target_feature = "avx2"))]
mod cpu;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: whiteout::memory::HugePages = whiteout::memory::HugePages;

fn main() -> ExitCode {
    #[cfg(all(target_arch = "x86_64", target_feature = "avx2"))]
    if !cpu::suits_this_build() {
        eprintln!("error: this build needs a CPU with AVX2 and BMI2; use whiteout-old-cpu instead");
        return ExitCode::FAILURE;
    }
    run()
}

/// Kept apart, so that none of its instructions can come before the check of the CPU.
#[inline(never)]
fn run() -> ExitCode {
    let Err(error) = cli::run() else { return ExitCode::SUCCESS };
    // Whoever closed the pipe, such as `head`, has all that they wanted.
    if error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
