//! The folder of one training: its games by seed range, and a checkpoint for each generation.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::fit::States;
use super::game::StoredGame;
use super::games_file::GAMES;

use crate::brain::Weights;
use crate::eval::Networks;
use crate::files::{self, Conditions, FileError, Sealed, decode_text};

const CONDITIONS: &str = "training.txt";

const STATES: Sealed = Sealed {
    magic: b"KSFT",
    damaged: "damaged; delete it and its generation's .toml to fit them again",
};

pub(crate) struct DataFolder(PathBuf);

impl DataFolder {
    /// Makes the folder, or opens one that is empty or holds a training under the same `conditions`.
    pub fn open(path: &Path, conditions: &Conditions) -> Result<Self, FileError> {
        let (folder, failed) = (Self(path.into()), |cause| FileError::new(path, cause));
        fs::create_dir_all(path).map_err(failed)?;
        // Another share may be writing its first file, or have been killed while it did.
        let is_draft = |name: &str| name.starts_with('.') || name.ends_with(".part");
        let names = fs::read_dir(path).map_err(failed)?.flatten().map(|entry| entry.file_name());
        let is_used = names.filter(|name| !is_draft(&name.to_string_lossy())).count() > 0;
        let Some(stored) = folder.read(CONDITIONS)? else {
            if is_used {
                return Err(FileError::new(path, "holds other files; choose another --data"));
            }
            files::replace(&path.join(CONDITIONS), conditions.as_str())?;
            return Ok(folder);
        };
        match Conditions::from_iter([decode_text(&stored).trim().into()]).against(conditions) {
            Some(difference) => Err(FileError::new(
                path,
                format!("holds another training: {difference}. Choose another --data and -o"),
            )),
            None => Ok(folder),
        }
    }

    /// Whether `written` is no more than the `given` weights and networks from the checkpoints at `path`.
    pub fn accounts_for(path: &Path, written: &Weights, given: &Weights, usual: &Weights) -> bool {
        let (folder, mut rebuilt) = (Self(path.into()), given.clone());
        let generations = folder.generations().unwrap_or_default();
        for kept in generations.iter().filter_map(|&nth| folder.checkpoint(nth, usual).ok()) {
            for name in Networks::names() {
                if let Some((kept, network)) =
                    kept.networks.own(name).zip(written.networks.own(name))
                    && kept.layers == network.layers
                {
                    rebuilt.networks.insert(name, kept.clone());
                }
            }
        }
        !generations.is_empty() && rebuilt == *written
    }

    /// The games from the first seed to the last, if they have been played.
    pub(super) fn read_games(
        &self,
        seeds: (u64, u64),
    ) -> Result<Option<Vec<StoredGame>>, FileError> {
        let path = self.0.join(games_name(seeds));
        let Some(games) =
            path.exists().then(|| GAMES.read::<Vec<StoredGame>>(&path)).transpose()?
        else {
            return Ok(None);
        };
        match games.first().zip(games.last()) {
            Some((first, last)) if (first.seed, last.seed) == seeds => Ok(Some(games)),
            _ => Err(FileError::new(&path, GAMES.damaged)),
        }
    }

    pub(super) fn write_games(
        &self,
        seeds: (u64, u64),
        games: &[StoredGame],
    ) -> Result<(), FileError> {
        files::create(&self.0.join(games_name(seeds)), GAMES.bytes(games))
    }

    /// The latest generation up to `most` that has been fitted, and its weights.
    pub(super) fn last_checkpoint(
        &self,
        most: u32,
        usual: &Weights,
    ) -> Result<Option<(u32, Weights)>, FileError> {
        let last = self.generations()?.range(..=most).next_back().copied();
        last.map(|last| Ok((last, self.checkpoint(last, usual)?))).transpose()
    }

    fn generations(&self) -> Result<BTreeSet<u32>, FileError> {
        let entries = fs::read_dir(&self.0).map_err(|cause| FileError::new(&self.0, cause))?;
        let generations = entries.filter_map(|entry| {
            let name = entry.ok()?.file_name().into_string().ok()?;
            name.strip_prefix("generation-")?.strip_suffix(".toml")?.parse::<u32>().ok()
        });
        Ok(generations.collect())
    }

    pub(super) fn checkpoint(
        &self,
        generation: u32,
        usual: &Weights,
    ) -> Result<Weights, FileError> {
        let name = checkpoint_name(generation);
        let fault = |cause: String| FileError::new(&self.0.join(&name), cause);
        let bytes = self.read(&name)?.ok_or_else(|| {
            fault("is missing, and games that are to be played again need it".into())
        })?;
        let text = decode_text(&bytes).replace("\r\n", "\n");
        let sound = text.split_once('\n').filter(|(first, rest)| *first == checksum_line(rest));
        let (_, weights) =
            sound.ok_or_else(|| fault("damaged or edited; delete it to fit it again".into()))?;
        usual.overridden(weights).map_err(|cause| fault(cause.to_string()))
    }

    /// With none, the next fit starts from the rounded networks.
    pub(super) fn states(&self, generation: u32) -> Result<States, FileError> {
        let path = self.states_path(generation);
        if path.exists() { STATES.read(&path) } else { Ok(States::new()) }
    }

    fn states_path(&self, generation: u32) -> PathBuf {
        self.0.join(checkpoint_name(generation)).with_extension("fit")
    }

    pub(super) fn write_checkpoint(
        &self,
        generation: u32,
        weights_file: &str,
        states: &States,
    ) -> Result<(), FileError> {
        // It counts only once the weights are there too, so one that is there already was cut off.
        files::replace(&self.states_path(generation), STATES.bytes(states))?;
        files::create(
            &self.0.join(checkpoint_name(generation)),
            format!("{}\n{weights_file}", checksum_line(weights_file)),
        )
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FileError> {
        files::read_if_present(&self.0.join(name))
    }
}

fn checksum_line(weights_file: &str) -> String {
    format!("# checksum {}", files::checksum(weights_file))
}

fn games_name((first, last): (u64, u64)) -> String {
    format!("seeds-{first}-{last}.games")
}

fn checkpoint_name(generation: u32) -> String {
    format!("generation-{generation}.toml")
}
