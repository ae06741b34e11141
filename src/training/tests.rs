use std::collections::BTreeSet;

use rand::Rng;

use super::examples::{Example, Sampling, balanced, examples};
use super::game::StoredGame;
use super::gradient::{POLICY_WEIGHT, STRENGTH_PENALTY};
use super::labels::LEAST_LAMBDA;
use super::learner::Learner;
use super::self_play::SelfPlay;
use super::{Fit, Training};
use crate::board::{Board, TextBoard};
use crate::brain::Weights;
use crate::eval::{BLOCK, Evaluator, Layers, Network, WINDOW};
use crate::rules::{Ladder, Simulation};
use crate::testing::{rng, text};

fn played(game: Simulation, seed: u64) -> StoredGame {
    let weights = Weights::default();
    SelfPlay {
        model: weights.model(),
        parameters: &weights.lookahead,
        nodes: 30,
        fewest: 2,
        guest: None,
    }
    .play(game, seed)
}

fn examples_of(game: &StoredGame, crowds: bool) -> Vec<Example> {
    let every = Sampling { crowds, first: 0, step: 1, lambda: LEAST_LAMBDA };
    examples(&game.start().unwrap(), &game.game().unwrap(), Weights::default().model(), every)
}

/// The positions of a game before its first snake dies, and some after.
fn dataset(ladder: Ladder, seed: u64) -> Vec<Example> {
    examples_of(&played(Simulation::on_ladder(ladder, seed), seed), ladder.seats() > 2)
}

/// One of two blocks that has learnt a little, so that every part has weights.
fn wide_learner(batch: &[Example]) -> Learner {
    let mut learner = Learner::new(None, 2 * BLOCK);
    learner.revive(batch, &mut rng(1));
    (0..30).for_each(|_| learner.step(batch, 0.0005));
    learner
}

/// The cross-entropy of each pair's order, and of each snake's moves, with the penalty on strengths.
fn objective(learner: &mut Learner, batch: &[Example]) -> f64 {
    let (mut total, mut left) = (0.0, batch.iter());
    learner.run(batch, false, &mut |snakes, _| {
        let rivals = snakes.len() as f64 - 1.0;
        for (at, (snake, target)) in snakes.iter().zip(left.next().unwrap()).enumerate() {
            let strength = f64::from(snake.strength);
            for rival in &snakes[..at] {
                total += (strength.exp() + f64::from(rival.strength).exp()).ln() / rivals;
            }
            let (logits, wanted) = (snake.logits.map(f64::from), target.strategy.map(f64::from));
            let met: f64 = logits.iter().zip(wanted).map(|(logit, odds)| logit * odds).sum();
            let surprise = logits.iter().map(|it| it.exp()).sum::<f64>().ln()
                - met / wanted.iter().sum::<f64>();
            total += f64::from(POLICY_WEIGHT) * surprise - f64::from(target.share) * strength;
            total += f64::from(STRENGTH_PENALTY) * strength * strength / 2.0;
        }
    });
    total
}

#[test]
fn the_gradient_agrees_with_finite_differences_in_every_part() {
    const STEP: f32 = 1e-4;
    let all = examples_of(
        &super::read_games(&["tests/samples/self-play-0.3.games".into()]).unwrap()[0],
        true,
    );
    let mut learner = wide_learner(&all[..40]);
    let batch = Vec::from_iter(all.iter().skip(40).step_by(9).take(20).cloned());
    learner.run(&batch, true, &mut |_, _| ());
    let (weights, rng) = (learner.weights.clone(), &mut rng(2));
    // Runs of weights in the order of a file: each part of each block, and then the last layer.
    let first = &weights.blocks[0];
    let rows = [first.cells.len(), first.categories.len(), first.numbers.len(), BLOCK, 4, 1];
    let mut start = 0;
    for count in [&rows[..], &rows, &[1, 2]].concat().into_iter().map(|rows| rows * BLOCK) {
        fn run(
            layers: &mut Layers<f32>,
            start: usize,
            count: usize,
        ) -> impl Iterator<Item = &mut f32> {
            layers.rows().flatten().skip(start).take(count)
        }
        let gradient =
            Vec::from_iter(run(&mut learner.shards[0].gradients, start, count).map(|it| *it));
        let way = Vec::from_iter(gradient.iter().map(|_| if rng.random() { 1.0 } else { -1.0 }));
        let [ahead, behind] = [STEP, -STEP].map(|step| {
            learner.weights.clone_from(&weights);
            run(&mut learner.weights, start, count)
                .zip(&way)
                .for_each(|(weight, way)| *weight += step * way);
            objective(&mut learner, &batch)
        });
        start += count;
        let measured = (ahead - behind) as f32 / (2.0 * STEP);
        let expected: f32 = gradient.iter().zip(&way).map(|(slope, way)| slope * way).sum();
        // Along a random way, the slope is about this. Units that switch within a step blur it.
        let size = gradient.iter().map(|it| it * it).sum::<f32>().sqrt();
        assert!(
            (measured - expected).abs() < 0.05 * size,
            "up to {start}: {measured} {expected} {size}"
        );
    }
}

#[test]
fn the_network_in_integers_agrees_with_the_one_that_is_fitted() {
    for &ladder in Ladder::ALL {
        let (mut weights, all) = (Weights::default(), dataset(ladder, 1));
        let board = Simulation::on_ladder(ladder, 1).board().clone();
        let name =
            crate::eval::networks_for(&board, weights.model())[usize::from(ladder.seats() > 2)];
        let board = board.reseated::<2>(&Vec::from_iter(0..ladder.seats()));
        let wide = wide_learner(&all[..all.len().min(30)]).rounded().unwrap().into();
        for network in [weights.networks.get(name).unwrap().clone(), wide] {
            let mut learner = Learner::new(Some(&network), network.width());
            weights.networks.insert(name, network);
            let chances = Evaluator::new(&board, weights.model()).prospects(&board).chances;
            let mut first = all[0].clone();
            first.iter_mut().zip(chances).for_each(|(snake, chance)| snake.share = chance);
            let loss = learner.loss(&[first]).value;
            assert!(loss < 1e-6, "{ladder}: {loss}");
        }
    }
}

#[test]
fn a_fit_from_nothing_learns_both_the_values_and_the_moves() {
    let (all, mut learner) = (dataset(Ladder::Constrictor, 1), Learner::new(None, BLOCK));
    let before = learner.loss(&all);
    learner.revive(&all, &mut rng(1));
    (0..300).for_each(|_| learner.step(&all, 0.0005));
    let after = learner.loss(&all);
    assert!(after.value < before.value / 4.0, "{} to {}", before.value, after.value);
    assert!(after.policy < before.policy / 4.0, "{} to {}", before.policy, after.policy);
}

#[test]
fn new_and_dead_units_come_to_life_and_change_no_judgement() {
    let (weights, all) = (Weights::default(), dataset(Ladder::Duels, 1));
    let duel: &Network = weights.networks.get("duel").unwrap();
    let before = Learner::new(Some(duel), BLOCK).loss(&all).value;
    let mut learner = Learner::new(Some(duel), 2 * BLOCK);
    assert!(learner.dead_units(&all).0.len() >= BLOCK);
    learner.revive(&all, &mut rng(1));
    assert!(learner.dead_units(&all).0.len() < BLOCK / 2);
    let after = learner.loss(&all).value;
    assert!((after - before).abs() < before / 50.0, "{before} to {after}");
}

#[test]
fn a_stored_game_gives_back_its_food_and_hazards_without_its_seed() {
    let stored = played(Simulation::on_ladder(Ladder::Royale, 3), 3);
    let (mut game, mut board) = (Simulation::on_ladder(Ladder::Royale, 3), stored.start().unwrap());
    let drawn = |board: &Board| TextBoard::new(board.clone(), 0).to_string();
    for turn in stored.game().unwrap().turns {
        assert_eq!(drawn(&board), drawn(game.board()));
        game.play_turn(|_, seat| turn.moves.by_seat()[seat]);
        turn.play(&mut board);
    }
    assert!(!board.hazards.cells().is_empty());
}

#[test]
fn a_label_holds_how_the_game_ended() {
    let start = "ruleset: constrictor
                 > > A . .
                 . . . . .
                 . . . . .
                 . . . . .
                 . . B < <";
    let stored = played(Simulation::from_board(text(start).board, 1), 1);
    let mut game = stored.game().unwrap();
    game.turns.truncate(1);
    game.luck.clear();
    game.turns[0].side_lines.clear();
    let searched = game.turns[0].label[0].unwrap().share();
    for (survivors, result) in [([true, false], 1.0), ([false, true], 0.0), ([false, false], 0.5)] {
        game.survivors[..2].copy_from_slice(&survivors);
        let ended = StoredGame::new(1, stored.start().unwrap(), &game);
        let share = examples_of(&ended, false)[0][0].share;
        assert!((share - (0.1 * searched + 0.9 * result)).abs() < 0.01, "{survivors:?}: {share}");
    }
}

fn training_on(ladder: Ladder) -> Training {
    let fit = Fit {
        only: Vec::new(),
        width: None,
        passes: 1,
        learning_rate: None,
        lambda: None,
        seed: 0,
        from_nothing: false,
    };
    let (setups, [weights, usual]) = (vec![(ladder.setup(), ladder.seats())], Default::default());
    Training {
        setups,
        starts: Vec::new(),
        random_turns: 6,
        weights,
        usual,
        nodes: 16,
        games: 1,
        fit,
    }
}

#[test]
fn a_start_among_the_hazards_of_a_map_trains_the_network_that_judges_it() {
    let mut start = Simulation::on_ladder(Ladder::Duels, 1).board().clone();
    start.hazards.set(start.grid.cell(0, 0).unwrap(), 1);
    let training = Training { starts: vec![start], ..training_on(Ladder::Duels) };
    assert_eq!(
        Vec::from_iter(training.networks().unwrap().iter().map(|it| it.name)),
        ["duel", "other_duel"]
    );
}

#[test]
fn random_turns_open_a_game_in_many_ways_and_kill_no_snake() {
    let training = training_on(Ladder::Constrictor);
    let boards = (0..268).map(|seed| training.opening(seed).unwrap().board().clone());
    let (usual, boards): (Vec<_>, Vec<_>) = boards.partition(|board| board.turn == 0);
    assert_eq!(usual.len(), 268 / 4);
    assert!(boards.iter().all(|board| board.living().count() == 4));
    let turns = BTreeSet::from_iter(boards.iter().map(|board| board.turn));
    assert_eq!(Vec::from_iter(turns), [1, 2, 3, 4, 5, 6]);
    let kinds = BTreeSet::from_iter(boards.iter().map(Board::snakes_hash));
    assert!(kinds.len() > 190, "{}", kinds.len());
}

#[test]
fn no_duel_ends_at_the_food_that_equal_heads_race_for() {
    for seed in 0..6 {
        let game = played(Simulation::on_ladder(Ladder::Duels, seed), seed);
        assert!(game.game().unwrap().turns.len() > 20);
    }
}

#[test]
fn the_shares_of_every_example_add_up_to_one_for_each_pair_of_snakes() {
    for example in dataset(Ladder::Constrictor, 2) {
        let total: f32 = example.iter().map(|snake| snake.share).sum();
        assert!((total - example.len() as f32 / 2.0).abs() < 1e-4, "{total}");
    }
}

#[test]
fn shares_with_another_sum_are_balanced_and_stay_from_zero_to_one() {
    let percent = |shares: &[f32]| {
        let balanced = balanced(shares.iter().copied().collect());
        Vec::from_iter(balanced.iter().map(|share| (100.0 * share).round() as i32))
    };
    assert_eq!(percent(&[1.0, 0.0, 0.0]), [100, 25, 25]);
    assert_eq!(percent(&[1.0, 1.0, 0.5, 0.0]), [80, 80, 40, 0]);
    assert_eq!(percent(&[0.0, 0.0]), [50, 50]);
    assert_eq!(percent(&[0.7, 0.3]), [70, 30]);
}

#[test]
fn strengths_that_have_drifted_together_are_drawn_back() {
    let (mut all, mut learner) = (dataset(Ladder::Duels, 1), Learner::new(None, BLOCK));
    all.truncate(32);
    // A unit of the second layer that adds 20 to every strength.
    (learner.weights.second_bias[0], learner.weights.output[0]) = (5.0, 4.0);
    learner.run(&all, true, &mut |_, _| ());
    let [by_bias, by_output] =
        [learner.shards[0].gradients.second_bias[0], learner.shards[0].gradients.output[0]];
    assert!(by_bias > 0.25 && by_output > 0.25, "{by_bias} and {by_output}");
}

#[test]
fn units_that_have_outgrown_the_integers_are_scaled_back_and_judge_as_before() {
    let (all, mut learner) = (dataset(Ladder::Duels, 1), Learner::new(None, BLOCK));
    // One unit in each layer, whose sums pass 32 where a dozen cells around the head are open.
    let block = &mut learner.weights.blocks[0];
    block.bias.0[0] = 20.0;
    block.cells[..WINDOW * WINDOW].iter_mut().for_each(|row| row.0[0] = 1.0);
    block.mix[0].0[0] = 1.0;
    block.policy[0].0[0] = 0.02;
    learner.weights.output[0] = 0.125;
    let peaks = |learner: &mut Learner| {
        let mut peaks = [0_f32; 2];
        learner.run(&all, false, &mut |snakes, _| {
            for snake in snakes {
                peaks = [peaks[0].max(snake.first[0].0[0]), peaks[1].max(snake.second[0])];
            }
        });
        peaks
    };
    assert!(peaks(&mut learner).iter().all(|&peak| peak > 50.0));
    let before = learner.loss(&all);
    learner.bring_into_range(&all);
    assert_eq!(peaks(&mut learner).map(f32::round), [26.0; 2]);
    let after = learner.loss(&all);
    assert!((after.value - before.value).abs() < 1e-5, "{} to {}", before.value, after.value);
    assert!((after.policy - before.policy).abs() < 1e-5, "{} to {}", before.policy, after.policy);
}

#[test]
fn a_fit_that_is_not_finite_gives_no_network() {
    let mut all = dataset(Ladder::Constrictor, 1);
    let mut learner = wide_learner(&all[..8]);
    assert!(learner.rounded().is_some());
    all[0][0].share = f32::NAN;
    learner.step(&all, 0.01);
    assert!(learner.rounded().is_none());
}
