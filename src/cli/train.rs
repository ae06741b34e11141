//! `kingsnake train`

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, ensure};
use clap::value_parser;

use super::game_args::{GameArgs, RULE_FLAGS};
use super::inputs::use_threads;
use super::output::Commentary;
use super::presets::Presets;
use super::progress::Progress;
use crate::arena::{DataFolder, Fitted, Run, Share, Training, WeightsOutput};
use crate::brain::Weights;
use crate::rules::Setup;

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
    /// Start from these weights and networks, and not the defaults
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Use no shipped network. One that --weights lacks starts from its `duel` or `standard`, or at random
    #[arg(long)]
    from_nothing: bool,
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
    /// The size of a fit's first steps
    #[arg(long, value_name = "X", default_value_t = 0.0005, value_parser = learning_rate)]
    learning_rate: f32,
    /// The first seed
    #[arg(short = 'r', long, default_value_t = 2_000_000)]
    seed: u64,
    #[command(flatten)]
    game: GameArgs,
    /// Play on 7x7, 19x19, wrapped and snail boards in turn
    #[arg(long, conflicts_with_all = RULE_FLAGS, conflicts_with = "ladder")]
    other_boards: bool,
    /// Games at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

fn share(text: &str) -> Result<Share, &'static str> {
    match text.split_once('/').map(|(index, of)| (index.parse::<usize>(), of.parse())) {
        Some((Ok(index @ 1..), Ok(of))) if index <= of => Ok(Share { index: index - 1, of }),
        _ => Err("expected K/N, such as 1/4, with K from 1 to N"),
    }
}

fn learning_rate(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|&it| it > 0.0 && it <= 0.1).ok_or("expected more than 0, up to 0.1")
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
        let mut training = Training {
            setups,
            weights: presets.brain(None, self.weights.as_deref())?.weights().clone(),
            usual: presets.usual_weights().clone(),
            nodes: self.nodes.into(),
            games: u64::from(self.games) * kinds.len() as u64,
            seed: self.seed,
            learning_rate: self.learning_rate,
        };
        if self.from_nothing {
            training.forget_shipped()?;
        }
        Ok(training)
    }
}

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    use_threads(args.jobs)?;
    let mut output =
        args.share.is_none().then(|| args.claim_output(presets.usual_weights())).transpose()?;
    let training = args.training(presets)?;
    let open = |path| DataFolder::open(path, &training.conditions());
    let (folder, games) = (args.data.as_deref().map(open).transpose()?, training.games);
    let mut run = Run::resume(training, folder.as_ref(), args.generations)?;
    let mut commentary = Commentary::default();
    let mut save = |run: &Run| {
        let text = run.weights_file();
        output.iter_mut().try_for_each(|output| output.write(&format!("{OPENING}\n"), &text))
    };
    if run.done > 0 {
        commentary.show(format_args!("generation {} is in the folder already\n", run.done));
        save(&run)?;
    }
    for generation in run.done + 1..=args.generations {
        let (progress, done) = (Progress::new(games, "games"), AtomicU64::new(0));
        let status = || format!("generation {generation} of {}", args.generations);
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
        for Fitted { network, examples, loss } in fits {
            commentary.show(format_args!(
                "generation {generation}, {network}: {examples} positions, mean squared error {:.5}, of moves {:.4}\n",
                loss.value, loss.policy
            ));
        }
    }
    commentary.finish()
}
