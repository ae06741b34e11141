//! The running server.

#[cfg(unix)]
mod hosting;
mod nginx;
#[cfg(unix)]
mod nodes;
mod recording;
mod webhooks;
