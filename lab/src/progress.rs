//! Progress bars and counts on the command line.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on standard error, hidden if that is not a terminal.
pub fn bar(done: u64, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {human_pos}/{human_len} {eta} left {msg}");
    let bar = ProgressBar::new(total)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_position(done);
    bar.reset_eta();
    bar
}

/// Prints a line above the bar, or alone if the bar is hidden.
pub fn note(bar: &ProgressBar, line: &str) {
    bar.suspend(|| eprintln!("{line}"));
}

/// Reads a positive count such as `5000`, `20k`, `1.5M` or `2G`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let (digits, unit) = [("k", 1e3), ("M", 1e6), ("G", 1e9)]
        .into_iter()
        .find_map(|(suffix, unit)| Some((text.strip_suffix(suffix)?, unit)))
        .unwrap_or((text, 1.0));
    match digits.parse::<f64>().map(|number| (number * unit).round()) {
        Ok(count) if (1.0..1e15).contains(&count) => Ok(count as u64),
        _ => Err("expected a positive count such as 5000, 20k, 1.5M or 2G".into()),
    }
}

/// Reads a number from 0 to 1.
pub fn parse_share(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| "expected a number from 0 to 1".into())
}

/// Threads for parallel work: all cores unless the user says otherwise.
pub fn thread_pool(threads: Option<usize>) -> anyhow::Result<rayon::ThreadPool> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(8 << 20).build()?)
}
