//! Which snakes are up. One that has been up keeps its turn at the tables, and forfeits while it is down.

use std::time::{Duration, Instant};

use crate::matches::{Entrant, MatchError};

/// A snake that is down is greeted again only after this many times as long as the last try took, so
/// that a host which answers nothing holds the night up little.
const PATIENCE: u32 = 10;
/// A refusal that is quicker than this costs nothing to repeat.
const SLOW: Duration = Duration::from_millis(500);

/// Greets a snake, and learns its version.
pub(crate) type Arrive = Box<dyn Fn() -> Result<Entrant, MatchError> + Send + Sync>;

/// A snake on the list for the night.
pub(crate) struct Guest {
    pub name: String,
    arrive: Arrive,
    /// Since it first answered.
    pub(super) entrant: Option<Entrant>,
    /// Why it is not up.
    pub(super) absence: Option<String>,
    /// Another build has taken its place, whose games are not to be mixed with its own.
    pub(super) has_left: bool,
    /// How long its last greeting took.
    greeting: Duration,
    greeted: Instant,
}

impl Guest {
    /// Greets it.
    pub fn new(name: String, arrive: Arrive) -> Self {
        let (greeting, greeted) = (Duration::ZERO, Instant::now());
        let mut guest =
            Self { name, arrive, entrant: None, absence: None, has_left: false, greeting, greeted };
        guest.greet();
        guest
    }

    pub fn entrant(&self) -> Option<&Entrant> {
        self.entrant.as_ref()
    }

    /// The time that it took to answer, or why it did not.
    pub fn check_in(&self) -> Result<Duration, &str> {
        self.absence.as_deref().map_or(Ok(self.greeting), Err)
    }

    /// What has changed, in words.
    pub(super) fn greet(&mut self) -> Option<String> {
        let is_resting = self.absence.is_some()
            && self.greeting > SLOW
            && self.greeted.elapsed() < self.greeting * PATIENCE;
        if self.has_left || is_resting {
            return None;
        }
        let start = Instant::now();
        let answer = match &self.entrant {
            Some(entrant) => entrant.check(),
            None => (self.arrive)().map(|entrant| self.entrant = Some(entrant)),
        };
        (self.greeting, self.greeted) = (start.elapsed(), Instant::now());
        match answer {
            Ok(()) => self.absence.take().map(|_| format!("{} is up, and plays", self.name)),
            Err(error) => self.miss(&error),
        }
    }

    /// Notes that it has gone. What has changed, in words.
    pub(super) fn miss(&mut self, error: &MatchError) -> Option<String> {
        if let MatchError::Down(_) = error {
            return None;
        }
        let (name, was_up) = (&self.name, self.absence.replace(error.to_string()).is_none());
        if matches!(error, MatchError::NoSnake { .. }) {
            return was_up
                .then(|| format!("{name} is down, and forfeits until it is back: {error}"));
        }
        self.has_left = true;
        Some(format!("{name} sits out the rest: {error}"))
    }
}
