//! What a profile's games and training show: the insights, and the report for paper.

mod charts;
mod figures;
mod insights;
mod report;
mod selection;
mod sparkline;

pub use insights::InsightsScreen;
pub use report::ReportScreen;
pub use selection::Selection;
pub use sparkline::sparkline;
