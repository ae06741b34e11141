//! The shipped nginx configuration, in front of two instances.

use std::net::{TcpListener, TcpStream};
use std::process::Command;

use crate::support::{Running, duel};

#[test]
#[ignore = "needs nginx on the PATH"]
fn nginx_hides_the_dev_routes_and_loses_no_move_to_a_stopped_instance() {
    let [first, second] = [(); 2].map(|()| Running::server(&["--dev"]));
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let config = include_str!("../../deploy/nginx.conf")
        .replace("127.0.0.1:8001", first.url.trim_start_matches("http://"))
        .replace("127.0.0.1:8002", second.url.trim_start_matches("http://"))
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
    for path in ["/dev", "/dev/games", "//dev//games", "/%64ev/games", "/metrics"] {
        assert_eq!(proxy.get(path).status(), 404, "{path}");
    }
    let play = || {
        let request = duel([(0, 10), (0, 9), (0, 8)]).to_string();
        (0..4).for_each(|_| assert_eq!(proxy.post("/move", &request)["move"], "right"));
    };
    play();
    drop(first);
    play();
}
