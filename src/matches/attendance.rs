//! Which entrants are up. One that has been up keeps its turn at the tables, and forfeits while it
//! is down.

use std::time::{Duration, Instant};

use super::header::Header;
use super::{Absence, Entrant, MatchError};

/// After a slow greeting that failed, the next waits this many times as long, so that a host which
/// answers nothing holds the others up little.
const PATIENCE: u32 = 10;
const SLOW: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub(super) struct Attendee {
    pub entrant: Entrant,
    /// Its number in the results, once it has been up.
    pub side: Option<usize>,
    /// Why it is not up.
    pub absence: Option<String>,
    /// It is another build now, whose games are not to be mixed with its own.
    pub has_left: bool,
    next_greeting: Instant,
}

impl Attendee {
    pub fn new(entrant: Entrant) -> Self {
        let absence = entrant.profile().is_none().then(|| "it has not answered yet".into());
        Self { entrant, side: None, absence, has_left: false, next_greeting: Instant::now() }
    }

    /// These three return what has changed, in words.
    pub fn greet(&mut self) -> Option<String> {
        let start = Instant::now();
        if self.has_left || start < self.next_greeting {
            return None;
        }
        let Err(absence) = self.entrant.greet() else {
            return self.absence.take().map(|_| format!("{} is up, and plays", self.entrant.name));
        };
        if start.elapsed() > SLOW {
            self.next_greeting = Instant::now() + start.elapsed() * PATIENCE;
        }
        self.miss(&absence)
    }

    pub fn miss(&mut self, absence: &Absence) -> Option<String> {
        if let Absence::OtherBuild { .. } = absence {
            return self.leave(absence.to_string());
        }
        let was_up = self.absence.replace(absence.to_string()).is_none();
        let name = &self.entrant.name;
        was_up.then(|| format!("{name} is down, and forfeits until it is back: {absence}"))
    }

    pub fn leave(&mut self, reason: String) -> Option<String> {
        let news = format!("{} sits out the rest: {reason}", self.entrant.name);
        self.absence = Some(reason);
        (!std::mem::replace(&mut self.has_left, true)).then_some(news)
    }
}

/// Gives each attendee that is up for the first time its number among the sides of `header`. Returns
/// those whose names belong to other snakes there.
pub(super) fn take_sides(all: &mut [Attendee], header: &mut Header) -> Vec<(usize, MatchError)> {
    let mut refusals = Vec::new();
    for at in 0..all.len() {
        let Attendee { entrant, side: None, absence: None, .. } = &all[at] else { continue };
        match header.enrol(entrant, &Vec::from_iter(all.iter().filter_map(|it| it.side))) {
            Ok(side) => all[at].side = Some(side),
            Err(refusal) => refusals.push((at, refusal)),
        }
    }
    refusals
}
