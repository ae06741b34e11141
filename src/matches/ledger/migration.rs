//! Reads a line of results, whichever release wrote it, as today's.

use crate::matches::SideName;
use crate::matches::header::{Header, as_stored};
use crate::matches::result::GameLine;
use crate::matches::seating::TABLES;
use crate::url::Url;

pub(super) fn header(line: &str) -> Option<Header> {
    let mut header: Header = serde_json::from_str(line).ok()?;
    if header.snakes.is_empty() {
        let names = names_in(header.conditions.as_str());
        header.snakes = names.map(|it| SideName { name: it.into(), plays: None }).into();
    }
    // 0.1 and 0.2 stored each URL whole.
    let urls = Vec::from_iter(header.snakes.iter().map(|it| Url::parse(&it.name).ok()));
    let named = header.snakes.iter_mut().zip(Url::names(&urls));
    named.for_each(|(snake, name)| snake.name = name.unwrap_or(snake.name.clone()));
    header.conditions = header.conditions.facts().map(|fact| as_stored(&seating(fact))).collect();
    Some(header)
}

/// 0.2 counted the sides in the seating of more than two, so that none could join.
fn seating(fact: &str) -> String {
    let mixed =
        fact.split_once(" sides at tables of ").filter(|(sides, _)| sides.parse::<usize>().is_ok());
    let seats =
        mixed.map(|(_, seats)| seats).or(fact.starts_with("a round robin of ").then_some("2"));
    seats.map_or(fact.into(), |seats| format!("{TABLES}{seats}"))
}

/// 0.1 wrote "SIDE v SIDE, 1 each, ...", with a side as "NAME Nodes(300) CRC" or a URL.
fn names_in(conditions: &str) -> [&str; 2] {
    let sides = conditions.rsplit_once(" each, ").and_then(|(start, _)| start.rsplit_once(", "));
    let sides = sides.and_then(|(sides, _)| sides.split_once(" v "));
    let sides = <[_; 2]>::from(sides.unwrap_or(("first", "second")));
    sides.map(|side| side.rsplitn(3, ' ').last().unwrap_or(side))
}

/// `None` unless it is a whole result of a game between some of so many sides.
pub(super) fn game(line: &str, side_count: usize) -> Option<GameLine> {
    let mut game: GameLine = serde_json::from_str(line).ok()?;
    // Earlier releases wrote fewer keys.
    game.sides.extend(game.sides.is_empty().then_some([0, 1]).into_iter().flatten());
    game.rotation = game.rotation.max(game.swapped.into());
    let count = game.sides.len();
    game.errors.resize(count, 0);
    game.asked.resize(count, 0);
    game.first_error.resize(count, None);
    let is_sound = [game.late.len(), game.mean_place.len(), game.deaths.len()] == [count; 3]
        && count >= 2
        && [0, count].contains(&game.places.len())
        && game.places.iter().all(|places| !places.is_empty())
        && game.sides.is_sorted_by(|a, b| a < b)
        && game.sides.iter().all(|&side| side < side_count)
        && [0.0, 0.5, 1.0].contains(&game.score);
    if !is_sound {
        return None;
    }
    match game.places.len() {
        0 => place_by_means(&mut game),
        // 0.3 called it a draw where the last two snakes were of one side, and died together.
        _ => game.find_winner(),
    }
    Some(game)
}

/// 0.1 and 0.2 stored only each side's mean place, which is all there is where each had one snake.
fn place_by_means(game: &mut GameLine) {
    if let (&[first, second], true) = (&game.sides[..], game.score != 0.5) {
        game.winner = Some(if game.score > 0.5 { first } else { second });
    }
    let place = |mean: &f64| 1 + game.mean_place.iter().filter(|&other| other < mean).count();
    game.places = game.mean_place.iter().map(|mean| vec![place(mean)]).collect();
    // All of a side's snakes died, but for a winner.
    let sides = game.sides.iter().zip(&game.deaths);
    let snakes = sides.map(|(&side, dead)| dead.len() + usize::from(game.winner == Some(side)));
    game.estimated_shares = match (snakes.max().unwrap_or(0), &game.mean_place[..]) {
        (..=1, _) => None,
        // This is exact unless two snakes of one side died on the same turn.
        (each, &[first, second]) => {
            let share = (0.5 + (second - first) / (2 * each) as f64).clamp(0.0, 1.0);
            Some(vec![share, 1.0 - share])
        }
        _ => Some(Vec::new()),
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mean_places_give_no_share_where_one_of_three_sides_sat_twice() {
        let share = |deaths: [usize; 3]| {
            let line = serde_json::json!({
                "seed": 1, "swapped": false, "turns": 9, "score": 1.0, "winner": 0,
                "sides": [0, 1, 2], "mean_place": [1.0, 2.0, 3.0], "late": [0, 0, 0],
                "deaths": deaths.map(|count| vec!["hazard"; count]),
            });
            game(&line.to_string(), 3).unwrap().outlasted(1)
        };
        assert_eq!([share([0, 1, 1]), share([0, 1, 2])], [Some(0.5), None]);
    }
}
