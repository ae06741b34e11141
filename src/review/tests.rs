use super::reviewer::Review;
use super::*;
use crate::board::Cause;
use crate::board::Direction;
use crate::files::Cache;
use crate::record::fate::Outcome;
use crate::record::tests::{game_of, played};
use crate::record::{ChoiceError, Game};

/// Going up, A enters a pocket of two cells that B's body holds shut.
const POCKET: &str = "
    v < < . v < <
    v . ^ . v . ^
    v . ^ < < . ^
    B . . . . . .
    . . . . . . .
    . A . . . . .
    . ^ < < < . .
";

fn review(game: &Game, turn: Option<u32>) -> Review {
    let brain = &judge::judges_brain();
    let reviewer = Reviewer {
        snake: "kingsnake",
        brain,
        checksum: None,
        remote: None,
        nodes: 2000,
        is_named: false,
        every_turn: true,
        with_reasons: true,
        cache: &Cache::default(),
        watcher: &(),
    };
    reviewer.review(game, Some("A"), turn, |_| Ok::<_, ChoiceError>(())).unwrap()
}

fn lost_in_the_pocket() -> Game {
    game_of(&played(POCKET, "ud ud ud ur ur"))
}

#[test]
fn the_rescue_is_the_last_turn_before_every_move_loses() {
    let review = review(&lost_in_the_pocket(), None);
    let loss = review.loss.as_ref().unwrap();
    assert_eq!((review.synopsis.outcome, loss.turn, loss.inferred), (Outcome::Lost, 5, true));
    assert_eq!(loss.cause, Some(Cause::SnakeCollision));
    let rescue = loss.rescue.as_ref().unwrap();
    assert_eq!((rescue.mistake.turn, rescue.mistake.played), (2, Some(Direction::Up)));
    assert_eq!(rescue.line[0].moves[0], rescue.mistake.direction);
    assert!(review.turns[2].differs && review.turns[3].chance == Some(0.0));
    let text = review.in_words(false).to_string();
    assert!(
        text.contains("Trapped: on turn 5 it probably ran into B (B).")
            && text.contains("Last chance on turn 2"),
        "{text}"
    );
}

#[test]
fn a_turn_gets_the_same_answer_alone_as_in_the_whole_game() {
    let game = lost_in_the_pocket();
    let (whole, one) = (review(&game, None), review(&game, Some(1)));
    assert_eq!(serde_json::json!(one.turns), serde_json::json!(whole.turns[1..2]));
}

#[test]
fn a_game_that_starts_lost_has_no_rescue() {
    let game = game_of(&played("A < <\nv < <\nB . .", "ur"));
    let loss = review(&game, None).loss.unwrap();
    assert!(
        loss.rescue.is_none() && loss.summary.contains("no move was clearly better"),
        "{loss:?}"
    );
}

#[test]
fn a_cornered_snake_keeps_its_tie_with_each_rival_that_is_cornered_too() {
    let chance = |rest: &str, moves| {
        let drawn = format!("ruleset: constrictor\nA: length 5\nB: length 5\n{rest}");
        review(&game_of(&played(&drawn, moves)), Some(0)).turns[0].chance
    };
    assert_eq!(chance("A < . > B\n> ^ . ^ <\n. . . . .", "uu"), Some(0.5));
    assert_eq!(chance("A < . B <\n> ^ . > ^\n. . . . .", "ul"), Some(0.0));
    let crowd = "C: length 3\nA < . > B\n> ^ . ^ <\n. > C . .";
    assert_eq!(chance(crowd, "uur"), Some(0.15));
}

/// B is shut in, and A has one cell more before it is.
const SHUT_IN: &str = "
    ruleset: constrictor
    A: length 7
    B: length 5
    C: length 3
    . . . . . > B
    . . . . . ^ <
    . . . . . . .
    . . . > C . .
    v < . . . . .
    A ^ . . . . .
    . ^ < . . . .
";

#[test]
fn a_certain_death_is_counted_to_its_turn_and_a_rival_that_dies_first_is_no_slip() {
    let review = review(&game_of(&played(SHUT_IN, "duu rur")), None);
    let sentence = &review.turns[0].reasons.as_ref().unwrap().why.as_ref().unwrap().sentence;
    // A certain death is worth 1% less than its place, which is second of three.
    assert!(
        sentence.starts_with("Down has a chance of 49%") && sentence.contains("dies within 2"),
        "{sentence}"
    );
    assert!(review.turns[0].chance > Some(0.4) && review.turns[1].chance < Some(0.1));
    assert!(review.loss.unwrap().slip.is_none());
}
