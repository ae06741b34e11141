//! The shipped nginx configuration, in front of two instances.

use std::net::{TcpListener, TcpStream};
use std::process::Command;

use crate::support::{Running, duel};

#[test]
#[ignore = "needs nginx on the PATH"]
fn nginx_passes_on_only_the_webhooks_and_loses_no_move_to_a_stopped_instance() {
    let [first, second] = [(); 2].map(|()| Running::server(&["--dev", "--path-prefix=s3"]));
    let port = |server: &Running| server.url.split('/').nth(2).unwrap().to_owned();
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let config = include_str!("../../deploy/nginx.conf")
        .replace("127.0.0.1:8001", &port(&first))
        .replace("127.0.0.1:8002", &port(&second))
        .replace("127.0.0.1:8080", &address);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("nginx.conf"), config).unwrap();
    let mut nginx = Command::new("nginx");
    nginx
        .args(["-e", "stderr", "-c", "nginx.conf", "-g", "master_process off;", "-p"])
        .arg(folder.path());
    let mut proxy = Running { child: nginx.spawn().unwrap(), url: format!("http://{address}") };
    while TcpStream::connect(&address).is_err() {
        assert!(proxy.child.try_wait().unwrap().is_none(), "nginx did not start");
        std::thread::yield_now();
    }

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
    let play = || {
        let request = duel([(0, 10), (0, 9), (0, 8)]).to_string();
        (0..4).for_each(|_| {
            assert_eq!(proxy.post("/s3/move?region=west", &request)["move"], "right")
        });
    };
    play();
    drop(first);
    play();
}
