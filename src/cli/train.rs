//! `kingsnake train`

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, ensure};
use clap::value_parser;

use super::fit::{FitArgs, in_words};
use super::game_args::{GameArgs, RULE_FLAGS};
use super::inputs::read_games;
use super::output::{Commentary, remark, warn};
use super::progress::Progress;
use crate::board::Board;
use crate::brain::Presets;
use crate::brain::Weights;
use crate::files::WeightsOutput;
use crate::review::turning_positions;
use crate::rules::Setup;
use crate::training::{DataFolder, Run, Share, Training};

const OPENING: &str = "# Written by `kingsnake train`.";
/// The side, ruleset and map of each game of `--other-boards`. Short games come more often.
const OTHER_BOARDS: [(usize, &str, &str); 9] = [
    (7, "standard", "standard"),
    (11, "wrapped", "standard"),
    (7, "standard", "standard"),
    (11, "standard", "snail_mode"),
    (7, "standard", "standard"),
    (11, "wrapped", "standard"),
    (7, "standard", "standard"),
    (11, "wrapped", "royale"),
    (19, "standard", "standard"),
];

#[derive(clap::Args)]
pub struct Args {
    /// The weights file to write after each generation
    #[arg(short, long, value_name = "FILE", default_value = "trained.toml")]
    output: PathBuf,
    /// Keep the games and a checkpoint of each generation in this folder; a run resumes from it
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Only play the Kth of N shares of the next generation's games, for another machine to fit
    #[arg(long, value_name = "K/N", requires = "data", conflicts_with = "output", value_parser = share)]
    share: Option<Share>,
    /// Rounds of playing and fitting
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    generations: u32,
    /// Games in each generation, on each ladder
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// The snakes in a game; games take these numbers in turn
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "2,4", conflicts_with = "ladder", value_parser = value_parser!(u8).range(2..=4))]
    snakes: Vec<u8>,
    /// The nodes searched for each label
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(16..))]
    nodes: u32,
    /// Open three games in four, or two with --from, with up to this many turns of random moves
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=100))]
    random_turns: u32,
    /// Start a quarter of the games at the turning points of the losses in this folder or file
    #[arg(long, value_name = "GAMES")]
    from: Option<PathBuf>,
    /// The snake whose losses those are, by name or id [default: as `replay` has it]
    #[arg(long, value_name = "NAME", requires = "from")]
    you: Option<String>,
    #[command(flatten)]
    fit: FitArgs,
    #[command(flatten)]
    game: GameArgs,
    /// Play on 7x7, 19x19, wrapped and snail boards in turn
    #[arg(long, conflicts_with_all = RULE_FLAGS, conflicts_with = "ladder")]
    other_boards: bool,
}

fn share(text: &str) -> Result<Share, &'static str> {
    match text.split_once('/').map(|(index, of)| (index.parse::<usize>(), of.parse())) {
        Some((Ok(index @ 1..), Ok(of))) if index <= of => Ok(Share { index: index - 1, of }),
        _ => Err("expected K/N, such as 1/4, with K from 1 to N"),
    }
}

impl Args {
    /// An earlier run's file is replaced only if `--data` has its weights too, so that none are lost.
    fn claim_output(&self, usual: &Weights) -> Result<WeightsOutput> {
        let output = WeightsOutput::claim(&self.output, "train", OPENING)?;
        let is_kept =
            |text| self.data.iter().any(|data| DataFolder::has_checkpoint(data, text, usual));
        ensure!(
            output.content.as_deref().is_none_or(is_kept),
            "{:?} holds the networks of another run. Choose another --output; \
             --weights starts from a file",
            self.output
        );
        Ok(output)
    }

    fn starts(&self, path: &Path) -> Result<Vec<Board>> {
        let mut collection = read_games(path)?;
        let starts = turning_positions(&mut collection, self.you.as_deref());
        for (file, reason) in &collection.skipped {
            warn(format_args!("skipped {file}: {reason}"));
        }
        ensure!(
            !starts.is_empty(),
            "{path:?}: no lost game with two to four snakes to start from; --you names the loser"
        );
        remark(format_args!(
            "A quarter of the games start at turning points, of which there are {}.",
            starts.len()
        ));
        Ok(starts)
    }

    fn training(&self, presets: &Presets) -> Result<Training> {
        ensure!(
            !self.game.tournament,
            "--tournament: the networks learn by place, and serve tournaments too"
        );
        let kinds = self.game.kinds()?;
        let asked = Vec::from_iter(self.snakes.iter().map(|&snakes| usize::from(snakes)));
        let mut setups = Vec::new();
        if self.other_boards {
            for (side, ruleset, map) in OTHER_BOARDS {
                let setup = Setup::new(side, side, ruleset, map)?;
                setups.extend(asked.iter().map(|&snakes| (setup.clone(), snakes)));
            }
        } else {
            for kind in &kinds {
                let counts = kind.ladder.map_or(asked.clone(), |ladder| vec![ladder.seats()]);
                setups.extend(counts.into_iter().map(|snakes| (kind.setup.clone(), snakes)));
            }
        }
        let (fit, weights) = self.fit.prepare(presets)?;
        let starts = self.from.as_deref().map(|path| self.starts(path)).transpose()?;
        let mut training = Training {
            setups,
            starts: starts.unwrap_or_default(),
            random_turns: self.random_turns,
            weights,
            usual: presets.brain.weights().clone(),
            nodes: self.nodes.into(),
            games: u64::from(self.games) * kinds.len() as u64,
            fit,
        };
        training.pin_networks()?;
        Ok(training)
    }
}

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    let mut output =
        args.share.is_none().then(|| args.claim_output(presets.brain.weights())).transpose()?;
    let training = args.training(presets)?;
    let open = |path| DataFolder::open(path, &training.conditions());
    let (folder, games) = (args.data.as_deref().map(open).transpose()?, training.games);
    let last = if args.share.is_some() { u32::MAX } else { args.generations };
    let mut run = Run::resume(training, folder.as_ref(), last)?;
    let mut commentary = Commentary::default();
    let mut save = |run: &Run| {
        let text = run.weights_file();
        output.iter_mut().try_for_each(|output| output.write(&format!("{OPENING}\n"), &text))
    };
    if run.done > 0 {
        commentary.show(format_args!("generation {} is in the folder already\n", run.done));
        save(&run)?;
    }
    let last = if args.share.is_some() { run.done + 1 } else { args.generations };
    for generation in run.done + 1..=last {
        let (progress, done) = (Progress::new(games, "games"), AtomicU64::new(0));
        let status = || format!("generation {generation} of {last}");
        let on_games =
            |more| progress.update(done.fetch_add(more, Ordering::Relaxed) + more, status);
        if let Some(share) = args.share {
            run.play_share(share, &on_games)?;
            drop(progress);
            commentary.show(format_args!("generation {generation}: this share is played\n"));
            break;
        }
        let fits = run.generation(&on_games)?;
        drop(progress);
        save(&run)?;
        for fitted in &fits {
            commentary.show(format_args!("generation {generation}, {}\n", in_words(fitted)));
        }
    }
    commentary.finish()
}
