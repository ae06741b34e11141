//! What `/metrics` tells Prometheus. Every label is one of our own few words.

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

type Labelled<const N: usize> = Family<[(&'static str, &'static str); N], Counter>;

const SECONDS: [f64; 12] = [0.001, 0.005, 0.025, 0.05, 0.1, 0.2, 0.3, 0.4, 0.45, 0.5, 1.0, 2.5];

pub(super) struct Metrics {
    registry: Registry,
    pub reply_seconds: Histogram,
    engine_latency_seconds: Histogram,
    pub depth: Histogram,
    pub nodes: Histogram,
    pub moves: Labelled<1>,
    pub late: Counter,
    reported_late: Counter,
    pub fallbacks: Counter,
    pub results: Labelled<3>,
    pub places: Family<[(&'static str, String); 2], Counter>,
    running: Gauge,
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("kingsnake");
        macro_rules! metric {
            ($name:literal, $help:literal, $metric:expr) => {{
                let metric = $metric;
                registry.register($name, $help, metric.clone());
                metric
            }};
        }
        let depths = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 10.0, 12.0, 16.0, 24.0];
        Self {
            reply_seconds: metric!(
                "reply_seconds",
                "From a move's arrival to our reply",
                Histogram::new(SECONDS)
            ),
            engine_latency_seconds: metric!(
                "engine_latency_seconds",
                "The round trips that the engine reports",
                Histogram::new(SECONDS)
            ),
            depth: metric!("search_depth", "The depth of each search", Histogram::new(depths)),
            nodes: metric!(
                "search_nodes",
                "The nodes of each search",
                Histogram::new(exponential_buckets(256.0, 2.0, 16))
            ),
            moves: metric!("moves", "Moves, by what chose them", Labelled::default()),
            late: metric!("late_moves", "Replies that left after the timeout", Counter::default()),
            reported_late: metric!(
                "reported_late_moves",
                "Moves that the engine says took the whole timeout",
                Counter::default()
            ),
            fallbacks: metric!(
                "fallback_moves",
                "Classic moves that stood in for a search",
                Counter::default()
            ),
            results: metric!(
                "games",
                "Games ended, by ladder, mode and result",
                Labelled::default()
            ),
            places: metric!("places", "Finishing places, where they are known", Family::default()),
            running: metric!(
                "games_running",
                "Seats that have moved in the last 30 seconds",
                Gauge::default()
            ),
            registry,
        }
    }

    /// Counts what an engine reports of one of our moves, and says whether that was late.
    pub fn note_latency(&self, latency_ms: Option<u64>, timeout_ms: u64) -> bool {
        let Some(latency_ms) = latency_ms else { return false };
        self.engine_latency_seconds.observe(latency_ms as f64 / 1000.0);
        self.reported_late.inc_by((latency_ms >= timeout_ms).into());
        latency_ms >= timeout_ms
    }

    pub fn text(&self, games_running: usize) -> String {
        self.running.set(games_running as i64);
        let mut text = String::new();
        let _ = encode(&mut text, &self.registry);
        text
    }
}
