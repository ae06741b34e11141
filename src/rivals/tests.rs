//! Games against rivals of known habits.

use std::collections::BTreeMap;

use super::habits::Count;
use super::neighbour::{Neighbour, Observation};
use super::*;
use crate::board::{Board, Direction};
use crate::brain::{Beliefs, Brain, Effort, Weights};
use crate::rules::{Ladder, Simulation, can_enter, open_moves, play_turn};
use crate::search::Rival;
use crate::testing::text;
use crate::wire::Frame;

/// A and B can both take the food.
const FACE_TO_FACE: &str = "
    . . . . . . .
    . . . . . . .
    > > A * B < <
    . . . . . . .
    . . . . . . .";

fn brain() -> Brain {
    Brain::strongest(&Weights::default())
}

/// It makes for the middle, and stays out of other heads' reach if it `yields`.
fn to_the_middle(board: &Board, seat: usize, yields: bool) -> Direction {
    let (snake, middle) = (&board.snakes[seat], board.grid.cell(5, 5).unwrap());
    let near = board.food.iter().find(|&food| board.grid.distance(snake.head(), food) <= 2);
    let cost = |cell| {
        let is_contested = board.rivals(seat).any(|rival| can_enter(board, rival, cell));
        (yields && is_contested, board.grid.distance(cell, near.unwrap_or(middle)))
    };
    open_moves(board, snake).min_by_key(|&(_, cell)| cost(cell)).map_or(Direction::Up, |it| it.0)
}

fn is_in_the_middle(board: &Board, seat: usize) -> bool {
    board.grid.xy(board.snakes[seat].head()) == (5, 5)
}

/// The board after 14 turns, at the death of our snake, which is A, or once the middle food is eaten.
fn opening(memory: &Memory, (ladder, nodes): (Ladder, u64), seed: u64, yields: bool) -> Board {
    let (mut game, brain) = (Simulation::on_ladder(ladder, seed), brain());
    let (mut observer, effort) =
        (Observer::new(memory, "", Some(ladder)), &mut Effort::nodes(nodes));
    let is_eaten =
        |board: &Board| ladder == Ladder::Duels && (0..2).any(|seat| is_in_the_middle(board, seat));
    while game.board().turn < 14
        && game.board().snakes[0].is_alive()
        && !game.is_over()
        && !is_eaten(game.board())
    {
        let frame = Frame::unnamed(game.board().clone());
        effort.beliefs = observer.see(&frame, 0, &brain).in_game(&seed.to_string());
        let ours = brain.decide(&frame.board, 0, effort).direction();
        observer.answered(ours);
        game.play_turn(
            |board, seat| if seat == 0 { ours } else { to_the_middle(board, seat, yields) },
        );
    }
    observer.end(&Frame::unnamed(game.board().clone()));
    game.board().clone()
}

/// Plays one turn of that position against a rival of this `name`, and returns what was believed before it.
fn meet(memory: &Memory, preset: &str, name: &str, moves: [Direction; 2]) -> Beliefs {
    let (mut frame, mut observer) =
        (Frame::unnamed(text(FACE_TO_FACE).board), Observer::new(memory, preset, None));
    frame.snakes[1].name = name.into();
    let beliefs = observer.see(&frame, 0, &brain());
    observer.answered(moves[0]);
    play_turn(&mut frame.board, &moves);
    observer.end(&frame);
    beliefs
}

const IT_YIELDS: [Direction; 2] = [Direction::Right, Direction::Up];
const BOTH_DARE: [Direction; 2] = [Direction::Right, Direction::Left];

fn rival(memory: &Memory, name: &str, moves: [Direction; 2]) -> Rival {
    meet(memory, "", name, moves).rivals[1]
}

#[test]
fn a_few_observations_move_a_belief_little_and_many_move_it_far() {
    let memory = &Memory::default();
    let dares = Vec::from_iter((0..41).map(|_| rival(memory, "Otter", IT_YIELDS).dares_equal));
    assert_eq!([dares[0], dares[1], dares[2], dares[40]], [50, 40, 33, 5]);
}

#[test]
fn a_meeting_that_ends_the_game_counts_though_no_board_shows_the_moves() {
    let memory = &Memory::default();
    rival(memory, "Otter", BOTH_DARE);
    let known = rival(memory, "Otter", BOTH_DARE);
    assert_eq!((known.dares_equal, known.repeats), (60, [0, 0, 17, 0]));
}

#[test]
fn a_rival_that_stops_giving_way_is_feared_after_three_meetings() {
    let memory = &Memory::default();
    (0..200).for_each(|_| _ = rival(memory, "Otter", IT_YIELDS));
    let after = [(); 4].map(|()| rival(memory, "Otter", BOTH_DARE));
    assert!(after[0].dares_equal < 5 && after[0].repeats[Direction::Up.index()] > 90, "{after:?}");
    assert!(after[3].dares_equal > 65 && after[3].repeats[Direction::Up.index()] == 0, "{after:?}");
}

#[test]
fn one_dare_in_ten_is_no_change() {
    let mut neighbour = Neighbour::default();
    for turn in 0..300 {
        let equal_heads = Count { count: usize::from(turn % 10 == 0), total: 1 };
        let habits = Habits { equal_heads, ..Habits::default() };
        neighbour.see(&Observation { habits, is_surprise: None, opening: None });
    }
    assert_eq!(neighbour.rival(None).dares_equal, 11);
}

#[test]
fn a_draw_is_respected_only_with_a_rival_that_holds_its_own_and_not_for_ever() {
    let after = |surpluses: &[Option<f32>]| {
        let mut neighbour = Neighbour::default();
        surpluses.iter().for_each(|&surplus| neighbour.see_duel(surplus));
        neighbour.respect()
    };
    let [even, weak] = [[Some(0.5), Some(-0.5)], [Some(0.5), Some(0.5)]].map(|it| it.repeat(20));
    let long_ago = [even.clone(), vec![None; 300]].concat();
    assert_eq!([&[][..], &even, &weak, &long_ago].map(after), [0, 74, 0, 12]);
}

#[test]
fn it_comes_to_take_the_middle_food_from_a_rival_that_gives_way() {
    let memory = &Memory::default();
    let eats = |seed| is_in_the_middle(&opening(memory, (Ladder::Duels, 8000), seed, true), 0);
    let eaten = Vec::from_iter((0..20).map(eats));
    assert!(eaten[10..].iter().filter(|&&it| it).count() >= 9, "{eaten:?}");
}

#[test]
fn no_opening_ends_in_the_same_death_more_than_twice() {
    let (memory, mut deaths) = (&Memory::default(), BTreeMap::<_, u32>::new());
    for seed in 0..60 {
        let board = opening(memory, (Ladder::Constrictor, 600), seed, false);
        *deaths.entry(board.canonical(0).key).or_default() +=
            u32::from(!board.snakes[0].is_alive());
    }
    assert!(deaths.values().all(|&times| times <= 2), "{deaths:?}");
}

#[test]
fn a_move_that_keeps_losing_counts_against_itself() {
    let memory = &Memory::default();
    let dies = [Direction::Left, Direction::Up];
    let scores =
        [(); 6].map(|()| meet(memory, "", "Otter", dies).openings[Direction::Left.index()]);
    assert!(scores[0] == 0 && scores.is_sorted_by(|a, b| a > b), "{scores:?}");
}

#[test]
fn presets_share_nothing_and_a_snake_with_no_name_stays_a_stranger() {
    let memory = &Memory::default();
    for name in ["Otter", ""] {
        meet(memory, "one", name, IT_YIELDS);
    }
    let is_stranger = |(preset, name)| meet(memory, preset, name, IT_YIELDS).is_empty();
    assert_eq!(
        [("one", "Otter"), ("two", "Otter"), ("one", "")].map(is_stranger),
        [false, true, true]
    );
}

#[test]
fn a_flood_of_names_takes_little_room_and_pushes_out_no_regular() {
    let memory = &Memory::default();
    (0..3).for_each(|_| _ = rival(memory, "Otter", IT_YIELDS));
    (0..1000).for_each(|name| _ = rival(memory, &format!("{name}{}", "x".repeat(500)), IT_YIELDS));
    assert!(memory.bytes().len() < 50_000, "{}", memory.bytes().len());
    assert_eq!(rival(memory, "Otter", IT_YIELDS).dares_equal, 29);
}

#[test]
fn its_file_holds_it_whole_and_a_damaged_one_is_named() {
    let (memory, folder) = (&Memory::default(), tempfile::tempdir().unwrap());
    let path = &folder.path().join("rivals.memory");
    (0..5).for_each(|_| _ = rival(memory, "Otter", IT_YIELDS));
    let mut bytes = memory.bytes();
    std::fs::write(path, &bytes).unwrap();
    assert_eq!(
        meet(&Memory::open(path).unwrap(), "", "Otter", IT_YIELDS),
        meet(memory, "", "Otter", IT_YIELDS)
    );
    bytes.pop();
    std::fs::write(path, bytes).unwrap();
    let error = Memory::open(path).err().unwrap().to_string();
    assert!(error.contains("rivals.memory") && error.contains("damaged"), "{error}");
}
