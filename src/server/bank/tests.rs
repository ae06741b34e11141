//! Days on Fly.io's cheapest machine, on a clock of our own.

use rand::Rng;

use super::*;
use crate::testing::rng;
use Difficulty::{Easy, Hard, Usual};

const QUOTA: f64 = 0.0625;
const BURST: f64 = 500.0;
const DAY: f64 = 86_400.0;
/// What the timeout leaves a search.
const FULL: f64 = 0.38;
/// What a request costs beside its search, and the cores that the system takes unseen.
const REQUEST: f64 = 0.002;
const SYSTEM: f64 = 0.002;

/// The host's own account beside ours. All are in seconds.
struct Host {
    bank: Bank,
    start: Instant,
    now: f64,
    cpu_time: f64,
    balance: f64,
}

impl Host {
    fn new() -> Self {
        let start = Instant::now();
        let bank = Bank::new(QUOTA, Some(Duration::from_secs_f64(BURST)), start);
        Self { bank, start, now: 0.0, cpu_time: 0.0, balance: 5.0 }
    }

    fn idle(&mut self, seconds: f64) {
        self.now += seconds;
        self.balance = (self.balance + seconds * (QUOTA - SYSTEM)).min(BURST);
    }

    fn work(&mut self, seconds: f64) {
        self.cpu_time += seconds;
        self.balance -= seconds;
        self.idle(seconds);
        assert!(self.balance > 0.0, "stalled after {} s", self.now);
    }

    /// Plays a move in a turn that takes at least `turn`, and returns how long it thought.
    fn play(&mut self, difficulty: Difficulty, turn: f64) -> f64 {
        self.work(REQUEST);
        let now = self.start + Duration::from_secs_f64(self.now);
        let metered = Duration::from_millis((self.cpu_time * 100.0) as u64 * 10);
        let grant = self.bank.grant(now, metered, 1);
        let thought = grant.for_move(difficulty).as_secs_f64().min(FULL);
        self.work(thought);
        self.bank.settle(grant, Duration::from_secs_f64(thought));
        self.idle((turn - thought).max(0.0));
        thought
    }
}

/// The mean milliseconds of easy, usual and hard moves, on the first day after a start.
fn day(starts: impl IntoIterator<Item = f64>, turn: f64) -> [f64; 3] {
    let (mut host, mut sums, mut moves) = (Host::new(), [0.0; 3], [0.0; 3]);
    for start in starts {
        host.idle((start - host.now).max(0.0));
        for kind in (0..3).cycle().take(200) {
            sums[kind] += host.play([Easy, Usual, Hard][kind], turn);
            moves[kind] += 1.0;
        }
    }
    [0, 1, 2].map(|kind| 1000.0 * sums[kind] / moves[kind])
}

#[test]
fn a_day_of_one_ladder_or_of_four_spends_the_bank_and_never_stalls() {
    for (games, least_ms) in [(100, 200.0), (400, 45.0)] {
        let even = Vec::from_iter((0..games).map(|game| DAY * f64::from(game) / f64::from(games)));
        let rng = &mut rng(1);
        let mut random = Vec::from_iter((0..games).map(|_| rng.random_range(0.0..DAY)));
        random.sort_by(f64::total_cmp);
        // Rivals that use their time, and rivals that answer at once.
        for (starts, turn) in [(&even, 0.45), (&even, 0.0), (&random, 0.45), (&random, 0.0)] {
            let [easy, usual, hard] = day(starts.iter().copied(), turn);
            let mean = (easy + usual + hard) / 3.0;
            println!("{games} games: {mean:.0} ms; {easy:.0} if easy, {hard:.0} if hard");
            assert!(mean >= least_ms && hard > 1.5 * easy, "{games}: {easy} {usual} {hard}");
        }
    }
}

#[test]
fn hard_moves_without_a_pause_never_overdraw_a_new_bank_or_a_full_one() {
    for rest in [0.0, DAY] {
        let mut host = Host::new();
        host.idle(rest);
        let first = host.play(Hard, 0.01);
        assert_eq!(first == FULL, rest == DAY, "{first}");
        assert!((0..50_000).all(|_| host.play(Hard, 0.05) > 0.0));
        assert!(host.bank.balance < 1.0, "{}", host.bank.balance);
    }
}

#[test]
fn what_an_analysis_has_spent_is_not_spent_again() {
    let mut host = Host::new();
    host.idle(DAY);
    host.work(BURST);
    assert!((0..2000).all(|_| host.play(Hard, 0.45) < 0.05));
}

#[test]
fn without_a_burst_searches_get_no_more_than_the_quota_brings_in() {
    let start = Instant::now();
    let mut bank = Bank::new(QUOTA, None, start);
    let mut take = |ms, sharers| {
        let grant = bank.grant(start + Duration::from_millis(ms), Duration::ZERO, sharers);
        assert_eq!(grant.for_move(Easy), grant.for_move(Hard));
        (grant.for_move(Usual).as_secs_f64() * 1e6).round() as u64
    };
    assert_eq!([take(0, 2), take(0, 1), take(0, 1)], [9375, 9375, 0]);
    assert_eq!([take(80, 1), take(60_000, 1)], [3750, 18750]);
}
