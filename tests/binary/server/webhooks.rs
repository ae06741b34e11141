//! The webhooks, over a socket.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::support::{Running, complaint, duel, kingsnake, printed};

/// A duel in which only `right` survives.
fn cornered() -> Value {
    duel([(0, 10), (0, 9), (0, 8)])
}

fn json_of(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn each_preset_answers_with_or_without_a_trailing_slash() {
    let server = Running::server(&["--author=ada", "--color=0f0"]);
    for path in ["", "/", "/classic", "/classic/", "/tour/zigzag"] {
        let info = json_of(server.get(path).body());
        assert_eq!([&info["apiversion"], &info["author"], &info["color"]], ["1", "ada", "#00ff00"]);
        assert_eq!(
            server.post(&format!("{path}/move"), cornered().to_string()),
            json!({"move": "right"})
        );
    }
}

#[test]
fn thoughts_bring_dots_and_each_prioritys_scores() {
    let mut request = cornered();
    request["thoughts"] = json!(true);
    let reply = Running::server(&[]).post("/classic/move", request.to_string());
    assert_eq!(reply["scores"]["food"], json!({"up": 0.0, "down": 0.0, "left": 0.0, "right": 4.0}));
    assert_eq!(
        [&reply["scores"]["wall"]["up"], &reply["scores"]["body"]["down"]],
        ["ruled out"; 2]
    );
    let on_food =
        |dot: &Value| dot["x"] == 5 && dot["y"] == 5 && dot["r"] == 3 && dot["color"].is_string();
    assert!(reply["thoughts"].as_array().unwrap().iter().any(on_food));
}

#[test]
fn an_unusable_request_is_refused_by_name_and_play_goes_on() {
    let server = Running::server(&[]);
    let mut narrow = cornered();
    narrow["board"]["width"] = json!(0);
    for (body, status, field) in [
        (narrow.to_string(), 400, "board.width"),
        ("move please".into(), 400, "request"),
        (" ".repeat(2 * 1024 * 1024 + 1), 413, "request"),
    ] {
        let reply = server.call("POST", "/move", &[], body.as_bytes());
        assert_eq!(reply.status(), status);
        assert_eq!(json_of(reply.body())["field"], field);
    }
    assert_eq!(server.post("/move", cornered().to_string())["move"], "right");
}

#[test]
fn with_no_time_to_think_the_classic_move_goes_out_and_is_counted() {
    let server = Running::server(&["--think-ms=0"]);
    let open = duel([(2, 5), (1, 5), (0, 5)]).to_string();
    assert_eq!(server.post("/move", &open), server.post("/classic/move", &open));
    let mut end = cornered();
    end["game"]["ruleset"]["name"] = json!("a label of my own");
    end["board"]["snakes"].as_array_mut().unwrap().pop();
    server.post("/end", end.to_string());
    let metrics = server.get("/metrics").into_body();
    assert!(metrics.contains("kingsnake_fallback_moves_total 1\n"), "{metrics}");
    assert!(
        metrics.contains(
            "kingsnake_games_total{ladder=\"other\",mode=\"standard\",result=\"won\"} 1\n"
        ),
        "{metrics}"
    );
}

#[test]
fn a_path_prefix_hides_all_but_the_health_check() {
    let mut server = Running::server(&["--path-prefix=s3cret/"]);
    assert_eq!(server.post("/classic/move", cornered().to_string())["move"], "right");
    server.url = server.url.strip_suffix("/s3cret").unwrap().into();
    let statuses = ["/health", "/s3cret/metrics", "/", "/classic", "/metrics"]
        .map(|path| server.get(path).status());
    assert_eq!(statuses, [200, 200, 404, 404, 404]);
}

#[test]
fn neither_the_help_nor_a_refusal_quotes_a_secret() {
    for (variable, value, cause) in [
        ("KINGSNAKE_PATH_PREFIX", "hush!", "--path-prefix needs"),
        ("KINGSNAKE_PATH_PREFIX", "", "--path-prefix is empty"),
        ("KINGSNAKE_PATH_PREFIX", "//", "--path-prefix is empty"),
        ("KINGSNAKE_DEV_TOKEN", "hush", "--dev-token needs"),
        ("KINGSNAKE_DEV_TOKEN", "hush; a=cookie", "--dev-token needs"),
    ] {
        let refusal = complaint(kingsnake(&["--port=0", "--dev"]).env(variable, value));
        assert!(refusal.contains(cause) && !refusal.contains("hush"), "{refusal}");
        assert!(!printed(kingsnake(&["serve", "--help"]).env(variable, value)).contains("hush"));
    }
}

#[test]
fn a_late_last_move_is_counted_from_the_end() {
    let server = Running::server(&[]);
    let mut late = 0;
    for (survivor, latency) in [(1, 500), (1, 380), (0, 500), (0, 380)] {
        let mut end = duel([(0, 10 + survivor as i32), (0, 10), (0, 9)]);
        end["game"]["timeout"] = json!(500);
        end["you"]["latency"] = json!(latency.to_string());
        let survivor = [&end["you"], &end["board"]["snakes"][1]][survivor];
        end["board"]["snakes"] = json!([survivor]);
        server.post("/end", end.to_string());
        late += u32::from(latency == 500);
        let metrics = server.get("/metrics").into_body();
        assert!(metrics.contains(&format!("_reported_late_moves_total {late}\n")), "{metrics}");
    }
}

#[test]
fn a_bad_value_or_a_taken_port_stops_the_start_with_one_line() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    for (variable, value, cause) in [
        ("PORT", &*port, "cannot listen on 127.0.0.1:"),
        ("KINGSNAKE_THREADS", "0", "--threads"),
        ("KINGSNAKE_LOG_FORMAT", "xml", "--log-format"),
        ("KINGSNAKE_WEIGHTS", "missing.toml", "missing.toml"),
    ] {
        let output =
            kingsnake(&[]).env(variable, value).assert().failure().get_output().stderr.clone();
        let message = String::from_utf8(output).unwrap();
        assert!(message.contains(cause) && message.lines().count() == 1, "{message}");
    }
}

#[cfg(unix)]
#[test]
fn sigterm_finishes_the_move_in_flight_and_flushes_the_log() {
    use std::io::{Read, Write};
    use std::net::TcpStream;

    let mut server = Running::server(&["--log-format=json", "--log-level=debug"]);
    let body = cornered().to_string();
    let mut stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    let head = format!(
        "POST /move HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: {}",
        body.len()
    );
    write!(stream, "{head}\r\n\r\n").unwrap();
    // The server asks for the body once it has begun on the request.
    stream.read_exact(&mut [0; b"HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    server.terminate();
    stream.write_all(body.as_bytes()).unwrap();
    let (mut reply, mut log) = (String::new(), String::new());
    stream.read_to_string(&mut reply).unwrap();
    assert!(reply.ends_with(r#"{"move":"right"}"#), "{reply}");
    server.child.stderr.take().unwrap().read_to_string(&mut log).unwrap();
    assert!(log.lines().map(json_of).any(|line| line["direction"] == "right"), "{log}");
    assert!(server.child.wait().unwrap().success());
}
