//! Quotas in words and in JSON.

use piece_cover::{Quota, Quotas, Square, Subject};
use puzzle_board::Setup;
use serde_json::{Value, json};

use super::words::piece_on;
use crate::words::counted;

/// `2`, `at least 2`, `at most 1` or `1 to 3`
fn range(quota: Quota) -> String {
    match (quota.least(), quota.most()) {
        (0, usize::MAX) => "any number".into(),
        (least, usize::MAX) => format!("at least {least}"),
        (least, most) if least == most => least.to_string(),
        (0, most) => format!("at most {most}"),
        (least, most) => format!("{least} to {most}"),
    }
}

/// `once` or `at least 2 times`
pub(super) fn times(quota: Quota) -> String {
    match (quota.least(), quota.most()) {
        (0, usize::MAX) => "any number of times".into(),
        (0, 1) => "at most once".into(),
        (1, 1) => "exactly once".into(),
        (1, usize::MAX) => "at least once".into(),
        _ => format!("{} times", range(quota)),
    }
}

/// Each quota in a few words, such as `2 per rank`.
pub(super) fn terms(quotas: &Quotas) -> impl Iterator<Item = String> {
    let per_region =
        (quotas.regions.as_ref()).map(|_| quotas.per_region.unwrap_or(Quota::exactly(1)));
    let terms = [
        quotas.per_rank.map(|it| format!("{} per rank", range(it))),
        quotas.per_file.map(|it| format!("{} per file", range(it))),
        per_region.map(|it| format!("{} per region", range(it))),
        quotas.times.map(times),
        quotas
            .attacks
            .map(|it| format!("each attacks {}", range(it))),
    ];
    terms.into_iter().flatten()
}

/// A quota that is not met, as a sentence and as JSON.
pub(super) fn unmet(
    setup: &Setup,
    subject: Subject,
    count: usize,
    quota: Quota,
) -> Option<(String, Value)> {
    let (rule, key, name) = match subject {
        Subject::Rank(rank) => ("--per-rank", "rank", (rank + 1).to_string()),
        Subject::File(file) => (
            "--per-file",
            "file",
            Square::new(0, file)?.to_string().replace('1', ""),
        ),
        Subject::Region(nth) => (
            "--per-region",
            "region",
            setup.quotas.regions.as_ref()?.label(nth),
        ),
        Subject::Times(square) => ("--times", "square", square.to_string()),
        Subject::Attacks(square) => ("--attacks", "square", square.to_string()),
        _ => return None,
    };
    let (pieces, wanted) = (counted(count, "piece"), range(quota));
    let sentence = match subject {
        Subject::Times(_) => {
            format!("The square {name} is controlled by {pieces}, and its quota is {wanted}.")
        }
        Subject::Attacks(square) => {
            format!(
                "The {} attacks {pieces}, and its quota is {wanted}.",
                piece_on(&setup.position, square)
            )
        }
        // A pasted grid had other marks than the letters, so one of its squares tells which is meant.
        Subject::Region(nth) => {
            let square = setup.quotas.regions.as_ref()?.squares(nth).next()?;
            format!("Region {name}, with {square}, holds {pieces}, and its quota is {wanted}.")
        }
        Subject::Rank(_) => format!("Rank {name} holds {pieces}, and its quota is {wanted}."),
        _ => format!("File {name} holds {pieces}, and its quota is {wanted}."),
    };
    Some((
        sentence,
        json!({"rule": rule, key: name, "count": count, "quota": quota.to_string()}),
    ))
}
