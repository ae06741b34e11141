use proptest::prelude::*;

use super::*;
use crate::board::{Cause, CellSet, Direction, Grid, MAX_SIDE};
use crate::rules::classic::{self, Ending};
use crate::rules::{self, Setup};
use crate::testing::{random_board, rng, seeded, text};

const CYCLISTS: [Algorithm; 2] = [Algorithm::Zigzag, Algorithm::Shortcut];

fn grid(width: usize, height: usize) -> Grid {
    Grid::new(width, height, false).unwrap()
}

/// The grids up to `side` that have a cycle.
fn even_grids(side: usize) -> impl Iterator<Item = Grid> {
    let sizes = (2..=side).flat_map(move |width| (2..=side).map(move |height| (width, height)));
    sizes.filter(|(width, height)| width * height % 2 == 0).map(|(w, h)| grid(w, h))
}

fn solo(board: &Board) -> Option<Cell> {
    solo_move(board, 0)
}

fn direction(drawn: &str, choose: impl Fn(&Board) -> Option<Cell>) -> Direction {
    let board = text(drawn).board;
    board.grid.direction(board.snakes[0].head(), choose(&board).unwrap()).unwrap()
}

/// The last board on which the snake lives, in a solo game of Battlesnake of up to `turns`.
fn solo_game(
    (side, food_chance): (usize, u32),
    turns: u32,
    seed: u64,
    choose: impl Fn(&Board) -> Option<Cell>,
) -> Board {
    let (mut setup, rng) = (Setup::new(side, side, "solo", "standard").unwrap(), &mut rng(seed));
    setup.mode.food_chance = food_chance;
    let (mut board, mut spawner) = setup.start(1, rng).unwrap();
    while let Some(to) = choose(&board).filter(|_| board.turn < turns) {
        let direction = board.grid.direction(board.snakes[0].head(), to).unwrap();
        rules::play_turn(&mut board, &[direction]);
        assert_eq!(board.snakes[0].death(), None);
        spawner.after_turn(&mut board, rng);
    }
    board
}

#[test]
fn the_cycle_visits_each_cell_once_by_neighbours_and_closes() {
    for grid in even_grids(25) {
        let start = Cell::from_index(0);
        let lap: Vec<Cell> = Cycle::of(&grid).unwrap().lap_from(start).collect();
        let distinct: CellSet = lap.iter().copied().collect();
        assert_eq!((lap.len(), distinct.len()), (grid.area(), grid.area()), "{grid:?}");
        let mut steps = lap.iter().zip(lap.iter().cycle().skip(1));
        assert!(steps.all(|(&from, &to)| grid.distance(from, to) == 1), "{grid:?}");
    }
}

#[test]
fn the_cycle_crosses_the_rows_and_comes_home_along_column_0() {
    let grid = grid(6, 6);
    let cycle = Cycle::of(&grid).unwrap();
    let row = |y| [0, 1, 2, 3, 4, 5].map(|x| cycle.place(grid.cell(x, y).unwrap()));
    assert_eq!(row(0), [35, 0, 1, 2, 3, 4]);
    assert_eq!(row(1), [34, 9, 8, 7, 6, 5]);
    assert_eq!(row(5), [30, 29, 28, 27, 26, 25]);
}

#[test]
fn without_a_cycle_the_players_hand_over_to_safe() {
    for grid in [grid(5, 5), grid(1, 6), grid(1, 1)] {
        let moves = Algorithm::ALL.map(|player| tally(player, &grid, 5, 1, |_| ()).mean_moves);
        assert_eq!(moves, [moves[0]; 3]);
    }
}

#[test]
fn cyclists_win_from_every_start_on_small_boards() {
    for (grid, player) in even_grids(7).flat_map(|grid| CYCLISTS.map(|it| (grid.clone(), it))) {
        for (head, seed) in grid.cells().flat_map(|head| [(head, 0), (head, 100)]) {
            let rng = &mut rng(seed + head.index() as u64);
            let ending =
                trial::play_out(player, &mut classic::start(&grid, head, rng), rng, |_| ());
            assert_eq!(ending, Ending::Won, "{player:?} on {grid:?} from {head:?}");
        }
    }
}

#[test]
fn shortcut_needs_under_half_the_moves_of_zigzag() {
    let [zigzag, shortcut] = CYCLISTS.map(|player| tally(player, &grid(10, 10), 100, 1, |_| ()));
    assert_eq!((zigzag.wins, shortcut.wins), (100, 100));
    assert!((2450.0..2600.0).contains(&zigzag.mean_moves), "{zigzag:?}");
    assert!(shortcut.mean_moves < 1050.0, "{shortcut:?}");
}

#[test]
fn safe_never_dies() {
    for (width, height, games) in [(2, 2, 20), (3, 3, 100), (5, 4, 100), (7, 7, 10)] {
        assert_eq!(tally(Algorithm::Safe, &grid(width, height), games, 1, |_| ()).deaths, 0);
    }
    let tally = tally(Algorithm::Safe, &grid(10, 10), 10, 1, |_| ());
    assert!(tally.deaths == 0 && tally.mean_score >= 90.0, "{tally:?}");
}

#[test]
fn a_classic_snake_grows_at_once_and_cannot_turn_back() {
    let mut board = text("A: length 1\nA * . .").board;
    let [first, second] = [0, 1].map(Cell::from_index);
    classic::play_move(&mut board, second, &mut rng(1));
    assert_eq!(Vec::from_iter(board.snakes[0].body()), [second, first]);
    assert_eq!((board.food.len(), classic::ending(&board)), (1, None));
    classic::play_move(&mut board, first, &mut rng(1));
    assert_eq!(board.snakes[0].death().map(|death| death.cause), Some(Cause::SnakeSelfCollision));
}

#[test]
fn zigzag_leaves_its_cycle_only_rather_than_starve() {
    let at = |health| {
        let drawn =
            format!("A: health {health}\n. . . . . .\n. * . . . .\n. . . . . .\n> > A . . .");
        direction(&drawn, |board| Algorithm::Zigzag.next_cell(board, 0))
    };
    assert_eq!((at(50), at(3)), (Direction::Right, Direction::Up));
}

#[test]
fn zigzag_steps_round_a_body_on_its_cycle() {
    let drawn = ". . . B . *\n. . . ^ . .\n. . . ^ . .\n> > A ^ < <";
    assert_eq!(direction(drawn, |board| Algorithm::Zigzag.next_cell(board, 0)), Direction::Up);
}

#[test]
fn the_players_fill_most_of_a_board_under_battlesnake_rules() {
    for player in Algorithm::ALL {
        for seed in 0..4 {
            let board = solo_game((8, 15), 5000, seed, |board| player.next_cell(board, 0));
            assert!(board.snakes[0].length() >= 48, "{player:?}: {board:?}");
        }
    }
}

#[test]
fn solo_eats_at_the_last_chance() {
    let at = |health| direction(&format!("A: health {health}\n* * * *\nv < * *\n> A * *"), solo);
    assert_eq!(at(50), Direction::Up);
    assert_eq!(at(2), Direction::Up);
    assert_ne!(at(1), Direction::Up);
}

#[test]
fn solo_lasts_until_food_and_body_overfill_the_board() {
    let boards = Vec::from_iter((0..21).map(|seed| solo_game((7, 15), 5000, seed, solo)));
    let overfull = |board: &&Board| board.snakes[0].length() + board.food.len() > 49;
    assert!(boards.iter().filter(overfull).count() >= 20);
    assert!(boards.iter().filter(|board| board.turn > 900).count() > 10);
}

#[test]
fn solo_eats_one_at_a_time_where_food_does_not_pile_up() {
    for seed in 0..3 {
        assert!(solo_game((7, 0), 5000, seed, solo).turn > 3000);
    }
    assert_eq!(solo_game((MAX_SIDE, 0), 400, 1, solo).turn, 400);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn cyclists_win_on_larger_boards(half in 4..=10usize, other in 2..=20usize, seed: u64) {
        for grid in [grid(2 * half, other), grid(other, 2 * half)] {
            for player in CYCLISTS {
                prop_assert_eq!(tally(player, &grid, 1, seed, |_| ()).wins, 1);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_player_dies_at_once_where_it_need_not(
        width in prop_oneof![4 => 1..=12usize, 1 => 49..=MAX_SIDE],
        height in prop_oneof![4 => 1..=12usize, 1 => 49..=MAX_SIDE],
        snakes in 1..=4usize,
        seed: u64,
    ) {
        prop_assume!(width * height >= 4);
        let board = random_board(width, height, snakes, seed);
        let open = crate::rules::open_moves(&board, &board.snakes[0]);
        let open = Vec::from_iter(open.map(|(_, cell)| cell));
        let choices = Algorithm::ALL.map(|player| player.next_cell(&board, 0));
        for choice in choices.into_iter().chain([solo(&board)]) {
            prop_assert!(choice.map_or(open.is_empty(), |cell| open.contains(&cell)), "{board:?}");
        }
    }
}
