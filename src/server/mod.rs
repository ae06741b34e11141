//! The webhooks, and all that it takes to answer them on time.

mod clock;
mod connections;
mod dev;
mod games;
mod intake;
mod machine;
mod metrics;
mod moves;
mod pool;
mod refusal;
mod routes;
mod throttle;
mod viewer;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::runtime::Runtime;

pub(crate) use clock::Clock;
pub(crate) use dev::Access;
pub(crate) use machine::Machine;
pub(crate) use viewer::Viewer;

use crate::brain::{Brain, Weights};
use crate::record::recorder::Recorder;
use crate::wire::Info;

/// How long a slow disk may hold up the exit.
const FLUSH_PATIENCE: Duration = Duration::from_secs(2);

pub(crate) struct Config {
    pub address: SocketAddr,
    /// Empty, or a path such as `/secret`.
    pub path_prefix: String,
    pub info: Info,
    pub weights: Weights,
    /// The snake at `/`.
    pub brain: Brain,
    pub clock: Clock,
    pub machine: Machine,
    pub recorder: Option<Arc<Recorder>>,
    /// Who may use the dev routes, if they are on.
    pub dev: Option<Access>,
}

/// What all requests share.
struct App {
    info: Info,
    clock: Clock,
    games: games::Games,
    intake: intake::Intake,
    metrics: metrics::Metrics,
    pool: pool::Pool,
    recorder: Option<Arc<Recorder>>,
    last_move: dev::LastMove,
    is_dev: bool,
}

/// A server that has its port, and does not answer yet.
pub(crate) struct Server {
    runtime: Runtime,
    listener: TcpListener,
    shutdown: connections::Shutdown,
    router: axum::Router,
    /// How long a move in flight can still take at shutdown.
    grace: Duration,
    recorder: Option<Arc<Recorder>>,
}

impl Server {
    pub fn bind(config: Config) -> io::Result<Self> {
        // One thread moves all the bytes. Parsing and the classic move run on the blocking pool.
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(config.machine.threads + 3)
            .enable_all()
            .build()?;
        let (listener, shutdown) = {
            let _context = runtime.enter();
            (connections::listen(config.address)?, connections::Shutdown::on_signals()?)
        };
        let app = Arc::new(App {
            info: config.info.clone(),
            clock: config.clock,
            games: games::Games::default(),
            intake: intake::Intake::default(),
            metrics: metrics::Metrics::new(),
            pool: pool::Pool::start(&config.machine)?,
            recorder: config.recorder.clone(),
            last_move: dev::LastMove::never(),
            is_dev: config.dev.is_some(),
        });
        let grace = config.clock.think + Duration::from_millis(500);
        let router = routes::router(&app, &config);
        Ok(Self { runtime, listener, shutdown, router, grace, recorder: config.recorder })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Answers until SIGTERM or SIGINT, and then finishes the moves in flight and the recordings.
    pub fn run(self) {
        self.runtime.block_on(connections::serve(
            self.listener,
            self.router,
            self.shutdown,
            self.grace,
        ));
        self.runtime.shutdown_background();
        if let Some(recorder) = self.recorder {
            recorder.flush(FLUSH_PATIENCE);
        }
    }
}
