//! Accepting connections, cutting off idle ones, and shutting down without dropping a move.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::OriginalUri;
use axum::http::{Request, Uri};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

const MAX_CONNECTIONS: u32 = 2048;
/// Open files that the games' connections leave to recordings and the port for metrics.
const SPARE_FILES: u64 = 64;
/// A connection is closed if the head of its next request takes longer than this.
const IDLE_TIMEOUT: Duration = Duration::from_secs(10);
/// What one connection buffers, and so the limit for a request's head.
const BUFFER_BYTES: usize = 16 * 1024;
/// At shutdown, a request that is already on its way gets this long to arrive.
const LAST_CALL: Duration = Duration::from_millis(50);

pub(super) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(MAX_CONNECTIONS)
}

/// How many connections we can hold. The usual limit of 1024 open files is raised if it can be.
pub(super) fn capacity() -> usize {
    let wanted = u64::from(MAX_CONNECTIONS);
    let files = rlimit::increase_nofile_limit(2 * wanted).unwrap_or(2 * wanted);
    files.saturating_sub(SPARE_FILES).max(files / 2).min(wanted) as usize
}

/// When a connection was last of use. Each request carries its connection's as an extension.
#[derive(Clone)]
pub(super) struct Activity {
    epoch: Instant,
    idle_from_us: Arc<AtomicU64>,
}

impl Activity {
    pub fn since(epoch: Instant) -> Self {
        Self { epoch, idle_from_us: Arc::default() }
    }

    /// The connection does not count as idle before `moment`.
    pub fn lasts_until(&self, moment: Instant) {
        self.idle_from_us.fetch_max((moment - self.epoch).as_micros() as u64, Relaxed);
    }
}

/// The connections of one port.
struct Connections {
    epoch: Instant,
    open: Vec<(Activity, JoinHandle<()>)>,
}

impl Connections {
    /// Closes the idlest, if `capacity` or more are open.
    async fn make_room(&mut self, capacity: usize) {
        self.open.retain(|(_, task)| !task.is_finished());
        let places = (0..self.open.len()).filter(|_| self.open.len() >= capacity);
        if let Some(idlest) = places.min_by_key(|&at| self.open[at].0.idle_from_us.load(Relaxed)) {
            let (_, task) = self.open.swap_remove(idlest);
            task.abort();
            let _ = task.await;
        }
    }

    fn add(&mut self, stream: TcpStream, router: Router, closed: watch::Receiver<()>) {
        let activity = Activity::since(self.epoch);
        activity.lasts_until(Instant::now());
        self.open
            .push((activity.clone(), tokio::spawn(converse(stream, router, activity, closed))));
    }
}

/// Serves `capacity` connections at most until `shutdown`, and then for at most `grace`.
pub(super) async fn serve(
    listener: TcpListener,
    router: Router,
    capacity: usize,
    shutdown: impl Future<Output = ()>,
    grace: Duration,
) {
    let mut connections = Connections { epoch: Instant::now(), open: Vec::new() };
    let (closing, closed) = watch::channel(());
    let accept = async {
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                // Out of files, most likely. Closing connections will free some.
                sleep(Duration::from_millis(10)).await;
                continue;
            };
            connections.make_room(capacity).await;
            connections.add(stream, router.clone(), closed.clone());
        }
    };
    tokio::select! { () = accept => {}, () = shutdown => {} }
    tracing::info!("shutting down");
    drop(listener);
    sleep(LAST_CALL).await;
    drop(closing);
    let all_closed = async {
        for (_, task) in connections.open {
            let _ = task.await;
        }
    };
    let _ = timeout(grace, all_closed).await;
}

async fn converse(
    stream: TcpStream,
    router: Router,
    activity: Activity,
    mut closed: watch::Receiver<()>,
) {
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        activity.lasts_until(Instant::now());
        request.extensions_mut().insert(activity.clone());
        if let Some(uri) = tidied(request.uri()) {
            let original = std::mem::replace(request.uri_mut(), uri);
            request.extensions_mut().insert(OriginalUri(original));
        }
        router.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(IDLE_TIMEOUT)
        .max_buf_size(BUFFER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    // An error here is the caller's: it hung up, idled or did not speak HTTP.
    tokio::select! {
        _ = connection.as_mut() => {}
        _ = closed.changed() => {
            connection.as_mut().graceful_shutdown();
            let _ = connection.await;
        }
    }
}

/// The address without the trailing and doubled slashes that joining URLs leaves, if it has any.
fn tidied(uri: &Uri) -> Option<Uri> {
    let path = uri.path();
    (path.len() > 1 && (path.ends_with('/') || path.contains("//"))).then_some(())?;
    let parts: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    format!("/{}{query}", parts.join("/")).parse().ok()
}
