use proptest::prelude::*;

use super::*;
use crate::board::Direction::{self, Down, Left, Right, Up};
use crate::board::{Board, Cause, Checkpoint, Snake};
use crate::testing::{any_board, any_moves, rng, seeded, text};

fn after(drawn: &str, moves: &[Direction]) -> Board {
    let mut board = text(drawn).board;
    play_turn(&mut board, moves);
    board
}

fn causes(drawn: &str, moves: &[Direction]) -> Vec<Option<Cause>> {
    let deaths = after(drawn, moves).snakes.into_iter().map(|snake| snake.death());
    deaths.map(|death| death.map(|death| death.cause)).collect()
}

#[test]
fn a_meal_at_no_health_saves_the_snake_and_holds_the_tail() {
    let fed = after("A: health 1\n> > A *~ .", &[Right]);
    assert_eq!(fed, text("turn: 1\nA: length 4\n. > > A~ .").board);
    let mut next = fed;
    play_turn(&mut next, &[Right]);
    assert_eq!(next, text("turn: 2\nA: health 99\n. > > >~ A").board);
}

#[test]
fn a_tail_is_free_unless_it_is_stacked() {
    assert_eq!(causes("> v\nA <", &[Up]), [None]);
    assert_eq!(causes("A: length 5\n> v\nA <", &[Up]), [Some(Cause::SnakeSelfCollision)]);
}

#[test]
fn heads_meet_by_length_not_health() {
    let lost = Some(Cause::HeadCollision);
    assert_eq!(causes("A: health 5\n> > A . B <", &[Right, Left]), [None, lost]);
    assert_eq!(causes("A: health 5\n> A * B <", &[Right, Left]), [lost, lost]);
}

#[test]
fn a_starved_snake_blocks_nobody_but_a_crashed_one_does() {
    let starved = causes("B: health 1\n> > B .\n> A . .", &[Up, Right]);
    assert_eq!(starved, [None, Some(Cause::OutOfHealth)]);
    assert_eq!(causes("> > B .\n> A . .", &[Up, Up]), [None, Some(Cause::WallCollision)]);
    let crashed = causes("> > B .\n> A . .", &[Up, Left]);
    assert_eq!(crashed, [Some(Cause::SnakeCollision), Some(Cause::SnakeSelfCollision)]);
}

#[test]
fn hazards_stack_heal_and_kill() {
    assert_eq!(after("> A ~3", &[Right]).snakes[0].health(), 100 - 1 - 42);
    assert_eq!(after("damage: -10\nA: health 1\n> A ~", &[Right]).snakes[0].health(), 10);
    assert_eq!(after("damage: -10\n> A ~", &[Right]).snakes[0].health(), 100);
    assert_eq!(causes("A: health 15\n> A ~", &[Right]), [Some(Cause::Hazard)]);
}

#[test]
fn a_wrapped_constrictor_crosses_the_edge_and_keeps_its_tail() {
    let board = after("ruleset: wrapped_constrictor\nA: length 4\n. * > > A", &[Right]);
    assert_eq!(board, text("ruleset: wrapped_constrictor\nturn: 1\nA: length 5\nA . > > >").board);
}

#[test]
fn a_snail_leaves_a_trail_that_fades() {
    let board = after("map: snail_mode\n~ ~2 > > A .", &[Right]);
    assert_eq!(board, text("map: snail_mode\nturn: 1\nA: health 99\n. ~ ~3 > > A").board);
}

#[test]
fn a_standard_start_has_food_by_each_head_and_in_the_centre() {
    for seed in 0..20 {
        let setup = Setup::new(11, 11, "standard", "standard").unwrap();
        let (board, _) = setup.start(4, &mut rng(seed)).unwrap();
        assert_eq!((board.food.len(), board.occupied().len()), (5, 4));
        assert!(board.food.contains(board.grid.cell(5, 5).unwrap()));
        for snake in &board.snakes {
            let (x, y) = board.grid.xy(snake.head());
            assert!([1, 5, 9].contains(&x) && [1, 5, 9].contains(&y));
            assert!(board.food.iter().any(|food| board.grid.distance(food, snake.head()) == 2));
        }
    }
}

#[test]
fn a_royale_loses_one_side_at_each_interval() {
    let setup = Setup::new(11, 11, "standard", "royale").unwrap();
    let (mut board, mut spawner) = setup.start(2, &mut rng(1)).unwrap();
    for (turn, hazards) in [(24, 0), (25, 11), (26, 11)] {
        board.turn = turn;
        spawner.after_turn(&mut board, &mut rng(2));
        assert_eq!(board.hazards.cells().len(), hazards);
    }
}

fn mirrored(board: &Board) -> Board {
    let grid = &board.grid;
    let flip = |cell| {
        let (x, y) = grid.xy(cell);
        grid.cell(grid.width() as i64 - 1 - x, y).unwrap()
    };
    let mut mirror = Board::empty(grid.clone(), board.mode);
    mirror.turn = board.turn;
    mirror.food = board.food.iter().map(flip).collect();
    grid.cells().for_each(|cell| mirror.hazards.add(flip(cell), board.hazards_at(cell)));
    for (_, snake) in board.living() {
        let body: Vec<_> = snake.body().map(flip).collect();
        mirror.snakes.push(Snake::new(grid, &body, body.len(), snake.health()));
    }
    mirror
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn survivors_are_whole_and_apart(before in any_board(), moves in any_moves()) {
        let mut board = before.clone();
        play_turn(&mut board, &moves);
        let spans: usize = board.living().map(|(_, snake)| snake.span()).sum();
        prop_assert_eq!(board.occupied().len(), spans);
        prop_assert!((board.food - before.food).is_empty());
        for (seat, snake) in board.living() {
            let body: Vec<_> = snake.body().collect();
            let rebuilt: Snake = Snake::new(&board.grid, &body, body.len(), snake.health());
            prop_assert_eq!(snake.cells(), rebuilt.cells());
            prop_assert_eq!(snake.fingerprint(), rebuilt.fingerprint());
            prop_assert!(body.windows(2).all(|pair| board.grid.distance(pair[0], pair[1]) <= 1));
            prop_assert!((0..=1).contains(&(snake.length() - before.snakes[seat].length())));
        }
    }

    #[test]
    fn a_mirrored_turn_gives_the_mirrored_board(mut board in any_board(), moves in any_moves()) {
        let mut mirror = mirrored(&board);
        let flip = |&way: &Direction| if matches!(way, Up | Down) { way } else { way.opposite() };
        play_turn(&mut mirror, &moves.iter().map(flip).collect::<Vec<_>>());
        play_turn(&mut board, &moves);
        prop_assert!(board.snakes.iter().map(Snake::death).eq(mirror.snakes.iter().map(Snake::death)));
        prop_assert_eq!(mirrored(&mirrored(&board)), mirrored(&mirror));
    }

    #[test]
    fn a_narrow_board_plays_alike_and_a_checkpoint_undoes_it(
        mut board in any_board(),
        moves in any_moves(),
    ) {
        let seats: Vec<_> = (0..board.snakes.len()).collect();
        let mut narrow = board.reseated::<2>(&seats);
        let (start, mut checkpoint) = (narrow.clone(), Checkpoint::default());
        narrow.save(&mut checkpoint);
        for _ in 0..3 {
            play_turn(&mut board, &moves);
            play_turn(&mut narrow, &moves);
            prop_assert_eq!(&narrow.reseated(&seats), &board);
        }
        narrow.restore(&checkpoint);
        prop_assert_eq!(narrow, start);
    }
}
