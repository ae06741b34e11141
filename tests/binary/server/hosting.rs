//! The server under what a real host does to it.

use std::collections::HashSet;
use std::io::{ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{DEV_TOKEN, Running, complaint, duel, kingsnake, lost_turns};

fn cornered() -> Value {
    duel([(0, 10), (0, 9), (0, 8)])
}

fn version(server: &Running, path: &str) -> String {
    let info: Value = serde_json::from_str(server.get(path).body()).unwrap();
    info["version"].as_str().unwrap().into()
}

fn log_after_stopping(mut server: Running) -> String {
    server.terminate();
    let mut log = String::new();
    server.child.stderr.take().unwrap().read_to_string(&mut log).unwrap();
    assert!(server.child.wait().unwrap().success(), "{log}");
    log
}

fn move_over(stream: &mut TcpStream) {
    let body = cornered().to_string();
    write!(stream, "POST /move HTTP/1.1\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    let mut reply = Vec::new();
    while !reply.ends_with(br#"{"move":"right"}"#) {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap();
        reply.extend(byte);
    }
}

fn is_open(mut stream: &TcpStream) -> bool {
    stream.set_nonblocking(true).unwrap();
    stream.read(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}

#[test]
fn the_idlest_connections_make_way_for_a_move() {
    for stalled_after in ["", "POST /move HTTP/1.1\r\nContent-Length: 99\r\n\r\n{"] {
        let server = Running::after("ulimit -n 128", &[]);
        let connect = || TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
        let mut engine = connect();
        move_over(&mut engine);
        let idle = [(); 200].map(|()| {
            let mut stream = connect();
            stream.write_all(stalled_after.as_bytes()).unwrap();
            stream
        });
        move_over(&mut connect());
        move_over(&mut engine);
        // Had a move waited for them to time out, none would be left.
        assert_eq!([is_open(&idle[0]), is_open(&idle[199])], [false, true]);
    }
}

#[test]
fn it_plays_on_past_a_limit_on_file_size() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--record", folder.path().to_str().unwrap(), "--think-ms=1"];
    let server = Running::after("ulimit -f 8", &flags);
    for turn in &lost_turns()[..12] {
        assert!(server.post("/move", turn.to_string())["move"].is_string());
    }
    assert!(log_after_stopping(server).contains("cannot record; playing on"));
}

#[test]
fn it_plays_on_with_nobody_reading_its_output() {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let mut command = Command::new(env!("CARGO_BIN_EXE_kingsnake"));
    command.env_clear().env("PORT", address.port().to_string()).stdout(closed()).stderr(closed());
    let mut server = Running { child: command.spawn().unwrap(), url: format!("http://{address}") };
    while TcpStream::connect(address).is_err() {
        assert!(server.child.try_wait().unwrap().is_none(), "the server has gone");
        std::thread::yield_now();
    }
    server.post("/start", cornered().to_string());
    assert_eq!(server.post("/move", cornered().to_string())["move"], "right");
}

#[test]
fn the_version_ends_in_a_fingerprint_of_the_brain() {
    let with_weights = |text: &str| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        version(&Running::server(&["--weights", file.path().to_str().unwrap()]), "/")
    };
    let plain = Running::server(&[]);
    let usual = version(&plain, "/");
    assert!(usual.starts_with(concat!(env!("CARGO_PKG_VERSION"), "+")), "{usual}");
    // The image has an empty file where the user ships none.
    assert_eq!(with_weights(""), usual);
    assert_ne!(with_weights("off = ['alone']"), usual);
    assert_ne!(version(&plain, "/classic"), usual);
}

#[test]
fn the_version_covers_each_flag_that_changes_the_play() {
    let budgets: [&[&str]; 8] = [
        &["--threads=1"],
        &["--threads=2"],
        &["--threads=1", "--think-ms=50"],
        &["--threads=1", "--margin-ms=50"],
        &["--threads=1", "--cpu-quota=0.5"],
        &["--threads=1", "--cpu-quota=0.5", "--cpu-burst=500"],
        &["--nodes=100"],
        &["--nodes=200"],
    ];
    let servers = budgets.map(|flags| Running::after("", flags));
    let versions = |path| HashSet::<_>::from_iter(servers.iter().map(|it| version(it, path))).len();
    assert_eq!(["/", "/classic"].map(versions), [budgets.len(), 1]);
}

#[test]
fn a_burst_is_refused_where_no_quota_would_draw_on_it() {
    let serve = || kingsnake(&["--port=0", "--threads=1", "--cpu-burst=500"]);
    serve().assert().code(2);
    assert!(complaint(serve().arg("--cpu-quota=1")).contains("--cpu-burst needs"));
}

#[test]
fn the_log_holds_no_secret() {
    let server = Running::server(&["--dev", "--path-prefix=hush", "--log-level=trace"]);
    for path in ["/start", "/move", "/end", "/nowhere", &format!("/dev/replay?token={DEV_TOKEN}")] {
        server.post(path, cornered().to_string());
    }
    let log = log_after_stopping(server);
    assert!(log.contains("moved") && !log.contains("hush") && !log.contains(DEV_TOKEN), "{log}");
}

/// Runs the Dockerfile's own line, with a `cargo` that leaves its arguments as what it has built.
#[test]
fn the_image_has_the_example_that_a_build_argument_names() {
    let dockerfile = include_str!("../../../Dockerfile").replace("\\\n", "");
    let build = dockerfile.lines().find_map(|line| line.strip_prefix("RUN ")).unwrap();
    assert!(
        dockerfile.contains("COPY examples examples\n") && dockerfile.contains("ARG EXAMPLE\n")
    );
    assert!(include_str!("../../../.dockerignore").lines().any(|line| line == "!examples"));
    for (example, built, flags) in
        [("", "kingsnake", ""), ("centre", "examples/centre", " --example centre")]
    {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(folder.path().join("target/release/examples")).unwrap();
        let script =
            format!("cargo() {{ echo \"$@\" > target/release/{built}; }}\n{build}\ncat snake");
        let mut shell = assert_cmd::Command::new("sh");
        shell.current_dir(&folder).env("EXAMPLE", example).args(["-c", &script]);
        shell.assert().success().stdout(format!("build --release --locked{flags}\n"));
    }
}

#[test]
fn the_image_runs_on_the_debian_that_built_it_and_fly_restarts_it() {
    let dockerfile = include_str!("../../../Dockerfile");
    assert!(dockerfile.contains("-trixie AS build") && dockerfile.contains("/cc-debian13:"));
    let fly: toml::Table = include_str!("../../../fly.toml").parse().unwrap();
    assert_eq!(fly["restart"][0]["policy"].as_str(), Some("always"));
}

#[test]
fn the_image_serves_the_weights_networks_and_memory_beside_the_dockerfile() {
    let (dockerfile, ignored) =
        (include_str!("../../../Dockerfile"), include_str!("../../../.dockerignore"));
    for part in [
        "weights.tom[l] *.network /weights/\n",
        "--from=build /weights/ /\n",
        "WEIGHTS=/weights.toml\n",
        "rivals.memor[y] /memory/\n",
        "--chown=65532:65532 /memory/ /memory/\n",
        "MEMORY=/memory/rivals.memory ",
    ] {
        assert!(dockerfile.contains(part), "{part}");
    }
    assert!(
        ["!weights.toml", "!*.network", "!rivals.memory"]
            .iter()
            .all(|it| ignored.lines().any(|line| line == *it))
    );
}

#[test]
fn the_port_that_fly_scrapes_serves_metrics_alone_and_without_the_prefix() {
    let fly: toml::Table = include_str!("../../../fly.toml").parse().unwrap();
    let port = fly["metrics"]["port"].as_integer().unwrap();
    assert_eq!(fly["env"]["KINGSNAKE_METRICS_PORT"].as_str(), Some(&*port.to_string()));
    assert_ne!(fly["http_service"]["internal_port"].as_integer(), Some(port));

    let private = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let export = format!("export KINGSNAKE_METRICS_PORT={}", private.port());
    let mut server = Running::after(&export, &["--path-prefix=s3cret"]);
    server.post("/move", cornered().to_string());
    server.url = format!("http://{private}");
    let metrics = server.get(fly["metrics"]["path"].as_str().unwrap()).into_body();
    assert!(metrics.contains("kingsnake_moves_total{source=\"forced\"} 1\n"), "{metrics}");
    assert_eq!(["/", "/s3cret", "/health"].map(|path| server.get(path).status()), [404; 3]);
}

#[test]
fn a_callers_text_cannot_command_the_terminal_that_shows_the_log() {
    let id = "\u{9b}2J\u{202e}\u{7f}\u{1b}é🐍";
    let mut request = cornered();
    request["game"]["id"] = json!(id);
    for format in ["text", "json"] {
        let server = Running::server(&["--log-level=debug", "--log-format", format]);
        for path in ["/start", "/move", "/end"] {
            server.post(path, request.to_string());
        }
        let log = log_after_stopping(server);
        assert!(!log.contains(['\u{9b}', '\u{202e}', '\u{7f}', '\u{1b}']), "{log:?}");
        if format == "json" {
            let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
            assert_eq!(lines.filter(|line| line["game"] == id).count(), 3);
        }
    }
}

#[test]
fn an_early_death_is_counted_as_lost_and_a_game_alone_as_ended() {
    let server = Running::server(&[]);
    let [you, rival] = [0, 1].map(|seat| cornered()["board"]["snakes"][seat].clone());
    let third = json!({"id": "c", "body": [{"x": 9, "y": 9}]});
    for snakes in [json!([you, rival, third]), json!([you, rival]), json!([you])] {
        let mut request = cornered();
        request["board"]["snakes"] = snakes;
        server.post("/move", request.to_string());
        (request["turn"], request["board"]["snakes"]) = (json!(90), json!([]));
        server.post("/end", request.to_string());
    }
    let (metrics, log) = (server.get("/metrics").into_body(), log_after_stopping(server));
    for result in ["lost", "drawn", "ended"] {
        assert!(metrics.contains(&format!("result=\"{result}\"}} 1\n")), "{metrics}");
        assert!(log.contains(&format!("result=\"{result}\"")), "{log}");
    }
}
