//! What the work on a node needs from outside the tree.

use super::root_bias::RootBias;
use crate::eval::Payoff;
use crate::search::moves::CHOOSERS;
use crate::search::{Parameters, Rival};

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub parameters: &'a Parameters,
    /// By seat. Ours is a stranger's.
    pub rivals: &'a [Rival; CHOOSERS],
    pub payoff: Payoff,
    /// Only at the root.
    pub bias: Option<&'a RootBias>,
}
