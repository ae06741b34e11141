//! From the search's stored shares to those that a fit learns, by what the rest of the game showed.

use super::game::{Game, Label};
use crate::board::Mode;
use crate::eval::Payoff;

/// What this lambda sees, about ten turns, comes of the moves that were played and the food that fell.
/// So it says nothing of a side line, and no fit has a smaller one.
pub(crate) const LEAST_LAMBDA: f32 = 0.9;

/// The labels of one turn. All are by seat.
pub(super) struct TurnLabels {
    /// That of the position in the game.
    pub shares: [f32; 4],
    searched: [f32; 4],
    /// What `shares` have over those by [`LEAST_LAMBDA`].
    long_run: [f32; 4],
}

/// `lambda` is how much of a turn's share comes from the next turn's, and not from its own search, as in
/// temporal-difference learning.
pub(super) fn labels_by_turn(game: &Game, lambda: f32) -> impl Iterator<Item = TurnLabels> {
    let [shares, soon] = [lambda, LEAST_LAMBDA].map(|lambda| lambda_returns(game, lambda));
    game.turns.iter().zip(shares).zip(soon).map(|((turn, shares), soon)| TurnLabels {
        shares,
        searched: shares_of(&turn.label),
        long_run: std::array::from_fn(|seat| shares[seat] - soon[seat]),
    })
}

impl TurnLabels {
    /// A side line has no result of its own, but the search misjudges its long run as it does the game's.
    /// Most positions are side lines, so left alone they would hold a network to its teacher's errors.
    /// One that is nearer to being decided moves less.
    pub fn of_side_line(&self, label: &Label) -> [f32; 4] {
        let (searched, variance) = (shares_of(label), |share: f32| share * (1.0 - share));
        std::array::from_fn(|seat| {
            let open = (variance(searched[seat]) / (variance(self.searched[seat]) + 1e-3)).min(1.0);
            (searched[seat] + open * self.long_run[seat]).clamp(0.0, 1.0)
        })
    }
}

fn shares_of(label: &Label) -> [f32; 4] {
    label.map(|seat| seat.map_or(0.0, |seat| seat.share()))
}

/// The shares on each turn, mixed with those of the next less the luck between them, and the last with how the game ended.
fn lambda_returns(game: &Game, lambda: f32) -> Vec<[f32; 4]> {
    let count = |lives: [bool; 4]| lives.into_iter().filter(|&it| it).count();
    let mut all = Vec::from_iter(game.turns.iter().map(|turn| shares_of(&turn.label)));
    let mut later = game
        .turns
        .last()
        .map(|last| (game.survivors, among_survivors(&last.label, game.survivors)));
    for (at, (shares, turn)) in all.iter_mut().zip(&game.turns).enumerate().rev() {
        let luck = game.luck.get(at).copied().unwrap_or_default().shares();
        let lives = turn.label.map(|seat| seat.is_some());
        if let Some((lives_on, later)) = later {
            let (before, after) = (count(lives), count(lives_on));
            let payoff = Payoff::among(before, &Mode::default());
            for (seat, share) in shares.iter_mut().enumerate() {
                let later = match lives_on[seat] {
                    true => payoff.alive(after, later[seat]),
                    false => payoff.dead(before, after, 0.5),
                };
                *share += lambda * (later - luck[seat] - *share);
            }
        }
        later = Some((lives, *shares));
    }
    all
}

/// Where a game was cut short, the places of the dead are known. Those that live keep the leads over each
/// other that the last `label` gave them.
fn among_survivors(label: &Label, survivors: [bool; 4]) -> [f32; 4] {
    let (shares, before) = (shares_of(label), label.iter().flatten().count() as f32);
    let of_survivors =
        Vec::from_iter((0..4).filter(|&seat| survivors[seat]).map(|seat| shares[seat]));
    let after = of_survivors.len().max(2) as f32;
    let mean = of_survivors.iter().sum::<f32>() / after;
    shares.map(|share| (0.5 + (share - mean) * (before - 1.0) / (after - 1.0)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Direction;
    use crate::testing::text;
    use crate::training::game::{Luck, Moves, SeatLabel, Turn};

    fn label(share: f32) -> Label {
        let seat = |share| Some(SeatLabel::new(share, [0.25; 4]));
        [seat(share), seat(1.0 - share), None, None]
    }

    /// Of a duel that the search thought level for 100 turns, and the first seat then won.
    fn first_turn(lambda: f32) -> TurnLabels {
        first_turn_with(lambda, 0.0)
    }

    /// The same, where it had this `luck` on each turn.
    fn first_turn_with(lambda: f32, luck: f32) -> TurnLabels {
        let (board, moves) = (text("> A . B <").board, Moves::new([Direction::Up; 4]));
        let turn = |_| Turn::new((label(0.5), Vec::new()), moves, [&board, &board]);
        let game = Game {
            turns: (0..100).map(turn).collect(),
            survivors: [true, false, false, false],
            luck: vec![Luck::new([luck, -luck, 0.0, 0.0]); 100],
        };
        labels_by_turn(&game, lambda).next().unwrap()
    }

    fn percent(shares: [f32; 4]) -> [i32; 2] {
        [0, 1].map(|seat| (100.0 * shares[seat]).round() as i32)
    }

    #[test]
    fn a_distant_result_counts_by_a_power_of_lambda() {
        let shares = [0.9, 0.99, 1.0].map(|lambda| percent(first_turn(lambda).shares));
        assert_eq!(shares, [[50, 50], [68, 32], [100, 0]]);
    }

    #[test]
    fn a_win_that_came_of_luck_teaches_nothing() {
        assert_eq!(percent(first_turn_with(1.0, 20.0 / 4096.0).shares), [51, 49]);
    }

    #[test]
    fn a_game_that_stops_at_two_snakes_keeps_the_places_that_are_known() {
        let (board, moves) = (text("> A . B <").board, Moves::new([Direction::Up; 4]));
        let label =
            [Some(0.6), Some(0.4), Some(0.5), None].map(|it| Some(SeatLabel::new(it?, [0.25; 4])));
        let turns = vec![Turn::new((label, Vec::new()), moves, [&board, &board])];
        let game = Game { turns, survivors: [true, true, false, false], luck: Vec::new() };
        let shares = labels_by_turn(&game, 1.0).next().unwrap().shares;
        assert_eq!(shares.map(|share| (100.0 * share).round())[..3], [85.0, 65.0, 0.0]);
    }

    #[test]
    fn a_side_line_shares_the_long_run_as_far_as_it_is_open() {
        let side_lines =
            |lambda| [0.5, 0.1, 0.0].map(|it| percent(first_turn(lambda).of_side_line(&label(it))));
        assert_eq!(side_lines(0.99), [[68, 32], [17, 83], [0, 100]]);
        assert_eq!(side_lines(LEAST_LAMBDA), [[50, 50], [10, 90], [0, 100]]);
    }
}
