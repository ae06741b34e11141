//! Counting nodes, and asking when to stop. A node is one turn played.

/// The budget ran out, or the allowance of one piece of work.
pub(super) struct Stopped;

pub(super) struct NodeCounter<'a> {
    pub nodes: u64,
    /// Whether `stop` has said so. Otherwise it was an allowance that ended.
    pub is_spent: bool,

    stop: &'a mut dyn FnMut(u64) -> bool,

    next_poll: u64,
    nodes_per_poll: u64,
    /// The count at which the present piece of work is to pause.
    pause: u64,
}

impl<'a> NodeCounter<'a> {
    pub fn new(stop: &'a mut dyn FnMut(u64) -> bool, nodes_per_poll: u64) -> Self {
        let (next_poll, pause) = (1, u64::MAX);
        Self { nodes: 0, is_spent: false, stop, next_poll, nodes_per_poll, pause }
    }

    #[inline(always)]
    pub fn spend(&mut self, nodes: u64) -> Result<(), Stopped> {
        self.nodes += nodes;
        if self.nodes < self.next_poll.min(self.pause) { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.is_spent = (self.stop)(self.nodes);
            if !self.is_spent {
                // Often at first, so that a small budget is not overrun by much.
                self.next_poll = self.nodes + (self.nodes / 32).clamp(1, self.nodes_per_poll);
            }
        }
        if self.is_spent || self.nodes >= self.pause { Err(Stopped) } else { Ok(()) }
    }

    /// Stops the work that follows after so many `nodes`, if the budget has not by then.
    pub fn allow(&mut self, nodes: u64) {
        self.pause = self.nodes.saturating_add(nodes);
    }
}
