//! A strong Battlesnake, and tools for anyone who writes one.
//!
//! Play a game, with its food and its shrinking:
//!
//! ```
//! use kingsnake::brain::{Brain, Effort, Weights};
//! use kingsnake::rules::{Ladder, Simulation};
//!
//! let brain = Brain::strongest(&Weights::default());
//! let mut effort = Effort::nodes(300); // or Effort::time(Duration::from_millis(5))
//! let mut game = Simulation::on_ladder(Ladder::Royale, 1);
//! while !game.is_over() {
//!     game.play_turn(|board, seat| brain.decide(board, seat, &mut effort).direction());
//! }
//! assert!(game.board().living().count() <= 1);
//! ```
//!
//! Draw a position, and ask why:
//!
//! ```
//! use kingsnake::board::TextBoard;
//! use kingsnake::brain::{Brain, Effort, Weights};
//!
//! let TextBoard { board, you, .. } = "
//!     . . . . . . .
//!     . . . . . . .
//!     > > > > A . .
//!     . > > B . . .
//! ".parse()?;
//! let brain = Brain::strongest(&Weights::default());
//! let decision = brain.decide(&board, you, &mut Effort::nodes(10_000).explained());
//! assert!(decision.sentence(&board).starts_with("Down wins in 1"));
//! # Ok::<(), kingsnake::board::TextError>(())
//! ```
//!
//! Add a priority with a weight of its own. [`cli::run_with`] then gives your program the whole
//! command line, to serve, explain, match and tune it.
//!
//! ```
//! use kingsnake::board::Direction;
//! use kingsnake::brain::{Brain, Effort, Opinion, Priority, Situation, Weights};
//! use kingsnake::rules::{Ladder, Simulation};
//!
//! struct Leftist;
//!
//! impl Priority for Leftist {
//!     fn name(&self) -> &'static str {
//!         "leftist"
//!     }
//!
//!     fn weights(&self) -> &'static [(&'static str, f32)] {
//!         &[("points", 0.5)]
//!     }
//!
//!     fn judge(&self, _: &Situation, opinion: &mut Opinion) {
//!         opinion.add(Direction::Left, opinion.weight("points"));
//!     }
//! }
//!
//! let brain = Brain::strongest(&Weights::default()).with(Leftist);
//! let keen = brain.with_weights(&brain.weights().overridden("priorities.leftist.points = 20")?);
//! let game = Simulation::on_ladder(Ladder::Duels, 1);
//! assert_eq!(keen.decide(game.board(), 0, &mut Effort::nodes(1000)).direction(), Direction::Left);
//! # Ok::<(), kingsnake::brain::WeightsError>(())
//! ```

mod arena;
mod bench;
pub mod board;
pub mod brain;
pub mod cli;
mod client;
mod dev;
mod eval;
mod files;
mod http;
mod matches;
pub mod record;
mod review;
mod rivals;
pub mod rules;
mod search;
mod server;
mod simd;
mod stats;
mod table;
mod terrain;
mod tour;
mod training;
mod url;
pub mod wire;

#[cfg(test)]
mod testing;

#[cfg(doctest)]
#[doc = include_str!("../docs/guides/changing.md")]
struct GuideToChangingTheSnake;
