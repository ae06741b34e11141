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
            self.recorder.record_move(&Request::parse(&Self::json(board)).unwrap(), answer);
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
