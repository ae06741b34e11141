//! The standings, `match --report` and `replay` say the same of every snake.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::mock_snake::{classic, mock_snake};
use crate::scratch::Scratch;
use crate::support::{kingsnake, printed_json};

#[test]
fn on_random_nights_with_forfeits_and_ties() {
    let (mut forfeits, mut draws) = (0, 0);
    for (seed, mode) in (0..8).zip(["-gstandard", "-mroyale", "-gconstrictor"].iter().cycle()) {
        let (rng, scratch) = (&mut ChaCha8Rng::seed_from_u64(seed), Scratch::new());
        let snake = |number: usize| match number {
            // These go down for a while, or for good.
            2 | 4 => {
                let (calls, from) = (AtomicUsize::new(0), rng.random_range(1..40));
                let down = from..from + *[3, 9, 9999].choose(rng).unwrap();
                mock_snake(move |path, body| {
                    classic(path, body).filter(|_| !down.contains(&calls.fetch_add(1, Relaxed)))
                })
            }
            _ => ["level1", "level3", "level3"].choose(rng).unwrap().to_string(),
        };
        let seats = (0..3 + seed as usize % 4).map(snake).enumerate();
        let seats = Vec::from_iter(seats.map(|(at, snake)| format!("snake{at}={snake}")));
        let (folder, seed) = (scratch.path("night"), format!("-r{seed}"));
        let flags = ["match", "-W7", "-H7", "-t60000", "--games=8", mode, &seed, "-o", &folder];
        let live = printed_json(kingsnake(&flags).args(&seats));
        assert_eq!(printed_json(&mut kingsnake(&["match", "--report", &folder])), live);
        for standing in live["standings"].as_array().unwrap() {
            let name = standing["name"].as_str().unwrap();
            let review =
                printed_json(&mut kingsnake(&["replay", &folder, "--nodes=0", "--you", name]));
            let games = review["games"].as_array().unwrap();
            let count =
                |key, value: Value| games.iter().filter(|it| it[key] == value).count() as f64;
            let reviewed = [
                ("games", games.len() as f64),
                ("wins", count("outcome", "won".into())),
                ("draws", count("outcome", "drawn".into())),
                ("forfeits", count("forfeited", true.into())),
                ("mean_place", review["mean_place"].as_f64().unwrap()),
                ("outlasted", review["outlasted"].as_f64().unwrap()),
            ];
            for (key, value) in reviewed {
                let difference = standing[key].as_f64().unwrap() - value;
                // A review rounds to three places.
                assert!(difference.abs() < 0.00051, "{seed}: {key} is {value} for {standing}");
            }
            forfeits += standing["forfeits"].as_u64().unwrap();
            draws += standing["draws"].as_u64().unwrap();
        }
    }
    assert!(forfeits >= 10 && draws >= 10, "{forfeits} forfeits, {draws} draws");
}
