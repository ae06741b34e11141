//! The same position lost or drawn more than once.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::{EVEN, FALSE_ALARMS, Kind, Pattern, Sample, binomial_tail, cost};
use crate::record::fate::Outcome;
use crate::stats::mean;

/// Imagined turns of one more game, which keep a folder of short games from making any death likely.
const USUAL_LIFE: usize = 100;

/// The positions at which a game ended or was thrown away, where most of the games that came there did
/// the same. Openings recur by themselves, so that must be more often than on any other turn.
pub(super) fn repeated(games: &[&Sample]) -> Vec<Pattern> {
    let mut failures = BTreeMap::<u64, Vec<(usize, u32)>>::new();
    for (at, game) in games.iter().enumerate() {
        for (position, turn) in failed_at(game) {
            failures.entry(position).or_default().push((at, turn));
        }
    }
    let mut seen = Vec::from_iter(games.iter().flat_map(|it| it.traits.positions.iter().copied()));
    seen.sort_unstable();
    let visits = |position: u64| {
        seen.partition_point(|&it| it <= position) - seen.partition_point(|&it| it < position)
    };
    let per_turn = (games.iter().filter(|it| it.story.is_some()).count() + 1) as f64
        / (seen.len() + USUAL_LIFE) as f64;
    // Each game is another try for chance.
    let is_beyond_chance = |count, visits| {
        binomial_tail(count, visits, per_turn) * (games.len() as f64) < FALSE_ALARMS
    };
    let mut failures = Vec::from_iter(failures.into_iter().filter(|(_, failed)| failed.len() > 1));
    failures.sort_by_key(|(_, failed)| Reverse((failed.len(), failed[0].1)));
    let (mut named, mut patterns) = (HashSet::new(), Vec::new());
    for (position, failed) in failures {
        let (count, turn, visits) = (failed.len(), failed[0].1, visits(position));
        let is_new = failed.iter().filter(|(at, _)| !named.contains(at)).count() * 2 > count;
        if is_new && count * 2 > visits && is_beyond_chance(count, visits) {
            let own = HashSet::<_>::from_iter(failed.iter().map(|&(at, _)| at));
            let rest = games.iter().enumerate().filter(|(at, _)| !own.contains(at));
            let usual = mean(rest.map(|(_, it)| it.outlasted)).map_or(EVEN, |it| it.max(EVEN));
            patterns.push(pattern(
                &Vec::from_iter(failed.iter().map(|&(at, _)| games[at])),
                turn,
                usual,
            ));
            named.extend(own);
        }
    }
    patterns
}

fn position(game: &Sample, turn: u32) -> Option<u64> {
    game.traits.positions.get(turn.checked_sub(game.traits.first_turn)? as usize).copied()
}

/// The positions of its last turn, its last chance and its costliest move, each with its turn.
fn failed_at(game: &Sample) -> BTreeMap<u64, u32> {
    let turns = game.story.iter().flat_map(|it| {
        [
            it.turn.checked_sub(1),
            it.rescue.as_ref().map(|it| it.mistake.turn),
            it.costliest.as_ref().map(|it| it.turn),
        ]
    });
    turns.flatten().filter_map(|turn| Some((position(game, turn)?, turn))).collect()
}

fn pattern(games: &[&Sample], turn: u32, usual: f64) -> Pattern {
    let (count, example) = (games.len(), games[0]);
    let verb = match games.iter().filter(|it| it.synopsis.outcome == Outcome::Drawn).count() {
        0 => "lost",
        drawn if drawn == count => "drew",
        _ => "lost or drew",
    };
    let story = example.story.map_or("", |it| &it.summary);
    let summary =
        format!("It {verb} {count} games from the same position, on turn {turn}. {story}");
    Pattern::new(
        Kind::Position,
        count,
        cost(games, usual),
        summary,
        example,
        example.key_turn().min(Some(turn)),
    )
}
