//! A search's trees, threads and reports.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::*;

fn open_duel() -> Board {
    text(&format!("> > A . * . .\n{}. . . . B < <", empty_rows(5))).board
}

#[test]
fn with_no_contempt_the_seats_chances_add_up_to_one_for_each_pair() {
    let parameters = &Parameters { contempt: 0.0, ..Default::default() };
    for seed in 0..100 {
        let (board, cache) =
            (random_board(6, 6, 2 + seed as usize % 3, seed), TreeCache::new(1 << 20));
        let seats =
            analyse_with(&board, parameters, Limits::new(&cache, &mut |it| it >= 2000)).seats;
        let total: f32 = seats.iter().flatten().map(|seat| seat.chance).sum();
        assert!((total - seats.len() as f32 / 2.0).abs() < 1e-3, "seed {seed}: {seats:?}");
    }
}

#[test]
fn the_next_turn_goes_on_from_the_tree_unless_food_has_appeared() {
    let is_as_if_fresh = |food: Option<(i64, i64)>| {
        let (mut board, cache) = (open_duel(), TreeCache::new(1 << 22));
        let analysis = in_cache(&board, &cache, 10_000);
        rules::play_listed_turn(&mut board, &analysis.line()[0]);
        food.into_iter().for_each(|(x, y)| board.food.insert(board.grid.cell(x, y).unwrap()));
        (in_cache(&board, &cache, 200) == searched(&board, 200), cache.kept_bytes() < 1 << 16)
    };
    assert_eq!([None, Some((3, 3))].map(is_as_if_fresh), [(false, false), (true, true)]);
}

#[test]
fn only_a_continued_search_goes_on_in_the_tree_of_its_own_turn() {
    let growth = |is_continued| {
        let (board, cache) = (&open_duel(), &TreeCache::new(1 << 22));
        let first = in_cache(board, cache, 5000);
        let stop = &mut |it| it >= 5000;
        let second = analyse_with(
            board,
            &Parameters::default(),
            Limits { is_continued, ..Limits::new(cache, stop) },
        );
        second.depth.cmp(&first.depth)
    };
    assert!(growth(false).is_eq() && growth(true).is_gt());
}

#[test]
fn the_trees_of_many_games_stay_within_the_hash() {
    let cache = &TreeCache::within(1 << 18);
    for seed in 0..20 {
        in_cache(&random_board(11, 11, 2, seed), cache, 4000);
        assert!(cache.kept_bytes() < 1 << 18, "{}", cache.kept_bytes());
    }
    assert!(cache.kept_bytes() > 1 << 16);
}

#[test]
fn a_spare_thread_adds_its_nodes_and_leaves_when_it_is_wanted_elsewhere() {
    // The first question starts the helper, and each later one lets it search a little more.
    let (asked, own_nodes) = (AtomicUsize::new(0), Cell::new(0));
    let pool = &rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let count = &|| usize::from(asked.fetch_add(1, Relaxed) < 4);
    let stop = &mut |nodes| {
        own_nodes.set(nodes);
        asked.load(Relaxed) > 4
    };
    let (spare, cache) = (Some(SpareThreads { pool, count }), &TreeCache::new(1 << 20));
    let limits = Limits { spare, ..Limits::new(cache, stop) };
    assert!(analyse_with(&open_duel(), &Parameters::default(), limits).nodes > own_nodes.get());
    assert_eq!(asked.into_inner(), 5);
}

#[test]
fn analyses_come_as_the_search_goes_and_change_nothing() {
    let (board, sent) = (&open_duel(), RefCell::new(vec![0]));
    let on_progress = Some(&(|it: Analysis| sent.borrow_mut().push(it.nodes)) as _);
    let (cache, stop) = (&TreeCache::for_nodes(9000), &mut |it| it >= 9000);
    let limits = Limits { on_progress, ..Limits::new(cache, stop) };
    assert_eq!(analyse_with(board, &Parameters::default(), limits), searched(board, 9000));
    let gaps = Vec::from_iter(sent.take().windows(2).map(|pair| pair[1] - pair[0]));
    assert!(gaps.len() >= 3 && gaps.iter().all(|gap| (2000..3200).contains(gap)), "{gaps:?}");
}
