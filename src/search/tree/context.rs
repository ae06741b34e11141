//! What the work on a node needs from outside the tree.

use super::root_bias::RootBias;
use crate::eval::Payoff;
use crate::search::Parameters;

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub parameters: &'a Parameters,
    pub payoff: Payoff,
    /// Only at the root.
    pub bias: Option<&'a RootBias>,
}
