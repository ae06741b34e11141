//! Serving one game to the official board viewer, as a game engine would.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::thread::JoinHandle;

use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::routing::get;
use axum::{Json, Router};
use tokio::sync::watch;
use tower_http::cors::{Any, CorsLayer};

use crate::wire::{Frame, ViewerFeed};

/// There is one game, and its own id may not be fit for an address.
const GAME_ID: &str = "local";

pub(crate) struct Viewer {
    address: SocketAddr,
    /// Every message so far, since a viewer may connect at any time and wants them all.
    messages: watch::Sender<Vec<Utf8Bytes>>,
    server: JoinHandle<io::Result<()>>,
}

impl Viewer {
    /// Listens on a free port of this machine, for the game that `frame` is from.
    pub fn start(frame: &Frame) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0)))?;
        let address = listener.local_addr()?;
        let (messages, feed) = watch::channel(Vec::new());
        let events = async move |upgrade: WebSocketUpgrade| {
            upgrade.on_upgrade(|socket| stream(socket, feed))
        };
        let router = Router::new()
            .route(&format!("/games/{GAME_ID}"), get(Json(ViewerFeed::game_json(frame))))
            .route(&format!("/games/{GAME_ID}/events"), get(events))
            .layer(CorsLayer::new().allow_origin(Any).allow_private_network(true));
        let serve = move || runtime.block_on(axum::serve(listener, router).into_future());
        let server = std::thread::Builder::new().name("viewer".into()).spawn(serve)?;
        Ok(Self { address, messages, server })
    }

    /// The address at which the viewer at `board_url` shows this game.
    pub fn link(&self, board_url: &str) -> String {
        format!(
            "{}/?engine=http://{}&game={GAME_ID}",
            board_url.trim_end_matches('/'),
            self.address
        )
    }

    pub fn send(&self, message: String) {
        self.messages.send_modify(|messages| messages.push(message.into()));
    }

    /// Ends the game, and goes on serving it until the process is stopped.
    pub fn finish(self) -> io::Result<()> {
        self.send(ViewerFeed::GAME_END.into());
        self.server.join().map_err(|_| io::Error::other("the viewer's server failed"))?
    }
}

async fn stream(mut socket: WebSocket, mut feed: watch::Receiver<Vec<Utf8Bytes>>) {
    for place in 0.. {
        let next = feed.wait_for(|all| all.len() > place).await.map(|all| all[place].clone());
        let Ok(message) = next else { return };
        let is_last = message == ViewerFeed::GAME_END;
        if socket.send(Message::Text(message)).await.is_err() || is_last {
            break;
        }
    }
    // The viewer reconnects if we hang up before it does.
    while let Some(Ok(_)) = socket.recv().await {}
}
