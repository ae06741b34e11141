use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;

use super::prover::{Prover, TURN};
use super::score::{INFINITE, Score};
use super::window::Window;
use super::*;
use crate::board::Direction::{self, Down, Left, Right, Up};
use crate::board::MAX_SNAKES;
use crate::eval::{Networks, Style};
use crate::rules;
use crate::testing::{random_board, seeded, text};

fn with_query<T>(board: &Board, parameters: &Parameters, ask: impl FnOnce(Query) -> T) -> T {
    let mut bias = [None; 4];
    rules::open_moves(board, &board.snakes[0]).for_each(|(way, _)| bias[way.index()] = Some(0));
    let networks = &Networks::default();
    let model = parameters.model(networks, Style::default());
    ask(Query { board, you: 0, parameters, model, bias, explained: true })
}

fn searched(board: &Board, nodes: u64, explained: bool) -> Option<Report> {
    with_query(board, &Parameters::default(), |query| {
        search_nodes(&Query { explained, ..query }, &mut Table::for_nodes(nodes), nodes)
    })
}

fn search_nodes(query: &Query, table: &mut Table, nodes: u64) -> Option<Report> {
    search(query, table, &mut |it| it >= nodes, None, None)
}

fn report(drawn: &str) -> Report {
    searched(&text(drawn).board, 20_000, true).unwrap()
}

impl Report {
    fn of(&self, direction: Direction) -> &Outlook {
        self.outlooks[direction.index()].as_ref().unwrap()
    }
}

#[test]
fn cutting_a_rival_off_at_the_wall_is_a_proven_win() {
    let report = report(
        ". . . . . . .
         . . . . . . .
         > > > > A . .
         . > > B . . .",
    );
    assert_eq!((report.best, report.of(Down).value), (Down, Value::Win { turns: 1 }));
}

#[test]
fn a_rival_that_will_starve_is_no_proof_while_food_may_appear_in_time() {
    let value = |health| {
        let rows = "> > A . . . .\n. . . . . . .\n. . . . . . .\n. . . . B < <";
        let report = report(&format!("B: health {health}\n{rows}"));
        report.of(report.best).value
    };
    assert!(matches!(value(3), Value::Estimate(6000..)));
    assert_eq!(value(2), Value::Win { turns: 2 }, "no food appears beside a head");
}

#[test]
fn a_win_is_no_proof_past_a_shrink_that_could_kill_us_first() {
    let value = |turn, health| {
        let rows = ". . . . . . .\n".repeat(5) + "> > > A . . .\n. > > B . . .";
        report(&format!("map: royale\nturn: {turn}\nA: health {health}\n{rows}")).of(Right).value
    };
    assert_eq!([value(10, 10), value(24, 90)], [Value::Win { turns: 4 }; 2]);
    assert!(matches!(value(24, 10), Value::Estimate(6000..)));
}

#[test]
fn contested_food_beats_starving_for_certain() {
    for (health, is_proof) in [(2, true), (4, false)] {
        let report = report(&format!(
            "A: health {health}
             . . . . . . . . .
             . . . . . . . . .
             . A * B < < < < .
             . ^ . . . . . . .
             . ^ . . . . . . ."
        ));
        assert!(report.best == Right || !report.of(report.best).certain_death, "{report:?}");
        assert!(report.of(report.best).chance > 0.0);
        assert_eq!(report.of(Left).value == Value::Loss { turns: 2, punished: 1.0 }, is_proof);
    }
}

#[test]
fn an_exit_that_the_rival_must_guess_beats_a_dead_end_that_lasts_longer() {
    let report = report(
        ". . . > v . .
         . . . . v . .
         . . . . v > v
         . > v . > ^ v
         . ^ v . . B v
         . . v . . ^ <
         . . > A . . .",
    );
    assert_eq!(report.best, Up);
    assert!(matches!(report.of(Up).value, Value::Loss { turns: 2, punished: 0.5..0.999 }));
    assert_eq!(report.of(Right).value, Value::Loss { turns: 4, punished: 1.0 });
    assert_eq!((report.of(Right).line.len(), report.of(Right).chance), (4, 0.0));
}

#[test]
fn a_meeting_of_equal_heads_costs_the_same_on_a_board_and_on_its_mirror_image() {
    let empty = ". . . . . . .\n".repeat(3);
    let (east, west) = (
        report(&format!("{empty}> > A . B < <\n{empty}")),
        report(&format!("{empty}> > B . A < <\n{empty}")),
    );
    assert!(east.best != Right && west.best != Left);
    assert!((east.of(Right).chance - west.of(Left).chance).abs() < 0.02, "{east:?}\n{west:?}");
    assert!(east.of(Right).risks_heads && east.of(Right).chance > 0.1, "a risk, and no loss");
}

#[test]
fn it_does_not_meet_an_equal_head_that_has_nowhere_else_to_go() {
    let rows = |top| format!("{top}\n{}", ". . . ^ . ^\n".repeat(3) + ". . . . . .");
    assert_eq!(report(&rows(". . . A . B")).best, Left);
    let mirrored = format!("B . A . . .\n{}", "^ . ^ . . .\n".repeat(3) + ". . . . . .");
    assert_eq!(report(&mirrored).best, Right);
}

#[test]
fn in_a_crowd_a_longer_rivals_reach_is_a_proven_loss_and_an_equal_ones_a_risk() {
    let value = |length| {
        let report = report(&format!(
            "A: length 4
             B: length {length}
             . . . . . . . . .
             . . . . . . C < <
             > > > B . . . . .
             . . . . . . . . .
             . . > A . . . . .
             . . ^ . . . . . .
             . . . . . . . . ."
        ));
        assert_ne!(report.best, Up);
        report.of(Up).value
    };
    assert!(matches!(value(6), Value::Loss { turns: 1, .. }));
    assert!(matches!(value(4), Value::Estimate(_)));
}

fn open_duel() -> Board {
    text(&format!("> > A . * . .\n{}. . . . B < <", ". . . . . . .\n".repeat(5))).board
}

#[test]
fn every_move_has_a_value_whether_or_not_it_is_explained() {
    let [plain, explained] = [false, true].map(|it| searched(&open_duel(), 5000, it).unwrap());
    for way in [Down, Right] {
        assert!(matches!(plain.of(way).value, Value::Estimate(_)));
        assert_eq!(plain.of(way), explained.of(way));
    }
}

/// The visits that a search of `board` starts with.
fn visits_kept(board: &Board, table: &Table) -> u32 {
    with_query(board, &Parameters::default(), |Query { model, parameters, .. }| {
        let mcts = Mcts::<2>::new(board.reseated(&[0, 1]), model, parameters, 0);
        mcts.resumed(&table.trees(1).0, 1 << 20).visits()
    })
}

#[test]
fn the_next_turn_goes_on_from_the_tree_on_any_thread_unless_food_has_appeared() {
    let (mut board, ours) = (open_duel(), &mut Table::for_threads(1 << 20, 2));
    let other_threads = &ours.clone();
    let report = with_query(&board, &Parameters::default(), |query| {
        search_nodes(&query, ours, 10_000).unwrap()
    });
    rules::play_listed_turn(&mut board, &report.line()[0]);
    let mut with_food = board.clone();
    with_food.food.insert(board.grid.cell(3, 3).unwrap());
    assert_eq!(visits_kept(&with_food, other_threads), 0);
    assert!(visits_kept(&board, other_threads) > 100);
}

#[test]
fn a_crowded_table_keeps_a_smaller_tree() {
    let kept = |is_crowded: bool| {
        let mut table = Table::new(1 << 20);
        table.is_crowded = is_crowded;
        with_query(&open_duel(), &Parameters::default(), |query| {
            search_nodes(&query, &mut table, 30_000).unwrap()
        });
        table.trees(1).0.bytes()
    };
    assert!(kept(true) < 1 << 18 && kept(false) > 1 << 18);
}

#[test]
fn a_spare_thread_adds_its_nodes_and_leaves_when_it_is_wanted_elsewhere() {
    // The first question starts the helper, and each later one lets it search a little more.
    let (asked, budget) = (AtomicUsize::new(0), Cell::new(0));
    let pool = &rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let count = &|| usize::from(asked.fetch_add(1, Relaxed) < 4);
    let spare = Some(SpareThreads { pool, count });
    let mut stop = |nodes| {
        budget.set(nodes);
        asked.load(Relaxed) > 4
    };
    let report = with_query(&open_duel(), &Parameters::default(), |query| {
        let table = &mut Table::new(1 << 20);
        search(&Query { explained: false, ..query }, table, &mut stop, spare, None)
    });
    assert_eq!(asked.into_inner(), 5);
    assert!((3 * 64..3 * 100).contains(&(report.unwrap().nodes - budget.get())));
}

#[test]
fn interim_reports_come_when_they_are_due_and_change_nothing() {
    let mut interims = 0;
    for seed in 0..60 {
        let (board, sent) = (&random_board(7, 7, 2 + seed as usize % 3, seed), Mutex::new(vec![]));
        let spells = AtomicUsize::new(0);
        let is_due = &|| spells.fetch_add(1, Relaxed) >= 5;
        let interim = Some(Interim { is_due, send: &|report| sent.lock().unwrap().push(report) });
        let last = with_query(board, &Parameters::default(), |query| {
            search(&query, &mut Table::for_nodes(3000), &mut |it| it >= 3000, None, interim)
        });
        assert_eq!(last, searched(board, 3000, true), "seed {seed}");
        let sent = sent.into_inner().unwrap();
        assert_eq!(sent.len(), spells.into_inner().saturating_sub(5), "seed {seed}");
        interims += sent.len();
    }
    assert!(interims > 30, "{interims}");
}

fn with_prover<T>(board: &Board, parameters: &Parameters, ask: impl FnOnce(Prover<2>) -> T) -> T {
    with_query(board, parameters, |query| {
        let seats = Vec::from_iter(0..board.snakes.len());
        ask(Prover::new(&query, &seats, &mut Table::new(1 << 14), &mut |_| false))
    })
}

#[test]
fn far_rivals_are_tried_with_every_move_of_each_other_only_in_constrictor() {
    let replies = |ruleset| {
        let board = &text(&format!(
            "ruleset: {ruleset}
             . . . . . . . . .
             > > B . . . C < <
             . . . . . . . . .
             . . . . . . . . .
             . . . . . . . . .
             > > A . . . . . ."
        ))
        .board;
        with_prover(board, &Parameters::default(), |prover| {
            prover.choices(0, &mut [Up; MAX_SNAKES]).replies
        })
    };
    assert_eq!((replies("standard"), replies("constrictor")), (3, 9));
}

/// Minimax with no window, table or move ordering, on copies of the board.
fn exhaustive(prover: &mut Prover<2>, depth: i32, ply: usize) -> Score {
    let (board, mut moves) = (prover.board.clone(), [Up; MAX_SNAKES]);
    let (all, before) = (prover.choices(depth, &mut moves), prover.living_seats());
    let depth = depth - prover.cost(&all);
    let mut best = -INFINITE;
    for &our_move in all.options[0].as_slice() {
        let choices = all.without_meetings(&board, our_move);
        let mut worst = if choices.may_meet { 0 } else { INFINITE };
        let [_, first, second, _] = choices.options.each_ref().map(|options| options.as_slice());
        for (&a, &b) in first.iter().flat_map(|a| second.iter().map(move |b| (a, b))) {
            rules::play_turn(&mut prover.board, &[our_move, a, b]);
            let score = match prover.outcome(before, ply + 1) {
                Some(score) => score,
                None if prover.is_leaf(depth, ply + 1) => 0,
                None => exhaustive(prover, depth, ply + 1),
            };
            let has_shrunk = prover.board.turn > prover.next_shrink;
            worst = worst.min(if has_shrunk { prover.after_shrink(score, before) } else { score });
            prover.board = board.clone();
        }
        best = best.max(worst);
    }
    best
}

/// Whether any open moves of the rivals let us win or live for `turns` after `first`. It knows
/// only the rules. A rival with no open move stays on the board if it can.
fn can_live(board: &Board, first: Direction, turns: u32) -> bool {
    let open = |board: &Board, seat: usize| {
        Vec::from_iter(rules::open_moves(board, &board.snakes[seat]).map(|(way, _)| way))
    };
    let mut joint = vec![vec![first]];
    for (seat, snake) in board.snakes.iter().enumerate().skip(1) {
        let mut ways = if snake.is_alive() { open(board, seat) } else { Vec::new() };
        if ways.is_empty() {
            ways.extend(board.grid.neighbours(snake.head()).next().map(|(way, _)| way));
        }
        joint = joint
            .iter()
            .flat_map(|it| ways.iter().map(|&way| [&it[..], &[way]].concat()))
            .collect();
    }
    joint.iter().any(|moves| {
        let mut after = board.clone();
        rules::play_turn(&mut after, moves);
        let goes_on = || open(&after, 0).into_iter().any(|way| can_live(&after, way, turns - 1));
        after.snakes[0].is_alive() && (turns == 1 || after.living().count() == 1 || goes_on())
    })
}

/// Small boards on which some moves die within five turns whatever the rivals do, and some need not.
#[test]
fn it_never_takes_a_move_that_dies_whatever_the_rivals_do_while_another_does_not() {
    let mut tried = 0;
    for seed in 0..4000 {
        let (side, snakes) = (4 + seed as usize % 3, 2 + seed as usize / 3 % 2);
        let board = &random_board(side, side, snakes, seed);
        let open = rules::open_moves(board, &board.snakes[0]).map(|(way, _)| way);
        let (living, dying): (Vec<_>, Vec<_>) = open.partition(|&way| can_live(board, way, 5));
        if board.snakes.len() > 1 && !living.is_empty() && !dying.is_empty() {
            tried += 1;
            let best = searched(board, 20_000, false).unwrap().best;
            let shown = crate::board::TextBoard::new(board.clone(), 0);
            assert!(living.contains(&best), "{best} of {living:?}, seed {seed}:\n{shown}");
        }
    }
    assert!(tried > 150, "only {tried} boards had such a choice");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn pruning_and_the_table_keep_the_exhaustive_value(
        (width, height, snakes, seed) in (4..=6usize, 4..=6usize, 2..=3usize, any::<u64>())
    ) {
        let parameters = &Parameters { reach: 100.0, reduction: 0.0, ..Parameters::default() };
        with_prover(&random_board(width, height, snakes, seed), parameters, |mut prover| {
            for depth in (1..=3).map(|turns| turns * TURN) {
                let pruned = prover.our_choice(depth, 0, Window::FULL).ok();
                prop_assert_eq!(pruned, Some(exhaustive(&mut prover, depth, 0)));
            }
            Ok(())
        })?;
    }
}
