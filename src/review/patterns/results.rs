//! Results by the kind of start, by who took the first contested food, and by phase.

use std::collections::BTreeSet;

use super::{EVEN, FALSE_ALARMS, Kind, Pattern, Sample, binomial_tail, by_chance, cost, scores};
use crate::brain::percent;
use crate::record::fate::Outcome;
use crate::stats::mean;

/// Among equals too, the snake that takes the first contested food outlasts up to this much more.
const WORTH_OF_FOOD: f64 = 0.25;
/// The judge's rough figures may be off by this much, on average.
const JUDGES_BIAS: f64 = 0.05;

type Measure = fn(&Sample) -> f64;

const OUTLASTED: Measure = |game| game.outlasted;
const UNDRAWN: Measure = |game| f64::from(game.synopsis.outcome != Outcome::Drawn);

/// The means of both, if that of `some` is lower by more than `ordinary`, and more than the best of so
/// many `tries` would be by chance.
fn is_lower(
    some: &[&Sample],
    rest: &[&Sample],
    measure: Measure,
    ordinary: f64,
    tries: usize,
) -> Option<[f64; 2]> {
    let [low, high] = [some, rest].map(|games| scores(games.iter().map(|it| measure(it))));
    let chance = by_chance(
        high.mean() - low.mean() - ordinary,
        low.variance_of_mean() + high.variance_of_mean(),
    );
    let [some, rest] = [some, rest].map(|games| mean(games.iter().map(|it| measure(it))));
    Some([some?, rest?]).filter(|_| chance * (tries as f64) < FALSE_ALARMS)
}

fn worst<'a>(games: &[&'a Sample<'a>]) -> Option<&'a Sample<'a>> {
    games.iter().copied().min_by(|a, b| a.outlasted.total_cmp(&b.outlasted))
}

pub(super) fn by_start(games: &[&Sample]) -> Vec<Pattern> {
    let starts = BTreeSet::from_iter(games.iter().filter_map(|it| it.traits.start.as_ref()));
    let pattern = |&start: &&String| {
        let (some, rest): (Vec<&Sample>, Vec<_>) =
            games.iter().partition(|it| it.traits.start.as_ref() == Some(start));
        let (count, usual) = (some.len(), mean(rest.iter().map(|it| it.outlasted))?);
        if let Some([_, undrawn]) = is_lower(&some, &rest, UNDRAWN, 0.0, starts.len()) {
            let draws = Vec::from_iter(some.into_iter().filter(|it| UNDRAWN(it) == 0.0));
            let (drawn, others, first) = (draws.len(), percent(1.0 - undrawn), draws.first()?);
            let story = first.story.map_or("", |it| &it.summary);
            let summary = format!(
                "It drew {drawn} of the {count} games that it started from {start}, and {others} of the others. {story}"
            );
            return Some(Pattern::new(
                Kind::Draws,
                drawn,
                cost(&draws, usual),
                summary,
                first,
                first.key_turn(),
            ));
        }
        let ([here, elsewhere], worst) =
            (is_lower(&some, &rest, OUTLASTED, 0.0, starts.len())?.map(percent), worst(&some)?);
        let summary = format!(
            "In the {count} games that it started from {start}, it outlasted {here} of its rivals. In the others it outlasted {elsewhere}."
        );
        Some(Pattern::new(Kind::Start, count, cost(&some, usual), summary, worst, worst.key_turn()))
    };
    starts.iter().filter_map(pattern).collect()
}

/// It counts if the snake loses the race more often than its part, or if that costs more than usual.
pub(super) fn by_first_food(games: &[&Sample]) -> Option<Pattern> {
    let races = Vec::from_iter(games.iter().filter_map(|&it| Some((it, it.traits.first_food?))));
    let [missed, taken] = [false, true]
        .map(|took| Vec::from_iter(races.iter().filter(|it| it.1.0 == took).map(|it| it.0)));
    let fair_misses = mean(races.iter().map(|&(_, (_, near))| 1.0 - 1.0 / near as f64))?;
    let is_outraced = binomial_tail(missed.len(), races.len(), fair_misses) < FALSE_ALARMS;
    let means =
        is_lower(&missed, &taken, OUTLASTED, if is_outraced { 0.0 } else { WORTH_OF_FOOD }, 1)?;
    let (count, all, [after, otherwise], worst) =
        (missed.len(), races.len(), means.map(percent), worst(&missed)?);
    let summary = format!(
        "A rival took the first contested food in {count} of {all} games, and it then outlasted {after} of its rivals. Where it took that food, it outlasted {otherwise}."
    );
    Some(Pattern::new(Kind::Food, count, cost(&missed, means[1]), summary, worst, None))
}

/// The phase in which its chance falls most. Among equals it rises in any phase as often as it falls, but
/// a folder of losses alone cannot show that.
pub(super) fn by_phase(games: &[&Sample]) -> Option<Pattern> {
    games.iter().find(|it| it.synopsis.outcome == Outcome::Won)?;
    let names = ["the opening", "the middle game", "the endgame"];
    let pattern = |(phase, name): (usize, &str)| {
        let fall = |game: &Sample| {
            let later = game.traits.phases.iter().map(|&(_, share)| share);
            let mut shares = [EVEN].into_iter().chain(later).chain([game.outlasted]).skip(phase);
            Some(shares.next()? - shares.next()?).filter(|_| game.traits.first_turn == 0)
        };
        let falls = Vec::from_iter(games.iter().filter_map(|&game| Some((game, fall(game)?))));
        // A fall runs from -1 to 1, and a score from 0 to 1.
        let halves = scores(falls.iter().map(|(_, fall)| (1.0 + fall) / 2.0));
        let chance =
            by_chance(halves.mean() - (1.0 + JUDGES_BIAS) / 2.0, halves.variance_of_mean());
        let &(worst, _) = falls.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let begins =
            |phase: usize| games.iter().find_map(|it| it.traits.phases.get(phase)).map(|it| it.0);
        let turns = match (phase.checked_sub(1).and_then(begins), begins(phase)) {
            (Some(from), Some(to)) => format!(", turns {from} to {to}"),
            (Some(from), None) => format!(", from turn {from} on"),
            (None, to) => to.map_or(String::new(), |to| format!(", up to turn {to}")),
        };
        let (count, all) = (falls.iter().filter(|it| it.1 > 0.0).count(), falls.len());
        let summary = format!(
            "Its games slip away in {name}{turns}. Its chance fell there in {count} of {all} games."
        );
        let cost = falls.iter().map(|(game, fall)| game.in_places(*fall)).sum();
        (chance * (names.len() as f64) < FALSE_ALARMS)
            .then(|| Pattern::new(Kind::Phase, count, cost, summary, worst, None))
    };
    names.into_iter().enumerate().filter_map(pattern).max_by(|a, b| a.cost.total_cmp(&b.cost))
}
