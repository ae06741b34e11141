use rand::Rng;
use rand::seq::SliceRandom;

use super::*;
use crate::rules::Setup;
use crate::testing::rng;

/// Each game is the sides of its snakes in their finishing order, and has a seed of its own.
fn summary(
    condition: &str,
    games: impl Iterator<Item = Vec<usize>>,
    sprt: Option<Sprt>,
) -> Summary {
    let header = serde_json::json!({"format": 1, "conditions": condition});
    let mut results = Results::new(serde_json::from_value(header).unwrap());
    for (order, seed) in games.zip(0..) {
        let sides = Vec::from_iter(BTreeSet::from_iter(order.clone()));
        let places = |side: &usize| (1..=order.len()).filter(|it| order[it - 1] == *side).collect();
        let (places, count) = (sides.iter().map(places).collect(), sides.len());
        let known = results.header.snakes.len();
        results.header.snakes.resize(known.max(sides[count - 1] + 1), SideName::default());
        let mut game = GameLine { seed, places, sides, ..GameLine::default() };
        [game.late, game.errors, game.asked] = [(); 3].map(|()| vec![0; count]);
        (game.deaths, game.first_error) = (vec![Vec::new(); count], vec![None; count]);
        game.mean_place = vec![0.0; count];
        game.find_winner();
        results.games.insert(game.key(), game);
    }
    results.summary(sprt)
}

/// The first side wins `won` games of each `won + lost`.
fn duels(won: usize, lost: usize, games: usize, sprt: Option<Sprt>) -> TwoSides {
    let game = |at| if at % (won + lost) < won { vec![0, 1] } else { vec![1, 0] };
    summary("", (0..games).map(game), sprt).two_sides.unwrap()
}

#[test]
fn elo_is_the_difference_of_the_ratings_and_its_interval_that_of_the_share() {
    let TwoSides { elo: lead, elo_interval, outlasted, sides, .. } = duels(3, 1, 100, None);
    // With the imagined games it won 76 of 102.
    assert_eq!(lead.unwrap().round(), 186.0);
    assert_eq!((sides[0].rating.unwrap() - sides[1].rating.unwrap()).round(), 186.0);
    let shares = outlasted.interval.unwrap();
    assert_eq!(shares.map(|it| (it * 100.0).round()), [66.0, 83.0]);
    assert_eq!(elo_interval.unwrap().map(f64::round), shares.map(|it| elo(it).round()));
    let [low, high] = duels(1, 0, 2, None).elo_interval.unwrap();
    assert!(low < 0.0 && high.is_finite(), "a short sweep proves nothing");
}

#[test]
fn the_test_waits_for_evidence() {
    let sprt = Some(Sprt { low: 0.0, high: 20.0 });
    let passed = |won, lost, games| duels(won, lost, games, sprt).sprt.unwrap().passed;
    assert_eq!(
        [passed(1, 0, 2), passed(3, 1, 100), passed(1, 3, 100)],
        [None, Some(true), Some(false)]
    );
}

#[test]
fn a_snake_that_is_always_second_is_better_on_a_ladder_and_worse_in_a_tournament() {
    let verdict = |condition| {
        let games = (0..40).map(|_| vec![1, 0, 1, 1]);
        summary(condition, games, None).two_sides.unwrap().verdict.unwrap()
    };
    assert_eq!(["", Setup::AS_TOURNAMENT].map(verdict), [Conclusion::Better, Conclusion::Worse]);
}

#[test]
fn rating_intervals_hold_the_true_strengths_about_nineteen_times_in_twenty() {
    let rng = &mut rng(1);
    let cases = [(&[-150.0, 50.0, 100.0][..], 2, 150, 883..=949), (&[0.0; 8], 4, 16, 893..=955)];
    for (truth, seats, games, right) in cases {
        let (mut held, mut sides, nights) = (0, Vec::from_iter(0..truth.len()), 960 / truth.len());
        let night = "; ".repeat(truth.len()) + "tables of n";
        for _ in 0..nights {
            let games = (0..games).map(|number| {
                let first = number % (truth.len() / seats) * seats;
                if first == 0 {
                    sides.shuffle(rng);
                }
                // Gumbel noise makes each pair's order follow the model.
                let mut luck = || (-rng.random::<f64>().ln()).log10() * 400.0;
                let table =
                    sides[first..][..seats].iter().map(|&side| (luck() - truth[side], side));
                let mut table = Vec::from_iter(table);
                table.sort_by(|a, b| a.0.total_cmp(&b.0));
                table.into_iter().map(|(_, side)| side).collect()
            });
            for Standing { side, rating_interval, .. } in summary(&night, games, None).standings {
                let [low, high] = rating_interval.unwrap();
                held += usize::from((low..high).contains(&truth[side]));
            }
        }
        assert!(right.contains(&held), "{held} of 960");
    }
}
