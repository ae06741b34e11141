use proptest::prelude::*;

use super::*;
use crate::board::{Cell, Direction, Snake};
use crate::rules::{Setup, Simulation};
use crate::search::Parameters;
use crate::testing::{any_board, seeded, text};

fn with_evaluator<T>(board: &Board, ask: impl FnOnce(Evaluator<2>, &Board<2>) -> T) -> T {
    let (parameters, networks) = (Parameters::default(), Networks::default());
    let board = board.reseated(&Vec::from_iter(0..board.snakes.len()));
    ask(Evaluator::new(&board, parameters.model(&networks, Style::default())), &board)
}

fn inputs(board: &Board) -> Inputs {
    with_evaluator(board, |mut evaluator, board| evaluator.inspect(board).0.inputs[0])
}

/// `board` with x and y swapped, and then mirrored: a quarter turn.
fn quarter_turned(board: &Board) -> Board {
    let old = &board.grid;
    let grid = crate::board::Grid::new(old.height(), old.width(), old.is_wrapped()).unwrap();
    let turn = |cell: Cell| {
        let (x, y) = old.xy(cell);
        grid.cell(old.height() as i64 - 1 - y, x).unwrap()
    };
    let mut turned = Board::empty(grid.clone(), board.mode);
    (turned.turn, turned.food) = (board.turn, board.food.iter().map(turn).collect());
    old.cells().for_each(|cell| turned.hazards.set(turn(cell), board.hazards_at(cell)));
    for snake in &board.snakes {
        let body = Vec::from_iter(snake.body().map(turn));
        turned.snakes.push(Snake::new(&grid, &body, snake.length(), snake.health()));
    }
    turned
}

#[test]
fn a_window_shows_what_lies_ahead_of_the_head_with_the_rival_on_the_right() {
    let seen = inputs(
        &text(
            ". . B < < . .
             . . . . . . .
             > > A . * . .
             . . . . . . .",
        )
        .board,
    );
    let [open, _, food, hazards, ..] = seen.planes.map(u64::to_le_bytes);
    // Rows run from behind the head, and bits from its left.
    assert_eq!(
        open,
        [0, 0b011_1100, 0b011_0100, 0b001_0100, 0b001_1100, 0b011_1100, 0b011_1100, 0]
    );
    assert_eq!((food, hazards), ([0, 0, 0, 0, 0, 0b000_1000, 0, 0], [0; 8]));
    let seen_as = |way: Direction| Direction::ALL[usize::from(seen.moves[way.index()])];
    assert_eq!([Direction::Right, Direction::Up].map(seen_as), [Direction::Up, Direction::Right]);
}

#[test]
fn a_wide_window_shows_every_other_cell() {
    let seen = inputs(
        &text(
            ". . B < < . . . .
             . . . . . . . . .
             > > A . . . ~ . ~",
        )
        .board,
    );
    let [.., open, _, _, hazards] = seen.planes.map(u64::to_le_bytes);
    assert_eq!(hazards, [0, 0, 0, 0, 0, 0b000_1000, 0b000_1000, 0]);
    // Both tails will have moved on.
    assert_eq!(open, [0, 0, 0b001_1000, 0, 0b001_1000, 0b001_1000, 0b001_1000, 0]);
}

#[test]
fn a_window_looks_across_a_wrapped_edge() {
    let rows = ". . . . . . .\n".repeat(3);
    let drawn = format!(
        "ruleset: wrapped\nA . B < < . .\n^ . . . . . .\n^ . . . . . .\n{rows}. . . . . . *"
    );
    assert_eq!(inputs(&text(&drawn).board).planes[2].to_le_bytes(), [0, 0, 0, 0, 0b100, 0, 0, 0]);
}

#[test]
fn each_board_has_its_networks() {
    let (parameters, networks) = (Parameters::default(), Networks::default());
    for (side, ruleset, map, names) in [
        (11, "standard", "standard", ["duel", "standard"]),
        (11, "standard", "royale", ["royale_duel", "royale"]),
        (7, "constrictor", "empty", ["constrictor_duel", "constrictor"]),
        (7, "standard", "standard", ["other_duel", "other"]),
        (7, "wrapped", "standard", ["wrapped_duel", "other"]),
        (11, "wrapped", "royale", ["other_duel", "other"]),
        (7, "standard", "snail_mode", ["other_duel", "other"]),
        (19, "standard", "standard", ["large_duel", "other"]),
        (19, "standard", "royale", ["other_duel", "other"]),
    ] {
        let game = Simulation::start(&Setup::new(side, side, ruleset, map).unwrap(), 2, 0).unwrap();
        let model = parameters.model(&networks, Style::default());
        assert_eq!(networks_for(game.board(), model), names, "{side} {ruleset} {map}");
    }
}

#[test]
fn a_trained_network_overrules_one_of_the_first_release() {
    let zeros = format!("[0{}]", ", 0".repeat(31));
    let input = vec![zeros.as_str(); 40].join(", ");
    let toml = format!("[other_duel]\nbias = {zeros}\noutput = {zeros}\ninput = [{input}]");
    let mut networks: Networks = toml::from_str(&toml).unwrap();
    let drawn = "ruleset: wrapped\n> > A . .\n. . . . .\n. . * . .\n. . . . .\n. . . B <";
    let board = text(drawn).board.reseated(&[0, 1]);
    let parameters = Parameters::default();
    let chances = |networks: &Networks| {
        let model = parameters.model(networks, Style::default());
        Evaluator::<2>::new(&board, model).prospects(&board).chances
    };
    let shipped = chances(&Networks::default());
    assert_ne!(chances(&networks), shipped);
    networks.insert("wrapped_duel", networks.get("wrapped_duel").unwrap().clone());
    assert_eq!(chances(&networks), shipped);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_turned_board_has_the_same_chances(board in any_board()) {
        // A snake on one cell faces no way, and a tiny wrapped board has no left or right.
        let side = board.grid.width().min(board.grid.height());
        prop_assume!(side > 3 && board.snakes.iter().all(|snake| snake.span() > 1));
        let chances = |board: &Board| with_evaluator(board, |mut it, board| it.prospects(board).chances);
        let pairs = if board.snakes.len() > 1 { board.snakes.len() as f32 / 2.0 } else { 0.0 };
        let is_even_torus = board.grid.is_wrapped() && board.grid.area() % 2 == 0;
        let (plain, turned) = (chances(&board), chances(&quarter_turned(&board)));
        prop_assert!((plain.iter().sum::<f32>() - pairs).abs() < 1e-5);
        // Half way round a torus, left is as near as right.
        prop_assert!(is_even_torus || plain.iter().zip(turned).all(|(a, b)| (a - b).abs() < 0.01), "{plain:?} {turned:?}");
    }
}
