use crate::simd::vectorized;
use fearless_simd::Level;
use proptest::prelude::*;

use super::*;
use crate::board::{Board, Cell, CellSet, Grid, Mode, Snake};
use crate::testing::{random_board, seeded, text};

fn room(board: &Board, padding: bool, x: i64, y: i64) -> usize {
    room_after(board, &Clearing::new(board, 0, padding), board.grid.cell(x, y).unwrap()).size
}

#[test]
fn a_pocket_opens_only_if_a_body_clears_in_time() {
    let shut = text("v < < <\nv . . ^\n> A . ^\nB < < <").board;
    assert_eq!(room(&shut, true, 1, 2), 16);
    let shut =
        text("ruleset: constrictor\nA: length 10\nB: length 5\nv < < <\nv . . ^\n> A . ^\nB < < <")
            .board;
    assert_eq!(room(&shut, true, 1, 2), 3);
}

#[test]
fn a_rival_that_may_eat_holds_its_cells_a_turn_longer() {
    let board = text("> > B *\nA . . .").board;
    let opens = |padding| {
        let clearing = Clearing::new(&board, 0, padding);
        [0, 1, 2].map(|x| clearing.opens(board.grid.cell(x, 1).unwrap(), None))
    };
    assert_eq!((opens(false), opens(true)), ([1, 2, 3], [1, 3, 4]));
}

#[test]
fn the_two_grids_trade_turns_for_health() {
    let board = text("> A ~ *\n. . . .").board;
    let route = |measure| {
        let clearing = Clearing::new(&board, 0, true);
        let route = route_to_food(&board, &clearing, board.snakes[0].head(), measure, |_| true);
        route.map(|route| (route.cells.len(), route.cost))
    };
    assert_eq!((route(Measure::Turns), route(Measure::Health)), (Some((2, 15)), Some((4, 3))));
}

#[test]
fn a_contested_cell_goes_to_the_longer_snake() {
    let sizes = |drawn: &str| {
        let board: Board<2> = text(drawn).board.reseated(&[0, 1]);
        let [ours, theirs] = vectorized!(Level::new(), true, simd => {
        let cells = claims(simd, &board, &Spread::new(&board), 0, [false; 4]).cells;
        [cells.lane(0), cells.lane(1)]
        });
        ((ours - theirs).len(), (theirs - ours).len())
    };
    assert_eq!(sizes("A: length 4\nB: length 3\nA . . . B"), (3, 2));
    assert_eq!(sizes("A: length 3\nB: length 4\nA . . . B"), (2, 3));
    assert_eq!(sizes("A: length 3\nB: length 3\nA . . . B"), (2, 2));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn spreading_a_set_finds_each_cells_neighbours(width in 2..=25usize, height in 2..=25usize, seed: u64) {
        let board = random_board(width, height, 4, seed);
        let cells = board.occupied();
        let beside = cells.iter().flat_map(|cell| board.grid.neighbours(cell));
        let expected: CellSet = beside.map(|(_, cell)| cell).collect();
        let around = vectorized!(Level::new(), true, simd => Spread::new(&board).around(Lanes::splat(simd, &cells)).lane(3));
        let around = around & board.grid.cells().collect();
        prop_assert_eq!(around, expected);
    }

    #[test]
    fn a_race_over_an_open_board_gives_each_cell_to_the_nearest_head(side in 4..=25usize, ends in any::<[u16; 2]>()) {
        let mut board: Board = Board::empty(Grid::new(side, side, false).unwrap(), Mode::default());
        let heads = ends.map(|end| Cell::from_index(usize::from(end) % (side * side)));
        prop_assume!(board.grid.distance(heads[0], heads[1]) > 2);
        board.snakes.extend(heads.map(|head| Snake::new(&board.grid, &[head], 1, 100)));
        let is_ours = |&cell: &Cell| board.grid.distance(heads[0], cell) <= board.grid.distance(heads[1], cell);
        let ours = vectorized!(Level::new(), true, simd => claims(simd, &board, &Spread::new(&board), 0, [false; 4]).cells.lane(0));
        prop_assert_eq!(ours, CellSet::from_iter(board.grid.cells().filter(is_ours)));
    }
}

#[test]
fn a_snake_that_gives_way_loses_the_cells_that_an_equal_reaches_with_it() {
    let board = &text("A . . . B").board;
    let cells = |gives_way| crate::simd::portable!(simd => { let cells = claims(simd, board, &Spread::new(board), 0, gives_way).cells; [0, 1].map(|lane| cells.lane(lane).len()) });
    assert_eq!(
        [[false; 4], [false, true, false, false], [true; 4]].map(cells),
        [[3, 3], [3, 2], [3, 3]]
    );
}
