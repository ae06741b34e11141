//! Reads a line of results, whichever release wrote it, as today's.

use serde_json::{Map, Value, json};

use super::Header;
use super::header::TABLES;
use crate::matches::result::{GameResult, share_ahead};

/// The header, and whether its match can be added to. That of b1a71a9 cannot: it names no versions.
pub(super) fn header(line: &str) -> Option<(Header, bool)> {
    let mut fields: Map<String, Value> = serde_json::from_str(line).ok()?;
    let can_resume = fields.get("snakes").is_some_and(|snakes| *snakes != json!([]));
    if !can_resume {
        let snakes = names_in(fields.get("conditions")?.as_str()?).map(|it| json!({"name": it}));
        fields.insert("snakes".into(), json!(snakes));
    }
    let mut header: Header = serde_json::from_value(fields.into()).ok()?;
    header.conditions = header.conditions.facts().map(seating).collect();
    Some((header.without_secrets(), can_resume))
}

/// a164073 counted the sides in the seating of more than two, so that none could join.
fn seating(fact: &str) -> String {
    let mixed =
        fact.split_once(" sides at tables of ").filter(|(sides, _)| sides.parse::<usize>().is_ok());
    let seats =
        mixed.map(|(_, seats)| seats).or(fact.starts_with("a round robin of ").then_some("2"));
    seats.map_or(fact.into(), |seats| format!("{TABLES}{seats}"))
}

/// b1a71a9 wrote "SIDE v SIDE, 1 each, ...", with a side as "NAME Nodes(300) CRC" or a URL.
fn names_in(conditions: &str) -> [&str; 2] {
    let sides = conditions.rsplit_once(" each, ").and_then(|(start, _)| start.rsplit_once(", "));
    let sides = sides.and_then(|(sides, _)| sides.split_once(" v "));
    let sides = <[_; 2]>::from(sides.unwrap_or(("first", "second")));
    sides.map(|side| side.rsplitn(3, ' ').last().unwrap_or(side))
}

pub(super) fn result(line: &str) -> Option<GameResult> {
    let mut fields: Map<String, Value> = serde_json::from_str(line).ok()?;
    let count = fields.entry("sides").or_insert(json!([0, 1])).as_array()?.len();
    let rotation = usize::from(fields.get("swapped")?.as_bool()?);
    for (key, usual) in [
        ("rotation", json!(rotation)),
        ("errors", json!(vec![0; count])),
        ("asked", json!(vec![0; count])),
        ("first_error", json!(vec![(); count])),
        ("places", json!([])),
    ] {
        fields.entry(key).or_insert(usual);
    }
    let mut result: GameResult = serde_json::from_value(fields.into()).ok()?;
    if let ([first, second], true) = (&result.sides[..], result.score != 0.5) {
        result.winner = Some(if result.score > 0.5 { *first } else { *second });
    }
    result.shares = match result.places.len() {
        0 if result.mean_place.len() == count => shares_by_mean_place(&result),
        _ => share_ahead(&result.places),
    };
    Some(result)
}

/// Empty where the mean places do not tell.
fn shares_by_mean_place(result: &GameResult) -> Vec<f64> {
    // All of a side's snakes died, but for a winner.
    let sides = result.sides.iter().zip(&result.deaths);
    let snakes = sides.map(|(&side, dead)| dead.len() + usize::from(result.winner == Some(side)));
    match (snakes.max().unwrap_or(0), &result.mean_place[..]) {
        (..=1, places) => share_ahead(&Vec::from_iter(places.iter().map(|&place| vec![place]))),
        // This is exact unless two snakes of one side died on the same turn.
        (each, &[first, second]) => {
            let share = (0.5 + (second - first) / (2 * each) as f64).clamp(0.0, 1.0);
            vec![share, 1.0 - share]
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mean_places_give_no_share_where_one_of_three_sides_sat_twice() {
        let share = |deaths: [usize; 3]| {
            let line = json!({
                "seed": 1, "swapped": false, "turns": 9, "score": 1.0, "winner": 0,
                "sides": [0, 1, 2], "mean_place": [1.0, 2.0, 3.0], "late": [0, 0, 0],
                "deaths": deaths.map(|count| vec!["hazard"; count]),
            });
            result(&line.to_string()).unwrap().outlasted(1)
        };
        assert_eq!([share([0, 1, 1]), share([0, 1, 2])], [Some(0.5), None]);
    }
}
