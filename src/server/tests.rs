//! The routes, with no socket before them.

use std::sync::RwLock;
use std::time::Instant;

use axum::body::{Body, to_bytes};
use axum::http::{Request, StatusCode};
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;
use serde_json::json;

use super::*;
use crate::board::Direction;
use crate::brain::{Opinion, Priority, Situation, Weights};

fn config(host: &str, brain: Brain) -> Config {
    Config {
        address: SocketAddr::new(host.parse().unwrap(), 0),
        metrics_port: None,
        path_prefix: None,
        author: String::new(),
        label: None,
        look: Customization::default(),
        presets: Presets { brain, ..Presets::built_in() },
        clock: Clock::USUAL,
        machine: Machine { threads: 1, cpu_quota: None, cpu_burst: None, hash_bytes: 1024 },
        recorder: None,
        memory: None,
        memory_file: None,
        traffic: Traffic::none(),
        dev_routes: None,
    }
}

fn router(config: &Config) -> axum::Router {
    routes::router(&App::start(config).unwrap(), config)
}

async fn call(router: axum::Router, request: Request<Body>) -> (StatusCode, String) {
    let reply = TowerToHyperService::new(router).call(request).await.unwrap();
    let (head, body) = reply.into_parts();
    (head.status, String::from_utf8(to_bytes(body, usize::MAX).await.unwrap().into()).unwrap())
}

async fn get(router: axum::Router, path: &str) -> (StatusCode, String) {
    call(router, Request::get(path).body(Body::empty()).unwrap()).await
}

/// Builds of one priority: the same name and weights, and other code.
struct Mine<Judge>(Judge);

impl<Judge: Fn(&mut Opinion) + Send + Sync> Priority for Mine<Judge> {
    fn name(&self) -> &'static str {
        "mine"
    }

    fn judge(&self, _: &Situation, opinion: &mut Opinion) {
        self.0(opinion);
    }
}

fn router_with(judge: impl Fn(&mut Opinion) + Send + Sync + 'static) -> axum::Router {
    router(&config("127.0.0.1", Brain::classic(&Weights::default()).with(Mine(judge))))
}

#[tokio::test]
async fn a_public_address_has_metrics_only_under_a_prefix() {
    let mut config = config("0.0.0.0", Brain::classic(&Weights::default()));
    let (status, refusal) = get(router(&config), "/metrics").await;
    assert!(status == 404 && refusal.contains("--metrics-port"), "{refusal}");
    config.path_prefix = Secret::path_prefix("hush").ok();
    assert_eq!(get(router(&config), "/metrics").await.0, 404);
    assert_eq!(get(router(&config), "/hush/metrics").await.0, 200);
}

#[tokio::test]
async fn a_change_of_code_alone_changes_the_version() {
    let info = |way| get(router_with(move |opinion| opinion.add(way, 0.5)), "/");
    assert_eq!(info(Direction::Up).await, info(Direction::Up).await);
    assert_ne!(info(Direction::Up).await, info(Direction::Left).await);
    assert_eq!(get(router_with(|_| panic!("a priority with a bug")), "/").await.0, 200);
}

#[tokio::test]
#[expect(clippy::await_holding_lock, reason = "the lock is what stalls the priority")]
async fn a_priority_that_stalls_does_not_hold_up_the_reply() {
    static GATE: RwLock<()> = RwLock::new(());
    let router = router_with(|_| drop(GATE.read()));
    let _closed = GATE.write().unwrap();
    let you = json!({"id": "a", "body": [{"x": 0, "y": 0}]});
    let board = json!({"width": 2, "height": 1, "snakes": [you]});
    let body = json!({"game": {"timeout": 20}, "board": board, "you": you}).to_string();
    let request = Request::post("/move").extension(connections::Activity::since(Instant::now()));
    let (_, reply) = call(router.clone(), request.body(body.into()).unwrap()).await;
    assert_eq!(reply, r#"{"move":"right"}"#);
    assert!(get(router, "/metrics").await.1.contains("kingsnake_fallback_moves_total 1\n"));
}
