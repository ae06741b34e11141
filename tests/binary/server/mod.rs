//! The running server.

#[cfg(unix)]
mod hosting;
#[cfg(unix)]
mod learning;
mod nginx;
#[cfg(unix)]
mod nodes;
mod recording;
mod webhooks;
