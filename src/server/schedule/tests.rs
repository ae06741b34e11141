//! Games that ask for their next move as soon as they have the last, on a clock of our own.

use super::*;

const TICK: Duration = Duration::from_micros(100);
/// From a reply to the game's next request.
const ROUND_TRIP: Duration = Duration::from_millis(1);
/// What timeouts of 130 and 500 ms leave a search.
const SHORT: u64 = 65;
const USUAL: u64 = 380;

struct Game {
    window: Duration,
    /// `None` while it waits for a reply.
    asks_at: Option<Instant>,
    deadline: Instant,
    /// The time that each move has had.
    moves: Vec<Duration>,
}

/// The least and the mean milliseconds that each game's moves get in five seconds.
fn play(threads: usize, windows_ms: &[u64]) -> Vec<(f64, f64)> {
    let (start, mut schedule) = (Instant::now(), Schedule::new(threads));
    let game = |&ms| {
        let window = Duration::from_millis(ms);
        Game { window, asks_at: Some(start), deadline: start, moves: Vec::new() }
    };
    let mut games = Vec::from_iter(windows_ms.iter().map(game));
    let mut stacks = Vec::from_iter((0..threads).map(|_| Vec::<(Slot, usize)>::new()));
    for now in (0..50_000).map(|ticks| start + TICK * ticks) {
        for (id, game) in games.iter_mut().enumerate() {
            // A job that was dropped is answered by the timer.
            if game.asks_at.unwrap_or(game.deadline + ROUND_TRIP) <= now {
                (game.asks_at, game.deadline) = (None, now + game.window);
                game.moves.push(Duration::ZERO);
                schedule.add(id, now, game.deadline, true);
            }
        }
        for stack in &mut stacks {
            loop {
                if stack.is_empty() {
                    stack.extend(schedule.start(now));
                }
                let Some((slot, id)) = stack.last() else { break };
                let game = &mut games[*id];
                match schedule.step(slot, now) {
                    Step::SearchUntil(_) => break *game.moves.last_mut().unwrap() += TICK,
                    Step::Lend(slot, id) => stack.push((slot, id)),
                    Step::Stop => {
                        assert!(now <= game.deadline + TICK, "a search overran its deadline");
                        game.asks_at = Some(now + ROUND_TRIP);
                        let (slot, _) = stack.pop().unwrap();
                        match stack.last_mut() {
                            Some((host, _)) => schedule.take_back(host, &slot, now),
                            None => schedule.finish(),
                        }
                    }
                }
            }
        }
    }
    let summary = |game: &Game| {
        let finished = game.moves.split_last().unwrap().1;
        let times = finished.iter().map(|time| time.as_secs_f64() * 1000.0);
        (times.clone().fold(f64::MAX, f64::min), times.sum::<f64>() / finished.len() as f64)
    };
    games.iter().map(summary).collect()
}

#[test]
fn games_with_threads_of_their_own_have_all_their_time() {
    let times = play(2, &[USUAL, SHORT]);
    assert!(times[0].0 > 379.0 && times[1].0 > 64.0, "{times:?}");
}

#[test]
fn eight_games_with_a_short_timeout_leave_a_usual_one_its_share() {
    for threads in [1, 2] {
        for short in [20, SHORT, 180] {
            let times = play(threads, &[&[short; 8][..], &[USUAL]].concat());
            let (share, (least, mean)) = (USUAL as f64 * threads as f64 / 9.0, times[8]);
            assert!(least > 0.7 * share && mean < 1.5 * share, "{threads}, {short}: {times:?}");
        }
    }
}

#[test]
fn no_mix_of_timeouts_starves_a_game() {
    let mixes: [&[u64]; 6] = [
        &[USUAL; 9],
        &[USUAL, SHORT],
        &[2000, 2000, 2000, 2000, USUAL],
        &[USUAL, USUAL, USUAL, USUAL, USUAL, USUAL, USUAL, USUAL, SHORT],
        &[SHORT, SHORT, SHORT, SHORT, SHORT, SHORT, SHORT, SHORT, USUAL, USUAL],
        &[2000, 900, USUAL, 304, 150, SHORT],
    ];
    for (threads, windows) in [1, 2].into_iter().flat_map(|it| mixes.map(|mix| (it, mix))) {
        let times = play(threads, windows);
        for (&window, &(least, mean)) in windows.iter().zip(&times) {
            // A game that is answered early comes back early, so it has half as much twice as often.
            let share = (window as usize * threads) as f64 / windows.len() as f64;
            assert!(least > 0.0 && mean > share / 4.0, "{threads}, {windows:?}: {times:?}");
        }
    }
}

#[test]
fn a_job_that_does_not_give_way_keeps_its_thread_from_its_peers() {
    for (gives_way, end_ms) in [(true, 180), (false, 360)] {
        let (now, mut schedule) = (Instant::now(), Schedule::new(1));
        let at = |ms| now + Duration::from_millis(ms);
        schedule.add((), now, at(360), gives_way);
        let (slot, ()) = schedule.start(now).unwrap();
        schedule.add((), now, at(400), gives_way);
        assert!(matches!(schedule.step(&slot, now), Step::SearchUntil(end) if end == at(end_ms)));
    }
}
