//! A snake's ladder games, from a mock of the arena's public pages.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::frames::*;
use crate::mock_snake::{Asked, mock_server, with_status};
use crate::scratch::{Scratch, json_lines};
use crate::support::*;

/// The API lists the first hundred, and Otter is the last of these.
const SNAKES: usize = 103;

/// The id of the ended season. Its ranks 2, 102 and 105 are deleted snakes, so Otter has rank 104.
const PRESEASON: &str = "00000000-0000-4000-8000-00000000aaaa";

/// Between seasons, with one public ladder, of Royale, and the private one `club`.
struct Site {
    url: String,
    asked: Arc<Mutex<Vec<Asked>>>,
    state: Arc<Mutex<State>>,
}

#[derive(Clone, Copy)]
struct State {
    /// Otter's games are `g1` and on, one an hour from 1 December, and it lost the odd ones. In the
    /// ended season it played `g901` and `g902`, on 20 November.
    games: usize,
    /// This one is half played, and on no page.
    running: usize,
}

fn name(number: usize) -> String {
    if number == SNAKES { "Otter".into() } else { format!("Vole {number}") }
}

fn snake_id(number: usize) -> String {
    format!("00000000-0000-4000-8000-{number:012}")
}

/// Each snake's number, best first.
fn ranking(is_ended: bool) -> Vec<Option<usize>> {
    let mut ranking = Vec::from_iter((1..=SNAKES).map(Some));
    if is_ended {
        ranking[1] = None;
        ranking.insert(101, None);
        ranking.push(None);
    }
    ranking
}

fn duel(number: usize) -> Duel {
    let lost = Duel::into_the_wall();
    let won = Duel { moves: [lost.moves[1], CIRCLES], deaths: [lost.deaths[1], None], ..lost };
    if number % 2 == 1 { lost } else { won }
}

fn paged(rows: impl Iterator<Item = String>, path: &str, size: usize) -> Option<String> {
    let asked = path.split_once("page=")?.1.split('&').next()?.parse::<usize>().ok()?;
    let rows = Vec::from_iter(rows);
    let pages = Vec::from_iter(rows.chunks(size));
    let page = asked.min(pages.len() - 1);
    let next =
        (page + 1 < pages.len()).then(|| format!(r#"<a href="?page={}">Next</a>"#, page + 1));
    Some(format!("<table>{}</table>{}", pages[page].concat(), next.unwrap_or_default()))
}

fn body(path: &str, state: State) -> Option<String> {
    let is_ended = path.contains(PRESEASON);
    let ranks = (1..).zip(ranking(is_ended));
    let ranked = |(rank, snake): (usize, Option<usize>)| json!({"rank": rank, "battlesnake_id": snake.map(snake_id), "snake_name": snake.map(name), "display_score": 30.5, "games_played": 50});
    Some(match Vec::from_iter(path.split('?').next()?.split('/').skip(1))[..] {
        ["api", "leaderboards"] => json!([{"id": "r", "name": "Royale", "game_type": "Royale", "match_size": 4, "active": false}]).to_string(),
        ["api", "leaderboards", _, "rankings"] => json!({"ranked": Value::from_iter(ranks.take(100).map(ranked))}).to_string(),
        ["api", "games", id] => {
            let source = if id == "g2" { "tournament" } else { "" };
            let status = if id == format!("g{}", state.running) { "running" } else { "complete" };
            let id = id.replace("g7", "of-the-old-site-");
            json!({"Game": {"ID": id, "Status": status, "Width": 11, "Height": 11, "Source": source, "Created": "1767225600000000"}}).to_string()
        }
        ["api", "games", id, "frames"] => {
            let number = id[1..].parse().ok()?;
            let turns = if number == state.running { 5 } else { 11 };
            json!({"Frames": duel(number).frames()[..turns]}).to_string()
        }
        ["leaderboards", ladder] => {
            let row = |(rank, snake): (usize, Option<usize>)| {
                let season = if is_ended { "p" } else { "e" };
                let link = |it| format!(r#"<a href="/leaderboards/{ladder}/entries/{season}{it}">{}</a>"#, name(it));
                let snake = snake.map_or("Deleted snake".into(), link);
                format!("<tr><td>{rank:02}</td><td>{snake}</td><td>20.5</td><td>900.0</td><td>47</td></tr>")
            };
            let seasons = match is_ended {
                true => r#"<a href="?season=latest">Season 1</a> <b>Preseason</b>"#.into(),
                false => format!(r#"<b>Season 1</b> <a href="?season={PRESEASON}">Preseason</a>"#),
            };
            format!("<h1>Royale</h1><nav>{seasons}</nav>{}", paged(ranks.map(row), path, 50)?)
        }
        ["leaderboards", _, "entries", "changed"] => "<h1>A new look</h1>".into(),
        ["leaderboards", _, "entries", entry] => {
            let snake = entry[1..].parse().ok()?;
            let row = |game: usize| {
                let time = format!("12-{:02} {:02}", 1 + game / 24, game % 24);
                format!(
                    r#"<tr><td>2026-{}:00</td><td>{}</td><td><a href="/games/g{game}">Watch</a></td></tr>"#,
                    if game > 900 { "11-20 12" } else { &time }, ["1st", "2nd"][game % 2]
                )
            };
            let games = if entry.starts_with('p') { 901..=902 } else { 1..=state.games };
            let rows = paged(games.rev().filter(|&it| it != state.running).map(row), path, 20)?;
            format!(r#"<a href="/battlesnakes/{}/profile">{}</a>{rows}"#, snake_id(snake), name(snake))
        }
        _ => return None,
    })
}

impl Site {
    fn with(games: usize) -> Self {
        let asked = Arc::<Mutex<Vec<_>>>::default();
        let state = Arc::new(Mutex::new(State { games, running: 0 }));
        let (seen, now) = (asked.clone(), state.clone());
        let url = mock_server(move |asked| {
            seen.lock().unwrap().push(asked.clone());
            let Some(body) = body(&asked.path, *now.lock().unwrap()) else {
                return Some(with_status(404, b""));
            };
            let is_new = asked.header("cookie").is_none() && !asked.path.starts_with("/api");
            let cookie = if is_new { "set-cookie: session=a%2Fb; HttpOnly\r\n" } else { "" };
            let length = body.len();
            Some(format!("HTTP/1.1 200 -\r\n{cookie}content-length: {length}\r\n\r\n{body}").into())
        });
        Self { url, asked, state }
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
    let seventh = printed(&mut site.run(&["ladder", "Vole 7"]));
    assert!(seventh.contains("rank 7 of 103") && seventh.contains("Vole 1,"), "{seventh}");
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
}

#[test]
fn a_game_that_ends_after_later_ones_arrives_with_the_next_import() {
    let (site, scratch) = (Site::with(25), Scratch::new());
    let import = || printed(&mut site.run(&["import", "--snake=Otter", "-o", &scratch.path("")]));
    site.state.lock().unwrap().running = 23;
    assert!(import().starts_with("Saved 24 of 24"));
    *site.state.lock().unwrap() = State { games: 44, running: 0 };
    site.asked_for("");
    assert!(import().starts_with("Saved 20 of 44"));
    assert_eq!(site.asked_for("/frames").len(), 20);
}

#[test]
fn a_game_that_was_saved_while_it_ran_is_completed_and_no_other_is() {
    let (site, scratch) = (Site::with(3), Scratch::new());
    let [file, other, whole] = ["g1.jsonl", "other", "whole"].map(|name| scratch.path(name));
    let import = |path: &str| site.run(&["import", "https://x.test/g/g1", "-o", path]);
    let text = |path: &str| std::fs::read_to_string(path).unwrap();
    site.state.lock().unwrap().running = 1;
    assert!(printed(&mut import(&file)).starts_with("Saved 5 turns"));
    let restarted = text(&file).replace(r#""x":9"#, r#""x":8"#);
    scratch.file("other", &restarted);
    site.state.lock().unwrap().running = 0;
    assert!(printed(&mut import(&file)).starts_with("Saved 11 turns"));
    printed(&mut import(&whole));
    assert_eq!(text(&file), text(&whole));
    assert_eq!(json_lines(&file)[0]["kingsnake"]["date"], "2026-01-01T00:00:00Z");
    assert!(complaint(&mut import(&other)).contains("exists") && text(&other) == restarted);
}

#[test]
fn a_game_with_an_id_of_its_own_is_recognised() {
    let (site, scratch) = (Site::with(3), Scratch::new());
    let import = |id| site.run(&["import", id, "-o", &scratch.path("game.jsonl")]);
    printed(&mut import("g71"));
    assert!(printed(&mut import("g71")).starts_with("The game is in"));
    assert!(complaint(&mut import("g73")).contains("exists already"));
}

#[test]
fn an_ended_season_is_found_by_name_or_link_and_its_deleted_snakes_keep_their_ranks() {
    let site = Site::with(3);
    let standing = |args: &[&str]| {
        let standings = printed_json(site.run(&["ladder"]).args(args));
        picked(&standings["ladders"][0], "/rank /ranked /games /above/0/name /first/name")
    };
    let ended = json!([104, 105, 47, "Deleted snake", "Vole 1"]);
    let link = |path| format!("{}/leaderboards/r{path}?season={PRESEASON}", site.url);
    assert_eq!(standing(&["Otter", "--season=preseason"]), ended);
    assert_eq!(standing(&["Otter", "--ladder", &link("")]), ended);
    assert_eq!(standing(&[&link("/entries/p103")]), ended);
    assert_eq!(standing(&["Otter", "--season=1"]), json!([103, 103, 47, "Vole 101", "Vole 1"]));
    let refusal = complaint(&mut site.run(&["ladder", "Otter", "--season=Royale"]));
    assert!(refusal.contains(r#"choose from "Preseason", "Season 1""#), "{refusal}");
}

#[test]
fn since_reads_on_into_earlier_seasons_and_counts_the_older_games() {
    let (site, scratch) = (Site::with(3), Scratch::new());
    let import = |flags: &[&str]| {
        printed(site.run(&["import", "--snake=Otter", "-o", &scratch.path("")]).args(flags))
    };
    assert!(import(&["--since=2026-12-05"]).contains("and 5 older games"));
    assert!(import(&["--since=2026-11-01", "--season=Season 1"]).starts_with("Saved 3 of 3"));
    assert!(import(&["--since=2026-11-01"]).starts_with("Saved 2 of 5"));
}

#[test]
fn only_the_first_page_of_a_run_is_viewed_without_the_sites_cookie() {
    let site = Site::with(3);
    printed(&mut site.run(&["ladder", "Otter"]));
    let asked = site.asked.lock().unwrap();
    let pages = asked.iter().filter(|it| !it.path.starts_with("/api"));
    let cookies = Vec::from_iter(pages.map(|it| it.header("cookie")));
    assert_eq!(
        cookies,
        [None, Some("session=a%2Fb"), Some("session=a%2Fb"), Some("session=a%2Fb")]
    );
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
