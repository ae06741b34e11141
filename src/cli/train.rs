//! `kingsnake train`

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::fit::{FitArgs, in_words};
use super::game_args::{GameArgs, RULE_FLAGS};
use super::inputs::read_games;
use super::output::{Commentary, remark, warn_of_skipped};
use super::progress::Progress;
use crate::board::Board;
use crate::brain::Presets;
use crate::brain::Weights;
use crate::eval::networks_for;
use crate::files::WeightsOutput;
use crate::review::turning_positions;
use crate::rules::{Setup, Simulation};
use crate::training::{DataFolder, Gate, Recipe, Run, Shard, Training};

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
    /// The weights file to write after each generation, with the networks that have passed their match
    #[arg(short, long, value_name = "FILE", default_value = "trained.toml")]
    output: PathBuf,
    /// Keep the games and a checkpoint of each generation in this folder; a run resumes from it
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Only play part K of N of the next generation's games, for another machine to train on
    #[arg(long, value_name = "K/N", requires = "data", conflicts_with = "output", value_parser = share)]
    share: Option<Shard>,
    /// Rounds of playing games and then training on them
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    generations: u32,
    /// Games in each generation, on each ladder [default: as for the shipped network, such as 4000 for duels]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The games that a new network plays against the old one. With 0 it is written untried [default: --games, within 100 and 1000]
    #[arg(long, value_name = "N", conflicts_with = "share")]
    match_games: Option<u32>,
    /// The snakes in a game; games take these numbers in turn
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "2,4", conflicts_with = "ladder", value_parser = value_parser!(u8).range(2..=4))]
    snakes: Vec<u8>,
    /// The nodes that most turns of self-play search. One turn in ten has ten times as many
    #[arg(long, value_name = "N", default_value_t = 110, value_parser = value_parser!(u32).range(16..))]
    nodes: u32,
    /// Open three games in four, or two with --from, with up to this many turns of random moves [default: as for the shipped network, 6 or 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=100))]
    random_turns: Option<u32>,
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

fn share(text: &str) -> Result<Shard, &'static str> {
    match text.split_once('/').map(|(index, of)| (index.parse::<usize>(), of.parse())) {
        Some((Ok(index @ 1..), Ok(of))) if index <= of => Ok(Shard { index: index - 1, of }),
        _ => Err("expected K/N, such as 1/4, with K from 1 to N"),
    }
}

impl Args {
    /// The weights that the `output` of an earlier run holds, or else the `given` ones. That file is replaced only if
    /// `--data` has its networks too, so that none are lost.
    fn accepted(&self, output: &WeightsOutput, given: Weights, usual: &Weights) -> Result<Weights> {
        let Some(text) = &output.content else { return Ok(given) };
        let is_kept = |it: &Weights| {
            self.data.iter().any(|data| DataFolder::accounts_for(data, it, &given, usual))
        };
        usual.overridden(text).ok().filter(is_kept).with_context(|| {
            format!("{:?} holds the networks of another run. Choose another --output; --weights starts from a file", self.output)
        })
    }

    fn starts(&self, path: &Path) -> Result<Vec<Board>> {
        let mut collection = read_games(path)?;
        let starts = turning_positions(&mut collection, self.you.as_deref());
        warn_of_skipped(&collection.skipped);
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
        let mut recipes = Vec::new();
        for (setup, snakes) in &setups {
            let names =
                networks_for(Simulation::start(setup, *snakes, 0)?.board(), weights.model());
            recipes.push(Recipe::of(names[usize::from(*snakes > 2)]));
        }
        let random_turns = recipes.iter().map(|it| it.random_turns).max();
        let games = self
            .games
            .unwrap_or(recipes.iter().map(|it| it.games).sum::<u32>() / recipes.len() as u32);
        Ok(Training {
            setups,
            starts: starts.unwrap_or_default(),
            random_turns: self.random_turns.or(random_turns).unwrap_or(0),
            weights,
            usual: presets.brain.weights().clone(),
            nodes: self.nodes.into(),
            games: u64::from(games) * kinds.len() as u64,
            fit,
        })
    }
}

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    let claim = || WeightsOutput::claim(&args.output, "train", OPENING);
    let (mut output, usual) =
        (args.share.is_none().then(claim).transpose()?, presets.brain.weights());
    let mut training = args.training(presets)?;
    let given = training.weights.clone();
    let accepted =
        output.as_ref().map_or(Ok(given.clone()), |it| args.accepted(it, given, usual))?;
    training.pin_networks()?;
    let match_games = args.match_games.map_or(training.games.clamp(100, 1000), u64::from);
    let mut gate = Gate::new(&training, accepted, match_games)?;
    let open = |path| DataFolder::open(path, &training.conditions());
    let (folder, games) = (args.data.as_deref().map(open).transpose()?, training.games);
    let last = if args.share.is_some() { u32::MAX } else { args.generations };
    let mut run = Run::resume(training, folder.as_ref(), last)?;
    let mut commentary = Commentary::default();
    let mut save = |run: &Run, commentary: &mut Commentary| -> Result<()> {
        let Some(output) = &mut output else { return Ok(()) };
        let trials = gate.try_networks(run.weights(), run.done)?;
        output.write(&format!("{OPENING}\n"), &gate.accepted.changes_from(usual))?;
        trials
            .iter()
            .for_each(|it| commentary.show(format_args!("generation {}, {it}\n", run.done)));
        Ok(())
    };
    if run.done > 0 {
        commentary.show(format_args!("generation {} is in the folder already\n", run.done));
        save(&run, &mut commentary)?;
    }
    let last = if args.share.is_some() { run.done + 1 } else { args.generations };
    for generation in run.done + 1..=last {
        let (progress, done) = (Progress::new(games, "games"), AtomicU64::new(0));
        let status = || format!("generation {generation} of {last}");
        let on_games =
            |more| progress.update(done.fetch_add(more, Ordering::Relaxed) + more, status);
        if let Some(share) = args.share {
            run.play_shard(share, &on_games)?;
            drop(progress);
            commentary.show(format_args!("generation {generation}: this share is played\n"));
            break;
        }
        let fits = run.generation(&on_games)?;
        drop(progress);

        for fitted in &fits {
            commentary.show(format_args!("generation {generation}, {}\n", in_words(fitted)));
        }
        save(&run, &mut commentary)?;
    }
    commentary.finish()
}
