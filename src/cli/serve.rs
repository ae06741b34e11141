//! `kingsnake serve`

mod greeting;

use std::io::{IsTerminal, stdout};
use std::iter::{once, repeat_n};
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::BoolishValueParser;
use clap::value_parser;

use super::learning::Learning;
use super::logging::LogArgs;
use super::output::{show, warn};
use super::presets::load_brain;
use crate::brain::Limit;
use crate::brain::Presets;
use crate::dev;
use crate::record::printable;
use crate::record::recorder::Recorder;
use crate::server::{Clock, Config, Machine, MemoryFile, Server, Traffic};
use crate::wire::Customization;
use greeting::Greeting;

#[derive(clap::Args)]
#[group(id = "serve")]
pub struct Args {
    /// The address to listen on; 0.0.0.0 is public
    #[arg(long, env = "KINGSNAKE_HOST", default_value = "127.0.0.1", value_parser = host)]
    host: IpAddr,
    /// The port to listen on; 0 takes a free one
    #[arg(long, env = "PORT", default_value_t = 8000)]
    port: u16,
    /// Also serve /metrics on this port, with no path prefix; keep it private
    #[arg(long, env = "KINGSNAKE_METRICS_PORT", value_name = "PORT")]
    metrics_port: Option<u16>,
    // Neither secret has a value parser, since clap would quote a value that it refuses.
    /// Serve under this secret path, so that strangers cannot spend the CPU
    #[arg(long, env = "KINGSNAKE_PATH_PREFIX", hide_env_values = true, value_name = "PATH")]
    path_prefix: Option<String>,
    /// A file of weights to play with; `kingsnake weights` prints one
    #[arg(long, env = "KINGSNAKE_WEIGHTS", value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Whether to learn how each rival plays [default: on, but off with --nodes]
    #[arg(long, env = "KINGSNAKE_LEARNING", value_name = "on|off", hide_possible_values = true)]
    learning: Option<Learning>,
    /// Keep what it learns of its rivals in this file, and start from what is there
    #[arg(long, env = "KINGSNAKE_MEMORY", value_name = "FILE")]
    memory: Option<PathBuf>,
    /// The part of each timeout to leave for the network, up to half of it. It grows by itself on a slow connection
    #[arg(long, env = "KINGSNAKE_MARGIN_MS", value_name = "MS", default_value_t = 120)]
    margin_ms: u32,
    /// The longest that a move thinks, whatever the timeout
    #[arg(long, env = "KINGSNAKE_THINK_MS", value_name = "MS", default_value_t = 1000)]
    think_ms: u32,
    /// Think for this many nodes instead of by time, and so play the moves that `explain` shows
    #[arg(long, env = "KINGSNAKE_NODES", value_name = "N", conflicts_with_all = ["think_ms", "cpu_quota", "cpu_burst"])]
    nodes: Option<u64>,
    /// The cores that search [default: all that the container has]
    #[arg(long, env = "KINGSNAKE_THREADS", value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The memory for searching, shared by all games [default: 64, or a quarter of the container's]
    #[arg(long, env = "KINGSNAKE_HASH", value_name = "MB", value_parser = super::hash::bytes)]
    hash: Option<usize>,
    /// The share of a core that a shared host lets it use, such as 0.0625 [default: the container's]
    #[arg(long, env = "KINGSNAKE_CPU_QUOTA", value_name = "CORES", value_parser = cpu_quota)]
    cpu_quota: Option<f64>,
    /// The most unused CPU time that the host saves up for later, such as 500 on a shared Fly.io machine
    #[arg(long, env = "KINGSNAKE_CPU_BURST", value_name = "SECONDS", requires = "cpu_quota", value_parser = value_parser!(u32).range(1..))]
    cpu_burst: Option<u32>,
    /// Record each game in this folder
    #[arg(long, env = "KINGSNAKE_RECORD", value_name = "DIR")]
    record: Option<PathBuf>,
    /// The most that recordings may take up; the oldest are deleted
    #[arg(long, env = "KINGSNAKE_RECORD_MAX_MB", value_name = "MB", default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    record_max_mb: u32,
    /// Serve the analysis board and its routes under /dev
    #[arg(long, env = "KINGSNAKE_DEV", value_parser = BoolishValueParser::new())]
    dev: bool,
    /// A folder of games for /dev to list, such as one made by import or match
    #[arg(long, env = "KINGSNAKE_GAMES", value_name = "DIR", requires = "dev")]
    games: Vec<PathBuf>,
    /// The secret for /dev [default: a new one, printed in its link]
    #[arg(long, env = "KINGSNAKE_DEV_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    dev_token: Option<String>,
    /// A name for this version, by which recordings and their summaries show it
    #[arg(long, env = "KINGSNAKE_LABEL", value_name = "NAME", value_parser = label)]
    label: Option<String>,
    /// Your user name in the arena
    #[arg(long, env = "KINGSNAKE_AUTHOR", default_value = "", hide_default_value = true)]
    author: String,
    /// The snake's colour
    #[arg(long, env = "KINGSNAKE_COLOR", default_value = "#c2272d", value_parser = color)]
    color: String,
    /// The snake's head
    #[arg(long, env = "KINGSNAKE_HEAD", default_value = "default")]
    head: String,
    /// The snake's tail
    #[arg(long, env = "KINGSNAKE_TAIL", default_value = "default")]
    tail: String,
    #[command(flatten)]
    log: LogArgs,
}

pub fn run(args: Args, presets: &Presets) -> Result<()> {
    let brain = load_brain(presets, None, args.weights.as_deref())?;
    let mut greeting = Greeting::new(args.path_prefix.as_deref(), stdout().is_terminal())?;
    if args.dev {
        greeting = greeting.with_dev(args.dev_token.as_deref(), args.host)?;
    } else if args.dev_token.is_some() {
        warn("--dev-token opens nothing without --dev");
    }
    let detected = Machine::detect(args.threads.map(usize::from), args.cpu_quota);
    let machine = Machine {
        cpu_burst: args.cpu_burst.map(|seconds| Duration::from_secs(seconds.into())),
        hash_bytes: args.hash.unwrap_or(detected.hash_bytes),
        ..detected
    };
    ensure!(
        machine.cpu_burst.is_none() || machine.throttling_quota().is_some(),
        "--cpu-burst needs a --cpu-quota below --threads, which is {}",
        machine.threads
    );
    for folder in &args.games {
        folder.read_dir().with_context(|| format!("cannot list the games in {folder:?}"))?;
    }
    let learns = Learning::is_on(args.learning, args.nodes.is_none());
    if args.memory.is_some() && !learns {
        warn("--memory is not used, since learning is off. `--learning on` switches it on");
    }
    let memory_file =
        args.memory.as_deref().filter(|_| learns).map(MemoryFile::open).transpose()?;
    let _log = args.log.start()?;
    let start_recorder = |folder: &PathBuf| {
        let recorder = Recorder::start(folder, u64::from(args.record_max_mb) << 20);
        recorder.map(Arc::new).with_context(|| format!("cannot record in {folder:?}"))
    };
    let think = Duration::from_millis(args.think_ms.into());
    let mut config = Config {
        recorder: args.record.as_ref().map(start_recorder).transpose()?,
        memory: learns
            .then(|| memory_file.as_ref().map(|it| it.memory.clone()).unwrap_or_default()),
        memory_file,
        traffic: Traffic::none(),
        dev_routes: None,
        address: SocketAddr::new(args.host, args.port),
        path_prefix: greeting.path_prefix.clone(),
        metrics_port: args.metrics_port,
        author: args.author,
        label: args.label,
        look: Customization { color: args.color, head: args.head, tail: args.tail },
        presets: Presets { first: presets.first, brain },
        clock: Clock {
            margin: Duration::from_millis(args.margin_ms.into()),
            limit: args.nodes.map_or(Limit::Time(think), Limit::Nodes),
        },
        machine,
    };
    let dev_routes = |token| dev::router(&config, token, &args.games);
    config.dev_routes = greeting.dev_token.as_ref().map(dev_routes);
    let server = Server::bind(config)?;
    let text = greeting.text(server.address()?, server.metrics_address()?);
    // Games do not need anyone to read this.
    let _ = show(text);
    server.run();
    Ok(())
}

fn host(text: &str) -> Result<IpAddr, &'static str> {
    let text = if text == "localhost" { "127.0.0.1" } else { text };
    text.parse().map_err(|_| "expected an IP address, such as 127.0.0.1 or 0.0.0.0")
}

fn label(text: &str) -> Result<String, &'static str> {
    let text = text.trim();
    let fits = (1..=40).contains(&text.chars().count()) && printable(text) == text;
    fits.then(|| text.into()).ok_or("expected 1 to 40 characters, with no control codes")
}

fn cpu_quota(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|quota| (0.001..=256.0).contains(quota))
        .ok_or("expected a number from 0.001 to 256")
}

/// Always six digits, since the arena drops any other form.
fn color(text: &str) -> Result<String, &'static str> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let valid = [3, 6].contains(&digits.len()) && digits.chars().all(|c| c.is_ascii_hexdigit());
    let widened = || digits.chars().flat_map(|digit| repeat_n(digit, 6 / digits.len()));
    valid.then(|| once('#').chain(widened()).collect()).ok_or("expected a colour such as #c2272d")
}
