//! Solo play among hazards that kill.

use super::solo_move;
use crate::board::Board;
use crate::rules;
use crate::testing::text;

/// The damage, and the stack that `#` stands for. The last kills only a snake that is not full.
const WALLS: [(i32, &str); 3] = [(100, "~"), (14, "~8"), (14, "~6")];

/// For each kind of wall, the last board on which the snake lives, by `turns` and with no new food.
fn played(drawn: &str, turns: u32) -> [Board; 3] {
    WALLS.map(|(damage, wall)| {
        let facts = format!("ruleset: solo\nfood-chance: 0\nminimum-food: 0\ndamage: {damage}");
        let mut board = text(&format!("{facts}\n{}", drawn.replace('#', wall))).board;
        while let Some(to) = solo_move(&board, 0).filter(|_| board.turn < turns) {
            let direction = board.grid.direction(board.snakes[0].head(), to).unwrap();
            rules::play_turn(&mut board, &[direction]);
            assert_eq!(board.snakes[0].death(), None);
        }
        board
    })
}

fn lasts(drawn: &str, turns: u32) -> [u32; 3] {
    played(drawn, turns).map(|board| board.turn)
}

#[test]
fn food_in_a_dead_end_does_not_hide_the_food_beyond_it() {
    let drawn = "
        A: health 40
        # # . . . . . . . . . . . . . .
        * . . v . . . . . . . . . . . .
        # # . > A . . . . . . . . . . *
        # # . . . . . . . . . . . . . .";
    assert_eq!(lasts(drawn, 110), [110; 3]);
}

#[test]
fn a_meal_in_a_dead_end_beats_starving() {
    let drawn = "
        A: health 20
        v . . # # # # # # # # # # #
        > A . * . . . . . . . . . .
        . . . # # # # # # # # # # #";
    assert!(lasts(drawn, 100).iter().all(|&turns| turns >= 24), "{:?}", lasts(drawn, 100));
}

#[test]
fn after_food_on_a_wall_it_does_not_follow_its_tail_across() {
    let drawn = "
        A: health 12
        . . . .  . . .
        v < . .  . . .
        > > A *# . . .
        . . . .  . . .";
    assert_eq!(lasts(drawn, 95), [95; 3]);
}

#[test]
fn food_on_a_wall_is_no_door_to_a_room_too_small() {
    let drawn = "
        A: health 30
        . . . . . . . . . . . . #  # #
        . . . . . . . . . v < < #  . #
        * . . . . . . . . > > A *# . #
        . . . . . . . . . . . . #  # #";
    assert_eq!(lasts(drawn, 100), [100; 3]);
}

#[test]
fn a_wall_nearby_is_no_reason_to_eat_early() {
    let drawn = "
        v . . . . . . . . . . . . . *
        > A . . . . . . . . . . . . #";
    assert_eq!(played(drawn, 60).map(|board| (board.turn, board.food.len())), [(60, 1); 3]);
}
