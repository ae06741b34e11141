use super::examples::{Example, examples};
use super::*;
use crate::eval::Evaluator;
use crate::rules::Ladder;
use crate::testing::rng;

fn played(weights: &Weights, ladder: Ladder, seed: u64) -> Vec<Example> {
    let player = Player { model: weights.model(), parameters: &weights.lookahead, nodes: 30 };
    let setup = (ladder.setup(), ladder.seats());
    examples(&player.play(&setup.0, setup.1, seed).unwrap(), &setup, weights.model()).unwrap()
}

#[test]
fn the_network_in_integers_agrees_with_the_one_that_is_fitted() {
    let weights = Weights::default();
    for &ladder in Ladder::ALL {
        let mut first = played(&weights, ladder, 1).swap_remove(0);
        let seats = Vec::from_iter(0..ladder.seats());
        let board = Simulation::on_ladder(ladder, 1).board().reseated::<2>(&seats);
        let chances = Evaluator::new(&board, weights.model()).prospects(&board).chances;
        first.snakes.iter_mut().zip(chances).for_each(|(snake, chance)| snake.chance = chance);
        let loss = fit::loss(weights.networks.get(first.network).unwrap(), &[&first]);
        assert!(loss.value < 1e-6, "{ladder}: {}", loss.value);
    }
}

#[test]
fn a_fit_from_nothing_learns_both_the_values_and_the_moves() {
    let all = played(&Weights::default(), Ladder::Constrictor, 1);
    let (start, once) = (fit::untrained(&mut rng(1)), Vec::from_iter(&all));
    let fitted = fit::fit(&start, &once.repeat(400), 0.02, &mut rng(2));
    let [before, after] = [&start, &fitted].map(|network| fit::loss(network, &once));
    assert!(after.value < before.value / 2.0, "{} to {}", before.value, after.value);
    assert!(after.policy < before.policy / 2.0, "{} to {}", before.policy, after.policy);
}

#[test]
fn no_duel_ends_at_the_food_that_equal_heads_race_for() {
    let weights = Weights::default();
    let player = Player { model: weights.model(), parameters: &weights.lookahead, nodes: 30 };
    for seed in 0..6 {
        assert!(player.play(&Ladder::Duels.setup(), 2, seed).unwrap().turns.len() > 20);
    }
}

#[test]
fn the_chances_of_every_example_add_up_to_one_for_each_pair_of_snakes() {
    for example in played(&Weights::default(), Ladder::Constrictor, 2) {
        let total: f32 = example.snakes.iter().map(|snake| snake.chance).sum();
        assert!((total - example.snakes.len() as f32 / 2.0).abs() < 0.05, "{total}");
    }
}
