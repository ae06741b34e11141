use proptest::prelude::*;

use super::*;
use crate::testing::{any_board, seeded, text};

#[test]
fn reads_settings_snakes_food_and_hazards() {
    let TextBoard { board, you, accept } = text(
        "ruleset: wrapped   # a comment
         turn: 7
         you: B
         accept: up, left up
         B: health 9, length 4
         A  *~ ~3 >
         .  B~ <  .",
    );
    let xy = |snake: &crate::board::Snake| -> Vec<_> {
        snake.body().map(|cell| board.grid.xy(cell)).collect()
    };
    assert_eq!(xy(&board.snakes[0]), [(0, 1), (3, 1)]);
    assert_eq!(xy(&board.snakes[1]), [(1, 0), (2, 0), (2, 0), (2, 0)]);
    assert_eq!((you, board.turn, board.snakes[1].health()), (1, 7, 9));
    assert_eq!(accept, [Direction::Up, Direction::Left]);
    assert!(board.food.iter().eq(board.grid.cell(1, 1)));
    let stacks: Vec<_> = board.grid.cells().map(|cell| board.hazards_at(cell)).collect();
    assert_eq!(stacks, [0, 1, 0, 0, 0, 1, 3, 0]);
}

#[test]
fn a_body_with_a_gap_is_listed() {
    let listed = "A: body 0,0 2,0\n. . .\n";
    assert_eq!(text(listed).to_string(), listed);
}

#[test]
fn a_royale_on_the_snail_map_keeps_both() {
    let both = "ruleset: royale\nmap: snail_mode\nA .\n";
    assert_eq!(text(both).to_string(), both);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (input, message) in [
        ("", "line 1: no rows of cells"),
        ("A .\n. . .", "line 2: 3 cells in this row, but 2 in the first"),
        ("A .\n. <", "line 2: an arrow that leads to no head at 1,0"),
        ("> A <", "line 1: two arrows meet at 1,0"),
        ("A A", "line 1: a second head with the same letter at 1,0"),
        ("B .", "line 1: our snake, A, is not on the board"),
        ("A: length 1\n> A", "line 1: length 1, but 2 segments"),
        ("A: health 0\nA", "line 1: health must be 1 to 100, not \"0\""),
        ("A ~65535\n~65535 ~65535", "line 2: a board has at most 150000 hazards"),
        (
            &format!("A: body{}", " 0,0".repeat(10_001)),
            "line 1: a snake has at most 10000 segments",
        ),
        ("C: health 5\nA", "line 1: snake C is not on the board"),
        ("\n\u{1b}[2J: 1\nA", "line 2: unknown key \"\\u{1b}[2J\""),
    ] {
        assert_eq!(input.parse::<TextBoard>().unwrap_err().to_string(), message);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn printing_then_parsing_changes_nothing(board in any_board()) {
        let drawn = TextBoard::new(board, 0);
        prop_assert_eq!(drawn.to_string().parse::<TextBoard>(), Ok(drawn));
    }

    #[test]
    fn whatever_parses_prints_as_the_same_board(
        input in "(A: (health|length|body) [0-9],?[0-9]\n)?(([.*AB<>^v]~?[0-9]? ){2}\n){1,2}"
    ) {
        if let Ok(drawn) = input.parse::<TextBoard>() {
            prop_assert_eq!(drawn.to_string().parse::<TextBoard>(), Ok(drawn));
        }
    }
}
