//! Runs each guide in a folder of its own. A block with a `title` is saved as that file, and the
//! commands of a `console` block must print what follows them, where `...` stands for any lines and
//! `[..]` for any text. `SNAPSHOTS=overwrite` writes what they print into the guide.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use pulldown_cmark::{CodeBlockKind::Fenced, Event, Parser, Tag};
use snapbox::filter::NormalizeToExpected;
use snapbox::{Assert, IntoData};

use super::arena;

use crate::scratch::Scratch;
use crate::support::*;

/// Where the guides have snakes of their readers, and the levels that stand in for them.
const SNAKES: [(&str, u8); 3] =
    [("http://127.0.0.1:8001", 3), ("http://192.168.1.7:8000", 4), ("http://192.168.1.8:8000", 3)];
const SERVER: &str = "http://127.0.0.1:8000";

struct Reader {
    folder: Scratch,
    /// Each as the guide shows it, and as it is.
    urls: Vec<(&'static str, String)>,
    server: Option<Running>,
}

impl Reader {
    fn with_real_urls(&self, text: &str) -> String {
        self.urls.iter().fold(text.into(), |text, (shown, real)| text.replace(shown, real))
    }

    /// What `line` prints, or where that is nothing, its remarks.
    fn run(&mut self, line: &str, expected: &str) -> String {
        let (line, file) =
            line.split_once(" > ").map_or((line, None), |(line, file)| (line, Some(file)));
        let words = shlex::split(&self.with_real_urls(line)).unwrap();
        assert_eq!(words[0], "kingsnake");
        let mut command = Command::new(env!("CARGO_BIN_EXE_kingsnake"));
        command
            .env_clear()
            .envs(system_variables())
            .current_dir(self.folder.path(""))
            .args(&words[1..]);
        match &*words[1] {
            "ladder" | "import" => _ = command.args(["--base-url", &arena::URL]),
            // A busy machine must not make a reply late.
            _ if line.contains("http://") || line.contains("--roster") => {
                _ = command.arg("-t60000")
            }
            _ => (),
        }
        let output = if words[1] == "serve" {
            self.serve(command, expected.lines().count())
        } else {
            let output = command.output().unwrap();
            file.inspect(|name| _ = self.folder.file(name, &output.stdout));
            let is_quiet = output.stdout.is_empty();
            String::from_utf8(if is_quiet {
                output.stderr
            } else if file.is_some() {
                Vec::new()
            } else {
                output.stdout
            })
            .unwrap()
        };
        self.urls.iter().fold(output, |text, (shown, real)| text.replace(real, shown))
    }

    /// The first `lines` of a server, which runs until the guide ends.
    fn serve(&mut self, mut command: Command, lines: usize) -> String {
        let mut child =
            command.arg("--port=0").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let greeting = BufReader::new(child.stdout.as_mut().unwrap()).lines().take(lines);
        let greeting = String::from_iter(greeting.map(|line| line.unwrap() + "\n"));
        let url = first_url(greeting.as_bytes());
        self.urls.push((SERVER, url.clone()));
        self.server = Some(Running { child, url });
        greeting
    }

    /// The `block` as it should read.
    fn follow(&mut self, block: &str) -> String {
        let step = |step: &str| {
            let (line, expected) = step.split_once('\n').unwrap();
            let printed = self.run(line, expected).into_data();
            let shown =
                NormalizeToExpected::new().redact().normalize(printed, &expected.into_data());
            format!("$ {line}\n{}", shown.render().unwrap())
        };
        block.replace("\n$ ", "\n\0$ ").split('\0').map(|it| &it[2..]).map(step).collect()
    }
}

fn follow(guide: &str) {
    let path = format!("docs/guides/{guide}.md");
    let (page, levels) =
        (fs::read_to_string(&path).unwrap(), Running::server(&["--log-level=off"]));
    let urls = SNAKES.map(|(shown, level)| (shown, format!("{}/level{level}", levels.url)));
    let mut reader = Reader { folder: Scratch::new(), urls: urls.into(), server: None };
    let (mut fresh, mut blocks) = (page.clone(), 0);
    for (event, at) in Parser::new(&page).into_offset_iter() {
        let Event::Start(Tag::CodeBlock(Fenced(info))) = event else { continue };
        let block = page[at].split_once('\n').unwrap().1.trim_end_matches('`');
        if let Some(name) = info.split('"').nth(1) {
            reader.folder.file(name, reader.with_real_urls(block));
        } else if &*info == "console" {
            (fresh, blocks) = (fresh.replace(block, &reader.follow(block)), blocks + 1);
        }
    }
    assert!(blocks > 0, "{path} runs nothing");
    if std::env::var("SNAPSHOTS").is_ok_and(|it| it == "overwrite") {
        return fs::write(path, fresh).unwrap();
    }
    Assert::new().eq(fresh, page.raw());
}

macro_rules! guides {
    ($($name:ident),*) => {
        $(#[test] fn $name() { follow(&stringify!($name).replace('_', "-")) })*
    };
}

guides!(deploy, morning, tournament, changing, coach, club_night, training);
