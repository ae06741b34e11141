use serde_json::json;

use super::*;
use crate::board::{Board, Direction};
use crate::record::tests::played;
use crate::wire::Frame;

const ROOM: &str = "> A . . . .\n. . . . . .\n> B . . . .";

/// A recorder whose games all have one id, and are played from seat A.
struct Studio {
    folder: tempfile::TempDir,
    recorder: Recorder,
}

impl Studio {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { recorder: Recorder::start(&folder.path().join("games"), 1 << 20).unwrap(), folder }
    }

    fn json(board: &Board) -> Vec<u8> {
        let mut frame = Frame::unnamed(board.clone());
        (frame.game.id, frame.game.source) = ("one-id".into(), "league".into());
        frame.request_json(0).to_string().into()
    }

    fn moves<'a>(&self, boards: impl IntoIterator<Item = &'a Board>) {
        for board in boards {
            let answer = serde_json::from_value(json!({"move": Direction::Right})).unwrap();
            self.recorder.record_move(
                &Request::parse(&Self::json(board)).unwrap(),
                answer,
                Origin::default(),
            );
        }
    }

    fn end(&self, board: &Board) {
        self.recorder.record_end(&Notice::parse(&Self::json(board)).unwrap());
    }

    fn files(&self) -> Vec<GameFile> {
        self.recorder.flush(Duration::from_secs(60));
        let files = games_in(&self.folder.path().join("games")).unwrap();
        assert!(files.iter().all(GameFile::is_recording));
        files
    }

    fn assert_holds(&self, games: &[&[Board]]) {
        let as_text = |boards: &[Board]| Vec::from_iter(boards.iter().map(Self::json));
        let open = |file: &GameFile| Vec::from_iter(Game::open(&file.path).unwrap().boards());
        let mut found = Vec::from_iter(self.files().iter().map(|file| as_text(&open(file))));
        let mut expected = Vec::from_iter(games.iter().map(|boards| as_text(boards)));
        found.sort();
        expected.sort();
        assert!(found == expected, "{} files for {} games", found.len(), expected.len());
    }
}

#[test]
fn games_with_one_id_each_open_as_themselves_in_turn_or_at_once() {
    let games = [
        played(ROOM, "rr rr rr"),
        played(&format!("ruleset: wrapped\n{ROOM}"), "rr rr rr"),
        played(&format!("damage: 50\n{ROOM}"), "rr rr rr"),
        played("> A . . .\n. . . . .\n> B . . .", "rr rr rr"),
        played(". . . . B <\n. . . . . .\n. . . . A <", "ll ll ll"),
    ];
    let (in_turn, at_once) = (Studio::new(), Studio::new());
    in_turn.moves(games.iter().flatten());
    (0..4).for_each(|turn| at_once.moves(games.iter().map(|boards| &boards[turn])));
    for studio in [in_turn, at_once] {
        studio.assert_holds(&games.each_ref().map(Vec::as_slice));
    }
}

#[test]
fn a_repeated_move_stays_in_its_file_and_any_number_of_rematches_get_their_own() {
    let (studio, boards) = (Studio::new(), played(ROOM, "rr rr"));
    for _ in 0..20 {
        studio.moves([0, 1, 1].map(|turn| &boards[turn]));
        studio.end(&boards[2]);
    }
    studio.assert_holds(&[&boards[..]; 20]);
}

#[test]
fn a_folder_that_was_removed_is_made_again() {
    let (studio, boards) = (Studio::new(), played(ROOM, "rr rr"));
    studio.moves(&boards[..1]);
    fs::remove_dir_all(studio.files()[0].path.parent().unwrap()).unwrap();
    studio.moves(&boards[1..]);
    studio.assert_holds(&[&boards[1..]]);
}

#[test]
fn the_last_line_and_a_review_agree_on_how_the_game_ended() {
    for (drawn, turns, outcome) in [
        ("> A . . . . .\n> B . . . C <", "url url", Outcome::Lost),
        ("> A . . .\n> B . C <", "url", Outcome::Drawn),
        ("> A . . .\n> B . . .", "rd", Outcome::Won),
        ("> A .", "r r", Outcome::Ended),
    ] {
        let (studio, boards) = (Studio::new(), played(drawn, turns));
        let (end, earlier) = boards.split_last().unwrap();
        studio.moves(earlier.iter().filter(|board| board.snakes()[0].is_alive()));
        studio.end(end);
        let file = studio.files().remove(0);
        let reviewed = Game::open(&file.path).unwrap().outcome(0);
        assert_eq!((file.outcome(), reviewed), (Some(outcome), outcome), "{drawn}");
    }
}

/// Starts a recorder that has room for nothing, and gives the names that are left.
fn left_by_pruning(folder: &Path) -> Vec<String> {
    Recorder::start(folder, 1).unwrap().flush(Duration::from_secs(60));
    let mut names = Vec::from_iter(games_in(folder).unwrap().into_iter().map(|file| file.name));
    names.sort();
    names
}

#[test]
fn a_recording_is_pruned_under_its_own_name_alone() {
    let studio = Studio::new();
    studio.moves(&played(ROOM, "rr"));
    let GameFile { name, path, .. } = studio.files().remove(0);
    let text = fs::read_to_string(&path).unwrap();
    let folder = path.parent().unwrap();
    let mut copies = [
        name.replace("kingsnake-", "kingsnake-great-loss-"),
        name.replace("one-id", "one-id-2"),
        name.replace("one-id", "one-id-20261229"),
        name.replace("one-id", "other"),
        name.replace(".jsonl", " copy.jsonl"),
    ];
    copies.sort();
    for text in [text.replace("\"names\"", "\"not in earlier releases\""), text] {
        copies.iter().chain([&name]).for_each(|name| fs::write(folder.join(name), &text).unwrap());
        assert_eq!(left_by_pruning(folder), copies);
    }
}

#[test]
fn a_users_file_with_the_name_that_a_game_would_get_is_left_as_it_is() {
    let (earlier, studio, boards) = (Studio::new(), Studio::new(), played(ROOM, "rr rr"));
    earlier.moves(&boards[..1]);
    let recording = fs::read_to_string(&earlier.files()[0].path).unwrap();
    let folder = studio.recorder.folder();
    let path = |number| folder.join(names::recording_name("one-id", "A", number));
    let contents = ["notes with no end of line", "", &recording];
    let theirs = Vec::from_iter((1..=18).map(path).zip(contents.into_iter().cycle()));
    theirs.iter().for_each(|(path, text)| fs::write(path, text).unwrap());
    for _ in 0..20 {
        studio.moves(&boards[..2]);
        studio.end(&boards[2]);
    }
    studio.recorder.flush(Duration::from_secs(60));
    assert_eq!(games_in(folder).unwrap().len(), theirs.len() + 20);
    assert_eq!(left_by_pruning(folder).len(), theirs.len());
    theirs.iter().for_each(|(path, text)| assert_eq!(fs::read_to_string(path).unwrap(), *text));
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link_or_over_a_file_named_like_the_probe() {
    let (earlier, folder, boards) =
        (Studio::new(), tempfile::tempdir().unwrap(), played(ROOM, "rr"));
    earlier.moves(&boards[..1]);
    let (kept, games) = (earlier.files().remove(0), folder.path().join("games"));
    let absent = folder.path().join("absent");
    fs::create_dir(&games).unwrap();
    for (target, name) in [
        (&kept.path, kept.name.clone()),
        (&absent, names::recording_name("one-id", "A", 2)),
        (&kept.path, format!(".kingsnake-probe-{}", std::process::id())),
        (&kept.path, ".kingsnake-probe".into()),
    ] {
        std::os::unix::fs::symlink(target, games.join(name)).unwrap();
    }
    let studio = Studio { recorder: Recorder::start(&games, 1 << 20).unwrap(), folder };
    studio.moves(&boards[1..]);
    studio.assert_holds(&[&boards[1..]]);
    assert_eq!((earlier.files()[0].bytes, absent.exists()), (kept.bytes, false));
    assert_eq!(fs::read_dir(games).unwrap().count(), 5);
}

#[test]
fn the_turns_that_wait_for_the_disk_are_bounded_in_memory() {
    let (queue, jobs) = mpsc::sync_channel(QUEUE);
    let recorder = Recorder { folder: PathBuf::new(), queue, backlog: Arc::default() };
    let snakes = (0..32).map(|x| json!({"name": "\u{2028}".repeat(256), "body": [[x, 0]]}));
    let board = json!({"width": 50, "height": 50, "snakes": Vec::from_iter(snakes)});
    let end = Notice::parse(json!({"board": board, "you": {"id": "A"}}).to_string().as_bytes());
    let end = end.unwrap();
    (0..300).for_each(|_| recorder.record_end(&end));
    let waiting = jobs.try_iter().count();
    assert!((1..=QUEUE_BYTES / (32 * 256 * 8)).contains(&waiting), "{waiting}");
    assert_eq!(recorder.backlog.dropped.load(Ordering::Relaxed), 300 - waiting);
}
