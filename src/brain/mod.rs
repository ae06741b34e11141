//! The brain: small priorities that score the four moves, and then the search that they steer.
//!
//! ```
//! use kingsnake::board::{Direction, TextBoard};
//! use kingsnake::brain::{Brain, Effort, Weights};
//!
//! let text: TextBoard = "
//!     . . * .
//!     > > A .
//!     . . . .
//! ".parse()?;
//! let brain = Brain::classic(&Weights::default());
//! let decision = brain.decide(&text.board, text.you, &mut Effort::none());
//! assert_eq!(decision.direction(), Direction::Up);
//! # Ok::<(), kingsnake::board::TextError>(())
//! ```

mod beliefs;
mod calibration;
mod decide;
mod decision;
mod effort;
mod explanation;
mod facts;
mod levels;
mod opinion;
mod presets;
mod priorities;
mod priority;
mod sentence;
mod situation;
mod thoughts;
mod weights;

pub use crate::search::Verdict;
pub use crate::terrain::{Route, Walk};
pub(crate) use beliefs::Beliefs;
pub use decide::Brain;
pub use decision::Decision;
pub(crate) use decision::{Chance, rounded_chance};
pub use effort::Effort;
pub(crate) use effort::{DEFAULT_NODES, Limit};
pub(crate) use levels::LEVELS;
pub use opinion::Opinion;
pub(crate) use presets::{PRESETS, Presets};
pub use priority::Priority;
pub(crate) use sentence::percent;
pub use situation::Situation;
pub(crate) use thoughts::Thoughts;
pub(crate) use weights::Range;
pub use weights::{Weights, WeightsError};

#[cfg(test)]
mod tests;
