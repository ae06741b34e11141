//! The tour's presets and `kingsnake bench tour`, as a user meets them.

use kingsnake::board::{Direction, TextBoard};
use kingsnake::brain::{Brain, Decision, Effort, Weights};
use serde_json::Value;

use crate::support::kingsnake;

const TOURS: [&str; 4] = ["tour", "tour/zigzag", "tour/shortcut", "tour/safe"];

fn decide(preset: &str, weights: &str, drawn: &str) -> Decision {
    let text: TextBoard = drawn.parse().unwrap();
    let brain = Brain::preset(preset, &Weights::from_toml(weights).unwrap()).unwrap();
    brain.decide(&text.board, text.you, &mut Effort::none())
}

/// Whether the strongest snake hands this position to the solo player.
fn plays_alone(drawn: &str) -> bool {
    let [on, off] = ["", "off = ['alone']"].map(|weights| decide("kingsnake", weights, drawn));
    Direction::ALL.into_iter().any(|direction| on.verdict(direction) != off.verdict(direction))
}

fn bench(args: &str) -> assert_cmd::assert::Assert {
    kingsnake(&["bench", "tour"]).args(args.split(' ')).assert()
}

#[test]
fn with_no_rival_the_strongest_snake_puts_off_its_meal() {
    let drawn = "
        . . . .
        v . . .
        > A * .";
    assert_eq!(decide("classic", "", drawn).direction(), Direction::Right);
    assert_eq!(decide("kingsnake", "", drawn).direction(), Direction::Up);
}

#[test]
fn a_constrictor_fills_its_room_once_it_has_walled_itself_in() {
    let with_top_row = |length: usize, row: &str| {
        format!(
            "ruleset: constrictor
            A: length {length}
            B: length 4
            {row}
            . . v . B .
            . . v . ^ .
            . A < . ^ ."
        )
    };
    assert!(plays_alone(&with_top_row(6, ". . v . . .")));
    assert!(!plays_alone(&with_top_row(5, ". . . . . .")));
}

#[test]
fn a_rivals_body_is_a_wall_only_in_a_duel() {
    let with_third = |facts: &str, head: &str| {
        format!(
            "ruleset: constrictor
            A: length 3
            B: length 6
            {facts}
            . . > B . .
            . . ^ . . .
            A . ^ . . .
            ^ . ^ . . {head}"
        )
    };
    assert!(plays_alone(&with_third("", ".")));
    assert!(!plays_alone(&with_third("C: length 3", "C")));
}

#[test]
fn a_body_that_will_move_away_is_no_wall() {
    assert!(!plays_alone(
        ". . v . . .
         . . v . B .
         . . v . ^ .
         . A < . ^ ."
    ));
}

#[test]
fn a_tour_steps_aside_for_a_head_and_for_a_deadly_hazard() {
    let head = "
        . . . . . .
        . . . . . .
        . . . . v <
        . > A * B ^";
    let hazard = "
        A: health 10
        . . . . . .
        . . . . . .
        . . . . . .
        > > A ~ * .";
    for preset in TOURS {
        for drawn in [head, hazard] {
            assert_eq!(decide(preset, "", drawn).direction(), Direction::Up, "{preset}: {drawn}");
        }
    }
}

#[test]
fn the_bench_reports_each_player_and_repeats_with_its_seed() {
    let rows = |seed: u64| -> Vec<Value> {
        let run = bench(&format!("--size 6x4 --games 20 --json --seed {seed}")).success();
        serde_json::from_slice(&run.get_output().stdout).unwrap()
    };
    let column =
        |rows: &[Value], key: &str| Value::from_iter(rows.iter().map(|row| row[key].clone()));
    let first = rows(1);
    assert_eq!(column(&first, "player"), Value::from(["safe", "zigzag", "shortcut"]));
    assert_eq!(column(&first, "deaths"), Value::from([0; 3]));
    assert_eq!(column(&first[1..], "wins"), Value::from([20; 2]));
    assert_eq!(column(&first, "mean_moves"), column(&rows(1), "mean_moves"));
    assert_ne!(column(&first, "mean_moves"), column(&rows(2), "mean_moves"));
}

#[test]
fn the_bench_shows_a_game_to_its_end() {
    let run = bench("--size 4x4 --player zigzag --watch").success();
    let shown = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(shown.starts_with("move 0, score 0\n") && shown.contains(", score 15\n"), "{shown}");
}

#[test]
fn the_bench_refuses_bad_arguments() {
    for args in ["--size 0x4", "--size 51x2", "--size 10", "--games 0", "--player nobody"] {
        bench(args).code(2);
    }
}
