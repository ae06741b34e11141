//! The result of a game, as far as a file or an `/end` request tells it.

use serde::{Deserialize, Serialize};

use super::Game;
use super::elimination::Elimination;
use crate::rules::{Fate, GameResult};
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

impl LastSeen {
    pub fn on(frame: &Frame, earlier: Option<Self>) -> Self {
        let snakes = frame.snakes.len();
        let had_rivals = snakes > 1 || earlier.is_some_and(|earlier| earlier.had_rivals);
        Self { turn: frame.board.turn(), snakes, had_rivals }
    }
}

impl Outcome {
    fn of(result: &GameResult, seat: usize, solo_rules: bool) -> Self {
        match result.winner() {
            // The arena sends its Solo as `standard` with one snake.
            _ if solo_rules || result.fates.len() == 1 => Self::Ended,
            Some(winner) if winner == seat => Self::Won,
            _ if result.is_draw_for(seat) => Self::Drawn,
            _ => Self::Lost,
        }
    }

    /// For the snake that gets `end`. Its board does not say when the dead died, but `seen` does.
    /// Where nothing was seen, the game is taken for a duel.
    pub fn at_end(seen: Option<LastSeen>, end: &Notice) -> Self {
        let Frame { game, board, snakes } = &end.frame;
        let last_turn = board.turn().saturating_sub(1 + u32::from(numbers_end_late(game)));
        let seen = seen.unwrap_or(LastSeen { turn: last_turn, snakes: 2, had_rivals: true });
        let died_last = Fate::died_after(last_turn.max(seen.turn));
        let mut fates = vec![match end.seat() {
            Some(_) => Fate::SURVIVED,
            // A game stops at one snake, so the last two play to its end.
            None if seen.snakes <= 2 => died_last,
            None => Fate::died_after(seen.turn),
        }];
        // Only the best of its rivals decides whether it won, drew or lost.
        if snakes.len() > usize::from(end.seat().is_some()) {
            fates.push(Fate::SURVIVED);
        } else if seen.had_rivals {
            fates.push(died_last);
        }
        Self::of(&GameResult { fates }, 0, board.mode.solo)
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
    /// By player. Those that are alive where a file is cut off count as survivors.
    pub(crate) fn result(&self) -> GameResult {
        self.result_given(&self.eliminations())
    }

    pub(super) fn result_given(&self, eliminations: &[Option<Elimination>]) -> GameResult {
        let last = &self.turns[self.turns.len() - 1];
        let fate = |(player, elimination): (usize, &Option<Elimination>)| {
            let seen = self.life(player).next_back().map_or(last, |index| &self.turns[index]);
            let last_turn = match elimination {
                None if last.seat(player).is_some() => None,
                // A game stops at one snake, so the last two play to its end.
                Some(_) if seen.poses.len() > 2 || seen.number == last.number => Some(seen.number),
                // A recording shows only that a rival outlived its own snake.
                _ => Some(last.number.saturating_sub(1)),
            };
            let cause = elimination.and_then(|it| it.cause);
            Fate { last_turn, cause, forfeited: self.forfeits.contains(&player) }
        };
        GameResult { fates: eliminations.iter().enumerate().map(fate).collect() }
    }

    pub(crate) fn outcome(&self, player: usize) -> Outcome {
        self.outcome_given(&self.result(), player)
    }

    pub(super) fn outcome_given(&self, result: &GameResult, player: usize) -> Outcome {
        match Outcome::of(result, player, self.mode.solo) {
            _ if self.aborted => Outcome::Unfinished,
            Outcome::Won => Outcome::Won,
            _ if !self.finished && result.fates[player].last_turn.is_none() => Outcome::Unfinished,
            outcome => outcome,
        }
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
