use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use ureq::http::{Request, Response};

const KINGSNAKE: &str = env!("CARGO_BIN_EXE_kingsnake");
/// A server with `--dev` has this unless a flag gives another, and each call sends it.
pub const DEV_TOKEN: &str = "test-token";
/// A duel that `classic` lost, as `kingsnake play` logged it.
pub const LOST_GAME: &str = "docs/lost-game.jsonl.gz";

/// What must outlive `env_clear`: Windows opens no socket without it.
pub fn system_variables() -> Option<(&'static str, OsString)> {
    Some(("SystemRoot", std::env::var_os("SystemRoot")?))
}

pub fn kingsnake(args: &[&str]) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(KINGSNAKE);
    command.env_clear().envs(system_variables()).args(args);
    command
}

pub fn printed(command: &mut assert_cmd::Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

pub fn printed_json(command: &mut assert_cmd::Command) -> Value {
    serde_json::from_str(&printed(command.arg("--json"))).unwrap()
}

pub fn complaint(command: &mut assert_cmd::Command) -> String {
    String::from_utf8(command.assert().code(1).get_output().stderr.clone()).unwrap()
}

pub fn lost_game() -> String {
    unzipped(LOST_GAME)
}

fn unzipped(path: &str) -> String {
    let mut log = String::new();
    flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap())
        .read_to_string(&mut log)
        .unwrap();
    log
}

pub fn lost_turns() -> Vec<Value> {
    turns_of(LOST_GAME)
}

/// The lines of a gzipped log that are turns.
pub fn turns_of(path: &str) -> Vec<Value> {
    let log = unzipped(path);
    let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.filter(|line| line["board"].is_object()).collect()
}

/// A `/move` request on 11x11, for a snake on `body` whose rival is far away.
pub fn duel(body: [(i32, i32); 3]) -> Value {
    let snake = |id: &str, body: [(i32, i32); 3]| json!({"id": id, "health": 80, "body": body.map(|(x, y)| json!({"x": x, "y": y}))});
    let (you, rival) = (snake("a", body), snake("b", [(7, 3), (7, 2), (7, 1)]));
    let board =
        json!({"width": 11, "height": 11, "food": [{"x": 5, "y": 5}], "snakes": [you, rival]});
    json!({"game": {"id": "g", "timeout": 60_000}, "turn": 20, "board": board, "you": you})
}

/// A running `kingsnake`, which is killed when this is dropped.
pub struct Running {
    pub child: Child,
    pub url: String,
}

impl Running {
    pub fn server(flags: &[&str]) -> Self {
        Self::of(KINGSNAKE.as_ref(), &[&["serve", "--port=0"], flags].concat())
    }

    /// A server that `program` starts.
    pub fn of(program: &Path, args: &[&str]) -> Self {
        Self::greeted(Self::spawn(program, args), args)
    }

    /// The greeting leaves out the path prefix among `args`.
    fn greeted(mut child: Child, args: &[&str]) -> Self {
        let prefix = args.iter().find_map(|arg| arg.strip_prefix("--path-prefix="));
        let url = first_url(child.stdout.as_mut().unwrap());
        Self {
            url: url.replace("YOUR-SECRET", prefix.unwrap_or_default().trim_matches('/')),
            child,
        }
    }

    /// A server that a shell starts after the command `setup`. It has no limit on thinking.
    #[cfg(unix)]
    pub fn after(setup: &str, flags: &[&str]) -> Self {
        let script = format!("{setup}\nexec \"$0\" serve --port=0 \"$@\"");
        let mut shell = Command::new("sh");
        shell.env_clear().args(["-c", &script, KINGSNAKE]).args(flags);
        Self::greeted(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap(), flags)
    }

    /// A command with `--browser`. The URL is that of the engine in its link.
    pub fn viewer(args: &[&str]) -> Self {
        let mut child = Self::spawn(KINGSNAKE.as_ref(), &[args, &["--browser"]].concat());
        Self { url: first_url(child.stderr.as_mut().unwrap()), child }
    }

    fn spawn(program: &Path, args: &[&str]) -> Child {
        let mut command = Command::new(program);
        command
            .env_clear()
            .envs(system_variables())
            .env("KINGSNAKE_THINK_MS", "5")
            .envs(args.contains(&"--dev").then_some(("KINGSNAKE_DEV_TOKEN", DEV_TOKEN)))
            .args(args)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    #[cfg(unix)]
    pub fn terminate(&self) {
        self.signal("TERM");
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        assert_cmd::Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", self.child.id())])
            .assert()
            .success();
    }

    pub fn call(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Response<String> {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = request.header("authorization", format!("Bearer {DEV_TOKEN}"));
        let request =
            headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let config =
            ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        let reply = config.build().new_agent().run(request.body(body).unwrap()).unwrap();
        reply.map(|mut body| body.read_to_string().unwrap())
    }

    pub fn get(&self, path: &str) -> Response<String> {
        self.call("GET", path, &[], b"")
    }

    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Value {
        serde_json::from_str(self.call("POST", path, &[], body.as_ref()).body()).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub fn first_url(output: impl Read) -> String {
    let line = BufReader::new(output).lines().next().unwrap().unwrap();
    line[line.find("http://127").expect(&line)..].split('&').next().unwrap().into()
}
