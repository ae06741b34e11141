//! Counting nodes, and asking when to stop.

use super::window::Stopped;

pub(super) struct Budget<'a> {
    pub nodes: u64,
    /// Is told the nodes since `start`.
    stop: &'a mut dyn FnMut(u64) -> bool,
    start: u64,
    /// After the choice, this many nodes count as one.
    discount: u64,
    next_poll: u64,
    nodes_per_poll: u64,
}

impl<'a> Budget<'a> {
    pub fn new(stop: &'a mut dyn FnMut(u64) -> bool, nodes_per_poll: u64) -> Self {
        Self { nodes: 0, stop, start: 0, discount: 1, next_poll: nodes_per_poll, nodes_per_poll }
    }

    /// Counts a node.
    #[inline(always)]
    pub fn spend(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.nodes < self.next_poll { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        if (self.stop)((self.nodes - self.start) / self.discount) {
            return Err(Stopped);
        }
        self.next_poll = self.nodes + self.nodes_per_poll;
        Ok(())
    }

    /// Starts the count again, for work after the choice. A limit in nodes then allows twice as many.
    /// A clock has run out by then, so a little more is allowed whatever it says.
    pub fn renew(&mut self) {
        (self.start, self.discount) = (self.nodes, 2);
        // Nodes vary in cost, so they get two thirds of the overtime.
        let overtime = self.nodes * 2 / 3 / u64::from(super::OVERTIME_DIVISOR);
        self.next_poll = self.nodes + overtime + 8 * self.nodes_per_poll;
    }

    /// Allows one poll's worth of nodes more, even if the budget has ended.
    pub fn renew_briefly(&mut self) {
        self.next_poll = self.next_poll.max(self.nodes + self.nodes_per_poll);
    }
}
