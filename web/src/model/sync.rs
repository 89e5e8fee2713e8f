//! A sync's report in words.

use super::text::count;
use whiteout_library::sync::{AccountReport, Report, Skip};

/// The site, with the name if the report has several accounts there.
pub fn origin(report: &Report, of: &AccountReport) -> String {
    let site = of.account.site;
    match report.accounts.iter().filter(|other| other.account.site == site).count() {
        1 => site.to_string(),
        _ => format!("{site} ({})", of.account.name),
    }
}

/// What has been added, and what is being fetched. An account that gave nothing but a problem is left out.
pub fn headline(report: &Report) -> String {
    let sentence = |(index, account): (usize, &AccountReport)| {
        let (games, origin) = (count(account.added, "new game"), origin(report, account));
        match report.current {
            Some(current) if current == index => Some(format!("Fetching from {origin}… {games} so far.")),
            Some(current) if current < index && account.added == 0 => None,
            _ if account.added == 0 && account.problem.is_some() => None,
            _ if account.added == 0 => Some(format!("No new games from {origin}.")),
            _ => Some(format!("{games} from {origin}.")),
        }
    };
    report.accounts.iter().enumerate().filter_map(sentence).collect::<Vec<_>>().join(" ")
}

/// A line for each reason why games were skipped, and one for those that were added but do not count.
pub fn remarks(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    for account in &report.accounts {
        let games = |number| format!("{} from {}", count(number, "game"), origin(report, account));
        let skips = account.skipped.iter();
        lines.extend(skips.map(|(skip, &number)| format!("{} skipped: {}.", games(number), reason(skip))));
        if account.practice > 0 {
            lines
                .push(format!("{} left out of your insights: against a coach bot.", games(account.practice)));
        }
    }
    lines
}

fn reason(skip: &Skip) -> String {
    match skip {
        Skip::Running => "still being played, so left for a later sync".into(),
        Skip::Variant(name) => format!("the variant {name} is not supported"),
        Skip::NoMoves => "no move was played".into(),
        Skip::Unreadable => "sent in a form that cannot be read".into(),
        Skip::Deleted => "deleted from your library".into(),
        Skip::Known => "in your library already".into(),
    }
}

/// What went wrong, and what happens next.
pub fn problems(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    for account in &report.accounts {
        lines.extend(account.problem.iter().map(ToString::to_string));
        let months = match &account.missed_months[..] {
            [] => continue,
            few @ ([_] | [_, _] | [_, _, _]) => {
                few.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
            }
            many => count(many.len(), "month"),
        };
        let origin = origin(report, account);
        lines
            .push(format!("{origin} did not send the games of {months}. The next sync asks for them again."));
    }
    lines
}
