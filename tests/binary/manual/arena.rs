//! The arena that the guides show: one ladder, on which Otter has played some duels against Heron.

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::mock_snake::mock_snake;
use crate::scratch::{Scratch, json_lines};
use crate::support::*;

const OTTER: &str = "00000000-0000-4000-8000-000000000002";

/// Of its API.
pub static URL: LazyLock<String> = LazyLock::new(|| {
    let games = games();
    let answer = move |path: &str, _: &[u8]| {
        Some(body(path, &games).map_or((404, String::new()), |it| (200, it)))
    };
    format!("{}/api", mock_snake(answer))
});

/// Each as its frames. Otter has the weights that the morning routine finds fault with.
fn games() -> Vec<Vec<Value>> {
    let scratch = Scratch::new();
    let otter = format!("Otter={}", scratch.file("weights.toml", "[style]\nappetite = -1.0"));
    let flags =
        ["--ladder=duels", "--nodes=100", "--games=20", "--keep-all", "-o", &scratch.path("match")];
    printed(kingsnake(&["match", &otter, "Heron=level8"]).args(flags));
    let frames = |at: usize| {
        let log = json_lines(scratch.path(&format!(
            "match/games/{}{}.jsonl",
            1 + at / 2,
            ["a", "b"][at % 2]
        )));
        Vec::from_iter(log.iter().filter(|line| line["board"].is_object()).map(frame))
    };
    (0..20).map(frames).collect()
}

fn frame(request: &Value) -> Value {
    json!({"Turn": request["turn"], "Snakes": request["board"]["snakes"], "Food": request["board"]["food"]})
}

fn body(path: &str, games: &[Vec<Value>]) -> Option<String> {
    let entry = |(name, rank): (&str, u32)| {
        json!({"rank": rank, "battlesnake_id": format!("{}{rank}", &OTTER[..35]), "snake_name": name,
            "owner": name.to_lowercase(), "display_score": 33.9 - 2.7 * f64::from(rank),
            "games_played": 200, "first_place_rate": 0.8 - 0.2 * f64::from(rank)})
    };
    let row = |at| format!(r#"<p>2026-12-01 {at:02}:00 <a href="/games/duel-{at}">Watch</a></p>"#);
    let game = |id: &str| games.get(id.strip_prefix("duel-")?.parse::<usize>().ok()?);
    Some(match Vec::from_iter(path.split('?').next()?.split('/').skip(1))[..] {
        ["api", "leaderboards"] => {
            json!([{"id": "d", "name": "Duels", "game_type": "Standard", "match_size": 2}])
                .to_string()
        }
        ["api", "leaderboards", _, "rankings"] => {
            let entries = ["Heron", "Otter", "Vole"].into_iter().zip(1..).map(entry);
            json!({"ranked": Value::from_iter(entries)}).to_string()
        }
        ["api", "games", id] => {
            json!({"Game": {"ID": id, "Status": "complete", "Width": 11, "Height": 11}}).to_string()
        }
        ["api", "games", id, "frames"] => {
            let offset = path.split_once("offset=")?.1.split('&').next()?.parse().ok()?;
            json!({"Frames": Vec::from_iter(game(id)?.iter().skip(offset).take(100))}).to_string()
        }
        ["leaderboards", _] => r#"<a href="/leaderboards/d/entries/e">Otter</a>"#.into(),
        ["leaderboards", _, "entries", _] => {
            let rows = String::from_iter((0..games.len()).rev().map(row));
            format!(r#"<a href="/battlesnakes/{OTTER}/profile">Otter</a>{rows}"#)
        }
        _ => return None,
    })
}
