//! How the games in a folder were lost.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, io};

use serde::Serialize;

use super::{Loss, Watcher, Who};
use crate::board::Cause;
use crate::record::fate::Outcome;
use crate::record::folder::games_in;
use crate::record::{Game, printable};

#[derive(Debug, Default, Serialize)]
pub(crate) struct Tally {
    outcomes: BTreeMap<Outcome, usize>,
    /// Of the lost games.
    causes: BTreeMap<&'static str, usize>,
    pub games: Vec<Entry>,
    /// Files that did not open or do not have the snake, each with the reason.
    pub skipped: BTreeMap<String, String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Entry {
    file: String,
    you: Who,
    outcome: Outcome,
    loss: Option<Loss>,
}

impl Tally {
    /// Reads the logs in `folder`, in the order of their names.
    pub fn of(
        folder: &Path,
        you: Option<&str>,
        nodes: u64,
        watcher: &dyn Watcher,
    ) -> io::Result<Self> {
        let mut files = games_in(folder)?;
        files.sort_by(|a, b| a.name.cmp(&b.name));
        let mut tally = Self::default();
        for (done, file) in files.iter().enumerate() {
            watcher.progress(done, files.len());
            let name = printable(&file.name);
            let seated = Game::open(&file.path)
                .map_err(|error| error.to_string())
                .and_then(|game| Ok((game.player(you).map_err(|error| error.to_string())?, game)));
            match seated {
                Ok((player, game)) => tally.add(name, &game, player, nodes),
                Err(reason) => _ = tally.skipped.insert(name, reason),
            }
        }
        Ok(tally)
    }

    fn add(&mut self, file: String, game: &Game, player: usize, nodes: u64) {
        let outcome = game.outcome(player);
        *self.outcomes.entry(outcome).or_default() += 1;
        let elimination = game.eliminations()[player]
            .filter(|_| matches!(outcome, Outcome::Lost | Outcome::Ended));
        if let Some(elimination) = elimination {
            *self.causes.entry(elimination.cause.map_or("unknown", Cause::name)).or_default() += 1;
        }
        let loss =
            elimination.map(|elimination| Loss::study(game, player, elimination, nodes, &()));
        self.games.push(Entry { file, you: Who::is(game, player), outcome, loss });
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Entry { file, you, loss, .. } in &self.games {
            if let Some(loss) = loss {
                writeln!(f, "{file}, as {}\n  {}", you.name, loss.summary)?;
            }
        }
        let [won, drawn, lost, open] =
            [Outcome::Won, Outcome::Drawn, Outcome::Lost, Outcome::Unfinished]
                .map(|outcome| self.outcomes.get(&outcome).unwrap_or(&0));
        let games = self.games.len();
        write!(f, "\n{games} games: {won} won, {drawn} drawn, {lost} lost, {open} unfinished")?;
        self.outcomes
            .get(&Outcome::Ended)
            .iter()
            .try_for_each(|solo| write!(f, ", {solo} solo"))?;
        writeln!(f)?;
        let mut causes = Vec::from_iter(&self.causes);
        causes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        causes.iter().try_for_each(|(cause, count)| writeln!(f, "{count:>5}  {cause}"))?;
        let losses = self.games.iter().filter_map(|entry| entry.loss.as_ref());
        match losses.filter(|loss| loss.inferred).count() {
            0 => Ok(()),
            inferred => writeln!(f, "{inferred} of these causes are inferred."),
        }
    }
}
