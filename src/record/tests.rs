use std::io::Write;
use std::time::Duration;

use flate2::write::GzEncoder;
use proptest::prelude::*;
use rand::seq::IteratorRandom;
use serde_json::{Value, json};

use super::check::{MoveList, check_rules};
use super::fate::Outcome;
use super::folder::games_in;
use super::recorder::Recorder;
use super::*;
use crate::board::{Board, Cause, Direction};
use crate::rules::{Setup, held_next_turn, is_over, play_turn};
use crate::testing::{rng, seeded, text};
use crate::wire::{Frame, Notice, Request};

fn frame(board: &Board) -> Frame {
    let mut frame = Frame::unnamed(board.clone());
    frame.game.id = "game".into();
    frame
}

/// The lines of the log of `boards`, as the official CLI would write it.
fn log_of(boards: &[Board]) -> Vec<Value> {
    let turns = boards.iter().map(|board| json!(frame(board).request_json(0)));
    let (first, last) = (frame(&boards[0]), frame(&boards[boards.len() - 1]));
    [first.game_json()].into_iter().chain(turns).chain([last.result_json()]).collect()
}

/// The boards that `drawn` goes through, with a word for each turn and a letter for each move.
pub(crate) fn played(drawn: &str, turns: &str) -> Vec<Board> {
    let mut boards = vec![text(drawn).board];
    for turn in turns.split(' ') {
        let direction = |letter| Direction::ALL["udlr".find(letter).unwrap()];
        let mut board = boards.last().unwrap().clone();
        play_turn(&mut board, &Vec::from_iter(turn.chars().map(direction)));
        boards.push(board);
    }
    boards
}

pub(crate) fn game_of(boards: &[Board]) -> Game {
    parse(&log_of(boards))
}

/// Four snakes that walk at random, avoiding only what is certain death.
fn random_game(ruleset: &str, map: &str, seed: u64) -> Vec<Board> {
    let rng = &mut rng(seed);
    let (mut board, mut spawner) = Setup::new(7, 7, ruleset, map).unwrap().start(4, rng).unwrap();
    let mut boards = vec![board.clone()];
    while !is_over(&board) {
        let moves = Vec::from_iter(board.snakes().iter().map(|snake| {
            let ways = board.grid().neighbours(snake.head());
            let free = ways.filter(|&(_, cell)| !held_next_turn(snake).contains(cell));
            free.choose(rng).map_or(Direction::Up, |(direction, _)| direction)
        }));
        play_turn(&mut board, &moves);
        spawner.after_turn(&mut board, rng);
        boards.push(board.clone());
    }
    boards
}

fn sample() -> Vec<Value> {
    let lines = log_of(&random_game("standard", "standard", 3));
    assert!(lines.len() > 10);
    lines
}

fn joined(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn parse(lines: &[Value]) -> Game {
    Game::parse(joined(lines).as_bytes()).unwrap()
}

pub(super) fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut archive = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    archive.write_all(bytes).unwrap();
    archive.finish().unwrap()
}

fn refusal(text: &str) -> String {
    Game::parse(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let pretty = sample().iter().map(|line| format!("{line:#}\n")).collect::<String>();
    let request = format!("{:#}", sample()[3]);
    for plain in [joined(&sample()), pretty, request, "A: health 9\n. *\n> A\n".into()] {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            Vec::from_iter(text.encode_utf16().flat_map(bytes))
        };
        let marked = format!("\u{feff}{}", plain.replace('\n', "\r\n\r\n"));
        let forms = [
            gzipped(plain.as_bytes()),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            gzipped(&utf16(&marked, u16::to_le_bytes)),
            marked.into_bytes(),
        ];
        let expected = Game::parse(plain.as_bytes()).unwrap();
        assert_eq!(expected.warnings(), [""; 0]);
        for form in forms {
            assert_eq!(Game::parse(&form).unwrap(), expected);
        }
    }
}

#[test]
fn a_log_cut_anywhere_after_its_first_turn_opens_up_to_the_cut() {
    let (log, whole) = (joined(&sample()), parse(&sample()));
    for cut in (joined(&sample()[..2]).len()..log.len() - 2).step_by(97) {
        let game = Game::parse(&log.as_bytes()[..cut]).unwrap();
        assert_eq!(game.turns, whole.turns[..log[..=cut].matches('\n').count() - 1]);
        assert!(game.warnings[0].contains("cut off"), "{:?}", game.warnings);
    }
    let archive = gzipped(log.as_bytes());
    let game = Game::parse(&archive[..archive.len() * 3 / 4]).unwrap();
    assert!(whole.turns.starts_with(&game.turns) && game.warnings[0].contains("cut off"));
}

#[test]
fn repeated_missing_and_restarted_turns_open_with_a_warning() {
    let (lines, whole) = (sample(), parse(&sample()));
    let repeated = parse(&[&lines[..4], &lines[3..]].concat());
    assert_eq!(repeated.warnings, ["turn 2 is repeated; kept the later"]);
    let restarted = parse(&[&lines[..5], &lines[1..]].concat());
    assert_eq!(restarted.warnings, ["restarts at turn 0 after turn 3; kept the later run"]);
    assert!(repeated.turns == whole.turns && restarted.turns == whole.turns);
    let gapped = parse(&[&lines[..3], &lines[5..]].concat());
    assert_eq!(gapped.warnings, ["skips from turn 1 to turn 4"]);
    let disagreement = check_rules(&gapped, &MoveList::new()).unwrap_err();
    assert_eq!(disagreement.to_string(), "turn 2: missing from the log");
}

#[test]
fn a_fault_names_its_line_and_cause() {
    let with = |pointer: &str, value: Value| {
        let mut lines = sample();
        *lines[3].pointer_mut(pointer).unwrap() = value;
        refusal(&joined(&lines))
    };
    assert!(with("/board/width", json!(51)).starts_with("line 4: board.width: must be"));
    assert!(with("/board/snakes/0/body", json!(7)).starts_with("line 4: board.snakes[0].body:"));
    assert!(with("/game/id", json!("other")).contains("2 games"));
    assert!(with("/board/width", json!(8)).starts_with("line 4: the board was 7x7"));
    assert!(with("", json!([1])).starts_with("line 4: log: expected a JSON object"));
    let newer = r#"{"ruleset": {}, "kingsnake": {"format": 2}}"#;
    assert_eq!(refusal(newer), "line 1: recording format 2 needs a newer kingsnake");
    assert_eq!(refusal(" \n"), "no turn of a game in it");
    assert!(refusal("\nhello").starts_with("line 2: \"hello\" is not a cell"));
}

#[test]
fn a_snake_is_chosen_by_id_name_or_letter_and_its_name_is_safe_to_print() {
    let mut lines = sample();
    for (seat, name) in ["twin", "twin", "\u{1b}[2J\u{9b}", "Kingsnake 2"].iter().enumerate() {
        lines[1]["board"]["snakes"][seat]["name"] = json!(name);
    }
    let game = parse(&lines);
    assert_eq!(game.roster[2].name, r"\u{1b}[2J\u{9b}");
    assert_eq!(
        [None, Some("B"), Some("\u{1b}[2J\u{9b}")].map(|you| game.player(you)),
        [3, 1, 2].map(Ok)
    );
    assert!(matches!(game.player(Some("twin")), Err(ChoiceError::SeveralSnakes { .. })));
    assert!(matches!(game.player(Some("nobody")), Err(ChoiceError::NoSuchSnake { .. })));
    assert!(matches!(game.index(0, Some(9999)), Err(ChoiceError::NoSuchTurn { first: 0, .. })));
}

#[test]
fn inferred_moves_explain_every_turn_in_every_mode() {
    let modes = [("royale", "standard"), ("wrapped", "snail_mode"), ("constrictor", "standard")];
    for ((ruleset, map), seed) in modes.into_iter().cycle().zip(0..60) {
        let boards = random_game(ruleset, map, seed);
        let game = game_of(&boards);
        assert_eq!(check_rules(&game, &MoveList::new()), Ok(boards.len() - 1), "seed {seed}");
        assert!(
            game.eliminations().iter().flatten().all(|elimination| elimination.cause.is_some())
        );
    }
}

#[test]
fn an_altered_log_is_caught_at_its_turn() {
    let altered = |pointer: &str, value: Value| {
        let mut lines = log_of(&played("> > A . . .\n. . . . . *\n> > B . . .", "rr rr"));
        *lines[3].pointer_mut(pointer).unwrap() = value;
        let rightwards = ["A", "B"].map(|id| (id.to_owned(), Direction::Right));
        check_rules(&parse(&lines), &vec![rightwards.into(); 2]).unwrap_err().to_string()
    };
    let health = "turn 2: the health of B is 50 in the log, but 98 by the rules";
    assert_eq!(altered("/board/snakes/1/health", json!(50)), health);
    let body = "turn 2: the body of A is 4,2 3,2 3,1 in the log, but 4,2 3,2 2,2 by the rules";
    assert_eq!(altered("/board/snakes/0/body/2", json!({"x": 3, "y": 1})), body);
    let death = "turn 2: A is dead in the log, but alive by the rules";
    assert_eq!(altered("/board/snakes/0/health", json!(0)), death);
    assert!(altered("/board/food", json!([])).starts_with("turn 2: the food at 5,1 is gone"));
}

#[test]
fn four_heads_that_meet_are_inferred_to_have_met() {
    let drawn = ". . v . .\n. . A . .\n> B * C <\n. . D . .\n. . ^ . .";
    let game = game_of(&played(drawn, "drlu"));
    for (player, elimination) in game.eliminations().into_iter().enumerate() {
        assert_eq!(
            elimination.map(|it| (it.cause, it.inferred)),
            Some((Some(Cause::HeadCollision), true))
        );
        assert_eq!(game.outcome(player), Outcome::Drawn);
    }
}

/// Records a move of seat A on each of `boards`, and returns once they are on disk.
fn record(recorder: &Recorder, id: &str, boards: &[Board]) {
    for board in boards {
        let mut json = json!(frame(board).request_json(0));
        json["game"]["id"] = json!(id);
        let request = Request::parse(json.to_string().as_bytes()).unwrap();
        let answer =
            Answer { scores: json!({}), depth: 3, ms: 7, ..Answer::bare(Direction::Right) };
        recorder.record_move(&request, answer, Origin::default());
    }
    recorder.flush(Duration::from_secs(60));
}

const INTO_THE_WALL: &str = "> > A . .\n. . . . .\n. . . B <";

#[test]
fn a_recording_outlasts_a_torn_line_and_knows_its_own_death() {
    let (folder, mut boards) = (tempfile::tempdir().unwrap(), played(INTO_THE_WALL, "rl rl rl"));
    let recorder = Recorder::start(folder.path(), 1 << 20).unwrap();
    record(&recorder, "game", &boards[..2]);
    let path = games_in(folder.path()).unwrap().remove(0).path;
    let mut file = std::fs::File::options().append(true).open(&path).unwrap();
    write!(file, "{{\"board\": \"{}", "torn".repeat(200)).unwrap();
    assert_eq!(Game::open(&path).unwrap().outcome(0), Outcome::Unfinished);

    record(&recorder, "game", &boards[2..3]);
    // As the official CLI sends it.
    boards[3].turn += 1;
    let end = frame(&boards[3]).request_json(0).to_string();
    recorder.record_end(&Notice::parse(end.as_bytes()).unwrap());
    recorder.flush(Duration::from_secs(60));
    let game = Game::open(&path).unwrap();
    assert_eq!((game.owner, game.warnings.len(), game.outcome(0)), (Some(0), 0, Outcome::Lost));
    assert_eq!(game.turns[1].answer.as_ref().map(|answer| (answer.depth, answer.ms)), Some((3, 7)));
    let elimination = game.eliminations()[0].unwrap();
    assert_eq!(
        (elimination.turn, elimination.cause, elimination.inferred),
        (3, Some(Cause::WallCollision), false)
    );
    assert_eq!(check_rules(&game, &MoveList::new()), Ok(3));
    assert_eq!(games_in(folder.path()).unwrap()[0].outcome(), Some(Outcome::Lost));
}

#[test]
fn the_folder_is_bounded_by_dropping_only_our_oldest_recordings() {
    let (folder, boards) = (tempfile::tempdir().unwrap(), played(INTO_THE_WALL, "rl rl"));
    let lookalike = folder.path().join("kingsnake-mine-0123456789abcdef.jsonl");
    std::fs::write(&lookalike, joined(&sample())).unwrap();
    let recorder = Recorder::start(folder.path(), 20_000).unwrap();
    for number in 10..30 {
        record(&recorder, &format!("../../{number}"), &boards);
    }
    let mut files = games_in(folder.path()).unwrap();
    files.retain(|file| file.path != lookalike);
    assert!(lookalike.exists() && files[0].name.starts_with("kingsnake-29-"));
    assert!(files.len() > 1 && files.iter().map(|file| file.bytes).sum::<u64>() <= 20_000);
}

#[test]
fn a_folder_that_fails_in_mid_game_costs_only_the_turns_it_missed() {
    let (parent, boards) = (tempfile::tempdir().unwrap(), played(INTO_THE_WALL, "rl rl"));
    let folder = parent.path().join("games");
    let recorder = Recorder::start(&folder, 1 << 20).unwrap();
    std::fs::remove_dir(&folder).unwrap();
    std::fs::write(&folder, "a file in the way").unwrap();
    record(&recorder, "game", &boards[..1]);
    std::fs::remove_file(&folder).unwrap();
    record(&recorder, "game", &boards[1..]);
    assert_eq!(Game::open(&games_in(&folder).unwrap()[0].path).unwrap().turns.len(), 2);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_damage_to_a_log_panics(edits in prop::collection::vec((any::<usize>(), b'0'..=b'9'), 1..30)) {
        let mut log = joined(&sample()).into_bytes();
        let digits = Vec::from_iter((0..log.len()).filter(|&at| log[at].is_ascii_digit()));
        edits.into_iter().for_each(|(at, digit)| log[digits[at % digits.len()]] = digit);
        match Game::parse(&log) {
            Ok(game) => {
                prop_assert!(game.turns.is_sorted_by(|a, b| a.number < b.number));
                prop_assert_eq!(game.viewer_messages().count(), game.turns.len());
                prop_assert!(serde_json::to_string(&game.timeline()).is_ok());
                _ = check_rules(&game, &MoveList::new());
            }
            Err(error) => prop_assert!(error.to_string().starts_with("line ")),
        }
    }
}
