use rand::Rng;

use super::*;
use crate::testing::rng;

fn summary(sides: usize, games: impl Iterator<Item = GameResult>, sprt: Option<Sprt>) -> Summary {
    let names = (0..sides).map(|side| SideName { name: side.to_string(), plays: None });
    let games = Vec::from_iter(games);
    Summary::of(&Vec::from_iter(names), None, &Vec::from_iter(&games), sprt)
}

/// Both games of a seed, with the same winner.
fn duels(seed: u64, sides: [usize; 2], first_wins: bool) -> [GameResult; 2] {
    let score = f64::from(first_wins);
    let game = |swapped| GameResult {
        seed,
        swapped,
        score,
        mean_place: vec![2.0 - score, 1.0 + score],
        late: vec![0; 2],
        deaths: vec![Vec::new(); 2],
        sides: sides.into(),
        errors: vec![0; 2],
        asked: vec![0; 2],
        first_error: vec![None; 2],
        winner: Some(sides[usize::from(!first_wins)]),
        shares: vec![score, 1.0 - score],
        ..GameResult::default()
    };
    [false, true].map(game)
}

fn head_to_head(won: u64, lost: u64, sprt: Option<Sprt>) -> HeadToHead {
    let games = (0..won + lost).flat_map(|seed| duels(seed, [0, 1], seed < won));
    summary(2, games, sprt).head_to_head.unwrap()
}

#[test]
fn three_wins_in_four_are_191_elo_with_an_interval_from_the_pairs() {
    let HeadToHead { elo, score_interval, .. } = head_to_head(75, 25, None);
    assert_eq!(elo.unwrap().round(), 191.0);
    assert_eq!(score_interval.map(|it| (it * 100.0).round()), [66.0, 83.0]);
}

#[test]
fn the_test_waits_for_evidence() {
    let passed = |won, lost| {
        head_to_head(won, lost, Some(Sprt { low: 0.0, high: 20.0 })).sprt.unwrap().passed
    };
    assert_eq!([passed(2, 0), passed(75, 25), passed(25, 75)], [None, Some(true), Some(false)]);
}

#[test]
fn a_short_sweep_has_a_finite_rating_and_proves_nothing() {
    let [winner, _] = head_to_head(2, 0, None).sides;
    // With the imagined games it won three in four.
    assert_eq!((2.0 * winner.rating.unwrap()).round(), 191.0);
    assert!(winner.rating_interval.is_some_and(|[low, high]| low < 0.0 && high.is_finite()));
}

#[test]
fn rating_intervals_hold_the_true_strengths_nineteen_times_in_twenty() {
    let (truth, rng) = ([-150.0, 50.0, 100.0], &mut rng(1));
    let mut held = 0;
    for _ in 0..60 {
        let games = (0..150).flat_map(|seed| {
            let [a, b] = [[0, 1], [0, 2], [1, 2]][seed as usize % 3];
            let chance = 1.0 / (1.0 + 10f64.powf((truth[b] - truth[a]) / 400.0));
            duels(seed, [a, b], rng.random_bool(chance))
        });
        let standings = summary(3, games, None).standings;
        assert!(standings.is_sorted_by(|a, b| a.rating >= b.rating));
        for Standing { name, rating_interval, .. } in standings {
            let [low, high] = rating_interval.unwrap();
            held += usize::from((low..high).contains(&truth[name.name.parse::<usize>().unwrap()]));
        }
    }
    assert!((162..=178).contains(&held), "{held} of 180");
}

#[test]
fn a_death_on_the_same_turn_is_a_half_and_a_sides_own_snakes_are_no_rivals() {
    let places = [vec![2, 4], vec![1], vec![2]];
    let shares = crate::matches::result::share_ahead(&places);
    let game = GameResult { sides: vec![0, 1, 3], shares, ..GameResult::default() };
    let shares = [0, 1, 2, 3].map(|side| game.outlasted(side));
    assert_eq!(shares, [Some(0.125), Some(1.0), None, Some(0.5)]);
}

#[test]
fn a_short_night_of_equals_seldom_sets_one_apart() {
    use rand::seq::SliceRandom;

    let (rng, mut held) = (&mut rng(2), 0);
    for _ in 0..25 {
        let (mut sides, mut games) = (Vec::from_iter(0..8), Vec::new());
        for seed in 0..16 {
            if seed % 2 == 0 {
                sides.shuffle(rng);
            }
            let mut game = duels(seed, [0, 1], true)[0].clone();
            let table = &sides[seed as usize % 2 * 4..][..4];
            game.sides = Vec::from_iter(BTreeSet::from_iter(table.iter().copied()));
            let place = |side| table.iter().position(|it| it == side).unwrap() as f64;
            game.mean_place = game.sides.iter().map(place).collect();
            (game.late, game.errors, game.asked) = (vec![0; 4], vec![0; 4], vec![0; 4]);
            (game.deaths, game.first_error) = (vec![Vec::new(); 4], vec![None; 4]);
            games.push(game);
        }
        let standings = summary(8, games.into_iter(), None).standings;
        held += standings
            .iter()
            .filter(|it| it.rating_interval.is_some_and(|[low, high]| (low..high).contains(&0.0)))
            .count();
    }
    assert!((186..=199).contains(&held), "{held} of 200");
}
