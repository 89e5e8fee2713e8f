//! The `whiteout` program.

mod cli;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: whiteout::memory::HugePages = whiteout::memory::HugePages;

fn main() -> ExitCode {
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
