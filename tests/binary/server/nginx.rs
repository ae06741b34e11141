//! The shipped nginx configuration, in front of two instances.

#![cfg(unix)]

use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};

use serde_json::json;
use tempfile::TempDir;

use crate::support::{Running, duel};

fn instance() -> Running {
    Running::server(&["--dev", "--path-prefix=s3"])
}

fn address_of(server: &Running) -> &str {
    server.url.split('/').nth(2).unwrap()
}

fn proxy([first, second]: [&Running; 2]) -> (Running, TempDir) {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let config = include_str!("../../../deploy/nginx.conf")
        .replace("127.0.0.1:8001", address_of(first))
        .replace("127.0.0.1:8002", address_of(second))
        .replace("127.0.0.1:8080", &address);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("nginx.conf"), config).unwrap();
    let mut nginx = Command::new("nginx");
    nginx
        .args(["-e", "stderr", "-c", "nginx.conf", "-g", "master_process off;", "-p"])
        .arg(folder.path())
        .stderr(Stdio::piped());
    let mut proxy = Running { child: nginx.spawn().unwrap(), url: format!("http://{address}") };
    while TcpStream::connect(&address).is_err() {
        assert!(proxy.child.try_wait().unwrap().is_none(), "nginx did not start");
        std::thread::yield_now();
    }
    (proxy, folder)
}

/// The status of a forced move.
fn play(proxy: &Running, game: &str, turn: u32) -> u16 {
    let mut request = duel([(0, 10), (0, 9), (0, 8)]);
    (request["game"]["id"], request["turn"]) = (json!(game), json!(turn));
    let reply = proxy.call("POST", "/s3/move?region=west", &[], request.to_string().as_bytes());
    assert!(reply.status() != 200 || reply.body() == r#"{"move":"right"}"#, "{reply:?}");
    reply.status().as_u16()
}

fn moves_of(server: &Running) -> u32 {
    let metrics = server.get("/metrics").into_body();
    let count = metrics.lines().find_map(|it| it.strip_prefix("kingsnake_reply_seconds_count "));
    count.unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs nginx on the PATH"]
fn nginx_passes_on_only_the_webhooks() {
    let [first, second] = [instance(), instance()];
    let (proxy, _folder) = proxy([&first, &second]);
    assert!(first.get("/dev/games").status() != 404);
    let is_passed_on = |method, path| !proxy.call(method, path, &[], b"").body().contains("nginx");
    for (method, path) in [
        ("GET", "/s3/dev"),
        ("GET", "/s3/dev?x"),
        ("GET", "//s3//dev//games"),
        ("GET", "/s3/%64ev/games"),
        ("GET", "/s3/dev/page/..%2F..%2Fx"),
        ("GET", "/s3/dev/games/..%2F..%2F..%2Fhealth"),
        ("GET", "/s3/metrics"),
        ("POST", "/s3/dev/games/..%2F..%2Fmove"),
        ("POST", "/s3/other"),
        ("PUT", "/s3/move"),
    ] {
        assert!(!is_passed_on(method, path), "{method} {path}");
    }
    for path in ["/health", "/s3", "/s3/", "/s3/tour/safe?from=/dev"] {
        assert_eq!(proxy.get(path).status(), 200, "{path}");
    }
    assert!(["/s3/start", "/s3/classic//end/"].iter().all(|path| is_passed_on("POST", path)));
}

#[test]
#[ignore = "needs nginx on the PATH"]
fn nginx_keeps_each_game_on_one_instance_and_uses_both() {
    let [first, second] = [instance(), instance()];
    let (proxy, _folder) = proxy([&first, &second]);
    for game in 0..12 {
        assert_eq!([0, 1, 2].map(|turn| play(&proxy, &format!("game-{game}"), turn)), [200; 3]);
        assert_eq!([&first, &second].map(|server| moves_of(server) % 3), [0; 2]);
    }
    assert!(moves_of(&first) > 0 && moves_of(&second) > 0);
}

#[test]
#[ignore = "needs nginx on the PATH"]
fn a_frozen_instance_costs_one_move_a_stopped_one_none_and_the_log_has_no_secret() {
    let [mut ours, mut other] = [instance(), instance()];
    let (mut proxy, _folder) = proxy([&ours, &other]);
    assert_eq!(play(&proxy, "lone", 0), 200);
    if moves_of(&ours) == 0 {
        std::mem::swap(&mut ours, &mut other);
    }
    ours.signal("STOP");
    assert_eq!([1, 2, 3].map(|turn| play(&proxy, "lone", turn)), [504, 200, 200]);
    // Now both have failed lately.
    ours.signal("CONT");
    drop(other);
    assert_eq!([4, 5, 6].map(|turn| play(&proxy, "lone", turn)), [200; 3]);

    let (mut stderr, mut log) = (proxy.child.stderr.take().unwrap(), String::new());
    drop(proxy);
    stderr.read_to_string(&mut log).unwrap();
    assert!(!log.contains("/s3"), "{log}");
}
