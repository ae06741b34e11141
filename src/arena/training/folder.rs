//! The folder of one training: its games by seed range, and a checkpoint for each generation.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::self_play::Game;
use crate::arena::{ArenaError, Conditions};
use crate::brain::Weights;
use crate::files;
use crate::record::decode_text;

const CONDITIONS: &str = "training.txt";

pub(crate) struct DataFolder(PathBuf);

impl DataFolder {
    /// Makes the folder, or opens one that is empty or holds a training under the same `conditions`.
    pub fn open(path: &Path, conditions: &Conditions) -> Result<Self, ArenaError> {
        let (folder, failed) = (Self(path.into()), |cause| ArenaError::file(path, cause));
        fs::create_dir_all(path).map_err(failed)?;
        let Some(stored) = folder.read(CONDITIONS)? else {
            if fs::read_dir(path).map_err(failed)?.next().is_some() {
                return Err(ArenaError::file(path, "holds other files; choose another --data"));
            }
            files::create(&path.join(CONDITIONS), conditions.as_str())?;
            return Ok(folder);
        };
        match Conditions::from_iter([decode_text(&stored).trim().into()]).against(conditions) {
            Some(difference) => {
                Err(ArenaError::file(path, format!("another training: {difference}")))
            }
            None => Ok(folder),
        }
    }

    /// Whether the folder at `path` has a checkpoint with the weights of this file.
    pub fn has_checkpoint(path: &Path, weights_file: &str, usual: &Weights) -> bool {
        let (folder, wanted) = (Self(path.into()), usual.overridden(weights_file));
        let is_same = |generation| match (folder.checkpoint(generation, usual), &wanted) {
            (Ok(kept), Ok(wanted)) => kept.to_toml() == wanted.to_toml(),
            _ => false,
        };
        folder.generations().is_ok_and(|all| all.into_iter().rev().any(is_same))
    }

    /// The games from the first seed to the last, if they have been played.
    pub(super) fn read_games(&self, seeds: (u64, u64)) -> Result<Option<Vec<Game>>, ArenaError> {
        let name = games_name(seeds);
        let damaged =
            |_| ArenaError::file(&self.0.join(&name), "damaged; delete it to play it again");
        let games = self.read(&name)?.map(|bytes| postcard::from_bytes(&bytes).map_err(damaged));
        games.transpose()
    }

    pub(super) fn write_games(&self, seeds: (u64, u64), games: &[Game]) -> Result<(), ArenaError> {
        let bytes = postcard::to_stdvec(games).expect("games are plain numbers and lists");
        Ok(files::create(&self.0.join(games_name(seeds)), bytes)?)
    }

    /// The latest generation up to `most` that has been fitted, and its weights.
    pub(super) fn last_checkpoint(
        &self,
        most: u32,
        usual: &Weights,
    ) -> Result<Option<(u32, Weights)>, ArenaError> {
        let last = self.generations()?.range(..=most).next_back().copied();
        last.map(|last| Ok((last, self.checkpoint(last, usual)?))).transpose()
    }

    fn generations(&self) -> Result<BTreeSet<u32>, ArenaError> {
        let entries = fs::read_dir(&self.0).map_err(|cause| ArenaError::file(&self.0, cause))?;
        let generations = entries.filter_map(|entry| {
            let name = entry.ok()?.file_name().into_string().ok()?;
            name.strip_prefix("generation-")?.strip_suffix(".toml")?.parse::<u32>().ok()
        });
        Ok(generations.collect())
    }

    fn checkpoint(&self, generation: u32, usual: &Weights) -> Result<Weights, ArenaError> {
        let name = checkpoint_name(generation);
        let weights = usual.overridden(&decode_text(&self.read(&name)?.unwrap_or_default()));
        weights.map_err(|cause| ArenaError::file(&self.0.join(name), cause))
    }

    pub(super) fn write_checkpoint(
        &self,
        generation: u32,
        weights_file: &str,
    ) -> Result<(), ArenaError> {
        Ok(files::create(&self.0.join(checkpoint_name(generation)), weights_file)?)
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, ArenaError> {
        match fs::read(self.0.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|cause| ArenaError::file(&self.0.join(name), cause)),
        }
    }
}

fn games_name((first, last): (u64, u64)) -> String {
    format!("seeds-{first}-{last}.games")
}

fn checkpoint_name(generation: u32) -> String {
    format!("generation-{generation}.toml")
}
