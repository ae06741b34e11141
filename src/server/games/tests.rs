//! Games against a made-up engine, on a clock of our own.

use super::*;
use crate::rules::play_turn;
use crate::server::Clock;
use crate::testing::text;

const TIMEOUT_MS: u64 = 500;
const FULL_MS: u64 = 380;

/// What an engine reports of a round trip.
type Reporter = fn(u64) -> Option<u64>;
const AS_THE_CLI: Reporter = |ms| Some(ms.min(TIMEOUT_MS));
const ZERO_IF_LATE: Reporter = |ms| Some(ms).filter(|&ms| ms < TIMEOUT_MS);
const NEVER: Reporter = |_| None;

fn request(game: &str, drawn: &str) -> Request {
    let mut frame = Frame::unnamed(text(drawn).board);
    frame.game.id = game.into();
    Request { frame, you: 0, wants_thoughts: false }
}

fn search_ms(delivery: Delivery) -> u64 {
    Clock::USUAL.allowance(Duration::from_millis(TIMEOUT_MS), delivery).search.as_millis() as u64
}

/// A game on a wrapped board, where no move is fatal.
struct Engine {
    request: Request,
    reporter: Reporter,
    last_move: Direction,
    late: usize,
}

struct Host {
    games: Games,
    now: Instant,
}

impl Engine {
    fn new(game: &str, reporter: Reporter) -> Self {
        let empty_rows = ". . . . . . . . .\n".repeat(8);
        let drawn = format!("ruleset: wrapped\nA: length 3\n{empty_rows}A . . . . . . . .");
        Self { request: request(game, &drawn), reporter, last_move: Direction::Up, late: 0 }
    }
}

impl Host {
    fn new() -> Self {
        Self { games: Games::default(), now: Instant::now() }
    }

    /// Plays a turn for each round trip, using all the time allowed, and returns those times.
    fn play(&mut self, engine: &mut Engine, trips: impl IntoIterator<Item = u64>) -> Vec<u64> {
        let turn = |trip| {
            let took = search_ms(self.games.asked(&engine.request, Sighting::default(), self.now));
            let turns_right = engine.request.board().turn() % 5 >= 3;
            let answer = if turns_right { Direction::Right } else { Direction::Up };
            self.games.answered(&engine.request, answer, Duration::from_millis(took));
            if took + trip < TIMEOUT_MS {
                engine.last_move = answer;
            } else {
                engine.late += 1;
            }
            play_turn(&mut engine.request.frame.board, &[engine.last_move]);
            engine.request.frame.snakes[0].latency_ms = (engine.reporter)(took + trip);
            self.now += Duration::from_millis(TIMEOUT_MS);
            took
        };
        trips.into_iter().map(turn).collect()
    }
}

/// Thirty round trips of 250 to 300 ms.
fn slow() -> impl Iterator<Item = u64> {
    [250, 250, 300, 262, 281, 300].into_iter().cycle().take(30)
}

#[test]
fn a_slow_link_costs_one_late_move_and_none_in_later_games() {
    for reporter in [AS_THE_CLI, ZERO_IF_LATE] {
        let mut host = Host::new();
        for (game, late) in [("first", 1), ("second", 0), ("third", 0)] {
            let mut engine = Engine::new(game, reporter);
            let times = host.play(&mut engine, slow());
            assert_eq!((engine.late, times[29]), (late, 125), "{game}: {times:?}");
            host.now += Duration::from_secs(3600);
        }
    }
}

#[test]
fn the_margin_follows_a_link_that_slows_down_and_mends() {
    for reporter in [AS_THE_CLI, ZERO_IF_LATE] {
        let (mut host, mut engine) = (Host::new(), Engine::new("first", reporter));
        assert_eq!(host.play(&mut engine, [1; 10]), [FULL_MS; 10]);
        host.play(&mut engine, slow());
        assert_eq!(host.play(&mut engine, [1; 14])[12..], [FULL_MS; 2]);
        assert_eq!(engine.late, 1);
        assert_eq!(host.play(&mut Engine::new("second", reporter), [1; 3]), [FULL_MS; 3]);
    }
}

#[test]
fn a_link_that_mends_between_games_shortens_one_move() {
    let mut host = Host::new();
    host.play(&mut Engine::new("slow", AS_THE_CLI), slow());
    host.now += Duration::from_secs(60);
    assert_eq!(host.play(&mut Engine::new("next", AS_THE_CLI), [1; 3]), [125, FULL_MS, FULL_MS]);
    assert_eq!(host.play(&mut Engine::new("last", AS_THE_CLI), [1; 3]), [FULL_MS; 3]);
}

#[test]
fn wild_reports_cost_other_games_nothing() {
    let liars: [Reporter; 3] = [|_| Some(TIMEOUT_MS), |_| Some(480), |_| Some(u32::MAX.into())];
    for liar in liars {
        let mut host = Host::new();
        (0..20).for_each(|game| _ = host.play(&mut Engine::new(&game.to_string(), liar), [1; 20]));
        assert_eq!(host.play(&mut Engine::new("honest", AS_THE_CLI), [1; 5]), [FULL_MS; 5]);
    }
}

#[test]
fn believable_false_reports_shorten_only_the_first_move_of_another_game() {
    let mut host = Host::new();
    let mut liar = Engine::new("liar", |ms| Some(ms + 299));
    let mut honest = Engine::new("honest", AS_THE_CLI);
    host.play(&mut liar, [1; 10]);
    for expected in [125, FULL_MS, FULL_MS, FULL_MS] {
        assert_eq!(host.play(&mut honest, [1]), [expected]);
        host.play(&mut liar, [1]);
    }
    // A seat that is new to us in mid-game brings a latency, and the link is no slower than that.
    honest.request.frame.game.id = "joined late".into();
    honest.request.frame.snakes[0].latency_ms = Some(12);
    assert_eq!(host.play(&mut honest, [1]), [FULL_MS]);
}

#[test]
fn an_engine_that_reports_no_latency_costs_one_short_move() {
    let times = Host::new().play(&mut Engine::new("game", NEVER), [1; 30]);
    assert_eq!(times.iter().filter(|&&took| took != FULL_MS).count(), 1, "{times:?}");
}

#[test]
fn late_moves_that_another_instance_answered_widen_the_margin_step_by_step() {
    let (games, now, mut asked) = (Games::default(), Instant::now(), request("game", "> A . ."));
    asked.frame.snakes[0].latency_ms = Some(TIMEOUT_MS);
    let times = [1, 3, 5].map(|turn| {
        asked.frame.board.turn = turn;
        search_ms(games.asked(&asked, Sighting::default(), now))
    });
    assert_eq!(times, [340, 240, 125]);
}

#[test]
fn a_repeated_request_is_allowed_what_it_was_at_first() {
    let (mut host, mut engine) = (Host::new(), Engine::new("game", AS_THE_CLI));
    host.play(&mut engine, [100]);
    assert_eq!(
        [(); 2].map(|()| search_ms(host.games.asked(
            &engine.request,
            Sighting::default(),
            host.now
        ))),
        [340; 2]
    );
}

#[test]
fn the_reply_is_earlier_where_repeating_our_last_move_would_kill_us() {
    let search = |drawn| {
        search_ms(Games::default().asked(&request("", drawn), Sighting::default(), Instant::now()))
    };
    assert_eq!(search("> A . .\n. . . ."), FULL_MS);
    for deadly in [
        ". . > A\n. . . .",
        "> A v .\n. . B .\nB: length 3",
        "A: health 9\n> A ~ .\n. . . .",
        "A: length 3\n. A . .\n. . . .",
    ] {
        assert_eq!(search(deadly), 304, "{deadly}");
    }
}

#[test]
fn an_early_death_is_remembered_until_the_game_ends() {
    let (games, now, mut asked) = (Games::default(), Instant::now(), request("game", "A . B . C"));
    games.asked(&asked, Sighting::default(), now);
    assert_eq!([games.running(now), games.running(now + RUNNING_FOR)], [1, 0]);
    asked.frame.snakes.clear();
    asked.frame.board.snakes.clear();
    asked.frame.board.turn = 300;
    let mut end = serde_json::json!(asked.frame.request_json(0));
    end["you"] = serde_json::json!({"id": "A"});
    let (_, finish) = games.end(Listed::notice(end.to_string().as_bytes()).unwrap());
    assert_eq!(finish.unwrap().outcome, Outcome::Lost);
}

#[test]
fn games_that_never_end_take_bounded_memory() {
    let (games, now) = (Games::default(), Instant::now());
    (0..MAX_SEATS + 10).for_each(|game| {
        _ = games.asked(&request(&game.to_string(), "A . B"), Sighting::default(), now)
    });
    assert_eq!(games.running(now), MAX_SEATS);
}
