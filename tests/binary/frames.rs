//! Short duels between Heron and Otter, as the arena's frames and as requests.

use serde_json::{Value, json};

use crate::support::*;

const NAMES: [&str; 2] = ["Heron", "Otter"];
pub const CIRCLES: &str = "uldruldruldruldr";

/// A game on 11x11 with food at the centre. Heron starts on (9, 1) and Otter on (1, 1).
#[derive(Clone, Copy, Default)]
pub struct Duel {
    /// A letter for each move. The game lasts as long as both have moves.
    pub moves: [&'static str; 2],
    /// The cause of each snake's death on the last turn.
    pub deaths: [Option<&'static str>; 2],
    /// How many of Otter's last replies time out.
    pub late: usize,
    /// How much health Otter lacks at the start.
    pub hunger: usize,
    pub wrapped: bool,
}

impl Duel {
    /// Otter runs into the top wall on turn 10.
    pub fn into_the_wall() -> Self {
        let deaths = [None, Some("wall-collision")];
        Self { moves: [CIRCLES, "uuuuuuuuuu"], deaths, ..Self::default() }
    }

    pub fn frames(&self) -> Vec<Value> {
        let (mut bodies, mut frames) = ([[(9, 1); 3], [(1, 1); 3]], Vec::new());
        let last = self.moves[0].len().min(self.moves[1].len());
        for turn in 0..=last {
            let snakes = [0, 1].map(|seat| {
                let death = self.deaths[seat].filter(|_| turn == last).map(|cause| {
                    let by = if cause == "snake-collision" { id(1 - seat) } else { String::new() };
                    json!({"Cause": cause, "Turn": turn, "EliminatedBy": by})
                });
                let is_late = seat == 1 && turn + self.late > last;
                json!({
                    "ID": id(seat),
                    "Name": NAMES[seat],
                    "Health": 100 - turn - seat * self.hunger,
                    "Body": bodies[seat].map(|(x, y)| json!({"X": x, "Y": y})),
                    "Latency": if is_late { "500" } else { "390" },
                    "Death": death,
                })
            });
            frames.push(json!({"Turn": turn, "Snakes": snakes, "Food": [{"X": 5, "Y": 5}]}));
            for (body, moves) in bodies.iter_mut().zip(self.moves).filter(|_| turn < last) {
                let step = "udlr".find(&moves[turn..=turn]).unwrap();
                let ((x, y), (dx, dy)) = (body[0], [(0, 1), (0, -1), (-1, 0), (1, 0)][step]);
                let x = if self.wrapped { (x + dx + 11) % 11 } else { x + dx };
                *body = [(x, y + dy), body[0], body[1]];
            }
        }
        frames
    }

    /// The engine's `Game` object.
    pub fn description(&self, id: &str) -> Value {
        let ruleset = json!({"name": if self.wrapped { "wrapped" } else { "standard" }});
        json!({"ID": id, "Status": "complete", "Width": 11, "Height": 11, "Ruleset": ruleset})
    }

    pub fn export(&self) -> Value {
        json!({"game": self.description("duel"), "frames": self.frames()})
    }

    /// What Otter is sent. The last one is `/end`.
    pub fn requests(&self) -> Vec<Value> {
        let lower_case = |frame: &Value| frame.to_string().to_lowercase();
        let frames = self.frames().into_iter();
        Vec::from_iter(frames.map(|frame| {
            let names = lower_case(&frame).replace("otter", "Otter").replace("heron", "Heron");
            let mut board: Value = serde_json::from_str(&names).unwrap();
            let you = board["snakes"][1].clone();
            board["snakes"].as_array_mut().unwrap().retain(|snake| snake["death"].is_null());
            (board["width"], board["height"]) = (json!(11), json!(11));
            json!({"game": {"id": "duel"}, "turn": frame["Turn"], "board": board, "you": you})
        }))
    }
}

fn id(seat: usize) -> String {
    format!("seat-{seat}")
}

pub fn lines(objects: &[Value]) -> String {
    objects.iter().map(|object| format!("{object}\n")).collect()
}

/// Otter's requests, with a header that has these `notes`, and a result.
pub fn recording(duel: Duel, notes: Value) -> String {
    let header = json!({"id": "duel", "ruleset": {}, "kingsnake": notes});
    lines(&[&[header], &duel.requests()[..], &[json!({"isDraw": false})]].concat())
}

/// `replay` of the text of a game, on a small budget.
pub fn replay_of(game: impl ToString, flags: &[&str]) -> assert_cmd::Command {
    let mut command = kingsnake(&["replay", "-", "--nodes=200"]);
    command.args(flags).write_stdin(game.to_string());
    command
}

/// The values at some JSON pointers, which are given with spaces between them.
pub fn picked(json: &Value, pointers: &str) -> Value {
    let at = |pointer| json.pointer(pointer).unwrap_or_else(|| panic!("no {pointer} in {json}"));
    pointers.split(' ').map(at).cloned().collect()
}

pub fn gzipped(text: &str) -> Vec<u8> {
    let mut archive = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut archive, text.as_bytes()).unwrap();
    archive.finish().unwrap()
}

/// The most memory that a running process has held.
#[cfg(target_os = "linux")]
pub fn peak_kilobytes(id: u32) -> Option<usize> {
    let status = std::fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
