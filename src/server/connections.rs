//! Accepting connections, cutting off idle ones, and shutting down without dropping a move.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::OriginalUri;
use axum::http::{Request, Uri};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

const MAX_CONNECTIONS: u32 = 2048;
/// A connection is closed if the head of its next request takes longer than this.
const IDLE_TIMEOUT: Duration = Duration::from_secs(10);
/// What one connection buffers, and so the limit for a request's head.
const BUFFER_BYTES: usize = 16 * 1024;
/// At shutdown, a request that is already on its way gets this long to arrive.
const LAST_CALL: Duration = Duration::from_millis(50);

pub(super) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    // The usual limit of 1024 open files is below ours. Where it cannot be raised, it holds.
    let _ = rlimit::increase_nofile_limit(2 * u64::from(MAX_CONNECTIONS));
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(MAX_CONNECTIONS)
}

/// The signals that stop the server. They are caught from the moment that this is made.
pub(super) struct Shutdown {
    #[cfg(unix)]
    signals: [tokio::signal::unix::Signal; 2],
}

#[cfg(unix)]
impl Shutdown {
    pub fn on_signals() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self { signals: [signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?] })
    }

    async fn asked(self) {
        let [mut terminate, mut interrupt] = self.signals;
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    }
}

#[cfg(not(unix))]
impl Shutdown {
    pub fn on_signals() -> io::Result<Self> {
        Ok(Self {})
    }

    async fn asked(self) {
        let _ = tokio::signal::ctrl_c().await;
    }
}

/// Serves until `shutdown`, and then for at most `grace`.
pub(super) async fn serve(
    listener: TcpListener,
    router: Router,
    shutdown: Shutdown,
    grace: Duration,
) {
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS as usize));
    let (closing, closed) = watch::channel(());
    let accept = async {
        while let Ok(place) = places.clone().acquire_owned().await {
            let Ok((stream, _)) = listener.accept().await else {
                // Out of files, most likely. Closing connections will free some.
                sleep(Duration::from_millis(10)).await;
                continue;
            };
            let (router, closed) = (router.clone(), closed.clone());
            tokio::spawn(async move {
                converse(stream, router, closed).await;
                drop(place);
            });
        }
    };
    tokio::select! { () = accept => {}, () = shutdown.asked() => {} }
    tracing::info!("shutting down");
    drop(listener);
    sleep(LAST_CALL).await;
    drop(closing);
    let _ = timeout(grace, places.acquire_many(MAX_CONNECTIONS)).await;
}

async fn converse(stream: TcpStream, router: Router, mut closed: watch::Receiver<()>) {
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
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
