//! A snake's ladder games, from a mock of the arena's public pages.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::frames::*;
use crate::mock_snake::{Asked, mock_server, with_status};
use crate::scratch::Scratch;
use crate::support::*;

/// The API lists the first hundred, and Otter is the last of these.
const SNAKES: usize = 103;

/// Between seasons, with one public ladder, of Royale, and the private one `club`.
struct Site {
    url: String,
    asked: Arc<Mutex<Vec<Asked>>>,
    /// Otter's games are `g1` and on, one an hour from 1 December, and it lost the odd ones.
    games: Arc<AtomicUsize>,
}

fn name(rank: usize) -> String {
    if rank == SNAKES { "Otter".into() } else { format!("Vole {rank}") }
}

fn snake_id(rank: usize) -> String {
    format!("00000000-0000-4000-8000-{rank:012}")
}

fn duel(id: &str) -> Option<Duel> {
    let lost = Duel::into_the_wall();
    let won = Duel { moves: [lost.moves[1], CIRCLES], deaths: [lost.deaths[1], None], ..lost };
    Some(if id[1..].parse::<usize>().ok()? % 2 == 1 { lost } else { won })
}

fn paged(rows: impl Iterator<Item = String>, path: &str, size: usize) -> Option<String> {
    let (rows, asked) = (Vec::from_iter(rows), path.split_once("page=")?.1.parse::<usize>().ok()?);
    let pages = Vec::from_iter(rows.chunks(size));
    let page = asked.min(pages.len() - 1);
    let next =
        (page + 1 < pages.len()).then(|| format!(r#"<a href="?page={}">Next</a>"#, page + 1));
    Some(format!("<table>{}</table>{}", pages[page].concat(), next.unwrap_or_default()))
}

fn body(path: &str, games: usize) -> Option<String> {
    let ranked = |rank| json!({"rank": rank, "battlesnake_id": snake_id(rank), "snake_name": name(rank), "display_score": 30.5, "games_played": 50});
    Some(match Vec::from_iter(path.split('?').next()?.split('/').skip(1))[..] {
        ["api", "leaderboards"] => json!([{"id": "r", "name": "Royale", "game_type": "Royale", "match_size": 4, "active": false}]).to_string(),
        ["api", "leaderboards", _, "rankings"] => json!({"ranked": Value::from_iter((1..=100).map(ranked))}).to_string(),
        ["api", "games", id] => {
            let source = if id == "g2" { "tournament" } else { "" };
            json!({"Game": {"ID": id, "Status": "complete", "Width": 11, "Height": 11, "Source": source}}).to_string()
        }
        ["api", "games", id, "frames"] => json!({"Frames": duel(id)?.frames()}).to_string(),
        ["leaderboards", ladder] => {
            let row = |rank| format!(
                r#"<tr><td>{rank}</td><td><a href="/leaderboards/{ladder}/entries/e{rank}">{}</a></td><td>20.5</td><td>50</td><td>30%</td></tr>"#,
                name(rank)
            );
            paged((1..=SNAKES).map(row), path, 50)?
        }
        ["leaderboards", _, "entries", "changed"] => "<h1>A new look</h1>".into(),
        ["leaderboards", _, "entries", entry] => {
            let rank = entry[1..].parse().ok()?;
            let row = |game: usize| format!(
                r#"<tr><td>2026-12-{:02} {:02}:00</td><td>{}</td><td><a href="/games/g{game}">Watch</a></td></tr>"#,
                1 + game / 24, game % 24, ["1st", "2nd"][game % 2]
            );
            let rows = paged((1..=games).rev().map(row), path, 20)?;
            format!(r#"<a href="/battlesnakes/{}/profile">{}</a>{rows}"#, snake_id(rank), name(rank))
        }
        _ => return None,
    })
}

impl Site {
    fn with(games: usize) -> Self {
        let (asked, games) = (Arc::<Mutex<Vec<_>>>::default(), Arc::new(AtomicUsize::new(games)));
        let (seen, count) = (asked.clone(), games.clone());
        let url = mock_server(move |asked| {
            seen.lock().unwrap().push(asked.clone());
            let body = body(&asked.path, count.load(Relaxed));
            Some(body.map_or(with_status(404, b""), |body| with_status(200, body.as_bytes())))
        });
        Self { url, asked, games }
    }

    fn run(&self, args: &[&str]) -> assert_cmd::Command {
        kingsnake(&[args, &["--base-url", &format!("{}/api", self.url)]].concat())
    }

    /// The paths with `part` in them that were asked for since the last look.
    fn asked_for(&self, part: &str) -> Vec<String> {
        let asked = std::mem::take(&mut *self.asked.lock().unwrap());
        assert!(asked.iter().all(|it| it.header("user-agent").unwrap().starts_with("kingsnake/")));
        asked.into_iter().map(|it| it.path).filter(|path| path.contains(part)).collect()
    }
}

#[test]
fn a_snake_below_rank_100_is_found_between_seasons_with_the_true_total() {
    let site = Site::with(3);
    for asked in ["otter", &snake_id(SNAKES)] {
        assert!(printed(&mut site.run(&["ladder", asked])).contains("rank 103 of 103"));
    }
    assert!(printed(&mut site.run(&["ladder", "Vole 7"])).contains("rank 7 of 103"));
}

#[test]
fn ladder_games_need_no_token_and_keep_their_date_rules_and_source() {
    let (site, scratch) = (Site::with(25), Scratch::new());
    let folder = scratch.path("games");
    let import = || printed(&mut site.run(&["import", "--snake=Otter", "-o", &folder]));
    assert!(import().starts_with("Saved 25 of 25"));
    let tally = printed_json(&mut kingsnake(&["replay", &folder, "--nodes=50"]));
    assert_eq!(tally["outcomes"], json!({"won": 12, "lost": 13}));
    // Two snakes played each, on a ladder of four.
    assert_eq!(
        picked(&tally, "/ladders/royale/games /days/2026-12-01/games /days/2026-12-02/games"),
        json!([25, 23, 2])
    );
    let board = |game| {
        printed(&mut kingsnake(&["explain", &format!("{folder}/{game}.jsonl"), "--nodes=50"]))
    };
    assert!(board("g1").contains("map: royale") && !board("g1").contains("tournament"));
    assert!(board("g2").contains("source: tournament"));

    site.games.store(27, Relaxed);
    site.asked_for("");
    assert!(import().starts_with("Saved 2 of 27"));
    assert_eq!(site.asked_for("/entries/"), ["/leaderboards/r/entries/e103?page=0"]);
}

#[test]
fn since_reads_no_further_back_than_it_must_and_a_link_finds_a_private_ladder() {
    let (site, scratch) = (Site::with(45), Scratch::new());
    let link = format!("{}/leaderboards/club/entries/e103", site.url);
    let flags = ["--since=2026-12-02T18:00Z", "--lost", "-o", &scratch.path("lost")];
    assert!(
        printed(site.run(&["import", "--snake", &link]).args(flags)).starts_with("Saved 2 of 4")
    );
    assert_eq!(site.asked_for("/entries/"), ["/leaderboards/club/entries/e103?page=0"]);
}

#[test]
fn a_page_without_the_expected_links_is_an_error_and_so_is_an_unknown_ladder() {
    let (site, scratch) = (Site::with(3), Scratch::new());
    let refusal =
        |flags: &[&str]| complaint(site.run(&["import", "-o", &scratch.path("games")]).args(flags));
    let link = format!("{}/leaderboards/r/entries/changed", site.url);
    assert!(refusal(&["--snake", &link]).contains("may have changed"));
    assert!(refusal(&["--snake=Otter", "--ladder=chess"]).contains("choose from Royale"));
}
