//! A side whose every move failed. Its games say nothing of its strength, nor of its rivals'.

use super::SideName;
use super::result::GameResult;
use crate::record::printable;

#[derive(Clone, Debug, thiserror::Error)]
#[error("every move of {name} failed, so it has no rating. {cause}")]
pub(crate) struct Breakdown {
    name: SideName,
    cause: String,
}

impl Breakdown {
    pub(super) fn of(side: usize, name: &SideName, results: &[&GameResult]) -> Option<Self> {
        let (mut asked, mut failed) = (0, 0);
        for game in results.iter().filter(|game| !game.forfeits.contains(&side)) {
            let Some(at) = game.index_of(side) else { continue };
            asked += u64::from(game.asked[at]);
            failed += u64::from(game.late[at]) + u64::from(game.errors[at]);
        }
        let cause = match first_error(side, results) {
            Some(error) => format!("The first error: {error}"),
            None => "All were late; --timeout gives it longer".into(),
        };
        (asked > 0 && failed == asked).then(|| Self { name: name.clone(), cause })
    }
}

/// Safe to print.
pub(super) fn first_error(side: usize, results: &[&GameResult]) -> Option<String> {
    results.iter().find_map(|it| it.first_error[it.index_of(side)?].as_deref()).map(printable)
}
