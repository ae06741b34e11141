//! The webhooks, and all that it takes to answer them on time.

mod bank;
mod clock;
mod connections;
mod difficulty;
mod endpoint;
mod finish;
mod games;
mod intake;
mod job;
mod link;
mod local_page;
mod machine;
mod memory_file;
mod metrics;
mod moves;
mod pool;
mod refusal;
mod routes;
mod schedule;
mod secret;
mod signals;
mod traffic;
mod version;
mod viewer;

use std::future::pending;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;

pub(crate) use clock::Clock;
pub(crate) use machine::Machine;
pub(crate) use memory_file::MemoryFile;
pub(crate) use refusal::Refusal;
pub(crate) use secret::Secret;
pub(crate) use traffic::Traffic;
pub(crate) use viewer::Viewer;

use crate::brain::{Brain, Presets, Weights};
use crate::record::recorder::Recorder;
use crate::rivals::Memory;
use crate::wire::Customization;

/// How long a slow disk may hold up the exit.
const FLUSH_PATIENCE: Duration = Duration::from_secs(2);
const MAX_SCRAPERS: usize = 16;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StartError {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot start the server")]
    System(#[from] io::Error),
}

pub(crate) struct Config {
    pub address: SocketAddr,
    /// A port on the same host that serves `/metrics` alone.
    pub metrics_port: Option<u16>,
    pub path_prefix: Option<Secret>,
    pub author: String,
    /// A name for this version that a person remembers.
    pub label: Option<String>,
    pub look: Customization,
    /// The first is the snake at `/`. The others are served with its weights.
    pub presets: Presets,
    pub clock: Clock,
    pub machine: Machine,
    pub recorder: Option<Arc<Recorder>>,
    /// With none, it does not learn its rivals.
    pub memory: Option<Memory>,
    pub memory_file: Option<Arc<MemoryFile>>,
    pub traffic: Traffic,
    /// Served beside the webhooks. With them, a page on this machine may also ask for moves.
    pub dev_routes: Option<axum::Router>,
}

impl Config {
    /// Empty, or a path such as `/secret`.
    pub fn route_prefix(&self) -> &str {
        self.path_prefix.as_ref().map_or("", Secret::expose)
    }
}

/// What all requests share.
struct App {
    clock: Clock,
    games: games::Games,
    intake: intake::Intake,
    metrics: metrics::Metrics,
    pool: pool::Pool,
    recorder: Option<Arc<Recorder>>,
    memory: Option<Memory>,
    memory_file: Option<Arc<MemoryFile>>,
    traffic: Traffic,
    welcomes_local_pages: bool,
    /// Moves for a brain that panics or stalls, as one with a user's own priority may.
    stand_in: Brain,
    /// The blocking threads that brains may hold, so that stalled ones leave some for parsing.
    brain_threads: Arc<Semaphore>,
}

impl App {
    fn start(config: &Config) -> io::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            clock: config.clock,
            games: games::Games::default(),
            intake: intake::Intake::default(),
            metrics: metrics::Metrics::new(),
            pool: pool::Pool::start(&config.machine)?,
            recorder: config.recorder.clone(),
            memory: config.memory.clone(),
            memory_file: config.memory_file.clone(),
            traffic: config.traffic.clone(),
            welcomes_local_pages: config.dev_routes.is_some(),
            stand_in: Brain::classic(&Weights::default()),
            brain_threads: Arc::new(Semaphore::new(config.machine.threads + 1)),
        }))
    }
}

/// A server that has its port, and does not answer yet.
pub(crate) struct Server {
    runtime: Runtime,
    webhooks: (TcpListener, axum::Router),
    metrics: Option<(TcpListener, axum::Router)>,
    shutdown: signals::Shutdown,
    /// How long a move in flight can still take at shutdown.
    grace: Duration,
    recorder: Option<Arc<Recorder>>,
    memory_file: Option<Arc<MemoryFile>>,
}

impl Server {
    pub fn bind(config: Config) -> Result<Self, StartError> {
        // One thread moves all the bytes. Parsing and the classic move run on the blocking pool.
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(config.machine.threads + 4)
            .enable_all()
            .build()?;
        let context = runtime.enter();
        let listen = |port| {
            let address = SocketAddr::new(config.address.ip(), port);
            connections::listen(address).map_err(|error| StartError::Listen(address, error))
        };
        let listener = listen(config.address.port())?;
        let metrics = config.metrics_port.map(listen).transpose()?;
        let shutdown = signals::Shutdown::on_signals()?;
        drop(context);
        let app = App::start(&config)?;
        Ok(Self {
            runtime,
            webhooks: (listener, routes::router(&app, &config)),
            metrics: metrics.map(|listener| (listener, routes::metrics_router(&app, ""))),
            shutdown,
            grace: config.clock.grace(),
            recorder: config.recorder,
            memory_file: config.memory_file,
        })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.webhooks.0.local_addr()
    }

    pub fn metrics_address(&self) -> io::Result<Option<SocketAddr>> {
        self.metrics.as_ref().map(|(listener, _)| listener.local_addr()).transpose()
    }

    /// Answers until SIGTERM or SIGINT, and then finishes the moves in flight and the recordings.
    pub fn run(self) {
        use connections::{capacity, serve};
        if let Some((listener, router)) = self.metrics {
            self.runtime.spawn(serve(listener, router, MAX_SCRAPERS, pending(), Duration::ZERO));
        }
        let (listener, router) = self.webhooks;
        self.runtime.block_on(serve(
            listener,
            router,
            capacity(),
            self.shutdown.asked(),
            self.grace,
        ));
        self.runtime.shutdown_background();
        self.memory_file.inspect(|file| file.save());
        if let Some(recorder) = self.recorder {
            recorder.flush(FLUSH_PATIENCE);
        }
    }
}

#[cfg(test)]
mod tests;
