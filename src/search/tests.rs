use std::cell::{Cell, RefCell};

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::*;
use crate::board::Direction::{self, Down, Left, Right, Up};
use crate::board::{Board, CellSet};
use crate::eval::{Networks, Style};
use crate::rules;
use crate::testing::{random_board, text};

fn with_query<T>(board: &Board, parameters: &Parameters, ask: impl FnOnce(Query) -> T) -> T {
    let networks = &Networks::default();
    let model = parameters.model(networks, Style::default());
    ask(Query { explained: true, ..Query::new(board, 0, parameters, model) })
}

fn searched(board: &Board, nodes: u64, explained: bool) -> Option<Analysis> {
    with_query(board, &Parameters::default(), |query| {
        search_nodes(&Query { explained, ..query }, &TreeCache::for_nodes(nodes), nodes)
    })
}

fn search_nodes(query: &Query, cache: &TreeCache, nodes: u64) -> Option<Analysis> {
    analyse(query, Limits::new(cache, &mut |it| it >= nodes))
}

fn analysis(drawn: &str) -> Analysis {
    searched(&text(drawn).board, 20_000, true).unwrap()
}

impl Analysis {
    fn at(&self, direction: Direction) -> &MoveAnalysis {
        self.of(direction).unwrap()
    }
}

#[test]
fn cutting_a_rival_off_at_the_wall_is_a_proven_win() {
    let analysis = analysis(
        ". . . . . . .
         . . . . . . .
         > > > > A . .
         . > > B . . .",
    );
    assert_eq!(
        (analysis.best().direction, analysis.at(Down).verdict),
        (Down, Verdict::ProvenWin { turns: 1 })
    );
}

#[test]
fn a_rival_that_will_starve_is_no_proof_while_food_may_appear_in_time() {
    let value = |health| {
        let rows = "> > A . . . .\n. . . . . . .\n. . . . . . .\n. . . . B < <";
        let analysis = analysis(&format!("B: health {health}\n{rows}"));
        analysis.best().verdict
    };
    assert!(matches!(value(3), Verdict::Points(15.0..)));
    assert_eq!(value(2), Verdict::ProvenWin { turns: 2 }, "no food appears beside a head");
}

#[test]
fn a_win_is_no_proof_past_a_shrink_that_could_kill_us_first() {
    let value = |turn, health| {
        let rows = ". . . . . . .\n".repeat(5) + "> > > A . . .\n. > > B . . .";
        analysis(&format!("map: royale\nturn: {turn}\nA: health {health}\n{rows}"))
            .at(Right)
            .verdict
    };
    assert_eq!([value(10, 10), value(24, 90)], [Verdict::ProvenWin { turns: 4 }; 2]);
    assert!(matches!(value(24, 10), Verdict::Points(0.01..)));
}

#[test]
fn contested_food_beats_starving_for_certain() {
    for (health, is_proof) in [(2, true), (4, false)] {
        let analysis = analysis(&format!(
            "A: health {health}
             . . . . . . . . .
             . . . . . . . . .
             . A * B < < < < .
             . ^ . . . . . . .
             . ^ . . . . . . ."
        ));
        assert!(
            analysis.best().direction == Right || analysis.best().dead_by.is_none(),
            "{analysis:?}"
        );
        assert!(analysis.best().chance > 0.0);
        assert_eq!(
            analysis.at(Left).verdict == Verdict::ProvenLoss { turns: 2, punished: 1.0 },
            is_proof
        );
    }
}

#[test]
fn an_exit_that_the_rival_must_guess_beats_a_dead_end_that_lasts_longer() {
    let analysis = analysis(
        ". . . > v . .
         . . . . v . .
         . . . . v > v
         . > v . > ^ v
         . ^ v . . B v
         . . v . . ^ <
         . . > A . . .",
    );
    assert_eq!(analysis.best().direction, Up);
    assert!(analysis.at(Up).chance > 0.0 && analysis.at(Up).dead_by.is_none());
    assert_eq!(analysis.at(Right).verdict, Verdict::ProvenLoss { turns: 4, punished: 1.0 });
    assert_eq!((analysis.at(Right).line.len(), analysis.at(Right).chance), (4, 0.0));
}

#[test]
fn a_meeting_of_equal_heads_costs_the_same_on_a_board_and_on_its_mirror_image() {
    let empty = ". . . . . . .\n".repeat(3);
    let (east, west) = (
        analysis(&format!("{empty}> > A . B < <\n{empty}")),
        analysis(&format!("{empty}> > B . A < <\n{empty}")),
    );
    assert_eq!(east.best().direction == Right, west.best().direction == Left);
    assert!((east.at(Right).chance - west.at(Left).chance).abs() < 0.02, "{east:?}\n{west:?}");
    assert!(east.at(Right).risks_heads && east.at(Right).chance > 0.1, "a risk, and no loss");
}

#[test]
fn an_equal_head_with_nowhere_else_to_go_is_a_draw_worth_a_half_less_contempt() {
    let drawn = format!(". . . A . B\n{}. . . . . .", ". . . ^ . ^\n".repeat(3));
    for (contempt, worth) in [(0.0, 0.5), (0.25, 0.25)] {
        let (board, parameters) =
            (text(&drawn).board, Parameters { contempt, ..Default::default() });
        let search = |query: Query| search_nodes(&query, &TreeCache::for_nodes(5000), 5000);
        let analysis = with_query(&board, &parameters, search).unwrap();
        assert_eq!(analysis.at(Right).chance, worth);
        assert_eq!(analysis.best().direction == Right, analysis.at(Left).chance < worth);
        assert!(matches!(analysis.at(Right).verdict, Verdict::Points(_)), "a draw is no loss");
    }
}

#[test]
fn a_forced_draw_beats_a_game_that_is_lost_later() {
    let analysis = analysis(
        "ruleset: constrictor
         map: empty
         A: length 8
         B: length 8
         . . . . . . .
         . . v . . . .
         . . v . . . .
         . . v v < . .
         . . v B ^ . .
         . . A . . . .",
    );
    assert!(
        analysis.best().direction == Right && (analysis.at(Right).chance - 0.3).abs() < 0.001,
        "{analysis:?}"
    );
    assert!(analysis.at(Left).chance < 0.1);
}

#[test]
fn a_trapped_snake_dies_where_it_still_blocks() {
    let board = text("damage: 100\n~ .\nA <\n~ ^").board;
    assert_eq!(moves::blocking_move(&board, &board.snakes[0]), Right);
}

#[test]
fn a_certain_draw_that_is_no_proof_keeps_its_worth_in_a_tournament_too() {
    for source in ["arena", "tournament"] {
        let rows = "> > A . . . . . . . B < <";
        let analysis = analysis(&format!("source: {source}\n{rows}"));
        assert!((analysis.at(Right).chance - 0.29).abs() < 0.001, "{source}: {analysis:?}");
    }
}

#[test]
fn a_kept_tree_proves_what_has_come_too_near_for_food_to_change() {
    let (mut board, cache) =
        (text("B: length 4\n> > A . . . . . . . B < <").board, TreeCache::new(1 << 20));
    let values = [(); 4].map(|()| {
        let analysis = with_query(&board, &Parameters::default(), |query| {
            search_nodes(&Query { explained: false, ..query }, &cache, 500)
        });
        rules::play_turn(&mut board, &[Right, Left]);
        analysis.unwrap().at(Right).verdict
    });
    assert!(
        matches!(values, [Verdict::Points(_), .., Verdict::ProvenLoss { turns: 1, .. }]),
        "{values:?}"
    );
}

#[test]
fn walled_apart_in_constrictor_the_longer_walk_is_a_proven_win() {
    let analysis = searched(
        &text(
            "ruleset: constrictor
         map: empty
         A: length 9
         B: length 9
         . . . . v v . .
         . . . . v v . .
         . . . . v v . .
         . . . . v v . .
         . . . . v v . .
         . . . A < > B .",
        )
        .board,
        200,
        true,
    )
    .unwrap();
    let Verdict::ProvenWin { turns } = analysis.best().verdict else { panic!("{analysis:?}") };
    assert_eq!((turns, analysis.line().len()), (12, 12));
}

/// C must die on the second turn. Up is a corridor in which we last four. Down leads to the open
/// board, unless B, which is longer, takes that cell.
#[test]
fn a_sure_second_place_is_worth_a_half_and_in_a_tournament_nothing() {
    let outcome = |is_tournament| {
        let mut board = text(
            "ruleset: constrictor
             map: empty
             A: length 20
             B: length 30
             C: length 20
             . v . . . . . . .
             . v . . . . . . .
             . v . . . . . . .
             A < . . . . . . .
             . B < < . . . . .
             . . . . . . v < <
             . . . . . . > C .",
        )
        .board;
        board.mode.tournament = is_tournament;
        let analysis = searched(&board, 20_000, true).unwrap();
        (analysis.best().direction, (analysis.at(Up).chance * 10.0).round())
    };
    assert_eq!([false, true].map(outcome), [(Up, 5.0), (Down, 0.0)]);
}

#[test]
fn in_a_crowd_a_longer_rivals_reach_is_a_proven_loss_and_an_equal_ones_a_risk() {
    let value = |length| {
        let analysis = analysis(&format!(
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
        assert_ne!(analysis.best().direction, Up);
        analysis.at(Up).verdict
    };
    assert!(matches!(value(6), Verdict::ProvenLoss { turns: 1, .. }));
    assert!(matches!(value(4), Verdict::Points(_)));
}

fn open_duel() -> Board {
    text(&format!("> > A . * . .\n{}. . . . B < <", ". . . . . . .\n".repeat(5))).board
}

#[test]
fn every_move_has_a_value_whether_or_not_it_is_explained() {
    let [plain, explained] = [false, true].map(|it| searched(&open_duel(), 5000, it).unwrap());
    for way in [Down, Right] {
        assert!(matches!(plain.at(way).verdict, Verdict::Points(_)));
        assert_eq!(plain.at(way), explained.at(way));
    }
}

#[test]
fn the_next_turn_goes_on_from_the_tree_unless_food_has_appeared() {
    let is_as_if_fresh = |food: Option<(i64, i64)>| {
        let (mut board, cache) = (open_duel(), TreeCache::new(1 << 22));
        let search = |board: &Board, cache: &TreeCache, nodes| {
            with_query(board, &Parameters::default(), |query| search_nodes(&query, cache, nodes))
        };
        let analysis = search(&board, &cache, 10_000).unwrap();
        rules::play_listed_turn(&mut board, &analysis.line()[0]);
        food.into_iter().for_each(|(x, y)| board.food.insert(board.grid.cell(x, y).unwrap()));
        let is_same = search(&board, &cache, 200) == search(&board, &cache.blank(), 200);
        (is_same, cache.kept_bytes() < 1 << 16)
    };
    assert_eq!(is_as_if_fresh(None), (false, false));
    assert_eq!(is_as_if_fresh(Some((3, 3))), (true, true));
}

#[test]
fn the_trees_of_many_games_stay_within_the_hash() {
    let cache = &TreeCache::within(1 << 18);
    for seed in 0..20 {
        let board = &random_board(11, 11, 2, seed);
        with_query(board, &Parameters::default(), |query| search_nodes(&query, cache, 4000));
        assert!(cache.kept_bytes() < 1 << 18, "{}", cache.kept_bytes());
    }
    assert!(cache.kept_bytes() > 1 << 16);
}

#[test]
fn a_spare_thread_adds_its_nodes_and_leaves_when_it_is_wanted_elsewhere() {
    // The first question starts the helper, and each later one lets it search a little more.
    let (asked, counter) = (AtomicUsize::new(0), Cell::new(0));
    let pool = &rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let count = &|| usize::from(asked.fetch_add(1, Relaxed) < 4);
    let spare = Some(SpareThreads { pool, count });
    let mut stop = |nodes| {
        counter.set(nodes);
        asked.load(Relaxed) > 4
    };
    let analysis = with_query(&open_duel(), &Parameters::default(), |query| {
        let cache = &TreeCache::new(1 << 20);
        analyse(
            &Query { explained: false, ..query },
            Limits { spare, ..Limits::new(cache, &mut stop) },
        )
    });
    assert_eq!(asked.into_inner(), 5);
    assert!(analysis.unwrap().nodes > counter.get());
}

#[test]
fn analyses_come_as_the_search_goes_and_change_nothing() {
    let (board, sent) = (&open_duel(), RefCell::new(vec![0]));
    let on_progress = Some(&(|it: Analysis| sent.borrow_mut().push(it.nodes)) as _);
    let last = with_query(board, &Parameters::default(), |query| {
        let (cache, stop) = (&TreeCache::for_nodes(9000), &mut |it| it >= 9000);
        analyse(&query, Limits { on_progress, ..Limits::new(cache, stop) })
    });
    assert_eq!(last, searched(board, 9000, true));
    let gaps = Vec::from_iter(sent.take().windows(2).map(|pair| pair[1] - pair[0]));
    assert!(gaps.len() >= 3 && gaps.iter().all(|gap| (2000..3200).contains(gap)), "{gaps:?}");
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
            ways.push(moves::blocking_move(board, snake));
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
fn it_takes_a_certain_death_only_for_a_draw_or_a_place() {
    let mut tried = 0;
    for seed in 0..4000 {
        let (side, snakes) = (4 + seed as usize % 3, 2 + seed as usize / 3 % 2);
        let board = &random_board(side, side, snakes, seed);
        let open = rules::open_moves(board, &board.snakes[0]).map(|(way, _)| way);
        let (living, dying): (Vec<_>, Vec<_>) = open.partition(|&way| can_live(board, way, 5));
        if board.snakes.len() > 1 && !living.is_empty() && !dying.is_empty() {
            tried += 1;
            let analysis = searched(board, 20_000, false).unwrap();
            let (best, earns_a_place) = (analysis.best().direction, analysis.best().chance > 0.0);
            let shown = crate::board::TextBoard::new(board.clone(), 0);
            assert!(
                living.contains(&best) || earns_a_place,
                "{best} of {living:?}, seed {seed}:\n{shown}"
            );
        }
    }
    assert!(tried > 150, "only {tried} boards had such a choice");
}

/// Whether we win a duel within `turns` after `first`, whatever the rival does and wherever the engine
/// puts one new food, if it `may_feed`. It knows only the rules.
fn wins(board: &Board, first: Direction, turns: u32, may_feed: bool) -> bool {
    Direction::ALL.into_iter().all(|reply| {
        let mut after = board.clone();
        rules::play_turn(&mut after, &[first, reply]);
        if after.living().count() < 2 || turns == 1 {
            return after.snakes[0].is_alive() && !after.snakes[1].is_alive();
        }
        let goes_on = |board: &Board, may_feed| {
            Direction::ALL.into_iter().any(|way| wins(board, way, turns - 1, may_feed))
        };
        let is_beside_a_head =
            |cell| after.snakes.iter().any(|snake| after.grid.distance(snake.head(), cell) == 1);
        let free = after.grid.cells().filter(|&cell| {
            let is_wall = rules::step_cost(&after, cell) > 100;
            may_feed && !after.occupied().contains(cell) && !is_beside_a_head(cell) && !is_wall
        });
        let mut fed =
            free.map(|cell| Board { food: after.food | CellSet::single(cell), ..after.clone() });
        goes_on(&after, may_feed) && fed.all(|board| goes_on(&board, false))
    })
}

#[test]
fn a_proven_win_holds_wherever_a_new_food_appears() {
    let mut deep = 0;
    for seed in 0..1500 {
        let mut board = random_board(4 + seed as usize % 2, 4, 2, seed);
        (board.mode.royale, board.mode.snail) = (false, false);
        let analysis = searched(&board, 2000, false).filter(|_| board.snakes.len() == 2);
        if let Some(analysis) = analysis
            && let Verdict::ProvenWin { turns: turns @ ..=5 } = analysis.best().verdict
        {
            deep += usize::from(turns > 2);
            let shown = crate::board::TextBoard::new(board.clone(), 0);
            assert!(wins(&board, analysis.best().direction, turns, true), "seed {seed}:\n{shown}");
        }
    }
    assert!(deep > 30, "only {deep} wins took long enough for food to matter");
}
