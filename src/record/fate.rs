//! How the game ended for each snake.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::wire::{Frame, GameInfo, Notice};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Won,
    /// It was among the last, who died together or were still alive at the end.
    Drawn,
    Lost,
    /// The file stops while the snake lives and the game goes on.
    Unfinished,
    /// A solo game, which nobody wins or loses.
    Ended,
}

/// The latest board on which a snake is known to have lived.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LastSeen {
    pub turn: u32,
    snakes: usize,
    /// On that board or an earlier one.
    had_rivals: bool,
}

/// The latest board that is known of a game.
struct LastBoard {
    turn: u32,
    survivors: usize,
    /// Whether the snake in question is one of them.
    survived: bool,
    solo_rules: bool,
    is_final: bool,
}

impl LastSeen {
    pub fn on(frame: &Frame, earlier: Option<Self>) -> Self {
        let snakes = frame.snakes.len();
        let had_rivals = snakes > 1 || earlier.is_some_and(|earlier| earlier.had_rivals);
        Self { turn: frame.board.turn(), snakes, had_rivals }
    }
}

impl Outcome {
    /// The one judge of how a game ended, for metrics, logs, recordings and reviews.
    fn of(seen: Option<LastSeen>, last: LastBoard) -> Self {
        // The arena sends its Solo as `standard` with one snake.
        let had_rivals =
            last.survivors > usize::from(last.survived) || seen.is_none_or(|seen| seen.had_rivals);
        let solo = last.solo_rules || !had_rivals;
        // A game stops at one snake, so if two were left and none survives, they died together.
        let died_last =
            seen.is_none_or(|seen| seen.snakes <= 2 || last.turn.saturating_sub(seen.turn) <= 1);
        match (last.survived, last.survivors) {
            (true, 1) if !solo => Self::Won,
            (true, _) if !last.is_final => Self::Unfinished,
            _ if solo => Self::Ended,
            (true, _) => Self::Drawn,
            (false, 0) if died_last => Self::Drawn,
            (false, _) => Self::Lost,
        }
    }

    /// For the snake that gets `end`. Its board does not say when the dead died, but `seen` does.
    pub fn at_end(seen: Option<LastSeen>, end: &Notice) -> Self {
        let Frame { game, board, snakes } = &end.frame;
        let last = LastBoard {
            turn: board.turn().saturating_sub(numbers_end_late(game).into()),
            survivors: snakes.len(),
            survived: end.seat().is_some(),
            solo_rules: board.mode.solo,
            is_final: true,
        };
        Self::of(seen, last)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Drawn => "drawn",
            Self::Lost => "lost",
            Self::Unfinished => "unfinished",
            Self::Ended => "ended",
        }
    }
}

/// The official CLI numbers the board of `/end` one turn too high. It alone names no source.
pub(super) fn numbers_end_late(game: &GameInfo) -> bool {
    game.source.is_empty()
}

impl Game {
    pub(crate) fn outcome(&self, player: usize) -> Outcome {
        if self.aborted {
            return Outcome::Unfinished;
        } else if let Some(winner) = self.named_winner {
            return if winner == player { Outcome::Won } else { Outcome::Lost };
        }
        let last = &self.turns[self.turns.len() - 1];
        let seen = self.life(player).next_back().map(|index| LastSeen {
            turn: self.turns[index].number,
            snakes: self.turns[index].poses.len(),
            had_rivals: self.roster.len() > 1,
        });
        let board = LastBoard {
            turn: last.number,
            survivors: last.poses.len(),
            survived: last.seat(player).is_some(),
            solo_rules: self.mode.solo,
            is_final: self.finished,
        };
        Outcome::of(seen, board)
    }
}

#[cfg(test)]
mod tests {
    use super::Outcome::*;
    use super::*;
    use crate::testing::text;

    /// The outcome for A, from who is on each `(turn, board)`. The last board comes with `/end`.
    fn outcome(source: &str, boards: &[(u32, &str)]) -> Outcome {
        let frame = |&(turn, living): &(u32, &str)| {
            let mut frame = Frame::unnamed(text("A . B . C").board);
            (frame.game.source, frame.board.turn) = (source.into(), turn);
            for seat in (0..3).rev() {
                if !living.contains(&frame.snakes[seat].id) {
                    frame.snakes.remove(seat);
                    frame.board.snakes.remove(seat);
                }
            }
            frame
        };
        let (end, earlier) = boards.split_last().unwrap();
        let seen = earlier.iter().fold(None, |seen, at| Some(LastSeen::on(&frame(at), seen)));
        Outcome::at_end(
            seen,
            &Notice { frame: frame(end), you_id: Some("A".into()), last_moves: Vec::new() },
        )
    }

    #[test]
    fn an_empty_last_board_is_a_draw_only_for_those_who_died_last() {
        assert_eq!(outcome("league", &[(9, "ABC"), (10, "")]), Drawn);
        assert_eq!(outcome("league", &[(9, "ABC"), (11, "")]), Lost);
        // As the official CLI numbers them.
        assert_eq!(outcome("", &[(9, "ABC"), (11, "")]), Drawn);
        assert_eq!(outcome("", &[(9, "ABC"), (12, "")]), Lost);
        // The later moves of this duel went to another instance.
        assert_eq!(outcome("league", &[(9, "AB"), (40, "")]), Drawn);
    }

    #[test]
    fn survivors_win_alone_and_draw_together() {
        assert_eq!(outcome("", &[(9, "AB"), (10, "A"), (11, "A")]), Won);
        assert_eq!(outcome("", &[(11, "A")]), Won);
        assert_eq!(outcome("", &[(9, "AB"), (11, "B")]), Lost);
        assert_eq!(outcome("league", &[(4999, "AB"), (5000, "AB")]), Drawn);
    }

    #[test]
    fn a_game_that_never_had_a_rival_just_ends() {
        assert_eq!(outcome("custom", &[(9, "A"), (10, "")]), Ended);
        assert_eq!(outcome("custom", &[(4999, "A"), (5000, "A")]), Ended);
    }
}
