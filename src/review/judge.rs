//! Searching a game. Every turn gets a scan, and the full budget goes to the turns that a review names.

use std::collections::BTreeMap;

use super::hunger;
use super::judgement::{Fate, Hindsight, Judgement, LOST, MoveRating, Rating};
use super::seat::Seat;
use crate::board::{Board, Cause, Direction};
use crate::brain::{Beliefs, Brain, Chance, Decision, Effort, Verdict, Weights};
use crate::eval::Payoff;
use crate::files::Cache;
use crate::record::fate::Outcome;
use crate::rules::{is_over, open_moves};
use crate::search::TreeCache;
use crate::terrain::nearest_first;

/// The scan has from a hundredth of the budget up to the tenth of a second look, and never less than this.
const LEAST_NODES: u64 = 1000;
/// What may have been spent, in full searches of a duel, by the end of each step: the scan, the last
/// chance, the costliest move, the ends of a slip and the turning points.
const ALLOWANCES: [u64; 5] = [6, 11, 23, 26, 33];
/// A game of so few turns needs no scan.
const SHORT_GAME: usize = 5;
/// A turn gets a closer look if it seems to cost this part of the costliest so far.
const MAY_MATCH: f64 = 0.5;
/// A missed reply may have lost a game that ends so many turns later.
const LATE_REACH: usize = 60;

/// Is told how a review is going, and may hold it up or call it off.
pub(crate) trait Watcher: Sync {
    /// Called often, also from inside a search. After a `false` the review is not worth reading.
    fn carry_on(&self) -> bool {
        true
    }

    fn progress(&self, _turns_done: usize, _turns: usize) {}
}

impl Watcher for () {}

/// A budget of `nodes` with a fresh table, which `watcher` may cut short.
pub(crate) fn watched_effort(nodes: u64, watcher: &dyn Watcher) -> Effort<'_> {
    Effort::until(TreeCache::for_nodes(nodes), move |it| it >= nodes || !watcher.carry_on())
}

/// What could be saved is a fact about the game, so one brain judges whichever is under review.
pub(super) fn judges_brain() -> Brain {
    Brain::strongest(&Weights::default())
}

pub(super) struct Judge<'a> {
    seat: &'a Seat<'a>,
    watcher: &'a dyn Watcher,
    brain: Brain,
    /// Of the scan, the second look and the full search.
    budgets: [u64; 3],
    /// Nodes times snakes.
    spent: u64,
    judgement: Judgement,
    /// Those that cost more than a scan, by index, for a reader of the thoughts.
    pub decisions: BTreeMap<usize, Decision>,
}

impl<'a> Judge<'a> {
    pub fn new(seat: &'a Seat, nodes: u64, watcher: &'a dyn Watcher) -> Self {
        let budgets = [100, 10, 1].map(|part| (nodes / part).max(LEAST_NODES).min(nodes));
        let judgement = Judgement { nodes, end: result(seat), ..Judgement::default() };
        Self {
            seat,
            watcher,
            brain: judges_brain(),
            budgets,
            spent: 0,
            judgement,
            decisions: BTreeMap::new(),
        }
    }

    /// The whole game. With `every_turn`, each has the full budget.
    pub fn judge(&mut self, every_turn: bool, cache: &Cache) -> Judgement {
        let (game, [least, second_look, full]) = (self.seat.game, self.budgets);
        // A short game can afford a deeper scan.
        let snakes: usize = game.life(self.seat.player).map(|at| game.turns[at].poses.len()).sum();
        self.budgets[0] =
            (self.limit(ALLOWANCES[0]) / snakes.max(1) as u64).clamp(least, second_look);
        if every_turn || game.turns.len() <= SHORT_GAME {
            self.budgets = [full; 3];
        }
        let key = ("judgement", self.seat.game.content_hash(), self.seat.player, self.budgets);
        let judgement = cache.get(key, || {
            self.search_the_game();
            self.watcher.carry_on().then(|| std::mem::take(&mut self.judgement))
        });
        judgement.unwrap_or_default()
    }

    /// Only as much as it takes to say why it died, which is mostly one search.
    pub fn judge_the_death(mut self) -> Judgement {
        let seat = self.seat;
        let is_late = seat.last_turns().take(LATE_REACH).any(|index| seat.is_missed(index));
        for index in seat.last_turns().take(if is_late { LATE_REACH } else { 0 }) {
            self.rate(index, self.judgement.nodes);
        }
        self.search_the_death();
        self.judgement
    }

    /// The chance on one turn.
    pub fn share_at(&mut self, index: usize) -> Option<f64> {
        self.rate(index, self.judgement.nodes);
        Some(self.judgement.ratings[&index].chance()?.share)
    }

    /// As `explain` asks: with a fresh table, so that a turn gets the same answer alone as in a review.
    pub fn decide(&self, brain: &Brain, index: usize, nodes: u64) -> Decision {
        let Seat { game, player, .. } = *self.seat;
        self.ask(brain, (&self.seat.board(index), game.beliefs(index, player)), nodes)
    }

    fn ask(&self, brain: &Brain, (board, beliefs): (&Board, Beliefs), nodes: u64) -> Decision {
        let effort = watched_effort(nodes, self.watcher).believing(beliefs);
        brain.decide(board, self.seat.player, &mut effort.explained())
    }

    fn search_the_game(&mut self) {
        let (seat, [scan, _, full]) = (self.seat, self.budgets);
        let life = Vec::from_iter(seat.game.life(seat.player));
        let has_rivals = !seat.synopsis.rivals.is_empty();
        for (done, &index) in life.iter().enumerate().filter(|_| has_rivals) {
            self.watcher.progress(done, life.len());
            self.rate(index, scan);
        }
        self.spent = self.spent.min(self.limit(ALLOWANCES[0]));
        self.search_the_death();
        let last_meal = hunger::hungry_turns(seat).last();
        self.judgement.starving_from = hunger::last_in_reach(seat).map(|it| it + 1).or(last_meal);
        for (index, way) in hunger::ways_out(seat) {
            if self.spent < self.limit(ALLOWANCES[1])
                && self.judgement.ratings.get(&index).is_none_or(|it| it.bears_out(way[0]))
            {
                self.rate(index, full);
                if self.judgement.ratings[&index].bears_out(way[0]) {
                    break;
                }
            }
        }
        let has_died = seat.last_turns().next().is_some();
        self.deepen(ALLOWANCES[1], |it| {
            let last = it.decline().filter(|turn| it.could_help(turn)).find(|&turn| {
                match it.is_sure(turn) {
                    true => turn.is_mistake(),
                    false => turn.is_clear(suspicion(it, turn)),
                }
            });
            last.filter(|turn| has_died && !it.is_sure(turn))
        });
        self.deepen(ALLOWANCES[2], |it| {
            let least = it.costliest().map_or(0.0, |it| it.regret() * MAY_MATCH);
            it.costliest().and_then(|turn| it.unsure_next(turn)).or(most_suspect(it, least))
        });
        // The last chance may have moved, and a story needs both ends of a slip.
        self.deepen(ALLOWANCES[3], |it| {
            let last = it.decline().find(|turn| it.could_help(turn) && turn.is_mistake());
            let slip = it.slip(|_| true).filter(|_| last.is_none()).into_iter().flatten();
            last.into_iter().chain(slip).find(|turn| has_died && !it.is_sure(turn))
        });
        let (limit, mut seen) = (self.limit(ALLOWANCES[4]), Vec::new());
        while self.spent < limit && self.watcher.carry_on() {
            let it = &self.judgement;
            let least = it.turning_points().get(2).map_or(0.0, |third| it.fall(third));
            let mut falls = it
                .costliest()
                .into_iter()
                .chain(it.falls().into_iter().filter(|turn| it.fall(turn) > least));
            match falls.find(|turn| !seen.contains(&turn.index)) {
                Some(turn) if let Some(next) = it.unsure_next(turn) => self.rate(next.index, full),
                Some(turn) => {
                    seen.push(turn.index);
                    self.look_back(turn.index, self.judgement.fall(turn) / 2.0);
                }
                None if let Some(turn) = most_suspect(it, least) => self.look_closer(turn.index),
                None => break,
            }
        }
    }

    fn search_the_death(&mut self) {
        let Some(last) = self.seat.last_turns().next() else { return };
        self.rate(last, self.judgement.nodes);
        if self.seat.synopsis.elimination.is_some_and(|it| it.cause == Some(Cause::HeadCollision)) {
            let result = self.judgement.end.map_or(0.0, |(_, result)| result.share);
            let better =
                self.better_move(last, result + LOST * self.judgement.ratings[&last].stake);
            let hindsight = Hindsight { better, by_reply: true, by_food: false };
            self.judgement.ratings.entry(last).and_modify(|it| it.hindsight = Some(hindsight));
        }
    }

    fn limit(&self, allowance: u64) -> u64 {
        let is_full = self.budgets[0] == self.judgement.nodes;
        if is_full { u64::MAX } else { self.judgement.nodes.saturating_mul(2 * allowance) }
    }

    fn deepen(&mut self, allowance: u64, next: impl Fn(&Judgement) -> Option<&Rating>) {
        let limit = self.limit(allowance);
        while self.spent < limit
            && self.watcher.carry_on()
            && let Some(index) = next(&self.judgement).map(|it| it.index)
        {
            self.look_closer(index);
        }
    }

    fn look_closer(&mut self, index: usize) {
        let so_far = self.judgement.ratings[&index].nodes;
        self.rate(index, self.budgets.into_iter().find(|&it| it > so_far).unwrap_or(so_far));
    }

    fn search(&mut self, board: &Board, beliefs: Beliefs, nodes: u64) -> Decision {
        let decision = self.ask(&self.brain, (board, beliefs), nodes);
        // A proof ends a search early.
        let searched = decision.search.as_ref().map_or(0, |it| it.nodes);
        self.spent += searched * board.living().count() as u64;
        decision
    }

    /// The one place that reads the search's answer about a turn.
    fn rate(&mut self, index: usize, nodes: u64) {
        if self.judgement.ratings.get(&index).is_some_and(|it| it.nodes >= nodes) {
            return;
        }
        let (seat, board) = (self.seat, self.seat.board(index));
        let decision = self.search(&board, seat.game.beliefs(index, seat.player), nodes);
        let is_cornered = decision.verdict(decision.direction()) == Verdict::RuledOut;
        let has_figures = (decision.search.is_some() || is_cornered) && board.living().count() > 1;
        // To die now is a tie with each rival that has no open move.
        let free = board.rivals(seat.player).filter(|it| open_moves(&board, it).next().is_some());
        let death = dead(seat, index, free.count(), self.brain.weights().lookahead.tie());
        let rate_move = |way| {
            let (analysis, verdict) = (decision.analysis_of(way), decision.verdict(way));
            let chance = analysis.map_or(decision.shown_death(death), |it| decision.shown(it));
            let fate = match verdict {
                Verdict::RuledOut => Fate::DiesAtOnce,
                Verdict::ProvenWin { .. } => Fate::Wins,
                _ if analysis.is_some_and(|it| it.dead_by.is_some()) => Fate::Dies,
                _ if analysis.is_some_and(|it| it.lost_in.is_some()) => Fate::LosesIfGuessed,
                _ => Fate::Open,
            };
            MoveRating { chance: has_figures.then_some(chance), fate }
        };
        let search = decision.search.as_ref().filter(|_| nodes == self.judgement.nodes);
        let classic = Brain::classic(self.brain.weights());
        let classic =
            search.map(|_| classic.decide(&board, seat.player, &mut Effort::none()).direction());
        let rating = Rating {
            index,
            nodes,
            best: decision.direction(),
            played: seat.played(index),
            stake: 1.0 - seat.banked(index),
            moves: Direction::ALL.map(rate_move),
            depth: search.map_or(0, |it| it.depth),
            line: search.map_or(Vec::new(), |it| it.line().into()),
            classic,
            hindsight: None,
        };
        self.judgement.ratings.insert(index, rating);
        if nodes > self.budgets[0] {
            self.decisions.insert(index, decision);
        }
    }

    /// Looks for what, other than a mistake, would have made the next turn's chance higher by `gain`.
    fn look_back(&mut self, index: usize, gain: f64) {
        let (seat, rating) = (self.seat, &self.judgement.ratings[&index]);
        let is_known = rating.hindsight.is_some() || rating.is_clear(rating.regret());
        let Some(next) = self.judgement.next(rating).filter(|_| !is_known) else { return };
        let (enough, board, made) =
            (next.share + gain, seat.board(index), seat.replayed(index, &[]));
        let mut unfed = made.clone();
        unfed.food -= seat.new_food(index);
        let by_food = unfed.food != made.food
            && !board.mode.constrictor
            && self.worth(index, &unfed, enough).is_some();
        let better = (!by_food).then(|| self.better_move(index, enough)).flatten();
        let by_reply =
            better.and(nearest_first(&board, seat.player).get(1)).is_some_and(|&rival| {
                let mut replies = open_moves(&board, &board.snakes[rival]);
                replies.any(|(reply, cell)| {
                    cell != made.snakes[rival].head()
                        && self
                            .worth(index, &seat.replayed(index, &[(rival, reply)]), enough)
                            .is_some()
                })
            });
        let hindsight = Some(Hindsight { by_food, better, by_reply });
        self.judgement.ratings.entry(index).and_modify(|it| it.hindsight = hindsight);
    }

    /// The best move at `index` against the moves that the rivals made, if it is worth `enough`.
    fn better_move(&mut self, index: usize, enough: f64) -> Option<Direction> {
        let seat = self.seat;
        let worths = seat.other_moves(index).into_iter().filter_map(|way| {
            Some((way, self.worth(index, &seat.replayed(index, &[(seat.player, way)]), enough)?))
        });
        worths.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(way, _)| way)
    }

    /// The share on a board that could have followed the turn at `index`, if it is `enough`.
    fn worth(&mut self, index: usize, board: &Board, enough: f64) -> Option<f64> {
        let [_, second_look, full] = self.budgets;
        let mut share = |nodes| match board.snakes[self.seat.player].is_alive() {
            false => None,
            true if is_over(board) => Some(1.0),
            true => {
                let beliefs = self.seat.game.beliefs(index, self.seat.player).lasting();
                let decision = self.search(board, beliefs, nodes);
                let banked = self.seat.payoff().alive(board.living().count(), 0.0);
                Some(decision.share(decision.direction()).unwrap_or(banked.into()))
            }
        };

        let first = share(second_look).filter(|&it| it >= enough)?;
        if second_look == full { Some(first) } else { share(full).filter(|&it| it >= enough) }
    }
}

/// What a turn seems to have cost. A fall counts too, since a deeper search may see it coming.
fn suspicion(judgement: &Judgement, turn: &Rating) -> f64 {
    turn.regret().max(judgement.fall(turn))
}

fn most_suspect(judgement: &Judgement, least: f64) -> Option<&Rating> {
    let unsure =
        judgement.ratings.values().filter(|it| !judgement.is_sure(it) && judgement.could_help(it));
    let suspects = unsure.map(|it| (it, suspicion(judgement, it)));
    let suspects = suspects.filter(|&(turn, cost)| cost > least && turn.is_clear(cost / MAY_MATCH));
    suspects.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(turn, _)| turn)
}

/// The last turn, where the file shows that the game ended there for the snake, and what it got.
fn result(seat: &Seat) -> Option<(usize, Chance)> {
    let last = seat.game.life(seat.player).next_back()?;
    if seat.synopsis.outcome == Outcome::Won {
        return Some((last, Chance { share: 1.0, of_living: 1.0 }));
    }
    let survivors = seat.replayed(seat.last_turns().next()?, &[]).rivals(seat.player).count();
    Some((last, Chance::new(dead(seat, last, survivors, 0.5), seat.banked(last) as f32)))
}

/// The result among the living of a death on the turn at `index`, which so many rivals live through.
fn dead(seat: &Seat, index: usize, survivors: usize, tie: f32) -> f32 {
    let living = seat.game.turns[index].poses.len().max(2);
    Payoff::among(living, &seat.game.mode).dead(living, survivors, tie)
}
