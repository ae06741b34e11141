//! What keeps going wrong in a folder, and what is only chance.

use serde_json::{Value, json};

use crate::frames::*;
use crate::scratch::Scratch;
use crate::support::*;

fn replay(folder: &Scratch) -> assert_cmd::Command {
    kingsnake(&["replay", &folder.path(""), "--nodes=50", "--you=Otter"])
}

fn of_kind(folder: &Scratch, kind: &str) -> Vec<Value> {
    let mut patterns = printed_json(&mut replay(folder))["patterns"].as_array().unwrap().clone();
    assert!(patterns.is_sorted_by(|a, b| a["cost"].as_f64() >= b["cost"].as_f64()));
    patterns.retain(|it| it["kind"] == kind);
    patterns
}

/// Saves the game under a new id, with each cell of the snakes put where `place` says.
fn save(
    folder: &Scratch,
    id: usize,
    mut export: Value,
    place: impl Fn(usize, i64, i64) -> (i64, i64),
) {
    export["game"]["ID"] = json!(id.to_string());
    for frame in export["frames"].as_array_mut().unwrap() {
        let snakes = frame["Snakes"].as_array_mut().unwrap();
        for (seat, snake) in snakes.iter_mut().enumerate() {
            for cell in snake["Body"].as_array_mut().unwrap() {
                let (x, y) = place(seat, cell["X"].as_i64().unwrap(), cell["Y"].as_i64().unwrap());
                *cell = json!({"X": x, "Y": y});
            }
        }
        snakes.rotate_left(id % 2);
    }
    folder.file(&format!("{id}.json"), export.to_string());
}

fn won() -> Duel {
    Duel {
        moves: ["uuuuuuuuuu", "ruldruldru"],
        deaths: [Some("wall-collision"), None],
        ..Duel::default()
    }
}

#[test]
fn the_same_position_is_found_however_the_board_is_turned_and_whoever_has_which_seat() {
    let folder = Scratch::new();
    let turned = [|x: i64, y: i64| (x, y), |x, y| (10 - y, x), |x, y| (10 - x, y)];
    (3..9).for_each(|id| save(&folder, id, won().export(), |_, x, y| (x, y)));
    for (id, turn) in turned.into_iter().enumerate() {
        assert_eq!(of_kind(&folder, "position").len(), usize::from(id > 1));
        save(&folder, id, Duel::into_the_wall().export(), |_, x, y| turn(x, y));
    }
    let pattern = &of_kind(&folder, "position")[0];
    assert_eq!(picked(pattern, "/count /cost /file /turn"), json!([3, 3.0, "0.json", 9]));
    assert!(
        printed(&mut replay(&folder))
            .starts_with("A pattern in duels, which cost 3 places: It lost 3 games")
    );
}

#[test]
fn a_start_that_loses_is_named() {
    let folder = Scratch::new();
    // Otter loses from its corner, and wins from the middle of the side.
    (0..12).for_each(|id| save(&folder, id, Duel::into_the_wall().export(), |_, x, y| (x, y)));
    (12..24)
        .for_each(|id| save(&folder, id, won().export(), |seat, x, y| (x, y + 4 * seat as i64)));
    let pattern = &of_kind(&folder, "start")[0];
    assert_eq!(picked(pattern, "/count /cost"), json!([12, 12.0]));
    assert!(pattern["summary"].as_str().unwrap().contains("from a corner"), "{pattern}");
}

#[test]
fn draws_are_explained_and_traced_to_their_start() {
    let folder = Scratch::new();
    let drawn =
        Duel { moves: ["llll", "rrrr"], deaths: [Some("head-collision"); 2], ..Duel::default() };
    (0..12).for_each(|id| save(&folder, id, drawn.export(), |_, x, y| (x, y)));
    (12..24)
        .for_each(|id| save(&folder, id, won().export(), |seat, x, y| (x, y + 4 * seat as i64)));
    assert_eq!(picked(&of_kind(&folder, "draws")[0], "/count /cost"), json!([12, 6.0]));
    let tally = printed_json(&mut replay(&folder));
    assert_eq!(
        tally["why_drawn"].as_object().unwrap().values().filter_map(Value::as_u64).sum::<u64>(),
        12
    );
    let story = tally["games"][0]["draw"]["summary"].as_str().unwrap();
    assert!(
        story.starts_with("A draw: on turn 4 it met the head of")
            && tally["games"][0]["loss"].is_null(),
        "{story}"
    );
}

#[test]
fn losing_the_first_contested_food_is_named_where_it_decides_the_game() {
    let folder = Scratch::new();
    for id in 0..40 {
        // One of them takes the food on (5, 1), where the other turns away, and that one hits the wall.
        let (moves, deaths) = match id % 2 {
            0 => (["llllu", "rrrdd"], [None, Some("wall-collision")]),
            _ => (["llldd", "rrrru"], [Some("wall-collision"), None]),
        };
        let mut export = Duel { moves, deaths, ..Duel::default() }.export();
        export["frames"].as_array_mut().unwrap()[..4]
            .iter_mut()
            .for_each(|it| it["Food"] = json!([{"X": 5, "Y": 1}]));
        save(&folder, id, export, |_, x, y| (x, y));
    }
    assert_eq!(picked(&of_kind(&folder, "food")[0], "/count /cost"), json!([20, 20.0]));
}

#[test]
fn the_phase_in_which_games_slip_is_named_unless_the_folder_has_only_losses() {
    let folder = Scratch::new();
    (0..20).for_each(|id| save(&folder, id, Duel::into_the_wall().export(), |_, x, y| (x, y)));
    assert!(of_kind(&folder, "phase").is_empty());
    (20..22).for_each(|id| save(&folder, id, won().export(), |_, x, y| (x, y)));
    let pattern = &of_kind(&folder, "phase")[0];
    assert_eq!(picked(pattern, "/count /cost"), json!([20, 9.0]));
    assert!(pattern["summary"].as_str().unwrap().contains("the opening"), "{pattern}");
}

#[test]
fn games_between_equals_have_no_pattern() {
    for ladder in ["--ladder=constrictor", "--ladder=duels"] {
        let (folder, seats) =
            (Scratch::new(), ["Otter=level2", "b=level2", "c=level2", "d=level2"]);
        // From the real starts these snakes would replay a few games of Constrictor, and lose those each time.
        printed(
            kingsnake(&["match", ladder, "--games=40", "--random-turns=4", "-o", &folder.path("")])
                .args(seats),
        );
        assert_eq!(printed_json(&mut replay(&folder))["patterns"], json!([]), "{ladder}");
    }
}
