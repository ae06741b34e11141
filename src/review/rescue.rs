//! The last chance: the last turn on which a snake had a clearly better move.

use serde::Serialize;

use super::mistakes::Mistake;
use super::study::Study;
use super::{hunger, rounded};
use crate::board::Direction;
use crate::brain::Verdict;
use crate::record::synopsis::Who;

const MAX_LINE: usize = 12;

#[derive(Debug, Serialize)]
pub(crate) struct Rescue {
    pub turn: u32,
    pub played: Option<Direction>,
    #[serde(rename = "move")]
    pub direction: Direction,
    /// What the snake under review plays on that turn, where it was asked.
    pub now: Option<Direction>,
    /// The move wins by force.
    pub proven: bool,
    /// 0 where there was no look-ahead.
    pub depth: u32,
    pub chance: Option<f64>,
    pub played_chance: Option<f64>,
    /// For a snake that starved, the moves to the food.
    pub food_in: Option<usize>,
    pub line: Vec<Course>,
}

/// One snake's moves in an expected line.
#[derive(Debug, Serialize)]
pub(crate) struct Course {
    pub snake: Who,
    pub moves: Vec<Direction>,
}

impl Rescue {
    pub(super) fn of_mistake(study: &Study, mistake: &Mistake) -> Self {
        let Mistake { index, direction, .. } = *mistake;
        let decision = study.decide(&study.judge, &study.board(index));
        let (depth, line) =
            decision.search.as_ref().map_or((0, &[][..]), |it| (it.depth, it.line()));
        let courses = study.game.turns[index].poses.iter().map(|pose| Course {
            snake: study.game.who(pose.player),
            moves: line.iter().take(MAX_LINE).filter_map(|moves| moves[pose.player]).collect(),
        });
        Self {
            proven: matches!(decision.verdict(direction), Verdict::ProvenWin { .. }),
            depth,
            chance: decision.chance(direction).map(rounded),
            played_chance: Some(mistake.played_chance),
            line: courses.filter(|course| !course.moves.is_empty()).collect(),
            ..Self::bare(study, index, direction)
        }
    }

    pub(super) fn by_food(study: &Study) -> Option<Self> {
        let (index, moves) = hunger::shorter_way(study)?;
        let bare = Self::bare(study, index, moves[0]);
        let food_in = Some(moves.len());
        Some(Self {
            food_in,
            line: vec![Course { snake: study.synopsis.you.clone(), moves }],
            ..bare
        })
    }

    /// A snake that is alone has no look-ahead, so this is only a move that survives its turn.
    pub(super) fn alone(study: &Study) -> Option<Self> {
        study
            .last_turns()
            .find_map(|index| Some(Self::bare(study, index, *study.other_moves(index).first()?)))
    }

    fn bare(study: &Study, index: usize, direction: Direction) -> Self {
        Self {
            turn: study.turn(index),
            played: study.played(index),
            direction,
            now: None,
            proven: false,
            depth: 0,
            chance: None,
            played_chance: None,
            food_in: None,
            line: Vec::new(),
        }
    }
}
